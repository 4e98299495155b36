import random

import pytest

from reportgen.analysis.groups.rating_summary import net_promoter, summarise
from reportgen.records.workshop import Question

STEPS = tuple(map(str, range(11)))
COUNTS = dict.fromkeys(STEPS, 0) | {"0": 1, "6": 1, "7": 2, "9": 3, "10": 3, "Don't know": 5}


def scale(wording):
    beside = ("Don't know",)
    asked = Question("q", wording, "s", "rating", STEPS, off_scale=beside, numbers=tuple(range(11)))
    return summarise(asked, COUNTS)


def test_what_stands_beside_a_scale_is_out_of_its_base_mean_and_score():
    found = scale("How likely are you to recommend us?")
    assert (found.base, found.mean, found.net_promoter.value) == (10, pytest.approx(7.7), 40)
    assert found.bands == {"low": STEPS[:7], "middle": ("7", "8"), "high": ("9", "10")}


def test_only_a_question_about_recommending_has_a_net_promoter_score():
    assert scale("How safe do you feel?").net_promoter is None


@pytest.mark.parametrize("people", [15, 200])
def test_the_interval_holds_the_true_score_about_nineteen_times_in_twenty(people):
    chance, held = random.Random(1), 0
    for _ in range(2000):
        drawn = chance.choices("DAP", (0.15, 0.25, 0.6), k=people)
        _, low, high = net_promoter(drawn.count("P"), drawn.count("D"), people)
        held += low <= 45 <= high
    assert 0.93 < held / 2000 < 0.98


@pytest.mark.parametrize(
    "bands",
    [
        ("Disagree", "No strong feelings", "Agree|Strongly agree"),
        ("", "", "Satisfied|Very satisfied"),
        ("Too few", "Adequate", ""),
    ],
)
def test_a_step_keeps_its_side_whichever_others_were_chosen(bands):
    steps = tuple(filter(None, "|".join(bands).split("|")))
    sides = tuple(side for side, band in enumerate(bands, -1) for step in band.split("|") if step)
    question = Question("q", "Well?", "s", "rating", steps, sides=sides)
    found = summarise(question, dict.fromkeys(steps, 1))
    assert tuple(map("|".join, found.bands.values())) == bands
