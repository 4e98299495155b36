"""From permuted statistics to p-values that allow for every test in the report.

Each statistic is put on one scale, on which a step of 1 is about e times rarer. Its p-value is
then the share of permutations in which the report's largest statistic is at least as large
(Westfall and Young's max-T). The scaling treats the real arrangement like any other, so it
decides only how the power is shared out, and cannot add false findings.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.groups.panels import Panel
from reportgen.analysis.groups.permutation_test import NullDistribution

Series: TypeAlias = NDArray[np.float64]

# A little under 5%, because a p-value from a few thousand permutations is itself uncertain.
LEVEL = 0.045

# Shares of a question's chance of error. Only the ratios within each table matter.
_KINDS: dict[str, float] = {"key_point": 6, "topic": 6, "rating": 6, "choice": 4, "vote": 4}
_KINDS |= {"sentiment": 1.5, "phrase": 1.5, "word": 0.5}
_OVERALL = {"meaning": 5, "answer": 5, "items": 3, "tone": 1}
_TIE = 1e-4


@dataclass(frozen=True, slots=True)
class PValues:
    overall: float
    items: Series  # [value, item]; never below `overall`
    critical: Series  # [item]: the surprisal that a finding on it must exceed


def adjust(panels: Sequence[Panel], null: Sequence[NullDistribution]) -> list[PValues]:
    """Test each question as a whole; where values differ, spend its share again on its items."""
    overall, items, observed = zip(*map(_scaled, panels, null), strict=True)
    wholes = _p_values(np.array([series[0] for series in overall]), _largest(overall))
    remaining = [i if p <= LEVEL else o for o, i, p in zip(overall, items, wholes, strict=True)]
    largest = _largest(remaining)
    critical = largest[-1 - int(LEVEL * len(largest))] + _TIE
    found = []
    for p, seen, each in zip(wholes, observed, null, strict=True):
        by_item = np.maximum(p, _p_values(seen, largest)) if p <= LEVEL else np.ones_like(seen)
        scaling = seen[0] - each.surprisal[0]
        found.append(PValues(float(p), by_item, critical - scaling))
    return found


def _largest(series: Sequence[Series]) -> Series:
    return np.sort(np.max(series, axis=0))


def _p_values(observed: Series, largest: Series) -> Series:
    return np.array(1 - np.searchsorted(largest, observed - _TIE) / len(largest), np.float64)


def _scaled(panel: Panel, null: NullDistribution) -> tuple[Series, Series, Series]:
    """A question's overall series, its series of the best item, and its items as observed."""
    parts = {name: _exponential(series) for name, series in null.by_profile.items()}
    shifts = {
        kind: math.log(_KINDS[kind]) - _upper(series) for kind, series in null.by_kind.items()
    }
    best = np.full(len(next(iter(parts.values()))), -np.inf)
    observed = null.surprisal + np.array([shifts[item.kind] for item in panel.items])
    if shifts:
        kinds = [series.astype(np.float64) + shifts[k] for k, series in null.by_kind.items()]
        best = np.max(kinds, axis=0)
        observed, best = observed - _upper(best), best - _upper(best)
        parts["items"] = best
    overall = np.max([series + math.log(_OVERALL[name]) for name, series in parts.items()], axis=0)
    return overall - _upper(overall), best, observed


def _upper(series: NDArray[np.floating]) -> float:
    """The value that a twentieth of the series exceeds."""
    place = len(series) * 19 // 20
    return float(np.partition(series, place)[place])


def _exponential(series: NDArray[np.float32]) -> Series:
    """A sum of squares, scaled so that its upper tail thins e-fold with each step of 1."""
    upper = _upper(series)
    excess = series.astype(np.float64) - upper
    # The largest is left out, or a real difference would shrink itself.
    tail = np.sort(excess[excess > _TIE * upper])[:-1]
    if not len(tail):
        return excess / (upper or 1)
    # Ties can leave less than a twentieth in the tail, which then starts further out.
    start = math.log(len(series) / 20 / len(tail))
    return excess * (start + 1) / float(tail.mean())
