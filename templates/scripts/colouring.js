/** The colour and shape of each response on the map. Colour is never the only cue. */
Report.colouring = (() => {
  const { say } = Report.wording;
  const SHAPES = [
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "triangle-left",
    "triangle-right",
  ];
  const TONE_SHAPES = {
    negative: "triangle-down",
    mixed: "diamond",
    neutral: "circle",
    positive: "triangle-up",
  };
  const AROUND = [
    { name: say("Negative around the search"), colour: "negative", shape: "triangle-down" },
    { name: say("Neutral around it"), colour: "grey", shape: "square" },
    { name: say("Positive around it"), colour: "positive", shape: "triangle-up" },
  ];
  const UNMATCHED = { name: say("Does not match"), colour: "neutral", shape: "circle", faint: true };

  /** The legend, and a function from a row of the map's data to its entry there. */
  function colouring(map, catalogue, by, selection) {
    const chosen = selection && new Set(selection.positions);
    let legend, entry;
    if (selection?.hits) {
      legend = AROUND;
      entry = (row) => AROUND[Math.sign(selection.hits.get(map.responses[row]).score) + 1];
    } else if (by === "topic") {
      legend = [
        ...map.topics.map(({ name, colour }, i) => ({ name, colour, shape: SHAPES[i % 8] })),
        { name: say("Other"), colour: "grey", shape: "circle" },
      ];
      entry = (row) => legend.at(map.topic[row]);
    } else {
      legend =
        by === "group"
          ? catalogue.groups.map((g, i) => ({
              ...g,
              colour: g.unnamed ? "grey" : g.colour,
              shape: g.unnamed ? "circle" : SHAPES[(i + Math.floor(i / 8)) % 8],
            }))
          : catalogue.tones.map(({ id, name }) => ({
              name,
              colour: id === "neutral" ? "grey" : id,
              shape: TONE_SHAPES[id],
            }));
      entry = (row) => legend[catalogue[by][map.responses[row]]];
    }
    return {
      legend: [...legend, UNMATCHED],
      entry: (row) => (!chosen || chosen.has(map.responses[row]) ? entry(row) : UNMATCHED),
    };
  }

  return Object.freeze({ colouring, UNMATCHED });
})();
