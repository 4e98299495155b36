// The Spot check screen: a random sample, to mark right or wrong.

import { chips, coding, loadCoding } from "./coding_data.js";
import { correctionCommands, inFull } from "./corrections.js";
import { ask } from "./dialogs.js";
import { countOf, h, note, percent } from "./dom.js";
import { advance, button, buttons, view } from "./panes.js";
import { edit } from "./saving.js";
import { fetchView } from "./server.js";

const CHECKED = ["topics", "key_points", "side"];
const VERDICTS = { corrected: "Corrected, so wrong", wrong: "Wrong", right: "Right" };

let result = {};

const sample = () =>
  coding.check.sample
    .map((id) => coding.responses.get(id))
    .filter((r) => r && !coding.excluded.has(r.id));
const verdict = ({ id }) =>
  result.recoded.includes(id)
    ? undefined
    : Object.keys(VERDICTS).find((name) => coding.check[name].includes(id));
const asked = ({ question }) => coding.questions.find(({ id }) => id === question).text;

function drawSample(afresh) {
  const help =
    afresh && coding.check.sample.length
      ? "The marks so far are dropped, and the report says that there was an earlier check."
      : "With 50, the accuracy is known to about 11 points either way; with 200, to about 6.";
  ask({ title: "How many responses?", value: "50", help }, (size) =>
    edit("draw", { size, afresh }, toFirstUnmarked),
  );
}

function toFirstUnmarked() {
  view.place.id = sample().find((response) => !verdict(response))?.id;
}

function mark(name) {
  const response = view.current.id;
  advance();
  edit("mark", { response, verdict: name });
}

const drawing = {
  label: () => (coding.check.sample.length ? "Draw more…" : "Draw a sample…"),
  key: "Enter",
  run: () => drawSample(false),
};

export const spotCheckScreen = {
  name: "Spot check",
  key: "s",
  commands: [
    { label: "Right", key: "y", at: "mark", when: () => view.current, run: () => mark("right") },
    { label: "Wrong", key: "n", at: "mark", when: () => view.current, run: () => mark("wrong") },
    ...correctionCommands(() => "topics"),
    { ...drawing, at: "list" },
    {
      label: "Start again…",
      at: "list",
      when: () => coding.check.sample.length,
      run: () => drawSample(true),
    },
  ],

  async load() {
    result = await fetchView("spot_check");
    await loadCoding();
    if (view.screen === this && !view.place.list) toFirstUnmarked();
  },

  scope() {
    const { people: right, out_of: marked, low, high } = result.accuracy ?? {};
    return h(
      "div.result",
      h("strong", marked ? percent(right / marked) : "–"),
      result.outdated
        ? h("p.problem", result.outdated)
        : h("p", marked ? `${right} of ${marked} coded rightly` : "Nothing is marked yet"),
      marked && note(`95% interval: ${percent(low)} to ${percent(high)}`),
      note(
        `You have changed the coding of ${countOf(result.moved, "response")}. The report says both.`,
      ),
    );
  },

  lists: () => [
    { id: "sample", label: "The sample", count: sample().length },
    {
      id: "wrong",
      label: "Wrong",
      count: sample().filter((r) => ["wrong", "corrected"].includes(verdict(r))).length,
    },
  ],
  rows: (list) =>
    sample().filter((r) => list === "sample" || ["wrong", "corrected"].includes(verdict(r))),
  heading: (list) => [
    h("h2", list.label),
    note(
      "Are its topics, key points and side right? Mark them in order: the count stops at the first that you skip. One that you correct counts as wrong.",
    ),
  ],
  empty: ({ id }) =>
    id === "sample"
      ? [
          h("p", "When the coding is done, measure it on responses drawn at random."),
          button(drawing, "main"),
        ]
      : "None is marked wrong.",
  row(response) {
    const its = verdict(response);
    return [
      h("p.text", response.text),
      h(
        "p.tags",
        its && h(`strong.verdict.${its}`, VERDICTS[its]),
        result.recoded.includes(response.id) && h("strong.verdict", "Recoded: mark it again"),
        CHECKED.filter((facet) => response[facet]).map((facet) => chips(response, facet)),
      ),
    ];
  },
  detail: (response) =>
    response && [
      buttons("mark"), // above all that varies in height, so that they stay under the mouse
      note(asked(response)),
      inFull(response, CHECKED),
      h("section", h("h3", "Correct it"), buttons("row")),
    ],
};
