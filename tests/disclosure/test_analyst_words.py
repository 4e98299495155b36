import pytest

from reportgen.disclosure.analyst_words import masked_details

NAME, PHONE, EMAIL = "John Whitlock", "07700 900123", "jw@example.org"


@pytest.mark.parametrize("between", [" ", ", ", " on "])
@pytest.mark.parametrize(
    "details",
    [
        [(NAME, "[name]"), (PHONE, "[phone]")],
        [(PHONE, "[phone]"), (NAME, "[name]")],
        [(NAME, "[name]"), (EMAIL, "[email]"), (NAME, "[name]")],
    ],
)
def test_each_mask_is_matched_to_all_that_it_stands_for(details, between):
    text, masked = (f"Ask {between.join(parts)} today" for parts in zip(*details, strict=True))
    assert list(masked_details(text, masked)) == details
