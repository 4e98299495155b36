// The server's help with one facet of one question: the least sure, and the similar. It is asked
// for beside the edits, which never wait for it.

import { coding, options } from "./coding_data.js";
import { call } from "./server.js";

const RESORT_AFTER = 15; // corrections, after which the rest of the queue is sorted again
const STEADY = 8; // rows beyond the cursor, which keep their places and their suggestions

export class Advice {
  queue = null; // ids, the least sure first
  likely = new Map(); // where else each response might belong
  offer = null; // {responses, count, change, message}: the same correction, for similar responses
  #corrections = 0;
  #asked = 0; // counts requests, so that the answer to an older one is ignored
  #options = ""; // the topics or key points that there were when it was last asked

  /**
   * `shown()` gives the ids in the open list, the cursor's place among them, and whether that list
   * is the queue. `changed()` is called when there is new advice to draw.
   */
  constructor(facet, question, shown, changed) {
    this.about = { facet, question };
    this.shown = shown;
    this.changed = changed;
    this.loads = coding.loads;
    this.learn(true);
  }

  /** Ask for the doubts. Unless `isAfresh`, the queue up to just beyond the cursor holds still. */
  async learn(isAfresh) {
    const request = ++this.#asked;
    this.#corrections = 0;
    this.#options = this.#listed();
    const { advice } = await call("doubts", this.about).catch(() => ({}));
    if (!advice || request !== this.#asked) return;
    const { ids, cursor, isQueue } = this.shown();
    // Each piece of advice is [id, doubt, other places]. The next rows keep their suggestions.
    const steady = new Set(ids.slice(cursor, cursor + STEADY));
    for (const [id, , others] of advice) {
      if (!steady.has(id) || !this.likely.has(id)) this.likely.set(id, others);
    }
    const kept = new Set(isQueue && !isAfresh ? this.queue?.slice(0, cursor + STEADY) : []);
    const isLeft = (id) => !kept.has(id) && !coding.responses.get(id)?.sure[this.about.facet];
    const rest = advice.filter(([id]) => isLeft(id)).sort((a, b) => b[1] - a[1]);
    this.queue = [...kept, ...rest.map(([id]) => id)];
    this.changed();
  }

  #listed() {
    return options(this.about.facet, this.about.question)
      .map(({ id }) => id)
      .join();
  }

  /** A merge, or a new topic, changes what is in doubt. */
  keepUp() {
    if (this.#corrections >= RESORT_AFTER || this.#options !== this.#listed()) this.learn(false);
  }

  /** Responses that still have what those just corrected had are offered the same `change`. */
  async follow({ ids, was, change, message }) {
    this.offer = null;
    this.#corrections += ids.length;
    if (!was.length) return;
    const { revision } = coding;
    const asked = { ...this.about, corrected: ids, was };
    const { responses = [] } = await call("similar", asked).catch(() => ({}));
    const present = responses.filter((id) => !coding.excluded.has(id));
    if (!present.length || coding.revision !== revision) return;
    this.offer = {
      responses: present.map((id) => coding.responses.get(id)),
      count: ids.length,
      change,
      message,
      revision,
    };
    this.changed();
  }
}
