"""What opens a report, on workshops whose right opening is known by construction."""

import csv
import io
import re
from dataclasses import replace

import pytest

from reportgen.pipeline import prepare
from reportgen.records.review import Choice, Citation, ModelCoding, Review
from reportgen.report import documents
from reportgen.report.blocks import Excerpt, Paragraph, Prose
from reportgen.report.content import chosen, key_points, method, proposals, trees
from reportgen.report.content.summary import summary
from reportgen.report.outline import Outline
from reportgen.report.scope import capitalised
from reportgen.report.text import plain, word_count

PROJECT = """
title: Town
sessions:
  - title: S
    questions:
      - {id: robot, text: "Please type the word five.", kind: open}
      - {id: change, text: "What should change in the town?", kind: open}
      - {id: worry, text: "What is the worst thing about living here?", kind: open}
      - {id: toll, text: "The bridge should have a toll. Do you agree, and why?", kind: open}
"""
BUSES = ["the buses are always late", "The buses are always late in the morning"]
PARKS = ["We need a bigger playground", "We need a bigger playground for the children"]
DOGS = ["There is too much dog mess", "There is too much dog mess on the pavements"]
TOLL = ["Yes. A toll would pay for the repairs"] * 3 + [
    "No. Local shops would lose customers",
    "Undecided",
]


@pytest.fixture(scope="module")
def town(make_workshop):
    """Of 50 people, 20 complain of the buses, 16 want a playground and 14 mind the dogs."""
    rows = [("question", "participant", "group", "text")]
    for n in range(50):
        who = f"p{n}", ["Beginner", "Weekly"][n // 2 % 2]
        change = BUSES if n < 20 else PARKS if n < 36 else DOGS
        rows += [("robot", *who, "five"), ("change", *who, change[n % 2])]
        rows += [("worry", *who, (BUSES if n < 12 else DOGS)[n % 2]), ("toll", *who, TOLL[n % 5])]
    export = io.StringIO()
    csv.writer(export).writerows(rows)
    return prepare(make_workshop({"project.yaml": PROJECT, "responses/a.csv": export.getvalue()}))


def words(blocks):
    return " ".join(plain(block.text) for block in blocks if isinstance(block, Paragraph))


def reviewed(town, **review):
    return Outline(replace(town.public, review=Review(**review)))


def test_the_summary_has_the_main_messages_and_no_robot_check(town):
    text = words(summary(Outline(town.public)))
    assert re.search(r"always late[^(]*\(20 of 50 people\).*playground[^(]*\(16\)", text)
    assert "Most were for (30 for, 10 against)." in text
    assert "five" not in text and word_count(text) <= 135
    chapters = documents.overview(Outline(town.public), town.project)
    assert [plain(chapter.title)[0] for chapter in chapters] == ["2", "3", "4"]


def test_the_analysts_summary_comes_before_a_models_draft_and_that_before_ours(town):
    point = town.public.analysis.questions["change"].key_points[0]
    draft = (("People want punctual buses ", Citation(point.id, 20), "."),)
    models = {"change": ModelCoding("some-model", 50, draft)}
    drafted = words(summary(reviewed(town, models=models)))
    assert "People want punctual buses (20)." in drafted and "some-model" in drafted
    assert summary(reviewed(town, models=models, summary="Mend it."))[0] == Prose("Mend it.")


def test_a_hidden_point_is_in_neither_the_summary_nor_the_overview(town):
    point = town.public.analysis.questions["change"].key_points[1]
    outline = reviewed(town, choices={f"point/{point.id}": Choice(hide=True)})
    [tree] = documents.overview(outline, town.project)[0].blocks
    listed = [plain(leaf.size) for branch in tree.branches for leaf in branch.leaves]
    assert listed == ["20", "14"] and "bigger playground" not in words(summary(outline))


def test_a_tree_has_topics_by_size_each_with_its_own_points(outline):
    for scope in (s for s in outline.open_questions if not s.is_proposal):
        topics = [b for b in trees.tree(scope, trees.Detail(400, 400)).branches if b.bar]
        sizes = [branch.bar.number for branch in topics]
        assert len(sizes) > 2 and sizes == sorted(sizes, reverse=True)
        for branch in topics:
            topic = scope.topics[branch.label.target.id]
            assert [plain(leaf.size) for leaf in branch.leaves] == [
                str(point.people) for point in topic.points
            ]
        quoted = [branch.quote.opens for branch in topics if branch.quote]
        assert len(set(quoted)) == len(quoted) > 0


def test_a_proposal_gives_each_groups_split_and_each_sides_reasons(town):
    found = proposals.finding(Outline(town.public).questions[3], 3)
    assert plain(found.title).startswith(
        "Most were for. Of 50 people, 30 were for, 10 against and 10 unclear."
    )
    reasons, sides = found.blocks
    drawn = {plain(row.label): [bar.number for bar in row.bars] for row in sides.rows}
    for place, group in enumerate(["Beginner", "Weekly"]):
        given = [TOLL[n % 5][0] for n in range(50) if n // 2 % 2 == place]
        assert drawn[group] == [given.count(letter) for letter in "NUY"]
    backing, against, *_ = reasons.branches
    assert "repairs" in backing.leaves[0].name and "shops" in against.leaves[0].name


def test_the_caveat_says_that_counts_are_unchecked_and_unweighted(town):
    assert "nobody has checked" in plain(method.caveat(Outline(town.public)))
    assert "unweighted" in plain(method.caveat(Outline(replace(town.public, has_weights=True))))


def test_a_quotation_makes_the_point_that_it_stands_beside(outline):
    for point in (point for scope in outline.questions for point in scope.points.values()):
        found = key_points.finding(point, 3)
        quotes = [block for block in found.blocks if isinstance(block, Excerpt)]
        keys = {outline.responses.all[int(quote.opens.response)].key for quote in quotes}
        assert keys and keys <= set(point.record.tally.members)
        assert set(chosen.quotable(outline, found)) == set(point.record.tally.members)
        if other := point.opposite:
            assert f"{other.people} said the opposite" in words(found.blocks)
            assert keys.isdisjoint(other.record.tally.members)


def test_a_summary_wording_is_not_quoted_and_a_campaign_is_marked(town):
    analysis = town.public.analysis
    found = analysis.questions["change"]
    point = replace(found.key_points[0], label="unreliable transport", pasted=9)
    questions = {**analysis.questions, "change": replace(found, key_points=(point,))}
    outline = Outline(replace(town.public, analysis=replace(analysis, questions=questions)))
    found = key_points.finding(outline.questions[1].points[point.id], 1)
    assert plain(found.title) == "unreliable transport. 20 of 50 people made this point."
    assert "A pasted campaign: 9 of these responses" in words(found.blocks)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("there's no bus", "There's no bus"), ("iPhone app", "iPhone app"), ("d3.js", "d3.js")],
)
def test_only_an_ordinary_first_word_gains_a_capital(typed, shown):
    assert capitalised(typed) == shown
