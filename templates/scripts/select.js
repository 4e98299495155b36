/** Filters to responses. Every number's link, the explore page and the map use this one meaning. */
Report.select = (() => {
  const FILTERS = [
    "q",
    "set",
    "session",
    "question",
    "group",
    "others",
    "tone",
    "request",
    "response",
    "mainly",
  ];

  /** Tests of a position, each with the words that describe it. */
  function conditions(filters, catalogue) {
    const { questions, groups, tones, sessions } = catalogue;
    const named = (items, id) => items.find((item) => item.id === id)?.name ?? "Not in this report";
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
      .map((name) => all[name](filters[name]));
  }

  /** "scope/topic/typicality": the responses that a row of the map's table counts. */
  async function mainly(filter, catalogue) {
    const [scope, topic, least] = filter.split("/");
    const map = catalogue.maps.includes(scope) && (await Report.data.map(scope));
    if (!map?.topics?.[topic]?.set) return ["Not in this report", () => false];
    const fits = (_, row) => map.topic[row] === Number(topic) && map.typicality[row] >= least;
    const members = new Set(map.responses.filter(fits));
    return [`Mainly about ${map.topics[topic].name}`, (position) => members.has(position)];
  }

  /** The page is never told who wrote what, so people are known only for a set and its groups. */
  function people(filters, set) {
    const used = FILTERS.filter((name) => filters[name] && name !== "set").join();
    if (set?.people === undefined) return null;
    if (!used) return set.people;
    if (used !== "group" && used !== "others") return null;
    const counts = set.groups.filter(([id]) => (id === filters[used]) === (used === "group"));
    return counts.reduce((sum, [, count]) => sum + count, 0) || null;
  }

  async function select(filters) {
    const [catalogue, set, hits] = await Promise.all([
      Report.data.catalogue(),
      filters.set && Report.data.set(filters.set),
      Report.search.find(filters.q),
    ]);
    const tests = conditions(filters, catalogue);
    if (filters.mainly) tests.unshift(await mainly(filters.mainly, catalogue));
    let positions = filters.set ? (set?.members ?? []) : Array.from(catalogue.tone.keys());
    if (hits) positions = positions.filter((position) => hits.has(position));
    for (const [, passes] of tests) positions = positions.filter(passes);

    const labels = tests.map(([label]) => label);
    if (filters.q) labels.unshift(`“${filters.q}”`);
    if (filters.set) labels.unshift(set?.title ?? "Not in this report");
    const question = catalogue.questions.find(({ id }) => id === set?.scope);
    if (question) labels.push(question.name);
    const oneQuestion = Boolean(question || filters.question) || catalogue.questions.length === 1;
    return {
      filters,
      positions,
      hits,
      labels,
      oneQuestion,
      people: people(filters, set || undefined),
    };
  }

  return Object.assign(select, { FILTERS });
})();
