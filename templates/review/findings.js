// The Findings screen: what opens the report, in what order and words, with which quotations.

import { ask, pick } from "./dialogs.js";
import { chip, h, note, part } from "./dom.js";
import { advance, buttons, view } from "./panes.js";
import { edit, say } from "./saving.js";
import { call, fetchView, server } from "./server.js";

const [OPENING, ALL, LOST] = [":opening", ":all", ":lost"];
const TEXTS = {
  wording: {
    title: "Your wording",
    help: "It is shown as yours, with the count beneath it. Leave it empty to undo.",
  },
  comment: { title: "Your comment", long: true },
  recommendation: { title: "Your recommendation", long: true },
};

// As findings_screen.py sends it. A finding's `typed` has the analyst's words before masking.
let shown = {};

const isOpening = ({ id }) => shown.opening.includes(id);
const onAny = () => view.current;
const onPresent = () => view.current && !view.current.lost;
const setOpening = (change, then) =>
  edit("set_opening", () => ({ ids: change([...shown.opening]) }), then);

function toggle() {
  const ids = view.targets.map(({ id }) => id);
  const isIn = isOpening(view.current);
  advance();
  setOpening((now) => [...now.filter((id) => !ids.includes(id)), ...(isIn ? [] : ids)]);
}

function keepOnly() {
  const ids = view.targets.map(({ id }) => id);
  view.place.selected.clear();
  setOpening(() => ids);
}

/** Move the finding up or down the opening. */
function shift(step) {
  const { id } = view.current;
  setOpening((ids) => {
    const at = ids.indexOf(id);
    ids.splice(at, 1);
    ids.splice(Math.max(0, at + step), 0, id);
    return ids;
  });
}

const change = (id, keys) => edit("change_finding", { id, ...keys });

function write(key) {
  const { id, typed } = view.current;
  ask({ ...TEXTS[key], value: typed[key] }, (text) => change(id, { [key]: text }));
}

function quote(isAdded) {
  const { id, typed, quotes } = view.current;
  const now = typed.quotes.length ? typed.quotes : quotes.map((each) => each.id);
  const kept = isAdded ? now : [];
  const choices = call("quotable", { id }).then(
    ({ responses }) => responses.filter((each) => !kept.includes(each.id)),
    (error) => {
      say(error.message, true);
      return [];
    },
  );
  pick("Quote a response behind this finding", choices, (chosen) =>
    change(id, { quotes: [...kept, chosen.id] }),
  );
}

function chooseHeading() {
  const { id } = view.current;
  const used = shown.findings.map(({ typed }) => typed.heading);
  const names = [...new Set([...shown.headings, ...used])].filter(Boolean);
  const choices = [
    ...names.map((heading) => ({ label: heading, heading })),
    { label: "No heading", heading: "" },
  ];
  const create = (heading) => ({ label: `New heading: ${heading}`, heading });
  pick("Gather it under", choices, ({ heading }) => change(id, { heading }), create);
}

function moveWords() {
  const { id } = view.current;
  const others = shown.findings.filter((each) => !each.lost && each.id !== id);
  const choices = others.map((each) => ({ id: each.id, label: each.claim, hint: each.kind }));
  pick("Move your words to", choices, (chosen) => edit("move_words", { id, to: chosen.id }));
}

function writeSummary() {
  const help = "About 120 words, which open the report. Leave it empty to have one composed.";
  ask({ title: "Your summary", value: shown.summary, long: true, help }, (text) =>
    edit("set_summary", { text }),
  );
}

const hasWords = ({ typed }) => typed.wording || typed.comment || typed.recommendation;
const lost = () => shown.findings.filter((finding) => finding.lost);
const isOrdered = () => onAny() && view.place.list === OPENING;
const commands = [
  ...[
    {
      label: () => (isOpening(view.current) ? "Leave it out" : "Put it in"),
      key: "Enter",
      when: onAny,
      run: toggle,
    },
    { label: "Keep only these", key: "y", when: () => view.place.selected.size, run: keepOnly },
    { label: "Move up", key: "u", when: isOrdered, run: () => shift(-1) },
    { label: "Move down", key: "d", when: isOrdered, run: () => shift(1) },
    { label: "Move to the top", key: "t", when: isOrdered, run: () => shift(-Infinity) },
    { label: "Reword…", key: "r", when: onPresent, run: () => write("wording") },
    { label: "Comment…", key: "c", when: onPresent, run: () => write("comment") },
    { label: "Recommend…", key: "a", when: onPresent, run: () => write("recommendation") },
    { label: "Heading…", key: "H", when: onPresent, run: chooseHeading },
    {
      label: "Move your words to…",
      key: "m",
      when: () => onAny() && hasWords(view.current),
      run: moveWords,
    },
    { label: "Quotation…", key: "q", when: onPresent, run: () => quote(false) },
    { label: "One more…", key: "Q", when: onPresent, run: () => quote(true) },
    {
      label: "Usual quotation",
      when: () => view.current?.typed.quotes.length,
      run: () => change(view.current.id, { quotes: [] }),
    },
  ].map((command) => ({ ...command, at: "row" })),
  { label: "Write the summary…", key: "S", at: "list", run: writeSummary },
  {
    label: "Let reportgen choose again",
    at: "list",
    when: () => shown.analyst_chose_opening,
    run: () => edit("set_opening", { ids: null }),
  },
];

function words({ claim, wording, lost }) {
  if (lost)
    return [
      h("p.text", wording || claim),
      h("p.tags", chip("No longer found, so not shown", "negative")),
    ];
  return [h("p.claim", wording || claim), wording && note("Your wording. ", claim)];
}

function listsByKind() {
  const present = shown.findings.filter((finding) => !finding.lost);
  const byKind = Map.groupBy(present, ({ kind }) => kind);
  return [...byKind].map(([kind, findings]) => ({
    id: kind,
    label: kind,
    count: findings.length,
    under: "Choose from",
  }));
}

export const findingsScreen = {
  name: "Findings",
  key: "f",
  selects: true,
  commands,
  wordsOf: ({ question, claim, wording, comment, recommendation }) =>
    [question, claim, wording, comment, recommendation].join(" "),

  async load() {
    if (shown.revision !== server.revision) shown = await fetchView("findings");
  },

  lists: () => [
    { id: OPENING, label: "Opens the report", count: shown.opening.length },
    ...(lost().length ? [{ id: LOST, label: "No longer found", count: lost().length }] : []),
    { id: ALL, label: "All findings", count: shown.findings.length, under: "Choose from" },
    ...listsByKind(),
  ],
  rows(list) {
    if (list === OPENING) return shown.opening.map((id) => shown.findings.find((f) => f.id === id));
    if (list === LOST) return lost();
    return shown.findings.filter(({ kind }) => list === ALL || kind === list);
  },
  heading: ({ id, label }) => [
    h("h2", label),
    note(
      id !== OPENING
        ? "Press Enter to put one in the opening, or to leave it out."
        : `${shown.analyst_chose_opening ? "Your choice" : "Chosen by reportgen, until you change it"}. The overview, the brief and the hand-outs follow this list.`,
    ),
    id === OPENING && shown.summary && h("p.whole", shown.summary),
  ],
  row: (finding) => [
    finding.question && note(finding.question),
    words(finding),
    h(
      "p.tags",
      view.place.list !== OPENING &&
        isOpening(finding) &&
        chip(`Number ${shown.opening.indexOf(finding.id) + 1} in the opening`, "agree"),
      finding.typed.quotes.length > 0 && chip("Your quotation", "topic-1"),
      finding.typed.heading && chip(finding.typed.heading),
      finding.comment && chip("Comment", "topic-2"),
      finding.recommendation && chip("Recommendation", "topic-3"),
    ),
  ],
  detail: (finding) =>
    finding && [
      finding.question && note(finding.question),
      words(finding),
      finding.quotes.map(({ text, source }) =>
        h("blockquote.small", `“${text}”`, source && note(source)),
      ),
      finding.comment && part("Analyst's comment", h("p.whole", finding.comment)),
      finding.recommendation &&
        part("Analyst's recommendation", h("p.whole", finding.recommendation)),
      part("This finding", buttons("row")),
    ],
};
