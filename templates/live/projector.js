// The projector's controls: arrow keys change question, and Q hides or shows the quotes.
(() => {
  "use strict";
  const HIDDEN = "reportgen-hide-quotes";
  const box = document.getElementById("show-quotes");
  if (box) {
    const apply = () => document.body.classList.toggle("with-quotes", box.checked);
    box.checked = !localStorage.getItem(HIDDEN);
    box.addEventListener("change", () => {
      localStorage.setItem(HIDDEN, box.checked ? "" : "yes");
      apply();
    });
    apply();
  }
  const targets = { ArrowLeft: "previous", ArrowRight: "next", q: "show-quotes" };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    document.getElementById(targets[event.key])?.click();
  });
})();
