import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from reportgen.analysis.groups.comparison import compare
from reportgen.analysis.groups.description import share
from reportgen.analysis.groups.polls import count_votes
from reportgen.analysis.tally import tally
from reportgen.analysis.terms.words_and_phrases import find_terms
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Vote
from reportgen.records.findings import Comparison, Findings, Sentiment, Terms, Topic, TopicSet
from reportgen.records.workshop import Question

BUS, SHOPS = "We need a night bus.", "The shops are empty."
UNANALYSED = Findings(
    "q1",
    tally([]),
    "people",
    TopicSet("q1", (), (), {}, tally([])),
    Terms((), (), {}, (), {}),
    {},
    {},
    Comparison("not_tested", (), {}),
)


def closed(*polls, kind="multi", seed=1):
    """Each poll gives each group a list of what its people chose, a letter an option."""
    questions = [Question(f"q{n}", "", "s", kind, tuple("abcde")) for n in range(len(polls))]
    votes = [
        Vote(question.id, f"{group}{number}", ((group,) if group else (),), tuple(options))
        for question, poll in zip(questions, polls, strict=True)
        for group, answers in poll.items()
        for number, options in enumerate(answers)
    ]
    findings = [replace(UNANALYSED, question=q.id, poll=count_votes(q, votes)) for q in questions]
    return compare(findings, questions, [], votes, {}, seed=seed)


@pytest.fixture
def opened(make_entries):
    """Compare answers that are each BUS or SHOPS, with a topic for each."""

    def run(texts, groups, people=None, tones=None, test=True):
        entries = make_entries(texts, people=people, groups=groups)
        sentiments = {
            entry.key: Sentiment(0, tone, False, False, (0,) * len(entry.annotation.tokens))
            for entry, tone in zip(entries, tones or ["neutral"] * len(texts), strict=True)
        }
        topics = tuple(
            Topic(
                name,
                "q1",
                name,
                (),
                tally(e for e in entries if e.text == text),
                (),
                1,
                0,
                1,
                "solid",
                "",
            )
            for name, text in (("bus", BUS), ("shops", SHOPS))
        )
        findings = replace(
            UNANALYSED,
            tally=tally(entries),
            topics=replace(UNANALYSED.topics, topics=topics),
            terms=find_terms(entries, sentiments, AnalysisSettings()),
        )
        return compare([findings], [], entries, [], sentiments, seed=1, test=test)[0]

    return run


def counts(comparison, kind):
    return {
        (d.item, d.group): (d.within.people, d.within.out_of, d.rest.people, d.rest.out_of)
        for d in comparison.differences
        if d.kind == kind
    }


def test_a_difference_is_stated_once_with_both_counts(opened):
    texts = [BUS] * 14 + [SHOPS] * 15 + [BUS] * 6
    comparison = opened(texts, ["A"] * 15 + ["B"] * 15 + [None] * 5)
    assert (comparison.verdict, comparison.differences[0].kind) == ("differ", "overall")
    assert counts(comparison, "topic") == {
        ("bus", "A"): (14, 15, 1, 15),
        ("shops", "B"): (14, 15, 1, 15),
    }
    assert ("night bus", "A") in counts(comparison, "phrase")
    assert ("night", "A") not in counts(comparison, "word")
    assert comparison.common_ground == ()


def test_one_prolific_person_makes_no_difference(opened):
    texts = [BUS] * 60 + [SHOPS] * 19
    comparison = opened(
        texts, "A" * 69 + "B" * 10, people=["keen"] * 60 + list("abcdefghijklmnopqrs")
    )
    assert comparison.verdict == "no_clear_difference"
    assert comparison.shares["bus"]["A"] == share(1, 10)


def test_without_tests_there_are_only_descriptions(opened):
    tones = ["neutral"] * 8 + ["positive", "negative"] * 6
    comparison = opened([BUS] * 8 + [SHOPS] * 12, "A" * 10 + "B" * 10, tones=tones, test=False)
    assert (comparison.verdict, comparison.differences) == ("not_tested", ())
    assert (comparison.common_ground, comparison.only) == (("shops",), {"bus": "A"})
    assert (comparison.polarised, comparison.divided) == (("shops",), True)


def test_someone_with_no_group_rules_out_only(opened):
    assert opened([BUS] * 3 + [SHOPS] * 2, [None, "A", "A", "B", "B"]).only == {"shops": "B"}


def test_identical_answers_show_no_difference(opened):
    assert opened([BUS] * 20, "AB" * 10).verdict == "no_clear_difference"


def test_too_few_and_no_groups_are_told_apart():
    assert closed({"A": "aaa", "B": "bbb"})[0].verdict == "too_few"
    assert closed({"A": "aaaaaa", None: "bbbbbb"})[0].verdict == "no_groups"
    verdicts = [each.verdict for each in closed({"A": "a" * 9}, {"A": "ab" * 5, "B": "ab" * 5})]
    assert verdicts == ["too_few", "no_clear_difference"]


def test_the_p_value_matches_enumeration():
    overall = closed({"A": "aaaaa", "B": "bbbbb"})[0].differences[0]
    assert overall.p_adjusted == pytest.approx(2 / 252, abs=0.003)


def test_more_questions_raise_the_bar_but_copies_do_not():
    poll = {"A": "a" * 15 + "b" * 5, "B": "a" * 6 + "b" * 14}
    chance = random.Random(1)
    others = [{group: chance.choices("abc", k=20) for group in "AB"} for _ in range(30)]
    alone = closed(poll)[0]
    assert alone.verdict == "differ"
    assert closed(*[poll] * 10)[0] == alone
    assert closed(poll, *others)[0].verdict == "no_clear_difference"


def test_a_rating_is_tested_in_order():
    poll = {"A": "a" * 14 + "b" * 12 + "c" * 10 + "d" * 8 + "e" * 6}
    poll["B"] = poll["A"].translate(str.maketrans("abde", "edba"))
    assert closed(poll, kind="rating")[0].verdict == "differ"
    assert closed(poll, kind="choice")[0].verdict == "no_clear_difference"


def test_the_one_group_that_falls_short_is_named():
    poll = {group: ["ab"] * 20 for group in "ABC"} | {"D": ["b"] * 20}
    assert counts(closed(poll)[0], "choice") == {("a", "D"): (0, 20, 60, 60)}


def test_a_real_difference_lets_no_more_false_ones_through():
    """Only option "a" of the first question differs. 20 of 200 is the 99.9th percentile at 5%."""
    chance, wrong, right = random.Random(1), 0, 0

    def ticks(extra):
        return ["e" + extra + "".join(o for o in "bcd" if chance.random() < 0.4) for _ in range(25)]

    for seed in range(200):
        first, second = closed(
            {"A": ticks("a"), "B": ticks("")}, {"A": ticks(""), "B": ticks("")}, seed=seed
        )
        items = {difference.item for difference in first.differences}
        right += "a" in items
        wrong += bool(items - {None, "a"} or second.differences)
    assert right == 200
    assert wrong <= 20


def test_groups_that_answer_different_questions_do_not_differ_for_that():
    even = "ab" * 10
    comparisons = closed({"A": even, "B": even}, {"B": even * 5, "C": even}, {"A": even, "C": even})
    assert {each.verdict for each in comparisons} == {"no_clear_difference"}


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(["A", "B", "C", None]), st.text("abz", max_size=12)))
def test_any_poll_gives_a_consistent_and_repeatable_result(poll):
    (comparison,) = closed(poll, kind="rating")
    assert [comparison] == closed(dict(reversed(poll.items())), kind="rating")
    assert (comparison.verdict == "differ") == bool(comparison.differences)
    p_values = [difference.p_adjusted for difference in comparison.differences]
    assert p_values == sorted(p_values)
    assert all(0 < p < 0.05 for p in p_values)


@given(st.integers(0, 50), st.integers(1, 50))
def test_intervals_are_wilsons(people, others):
    expected = stats.binomtest(people, people + others).proportion_ci(method="wilson")
    found = share(people, people + others)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-6)
