// From a key to its command.

import { isAsking, pick } from "./dialogs.js";
import { $, fill } from "./dom.js";
import { applies, button, drawCursor, labelOf, moves, openList, search, view } from "./panes.js";

const SAME_AS = {
  ArrowDown: "j",
  ArrowUp: "k",
  ArrowRight: "]",
  ArrowLeft: "[",
  "Shift+ArrowDown": "J",
  "Shift+ArrowUp": "K",
  " ": "x",
  "Ctrl+a": "*",
  "Ctrl+z": "z",
  "Ctrl+Z": "Z",
  "Ctrl+y": "Z",
  "Ctrl+k": "?",
};

let always = []; // the commands that every screen has

export const allCommands = { label: "All commands", key: "?", run: listCommands, at: "top" };

/** Start taking keys. `given` are the commands that every screen has. */
export function listen(given) {
  always = given;
  fill(
    $("always"),
    always.filter(({ at }) => at).map((command) => button(command)),
  );
  $("rows").focus();
}

function listCommands() {
  const options = commands().map((each) => ({ ...each, label: labelOf(each) }));
  pick("All that you can do here", options, ({ run }) => run());
}

const inAList = [
  {
    label: "Open a list",
    key: "o",
    run() {
      const options = view.lists.map((list) => ({
        ...list,
        key: null,
        hint: `${list.count ?? ""}`,
      }));
      pick("Open a list", options, ({ id }) => openList(id));
    },
  },
  {
    label: "Search this list",
    key: "/",
    when: () => view.screen.wordsOf,
    run: () => $("search").select(),
  },
  { label: "Clear the selection, or the search", key: "Escape", run: clear },
  ...moves,
];

function clear() {
  if (view.place.selected.size) view.place.selected.clear();
  else if ($("search").value) {
    $("search").value = "";
    search("");
  }
  drawCursor();
}

function commands() {
  return (view.isReady ? [...view.screen.commands, ...always, ...inAList] : always).filter(applies);
}

/** The key as a command names it, such as "M" or "Shift+1". */
function keyOf(event) {
  const { key, code, shiftKey } = event;
  // Whatever Caps Lock says, and wherever a keyboard has its digits.
  let name = key;
  if (/^[a-z]$/i.test(key)) name = shiftKey ? key.toUpperCase() : key.toLowerCase();
  if (shiftKey && key.startsWith("Arrow")) name = `Shift+${key}`;
  if (shiftKey && /^Digit[1-3]$/.test(code) && !/\d/.test(key)) name = `Shift+${code.at(-1)}`;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) name = `Ctrl+${name}`;
  return SAME_AS[name] ?? name;
}

let prefix = ""; // "g " once g is pressed, as the next key then names a screen

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.defaultPrevented || isAsking() || key === "Shift") return;
  if (target === $("search")) {
    if (["Enter", "ArrowDown", "Escape"].includes(key)) $("rows").focus();
    if (key === "Escape") clear();
    return;
  }
  const isControl = target instanceof Element && target.matches("button, a");
  if (isControl && ["Enter", " "].includes(key)) return;
  if (event.altKey && /^(Arrow|[a-z]$)/.test(key)) return; // the browser's own
  const name = prefix + keyOf(event);
  prefix = name === "g" ? "g " : "";
  const command = commands().find((each) => each.key === name);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || moves.includes(command)) command.run();
});

$("search").oninput = () => search($("search").value);
