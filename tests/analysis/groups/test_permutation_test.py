import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from reportgen.analysis.groups.panels import Panel, closed_table
from reportgen.analysis.groups.permutation_test import Permuter, permutation_test
from reportgen.records.entries import Vote
from reportgen.records.workshop import Question


def panel(answers, kind="choice"):
    """`answers` gives each group a string with a letter for each person's choice."""
    votes = [
        Vote("q", f"{group}{number}", ((group,),), (option,))
        for group, chosen in answers.items()
        for number, option in enumerate(chosen)
    ]
    return Panel(closed_table(Question("q", "", "s", kind, tuple("abcde")), votes), 0, "ABC")


def shuffled(panels, count):
    return permutation_test(panels, Permuter(panels), count, np.random.default_rng(1))


@settings(max_examples=40)
@given(*[st.text("ab", min_size=1, max_size=40)] * 2)
def test_surprise_is_the_hypergeometric_mid_p(one, other):
    one = "a" + one
    (result,) = shuffled([panel({"A": one, "B": other})], 19)
    chance, seen = (
        stats.hypergeom(len(one + other), (one + other).count("a"), len(one)),
        one.count("a"),
    )
    tail = min(chance.cdf(seen), chance.sf(seen - 1)) - chance.pmf(seen) / 2
    assert result.surprisal[:, 0] == pytest.approx([-np.log(tail)] * 2, abs=1e-4)


def test_shuffles_are_uniform_over_arrangements():
    (result,) = shuffled([panel({"A": "aaaa", "B": "bbbb"})], 20_000)
    _, counts = np.unique(result.by_kind["choice"], return_counts=True)
    # Of the 70 arrangements, 36 split the a's 2:2, 32 split them 3:1 and 2 split them 4:0.
    assert counts / counts.sum() == pytest.approx(np.array([36, 32, 2]) / 70, abs=0.01)


@pytest.mark.parametrize("kind", ["choice", "rating"])
def test_the_overall_test_agrees_with_its_textbook_counterpart(kind):
    answers = {"A": "aabbbccdde" * 4, "B": "abbccdddee" * 5, "C": "aabbccddee" * 3}
    (result,) = shuffled([panel(answers, kind)], 9999)
    if kind == "rating":
        expected = stats.kruskal(*[list(map(ord, chosen)) for chosen in answers.values()])
    else:
        expected = stats.chi2_contingency([[c.count(o) for o in "abcde"] for c in answers.values()])
    series = result.by_profile["answer"]
    assert np.mean(series >= series[0]) == pytest.approx(expected.pvalue, abs=0.02)


def test_questions_with_the_same_people_are_shuffled_alike():
    same = panel({"A": "aabab", "B": "bbbab"})
    first, second = shuffled([same, same], 99)
    assert first.by_kind["choice"].std() > 0
    assert np.array_equal(first.by_kind["choice"], second.by_kind["choice"])
