"""The space in which responses about the same thing lie close together."""

import numpy as np

from reportgen.analysis.arrays import Flags, Floats, Ints, unit
from reportgen.analysis.topics.space.word_counts import Bags, Lemmas

DIMENSIONS = 64
WORD_WEIGHT = 0.7  # of a text's words beside its embedding
RIDGE = 0.1  # a word of the question that one response in nine echoes loses half its effect
REACH = 0.3  # × √responses: the rank at which a neighbour's weight has fallen to 1/e
_BLOCK = 2000  # texts whose neighbours are sought at once


class Space:
    """Fitted to a sample of responses; any other text can then be placed in it.

    A sentence embedding is changed in three ways. What all the responses share is taken out,
    the words of the question included. Each word adds the mean of the responses that use it,
    which favours subject over phrasing. Last, each text is averaged with its neighbours.
    """

    def __init__(self, vectors: Floats, bags: Bags, lemmas: Lemmas) -> None:
        size, subject = len(vectors), lemmas.subject
        self._mean = vectors.mean(axis=0)
        self._subject = subject
        uses = self._uses_subject(bags)
        self._usual = uses.mean(axis=0)
        uses -= self._usual
        # Ridge regression: the more responses echo a word, the more of its effect is removed.
        spread = uses.T @ uses + RIDGE * size * np.eye(len(subject), dtype=np.float32)
        self._echo = np.linalg.solve(spread, uses.T @ (vectors - self._mean))
        centred = self.centre(vectors, bags)
        self._axes = _principal_axes(centred)

        users = bags.by_word(lemmas.count + 1)
        counts = np.diff(users.starts)[:, None]
        rarity = np.log(size / np.maximum(counts, 1))
        meanings = unit(users.sums(centred @ self._axes)) * rarity * (counts > 1)
        # A word that no other response uses can stand only for the text that it is in.
        self._meanings = np.hstack([meanings, rarity / 2 * (counts <= 1)])
        self._word_mean = self._wording(centred @ self._axes, bags).mean(axis=0)
        self.points = self.project(centred, bags)

        reach = max(3.0, REACH * size**0.5)
        self._falloff = np.exp(-np.arange(min(size, round(3 * reach))) / reach, dtype=np.float32)
        self._neighbours = self._nearest(self.points)
        self._links = np.zeros((size, size), dtype=np.float32)  # the sample's size is bounded
        np.put_along_axis(self._links, self._neighbours, self._falloff / 2, axis=1)
        self._links += self._links.T
        self._local = unit(self._links @ self.points)
        self.smoothed = unit(self._links @ self._local)

    def centre(self, vectors: Floats, bags: Bags) -> Floats:
        """Embeddings without what all the responses share, at unit length."""
        return unit(vectors - self._mean - (self._uses_subject(bags) - self._usual) @ self._echo)

    def project(self, centred: Floats, bags: Bags) -> Floats:
        """Centred embeddings as points of this space."""
        points = centred @ self._axes
        return unit(points + WORD_WEIGHT * self.by_words(points, bags))

    def by_words(self, contexts: Floats, bags: Bags) -> Floats:
        """Points for texts that have not been embedded. Rare words stand for their `contexts`."""
        return unit(self._wording(contexts, bags) - self._word_mean)

    def smooth(self, points: Floats) -> Floats:
        """Any points, each averaged with its neighbours in the sample."""
        blocks = [points[start : start + _BLOCK] for start in range(0, len(points), _BLOCK)]
        means = [self._falloff @ self._local[self._nearest(block)] for block in blocks]
        return unit(np.concatenate(means)) if means else points

    def smooth_sample(self) -> Floats:
        """What `smooth` gives for the sample's own points, whose neighbours are known."""
        return unit(self._falloff @ self._local[self._neighbours])

    def smooth_among(self, kept: Flags, rows: Ints) -> Floats:
        """`smoothed[rows]` as it would be if the sample had only the responses `kept`."""
        local = unit(self._links @ (self.points * kept[:, None]))
        return unit(self._links[rows] @ (local * kept[:, None]))

    def _nearest(self, points: Floats) -> Ints:
        distances = -points @ self.points.T
        count = len(self._falloff)
        nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(distances, nearest, axis=1), axis=1, kind="stable")
        return np.take_along_axis(nearest, order, axis=1)

    def _wording(self, points: Floats, bags: Bags) -> Floats:
        sums = bags.sums(self._meanings)
        return unit(sums[:, :-1] + sums[:, -1:] * points)

    def _uses_subject(self, bags: Bags) -> Floats:
        uses = np.zeros((len(bags), len(self._subject)), dtype=np.float32)
        texts = bags.texts
        for column, word in enumerate(self._subject):
            uses[texts[bags.words == word], column] = 1
        return uses


def _principal_axes(rows: Floats) -> Floats:
    """The directions in which `rows` vary most: [embedding dimension, axis]."""
    if len(rows) < rows.shape[1]:  # then the smaller problem has the same answer
        mixtures = np.linalg.eigh(rows @ rows.T)[1][:, ::-1][:, :DIMENSIONS]
        return unit(mixtures.T @ rows).T
    return np.ascontiguousarray(np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :DIMENSIONS])
