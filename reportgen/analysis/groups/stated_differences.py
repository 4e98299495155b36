"""Which of the significant results to state, so that no finding is said twice."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.description import share
from reportgen.analysis.groups.max_t import LEVEL, PValues
from reportgen.analysis.groups.panels import Matrix, Panel
from reportgen.records.findings import Difference

_SAME_PEOPLE = 0.6


def differences(
    question: str | None, panel: Panel, surprise: Matrix, p_values: PValues
) -> list[Difference]:
    """The overall finding and then the others, clearest first; or none."""
    if p_values.overall > LEVEL:
        return []
    groups, sizes = list(panel.sizes), list(panel.sizes.values())
    starts = np.cumsum([0, *sizes[:-1]])
    found = []
    for column in np.flatnonzero((p_values.items <= LEVEL).any(axis=0)):
        kind, name = panel.items[column]
        counts = np.add.reduceat(panel.raised[:, column].astype(int), starts).tolist()
        rows = np.flatnonzero(p_values.items[:, column] <= LEVEL).tolist()
        clarity = {row: round(float(surprise[row, column]), 3) for row in rows}
        for row in _without_mirrors(clarity, counts, sizes):
            within = share(counts[row], sizes[row])
            rest = share(sum(counts) - counts[row], sum(sizes) - sizes[row])
            p = float(p_values.items[row, column])
            found.append(
                (clarity[row], Difference(question, kind, name, groups[row], p, within, rest))
            )
    found.sort(key=lambda ranked: (ranked[1].p_adjusted, -ranked[0]))
    overall = Difference(question, "overall", None, None, p_values.overall)
    return [overall, *_without_echoes([difference for _, difference in found], panel)]


def _without_mirrors(
    clarity: Mapping[int, float], counts: Sequence[int], sizes: Sequence[int]
) -> Iterator[int]:
    """One group's excess is the others' shortfall.

    So a group on the other side from the clearest is stated only if it still stands out when the
    clearest is set aside. Of two groups, that leaves the higher.
    """
    above = {row: counts[row] * sum(sizes) > sum(counts) * sizes[row] for row in clarity}
    clearest = max(clarity, key=lambda row: (clarity[row], above[row]))
    people = sum(sizes) - sizes[clearest]
    usual = (sum(counts) - counts[clearest]) / people
    for row in clarity:
        gap = (counts[row] - usual * sizes[row]) * (1 if above[row] else -1)
        variance = usual * (1 - usual) * sizes[row] * (1 - sizes[row] / people)
        if above[row] == above[clearest] or gap > 2 * variance**0.5 > 0:
            yield row


def _without_echoes(found: Sequence[Difference], panel: Panel) -> list[Difference]:
    """Once "bus stop" is a finding for a group, "stop" and "new bus stop" are not.

    Nor is a word that is used by much the same people as raised one of the group's topics.
    """

    def raised(each: Difference) -> NDArray[np.bool_]:
        return panel.raised[:, panel.items.index((each.kind, each.item))]

    def echoes(term: Difference, said: Difference) -> bool:
        if term.group != said.group:
            return False
        if said.kind == "topic":
            both, either = raised(term) & raised(said), raised(term) | raised(said)
            return term.kind == "word" and bool(both.sum() >= _SAME_PEOPLE * either.sum())
        these, those = (set(str(each.item).lower().split()) for each in (term, said))
        return these <= those or those <= these

    said = [each for each in found if each.kind == "topic"]
    for kind in "phrase", "word":
        for term in (each for each in found if each.kind == kind):
            if not any(echoes(term, earlier) for earlier in said):
                said.append(term)
    return [each for each in found if each.kind not in ("phrase", "word") or each in said]
