"""Proposing leads: the remarks that, by their embeddings, could speak for the most others."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.key_points.remark_table import RemarkTable

_SAMPLE = 2500  # remarks that leads are chosen from and for
_RISE = 0.5  # of the cosine, over which the chance that two remarks make one point goes from 0 to 1


@dataclass(frozen=True, eq=False)
class Lead:
    text: str
    row: int  # of the response that it is worded from
    place: int  # of the remark
    side: int
    vector: Floats
    given: bool = False  # it stands, whatever else does

    def own(self) -> dict[int, float]:
        """The one remark that surely makes its point."""
        return {self.place: np.inf}


def propose(
    table: RemarkTable, free: Ints, tried: set[int], least: float, unlike: float
) -> Iterator[Lead]:
    """Greedy cover of the remarks `free`: each lead adds more voices than `least`.

    Remarks with a cosine under `unlike` are taken to say different things.
    """
    free = free[np.argsort(-table.voices[free], kind="stable")[:_SAMPLE]]
    vectors, voices, sides = table.vectors[free], table.voices[free], table.sides[free]
    chances = vectors @ vectors.T
    chances -= unlike
    np.clip(chances / _RISE, 0, 1, out=chances)
    chances *= sides[:, None] == sides
    covered = np.zeros(len(free), np.float32)
    # Gains only fall, so a stale one is an upper bound, and most are never worked out again.
    queue = [(-gain, n) for n, gain in enumerate((chances @ voices).tolist()) if gain > least]
    heapq.heapify(queue)
    headings = {}
    while queue:
        _, n = heapq.heappop(queue)
        place = int(free[n])
        gain = float(np.maximum(chances[n] - covered, 0) @ voices)
        if gain <= least or place in tried:
            continue
        if n not in headings:
            headings[n] = table.heading(place)
        merit, row, words = headings[n]
        if not merit:
            continue
        if queue and gain * merit < -queue[0][0]:
            heapq.heappush(queue, (-gain * merit, n))
            continue
        covered = np.maximum(covered, np.minimum(1, 2 * chances[n]))
        tried.add(place)
        yield Lead(table.text(row, words), row, place, int(sides[n]), vectors[n])
