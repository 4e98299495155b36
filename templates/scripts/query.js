/** Reads what was typed into the search box. It is never run as a pattern. */
Report.query = (() => {
  const UNSPACED = "\\u0e00-\\u0e7f\\u2e80-\\u9fff"; // as in search_index.py
  const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}_])`;
  const PIECES = new RegExp(`n't|${LETTER}+?(?=n't)|'(?:s|d|m|ll|re|ve)\\b|${LETTER}+|\\S`, "gu");
  const ENDINGS = [
    ["ies", "y"],
    ["s", ""],
    ["es", ""],
    ["ed", "e"],
    ["ed", ""],
    ["ing", "e"],
    ["ing", ""],
  ];

  const fold = (text) => text.toLowerCase().replaceAll("’", "'");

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

  /** A list of terms, each a run of tokens that must be adjacent. */
  function parse(text, known) {
    const terms = [];
    for (const [word, quoted] of fold(text)
      .replace(/[“”]/g, '"')
      .matchAll(/"([^"]*)"?|[^\s"]+/g)) {
      const tokens = ((quoted ?? word).match(/\S+/g) ?? []).flatMap((typed) =>
        tokenise(typed, known),
      );
      if (tokens.length) terms.push(tokens);
    }
    return terms;
  }

  /** The base form of a word that nobody used, if somebody used that. */
  function guessBase(word, known) {
    const bases = ENDINGS.filter(
      ([ending]) => word.endsWith(ending) && word.length > ending.length + 2,
    ).map(([ending, replacement]) => word.slice(0, -ending.length) + replacement);
    return bases.find(known) ?? word;
  }

  return { fold, parse, guessBase };
})();
