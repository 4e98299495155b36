import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.analysis.sentiment.window import windowed

SCORES = [0.5, 0.0, -0.2, 0.1, 0.0, 0.0, 0.3, -0.4]


@pytest.mark.parametrize(
    ("matches", "window", "expected"),
    [
        ([[2]], 1, -0.1),  # 0 - 0.2 + 0.1: the query's own score counts
        ([[2]], 2, 0.4),
        ([[0]], 1, 0.5),  # nothing wraps round from the far end
        ([[1], [7]], 1, 0.1),  # (0.3 - 0.1) / 2
        ([[1, 3]], 1, 0.4),  # the shared -0.2 counts once
        ([[0, 7]], 1, 0.4),  # what lies far between does not count
        ([], 5, 0.0),
    ],
)
def test_equation_46_worked_on_paper(matches, window, expected):
    assert windowed(SCORES, matches, window) == expected


def test_the_result_is_clamped():
    assert windowed([0.9, 0.9], [[0]], 1) == 1
    assert windowed([-0.9, -0.9], [[0]], 1) == -1


@given(st.data())
def test_it_equals_the_definition_token_by_token(data):
    hundredths = data.draw(st.lists(st.integers(-100, 100), min_size=1, max_size=30))
    places = st.lists(st.integers(0, len(hundredths) - 1), min_size=1, max_size=3, unique=True)
    matches = data.draw(st.lists(places, min_size=1, max_size=4))
    window = data.draw(st.integers(1, 6))
    total = sum(
        value
        for match in matches
        for place, value in enumerate(hundredths)
        if any(abs(place - own) <= window for own in match)
    )
    expected = max(-1, min(1, total / (100 * len(matches))))
    assert windowed([value / 100 for value in hundredths], matches, window) == expected
