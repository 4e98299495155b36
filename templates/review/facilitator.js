// The facilitator's view of `reportgen watch`: what is coming in, and the wall's controls.

import { ask, isAsking, pick } from "./dialogs.js";
import { $, chip, fill, h, note, part } from "./dom.js";
import { allCommands, listen } from "./keyboard.js";
import { advance, button, buttons, draw, drawMessage, goTo, view } from "./panes.js";
import { say } from "./saving.js";
import { call, inTurn } from "./server.js";

const POLL = 250; // milliseconds
const HOLD_STILL = 1200; // milliseconds after the pointer moves, so that a click finds its row
const STOPPED = "The watch has stopped. Start it again, and this page will follow.";
const STATES = { hidden: "Hidden", waiting: "Waiting", wall: "Quoted on the wall" };
const LISTS = { all: "Incoming", wall: STATES.wall, waiting: "Waiting", hidden: "Hidden" };

let room = {}; // what the watch last sent
let asked = ""; // the list and search that it was sent for
let pointerMovedAt = -Infinity;

const wanted = () => ({ among: view.place.list ?? "all", search: $("search").value.trim() });
const wording = (id) => room.questions.find((question) => question.id === id)?.label;
const isOff = ({ state }) => state === "hidden" || state === "waiting";

/** Fetch the open list and draw it. The answer has no rows if nothing has changed. */
async function refresh() {
  const now = JSON.stringify(wanted());
  const since = now === asked ? room.revision : null;
  const answer = await call("incoming", { ...wanted(), since, reading: view.place.id ?? null });
  if (!answer.rows || now !== JSON.stringify(wanted())) return;
  const scrolled = now === asked ? $("rows").scrollTop : null;
  room = answer;
  asked = now;
  fill($("title"), room.title);
  document.title = `${room.title}: facilitator`;
  draw(); // the cursor stays on the response that is being read, whatever arrives above it
  if (scrolled !== null) $("rows").scrollTop = scrolled;
}

/** Send one decision to the watch, and show its outcome. */
function act(name, parameters) {
  return inTurn(async () => {
    try {
      say((await call(name, parameters)).message);
      await refresh();
    } catch (error) {
      say(error.message, true);
      return { error: error.message };
    }
  });
}

const hide = (rows) => act("hide", { responses: rows.map(({ id }) => id) });
const show = (rows) =>
  act("show", { responses: Object.fromEntries(rows.map(({ id, text }) => [id, text])) });
const onTargets = (change) => () => {
  const rows = view.targets;
  if (view.place.list === "waiting") advance();
  change(rows);
};

function chooseQuestion() {
  const options = [{ id: null, label: "Follow the newest answer" }, ...room.questions];
  pick("What the wall shows", options, ({ id }) => act("hold", { question: id }));
}

function maskWord() {
  const help = "It becomes [name] on the wall and in the report.";
  ask({ title: "Mask a name or word", value: `${getSelection()}`.trim(), help }, (text) =>
    act("mask", { text }),
  );
}

const choosing = {
  label: () => wording(room.current) ?? "No question yet",
  key: "q",
  run: chooseQuestion,
};

view.screen = {
  selects: true,
  pageSize: Infinity, // or the page would turn as responses push the cursor down
  commands: [
    { label: "Hide", key: "e", at: "row", when: () => view.current, run: onTargets(hide) },
    {
      label: () => (view.current.state === "hidden" ? "Show again" : "Approve"),
      key: "y",
      at: "row",
      when: () => view.targets.some(isOff),
      run: onTargets(show),
    },
    { label: "Mask a word…", key: "h", at: "row", run: maskWord },
    { ...choosing, label: "Choose the wall's question…" },
    {
      label: () => (room.held ? "Follow the newest" : "Hold this question"),
      key: "f",
      at: "wall",
      run: () => act("hold", { question: room.held ? null : room.current }),
    },
    {
      label: () => (room.approving ? "Show new ones without approval" : "Approve each first"),
      key: "A",
      at: "wall",
      run: () => act("set_approval", { needed: !room.approving }),
    },
    {
      label: () => `Go to the newest, ${view.place.index} above`,
      key: "n",
      at: "row",
      when: () => view.place.index > 0 && view.place.list !== "waiting",
      run: () => goTo(0),
    },
    { label: "Search", key: "/", run: () => $("search").focus() },
  ],
  search: () => inTurn(refresh),
  opening() {
    room.rows = [];
    asked = "";
    inTurn(refresh);
  },
  scope: () =>
    part(
      room.held ? "The wall holds" : "The wall follows the newest",
      button(choosing, "question"),
      buttons("wall"),
      !room.walls && note("No wall is open."),
    ),
  lists: () => Object.entries(LISTS).map(([id, label]) => ({ id, label, count: room.counts[id] })),
  rows: () => room.rows,
  heading: (list, rows) => [
    h("h2", list.label),
    room.problems.map((problem) => h("p.problem", { role: "alert" }, problem)),
    room.paused && h("p.problem", "Until that is mended, new responses wait for your approval."),
    note(
      room.approving ? "Nothing new shows until you approve it. " : "",
      "These are as typed, so keep them off the projector.",
      rows.length < list.count && " Search to find any that are not listed.",
    ),
  ],
  row(response) {
    const { text, state, question } = response;
    const one = (label, change) => button({ label, run: () => change([response]) });
    return h(
      `div.incoming.${state && `is-${state}`}`,
      h("p.text", { dir: "auto" }, text),
      h("p.tags", state && chip(STATES[state]), h("span.hint", wording(question))),
      h(
        "div.buttons",
        state === "waiting" && one("Approve", show),
        state === "hidden" ? one("Show again", show) : one("Hide", hide),
      ),
    );
  },
  detail: (response) => [
    response && [
      note(wording(response.question)),
      h("blockquote", response.text),
      note(`${response.place} · ${response.id}`),
    ],
    buttons("row"),
    room.notes.length > 0 &&
      part(
        "Worth a look",
        room.notes.map((text) => note(text)),
      ),
  ],
};

async function keepInStep() {
  try {
    if (!isAsking() && performance.now() - pointerMovedAt > HOLD_STILL) await refresh();
    if ($("saved").textContent === "Stopped") say("The watch is running again.");
    fill($("saved"), "Live");
  } catch {
    fill($("saved"), "Stopped");
    say(STOPPED, true);
  }
  setTimeout(keepInStep, POLL);
}

for (const name of ["pointermove", "pointerdown"]) {
  $("rows").addEventListener(name, () => (pointerMovedAt = performance.now()));
}
// The second click of a double click would land on "Show again", or approve a row unread.
$("rows").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
$("search").placeholder = "Search the responses";
drawMessage(h("p.waiting", "Reading the responses."));
listen([allCommands]);
keepInStep();
