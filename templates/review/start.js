// The screens, the commands that all of them have, and the keyboard.

import { codingScreen } from "./coding.js";
import { isAsking, pick } from "./dialogs.js";
import { $, fill, h } from "./dom.js";
import { findingsScreen } from "./findings.js";
import {
  applies,
  button,
  drawCursor,
  drawMessage,
  labelOf,
  moves,
  openList,
  view,
} from "./panes.js";
import { readingScreen } from "./reading.js";
import { edit, keepInStep, load, say, turn } from "./saving.js";
import { status } from "./server.js";
import { spotCheckScreen } from "./spot_check.js";

const SCREENS = [readingScreen, codingScreen, findingsScreen, spotCheckScreen];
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

const address = (screen) => `#${screen.name.toLowerCase().replace(" ", "-")}`;
const going = (screen) => ({ label: screen.name, key: `g ${screen.key}`, run: () => show(screen) });

function show(screen) {
  view.screen = screen;
  history.replaceState(null, "", address(screen));
  fill(
    $("screens"),
    SCREENS.map((each) => button(going(each))),
  );
  $("screens").children[SCREENS.indexOf(screen)].setAttribute("aria-current", "page");
  drawMessage(h("p.waiting", "Reading the responses. The first time takes longest."));
  turn(load);
}

async function build(handouts) {
  say("Building…");
  const { said } = await edit("build", { handouts });
  if (said)
    say([said, " ", h("a", { href: "report/", target: "report" }, "Open it"), h("kbd", "O")]);
}

function listCommands() {
  const options = commands().map((each) => ({ ...each, label: labelOf(each) }));
  pick("All that you can do here", options, ({ run }) => run());
}

const always = [
  { label: "Undo", key: "z", run: () => edit("undo", {}, view.screen.undone), at: "top" },
  { label: "Redo", key: "Z", run: () => edit("redo", {}, view.screen.undone) },
  { label: "Build the report", key: "b", run: () => build(false), at: "top" },
  { label: "Build the report and the hand-outs", key: "B", run: () => build(true) },
  { label: "Open the report", key: "O", run: () => open("report/", "report") },
  { label: "All commands", key: "?", run: listCommands, at: "top" },
  ...SCREENS.map((screen) => ({ ...going(screen), label: `Go to ${screen.name}` })),
];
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
  { label: "Clear the selection, or the search", key: "Escape", run: clear },
  ...moves,
];

function clear() {
  if (view.place.selected.size) view.place.selected.clear();
  else if (view.screen.search && $("search").value) view.screen.search(($("search").value = ""));
  drawCursor();
}

function commands() {
  return (view.isReady ? [...view.screen.commands, ...always, ...inAList] : always).filter(applies);
}

function keyOf(event) {
  const { key, code, shiftKey } = event;
  // Whatever Caps Lock says, and wherever a keyboard has its digits.
  let name = /^[a-z]$/i.test(key) ? (shiftKey ? key.toUpperCase() : key.toLowerCase()) : key;
  if (shiftKey && key.startsWith("Arrow")) name = `Shift+${key}`;
  if (shiftKey && /^Digit[1-3]$/.test(code) && !/\d/.test(key)) name = `Shift+${code.at(-1)}`;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) name = `Ctrl+${name}`;
  return SAME_AS[name] ?? name;
}

let prefix = "";

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.defaultPrevented || isAsking() || key === "Shift") return;
  if (target === $("search")) {
    if (["Enter", "ArrowDown", "Escape"].includes(key)) $("rows").focus();
    if (key === "Escape") clear();
    return;
  }
  if (target.matches("button, a") && ["Enter", " "].includes(key)) return;
  if (event.altKey && /^(Arrow|[a-z]$)/.test(key)) return; // the browser's own
  const name = prefix + keyOf(event);
  prefix = name === "g" ? "g " : "";
  const command = commands().find((each) => each.key === name);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || moves.includes(command)) command.run();
});

$("search").oninput = () => view.screen.search($("search").value);
fill(
  $("always"),
  always.filter(({ at }) => at).map((command) => button(command)),
);
$("rows").focus();
const asked = SCREENS.find((screen) => address(screen) === location.hash);
show(asked ?? ((await status()).new ? readingScreen : codingScreen));
keepInStep();
