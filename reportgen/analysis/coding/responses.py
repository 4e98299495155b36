"""Whole responses beside one another, by which topics are described and quotations chosen."""

from collections import Counter

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, one_hot, unit
from reportgen.analysis.coding.space import Space, blocks
from reportgen.language.networks.weights import WIDTH
from reportgen.records.findings import Tally
from reportgen.records.headcount import tally

FEWEST = 8  # responses, below which a list says more than topics could
_SAMPLE = 2000  # responses whose words are read
_REPEATS = 15  # uses of one short answer that enter the sample: enough to name a topic
_LONG_DOCUMENTS = 500  # content words, with which a few texts are enough for a model of words


class Responses:
    """Arrays have a row for each entry, in order."""

    def __init__(self, space: Space, seed: int) -> None:
        table = space.remarks
        self.entries, self.original, self.seed = table.entries, table.original, seed
        numbers: dict[str, int] = {}
        self.people = np.array([numbers.setdefault(e.person, len(numbers)) for e in self.entries])
        self.sample = self._draw_sample()
        self.too_few = len(self.sample) < FEWEST or len(space.sample) < 2
        # What each means, without what all of them share.
        self.centred = np.zeros((len(self.entries), WIDTH), np.float32)
        rows, remarks = table.owners
        for block in blocks(np.arange(len(rows))):
            np.add.at(self.centred, rows[block], space.points(remarks[block])[:, :WIDTH])
        self.centred = unit(self.centred)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def has_enough_words(self) -> bool:
        if not self.too_few:
            return True
        words = sum(len(self.lemmas(row)) for row in self.sample.tolist())
        return len(self.sample) > 1 and words > _LONG_DOCUMENTS

    def lemmas(self, row: int) -> list[str]:
        """A response's distinct content words, in order."""
        tokens = self.entries[row].annotation.tokens
        return list(dict.fromkeys(token.lemma for token in tokens if not token.stop))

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

    def _draw_sample(self) -> Ints:
        seen: set[tuple[str, str]] = set()
        repeats: Counter[str] = Counter()
        rows = []
        for row in np.flatnonzero(self.original == np.arange(len(self))).tolist():
            person, text = self.entries[row].person, self.entries[row].text.casefold()
            if (person, text) not in seen and repeats[text] < _REPEATS:
                seen.add((person, text))
                repeats[text] += 1
                rows.append(row)
        return np.sort(np.random.default_rng(self.seed).permutation(rows)[:_SAMPLE])
