"""`reportgen init`: copy the exports in, and write a project file that builds as it is."""

import filecmp
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.check_summary import ColumnReading, Description, describe
from reportgen.intake.layout.exports import FORMATS, RESPONSES, find_files
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.schema import Project

_TEMPLATE = """\
# Only the title is required. To use a setting, remove the "# " before it.
# `reportgen check` shows how each file and column is understood.
title: {title}
# summary: A few lines of Markdown that open the report.

# To compare groups, choose one column that divides the participants.
{group_by}

# To fix the groups' names and order, or to join other spellings:
# groups:
#   - {{name: Residents, aliases: [resident, local]}}
#   - {{name: Traders}}

# If the exports name people but not their groups, a file with both columns:
# participants: participants.csv

# How the columns were read. To change one, remove its "# " and give another use: open, choice,
# multi, rating, text, question, session, group, participant, id, time, code, identity,
# respondent or ignore.
columns:
{columns}

# To leave responses out, by their id in tables/ or by a column's value:
# exclude:
#   responses: []
#   where: {{Moderated: [rejected]}}

# privacy:
#   minimum_group: 3
#   mask: [more names to hide]

# theme: default
"""
# For each part of the list of columns: its title, and the use to write for each role in it.
_SECTIONS = {
    "Open questions": {"open": "open"},
    "Closed questions": {"choice": "choice", "multi": "multi", "rating": "rating"},
    "The responses, and what places them": {
        role: role for role in ("text", "question", "session", "group", "time")
    },
    "Identity, never shown": {role: role for role in ("participant", "id", "identity")},
    "About the respondent, and left out unless you remove the #": {"respondent": "choice"},
    "Bookkeeping, or not used": {"bookkeeping": "ignore", "unused": "ignore"},
}


def init_project(folder: Path, exports: Sequence[Path]) -> list[str]:
    """Returns the lines to tell the user. No file that exists is changed."""
    files = _files_to_copy(exports)
    project_file = folder / PROJECT_FILE
    try:
        (folder / RESPONSES).mkdir(parents=True, exist_ok=True)
        lines = [_copy(path, folder / RESPONSES / name, folder) for name, path in files]
        if len(lines) > 10:
            lines = [f"Put {len(lines)} files in {RESPONSES}/."]
        if project_file.exists():
            return [*lines, f"Kept the {PROJECT_FILE} that was already there."]
        title = re.sub(r"[\s_-]+", " ", folder.resolve().name).strip() or "Workshop"
        project = Project(title=title[0].upper() + title[1:])
        description = describe(folder, project, keep_going=True)
        with project_file.open("x", encoding="utf-8", newline="\n") as file:
            file.write(_project_text(project.title, description))
    except OSError as error:
        cause = f"It cannot be written: {error.strerror}."
        raise InputError(
            Problem(str(error.filename or folder), cause, "Choose another folder.")
        ) from None
    if description.workshop.skipped:
        raise InputError(*description.workshop.skipped)
    return [*lines, f"Wrote {PROJECT_FILE}.", *_summary(description)]


def _files_to_copy(exports: Sequence[Path]) -> list[tuple[str, Path]]:
    files, problems = [], []
    for export in exports:
        if export.is_dir():
            inside = find_files(export).items()
            prefix = "" if export.resolve().name == RESPONSES else f"{export.resolve().name}/"
            files += [
                (prefix + name, path) for name, path in inside if path.suffix.lower() in FORMATS
            ]
        elif not export.is_file():
            problems.append(Problem(str(export), "There is no such file.", "Check the path."))
        elif export.suffix.lower() not in FORMATS:
            remedy = f"Save it as one of {', '.join(FORMATS)}."
            problems.append(Problem(str(export), "Files of this kind cannot be read.", remedy))
        else:
            files.append((export.name, export))
    if problems:
        raise InputError(*problems)
    return files


def _copy(path: Path, wanted: Path, folder: Path) -> str:
    if path.resolve().is_relative_to((folder / RESPONSES).resolve()):
        return f"{path.name} is already in {RESPONSES}/."
    numbers = count(2)
    target = wanted
    while target.exists():
        if filecmp.cmp(path, target, shallow=False):
            return f"{path.name} is already in {RESPONSES}/."
        target = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)
    return f"Copied {path.name} to {target.relative_to(folder).as_posix()}."


def _yaml(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else "*" for letter in text)
    return json.dumps(printable if len(text) < 400 else f"{printable[:400]}*", ensure_ascii=False)


def _all_columns(description: Description) -> list[ColumnReading]:
    """Each heading once, as the fullest file has it."""
    files = sorted(description.files, key=lambda file: file.rows)
    return list({c.heading: c for file in files for c in file.columns if c.heading}.values())


def _likely_groups(description: Description) -> list[ColumnReading]:
    """Columns with a few values that each many people share, those about the respondent first."""
    columns = _all_columns(description)
    fullest = max((column.filled for column in columns), default=0)
    likely = [
        column
        for column in columns
        if column.role in ("respondent", "unused", "choice", "rating")
        and 2 <= column.distinct <= min(12, column.filled // 2)
        and column.filled * 3 >= fullest
        and not (column.role == "rating" and column.samples[0].isdigit())
    ]
    return sorted(likely, key=lambda column: column.role in ("choice", "rating"))[:10]


def _project_text(title: str, description: Description) -> str:
    group_by = [
        f"# group_by: {_yaml(column.heading)}  # {', '.join(map(_yaml, column.samples))}"
        for column in _likely_groups(description)
    ]
    return _TEMPLATE.format(
        title=_yaml(title),
        group_by="\n".join(group_by) or "# group_by: The column's heading",
        columns="\n".join(_column_lines(_all_columns(description))) or '  # "A heading": open',
    )


def _column_lines(columns: list[ColumnReading]) -> Iterator[str]:
    for title, uses in _SECTIONS.items():
        here = [column for column in columns if column.role in uses]
        if here:
            yield f"  ## {title}"
        lines: dict[str, str] = {}
        for column in here:
            whole = column.role in ("multi", "respondent")  # its columns are one question
            use = _likely_kind(column, here) if column.role == "respondent" else uses[column.role]
            lines.setdefault(column.stem if whole else column.heading, use)
        yield from (f"  # {_yaml(heading)}: {use}" for heading, use in lines.items())


def _likely_kind(column: ColumnReading, columns: list[ColumnReading]) -> str:
    boxes = sum(other.stem == column.stem and other.distinct == 1 for other in columns)
    if boxes > 1 or "all that apply" in column.stem.casefold():
        return "multi"
    return "open" if column.distinct > max(12, column.filled // 3) else "choice"


def _summary(description: Description) -> list[str]:
    workshop = description.workshop
    if not description.files:
        return [*workshop.notes, f"Put the collection tool's exports in {RESPONSES}/."]
    kinds = Counter(question.kind == "open" for question in workshop.questions)
    lines = [
        f"Open questions: {kinds[True]}, with {len(workshop.responses):,} responses. "
        f"Closed questions: {kinds[False]}. Groups: {len(workshop.groups)}."
    ]
    if not workshop.groups and (likely := _likely_groups(description)):
        lines.append(f"To compare groups, choose a `group_by` line in {PROJECT_FILE}:")
        lines += [f"  {column.heading}" for column in likely]
    return lines
