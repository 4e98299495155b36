/** Brings each part of the page to life. `data-ready` on <html> says that all of it is drawn. */
(async () => {
  const each = (selector, start) => [...document.querySelectorAll(selector)].map(start);

  Report.copying.start();
  await Promise.all([
    Report.drawer.start(),
    ...each("#filters", Report.explore.start),
    ...each("[data-list]", async (element) => {
      const selection = await Report.select(Report.address.filtersOf(element.dataset.list));
      await Report.list.attach(element, "page")(selection);
    }),
    ...each("[data-figure=fixed]", Report.figure.fixed),
    ...each("[data-figure=map]:not([data-scope=''])", (element) =>
      Report.map.attach(element)(element.dataset.scope),
    ),
    ...each("[data-figure=usage]", Report.usage.start),
  ]);
  document.documentElement.dataset.ready = "";
})().catch(Report.dom.fail);
