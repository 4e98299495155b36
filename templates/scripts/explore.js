/** The explore page: the search box and filters, and the list and charts that follow them. */
Report.explore = (() => {
  const { make, countLink } = Report.dom;
  const { say, counted, signed, labelled } = Report.wording;
  const PAUSE = 250; // milliseconds

  const option = (value, text) => make("option", { value }, text);

  function fill(menu, everything, items, needed = items.length > 1) {
    menu.replaceChildren(option("", everything), ...items.map(({ id, name }) => option(id, name)));
    menu.parentElement.hidden = !needed;
  }

  /** The menus show the filters, even one that came from a link and is not usually offered. */
  function showMenus(form, catalogue, { filters, inForce }) {
    const { session, question, group, set, also, tone, request } = form.elements;
    const present = (name) => new Set(catalogue[name]);
    const [groups, tones] = (catalogue.present ??= [present("group"), present("tone")]);
    const topicsOf = (wanted) =>
      catalogue.topics
        .filter(({ scope }) => scope === wanted)
        .map((t) => ({ id: t.set, name: t.under ? `– ${t.name}` : t.name }));
    const topics = topicsOf(filters.question || catalogue.main);
    const others = topicsOf(filters.set?.split("/")[0]).filter(({ id }) => id !== filters.set);
    const asked = (q) => q.open && (!filters.session || q.session === filters.session);
    fill(session, say("All sessions"), catalogue.sessions);
    fill(
      question,
      say("All questions"),
      catalogue.questions.filter(asked),
      catalogue.questions.length > 1,
    );
    fill(
      group,
      say("All groups"),
      catalogue.groups.filter(
        ({ id, of }) => !of && [...groups].some((i) => Report.select.holds(catalogue.groups[i], id)),
      ),
    );
    const later = catalogue.breakdowns.flatMap(({ id, values }) => {
      const menu = form.elements[`group.${id}`]; // a workshop's own template may have none
      if (menu) fill(menu, say("Any"), values);
      return menu ? [menu] : [];
    });
    const numbered = ({ scope, name }) =>
      labelled(say("Q{n}", { n: catalogue.questions.findIndex(({ id }) => id === scope) + 1 }), name);
    const alone = filters.question || catalogue.questions.length === 1;
    const offers = { point: catalogue.points, side: catalogue.sides };
    const said = Object.entries(offers).flatMap(([name, sets]) => {
      const menu = form.elements[name];
      const items = sets
        .filter(({ scope }) => !filters.question || scope === filters.question)
        .map((each) => ({ id: each.set, name: alone ? each.name : numbered(each) }));
      // There can be hundreds, which must not be drawn again at each key of a search.
      const wanted = `${filters.question}/${filters[name]}`;
      if (menu && menu.dataset.filled !== wanted) {
        fill(menu, say("Any"), items, items.length || filters[name]);
        menu.dataset.filled = wanted;
      }
      return menu ? [menu] : [];
    });
    fill(set, say("All topics"), topics, topics.length || filters.set);
    fill(also, say("Any or none"), others, others.length || filters.also);
    fill(tone, say("Any tone"), [
      ...catalogue.tones.filter((_, i) => tones.has(i)),
      { id: "analysed", name: say("Any that was analysed") },
    ]);
    for (const menu of [session, question, group, ...later, ...said, set, also, tone]) {
      const value = filters[menu.name] ?? "";
      if (![...menu.options].some((offered) => offered.value === value))
        menu.append(option(value, inForce.find(({ name }) => name === menu.name).label));
      menu.value = value;
    }
    if (filters.others && !filters.group) group.options[0].text = say("The other groups");
    request.checked = Boolean(filters.request);
    form.querySelector("#clear").hidden = !inForce.length;
  }

  /** Every filter in force, in full, each with a button that lifts it. Some have no menu. */
  function showInForce(list, { inForce }, lift) {
    const chip = ({ name, label, under }) => {
      const text = under ? `${label} (${under})` : label;
      const button = {
        type: "button",
        "aria-label": say("Remove the filter {text}", { text }),
        click: () => lift(name),
      };
      return make(
        "li",
        { "data-filter": name },
        make("span", {}, text),
        make("button", button, "×"),
      );
    };
    list.replaceChildren(...inForce.map(chip));
  }

  /** The mean sentiment around the query, over all the matches and for each group. */
  function toneByGroup({ positions, hits }, catalogue) {
    const rows = [{ name: say("All matches") }, ...catalogue.groups].map((group) => ({
      ...group,
      total: 0,
      responses: 0,
    }));
    for (const position of positions) {
      if (!catalogue.tones[catalogue.tone[position]].analysed) continue;
      const group = catalogue.groups[catalogue.group[position]];
      for (const row of rows.filter(({ id }) => !id || Report.select.holds(group, id))) {
        row.total += hits.get(position).score;
        row.responses++;
      }
    }
    return rows
      .filter((row) => row.responses && !row.unnamed && !row.of)
      .map((row) => ({ ...row, mean: row.total / row.responses }));
  }

  function toneDrawing(means, { filters, labels, inForce }, window) {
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
        tip: `${name}\n${signed(mean)} (${counted(responses, "responses")})`,
        link: Report.address.explore(behind(id)),
      };
      return [
        {
          part: "label",
          y,
          text: `${name} (${counted(responses, "responses")})`,
          room: 1,
          ...opens,
        },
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
    const words = filters.q.replaceAll('"', "");
    const titles = {
      negative: say("The wording around “{words}” leans negative", { words }),
      neutral: say("The wording around “{words}” is close to neutral", { words }),
      positive: say("The wording around “{words}” leans positive", { words }),
    };
    const cells = means.map((row) => [
      row.name,
      signed(row.mean),
      countLink(counted(row.responses, "responses"), behind(row.id)),
    ]);
    return {
      kind: "scores",
      rows,
      height: 42 * means.length,
      title: titles[Report.sentiment.toneOf(means[0].mean)],
      showing: labels.filter((label) => label !== inForce.find(({ name }) => name === "q").label),
      note: say(
        "Average tone within {window} words of the search, from −1 to +1. Gaps between groups are not tested against chance.",
        { window },
      ),
      table: [[say("Group"), say("Tone"), say("Based on")], cells],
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
        ([name, value]) => value && Report.select.isFilter(name),
      );
      const filters = (latest = Object.fromEntries(given));
      const selection = await Report.select(filters);
      if (filters !== latest) return;
      showMenus(form, catalogue, selection);
      showInForce(form.querySelector("#in-force"), selection, lift);
      await showList(selection);
      await Report.search.load(); // before the charts, to be ready for the first key
      if (typed) await new Promise((resolve) => setTimeout(resolve, PAUSE)); // charts wait for a lull
      const near = selection.hits?.size === 0 && (await Report.search.suggest(filters.q));
      if (filters !== latest) return;
      offer(near);
      const means = selection.hits ? toneByGroup(selection, catalogue) : [];
      toneFigure.hidden = !means.length;
      const drawn = means.length && drawTone(() => toneDrawing(means, selection, catalogue.window));
      const scope = [filters.mainly, filters.question, filters.set, filters.point, filters.side]
        .concat(catalogue.main)
        .map((name) => name?.split("/")[0])
        .find((id) => catalogue.maps.includes(id));
      if (mapPanel) mapPanel.hidden = !scope;
      await Promise.all([drawn, scope && showMap(scope, given.length ? selection : null)]);
    }

    /** Offers another query, where the one that was typed finds nothing. */
    function offer(query) {
      form.querySelector("#near")?.remove();
      if (!query) return;
      const click = () => change("q", (form.elements.q.value = query));
      const button = make("button", { type: "button", click }, say("Search for “{query}” instead", { query }));
      form.append(make("p", { id: "near" }, button));
    }

    function change(name, value) {
      Report.address.write({ [name]: value, page: "" });
      update(true).catch(Report.dom.fail);
    }

    function lift(name) {
      if (name === "q") form.elements.q.value = "";
      form.elements.q.focus(); // the button is about to go
      change(name, "");
    }

    // A link gives any set as `set`, but key points and sides have menus of their own.
    const linked = Report.address.read().get("set");
    for (const [name, sets] of Object.entries({ point: catalogue.points, side: catalogue.sides }))
      if (form.elements[name] && sets.some(({ set }) => set === linked))
        Report.address.write({ set: "", [name]: linked });
    form.elements.q.value = Report.address.read().get("q") ?? "";
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) =>
      change(
        target.name,
        target.type === "checkbox" ? target.checked && target.value : target.value,
      ),
    );
    await update();
    await Report.data.preloadTexts();
  }

  return Object.freeze({ start, toneDrawing });
})();
