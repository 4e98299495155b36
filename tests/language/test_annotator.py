import random

import numpy as np
import pytest

from reportgen.language.annotator import Annotator

TEXTS = [
    "The ferries were late, and nobody in London told us.",
    "Write to [email] or ask [name].",
    "The IT desk never answers a call.",
    "Boats run behind schedule.",
]


def test_lemmas_tags_and_entities_match_spacys_whole_pipeline(annotator):
    import spacy

    from reportgen.language.models import find_models

    nlp = spacy.load(find_models().tagger, exclude=["parser", "senter"])
    doc, [annotation] = nlp(TEXTS[0]), annotator.annotate(TEXTS[:1])
    assert [(t.text, t.start, t.lemma, t.pos, t.tag) for t in annotation.tokens] == [
        (t.text, t.idx, t.lemma_.lower(), t.pos_, t.tag_) for t in doc
    ]
    assert [TEXTS[0][m.start : m.end] for m in annotation.mentions] == ["London"]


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
