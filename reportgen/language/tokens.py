"""Cutting text into tokens and points, with spaCy's blank pipelines.

spaCy is slow to import, so what it finds is kept in the reading, and a cached text never needs it.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

from reportgen.language.languages import language

# spaCy's time grows with the square of a run without spaces, so a long one is cut.
_CHUNK = re.compile(r"\S{1,200}")
# What spaCy would cut apart: a mask, and a name such as "C#". The dash of a list stands alone.
_WHOLE = re.compile(r"(\[[a-z]+\]|\b[A-Z]#(?!\w)|[•▪◦‣]|^-(?=[^\W\d_]))")
_SURROGATE = re.compile("[\ud800-\udfff]")
# spaCy needs a further library for these languages. Its Chinese pipeline cuts at each character.
_STAND_INS = {"ja": "zh", "th": "zh", "ko": "xx", "vi": "xx", "no": "nb"}
_BULLETS = frozenset("•▪◦‣")
_NUMBERING = re.compile(r"(?:[•▪◦‣]\s*|(?:[-*–—]|\(?\d{1,2}[.)])(?:\s+|$)|-(?=[^\W\d_]))")
# An item of a list whose line breaks were lost: "… slow - Hard to share 2) no search".
_INLINE_ITEM = re.compile(r"[-*] (?=[A-Z][a-z]+ )|\(?[1-9]\) ?(?=[^\W\d_])")
_OPENING_MARKS = frozenset("¿¡([«„“-–—*")
_loading = Lock()


class Word(NamedTuple):
    """A token before it is read."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def chunks(text: str) -> list[Word]:
    """What lies between spaces. No token crosses from one to the next."""
    return [Word(found.start(), found[0]) for found in _CHUNK.finditer(text)]


@lru_cache(maxsize=1 << 16)
def tokens_of(chunk: str, code: str) -> tuple[Word, ...]:
    """The words and marks of a chunk: "don't," is do, n't and a comma."""
    words, start = [], 0
    for place, part in enumerate(_WHOLE.split(chunk)):
        if place % 2:
            words.append(Word(start, part))
        else:
            for token in _pipeline(code).tokenizer(_SURROGATE.sub("?", part)):
                words.append(Word(start + token.idx, part[token.idx : token.idx + len(token)]))
        start += len(part)
    return tuple(words)


def split_tokens(text: str, code: str) -> list[Word]:
    return [
        Word(chunk.start + word.start, word.text)
        for chunk in chunks(text)
        for word in tokens_of(chunk.text, code)
    ]


def split_points(text: str, words: Sequence[Word], code: str) -> list[range]:
    """The places in `words` of each sentence and bullet, without the mark of the bullet."""
    edges = sorted({0, *_openings(text, words, code), len(words)})
    points = []
    for first, last in itertools.pairwise(edges):
        if bullet := _NUMBERING.match(text, words[first].start, words[last - 1].end):
            while first < last and words[first].end <= bullet.end():
                first += 1
        if any(character.isalnum() for word in words[first:last] for character in word.text):
            points.append(range(first, last))
    return points


@cache
def stop_words(code: str) -> frozenset[str]:
    return frozenset(_pipeline(code).Defaults.stop_words)


def _openings(text: str, words: Sequence[Word], code: str) -> Iterator[int]:
    """spaCy knows where sentences open. Answers also have lines, bullets and semicolons."""
    from spacy.tokens import Doc

    pipeline = _pipeline(code)
    document = Doc(pipeline.vocab, [_SURROGATE.sub("?", word.text) for word in words])
    [sentence_starts] = pipeline.get_pipe("sentencizer").predict([document])
    for place in range(1, len(words)):
        before, word = words[place - 1], words[place]
        gap = text[before.end : word.start]
        is_item = word.text in _BULLETS or (gap and _INLINE_ITEM.match(text, word.start))
        if "\n" in gap or "\r" in gap or is_item or (gap and before.text == ";"):
            yield place
        elif sentence_starts[place] and not _runs_on(words, place, code):
            # spaCy gives all the marks after a full stop to the sentence that has ended.
            opening = place
            while opening > 1 and words[opening - 1].text in _OPENING_MARKS:
                opening -= 1
            yield opening


def _runs_on(words: Sequence[Word], place: int, code: str) -> bool:
    """Whether the dot before `place` is that of an abbreviation which spaCy does not know."""
    abbreviation, dot = words[max(0, place - 2)], words[place - 1]
    return dot.text in (".", "..") and abbreviation.text.lower() in language(code).runs_on


def _pipeline(code: str) -> Any:
    with _loading:
        return _blank(_STAND_INS.get(code, code))


@cache
def _blank(code: str) -> Any:
    import spacy

    try:
        pipeline = spacy.blank(code)
    except ImportError:  # spaCy has no rules for this language
        pipeline = spacy.blank("xx")
    marks = [*spacy.pipeline.Sentencizer.default_punct_chars, "…", "...", "....", ".."]
    pipeline.add_pipe("sentencizer", config={"punct_chars": marks})
    return pipeline
