"""Where a person's attention is best spent: the least sure, the similar, and where to split."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, unit
from reportgen.analysis.coding.coder import group_remarks
from reportgen.analysis.coding.learning import FITS, Examples, Learner
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.resizing import resize
from reportgen.records.entries import Embed, Entry

Coded = Sequence[tuple[str, ...]]  # for each response, its topics, key points, side or tone

_SAMPLER_WEIGHT = 0.3  # of the sampler's probability, when it is added to the learner's score
_MOST_OTHERS = 3  # other places that are suggested for one response
_PLAUSIBLE = 0.2  # the lowest score at which another place is suggested
_MOST_SIMILAR = 12  # responses that are offered after a correction
_ALIKE = 0.45  # the lowest cosine at which a response is offered as similar
_NEARLY_THE_SAME = 0.9  # a cosine at which it is offered even if it is typical of where it is
_NEAREST_SHARE = 0.2  # of those just corrected, with which a response is compared
_MOST_COMPARED = 200  # corrected responses, which bounds the time


class Advice(NamedTuple):
    doubts: Floats  # about -1, for a response that is surely right, to 1
    others: list[list[str]]  # where each might belong instead, the likeliest first


class Adviser:
    """For the responses of one question, or of the whole workshop. Rows are places in `entries`."""

    def __init__(self, entries: Sequence[Entry], subject: str, seed: int, embed: Embed) -> None:
        self._grouping, self._embed = group_remarks(entries, subject, seed), embed
        self._centred = Responses(self._grouping.space, seed).centred

    def advise(self, coded: Coded, decided: Collection[int]) -> Advice:
        """A response is in doubt as far as the others, learnt from, would put it elsewhere.

        `decided` has the rows that the analyst has corrected or confirmed, which weigh more.
        """
        names = list(dict.fromkeys(name for values in coded for name in values))
        if not names:
            return Advice(np.zeros(len(coded)), [[] for _ in coded])
        numbers = {name: number for number, name in enumerate(names)}
        standing = {row: [numbers[name] for name in its] for row, its in enumerate(coded)}
        members = np.zeros((len(coded), len(names)), np.float32)
        for row, its in standing.items():
            members[row, its] = 1
        examples = Examples([()] * len(names), standing, decided)

        # A response scores for a place as its best remark does.
        table = self._grouping.space.remarks
        rows, remarks = table.owners
        by_remark = Learner(self._grouping, examples, self._embed).scores(np.arange(len(table)))
        scores = np.zeros_like(members)
        np.maximum.at(scores, rows, by_remark[remarks])
        scores += _SAMPLER_WEIGHT * self._grouping.response_chances(members)

        # The doubt is the best score of a place that it lacks, less the worst of one that it has.
        rivals = np.where(members > 0, -1, scores)
        own = np.where(members > 0, scores, np.inf).min(axis=1)
        best = np.argsort(-rivals, axis=1, kind="stable")[:, :_MOST_OTHERS]
        plausible = np.take_along_axis(rivals, best, axis=1) > _PLAUSIBLE
        others = [
            [names[n] for n in its[:count]]
            for its, count in zip(best.tolist(), plausible.sum(axis=1).tolist(), strict=True)
        ]
        doubts = rivals.max(axis=1).clip(0) - np.where(members.any(axis=1), own, FITS)
        return Advice(doubts.clip(-1, 1), others)

    def similar(
        self, corrected: Sequence[int], stayed: Sequence[int], kept: Sequence[int]
    ) -> list[int]:
        """Those of `stayed` that are like a response just `corrected`, the most alike first.

        One that is more like a response which a person `kept` where it was is not offered.
        """
        rows = np.array(stayed, int)
        candidates = self._centred[rows]
        moved = self._centred[list(corrected[:_MOST_COMPARED])]
        confirmed = self._centred[list(kept[:_MOST_COMPARED])]
        # Among many corrected, one will resemble almost anything, so the nearest few are averaged.
        nearest = 1 + int(len(moved) * _NEAREST_SHARE)
        to_moved = np.sort(candidates @ moved.T, axis=1)[:, -nearest:].mean(axis=1)
        to_confirmed = (candidates @ confirmed.T).max(axis=1, initial=_ALIKE)
        the_rest = unit(candidates.sum(axis=0) - candidates)  # or in a small topic it finds itself
        to_own_centre = np.minimum((candidates * the_rest).sum(axis=1), _NEARLY_THE_SAME)
        # It must be nearer to those that moved than to the bulk of those that stayed.
        offered = np.flatnonzero((to_moved > to_confirmed) & (to_moved > to_own_centre))
        best = offered[np.argsort(-to_moved[offered], kind="stable")[:_MOST_SIMILAR]]
        return list(rows[best].tolist())

    def smaller_half(self, rows: Sequence[int]) -> list[int]:
        """One of the two parts into which these responses fall most cleanly."""
        points = self._centred[list(rows)]
        parts: Ints = resize(points, np.zeros(len(rows), int), 2)
        if not parts.any():
            return []
        return [rows[n] for n in np.flatnonzero(parts == np.bincount(parts).argmin()).tolist()]
