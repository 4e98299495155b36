"""Texts as bags of numbered words."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.terms.noun_phrases import word_key
from reportgen.language.en.tokens import plain_words
from reportgen.records.entries import Entry, Span, Token

_SET = 3  # uses that make two words a set phrase
_BOUND = 0.5  # share of the first word's uses that must be in the phrase
_FREE = 0.8  # share of the last word's uses that may be
_QUALITY = 0.2  # the weight of an adjective or adverb
_OFTEN = 6  # uses, below which one is too rare to gather a topic, and keeps its weight


@dataclass(frozen=True, slots=True)
class Bags:
    """Text i has the words `words[starts[i]:starts[i + 1]]`."""

    words: Ints
    starts: Ints

    @classmethod
    def of(cls, texts: Sequence[Sequence[int]]) -> Bags:
        words = np.fromiter(chain.from_iterable(texts), np.int32)
        return cls(words, np.cumsum([0, *map(len, texts)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, text: int) -> Ints:
        return self.words[self.starts[text] : self.starts[text + 1]]

    @property
    def texts(self) -> Ints:
        """The text that each of `words` belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def take(self, texts: Ints) -> Bags:
        lengths = np.diff(self.starts)[texts]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        places = np.arange(starts[-1]) + np.repeat(self.starts[texts] - starts[:-1], lengths)
        return Bags(self.words[places], starts)

    def by_word(self, vocabulary: int) -> Bags:
        """The same turned inside out: for each word, the texts that use it."""
        counts = np.bincount(self.words, minlength=vocabulary)
        order = np.argsort(self.words, kind="stable")
        return Bags(self.texts[order], np.concatenate([[0], np.cumsum(counts)]))

    def sums(self, table: Floats) -> Floats:
        """For each text, the sum of its words' rows of `table`."""
        texts, words = self.texts, self.words.astype(np.intp)
        sums = np.empty((len(self), table.shape[1]), np.float32)
        for n, column in enumerate(table.T.astype(float)):
            sums[:, n] = np.bincount(texts, column[words], len(self))
        return sums


class Lemmas:
    """Numbers the content words of some entries, and finds them in any other text.

    The last word of a set phrase has a number of its own, as it may have a sense of its own:
    "version control" shares nothing with "pest control".
    """

    def __init__(self, entries: Sequence[Entry], subject: str) -> None:
        uses = Counter(
            (token.text, token.lemma, token.pos)
            for entry in entries
            for token in entry.annotation.tokens
            if not token.stop
        )
        numbers: dict[str, int] = {}
        self._spelt: dict[str, int] = {}
        for text, lemma, _ in uses:
            number = numbers.setdefault(word_key(lemma), len(numbers))
            self._spelt.setdefault(text.lower(), number)
            self._spelt.setdefault(lemma, number)
        words = [self._spelt[lemma] for _, lemma, _ in uses]
        counts = np.array(list(uses.values()))
        totals = np.bincount(words, counts, len(numbers)).astype(float)
        self.subject = self.of_text(subject)
        phrases = self._set_phrases(entries, totals)
        self._phrases = {pair: len(numbers) + n for n, pair in enumerate(phrases)}
        self.count = len(numbers) + len(phrases)
        # "Hard" and "better" are said of every subject, so they should not gather a topic.
        qualities = counts * np.array([pos in ("ADJ", "ADV") for _, _, pos in uses])
        shares = np.bincount(words, qualities, len(numbers)) / totals.clip(1)
        self.weights = np.ones(self.count + 1, np.float32)
        self.weights[: len(numbers)] -= (1 - _QUALITY) * shares * (totals >= _OFTEN)

    def of_entry(self, entry: Entry) -> list[int]:
        """Each distinct content word, with `count` for one that is not known."""
        return self._numbers(entry.annotation.tokens)

    def of_spans(self, entry: Entry, spans: Sequence[Span]) -> list[list[int]]:
        """The same for each of some parts of an entry."""
        tokens = entry.annotation.tokens
        starts = [token.start for token in tokens]
        return [
            self._numbers(tokens[bisect_left(starts, start) : bisect_left(starts, end)])
            for start, end in spans
        ]

    def of_text(self, text: str) -> list[int]:
        """The known words of a text that has no annotation."""
        return list(dict.fromkeys(self._spelt[w] for w in plain_words(text) if w in self._spelt))

    def _numbers(self, tokens: Sequence[Token]) -> list[int]:
        numbers, before = {}, ""
        for _, _, lemma, _, _, stop in tokens:
            if not stop and lemma not in numbers:
                number = self._spelt.get(lemma, self.count)
                numbers[lemma] = self._phrases.get((before, lemma), number)
            before = lemma
        return list(numbers.values())

    def _set_phrases(self, entries: Sequence[Entry], totals: Floats) -> list[tuple[str, str]]:
        """Pairs whose first word seldom comes without the second, a noun that has other uses."""
        pairs = Counter(
            (first.lemma, last.lemma)
            for entry in entries
            for first, last in pairwise(entry.annotation.tokens)
            if last.pos in ("NOUN", "PROPN") and not (first.stop or last.stop)
        )
        found = []
        for pair, uses in pairs.items():
            first, last = self._spelt[pair[0]], self._spelt[pair[1]]
            bound = max(_SET, _BOUND * totals[first]) <= uses <= _FREE * totals[last]
            if bound and first not in self.subject and last not in self.subject:
                found.append(pair)
        return found
