"""Neighbouring columns that share their answers are a grid's rows, whatever their headings."""

from collections.abc import Iterator, Sequence

from reportgen.intake.columns.verdicts import (
    ANSWERS,
    MAYBE_PERSONAL,
    ORGANISERS,
    PERSONAL,
    Verdicts,
)
from reportgen.intake.layout.table import Column
from reportgen.language.en.forms.column_headings import asks, known_role

_MOST_STEPS = 11
_LEAST_ROWS = 3


def find_grids(columns: Sequence[Column], verdicts: Verdicts) -> Iterator[list[Column]]:
    """Each run that draws on one short list, half of which are shown to be answers."""
    for run in _runs(columns):
        shown = sum(verdicts[column] == ANSWERS for column in run)
        if len(run) >= _LEAST_ROWS and shown * 2 >= len(run):
            yield run


def misjudged_rows(grid: list[Column], verdicts: Verdicts) -> list[Column]:
    """Those held back on the weak sign of a label. One surely personal row speaks for the rest."""
    if any(verdicts[column] == PERSONAL for column in grid):
        return []
    return [c for c in grid if verdicts[c] in (MAYBE_PERSONAL, ORGANISERS) and _steps_tell_more(c)]


def _steps_tell_more(column: Column) -> bool:
    """Than its heading. Ticks and numbers do not, as they may code a trait."""
    in_words = not column.is_tick_box and all(len(step) > 2 for step in column.counts)
    return in_words and not asks(column.heading) and not known_role(column.heading)


def _runs(columns: Sequence[Column]) -> Iterator[list[Column]]:
    run: list[Column] = []
    steps: set[str] = set()
    for column in (column for column in columns if column.filled):
        own = set(column.counts) if len(column.counts) <= _MOST_STEPS else set()
        if len(own & steps) * 2 <= min(len(own), len(steps)) or len(own | steps) > _MOST_STEPS:
            yield run
            run, steps = [], set()
        run.append(column)
        steps |= own
    yield run
