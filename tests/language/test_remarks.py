import pytest

from reportgen.language.en.remarks import wording


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Speed, documentation and the community", ["Speed", "documentation", "the community"]),
        ("Lack of buses and trains", ["Lack of buses and trains"]),
        ("Schools and roads need money", ["Schools and roads need money"]),
        ("The food was cold but the staff were kind", ["The food was cold", "the staff were kind"]),
        ("Send a later bus, Cheaper fares", ["Send a later bus", "Cheaper fares"]),
        ("If the bus is late, I walk", ["If the bus is late, I walk"]),
        ("Agree. Fix the lift. That is all I can think of.", ["Fix the lift."]),
        ("I don't want more flats, big car parks", ["I don't want more flats, big car parks"]),
    ],
)
def test_a_response_is_cut_into_the_things_that_it_says(make_entries, text, expected):
    [entry] = make_entries([text])
    assert [entry.quote(remark) for remark in entry.annotation.remarks] == expected


@pytest.mark.parametrize(
    ("text", "reason", "expected"),
    [
        ("Also, I think we need more buses!", False, "we need more buses"),
        ("Run later buses because I work nights", False, "Run later buses"),
        ("Ban cars because fumes harm children", True, "fumes harm children"),
        ("No parking near the shops", False, "No parking near the shops"),
        ("It is hard to find a dentist", False, "It is hard to find a dentist"),
        ("It should be free", False, ""),
        ("That would ruin the park", False, ""),
    ],
)
def test_a_heading_reads_alone(make_entries, text, reason, expected):
    [entry] = make_entries([text])
    words = wording(entry.annotation.remarks[-1], reason=reason)
    assert (entry.quote(words) if words else "") == expected
