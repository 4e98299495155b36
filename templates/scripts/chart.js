/** Draws rows with one of the Vega-Lite specifications that chart_kinds.py made. */
Report.chart = (() => {
  const { make } = Report.dom;
  const views = new WeakMap();
  const compiled = new Map();
  let tip, pointed;

  const variable = (name) =>
    getComputedStyle(document.documentElement).getPropertyValue(name).trim();

  /** Vega-Lite to Vega's JSON. The bundle offers its compiler only on the way to drawing. */
  async function compile(spec) {
    let json;
    const patch = (compiledSpec) => {
      json = JSON.stringify(compiledSpec);
      return {};
    };
    (await embed(make("div"), spec, { mode: "vega-lite", patch })).finalize();
    return json;
  }

  /** Colours stay as CSS variables, so a chart follows dark mode and printing with no redraw. */
  async function specification({ kind, rows, height }, width) {
    const [charts] = await Promise.all([
      Report.data.load("charts"),
      Report.data.script("assets/vega.js"),
    ]);
    const font = JSON.stringify(variable("--font-text"));
    if (!compiled.has(kind)) compiled.set(kind, await compile(charts[kind]));
    const spec = JSON.parse(compiled.get(kind).replaceAll('"var(--font-text)"', font));
    spec.width = width - spec.padding.left - spec.padding.right;
    spec.height = height;
    spec.data.find((data) => data.name === "rows").values = rows.map((row) => ({ ...row }));
    return spec;
  }

  /** `ast` interprets expressions, which the content security policy would not let Vega compile. */
  async function embed(element, spec, more = {}) {
    const options = {
      mode: "vega",
      renderer: "svg",
      ast: true,
      actions: false,
      defaultStyle: false,
      tooltip: false,
      ...more,
    };
    return (await vegaEmbed(element, spec, options)).view;
  }

  /** A line of a line chart is one item, whose datum is its first row. */
  const rowOf = (item) => item?.datum ?? {};

  async function point(event, item, element) {
    const row = (pointed = rowOf(item));
    element.style.cursor = row.link || row.response >= 0 ? "pointer" : "";
    let text = row.tip;
    if (row.response >= 0) {
      const response = await Report.data.response(row.response);
      text = `${row.tip}\n${response.text.slice(0, 220)}${response.text.length > 220 ? " …" : ""}`;
    }
    if (row !== pointed) return;
    tip ??= document.body.appendChild(make("div", { class: "tip", "aria-hidden": "true" }));
    tip.hidden = !text;
    tip.textContent = text ?? "";
    const { width, height } = tip.getBoundingClientRect();
    tip.style.left = `${Math.max(4, Math.min(event.clientX + 12, innerWidth - width - 20))}px`;
    tip.style.top = `${event.clientY + (event.clientY + height + 24 > innerHeight ? -height - 10 : 16)}px`;
  }

  async function draw(element, drawing, width) {
    const holder = make("div");
    const view = await embed(holder, await specification(drawing, width));
    holder.removeAttribute("role");
    for (const name of ["aria-label", "aria-roledescription"]) holder.removeAttribute(name);
    holder.setAttribute("aria-hidden", "true");
    view.addEventListener("pointermove", (event, item) => point(event, item, element));
    view.addEventListener("click", (event, item) => {
      const { link, response } = rowOf(item);
      point(event, null, element);
      if (link) Report.drawer.open(link);
      else if (response >= 0)
        Report.drawer.open(Report.address.explore({ response: String(response) }));
    });
    holder.addEventListener("pointerleave", (event) => point(event, null, element));
    views.get(element)?.finalize();
    views.set(element, view);
    element.replaceChildren(holder);
  }

  return Object.freeze({ variable, specification, embed, draw });
})();
