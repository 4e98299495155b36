// The Model screen: having a large language model code the responses, by chat or by a server.

import { ask, pick } from "./dialogs.js";
import { h, note, part } from "./dom.js";
import { button, buttons, view } from "./panes.js";
import { edit, load, say, whileBusy } from "./saving.js";
import { call, fetchView } from "./server.js";

const [CHAT, SERVER, SETTINGS] = ["chat", "server", "settings"];

const settings = { model: "", question: "", sample: null, context: null, summary: true };
let address = "http://localhost:8080/v1";
let next = { questions: [], requests: [] }; // what is left to do, as model_screen.py sends it

function change(values) {
  Object.assign(settings, values);
  return whileBusy(load);
}

/** What was allowed for one run must not hold for the next. */
const afterRun = () => Object.assign(settings, { again: false, accept_worse: false });

function askForNumber(key, title, least) {
  ask({ title, value: settings[key] ?? "", help: "Leave it empty for the default." }, (text) => {
    const value = text.trim() ? Number(text) : null;
    if (value !== null && !(Number.isInteger(value) && value >= least))
      return { error: `Give a whole number from ${least}.` };
    return change({ [key]: value });
  });
}

function askForModel(then) {
  const help = "The report names it under Methods. For a server, give the name that it uses.";
  ask({ title: "Which model?", value: settings.model, help }, async (text) => {
    await change({ model: text.trim() });
    then?.();
  });
}

const yesOrNo = (key, label, help) => ({
  id: key,
  label,
  help,
  value: settings[key] ? "Yes" : "No",
  run: () => change({ [key]: !settings[key] }),
});

const settingRows = () => [
  {
    id: "model",
    label: "Model",
    help: "The report names it under Methods.",
    value: settings.model || "Not named",
    run: () => askForModel(),
  },
  {
    id: "question",
    label: "Question",
    help: "A question takes four or five pastes for 300 responses.",
    value: next.questions.find(({ id }) => id === settings.question)?.text ?? "Every open question",
    run() {
      const options = next.questions.map(({ id, text }) => ({ id, label: text }));
      const every = { id: "", label: "Every open question" };
      pick("Which question?", [every, ...options], ({ id }) => change({ question: id }));
    },
  },
  {
    id: "sample",
    label: "Sample",
    help: "The model codes this many responses to each question, and reportgen learns the rest.",
    value: `${settings.sample ?? "All responses"}`,
    run: () => askForNumber("sample", "How many responses to each question?", 20),
  },
  {
    id: "context",
    label: "Context length",
    help: "In tokens. Lower it if a chat window refuses a request or cuts a reply short.",
    value: `${settings.context ?? "Default"}`,
    run: () => askForNumber("context", "How many tokens?", 2000),
  },
  yesOrNo("summary", "Draft a summary", "A few sentences on each question, with our counts."),
  yesOrNo("again", "Start afresh", "Replace what a model coded before. Your own edits stay."),
  yesOrNo("accept_worse", "Accept worse", "Take a coding even if it seems worse than ours."),
];

async function copy() {
  try {
    await navigator.clipboard.writeText(view.current.text);
    say("Copied. Paste it into a new chat, then paste the whole reply here.");
  } catch {
    getSelection().selectAllChildren(document.querySelector("#detail .request"));
    say("The browser would not copy it. It is selected: press Ctrl-C.", true);
  }
}

function paste() {
  const request = view.current.id;
  ask({ title: "Paste the model's whole reply", long: true }, (reply) =>
    edit("paste_reply", { settings, request, reply }),
  );
}

function askForServer() {
  const help = "Any OpenAI-compatible server. A key is read from REPORTGEN_API_KEY.";
  ask({ title: "Which server?", value: address, help }, async (text) => {
    address = text;
    try {
      confirmSending(await call("server_notice", { settings, server: address }));
    } catch (error) {
      return { error: error.message };
    }
  });
}

function confirmSending({ notice, host }) {
  const send = (typed) =>
    edit("ask_server", { settings, server: address, send_to: typed }, afterRun);
  if (!host) {
    say(notice);
    send("");
    return;
  }
  ask({ title: `To send the responses, type ${host}`, help: notice }, (typed) => {
    if (typed.trim().toLowerCase() !== host) return { error: "Nothing was sent." };
    send(typed);
  });
}

const isIn = (list) => view.place.list === list;
const onRequest = () => isIn(CHAT) && view.current;
const taking = {
  label: "Take the model's coding",
  key: "Enter",
  when: () => isIn(CHAT) && next.ready,
  run: () => edit("take_pasted", { settings }, afterRun),
};
const sending = {
  label: "Send to a server…",
  key: "Enter",
  when: () => isIn(SERVER) && next.size,
  run: () => (settings.model ? askForServer() : askForModel(askForServer)),
};

export const modelScreen = {
  name: "Model",
  key: "m",
  commands: [
    { label: "Copy the request", key: "c", at: "row", when: onRequest, run: copy },
    { label: "Paste the reply…", key: "p", at: "row", when: onRequest, run: paste },
    {
      label: "Change it",
      key: "Enter",
      at: "row",
      when: () => isIn(SETTINGS),
      run: () => view.current.run(),
    },
    taking,
    sending,
    { label: "Name the model…", key: "n", at: "list", run: () => askForModel() },
    {
      label: "Forget the pasted replies",
      at: "list",
      when: () => isIn(CHAT) && next.size,
      run: () => edit("forget_pasted", { settings }),
    },
  ],

  async load() {
    next = await fetchView("model_requests", { settings });
  },

  scope: () =>
    note("If you have a large language model, it can do the reading. Nothing needs one."),
  lists: () => [
    { id: CHAT, label: "In a chat window", count: next.requests.length },
    { id: SERVER, label: "On a server" },
    { id: SETTINGS, label: "Settings" },
  ],
  rows(list) {
    if (list === CHAT) return next.requests;
    return list === SETTINGS ? settingRows() : [];
  },
  heading: (list) => [h("h2", list.label), next.size && note(`The requests hold ${next.size}.`)],
  empty({ id }) {
    if (!next.size) return "There is no response that a model has yet to code.";
    if (id === SERVER)
      return [
        h("p", "A server that is not on this machine gets nothing until you type its name."),
        button(sending, "main"),
      ];
    if (next.problem) return h("p.problem", next.problem);
    return [h("p", "Every reply is in. Your own corrections will stay."), button(taking, "main")];
  },
  row: (item) => [h("p.text", item.title ?? item.label), item.value && note(item.value)],
  detail: (item) =>
    item && [
      item.help && h("p", item.help),
      buttons("row"),
      item.text &&
        part("The request", h("p.request", { style: "white-space: pre-wrap" }, item.text)),
    ],
};
