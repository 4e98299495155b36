/** Filters to responses. Every number's link, the explore page and the map use this one meaning. */
Report.select = (() => {
  const { say, labelled, percent, quoted } = Report.wording;
  const MISSING = say("Not in this report");
  const FILTERS = [
    "q",
    "set",
    "also",
    "point",
    "side",
    "session",
    "question",
    "group",
    "others",
    "tone",
    "request",
    "response",
    "mainly",
  ];

  const SETS = ["point", "side", "set", "also"]; // each of these names a set of responses
  const BY_VALUE = /^(group|others)\.(.+)/; // the same two filters, on a later breakdown
  const isFilter = (name) => FILTERS.includes(name) || BY_VALUE.test(name);
  const holds = (group, id) => group.id === id || Boolean(group.of?.includes(id));

  function byValue(name, id, { breakdowns }) {
    const [, kind, breakdown] = name.match(BY_VALUE);
    const by = breakdowns.find((each) => each.id === breakdown);
    const value = by?.values.findIndex((each) => each.id === id) ?? -1;
    if (value < 0) return [MISSING, () => false];
    const allowed = by.labels.map((its) => its.length && its.includes(value) === (kind === "group"));
    const shown = by.values[value].name;
    return [
      labelled(by.name.replace(/[?:.]$/, ""), kind === "group" ? shown : say("not {shown}", { shown })),
      (position) => allowed[by.label[position]],
      (position) => by.label[position] < 0,
    ];
  }

  /** For each filter: its name, its words, a test of a position, and one of "cannot be told". */
  function conditions(filters, catalogue) {
    const { questions, groups, tones, sessions } = catalogue;
    const named = (items, id) => items.find((item) => item.id === id)?.name ?? MISSING;
    const column = (name, items, passes) => {
      const allowed = items.map(passes);
      return (position) => allowed[catalogue[name][position]];
    };
    const all = {
      session: (id) => [
        named(sessions, id),
        column("question", questions, (q) => q.session === id),
      ],
      question: (id) => [named(questions, id), column("question", questions, (q) => q.id === id)],
      group: (id) => [
        named(groups, id),
        column("group", groups, (g) => holds(g, id)),
        column("group", groups, (g) => g.withheld && groups.some((o) => o.id === id && !o.unnamed)),
      ],
      others: (id) => [
        say("Groups other than {group}", { group: named(groups, id) }),
        column("group", groups, (g) => !holds(g, id) && !g.unnamed),
      ],
      tone: (id) =>
        id === "analysed"
          ? [say("Analysed"), column("tone", tones, (t) => t.analysed)]
          : [named(tones, id), column("tone", tones, (t) => t.id === id)],
      request: () => [say("Requests"), (position) => catalogue.requests.has(position)],
      response: (id) => [say("One response"), (position) => String(position) === id],
    };
    return [...Object.keys(all), ...Object.keys(filters).filter((name) => BY_VALUE.test(name))]
      .filter((name) => filters[name])
      .map((name) => [name, ...(all[name]?.(filters[name]) ?? byValue(name, filters[name], catalogue))]);
  }

  /** "scope/topic/typicality": the responses that a row of the map's table counts. */
  async function mainly(filter, catalogue) {
    const [scope, topic, least] = filter.split("/");
    const map = catalogue.maps.includes(scope) && (await Report.data.map(scope));
    if (!map?.topics?.[topic]?.set) return [MISSING, () => false];
    const fits = (_, row) => map.topic[row] === Number(topic) && map.typicality[row] >= least;
    const members = new Set(map.responses.filter(fits));
    const labels = [say("Mainly about {topic}", { topic: map.topics[topic].name })];
    if (least > 0) labels.push(say("The most typical {share}", { share: percent(100 - least) }));
    return [labels.join(" · "), (position) => members.has(position)];
  }

  /**
   * The page is never told who wrote what, so people are known only for a set and its values.
   * `held` of them are counted but not listed. Failing that, `unsure` responses may be missing.
   */
  function sizes(filters, first, set, catalogue, unsure) {
    const used = Object.keys(filters).filter((n) => filters[n] && isFilter(n) && n !== first);
    const known = set?.people !== undefined;
    const [name] = used;
    const count = used.length === 1 && set?.counts[`${name}=${filters[name]}`];
    if (count) return { people: known ? count[0] : null, held: count[1], unsure: 0 };
    if (known && !name) return { people: set.people, held: 0, unsure };
    const place = catalogue.groups.findIndex(({ id }) => id === filters.group);
    const people = (known && used.join() === "group" && set.groups[place]) || null;
    return { people, held: 0, unsure: people ? 0 : unsure };
  }

  async function select(filters) {
    const [first, ...further] = SETS.filter((name) => filters[name]);
    const [catalogue, hits, set, ...also] = await Promise.all([
      Report.data.catalogue(),
      Report.search.find(filters.q),
      ...[first, ...further].map((name) => name && Report.data.set(filters[name])),
    ]);
    const tests = conditions(filters, catalogue);
    if (filters.mainly) tests.unshift(["mainly", ...(await mainly(filters.mainly, catalogue))]);
    tests.unshift(
      ...further.map((name, i) => {
        const members = new Set(also[i]?.members);
        const label = say("And {title}", { title: also[i]?.title ?? MISSING });
        return [name, label, (position) => members.has(position)];
      }),
    );
    let positions = first ? (set?.members ?? []) : Array.from(catalogue.tone.keys());
    if (hits) positions = positions.filter((position) => hits.has(position));
    for (const [, , passes, hidden] of tests)
      positions = positions.filter((position) => passes(position) || hidden?.(position));
    const possible = positions.length;
    for (const [, , passes] of tests) positions = positions.filter(passes);
    if (hits) {
      const asTyped = (wanted) => positions.filter((at) => hits.get(at).asTyped === wanted);
      positions = asTyped(true).concat(asTyped(false)); // "parking" before "park"
    }

    /** @type {{name: string, label: string, under?: string}[]} */
    const inForce = tests.map(([name, label]) => ({ name, label }));
    if (filters.q)
      inForce.unshift({ name: "q", label: filters.q.includes('"') ? filters.q : quoted(filters.q) });
    const question = catalogue.questions.find(({ id }) => id === set?.scope);
    const under = question && question.id !== filters.question ? question.name : undefined;
    if (first) inForce.unshift({ name: first, label: set?.title ?? MISSING, under });
    return {
      filters,
      positions,
      hits,
      term: set?.term,
      inForce,
      labels: [...inForce.map(({ label }) => label), ...(under ? [under] : [])],
      oneQuestion: Boolean(question || filters.question) || catalogue.questions.length === 1,
      unit: question?.unit ?? "people",
      ...sizes(filters, first, set, catalogue, possible - positions.length),
    };
  }

  return Object.assign(select, { isFilter, holds });
})();
