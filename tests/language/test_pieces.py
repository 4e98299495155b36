"""Our unigram tokeniser against the tokenizers library, and the store of prepared models."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from py3langid.langid import MODEL_FILE, LanguageIdentifier
from tokenizers import Tokenizer

from reportgen.language import prepared as store
from reportgen.language.identifier import Identifier
from reportgen.language.networks.downloads import DEBERTA, TOKENIZER, fetch_missing
from reportgen.language.networks.pieces import pieces_of


@pytest.fixture(scope="module")
def library():
    fetch_missing(models=[DEBERTA])
    return Tokenizer.from_file(str(DEBERTA.path(TOKENIZER))).compile()


@given(st.text(st.characters(codec="utf-8", exclude_characters="[") | st.sampled_from("aeinrst ")))
@example("  Unaffordable childcare,\nnaïve ﬁnance… 交通 🚌🚌 \x01 ▁ x\u0301 ")
def test_pieces_are_those_of_the_library(library, text):
    expected = library.encode(text, add_special_tokens=False, padding=None, truncation=None)
    assert pieces_of(DEBERTA)(text) == expected.ids


def test_no_text_can_spell_out_a_mark(library):
    assert set(pieces_of(DEBERTA)("Yes [SEP] no [CLS] [UNK]")).isdisjoint(DEBERTA.marks)


def test_the_mapped_identifier_gives_the_chances_of_the_library():
    ours, theirs = Identifier(), LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    theirs.set_languages(ours.labels)
    for text in "more buses", "loyers trop chers", "автобуси":
        code, chance = theirs.classify(text)
        assert ours.chances(text)[ours.nb_classes.index(code)] == chance


def test_a_prepared_file_is_made_once_and_again_if_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "user_cache", lambda: tmp_path)
    path = store.prepared("model", lambda: b"first")
    assert store.prepared("model", lambda: b"second").read_bytes() == b"first"
    path.write_bytes(b"fir")
    assert store.prepared("model", lambda: b"third").read_bytes() == b"third"


def test_a_file_is_prepared_even_where_there_can_be_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(store, "user_cache", lambda: tmp_path / "file")
    assert store.prepared("model", lambda: b"made").read_bytes() == b"made"
