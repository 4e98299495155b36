// Asking for a choice or a text. Each opens and closes at once, so that no key is lost to it.

import { $, fill, h, note, withCode } from "./dom.js";

const SHOWN = 80; // the most options that are listed at once
const dialog = $("dialog");
export const isAsking = () => dialog.open;

function open(title, ...body) {
  fill(dialog, h("h2", { id: "dialog-title" }, title), body);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("input, textarea, button").focus();
}

function close() {
  dialog.close();
  $("rows").focus({ preventScroll: true });
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog && !dialog.querySelector("form")) close();
});

/**
 * Ask for one of the options in `given`, an array or a promise of one, and pass it to `chosen`.
 * Each has a `label`, and may have a `hint`, `key` and `colour`. `create(text)` makes one more
 * from what is typed.
 */
export function pick(title, given, chosen, create) {
  let options = Array.isArray(given) ? given : [];
  const list = h("div.options", { id: "options", role: "listbox", "aria-label": "Choices" });
  const input = h("input", {
    role: "combobox",
    "aria-label": title,
    "aria-controls": "options",
    "aria-expanded": true,
    autocomplete: "off",
    placeholder: create ? "Type to find one, or to name a new one" : "Type to find one",
    oninput: narrow,
    onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(step || event.key === "Enter")) return;
      event.preventDefault();
      if (step) highlight((at + step + shown.length) % shown.length);
      else if (shown[at]) take(shown[at]);
    },
  });
  let shown = [];
  let at = 0;

  function take(option) {
    close();
    chosen(option);
  }

  function highlight(place) {
    at = place;
    [...list.children].forEach((row, n) => row.setAttribute("aria-selected", n === at));
    list.children[at]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `option-${at}`);
  }

  /** List the options that have every typed word, the closest first. */
  function narrow() {
    const typed = input.value.trim();
    const text = typed.toLowerCase();
    const rank = ({ label }) => {
      const name = label.toLowerCase().replace(/^“|”$/g, ""); // a key point's is in quotes
      if (name === text) return 0;
      if (name.startsWith(text)) return 1;
      return name.includes(` ${text}`) ? 2 : 3;
    };
    const fits = ({ label }) => text.split(" ").every((word) => label.toLowerCase().includes(word));
    shown = options
      .filter(fits)
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, SHOWN);
    if (create && typed && !(shown[0] && rank(shown[0]) === 0)) shown.push(create(typed));
    const row = (option, n) =>
      h(
        "div.option",
        { id: `option-${n}`, role: "option", onclick: () => take(option) },
        option.colour && h(`i.dot.${option.colour}`),
        h("span.label", option.label),
        option.hint && h("span.hint", option.hint),
        option.key && h("kbd", option.key),
      );
    fill(list, shown.map(row));
    highlight(0);
  }

  open(title, input, list);
  narrow();
  given.then?.((found) => {
    options = found;
    if (list.isConnected) narrow();
  });
}

/** Ask for a text, and pass it to `save`. If that resolves to {error}, the text is shown again. */
export function ask(settings, save) {
  const { title, value = "", help, long, problem } = settings;
  const field = h(long ? "textarea" : "input", { "aria-label": title, autocomplete: "off" });
  field.value = value;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // In a long text Enter starts a line. To save there would turn the next words into commands.
    if (!long || event.ctrlKey || event.metaKey) submit(event);
  };
  async function submit(event) {
    event.preventDefault();
    close();
    const { error } = (await save(field.value)) ?? {};
    if (error) ask({ ...settings, value: field.value, problem: error }, save);
  }
  const buttons = h(
    "div.buttons",
    h("button.main", "Save", h("kbd", long ? "Ctrl+Enter" : "Enter")),
    h("button", { type: "button", onclick: close }, "Cancel", h("kbd", "Esc")),
  );
  const trouble = problem && h("p.problem", { role: "alert" }, problem);
  open(title, h("form", { onsubmit: submit }, field, trouble, help && note(help), buttons));
  field.select();
}

/** Show some lines that need no answer. */
export function tell(title, lines) {
  const list = h(
    "ul.lines",
    { tabindex: 0 },
    lines.map((line) => h("li.whole", withCode(line))),
  );
  open(title, list, h("div.buttons", h("button.main", { onclick: close }, "Close")));
}
