"""The responses are model-written."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.analysis.coding.key_points.wording import best_wording
from reportgen.analysis.sentiment.sides import reasons_of, take_sides
from reportgen.records.findings import Tree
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
def find(code, make_entries, annotator):
    """Each key point with its members' texts."""

    def run(texts, people=None, proposal="", held=(), codebook=None):
        entries, sides = make_entries(texts, people=people), None
        question = Question("q1", proposal or "What would improve Millford?", "s1")
        if proposal:
            stances = take_sides(entries, proposal, annotator)
            reasons = reasons_of(entries, stances, proposal, annotator)
            sides = {key: its.sides for key, its in reasons.items()}
        previous = Tree(code([]).topics, tuple(held)) if held else None
        tree = code(entries, codebook, previous, question, sides)
        texts = {entry.key: entry.text for entry in entries}
        return [(point, {texts[key] for key in point.spans}) for point in tree.key_points]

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


def test_whoever_makes_a_key_point_is_in_its_topic(code, make_entries, all_texts):
    joined = [f"{one}. {other}" for one, other in zip(all_texts[:20], all_texts[30:], strict=False)]
    tree = code(make_entries([*all_texts, *joined]))
    topics = {topic.id: set(topic.tally.members) for topic in tree.topics.topics}
    assert len(tree.key_points) > 5
    assert all(set(point.spans) <= topics[point.topic] for point in tree.key_points)


def test_the_order_of_the_rows_changes_nothing(find, all_texts):
    forwards, backwards = find(all_texts), find(all_texts[::-1])
    assert {(p.id, frozenset(its)) for p, its in forwards} == {
        (p.id, frozenset(its)) for p, its in backwards
    }


def test_a_point_is_counted_in_other_words(find):
    together = [
        "Working with others",
        "The group work",
        "I liked working in pairs",
        "Collaborating with the other participants",
        "Team exercises with my classmates",
    ]
    rest = ["The lunch", "Clear slides", "The teacher was patient", "Good coffee", "A quiet room"]
    [(_, members), *_] = find([*together, *rest])
    assert len(members) >= 3 and members <= set(together)


def test_those_who_want_less_are_not_counted_with_those_who_want_more(find):
    more = ["More theory", "I would like more theory", "Spend longer on the theory", "more theory!"]
    found = find([*more, "Less theory", "Bigger rooms", "Cheaper lunch", "Start later"])
    assert [members for _, members in found] == [set(more)]


def test_words_that_do_not_read_alone_make_no_key_point(find):
    assert find(["Consequently", "consequently", "Was okay", "was okay", *LONE]) == []


def test_a_response_that_argues_both_ways_gives_each_side_its_reason(find):
    air = ["It would make the air cleaner for everyone", "Cleaner air for our children"]
    trade = ["The shops would lose trade", "Shops will lose their customers and close"]
    both = "The air would be much cleaner. However, the shops would lose a lot of trade."
    found = find([*air, *trade, both], proposal="The high street should close to cars.")
    assert {point.side: texts for point, texts in found} == {
        "agree": {*air, both},
        "disagree": {*trade, both},
    }


def test_a_listed_key_point_finds_its_responses_by_its_label(find):
    listed = {"id": "late", "question": "q1", "label": "Buses should run later at night"}
    found = find(ALL, codebook={"key_points": [listed]})
    assert [(p.label, its) for p, its in found if p.id == "late"] == [(listed["label"], set(BUSES))]
    assert set(FOR) in [its for _, its in found]


def test_a_correction_teaches_the_responses_that_nobody_has_coded(find):
    silt = ["The harbour is full of silt", "Silt is filling the harbour", "Too much silt"]
    dredging = ["Bring back the dredger", "We need a dredger", "Hire a dredger every year"]
    codebook = {
        "key_points": [{"id": "silt", "question": "q1", "text": silt[0], "source": "q1-r0"}],
        "corrected": [{"question": "q1", "key_points": ["silt"], "responses": "q1-r0 q1-r3"}],
    }
    [(point, members), *_] = find([*silt, *dredging, *ALL], codebook=codebook)
    assert (point.id, members) == ("silt", {*silt, *dredging})


def test_a_later_opposite_does_not_join_a_pinned_key_point(find):
    more = ["More theory", "I would like more theory", "Spend longer on the theory"]
    codebook = {
        "key_points": [{"id": "more", "question": "q1", "text": more[0], "source": "q1-r0"}],
        "pinned": [{"question": "q1", "key_points": ["more"], "responses": "q1-r0 q1-r1 q1-r2"}],
    }
    later = ["Less theory", "Much less theory please", "More theory please"]
    found = {point.id: its for point, its in find([*more, *later, *LONE], codebook=codebook)}
    assert found["more"] == {*more, "More theory please"}


def test_a_later_response_recodes_no_pinned_one(find):
    codebook = {"pinned": [{"question": "q1", "key_points": [], "responses": "q1-r0 q1-r1"}]}
    assert find([*BUSES, *LONE], codebook=codebook) == []


@pytest.mark.parametrize(
    "text",
    ["Never, ever build on the park", "Neither the buses nor the trains run", "👎 more cars"],
)
def test_trimming_never_turns_a_wording_round(make_entries, annotator, text):
    entries = make_entries([text])
    entries = [replace(e, annotation=replace(e.annotation, remarks=())) for e in entries]
    assert best_wording(entries, entries, annotator)[1] == text
