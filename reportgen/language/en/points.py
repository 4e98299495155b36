"""Splitting a response into points: its sentences and bullets."""

import re

from reportgen.records.entries import Span

_BREAK = re.compile(
    r"""
      (?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s)   # the end of a sentence
    | (?<=[a-z]{3})[.!?](?=[A-Z][a-z]*\s)    # the same with the space forgotten
    | ;(?=\s) | [\n\r] | (?=[•▪◦‣])
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:mrs?|ms|dr|prof|st|rd|ave|vs|approx|dept|esp|incl|cf|fig)|\b[a-z]\.[a-z])$", re.I
)
_BULLET = re.compile(r"\s*(?:[•▪◦‣]\s*|(?:[-*–—]|\(?\d{1,2}[.)])(?:\s+|$))?")


def split_points(text: str) -> tuple[Span, ...]:
    """The spans of the points of `text`, without bullet marks. There is always at least one."""
    ends = [found.end() for found in _BREAK.finditer(text) if not _abbreviates(text, found)]
    points = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        bullet = _BULLET.match(text, start, end)
        start = bullet.end() if bullet else start
        point = text[start:end].rstrip()
        if any(character.isalnum() for character in point):
            points.append((start, start + len(point)))
    return tuple(points) or ((0, len(text)),)


def _abbreviates(text: str, stop: re.Match[str]) -> bool:
    before = _ABBREVIATION.search(text, max(0, stop.start() - 6), stop.start())
    return stop.group() == "." and before is not None
