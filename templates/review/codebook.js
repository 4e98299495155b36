// Commands that change a topic or key point itself, or the whole list of them.

import { FACETS, WHOLE, coding, everyOption, options, responsesTo } from "./coding_data.js";
import { ask, pick } from "./dialogs.js";
import { h } from "./dom.js";
import { view } from "./panes.js";
import { edit } from "./saving.js";

const TO_LEARN_FROM = 10; // corrections, after which learning from them is offered

/** `open()` gives the facet, the question and the option whose list is open. */
export function codebookCommands(open) {
  const isTopics = () => open().facet.endsWith("topics");
  const isTopic = () => isTopics() && open().option;
  const isPoint = () => open().facet === "key_points" && open().option;
  const isEither = () => isTopic() || isPoint();
  const dropped = () =>
    [...everyOption(open().facet, open().question).values()].filter((its) => its.hide);
  const isProposal = () => responsesTo(open().question).some(({ side }) => side);
  const corrections = () => {
    const facets = open().question === WHOLE ? ["workshop_topics"] : ["topics", "key_points"];
    return responsesTo(open().question).filter(({ sure }) => facets.some((f) => sure[f])).length;
  };
  const change = (id, keys) => edit(isTopics() ? "change_topic" : "change_point", { id, ...keys });

  function rename() {
    const { id, label, ownLabel } = open().option;
    const help = isPoint() && "It is shown as your wording. Leave it empty to use a participant's.";
    ask({ title: `Rename ${label}`, value: isPoint() ? ownLabel : label, help }, (text) =>
      change(id, { label: text }),
    );
  }

  function describe() {
    const { id, label, description } = open().option;
    const help = "Readers see this on the topic's page.";
    ask({ title: `What belongs in ${label}?`, value: description, long: true, help }, (text) =>
      change(id, { description: text }),
    );
  }

  function merge() {
    const { facet, question, option } = open();
    const others = options(facet, question).filter(
      ({ id, side }) => id !== option.id && side === option.side,
    );
    pick(`Merge ${option.label} into`, others, ({ id }) =>
      edit("merge", { facet, question, id: option.id, into: id }, () => (view.place.list = id)),
    );
  }

  function putUnder() {
    const { facet, question, option } = open();
    const names = new Set(
      options(facet, question)
        .map(({ under }) => under)
        .filter(Boolean),
    );
    const choices = [
      ...[...names].map((under) => ({ label: under, under })),
      { label: "No broad topic", under: "" },
    ];
    const create = (under) => ({ label: `New broad topic: ${under}`, under });
    pick(
      `Put ${option.label} under`,
      choices,
      ({ under }) => edit("put_under", { ids: [option.id], under }),
      create,
    );
  }

  function putUnderTopic() {
    const { question, option } = open();
    pick(`Put ${option.label} under`, options("topics", question), ({ id }) =>
      edit("move_point", { id: option.id, topic: id }),
    );
  }

  function renameBroad() {
    const { facet, question, option } = open();
    const ids = options(facet, question)
      .filter(({ under }) => under === option.under)
      .map(({ id }) => id);
    const help = "Leave it empty, and its topics stand alone.";
    ask({ title: `Rename ${option.under}`, value: option.under, help }, (under) =>
      edit("put_under", { ids, under }),
    );
  }

  function setKeywords() {
    const { id, label, keywords } = open().option;
    const help =
      "Separate them with commas. Responses that have one join it, but for those you have checked.";
    ask({ title: `Keywords of ${label}`, value: keywords.join(", "), help }, (text) =>
      edit("set_keywords", { id, keywords: text.split(",") }),
    );
  }

  function takeSpreadsheet(closed) {
    const { question } = open();
    const input = h("input", { type: "file", accept: ".xlsx,.xls,.ods,.csv,.tsv" });
    input.onchange = () => {
      const [file] = input.files;
      const reader = new FileReader();
      reader.onload = () => {
        const dataUrl = String(reader.result);
        const content = dataUrl.slice(dataUrl.indexOf(",") + 1);
        edit("take_spreadsheet", {
          name: file.name,
          content,
          question: question === WHOLE ? null : question,
          closed,
        });
      };
      reader.readAsDataURL(file);
    };
    input.click();
  }

  return [
    { label: "Rename", key: "r", at: "list", when: isEither, run: rename },
    { label: "Describe", key: "D", at: "list", when: isTopic, run: describe },
    { label: "Merge into…", key: "M", at: "list", when: isEither, run: merge },
    { label: "Put under…", key: "U", at: "list", when: isTopic, run: putUnder },
    { label: "Put under…", key: "U", at: "list", when: isPoint, run: putUnderTopic },
    {
      label: "Rename its broad topic",
      key: "R",
      at: "list",
      when: () => isTopic()?.under,
      run: renameBroad,
    },
    {
      label: "Drop",
      key: "X",
      at: "list",
      when: isEither,
      run: () => change(open().option.id, { hide: true }),
    },
    {
      label: "Use its words",
      key: "w",
      at: "row",
      when: () => isPoint() && view.current,
      run: () => change(open().option.id, { source: view.current.id }),
    },
    { label: "Set this topic's keywords", key: "W", when: isTopic, run: setKeywords },
    {
      label: () => `Bring back a dropped ${FACETS[open().facet].noun}`,
      when: () => dropped().length,
      run: () => pick("Bring back", dropped(), ({ id }) => change(id, { hide: false })),
    },
    { label: "Import an edited report.xlsx", run: () => takeSpreadsheet(coding.closed) },
    {
      label: "Import a codebook: only its codes exist",
      when: isTopics,
      run: () => takeSpreadsheet(true),
    },
    {
      label: "Import a codebook, and let other topics be found",
      when: isTopics,
      run: () => takeSpreadsheet(false),
    },
    {
      label: () =>
        coding.closed
          ? "Open the codebook to new topics"
          : "Close the codebook: only these topics exist",
      run: () => edit("close", { closed: !coding.closed }),
    },
    {
      label: () =>
        corrections() ? "Learn from my corrections" : "Sort afresh all that you have not touched",
      key: "L",
      // It gets a button only once there is enough to learn from.
      get at() {
        return corrections() >= TO_LEARN_FROM && "scope";
      },
      when: () => FACETS[open().facet].none,
      run: () => edit("sort_afresh", { question: open().question || null }),
    },
    {
      label: () => (isProposal() ? "This is not a proposal" : "Treat as a proposal, with sides"),
      get at() {
        return isProposal() && "scope";
      },
      when: () => open().question !== WHOLE,
      run: () => edit("set_proposal", { question: open().question, is_proposal: !isProposal() }),
    },
  ];
}
