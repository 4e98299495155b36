import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from reportgen.analysis.groups.comparison import compare
from reportgen.analysis.groups.description import has_two_peaks, share
from reportgen.analysis.groups.polls import count_polls
from reportgen.analysis.terms.words_and_phrases import find_terms
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Turnout, Vote
from reportgen.records.findings import Comparison, Findings, Item, Sentiment, Terms, Topic, TopicSet
from reportgen.records.headcount import tally
from reportgen.records.workshop import Breakdown, Question

BUS, SHOPS = "We need a night bus.", "The shops are empty."
UNANALYSED = Findings(
    "q1",
    tally([]),
    "people",
    TopicSet("q1", (), (), {}, tally([])),
    Terms((), (), {}, (), {}),
    {},
    {},
    (Comparison("not_tested"),),
)
GROUPS = (Breakdown(None, tuple(f"Group {g}" for g in "ABCD")),)


def closed(*polls, kind="multi", seed=1):
    """Each poll gives each group a list of what its people chose, a letter an option."""
    questions = [Question(f"q{n}", "", "s", kind, tuple("abcde")) for n in range(len(polls))]
    votes = [
        Vote(
            question.id, f"{group}{number}", ((f"Group {group}",) if group else (),), tuple(options)
        )
        for question, poll in zip(questions, polls, strict=True)
        for group, answers in poll.items()
        for number, options in enumerate(answers)
    ]
    return [found.comparison for found in polled(questions, votes, GROUPS, seed)]


def polled(questions, votes, breakdowns, seed=1):
    polls = count_polls(questions, votes)
    findings = [replace(UNANALYSED, question=q.id, poll=polls[q.id]) for q in questions]
    return compare(findings, questions, [], Turnout(breakdowns, tuple(votes)), {}, seed=seed)


@pytest.fixture
def opened(make_entries):
    """Compare answers that are each BUS or SHOPS, with a topic for each."""

    def run(texts, groups, people=None, tones=None, test=True):
        entries = make_entries(texts, people=people, groups=[g and f"Group {g}" for g in groups])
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
        asked = [Question("q1", "What now?", "s")]
        [found] = compare(
            [findings], asked, entries, Turnout(GROUPS), sentiments, seed=1, test=test
        )
        return found.comparison

    return run


def counts(comparison, kind):
    return {
        (d.item, d.group[-1]): (d.within.people, d.within.out_of, d.rest.people, d.rest.out_of)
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
    assert comparison.shares[Item("topic", "bus")]["Group A"] == share(1, 10)


def test_without_tests_there_are_only_descriptions(opened):
    tones = ["neutral"] * 8 + ["positive", "negative"] * 6
    comparison = opened([BUS] * 8 + [SHOPS] * 12, "A" * 10 + "B" * 10, tones=tones, test=False)
    assert (comparison.verdict, comparison.differences) == ("not_tested", ())
    assert (comparison.common_ground, comparison.only) == (("shops",), {"bus": "Group A"})
    assert (comparison.polarised, comparison.divided) == (("shops",), True)


def test_someone_with_no_group_rules_out_only(opened):
    assert opened([BUS] * 3 + [SHOPS] * 2, [None, "A", "A", "B", "B"]).only == {"shops": "Group B"}


def test_identical_answers_show_no_difference(opened):
    assert opened([BUS] * 20, "AB" * 10).verdict == "no_clear_difference"


def test_too_few_and_no_groups_are_told_apart():
    assert closed({"A": "aaa", "B": "bbb"})[0].verdict == "too_few"
    assert closed({"A": "a" * 3000, None: "b"})[0].verdict == "no_groups"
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


AGREEMENT = ("Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree")
PLAN = Question("plan", "The plan is right.", "s", "rating", AGREEMENT, sides=(-1, -1, 0, 1, 1))
WAVES = (Breakdown(None, ()), Breakdown("wave", ("Spring", "Autumn")))


def test_an_end_of_a_scale_is_a_finding_though_no_one_step_is():
    answers = {"Group A": AGREEMENT[:2] * 5, "Group B": AGREEMENT[3:] * 3}
    votes = [
        Vote("plan", f"{group}{n}", ((group,),), (step,))
        for group, steps in answers.items()
        for n, step in enumerate(steps)
    ]
    [found] = polled([PLAN], votes, GROUPS)
    expected = {("low", "A"): (10, 10, 0, 6), ("high", "B"): (6, 6, 0, 10)}
    assert counts(found.comparison, "rating") == expected


def test_those_who_do_not_know_are_in_no_base_and_make_no_difference():
    asked = replace(PLAN, off_scale=("Don't know",))

    def compared(first, second):
        answers = {"Group A": first, "Group B": second + ["Don't know"] * 60}
        votes = [
            Vote("plan", f"{group}{n}", ((group,),), (step,))
            for group, steps in answers.items()
            for n, step in enumerate(steps)
        ]
        return polled([asked], votes, GROUPS)[0].comparison

    assert compared(["Agree"] * 20, ["Agree"] * 20).verdict == "no_clear_difference"
    found = compared(["Agree"] * 20, ["Disagree"] * 20)
    assert counts(found, "rating")["low", "B"] == (20, 20, 0, 20)


@pytest.mark.parametrize(("low", "high", "divided"), [(9, 10, True), (2, 17, False)])
def test_a_rating_is_polarised_by_its_ends(low, high, divided):
    steps = ["Disagree"] * low + ["Agree"] * high + ["Neither"] * 5
    votes = [Vote("plan", f"p{n}", ((),), (step,)) for n, step in enumerate(steps)]
    assert polled([PLAN], votes, GROUPS)[0].comparison.divided == divided


def test_people_who_answer_again_are_compared_with_themselves():
    """Twelve of sixty move up a step, and none down: 2 in 4,096 by the sign test."""

    def waves(same_people):
        votes = []
        for n in range(60):
            steps = n % 4, n % 4 + (n < 12)
            for wave, step in zip(WAVES[1].values, steps, strict=True):
                author = f"p{n}" if same_people else ""
                votes.append(Vote("plan", f"p{n}{wave}", ((), (wave,)), (AGREEMENT[step],), author))
        return polled([PLAN], votes, WAVES)[0].comparisons[1]

    assert waves(False).verdict == "no_clear_difference"
    assert waves(True).differences[0].p_adjusted < 0.01


def test_a_breakdown_is_not_tested_on_its_own_question_a_copy_or_its_follow_up():
    wordings = ["Do you drive?", "If yes, how often?", "Have you a bicycle?", "Are you a driver?"]
    options = [("Yes", "No"), ("Daily", "Never"), ("One", "None"), ("Yes", "No")]
    questions = [
        Question(f"q{n}", text, "s", "choice", options[n]) for n, text in enumerate(wordings)
    ]
    votes = [
        Vote(q.id, f"p{n}", ((), (options[0][n % 2],)), (q.options[n % 2],))
        for q in questions
        for n in range(40)
    ]
    found = polled(questions, votes, (Breakdown(None, ()), Breakdown("Drives", options[0], "q0")))
    verdicts = [(each.comparisons[1].verdict, bool(each.comparisons[1].shares)) for each in found]
    assert verdicts == [
        ("not_tested", False),
        ("not_tested", True),
        ("differ", True),
        ("not_tested", False),
    ]


def test_one_bound_covers_every_breakdown():
    """Were each of the four tested at 5% by itself, 37 of 200 reports would have a finding."""
    chance = random.Random(2)
    breakdowns = tuple(Breakdown(name, ("x", "y")) for name in (None, "Age", "Area", "Role"))
    wrong = 0
    for seed in range(200):
        votes = [
            Vote("plan", f"p{n}", traits, (chance.choice(AGREEMENT),))
            for n in range(40)
            for traits in [tuple((chance.choice("xy"),) for _ in breakdowns)]
        ]
        [found] = polled([PLAN], votes, breakdowns, seed)
        wrong += any(each.differences for each in found.comparisons)
    assert wrong <= 20


def ticking(people, out_of):
    return ["a"] * people + ["b"] * (out_of - people)


def test_a_group_is_set_against_one_other_only_if_that_pair_passes_too():
    def versus(**groups):
        [comparison] = closed(groups, kind="choice")
        return {d.group: d.versus for d in comparison.differences if d.item == "a"}

    assert (
        versus(A=ticking(80, 100), B=ticking(45, 100), C=ticking(35, 100))["Group A"] == "Group C"
    )
    # A stands out from the 24 others together. Fisher's p against any 8 of them is 0.03.
    few = ticking(4, 8)
    assert versus(A=ticking(52, 60), B=few, C=few, D=few)["Group A"] is None


def test_a_bell_curve_has_one_peak():
    assert not has_two_peaks([5, 25], [45], [20, 5]) and not has_two_peaks([10, 40], [], [40, 10])
    assert has_two_peaks([10, 35], [10], [35, 10]) and has_two_peaks([40, 10], [], [10, 40])
