"""Rows that somebody kept out: a moderator, their author, or the analyst."""

from collections.abc import Iterator

from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.layout.table import ANSWER_ROLES, Column, Table
from reportgen.intake.name_patterns import is_named
from reportgen.language.en.forms.column_headings import plain_words
from reportgen.language.en.forms.permissions import (
    EVERYONE,
    PRIVATELY,
    RECIPIENT,
    is_off_the_record,
    refusals,
    rejections,
)
from reportgen.project.schema import Project, fold

_MOST_VALUES = 12  # in a column that says yes or no


def governs_rows(column: Column) -> bool:
    """Whether it is there to say which rows may be published."""
    return next(barring_values(column), None) is not None


def barring_values(column: Column) -> Iterator[tuple[set[str], Withheld]]:
    """The values that withhold their rows, and why."""
    values = set(column.counts)
    if RECIPIENT.fullmatch(plain_words(column.heading)) and any(map(EVERYONE.match, values)):
        yield {v for v in values if not EVERYONE.match(v) or PRIVATELY.search(v)}, Withheld.PRIVATE
    elif len(values) <= _MOST_VALUES:
        # One of several tick boxes is blank for all who chose another.
        one_of_several = bool(column.stem) and column.is_tick_box
        if (declined := refusals(column.heading, values, blank=not one_of_several)) is not None:
            yield declined, Withheld.DECLINED
        elif rejected := rejections(column.heading, values):
            yield rejected, Withheld.REJECTED


def find_withheld(table: Table, project: Project) -> dict[int, Withheld]:
    """By row number. An answer to a question withholds its row only by asking to."""
    found: dict[int, Withheld] = {}
    for column in table.columns:
        if column.role in (*ANSWER_ROLES, "text"):
            rules = [(set(filter(is_off_the_record, column.counts)), Withheld.DECLINED)]
        else:
            rules = list(barring_values(column))
        for heading, values in project.exclude.where.items():
            if is_named(column.names, heading):
                barred = set(map(fold, [values] if isinstance(values, str) else values))
                rules.append(
                    ({v for v in {"", *column.counts} if fold(v) in barred}, Withheld.CHOSEN)
                )
        for barred, reason in rules:
            pairs = zip(table.numbers, column.values, strict=True)
            found |= {number: reason for number, value in pairs if value in barred}
    return found | dict(table.withheld)
