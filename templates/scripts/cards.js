/** One response in a list: its text, with matches and scored words marked, and what is known of it. */
Report.cards = (() => {
  const { make, root, signed } = Report.dom;
  const LONG = 600; // characters beyond which a response is folded
  const CONTEXT = 160; // kept before the first match when it is
  const FLAGS = {
    request: "Asks for something",
    agree: "Says they agree",
    disagree: "Says they disagree",
  };

  /** Python counts characters, and JavaScript UTF-16 units. */
  function toUnits(text) {
    const offsets = [0];
    for (const character of text) offsets.push(offsets.at(-1) + character.length);
    return ([start, end, ...rest]) => [offsets[start], offsets[end], ...rest];
  }

  function marked(text, from, to, marks, drivers) {
    const edges = [...marks, ...drivers].flatMap(([start, end]) => [start, end]);
    const cuts = [...new Set([from, to, ...edges.filter((edge) => edge > from && edge < to)])];
    cuts.sort((a, b) => a - b);
    return cuts.slice(1).map((end, i) => {
      const covers = (span) => span[0] <= cuts[i] && end <= span[1];
      const score = drivers.find(covers)?.[2];
      let piece = text.slice(cuts[i], end);
      if (score) {
        const style = `driver ${score > 0 ? "positive" : "negative"}`;
        piece = make("span", { class: style, "data-score": signed(score / 100) }, piece);
      }
      return marks.some(covers) ? make("mark", {}, piece) : piece;
    });
  }

  function facts(position, response, selection, catalogue) {
    const group = catalogue.groups[catalogue.group[position]];
    const tone = catalogue.tones[catalogue.tone[position]];
    const leaning = response.flags.includes("mixed") && tone.id !== "mixed";
    const topics = new Set(response.points.map(([topic]) => catalogue.topics[topic]));
    const hit = tone.analysed && selection.hits?.get(position);
    return [
      catalogue.groups.some((g) => !g.unnamed) || group.withheld
        ? make("span", {}, group.name)
        : "",
      make("span", { class: `tone ${tone.id}` }, leaning ? `Mixed, leaning ${tone.id}` : tone.name),
      hit && hit.score ? make("span", {}, `Around the search: ${signed(hit.score)}`) : "",
      ...response.flags
        .filter((flag) => flag in FLAGS)
        .map((flag) => make("span", {}, FLAGS[flag])),
      ...[...topics].map((t) =>
        make("a", { class: `topic ${t.colour}`, href: root + t.href }, t.name),
      ),
    ];
  }

  async function card(position, selection) {
    const [catalogue, response] = await Promise.all([
      Report.data.catalogue(),
      Report.data.response(position),
    ]);
    const { text } = response;
    const units = toUnits(text);
    const hit = selection.hits?.get(position);
    const onTopic = ([topic]) =>
      [catalogue.topics[topic].set, catalogue.topics[topic].under].includes(
        selection.filters.set ?? "",
      );
    const points = response.points.length > 1 ? response.points.filter(onTopic) : [];
    const marks = hit
      ? await Report.search.spans(position, text, hit)
      : points.map(([, ...span]) => units(span));
    const drivers = response.drivers.map(units);

    const body = make("p", { class: "response", dir: "auto" });
    const about = make("p", { class: "about" }, facts(position, response, selection, catalogue));
    const show = (from, to) =>
      body.replaceChildren(
        from ? "… " : "",
        ...marked(text, from, to, marks, drivers),
        to < text.length ? " …" : "",
      );
    if (text.length > LONG && selection.positions.length > 1) {
      const from = text.lastIndexOf(" ", (marks[0]?.[0] ?? 0) - CONTEXT) + 1;
      show(
        from,
        Math.min(text.length, Math.max(text.lastIndexOf(" ", from + LONG), from + CONTEXT * 2)),
      );
      const click = (event) => {
        show(0, text.length);
        event.target.remove();
      };
      about.append(make("button", { type: "button", click }, "Read it all"));
    } else show(0, text.length);

    const question = catalogue.questions[catalogue.question[position]].name;
    const asked = selection.oneQuestion ? "" : make("p", { class: "asked" }, question);
    return make("li", { "data-response": position }, asked, body, about);
  }

  return { card };
})();
