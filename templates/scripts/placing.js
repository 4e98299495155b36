/** Places labels and dots so that no two overlap. */
Report.placing = (() => {
  const LINE = 15; // pixels, as in chart_kinds.py
  const TURNS = [0, 1, -1, 6, 2, -2, 5, -5, 3, -3, 4, -4]; // twelfths of a circle, in order of choice
  let canvas;

  function measure(text) {
    if (!canvas) {
      canvas = document.createElement("canvas").getContext("2d");
      canvas.font = `13px ${Report.chart.variable("--font-text")}`;
    }
    return canvas.measureText(text).width;
  }

  function shortened(text, width) {
    if (measure(text) <= width) return text;
    const characters = [...text].slice(0, 200);
    while (characters.length > 1 && measure(`${characters.join("")}…`) > width) characters.pop();
    return `${characters.join("")}…`;
  }

  /** A word too long for a line, in parts that each fit one. */
  function broken(word, width) {
    if (measure(word) <= width) return [word];
    const parts = [""];
    for (const character of word) {
      if (parts.at(-1) && measure(parts.at(-1) + character) > width) parts.push("");
      parts[parts.length - 1] += character;
    }
    return parts;
  }

  function wrap(text, width, mostLines) {
    const lines = [];
    const words = text.trim().split(/\s+/);
    for (const word of words.flatMap((whole) => broken(whole, width))) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && (measure(longer) <= width || lines.length === mostLines))
        lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines.map((line) => shortened(line, width));
  }

  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const around = ({ x, y }, reach) => ({
    left: x - reach,
    right: x + reach,
    top: y - reach,
    bottom: y + reach,
  });

  /**
   * Rows for the labels of `items` ({x, y, lines, angle, row}), first come first served. Each tries
   * ever wider rings from its `angle`, and gets a leader line if it ends far away. One with no room
   * is left out: the table has it.
   */
  function place(items, bounds, obstacles, gap) {
    const taken = [...obstacles];
    const rows = [];
    for (const { x, y, lines, angle = 0, row } of items) {
      const width = Math.max(...lines.map(measure)) + 2;
      const height = lines.length * LINE;
      search: for (let distance = gap; distance < gap + 160; distance += 9) {
        for (const turn of TURNS) {
          const across = Math.cos(angle + (turn * Math.PI) / 6),
            down = Math.sin(angle + (turn * Math.PI) / 6);
          const end = { x: x + distance * across, y: y + distance * down };
          const align = Math.abs(across) < 0.2 ? "center" : across > 0 ? "left" : "right";
          const left = end.x - { left: 0, center: width / 2, right: width }[align];
          const top = end.y - height / 2 + (down * height) / 2;
          const box = { left, top, right: left + width, bottom: top + height };
          const inside =
            left >= bounds.left &&
            box.right <= bounds.right &&
            top >= bounds.top &&
            box.bottom <= bounds.bottom;
          if (!inside || taken.some((other) => overlap(box, other))) continue;
          taken.push(box);
          rows.push({
            part: "label",
            x: end.x,
            y: top + LINE / 2,
            text: lines.join("\n"),
            align,
            ...row,
          });
          if (distance > gap + 9) rows.push({ part: "line", x, y, x2: end.x, y2: end.y });
          break search;
        }
      }
    }
    return rows;
  }

  /** Returns a function that moves a point to the nearest free place, so no dot hides another. */
  function spreader(spacing, allowed) {
    const taken = new Set();
    const cell = ({ x, y }) => `${Math.round(x / spacing)} ${Math.round(y / spacing)}`;
    return (point) => {
      for (let step = 0; step < 600; step++) {
        const distance = 0.55 * spacing * Math.sqrt(step),
          angle = 2.39996 * step; // a sunflower
        const moved = {
          x: point.x + distance * Math.cos(angle),
          y: point.y + distance * Math.sin(angle),
        };
        if (taken.has(cell(moved)) || (step && !allowed(moved))) continue;
        taken.add(cell(moved));
        return {
          x: Math.round(moved.x / spacing) * spacing,
          y: Math.round(moved.y / spacing) * spacing,
        };
      }
      return point;
    };
  }

  return Object.freeze({ measure, wrap, around, place, spreader });
})();
