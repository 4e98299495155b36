"""What every export becomes, whatever its format: first columns of text, then rows of answers."""

from dataclasses import dataclass, field
from typing import TypeAlias

from reportgen.language.en.column_headings import Role
from reportgen.project.schema import ExportSpec
from reportgen.records.workshop import Kind

Grid: TypeAlias = list[list[str]]  # trimmed cells; the first row is row 1, blank rows included

ANSWER_ROLES = ("answers", "open", "choice", "multi", "rating")


@dataclass(slots=True, eq=False)
class Column:
    heading: str
    values: list[str]
    tag: str = ""  # a short name above the heading, such as Q4_TEXT
    stem: str = ""  # the question, where several columns share one
    part: str = ""  # what this column adds to the stem: an option, or a row of a grid
    listed: bool = False  # the export says that its values come from a list
    role: Role = "unused"
    asked: str = ""  # the key of its Prompt, if it holds answers

    @property
    def filled(self) -> list[str]:
        return [value for value in self.values if value]


@dataclass(slots=True)
class Prompt:
    """A question as one export puts it."""

    text: str  # empty where the export does not say
    names: tuple[str, ...] = ()  # other names that the project file may know it by
    kind: Kind | None = None
    options: tuple[str, ...] = ()
    listed: bool = False  # no answer to it was typed freely
    likely_open: bool = False  # its answers stand in a column of responses
    optional: bool = False  # not worth showing unless somebody answered


@dataclass(slots=True)
class Cell:
    """One non-blank answer."""

    asked: str  # the key of its Prompt
    text: str
    slot: int = 0  # which of a question's several boxes
    ticks: tuple[str, ...] = ()
    duplicate: bool = False


@dataclass(slots=True, eq=False)
class Row:
    number: int
    cells: list[Cell]
    id: str = ""  # the collection tool's; means nothing outside its form
    names: tuple[str, ...] = ()  # what the export calls the author, the surest first
    group: str = ""
    session: str = ""
    code: str = ""
    time: str | None = None  # the latest in the row
    stamp: str = ""  # the first time in the row, in a form that ignores the order of day and month
    excluded: bool = False
    newer: "Row | None" = None  # the same row in a later download
    participant: str | None = None


@dataclass(slots=True, eq=False)
class Table:
    """A file, or one sheet of a workbook."""

    source: str
    settings: ExportSpec
    layout: str
    numbers: list[int]  # of the rows, as a spreadsheet or text editor shows them
    columns: list[Column]
    sheet: str = ""
    headless: bool = False  # its first row is a response
    above: int = 0  # filled rows above the header
    form: str = ""  # shared by the downloads of one form and the documents of one folder
    numbered: bool = False  # questions are given by their place in the session
    left_out: frozenset[int] = frozenset()  # numbers of rows that were never meant as responses
    notes: list[str] = field(default_factory=list)
    prompts: dict[str, Prompt] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    people: list[str] = field(default_factory=list)  # named in answers to "Your name"
    row_is_person: bool = False
    blank: int = 0

    @property
    def name(self) -> str:
        return f'{self.source}, sheet "{self.sheet}"' if self.sheet else self.source

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]
