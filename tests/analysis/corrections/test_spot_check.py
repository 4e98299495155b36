import pytest
from scipy.stats import binomtest

from reportgen.analysis.corrections.spot_check import accuracy, count_moved
from reportgen.project.codebook import Codebook, SpotCheckSpec
from reportgen.records.workshop import Question

IDS = [f"r{n}" for n in range(50)]


def test_the_interval_is_wilsons():
    found = accuracy(SpotCheckSpec(sample=IDS, right=IDS[:41], wrong=IDS[41:]), IDS)
    expected = binomtest(41, 50).proportion_ci(method="wilson")
    assert (found.people, found.out_of) == (41, 50)
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


def test_a_corrected_response_counts_as_wrong_however_it_is_marked():
    found = accuracy(SpotCheckSpec(sample=IDS[:4], right=IDS[:3], corrected=IDS[2:4]), IDS)
    assert (found.people, found.out_of) == (2, 4)


def test_skipping_does_not_flatter_and_a_response_that_is_gone_is_no_gap():
    check = SpotCheckSpec(sample=IDS[:6], right=["r0", "r2", "r4", "r5"])
    assert accuracy(check, set(IDS) - {"r1"}).out_of == 2
    assert accuracy(SpotCheckSpec(sample=IDS), IDS) is None


def test_only_a_change_counts_as_a_move_and_each_response_once():
    codebook = Codebook(
        topics=[
            {"label": "A", "id": "a", "question": "q", "responses": ["r4"]},
            {"label": "B", "id": "b", "question": "q"},
            {"label": "C", "id": "c", "question": "q", "merge_into": "b"},
        ],
        pinned=[
            {"question": "q", "topics": ["a"], "responses": "r0 r1 r4 gone"},
            {"question": "q", "topics": ["c"], "responses": "r2"},
            {"question": "q", "tone": "neutral", "responses": "r0 r3"},
        ],
        corrected=[
            {"question": "q", "topics": ["b"], "responses": "r0 r2 gone"},
            {"question": "q", "topics": ["a"], "responses": "r1"},
            {"question": "q", "tone": "negative", "responses": "r0 r3"},
        ],
    )
    assert count_moved(codebook, [Question("q", "Why?", "s")], IDS) == 2  # r0 and r3
