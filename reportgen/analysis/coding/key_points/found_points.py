"""Key points that nobody has given: group first, word afterwards, then check each member."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from reportgen.analysis.arrays import OTHER, Flags, Floats, Ints, unit
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.key_points.judging import DENIES, Judge
from reportgen.analysis.coding.key_points.point import STANCES, Point
from reportgen.analysis.coding.key_points.wording import word_groups
from reportgen.analysis.coding.space import blocks
from reportgen.language.annotator import Annotator
from reportgen.records.findings import KeyPoint

MOST = 60  # groups of a question that are worded, the largest first
# The evidence that a remark counts under a point is the judge's log-odds, plus SLOPE times the
# excess of its mean likeness to the point's group over EVEN, plus OWN if it is in that group.
SLOPE = 8.0
EVEN = 0.22
OWN = ((2, 4), (1.3, 2.0))  # by the group's size: two remarks may well have met by chance
PLAIN = 2.2  # the evidence without the judge, from which the judge would seldom tip it
NEAR = 0.22  # the mean likeness below which a remark outside a group is not offered to it
REPEATS = 1.5  # the mean log-odds that each of two wordings makes the other, from which they merge
OPPOSES = 1.3  # the log-odds at which each of two wordings must deny the other, to be opposites
RELATED = 0.45  # the cosine between two groups, below which the judge is not asked about them


class FoundPoints:
    """Among the remarks that are `open` to a new key point."""

    def __init__(
        self, grouping: Grouping, is_open: Flags, annotator: Annotator, language: str
    ) -> None:
        self._grouping, self._is_open = grouping, is_open
        self._space, self._table = grouping.space, grouping.space.remarks
        self._annotator, self._language = annotator, language
        self._judge = Judge(self._table, annotator)
        self._groups: dict[Point, Ints] = {}

    def find(self, earlier: Sequence[KeyPoint]) -> list[Point]:
        """One of `earlier` keeps its wording and its id."""
        groups = [
            remarks[self._is_open[remarks]]
            for remarks in self._grouping.members()
            if 2 * self._is_open[remarks].sum() > len(remarks)
        ]
        groups = [remarks for remarks in groups if self.people(remarks.tolist()) > 1]
        groups.sort(key=lambda remarks: -self._table.voices[remarks].sum())
        self._word(groups[:MOST], earlier)
        self._merge_repeats()
        deniers = self._gather(list(self._groups), np.flatnonzero(self._is_open))
        # Those who deny a point are often too few to have made a group of their own.
        before = set(self._groups)
        self._word([its for its in deniers if self.people(its.tolist()) > 1], earlier)
        objections = [point for point in self._groups if point not in before]
        if objections:
            self._gather(objections, np.concatenate([self._groups[p] for p in objections]))
        return [point for point in self._groups if self.people(point.remarks) > 1]

    def people(self, remarks: Collection[int]) -> int:
        return self._table.people(use for remark in remarks for use in self._table.uses[remark])

    def opposites(self, points: Sequence[Point]) -> dict[Point, Point]:
        """Each point that denies another, with it. Those that come first choose first."""
        pairs = [
            (one, other)
            for one, other in self._related(points)
            if one.side != other.side or not one.side
            if np.dot(*self._space.points([_source(one), _source(other)])) > RELATED
        ]
        _, denying = self._both_ways(pairs)
        found: dict[Point, Point] = {}
        for (one, other), odds in zip(pairs, denying.min(axis=0).tolist(), strict=True):
            if odds > OPPOSES and one not in found and other not in found:
                found[one], found[other] = other, one
        return found

    def _word(self, groups: Sequence[Ints], earlier: Sequence[KeyPoint]) -> None:
        held = self._held(earlier)
        kept = [next((held[r] for r in remarks.tolist() if r in held), None) for remarks in groups]
        unworded = [remarks for remarks, point in zip(groups, kept, strict=True) if not point]
        worded = iter(
            word_groups(unworded, self._space, self._annotator, self._judge, self._language)
        )
        for remarks, earlier_point in zip(groups, kept, strict=True):
            if point := earlier_point or next(worded):
                self._groups[point] = remarks

    def _held(self, earlier: Sequence[KeyPoint]) -> dict[int, Point]:
        """The points of a watch's last view, by the remark that words each."""
        table, held = self._table, {}
        rows = {entry.key: row for row, entry in enumerate(table.entries)} if earlier else {}
        for point in earlier:
            row = rows.get(point.source)
            if row is not None and (use := table.at(row, point.spans[point.source])):
                side = next(n for n, stance in STANCES.items() if stance == point.side)
                if side * table.sides[use.remark] >= 0 and (table.sides.any() or not side):
                    held[use.remark] = Point(point.text, row, side, {use.remark: np.inf}, point.id)
        return held

    def _merge_repeats(self) -> None:
        """A group joins a larger one whose wording says the same."""
        pairs = [pair for pair in self._related(list(self._groups)) if pair[0].side == pair[1].side]
        making, _ = self._both_ways(pairs)
        for (larger, smaller), odds in zip(pairs, making.T, strict=True):
            if odds.mean() > REPEATS and larger in self._groups and smaller in self._groups:
                self._groups[larger] = np.concatenate(
                    [self._groups[larger], self._groups.pop(smaller)]
                )

    def _gather(self, points: Sequence[Point], remarks: Ints) -> list[Ints]:
        """Try each remark against its likeliest point. Return those who deny each point."""
        if not points:
            return []
        taken = [remark for point in self._groups for remark in point.remarks]
        remarks = np.setdiff1d(remarks, taken)
        homes, evidence = self._offers(points, remarks)
        remarks, evidence, homes = (its[homes != OTHER] for its in (remarks, evidence, homes))
        pairs = [
            (remark, points[home].text, _source(points[home]))
            for remark, home in zip(remarks.tolist(), homes.tolist(), strict=True)
        ]
        # The judge is slow, so it is not asked about a remark that is plainly a member.
        asked = [
            place
            for place, (remark, _, source) in enumerate(pairs)
            if evidence[place] < PLAIN or self._judge.may_oppose(remark, source)
        ]
        making, denying = self._judge.weigh([pairs[place] for place in asked])
        denies = np.zeros(len(pairs), bool)
        evidence[asked] += making
        denies[asked] = denying > DENIES
        for place in np.flatnonzero((evidence > 0) & ~denies).tolist():
            points[homes[place]].remarks[int(remarks[place])] = float(evidence[place])
        return [remarks[denies & (homes == home)] for home in range(len(points))]

    def _offers(self, points: Sequence[Point], remarks: Ints) -> tuple[Ints, Floats]:
        """For each remark, the place of its likeliest point or OTHER, and the evidence so far."""
        table, own = self._table, np.full(len(self._table), OTHER)
        weights = np.minimum(table.voices, 4).clip(0.1)
        sums = np.array([self._sum(self._groups[point], weights) for point in points])
        sizes = np.array([weights[self._groups[point]].sum() for point in points])
        sides = np.array([point.side for point in points])
        for place, point in enumerate(points):
            own[self._groups[point]] = place
        homes, evidence = [np.empty(0, int)], [np.empty(0)]
        for block in blocks(remarks):
            is_own = own[block, None] == np.arange(len(points))
            itself = is_own * weights[block, None]
            means = (self._space.points(block) @ sums.T - itself) / (sizes - itself).clip(0.1)
            odds = SLOPE * (means - EVEN) + is_own * np.interp(sizes, *OWN)
            odds[(~is_own & (means < NEAR)) | (np.outer(table.sides[block], sides) < 0)] = -np.inf
            homes.append(np.where(np.isfinite(odds.max(axis=1)), odds.argmax(axis=1), OTHER))
            evidence.append(odds.max(axis=1))
        return np.concatenate(homes), np.concatenate(evidence)

    def _sum(self, remarks: Ints, weights: Floats) -> Floats:
        sums = [weights[its] @ self._space.points(its) for its in blocks(remarks)]
        return np.asarray(np.sum(sums, axis=0))

    def _related(self, points: Sequence[Point]) -> list[tuple[Point, Point]]:
        voices = self._table.voices.clip(0.1)
        centres = {point: unit(self._sum(self._groups[point], voices)) for point in points}
        pairs = combinations(points, 2)
        return [(one, other) for one, other in pairs if centres[one] @ centres[other] > RELATED]

    def _both_ways(self, pairs: Sequence[tuple[Point, Point]]) -> tuple[Floats, Floats]:
        """As `Judge.weigh`, with a row for each direction."""
        turned = [*pairs, *((other, one) for one, other in pairs)]
        making, denying = self._judge.weigh(
            [(_source(one), other.text, _source(other)) for one, other in turned]
        )
        return making.reshape(2, -1), denying.reshape(2, -1)


def _source(point: Point) -> int:
    """The remark that words it."""
    return next(iter(point.remarks))
