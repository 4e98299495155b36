"""Sentences claim no more than the figures behind them."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.records.findings import Entity, Item
from reportgen.report.content import differences, figures, highlights, method, sentences, tables
from reportgen.report.outline import Outline
from reportgen.report.slugs import slug
from reportgen.report.text import percent, plain


def test_the_overview_gives_the_questions_verdict_when_nothing_differs(outline):
    for scope in outline.questions:
        scope.splits[0].comparison = replace(scope.comparison, verdict="too_few", differences=())
    assert differences.overall_verdict(outline) == "too_few"


def test_a_shortfall_is_worded_as_one(outline):
    scope = next(s for s in outline.questions if differences.differences(s.splits[0]))
    found = next(d for d in scope.comparison.differences if d.group)
    none = replace(found.within, people=0)
    shortfall = replace(found, within=none, rest=replace(found.rest, people=found.rest.out_of))
    scope.splits[0].comparison = replace(scope.comparison, differences=(shortfall,))
    assert " less " in plain(differences.differences(scope.splits[0])[0].text)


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


def test_a_rating_is_summed_up_by_its_halves_not_its_commonest_answer():
    counts = {"Awful": 6, "Poor": 9, "Fair": 5, "Good": 11, "Great": 3}
    split = "15 (44%) chose “Awful” or “Poor”, 14 (41%) chose “Good” or “Great”, and 5 (15%) "
    split += "chose “Fair”"
    assert sentences.rating_split(counts) == split


def test_a_small_lead_in_tone_is_not_called_a_lean():
    assert sentences.tone_summary(Counter(negative=11, positive=10, neutral=9)) == "varied"
    assert sentences.tone_summary(Counter(negative=4, neutral=3)) == "mostly negative"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([5, 6, 7, 7, 9], "the middle answer was 7, in a range from 5 to 9"),
        ([0, 10], "the middle answer was between 0 and 10, in a range from 0 to 10"),
        ([8, 8], "every answer was 8"),
    ],
)
def test_a_long_numbered_scale_is_summed_up_by_its_middle(answers, expected):
    assert sentences.rating_split({str(n): answers.count(n) for n in range(11)}) == expected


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
        assert figure.title.endswith("smaller subjects add up to more")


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
