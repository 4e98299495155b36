"""A sheet once its headings are known: columns of text."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reportgen.errors import Problem
from reportgen.intake.formats.box_marks import CROSSES, TICKED, UNTICKED
from reportgen.intake.formats.known_headings import Role
from reportgen.intake.formats.sheet import Paragraph, Withheld
from reportgen.intake.notes import Note
from reportgen.project.schema import ExportSpec, match_key

ANSWER_ROLES = ("answers", "open", "choice", "multi", "rating", "ranking")
PERMISSION_ROLES = ("consent", "confidential")
VOTE_ROLES = ("upvotes", "downvotes")

_SAMPLE = 200
_MOST_SPELLINGS = 4
_MARKS = TICKED | UNTICKED


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    values: Sequence[str] = ()
    key: str = ""  # the heading, made unique: "Why? (2)", or "Column 4" where there is none
    tag: str = ""  # a short name above the heading, such as Q4_TEXT
    import_id: str = ""  # Qualtrics' own name for it
    stem: str = ""  # the question, where several columns share one
    part: str = ""  # what this column adds to the stem: an option, or a row of a grid
    listed: bool = False  # the export says that its values come from a list
    options: tuple[str, ...] = ()  # that list, if it gives it
    beside: tuple[str, ...] = ()  # those of the list that the export marks as no answer
    among_ticks: bool = False  # it repeats one value, though not its heading, between tick boxes
    hidden: bool = False
    system: bool = False  # the tool wrote it, not a participant
    # The verdict, from `columns.column_uses`:
    role: Role = "unused"
    reason: str = ""  # why it is not published, to follow "as"
    chosen: bool = False  # the project file gave the role
    unsure: bool = False  # and put a "?" after it
    doubt: str = ""  # what the account says if the role may be wrong, with "{}" for headings
    personal: bool = False  # it asks about the respondent, whether or not it is published
    names_people: bool = False
    is_other_box: bool = False
    follows_up: bool = False  # it asks for more about the question before it
    ranks: Mapping[str, int] = field(default_factory=dict)  # the place that each value gives

    @cached_property
    def filled(self) -> list[str]:
        return [value for value in self.values if value]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.filled)

    @cached_property
    def sample(self) -> list[str]:
        """Filled values from all the way down."""
        return self.filled[:: 1 + len(self.filled) // _SAMPLE]

    @property
    def names(self) -> tuple[str, ...]:
        """What the project file may call it."""
        return tuple(filter(None, (self.heading, self.key, self.stem, self.tag)))

    @property
    def option(self) -> str:
        return self.part or self.heading

    @cached_property
    def is_tick_box(self) -> bool:
        """Whether its values could be a tick box's, as an empty column's could."""
        words = [text for text in self.counts if text.casefold() not in _MARKS]
        return not words or self.among_ticks or self._repeat_its_option(words)

    @cached_property
    def names_itself(self) -> bool:
        """A tick box under its option alone, as Typeform writes it, with no question."""
        if self.stem or not self.counts:
            return False
        return self._repeat_its_option(self.counts) or (self.is_crossed and "?" not in self.heading)

    @property
    def is_crossed(self) -> bool:
        """Whether it holds only crosses, as where paper forms were typed up."""
        return bool(self.counts) and self.counts.keys() <= CROSSES

    def _repeat_its_option(self, texts: Collection[str]) -> bool:
        """However it is spelt, and but for a stray cell in many."""
        if len(texts) > _MOST_SPELLINGS:
            return False
        strays = sum(self.counts[text] for text in texts if _letters(text) != _letters(self.option))
        return strays * 20 <= sum(self.counts[text] for text in texts)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, match_key(text))) or text


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A file, or one sheet of a workbook."""

    settings: ExportSpec
    numbers: Sequence[int] = ()  # of the rows, as a spreadsheet or text editor shows them
    columns: tuple[Column, ...] = ()
    sheet: str = ""
    layout: str = ""  # in words, where the format or the tool settles it
    headless: bool = False  # its first row is a response
    above: int = 0  # filled rows above the header
    unexplained: Problem | None = None  # why even the best reading of it is a bad one
    withheld: Mapping[int, Withheld] = field(default_factory=dict)  # by row number
    closed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # options, by question
    not_asked: frozenset[str] = frozenset()  # what it writes for a question that was not put
    joins_with_spaces: bool = False  # the options of one answer
    ballots: Mapping[str, bytes] = field(default_factory=dict)  # by statement, a byte a row
    title: str = ""  # of the whole workshop, if it gives one
    notes: tuple[Note, ...] = ()
    paragraphs: Sequence[Paragraph] = ()  # of a document
    asides: str = ""  # a letter's thanks and introductions

    @property
    def source(self) -> str:
        return self.settings.file

    @property
    def name(self) -> str:
        return f'{self.source}, sheet "{self.sheet}"' if self.sheet else self.source

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]
