// Added to each page by the watch server, never written to a file. Reloads the page when the
// report changes, puts the reader back where they were, and shows problems in a banner.
(() => {
  "use strict";
  const version = document.currentScript.dataset.version;
  const POLL = 100;
  const TYPING = 1500;
  const SAVED = "reportgen-live";
  let lastInput = -Infinity;
  let failures = 0;

  const banner = document.createElement("div");
  banner.id = "live-banner";
  banner.setAttribute("role", "alert");
  banner.hidden = true;
  document.body.append(banner);

  function showProblems(lines) {
    const more = lines.length > 5 ? [`And ${lines.length - 5} more.`] : [];
    const text = [...lines.slice(0, 5), ...more].join("\n");
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = !text;
  }

  const folds = () => [...document.querySelectorAll("details")];
  const foldName = (fold) => fold.id || fold.querySelector("summary")?.textContent;

  function savePlace() {
    const open = folds().filter((fold) => fold.open).map(foldName);
    const place = { href: location.href, y: scrollY, open, focus: document.activeElement?.id };
    sessionStorage.setItem(SAVED, JSON.stringify(place));
  }

  function restorePlace() {
    const place = JSON.parse(sessionStorage.getItem(SAVED));
    sessionStorage.removeItem(SAVED);
    if (place?.href !== location.href) return;
    for (const fold of folds()) fold.open ||= place.open.includes(foldName(fold));
    if (place.focus) document.getElementById(place.focus)?.focus({ preventScroll: true });
    // Charts and lists arrive after the page, so hold the position until the reader moves.
    const hold = new ResizeObserver(() => scrollTo({ top: place.y, behavior: "instant" }));
    hold.observe(document.body);
    for (const event of ["wheel", "touchstart", "keydown", "pointerdown"]) {
      addEventListener(event, () => hold.disconnect(), { once: true, passive: true });
    }
    setTimeout(() => hold.disconnect(), 3000);
  }

  async function poll() {
    try {
      const state = await (await fetch("/_live/state.json")).json();
      failures = 0;
      showProblems(state.problems);
      if (state.version !== version && performance.now() - lastInput > TYPING) {
        savePlace();
        return location.reload();
      }
    } catch {
      if (++failures > 2) showProblems(["This page is not updating: reportgen watch has stopped."]);
    }
    setTimeout(poll, failures ? 1000 : POLL);
  }

  addEventListener("input", () => (lastInput = performance.now()));
  restorePlace();
  poll();
})();
