"""Each panel's statistics, as observed and under many shuffles of people among groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.panels import Matrix, Panel

_CELLS = 1 << 19  # shuffles × people held at once
_EXACT = 1 << 24  # whole numbers up to this add up exactly in float32, in any order


@dataclass(frozen=True, slots=True)
class Shuffled:
    """Series have a value for each arrangement of the people. The first is the real one."""

    surprise: Matrix  # [group, item], as observed: -log p of that group against the rest
    by_kind: dict[str, Matrix]  # a series of the greatest surprise for each kind of item
    by_profile: dict[str, Matrix]  # a series of the spread between groups for each profile


def shuffle(panels: Sequence[Panel], shuffles: int, seed: int) -> list[Shuffled]:
    """Shuffle every panel at once.

    Each shuffle gives every person one random lot. A question's groups are dealt to those who
    answered it in the order of their lots. So its group sizes never change, and questions that
    the same people answered are shuffled alike, which keeps the dependence between them.
    """
    everyone = sorted({person for panel in panels for person in panel.people})
    number = {person: index for index, person in enumerate(everyone)}
    seats = [np.array([number[person] for person in panel.people]) for panel in panels]
    scorers = [_Scorer(panel, shuffles + 1) for panel in panels]
    generator = np.random.default_rng(seed)
    step = max(32, _CELLS // len(everyone))
    for start in range(1, shuffles + 1, step):
        lots = generator.bit_generator.random_raw((min(step, shuffles + 1 - start), len(everyone)))
        for scorer, seat in zip(scorers, seats, strict=True):
            scorer.record(start, lots.take(seat, axis=1))
    return [scorer.result for scorer in scorers]


def surprise_table(
    people: int, size: int, raised: int, log_factorial: NDArray[np.float64]
) -> Matrix:
    """-log of the smaller hypergeometric mid-p tail, for each count that a group could have.

    The group is `size` of `people`, of whom `raised` in all raised the item.
    """
    fewest = max(0, size + raised - people)
    counts = np.arange(fewest, min(size, raised) + 1)
    mass = -(
        log_factorial[counts]
        + log_factorial[raised - counts]
        + log_factorial[size - counts]
        + log_factorial[people - size - raised + counts]
    )
    below = np.logaddexp.accumulate(mass)
    tail = np.minimum(below, np.logaddexp.accumulate(mass[::-1])[::-1])
    table = np.zeros(counts[-1] + 1, np.float32)
    # Rounding lets tables that mirror each other tie, as they should.
    table[fewest:] = np.round(below[-1] - tail - np.log1p(-np.exp(mass - tail) / 2), 5)
    return table


class _Scorer:
    def __init__(self, panel: Panel, arrangements: int) -> None:
        people, items = panel.raised.shape
        self._sizes = list(panel.sizes.values())
        blocks = [_whole_numbers(profile) for profile in panel.profiles.values()]
        self._columns = np.hstack([panel.raised.astype(np.float32), *blocks])
        self._totals = self._columns.sum(axis=0)
        edges = np.cumsum([items] + [block.shape[1] for block in blocks])
        self._profiles = dict(zip(panel.profiles, map(slice, edges, edges[1:]), strict=True))
        kinds = np.array([item.kind for item in panel.items])
        self._kinds = {str(kind): np.flatnonzero(kinds == kind) for kind in dict.fromkeys(kinds)}

        log_factorial = np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, people + 1)))])
        raised = panel.raised.sum(axis=0).tolist()
        cells = dict.fromkeys((size, count) for size in self._sizes for count in raised)
        tables = [surprise_table(people, size, count, log_factorial) for size, count in cells]
        starts = dict(zip(cells, np.cumsum([0, *map(len, tables)]), strict=False))
        self._table = np.concatenate([np.zeros(0, np.float32), *tables])
        self._starts = np.array([[starts[n, k] for k in raised] for n in self._sizes], np.int32)

        self.result = Shuffled(
            np.zeros((len(self._sizes), items), np.float32),
            {kind: np.zeros(arrangements, np.float32) for kind in self._kinds},
            {name: np.zeros(arrangements, np.float32) for name in self._profiles},
        )
        self.record(0, np.arange(people, dtype=np.uint64)[None, :])

    def record(self, start: int, lots: NDArray[np.uint64]) -> None:
        """Score the arrangements numbered from `start`: `lots` is [arrangement, person]."""
        place = slice(start, start + len(lots))
        items = self._starts.shape[1]
        ordered = np.sort(lots, axis=1)
        greatest = np.zeros((len(lots), items), np.float32)
        dealt, so_far = 0, np.zeros_like(self._totals)
        for group, size in enumerate(self._sizes):
            dealt += size
            if dealt < lots.shape[1]:
                running = (lots < ordered[:, dealt, None]).astype(np.float32) @ self._columns
            else:
                running = self._totals
            sums, so_far = running - so_far, running
            surprise = self._table.take(sums[:, :items].astype(np.int32) + self._starts[group])
            np.maximum(greatest, surprise, out=greatest)
            if start == 0:
                self.result.surprise[group] = surprise[0]
            for name, columns in self._profiles.items():
                spread = np.square(sums[:, columns], dtype=np.float64).sum(axis=1) / size
                self.result.by_profile[name][place] += spread
        for kind, of_kind in self._kinds.items():
            self.result.by_kind[kind][place] = greatest[:, of_kind].max(axis=1)


def _whole_numbers(profile: Matrix) -> Matrix:
    """The profile, centred and scaled to whole numbers whose sums are exact."""
    centred = profile - profile.mean(axis=0, dtype=np.float64)
    largest = np.abs(centred).sum(axis=0).max(initial=0)
    scale = _EXACT / 2 / largest if largest > 1e-4 else 0
    return np.array(np.round(centred * scale), np.float32)
