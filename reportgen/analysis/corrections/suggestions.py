"""Where a person's attention is best spent: the least sure, the similar, and where to split."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, unit
from reportgen.analysis.topics.clustering.linkage import resize
from reportgen.analysis.topics.codebook.classifier import Classifier, some_of_each
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.records.entries import Entry

Coded = Sequence[tuple[str, ...]]  # for each response, its topics, key points, side or tone

_OFFERED = 3  # other places for a response
_PLAUSIBLE = 0.08  # the score that one needs
_SIMILAR = 12  # responses offered after a correction
_ALIKE = 0.5  # cosine that they need
_ONE_IN = 5  # of those just corrected, that it must be like
_COMPARED = 200  # corrected responses


class Advice(NamedTuple):
    doubts: Floats  # about -1, for a response that is surely right, to 1
    others: list[list[str]]  # where each might belong instead, the likeliest first


class Adviser:
    """For the responses of one question, or of the whole workshop. Rows are places in `entries`."""

    def __init__(self, entries: Sequence[Entry], subject: str, seed: int) -> None:
        self._placed = PlacedResponses(entries, subject, seed)
        self._classifier = Classifier(self._placed)

    def advise(self, coded: Coded, decided: Collection[int]) -> Advice:
        """A response is in doubt as far as the others, learnt from, would put it elsewhere."""
        numbers = {name: n for n, name in enumerate(dict.fromkeys(v for its in coded for v in its))}
        if not numbers:
            return Advice(np.zeros(len(coded)), [[] for _ in coded])
        members = np.zeros((len(coded), len(numbers)), np.float32)
        for row, its in enumerate(coded):
            members[row, [numbers[name] for name in its]] = 1
        main = np.array([numbers[its[0]] if its else OTHER for its in coded])
        order = sorted(range(len(coded)), key=lambda row: row not in decided)
        rows, classifier = some_of_each(order, main), self._classifier
        weights = np.array([3.0 if row in decided else 1.0 for row in rows.tolist()])
        learnt = classifier.learn(classifier.responses(rows), members[rows], weights)
        scores = classifier.scores(learnt, classifier.responses(np.arange(len(coded))))
        scores[rows] = learnt.left_out
        rivals = np.where(members > 0, -1, scores)
        own = np.where(members > 0, scores, np.inf).min(axis=1)
        own = np.where(main == OTHER, 0.25, own)
        names, best = list(numbers), np.argsort(-rivals, axis=1, kind="stable")[:, :_OFFERED]
        plausible = np.take_along_axis(rivals, best, axis=1) > _PLAUSIBLE
        others = [
            [names[n] for n in its[:count]]
            for its, count in zip(best.tolist(), plausible.sum(axis=1).tolist(), strict=True)
        ]
        return Advice(rivals.max(axis=1).clip(0) - own, others)

    def similar(
        self, corrected: Sequence[int], stayed: Sequence[int], kept: Sequence[int]
    ) -> list[int]:
        """Those of `stayed` that are like a response just `corrected`, the most alike first.

        One that is more like a response which a person `kept` where it was is not offered.
        """
        points, rows = self._placed.centred, np.array(stayed, int)
        moved = points[list(corrected[:_COMPARED])]
        # Among many corrected, one will resemble almost anything, so it takes a few.
        near = np.sort(points[rows] @ moved.T, axis=1)[:, -1 - len(moved) // _ONE_IN :].mean(axis=1)
        home = points[rows] @ unit(points[rows].sum(axis=0))
        bar = (points[rows] @ points[list(kept[:_COMPARED])].T).max(axis=1, initial=_ALIKE)
        offered = np.flatnonzero((near > bar) & (near > np.minimum(home, 0.9)))
        return list(rows[offered[np.argsort(-near[offered], kind="stable")[:_SIMILAR]]].tolist())

    def smaller_half(self, rows: Sequence[int]) -> list[int]:
        """One of the two parts into which these responses fall most cleanly."""
        points = self._placed.points[list(rows)]
        parts: Ints = resize(points, np.zeros(len(rows), int), 2)
        if not parts.any():
            return []
        return [rows[n] for n in np.flatnonzero(parts == np.bincount(parts).argmin()).tolist()]
