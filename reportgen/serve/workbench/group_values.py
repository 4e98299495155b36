"""The Reading screen's list of groups and other breakdowns: their sizes, and joining two."""

from reportgen.intake.breakdowns.traits import Division
from reportgen.intake.name_patterns import loose
from reportgen.project.recoding import refusal
from reportgen.project.saving import changed
from reportgen.project.schema import GroupSpec
from reportgen.records.headcount import count_people
from reportgen.serve.workbench.calls import Json
from reportgen.serve.workbench.desk import Desk


def value_rows(desk: Desk) -> list[Json]:
    """A row for each value of the groups, which are breakdown 0, and of each further breakdown."""
    reading, least = desk.description.reading, desk.project.privacy.minimum_group
    rows = []
    for place, division in enumerate(reading.divisions[: 1 + len(desk.project.breakdowns)]):
        sizes = count_people(
            (reading.authors.get(row) or id(row), values)  # a row with no author is one person
            for row, values in division.rows.items()
            if row in reading.counted
        ).by_value
        for value in division.values:
            people = sizes.get(value, 0)
            rows.append(
                {
                    "breakdown": place,
                    "name": division.source.name or "Groups",
                    "text": value,
                    "people": people,
                    "is_small": people < least,
                }
            )
    return rows


def too_small(desk: Desk, breakdown: int) -> str:
    """A sentence for the analyst, if the report cannot name some of its values."""
    rows = [row for row in value_rows(desk) if row["breakdown"] == breakdown]
    if not (small := [row["text"] for row in rows if row["is_small"]]):
        return ""
    which = "All of them" if len(small) == len(rows) else ", ".join(f"“{text}”" for text in small)
    least = desk.project.privacy.minimum_group
    return f" Too small to show, with fewer than {least} people: {which}. Join some under Groups."


def joined(division: Division, listed: list[GroupSpec], value: str, into: str) -> list[GroupSpec]:
    """The breakdown's values for project.yaml, with `value` as one more spelling of `into`.

    `listed` are those that project.yaml has now, which may be none.
    """
    if value == into or not {value, into} <= set(division.values):
        raise refusal("Choose another of the same list.")
    specs = {spec.name: spec for spec in listed}
    if not listed:
        # Once the project lists values, no spelling is guessed. So the guesses become aliases.
        for name in division.values:
            typed = {loose(text): text for text, read in division.typed.items() if read == (name,)}
            typed.pop(loose(name), None)
            specs[name] = changed(GroupSpec(name=name), aliases=list(typed.values()))
    if not {value, into} <= specs.keys():
        raise refusal("That one only takes in the rest. Join two that are listed.")
    gone = specs.pop(value)
    specs[into] = changed(specs[into], aliases=[*specs[into].aliases, gone.name, *gone.aliases])
    return list(specs.values())
