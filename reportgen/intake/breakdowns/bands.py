"""Numbers such as ages and years, in a few bands with round edges."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from reportgen.intake.questions.number_steps import round_width

_AMOUNT = re.compile(
    r"[£$€]?(?P<number>-?\d{1,3}(,\d{3}){1,4}|-?\d{1,12}([.,]\d{1,9})?)( ?[^\W\d]+){0,2}"
)
_MOST_UNBANDED = 12
_MOST_BANDS = 6


def band_numbers(people: Counter[str], edges: Sequence[float]) -> dict[str, str] | None:
    """Each number's band, the lowest first. None unless they are amounts, and too many to show.

    `people` counts those who gave each answer. `edges` are the analyst's, if any.
    """
    numbers = {text: n for text in people if (n := _number(text)) is not None}
    if (
        sum(people[text] for text in numbers) < (1 if edges else 0.8 * people.total())
        or not numbers
    ):
        return None
    years = sum(people[t] for t, n in numbers.items() if 1900 <= n <= 2100) >= 0.9 * people.total()
    if years:  # a year typed as "88" belongs in no band
        numbers = {text: n for text, n in numbers.items() if 1900 <= n <= 2100}
    if not edges:
        values = sorted(n for text, n in numbers.items() for _ in range(people[text]))
        if not _are_amounts(values):
            return None
        edges = _round_edges(values)
    edges = sorted(set(edges))
    labels = _labels(edges, years, whole=all(n == int(n) for n in (*numbers.values(), *edges)))
    ordered = sorted(numbers, key=numbers.__getitem__)
    return {text: labels[bisect_right(edges, numbers[text])] for text in ordered}


def _number(text: str) -> float | None:
    """Also of "34 years" and "£1,200", but not of "65 or over"."""
    found = _AMOUNT.fullmatch(text)
    if found is None or text.count(" ") > 1 + text.endswith(" old"):
        return None
    return float(re.sub(r",(?=\d{3}\b)", "", found["number"]).replace(",", "."))


def _are_amounts(values: list[float]) -> bool:
    """Not a short scale, tables numbered from 1, or codes such as postcodes."""
    distinct = sorted(set(values))
    if distinct == list(range(1, len(distinct) + 1)) or set(distinct) <= set(range(11)):
        return False
    if distinct[0] >= 10_000 and sum(value % 100 == 0 for value in distinct) * 2 < len(distinct):
        return False
    return len(distinct) > _MOST_UNBANDED or 3 < len(distinct) > len(values) / 2


def _round_edges(values: list[float]) -> list[float]:
    """They suit the middle nine tenths, and the bands at the ends take in the rest."""
    low, high = values[len(values) // 20], values[-1 - len(values) // 20]
    width = round_width(high - low, min(_MOST_BANDS, 2 + len(values) // 10))
    first = int(low // width + 1) * width
    return [*range(first, int(high) + 1, width)] or [first]


def _labels(edges: Sequence[float], years: bool, *, whole: bool) -> list[str]:
    def shown(number: float) -> str:
        return f"{number:{',' * (abs(number) >= 10_000)}.12g}"

    def between(low: float, high: float) -> str:
        if not whole:
            return f"{shown(low)} to under {shown(high)}"
        return shown(low) if high - low == 1 else f"{shown(low)} to {shown(high - 1)}"

    below, above = ("Before", "or later") if years else ("Under", "or more")
    inner = map(between, edges, edges[1:])
    return [f"{below} {shown(edges[0])}", *inner, f"{shown(edges[-1])} {above}"]
