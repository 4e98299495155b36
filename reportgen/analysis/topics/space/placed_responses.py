"""The responses of one question, each with its place in the space that topics are found in."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, one_hot, unit
from reportgen.analysis.pasted_texts import originals
from reportgen.analysis.tally import tally
from reportgen.analysis.topics.space.projection import Space
from reportgen.analysis.topics.space.word_counts import Bags, Lemmas
from reportgen.language.words import plain_words
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Stance, Tally

FEWEST = 12  # responses, below which a list says more than topics could
SAMPLE = 2000  # responses that topics are fitted to; the rest are then assigned
_SIDES = {"agree": 0.15, "disagree": -0.15}  # enough to part them only where reasons differ too
_BLOCK = 5000  # responses placed at once, to bound memory
_REPEATS = 15  # uses of one short answer that enter the sample: enough to make a topic


class PlacedResponses:
    """Arrays have a row for each entry, in order. `space` is fitted to the rows in `sample`.

    A `hurried` one, for a watch that already has its topics, takes a smaller sample.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        subject: str,
        seed: int,
        hurried: bool = False,
        stances: Mapping[Key, Stance] | None = None,
    ) -> None:
        self.entries = entries
        self.seed = seed
        self._sides = np.array(
            [_SIDES.get((stances or {}).get(e.key, ""), 0) for e in entries], np.float32
        )
        self.people = _numbered(entry.person for entry in entries)
        self.original = originals([entry.text for entry in entries])
        self.sample = self._draw_sample(SAMPLE // 2 if hurried else SAMPLE)
        self.lemmas = Lemmas([entries[row] for row in self.sample], subject)
        self.bags = Bags.of([self.lemmas.of_tokens(entry.annotation.tokens) for entry in entries])
        self.space = Space(self._leaning(self.sample), self.bags.take(self.sample), self.lemmas)
        self.centred = np.empty((len(entries), len(entries[0].annotation.vector)), np.float32)
        points = []
        for rows in np.array_split(np.arange(len(entries)), len(entries) // _BLOCK + 1):
            bags = self.bags.take(rows)
            self.centred[rows] = self.space.centre(self._leaning(rows), bags)
            points.append(self.space.project(self.centred[rows], bags))
        self.points = np.concatenate(points)
        rest = np.delete(np.arange(len(entries)), self.sample)
        self.smoothed = np.empty_like(self.points)
        self.smoothed[self.sample] = self.space.smooth_sample()
        self.smoothed[rest] = self.space.smooth(self.points[rest])

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def too_few(self) -> bool:
        wordings = {tuple(plain_words(self.entries[row].text)) for row in self.sample[: FEWEST * 2]}
        return len(self.sample) < FEWEST or len(wordings) < 2

    @property
    def has_enough_words(self) -> bool:
        """For a model of words alone, a few long documents will do as well as many short ones."""
        return not self.too_few or (len(self.sample) > 1 and len(self.bags.words) > 500)

    @property
    def smallest(self) -> int:
        """How many of the sample it takes to make a topic."""
        return max(3, int(0.3 * len(self.sample) ** 0.5) + 1)

    def vectors(self, rows: Ints) -> Floats:
        """The plain embeddings."""
        return np.array([self.entries[row].annotation.vector for row in rows.tolist()])

    def tally(self, rows: Ints) -> Tally:
        return tally(self.entries[row] for row in rows.tolist())

    def voices(self, rows: Ints) -> int:
        """How many people wrote `rows`, with all who pasted the same text counted as one."""
        _, first = np.unique(self.original[rows], return_index=True)
        return len(np.unique(self.people[rows[first]]))

    def fit(self, main: Ints, count: int) -> Floats:
        """Each response's cosine to the mean of the other responses in its topic."""
        own = (self.original == np.arange(len(self))).astype(np.float32)[:, None]
        sums = (one_hot(main, count) * own).T @ self.centred
        fits = np.zeros(len(self), np.float32)
        for topic in range(count):
            rows = np.flatnonzero(main == topic)
            vectors = self.centred[rows]
            fits[rows] = np.einsum("ij,ij->i", vectors, unit(sums[topic] - vectors * own[rows]))
        return np.where(main == OTHER, 0, fits)

    def likeness(self, rows: Ints) -> float:
        """The mean cosine between two different responses."""
        total = self.centred[rows].sum(axis=0)
        return float((total @ total - len(rows)) / max(1, len(rows) * (len(rows) - 1)))

    def _leaning(self, rows: Ints) -> Floats:
        """The embeddings, with the two sides of a proposal drawn apart along an arbitrary axis."""
        vectors = self.vectors(rows)
        axis = np.resize([1, -1], vectors.shape[1]) / np.sqrt(vectors.shape[1])
        return np.asarray(vectors + np.outer(self._sides[rows], axis), np.float32)

    def _draw_sample(self, size: int) -> Ints:
        seen: set[tuple[str, str]] = set()
        repeats: Counter[str] = Counter()
        rows = []
        for row in np.flatnonzero(self.original == np.arange(len(self))).tolist():
            person, text = self.entries[row].person, self.entries[row].text.casefold()
            if (person, text) not in seen and repeats[text] < _REPEATS:
                seen.add((person, text))
                repeats[text] += 1
                rows.append(row)
        return np.sort(np.random.default_rng(self.seed).permutation(rows)[:size])


def _numbered(names: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])
