/** A paged list of responses, headed by how many there are. */
Report.list = (() => {
  const { make, number, counted } = Report.dom;
  const PAGE = 20;

  function total({ people, unit, positions, held }) {
    if (held) return people ? counted(people, unit) : counted(positions.length + held, "responses");
    if (!positions.length) return "No response matches.";
    const responses = counted(positions.length, "responses");
    return people === null ? responses : `${counted(people, unit)}, in ${responses}`;
  }

  function heldBack({ held, unsure }) {
    const why = "held back from this list, so that nobody can be picked out.";
    if (held) return `${number(held)} of them ${held === 1 ? "is" : "are"} ${why}`;
    return unsure ? `Up to ${counted(unsure, "more responses")} may be ${why}` : "";
  }

  /** Returns a function that shows a selection in `element`. `pageName` is its URL parameter. */
  function attach(element, pageName) {
    const count = make("p", { role: "status", tabindex: -1 });
    const held = make("p", { class: "note held", hidden: "" });
    const items = make("ol", { class: "responses" });
    const place = make("span");
    const tick = make("input", { type: "checkbox", change: () => explain(tick.checked) });
    const previous = make("button", { type: "button", click: () => turn(-1) }, "Previous");
    const next = make("button", { type: "button", click: () => turn(1) }, "Next");
    const pager = make("div", { class: "pager", hidden: "" }, previous, place, next);
    const reasons = make("label", {}, tick, " Show the words behind the tone");
    element.classList.add("listing");
    element.append(make("div", { class: "list-head" }, count, reasons), held, items, pager);
    let current, page, latest;

    function explain(wanted) {
      tick.checked = items.classList.toggle("reasons", wanted);
      Report.address.write({ reasons: wanted && "yes" });
    }

    async function turn(step) {
      Report.address.write({ [pageName]: page + step > 1 && page + step });
      await show(current);
      count.focus({ preventScroll: true });
      if (element.closest("dialog")) element.closest("dialog").scrollTo(0, 0);
      else element.scrollIntoView();
    }

    async function show(selection) {
      const turnOf = (latest = {});
      const { positions } = (current = selection);
      const pages = Math.max(1, Math.ceil(positions.length / PAGE));
      page = Math.min(pages, Math.max(1, parseInt(Report.address.read().get(pageName), 10) || 1));
      const shown = positions.slice((page - 1) * PAGE, page * PAGE);
      const cards = await Promise.all(
        shown.map((position) => Report.cards.card(position, selection)),
      );
      if (turnOf !== latest) return;
      items.replaceChildren(...cards);
      tick.checked = items.classList.toggle("reasons", Report.address.read().has("reasons"));
      count.textContent = total(selection);
      held.textContent = heldBack(selection);
      held.hidden = !held.textContent;
      place.textContent = `Page ${number(page)} of ${number(pages)}`;
      reasons.hidden = !positions.length;
      pager.hidden = pages === 1;
      previous.disabled = page === 1;
      next.disabled = page === pages;
    }

    return show;
  }

  return { attach };
})();
