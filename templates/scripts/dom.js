/* The scripts are joined into one file and share this object. Modules cannot load from disk.
   Each freezes what it adds, so that `tsc` refuses a name that is not there. */
const Report = {};

/** Making elements. Text only ever enters a page as text nodes. */
Report.dom = (() => {
  const root = document.documentElement.dataset.root;

  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== false) element.setAttribute(name, value);
    }
    element.append(...children.flat().filter((child) => child || child === 0));
    return element;
  }

  /** A link that opens the responses that pass `filters`. */
  function countLink(text, filters) {
    return make("a", { class: "count", href: root + Report.address.explore(filters) }, text);
  }

  function table(label, head, rows) {
    const line = ([first, ...rest]) =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, first),
        rest.map((cell) => make("td", {}, cell)),
      );
    const heading = make(
      "tr",
      {},
      head.map((text) => make("th", { scope: "col" }, text)),
    );
    const parts = [make("thead", {}, heading), make("tbody", {}, rows.map(line))];
    const region = { class: "scroll", role: "group", "aria-label": label, tabindex: 0 };
    return make("div", region, make("table", { class: "numbers" }, parts));
  }

  /** Tells the reader why a part of the page is missing. */
  function fail(error) {
    console.error(error);
    const message = Report.wording.say("Part of this page could not be shown: {cause}", {
      cause: error.message,
    });
    document.querySelector("#failure")?.remove();
    const note = make("p", { id: "failure", class: "caution", role: "alert" }, message);
    document.querySelector(".opening .wrap").append(note);
    note.scrollIntoView({ block: "nearest" });
  }

  return Object.freeze({ fail, root, make, countLink, table });
})();
