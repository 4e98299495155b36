// The screens, and the commands that all of them have.

import { nameOf, readAddress } from "./address.js";
import { codingScreen } from "./coding.js";
import { $, fill, h } from "./dom.js";
import { findingsScreen } from "./findings.js";
import { allCommands, listen } from "./keyboard.js";
import { modelScreen } from "./model.js";
import { button, drawMessage, view } from "./panes.js";
import { readingScreen } from "./reading.js";
import { edit, keepInStep, load, say, whileBusy } from "./saving.js";
import { status } from "./server.js";
import { spotCheckScreen } from "./spot_check.js";

const SCREENS = [readingScreen, codingScreen, findingsScreen, spotCheckScreen, modelScreen];

const going = (screen) => ({ label: screen.name, key: `g ${screen.key}`, run: () => show(screen) });

function show(screen) {
  view.screen = screen;
  fill(
    $("screens"),
    SCREENS.map((each) => button(going(each))),
  );
  $("screens").children[SCREENS.indexOf(screen)].setAttribute("aria-current", "page");
  drawMessage(h("p.waiting", "Reading the responses. The first time takes longest."));
  whileBusy(load);
}

/** Whether the address names a screen. */
function followAddress() {
  const address = readAddress();
  const screen = SCREENS.find((each) => nameOf(each) === address.screen);
  if (!screen) return false;
  const { list = null, row: id = null, search } = address;
  screen.place = { list, id, search, index: 0, selected: new Set(), isRestored: true };
  screen.returnTo?.(address);
  show(screen);
  return true;
}

async function build(handouts) {
  say("Building…");
  const { message } = await edit("build", { handouts });
  if (message)
    say([message, " ", h("a", { href: "report/", target: "report" }, "Open it"), h("kbd", "O")]);
}

const always = [
  { label: "Undo", key: "z", run: () => edit("undo", {}, view.screen.undone), at: "top" },
  { label: "Redo", key: "Z", run: () => edit("redo", {}, view.screen.undone) },
  { label: "Build", key: "b", run: () => build(false), at: "top" },
  { label: "Build with hand-outs", key: "B", run: () => build(true), at: "top" },
  { label: "Open the report", key: "O", run: () => open("report/", "report") },
  allCommands,
  ...SCREENS.map((screen) => ({ ...going(screen), label: `Go to ${screen.name}` })),
];

listen(always);
addEventListener("popstate", followAddress);
if (!followAddress()) show((await status()).new ? readingScreen : codingScreen);
keepInStep();
