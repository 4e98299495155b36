/** The sentiment around a query. Repeats reportgen/analysis/sentiment/window.py exactly. */
Report.sentiment = (() => {
  /** From -1 to 1. `scores` are in hundredths, and each token counts once for a match. */
  function windowed(scores, start, end, matches, window) {
    let total = 0;
    for (const match of matches) {
      let next = start;
      for (const position of match) {
        const last = Math.min(position + window + 1, end);
        for (next = Math.max(next, position - window); next < last; next++) total += scores[next];
      }
    }
    return matches.length ? Math.max(-1, Math.min(1, total / (100 * matches.length))) : 0;
  }

  /** A mean score in a word, as tables.py has it. */
  const toneOf = (score) =>
    Math.abs(score) < 0.1 ? "neutral" : score < 0 ? "negative" : "positive";

  return Object.freeze({ windowed, toneOf });
})();
