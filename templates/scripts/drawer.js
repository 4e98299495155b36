/** The panel that opens beside a page with the responses behind a number or a mark. */
Report.drawer = (() => {
  const { make, root } = Report.dom;
  const { say } = Report.wording;
  const DOUBLE_CLICK = 900; // milliseconds, at the slowest
  let parts, openedAt;

  function build() {
    const title = make("h2", { id: "drawer-title" });
    const note = make("p", { class: "note" });
    const body = make("div");
    const onward = make("a", {}, say("Search and filter these responses"));
    const close = make("button", { type: "button", click: () => dialog.close() }, say("Close"));
    const head = make("div", { class: "drawer-head" }, title, close, note, onward);
    const dialog = make(
      "dialog",
      {
        class: "drawer",
        "aria-labelledby": "drawer-title",
        close: () => dialog.open || forget(),
        click: (event) => event.target === dialog && event.offsetX < 0 && dialog.close(),
      },
      head,
      body,
    );
    // The second click of a double click on a number lands on the panel, or on its backdrop.
    const ignoreSecond = (event) => {
      if (event.detail < 2 || event.timeStamp - openedAt > DOUBLE_CLICK) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const name of ["mousedown", "click"]) dialog.addEventListener(name, ignoreSecond, true);
    // The heading stays in view, so the keyboard's focus must scroll clear of it.
    new ResizeObserver(
      () => (dialog.style.scrollPaddingTop = `${head.offsetHeight + 12}px`),
    ).observe(head);
    document.body.append(dialog);
    return { dialog, title, note, onward, show: Report.list.attach(body, "showPage") };
  }

  /** Closing the panel is the same as going Back, unless the page was opened with it showing. */
  function forget() {
    if (!Report.address.read().has("show")) return;
    if (history.state?.step) history.back();
    else Report.address.write({ show: "", showPage: "" });
  }

  function follow() {
    const shown = Report.address.read().get("show");
    return shown ? reveal(Object.fromEntries(new URLSearchParams(shown))) : parts?.dialog.close();
  }

  async function reveal(filters) {
    parts ??= build();
    const selection = await Report.select(filters);
    await parts.show(selection);
    const [title = say("All responses"), ...rest] = selection.labels;
    parts.title.textContent = Report.wording.translateMasks(title);
    parts.note.textContent = rest.join(" · ");
    parts.onward.href = root + Report.address.explore(filters);
    parts.onward.hidden = Boolean(filters.response);
    if (!parts.dialog.open) parts.dialog.showModal();
    parts.dialog.scrollTo(0, 0);
  }

  function open(href) {
    openedAt = performance.now();
    const filters = Report.address.filtersOf(href);
    const step = !Report.address.read().has("show");
    Report.address.write({ show: `?${new URLSearchParams(filters)}`, showPage: "" }, step);
    reveal(filters).catch(Report.dom.fail);
  }

  function start() {
    document.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a.count, a.opens");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      // A link in an SVG has no plain href.
      open(new URL(link.getAttribute("href"), location.href).href);
    });
    addEventListener("popstate", () => follow()?.catch(Report.dom.fail));
    return follow();
  }

  return Object.freeze({ open, start });
})();
