/** One response in a list: its text, with matches and scored words marked, and what is known of it. */
Report.cards = (() => {
  const { make, root } = Report.dom;
  const { say, signed, labelled } = Report.wording;
  const LONG = 600; // characters beyond which a response is folded
  const CONTEXT = 160; // kept on each side of a marked word when it is
  const FLAGS = {
    request: say("Asks for something"),
    agree: say("For"),
    disagree: say("Against"),
    both: say("Argues both ways"),
  };
  const LEANINGS = {
    negative: say("Mixed, leaning negative"),
    positive: say("Mixed, leaning positive"),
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
      let piece = Report.wording.translateMasks(text.slice(cuts[i], end));
      if (score) {
        const style = `driver ${score > 0 ? "positive" : "negative"}`;
        piece = make("span", { class: style, "data-score": signed(score / 100) }, piece);
      }
      return marks.some(covers) ? make("mark", {}, piece) : piece;
    });
  }

  /** The parts of a long text to show: around the first use of each marked word, or its start. */
  function stretches(text, marks) {
    const firsts = new Map();
    for (const mark of [...marks].reverse()) firsts.set(text.slice(...mark).toLowerCase(), mark);
    const found = [];
    for (const [start, end] of firsts.size
      ? [...firsts.values()].sort((a, b) => a[0] - b[0])
      : [[0, LONG - CONTEXT]]) {
      const before = text.slice(Math.max(0, start - CONTEXT), start);
      const after = text.slice(end, end + CONTEXT);
      const from = start > CONTEXT ? start - before.replace(/^\S*\s/, "").length : 0;
      const to =
        end + CONTEXT < text.length ? end + after.replace(/\s\S*$/, "").length : text.length;
      if (found.length && from <= found.at(-1)[1]) found.at(-1)[1] = Math.max(to, found.at(-1)[1]);
      else found.push([from, to]);
    }
    return found;
  }

  function groupOf(position, { groups, group, authors }) {
    if (position in authors) return authors[position];
    const { name, withheld } = groups[group[position]];
    return withheld || groups.some(({ unnamed }) => !unnamed) ? name : "";
  }

  function facts(position, response, selection, catalogue) {
    const group = groupOf(position, catalogue);
    const tone = catalogue.tones[catalogue.tone[position]];
    const leaning = response.flags.includes("mixed") && tone.id !== "mixed";
    const topics = new Set(response.points.map(([topic]) => catalogue.topics[topic]));
    const hit = tone.analysed && selection.hits?.get(position);
    return [
      group && make("span", {}, group),
      ...catalogue.breakdowns.flatMap(({ name, values, labels, label }) =>
        (labels[label[position]] ?? []).map((i) => make("span", { title: name }, values[i].name)),
      ),
      response.votes && make("span", {}, response.votes),
      make("span", { class: `tone ${tone.id}` }, leaning ? LEANINGS[tone.id] : tone.name),
      hit?.score ? make("span", {}, labelled(say("Around the search"), signed(hit.score))) : "",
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
    const { filters, term } = selection;
    const onTopic = ([topic]) =>
      [catalogue.topics[topic].set, catalogue.topics[topic].under].some(
        (name) => name && [filters.set, filters.also].includes(name),
      );
    const words = [
      ...(hit ? await Report.search.spans(position, text, hit.matches) : []),
      ...(term ? await Report.search.termSpans(position, text, term) : []),
    ];
    const points = response.points.length > 1 ? response.points.filter(onTopic) : [];
    const made = (response.made ?? []).filter(([point]) =>
      [filters.set, filters.point].includes(catalogue.points[point].set),
    );
    const spans = (made.length ? made : points).map((point) => units(point.slice(1)));
    const marks = words.length ? words : spans;
    const drivers = response.drivers.map(units);

    const question = catalogue.questions[catalogue.question[position]].name;
    const group = groupOf(position, catalogue);
    const source = labelled(group ? say("{group}, asked", { group }) : say("Asked"), question);
    const body = make("p", { class: "response", dir: "auto", "data-source": source });
    const about = make("p", { class: "about" }, facts(position, response, selection, catalogue));
    const show = (parts) =>
      body.replaceChildren(
        ...parts.flatMap(([from, to], i) => [
          from ? (i ? " … " : "… ") : "",
          ...marked(text, from, to, marks, drivers),
        ]),
        parts.at(-1)[1] < text.length ? " …" : "",
      );
    const whole = [[0, text.length]];
    const parts =
      text.length > LONG && selection.positions.length > 1 ? stretches(text, marks) : whole;
    show(parts);
    if (String(parts) !== String(whole)) {
      const click = (event) => {
        show(whole);
        event.target.remove();
      };
      about.append(make("button", { type: "button", click }, say("Read it all")));
    }

    const asked = selection.oneQuestion ? "" : make("p", { class: "asked" }, question);
    return make("li", { "data-response": position }, asked, body, about);
  }

  return Object.freeze({ card });
})();
