"""Find a grid's header, join its stacked rows, and return the columns beneath."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.limits import check_cells
from reportgen.intake.formats.table import Column, Grid, Table
from reportgen.intake.layout.first_row import is_response
from reportgen.intake.matching import matches, quoted
from reportgen.language.en.column_headings import asks, known_role
from reportgen.language.en.name_words import are_people
from reportgen.language.en.scales import NUMBER
from reportgen.project.schema import ExportSpec

_SEARCHED = 30  # rows
_MOST_QUESTIONS = 200
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b")
_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:""")
_TAG = re.compile(r"[A-Za-z]{1,3}\d[\w#.]*")
_MARKUP = re.compile(r"</?(em|strong|b|i|u|span|div|p|br|font)\b[^<>]*>|&nbsp;")
_PLAIN_ANSWER = ("Response", "Open-Ended Response")


def table_from_grid(
    grid: Grid, source: str, settings: ExportSpec, sheet: str = "", named: Sequence[str] = ()
) -> Table:
    """`named` is what the project file calls questions and columns: such a cell is a heading."""
    if settings.header_row is None and _has_a_column_a_person(grid):
        grid = [list(column) for column in zip_longest(*grid, fillvalue="")]
        grid[0][0] = "participant"
    numbered = [(number, row) for number, row in enumerate(grid, 1) if any(row)]
    table = Table(source, settings, "", [], [], sheet)
    if not numbered:
        return table
    rows = [row for _, row in numbered]
    width = max(map(len, rows))
    check_cells(width * len(rows), source)
    declared = any(matches(name, cell) for name in named for cell in rows[0])
    judged = settings.header_row is None and not declared
    start = _lone_heading(numbered[:8]) or _find_header(rows[:_SEARCHED])
    if judged and not (start and _known(rows[start])) and _lacks_header(rows, start):
        table.headless = True
        table.notes.append(
            f"It has no headings, so row {numbered[0][0]} was read as a response. If it is a "
            f"heading, set `header_row: {numbered[0][0]}` under `exports`."
        )
    if table.headless or settings.header_row == 0:
        table.headless = True
        start = end = 0
        headings = ["text"] if width == 1 else [f"Column {n + 1}" for n in range(width)]
        table.columns = [Column(heading, []) for heading in headings]
    else:
        if settings.header_row is not None:
            start = min(sum(n < settings.header_row for n, _ in numbered), len(rows) - 1)
        top = [row + [""] * (width - len(row)) for row in rows[start : start + 3]]
        table.columns, depth = _join_header(top)
        end = start + depth
        _check_widths(numbered[end:], max(map(len, rows[start:end])), table)
        if judged:
            _note_doubtful_headings(table, numbered[start][0])
        table.above = start
        if start:
            table.notes.append(f"The rows above row {numbered[start][0]} were read as a title.")
    header = rows[start:end] if width > 1 else []  # it comes again where files were joined
    body = [(number, row) for number, row in numbered[end:] if row not in header]
    if len(body) > 1 and _is_total(body[-1][1]):
        table.notes.append(f"Row {body.pop()[0]} was read as a total, not as a response.")
    table.numbers = [number for number, _ in body]
    found = list(zip_longest(*(row for _, row in body), fillvalue=""))
    for index, column in enumerate(table.columns):
        column.values = list(found[index]) if index < len(found) else [""] * len(body)
    table.columns = [column for column in table.columns if column.heading or column.filled]
    return table


def _has_a_column_a_person(grid: Grid) -> bool:
    """Names across the top, and questions down the side."""
    if not 1 < len(grid) <= _MOST_QUESTIONS or len(grid[0]) < 3 or _known(grid[0][1:]):
        return False
    side = [row[0] for row in grid[1:] if row and row[0]]
    return sum(map(asks, side)) * 2 > len(side) and are_people(filter(None, grid[0][1:]))


def _lacks_header(rows: Grid, start: int) -> bool:
    """A first row with an empty cell is passed over as a title, so both must be responses."""
    return all(is_response(rows[n], rows[n + 1 : n + 200]) for n in {0, start})


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _known(row: list[str]) -> int:
    return sum(known_role(cell) is not None for cell in row if cell)


def _lone_heading(numbered: list[tuple[int, list[str]]]) -> int:
    """In a single column, a title is known only by the gap or comment mark before `text`."""
    if known_role(numbered[0][1][0]) or "?" in "".join(numbered[0][1]):
        return 0
    for index, ((above, note), (number, row)) in enumerate(pairwise(numbered), 1):
        set_apart = number > above + 1 or note[0].startswith("#")
        if set_apart and _filled(row) == 1 and known_role("".join(row)) == "text":
            return index
    return 0


def _find_header(rows: Grid) -> int:
    """The first row of labels that is not a title or a note above a fuller row of headings."""
    width = max(map(_filled, rows))
    for index, row in enumerate(rows):
        filled, known = _filled(row), _known(row)
        if any(map(_DATE.match, row)):
            continue
        if known >= 2 and (known > 2 or not any(_known(below) > 2 for below in rows[index + 1 :])):
            return index
        if filled == width or (known and not row[0] and filled == width - 1):
            return index
        outdone = any(
            _filled(below) > filled
            and not any(map(_DATE.match, below))
            and (_known(below) > max(known, 1) or _is_complete_header(below, row, width))
            for below in rows[index + 1 : index + 8]
        )
        if not outdone and (filled * 2 > width or known or filled > 1 or asks("".join(row))):
            return index
    return 0


def _is_complete_header(row: list[str], above: list[str], width: int) -> bool:
    if _filled(row) < width or any(cell in _PLAIN_ANSWER for cell in row):
        return False
    if any("?" in cell or known_role(cell) == "text" for cell in above) and _filled(above) > 1:
        return False
    lone_title = _filled(above) == 1 and not "".join(above).endswith("?")
    return lone_title or _known(row) > 0 or all(cell.endswith("?") for cell in row if cell)


def _join_header(rows: Grid) -> tuple[list[Column], int]:
    """The columns, as yet empty, and how many of `rows` describe them."""
    first = rows[0]
    marked = (n for n, row in enumerate(rows) if all(_IMPORT_ID.match(c) for c in row if c))
    imports = next(marked, 0)
    if imports == 2 or (len(rows) > 1 and not imports and _tags_above(first, rows[1])):
        columns = [
            Column(_tidy(heading or tag), [], tag=tag)
            for tag, heading in zip(first, rows[1], strict=True)
        ]
        return columns, imports + 1 if imports else 2
    if len(rows) > 1 and not imports and _parts_below(first, rows[1]):
        return _with_parts(first, rows[1]), 2
    return [Column(_tidy(heading), []) for heading in first], imports + 1


def _tags_above(upper: list[str], lower: list[str]) -> bool:
    """Short names over the real headings, as Qualtrics writes them."""
    if any(map(_DATE.match, lower)) or any("?" in cell for cell in upper):
        return False
    roles = [(known_role(a), known_role(b)) for a, b in zip(upper, lower, strict=True)]
    if sum(a is not None and a == b for a, b in roles) >= 2 or _known(lower) >= _known(upper) + 2:
        return True
    beneath_tags = [b for a, b in zip(upper, lower, strict=True) if _TAG.fullmatch(a)]
    questions = sum(cell.endswith("?") for cell in beneath_tags)
    labelled = all(b is not None for a, b in roles if a is not None)
    return labelled and questions * 2 > len(beneath_tags) and questions + _known(lower) > 1


def _parts_below(upper: list[str], lower: list[str]) -> bool:
    """Each question over its first column only, then its options, as SurveyMonkey writes them."""
    pairs = list(zip(upper, lower, strict=True))
    if any(b and known_role(a) in ("id", "time", "text", "participant") for a, b in pairs):
        return False
    spread = any(b and not a for a, b in pairs[1:]) and any(a and not b for a, b in pairs)
    return spread or any(cell in _PLAIN_ANSWER for cell in lower)


def _with_parts(upper: list[str], lower: list[str]) -> list[Column]:
    columns = []
    stem = ""
    for above, below in zip(upper, lower, strict=True):
        stem = _tidy(above) or (stem if below else "")
        part = "" if below in _PLAIN_ANSWER else _tidy(below)
        heading = f"{stem} [{part}]" if stem and part else stem or part
        tag = "_TEXT" if below == "Open-Ended Response" else ""
        columns.append(Column(heading, [], tag, stem, part, listed=below == "Response"))
    return columns


def _is_total(row: list[str]) -> bool:
    label, *rest = filter(None, row)
    figures = bool(rest) and all(NUMBER.fullmatch(cell) for cell in rest)
    return figures and label == row[0] and label.casefold().rstrip("s:") in ("total", "average")


def _tidy(heading: str) -> str:
    return " ".join(_MARKUP.sub(lambda m: "" if m[1] not in (None, "br") else " ", heading).split())


def _note_doubtful_headings(table: Table, number: int) -> None:
    headings = [column.heading for column in table.columns]
    if any(known_role(h) or "?" in h for h in headings):
        return
    remedy = "If it is a response, add a row of headings, or set `header_row: 0` under `exports`."
    table.notes.append(f"Row {number} was read as headings: {quoted(headings, 3)}. {remedy}")


def _check_widths(rows: list[tuple[int, list[str]]], width: int, table: Table) -> None:
    for number, row in rows:
        if len(row) > width and any(row[width:]):
            cause = f"The row has {len(row)} cells, but there are {width} headings."
            remedy = "Put quotes around a cell that holds the separator, or add the heading."
            raise InputError(Problem(table.name, cause, remedy, f"row {number}"))
