"""Learning topics from examples: ridge regression on embeddings, neighbourhoods and TF-IDF.

It is solved exactly, so it makes no random choice, and what it would have said of each example
had that been left out comes for nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.space.word_counts import Bags
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.records.entries import Embed

# Shares of the likeness between two texts.
_EMBEDDING, _NEIGHBOURHOOD, _WORDS = 6 / 13, 1 / 13, 6 / 13
_RIDGE = 0.5
_READ = 1500  # characters of a text, which bounds the table of the examples' words
_EXAMPLES = 1200  # responses that are learnt from


class Texts(NamedTuple):
    vectors: Floats
    smoothed: Floats
    words: list[list[int]]

    def joined(self, other: Texts) -> Texts:
        return Texts(
            np.vstack([self.vectors, other.vectors]),
            np.vstack([self.smoothed, other.smoothed]),
            self.words + other.words,
        )

    @property
    def dense(self) -> Floats:
        return np.hstack([self.vectors * _EMBEDDING**0.5, self.smoothed * _NEIGHBOURHOOD**0.5])


class Learnt(NamedTuple):
    """Scores are [text, topic]: near 1 where a text has the topic, and near 0 where it has not."""

    by_axis: Floats
    by_word: Floats
    left_out: Floats  # the scores of each example, from the others alone


class Classifier:
    def __init__(self, placed: PlacedResponses) -> None:
        self._placed = placed
        self._numbers: dict[str, int] = {}
        self._known: dict[int, list[int]] = {}
        self._uses = Counter(word for its in self.responses(placed.sample).words for word in its)

    def responses(self, rows: Ints) -> Texts:
        placed, known = self._placed, self._known
        for row in rows.tolist():
            if row not in known:
                known[row] = self._words(placed.entries[row].text)
        vectors = placed.vectors(rows).reshape(len(rows), placed.centred.shape[1])
        return Texts(vectors, placed.smoothed[rows], [known[row] for row in rows.tolist()])

    def phrases(self, texts: Sequence[str], embed: Embed) -> Texts:
        """Texts that are no responses, such as a topic's name."""
        placed, vectors = self._placed, embed(texts)
        bags = Bags.of([placed.lemmas.of_text(text) for text in texts])
        points = placed.space.project(placed.space.centre(vectors, bags), bags)
        return Texts(vectors, placed.space.smooth(points), list(map(self._words, texts)))

    def learn(self, examples: Texts, members: Floats, weights: Floats) -> Learnt:
        """`members` is [example, topic]."""
        bags, rarity, lengths = self._weighed(examples)
        shared = np.flatnonzero(np.bincount(bags.words) > 1)
        among = np.isin(bags.words, shared)
        texts, words = bags.texts[among], bags.words[among]
        table = np.zeros((len(bags), len(shared)), np.float32)
        table[texts, np.searchsorted(shared, words)] = rarity[words] / lengths[texts]
        dense = examples.dense
        likeness = dense @ dense.T + _WORDS * table @ table.T
        np.fill_diagonal(likeness, 1 + _RIDGE / weights)
        inverse = np.linalg.inv(likeness)
        dual = inverse @ members
        by_word = bags.by_word(len(rarity)).sums(dual / lengths[:, None])
        left_out = members - dual / inverse.diagonal()[:, None]
        return Learnt(dense.T @ dual, _WORDS * by_word * rarity[:, None] ** 2, left_out)

    def scores(self, learnt: Learnt, texts: Texts) -> Floats:
        bags, rarity, lengths = self._weighed(texts)
        by_word = np.pad(learnt.by_word, [(0, len(rarity) - len(learnt.by_word)), (0, 0)])
        return np.asarray(texts.dense @ learnt.by_axis + bags.sums(by_word) / lengths[:, None])

    def _words(self, text: str) -> list[int]:
        stems = dict.fromkeys(map(language("en").stem, plain_words(text[:_READ])))
        return [self._numbers.setdefault(word, len(self._numbers)) for word in stems]

    def _weighed(self, texts: Texts) -> tuple[Bags, Floats, Floats]:
        """Their words, each word's inverse document frequency, and each text's length by those."""
        uses = np.zeros(len(self._numbers) + 1, np.float32)
        uses[: len(self._uses)] = list(self._uses.values())
        rarity = np.log((len(self._placed.sample) + 2) / (uses + 1))
        bags = Bags.of(texts.words)
        return bags, rarity, np.sqrt(bags.sums(rarity[:, None] ** 2)[:, 0]).clip(1e-6)


def some_of_each(rows: Sequence[int], main: Ints, most: int = _EXAMPLES) -> Ints:
    """As many of `rows` as can be learnt from, the earlier first, sparing the small topics."""
    seen: Counter[int] = Counter()
    turns = []
    for topic in main[list(rows)].tolist():
        turns.append(seen[topic])
        seen[topic] += 1
    return np.array(rows, int)[np.argsort(turns, kind="stable")[:most]]
