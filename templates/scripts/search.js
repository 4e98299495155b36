/** Finds a query by scanning every token of every response, as search_index.py packed them. */
Report.search = (() => {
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
    const starts = Report.data.positions([0, ...file.lengths]);
    const { spellings, whole } = file;
    return { tokens, scores, starts, spellings, whole, ...Report.vocabulary(file, uses) };
  }

  const load = () => Report.data.load("search", unpack);

  /** For each form, the runs that can start with it, longest first; and the number of clauses. */
  function compile(text, index) {
    const clauses = Report.query.parse(text, index);
    const opened = new Array(index.spellings.length).fill(null);
    clauses.forEach((runs, clause) => {
      for (const run of runs.sort((a, b) => b.length - a.length)) {
        const [first, ...rest] = run.map((word) => new Set(index.formsOf(word)));
        if (rest.some((forms) => !forms.size)) continue;
        for (const form of first) (opened[form] ??= []).push({ clause, rest });
      }
    });
    const typed = clauses.flat(2).flatMap(({ word }) => index.formsOf({ word, as: "itself" }));
    return { opened, wanted: clauses.length, typed: new Set(typed) };
  }

  /** The token positions of each match in a response: the nearest runs that meet every clause. */
  function matchesIn(position, { opened, wanted }, { tokens, starts }) {
    const matches = [];
    const end = starts[position + 1];
    let held = null;
    for (let at = starts[position]; at < end; at++) {
      const runs = opened[tokens[at]];
      if (runs === null) continue;
      for (const { clause, rest } of runs) {
        if (at + rest.length >= end) continue;
        if (!rest.every((forms, i) => forms.has(tokens[at + 1 + i]))) continue;
        const run = rest.length ? [at, ...rest.map((_, i) => at + 1 + i)] : [at];
        if (wanted === 1) {
          matches.push(run); // the same result, much sooner for a word like "the"
        } else {
          (held ??= new Map()).set(clause, run);
          if (held.size < wanted) continue;
          matches.push([...new Set([...held.values()].flat())].sort((a, b) => a - b));
          held = null;
        }
        at += rest.length;
        break;
      }
    }
    return matches;
  }

  /** A map from the position of each response that matches to its matches and their sentiment. */
  function scan(text, index, window) {
    const query = compile(text, index);
    if (!query.wanted) return null;
    const { tokens, scores, starts } = index;
    const hits = new Map();
    for (let position = 0; position < starts.length - 1; position++) {
      const matches = matchesIn(position, query, index);
      if (!matches.length) continue;
      const [start, end] = [starts[position], starts[position + 1]];
      const score =
        index.whole[position] ?? Report.sentiment.windowed(scores, start, end, matches, window);
      const asTyped = matches.some((match) => match.every((at) => query.typed.has(tokens[at])));
      hits.set(position, { matches, score, asTyped });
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

  /** The query with near words in place of those that nobody used, if that finds something. */
  async function suggest(text) {
    const index = await load();
    const mended = text.replace(/[\p{L}\p{M}]+(?![\p{L}\p{M}*])/gu, (typed) => {
      const word = Report.query.fold(typed);
      return index.formsOf({ word }).length ? typed : (index.near(word) ?? typed);
    });
    return mended !== text && scan(mended, index, 0)?.size ? mended : null;
  }

  /** Where the matched tokens of a response lie in its text, in UTF-16 units. */
  async function spans(position, text, matches) {
    const { tokens, starts, spellings } = await load();
    const matched = new Set(matches.flat());
    const found = [];
    for (let at = starts[position], cursor = 0; at < starts[position + 1]; at++) {
      const start = text.indexOf(spellings[tokens[at]], cursor);
      if (start < 0) continue;
      cursor = start + spellings[tokens[at]].length;
      if (matched.has(at)) found.push([start, cursor]);
    }
    return found;
  }

  /** Where one of the report's own words or phrases lies in a response that is counted under it. */
  async function termSpans(position, text, term) {
    // Most are spelt alike but for hyphens and plurals, and so need not wait for the index.
    const letters = [...term.replace(/[\s.-]|(?<=\p{Ll}{3})s$/gu, "")].map(
      (c) => `\\u{${c.codePointAt(0).toString(16)}}`,
    );
    const edge = "[\\p{L}\\p{N}]";
    const alike = new RegExp(`(?<!${edge})${letters.join("[\\s.-]*")}(?:e?s)?(?!${edge})`, "giu");
    const found = [...text.matchAll(alike)].map((match) => [
      match.index,
      match.index + match[0].length,
    ]);
    if (found.length) return found;
    const index = await load();
    const words = term.replaceAll('"', "").match(/[^\s-]+/g) ?? [];
    // A word is counted with all its forms, and with theirs: "think", "thought", "thoughts".
    const forms = words.flatMap((word) => index.formsOf({ word: Report.query.fold(word) }));
    const spellings = [...words, ...forms.map((form) => index.spellings[form])];
    for (const query of [`"${words.join(" ")}"`, spellings.join(" OR ")]) {
      const matches = matchesIn(position, compile(query, index), index);
      if (matches.length) return spans(position, text, matches);
    }
    return [];
  }

  return Object.freeze({ load, find, suggest, spans, termSpans });
})();
