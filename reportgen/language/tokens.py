"""Cutting text into tokens and points, by spaCy's rules and a few of our own."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reportgen.language.languages import language
from reportgen.language.token_rules import token_rules

# The rules' time grows with the square of a run without spaces, so a long one is cut.
_CHUNK = re.compile(r"\S{1,200}")
# What spaCy would cut apart: a mask, and a name such as "C#". The dash of a list stands alone.
_WHOLE = re.compile(r"(\[[a-z]+\]|\b[A-Z]#(?!\w)|[•▪◦‣]|^-(?=[^\W\d_]))")
_BULLETS = frozenset("•▪◦‣")
_NUMBERING = re.compile(r"(?:[•▪◦‣]\s*|(?:[-*–—]|\(?\d{1,2}[.)])(?:\s+|$)|-(?=[^\W\d_]))")
# An item of a list whose line breaks were lost: "… slow - Hard to share 2) no search".
_INLINE_ITEM = re.compile(r"[-*] (?=[A-Z][a-z]+ )|\(?[1-9]\) ?(?=[^\W\d_])")
_OPENING_MARKS = frozenset("¿¡([«„“-–—*")
_ELLIPSES = frozenset(["…", "..", "...", "...."])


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
        for token in [part] if place % 2 else token_rules(code).split(part):
            words.append(Word(start, token))
            start += len(token)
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


def stop_words(code: str) -> frozenset[str]:
    return token_rules(code).stop_words


def _openings(text: str, words: Sequence[Word], code: str) -> Iterator[int]:
    """Sentences open as in spaCy. Answers also have lines, bullets and semicolons."""
    sentence_starts = set(_sentence_starts(words, code))
    for place in range(1, len(words)):
        before, word = words[place - 1], words[place]
        gap = text[before.end : word.start]
        is_item = word.text in _BULLETS or (gap and _INLINE_ITEM.match(text, word.start))
        if "\n" in gap or "\r" in gap or is_item or (gap and before.text == ";"):
            yield place
        elif place in sentence_starts and not _runs_on(words, place, code):
            # Some of the marks after a full stop belong to the next sentence.
            opening = place
            while opening > 1 and words[opening - 1].text in _OPENING_MARKS:
                opening -= 1
            yield opening


def _sentence_starts(words: Sequence[Word], code: str) -> Iterator[int]:
    """The place of the first word after each full stop or the like."""
    marks, has_ended = token_rules(code).sentence_marks, False
    for place, (_, text) in enumerate(words):
        if text in marks or text in _ELLIPSES:
            has_ended = True
        elif has_ended and not all(unicodedata.category(c).startswith("P") for c in text):
            has_ended = False
            yield place


def _runs_on(words: Sequence[Word], place: int, code: str) -> bool:
    """Whether the dot before `place` is that of an abbreviation which spaCy does not know."""
    abbreviation, dot = words[max(0, place - 2)], words[place - 1]
    return dot.text in (".", "..") and abbreviation.text.lower() in language(code).runs_on
