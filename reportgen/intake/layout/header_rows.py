"""Find a grid's header by weighing whole readings of it.

A reading says which rows are a title, which are headings and how those combine. It gains for each
heading that is unlike the values beneath, and loses for each value taken as a heading or title and
each filled column left with no heading. The best reading wins.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from reportgen.intake.formats.box_marks import PLAIN_ANSWER, UNIT
from reportgen.intake.formats.cell_types import CellType
from reportgen.intake.formats.known_headings import is_prompt, known_role
from reportgen.intake.formats.sheet import Grid
from reportgen.intake.layout.heading_evidence import FAINT, SURE, Beneath
from reportgen.intake.layout.stacked_headings import (
    one_row,
    questions_over_parts,
    tagged,
    tags_over_wordings,
    three_levels,
)
from reportgen.intake.layout.table import Column
from reportgen.intake.name_patterns import loose

_SEARCHED = 30  # rows
_SAMPLE = 100
_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:\s*["']?([^"'}]*)""")
_QUESTION_TAG = re.compile(r"[A-Za-z]{1,3}\d[\w#.]*")


@dataclass(frozen=True, slots=True)
class Header:
    columns: list[Column]  # as yet empty
    start: int  # the rows before it are a title
    end: int  # and those from here are responses. Both are 0 if there is no header
    score: float = 0
    has_units: bool = False  # its last row was passed over


class Readings:
    """The plausible headers of some rows, none of them blank.

    `gaps` are the places of rows that follow a blank one. `named` is what the project file calls
    questions and columns.
    """

    def __init__(self, rows: Grid, width: int, gaps: set[int], named: Sequence[str]) -> None:
        self._rows, self._width, self._gaps = rows, width, gaps
        self._named = set(map(loose, named))
        self.beneath = cache(self._beneath)

    def best(self, start: int | None = None) -> Header:
        """Of all readings, or of those whose headings begin at `start`."""
        if marked := self._marked(start):
            return marked
        if start is not None:
            return max(self._from(start), key=lambda header: header.score)
        found = [
            replace(header, score=header.score - self._title_cost(first))
            for first in self._starts()
            for header in self._from(first)
        ]
        return max([*found, self.headless()], key=lambda header: header.score)

    def headless(self) -> Header:
        """One column often has no heading, and several seldom have none."""
        names = ["text"] if self._width == 1 else [f"Column {n + 1}" for n in range(self._width)]
        score = 0.5 if self._width == 1 else -0.32 * self._width
        return Header([Column(name) for name in names], 0, 0, score)

    def evidence(self, index: int, body: int) -> list[float]:
        """For each filled cell of a row, against the rows from `body` on."""
        pairs = zip(self._row(index), self.beneath(body), strict=True)
        return [values.evidence(cell) for cell, values in pairs if cell]

    def _named_in(self, header: Header) -> int:
        """How many of its headings the project file has."""
        return sum(not self._named.isdisjoint(map(loose, c.names)) for c in header.columns)

    def _row(self, index: int) -> list[str]:
        row = self._rows[index] if index < len(self._rows) else []
        return row[: self._width] + [""] * (self._width - len(row))

    def _beneath(self, body: int) -> list[Beneath]:
        above = self._rows[max(0, body - 3) : body] if self._width > 1 else []
        places = range(body, min(len(self._rows), body + _SAMPLE))
        again = [n for n in places if self._rows[n] in above and n > body and len(places) > 2]
        rows = [self._row(n) for n in places if n not in again]  # as where files were joined
        return [Beneath(row[n] for row in rows) for n in range(self._width)]

    def _marked(self, start: int | None) -> Header | None:
        """Qualtrics ends its header with a row of ids, which leaves nothing to weigh."""
        for index in range(1, min(len(self._rows), _SEARCHED)):
            ids = [_IMPORT_ID.match(cell) for cell in self._row(index)]
            if sum(map(bool, ids)) * 2 < _filled(self._row(index)) or (start or 0) >= index:
                continue
            upper, lower = self._row(max(0, index - 2)), self._row(index - 1)
            both = index > 1 and _filled(upper) * 2 > _filled(lower) and start != index - 1
            columns = tagged(upper, lower) if both else one_row(lower)
            pairs = zip(columns, ids, strict=True)
            columns = [replace(c, import_id=found[1] if found else "") for c, found in pairs]
            return Header(columns, index - 1 - both, index + 1, SURE * self._width)
        return None

    def _starts(self) -> Iterator[int]:
        """The first row, and any that is fuller than those above or is set apart from them."""
        yield 0
        fullest = _filled(self._rows[0])
        for index in range(1, min(len(self._rows), _SEARCHED)):
            filled = _filled(self._rows[index])
            if filled > fullest or (filled == fullest and self._is_set_apart(index)):
                yield index
            fullest = max(fullest, filled)

    def _is_set_apart(self, index: int) -> bool:
        if self._rows[index - 1][0].startswith("#") and not self._rows[index][0].startswith("#"):
            return True
        return (
            index in self._gaps and index + 2 not in self._gaps and (self._width > 1 or index < 4)
        )

    def _title_cost(self, start: int) -> float:
        """Little for a few stray cells, and much for what could be a row of the table."""
        cost = 0.0
        for index in range(start):
            filled = _filled(self._rows[index])
            sparse = self._width > 1 and filled * 2 <= self._width
            cheap = sparse or any(map(self._is_set_apart, range(index + 1, start + 1)))
            cost += filled * (0.1 if cheap else FAINT if filled < self._width else 1.5)
        if self._width == 1 and start and (is_prompt(top := self._row(0)[0]) or known_role(top)):
            cost += SURE
        return cost

    def _from(self, start: int) -> Iterator[Header]:
        for header in self._stacks(start):
            unheaded = sum(
                bool(values.total and not column.heading)
                for column, values in zip(header.columns, self.beneath(header.end), strict=True)
            )
            header = replace(
                header, score=header.score - unheaded + 2 * SURE * self._named_in(header)
            )
            yield header
            if self._is_units(header.end):
                yield replace(
                    header, end=header.end + 1, score=header.score + FAINT, has_units=True
                )

    def _stacks(self, start: int) -> Iterator[Header]:
        upper, lower = self._row(start), self._row(start + 1)
        lone = self._width > 1 and _filled(upper) == 1  # as a title is
        own = sum(self.evidence(start, start + 1)) / (2 if lone else 1)
        if self._width == 1:  # any text is unlike a list or numbers, so the wording must count too
            own += FAINT * is_prompt(upper[0]) - SURE * upper[0].startswith("# ")
        yield Header(one_row(upper), start, start + 1, own)
        if self._width == 1 and lower[0] not in PLAIN_ANSWER:
            return
        weights = self.evidence(start + 1, start + 2)
        if not weights or sum(weight <= -SURE for weight in weights) * 5 > len(weights):
            return
        score = max(own, sum(self.evidence(start, start + 2))) + sum(weights)
        if columns := tags_over_wordings(upper, lower):
            asked = sum(bool(_QUESTION_TAG.fullmatch(c.tag)) and "?" in c.heading for c in columns)
            doubts = SURE + FAINT * len(weights)
            yield Header(columns, start, start + 2, score + asked * SURE - doubts)
        plain = 2 * SURE * any(cell in PLAIN_ANSWER for cell in lower)
        if plain + sum(weights) >= 0 and (columns := questions_over_parts(upper, lower)):
            yield Header(columns, start, start + 2, score + plain - FAINT / 2)
        deepest = self.evidence(start + 2, start + 3)
        if (
            deepest
            and min(deepest) > 0
            and (columns := three_levels(upper, lower, self._row(start + 2)))
        ):
            yield Header(columns, start, start + 3, score + plain + sum(deepest) - SURE)

    def _is_units(self, index: int) -> bool:
        """Whether a row describes the columns further: no cell of it fits, and some cannot."""
        if self._width == 1 or index + 1 >= len(self._rows):
            return False
        pairs = list(zip(self._row(index), self.beneath(index + 1), strict=True))
        units = [
            cell for cell, values in pairs if UNIT.fullmatch(cell) and cell not in values.counts
        ]
        rest = [(cell, values) for cell, values in pairs if cell and cell not in units]
        if any(values.evidence(cell) <= 0 for cell, values in rest):
            return False
        typed = [(c, v) for c, v in pairs if v.type is not CellType.TEXT and v.total > 1]
        misfits = sum(values.evidence(cell) >= SURE for cell, values in typed if cell)
        unstamped = any(not c and v.is_full and v.type is not CellType.NUMBER for c, v in typed)
        dated = any(c and v.type is CellType.DATE for c, v in typed)
        signs = misfits + len(units) + unstamped
        return (signs > 1 and (len(units) >= len(rest) or dated or misfits > 2)) or (
            misfits > 0 and not rest
        )


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")
