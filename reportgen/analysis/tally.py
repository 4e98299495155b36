"""Counting people rather than rows."""

from collections.abc import Iterable

from reportgen.records.entries import Entry
from reportgen.records.findings import Tally
from reportgen.records.headcount import count_people


def tally(entries: Iterable[Entry]) -> Tally:
    """The tally of `entries`, each counted once, in the order given."""
    unique = {entry.key: entry for entry in entries}
    headcount = count_people((entry.person, entry.groups) for entry in unique.values())
    return Tally(tuple(unique), headcount.people, headcount.by_value)
