/** The explore page: the search box and filters, and the list and charts that follow them. */
Report.explore = (() => {
  const { make, counted, signed, countLink } = Report.dom;
  const PAUSE = 250; // milliseconds

  const option = (value, text) => make("option", { value }, text);

  function fill(menu, everything, items, needed = items.length > 1) {
    menu.replaceChildren(option("", everything), ...items.map(({ id, name }) => option(id, name)));
    menu.parentElement.hidden = !needed;
  }

  /** The menus show the filters, even one that came from a link and is not usually offered. */
  function showFilters(form, catalogue, selection) {
    const { filters } = selection;
    const { session, question, group, set, tone, request } = form.elements;
    const present = (name) => new Set(catalogue[name]);
    const [groups, tones] = (catalogue.present ??= [present("group"), present("tone")]);
    const topics = catalogue.topics.filter(
      ({ scope }) => scope === (filters.question || catalogue.main),
    );
    fill(session, "All sessions", catalogue.sessions);
    fill(
      question,
      "All questions",
      catalogue.questions.filter(
        (q) => q.open && (!filters.session || q.session === filters.session),
      ),
      catalogue.questions.length > 1,
    );
    fill(
      group,
      "All groups",
      catalogue.groups.filter((_, i) => groups.has(i)),
    );
    fill(
      set,
      "All topics",
      topics.map((t) => ({ id: t.set, name: t.under ? `– ${t.name}` : t.name })),
      topics.length || filters.set,
    );
    fill(tone, "Any tone", [
      ...catalogue.tones.filter((_, i) => tones.has(i)),
      { id: "analysed", name: "Any that was analysed" },
    ]);
    if (filters.set && !topics.some((t) => t.set === filters.set))
      set.append(option(filters.set, selection.labels[0]));
    for (const menu of [session, question, group, set, tone]) menu.value = filters[menu.name] ?? "";
    if (filters.others) group.append(new Option("The other groups", "", true, true));
    request.checked = Boolean(filters.request);
    form.querySelector("#clear").hidden = !Object.keys(filters).length;
  }

  /** The mean sentiment around the query, for everyone and for each group. */
  function toneByGroup({ positions, hits }, catalogue) {
    const rows = [{ name: "Everyone" }, ...catalogue.groups].map((group) => ({
      ...group,
      total: 0,
      responses: 0,
    }));
    for (const position of positions) {
      if (!catalogue.tones[catalogue.tone[position]].analysed) continue;
      for (const row of [rows[0], rows[catalogue.group[position] + 1]]) {
        row.total += hits.get(position).score;
        row.responses++;
      }
    }
    return rows
      .filter((row) => row.responses && !row.unnamed)
      .map((row) => ({ ...row, mean: row.total / row.responses }));
  }

  function toneDrawing(means, filters, window) {
    const reach = Math.max(0.25, ...means.map(({ mean }) => Math.abs(mean))) * 1.25;
    const behind = (id) => ({
      ...filters,
      group: id ?? filters.group,
      tone: filters.tone ?? "analysed",
    });
    const rows = means.flatMap(({ id, name, mean, responses }, index) => {
      const y = 10 + 42 * index,
        end = 0.5 + mean / reach / 2;
      const opens = {
        tip: `${name}\n${signed(mean)} over ${counted(responses, "responses")}`,
        link: Report.address.explore(behind(id)),
      };
      return [
        { part: "label", y, text: `${name} (${counted(responses, "responses")})`, ...opens },
        { part: "centre", at: 0.5, y: y + 8, y2: y + 28 },
        {
          part: "bar",
          y: y + 18,
          start: 0.5,
          end,
          colour: `var(--${Report.sentiment.toneOf(mean)})`,
          ...opens,
        },
        {
          part: "value",
          y: y + 18,
          at: end,
          text: signed(mean),
          align: mean < 0 ? "right" : "left",
          ...opens,
        },
      ];
    });
    const tone = Report.sentiment.toneOf(means[0].mean);
    const lean = tone === "neutral" ? "is close to neutral" : `leans ${tone}`;
    const cells = means.map((row) => [
      row.name,
      signed(row.mean),
      countLink(counted(row.responses, "responses"), behind(row.id)),
    ]);
    return {
      kind: "scores",
      rows,
      height: 42 * means.length,
      title: `The wording around “${filters.q.replaceAll('"', "")}” ${lean}`,
      note: `Average tone within ${counted(window, "words")} of the search, from −1 to +1. Gaps between groups are not tested against chance.`,
      table: [["Group", "Tone", "Based on"], cells],
    };
  }

  async function start(form) {
    const catalogue = await Report.data.catalogue();
    const showList = Report.list.attach(document.querySelector("#results"), "page");
    const toneFigure = document.querySelector("#query-tone");
    const drawTone = Report.figure.attach(toneFigure);
    const mapPanel = document.querySelector("#explore-map");
    const showMap = mapPanel && Report.map.attach(mapPanel);
    let latest;

    async function update(typed) {
      const given = [...Report.address.read()].filter(
        ([name, value]) => value && Report.select.FILTERS.includes(name),
      );
      const filters = (latest = Object.fromEntries(given));
      const selection = await Report.select(filters);
      if (filters !== latest) return;
      showFilters(form, catalogue, selection);
      await showList(selection);
      await Report.search.load(); // before the charts, to be ready for the first key
      if (typed) await new Promise((resolve) => setTimeout(resolve, PAUSE)); // charts wait for a lull
      if (filters !== latest) return;
      const means = selection.hits ? toneByGroup(selection, catalogue) : [];
      toneFigure.hidden = !means.length;
      const drawn = means.length && drawTone(() => toneDrawing(means, filters, catalogue.window));
      const scope = [filters.mainly, filters.question, filters.set, catalogue.main]
        .map((name) => name?.split("/")[0])
        .find((id) => catalogue.maps.includes(id));
      if (mapPanel) mapPanel.hidden = !scope;
      await Promise.all([drawn, scope && showMap(scope, given.length ? selection : null)]);
    }

    form.elements.q.value = Report.address.read().get("q") ?? "";
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      const stale = {
        session: { question: "", set: "" },
        question: { set: "" },
        group: { others: "" },
      }[target.name];
      const value = target.type === "checkbox" ? target.checked && target.value : target.value;
      const unlisted = { page: "", response: "", mainly: "" };
      Report.address.write({ [target.name]: value, ...unlisted, ...stale });
      update(true).catch(Report.dom.fail);
    });
    await update();
    await Report.data.preloadTexts();
  }

  return { start };
})();
