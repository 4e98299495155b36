// The Reading screen: how each column was understood, and what is masked or set aside.

import { maskWord } from "./corrections.js";
import { ask, pick } from "./dialogs.js";
import { chip, countOf, h, note, number, part, withCode } from "./dom.js";
import { advance, button, buttons, goTo, openList, view } from "./panes.js";
import { edit, load, whileBusy } from "./saving.js";
import { fetchView, server } from "./server.js";

// For each use of a column in project.yaml: its name here, and a hint.
const USES = {
  open: ["Open question", "answers in people's own words"],
  choice: ["Closed question: one choice", "counted"],
  multi: ["Closed question: several choices", "counted"],
  rating: ["Closed question: rating", "counted"],
  ranking: ["Closed question: ranking", "counted by first choice"],
  consent: ["Consent", "whoever gave no clear yes is excluded"],
  confidential: ["Request for confidence", "whoever said yes is excluded"],
  weight: ["Weight", "noted, but not applied"],
  respondent: ["Held back", "it describes the respondent"],
  identity: ["Name or contact", "held back, and masked in responses"],
  ignore: ["Ignored", ""],
  text: ["Responses", "where each row is one response"],
  question: ["Question", "which one the row answers"],
  session: ["Session", ""],
  group: ["Group", ""],
  participant: ["Participant", "who wrote the row"],
  id: ["Row id", ""],
  time: ["Time", ""],
  code: ["People's codes", "to compare with the topics"],
  upvotes: ["Upvotes", ""],
  downvotes: ["Downvotes", ""],
};
const PUBLISHED = ["open", "text", "choice", "multi", "rating", "ranking"];
const STATUSES = {
  excluded: "Excluded",
  waiting: "Awaiting approval",
  refused: "Its author may have asked not to be published",
  non_answer: "Not an answer",
  other_language: "Another language",
};
const SETTINGS = {
  title: "Title",
  summary: "Introduction to the report",
  date: "Date",
  minimum_group: "The fewest people that a named group may have",
};

// As `files` and `masked` in reading_screen.py send them.
let found = {};
let masked = {};

const inList = (name) => () => view.current && view.place.list === name;
const needsModel = (list) => ["masked", "aside"].includes(list);

/** Those that intake set aside, and once the language model has read them, those that it did. */
function setAside() {
  const read = masked.revision === found.revision ? masked.set_aside : [];
  return [...new Map([...found.set_aside, ...read].map((row) => [row.id, row])).values()];
}

const isColumn = () => view.current?.heading !== undefined;
const isOut = ({ status }) => ["excluded", "refused"].includes(status);
/** Whether the column could put people into groups. */
const canDivide = () =>
  isColumn() && !["open", "text", "question", "group"].includes(view.current.role);

function changeUse() {
  const { file, heading, rival } = view.current;
  const uses = Object.entries(USES).map(([use, [label, hint]]) => ({ use, label, hint }));
  // `rival` is the use that intake thought the next likeliest, so it comes first.
  uses.sort((a, b) => Number(b.use === rival) - Number(a.use === rival));
  pick(`Use “${heading}” as`, uses, ({ use }) => edit("set_use", { file, heading, use }));
}

function compareBy() {
  const { heading, breakdown } = view.current;
  if (breakdown) return edit("set_breakdown", { heading, name: "" });
  ask(
    {
      title: "Compare by this column",
      value: heading,
      help: "Give the short name that readers will see.",
    },
    (name) => edit("set_breakdown", { heading, name: name.trim() || heading }),
  );
}

function treat(how) {
  const texts = view.targets.map(({ text }) => text);
  advance();
  edit("set_privacy", { texts, treat: how });
}

function changeSetting() {
  const { id, label, value } = view.current;
  ask({ title: label, value, long: id === "summary" }, (text) =>
    edit("set_report", { [id]: text }),
  );
}

function joinValue() {
  const { breakdown, text: value } = view.current;
  const others = found.values
    .filter((each) => each.breakdown === breakdown && each.text !== value)
    .map(({ text, people }) => ({ label: text, hint: countOf(people, "person", "people") }));
  pick(`Count “${value}” as`, others, ({ label }) =>
    edit("join_values", { breakdown, value, into: label }),
  );
}

// A note is written for the terminal, where it ends with lines to paste into project.yaml.
const SETTING = /^\s+(?:- text: )?"(?<name>.*)"(?:: (?<use>[a-z]+)\??)?(?:\s+# (?<why>.*))?$/;

/** Such a note as a paragraph and a list, with the workbench's way to make the change. */
function inWords(text) {
  const [first, ...lines] = text.split("\n");
  const sentences = first
    .split(/(?<=[.:]) (?=[A-Z])/)
    .map((sentence) =>
      /`columns`/.test(sentence) && /^(To|Under|Settle|Give|If)\b/.test(sentence)
        ? "To change how a column is used, go to it and press Enter."
        : sentence,
    );
  const item = (line) => {
    const { name, use, why } = line.match(SETTING)?.groups ?? {};
    if (!name || !(use || why)) return h("li", withCode(line.trim()));
    const rival = USES[why?.replace(/^or /, "")];
    const reason = rival && USES[use] ? `${USES[use][0]}, or ${rival[0]}`.toLowerCase() : why;
    return h("li", `“${name}”`, reason && `: ${reason}`);
  };
  return [h("p", withCode(sentences.join(" "))), lines.length > 0 && h("ul", lines.map(item))];
}

/** The columns that a note names. */
const columnsIn = (text) =>
  found.files
    .flatMap(({ columns }, file) => columns.map(({ heading }, id) => ({ file, id, heading })))
    .filter(({ heading }) => heading && text.includes(`"${heading.slice(0, 70)}`));

function goToColumn(file, id) {
  view.place.search = undefined;
  openList(`${file}`);
  goTo(id);
}

const commands = [
  { label: "Join with…", key: "M", when: inList("values"), run: joinValue },
  { label: "Change its use…", key: "Enter", when: isColumn, run: changeUse },
  {
    label: () => (view.current.groups ? "Stop grouping by it" : "Group people by it"),
    key: "p",
    when: canDivide,
    run: () => edit("set_groups", { heading: view.current.groups ? null : view.current.heading }),
  },
  {
    label: () => (view.current.breakdown ? "Stop comparing by it" : "Also compare by it…"),
    key: "c",
    when: () => canDivide() && !view.current.groups,
    run: compareBy,
  },
  { label: "Show it", key: "s", when: inList("masked"), run: () => treat("keep") },
  { label: "Mask it everywhere", key: "m", when: inList("masked"), run: () => treat("mask") },
  { label: "Leave it to be judged", key: "d", when: inList("masked"), run: () => treat("judge") },
  {
    label() {
      if (view.current.status === "waiting") return "Approve";
      return view.current.can_be_brought_back ? "Bring back" : "Exclude";
    },
    key: "e",
    when: () => inList("aside")() && (view.current.can_be_brought_back || !isOut(view.current)),
    run: () =>
      edit("set_excluded", {
        responses: view.targets.map(({ id }) => id),
        excluded: !view.current.can_be_brought_back,
      }),
  },
  {
    label: "Publish it: it does not ask that",
    key: "P",
    when: () => inList("aside")() && view.current.status === "refused",
    run: () => edit("publish", { responses: [view.current.id] }),
  },
  { label: "Change…", key: "Enter", when: inList("settings"), run: changeSetting },
].map((command) => ({ ...command, at: "row" }));

const columnChips = ({ role, use, groups, breakdown, divides, rival }) => [
  chip(use, PUBLISHED.includes(role) ? "agree" : "none"),
  groups && chip("the groups", "topic-1"),
  breakdown && chip("a breakdown", "topic-2"),
  divides && !groups && !breakdown && h("span.hint", "could divide people"),
  rival && h("span.hint", `may be: ${USES[rival][0].toLowerCase()}`),
];

// For each kind of list: its rows, its note, a row, and a row's details.
const KINDS = {
  file: {
    rows: (n) => found.files[n].columns.map((column, id) => ({ ...column, id, file: Number(n) })),
    about: (n) =>
      `${countOf(found.files[n].rows, "row")}, ${found.files[n].layout}. Blue columns are published.`,
    row: (column) => [
      h("p.text", column.heading || "(no heading)"),
      h("p.tags", columnChips(column)),
    ],
    detail: ({ heading, filled, distinct, values }) => [
      h("h2", heading),
      note(`${number(filled)} filled, ${number(distinct)} different`),
      buttons("row"),
      part(
        "Its commonest values",
        h(
          "ul.values",
          values.map(([text, n]) => h("li", h("span", text), number(n))),
        ),
      ),
    ],
  },
  notes: {
    rows: () =>
      [...found.problems, ...found.notes].map((text, id) => ({
        id,
        text,
        isDoubt: id < found.problems.length,
      })),
    about: () => "What was used, what was left out, and what may have been misread.",
    row: ({ text, isDoubt }) => [
      isDoubt && h("p.tags", chip("To check", "negative")),
      inWords(text),
    ],
    detail: ({ text }) => {
      const named = columnsIn(text).map(({ file, id, heading }) =>
        button({ label: heading, run: () => goToColumn(file, id) }, "choice"),
      );
      return named.length > 0 && part("Go to the column", named);
    },
  },
  values: {
    rows: () => found.values.map((value) => ({ ...value, id: `${value.breakdown} ${value.text}` })),
    about: () =>
      `One with fewer than ${found.settings.minimum_group} people is not named in the report. Join two spellings of one, or two small ones.`,
    row: ({ text, name, people, is_small }) => [
      h("p.text", text),
      h(
        "p.tags",
        chip(name),
        h("span.hint", countOf(people, "person", "people")),
        is_small && chip("Too small to show", "negative"),
      ),
    ],
    detail: ({ text }) => [h("h2", text), buttons("row")],
  },
  masked: {
    rows: () => masked.details?.map((each) => ({ ...each, id: `${each.text} ${each.mask}` })) ?? [],
    about: () =>
      "Readers see a mask in place of each. Show one that is the subject, or is no person.",
    row: ({ text, mask, count }) => [
      h("p.text", text),
      h(
        "p.tags",
        mask ? chip(mask, "none") : chip("shown", "agree"),
        count > 0 && h("span.hint", countOf(count, "response")),
      ),
    ],
    detail: ({ text, uses = [] }) => [
      h("h2", text),
      buttons("row"),
      uses.map((use) => h("blockquote.small", use)),
    ],
  },
  aside: {
    rows: setAside,
    about: () =>
      "None of these is analysed. Readers can open only non-answers and those in another language.",
    row: ({ text, status }) => [
      h("p.text", text),
      h("p.tags", chip(STATUSES[status], isOut({ status }) ? "negative" : "none")),
    ],
    detail: ({ text, place }) => [h("blockquote", text), note(place), buttons("row")],
  },
  settings: {
    rows: () =>
      Object.entries(SETTINGS).map(([id, label]) => ({
        id,
        label,
        value: `${found.settings[id]}`,
      })),
    about: () => "The other settings are in project.yaml.",
    row: ({ label, value }) => [note(label), h("p.text", value || "None")],
    detail: ({ label }) => [h("h2", label), buttons("row")],
  },
};
const kind = (list = view.place.list) => KINDS[list] ?? KINDS.file;

export const readingScreen = {
  name: "Reading",
  key: "r",
  commands: [...commands, { label: "Mask a word…", key: "h", at: "list", run: maskWord }],
  wordsOf: ({ heading, text, label }) => heading ?? text ?? label,
  get selects() {
    return ["masked", "aside"].includes(view.place.list);
  },

  async load() {
    // Finding names and refusals takes the language model, so it waits until it is asked for.
    if (needsModel(view.place.list) && masked.revision !== server.revision)
      masked = await fetchView("masked");
    if (found.revision !== server.revision) found = await fetchView("files");
  },

  opening(list) {
    if (needsModel(list) && masked.revision !== server.revision) {
      masked = {};
      whileBusy(load);
    }
  },

  lists: () => [
    ...found.files.map(({ source, columns }, n) => ({
      id: `${n}`,
      label: source,
      count: columns.length,
      under: "Columns of",
    })),
    {
      id: "notes",
      label: found.problems.length ? "To check" : "Notes",
      count: found.problems.length || undefined,
      under: "All files",
    },
    {
      id: "values",
      label: found.values.some((value) => value.is_small) ? "Groups: some too small" : "Groups",
      count: found.values.length,
      under: "All files",
    },
    { id: "masked", label: "Masked names and details", under: "All files" },
    { id: "aside", label: "Set aside", count: setAside().length, under: "All files" },
    { id: "settings", label: "Title and settings", under: "The report" },
  ],
  rows: (list) => kind(list).rows(list),
  heading: (list) => [h("h2", list.label), note(kind().about(list.id))],
  row: (item) => kind().row(item),
  detail: (item) => item && kind().detail(item),
  empty: ({ id }) =>
    id === "masked" && !masked.details ? h("p.waiting", "Looking for names.") : "There are none.",
};
