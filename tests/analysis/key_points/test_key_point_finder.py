"""The responses are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.analysis.key_points.key_point_finder import find_key_points
from reportgen.analysis.sentiment.sides import take_sides
from reportgen.records.workshop import Question

BUSES = [
    "Run buses later in the evening",
    "We need evening buses",
    "Later buses in the evening please",
]
FOR = ["Millford needs a skate park", "Build a skate park", "A skate park for the teenagers"]
AGAINST = ["Millford does not need a skate park", "Do not build a skate park"]
LONE = ["Millford needs more dentists", "Millford needs more trees", "Buses should be cheaper"]
EMPTY = ["Nothing in particular", "Nothing in particular really", "Can't think of anything"]
ALL = BUSES + FOR + AGAINST + LONE + EMPTY


@pytest.fixture(scope="module")
def find(make_entries, annotator):
    """Each key point with its members' texts, after a check of all that must always hold."""

    def run(texts, people=None, proposal="", held=()):
        entries = make_entries(texts, people=people)
        stances = take_sides(entries, proposal, annotator) if proposal else {}
        question = Question("q1", proposal or "What would improve Millford?", "s1")
        points = find_key_points(entries, question, stances, annotator, held)
        by_key, by_id = {e.key: e for e in entries}, {p.id: p for p in points}
        assert [p.tally.people for p in points] == sorted(
            (p.tally.people for p in points), reverse=True
        )
        for point in points:
            assert point.text in by_key[point.source].text
            assert point.source in point.tally.members
            assert point.tally.people == len({by_key[key].person for key in point.spans}) > 1
            assert {stances.get(key) for key in point.spans} == {point.side}
            assert not point.opposes or by_id[point.opposes].opposes == point.id
        return [(point, {by_key[key].text for key in point.spans}) for point in points]

    return run


def test_a_small_workshop_has_its_points_and_their_opposite(find):
    found = find(ALL)
    assert {frozenset(texts) for _, texts in found} == set(map(frozenset, [BUSES, FOR, AGAINST]))
    ids = {frozenset(texts): (point.id, point.opposes) for point, texts in found}
    assert ids[frozenset(FOR)] == ids[frozenset(AGAINST)][::-1]
    assert ids[frozenset(BUSES)][1] is None


def test_one_person_makes_no_key_point(find):
    assert find(BUSES, people=["p"] * 3) == []


def test_one_response_can_make_several_points(find):
    both = "Run buses later in the evening. Build a skate park."
    assert [both in texts for _, texts in find([*BUSES, *FOR, both])] == [True, True]


def test_short_answers(find):
    texts = [
        "Error messages",
        "error messages",
        "The error messages",
        "Price",
        "The price",
        "Fonts",
    ]
    assert [point.tally.people for point, _ in find(texts)] == [3, 2]


def test_a_pasted_campaign_is_marked(find):
    letter = (
        "The old mill must be saved for the sake of our children and of all who come after them"
    )
    [(point, _)] = find([letter] * 6 + ["Save the old mill", *LONE])
    assert point.pasted == 6


def test_each_side_has_its_own_reasons(find):
    air = ["Yes, the air would be cleaner", "Agree. Less air pollution"]
    trade = ["No, shops would lose trade", "Disagree. Shops will lose their customers"]
    found = find(
        [*air, *trade, "Agree", "I agree"], proposal="The high street should close to cars."
    )
    assert {point.side: texts for point, texts in found} == {
        "agree": set(air),
        "disagree": set(trade),
    }


def test_a_held_point_keeps_its_wording_while_its_source_lasts(find):
    [(point, _)] = find(BUSES)
    more = ["Run the buses later at night"] * 4
    assert [(p.id, p.tally.people) for p, _ in find(BUSES + more, held=[point])] == [(point.id, 7)]


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*ALL, "🙂", "It is.", "[name]"]), max_size=20))
def test_identical_texts_are_treated_alike(find, texts):
    for point, members in find(texts):
        assert len(point.tally.members) == sum(text in members for text in texts)
