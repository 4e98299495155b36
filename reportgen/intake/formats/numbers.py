"""Answers that are numbers, or that hold them."""

import re
import unicodedata
from collections.abc import Sequence

NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")

_FRACTION = re.compile(r"-?[0-9]{1,15}(,[0-9]{1,2}|\.0+|(\.[0-9]+)?[Ee][-+]0[0-9])")
_WITHIN = re.compile(r"(?<!\w)(?:^-)?[0-9]{1,12}(?:[,. ][0-9]{3}(?![0-9]))*(?:\.[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[,. ](?=[0-9]{3})")
_NUMBERED_STEP = re.compile(  # "4", "5 - Very good" or "Very good (5)"
    r"\(?(?P<before>-?(10|[0-9]))(\W{1,3}[^\W\d]\D*)?|\D+[(\[= ](?P<after>10|[0-9])[)\]]?"
)
_OPEN_ENDED = re.compile(r"\d ?\+|\d [a-z]|[a-z] \d+$|[<>]")  # "3+", "3 or more", "Over 3"


def plain_number(answer: str) -> str:
    """One spelling of a number, such as 1.5 for "1,5" and 4 for "4.0". Other answers stay whole."""
    text = unicodedata.normalize("NFKC", answer) if answer[:1].isdecimal() else answer
    if _FRACTION.fullmatch(text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text if NUMBER.fullmatch(text) and answer[-1].isdecimal() else answer


def numbers_in(answer: str) -> list[float]:
    """Of an answer such as "7", "5 - Very good", "£11-1,000" or "More than 500"."""
    if NUMBER.fullmatch(answer):
        return [float(answer)]
    return [float(_THOUSANDS.sub("", number)) for number in _WITHIN.findall(answer[:120])]


def numbers_of(options: Sequence[str]) -> tuple[float, ...]:
    """What each step of a scale is worth, or nothing unless each is a number, named or not."""
    if all(map(NUMBER.fullmatch, options)):
        return tuple(map(float, options))
    steps = [None if _OPEN_ENDED.search(o) else _NUMBERED_STEP.fullmatch(o) for o in options]
    numbers = tuple(float(step["before"] or step["after"]) for step in steps if step)
    return numbers if len(set(numbers)) == len(options) else ()
