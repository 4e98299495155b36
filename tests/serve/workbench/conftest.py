import csv
import http.client
import json
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest

from reportgen.intake.new_project import init_project
from reportgen.serve.server import Server
from reportgen.serve.workbench.desk import Desk
from reportgen.serve.workbench.routes import Workbench

THINGS = [
    *("parking spaces", "car park fees", "parking fines"),
    *("bus routes", "evening buses", "bus timetables"),
    *("school meals", "school teachers", "school classrooms"),
    *("oak trees", "young trees", "street trees"),
]
REMARKS = ["The {} are awful", "We need better {}", "Please look at the {}", "I worry about {}"]
TEXTS = [remark.format(thing) for thing in THINGS for remark in REMARKS] + [
    "<img src=x onerror='window.hacked = 1'> parking is too dear",
    "Ask Margaret Thompson about the school meals",
    "The council are a pack of numbskulls",
]


class Client:
    """What a page does, without the page."""

    def __init__(self, url):
        self.url, self.revision = urlsplit(url), None

    def request(self, method, path, body=None, **headers):
        with closing(http.client.HTTPConnection(self.url.netloc)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    def send(self, name, /, **arguments):
        body = json.dumps({"revision": self.revision, "arguments": arguments})
        status, answer = self.request("POST", f"{self.url.path}api/{name}", body)
        return status, json.loads(answer)

    def __call__(self, name, /, **arguments):
        status, answer = self.send(name, **arguments)
        assert status == 200, answer
        self.revision = answer.get("revision", self.revision)
        return answer


@pytest.fixture(scope="session")
def connect():
    return Client


@pytest.fixture
def town(tmp_path):
    """A workshop as `reportgen init` leaves it, given the export of a form."""
    with (tmp_path / "form.csv").open("w", newline="", encoding="utf-8") as file:
        head = ["Timestamp", "Where do you live?", "What should change in the town?"]
        rows = (
            [f"2026/03/01 10:{n:02}:07", ["North", "South"][n % 2], text]
            for n, text in enumerate(TEXTS)
        )
        csv.writer(file).writerows([head, *rows])
    init_project(tmp_path / "town", [tmp_path / "form.csv"])
    return tmp_path / "town"


@pytest.fixture
def harbour_copy(example, tmp_path):
    """With its cache."""
    return shutil.copytree(example.folder, tmp_path / "harbour")


@pytest.fixture
def serve():
    """Gives the address of a workbench in this process."""

    @contextmanager
    def serving(folder):
        with closing(Desk(folder)) as desk:
            workbench = Workbench(desk)
            with Server("127.0.0.1", 0, workbench.routes) as server:
                yield server.url + workbench.path

    return serving


@pytest.fixture
def review():
    """Runs the command, and gives its process and the address that it prints."""
    started = []

    def start(folder):
        command = [sys.executable, "-m", "reportgen", "review", str(folder), "--no-browser"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        return started[-1], started[-1].stdout.readline().split()[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
