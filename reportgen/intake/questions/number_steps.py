"""The steps of a question that is answered in numbers, and the numbers that stand beside them."""

import math
import re
from collections import Counter
from collections.abc import Mapping

_MOST_UNBANDED = 12
_STATED = re.compile(  # "1 to 5", "0 = never, 10 = always" or "out of 10"
    r"(?<![\d.])(?P<low>[01])(?![\d.)]) ?\D{1,50}?(?P<high>100?|[3-9])\b(?![.,]?\d)"
    r"|(out of |/)(?P<top>5|10)\b"
)
# What data files write for a refusal or a gap.
_CODES = re.compile(r"-[1-9]|-?(66|77|88|9[789])|-?(777|888|99[789])|-?9{4,}")
_LONGEST_SCALE = 10
_MOST_SLIPS = 2


def stated_range(wording: str) -> range | None:
    if not (found := _STATED.search(wording)):
        return None
    return range(int(found["low"] or 0), int(found["high"] or found["top"]) + 1)


def strays(counts: Mapping[str, int], wording: str, *, is_scale: bool) -> list[str]:
    """The numbers that are no step: codes such as 99, and slips such as 44 on a scale of 1 to 5.

    A count or a sum has no top step, so there only a code can stand out.
    """
    values, total = {number: float(number) for number in counts}, sum(counts.values())
    stated = stated_range(wording)
    for steps in filter(None, (stated, range(_LONGEST_SCALE + 1))) if is_scale else ():
        outside = [n for n, value in values.items() if not steps[0] <= value <= steps[-1]]
        slips = [counts[number] for number in outside if not _CODES.fullmatch(number)]
        # Many different numbers above the top are the tail of a count.
        are_slips = sum(slips) <= 0.2 * total and (steps is stated or len(slips) <= _MOST_SLIPS)
        if are_slips and len(outside) < len(values) and not _is_signed(values):
            return outside
    rest = [value for number, value in values.items() if not _CODES.fullmatch(number)]
    if not rest or _is_signed(values):
        return [
            number for number, value in values.items() if value <= -9 and _CODES.fullmatch(number)
        ]
    return [
        number
        for number, value in values.items()
        if _CODES.fullmatch(number) and (value < 0 <= min(rest) or abs(value) > 3 * max(rest))
    ]


def _is_signed(values: Mapping[str, float]) -> bool:
    """As a scale from -2 to 2 is."""
    near = [value for value in values.values() if abs(value) < 6]
    return -1 in near and (0 in near or -2 in near) and max(near) <= 1 - min(near)


def number_labels(counts: Counter[str], wording: str) -> dict[str, str]:
    """A short scale has every step, chosen or not. Many numbers are put in bands."""
    ordered = sorted(counts, key=float)
    if all(number in map(str, range(_LONGEST_SCALE + 1)) for number in ordered):
        low, high = min(int(ordered[0]), 1), int(ordered[-1])
        if (stated := stated_range(wording)) and stated[-1] <= _LONGEST_SCALE:
            has_low = bool((found := _STATED.search(wording)) and found["low"])
            low, high = min(low, stated[0] if has_low else 1), max(high, stated[-1])
        return {str(step): str(step) for step in range(low, high + 1)}
    if len(ordered) <= _MOST_UNBANDED:
        return {number: number for number in ordered}
    # The bands suit the middle nine tenths, so that one wild number does not flatten the rest.
    values = sorted(map(float, counts.elements()))
    first, last = values[len(values) // 20], values[-1 - len(values) // 20]
    width = round_width(last - first, 10)
    bottom, top = int(first // width * width), int(last // width * width) + width

    def band(value: float) -> str:
        start = int(value // width * width)
        if not bottom <= start < top:
            return f"Under {bottom}" if start < bottom else f"{top} or more"
        return f"{start} to under {start + width}"

    return {number: band(float(number)) for number in ordered}


def round_width(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in `most` steps."""
    power: int = 10 ** max(0, math.floor(math.log10(max(span, 1) / most)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * most >= span)
