// Keeps the wall up to date in place and fits it to the screen. The arrows change question, H holds
// one, and Q hides or shows people's own words.
(() => {
  "use strict";
  const HIDDEN = "reportgen-hide-quotes"; // a key of localStorage
  const POLL = 50; // milliseconds
  const GAINING = 8000; // milliseconds for which a gain is marked
  const MOST_ROWS = 30; // no section holds more, and measuring after each of 100 would be slow
  const SIZES = [1.4, 1.25, 1.1, 1, 0.92, 0.85]; // scales of a list's type, tried in turn
  const $ = /** @type {ElementById} */ ((id) => document.getElementById(id));
  const counts = new Map(); // a row's id -> {people, gain, until}
  const screen = (window.name ||= `${Math.random()}`); // names this tab, from page to page
  let failures = 0;

  /** Shrink a list's type until it fits, and after that hide its smallest rows. */
  function fit(section) {
    const rows = [...section.querySelectorAll("li")];
    const isQuoting = section.matches(".quoting");
    const overflows = () => section.scrollHeight > section.clientHeight + 1;
    section.querySelector(".room-more")?.remove();
    for (const row of rows) row.hidden = false;
    const drawn = rows.filter((row) => row.offsetParent);
    for (const size of SIZES.filter((size) => !isQuoting || size >= 1)) {
      section.style.setProperty("--fit", size);
      if (!overflows()) return;
    }
    const more = Object.assign(document.createElement("p"), { className: "room-more" });
    section.append(more);
    // The smallest go first, and among equals the lowest on the wall.
    drawn.reverse().sort((a, b) => a.dataset.people - b.dataset.people);
    let hidden = 0;
    while (drawn.length > 1 && (drawn.length > MOST_ROWS || overflows())) {
      drawn.shift().hidden = true;
      hidden += 1;
      more.textContent = document.body.dataset.more.replace("{n}", String(hidden));
    }
  }

  /** Show "+2" for a while beside a count that has just grown. */
  function markGains() {
    const now = performance.now();
    for (const row of document.querySelectorAll("li[data-people]")) {
      const people = Number(row.dataset.people);
      const last = counts.get(row.dataset.id) ?? { people, gain: 0, until: 0 };
      const gain = (now < last.until ? last.gain : 0) + people - last.people;
      const until = people > last.people ? now + GAINING : last.until;
      counts.set(row.dataset.id, { people, gain, until });
      const { dataset } = row.querySelector("b");
      if (gain > 0 && now < until) dataset.gain = String(gain);
      else delete dataset.gain;
    }
  }

  function arrange() {
    const isShown = !localStorage.getItem(HIDDEN);
    document.body.classList.toggle("with-quotes", isShown);
    if ($("show-quotes")) $("show-quotes").checked = isShown;
    markGains();
    document.querySelectorAll(".room-columns section").forEach(fit);
  }

  /** If the wall has changed, fetch the page again and swap its body, so that nothing flashes. */
  async function update() {
    const shown = document.body.dataset;
    // So that the facilitator's view can say what the room really sees.
    const seen = [...document.querySelectorAll("[data-mark]")].filter((row) => row.offsetParent);
    const rows = seen.map((row) => row.dataset.mark).join(" ");
    const here = { screen, rows, page: location.pathname.slice(1), orders: shown.orders };
    const state = await (await fetch(`/_live/wall.json?${new URLSearchParams(here)}`)).json();
    if (state.version === shown.version && failures <= 2) return;
    // `orders` counts the facilitator's choices of question. A new one overrules one made here.
    if (`${state.orders}` !== shown.orders) history.replaceState(null, "", "projector.html");
    const answer = await fetch(location.href);
    if (!answer.ok) throw new Error(answer.statusText);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    // `look` is a checksum of the styles and scripts, which a swap would not renew.
    if (page.body.dataset.look !== shown.look) return location.reload();
    const focus = document.activeElement.id;
    document.title = page.title;
    document.body.replaceWith(page.body);
    arrange();
    $(focus)?.focus();
  }

  async function poll() {
    try {
      await update();
      failures = 0;
    } catch {
      if (++failures > 2) $("status").textContent = document.body.dataset.stopped;
    }
    setTimeout(poll, failures ? 300 : POLL);
  }

  const targets = { arrowleft: "previous", arrowright: "next", h: "hold", q: "show-quotes" };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    $(targets[event.key.toLowerCase()])?.click();
  });
  addEventListener("change", () => {
    localStorage.setItem(HIDDEN, $("show-quotes").checked ? "" : "yes");
    arrange();
  });
  addEventListener("resize", arrange);
  addEventListener("storage", arrange);
  setInterval(markGains, 1000);
  arrange();
  poll();
})();
