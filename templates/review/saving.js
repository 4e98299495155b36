// Saving edits, and keeping the page in step with the files.

import { isAsking, tell } from "./dialogs.js";
import { $, fill, h, percent } from "./dom.js";
import { draw, drawMessage, view } from "./panes.js";
import { call, inTurn, server, status } from "./server.js";

const POLL = 700; // milliseconds
const UNSEEN = "Not saved: the files had just changed elsewhere. Look, and try again.";

export const afterEdit = []; // functions that are given each answer, and the revision before it
let outsideChanges = 0; // times that the page was redrawn for a change that it had not made

const problemsTitle = (name) =>
  name === "build" ? "Before you hand it out" : "These rows were not used";

/** Put a message on the status line. */
export function say(text, isProblem = false) {
  fill($("said"), text).className = isProblem ? "problem" : "";
}

function showState(text = server.waiting ? "Working…" : "All saved") {
  fill($("saved"), text);
  document.body.dataset.busy = String(server.waiting > 0);
}

/** Queue some work behind earlier calls, and show that the page is busy until it is done. */
export function whileBusy(work) {
  const done = inTurn(work).finally(showState);
  showState();
  return done;
}

/** Fetch what the open screen shows, and draw it. */
export async function load() {
  const { screen } = view;
  try {
    await screen.load();
    if (screen === view.screen) draw();
  } catch (error) {
    server.revision = error.revision ?? server.revision;
    const advice = "Mend the file, or change how it is read. This page will follow.";
    drawMessage(h("h2", "This cannot be shown"), h("p.problem", error.message), h("p", advice));
  }
}

async function catchUp() {
  server.revision = null;
  await load();
  outsideChanges += 1;
}

/**
 * Save an edit, and draw the screen again. Resolves to the server's answer, or to {error}.
 * `parameters` may be a function, which is called once the earlier edits are saved.
 */
export function edit(name, parameters, beforeDrawing) {
  const seen = outsideChanges;
  return whileBusy(async () => {
    const before = server.revision;
    try {
      // The page was redrawn after the key was pressed, so that may be meant for another row.
      if (seen !== outsideChanges) throw Object.assign(new Error(UNSEEN), { revision: before });
      const answer = await call(name, typeof parameters === "function" ? parameters() : parameters);
      server.revision = answer.revision;
      for (const listener of afterEdit) listener(answer, before);
      beforeDrawing?.(answer);
      await load();
      say(answer.message);
      if (answer.problems?.length) tell(problemsTitle(name), answer.problems);
      return answer;
    } catch (error) {
      say(error.message, true);
      if (error.revision > before) await catchUp();
      return { error: error.message };
    }
  });
}

/**
 * Poll for progress, and for changes that another program made to the files. While something is
 * being typed the page stays as it was, and the server refuses an edit that is out of date.
 */
export async function keepInStep() {
  const { queued, waiting } = server;
  try {
    const { task, revision, title } = await status();
    const [doing, done, total] = task ?? [];
    showState(
      server.waiting && doing ? `${doing}… ${total ? percent(done / total) : ""}` : undefined,
    );
    if (title) document.title = `${fill($("title"), title).textContent}: workbench`;
    const isQuiet = !waiting && queued === server.queued && !isAsking();
    if (isQuiet && revision !== undefined && revision !== server.revision) {
      const message = "The files changed elsewhere. This is how they stand now.";
      whileBusy(catchUp).then(() => say(message));
    }
  } catch {
    showState("Stopped");
    say("The workbench has stopped. Start it again, and open its new address.", true);
  }
  setTimeout(keepInStep, POLL);
}

// Warn before closing the page while an edit is still being saved.
addEventListener("beforeunload", (event) => {
  if (server.waiting && view.isReady) event.preventDefault();
});
