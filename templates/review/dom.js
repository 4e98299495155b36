// Making elements. Text only ever becomes a text node, so nothing that people wrote is markup.

export const $ = /** @type {ElementById} */ ((id) => document.getElementById(id));

/**
 * Make an element, as in h("p.note", {onclick}, "text", child). The classes follow the tag, and the
 * attributes may be left out. Children may be nested in arrays, and falsy ones are skipped.
 */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (key === "style") element.style.cssText = value;
    else if (value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, children);
}

/** Replace an element's children, which are given as for `h`. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const numbers = new Intl.NumberFormat("en-GB");
export const number = (n) => numbers.format(n);
export const countOf = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
export const percent = (share) => `${Math.round(100 * share)}%`;

export const chip = (text, colour = "") => h(`span.chip.${colour}`, text);
export const note = (...text) => h("p.note", text);
export const part = (title, ...body) => h("section", h("h3", title), body);

/** A message of reportgen's, in which backticks stand round keys and commands. */
export const withCode = (text) =>
  text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));

/** `text`, with what the global `pattern` finds in it marked. */
export function marked(text, pattern) {
  const pieces = [];
  let at = 0;
  for (const found of pattern ? text.matchAll(pattern) : []) {
    pieces.push(text.slice(at, found.index), h("mark", found[0]));
    at = found.index + found[0].length;
  }
  return [...pieces, text.slice(at)];
}
