/**
 * Which of the responses' words a typed word stands for. A "form" is the number of a spelling.
 * Nothing is stemmed here: search_index.py sends each form's stems, and the rules for the rest.
 */
Report.vocabulary = (() => {
  const { fold } = Report.query;

  function add(map, key, form) {
    if (map.has(key)) map.get(key).push(form);
    else map.set(key, [form]);
  }

  /** How many letters must be added, dropped, changed or swapped to make one word the other. */
  function slipsBetween(one, other) {
    const rows = [[...Array(other.length + 1).keys()]];
    for (let i = 1; i <= one.length; i++) {
      const [above, row] = [rows[i - 1], (rows[i] = [i])];
      for (let j = 1; j <= other.length; j++) {
        const changed = above[j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1);
        const swaps = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
        row[j] = Math.min(changed, above[j] + 1, row[j - 1] + 1);
        if (swaps) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[one.length][other.length];
  }

  /** `uses` counts the tokens of each form. */
  function vocabulary(file, uses) {
    const folded = file.spellings.map(fold);
    const stemsOf = file.keys.map((keys) => [keys].flat().map((key) => file.stems[key]));
    const bySpelling = new Map();
    const byStem = new Map();
    folded.forEach((word, form) => {
      add(bySpelling, word, form);
      for (const stem of new Set(stemsOf[form])) add(byStem, stem, form);
    });
    const rules = file.variants.map(([pattern, usual]) => [new RegExp(pattern, "g"), usual]);
    const endings = file.endings.map((pattern) => new RegExp(pattern, "y"));

    /** The stems of a spelling and of its lemma, as it is most often used. */
    function own(word) {
      const commonest = bySpelling.get(word)?.reduce((a, b) => (uses[b] > uses[a] ? b : a));
      return stemsOf[commonest]?.slice(0, 2) ?? (byStem.has(word) ? [word] : undefined);
    }

    /** For a word that nobody used: the longest known word or stem that it adds an ending to. */
    function nearest(typed) {
      const word = rules.reduce((text, rule) => text.replace(...rule), typed);
      const whole = own(word) ?? own(word.replace(/y$/, "i")); // stems end so
      if (whole) return whole;
      for (let cut = word.length - 1; cut > Math.max(0, word.length - 12); cut--) {
        for (const ending of endings) ending.lastIndex = cut;
        if (!endings.some((ending) => ending.test(word))) continue;
        const root = word.slice(0, cut);
        const single = root.at(-1) === root.at(-2) && root.slice(0, -1);
        const lost = word.startsWith("ie", cut) ? "y" : word.slice(cut) !== "s" && "e";
        const guesses = [lost && root + lost, root, single];
        const known = guesses.find((guess) => guess && own(guess));
        if (known) return own(known);
      }
      return [];
    }

    function formsOf({ word, as }) {
      if (as === "prefix") {
        const begins = (text) => text.startsWith(word);
        return [...folded.keys()].filter((form) =>
          [folded[form], ...stemsOf[form].slice(2)].some(begins),
        );
      }
      if (as === "itself") return bySpelling.get(word) ?? [];
      const stems = own(word) ?? nearest(word);
      return [...(bySpelling.get(word) ?? []), ...stems.flatMap((stem) => byStem.get(stem))];
    }

    /** The most used of the spellings that are fewest slips away from a word, if any is near. */
    function near(word) {
      let best = { slips: word.length < 4 ? 0 : word.length < 8 ? 1 : 2, uses: 0 };
      folded.forEach((known, form) => {
        if (Math.abs(known.length - word.length) > best.slips) return;
        const slips = slipsBetween(word, known);
        if (slips < best.slips || (slips === best.slips && uses[form] > best.uses))
          best = { slips, uses: uses[form], spelling: file.spellings[form] };
      });
      return best.spelling;
    }

    return { has: (word) => bySpelling.has(word), formsOf, near, alternatives: file.alternatives };
  }

  return vocabulary;
})();
