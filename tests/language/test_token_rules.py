"""spaCy's rules as we apply them, against spaCy itself."""

from functools import cache

import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st

from reportgen.language.token_rules import token_rules

PARTS = [*"aés.,:)(-'’/$1?!\"", "e.g.", "can't", "l'", "km", "z.B.", "anti", "http://a.be", "交通"]
blank = cache(spacy.blank)


@pytest.mark.parametrize("code", ["en", "fr", "de", "zh"])
@given(text=st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map("".join))
@example(text="(arc-en-ciel),")
@example(text="good:)")
def test_tokens_are_those_of_spacy(code, text):
    assert token_rules(code).split(text) == [token.text for token in blank(code).tokenizer(text)]


def test_a_language_that_spacy_lacks_has_the_common_rules():
    assert token_rules("sw").split("(ndiyo!)") == ["(", "ndiyo", "!", ")"]
