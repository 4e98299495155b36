"""The order in which a workshop's exports are read. Each step returns its result."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from reportgen.errors import InputError, Problem
from reportgen.intake.breakdowns.sources import (
    Source,
    groups_source,
    groups_spec,
    named_source,
    stated_groups,
    wave_source,
)
from reportgen.intake.breakdowns.traits import Division, divide, told_apart
from reportgen.intake.breakdowns.values import check_groups
from reportgen.intake.columns.column_uses import agree_across, judge_columns, named_columns
from reportgen.intake.formats.export_files import (
    DOCUMENTS,
    FORMATS,
    RESPONSES,
    TEXT,
    entry_fits,
    find_files,
    read_sheets,
    settings_for,
)
from reportgen.intake.formats.sheet import DOCUMENT, Withheld
from reportgen.intake.layout.find_tables import find_tables
from reportgen.intake.layout.polis_files import VOTES
from reportgen.intake.layout.table import Table
from reportgen.intake.letters.letter_tables import read_letters
from reportgen.intake.name_patterns import is_named, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.people.authors import identify, spread_withheld
from reportgen.intake.people.repeated_downloads import Repeats, find_repeats
from reportgen.intake.people.resubmissions import join_by_identity, say_what_is_identical
from reportgen.intake.people.returning import link_rounds
from reportgen.intake.people.roster import Roster, read_roster
from reportgen.intake.people.voters import BallotBox, pair_votes
from reportgen.intake.question_ids import question_names
from reportgen.intake.questions.agenda import Agenda, Item, Placed, read_file_name
from reportgen.intake.questions.form import Form, Row
from reportgen.intake.questions.rows import read_rows
from reportgen.intake.questions.wave_matching import match_questions
from reportgen.intake.recognition.answer_ids import AnswerIds, identify_answers
from reportgen.intake.recognition.ledger import load_ledger
from reportgen.intake.recognition.stored_ids import load_stored
from reportgen.language.forms.form_model import FormModel
from reportgen.progress import Progress, quiet
from reportgen.project.codebook import load_codebook
from reportgen.project.explaining import did_you_mean
from reportgen.project.inputs import CACHE
from reportgen.project.loading import PROJECT_FILE, load_moderation
from reportgen.project.moderation import Moderation
from reportgen.project.schema import Project

_RUNNING_WORDS = re.compile(r" [a-zß-ÿа-я]{2}|[\u0590-\ud7af]{4}")

Given = TypeVar("Given")
Made = TypeVar("Made")


@dataclass(frozen=True, slots=True)
class Reading:
    roster: Roster
    agenda: Agenda
    forms: dict[Form, Placed]
    grouped_by: Item | None  # charted by group, it would say nothing, so it is no question
    repeats: Repeats
    ids: AnswerIds
    moderation: Moderation
    vouched: set[str]  # ids of responses that need no approval
    withheld: dict[Row, Withheld]
    counted: dict[Row, Form]  # the rows that are neither withheld nor superseded
    authors: dict[Row, str]
    divisions: list[Division]  # one for each breakdown
    ballots: BallotBox
    notes: list[Note]
    problems: list[Problem]
    model: FormModel


def read_exports(
    folder: Path, project: Project, home: Path | None = None, progress: Progress = quiet
) -> Reading:
    """A bad export adds to `problems`, and the rest are read without it.

    `home` is the workshop's own folder, if `folder` holds only a copy of its exports.
    """
    problems: list[Problem] = []

    def each(step: Callable[[Given], Made], items: Iterable[Given]) -> dict[Given, Made]:
        made = {}
        for item in items:
            try:
                made[item] = step(item)
            except InputError as error:
                problems.extend(error.problems)
        return made

    roster, agenda = _read_roster(folder, project), Agenda(project)
    files, file_notes = _find_exports(folder, project)
    texts = sum(path.suffix.lower() in TEXT + DOCUMENTS for path in files.values())
    by_file = each(lambda source: _read_tables(files[source], source, project, texts), files)
    tables = [table for found in by_file.values() for table in found]
    model = _form_model(folder, tables, progress)

    def judged(table: Table) -> Table:
        return judge_columns(table, project, model)

    documents = [table for table in tables if table.layout == DOCUMENT]
    tables = list(each(judged, (table for table in tables if table.layout != DOCUMENT)).values())
    letters, letter_notes = read_letters(documents, tables, project, model)
    tables += each(judged, letters.values()).values()
    tables.sort(key=lambda table: [*project.waves, None].index(table.settings.wave))
    forms = list(
        each(lambda table: read_rows(table, project, model), agree_across(tables)).values()
    )

    declared = [q.id or q.text for session in project.sessions for q in session.questions]
    repeats = find_repeats(forms, declared)
    placed = each(lambda form: agenda.place(form, repeats.families[form]), forms)
    placed, wave_notes = match_questions(placed, agenda, model)
    known = load_ledger(home or folder)
    stored = load_stored(home or folder, has_ledger=bool(known))
    ids = identify_answers(placed, repeats, agenda, project, known, stored)
    grouped_by = agenda.find(project.group_by) if project.group_by else None
    stated = each(lambda form: _stated_groups(form, placed[form], grouped_by, project), placed)
    forms, placed = list(stated), {form: placed[form] for form in stated}

    votes, vote_notes = pair_votes(forms)
    authors = identify(forms, repeats, roster)
    authors, author_notes = link_rounds(_rounds(forms, votes), authors, roster, project.panel)
    authors = join_by_identity(authors, forms)
    withheld = spread_withheld(forms, repeats, authors)
    counted = {
        row: form
        for form in forms
        if form.table.layout != VOTES or form in votes.values()
        for row in form.rows
        if row not in withheld and row not in repeats.newest and not repeats.is_deleted(row)
    }

    def divided(source: Source) -> Division:
        return divide(source, forms, counted, authors, project.privacy.minimum_group, model)

    notes = [
        *file_notes,
        *repeats.notes,
        *ids.notes,
        *letter_notes,
        *say_what_is_identical(counted),
    ]
    notes += [Note(f"{f.table.name}: {text}", unsure) for f in forms for text, unsure in f.notes]
    notes += agenda.finish() + wave_notes + vote_notes + author_notes
    divisions = [divided(groups_source(stated, grouped_by, roster, project))]
    authors = told_apart(divisions[0], authors, repeats.families)
    is_whole = bool(forms) and not problems  # else a name may be in a file that is yet to be read
    if is_whole:
        problems, stale = _unknown_columns(forms, roster, project, grouped=bool(grouped_by))
        notes += stale
    for spec in project.breakdowns:
        try:
            divisions.append(divided(named_source(spec, placed, agenda, roster, grouped_by)))
        except InputError as error:
            divisions.append(Division(Source(spec.name, spec)))
            if is_whole:
                problems += error.problems
    divisions += [divided(wave_source(placed, project))] if project.waves else []
    notes += [note for division in divisions for note in division.notes]
    moderation = load_moderation(folder)
    vouched = _coded_before_any_approval(folder, moderation) if project.live.approve else set()
    return Reading(
        roster=roster,
        agenda=agenda,
        forms=placed,
        grouped_by=grouped_by,
        repeats=repeats,
        ids=ids,
        moderation=moderation,
        vouched=vouched,
        withheld=withheld,
        counted=counted,
        authors=authors,
        divisions=divisions,
        ballots=BallotBox(votes, counted.keys()),
        notes=notes,
        problems=problems,
        model=model,
    )


def _coded_before_any_approval(folder: Path, moderation: Moderation) -> set[str]:
    """With no record of approvals, a response that the analyst has pinned is taken as approved."""
    if moderation.approved or moderation.waiting:
        return set()
    return {name for pin in load_codebook(folder).pinned for name in pin.ids}


def _read_roster(folder: Path, project: Project) -> Roster:
    roster = read_roster(folder, project)
    if roster.table:
        groups = dict(zip(roster.table.numbers, roster.group_column, strict=True))
        check_groups(roster.table.name, groups, groups_spec(project))
    return roster


def _find_exports(folder: Path, project: Project) -> tuple[dict[str, Path], list[Note]]:
    if (folder / RESPONSES).is_file():
        remedy = "Give the file its own name, and put it in a folder of this name."
        raise InputError(Problem(RESPONSES, "It is a file, but must be a folder.", remedy))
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
        if any(source.lower().endswith(".zip") for source in unread):
            text += " Unpack a .zip file first."
        notes.append(Note(text, doubt=unread != readmes))
    waves = {source: settings_for(source, project).wave for source in files if source not in unread}
    if project.waves and (unmarked := [source for source, wave in waves.items() if not wave]):
        notes.append(doubt(f"These files have no `wave` under `exports`: {quoted(unmarked)}."))
    # The first wave words the questions, and keeps the ids that it had alone.
    order = [*project.waves, None]
    return {s: files[s] for s in sorted(waves, key=lambda s: order.index(waves[s]))}, notes


def _read_tables(path: Path, source: str, project: Project, texts: int) -> list[Table]:
    """Bytes to grids, and grids to headed columns."""
    settings, questions = settings_for(source, project), question_names(project)
    sheets = read_sheets(path, settings, among_texts=texts > 1)
    tables = find_tables(sheets, settings, [*questions, *settings.columns])
    return [read_file_name(table, project) for table in tables]


def _form_model(folder: Path, tables: list[Table], progress: Progress) -> FormModel:
    """Names and codes belong to no language, so only running words choose the base model."""
    columns = [column for table in tables for column in table.columns if not column.system]
    headings = sorted({column.heading for column in columns if " " in column.heading})
    answers = {
        value[:400]
        for column in columns
        for value in sorted(column.counts)[:: 1 + len(column.counts) // 10]
        if _RUNNING_WORDS.search(value[:400])
    }
    cache = None
    if (
        os.access(folder, os.W_OK)
        and os.access(folder / CACHE, os.W_OK) == (folder / CACHE).is_dir()
    ):
        (folder / CACHE).mkdir(0o700, exist_ok=True)
        cache = folder / CACHE / "forms"
    return FormModel(headings, sorted(answers)[:: 1 + len(answers) // 300], cache, progress)


def _stated_groups(form: Form, placed: Placed, by: Item | None, project: Project) -> dict[Row, str]:
    stated = stated_groups(form, placed, by)
    groups = {row.number: group for row, group in stated.items() if not row.withheld}
    check_groups(form.table.name, groups, groups_spec(project))
    return stated


def _rounds(forms: list[Form], votes: dict[Form, Form]) -> dict[Form, str]:
    """Each wave numbers its own people, and so does each Polis conversation."""
    conversations = {form: own.family for form, own in votes.items()}
    conversations |= {own: own.family for own in votes.values()}
    return {form: form.wave or conversations.get(form, "") for form in forms}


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
    if (
        project.group_by
        and not grouped
        and not any(named_columns(f.table, project.group_by) for f in forms)
    ):
        named.append(("group_by", project.group_by))
    columns = [column for form in forms for column in form.table.columns]
    names = {name for column in columns for name in column.names}
    in_roster = [column.heading for column in roster.table.columns] if roster.table else []
    problems, stale = [], []
    for key, heading in named:
        listed = key != "exclude.where" and is_named(in_roster, heading)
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
    return problems, [note] if stale else []
