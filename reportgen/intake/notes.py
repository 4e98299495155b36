"""What the analyst is told about how the exports were read."""

from typing import NamedTuple


class Note(NamedTuple):
    text: str
    doubt: bool = False  # the reading may be wrong, so `check` must not call it sound


def doubt(text: str) -> Note:
    return Note(text, doubt=True)


def count_of(number: int, noun: str) -> str:
    """1 row, 1,200 rows. For the analyst, who is always addressed in English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
