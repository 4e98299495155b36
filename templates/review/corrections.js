// Correcting responses, as the Coding and Spot check screens both do.

import { FACETS, chips, coding, everyOption, options } from "./coding_data.js";
import { ask, pick } from "./dialogs.js";
import { chip, countOf, h, note } from "./dom.js";
import { advance, view } from "./panes.js";
import { edit } from "./saving.js";

// Ways to change a response's list of ids. In the list of one topic, a move leaves only that one.
const moving = (to, from) => (now) =>
  from && now.includes(from) ? now.map((id) => (id === from ? to : id)) : [to];
const adding = (id) => (now) => [...now, id];
const removing = (id) => (now) => now.filter((each) => each !== id);
const unquoted = (label) => label.replace(/^“(.*)”$/, "$1");

/**
 * Save a correction. `change` turns a response's list of ids into its new one. `message` has
 * "…" for the number of responses. With `made`, the id "" is a new option with that label.
 */
export function correct(responses, facet, change, message, made) {
  const ids = responses.map(({ id }) => id);
  const was = new Set(); // where they were, with "" for nowhere: similar ones are sought there
  // Worked out only when its turn comes, since an earlier edit may still be on its way.
  const parameters = () => {
    const values = {};
    for (const id of ids) {
      const now = coding.responses.get(id)?.[facet] ?? [];
      values[id] = [...new Set(change(now))].filter((each) => each !== null);
      if (values[id].join() === now.join()) continue;
      const lost = now.filter((each) => !values[id].includes(each));
      for (const each of lost.length ? lost : now) was.add(each);
      if (!now.length) was.add("");
    }
    return {
      facet,
      values,
      new: made,
      message: message.replace("…", countOf(ids.length, "response")).slice(0, 500),
    };
  };
  const { screen } = view;
  return edit("assign", parameters, (answer) => {
    const again = (now) => change(now).map((id) => (id === "" ? answer.made : id));
    screen.corrected?.({ facet, ids, was: [...was], change: again, message });
  });
}

/** Move or add responses to an option. Its id is null for none, or "" for a new one, `made`. */
export function give(facet, { id, label, made }, isAdded = false, responses = view.targets) {
  const { noun, values } = FACETS[facet];
  const from = view.screen.within?.(facet);
  const name = made ?? unquoted(label);
  const where = name ? `“${name}”` : `a new ${noun}`;
  const message = values
    ? `Set the ${noun} of … to ${id}.`
    : `${isAdded ? "Added" : "Moved"} … to ${where}.`;
  if (!isAdded && facet === view.screen.facet?.()) advance();
  return correct(responses, facet, isAdded ? adding(id) : moving(id, from), message, made);
}

/** Ask which option to give the targets, with the likeliest first. */
function choose(facet, isAdded) {
  const responses = view.targets;
  const { noun, none, values } = FACETS[facet];
  const likely = view.screen.likely?.(responses[0], facet) ?? [];
  const rank = ({ id }) => (likely.includes(id) ? likely.indexOf(id) : likely.length);
  const choices = options(facet, responses[0].question).map((its) => ({ hint: its.under, ...its }));
  if (none) choices.sort((a, b) => rank(a) - rank(b));
  if (none && !isAdded) choices.push({ id: null, label: none, colour: "none" });
  const these = countOf(responses.length, "response");
  const title = values
    ? `The ${noun} of ${these}`
    : `${isAdded ? "Add" : "Move"} ${these} to a ${noun}`;
  const create = none && ((made) => ({ id: "", made, label: `New ${noun}: ${made}` }));
  pick(title, choices, (option) => give(facet, option, isAdded, responses), create);
}

/** Take the responses out of one topic or key point. */
export function withdraw(facet, { id, label }, responses = view.targets) {
  if (id === view.screen.within?.(facet)) advance();
  correct(responses, facet, removing(id), `Took … out of “${unquoted(label)}”.`);
}

function takeOut(facet) {
  const responses = view.targets;
  const all = everyOption(facet, responses[0].question);
  const from = view.screen.within?.(facet);
  const held = from ? [from] : [...new Set(responses.flatMap((response) => response[facet]))];
  const take = (option) => withdraw(facet, option, responses);
  const choices = held.map((id) => all.get(id));
  if (choices.length === 1) take(choices[0]);
  else pick("Take out of", choices, take);
}

function exclude() {
  const responses = view.targets.map(({ id }) => id);
  advance();
  edit("exclude", { responses });
}

export function maskWord() {
  const help = "It becomes [name] everywhere in the report.";
  ask({ title: "Mask a name or word", value: `${getSelection()}`.trim(), help }, (text) =>
    edit("set_privacy", { texts: [text], treat: "mask" }),
  );
}

/** The commands on responses. `main()` gives the facet that Move and Add are about. */
export function correctionCommands(main) {
  const isOfOneQuestion = () => view.targets.every((r) => r.question === view.current.question);
  const has = (facet) => view.current && view.targets.every((response) => response[facet]);
  const hasSeveral = () => view.current && FACETS[main()].none;
  return [
    { label: "Move to…", key: "m", when: () => has(main()), run: () => choose(main()) },
    { label: "Add to…", key: "a", when: hasSeveral, run: () => choose(main(), true) },
    {
      label: "Take out",
      key: "d",
      when: () => hasSeveral() && view.targets.some((response) => response[main()]?.length),
      run: () => takeOut(main()),
    },
    {
      label: "Add a topic…",
      key: "T",
      when: () => !main().endsWith("topics") && has("topics"),
      run: () => choose("topics", true),
    },
    {
      label: "Key point…",
      key: "p",
      when: () => main() !== "key_points" && has("key_points") && isOfOneQuestion(),
      run: () => choose("key_points"),
    },
    { label: "Side…", key: "s", when: () => has("side"), run: () => choose("side") },
    { label: "Tone…", key: "t", when: () => has("tone"), run: () => choose("tone") },
    { label: "Exclude", key: "e", when: () => view.current, run: exclude },
    { label: "Mask a word…", key: "h", run: maskWord },
  ].map((command) => ({ ...command, at: "row" }));
}

/** A response in full, and how it is coded in each of `facets`. */
export function inFull(response, facets, text = response.text) {
  const row = (facet) => [
    h("dt", FACETS[facet].values ? FACETS[facet].title.slice(0, -1) : FACETS[facet].title),
    h("dd", chips(response, facet), response.sure[facet] && h("span.sure", "✓ Checked")),
  ];
  return [
    coding.unchecked.has(response.id) && h("p.tags", chip("New", "new")),
    h("blockquote", text),
    response.original && h("p.note.original", h("strong", "As typed: "), response.original),
    note([...response.groups, response.place].join(" · ")),
    h("dl", facets.filter((facet) => response[facet]).map(row)),
  ];
}
