"""What opens a report, on workshops whose right opening is known by construction."""

import csv
import io
import re
from dataclasses import replace

import pytest

from reportgen.pipeline import prepare
from reportgen.report import documents
from reportgen.report.blocks import Excerpt, Paragraph
from reportgen.report.charts import Sides
from reportgen.report.content import chosen, key_points
from reportgen.report.key_point_view import capitalised
from reportgen.report.outline import Outline
from reportgen.report.text import plain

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


def findings(outline):
    return [finding for section in documents.overview(outline) for finding in section.findings]


def words(finding):
    lines = [block.text for block in finding.blocks if isinstance(block, Paragraph)]
    return plain([finding.title, *lines, finding.besides])


def test_each_message_is_said_once_and_a_robot_check_is_none(town):
    found = findings(Outline(town.public))
    text = " ".join(map(words, found)).casefold()
    assert [text.count(point) for point in ("always late", "playground", "dog mess")] == [1, 1, 1]
    assert "five" not in text
    assert "16 of 50 people made this point" in text
    assert text.count("it also came up under") == 2


def test_a_proposal_gives_each_groups_split_and_each_sides_reasons(town):
    [found] = [f for f in findings(Outline(town.public)) if f.id == "answer/toll"]
    assert plain(found.title) == (
        "Most were for. Of 50 people, 30 were for, 10 against and 10 unclear."
    )
    [sides] = [block for block in found.blocks if isinstance(block, Sides)]
    drawn = {plain(row.label): [bar.number for bar in row.bars] for row in sides.rows}
    for place, group in enumerate(["Beginner", "Weekly"]):
        given = [TOLL[n % 5][0] for n in range(50) if n // 2 % 2 == place]
        assert drawn[group] == [given.count(letter) for letter in "NUY"]
    assert re.search("Reasons for: [^:]*repairs.*Reasons against: [^:]*shops", words(found))


def test_the_floor_is_stated_once_in_each_document(town):
    outline = Outline(town.public)
    for make in documents.brief, documents.written_report:
        body = make(outline, town.project).body
        assert sum(key_points.FLOOR in plain(b.text) for b in body if isinstance(b, Paragraph)) == 1


def test_a_quotation_makes_the_point_that_it_stands_beside(outline):
    opposed = 0
    for point in (point for scope in outline.questions for point in scope.points.values()):
        found = key_points.finding(point, 3)
        quotes = [block for block in found.blocks if isinstance(block, Excerpt)]
        keys = {outline.responses.all[int(quote.opens.response)].key for quote in quotes}
        assert keys and keys <= set(point.record.tally.members)
        assert {outline.responses.sentiments[key].stance for key in keys} == {point.record.side}
        assert set(chosen.quotable(outline, found)) == set(point.record.tally.members)
        if other := point.opposite:
            opposed += 1
            assert f"; {other.people} said the opposite." in plain(found.title)
            assert keys.isdisjoint(other.record.tally.members)
    assert opposed


def test_a_topic_is_not_quoted_from_those_who_deny_its_main_point(outline):
    [scope] = [scope for scope in outline.questions if scope.dissent]
    quotes = [quote for topic in scope.all_topics for quote in topic.quotes]
    assert scope.dissent.isdisjoint(
        outline.responses.all[int(q.opens.response)].key for q in quotes
    )


def test_the_example_opens_with_three_to_five_messages_and_no_quotation_twice(outline):
    found = findings(outline)
    assert 3 <= sum(finding.id.startswith("point/") for finding in found) <= 5
    assert any("said the opposite" in plain(finding.title) for finding in found)
    quoted = [b.opens for finding in found for b in finding.blocks if isinstance(b, Excerpt)]
    assert len(quoted) == len(set(quoted))


def test_the_analysts_wording_is_not_quoted_and_a_campaign_is_marked(town):
    analysis = town.public.analysis
    found = analysis.questions["change"]
    point = replace(found.key_points[0], label="unreliable transport", pasted=9)
    questions = {**analysis.questions, "change": replace(found, key_points=(point,))}
    outline = Outline(replace(town.public, analysis=replace(analysis, questions=questions)))
    text = words(key_points.finding(outline.questions[1].points[point.id], 1))
    assert text.startswith("unreliable transport (the analyst's wording). 20 of 50 people")
    assert "A pasted campaign: 9 of these responses" in text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("there's no bus", "There's no bus"), ("iPhone app", "iPhone app"), ("d3.js", "d3.js")],
)
def test_only_an_ordinary_first_word_gains_a_capital(typed, shown):
    assert capitalised(typed) == shown
