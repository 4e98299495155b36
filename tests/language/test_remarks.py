import pytest

from reportgen.language.languages import language
from reportgen.language.remarks import joins
from reportgen.records.entries import Token


def test_plus_joins_remarks_in_english_but_not_in_french():
    plus = Token("plus", 0, "plus", "CCONJ", "", True)
    assert (joins(plus, language("en")), joins(plus, language("fr"))) == (True, False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Speed, documentation and the community", ["Speed", "documentation", "the community"]),
        ("Lack of buses and trains", ["Lack of buses and trains"]),
        ("Schools and roads need money", ["Schools and roads need money"]),
        ("The food was cold but the staff were kind", ["The food was cold", "the staff were kind"]),
        ("Send a later bus, Cheaper fares", ["Send a later bus", "Cheaper fares"]),
        ("Although it is cheap, it is slow", ["Although it is cheap", "it is slow"]),
        (
            "1) more trees 2) fewer cars - Lower rents too",
            ["more trees", "fewer cars", "Lower rents too"],
        ),
        ("If the bus is late, I walk", ["If the bus is late, I walk"]),
        ("Agree. Fix the lift. That is all I can think of.", ["Fix the lift."]),
        ("I don't want more flats, big car parks", ["I don't want more flats, big car parks"]),
    ],
)
def test_a_response_is_cut_into_the_things_that_it_says(make_entries, text, expected):
    [entry] = make_entries([text])
    assert [entry.quote(remark) for remark in entry.annotation.remarks] == expected


@pytest.mark.parametrize(
    ("fit", "unfit"),
    [
        ("We need more buses in the evening", "which is why I gave up"),
        ("The rooms are too cold", "Usually"),
        ("Cheaper tickets for students", "Consequently"),
        ("More time for the exercises", "Was okay"),
        ("The staff are friendly", "I'm not sure"),
    ],
)
def test_a_headline_reads_alone(annotator, fit, unfit):
    tokens = [annotation.tokens for annotation in annotator.annotate([fit, unfit])]
    good, bad = annotator.appraiser.headlines(tokens, annotator.embed([fit, unfit]))
    assert good > 0 > bad
