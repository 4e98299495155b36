"""Counting people rather than rows.

The workbench counts in the browser with `templates/review/headcount.js`, which is tested against
this. The site's scripts count no people, because they are never told who wrote what.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol

from reportgen.records.entries import Entry
from reportgen.records.findings import Tally


class Authored(Protocol):
    """A response, an entry, an answer or a vote."""

    @property
    def person(self) -> str: ...


def headcount(rows: Iterable[Authored]) -> int:
    """How many people wrote these."""
    return len({row.person for row in rows})


class Headcount(NamedTuple):
    people: int
    by_value: dict[str, int]  # in alphabetical order; a value that nobody has is absent


def count_people(rows: Iterable[tuple[Hashable, Iterable[str]]]) -> Headcount:
    """A row is a person and their values, such as their groups or the options that they ticked.

    However many rows someone has, they count once in all, and once under each of their values.
    """
    people: set[Hashable] = set()
    held: set[tuple[Hashable, str]] = set()
    for person, values in rows:
        people.add(person)
        held.update((person, value) for value in values)
    return Headcount(len(people), dict(sorted(Counter(value for _, value in held).items())))


def tally(entries: Iterable[Entry]) -> Tally:
    """The tally of `entries`, each counted once, in the order given."""
    unique = {entry.key: entry for entry in entries}
    counts = count_people((entry.person, entry.groups) for entry in unique.values())
    return Tally(tuple(unique), counts.people, counts.by_value)
