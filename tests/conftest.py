import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import reportgen
from reportgen.records.entries import Entry

EXAMPLE = Path(__file__).parent.parent / "example_project"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def annotator():
    from reportgen.language.annotator import Annotator

    with Annotator() as annotator:
        yield annotator


@pytest.fixture(scope="session")
def make_entries(annotator):
    def make(texts, question="q1", people=None, groups=None):
        return [
            Entry(
                key=f"{question}-k{n:05}",
                id=f"{question}-r{n}",
                question=question,
                person=people[n] if people else f"p{n}",
                traits=((groups[n],) if groups and groups[n] else (),),
                text=texts[n],
                annotation=annotation,
            )
            for n, annotation in enumerate(annotator.annotate(texts))
        ]

    return make


@pytest.fixture(scope="session")
def make_workshop(tmp_path_factory):
    """Write {relative path: text} to a new folder, with a bare project.yaml unless one is given."""

    def make(files):
        folder = tmp_path_factory.mktemp("workshop")
        for name, text in {"project.yaml": "title: Test workshop\n", **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8", newline="")
        return folder

    return make


@pytest.fixture(scope="session")
def copy_example(tmp_path_factory):
    def copy():
        """Without its ranking, its organisation's letter and its analyst's decisions."""
        outputs = ("site", "tables", ".reportgen", "response-ids.txt", "topics.yaml")
        left_out = shutil.ignore_patterns(*outputs, "letters", "*-ranking.csv")
        folder = tmp_path_factory.mktemp("example") / "workshop"
        shutil.copytree(EXAMPLE, folder, ignore=left_out)
        lines = (EXAMPLE / "project.yaml").read_text(encoding="utf-8").splitlines(keepends=True)
        kept = (line for line in lines if "q10" not in line and "letters/" not in line)
        (folder / "project.yaml").write_text("".join(kept), encoding="utf-8")
        return folder

    return copy


@pytest.fixture(scope="session")
def example(copy_example):
    """The example workshop, built. Read it, but do not change it."""
    folder = copy_example()
    return SimpleNamespace(folder=folder, results=reportgen.build(folder))


@pytest.fixture(scope="session")
def cli():
    """Run the command line in a process of its own. Keywords set environment variables."""

    def run(*arguments, **variables):
        command = [sys.executable, "-m", "reportgen", *map(str, arguments)]
        env = os.environ | {"PYTHONUTF8": "1"} | variables
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("no Chromium on PATH; install it, or name it in the CHROMIUM variable")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
