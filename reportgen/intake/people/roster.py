"""The roster: a file that gives each participant's names and group."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.export_files import read_sheets
from reportgen.intake.formats.known_headings import Role, author_role, known_role
from reportgen.intake.layout.find_tables import find_tables
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.name_patterns import loose, matches, quoted
from reportgen.intake.people.identities import identities
from reportgen.intake.people.text_names import name_key
from reportgen.intake.questions.rows import author_columns
from reportgen.language.name_shapes import is_nobody
from reportgen.project.explaining import did_you_mean
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.schema import ExportSpec, Project, match_key, use_of


@dataclass(slots=True)
class Roster:
    people: dict[str, str] = field(default_factory=dict)  # any folded name -> the participant
    alike: dict[str, str] = field(default_factory=dict)  # the same, by `name_key`
    groups: dict[str, str] = field(default_factory=dict)  # by participant
    names: list[str] = field(default_factory=list)  # all that must be masked
    table: Table | None = None
    listed: list[str] = field(default_factory=list)  # the participant in each of its rows, if any
    group_column: Sequence[str] = ()


def read_roster(folder: Path, project: Project) -> Roster:
    source = project.participants
    if source is None:
        return Roster()
    if not (folder / source).is_file():
        remedy = did_you_mean(source, (path.name for path in folder.iterdir()))
        cause = f'The roster "{source}" is not in the workshop folder.'
        raise InputError(Problem(PROJECT_FILE, cause, remedy or "Put it there.", "`participants`"))
    settings = ExportSpec(file=source)
    table = find_tables(read_sheets(folder / source, settings), settings)[0]
    table = replace(table, columns=tuple(replace(c, role=_role(c, project)) for c in table.columns))
    ways = author_columns(table)
    if not ways or not (table.having("group", "identity") or project.breakdowns):
        headings = quoted(column.heading for column in table.columns)
        cause = f"A roster needs the columns `participant` and `group`. It has {headings}."
        raise InputError(Problem(source, cause, "Change its headings, or see `columns`."))
    chosen = [c for c in table.having("group") if matches(project.group_by or "", c.heading)]
    groups = next((c.values for c in chosen or table.having("group")), [""] * len(table.numbers))
    return _roster_of(table, groups, ways)


def _role(column: Column, project: Project) -> Role:
    if project.group_by and matches(project.group_by, column.heading):
        return "group"
    chosen = [use_of(use) for name, use in project.columns.items() if matches(name, column.heading)]
    role = chosen[-1] if chosen else known_role(column.heading) or author_role(column.heading)
    return "participant" if role == "id" else role or "unused"


def _roster_of(table: Table, groups: Sequence[str], ways: list[Sequence[str]]) -> Roster:
    roster = Roster(names=identities(table), table=table, group_column=groups)
    owners: defaultdict[str, set[str]] = defaultdict(set)
    alike: defaultdict[str, set[str]] = defaultdict(set)
    problems = []
    for number, group, *written in zip(table.numbers, groups, *ways, strict=True):
        names = [name for name in written if not is_nobody(name)]
        for name in names:
            owners[match_key(name)].add(roster.people.setdefault(match_key(names[0]), names[0]))
            if not re.search(r"[@\d]", name):
                alike[name_key(name)] |= owners[match_key(name)]
        roster.listed.append(roster.people[match_key(names[0])] if names else "")
        if names and group:
            first = roster.groups.setdefault(roster.listed[-1], group)
            if loose(first) != loose(group):
                cause = f'"{names[0]}" is listed in both "{first}" and "{group}".'
                remedy = "Keep one row. It may give both, with a comma between."
                problems.append(Problem(table.source, cause, remedy, f"row {number}"))
    if problems:
        raise InputError(*problems)
    # A name that two people share identifies neither.
    roster.people |= {name: min(people) for name, people in owners.items() if len(people) == 1}
    roster.alike = {key: min(people) for key, people in alike.items() if key and len(people) == 1}
    return roster
