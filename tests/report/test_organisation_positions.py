"""What is said of named organisations is either certain or marked as an estimate."""

from dataclasses import replace

import pytest

from reportgen.pipeline import prepare
from reportgen.report.content import method, organisations
from reportgen.report.outline import Outline
from reportgen.report.text import plain

LETTERS = {
    "north/Club": "No. The late boats would wake the quay, although we like the new timetable.",
    "south/Club": "A later ferry would be wonderful for our members and good for trade.",
    "Guild": "Please do not publish my response. The ferry is too loud.",
}
PROJECT = """
title: Ferry
organisations: ["*.txt"]
sessions:
  - title: S
    questions: [{id: q, text: "The ferry should run later.", kind: open, statement: true}]
exports:
"""


@pytest.fixture(scope="module")
def public(make_workshop):
    files = {f"responses/{name}.txt": text for name, text in LETTERS.items()}
    exports = [f"  - {{file: {name}.txt, question: q, split: document}}" for name in LETTERS]
    return prepare(make_workshop({**files, "project.yaml": PROJECT + "\n".join(exports)})).public


def positions(public):
    scope = Outline(public).questions[0]
    return {each.name: organisations.position(scope, each) for each in public.organisations}


def test_a_position_is_an_estimate_unless_it_was_declared(public):
    assert positions(public) == {"Club (north)": "Against", "Club (south)": "For (estimated)"}


def test_a_position_that_the_analyst_set_is_no_estimate(public):
    sentiments = {k: replace(its, settled=True) for k, its in public.analysis.sentiments.items()}
    settled = replace(public, analysis=replace(public.analysis, sentiments=sentiments))
    assert positions(settled)["Club (south)"] == "For"


def test_a_quotation_from_an_organisation_gives_no_position(public):
    responses = Outline(public).responses
    sources = {responses.excerpt(key).source for key in responses.authors}
    assert sources == {"Club (north)", "Club (south)"}


def test_a_submission_that_is_held_back_is_counted_but_not_named(public):
    said = plain(method.took_part(Outline(public)))
    assert "The submission of 1 organisation is left out" in said and "Guild" not in said


def test_the_sheets_give_a_certain_position_and_the_words_that_state_it(public):
    north, south = organisations.tree(Outline(public), 1).branches
    assert (plain(north.size), plain(south.size)) == ("Q1: Against", "")
    assert north.leaves[0].name == f"“{LETTERS['north/Club']}”"


def test_a_letter_with_an_estimated_side_is_quoted_by_its_whole_first_paragraph(make_workshop):
    paragraph = "We would love to say yes. A later ferry would be a treat. But we cannot back it."
    files = {"responses/Club.txt": f"{paragraph}\n\nPlease count the passengers first."}
    project = PROJECT + "  - {file: Club.txt, question: q, split: document}"
    public = prepare(make_workshop({**files, "project.yaml": project})).public
    [branch] = organisations.tree(Outline(public), 3).branches
    assert [leaf.name for leaf in branch.leaves] == [
        f"“{paragraph}”",
        "“Please count the passengers first.”",
    ]
