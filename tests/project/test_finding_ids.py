import pytest

from reportgen.project.codebook import Codebook
from reportgen.project.finding_ids import after_merges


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
