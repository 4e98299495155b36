"""Which of the significant results to state, so that no finding is said twice."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.description import share
from reportgen.analysis.groups.max_t import LEVEL, PValues
from reportgen.analysis.groups.panels import TERMS, Matrix, Panel
from reportgen.analysis.groups.permutation_kernel import pair_surprisal
from reportgen.records.findings import Difference

_SAME_PEOPLE = 0.6  # the Jaccard overlap of two items' people, from which one repeats the other


def differences(
    question: str, breakdown: str | None, panel: Panel, surprisal: Matrix, p_values: PValues
) -> list[Difference]:
    """The overall finding and then the others, clearest first; or none.

    `surprisal` is [value, item]. Here a row is a value of the breakdown, and a column is an item.
    """
    if p_values.overall > LEVEL:
        return []
    values, sizes = list(panel.sizes), list(panel.sizes.values())
    people, totals = len(panel.kept), panel.raised.sum(axis=0).tolist()
    found = []
    for column in np.flatnonzero((p_values.items <= LEVEL).any(axis=0)).tolist():
        (kind, name), counts = panel.items[column], panel.counts[:, column].tolist()
        rows = np.flatnonzero(p_values.items[:, column] <= LEVEL).tolist()
        clarity = {row: round(float(surprisal[row, column]), 3) for row in rows}
        for row in _without_mirrors(clarity, counts, sizes, totals[column], people):
            within = share(counts[row], sizes[row])
            rest = share(totals[column] - counts[row], people - sizes[row])
            p = float(p_values.items[row, column])
            versus = _contrast(panel, row, column, float(p_values.critical[column]))
            difference = Difference(
                question, kind, name, values[row], p, within, rest, breakdown, versus
            )
            found.append((clarity[row], difference))
    found.sort(key=lambda ranked: (ranked[1].p_adjusted, -ranked[0]))
    overall = Difference(question, "overall", None, None, p_values.overall, breakdown=breakdown)
    return [overall, *_without_echoes([difference for _, difference in found], panel)]


def _contrast(panel: Panel, row: int, column: int, critical: float) -> str | None:
    """The one other value that this one most clearly differs from, if that passes a test too.

    A pair must beat the same critical value as any item. Where there are more pairs than values,
    that is raised by Bonferroni's correction.
    """
    values, sizes = list(panel.sizes), list(panel.sizes.values())
    counts = panel.counts[:, column].tolist()
    if len(values) < 3 or (panel.holds.sum(axis=1) > 1).any():  # a pair must share nobody
        return None
    shares = [count / size for count, size in zip(counts, sizes, strict=True)]
    is_above = shares[row] > sum(counts) / sum(sizes)
    clarity = {
        values[other]: pair_surprisal(counts[row], sizes[row], counts[other], sizes[other])
        for other in range(len(values))
        if other != row and (shares[row] > shares[other]) == is_above
    }
    clearest = max(clarity, key=clarity.__getitem__)
    pairs_per_value = (len(values) - 1) / 2
    return clearest if clarity[clearest] > critical + math.log(pairs_per_value) else None


def _without_mirrors(
    clarity: Mapping[int, float],
    counts: Sequence[int],
    sizes: Sequence[int],
    total: int,
    everyone: int,
) -> Iterator[int]:
    """Of the values that are significant on one item, those that are worth stating.

    If traders raise it more than the rest, residents will seem to raise it less. So a value on the
    other side from the clearest is stated only if it still stands out, by two standard deviations,
    when the clearest is set aside. Of two values, that leaves the higher.
    """
    above = {row: counts[row] * everyone > total * sizes[row] for row in clarity}
    clearest = max(clarity, key=lambda row: (clarity[row], above[row]))
    people = everyone - sizes[clearest]
    usual = (total - counts[clearest]) / people
    for row in clarity:
        gap = (counts[row] - usual * sizes[row]) * (1 if above[row] else -1)
        variance = usual * (1 - usual) * sizes[row] * max(0, 1 - sizes[row] / people)
        if above[row] == above[clearest] or (variance > 0 and gap > 2 * math.sqrt(variance)):
            yield row


def _without_echoes(found: Sequence[Difference], panel: Panel) -> list[Difference]:
    """Once "bus stop" is a finding for a value, "stop" and "new bus stop" are not.

    Nor is a word that is used by much the same people as made one of its points or topics. Nor,
    once an end of a scale is a finding, is a step within it.
    """
    columns = dict(zip(panel.items, panel.raised.T, strict=True))

    def raised(each: Difference) -> NDArray[np.bool_]:
        assert each.about
        flags: NDArray[np.bool_] = columns[each.about]
        return flags

    def echoes(minor: Difference, said: Difference) -> bool:
        """Whether a finding on a term or an option adds nothing to one that is said already."""
        if said.kind == "rating":
            same_side = minor.group == said.group or len(panel.sizes) == 2
            return same_side and not (raised(minor) & ~raised(said)).any()
        if minor.group != said.group or minor.kind == "choice":
            return False
        if said.kind in TERMS:
            these, those = (set(str(each.item).lower().split()) for each in (minor, said))
            return these <= those or those <= these
        both, either = raised(minor) & raised(said), raised(minor) | raised(said)
        return minor.kind == "word" and bool(both.sum() >= _SAME_PEOPLE * either.sum())

    said = [each for each in found if each.kind in ("key_point", "topic", "rating")]
    repeated = set()
    for kind in "phrase", "word", "choice":
        for minor in (each for each in found if each.kind == kind):
            if any(echoes(minor, earlier) for earlier in said):
                repeated.add(minor)
            elif kind in TERMS:
                said.append(minor)
    return [each for each in found if each not in repeated]
