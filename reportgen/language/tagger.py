"""Tokens, lemmas, tags and entities from spaCy."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken

from reportgen.language.points import split_points

_MASKS = ("[name]", "[email]", "[phone]")
# spaCy lists these as stop words, yet as nouns they are what a response is about.
_NOUNS = {"back", "bottom", "call", "front", "move", "name", "part", "show", "side", "top", "well"}
_BATCH_TOKENS = 1500  # keeps the network's arrays in the processor's cache
# spaCy's tokeniser takes quadratic time over a long run with no space, which is never a word.
_UNBROKEN = re.compile(r"(?<!\S)\S{200,}")


class Tagger:
    def __init__(self, folder: Path) -> None:
        # spaCy's own BLIS is slower than NumPy, but gives a text the same bits in any batch.
        nlp: Any = spacy.load(folder, exclude=["parser", "senter"])
        self._nlp = nlp
        for mask in _MASKS:
            self._nlp.tokenizer.add_special_case(mask, [{"ORTH": mask}])
        self._known: dict[tuple[int, int], tuple[str, str, str, bool]] = {}

    def __call__(self, texts: Sequence[str]) -> Iterator[list[Any]]:
        """For each text, the fields of its tokens, points and mentions."""
        for batch in self._batches(texts):
            docs = [doc for _, doc in batch]
            for name in "tok2vec", "tagger":
                docs = list(self._nlp.get_pipe(name).pipe(docs, batch_size=len(docs)))
            self._learn(docs)
            points = [split_points(text) for text, _ in batch]
            mentions = self._mentions(docs, points)
            for doc, its_points, its_mentions in zip(docs, points, mentions, strict=True):
                tokens = [
                    (token.text, token.idx, *self._known[token.orth, token.tag])
                    for token in doc
                    if not token.is_space
                ]
                yield [tokens, its_points, its_mentions]

    def _batches(self, texts: Sequence[str]) -> Iterator[list[tuple[str, Doc]]]:
        batch: list[tuple[str, Doc]] = []
        size = 0
        for text in texts:
            batch.append((text, self._nlp.make_doc(_UNBROKEN.sub(_break_up, text))))
            size += len(batch[-1][1])
            if size >= _BATCH_TOKENS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _learn(self, docs: list[Doc]) -> None:
        """Work out lemma and part of speech once for each word and tag: the rules are slow."""
        new = {(token.orth, token.tag): token for doc in docs for token in doc}
        new = {key: token for key, token in new.items() if key not in self._known}
        if not new:
            return
        # A full stop between words, so that no rule for a pair of words can apply.
        words = [word for token in new.values() for word in (token.text, ".")]
        tags = [tag for token in new.values() for tag in (token.tag_, ".")]
        doc = self._nlp.get_pipe("attribute_ruler")(Doc(self._nlp.vocab, words=words, tags=tags))
        lemmatise = self._nlp.get_pipe("lemmatizer").lemmatize
        for key, token in zip(new, list(doc)[::2], strict=True):
            lemma = (token.lemma_ or lemmatise(token)[0]).lower()
            pos = "X" if token.text in _MASKS else token.pos_
            self._known[key] = (lemma, pos, token.tag_, _is_stop(token, lemma))

    def _mentions(
        self, docs: list[Doc], points: list[tuple[tuple[int, int], ...]]
    ) -> list[list[tuple[int, int, str]]]:
        """Named entities, sought only in points that could hold one: this is the slowest step."""
        places, pieces = [], []
        for index, doc in enumerate(docs):
            for start, end in points[index]:
                point = doc.char_span(start, end, alignment_mode="expand")
                if point is not None and any(map(_may_be_named, point)):
                    places.append((index, point.start_char))
                    words = [token.text for token in point]
                    spaces = [bool(token.whitespace_) for token in point]
                    pieces.append(Doc(self._nlp.vocab, words=words, spaces=spaces))
        mentions: list[list[tuple[int, int, str]]] = [[] for _ in docs]
        found = self._nlp.get_pipe("ner").pipe(pieces, batch_size=256)
        for (index, offset), piece in zip(places, found, strict=True):
            mentions[index] += [
                (offset + entity.start_char, offset + entity.end_char, entity.label_)
                for entity in piece.ents
                if not any(token.text in _MASKS for token in entity)
            ]
        return mentions


def _break_up(run: re.Match[str]) -> str:
    return "".join(" " if place % 50 == 49 else c for place, c in enumerate(run.group()))


def _may_be_named(token: SpacyToken) -> bool:
    return (token.tag_ in ("NNP", "NNPS") and not token.is_lower and len(token) > 1) or (
        token.is_digit and len(token) == 4
    )


def _is_stop(token: SpacyToken, lemma: str) -> bool:
    if token.text in _MASKS or token.like_url or not any(map(str.isalpha, token.text)):
        return True
    if token.pos_ in ("NOUN", "PROPN") and (lemma in _NOUNS or token.text.isupper()):
        return False  # "IT", "US" and "WHO" too
    return token.is_stop or token.like_num or lemma in STOP_WORDS
