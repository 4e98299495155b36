"""The space in which remarks that say the same lie close together."""

import math
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, unit
from reportgen.analysis.coding.remarks import Remarks
from reportgen.language.networks.weights import WIDTH
from reportgen.language.words import fold, plain_words
from reportgen.records.entries import Embed

SAMPLE = 2500  # remarks that the coding is fitted to; the rest then join it
SPELLING_WIDTH = 384  # dimensions into which runs of letters are hashed
SPELLING_WEIGHT = 0.7  # of a remark's spelling, beside 1 for its meaning
_MOST_VOICES = 4  # that one wording counts as, or a stock answer would be all of its group
_PRIOR_REMARKS = 10  # a small question's mean is mostly its largest point, so it is shrunk
_ECHO_RIDGE = 0.05  # a word of the question that one remark in 19 echoes loses half its effect
_ROOT = 6  # letters by which two forms of a word are taken for one
_SHORT = 3  # letters, up to which a word of the question is not sought in the remarks
_BLOCK = 5000  # remarks that are worked on at once, to bound memory


class Space:
    """A point is a remark's meaning joined to its spelling, at unit length.

    The meaning is the coder's vector, less what all the remarks share and less the echo of the
    question's words. The spelling is TF-IDF over runs of letters, which knows jargon and slips.
    """

    def __init__(self, remarks: Remarks, question: str, seed: int, most: int = SAMPLE) -> None:
        self.remarks = remarks
        heard = np.flatnonzero(remarks.voices)
        self.sample: Ints = heard
        if len(heard) > most:
            # An exponential race: each is drawn in proportion to its voices.
            times = np.random.default_rng(seed).exponential(1 / remarks.voices[heard])
            self.sample = np.sort(heard[np.argsort(times, kind="stable")[:most]])
        self.weights = np.minimum(remarks.voices[self.sample], _MOST_VOICES)

        vectors, words = self._vectors(self.sample), self._words(self.sample)
        users = Counter(root for its in words for root in {word[:_ROOT] for word in its})
        self._rarity = {root: math.log((len(words) + 2) / (n + 1)) for root, n in users.items()}
        self._rarest = math.log(len(words) + 2)
        asked = map(fold, plain_words(question))
        self._asked = sorted({word[:_ROOT] for word in asked if len(word) > _SHORT})
        self._mean = self.weights @ vectors / (self.weights.sum() + _PRIOR_REMARKS)
        echoes = self._echoes(words)
        self._usual = echoes.sum(axis=0) / max(1, len(words))
        echoes -= self._usual
        spread = echoes.T @ echoes + _ECHO_RIDGE * (len(words) + 1) * np.eye(len(self._asked))
        self._echo = np.linalg.solve(spread, echoes.T @ (vectors - self._mean)).astype(np.float32)

        self._points = np.empty((len(remarks), WIDTH + SPELLING_WIDTH), np.float16)
        self._points[self.sample] = self._place(vectors, words)
        for block in blocks(np.setdiff1d(np.arange(len(remarks)), self.sample)):
            self._points[block] = self._place(self._vectors(block), self._words(block))

    def points(self, remarks: Ints | Sequence[int]) -> Floats:
        return self._points[np.asarray(remarks, np.intp)].astype(np.float32)

    def place(self, texts: Sequence[str], embed: Embed) -> Floats:
        """The points of texts that are no remarks, such as a topic's name."""
        return self._place(embed(texts), [list(map(fold, plain_words(text))) for text in texts])

    def meanings(self, texts: Sequence[str], embed: Embed) -> Floats:
        """The first part of their points, at unit length."""
        return self._meanings(embed(texts), [list(map(fold, plain_words(text))) for text in texts])

    def is_asked(self, word: str) -> bool:
        """Whether it is one of the question's own."""
        return fold(word)[:_ROOT] in self._asked

    def _vectors(self, remarks: Ints) -> Floats:
        table = self.remarks
        uses = (table.uses[remark][0] for remark in remarks.tolist())
        rows = [table.entries[use.row].annotation.vectors[use.number] for use in uses]
        return np.array(rows, np.float32).reshape(len(rows), WIDTH)

    def _words(self, remarks: Ints) -> list[list[str]]:
        table = self.remarks
        each = (table.tokens(table.uses[remark][0]) for remark in remarks.tolist())
        return [[fold(token.text) for token in tokens if not token.stop] for tokens in each]

    def _echoes(self, words: Sequence[Sequence[str]]) -> Floats:
        """[text, word of the question]: 1 where the text uses it."""
        roots = ({word[:_ROOT] for word in its} for its in words)
        rows = [[root in its for root in self._asked] for its in roots]
        return np.array(rows, np.float32).reshape(len(words), len(self._asked))

    def _meanings(self, vectors: Floats, words: Sequence[Sequence[str]]) -> Floats:
        return unit(vectors - self._mean - (self._echoes(words) - self._usual) @ self._echo)

    def _place(self, vectors: Floats, words: Sequence[Sequence[str]]) -> Floats:
        spellings = np.zeros((len(words), SPELLING_WIDTH), np.float32)
        for spelling, its in zip(spellings, words, strict=True):
            for word in dict.fromkeys(its):
                spelling += self._rarity.get(word[:_ROOT], self._rarest) * _letter_runs(word)
        return unit(np.hstack([self._meanings(vectors, words), SPELLING_WEIGHT * unit(spellings)]))


def blocks(remarks: Ints) -> Iterator[Ints]:
    return (remarks[start : start + _BLOCK] for start in range(0, len(remarks), _BLOCK))


@lru_cache(maxsize=1 << 14)
def _letter_runs(word: str) -> Floats:
    """Its runs of 3 to 5 letters, each hashed to a place and a sign."""
    vector, padded = np.zeros(SPELLING_WIDTH, np.float32), f" {word[:30]} ".encode(errors="replace")
    for length in 3, 4, 5:
        for start in range(len(padded) - length + 1):
            sign, place = divmod(zlib.crc32(padded[start : start + length]), SPELLING_WIDTH)
            vector[place] += 1 if sign % 2 else -1
    return vector
