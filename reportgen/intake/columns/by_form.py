"""Verdicts that need no judgement: a tool's own headings, and values of a fixed form."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from reportgen.intake.columns.verdicts import (
    BOOKKEEPING,
    IDENTIFIES,
    UNTIMED,
    Verdict,
)
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.dates import is_date, is_numeric_date, read_time
from reportgen.intake.formats.known_headings import Role, asks, author_role, known_role
from reportgen.intake.layout.table import VOTE_ROLES, Column, Table
from reportgen.language.forms.meanings import Uses
from reportgen.language.forms.non_answers import is_non_answer
from reportgen.language.name_shapes import are_people, is_name_shaped, is_nobody

_WORDS = re.compile(r"[^\W\d]{2},? [^\W\d]{1,30},? [^\W\d]|[\u3040-\u9fff\u0e00-\u0e7f]{10}")
_CLOCK = re.compile(r"\d:\d\d")
_LONGEST_SURVEY = 5  # years; dates that span more are birthdays or the like
_MOST_CODES = 12  # that a closed question might use for its options


def share(values: Iterable[str], test: Callable[[str], object]) -> float:
    counts = Counter(values)
    return sum(n for value, n in counts.items() if test(value)) / max(1, counts.total())


def is_prose(values: list[str]) -> bool:
    """Sentences that differ, rather than labels that repeat."""

    def is_sentence(value: str) -> bool:
        is_long = " " not in value or (value.count(" ") >= 3 and not is_name_shaped(value))
        return is_long and bool(_WORDS.search(value)) and cell_type(value) is CellType.TEXT

    distinct = set(values)
    return sum(map(is_sentence, distinct)) * 3 > len(values) and len(distinct) > 0.75 * len(values)


def said(column: Column) -> list[str]:
    """A sample of its values, without those that say nothing."""
    return [value for value in column.sample if not (is_non_answer(value) or is_nobody(value))]


def by_known_heading(column: Column, table: Table, uses: Callable[[], Uses]) -> Verdict | None:
    """`uses` is asked only where the values might belie the heading."""
    # The tag "_TEXT" says only that the answers were typed, and they may still be private.
    role = known_role(column.heading) or known_role(column.tag.removesuffix("_TEXT"))
    if not role and not (column.stem and column.is_tick_box):
        role = author_role(column.heading)
    if not role:
        return None
    if not table.layout and _belies(role, column, uses):
        return BOOKKEEPING if role == "text" else None
    if role == "time" and column.filled and not table.layout and not _holds_times(column):
        return Verdict("time", doubt=UNTIMED)
    return IDENTIFIES if role == "identity" else Verdict(role)


def _belies(role: Role, column: Column, uses: Callable[[], Uses]) -> bool:
    """As with a column "Time" that rates the length of a session."""
    if not (values := said(column)):
        return False
    if role in VOTE_ROLES:
        return share(values, lambda value: cell_type(value) is CellType.NUMBER) < 0.8
    if role == "text" and len(values) > 5 and column.heading.casefold() == "comments":
        return all(map(str.isdecimal, values))  # how many there were
    if role in ("session", "group"):
        return share(values, lambda v: len(v) > 15 and cell_type(v) is CellType.CODE) > 0.5
    if role in ("time", "bookkeeping", "participant") and not column.system:
        is_worded = len(values) > 2 and len(values[0]) > 2 and not any(map(str.isdigit, values[0]))
        return is_prose(values) or (is_worded and uses().scale > 0.7)
    return False


def _holds_times(column: Column) -> bool:
    """Stamps differ from row to row, where the times that people choose or rate repeat."""
    values = column.sample[:20]
    if share(values, lambda value: read_time(value, True)[0] or read_time(value, False)[0]) > 0.5:
        return True
    return share(values, _CLOCK.search) > 0.5 and len(set(values)) * 2 > len(values)


def is_time(column: Column) -> bool:
    """Dates under a question are answers about the respondent, unless a clock stamped them."""
    if share(column.sample, is_date) <= 0.8:
        return False
    years = [int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", " ".join(column.sample))]
    recent = not years or max(years) - min(years) < _LONGEST_SURVEY
    if recent and not asks(column.heading) and share(column.sample, is_numeric_date) > 0.8:
        return True
    return share(column.sample, lambda v: len(v) > 12 and ":" in v and "00:00" not in v) > 0.8


def by_types(column: Column) -> Verdict | None:
    """Contact details, addresses, links, dates and ids are held back under any heading."""
    values = said(column)
    distinct, types = set(values), Counter(map(cell_type, values))
    numbers, _ = types.pop(CellType.NUMBER, 0), types.pop(CellType.TEXT, 0)
    if len(distinct) <= _MOST_CODES and (len(distinct) * 2 <= len(values) or column.stem):
        types[CellType.CODE] -= sum(cell_type(v) is CellType.CODE and len(v) < 7 for v in values)
    if numbers * 2 >= len(values) and _are_serial_numbers(distinct):
        types[CellType.CODE] += numbers
    if not values or types.total() * 2 < len(values):
        return None
    kind = types.most_common(1)[0][0]
    if kind in (CellType.CONTACT, CellType.ADDRESS):
        return Verdict("identity", f"it holds {kind}")
    personal = asks(column.heading) or kind is CellType.POSTCODE
    return Verdict("respondent" if personal else "bookkeeping", f"it holds {kind}")


def _are_serial_numbers(values: set[str]) -> bool:
    """Long numbers of one length, as ids and postcodes are, and years and sums of money are not."""
    digits = [value for value in values if value.isdigit()]
    usual = share(digits, lambda v: v.endswith("00") or (len(v) == 4 and "1900" < v < "2100"))
    if not digits or usual > 0.5:
        return False
    length, count = Counter(map(len, digits)).most_common(1)[0]
    return length >= (4 if len(digits) > 4 else 5) and count > 0.7 * len(digits)


def by_pattern(column: Column, table: Table) -> Verdict | None:
    """A row counter or a constant; or the ids and authors of a table with no header."""
    if table.headless:
        types = set(map(cell_type, values := said(column)))
        if column is table.columns[0] and types and types <= {CellType.NUMBER, CellType.CODE}:
            return Verdict("id" if values[0].isdigit() else "participant")
        if are_people(values):
            return Verdict("participant")
    if asks(column.heading) or column.stem or len(table.columns) == 1:
        return None
    first = column.values[:100]
    if len(first) > 5 and all(value.isdecimal() and len(value) < 10 for value in first):
        if all(int(a) < int(b) for a, b in pairwise(first)):
            return Verdict("bookkeeping")
    elif len(column.counts) == 1 and len(column.filled) == len(column.values) > 4:
        return Verdict("bookkeeping", "it is the same in every row")
    return None
