"""The files that Polis exports beside its statements: votes, in two layouts, and totals."""

import re
from collections.abc import Iterable

from reportgen.errors import InputError, Problem
from reportgen.intake.formats import box_marks
from reportgen.intake.formats.sheet import Sheet
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.limits import check_cells
from reportgen.project.schema import ExportSpec
from reportgen.records.workshop import AGREE, DISAGREE, PASS, UNSEEN

VOTES, TOTALS = POLIS = ("Polis votes", "Polis totals")

_SIGNS = {"1": AGREE, "-1": DISAGREE, "0": PASS}
_BALLOTS = (
    {"": UNSEEN, "NA": UNSEEN}
    | _SIGNS
    | {s + end: n for s, n in _SIGNS.items() for end in (".0", ".00")}
)
_POINT_ZERO = re.compile(r"(?<=\d)\.0+$")
_MOST_TITLE_ROWS = 10
_TOTALS = ({"comment-id", "total-votes"}, {"n-votes", "n-voters"})

_Rows = list[tuple[int, list[str]]]


def read_polis(sheet: Sheet, settings: ExportSpec) -> Table | None:
    """Votes become one row a voter. None if it is no such file."""
    first = next(filter(any, sheet.rows), [""])
    if first[0] == "topic" and {"url", "voters"} <= {row[0] for row in sheet.rows[:12] if row}:
        return Table(settings, layout=TOTALS, title="".join(first[1:2]))
    for above, cells in enumerate(sheet.rows[:_MOST_TITLE_ROWS], 1):
        head = [_whole(cell.casefold()) for cell in cells]
        if any(marks <= set(head) for marks in _TOTALS):
            return Table(settings, layout=TOTALS)
        wide = {"participant", "n-votes"} <= set(head)
        if wide or {"comment-id", "voter-id", "vote"} <= set(head):
            rows = [
                (number, row + [""] * (len(head) - len(row)))
                for number, row in enumerate(sheet.rows[above:], above + 1)
                if any(row) and row[0].casefold() not in box_marks.TOTALS
            ]
            return (_row_a_voter if wide else _row_a_vote)(head, rows, settings)
    return None


def _whole(number: str) -> str:
    """A spreadsheet may save 3 as 3.0."""
    return _POINT_ZERO.sub("", number)


def _row_a_voter(head: list[str], rows: _Rows, settings: ExportSpec) -> Table:
    columns = [Column("participant", [row[head.index("participant")] for _, row in rows])]
    if "group-id" in head:
        columns.append(Column("group", [_group(row[head.index("group-id")]) for _, row in rows]))
    statements = [place for place, name in enumerate(head) if name.isdecimal()]
    cast = b"".join(_ballots((row[place] for place in statements), n, settings) for n, row in rows)
    ballots = {head[place]: cast[n :: len(statements)] for n, place in enumerate(statements)}
    return Table(settings, [n for n, _ in rows], tuple(columns), layout=VOTES, ballots=ballots)


def _row_a_vote(head: list[str], rows: _Rows, settings: ExportSpec) -> Table:
    statement, voter, vote = map(head.index, ("comment-id", "voter-id", "vote"))
    firsts = {row[voter]: number for number, row in reversed(rows)}
    places = {name: place for place, name in enumerate(sorted(firsts, key=firsts.__getitem__))}
    statements = dict.fromkeys(row[statement] for _, row in rows)
    check_cells(len(places) * len(statements), settings.file)
    if "timestamp" in head:  # a later vote replaces an earlier one
        at = head.index("timestamp")
        rows = sorted(rows, key=lambda numbered: numbered[1][at].zfill(20))
    cast = {id_: bytearray(len(places)) for id_ in statements}
    for number, row in rows:
        cast[row[statement]][places[row[voter]]] = _ballots([row[vote]], number, settings)[0]
    return Table(
        settings,
        [firsts[name] for name in places],
        (Column("participant", list(places)),),
        layout=VOTES,
        ballots={id_: bytes(votes) for id_, votes in cast.items()},
    )


def _ballots(cells: Iterable[str], number: int, settings: ExportSpec) -> bytes:
    try:
        return bytes(map(_BALLOTS.__getitem__, cells))
    except KeyError as error:
        cause, remedy = f'"{error.args[0]}" is no vote.', "A vote is 1, -1, 0 or blank."
        raise InputError(Problem(settings.file, cause, remedy, f"row {number}")) from None


def _group(id_: str) -> str:
    """As Polis shows it: 0 is Group A."""
    number = _whole(id_)
    if number.isdecimal() and len(number) < 3 and int(number) < 26:
        return f"Group {chr(ord('A') + int(number))}"
    return "" if id_ == "NA" else id_
