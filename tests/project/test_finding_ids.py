import pytest

from reportgen.project.codebook import Codebook
from reportgen.project.finding_ids import (
    after_merges,
    after_recount,
    joined_wordings,
    with_findings_moved,
)


@pytest.mark.parametrize(
    ("hidden", "moves"), [(None, {"point/a": "point/b"}), ("a", {}), ("b", {})]
)
def test_words_follow_a_merge_unless_either_finding_is_hidden(hidden, moves):
    codebook = Codebook(
        key_points=[
            {"id": "a", "question": "q", "label": "Fares", "merge_into": "b"},
            {"id": "b", "question": "q", "label": "Buses"},
        ],
        findings=[{"id": f"point/{n}", "comment": "A draft.", "hide": n == hidden} for n in "ab"],
    )
    assert after_merges(codebook, []) == moves


def test_two_wordings_are_both_kept_by_a_merge_and_it_is_noticed():
    codebook = Codebook(
        findings=[
            {"id": "point/a", "wording": "Fares are too high"},
            {"id": "point/b", "wording": "Who can afford the bus?"},
        ]
    )
    moves = {"point/a": "point/b"}
    [joined] = with_findings_moved(codebook, moves).findings
    assert joined.wording == "Who can afford the bus? Fares are too high."
    assert joined_wordings(codebook, moves) == ["point/b"]
    assert joined_wordings(codebook, {"point/a": "point/c"}) == []


def test_after_a_recount_a_finding_is_the_one_about_the_same_thing():
    present = ["point/k1", "difference/q/topic/t1/South/Age", "difference/q/topic/t1/South"]
    assert after_recount("common/k1", present) == "point/k1"
    assert after_recount("difference/q/topic/t1/North", present) == present[2]
    assert after_recount("difference/q/topic/t2/North", present) is None
