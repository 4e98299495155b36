import os
import pickle
import shutil

import pytest

import reportgen
from reportgen.analysis import analyser
from reportgen.analysis.stored_work import stored
from reportgen.language import judge
from reportgen.language.cache import TextCache
from reportgen.records.findings import Reception
from reportgen.records.workshop import Votes

TEXTS = {
    "What would help you travel?": ["More buses", "We need more buses", "Safe cycle lanes"],
    "What does the park need?": ["Clean toilets", "Toilets that are clean", "More benches"],
}
ROWS = [
    f"{question},{text}{end}"
    for question, texts in TEXTS.items()
    for text in texts
    for end in ("", " please", " in winter", " at weekends", " for children")
]
EDITS = {
    "a title": ("project.yaml", "title: Another\n", []),
    "a topic": (
        "topics.yaml",
        "topics: [{label: Seats, question: 'What does the park need?', keywords: [bench]}]",
        ["What does the park need?"],
    ),
    "a setting": ("project.yaml", "title: A\nanalysis: {stop_words: [winter]}", list(TEXTS)),
}


def output(folder):
    files = [*(folder / "site").rglob("*.*"), *(folder / "tables").rglob("*.*")]
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture
def built(make_workshop):
    folder = make_workshop({"responses/a.csv": "\n".join(["question,text", *ROWS])})
    reportgen.build(folder)
    return folder


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_redoes_what_it_touches_and_ends_as_a_cold_build_does(built, monkeypatch, edit):
    name, text, expected = EDITS[edit]
    (built / name).write_text(text, encoding="utf-8")
    redone, find = [], analyser.with_sides_and_coding

    def noting(entries, question, *given, **named):
        redone.append(question.text)
        return find(entries, question, *given, **named)

    monkeypatch.setattr(analyser, "with_sides_and_coding", noting)
    reportgen.build(built)
    assert sorted(redone) == sorted(expected)
    warm = output(built)
    shutil.rmtree(built / ".reportgen")
    reportgen.build(built)
    assert output(built) == warm


def test_what_stored_work_was_made_from_outlasts_pruning(built, monkeypatch):
    reportgen.build(built)
    (built / "project.yaml").write_text("title: A\nanalysis: {seed: 2}", encoding="utf-8")
    judged, run = [], judge.judge_pairs
    monkeypatch.setattr(judge, "judge_pairs", lambda n, p: judged.extend(p) or run(n, p))
    reportgen.build(built)
    assert judged == []


@pytest.mark.parametrize("content", [pickle.dumps(os.getcwd), pickle.dumps([1, 2])[:-3], b"?"])
def test_a_cache_that_names_code_or_cannot_be_read_is_a_miss(monkeypatch, content):
    cache = TextCache(None)
    monkeypatch.setattr(cache, "derived", lambda *_: content)
    assert stored(cache, [], None, lambda: "made again") == "made again"


def test_votes_are_read_back():
    cache, reception = TextCache(None), Reception("k", Votes(3, 1), {}, "accepted")
    stored(cache, [], None, lambda: reception)
    assert stored(cache, [], None, lambda: "made again") == reception
