// Calls to the server. Edits go one at a time, in the order in which they were made.

const STOPPED = "Not saved: the workbench has stopped. Start it again, and open its new address.";

export const server = {
  revision: null, // of the files, as this page shows them
  waiting: 0, // pieces of work in the queue
  queued: 0, // pieces of work that were ever queued
};
/** @type {Promise<any>} */
let last = Promise.resolve();

/** Call the Python function of this name in routes.py. A refusal is thrown as an Error. */
export async function call(name, parameters = {}) {
  const body = JSON.stringify({ revision: server.revision, arguments: parameters });
  const answer = await fetch(`api/${name}`, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: STOPPED }));
  if (answer.error) throw Object.assign(new Error(answer.error), { revision: answer.revision });
  return answer;
}

/** Fetch what a screen shows. Later edits are made against this revision. */
export async function fetchView(name, parameters) {
  const answer = await call(name, parameters);
  server.revision = answer.revision;
  return answer;
}

export const status = () => fetch("api/status").then((response) => response.json());

/** Run `work` once all that was queued before it is done. */
export function inTurn(work) {
  server.waiting += 1;
  server.queued += 1;
  const done = last.then(work).finally(() => (server.waiting -= 1));
  last = done.catch(reportError);
  return done;
}
