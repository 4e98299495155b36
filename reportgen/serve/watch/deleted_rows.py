"""Rows that were deleted from an export while an older download still has them.

The files alone cannot always tell: without its last row, a download looks like the earlier one.
A watch saw the row go.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from reportgen.intake.reading_steps import Reading
from reportgen.records.workshop import Workshop

Rows = dict[str, list[tuple[int, str]]]  # by source, the number and the answers of each


class Deletion(NamedTuple):
    source: str  # the export that it was deleted from
    row: str  # its answers
    left: int  # how many rows just like it stayed there. With one more, it has been put back


def rows_of(reading: Reading) -> Rows:
    rows: Rows = defaultdict(list)
    for form in reading.forms:
        rows[form.table.source] += (
            (row.number, "\n".join(cell.text for cell in row.cells))
            for row in form.rows
            if row.cells
        )
    return dict(rows)


def still_deleted(
    known: dict[str, Deletion], before: tuple[Rows, Workshop], now: tuple[Rows, Workshop]
) -> dict[str, Deletion]:
    """The `known` deletions that still hold, and those between the two readings.

    They are by the id of each answer that is now read from another file instead.
    """
    (old, earlier), (new, workshop) = before, now
    counts = {source: Counter(text for _, text in rows) for source, rows in new.items()}
    gone = {}
    for source in old.keys() & new.keys():
        lost = Counter(text for _, text in old[source]) - counts[source]
        if lost.total() <= max(1, len(new[source])):  # or else it was filtered, not edited
            for number, text in reversed(old[source]):
                if lost[text] > 0:
                    lost[text] -= 1
                    gone[source, number] = Deletion(source, text, counts[source][text])
    source_of = {answer.id: answer.source for answer in workshop.everything}
    found = {
        answer.id: gone[answer.source, answer.row]
        for answer in earlier.everything
        if (answer.source, answer.row) in gone
        and (source := source_of.get(answer.id, answer.source)) != answer.source
        and old.get(source) == new.get(source)  # or else it was moved there
    }
    return {
        name: deletion
        for name, deletion in (known | found).items()
        if name in source_of
        and counts.get(deletion.source, Counter())[deletion.row] <= deletion.left
    }
