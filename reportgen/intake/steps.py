"""Read every export of a workshop, and settle whose each row is and what it answers."""

from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.table import Table
from reportgen.intake.layout.exports import (
    FORMATS,
    RESPONSES,
    TEXT,
    entry_fits,
    find_files,
    read_tables,
    settings_for,
)
from reportgen.intake.matching import matches, quoted
from reportgen.intake.people.authors import (
    Roster,
    assign_groups,
    check_groups,
    identify,
    read_roster,
)
from reportgen.intake.people.repeated_downloads import mark_duplicates
from reportgen.intake.questions.agenda import Agenda, Item, read_file_name
from reportgen.intake.questions.column_uses import (
    assign_roles,
    is_named,
    is_unheaded,
    question_names,
)
from reportgen.intake.questions.rows import read_rows
from reportgen.project.loading import PROJECT_FILE, did_you_mean
from reportgen.project.schema import Project


@dataclass(slots=True)
class Reading:
    roster: Roster
    agenda: Agenda
    tables: list[Table] = field(default_factory=list)
    placed: dict[Table, dict[tuple[str, str], Item]] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_exports(folder: Path, project: Project) -> Reading:
    """A bad export adds to `problems`, and the rest are read without it."""
    reading = Reading(read_roster(folder, project), Agenda(project))
    files = _exports(folder, project, reading.notes)
    among_texts = sum(path.suffix.lower() in TEXT for path in files.values()) > 1
    for source, path in files.items():
        try:
            settings = settings_for(source, project)
            named = [*question_names(project), *(n for n in settings.columns if not is_unheaded(n))]
            tables = read_tables(path, source, settings, among_texts=among_texts, named=named)
            for table in tables:
                assign_roles(table, project)
                read_rows(table, project)
                read_file_name(table, project)
                check_groups(table, project)
            reading.tables += tables
        except InputError as error:
            reading.problems += error.problems
    reading.notes += mark_duplicates(reading.tables)
    for table in list(reading.tables):
        try:
            reading.placed[table] = reading.agenda.place(table)
        except InputError as error:
            reading.problems += error.problems
            reading.tables.remove(table)
    identify(reading.tables, reading.roster)
    grouped = _group_by_question(reading, project)
    if reading.tables and not reading.problems:
        reading.problems += _unknown_columns(reading, project, grouped)
    reading.groups, group_notes = assign_groups(reading.tables, reading.roster, project)
    reading.notes += [f"{table.name}: {note}" for table in reading.tables for note in table.notes]
    reading.notes += reading.agenda.finish() + group_notes
    return reading


def _exports(folder: Path, project: Project, notes: list[str]) -> dict[str, Path]:
    files = find_files(folder / RESPONSES)
    notes += [
        f'No file matches "{entry.file}" under `exports`. {did_you_mean(entry.file, files)}'.strip()
        for entry in project.exports
        if not any(entry_fits(entry, source) for source in files)
    ]
    roster = folder / project.participants if project.participants else None
    files = {s: p for s, p in files.items() if p != roster and not settings_for(s, project).skip}
    unread = [
        source
        for source, path in files.items()
        if path.suffix.lower() not in FORMATS or path.stem.lower() == "readme"
    ]
    if unread:
        notes.append(
            f"Files not read: {quoted(unread)}. Responses must be in CSV, TSV, Excel, "
            "OpenDocument, JSON, text or Markdown files."
        )
    for source in unread:
        del files[source]
    return files


def _group_by_question(reading: Reading, project: Project) -> bool:
    """Turn the answers to the question named in `group_by` into groups. False if there is none."""
    item = reading.agenda.find(project.group_by) if project.group_by else None
    if item is None:
        return False
    for table in list(reading.tables):
        keys = {key for key, found in reading.placed[table].items() if found is item}
        for row in table.rows:
            answers = [cell for cell in row.cells if (row.session, cell.asked) in keys]
            row.cells = [cell for cell in row.cells if cell not in answers]
            row.group = answers[0].text if answers else ""
        try:
            check_groups(table, project)
        except InputError as error:
            reading.problems += error.problems
            reading.tables.remove(table)
    del reading.agenda.items[item.id]  # charted by group, it would say nothing
    return True


def _unknown_columns(reading: Reading, project: Project, grouped: bool) -> list[Problem]:
    """A setting that names no column would silently do nothing, such as not excluding a row."""
    named = [("columns", heading) for heading in project.columns]
    named += [("exclude.where", heading) for heading in project.exclude.where]
    named += [
        ("exports", heading)
        for entry in project.exports
        if any(entry_fits(entry, table.source) for table in reading.tables)
        for heading in entry.columns
    ]
    if project.group_by and not grouped:
        named.append(("group_by", project.group_by))
    columns = [column for table in reading.tables for column in table.columns]
    headings = dict.fromkeys(column.heading for column in columns)
    return [
        Problem(
            PROJECT_FILE,
            f'No export has a column "{heading}".',
            did_you_mean(heading, headings) or f"The columns are {quoted(headings)}.",
            f"`{key}`",
        )
        for key, heading in named
        if not any(is_named(column, heading) for column in columns)
        and (
            key == "exclude.where" or not any(matches(heading, h) for h in reading.roster.headings)
        )
    ]
