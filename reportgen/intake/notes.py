"""What the analyst is told about how the exports were read."""

from typing import NamedTuple


class Note(NamedTuple):
    text: str
    doubt: bool = False  # the reading may be wrong, so `check` must not call it sound


def doubt(text: str) -> Note:
    return Note(text, doubt=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
