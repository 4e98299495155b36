"""Which group each row's author is in."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from reportgen.intake.matching import loose, natural, quoted
from reportgen.intake.notes import Note
from reportgen.intake.people.roster import Roster
from reportgen.intake.questions.agenda import declared_groups
from reportgen.intake.questions.form import Row
from reportgen.project.schema import Project


class Grouping(NamedTuple):
    names: list[str]
    groups: dict[Row, str]  # in its one spelling, or empty
    authors: dict[Row, str]  # told apart where each group's file numbers its own people
    notes: list[Note]


def assign_groups(
    stated: Mapping[Row, str],
    counted: Mapping[Row, str],
    authors: Mapping[Row, str],
    roster: Roster,
    project: Project,
) -> Grouping:
    """`stated` is the group that each row gives, and `counted` the form of each row that counts."""
    spellings = declared_groups(project)
    written = Counter(stated[row] for row in counted) + Counter(roster.groups.values())
    for group in sorted(written, key=lambda group: (-written[group], group)):
        spellings.setdefault(loose(group), " ".join(group.split()))
    names = {group: spellings[loose(group)] for group in written}
    given: defaultdict[str, dict[str, str]] = defaultdict(dict)  # participant -> group -> form
    for row, form in counted.items():
        if row in authors and stated[row]:
            given[authors[row]].setdefault(names[stated[row]], form)
    torn = {person for person, groups in given.items() if len(groups) > 1}
    groups, people = {}, dict(authors)
    for row, group in stated.items():
        person = authors.get(row, "")
        own = given.get(person, {})
        fallback = next(iter(own)) if len(own) == 1 else roster.groups.get(person, "")
        groups[row] = names.get(group or fallback, "")
        if person in torn and person not in roster.groups and len(set(own.values())) == len(own):
            people[row] = f"{person} ({groups[row]})"
    notes = []
    if torn:
        notes.append(f"These participants appear in more than one group: {quoted(sorted(torn))}.")
    absent = {people.get(row, "") for row in counted if row.cells and not groups[row]}
    if roster.groups and (named := sorted(absent - {""})):
        notes.append(f"The roster gives no group for these participants: {quoted(named)}.")
    if roster.groups and "" in absent:
        notes.append("Some responses name no author, so the roster cannot give them a group.")
    used = {groups[row] for row in counted if row.cells} - {""}
    order = [g.name for g in project.groups] or sorted(used, key=lambda g: (natural(g), g))
    return Grouping(order, groups, people, list(map(Note, notes)))
