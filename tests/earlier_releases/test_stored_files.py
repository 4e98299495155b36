"""What users stored under each released format must open, whole. Never edit a sample: add one."""

import json
import shutil
from pathlib import Path

import pytest

import reportgen
from reportgen.pinning.command import pin
from reportgen.project.codebook import load_codebook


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


def columns(results, table, *keys):
    return {row["id"]: [row[key] for key in keys] for row in results[table]}


def opened(sample, tmp_path):
    """Its results as they were stored and as they are built now, and all of its site's text."""
    folder = shutil.copytree(Path(__file__).with_name(sample), tmp_path / "workshop")
    before, now = json.loads((folder / "results.json").read_bytes()), built(folder)
    for table, kept in {
        "responses": (
            *("text", "status", "group", "breakdowns"),
            *("topics", "workshop_topics", "key_points", "stance", "tone"),
        ),
        "topics": ("label", "parent", "responses"),
        "key_points": ("text", "label", "people", "side", "opposes"),
    }.items():
        assert set(before[table][0]) <= set(now[table][0])
        assert columns(now, table, *kept) == columns(before, table, *kept)
    pages = (path for path in (folder / "site").rglob("*") if path.suffix in (".html", ".js"))
    site = "".join(path.read_text(encoding="utf-8") for path in pages)
    for words in "Buses come first", "Both waves say so.", "Add an evening bus.", "Ways to travel":
        assert words in site
    return before, now, site


def test_a_pinned_coding_of_two_waves_stays_exact(tmp_path):
    _, now, site = opened("1-with-waves", tmp_path)
    assert {r["stance"] for r in now["responses"] if r["id"] == "r74578a4f8e46"} == {"disagree"}
    assert "75%" in site  # the spot check


def test_a_pinned_coding_with_a_ledger_and_moderation_stays_exact(tmp_path):
    before, now, site = opened("1-with-response-ids", tmp_path)
    kept = "topic", "spans"
    assert columns(now, "key_points", *kept) == columns(before, "key_points", *kept)
    ids = {r["text"]: r["id"] for r in now["responses"]}
    # It was rewritten after it was pinned, so only the ledger knows it.
    assert ids["Parking costs far too much at Thornapple Yard"] == "r94667652f23b"
    for held_back in "Thornapple", "is a fool", "A ferry":
        assert held_back not in site
    for words in "before anything else", "What should come first?", "75%":
        assert words in site
    stored = load_codebook(tmp_path / "workshop").model_codings["q-e6f411b2"]
    assert stored.summary == ["{q-e6f411b2-k098b50ae} asked for more buses."]


@pytest.mark.parametrize(
    ("release", "coding"),
    [
        ("0.1.0", ("topics", "workshop_topics")),  # it pinned nothing else
        ("0.2.0", ("topics", "workshop_topics", "key_points", "stance", "tone")),
    ],
)
def test_what_a_release_pinned_and_an_analyst_corrected_in_it_stays_exact(
    release, coding, tmp_path
):
    """Each sample was written by that release itself, from answers in the example."""
    folder = shutil.copytree(Path(__file__).with_name(f"written-by-{release}"), tmp_path / "w")
    before, now = json.loads((folder / "results.json").read_bytes()), built(folder)
    for table, rows in before.items():
        if isinstance(rows, list) and rows and now[table]:
            assert set(rows[0]) <= set(now[table][0])
    for table, kept in {
        "responses": ("text", "status", *coding),
        "topics": ("label", "responses"),
    }.items():
        assert columns(now, table, *kept) == columns(before, table, *kept)
    assert "Renamed 🚌 one" in {topic["label"] for topic in now["topics"]}
    if "key_points" in coding:
        kept = ("text", "label", "people", "side")
        assert columns(now, "key_points", *kept) == columns(before, "key_points", *kept)
        page = (folder / "site" / "index.html").read_text(encoding="utf-8")
        assert all(words in page for words in ("WORDING", "COMMENT", "RECOMMENDATION", "70%"))
