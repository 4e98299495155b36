import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.language.annotator import Annotator

TEXTS = [
    "The ferries were late, and nobody in London told us.",
    "Write to [email] or ask [name].",
    "The IT desk never answers a call.",
    "Boats run behind schedule.",
]


def test_lemmas_tags_and_entities(annotator):
    [annotation] = annotator.annotate(TEXTS[:1])
    assert " ".join(f"{token.lemma}/{token.pos}" for token in annotation.tokens) == (
        "the/DET ferry/NOUN be/AUX late/ADJ ,/PUNCT and/CCONJ nobody/PRON in/ADP london/PROPN "
        "tell/VERB us/PRON ./PUNCT"
    )
    assert [token.form for token in annotation.tokens[:3]] == ["", "plural", "finite"]
    assert [(TEXTS[0][m.start : m.end], m.label) for m in annotation.mentions] == [
        ("London", "place")
    ]


@given(st.lists(st.text() | st.sampled_from(TEXTS), min_size=1, max_size=30).map(" ".join))
@settings(max_examples=40)
def test_any_text_is_read_whole(annotator, text):
    tokens = annotator.annotate([text])[0].tokens
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join(token.text for token in tokens) == "".join(text.split())


def test_a_batch_gives_the_bits_of_one_text_alone(annotator):
    things = ["bus", "train", "ferry", "tram", "taxi", "lift", "road", "path", "bridge", "pier"]
    texts = [f"The {thing} was {state}." for thing in things for state in ("late", "lovely")]
    pairs = [(text, "It was late.") for text in texts]
    together = annotator.read(texts), annotator.embed(texts), annotator.matches(pairs)
    with Annotator() as fresh:
        assert [fresh.read([text])[0] for text in texts] == together[0]
        assert np.array_equal([fresh.embed([text])[0] for text in texts], together[1])
        assert np.array_equal([fresh.matches([pair])[0] for pair in pairs], together[2])


def test_what_was_not_asked_for_again_is_erased(tmp_path):
    with Annotator(tmp_path) as annotator:
        kept, gone = annotator.embed(TEXTS[:2])
        annotator.forget_unused()
        annotator.embed(TEXTS[:1])
        annotator.forget_unused()
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (kept[:8].tobytes() in stored, gone[:8].tobytes() in stored) == (True, False)


def content(annotation):
    return [token.lemma for token in annotation.tokens if not token.stop]


def test_stop_words(annotator):
    _, masked, desk, _ = annotator.annotate(TEXTS)
    assert content(masked) == ["write", "ask"]
    assert content(desk) == ["it", "desk", "answer", "call"]
    assert "ferry" not in content(annotator.annotate(TEXTS[:1], ["Ferry"])[0])


def test_meaning_decides_nearness(annotator):
    late, behind, cake = annotator.embed(["The ferry is late", "Delayed boats", "The cake is nice"])
    assert np.linalg.norm(late) == pytest.approx(1, abs=1e-5)
    assert late @ behind > late @ cake + 0.3


def test_the_end_of_a_long_text_counts(annotator):
    start = "The committee met and considered the matter at length. " * 60
    one, other, dog = annotator.embed([start, start + "My dog barks at cats. " * 60, "dogs"])
    assert other @ dog > one @ dog + 0.1


def test_a_long_run_without_spaces_keeps_its_offsets(annotator):
    text = "(a-" * 5000 + " harbour"
    assert annotator.annotate([text])[0].tokens[-1].start == len(text) - 7


@pytest.mark.parametrize("damage", ["none", "garbage", "flipped bytes", "truncated"])
def test_the_cache_never_changes_a_result(annotator, tmp_path, damage):
    expected = annotator.annotate(TEXTS)
    with Annotator(tmp_path) as first:
        first.annotate(TEXTS[::-1])
    [path] = tmp_path.iterdir()
    data = bytearray(path.read_bytes())
    if damage == "flipped bytes":
        for place in random.Random(1).sample(range(200, len(data)), 60):
            data[place] ^= 0xFF
    path.write_bytes({"garbage": b"x" * 5000, "truncated": data[:6000]}.get(damage, data))
    with Annotator(tmp_path) as second:
        found = second.annotate(TEXTS)
    assert found == expected
    assert all(np.array_equal(a.vector, b.vector) for a, b in zip(found, expected, strict=True))
