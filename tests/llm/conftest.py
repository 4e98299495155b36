"""A workshop whose true coding is known, a stand-in for a model, and a server for it."""

import csv
import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reportgen import pipeline
from reportgen.cli import app

# For each key point: the word that shows it, its topic, and ways of making it.
POINTS = {
    "Buses should run later": (
        "bus",
        "Transport",
        [
            "Run the buses later",
            "Later buses please",
            "We need a late bus",
            "The last bus is early",
        ],
    ),
    "Parking costs too much": (
        "parking",
        "Transport",
        ["Parking is too dear", "Cheaper parking", "Parking costs a lot", "Cut the parking fees"],
    ),
    "The town needs trees": (
        "tree",
        "Surroundings",
        ["Plant more trees", "More trees please", "We need more trees", "Put in street trees"],
    ),
    "Litter must be cleared": (
        "litter",
        "Surroundings",
        ["Clear the litter", "There is too much litter", "Pick up litter", "Less litter please"],
    ),
}
MISSED = "Dogs should be on leads"
ENDINGS = ["", " in the town centre", " near the station"]
TEXTS = [way + ending for *_, ways in POINTS.values() for way in ways for ending in ENDINGS] + [
    "Keep dogs on a lead",
    "Loose dogs frighten my children",
    "I would like a cinema. Also the trees are dying.",
    "Ask Margaret Thompson about the library, on margaret@example.org",
]
QUESTION = "What should change in the town?"


class Model:
    """Labels by keyword, reading only the request. `tamper` may change each reply."""

    def __init__(self):
        self.requests, self.is_proposal, self.tamper = [], False, lambda step, reply: reply

    def __call__(self, request):
        self.requests.append(request)
        task = re.search(r"YOUR TASK: (read|label|look|draft)", request)[1]
        step = {"read": "draft", "label": "label", "look": "missed", "draft": "summary"}[task]
        reply = {"request": request.split()[2], **getattr(self, f"_{step}")(request)}
        reply = self.tamper(step, reply)
        return reply if isinstance(reply, str) else f"Here:\n```json\n{json.dumps(reply)}\n```\n"

    def _draft(self, request):
        return {"proposal": self.is_proposal, **self._adding(request, POINTS)}

    def _adding(self, request, points):
        topics = {label: name for name, label in re.findall(r"(?m)^(T\d+) ([^|\n]*\w)", request)}
        next_topic, next_point = map(int, re.search(r"from T(\d+).*? K(\d+)", request).groups())
        added = {"topics": [], "key_points": []}
        for wording, (word, topic, _) in points.items():
            if word in self._keywords(request) or ("has fixed" in request and topic not in topics):
                continue
            if topic not in topics:
                topics[topic] = f"T{next_topic + len(added['topics'])}"
                added["topics"].append({"id": topics[topic], "label": topic})
            name, side = f"K{next_point + len(added['key_points'])}", None
            if self.is_proposal:
                side = "agree" if topic == "Transport" else "disagree"
            point = {"id": name, "topic": topics[topic], "wording": wording, "side": side}
            added["key_points"].append(point)
        return added

    def _keywords(self, request):
        listed = re.findall(r"(?m)^    (K\d+) (.*)", request)
        words = [*(word for word, *_ in POINTS.values()), "dog"]
        return {word: name for name, line in listed for word in words if word in line.lower()}

    def _remarks(self, request):
        pattern = r"\[(\d+\.\d+)[^]]*\] (.*?)(?= \[\d|$)"
        return dict(re.findall(pattern, request.split("=====")[2], re.MULTILINE))

    def _labels(self, request, keywords):
        return {
            number: [name for word, name in keywords.items() if word in text.lower()]
            for number, text in self._remarks(request).items()
        }

    def _label(self, request):
        sides = {
            number.split(".")[0]: "agree" if re.search("(?i)bus|parking", text) else "disagree"
            for number, text in self._remarks(request).items()
        }
        return {"labels": self._labels(request, self._keywords(request)), "sides": sides}

    def _missed(self, request):
        added = self._adding(request, {MISSED: ("dog", "Surroundings", [])})
        labels = self._labels(
            request, {"dog": added["key_points"][0]["id"]} if added["key_points"] else {}
        )
        return {**added, "labels": {number: its for number, its in labels.items() if its}}

    def _summary(self, request):
        largest = re.findall(r"people: (K\d+) (.*)", request)[:2]
        return {"summary": [f"{wording} {{{name}}}." for name, wording in largest]}


class Town:
    def __init__(self, folder, capsys=None):
        self.folder, self._capsys = folder, capsys
        self.tasks, self.topics = folder / "tasks", folder / "topics.yaml"

    def add(self, name, texts):
        (self.folder / "responses").mkdir(parents=True, exist_ok=True)
        with (self.folder / "responses" / name).open("w", newline="", encoding="utf-8") as file:
            rows = (["q1", f"who-{name[0]}{n}", text] for n, text in enumerate(texts))
            csv.writer(file).writerows([["question", "participant", "text"], *rows])

    def set_project(self, more=""):
        agenda = f"sessions:\n  - title: Town\n    questions: [{{id: q1, text: '{QUESTION}'}}]\n"
        (self.folder / "project.yaml").write_text(f"title: Town\n{agenda}{more}", encoding="utf-8")

    def code(self, *arguments):
        """What the command prints."""
        self._capsys.readouterr()
        app(["code", str(self.folder), *map(str, arguments)], standalone_mode=False)
        return self._capsys.readouterr().out

    def unanswered(self):
        """Each request, and where its reply goes."""
        requests = sorted(self.tasks.glob("*.request.txt"))
        pairs = ((p, p.with_name(p.name.replace(".request.", ".reply."))) for p in requests)
        return [(request, reply) for request, reply in pairs if not reply.exists()]

    def code_by_tasks(self, model, *arguments):
        while True:
            said = self.code("--tasks", self.tasks, "--model", "Stand-in", *arguments)
            if not self.unanswered():
                return said
            for request, reply in self.unanswered():
                reply.write_text(model(request.read_text(encoding="utf-8")), encoding="utf-8")

    def report(self):
        return pipeline.prepare(self.folder)

    def members(self):
        """The texts under each key point, as a build has them."""
        results = self.report().results
        texts = {entry.key: entry.text for entry in results.entries}
        points = results.analysis.questions["q1"].key_points
        return {p.label or p.text: {texts[key] for key in p.tally.members} for p in points}

    def id_of(self, text):
        return next(r.id for r in self.report().results.workshop.responses if r.text == text)


@pytest.fixture(scope="session")
def analysed_town(tmp_path_factory):
    town = Town(tmp_path_factory.mktemp("town"))
    town.add("answers.csv", TEXTS)
    town.set_project()
    town.report()
    return town.folder


@pytest.fixture
def town(analysed_town, tmp_path, capsys):
    return Town(shutil.copytree(analysed_town, tmp_path / "town"), capsys)


@pytest.fixture(scope="session")
def truth():
    words = {wording: word for wording, (word, *_) in POINTS.items()} | {MISSED: "dog"}
    return {wording: {t for t in TEXTS if word in t.lower()} for wording, word in words.items()}


@pytest.fixture
def model():
    return Model()


class ChatHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers))
        self._answer(200, {}, {"data": [{"id": "m", **self.server.about}]})

    def do_POST(self):
        self.server.seen.append((self.path, self.headers))
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = body["messages"][0]["content"]
        answer = self.server.intercept(request)
        self._answer(*answer or self.server.completion(self.server.model(request)))

    def _answer(self, status, headers, body):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class ChatServer(ThreadingHTTPServer):
    """`intercept` may answer a request in the model's place, with a status, headers and a body."""

    def __init__(self, model):
        super().__init__(("127.0.0.1", 0), ChatHandler)
        self.model, self.seen, self.about, self.intercept = model, [], {}, lambda request: None
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @staticmethod
    def completion(content, finish_reason="stop", **message):
        choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
        return 200, {}, {"choices": [choice]}

    def handle_error(self, *_):
        """A client that has timed out has hung up."""


@pytest.fixture
def server(model):
    with ChatServer(model) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
