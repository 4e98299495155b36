/** Finds a query by scanning every token of every response, as search_index.py packed them. */
Report.search = (() => {
  const { fold, parse, guessBase } = Report.query;
  let latest = { text: null };

  function unpack(file) {
    const binary = atob(file.tokens);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    const tokens = new (file.wide ? Uint32Array : Uint16Array)(bytes.buffer);
    const scores = new Int16Array(tokens.length);
    Report.data
      .positions(file.scored)
      .forEach((position, i) => (scores[position] = file.scores[i]));
    const uses = new Uint32Array(file.spellings.length);
    for (let i = 0; i < tokens.length; i++) uses[tokens[i]]++;

    const forms = new Map(); // a spelling or lemma -> the forms that have it
    const lemmas = new Map(); // a spelling -> the lemma of its commonest form
    file.spellings.forEach((spelling, form) => {
      const word = fold(spelling);
      const lemma = file.lemmas[form] ? fold(file.lemmas[form]) : word;
      for (const key of lemma === word ? [word] : [word, lemma]) {
        if (!forms.has(key)) forms.set(key, []);
        forms.get(key).push(form);
      }
      if (uses[form] > (lemmas.get(word)?.uses ?? 0)) lemmas.set(word, { lemma, uses: uses[form] });
    });
    const starts = Report.data.positions([0, ...file.lengths]);
    return { tokens, scores, starts, forms, lemmas, spellings: file.spellings };
  }

  const load = () => Report.data.load("search", unpack);

  /** The forms that a word stands for: its own, and those of its base form. */
  function formsOf(word, index) {
    const known = (text) => index.forms.has(text);
    const base = known(word) ? index.lemmas.get(word)?.lemma : guessBase(word, known);
    return [...(index.forms.get(word) ?? []), ...(index.forms.get(base) ?? [])];
  }

  function adjacent(tokens, start, end, phrase) {
    const matches = [];
    for (let at = start; at + phrase.length <= end; at++) {
      if (phrase[0].has(tokens[at]) && phrase.every((forms, i) => forms.has(tokens[at + i]))) {
        matches.push(phrase.map((_, i) => at + i));
        at += phrase.length - 1;
      }
    }
    return matches;
  }

  /** A map from the position of each response that matches to its matches and their sentiment. */
  function scan(text, index, window) {
    const terms = parse(text, (word) => index.forms.has(word));
    if (!terms.length) return null;
    const standsFor = new Int32Array(index.spellings.length).fill(-1);
    let wordCount = 0;
    for (const word of new Set(terms.flat())) {
      const forms = formsOf(word, index);
      if (!forms.length) return new Map();
      const free = forms.filter((form) => standsFor[form] < 0);
      free.forEach((form) => (standsFor[form] = wordCount));
      if (free.length) wordCount++; // "bus buses" is one word
    }
    const phrases = terms
      .filter((term) => term.length > 1)
      .map((term) => term.map((word) => new Set(formsOf(word, index))));

    const { tokens, scores, starts } = index;
    const hits = new Map();
    for (let position = 0; position < starts.length - 1; position++) {
      const start = starts[position],
        end = starts[position + 1];
      let matches = Report.sentiment.findMatches(tokens, start, end, standsFor, wordCount);
      if (!matches.length) continue;
      const runs = phrases.map((phrase) => adjacent(tokens, start, end, phrase));
      if (runs.some((run) => !run.length)) continue;
      if (runs.length && terms.length === 1) matches = runs[0];
      const score = Report.sentiment.windowed(scores, start, end, matches, window);
      hits.set(position, { matches, score });
    }
    return hits;
  }

  /** Null for an empty query. */
  async function find(text) {
    if (!text?.trim()) return null;
    const [index, { window }] = await Promise.all([load(), Report.data.catalogue()]);
    if (latest.text !== text) latest = { text, hits: scan(text, index, window) };
    return latest.hits;
  }

  /** Where the matched tokens of a response lie in its text, in UTF-16 units. */
  async function spans(position, text, hit) {
    const { tokens, starts, spellings } = await load();
    const matched = new Set(hit.matches.flat());
    const found = [];
    for (let at = starts[position], cursor = 0; at < starts[position + 1]; at++) {
      const start = text.indexOf(spellings[tokens[at]], cursor);
      if (start < 0) continue;
      cursor = start + spellings[tokens[at]].length;
      if (matched.has(at)) found.push([start, cursor]);
    }
    return found;
  }

  return { load, find, spans };
})();
