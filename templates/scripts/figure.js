/** A figure on the page: keeps its chart the width of its column, with its caption and table. */
Report.figure = (() => {
  const { make } = Report.dom;
  const { say } = Report.wording;
  let queue = Promise.resolve(); // one chart at a time, so that the page stays responsive

  /** Returns a function to call with `layOut`, which gives a drawing for a width. */
  function attach(figure) {
    const plot = figure.querySelector(".plot");
    const details = figure.querySelector("details");
    let layOut, drawing, width;
    details.open = false;
    details.before(Report.save.buttons(figure, () => [drawing, width]));

    function describe(drawing) {
      const { title, showing, note, legend, key, table } = drawing;
      const heading = figure.querySelector("figcaption strong");
      if (title) heading.textContent = title;
      heading.querySelector("small")?.remove();
      if (showing?.length) heading.append(make("small", {}, ` ${showing.join(" · ")}`));
      if (note) figure.querySelector("figcaption span").textContent = note;
      const entry = ({ name, colour, shape }) =>
        make("li", { class: colour, "data-shape": shape ?? false }, name);
      if (legend) figure.querySelector(".legend").replaceChildren(...legend.map(entry));
      if (key) figure.querySelector(".key").replaceChildren(...key.map(entry));
      const label = heading.textContent;
      if (table)
        details.replaceChildren(details.firstElementChild, Report.dom.table(label, ...table));
      const ariaLabel = say("Chart: {label}. Its table follows.", { label });
      Object.assign(plot, { role: "img", ariaLabel });
    }

    function redraw() {
      width = plot.clientWidth;
      if (!width) return queue;
      const wanted = (drawing = Report.fitting.fit(layOut(width), width));
      describe(drawing);
      plot.style.minHeight = `${drawing.height}px`;
      const drawn = queue.then(async () => {
        await new Promise((resolve) => setTimeout(resolve));
        if (wanted === drawing) await Report.chart.draw(plot, wanted, width);
      });
      queue = drawn.catch(() => {}); // the caller reports it
      return drawn;
    }

    new ResizeObserver(() => layOut && plot.clientWidth !== width && setTimeout(redraw)).observe(
      plot,
    );
    return (given) => {
      layOut = given;
      return redraw();
    };
  }

  /** A figure whose rows were laid out when the report was built. */
  function fixed(figure) {
    const drawing = JSON.parse(figure.querySelector("script").textContent);
    return attach(figure)(() => ({ ...drawing }));
  }

  return Object.freeze({ attach, fixed });
})();
