/** A paged list of responses, headed by how many there are. */
Report.list = (() => {
  const { make } = Report.dom;
  const { say, sayCount, counted } = Report.wording;
  const PAGE = 20;

  function total({ people, unit, positions, held }) {
    if (held) return people ? counted(people, unit) : counted(positions.length + held, "responses");
    if (!positions.length) return say("No response matches.");
    const responses = counted(positions.length, "responses");
    if (people === null) return responses;
    return say("{people}, in {responses}", { people: counted(people, unit), responses });
  }

  function heldBack({ held, unsure }) {
    if (held)
      return sayCount(
        "{n} of them is held back from this list, so that nobody can be picked out.",
        "{n} of them are held back from this list, so that nobody can be picked out.",
        held,
      );
    if (!unsure) return "";
    return sayCount(
      "Up to {n} more response may be held back from this list, so that nobody can be picked out.",
      "Up to {n} more responses may be held back from this list, so that nobody can be picked out.",
      unsure,
    );
  }

  /** Returns a function that shows a selection in `element`. `pageName` is its URL parameter. */
  function attach(element, pageName) {
    const count = make("p", { role: "status", tabindex: -1 });
    const held = make("p", { class: "note held", hidden: "" });
    const items = make("ol", { class: "responses" });
    const place = make("span");
    const tick = make("input", { type: "checkbox", change: () => explain(tick.checked) });
    const previous = make("button", { type: "button", click: () => turn(-1) }, say("Previous"));
    const next = make("button", { type: "button", click: () => turn(1) }, say("Next"));
    const pager = make("div", { class: "pager", hidden: "" }, previous, place, next);
    const reasons = make("label", {}, tick, " ", say("Show the words behind the tone"));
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
      place.textContent = say("Page {page} of {pages}", { page, pages });
      reasons.hidden = !positions.length;
      pager.hidden = pages === 1;
      previous.disabled = page === 1;
      next.disabled = page === pages;
    }

    return show;
  }

  return Object.freeze({ attach });
})();
