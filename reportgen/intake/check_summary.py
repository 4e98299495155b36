"""How each file and column was understood, for `reportgen check` and `reportgen init`."""

from dataclasses import dataclass, replace
from pathlib import Path

from reportgen.intake.layout.table import ANSWER_ROLES, Column
from reportgen.intake.questions.form import Form
from reportgen.intake.reading_steps import Reading, read_exports
from reportgen.intake.workshop_reader import assemble
from reportgen.progress import Progress, quiet
from reportgen.project.inputs import CACHE
from reportgen.project.schema import Project
from reportgen.records.workshop import Kind, Workshop

_USES = {
    "open": "open question",
    "choice": "closed question (choice)",
    "multi": "closed question (multi-select)",
    "rating": "closed question (rating)",
    "ranking": "closed question (ranking)",
    "other": "held back",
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
    question: str | None  # the id of the one that it answers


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
    is_screened: bool = False  # for refusals inside answers


def describe(
    folder: Path, project: Project, *, keep_going: bool = False, progress: Progress = quiet
) -> Description:
    reading = read_exports(folder, project, progress=progress)
    workshop, notes, rivals = assemble(reading, project, keep_going=keep_going)
    kinds = {question.id: question.kind for question in workshop.questions}
    files = []
    for form, placed in reading.forms.items():
        table = form.table
        asked = {key: item.id for (_, key), item in placed.items()}
        columns = tuple(
            _describe(column, asked.get(form.asked.get(column, "\0")), kinds, rivals)
            for column in table.columns
        )
        shape = "one row a response" if table.having("text") else "one column a question"
        files.append(FileReading(table.name, table.layout or shape, len(form.rows), columns, form))
    doubts = tuple(note.text for note in notes if note.doubt)
    return Description(tuple(files), workshop, doubts, reading)


def screened(
    described: Description, folder: Path, project: Project, progress: Progress
) -> Description:
    """As a build will have it. What the reader sets aside is the analyst's to decide."""
    from reportgen.language.annotator import Annotator
    from reportgen.language.screening import screen

    before = described.workshop
    with Annotator(folder / CACHE, progress) as annotator:
        after = screen(before, annotator, project.privacy, "Reading the responses")
    doubts = (*(note for note in after.notes if note not in before.notes), *described.doubts)
    return replace(described, workshop=after, doubts=doubts, is_screened=True)


def _describe(
    column: Column, question: str | None, kinds: dict[str, Kind], rivals: dict[str, Kind]
) -> ColumnReading:
    counts, kind = column.counts, kinds.get(question or "")
    role = (kind or "unused") if column.role in ANSWER_ROLES else column.role
    use = _USES.get(role, role)
    lines = (" ".join(value[:200].split()) for value, _ in counts.most_common(3))
    return ColumnReading(
        heading=column.key or column.heading,
        use=f"{use}, as {column.reason}" if column.reason else use,
        filled=counts.total(),
        distinct=len(counts),
        samples=tuple(line if len(line) <= 50 else f"{line[:49]}…" for line in lines),
        role=role,
        rival=rivals.get(question or ""),
        column=column,
        question=question,
    )
