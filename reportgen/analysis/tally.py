"""Counting people rather than rows."""

from collections import Counter
from collections.abc import Iterable

from reportgen.records.entries import Entry
from reportgen.records.findings import Tally


def tally(entries: Iterable[Entry]) -> Tally:
    """The tally of `entries`, each counted once, in the order given."""
    unique = {entry.key: entry for entry in entries}
    authors = {(entry.person, entry.groups) for entry in unique.values()}
    groups = Counter(group for _, its in authors for group in its)
    people = len({person for person, _ in authors})
    return Tally(tuple(unique), people, dict(sorted(groups.items())))
