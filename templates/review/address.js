// The open screen, list and row are kept in the address, so that Reload, Back and Forward work.

// A change of screen, or of one of these, is a step in the browser's history. A change of row is not.
const STEPS = ["question", "facet", "list"];

export const nameOf = (screen) => screen.name.toLowerCase().replace(" ", "-");

/** @returns {Record<string, string>} screen, and perhaps question, facet, list, row and search */
export function readAddress() {
  const [screen, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), screen };
}

let timer;

export function writeAddress(screen, place) {
  const last = readAddress();
  const keys = { ...screen.whereabouts?.(), list: place.list, row: place.id, search: place.search };
  const given = Object.entries(keys).filter(([, value]) => value !== undefined && value !== null);
  const address = `#${nameOf(screen)}?${new URLSearchParams(given)}`;
  const isStep = last.screen !== nameOf(screen) || STEPS.some((key) => last[key] !== keys[key]);
  clearTimeout(timer);
  if (isStep && last.list !== undefined && !place.isRestored) history.pushState(null, "", address);
  else if (isStep) history.replaceState(null, "", address);
  // Browsers limit how often the address may change, and a held key would pass that.
  else timer = setTimeout(() => history.replaceState(null, "", address), 100);
  place.isRestored = false;
}

addEventListener("popstate", () => clearTimeout(timer));
