// Added to each page by the watch server, never written to a file. Reloads the page when the
// report changes, puts the reader back where they were, and says if it is out of date.
(() => {
  "use strict";
  const version = document.currentScript.dataset.version;
  const POLL = 100; // milliseconds
  const TYPING = 1500; // a reload waits until the reader has not typed for this long
  const SAVED = "reportgen-live";
  let lastInput = -Infinity;
  let failures = 0;
  let isRestoring = false;

  const banner = document.createElement("div");
  banner.id = "live-banner";
  banner.setAttribute("role", "alert");
  banner.hidden = true;
  document.body.prepend(banner);

  function warn(text) {
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = !text;
  }

  const folds = () => [...document.querySelectorAll("details")];
  const foldName = (fold) => fold.id || fold.querySelector("summary")?.textContent;
  const panel = () => document.querySelector("dialog[open]");
  const fields = () =>
    /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input, select")]);
  const fieldName = (field) => `${field.name} ${field.ariaLabel} ${field.type}`;

  function savePlace() {
    const active = /** @type {HTMLInputElement} */ (document.activeElement);
    const { value, selectionStart, selectionEnd } = active;
    const place = {
      href: location.href,
      y: scrollY,
      panel: panel()?.scrollTop,
      open: folds()
        .filter((fold) => fold.open)
        .map(foldName),
      focus: active.id,
      field: fields().includes(active) && fieldName(active),
      typed: active.type === "search" && { value, selectionStart, selectionEnd },
    };
    sessionStorage.setItem(SAVED, JSON.stringify(place));
  }

  function restorePlace() {
    const place = JSON.parse(sessionStorage.getItem(SAVED));
    if (place?.href !== location.href) return sessionStorage.removeItem(SAVED);
    isRestoring = true;
    for (const fold of folds()) fold.open ||= place.open.includes(foldName(fold));
    const field = fields().find((each) => fieldName(each) === place.field);
    const { typed } = place;

    function putBack() {
      scrollTo({ top: place.y, behavior: "instant" });
      if (place.panel) panel()?.scrollTo({ top: place.panel, behavior: "instant" });
      (field ?? document.getElementById(place.focus))?.focus({ preventScroll: true });
      if (!field || !typed) return;
      field.value = typed.value;
      field.setSelectionRange(typed.selectionStart, typed.selectionEnd);
    }

    // Charts, lists and the panel arrive after the page, so hold the place until the reader moves.
    const hold = setInterval(putBack, 50);
    function letGo() {
      clearInterval(hold);
      if (isRestoring) sessionStorage.removeItem(SAVED);
      isRestoring = false;
    }
    for (const event of ["wheel", "touchstart", "keydown", "pointerdown", "input"]) {
      addEventListener(event, letGo, { once: true, passive: true });
    }
    new MutationObserver(() => {
      if (isRestoring) putBack();
      letGo();
    }).observe(document.documentElement, { attributeFilter: ["data-ready"] });
    setTimeout(letGo, 10_000);
    putBack();
  }

  async function poll() {
    try {
      const state = await (await fetch("/_live/state.json")).json();
      failures = 0;
      warn(state.problem ? "This report may be incomplete. The facilitator has the details." : "");
      // With no version it has been withdrawn, and that does not wait for a pause in typing.
      if (state.version !== version && (!state.version || performance.now() - lastInput > TYPING)) {
        if (version && !isRestoring) savePlace();
        isRestoring = false;
        return location.reload();
      }
    } catch {
      if (++failures > 2) warn("This page is not updating: reportgen watch has stopped.");
    }
    setTimeout(poll, failures ? 1000 : POLL);
  }

  addEventListener("input", () => (lastInput = performance.now()));
  if (version) restorePlace();
  poll();
})();
