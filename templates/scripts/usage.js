/** Two groups' use of words or phrases: Figures 5 and 6, equations 47 and 48, of Malcolm and Buntine. */
Report.usage = (() => {
  const { make, countLink } = Report.dom;
  const { say, counted, decimal, labelled, percent, quoted, signed } = Report.wording;
  const { wrap, around, place } = Report.placing;
  const TERMS = 16;
  const REST = "all--others";
  const TONES = [
    { name: say("Negative words around it"), colour: "negative" },
    { name: say("Neutral"), colour: "neutral" },
    { name: say("Positive"), colour: "positive" },
  ];

  /** One group, or every group but `besides`, with a function for its use of a term. */
  function side(data, id, besides, shape) {
    const places = [...data.groups.keys()].filter((i) =>
      id === REST ? data.groups[i].id !== besides : data.groups[i].id === id,
    );
    const sum = (value) => places.reduce((total, i) => total + value(i), 0);
    const { name, colour } =
      id === REST ? { name: say("Other groups"), colour: "grey" } : data.groups[places[0]];
    const filter = id === REST ? { others: besides } : { group: id };
    const volume = sum((i) => data.groups[i].volume);
    function use({ uses, set, text }) {
      const responses = sum((i) => uses[i][2]);
      const rate = (1000 * sum((i) => uses[i][0])) / volume;
      const tone = responses && sum((i) => uses[i][1] * uses[i][2]) / responses;
      const filters = { set, ...filter };
      const tip = [
        `${quoted(text)}, ${name}`,
        say("{rate} in 1,000 words, in {responses}", {
          rate: decimal(rate, 1),
          responses: counted(responses, "responses"),
        }),
        labelled(say("Tone around it"), signed(tone)),
      ].join("\n");
      return {
        responses,
        rate,
        tone,
        filters,
        opens: responses ? { tip, link: Report.address.explore(filters) } : { tip },
      };
    }
    return { name, colour, shape, use };
  }

  function butterfly(terms, sides, width) {
    const room = Math.min(0.36, 150 / width),
      margin = 34 / width;
    const scale =
      (0.5 - room / 2 - margin) /
      Math.max(...terms.flatMap((term) => term.uses.map((use) => use.rate)));
    const rows = sides.map(({ name }, i) => ({
      part: "head",
      at: i,
      y: 9,
      text: name,
      room: 0.5,
      align: i ? "right" : "left",
    }));
    terms.forEach(({ text, uses }, index) => {
      const y = 34 + 24 * index;
      rows.push({ part: "label", at: 0.5, y, text, room });
      uses.forEach(({ rate, tone, opens }, i) => {
        const start = 0.5 + (i ? room : -room) / 2,
          end = start + (i ? rate : -rate) * scale;
        rows.push({
          part: "bar",
          y,
          start,
          end,
          colour: `var(--${Report.sentiment.toneOf(tone)})`,
          ...opens,
        });
        rows.push({
          part: "value",
          y,
          at: end,
          text: decimal(rate, 1),
          align: i ? "left" : "right",
          ...opens,
        });
      });
    });
    return { kind: "butterfly", rows, height: 24 * TERMS + 24, legend: TONES };
  }

  function scatter(terms, sides, width) {
    const height = 24 * TERMS + 24,
      top = 22,
      bottom = height - 44;
    const reach = Math.max(
      0.1,
      ...terms.flatMap((term) => term.uses.map((use) => Math.abs(use.tone))),
    );
    const lean = Math.max(0.15, ...terms.map(({ share }) => Math.abs(share - 0.5)));
    const most = say("{share} of use", { share: percent(Math.round(100 * (0.5 + lean))) });
    const y = (tone) => (top + bottom) / 2 - (tone / reach) * ((bottom - top) / 2 - 10);
    const rows = [
      { part: "line", x: 0, x2: width, y: y(0), y2: y(0) },
      { part: "line", x: width / 2, x2: width / 2, y: top, y2: bottom },
      {
        part: "note",
        x: width / 2,
        y: 9,
        text: `↑ ${say("Positive words around it")} (${signed(reach)})`,
        align: "center",
      },
      {
        part: "note",
        x: width / 2,
        y: bottom + 12,
        text: `↓ ${say("Negative")} (${signed(-reach)})`,
        align: "center",
      },
      {
        part: "note",
        x: 0,
        y: height - 9,
        text: `← ${labelled(most, sides[0].name)}`,
        align: "left",
        room: 0.5,
      },
      {
        part: "note",
        x: width,
        y: height - 9,
        text: `${labelled(most, sides[1].name)} →`,
        align: "right",
        room: 0.5,
      },
    ];
    const items = terms.map(({ text, uses, share }) => {
      const x = width / 2 + ((0.5 - share) / lean) * (width / 2 - 10);
      const dots = uses.flatMap((use, i) =>
        use.responses
          ? [
              {
                part: "dot",
                x,
                y: y(use.tone),
                colour: `var(--${sides[i].colour})`,
                shape: sides[i].shape,
                size: 80,
                opacity: 0.9,
                ...use.opens,
              },
            ]
          : [],
      );
      rows.push({ part: "line", x, x2: x, y: dots[0].y, y2: dots.at(-1).y }, ...dots);
      const outer = dots.reduce((a, b) => (Math.abs(a.y - y(0)) >= Math.abs(b.y - y(0)) ? a : b));
      return {
        x,
        y: outer.y,
        lines: wrap(text, 140, 1),
        angle: share > 0.5 ? Math.PI : 0,
        row: { tip: outer.tip, link: outer.link },
      };
    });
    const obstacles = rows.filter((row) => row.part === "dot").map((dot) => around(dot, 5));
    rows.push(...place(items, { left: 0, right: width, top, bottom }, obstacles, 8));
    return { kind: "usage", rows, height, legend: sides };
  }

  async function start(element) {
    const data = await Report.data.load(`usage/${element.dataset.scope}`);
    const [left, right, kinds] = element.querySelectorAll("select");
    const options = () => data.groups.map(({ id, name }) => make("option", { value: id }, name));
    left.append(...options());
    right.append(
      data.groups.length > 2 ? make("option", { value: REST }, say("All other groups")) : "",
      ...options(),
    );
    if (data.groups.length === 2) right.selectedIndex = 1;
    kinds.parentElement.hidden = !data.phrases.length;
    const [drawBars, drawDots] = [...element.querySelectorAll("figure")].map(Report.figure.attach);
    const empty = element.appendChild(make("p", { hidden: "" }, say("These groups used none of them.")));
    // One menu's choice can move the other, and a default depends on the first: keep both.
    Report.address.bind([left, right, kinds], () => {
      show();
      Report.address.write({ left: left.value, right: right.value });
    });

    function show() {
      if (right.value === left.value)
        right.value = [...right.options].find(({ value }) => value !== left.value).value;
      const sides = [
        side(data, left.value, null, "circle"),
        side(data, right.value, left.value, "diamond"),
      ];
      const terms = data[kinds.value]
        .map((term) => ({ text: term.text, uses: sides.map(({ use }) => use(term)) }))
        .map((term) => ({ ...term, both: term.uses[0].rate + term.uses[1].rate }))
        .filter(({ both }) => both)
        .sort((a, b) => b.both - a.both)
        .slice(0, TERMS)
        .map((term) => ({ ...term, share: term.uses[0].rate / term.both }));
      empty.hidden = !(element.querySelector(".pair").hidden = !terms.length);
      if (!terms.length) return null;
      const table = () => [
        [
          say("Term"),
          ...sides.flatMap(({ name }) => [
            say("{name}: in 1,000 words", { name }),
            say("Tone"),
            say("Used in"),
          ]),
        ],
        terms.map(({ text, uses }) => [
          text,
          ...uses.flatMap((use) => [
            decimal(use.rate, 1),
            use.responses ? signed(use.tone) : "–",
            use.responses ? countLink(counted(use.responses, "responses"), use.filters) : "–",
          ]),
        ]),
      ];
      const leaning = [...terms].sort((a, b) => b.share - a.share);
      const [longest] = terms
        .flatMap(({ text, uses }) => uses.map(({ rate }, i) => ({ text, rate, by: sides[i].name })))
        .sort((a, b) => b.rate - a.rate);
      const showing = [say("{first} compared with {second}", { first: sides[0].name, second: sides[1].name })];
      return Promise.all([
        drawBars((width) => ({
          ...butterfly(terms, sides, width),
          title: say("The heaviest use is of “{text}” ({by})", longest),
          showing,
          note: say("Uses in every 1,000 words, so that a group that wrote more does not count for more."),
          table: table(),
        })),
        drawDots((width) => ({
          ...scatter(terms, sides, width),
          title:
            leaning[0].share > 0.5
              ? say("“{text}” leans furthest towards {name}", { ...leaning[0], name: sides[0].name })
              : say("Who uses each term more, and in what tone"),
          showing,
          note: say("Each term has a mark for each group. This illustrates; it is not tested against chance."),
          table: table(),
        })),
      ]);
    }

    return show();
  }

  return Object.freeze({ start, butterfly, scatter });
})();
