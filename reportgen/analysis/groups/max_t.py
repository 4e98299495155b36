"""From permuted statistics to p-values that allow for every test in the report.

Each statistic is put on one scale, on which a step of 1 is about e times rarer. Its p-value is
then the share of permutations in which the report's largest statistic is at least as large
(Westfall and Young's max-T). The scaling treats the real arrangement like any other, so it
decides only how the power is shared out, and cannot add false findings.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.panels import Panel
from reportgen.analysis.groups.permutation_test import NullDistribution

# A statistic's value for each arrangement of the people. The first is the real arrangement.
Series: TypeAlias = NDArray[np.float64]

# A little under 5%, because a p-value from a few thousand permutations is itself uncertain.
LEVEL = 0.045

# How a question's chance of error is shared out. Only the ratios within each table matter.
_ITEM_WEIGHTS: dict[str, float] = {
    "key_point": 6,
    "topic": 6,
    "rating": 6,
    "choice": 4,
    "vote": 4,
    "sentiment": 1.5,
    "phrase": 1.5,
    "word": 0.5,
}
# A question as a whole is tested on its best item and on each "profile", a few numbers for each
# person: the "meaning" of what they wrote, its "tone", and the "answer" or side that they chose.
_OVERALL_WEIGHTS = {"meaning": 5, "answer": 5, "items": 3, "tone": 1}
_TIE = 1e-4  # statistics that are closer than this differ only by rounding


@dataclass(frozen=True, slots=True)
class PValues:
    overall: float
    items: NDArray[np.float64]  # [value, item]; never below `overall`
    critical: NDArray[np.float64]  # [item]: the surprisal that a finding on it must exceed


class _Scaled(NamedTuple):
    """One panel's statistics on the common scale."""

    overall: Series  # of the question as a whole
    best_item: Series
    items: NDArray[np.float64]  # [value, item], in the real arrangement


def adjust(panels: Sequence[Panel], nulls: Sequence[NullDistribution]) -> list[PValues]:
    """Test each question as a whole, and then the items of those on which the groups differ."""
    scaled = [_scaled(panel, null) for panel, null in zip(panels, nulls, strict=True)]
    observed = np.array([each.overall[0] for each in scaled])
    overall_p_values = _p_values(observed, _sorted_maxima([each.overall for each in scaled]))

    # A question that differs has no more need of its share of the error, so its items take it.
    maxima = _sorted_maxima(
        [
            each.best_item if p <= LEVEL else each.overall
            for each, p in zip(scaled, overall_p_values, strict=True)
        ]
    )
    critical = maxima[-1 - int(LEVEL * len(maxima))] + _TIE
    found = []
    for each, null, p in zip(scaled, nulls, overall_p_values, strict=True):
        by_item = np.ones_like(each.items)
        if p <= LEVEL:
            by_item = np.maximum(p, _p_values(each.items, maxima))
        shifts = each.items[0] - null.surprisal[0]  # what scaling added to each item
        found.append(PValues(float(p), by_item, critical - shifts))
    return found


def _sorted_maxima(series: Sequence[Series]) -> NDArray[np.float64]:
    """The largest statistic of each arrangement, in rising order."""
    return np.sort(np.max(series, axis=0))


def _p_values(observed: NDArray[np.float64], maxima: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array(1 - np.searchsorted(maxima, observed - _TIE) / len(maxima), np.float64)


def _scaled(panel: Panel, null: NullDistribution) -> _Scaled:
    """Each series is shifted so that its 95th percentile is 0, and then by the log of its weight.

    A surprisal is -log p, so it is on the right scale already.
    """
    parts = {name: _with_exponential_tail(series) for name, series in null.by_profile.items()}
    shifts = {
        kind: math.log(_ITEM_WEIGHTS[kind]) - _percentile_95(series)
        for kind, series in null.by_kind.items()
    }
    items = null.surprisal + np.array([shifts[item.kind] for item in panel.items])
    if panel.items:
        kinds = [series.astype(np.float64) + shifts[kind] for kind, series in null.by_kind.items()]
        best_item = np.max(kinds, axis=0)
        zero = _percentile_95(best_item)
        items, best_item = items - zero, best_item - zero
        parts["items"] = best_item
    weighted = [series + math.log(_OVERALL_WEIGHTS[name]) for name, series in parts.items()]
    overall = np.max(weighted, axis=0)
    if not panel.items:
        best_item = np.full_like(overall, -np.inf)
    return _Scaled(overall - _percentile_95(overall), best_item, items)


def _percentile_95(series: NDArray[np.floating]) -> float:
    place = len(series) * 19 // 20
    return float(np.partition(series, place)[place])


def _with_exponential_tail(series: NDArray[np.float32]) -> Series:
    """A sum of squares, scaled so that its upper tail thins e-fold with each step of 1."""
    zero = _percentile_95(series)
    excess = series.astype(np.float64) - zero
    is_above = excess > _TIE * zero  # it is not yet on the common scale, so ties are relative
    # The largest is left out, or a real difference would shrink itself.
    tail = np.sort(excess[is_above])[:-1]
    if not len(tail):
        return excess / (zero or 1)
    # Ties can leave less than a twentieth in the tail, which then starts further out.
    start = math.log(len(series) / 20 / len(tail))
    # Beyond `start`, a unit exponential has the mean `start + 1`. The tail is scaled to match.
    return excess * (start + 1) / float(tail.mean())
