/** Saves a chart as a file that stands alone, saying what it is of and where it is from. */
Report.save = (() => {
  const { make } = Report.dom;
  const { say } = Report.wording;
  const { variable } = Report.chart;

  const titleOf = (figure) => figure.querySelector("figcaption strong").firstChild.textContent;

  async function toSvg(figure, drawing, width) {
    const spec = await Report.chart.specification(drawing, width);
    const font = variable("--font-text");
    const textOf = (selector) => figure.querySelector(selector)?.textContent ?? "";
    const { report, about } = document.querySelector("main").dataset;
    const subtitle = [
      textOf("figcaption small"),
      about,
      textOf("figcaption span"),
      say("From: {report}", { report }),
    ];
    const marking = document.querySelector(".marking")?.textContent;
    const lines = (text, size) => Report.placing.wrap(text, width * (13 / size), Infinity);
    Object.assign(spec, { autosize: "pad", padding: 20, background: "var(--background)" });
    spec.title = {
      text: [...(marking ? [marking] : []), ...lines(titleOf(figure), 19)],
      subtitle: subtitle.filter(Boolean).flatMap((text) => lines(text, 13)),
      anchor: "start",
      offset: 14,
      fontSize: 17,
      subtitleFontSize: 13,
      subtitlePadding: 6,
      font,
      subtitleFont: font,
      color: "var(--ink)",
      subtitleColor: "var(--muted)",
    };
    const entries = [...figure.querySelectorAll(".legend li")];
    if (entries.length) {
      const domain = entries.map((entry) => entry.textContent);
      const scale = (name, value) => ({ name, type: "ordinal", domain, range: entries.map(value) });
      spec.scales = [
        ...(spec.scales ?? []),
        scale("keyColour", (entry) => `var(--${entry.className})`),
        scale("keyShape", (entry) => entry.dataset.shape ?? "square"),
      ];
      const style = {
        orient: "bottom",
        direction: "horizontal",
        columns: 4,
        labelLimit: 260,
        symbolStrokeWidth: 0,
      };
      spec.legends = [{ fill: "keyColour", shape: "keyShape", labelFont: font, ...style }];
    }
    const view = await Report.chart.embed(make("div"), spec);
    const svg = await view.toSVG();
    view.finalize();
    // It is bound for a document, so it takes the light colours even from a dark page.
    document.documentElement.classList.add("on-paper");
    const painted = svg.replace(
      /(fill|stroke)="var\((--[\w-]+)\)"/g,
      (_, paint, name) => `${paint}="${variable(name)}"`,
    );
    document.documentElement.classList.remove("on-paper");
    return painted;
  }

  async function toPng(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
    await image.decode();
    const canvas = make("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  /** `current` gives the figure's drawing and width at the time of the click. */
  function buttons(figure, current) {
    async function save(format) {
      const svg = await toSvg(figure, ...current());
      const blob = format === "PNG" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
      const words = titleOf(figure)
        .toLowerCase()
        .match(/[a-z0-9]+/g);
      const download = `${["chart", ...(words ?? [])].slice(0, 9).join("-")}.${format.toLowerCase()}`;
      const href = URL.createObjectURL(blob);
      make("a", { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
    const button = (format) =>
      make(
        "button",
        {
          type: "button",
          "aria-label": say("Save as {format}", { format }),
          click: () => save(format),
        },
        format,
      );
    return make("div", { class: "save" }, say("Save as"), button("SVG"), button("PNG"));
  }

  return Object.freeze({ buttons });
})();
