import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.language.languages import language
from reportgen.language.noun_phrases import maximal_runs, typed, word_key, words_of

ENGLISH = language("en")


@pytest.fixture
def phrases(annotator):
    def read(text):
        (annotation,) = annotator.annotate([text])
        words, found = words_of(annotation), {}
        for first, last in maximal_runs(words):
            tokens = annotation.tokens[words.edges[first] : words.edges[last]]
            found[typed(text, tokens)] = "".join(words.keys[first:last])
        return found

    return read


def test_phrases_are_maximal_and_hyphenated_words_are_whole(phrases):
    found = phrases("We want long-term funding for the public transport system.")
    assert list(found) == ["long-term funding", "public transport system"]


def test_inflections_hyphens_and_spellings_share_a_key(phrases):
    texts = ["the health-care centres", "a healthcare center", "the Health Care Centres"]
    assert len({key for text in texts for key in phrases(f"We need {text}.").values()}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("organisations", "organization"),
        ("neighbourhood", "neighborhood"),
        ("programmes", "program"),
        ("facilities", "facility"),
        ("classes", "class"),
        ("defence", "defense"),
        ("rd.", "road"),
    ],
)
def test_variants_of_a_word_merge(one, other):
    assert word_key(one, ENGLISH) == word_key(other, ENGLISH)


@pytest.mark.parametrize(("one", "other"), [("news", "new"), ("four", "for"), ("plane", "plan")])
def test_different_words_stay_apart(one, other):
    assert word_key(one, ENGLISH) != word_key(other, ENGLISH)


def test_vague_adjectives_and_masks_are_left_out(phrases):
    assert list(phrases("Ask [name] about other bus routes at [email]")) == ["bus routes"]


def test_no_phrase_spans_two_bullets(phrases):
    assert list(phrases("- bus shelters\n- cycle lanes")) == ["bus shelters", "cycle lanes"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["bus", "-", " ", "red", ". ", "\n", "[name]", "É", "of"])))
def test_words_cover_every_token_once(annotator, pieces):
    (annotation,) = annotator.annotate(["a " + "".join(pieces)])
    keys, roles, edges = words_of(annotation)
    assert len(keys) == len(roles) == len(edges) - 1
    assert edges == sorted(edges)
    assert (edges[0], edges[-1]) == (0, len(annotation.tokens))
