// The Coding screen: topics, key points, sides or tones, beside their responses.
// panes.js says what a screen must have, and coding_data.js what a facet and an option are.

import { Advice } from "./advice.js";
import { codebookCommands } from "./codebook.js";
import {
  FACETS,
  WHOLE,
  chips,
  coding,
  everyOption,
  loadCoding,
  options,
  responsesTo,
} from "./coding_data.js";
import { correct, correctionCommands, give, inFull, withdraw } from "./corrections.js";
import { ask, pick } from "./dialogs.js";
import { $, chip, countOf, h, marked, note, number, part } from "./dom.js";
import { countPeople } from "./headcount.js";
import { advance, button, buttons, draw, openList, view } from "./panes.js";
import { say } from "./saving.js";
import { searchFor } from "./search.js";
import { call } from "./server.js";

// The ids of lists that are not an option's. No option's id has a colon.
const QUEUE = ":queue"; // the least sure first
const ALL = ":all";
const NONE = ":none"; // responses with no option
const CHECKED = ":checked";
const NEW = ":new";
const PICKED = ":picked"; // see `picked`
const LEVELS = ["topics", "key_points"]; // the facets that are shown together, as a tree
const SUGGESTED = 4; // the most choices that get a digit
const LONGEST = 600; // characters of a response that its row shows

let question = null;
let facet = "topics";
let advice = null;
let found = []; // the question's responses that fit the search
let total = 0; // the question's responses, whatever the search
let search = null; // as `searchFor` gives it
let isSearchStale = false; // Back or Forward has changed the search, which has yet to be run
let picked = null; // {label, ids, from}: a list to look through, made for one correction

const option = (id = view.place.list) => everyOption(facet, question).get(id);
/** The facets that the open question has. */
const facets = () => {
  const some = responsesTo(question)[0] ?? {};
  return question === WHOLE
    ? ["workshop_topics"]
    : ["topics", "key_points", "side", "tone"].filter((f) => some[f]);
};
const isTree = () => LEVELS.includes(facet);
/** The similar responses on offer, unless there has been an edit since they were found. */
const offer = () => (advice.offer?.revision === coding.revision ? advice.offer : null);
const isShown = () => view.screen === codingScreen && view.isReady;

/** Start the server's advice on the open question and facet, in place of any earlier. */
function advise() {
  function shown() {
    if (!isShown()) return { ids: [], cursor: 0, isQueue: false };
    const { index, list } = view.place;
    return { ids: view.rows.map(({ id }) => id), cursor: index, isQueue: list === QUEUE };
  }
  const mine = new Advice(facet, question, shown, () => mine === advice && isShown() && draw());
  advice = mine;
}

function turnTo(newQuestion, newFacet) {
  question = newQuestion;
  facet = facets().includes(newFacet) ? newFacet : facets()[0];
  picked = null;
  advise();
  openList(view.place.list === QUEUE ? QUEUE : ALL);
}

const isNew = ({ id }) => coding.unchecked.has(id);

function sizeOf(question) {
  const responses = responsesTo(question);
  const fresh = responses.filter(isNew).length;
  return number(responses.length) + (fresh ? `, ${number(fresh)} new` : "");
}

function chooseQuestion() {
  const all = coding.questions.length > 1 ? [{ id: WHOLE, text: "All questions together" }] : [];
  const named = ({ id, text }) => ({ id, label: text, hint: sizeOf(id) });
  pick("Code the answers to", [...coding.questions, ...all].map(named), ({ id }) =>
    turnTo(id, facet),
  );
}

function find(text) {
  Object.assign(view.place, { id: null, index: 0 });
  searchFor(text, showFound);
}

function showFound(patterns) {
  search = patterns;
  if (isShown()) draw();
}

/** Where the response under the cursor might belong instead, or every side or tone. */
function suggestions(response) {
  if (!response || view.place.selected.size) return [];
  if (FACETS[facet].values) return options(facet, question);
  const likely = (advice.likely.get(response.id) ?? []).map((id) => option(id));
  // One that it has gained since leaves a gap, so that no digit changes its meaning.
  return likely.map((each) => each && !each.hide && !response[facet].includes(each.id) && each);
}

function confirm() {
  const responses = view.targets;
  advance();
  correct(responses, facet, (now) => now, "Confirmed ….");
}

/** Make a topic or key point of the selection, or else of all that the search found. */
function makeNew() {
  const { noun } = FACETS[facet];
  const isOfSearch = search && !view.place.selected.size;
  const responses = isOfSearch ? view.rows : view.targets;
  const help = facet === "key_points" && "Leave it empty to use a participant's words.";
  const make = (made, isAdded) => give(facet, { id: "", label: made, made }, isAdded, responses);
  ask({ title: `A new ${noun}, of ${countOf(responses.length, "response")}`, help }, (made) => {
    if (codingScreen.within(facet) || !responses.some((r) => r[facet].length))
      return make(made, false);
    const ways = [
      { label: `Add it to the ${noun}s that they have`, isAdded: true },
      { label: `Move them out of those`, isAdded: false },
    ];
    pick(`Some have a ${noun} already`, ways, ({ isAdded }) => make(made, isAdded));
  });
}

/** Open a list of these responses, all selected. `from` is the option that they would leave. */
function lookThrough(label, ids, from, offer) {
  picked = { label, ids, from, offer, back: { ...view.place } };
  openList(PICKED, ids);
}

async function split() {
  const { id, label } = option();
  const asked = { facet, question, responses: view.rows.map((response) => response.id) };
  const { responses } = await call("split", asked).catch((error) => {
    say(error.message, true);
    return {};
  });
  if (!responses || !isShown()) return;
  if (!responses.length) return say("These responses do not fall into two parts.");
  lookThrough(`A part of ${label}`, responses, id);
  say("Unselect any that should stay, with x. Then press n to name the part, or m to move it.");
}

function takeOffer({ change, message }, responses) {
  correct(responses, facet, change, message);
}

// For each digit, a command that moves to a suggestion, and one with Shift that adds to it.
const suggestionCommands = Array.from({ length: SUGGESTED }, (_, n) => {
  const chosen = () => suggestions(view.current)[n];
  return [
    {
      label: () => `Move to ${chosen().label}`,
      key: `${n + 1}`,
      when: chosen,
      run: () => give(facet, chosen()),
    },
    {
      label: () => `Add to ${chosen().label}`,
      key: `Shift+${n + 1}`,
      when: () => chosen() && FACETS[facet].none,
      run: () => give(facet, chosen(), true),
    },
  ];
});
// A long response often has one topic too many, so each of its own has a digit as well.
const removable = (response) =>
  response?.[facet].length > 1 && !view.place.selected.size
    ? response[facet].map((id) => option(id))
    : [];
const takeOutCommands = Array.from({ length: SUGGESTED }, (_, n) => {
  const chosen = () => removable(view.current)[n];
  return {
    label: () => `Take out of ${chosen().label}`,
    key: `${n + SUGGESTED}`,
    when: chosen,
    run: () => withdraw(facet, chosen()),
  };
});
const isChoosingSimilar = () => view.place.list === PICKED && picked.offer;
const commands = [
  { label: "It is right", key: "y", at: "row", when: () => view.current, run: confirm },
  ...correctionCommands(() => facet),
  {
    label: () => `New ${FACETS[facet].noun}…`,
    key: "n",
    at: "row",
    when: () => view.current && FACETS[facet].none,
    run: makeNew,
  },
  ...suggestionCommands.flat(),
  ...takeOutCommands,
  {
    label: "Do the same to those selected",
    key: ".",
    at: "list",
    when: () => isChoosingSimilar() && view.current,
    run: () => takeOffer(picked.offer, view.targets),
  },
  {
    label: "Do the same",
    key: ".",
    at: "offer",
    when: offer,
    run: () => takeOffer(offer(), offer().responses),
  },
  {
    label: "Choose among them",
    key: ",",
    at: "offer",
    when: offer,
    run() {
      const ids = offer().responses.map(({ id }) => id);
      lookThrough("Similar responses", ids, codingScreen.within(facet), offer());
    },
  },
  {
    label: "Go back",
    key: "Escape",
    at: "list",
    when: () => view.place.list === PICKED,
    run() {
      goBack();
      draw();
    },
  },
  ...codebookCommands(() => ({ facet, question, option: option() })),
  {
    label: "Split",
    key: "S",
    at: "list",
    when: () => option() && FACETS[facet].none && view.rows.length > 3,
    run: split,
  },
  { label: "Check the least sure first", key: "u", run: () => openList(QUEUE) },
  { label: "Choose a question", key: "q", run: chooseQuestion },
  {
    label: "Switch between topics, key points, sides and tones",
    key: "v",
    run: () => turnTo(question, facets()[facets().indexOf(facet) + 1]),
  },
  {
    label: "Search the responses",
    key: "/",
    run() {
      openList(ALL);
      $("search").select();
      $("search").focus();
    },
  },
];

function goBack() {
  Object.assign(view.place, picked.back, { selected: new Set() });
  picked = null;
}

/** The section that offers the last correction for similar responses. */
function offerSection() {
  const { responses, count } = offer();
  const message = offer().message.replace("…", countOf(count, "response"));
  const title = countOf(responses.length, "similar response");
  const texts = h(
    "ul",
    responses.map(({ text }) => h("li", text.slice(0, LONGEST))),
  );
  return h("section.offer", h("h3", title), note(message), buttons("offer"), texts);
}

/** By the id of each list, how many of these responses it holds. */
function countByList(responses) {
  const counts = new Map();
  const add = (id) => counts.set(id, (counts.get(id) ?? 0) + 1);
  for (const response of responses) {
    for (const each of isTree() ? LEVELS : [facet]) response[each]?.forEach(add);
    if (isNew(response)) add(NEW);
    if (!response[facet].length) add(NONE);
    if (response.sure[facet]) add(CHECKED);
  }
  return counts;
}

/** A list for each topic, followed by those of its key points; or one for each side or tone. */
function optionLists() {
  const { title, none } = FACETS[facet];
  const parents = options(isTree() ? "topics" : facet, question);
  const points = isTree() ? options("key_points", question) : [];
  const pointsOf = (topic, under) =>
    points
      .filter((point) => point.topic === topic)
      .map((point) => ({ ...point, under, isNested: Boolean(topic) }));

  // Topics with no broad topic come first, under a plain heading.
  parents.sort((a, b) => Number(Boolean(a.under)) - Number(Boolean(b.under)));
  const plainHeading = isTree() ? "Topics and key points" : title;
  const lists = [];
  for (const [under, members] of Map.groupBy(parents, (each) => each.under || plainHeading)) {
    for (const each of members) lists.push({ ...each, under }, ...pointsOf(each.id, under));
  }
  lists.push(...pointsOf(null, "Key points with no topic"));
  if (none) lists.push({ id: NONE, label: none, colour: "none", under: "The rest" });
  return lists;
}

export const codingScreen = {
  name: "Coding",
  key: "c",
  selects: true,
  commands,
  search: find,
  facet: () => facet,
  // The topic or key point whose responses are open, if any.
  within: (asked) => asked === facet && (view.place.list === PICKED ? picked.from : option()?.id),
  likely: (response, asked) => (asked === facet && advice.likely.get(response.id)) || [],

  async load() {
    await loadCoding();
    if (!coding.questions.length) throw new Error("No open question has a response to code.");
    if (advice?.loads === coding.loads) return advice.keepUp();
    const isThere = coding.questions.some(({ id }) => id === question);
    if (!isThere && !(question === WHOLE && coding.questions.length > 1))
      question = coding.questions[0].id;
    if (!facets().includes(facet)) facet = facets()[0] ?? "topics";
    advise();
    if (isSearchStale) searchFor(this.place.search ?? "", showFound);
    isSearchStale = false;
  },

  opening(list) {
    // In the tree, to open a topic or a key point is to work on that level.
    const level = LEVELS.find((each) => isTree() && everyOption(each, question).has(list));
    if (level && level !== facet) {
      facet = level;
      advise();
    }
    advice.offer = null;
    if (list !== PICKED) picked = null;
    if (list === QUEUE && advice.queue) {
      advice.queue = advice.queue.filter((id) => !coding.responses.get(id).sure[facet]);
    }
  },

  whereabouts: () => ({ question, facet }),

  returnTo(address) {
    question = address.question ?? question;
    facet = address.facet in FACETS ? address.facet : facet;
    advice = null;
    picked = null;
    isSearchStale = true;
  },

  corrected(correction) {
    if (picked && isShown()) goBack();
    if (correction.facet === facet) advice.follow(correction);
  },

  undone() {
    if (coding.changed.length) view.place.id = coding.changed[0];
  },

  scope() {
    const text =
      coding.questions.find(({ id }) => id === question)?.text ?? "All questions together";
    const tab = (each) =>
      button(
        { label: FACETS[each].title, run: () => turnTo(question, each) },
        each === facet ? "on" : "",
      );
    return [
      button({ label: text, key: "q", run: chooseQuestion }, "question"),
      h("div.facets", facets().map(tab), facets().length > 1 && h("kbd", "v")),
      buttons("scope"),
      coding.lost > 0 &&
        note(`${countOf(coding.lost, "correction")} in topics.yaml found no response.`),
      coding.unchecked.size > 0 &&
        note(`${countOf(coding.unchecked.size, "new response")} in all, to check.`),
    ];
  },

  lists() {
    const all = responsesTo(question);
    total = all.length;
    found = search ? all.filter(search.fits) : all;
    const counts = countByList(found);
    const listed = optionLists();
    const most = Math.max(1, ...listed.map(({ id }) => counts.get(id) ?? 0));
    const checked = counts.get(CHECKED) ?? 0;
    return [
      { id: QUEUE, label: "Least sure first", key: "u", count: found.length - checked },
      {
        id: ALL,
        label: search ? "All that match" : "All responses",
        key: "/",
        count: found.length,
      },
      { id: CHECKED, label: "Checked by you", count: checked },
      ...(counts.has(NEW) ? [{ id: NEW, label: "New", count: counts.get(NEW) }] : []),
      ...(picked ? [{ id: PICKED, label: picked.label, count: picked.ids.length }] : []),
      ...listed.map((each) => ({
        ...each,
        count: counts.get(each.id) ?? 0,
        share: (counts.get(each.id) ?? 0) / most,
      })),
    ];
  },

  rows(list) {
    if (list === ALL) return found;
    if (list === NEW) return found.filter(isNew);
    if (list === CHECKED) return found.filter((response) => response.sure[facet]);
    if (list === NONE) return found.filter((response) => !response[facet].length);
    if (list !== QUEUE && list !== PICKED)
      return found.filter((response) => response[facet].includes(list));
    const fits = new Set(found);
    const ids = list === QUEUE ? (advice.queue ?? []) : picked.ids;
    return ids.map((id) => coding.responses.get(id)).filter((response) => fits.has(response));
  },

  empty(list) {
    if (list.id === QUEUE && !advice.queue) return h("p.waiting", "Finding the least sure.");
    return search ? "No response here has those words." : "There are no responses here.";
  },

  heading(list, rows) {
    $("search").placeholder = "Search these responses. Commas separate alternatives: bus, tram";
    const people = countPeople(rows);
    const from = people < rows.length ? ` from ${countOf(people, "person", "people")}` : "";
    let size = countOf(rows.length, "response") + from;
    if (list.id === QUEUE) {
      const checked = view.lists.find(({ id }) => id === CHECKED).count;
      size = `${number(checked)} of ${number(found.length)} checked.`;
      size += ` Errors are thickest in the first ${number(Math.ceil(total / 10))}.`;
    }
    return [
      h("h2", list.colour && h(`i.dot.${list.colour}`), list.label),
      note(
        size,
        list.ownLabel && " · in your words",
        list.keywords?.length > 0 && ` · keywords: ${list.keywords.join(", ")}`,
      ),
      list.id === NEW && note("These came after the coding was pinned. Confirm or correct each."),
      list.description && h("p", list.description),
    ];
  },

  row(response) {
    const isPlain = response[facet].length === 1 && response[facet][0] === view.place.list;
    return [
      h("p.text", marked(response.text.slice(0, LONGEST), search?.marks)),
      h(
        "p.tags",
        isNew(response) && chip("New", "new"),
        !isPlain && view.place.list !== NONE && chips(response, facet),
        response.sure[facet] && h("span.sure", "✓ Checked"),
      ),
    ];
  },

  detail(response) {
    const { size } = view.place.selected;
    const choice = (command, { label, colour }) =>
      button({ ...command, label: [h(`i.dot.${colour}`), label] }, "choice");
    const likely = suggestions(response).map(
      (each, n) =>
        each && choice({ ...suggestionCommands[n][0], shifted: suggestionCommands[n][1] }, each),
    );
    const held = removable(response)
      .slice(0, SUGGESTED)
      .map((each, n) => choice(takeOutCommands[n], each));
    const shown = [question === WHOLE ? facet : "topics", "key_points", "side", "tone"];
    return [
      response && inFull(response, shown, marked(response.text, search?.marks)),
      likely.some(Boolean) &&
        part(FACETS[facet].none ? "Move to, or with Shift add to" : `Set its ${facet}`, likely),
      held.length > 0 && part("Take out of", held),
      response &&
        part(size ? `${countOf(size, "response")} selected` : "This response", buttons("row")),
      offer() && offerSection(),
    ];
  },
};
