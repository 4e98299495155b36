// Searching responses. Every word must be there, in some form. Commas separate alternatives.

import { call } from "./server.js";

const LETTER = "[\\p{L}\\p{N}]";
let latest = ""; // so that the answer to an earlier search is ignored

/**
 * Call `show` with {fits, marks}: a test of a response, and a pattern of the words to mark. That is
 * done at once, and again if the server knows other forms of the words. With no words it gets null.
 */
export async function searchFor(text, show) {
  latest = text;
  const wordsOf = (phrase) => phrase.toLowerCase().match(new RegExp(`${LETTER}+`, "gu"));
  const phrases = text.split(",").map(wordsOf).filter(Boolean);
  const words = phrases.flat();
  if (!words.length) return show(null);
  show(patterns(phrases, () => []));
  const { forms } = await call("forms", { words }).catch(() => ({}));
  const addsForms = forms?.some((its, n) => its.some((form) => !form.startsWith(words[n])));
  if (addsForms && latest === text) show(patterns(phrases, (word) => forms[words.indexOf(word)]));
}

function patterns(phrases, formsOf) {
  const source = (word) => `(?<!${LETTER})(?:${[word, ...formsOf(word)].join("|")})${LETTER}*`;
  const any = phrases.map((words) => words.map((word) => new RegExp(source(word), "iu")));
  return {
    fits: ({ text }) => any.some((all) => all.every((word) => word.test(text))),
    marks: new RegExp(phrases.flat().map(source).join("|"), "giu"),
  };
}
