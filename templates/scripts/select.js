/** Filters to responses. Every number's link, the explore page and the map use this one meaning. */
Report.select = (() => {
  const MISSING = "Not in this report";
  const FILTERS = [
    "q",
    "set",
    "also",
    "session",
    "question",
    "group",
    "others",
    "tone",
    "request",
    "response",
    "mainly",
  ];

  /** For each filter: its name, the words that describe it, and a test of a position. */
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
      group: (id) => [named(groups, id), column("group", groups, (g) => g.id === id)],
      others: (id) => [
        `Groups other than ${named(groups, id)}`,
        column("group", groups, (g) => g.id !== id && !g.unnamed),
      ],
      tone: (id) =>
        id === "analysed"
          ? ["Analysed", column("tone", tones, (t) => t.analysed)]
          : [named(tones, id), column("tone", tones, (t) => t.id === id)],
      request: () => ["Requests", (position) => catalogue.requests.has(position)],
      response: (id) => ["One response", (position) => String(position) === id],
    };
    return Object.keys(all)
      .filter((name) => filters[name])
      .map((name) => [name, ...all[name](filters[name])]);
  }

  /** "scope/topic/typicality": the responses that a row of the map's table counts. */
  async function mainly(filter, catalogue) {
    const [scope, topic, least] = filter.split("/");
    const map = catalogue.maps.includes(scope) && (await Report.data.map(scope));
    if (!map?.topics?.[topic]?.set) return [MISSING, () => false];
    const fits = (_, row) => map.topic[row] === Number(topic) && map.typicality[row] >= least;
    const members = new Set(map.responses.filter(fits));
    const typical = least > 0 ? `, the most typical ${100 - least}%` : "";
    return [
      `Mainly about ${map.topics[topic].name}${typical}`,
      (position) => members.has(position),
    ];
  }

  /** The page is never told who wrote what, so people are known only for a set and its groups. */
  function people(filters, set, catalogue) {
    const used = FILTERS.filter((name) => filters[name] && name !== "set").join();
    if (set?.people === undefined) return null;
    if (!used) return set.people;
    if (used !== "group" && used !== "others") return null;
    const passes = (_, i) => (catalogue.groups[i].id === filters[used]) === (used === "group");
    return set.groups.filter(passes).reduce((sum, count) => sum + count, 0) || null;
  }

  async function select(filters) {
    const [catalogue, set, also, hits] = await Promise.all([
      Report.data.catalogue(),
      filters.set ? Report.data.set(filters.set) : undefined,
      filters.also ? Report.data.set(filters.also) : undefined,
      Report.search.find(filters.q),
    ]);
    const tests = conditions(filters, catalogue);
    if (filters.mainly) tests.unshift(["mainly", ...(await mainly(filters.mainly, catalogue))]);
    if (filters.also) {
      const members = new Set(also?.members);
      tests.unshift(["also", `And ${also?.title ?? MISSING}`, (position) => members.has(position)]);
    }
    let positions = filters.set ? (set?.members ?? []) : Array.from(catalogue.tone.keys());
    if (hits) positions = positions.filter((position) => hits.has(position));
    for (const [, , passes] of tests) positions = positions.filter(passes);
    if (hits) {
      const asTyped = (wanted) => positions.filter((at) => hits.get(at).asTyped === wanted);
      positions = asTyped(true).concat(asTyped(false)); // "parking" before "park"
    }

    const inForce = tests.map(([name, label]) => ({ name, label }));
    if (filters.q)
      inForce.unshift({ name: "q", label: filters.q.includes('"') ? filters.q : `“${filters.q}”` });
    const question = catalogue.questions.find(({ id }) => id === set?.scope);
    const under = question && question.id !== filters.question ? question.name : undefined;
    if (filters.set) inForce.unshift({ name: "set", label: set?.title ?? MISSING, under });
    return {
      filters,
      positions,
      hits,
      term: set?.term,
      inForce,
      labels: [...inForce.map(({ label }) => label), ...(under ? [under] : [])],
      oneQuestion: Boolean(question || filters.question) || catalogue.questions.length === 1,
      people: people(filters, set, catalogue),
    };
  }

  return Object.assign(select, { FILTERS });
})();
