"""The order in which a workshop's exports are read. Each step returns its result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.export_files import (
    FORMATS,
    RESPONSES,
    TEXT,
    entry_fits,
    find_files,
    read_sheets,
    settings_for,
)
from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.layout.find_tables import find_tables
from reportgen.intake.layout.table import Table
from reportgen.intake.matching import is_named, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.people.authors import identify, spread_withheld
from reportgen.intake.people.groups import Grouping, assign_groups
from reportgen.intake.people.repeated_downloads import Repeats, find_repeats
from reportgen.intake.people.roster import Roster, check_groups, read_roster
from reportgen.intake.questions.agenda import Agenda, Item, read_file_name
from reportgen.intake.questions.column_uses import agree_across, judge_columns
from reportgen.intake.questions.form import Form, Row
from reportgen.intake.questions.question_ids import question_names
from reportgen.intake.questions.rows import read_rows
from reportgen.project.loading import PROJECT_FILE, did_you_mean
from reportgen.project.schema import Project

Given = TypeVar("Given")
Made = TypeVar("Made")
Placed = dict[tuple[str, str], Item]  # by a row's session and the key of a cell's Prompt


@dataclass(frozen=True, slots=True)
class Reading:
    roster: Roster
    agenda: Agenda
    forms: dict[Form, Placed]
    grouped_by: Item | None  # charted by group, it would say nothing, so it is no question
    repeats: Repeats
    withheld: dict[Row, Withheld]
    grouping: Grouping
    notes: list[Note]
    problems: list[Problem]


def read_exports(folder: Path, project: Project) -> Reading:
    """A bad export adds to `problems`, and the rest are read without it."""
    problems: list[Problem] = []

    def each(step: Callable[[Given], Made], items: Iterable[Given]) -> dict[Given, Made]:
        made = {}
        for item in items:
            try:
                made[item] = step(item)
            except InputError as error:
                problems.extend(error.problems)
        return made

    roster, agenda = read_roster(folder, project), Agenda(project)
    files, file_notes = _find_exports(folder, project)
    texts = sum(path.suffix.lower() in TEXT for path in files.values())
    by_file = each(lambda source: _read_tables(files[source], source, project, texts), files)
    tables = agree_across([table for found in by_file.values() for table in found])
    forms = list(each(lambda table: _read_form(table, project), tables).values())

    repeats = find_repeats(forms)
    placed = each(lambda form: agenda.place(form, repeats.families[form]), forms)
    grouped_by = agenda.find(project.group_by) if project.group_by else None
    stated = each(lambda form: _stated_groups(form, placed[form], grouped_by, project), placed)
    forms = list(stated)

    authors = identify(forms, repeats, roster)
    withheld = spread_withheld(forms, repeats, authors)
    counted = {
        row: repeats.families[form]
        for form in forms
        for row in form.rows
        if row not in withheld and row not in repeats.newest and not repeats.is_deleted(row)
    }
    groups = {row: group for found in stated.values() for row, group in found.items()}
    grouping = assign_groups(groups, counted, authors, roster, project)

    notes = [*file_notes, *repeats.notes]
    notes += [Note(f"{f.table.name}: {text}", unsure) for f in forms for text, unsure in f.notes]
    notes += agenda.finish() + grouping.notes
    if forms and not problems:
        problems, stale = _unknown_columns(forms, roster, project, grouped=bool(grouped_by))
        notes += stale
    found = {form: placed[form] for form in forms}
    return Reading(roster, agenda, found, grouped_by, repeats, withheld, grouping, notes, problems)


def _find_exports(folder: Path, project: Project) -> tuple[dict[str, Path], list[Note]]:
    files = find_files(folder / RESPONSES)
    notes = [
        doubt(f'No file matches "{e.file}" under `exports`. {did_you_mean(e.file, files)}'.strip())
        for e in project.exports
        if not any(entry_fits(e, source) for source in files)
    ]
    roster = folder / project.participants if project.participants else None
    files = {s: p for s, p in files.items() if p != roster and not settings_for(s, project).skip}
    unknown = [source for source, path in files.items() if path.suffix.lower() not in FORMATS]
    readmes = [source for source, path in files.items() if path.stem.lower() == "readme"]
    if unread := list(dict.fromkeys(unknown + readmes)):
        text = f"Files not read: {quoted(unread)}. Responses must be in {', '.join(FORMATS)} files."
        notes.append(Note(text, doubt=unread != readmes))
    return {source: path for source, path in files.items() if source not in unread}, notes


def _read_tables(path: Path, source: str, project: Project, texts: int) -> list[Table]:
    """Bytes to grids, grids to headed columns, and each column to its use."""
    settings, questions = settings_for(source, project), question_names(project)
    sheets = read_sheets(path, settings, among_texts=texts > 1, named=questions)
    tables = find_tables(sheets, settings, [*questions, *settings.columns])
    return [read_file_name(judge_columns(table, project), project) for table in tables]


def _read_form(table: Table, project: Project) -> Form:
    form = read_rows(table, project)
    check_groups(table.name, {r.number: r.group for r in form.rows if not r.withheld}, project)
    return form


def _stated_groups(form: Form, placed: Placed, by: Item | None, project: Project) -> dict[Row, str]:
    """From each row's column or file, or its answer to the question named in `group_by`."""
    if by is None:
        return {row: row.group for row in form.rows}
    stated = {
        row: next((c.text for c in row.cells if placed[row.session, c.asked] is by), "")
        for row in form.rows
    }
    check_groups(
        form.table.name, {r.number: g for r, g in stated.items() if not r.withheld}, project
    )
    return stated


def _unknown_columns(
    forms: list[Form], roster: Roster, project: Project, *, grouped: bool
) -> tuple[list[Problem], list[Note]]:
    """A setting that names no column would silently do nothing, such as not excluding a row.

    A line of `columns` that is like no unlisted heading has only outlived its export.
    """
    named = [("columns", heading) for heading in project.columns]
    named += [("exclude.where", heading) for heading in project.exclude.where]
    named += [
        ("exports", heading)
        for entry in project.exports
        if any(entry_fits(entry, form.table.source) for form in forms)
        for heading in entry.columns
    ]
    if project.group_by and not grouped:
        named.append(("group_by", project.group_by))
    columns = [column for form in forms for column in form.table.columns]
    names = {name for column in columns for name in column.names}
    problems, stale = [], []
    for key, heading in named:
        listed = key != "exclude.where" and is_named(roster.headings, heading)
        if heading in names or listed or is_named(names, heading):
            continue
        headings = dict.fromkeys(c.heading for c in columns if key != "columns" or not c.chosen)
        guess = did_you_mean(heading, headings)
        if key == "columns" and not guess:
            stale.append(heading)
        else:
            cause, remedy = (
                f'No export has a column "{heading}".',
                f"The columns are {quoted(headings)}.",
            )
            problems.append(Problem(PROJECT_FILE, cause, guess or remedy, f"`{key}`"))
    note = doubt(f"No export has these, which are under `columns`: {quoted(stale)}.")
    return problems, [note] * bool(stale)
