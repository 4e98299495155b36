/** Sentences and numbers in the report's language, as reportgen/report/wording.py makes them. */
Report.wording = (() => {
  const language = document.documentElement.lang;
  const plurals = new Intl.PluralRules(language);

  const number = (value) => value.toLocaleString(language);
  const decimal = (value, places) =>
    value.toLocaleString(language, { minimumFractionDigits: places, maximumFractionDigits: places });

  const filled = (wording, slots) =>
    wording.replace(/\{(\w+)\}/g, (_, name) =>
      typeof slots[name] === "number" ? number(slots[name]) : slots[name],
    );

  const say = (english, slots = {}) => filled(MESSAGES[english]?.[0] ?? english, slots);

  /** The wording that suits `count`, which fills the slot `n`. */
  function sayCount(singular, plural, count, slots = {}) {
    const forms = MESSAGES[singular] ?? [singular, plural];
    return filled(forms.at(plurals.select(count) === "one" ? 0 : -1), { n: count, ...slots });
  }

  function counted(count, unit) {
    if (unit === "people") return sayCount("{n} person", "{n} people", count);
    if (unit === "answers") return sayCount("{n} answer", "{n} answers", count);
    return sayCount("{n} response", "{n} responses", count);
  }

  function signed(value) {
    const size = decimal(Math.abs(value), 2);
    return size === decimal(0, 2) ? size : (value < 0 ? "−" : "+") + size;
  }

  const percent = (hundredths) => say("{number}%", { number: hundredths });
  const quoted = (text) => say("“{text}”", { text });
  const labelled = (label, value) => say("{label}: {value}", { label, value });

  /** Only as a text is drawn, because spans are of the text as it was analysed. */
  const translateMasks = (text) => text.replace(/\[[a-z :]+\]/g, (mask) => say(mask));

  const sentences = { say, sayCount, counted, quoted, labelled, translateMasks };
  return Object.freeze({ ...sentences, number, decimal, signed, percent });
})();
