/** Fits a drawing's words to the width that there is, so that none is cut off. */
Report.fitting = (() => {
  const { wrap, measure } = Report.placing;
  const LINE = 17; // pixels, as in chart_kinds.py
  const COLUMN = 84; // the least width of a group's column
  const LARGER = 1.1; // labels may be bolder or larger than what `measure` assumes

  /** A grid with more groups than fit across is drawn in bands, one under another. */
  function inBands({ rows, height, ...drawing }, width) {
    const heads = rows.filter((row) => row.weight === "bold");
    const words = heads.flatMap((head) => head.text.split(/\s+/));
    const least = Math.max(COLUMN, ...words.map((word) => LARGER * measure(word) + 8));
    const bands = Math.ceil(heads.length / Math.max(1, Math.floor(width / least)));
    const across = Math.ceil(heads.length / bands);
    const placed = [];
    for (let band = 0; band * across < heads.length; band++) {
      for (const row of rows) {
        if ("column" in row && Math.floor(row.column / across) !== band) continue;
        const moved = { ...row, y: row.y + band * (height + 20) };
        for (const edge of ["at", "start", "end"].filter((name) => name in row))
          moved[edge] = (row[edge] * heads.length) / across - band;
        if (row.part === "head") moved.room = 1 / across;
        placed.push(moved);
      }
    }
    return {
      ...drawing,
      rows: placed,
      height: Math.ceil(heads.length / across) * (height + 20) - 20,
    };
  }

  /** A row with `room`, a share of the width, wraps within it and pushes down what is below. */
  function wrapped({ rows, height, ...drawing }, width) {
    const growth = new Map(); // by y
    const fitted = rows.map((row) => {
      if (!row.room) return row;
      const lines = wrap(row.text, (row.room * width - 6) / LARGER, Infinity);
      if (lines.length > 1)
        growth.set(row.y, Math.max(growth.get(row.y) ?? 0, (lines.length - 1) * LINE));
      return { ...row, text: lines.join("\n") };
    });
    const lower = (y) => [...growth].reduce((sum, [at, more]) => sum + (at < y ? more : 0), y);
    const lowered = (row) => ({
      ...row,
      y: lower(row.y),
      ...("y2" in row && { y2: lower(row.y2) }),
    });
    return { ...drawing, rows: growth.size ? fitted.map(lowered) : fitted, height: lower(height) };
  }

  const fit = (drawing, width) =>
    wrapped(drawing.kind === "grid" ? inBands(drawing, width) : drawing, width);

  return Object.freeze({ fit });
})();
