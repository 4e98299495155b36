/** The topic map in its three forms: circle, proportional distances and parallel coordinates. */
Report.map = (() => {
  const { countLink } = Report.dom;
  const { say, counted, percent } = Report.wording;
  const { wrap, around, place, spreader } = Report.placing;
  const { colouring, UNMATCHED } = Report.colouring;
  const MOST_DOTS = 1200;
  const MOST_LINES = 150;
  const NARROW = 620; // below this width the topics are numbered, and named in the legend
  const NOTES = {
    circle: say(
      "Each dot is a response, drawn towards the topics that it raises, and nudged clear of the others.",
    ),
    distance: say("Each dot is a response. Topics that use similar words are closer together."),
    parallel: say(
      "Each line is a response. Its height at a topic is how much of it is about that topic.",
    ),
  };

  const sample = (rows, most) =>
    rows.length <= most
      ? rows
      : Array.from({ length: most }, (_, i) => rows[Math.floor((i * rows.length) / most)]);

  const opens = ({ name, words, set }) => ({
    tip: `${name}\n${words.join(", ")}`,
    link: Report.address.explore({ set }),
  });

  const corner = (topic, index, point) => ({
    part: "corner",
    ...point,
    text: String(index + 1),
    colour: `var(--${topic.colour})`,
    ink: `var(--on-${topic.colour})`,
    ...opens(topic),
  });

  function dots(map, view, shown, entry, width) {
    const radius = Math.min(width / 2 - (width < NARROW ? 32 : 170), 280);
    const height = 2 * radius + (width < NARROW ? 64 : 136);
    const at = (x, y, more = 0) => ({
      x: width / 2 + (radius + more) * x,
      y: height / 2 - (radius + more) * y,
    });
    const corners = map.topics.map((topic) => at(...topic[view], view === "circle" ? 18 : 0));
    const spacing = Math.max(4, Math.min(11, (0.85 * radius) / Math.sqrt(shown.length)));
    const fewMatch = shown.filter((row) => !entry(row).faint).length < shown.length / 4;
    const size = (fewMatch ? 2 : 1) * spacing ** 2;
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const clear = (point) =>
      apart(point, at(0, 0)) < radius + 6 && corners.every((c) => apart(c, point) > 15);
    const spread = spreader(spacing, clear);
    // A response with no topic would fall in the middle, and look like a bridge between them.
    const perLine = Math.floor((width - 10) / (spacing + 2));
    let strays = 0;
    const stray = () => ({
      x: 6 + (strays % perLine) * (spacing + 2),
      y: height + 28 + Math.floor(strays++ / perLine) * (spacing + 2),
    });
    const rows = shown.map((row) => {
      const { name, colour, shape, faint } = entry(row);
      const [x, y] = map[view].slice(2 * row, 2 * row + 2);
      const point = map.topic[row] < 0 ? stray() : spread(at(x / 1000, y / 1000));
      const style = {
        colour: `var(--${colour})`,
        shape,
        size: faint ? 0.5 * spacing ** 2 : size * ({ circle: 0.7, square: 0.6 }[shape] ?? 1),
        opacity: faint ? 0.6 : 1,
      };
      return { part: "dot", ...point, ...style, response: map.responses[row], tip: name };
    });
    if (view === "circle") {
      const ring = map.topics.map((topic) => at(...topic.circle));
      ring.forEach((point, i) =>
        rows.push({ part: "line", ...point, x2: ring.at(i - 1).x, y2: ring.at(i - 1).y }),
      );
    }
    rows.push(...map.topics.map((topic, i) => corner(topic, i, corners[i])));
    if (width >= NARROW) {
      const items = map.topics.map((topic, i) => ({
        ...corners[i],
        lines: Math.abs(topic[view][0]) < 0.1 ? wrap(topic.name, 240, 2) : wrap(topic.name, 130, 3),
        angle: Math.atan2(-topic[view][1], topic[view][0]),
        row: opens(topic),
      }));
      const bounds = { left: 0, top: 0, right: width, bottom: height };
      const crowds = corners.map((point, i) => {
        const near = rows.filter((row) => row.part === "dot" && apart(row, corners[i]) < 60).length;
        return around(
          point,
          view === "circle" ? 10 : Math.min(50, 10 + 0.42 * spacing * Math.sqrt(near)),
        );
      });
      rows.push(...place(items, bounds, crowds, 17));
    }
    if (!strays) return { kind: "topic_map", rows, height };
    rows.push({ part: "label", x: 0, y: height + 10, text: say("These fit no topic"), align: "left" });
    const below = 28 + Math.ceil(strays / perLine) * (spacing + 2);
    return { kind: "topic_map", rows, height: height + below };
  }

  function lines(map, shown, entry, width) {
    const step = (width - 40) / map.topics.length;
    const x = (axis) => 40 + (axis + 0.5) * step;
    const y = (weight) => 310 - 3 * weight;
    const rows = shown.flatMap((row) =>
      map.topics.map((_, axis) => ({
        part: "path",
        x: x(axis),
        y: y(2 * (map.lines.charCodeAt(row * map.topics.length + axis) - 65)), // see data_files.py
        colour: `var(--${entry(row).colour})`,
        response: map.responses[row],
        tip: entry(row).name,
      })),
    );
    for (const weight of [0, 50, 100])
      rows.push({ part: "label", x: 36, y: y(weight), text: percent(weight), align: "right" });
    map.topics.forEach((topic, axis) => {
      rows.push(
        { part: "line", x: x(axis), x2: x(axis), y: y(0), y2: y(100) },
        corner(topic, axis, { x: x(axis), y: 330 }),
      );
      const text = wrap(topic.name, step - 8, 4).join("\n");
      if (width >= NARROW)
        rows.push({ part: "label", x: x(axis), y: 356, text, align: "center", ...opens(topic) });
    });
    return { kind: "parallel", rows, height: width < NARROW ? 345 : 412 };
  }

  function layOut(map, catalogue, { scope, view, colour, typical }, selection, width) {
    const { legend, entry } = colouring(map, catalogue, colour, selection);
    const all = [...map.responses.keys()].filter((row) => map.typicality[row] >= Number(typical));
    const most = view === "parallel" ? MOST_LINES : MOST_DOTS;
    const matching = sample(
      all.filter((row) => entry(row) !== UNMATCHED),
      most,
    );
    const rest = sample(
      all.filter((row) => entry(row) === UNMATCHED),
      most - matching.length,
    );
    const shown = [...rest, ...matching];
    const used = new Set(shown.map(entry));
    const numbered =
      width < NARROW
        ? map.topics.map((t, i) => ({
            name: `${i + 1}. ${t.name}`,
            colour: t.colour,
            shape: "circle",
          }))
        : [];
    const sizes = { shown: shown.length, n: all.length };
    const sampled = selection
      ? say("{shown} of {n} are drawn: matches first, then an even sample.", sizes)
      : say("{shown} of {n} are drawn: an even sample.", sizes);
    const least = Math.max(typical, selection?.filters.mainly?.split("/")[2] ?? 0);
    const main = map.topics.map(() => 0);
    for (const row of all)
      if (map.topic[row] >= 0 && entry(row) !== UNMATCHED) main[map.topic[row]]++;
    const cells = map.topics.map((t, i) => [
      t.name,
      t.words.join(", "),
      main[i]
        ? countLink(counted(main[i], "responses"), {
            ...selection?.filters,
            mainly: `${scope}/${i}/${least}`,
          })
        : "0",
    ]);
    return {
      ...(view === "parallel"
        ? lines(map, shown, entry, width)
        : dots(map, view, shown, entry, width)),
      showing: [
        ...(selection?.labels ?? []),
        ...(Number(typical) ? [say("The most typical {share}", { share: percent(100 - typical) })] : []),
      ],
      note: shown.length < all.length ? `${NOTES[view]} ${sampled}` : NOTES[view],
      legend: legend.filter((item) => used.has(item)),
      key: numbered,
      table: [[say("Topic"), say("Its words"), say("Mainly about it")], cells],
    };
  }

  /** Returns a function that shows the map of a scope, with `selection` picked out if given. */
  function attach(element) {
    const draw = Report.figure.attach(element.querySelector("figure"));
    let latest;
    const settings = Report.address.bind(element.querySelectorAll("select"), () => show(...latest));

    async function show(scope, selection) {
      const wanted = (latest = [scope, selection]);
      const [map, catalogue] = await Promise.all([Report.data.map(scope), Report.data.catalogue()]);
      if (settings().view === "parallel") map.lines = await Report.data.load(`lines/${scope}`);
      element.querySelector("[name=colour]").disabled = Boolean(selection?.hits);
      if (wanted === latest)
        await draw((width) => layOut(map, catalogue, { scope, ...settings() }, selection, width));
    }

    return show;
  }

  return Object.freeze({ attach, dots, lines });
})();
