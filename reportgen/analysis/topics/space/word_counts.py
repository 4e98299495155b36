"""Texts as bags of numbered words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.language.languages import language
from reportgen.language.noun_phrases import word_key
from reportgen.language.words import plain_words
from reportgen.records.entries import Entry, Token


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
    """Numbers the content words of some entries, and finds them in any other text."""

    def __init__(self, entries: Sequence[Entry], subject: str) -> None:
        numbers: dict[str, int] = {}
        self._spelt: dict[str, int] = {}
        tokens = (token for entry in entries for token in entry.annotation.tokens)
        for text, lemma in dict.fromkeys((t.text, t.lemma) for t in tokens if not t.stop):
            number = numbers.setdefault(word_key(lemma, language("en")), len(numbers))
            self._spelt.setdefault(text.lower(), number)
            self._spelt.setdefault(lemma, number)
        self.count = len(numbers)
        self.subject = self.of_text(subject)

    def of_tokens(self, tokens: Sequence[Token]) -> list[int]:
        """Each distinct content word, with `count` for one that is not known."""
        lemmas = dict.fromkeys(token.lemma for token in tokens if not token.stop)
        return [self._spelt.get(lemma, self.count) for lemma in lemmas]

    def of_text(self, text: str) -> list[int]:
        """The known words of a text that has no annotation."""
        return list(dict.fromkeys(self._spelt[w] for w in plain_words(text) if w in self._spelt))
