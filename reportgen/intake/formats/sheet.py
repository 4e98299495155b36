"""What every export becomes, whatever its format: a grid of text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from reportgen.intake.notes import Note

Grid: TypeAlias = list[list[str]]  # trimmed cells; the first row is row 1, blank rows included

DOCUMENT = "a document"
TURNS = "captions, one response a turn"
TRANSCRIPT = "a transcript"  # its questions are given by their place in the session


class Withheld(StrEnum):
    """Why an answer is excluded, in the words of the account."""

    PRIVATE = "private messages"
    UNADDRESSED = "not shown to be to everyone"
    NOTICE = "reactions and notices"
    HIDDEN = "hidden in the workbook"
    REJECTED = "rejected by a moderator"
    DECLINED = "no consent to publish"
    CLEARED = "cleared in a newer download"
    DELETED = "deleted from a newer download"
    CHOSEN = "by `exclude`"
    WAITING = "awaiting approval"


class Heading(NamedTuple):
    text: str
    tag: str = ""
    options: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # those of `options` that the file marks as no answer


class Paragraph(NamedTuple):
    text: str
    stands_out: bool = False  # it is a heading, is all in bold, or opens a row of a table


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file, or one sheet of a workbook."""

    rows: Grid
    name: str = ""
    headings: Sequence[Heading] | None = None  # where the format keeps them apart from the rows
    numbers: Sequence[int] | None = None  # of the rows, where they are not 1, 2, 3...
    layout: str = ""  # in words, where the format settles it
    hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()  # counted from 0
    withheld: Mapping[int, Withheld] = field(default_factory=dict)  # by row number
    notes: tuple[Note, ...] = ()
    paragraphs: Sequence[Paragraph] = ()  # of a document


def document(paragraphs: Sequence[Paragraph], notes: tuple[Note, ...] = ()) -> Sheet:
    whole = "\n\n".join(paragraph.text for paragraph in paragraphs)
    headings = [Heading("text")]
    return Sheet([[whole]], headings=headings, layout=DOCUMENT, notes=notes, paragraphs=paragraphs)


def messages(layout: str, headings: str, rows: Sequence[tuple[int, *tuple[str, ...]]]) -> Sheet:
    """A sheet of items from a text, each led by the number of its line."""
    return Sheet(
        [list(row[1:]) for row in rows],
        headings=[Heading(name) for name in headings.split()],
        numbers=[row[0] for row in rows],
        layout=layout,
    )
