/** Reads what was typed into the search box. It is never run as a pattern. */
Report.query = (() => {
  const UNSPACED = "\\u0e00-\\u0e7f\\u2e80-\\u9fff"; // as in search_index.py
  const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}_])`;
  const PIECES = new RegExp(`n't|${LETTER}+?(?=n't)|'(?:s|d|m|ll|re|ve)\\b|${LETTER}+|\\S`, "gu");

  /** As `fold` in reportgen/language/en/stems.py. */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replaceAll("’", "'")
      .toLowerCase();

  /** One typed word as the tokens that it is in the responses: "don't" is "do" and "n't". */
  function tokenise(typed, known) {
    if (known(typed)) return [typed];
    const bare = typed.replace(/^[("'[]+|[.,;:!?)"'\]]+$/g, "") || typed;
    if (known(bare)) return [bare];
    const pieces = bare.match(PIECES);
    const tokens = [];
    for (let start = 0; start < pieces.length;) {
      let end = Math.min(pieces.length, start + 12);
      while (end > start + 1 && !known(pieces.slice(start, end).join(""))) end--;
      tokens.push(pieces.slice(start, end).join(""));
      start = end;
    }
    return tokens;
  }

  /** Words that must be adjacent. Each matches its other forms, only itself, or as a prefix. */
  function run(text, quoted, known) {
    const words = (fold(text).match(/\S+/g) ?? []).flatMap((typed) => {
      const prefix = /[^*]\*+$/.test(typed);
      const tokens = tokenise(prefix ? typed.replace(/\*+$/, "") : typed, known);
      const last = tokens.length - 1;
      return tokens.map((word, i) => ({ word, as: prefix && i === last ? "prefix" : "forms" }));
    });
    if (quoted && words.length === 1 && words[0].as === "forms") words[0].as = "itself";
    return words;
  }

  /** The clauses that must all be met. A clause is a list of runs, any of which meets it. */
  function parse(text, known) {
    const typed = [...text.replace(/[“”]/g, '"').matchAll(/"([^"]*)"?|[^\s"]+/g)];
    const clauses = [];
    let alternative = false;
    for (const [word, quoted] of typed) {
      if (word === "OR" && clauses.length) {
        alternative = true;
        continue;
      }
      const words = run(quoted ?? word, quoted !== undefined, known);
      if (!words.length) continue;
      if (alternative) clauses.at(-1).push(words);
      else clauses.push([words]);
      alternative = false;
    }
    return clauses;
  }

  return { fold, parse };
})();
