import csv
import io
from types import SimpleNamespace

import pytest

from reportgen.office.handouts import render_handouts
from reportgen.pipeline import prepare

PROJECT = """
title: "<i>Title</i> & {0}"
summary: "Some **bold** and [a link](https://example.org).\\n\\n- one\\n- two\\n\\n<script>"
appearance: {marking: "<u>SECRET</u>", colours: {accent: "#00594f"}, logo: logo.svg}
privacy: {mask: [Zebediah]}
sessions:
  - title: S
    questions:
      - {id: why, text: "Why <b>so</b>?"}
      - {id: none, text: "Nobody answers this?"}
      - {id: day, text: "Which day?", kind: choice, options: ["=1+1", "<a>Monday & co", "7"]}
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


def _drawn(folder):
    report = prepare(folder)

    def again(folder=folder):
        return render_handouts(report.public, report.project, folder)

    return SimpleNamespace(report=report, files=again(), again=again)


@pytest.fixture(scope="session")
def harbour(example):
    return _drawn(example.folder)


@pytest.fixture(scope="session")
def awkward(make_workshop):
    """Markup and control characters in every field, a name to mask, and a group of one."""
    rows = [("question", "participant", "group", "text")]
    for n in range(30):
        who = f"person-{n:03}", "Tiny" if n == 7 else ["<b>Bold</b> & co", "=A1", "C"][n % 3]
        rows.append(("day", *who, "=1+1" if n < 18 else "<a>Monday & co" if n < 25 else "7"))
        if n < 9:
            rows.append(("why", *who, f"Zebediah says </w:t> the \x07bell {n} is too loud 😀"))
    export = io.StringIO()
    csv.writer(export).writerows(rows)
    files = {"project.yaml": PROJECT, "responses/all.csv": export.getvalue(), "logo.svg": LOGO}
    return _drawn(make_workshop(files))
