"""Key points that nobody has given: group first, word afterwards, then check each member."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from reportgen.analysis.arrays import Flags, Floats, Ints
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.key_points.judging import DENIES, Judge
from reportgen.analysis.coding.key_points.point import STANCES, Point
from reportgen.analysis.coding.key_points.wording import word_groups
from reportgen.analysis.coding.space import blocks
from reportgen.language.annotator import Annotator
from reportgen.records.findings import KeyPoint

MOST = 60  # groups of a question that are worded, the largest first
# A member's fit is its mean cosine to the rest of its group and its cosine to the wording.
WORDING = 0.5  # the share of the second
FITS = 0.12  # the fit below which it does not count
BY_CHANCE = 0.13  # over the number of others, is added to that: a few may have met by chance
# The judge is slow. It is asked only whether a member denies the wording, or about a close call in
# a group so small that one member matters.
FEW = 4  # remarks
CLOSE = 0.2  # to the bar
VERDICT = 0.04  # the fit that one of the judge's log-odds is worth
OPPOSABLE = 0.2  # the cosine to the wording, below which it is about too much else to deny it
OPPOSES = 1.3  # the log-odds at which each of two wordings must deny the other, to be opposites
RELATED = 0.45  # the cosine between two wordings, below which they are not opposites


class FoundPoints:
    """Among the remarks that are `open` to a new key point."""

    def __init__(
        self, grouping: Grouping, is_open: Flags, annotator: Annotator, language: str
    ) -> None:
        self._grouping, self._is_open = grouping, is_open
        self._space, self._table = grouping.space, grouping.space.remarks
        self._annotator, self._language = annotator, language
        self._judge = Judge(self._table, annotator)

    def find(self, earlier: Sequence[KeyPoint]) -> list[Point]:
        """One of `earlier` keeps its wording and its id."""
        groups = [
            remarks[self._is_open[remarks]]
            for remarks in self._grouping.members()
            if 2 * self._is_open[remarks].sum() > len(remarks)
        ]
        groups = [remarks for remarks in groups if self.people(remarks.tolist()) > 1]
        groups.sort(key=lambda remarks: -self._table.voices[remarks].sum())
        points = self._worded(groups[:MOST], earlier)
        # Opposites look alike, so those who deny a point have often joined its group.
        deniers = [its for its in self._fill(points) if self.people(its.tolist()) > 1]
        objections = self._worded(deniers, earlier)
        self._fill(objections)
        return [point for point in points | objections if self.people(point.remarks) > 1]

    def people(self, remarks: Collection[int]) -> int:
        return self._table.people(use for remark in remarks for use in self._table.uses[remark])

    def opposites(self, points: Sequence[Point]) -> dict[Point, Point]:
        """Each point that denies another, with it. Those that come first choose first."""
        sources = self._space.points([point.remark for point in points])
        pairs = [
            (points[one], points[other])
            for one, other in np.argwhere(np.triu(sources @ sources.T > RELATED, 1)).tolist()
        ]
        pairs = [
            (one, other)
            for one, other in pairs
            if one.side != other.side or not one.side
            if self._judge.may_oppose(one.remark, other.remark) or one.side * other.side < 0
        ]
        turned = [*pairs, *((other, one) for one, other in pairs)]
        _, denying = self._judge.weigh([(a.remark, b.text, b.remark) for a, b in turned])
        found: dict[Point, Point] = {}
        for (one, other), odds in zip(pairs, denying.reshape(2, -1).min(axis=0), strict=True):
            if odds > OPPOSES and one not in found and other not in found:
                found[one], found[other] = other, one
        return found

    def _worded(self, groups: Sequence[Ints], earlier: Sequence[KeyPoint]) -> dict[Point, Ints]:
        """Each group that can be worded, by its point."""
        held = self._held(earlier)
        kept = [next((held[r] for r in remarks.tolist() if r in held), None) for remarks in groups]
        unworded = [remarks for remarks, point in zip(groups, kept, strict=True) if not point]
        worded = iter(word_groups(unworded, self._space, self._annotator, self._language))
        points = (point or next(worded) for point in kept)
        return {point: remarks for point, remarks in zip(points, groups, strict=True) if point}

    def _held(self, earlier: Sequence[KeyPoint]) -> dict[int, Point]:
        """The points of a watch's last view, by the remark that words each."""
        table, held = self._table, {}
        rows = {entry.key: row for row, entry in enumerate(table.entries)} if earlier else {}
        for point in earlier:
            row = rows.get(point.source)
            if row is not None and (use := table.at(row, point.spans[point.source])):
                side = next(n for n, stance in STANCES.items() if stance == point.side)
                if side * table.sides[use.remark] >= 0 and (table.sides.any() or not side):
                    held[use.remark] = Point(point.text, row, use.remark, side, id=point.id)
        return held

    def _fill(self, groups: Mapping[Point, Ints]) -> list[Ints]:
        """Give each point those of its group who make it. Return those who deny each."""
        wordings = self._space.place([point.text for point in groups], self._annotator.embed)
        doubts: list[tuple[Point, int, float]] = []
        for (point, remarks), wording in zip(groups.items(), wordings, strict=True):
            point.remarks[point.remark] = np.inf
            others = remarks[remarks != point.remark]
            others = others[self._table.sides[others] * point.side >= 0]
            to_group, to_wording = self._cosines(others, remarks, wording)
            fits = WORDING * to_wording + (1 - WORDING) * to_group
            margins = fits - FITS - BY_CHANCE / max(1, len(others))
            for remark, margin, cosine in zip(others.tolist(), margins, to_wording, strict=True):
                is_close_call = len(remarks) <= FEW and abs(margin) < CLOSE
                may_deny = cosine > OPPOSABLE and self._judge.may_oppose(remark, point.remark)
                if is_close_call or may_deny:
                    doubts.append((point, remark, margin))
                elif margin > 0:
                    point.remarks[remark] = margin

        making, denying = self._judge.weigh([(remark, p.text, p.remark) for p, remark, _ in doubts])
        deniers = defaultdict(list)
        for (point, remark, margin), makes, denies in zip(doubts, making, denying, strict=True):
            if len(groups[point]) <= FEW:
                margin += VERDICT * makes
            if denies > DENIES:
                deniers[point].append(remark)
            elif margin > 0:
                point.remarks[remark] = margin
        return [np.array(remarks) for remarks in deniers.values()]

    def _cosines(self, remarks: Ints, group: Ints, wording: Floats) -> tuple[Floats, Floats]:
        """Each remark's mean cosine to the rest of its group, and its cosine to the wording."""
        total = np.sum([self._space.points(block).sum(axis=0) for block in blocks(group)], axis=0)
        targets = np.column_stack([total, wording])
        each = [self._space.points(block) @ targets for block in blocks(remarks)]
        to_total, to_wording = np.concatenate([np.empty((0, 2)), *each]).T
        return (to_total - 1) / max(1, len(group) - 1), to_wording
