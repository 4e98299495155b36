// The coding as this page knows it. After the first load, the server sends only what changed.

import { chip } from "./dom.js";
import { afterEdit } from "./saving.js";
import { fetchView, server } from "./server.js";

export const WHOLE = ""; // in place of a question's id: all of them together
// A facet is one part of the coding, and an option is something that a response can be given there.
// A facet with fixed `values` gives each response one. In the others a response may have several
// options, and `none` names the list of the responses that have none.
export const FACETS = {
  topics: { title: "Topics", noun: "topic", none: "Other" },
  workshop_topics: { title: "Topics", noun: "topic", none: "Other" },
  key_points: { title: "Key points", noun: "key point", none: "No key point" },
  side: { title: "Sides", noun: "side", values: ["agree", "disagree", "unclear"] },
  tone: { title: "Tones", noun: "tone", values: ["negative", "mixed", "neutral", "positive"] },
};
const COLOURS = 10;
const REASONS = { agree: "a reason for", disagree: "a reason against" };

// Each response has, for each facet that applies, a list of ids; and in `sure`, whether a person
// decided it.
// `loads` counts whole loads, and `changed` has the responses that the last edit changed.
export const coding = { revision: undefined, loads: 0, changed: [] };
let known = new Map(); // the cache of `everyOption`

export async function loadCoding() {
  if (coding.revision === server.revision) return;
  const all = await fetchView("everything");
  coding.questions = all.questions;
  coding.responses = new Map(all.responses.map((r) => [r.id, Object.assign(r, { sure: {} })]));
  coding.lost = all.lost;
  coding.loads += 1;
  take(all, all.revision);
  coding.changed = [];
}

afterEdit.push(({ changes, revision }, before) => {
  if (changes && coding.revision === before) take(changes, revision);
});

/** Apply what the server sent: the whole coding, or what one edit changed. */
function take({ rows, excluded, closed, topics, key_points, check, new: unchecked }, revision) {
  const changed = [];
  for (const [facet, list] of Object.entries(rows)) {
    for (const [id, values, isSure] of list) {
      const response = coding.responses.get(id);
      response[facet] = values;
      response.sure[facet] = isSure;
      changed.push(id);
    }
  }
  Object.assign(coding, { revision, closed, topics, key_points, check, changed });
  coding.excluded = new Set(excluded);
  coding.unchecked = new Set(unchecked);
  known = new Map();
}

export function responsesTo(question) {
  const found = [];
  for (const response of coding.responses.values()) {
    const fits = question === WHOLE || response.question === question;
    if (fits && !coding.excluded.has(response.id)) found.push(response);
  }
  return found;
}

/** By id, what a response to `question` can be given, and what has been dropped. */
export function everyOption(facet, question) {
  const scope = facet === "workshop_topics" ? WHOLE : question;
  const key = `${facet} ${scope}`;
  if (!known.has(key)) known.set(key, new Map(describe(facet, scope).map((its) => [its.id, its])));
  return known.get(key);
}

/** The options that have not been dropped. */
export const options = (facet, question) =>
  [...everyOption(facet, question).values()].filter(({ hide }) => !hide);

/** The options, each with the `label` and `colour` that it is shown in. */
function describe(facet, scope) {
  if (FACETS[facet].values) {
    return FACETS[facet].values.map((id) => ({
      id,
      label: id[0].toUpperCase() + id.slice(1),
      colour: id,
    }));
  }
  if (facet === "key_points") {
    const topicOf = (point) => everyOption("topics", scope).get(point.topic);
    return coding.key_points
      .filter(({ question }) => question === scope)
      .map((point) => ({
        ...point,
        label: point.label || `“${point.text}”`,
        ownLabel: point.label,
        colour: point.side ?? "point",
        hint: [topicOf(point)?.label, REASONS[point.side]].filter(Boolean).join(" · "),
      }));
  }
  return coding.topics
    .filter(({ scopes }) => scopes.includes(scope))
    .map((topic, n) => ({ ...topic, colour: `topic-${(n % COLOURS) + 1}` }));
}

/** A coloured label for each value that the response has in this facet. */
export function chips(response, facet) {
  const all = everyOption(facet, response.question);
  const given = (response[facet] ?? []).map((id) => all.get(id)).filter(Boolean);
  if (response[facet] && !given.length) return [chip(FACETS[facet].none, "none")];
  return given.map(({ label, colour }) => chip(label, colour));
}
