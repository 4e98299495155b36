"""How each file and column was understood, for `reportgen check` and `reportgen init`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from reportgen.intake.formats.table import ANSWER_ROLES, Column
from reportgen.intake.steps import read_exports
from reportgen.intake.workshop import assemble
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
    "respondent": "describes the respondent (left out)",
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
    stem: str  # the heading, or the part of it that its question's other columns share


@dataclass(frozen=True, slots=True)
class FileReading:
    source: str  # with the sheet, if the workbook has several
    layout: str
    rows: int
    columns: tuple[ColumnReading, ...]


@dataclass(frozen=True, slots=True)
class Description:
    files: tuple[FileReading, ...]
    workshop: Workshop


def describe(folder: Path, project: Project, *, keep_going: bool = False) -> Description:
    reading = read_exports(folder, project)
    workshop = assemble(reading, project, keep_going=keep_going)
    kinds = {question.id: question.kind for question in workshop.questions}
    files = []
    for table in reading.tables:
        asked = {key: kinds.get(item.id) for (_, key), item in reading.placed[table].items()}
        columns = tuple(_describe(column, asked.get(column.asked)) for column in table.columns)
        files.append(FileReading(table.name, table.layout, len(table.rows), columns))
    return Description(tuple(files), workshop)


def _describe(column: Column, kind: Kind | None) -> ColumnReading:
    counts = Counter(column.filled)
    role = (kind or "unused") if column.role in ANSWER_ROLES else column.role
    lines = (" ".join(value[:200].split()) for value, _ in counts.most_common(3))
    return ColumnReading(
        heading=column.heading,
        use=_USES.get(role, role),
        filled=counts.total(),
        distinct=len(counts),
        samples=tuple(line if len(line) <= 50 else f"{line[:49]}…" for line in lines),
        role=role,
        stem=column.stem or column.heading,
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
    yield from described.workshop.notes
    yield ("No problems found.")


def _short(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 3]}..."
