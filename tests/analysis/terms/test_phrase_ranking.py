import math
from collections import Counter

import pytest

from reportgen.analysis.terms.concordance import Concordance
from reportgen.analysis.terms.phrase_ranking import c_values, nc_values, rank_phrases
from reportgen.project.schema import PhraseSettings


def ranked(entries, **settings):
    concordance = Concordance(entries)
    found = rank_phrases(concordance, PhraseSettings(**settings), 200)
    return {concordance.commonest_spelling(uses).lower(): score for score, uses in found}


def test_c_value_discounts_each_nested_use_once():
    counts = {"night bus stop sign": 2, "bus stop sign": 5, "bus stop": 12, "stop sign": 5}
    scores = c_values({tuple(phrase.split()): count for phrase, count in counts.items()})
    assert {" ".join(phrase): score for phrase, score in scores.items()} == pytest.approx(
        {
            "night bus stop sign": 2 * 2,
            "bus stop sign": math.log2(3) * (5 - 2),
            # Two holders, which pass on 2 and 5 - 2 uses.
            "bus stop": 12 - (2 + 3) / 2,
            "stop sign": 5 - (2 + 3) / 2,
        }
    )


def test_nc_value_adds_weighted_context_words():
    lane, stop = ("bus", "lane"), ("bus", "stop")
    contexts = {lane: Counter(paint=2, widen=1), stop: Counter(paint=1)}
    # "paint" is beside both phrases and "widen" beside one, so they weigh 1 and 1/2.
    assert nc_values({lane: 10, stop: 5}, contexts) == pytest.approx(
        {lane: 8 + 0.2 * 2.5, stop: 4 + 0.2}
    )


def test_each_filter_admits_more(make_entries):
    entries = make_entries(["The bus lane and the narrow road are bad for the quality of life."])
    found = [set(ranked(entries, method="c-value", filter=number)) for number in (1, 2, 3)]
    assert found[0] == {"bus lane"}
    assert found[1] == found[0] | {"narrow road"}
    assert found[2] == found[1] | {"quality of life"}


def test_a_phrase_that_is_only_ever_nested_scores_nothing(make_entries):
    entries = make_entries(["We need a water treatment plant."] * 4)
    assert ranked(entries, method="c-value") == {"water treatment plant": 4 * math.log2(3)}
    assert ranked(entries) == {"water treatment plant": 4}


def test_the_default_counts_people_and_discounts_names(make_entries):
    texts = ["Fix the ferry terminal."] * 9 + ["Add a bus lane."] * 3 + ["I like Mill Road."] * 5
    people = ["keen"] * 9 + [f"p{number}" for number in range(8)]
    assert list(ranked(make_entries(texts, people=people))) == [
        "bus lane",
        "mill road",
        "ferry terminal",
    ]
