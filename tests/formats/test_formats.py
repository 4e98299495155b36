"""What users stored under each released format must open, whole. Never edit a sample: add one."""

import json
import shutil
from pathlib import Path

import pytest

import reportgen
from reportgen.output.pinning import pin


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("1"), tmp_path / "workshop")


def built(folder):
    reportgen.build(folder)
    return json.loads((folder / "tables" / "results.json").read_bytes())


def test_a_format_1_project_keeps_its_responses_and_edits(folder):
    before, now = json.loads((folder / "results.json").read_bytes()), built(folder)
    kept = ("id", "source", "row", "question", "group", "participant", "text", "status", "code")
    assert [[r[key] for key in kept] for r in now["responses"]] == [
        [r[key] for key in kept] for r in before["responses"]
    ]
    for table in "sessions", "groups", "questions", "account", "responses", "topics":
        assert set(before[table][0]) <= set(now[table][0])
    labels = {topic["id"]: topic["label"] for topic in now["topics"]}
    topics = {r["text"]: labels.get(r["topic"]) for r in now["responses"]}
    assert topics["More new books"] == "Book stock"  # renamed
    assert topics["Stay open after six"] == "Heating"  # moved
    assert topics["Opening hours are too short"] is None  # moved out
    assert topics["A bike rack by the door"] == "Bicycles"  # added


def test_format_1_results_can_be_pinned(folder):
    (folder / "topics.yaml").unlink()
    pin(folder, folder / "results.json")
    before = json.loads((folder / "results.json").read_bytes())
    assert [r["topics"] for r in built(folder)["responses"]] == [
        r["topics"] for r in before["responses"]
    ]


def test_key_points_sides_and_the_analysts_findings_are_kept(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("1-with-key-points"), tmp_path / "workshop")
    before, now = json.loads((folder / "results.json").read_bytes()), built(folder)
    for table, kept in {
        "responses": ("id", "topics", "key_points", "stance", "breakdowns"),
        "key_points": ("id", "text", "label", "people", "side"),
    }.items():
        assert set(before[table][0]) <= set(now[table][0])
        assert [[row[key] for key in kept] for row in now[table]] == [
            [row[key] for key in kept] for row in before[table]
        ]
    assert "Review the charges." in (folder / "site" / "index.html").read_text(encoding="utf-8")
