/** Loads the files under data/, each once and only when it is needed. */
Report.data = (() => {
  const scripts = new Map();
  const received = new Map();
  const prepared = new Map();

  function script(path) {
    if (!scripts.has(path)) {
      const src = `${Report.dom.root}${path}?v=${document.documentElement.dataset.stamp}`;
      const cause = Report.wording.say(
        "{path} is missing. If this report came as a zip file, extract all of it.",
        { path },
      );
      scripts.set(
        path,
        new Promise((load, reject) => {
          const error = () => reject(new Error(cause));
          document.head.append(Report.dom.make("script", { src, load, error }));
        }),
      );
    }
    return scripts.get(path);
  }

  /** The content of a file, after `prepare`, which runs only the first time. */
  function load(name, prepare = (content) => content) {
    if (!prepared.has(name)) {
      prepared.set(
        name,
        script(`data/${name}.js`).then(() => prepare(received.get(name))),
      );
    }
    return prepared.get(name);
  }

  /** Positions from the steps between them. */
  function positions(steps) {
    let position = 0;
    return steps.map((step) => (position += step));
  }

  const catalogue = () =>
    load("catalogue", (c) => ({ ...c, requests: new Set(positions(c.requests)) }));

  const map = (scope) =>
    load(`map/${scope}`, (file) => ({ ...file, responses: positions(file.responses) }));

  async function response(position) {
    const { textsAFile } = await catalogue();
    const file = await load(`text/${Math.floor(position / textsAFile)}`);
    const [text, points, drivers, flags, votes, made = []] = file[position % textsAFile];
    return { text, points, drivers, flags, votes, made };
  }

  /** Saves a search from waiting for text, unless there is too much to load it all. */
  async function preloadTexts() {
    const { tone, textsAFile } = await catalogue();
    const length = Math.ceil(tone.length / textsAFile);
    if (length <= 40) await Promise.all(Array.from({ length }, (_, file) => load(`text/${file}`)));
  }

  /** A named set of responses, or undefined if this edition of the report has no such set. */
  async function set(name) {
    const scope = name.split("/")[0];
    if (!(await catalogue()).scopes.includes(scope)) return undefined;
    for (const kind of ["sets", "terms"]) {
      const found = (await load(`${kind}/${scope}`)).find(([end]) => `${scope}/${end}` === name);
      if (!found) continue;
      const [, title, term, steps, counts, people, groups] = found;
      return { scope, title, term, members: positions(steps), counts, people, groups };
    }
    return undefined;
  }

  const receive = (name, content) => received.set(name, content);
  return Object.freeze({ script, load, receive, positions, catalogue, map, response, preloadTexts, set });
})();
