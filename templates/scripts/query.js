/** Reads what was typed into the search box. It is never run as a pattern. */
Report.query = (() => {
  const UNSPACED = "\\u0e00-\\u0e7f\\u2e80-\\u9fff"; // as in search_index.py
  const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}_])`;
  const PIECES = new RegExp(`n't|${LETTER}+?(?=n't)|'(?:s|d|m|ll|re|ve)\\b|${LETTER}+|\\S`, "gu");
  const HALF = 3; // the fewest letters in half of a compound
  const LONGEST = 40; // and the most in the whole

  const isHalf = (typed = "") => typed.length >= HALF && /^\p{L}+$/u.test(typed);

  /** As `fold` in reportgen/language/words.py. */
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

  /** "seawall" as the runs "sea wall" and "sea-wall", wherever the first half is a word in use. */
  function spacedOut(word, known) {
    const runs = [];
    for (let cut = HALF; cut <= Math.min(word.length, LONGEST) - HALF; cut++) {
      const [first, second] = [word.slice(0, cut), word.slice(cut)];
      if (!known(first)) continue;
      const parts = [[first, second], ...(known("-") ? [[first, "-", second]] : [])];
      runs.push(...parts.map((words) => words.map((word) => ({ word, as: "forms" }))));
    }
    return runs;
  }

  /** The clauses that must all be met. A clause is a list of runs, any of which meets it. */
  function parse(text, { has, alternatives }) {
    const typed = [...text.replace(/[“”]/g, '"').matchAll(/"([^"]*)"?|[^\s"]+/g)];
    const clauses = [];
    let alternative = false;
    for (let at = 0; at < typed.length; at++) {
      const [word, quoted] = typed[at];
      const next = typed[at + 1]?.[0];
      if (clauses.length && (word === "OR" || (next && alternatives.includes(fold(word))))) {
        alternative = true;
        continue;
      }
      let runs = [run(quoted ?? word, quoted !== undefined, has)];
      if (!runs[0].length) continue;
      if (isHalf(word) && isHalf(next) && has(fold(word + next))) {
        // "sea wall", where somebody wrote "seawall"
        runs = [run(word + next, false, has), run(`${word} ${next}`, false, has)];
        runs.push(run(`${word} - ${next}`, false, has));
        at++;
      } else if (isHalf(word)) {
        runs.push(...spacedOut(fold(word), has));
      }
      if (alternative) clauses.at(-1).push(...runs);
      else clauses.push(runs);
      alternative = false;
    }
    return clauses;
  }

  return Object.freeze({ fold, parse });
})();
