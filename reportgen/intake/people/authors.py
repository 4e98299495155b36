"""Who wrote each row, and which group they are in."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.dates import is_precise
from reportgen.intake.formats.table import Row, Table
from reportgen.intake.layout.exports import read_tables
from reportgen.intake.matching import digest, loose, matches, natural, quoted
from reportgen.intake.people.masking import is_nobody, name_key
from reportgen.intake.questions.agenda import declared_groups
from reportgen.intake.questions.rows import author_columns
from reportgen.language.en.column_headings import known_role, personal_role, plain_words
from reportgen.project.loading import PROJECT_FILE, did_you_mean
from reportgen.project.schema import ExportSpec, Project, fold

_CONTACT = re.compile(r"mail|phone|contact|address|mobile|\btel\b")
# A box for contact details also collects remarks, such as "no thanks".
_CONTACT_DETAIL = re.compile(r"\S{1,64}@\S+|\b[A-Z][a-z]+(?: [A-Z][\w'-]+)+|\d[\d .-]{6,}")


@dataclass(slots=True)
class Roster:
    people: dict[str, str] = field(default_factory=dict)  # any folded name -> the participant
    alike: dict[str, str] = field(default_factory=dict)  # the same, by `name_key`
    groups: dict[str, str] = field(default_factory=dict)  # by participant
    names: list[str] = field(default_factory=list)  # all that must be masked
    headings: list[str] = field(default_factory=list)


def read_roster(folder: Path, project: Project) -> Roster:
    source = project.participants
    if source is None:
        return Roster()
    if not (folder / source).is_file():
        remedy = did_you_mean(source, (path.name for path in folder.iterdir()))
        cause = f'The roster "{source}" is not in the workshop folder.'
        raise InputError(Problem(PROJECT_FILE, cause, remedy or "Put it there.", "`participants`"))
    table = read_tables(folder / source, source, ExportSpec(file=source))[0]
    for column in table.columns:
        chosen = [use for name, use in project.columns.items() if matches(name, column.heading)]
        role = chosen[-1] if chosen else known_role(column.heading) or personal_role(column.heading)
        if project.group_by and matches(project.group_by, column.heading):
            table.columns = [c for c in table.columns if c.role != "group"]
            role = "group"
        elif role == "group" and table.having("group"):
            role = None
        column.role = "participant" if role == "id" else role or "unused"
    ways = author_columns(table)
    headings = [column.heading for column in table.columns]
    if not ways or not (table.having("group") or table.having("identity")):
        cause = f"A roster needs the columns `participant` and `group`. It has {quoted(headings)}."
        raise InputError(Problem(source, cause, "Change its headings, or see `columns`."))
    groups = next((column.values for column in table.having("group")), [""] * len(table.numbers))
    table.rows = [Row(n, [], group=group) for n, group in zip(table.numbers, groups, strict=True)]
    check_groups(table, project)
    return _roster_of(table, ways, headings)


def _roster_of(table: Table, ways: list[list[str]], headings: list[str]) -> Roster:
    roster = Roster(names=identities(table), headings=headings)
    owners: defaultdict[str, set[str]] = defaultdict(set)
    alike: defaultdict[str, set[str]] = defaultdict(set)
    problems = []
    for row, *written in zip(table.rows, *ways, strict=True):
        names = [name for name in written if not is_nobody(name)]
        for name in names:
            owners[fold(name)].add(roster.people.setdefault(fold(names[0]), names[0]))
            if not re.search(r"[@\d]", name):
                alike[name_key(name)] |= owners[fold(name)]
        if names and row.group:
            first = roster.groups.setdefault(roster.people[fold(names[0])], row.group)
            if loose(first) != loose(row.group):
                cause = f'"{names[0]}" is listed in both "{first}" and "{row.group}".'
                problems.append(Problem(table.source, cause, "Keep one.", f"row {row.number}"))
    if problems:
        raise InputError(*problems)
    # A name that two people share identifies neither.
    roster.people |= {name: min(people) for name, people in owners.items() if len(people) == 1}
    roster.alike = {key: min(people) for key, people in alike.items() if key and len(people) == 1}
    return roster


def identities(table: Table) -> list[str]:
    """The names, addresses and codes in a table that must not appear in the report."""
    found = [name for way in author_columns(table) for name in set(way)]
    found += table.people
    found += [id_ for column in table.having("id") for id_ in column.values if len(id_) >= 8]
    for column in table.having("identity"):
        words = plain_words(column.heading)
        if "name" in words or not _CONTACT.search(words):
            found += set(column.values)
        elif "address" not in words or "mail" in words:  # streets are what people write about
            found += _CONTACT_DETAIL.findall("\n".join(set(column.values)))
    return found


def check_groups(table: Table, project: Project) -> None:
    declared = declared_groups(project)
    firsts = {row.group: row.number for row in reversed(table.rows) if not row.excluded}
    names = [group.name for group in project.groups]
    problems = [
        Problem(
            table.name,
            f'The group "{group}" is not among the project\'s `groups`.',
            f"{did_you_mean(group, names) or f'They are {quoted(names)}.'} Correct it, or add it "
            "as a group or an alias.",
            f"row {number}",
        )
        for group, number in sorted(firsts.items(), key=lambda item: item[1])
        if declared and group and loose(group) not in declared
    ]
    if problems:
        raise InputError(*problems[:20])


def identify(tables: list[Table], roster: Roster) -> None:
    """Set each row's participant. The ids that a tool gives hold within one form only."""
    people = dict(roster.people)
    known: dict[tuple[str, ...], str] = {}
    used: Counter[str] = Counter()
    for table in tables:
        for row in table.rows:
            if row.newer:
                continue
            if row.names:
                if row.names not in known:
                    listed = [people[fold(n)] for n in row.names if fold(n) in roster.people]
                    if roster.alike and not listed:
                        listed = [
                            roster.alike[k] for k in map(name_key, row.names) if k in roster.alike
                        ]
                    known[row.names] = (
                        listed or [people.setdefault(fold(row.names[0]), row.names[0])]
                    )[0]
                row.participant = known[row.names]
            elif table.row_is_person:
                anchored = row.id or is_precise(row.stamp)
                answers = [] if anchored else [cell.text for cell in row.cells]
                key = digest(row.id, row.stamp or table.form, *answers, length=8)
                used[key] += 1
                row.participant = f"row-{key}" + (f"-{used[key]}" if used[key] > 1 else "")
    for table in tables:
        for row in table.rows:
            newest = row
            while newest.newer:
                newest = newest.newer
            row.participant, row.excluded = newest.participant, newest.excluded or row.excluded


def assign_groups(
    tables: list[Table], roster: Roster, project: Project
) -> tuple[list[str], list[str]]:
    """Give each row its group's one spelling. Returns the groups, and notes."""
    rows = [(t, row) for t in tables for row in t.rows if not row.excluded and not row.newer]
    spellings = declared_groups(project)
    written = Counter(row.group for _, row in rows) + Counter(roster.groups.values())
    for group in sorted(written, key=lambda group: (-written[group], group)):
        spellings.setdefault(loose(group), " ".join(group.split()))
    names = {group: spellings[loose(group)] for group in written}
    given: defaultdict[str, dict[str, str]] = defaultdict(dict)  # participant -> group -> form
    for table, row in rows:
        if row.participant and row.group:
            given[row.participant].setdefault(names[row.group], table.form)
    torn = {person for person, groups in given.items() if len(groups) > 1}
    for row in (row for table in tables for row in table.rows):
        person = row.participant or ""
        own = given.get(person, {})
        fallback = next(iter(own)) if len(own) == 1 else roster.groups.get(person, "")
        row.group = names.get(row.group or fallback, "")
        if person in torn and person not in roster.groups and len(set(own.values())) == len(own):
            row.participant = f"{person} ({row.group})"  # each group's file numbers its own people
    notes = []
    if torn:
        notes.append(f"These participants appear in more than one group: {quoted(sorted(torn))}.")
    absent = {row.participant or "" for _, row in rows if row.cells and not row.group}
    if roster.groups and (named := sorted(absent - {""})):
        notes.append(f"The roster gives no group for these participants: {quoted(named)}.")
    if roster.groups and "" in absent:
        notes.append("Some responses name no author, so the roster cannot give them a group.")
    used = {row.group for _, row in rows if row.cells} - {""}
    return [g.name for g in project.groups] or sorted(used, key=lambda g: (natural(g), g)), notes
