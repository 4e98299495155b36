"""What opens a report, on workshops whose right opening is known by construction."""

import csv
import io
import re
from dataclasses import replace

import pytest

from reportgen.analysis.groups.description import share
from reportgen.pipeline import prepare
from reportgen.records.findings import Item, Reception
from reportgen.records.review import Choice, Citation, ModelCoding, Review
from reportgen.records.workshop import Votes
from reportgen.report import documents
from reportgen.report.blocks import Excerpt, Paragraph, Prose, Tree
from reportgen.report.content import (
    by_question,
    chosen,
    closed,
    key_points,
    method,
    proposals,
    sentences,
    trees,
    votes,
)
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
    assert re.search(r"always late[^(]*\(about 20 of 50 people\).*playground[^(]*\(16\)", text)
    assert "Most were for. Of 50 people, 30 were for, 10 against and 10 unclear." in text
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


def with_points(town, sizes, *, shared=(), verdict="differ", opposed=False):
    """The question on change, with key points of these sizes. Both groups make those `shared`."""
    found = town.public.analysis.questions["change"]
    first = found.key_points[0]
    points = [
        replace(first, id=f"k{n}", label=f"P{n}", pasted=0, tally=replace(first.tally, people=size))
        for n, size in enumerate(sizes)
    ]
    if opposed:
        points[:2] = replace(points[0], opposes="k1"), replace(points[1], opposes="k0")
    shares = {}
    for n, size in enumerate(sizes):
        weekly = size // 2 if n in shared else 0
        counts = {"Beginner": size - weekly, "Weekly": weekly}
        shares[Item("key_point", f"k{n}")] = {g: share(count, 25) for g, count in counts.items()}
    comparison = replace(found.comparison, verdict=verdict, shares=shares, differences=())
    found = replace(found, key_points=tuple(points), comparisons=(comparison,))
    analysis = town.public.analysis
    analysis = replace(analysis, questions={**analysis.questions, "change": found})
    return Outline(replace(town.public, analysis=analysis))


def leaves(blocks):
    listed = (block for block in blocks if isinstance(block, Tree))
    return [leaf for tree in listed for branch in tree.branches for leaf in branch.leaves]


@pytest.mark.parametrize(
    ("shared", "verdict", "marked"),
    [
        ((1, 3), "differ", ["P1"]),  # four people are too few
        ((0, 1, 2), "differ", []),
        ((1,), "no_clear_difference", []),
    ],
)
def test_common_ground_is_marked_only_where_it_is_news(town, shared, verdict, marked):
    scope = with_points(town, [20, 12, 8, 4], shared=shared, verdict=verdict).questions[1]
    listed = leaves([trees.tree(scope, trees.Detail(99, 0))])
    assert [leaf.name for leaf in listed if "common ground" in plain(leaf.marks)] == marked


def test_the_sheets_mark_counts_as_rough_and_leave_out_the_smallest(town):
    def on_sheets(sizes):
        sheets = documents.summary_sheets(with_points(town, sizes), town.project).sheets
        return [plain(leaf.size).split() for leaf in leaves(sheets) if leaf.name.startswith("P")]

    assert on_sheets([20, 10, 3, 2]) == [["≈", "20"], ["≈", "10"], ["≈", "3"]]


def test_the_main_points_take_in_a_tie_and_a_large_opposite(town):
    tied = with_points(town, [9, 9, 3]).questions[1]
    assert plain(sentences.headline(tied)).endswith("were P0 (about 9 of 50 people) and P1 (9).")
    text = words(summary(with_points(town, [15, 14, 3], opposed=True)))
    assert "including P0 (15). Other main points were P1 (14) and P2 (3)." in text


def test_most_voters_means_most_of_all_who_voted_or_passed(town):
    analysis = town.public.analysis
    found = analysis.questions["change"]
    keys = [point.source for point in found.key_points]
    received = (
        Reception(keys[0], Votes(60, 5, 35), {}, "backed"),
        Reception(keys[1], Votes(30, 2, 68), {}, "backed"),
        Reception(keys[2], Votes(2, 30, 68), {}, "rejected"),
    )
    questions = {**analysis.questions, "change": replace(found, receptions=received)}
    public = replace(town.public, analysis=replace(analysis, questions=questions))
    outline = Outline(public)
    text = words(summary(outline))
    assert "(60 for, 5 against)" in text and "30 against" not in text and "2 against" not in text
    name = votes.finding(outline, outline.questions[1], received[0]).id
    hiding = replace(public, review=Review(choices={name: Choice(hide=True)}))
    assert "60 for" not in words(summary(Outline(hiding)))


def changed(town, **fields):
    """The report with other findings for the question on change."""
    analysis = town.public.analysis
    questions = {**analysis.questions, "change": replace(analysis.questions["change"], **fields)}
    return Outline(replace(town.public, analysis=replace(analysis, questions=questions)))


def test_a_weak_topic_is_not_named_and_its_points_keep_their_place(town):
    found = town.public.analysis.questions["change"].topics
    weak = [replace(t, strength="weak", caution="Loose.") for t in found.topics]
    topics = tuple(
        w if w.tally.people == 20 else t for w, t in zip(weak, found.topics, strict=True)
    )
    outline = changed(town, topics=replace(found, topics=topics, broad=()))
    sheets = documents.summary_sheets(outline, town.project).sheets
    first = next(block for block in sheets if isinstance(block, Tree))
    assert not any(branch.label for branch in first.branches)
    assert [(leaf.name, plain(leaf.size)[2:]) for b in first.branches for leaf in b.leaves] == [
        (point.name, str(point.people)) for point in outline.questions[1].points.values()
    ]
    outline = changed(town, key_points=(), topics=replace(found, topics=topics, broad=()))
    assert "main topics" not in words(summary(outline))


def test_common_ground_is_explained_where_it_is_marked(town):
    point = with_points(town, [20]).questions[1].points["k0"]
    assert plain(trees.leaf(point, True).marks) == "common ground (said in every group)"


@pytest.mark.parametrize(
    ("pasted", "people", "responses", "is_campaign"),
    [(4, 4, 4, False), (5, 25, 25, True), (5, 26, 26, False), (6, 3, 6, False)],
)
def test_a_campaign_takes_five_people_and_a_fifth(town, pasted, people, responses, is_campaign):
    found = town.public.analysis.questions["change"]
    tally = replace(found.tally, people=people, members=found.tally.members[:responses])
    point = replace(found.key_points[0], pasted=pasted, tally=tally)
    view = changed(town, key_points=(point,)).questions[1].points[point.id]
    assert ("pasted campaign" in plain(trees.leaf(view).marks)) == is_campaign


def test_points_of_two_people_give_way_to_larger_topics(town):
    text = words(summary(with_points(town, [2, 2])))
    assert "P0" not in text and re.search(r"town\? About 20 of 50 people raised [^,]*\.", text)
    text = words(summary(with_points(town, [3, 2])))
    assert "including P0 (3)" in text and "P1" not in text


def cut_from(town, text, wording, people):
    """The report with one key point, whose wording is a part of its source's one sentence."""
    point = town.public.analysis.questions["change"].key_points[0]
    start = text.index(wording)
    spans = {**point.spans, point.source: (start, start + len(wording))}
    point = replace(point, text=wording, spans=spans, tally=replace(point.tally, people=people))
    public = changed(town, key_points=(point,)).public
    responses = [
        replace(r, text=text, sentences=((0, len(text)),)) if r.key == point.source else r
        for r in public.responses
    ]
    outline = Outline(replace(public, responses=tuple(responses)))
    return outline, outline.questions[1].points[point.id]


def test_a_point_that_few_make_is_shown_in_its_sentence(town):
    text = "Publish the cost and progress, kept up to date."
    names = [cut_from(town, text, "progress, kept up", n)[1].name for n in (4, 20)]
    assert names == ["“Publish the cost and progress, kept up to date”", "“Progress, kept up”"]


def test_a_few_words_from_a_long_sentence_stay_out_of_the_summary(town):
    text = f"{'Whatever else is done, ' * 5}think of the older people who have to wait."
    outline, point = cut_from(town, text, "the older people", 8)
    assert point.id in outline.hidden_or_weak
    outline, point = cut_from(town, text, "think of the older people", 8)
    assert point.id not in outline.hidden_or_weak


RATED = "How would you rate the day?", "How would you rate the food, from 1 to 10?"


@pytest.fixture(scope="module")
def course(make_workshop):
    rows = [(*RATED, "The length of the day was", "What should change?")]
    lengths = ["Too long"] * 7 + ["About right"] * 7 + ["Too short"]
    rows += [(5 + n % 5, 4 + n % 5, its, BUSES[n % 2]) for n, its in enumerate(lengths)]
    export = io.StringIO()
    csv.writer(export).writerows(rows)
    files = {"project.yaml": "title: Course", "responses/a.csv": export.getvalue()}
    return Outline(prepare(make_workshop(files)).public)


def test_the_ends_of_a_scale_are_given_only_if_they_are_known(course):
    assert [sentences.mean(scope) for scope in course.questions[:2]] == [
        "The mean was 7.0.",
        "The mean was 6.0, on a scale from 1 to 10.",
    ]


def test_a_small_survey_opens_with_its_first_rating(course):
    assert words(summary(course)).startswith(RATED[0])


def test_answers_do_not_gather_in_the_middle_if_one_end_has_as_many(course):
    assert closed.message(course.questions[2]) == "The answers lean towards “Too long”."


def test_an_answer_that_several_gave_is_listed_once(course):
    listed = by_question.every_answer(course.questions[3])
    assert sorted(quote.source for quote in listed) == ["7 responses", "8 responses"]


def test_a_topics_quotation_makes_its_largest_point(outline):
    quoted = 0
    for scope in (s for s in outline.open_questions if not s.is_proposal):
        for branch in trees.tree(scope, trees.Detail(400, 400)).branches:
            if branch.bar and branch.quote and branch.leaves:
                largest = scope.topics[branch.label.target.id].points[0]
                key = outline.responses.all[int(branch.quote.opens.response)].key
                assert key in largest.record.tally.members
                quoted += 1
    assert quoted > 5


def test_the_largest_majorities_are_listed_first(town):
    keys = [point.source for point in town.public.analysis.questions["change"].key_points]
    for standing, step in ("backed", 1), ("rejected", -1):
        received = tuple(
            Reception(key, Votes(*counts[::step]), {}, standing)
            for key, counts in zip(keys, [(40, 2), (76, 45), (101, 33)], strict=True)
        )
        outline = changed(town, receptions=received)
        listed = leaves([votes.tree(outline, outline.questions[1], 6)])
        assert [plain(leaf.size).split("–")[::step][0] for leaf in listed] == ["101", "76", "40"]


def test_a_reason_has_no_side_in_a_summary_if_those_who_give_it_take_the_other(town):
    analysis = town.public.analysis
    found = analysis.questions["toll"]
    points = tuple(replace(point, side="agree") for point in found.key_points)
    questions = {**analysis.questions, "toll": replace(found, key_points=points)}
    outline = Outline(replace(town.public, analysis=replace(analysis, questions=questions)))
    listed = {
        plain(branch.label): " ".join(leaf.name for leaf in branch.leaves)
        for branch in trees.tree(outline.questions[3], trees.Detail(8, 0)).branches
    }
    assert "shops" in listed["Also said"] and "shops" not in listed["Said in favour"]
