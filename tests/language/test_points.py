import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.language import tokens


def split_points(text, code="en"):
    words = tokens.split_tokens(text, code)
    points = tokens.split_points(text, words, code)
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


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("de", "Mehr Busse, z. B. nach Linz bzw. Wels."),
        ("de", "Bäume, Bzw. Parks, zb. Wiesen, bzw.. Hecken."),
        ("fr", "Des bus, p. ex. le soir."),
        ("en", "It takes approx. five hours."),
    ],
)
def test_an_abbreviation_ends_no_sentence(code, sentence):
    assert split_points(f"{sentence} Ok", code)[0] == (0, len(sentence))


@given(st.text(alphabet="ab A.!;\n-•", max_size=60))
def test_points_are_in_order_and_lose_no_letter(text):
    spans = split_points(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    kept = "".join(text[start:end] for start, end in spans)
    assert [c for c in kept if c.isalpha()] == [c for c in text if c.isalpha()]
