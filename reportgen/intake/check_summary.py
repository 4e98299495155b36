"""How each file and column was understood, for `reportgen check` and `reportgen init`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from reportgen.intake.layout.table import ANSWER_ROLES, Column
from reportgen.intake.notes import counted
from reportgen.intake.questions.form import Form
from reportgen.intake.reading_steps import Reading, read_exports
from reportgen.intake.workshop_reader import assemble
from reportgen.project.schema import Project
from reportgen.records.workshop import Kind, Workshop

_USES = {
    "open": "open question",
    "choice": "closed question (choice)",
    "multi": "closed question (multi-select)",
    "rating": "closed question (rating)",
    "text": "responses",
    "id": "row id",
    "code": "people's codes",
    "respondent": "held back",
    "ignore": "ignored",
    "unused": "not used",
}


@dataclass(frozen=True, slots=True)
class ColumnReading:
    heading: str
    use: str  # in words, such as "open question"
    filled: int
    distinct: int
    samples: tuple[str, ...]  # the commonest values, each on one short line
    role: str  # as `columns` in the project file would give it
    rival: Kind | None  # the kind that it may be instead
    column: Column


@dataclass(frozen=True, slots=True)
class FileReading:
    source: str  # with the sheet, if the workbook has several
    layout: str
    rows: int
    columns: tuple[ColumnReading, ...]
    form: Form


@dataclass(frozen=True, slots=True)
class Description:
    files: tuple[FileReading, ...]
    workshop: Workshop
    doubts: tuple[str, ...]  # those of its notes that say a reading may be wrong
    reading: Reading


def describe(folder: Path, project: Project, *, keep_going: bool = False) -> Description:
    reading = read_exports(folder, project)
    workshop, notes, rivals = assemble(reading, project, keep_going=keep_going)
    kinds = {question.id: question.kind for question in workshop.questions}
    files = []
    for form, placed in reading.forms.items():
        table = form.table
        asked = {key: (kinds.get(i.id), rivals.get(i.id)) for (_, key), i in placed.items()}
        columns = tuple(
            _describe(c, *asked.get(form.asked.get(c, "\0"), (None, None))) for c in table.columns
        )
        shape = "one row a response" if table.having("text") else "one column a question"
        files.append(FileReading(table.name, table.layout or shape, len(form.rows), columns, form))
    doubts = tuple(note.text for note in notes if note.doubt)
    return Description(tuple(files), workshop, doubts, reading)


def _describe(column: Column, kind: Kind | None, rival: Kind | None) -> ColumnReading:
    counts = column.counts
    role = (kind or "unused") if column.role in ANSWER_ROLES else column.role
    lines = (" ".join(value[:200].split()) for value, _ in counts.most_common(3))
    return ColumnReading(
        heading=column.key or column.heading,
        use=_USES.get(role, role) + f", as {column.reason}" * bool(column.reason),
        filled=counts.total(),
        distinct=len(counts),
        samples=tuple(line if len(line) <= 50 else f"{line[:49]}…" for line in lines),
        role=role,
        rival=rival,
        column=column,
    )


def check_lines(described: Description) -> Iterator[str]:
    """What `reportgen check` prints."""
    for file in described.files:
        yield (f"{file.source}: {file.layout}, {file.rows:,} rows")
        for column in file.columns:
            samples = " | ".join(_short(sample, 30) for sample in column.samples)
            yield (f"  {_short(column.heading, 90)}")
            yield (f"    {column.use}; {column.filled:,} filled, {column.distinct:,} distinct")
            if samples:
                yield (f"    such as: {samples}")
        yield ("")
    for account in described.workshop.account:
        yield (
            f"{account.source}: {account.cells:,} answer cells = {account.analysed:,} analysed + "
            f"{account.blank:,} blank + {account.duplicate:,} duplicate + {account.non_answer:,} "
            f"non-answer + {account.other_language:,} other language + "
            f"{account.excluded:,} excluded"
        )
    yield f"Groups: {', '.join(described.workshop.groups) or 'none'}"
    yield from (note for note in described.workshop.notes if note not in described.doubts)
    if described.doubts:
        yield f"{counted(len(described.doubts), 'thing')} to check:"
        yield from described.doubts
    else:
        yield "No problems found."


def _short(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 3]}..."
