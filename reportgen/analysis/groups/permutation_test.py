"""Each panel's statistics, as observed and under many permutations of one breakdown's values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.panels import Matrix, Panel
from reportgen.analysis.groups.permutation_kernel import (
    Columns,
    Labelling,
    Numbers,
    Scratch,
    score_permutations,
)

_CELLS = 1 << 20  # permutations × people held at once
_WHOLE = 1 << 29  # what a profile's column adds up to at most, within an int32


@dataclass(frozen=True, slots=True)
class NullDistribution:
    """Series have a value for each arrangement of the people. The first is the real one."""

    surprisal: Matrix  # [value, item], as observed: -log p of that value against the rest
    by_kind: dict[str, Matrix]  # a series of the greatest surprisal for each kind of item
    by_profile: dict[str, Matrix]  # a series of the spread between values for each profile


class Permuter:
    """Draws random orders of all the panels' units. A unit is one person in one wave.

    Units are numbered as they first appear, so that no result depends on anyone's name.
    """

    def __init__(self, panels: Sequence[Panel]) -> None:
        # The panels of one question share their list of rows, which is numbered only once.
        lists = {id(panel.table.rows): panel.table.rows for panel in panels}
        authors = {row.person: row.author for rows in lists.values() for row in rows}
        units = {person: unit for unit, person in enumerate(authors)}
        numbers: dict[str, int] = {}
        self.authors = np.array([numbers.setdefault(a, len(numbers)) for a in authors.values()])
        self._some_came_back = len(numbers) < len(authors)
        self._units: Mapping[int, Numbers] = {
            key: np.array([units[row.person] for row in rows], np.int32)
            for key, rows in lists.items()
        }

    def units_of(self, panel: Panel) -> Numbers:
        """The unit of each of its rows."""
        return self._units[id(panel.table.rows)][panel.kept]

    def draw(self, count: int, generator: np.random.Generator) -> Iterator[Numbers]:
        """Random orders of the units, in batches. One author's units stay next to each other."""
        units = len(self.authors)
        step = max(8, _CELLS // units)
        for start in range(0, count, step):
            shape = min(step, count - start), units
            if self._some_came_back:
                # Sort by a random key. Its high bits are the author's, and its low 16 the unit's.
                bits = generator.bit_generator.random_raw(shape)
                keys = (bits >> 16 << 16)[:, self.authors] | (bits & 0xFFFF)
                yield np.argsort(keys, axis=1, kind="stable").astype(np.int32)
            else:
                orders = np.tile(np.arange(units, dtype=np.int32), (shape[0], 1))
                yield generator.permuted(orders, axis=1, out=orders)


def permutation_test(
    panels: Sequence[Panel], permuter: Permuter, permutations: int, generator: np.random.Generator
) -> list[NullDistribution]:
    """Permute all the panels of one breakdown at once.

    Each permutation is one random order of everybody, in which a question's values go to those
    who answered it. So its sizes never change, and questions that the same people answered are
    permuted alike, which keeps the dependence between them.

    Somebody who answered twice changes places only with another such, and their two answers may
    change places with each other. So waves are compared within each person who came back.
    """
    scorers = [_Scorer(panel, permuter) for panel in panels]
    for orders in permuter.draw(permutations, generator):
        for scorer in scorers:
            scorer.record(orders)
    return [scorer.result() for scorer in scorers]


class _Scorer:
    """Collects one panel's statistics, beginning with those of the real arrangement."""

    def __init__(self, panel: Panel, permuter: Permuter) -> None:
        units = permuter.units_of(panel)
        self._labelling, real = _labelling(panel, units, permuter.authors)
        self._kinds = list(dict.fromkeys(item.kind for item in panel.items))
        self._profiles = list(panel.table.profiles)
        self._columns = _columns(panel, [self._kinds.index(item.kind) for item in panel.items])
        # How many different counts each value can have of each item.
        counts = (
            np.minimum(self._labelling.sizes[:, None], self._columns.totals[: len(panel.items)]) + 1
        )
        self._scratch = Scratch(
            cursor=np.zeros_like(self._labelling.first_slot),
            sums=np.zeros((len(panel.holds) + 1, len(self._columns.totals)), np.int32),
            known_at=(np.cumsum(counts, dtype=np.int64) - counts.ravel()).reshape(counts.shape),
            known=np.full(counts.sum(), -1, np.float32),
            surprisal=np.zeros(counts.shape, np.float32),
        )
        self._scores: list[NDArray[np.float64]] = []
        self.record(units[real][None, :])
        self._observed = self._scratch.surprisal.copy()

    def record(self, orders: Numbers) -> None:
        self._scores.append(np.zeros((len(orders), len(self._kinds) + len(self._profiles))))
        score_permutations(orders, self._labelling, self._columns, self._scratch, self._scores[-1])

    def result(self) -> NullDistribution:
        series = iter(np.concatenate(self._scores).T.astype(np.float32))
        by_kind: dict[str, Matrix] = {kind: next(series) for kind in self._kinds}
        return NullDistribution(
            self._observed, by_kind, {name: next(series) for name in self._profiles}
        )


def _labelling(
    panel: Panel, units: Numbers, authors: NDArray[np.int64]
) -> tuple[Labelling, Numbers]:
    """A panel's labels, and the order of its rows that gives each its real label."""
    author, labels = authors[units], panel.labels
    times_answered = np.bincount(author)[author]
    _, stratum = np.unique(times_answered, return_inverse=True)
    commonest = int(np.bincount(labels).argmax())
    # Labels go in one order on every question, and the commonest last: the kernel stops there.
    rank = np.where(labels == commonest, len(panel.sizes), panel.holds.argmax(axis=1)[labels])
    # An author's rows stay next to each other, as they do in every order that is drawn.
    authors_rank = np.full(len(authors), len(panel.sizes))
    np.minimum.at(authors_rank, author, rank)
    real = np.lexsort((rank, author, authors_rank[author], stratum)).astype(np.int32)
    row_of = np.full(len(authors), -1, np.int32)
    row_of[units] = np.arange(len(units))
    labelling = Labelling(
        row_of=row_of,
        stratum=stratum.astype(np.int32),
        first_slot=np.searchsorted(stratum[real], np.arange(stratum.max() + 1)).astype(np.int32),
        label=labels[real],
        holds=panel.holds,
        sizes=np.array(list(panel.sizes.values()), np.int32),
        commonest=commonest,
        others=int((labels != commonest).sum()),
    )
    return labelling, real


def _columns(panel: Panel, kinds: Sequence[int]) -> Columns:
    """`kinds` has the number of each item's kind."""
    raised = panel.raised
    blocks = [_whole_numbers(profile[panel.kept]) for profile in panel.table.profiles.values()]
    dense = np.ascontiguousarray(np.hstack(blocks))
    profiles = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    return Columns(
        starts=np.cumsum([0, *raised.sum(axis=1).tolist()], dtype=np.int32),
        raised=np.nonzero(raised)[1].astype(np.int32),
        dense=dense,
        totals=np.concatenate([raised.sum(axis=0), dense.sum(axis=0)]).astype(np.int32),
        series=np.array([*kinds, *(profiles + len(set(kinds)))], np.int32),
    )


def _whole_numbers(profile: Matrix) -> Numbers:
    """The profile, centred and scaled to whole numbers, whose sums are exact."""
    centred = profile - profile.mean(axis=0, dtype=np.float64)
    largest = np.abs(centred).sum(axis=0).max(initial=0)
    scale = _WHOLE / largest if largest > 1e-4 else 0
    return np.array(np.round(centred * scale), np.int32)
