"""The upvotes and downvotes that an export gives beside its responses."""

from collections.abc import Mapping, Sequence

from reportgen.intake.layout.table import VOTE_ROLES, Column, Table
from reportgen.intake.questions.form import Cell, Row
from reportgen.records.workshop import Votes


def read_totals(
    table: Table, written: Mapping[Column, Sequence[Cell | None]], rows: Sequence[Row]
) -> dict[tuple[Row, Cell], Votes]:
    """`written` has each column's answers. A question with no vote at all was not put to one."""
    tallies: dict[Column, dict[str, Column]] = {}
    for tally in table.having(*VOTE_ROLES) if written else ():
        tallies.setdefault(_voted_on(tally, table, written), {}).setdefault(tally.role, tally)
    found = {}
    for column, pair in tallies.items():
        ups, downs = pair.get("upvotes"), pair.get("downvotes")
        for n, (row, cell) in enumerate(zip(rows, written[column], strict=True)):
            if cell and ups:
                against = _count(downs.values[n]) if downs else None
                found[row, cell] = Votes(_count(ups.values[n]), against)
    voted = {cell.asked for (_, cell), votes in found.items() if votes.agree or votes.disagree}
    return {key: votes for key, votes in found.items() if key[1].asked in voted}


def _voted_on(tally: Column, table: Table, written: Mapping[Column, object]) -> Column:
    """The column of responses; or the answers that it follows; or else the wordiest."""
    before = [c for c in table.columns[: table.columns.index(tally)] if c.role not in VOTE_ROLES]
    followed = [column for column in before[-1:] if column in written]
    likely = table.having("text") or followed or list(written)
    return max(likely, key=lambda column: sum(map(len, column.counts)))


def _count(cell: str) -> int:
    digits = cell.removesuffix(".0").replace(",", "").lstrip("+")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0
