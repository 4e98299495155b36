// The three panes that every screen fills: its lists, the rows of one, and the details of one row.
//
// A screen has a `name`, a `key`, `commands`, and these functions:
//   load()               fetch what it shows, if that has changed
//   lists()              [{id, label, count, and perhaps share, colour, under, key}]
//   rows(list)           objects with an `id`
//   row(item), detail(item), heading(list, rows), and perhaps scope() and empty(list): elements
//   search(text)         if it searches for itself; or else wordsOf(item), to have its rows searched
//   whereabouts(), returnTo(address)   if there is more to its place than a list and a row
//   opening(list), corrected(correction), undone()   if it needs to know of those events
// A command is {label, run, and perhaps key, when, at, shifted}. `at` names the place for its
// button, and `shifted` is the command for a click with Shift.

import { writeAddress } from "./address.js";
import { $, fill, h, number } from "./dom.js";

const pageSize = () => view.screen.pageSize ?? 50; // rows

export const view = {
  screen: null,
  isReady: false,
  lists: [],
  rows: [],
  /** The screen's open list, the row under its cursor, and its selection. */
  get place() {
    return (this.screen.place ??= { list: null, id: null, index: 0, selected: new Set() });
  },
  get current() {
    return this.rows[this.place.index];
  },
  /** What a command acts on: the selection, or else the row under the cursor. */
  get targets() {
    const { selected } = this.place;
    if (selected.size) return this.rows.filter(({ id }) => selected.has(id));
    return this.current ? [this.current] : [];
  },
};

export const applies = (command) => !command.when || Boolean(command.when());
export const labelOf = ({ label }) => (typeof label === "function" ? label() : label);

export function button(command, kind = "") {
  const onclick = (event) => {
    $("rows").focus({ preventScroll: true });
    const shifted = event.shiftKey && command.shifted;
    (shifted && applies(shifted) ? shifted : command).run();
  };
  const key = command.key && h("kbd", command.key);
  return h(`button.${kind}`, { onclick }, h("span", labelOf(command)), key);
}

/** The buttons of the screen's commands that belong at this place and apply now. */
export function buttons(at) {
  const shown = view.screen.commands.filter((command) => command.at === at && applies(command));
  return (
    shown.length > 0 &&
    h(
      `div.buttons.${at}`,
      shown.map((command) => button(command)),
    )
  );
}

export function draw() {
  const { screen, place } = view;
  view.isReady = true;
  view.lists = screen.lists();
  const list = view.lists.find(({ id }) => id === place.list) ?? view.lists[0];
  place.list = list.id;
  view.rows = searched(screen.rows(list.id));
  const found = view.rows.findIndex(({ id }) => `${id}` === `${place.id}`);
  place.index = found >= 0 ? found : Math.max(0, Math.min(place.index, view.rows.length - 1));
  if (place.selected.size) {
    place.selected = new Set(view.rows.map(({ id }) => id).filter((id) => place.selected.has(id)));
  }
  fill($("scope"), screen.scope?.());
  fill($("lists"), view.lists.map(listEntry));
  fill($("heading"), screen.heading(list, view.rows), buttons("list"));
  $("search").hidden = !(screen.search || screen.wordsOf);
  if (screen.wordsOf) $("search").placeholder = "Search this list";
  if ($("search").value !== (place.search ?? "")) $("search").value = place.search ?? "";
  $("empty").hidden = view.rows.length > 0;
  fill($("empty"), view.rows.length ? [] : whyEmpty(list));
  drawRows();
  drawCursor();
}

function searched(rows) {
  const { screen, place } = view;
  if (!screen.wordsOf || !place.search) return rows;
  const words = place.search.toLowerCase().split(" ");
  return rows.filter((row) =>
    words.every((word) => screen.wordsOf(row).toLowerCase().includes(word)),
  );
}

function whyEmpty(list) {
  const { screen, place } = view;
  if (screen.wordsOf && place.search) return "Nothing in this list has those words.";
  return screen.empty?.(list) ?? "There is nothing here.";
}

export function search(text) {
  view.place.search = text || undefined;
  if (view.screen.search) view.screen.search(text);
  else draw();
}

/** In place of a screen that cannot be shown yet. */
export function drawMessage(...message) {
  Object.assign(view, { isReady: false, rows: [], lists: [] });
  for (const id of ["scope", "lists", "heading", "rows", "pages", "detail"]) fill($(id));
  $("rows").removeAttribute("aria-activedescendant");
  $("search").hidden = true;
  fill($("empty"), message).hidden = false;
}

function listEntry(list, n) {
  const isOpen = list.id === view.place.list;
  const onclick = () => {
    $("rows").focus();
    openList(list.id);
  };
  return [
    list.under && list.under !== view.lists[n - 1]?.under && h("h2", list.under),
    h(
      `button.list.${list.colour ?? ""}.${list.isNested ? "nested" : ""}`,
      { "aria-current": isOpen, tabindex: isOpen ? 0 : -1, title: list.label, onclick },
      h("span.label", list.label),
      list.key && h("kbd", list.key),
      list.count !== undefined && h("span.count", number(list.count)),
      list.share !== undefined && h("i.bar", { style: `width: ${100 * list.share}%` }),
    ),
  ];
}

let first = 0; // the index of the first row on the page

function drawRows() {
  const { rows, place, screen } = view;
  first = place.index - (place.index % pageSize());
  const row = (item, n) => {
    const onclick = (event) => click(first + n, event);
    const tick = screen.selects && h("i.tick");
    return h(
      "div.row",
      { id: `row-${n}`, role: "option", onclick },
      tick,
      h("div", screen.row(item)),
    );
  };
  fill($("rows"), rows.slice(first, first + pageSize()).map(row));
}

export function drawCursor() {
  const { rows, place, screen } = view;
  // While the rows are still on their way, the one that is waited for stays the place.
  if (rows.length) place.id = view.current.id;
  if (screen.name) writeAddress(screen, place);
  if (place.index < first || place.index >= first + pageSize()) drawRows();
  [...$("rows").children].forEach((row, n) => {
    row.classList.toggle("current", first + n === place.index);
    row.setAttribute("aria-selected", place.selected.has(rows[first + n].id));
  });
  const turn = (label, to) => to >= 0 && to < rows.length && button({ label, run: () => goTo(to) });
  const last = Math.min(rows.length, first + pageSize());
  fill(
    $("pages"),
    place.selected.size > 0 && h("strong", `${number(place.selected.size)} selected`),
    rows.length > pageSize() && [
      h("span", `${number(first + 1)} to ${number(last)} of ${number(rows.length)}`),
      turn("Previous", first - pageSize()),
      turn("Next", first + pageSize()),
    ],
  );
  fill($("detail"), screen.detail(view.current));
  const row = $(`row-${place.index - first}`);
  if (row) $("rows").setAttribute("aria-activedescendant", row.id);
  else $("rows").removeAttribute("aria-activedescendant");
  row?.scrollIntoView({ block: "nearest" });
}

function click(index, event) {
  const { place, rows, screen } = view;
  if (screen.selects && event.shiftKey) {
    const [from, to] = [place.index, index].sort((a, b) => a - b);
    for (const { id } of rows.slice(from, to + 1)) place.selected.add(id);
  } else if (screen.selects && (event.ctrlKey || event.metaKey || event.target.matches(".tick"))) {
    toggle(rows[index].id);
  }
  goTo(index);
}

function toggle(id) {
  if (!view.place.selected.delete(id)) view.place.selected.add(id);
}

export function goTo(index) {
  view.place.index = Math.max(0, Math.min(index, view.rows.length - 1));
  drawCursor();
}

export function openList(id, selected = []) {
  Object.assign(view.place, { list: id, id: null, index: 0, selected: new Set(selected) });
  view.screen.opening?.(id);
  draw();
  $("lists").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}

/** Move on from the targets at once, so that the next key can act before they are saved. */
export function advance() {
  const { place, rows } = view;
  const done = new Set(view.targets.map(({ id }) => id));
  const next = rows.findIndex(({ id }, n) => n >= place.index && !done.has(id));
  place.selected.clear();
  goTo(next >= 0 ? next : place.index);
}

function extend(step) {
  const { place, rows } = view;
  for (const row of [view.current, rows[place.index + step]]) if (row) place.selected.add(row.id);
  goTo(place.index + step);
}

function stepList(step) {
  const next = view.lists[view.lists.findIndex(({ id }) => id === view.place.list) + step];
  if (next) openList(next.id);
}

const selecting = (label, key, change) => ({
  label,
  key,
  when: () => view.screen.selects && view.current,
  run() {
    change(view.place);
    drawCursor();
  },
});

export const moves = [
  { label: "Next row", key: "j", run: () => goTo(view.place.index + 1) },
  { label: "Previous row", key: "k", run: () => goTo(view.place.index - 1) },
  { label: "Ten rows on", key: "PageDown", run: () => goTo(view.place.index + 10) },
  { label: "Ten rows back", key: "PageUp", run: () => goTo(view.place.index - 10) },
  { label: "First row", key: "Home", run: () => goTo(0) },
  { label: "Last row", key: "End", run: () => goTo(Infinity) },
  { label: "Next list", key: "]", run: () => stepList(1) },
  { label: "Previous list", key: "[", run: () => stepList(-1) },
  selecting("Select this row", "x", (place) => toggle(place.id)),
  selecting("Select downwards", "J", () => extend(1)),
  selecting("Select upwards", "K", () => extend(-1)),
  selecting(
    "Select all",
    "*",
    (place) => (place.selected = new Set(view.rows.map(({ id }) => id))),
  ),
];
