"""Sentences claim no more than the figures behind them."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.records.findings import Entity, Item, Scale
from reportgen.report.content import differences, figures, highlights, method, sentences, tables
from reportgen.report.outline import Outline
from reportgen.report.slugs import slug
from reportgen.report.splits import by_groups
from reportgen.report.text import plain
from reportgen.report.wording import percent


def test_a_difference_names_both_its_sides_and_the_higher_first(outline):
    stated = [s for scope in outline.questions for s in differences.differences(by_groups(scope))]
    assert any(len(statement.values) == 2 for statement in stated)
    for statement in stated:
        higher, lower = statement.sides
        assert higher.share > lower.share
        shares = [re.escape(percent(side.number, side.out_of)) for side in (higher, lower)]
        assert re.search(" .* compared with ".join(shares), plain(statement.claim))


@given(
    st.lists(st.text() | st.sampled_from(["con", "CON", "a", "A", "a.", "..", "nul"]), unique=True)
)
def test_file_names_are_safe_and_distinct_whatever_the_case(names):
    slugs = [slug(name) for name in names]
    assert len(set(slugs)) == len(names)
    for made in slugs:
        assert re.fullmatch("[a-z0-9]+(--?[a-z0-9]+)*", made) and made not in ("con", "nul")
        assert slug(made) != made or made in names  # a name cannot pose as another's slug


def test_percentages_do_not_round_to_none_or_all():
    shares = [percent(n, 1000) for n in (0, 1, 125, 999, 1000)]
    assert shares == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_steps_of_a_lopsided_scale_are_named_one_by_one():
    counts = {"Less": 10, "Same": 39, "Stop": 1, "More": 50}
    bands = {"low": ("Less",), "middle": ("Same",), "high": ("Stop", "More")}
    assert plain(sentences.rating_split(counts, Scale(100, bands), "people")) == (
        "Of 100 people, 50% chose “More”, 39% chose “Same”, 10% chose “Less” and 1% chose “Stop”."
    )


def test_a_rating_is_summed_up_by_its_halves_not_its_commonest_answer():
    counts = {"Awful": 6, "Poor": 9, "Fair": 5, "Good": 11, "Great": 3}
    bands = {"low": ("Awful", "Poor"), "middle": ("Fair",), "high": ("Good", "Great")}
    assert plain(sentences.rating_split(counts, Scale(34, bands), "people")) == (
        "Of 34 people, 15 chose “Awful” or “Poor”, 14 chose “Good” or “Great” and 5 chose “Fair”."
    )


def test_a_small_lead_in_tone_is_not_called_a_lean():
    assert sentences.tone_summary(Counter(negative=11, positive=10, neutral=9)).endswith("varied")
    assert sentences.tone_summary(Counter(negative=4, neutral=3)).endswith("mostly negative")


def test_a_long_numbered_scale_is_summed_up_by_its_middle():
    counts = {str(step): [5, 6, 7, 7, 9].count(step) for step in range(11)}
    assert sentences.rating_split(counts, Scale(5, {}), "people") == (
        "Among 5 people, the middle answer was 7, in a range from 5 to 9."
    )


def test_a_lead_of_one_person_or_a_twentieth_is_narrow():
    sizes = ([9, 10], [8, 10], [200, 191], [200, 180], [5, 5], [1])
    assert list(map(sentences.narrow_lead, sizes)) == [True, False, True, False, False, False]


def test_groups_do_not_meet_on_a_topic_that_one_raises_far_more(outline):
    met = highlights.meeting_points(outline)
    assert met
    for topic in met:
        found = topic.scope.comparison.shares[Item("topic", topic.record.id)].values()
        shares = [share.people / share.out_of for share in found]
        assert max(shares) <= 3 * min(shares)


@given(st.data())
def test_a_title_names_the_longest_bar_or_says_that_another_is_longer(report, data):
    scope = max(Outline(report.public).questions, key=lambda scope: len(scope.top))
    for topic in scope.top:
        topic.people = data.draw(st.integers(1, 9))
        topic.caution = data.draw(st.sampled_from(["", "Weak."]))
    figure = figures.topic_sizes(scope)
    longest = max(bar.number for bar in figure.chart.bars)
    named = [topic for topic in scope.top if f"“{topic.label}”" in figure.title]
    if any(topic.people == longest and not topic.leftovers for topic in scope.top):
        assert all(topic.people == longest for topic in named)
        assert named or figure.title.startswith("No one topic")
        assert ("weak topic" in figure.title) == (len(named) == 1 and bool(named[0].caution))
    else:
        assert figure.title.endswith(("smaller subjects add up to more", "one topic came up most"))


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("2026-05-04", "2026-05-04", "4 May 2026"),
        ("2026-05-04", "2026-05-20", "May 2026"),
        ("2026-03-04", "2026-05-20", "March to May 2026"),
        ("2025-05-04", "2026-05-20", "May 2025 to May 2026"),
    ],
)
def test_a_period_names_no_day_on_which_only_a_few_may_have_answered(first, last, expected):
    dates = date.fromisoformat(first), date.fromisoformat(last)
    assert method.period(dates) == f"Responses of {expected}"


def test_the_glossary_lists_a_name_once_and_only_if_several_used_it(report):
    tally = report.public.analysis.whole.tally
    found = [
        ("Zeppelin", "place", 5),
        ("Zeppelin", "organisation", 5),
        ("Sight", "place", 2),
        ("May", "date", 9),
    ]
    entities = tuple(Entity(text, kind, replace(tally, people=n)) for text, kind, n in found)
    analysis = replace(report.public.analysis, entities=entities, acronyms=())
    outline = Outline(replace(report.public, analysis=analysis))
    assert list(map(plain, tables.names(outline))) == ["Zeppelin 5"]
