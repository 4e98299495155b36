import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.language import tokens


def split_points(text):
    words = tokens.split_tokens(text, "en")
    points = tokens.split_points(text, words, "en")
    return [(words[point[0]].start, words[point[-1]].end) for point in points]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Cost", ["Cost"]),
        ("Too far. Too dear!", ["Too far.", "Too dear!"]),
        ("Came quickly.They were kind", ["Came quickly.", "They were kind"]),
        ("Ask Dr. Who, e.g. by post", ["Ask Dr. Who, e.g. by post"]),
        ("It costs 3.50 at data.table rates", ["It costs 3.50 at data.table rates"]),
        ("- buses\n- ferries\n2. trams", ["buses", "ferries", "trams"]),
        ("• buses • ferries", ["buses", "ferries"]),
        ("buses; ferries", ["buses;", "ferries"]),
        ("???", []),
    ],
)
def test_points(text, points):
    assert [text[start:end] for start, end in split_points(text)] == points


@given(st.text(alphabet="ab A.!;\n-•", max_size=60))
def test_points_are_in_order_and_lose_no_letter(text):
    spans = split_points(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    kept = "".join(text[start:end] for start, end in spans)
    assert [c for c in kept if c.isalpha()] == [c for c in text if c.isalpha()]
