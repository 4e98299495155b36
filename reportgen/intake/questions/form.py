"""A table once its columns are understood: questions, and rows of answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.notes import Note
from reportgen.records.workshop import Kind, Votes


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question as one export puts it."""

    text: str  # empty where the export does not say
    names: tuple[str, ...] = ()  # other names that the project file may know it by
    kind: Kind | None = None
    options: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # answers that the export marks as none
    is_declared: bool = False  # the project file gave the options, so their order stands
    personal: bool = False  # it asks about the respondent
    names_people: bool = False
    listed: bool = False  # no answer to it was typed freely
    has_box: bool = False  # for "Other" or a comment: it is closed, yet answers may be typed in it
    likely_open: bool = False  # its answers stand in a column of responses
    unsure: bool = False  # the project file gives its kind with a "?"
    optional: bool = False  # not worth showing unless somebody answered
    not_asked: frozenset[str] = frozenset()  # what its tool writes where it was not put
    joins_with_spaces: bool = False  # the options of one answer


ASIDES = -1  # the slot of a letter's thanks and introductions, which are screened but not analysed


class Cell(NamedTuple):
    """One non-blank answer."""

    asked: str  # the key of its Prompt
    text: str
    slot: int = 0  # which of a question's several boxes


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    number: int
    cells: tuple[Cell, ...] = ()
    held: tuple[Cell, ...] = ()  # its answers to questions that are held back
    question: str = ""  # the key of its Prompt, where a row is one response
    id: str = ""  # the collection tool's; means nothing outside its form
    names: tuple[str, ...] = ()  # what the export calls the author, the surest first
    group: str = ""
    session: str = ""
    code: str = ""
    time: str | None = None  # the latest in the row
    stamp: str = ""  # the first time in the row, in a form that ignores the order of day and month
    id_stamp: str = ""  # the same, of only those columns that responses' ids are made from
    withheld: Withheld | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    table: Table  # whose columns have their roles
    family: str  # shared by the downloads of one form and the documents of one folder
    prompts: Mapping[str, Prompt]
    rows: tuple[Row, ...]
    asked: Mapping[Column, str]  # the key of the Prompt that each column answers
    held: tuple[Column, ...]  # questions in its `question` column that are held back
    votes: Mapping[tuple[Row, Cell], Votes]  # the totals that it gives
    row_is_person: bool
    blank: int
    notes: tuple[Note, ...]

    @property
    def wave(self) -> str:
        return self.table.settings.wave or ""
