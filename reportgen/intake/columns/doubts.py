"""Which verdicts rest on too little to go unsaid, and what the analyst is told of each."""

import re

from reportgen.intake.columns.private_columns import is_prose, is_rated, said, share
from reportgen.intake.columns.verdicts import MAYBE_PERSONAL
from reportgen.intake.formats.dates import read_time
from reportgen.intake.layout.table import ANSWER_ROLES, Column, Table
from reportgen.language.en.forms.column_headings import asks, is_prompt, names_answers
from reportgen.language.en.forms.purposes import is_a_code

# Each takes the headings.
_HELD = (
    "These are held back, but may be ordinary questions: {}. Under `columns`, give each its kind, "
    "or `respondent` with no question mark."
)
_UNASKED = (
    "These are published, but headings do not say what was asked: {}. Under `columns`, give each "
    "its kind with no question mark, `ignore` if it is bookkeeping, or `respondent`."
)
_UNTIMED = (
    "These are taken for when each row was written, but hold no such times: {}. Under `columns`, "
    "give each its kind if it is a question, or else `time`."
)
_CLOCK = re.compile(r"\d:\d\d")


def doubt_about(column: Column, table: Table, *, in_grid: bool) -> str:
    """Of a column that has its role. Naming it in the project file, with no "?", settles it."""
    role = column.role
    if not column.filled or (column.chosen and not column.unsure):
        return ""
    if role == "respondent":
        return _HELD * (column.unsure or column.reason == MAYBE_PERSONAL.reason)
    if role == "time":
        return _UNTIMED * (not table.layout and not _holds_times(column))
    is_form = len(table.columns) > 1 and not table.headless and not table.layout
    return _UNASKED * (role in ANSWER_ROLES and is_form and not _was_asked(column, in_grid))


def _holds_times(column: Column) -> bool:
    """Stamps differ from row to row, where the times that people choose or rate repeat."""
    values = column.sample[:20]
    if share(values, lambda value: read_time(value, True)[0] or read_time(value, False)[0]) > 0.5:
        return True
    return share(values, _CLOCK.search) > 0.5 and len(set(values)) * 2 > len(values)


def _was_asked(column: Column, in_grid: bool) -> bool:
    """Whether anything but the want of a reason to hold it back shows it to be a question."""
    heading = column.heading
    if is_rated(said(column)):
        return True
    if is_a_code(heading):
        return is_prose(column.sample)
    if in_grid or column.stem or column.options or column.listed or column.names_itself:
        return True
    if asks(heading) or is_prompt(heading.replace("_", " ")):
        return True
    varied = len(column.counts) * 2 > len(column.filled)  # as "Feedback status" is not
    return varied and names_answers(heading)
