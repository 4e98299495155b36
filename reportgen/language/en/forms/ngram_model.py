"""Logistic regression over the words and character n-grams of a short text, in any language.

It runs without numpy, which takes longer to import than `check` takes to read a workshop.
`training/train_columns.py` makes the weights.
"""

import re
import unicodedata
import zlib
from functools import cached_property, lru_cache
from itertools import pairwise
from math import exp
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
STEP, ZERO = 1 / 4, 128  # a weight is stored in a byte, as ZERO + weight / STEP

_MOST_WORDS = 40
_HUMPS = re.compile(r"(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\d+|[^\s\d!-/:-@\[-`{-~¡¿\u2000-\u206f\u3000-\u303f،؟]+")

Features = tuple[tuple[str, ...], float]  # some that share one weight


def words_of(text: str) -> list[str]:
    plain = _HUMPS.sub(" ", text[:400]).casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", plain)))
    return _WORD.findall(plain)[:_MOST_WORDS]


def features(text: str) -> list[Features]:
    """Each word weighs the same, however many n-grams it has."""
    words = words_of(text)
    # Scripts with no spaces have a word in every two or three characters.
    length = sum(len(word) // 3 + 1 if word[0] >= "\u0e00" else 1 for word in words)
    weight = max(1, length) ** -0.4
    whole = [*words, *(f"{a} {b}" for a, b in pairwise(["^", *words, "$"]))]
    whole += [f"label {word}" for word in words if length < 4]
    grams = [(found, 1.5 * weight * len(found) ** -0.5) for found in map(_grams, words)]
    shape = ("", f"length {min(length, 12).bit_length()}")
    return [(shape, 1.0), (tuple(whole), 0.6 * weight), *grams]


@lru_cache(maxsize=20_000)
def _grams(word: str) -> tuple[str, ...]:
    sizes = (1, 2, 3) if word[0] >= "\u2e80" else (3, 4, 5)
    padded = f"<{word[:60]}>"
    return tuple(
        f"#{padded[n : n + size]}" for size in sizes for n in range(len(padded) - size + 1)
    )


def bucket(feature: str, buckets: int) -> int:
    return zlib.crc32(feature.encode(errors="replace")) % buckets


class NgramModel:
    def __init__(self, name: str, classes: int, buckets: int) -> None:
        self.path, self.classes, self.buckets = WEIGHTS / f"{name}.zlib", classes, buckets
        self._sum = lru_cache(maxsize=20_000)(self._add_up)

    @cached_property
    def _weights(self) -> bytes:
        """For each bucket, a byte for each class."""
        return zlib.decompress(self.path.read_bytes())

    def _add_up(self, names: tuple[str, ...]) -> list[int]:
        weights, width = self._weights, self.classes
        starts = [bucket(name, self.buckets) * width for name in names]
        rows = b"".join([weights[start : start + width] for start in starts])
        return [sum(rows[n::width]) - ZERO * len(names) for n in range(width)]

    def chances(self, text: str) -> list[float]:
        """One for each class."""
        scores = [0.0] * self.classes
        for names, weight in features(text):
            scores = [a + b * weight * STEP for a, b in zip(scores, self._sum(names), strict=True)]
        odds = [exp(score - max(scores)) for score in scores]
        return [one / sum(odds) for one in odds]
