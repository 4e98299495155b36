"""A file's sheets to tables, passing over those that hold no responses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.box_marks import TOTALS
from reportgen.intake.formats.known_headings import asks, known_role, names_answers
from reportgen.intake.formats.numbers import NUMBER
from reportgen.intake.formats.sheet import Grid, Sheet, Withheld
from reportgen.intake.layout.header_rows import Header, Readings
from reportgen.intake.layout.heading_evidence import FAINT, LIKELY
from reportgen.intake.layout.polis_files import read_polis
from reportgen.intake.layout.question_blocks import BLOCKS, read_blocks
from reportgen.intake.layout.shared_questions import find_stems
from reportgen.intake.layout.stacked_headings import tidy
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.layout.tool_marks import mark_tool
from reportgen.intake.limits import check_cells
from reportgen.intake.name_patterns import quoted
from reportgen.intake.notes import Note, doubt
from reportgen.language.name_shapes import are_people
from reportgen.project.explaining import did_you_mean
from reportgen.project.schema import ExportSpec, match_key

_MOST_TITLE_ROWS = 3
_MOST_QUESTIONS = 200
_MOST_GAPS = 50  # that are looked at
_SET_HEADER = "Give the row that holds the headings as `header_row` under `exports`, or 0 for none."

_Numbered = list[tuple[int, list[str]]]


def find_tables(
    sheets: list[Sheet], settings: ExportSpec, named: Sequence[str] = ()
) -> list[Table]:
    """`named` is what the project file calls questions and columns: such a cell is a heading."""
    filled = [sheet for sheet in sheets if any(map(any, sheet.rows))] or sheets[:1] or [Sheet([])]
    tables = {sheet.name: _table(sheet, settings, named) for sheet in filled}
    if len(tables) > 1:
        tables = {name: replace(table, sheet=name) for name, table in tables.items()}
    for wanted in settings.sheets if sheets and sheets[0].name else ():
        if match_key(wanted) not in (match_key(sheet.name) for sheet in sheets):
            names = [sheet.name for sheet in sheets]
            remedy = did_you_mean(wanted, names) or f"Its sheets are {quoted(names)}."
            raise InputError(Problem(settings.file, f'It has no sheet "{wanted}".', remedy))
    listed = [
        name for name in tables if not name or match_key(name) in map(match_key, settings.sheets)
    ]
    chosen = listed if settings.sheets else _with_responses(filled, tables)
    found = [tables[name] for name in chosen] or [Table(settings)]
    if problems := [replace(t.unexplained, file=t.name) for t in found if t.unexplained]:
        raise InputError(*problems)
    if not settings.sheets and (unread := [name for name in tables if name not in chosen]):
        note = Note(
            "Other sheets were not read, as they are hidden or look like notes or totals: "
            f"{quoted(unread)}. To read one, list it in `sheets` under `exports`."
        )
        found[0] = replace(found[0], notes=(*found[0].notes, note))
    return found


def _with_responses(sheets: list[Sheet], tables: dict[str, Table]) -> list[str]:
    """Blocks repeat what a sheet with a row for each person has, so they come second."""
    shown = [sheet.name for sheet in sheets if not sheet.hidden] or list(tables)
    blocks = [name for name in shown if tables[name].layout == BLOCKS]
    plain = [name for name in shown if name not in blocks and _holds_responses(tables[name])]
    return plain or blocks or shown


def _holds_responses(table: Table) -> bool:
    """Notes have no heading that asks for anything."""
    if table.headless or table.unexplained or not table.columns:
        return False
    first = table.columns[0]
    if len(table.columns) == 1:
        label = first.heading
        return known_role(label) == "text" or "?" in label or names_answers(label)
    roles = [known_role(column.heading) for column in table.columns]
    placed = any(role in ("id", "time", "participant", "group") for role in roles)
    if first.heading in first.counts or (table.above > _MOST_TITLE_ROWS and len(roles) < 4):
        return False
    return (
        "text" in roles
        or any(asks(c.heading) or names_answers(c.heading) for c in table.columns)
        or (None in roles and placed)
    )


def _table(sheet: Sheet, settings: ExportSpec, named: Sequence[str]) -> Table:
    if sheet.headings is not None:
        numbered = zip(sheet.numbers or range(1, len(sheet.rows) + 1), sheet.rows, strict=True)
        columns = [
            Column(tidy(h.text), tag=h.tag, options=h.options, beside=h.beside)
            for h in sheet.headings
        ]
        table = _filled_in(columns, [(n, row) for n, row in numbered if any(row)], sheet, settings)
    else:
        blocks = read_blocks(sheet, settings) if settings.header_row is None else None
        table = blocks or read_polis(sheet, settings) or _under_a_header(sheet, settings, named)
    table = replace(
        table,
        layout=table.layout or sheet.layout,
        withheld=table.withheld or sheet.withheld,
        notes=(*sheet.notes, *table.notes),
        paragraphs=sheet.paragraphs,
    )
    table = table if table.layout else mark_tool(table)
    return replace(table, columns=find_stems(table.columns))


def _under_a_header(sheet: Sheet, settings: ExportSpec, named: Sequence[str]) -> Table:
    if settings.header_row is None and _has_a_column_a_person(sheet.rows):
        return _under_a_header(_turned_round(sheet), settings, named)
    numbered = [(number, row) for number, row in enumerate(sheet.rows, 1) if any(row)]
    if not numbered:
        return Table(settings)
    rows = [row for _, row in numbered]
    check_cells(max(map(len, rows)) * len(rows), settings.file)
    width = max(map(_used_width, rows))
    gaps = {n for n, (a, b) in enumerate(pairwise(numbered), 1) if b[0] > a[0] + 1}
    readings = Readings(rows, width, gaps, named)
    judged = settings.header_row is None
    if settings.header_row is None:
        header = readings.best()
    elif settings.header_row:
        above = sum(number < settings.header_row for number, _ in numbered)
        header = readings.best(min(above, len(rows) - 1))
    else:
        header = readings.headless()
    again = rows[header.start : header.end] if width > 1 else []  # as where files were joined
    body = [(number, row) for number, row in numbered[header.end :] if row not in again]
    notes = _header_notes(header, readings, numbered, judged)
    if len(body) > 1 and _is_total(body[-1][1]):
        notes.append(Note(f"Row {body.pop()[0]} was read as a total, not as a response."))
    table = _filled_in(header.columns, body, sheet, settings)
    flaw = _overflow(body, max(map(len, again), default=width), settings.file)
    if judged and not flaw and (cause := _flaw(table, header, readings, numbered, gaps)):
        flaw = Problem(settings.file, cause, _SET_HEADER)
    return replace(
        table,
        headless=not header.end,
        above=header.start,
        unexplained=flaw,
        notes=tuple(notes),
        withheld=sheet.withheld,
    )


def _used_width(row: list[str]) -> int:
    return next((len(row) - n for n, cell in enumerate(reversed(row)) if cell), 0)


def _filled_in(columns: list[Column], body: _Numbered, sheet: Sheet, settings: ExportSpec) -> Table:
    found = list(zip_longest(*(row for _, row in body), fillvalue=""))
    columns = columns + [Column("")] * (len(found) - len(columns))
    seen: Counter[str] = Counter()
    filled = []
    for index, column in enumerate(columns):
        values = found[index] if index < len(found) else ("",) * len(body)
        name = column.heading or f"Column {index + 1}"
        seen[match_key(name)] += 1
        key = name if seen[match_key(name)] == 1 else f"{name} ({seen[match_key(name)]})"
        if column.heading or any(values):
            hidden = index in sheet.hidden_columns
            filled.append(replace(column, values=values, key=key, hidden=hidden))
    # R writes NA for every gap, so that it is in column after column.
    gapped = sum("NA" in column.values for column in filled) > max(2, len(filled) // 4)
    numbers = [number for number, _ in body]
    not_asked = frozenset(("NaN", "NA") if gapped else ("NaN",))
    return Table(settings, numbers, tuple(filled), not_asked=not_asked)


def _header_notes(header: Header, readings: Readings, rows: _Numbered, judged: bool) -> list[Note]:
    first, notes = rows[header.start][0], []
    if header.start:
        asking = any("?" in cell for _, row in rows[: header.start] for cell in row)
        remedy = " If they are headings, set `header_row` under `exports`." if asking else ""
        notes.append(Note(f"The rows above row {first} were read as a title.{remedy}", asking))
    if header.has_units:
        number = rows[header.end - 1][0]
        notes.append(Note(f"Row {number} was read as units or labels, not as a response."))
    if judged and not header.end:
        remedy = f"If it is a heading, set `header_row: {first}` under `exports`."
        sure = readings.evidence(0, 1) and min(readings.evidence(0, 1)) < -LIKELY
        text = f"It has no headings, so row {first} was read as a response. {remedy}"
        notes.append(Note(text, doubt=not sure))
    elif (
        judged
        and len(header.columns) > 1
        and max(readings.evidence(header.start, header.end)) <= FAINT
    ):
        headings = quoted((column.heading for column in header.columns), 3)
        remedy = "If it is a response, set `header_row: 0` under `exports`."
        notes.append(doubt(f"Row {first} was read as headings: {headings}. {remedy}"))
    return notes


def _flaw(table: Table, header: Header, readings: Readings, rows: _Numbered, gaps: set[int]) -> str:
    """Why the reading does not explain the sheet, if it does not."""
    cells = sum(len(column.filled) for column in table.columns)
    stray = [c for c in table.columns if not c.heading and not all(map(NUMBER.fullmatch, c.sample))]
    first = readings.evidence(0, 1)
    half_headed = not header.end and len(header.columns) > 1 and min(first) >= LIKELY
    if half_headed or (len(stray) > 1 and sum(len(c.filled) for c in stray) * 4 > cells):
        return "No row heads its columns: under any reading, many cells have no heading."
    top = [row for _, row in rows[header.start : header.end]]
    for index in sorted(n for n in gaps if n > header.end and len(header.columns) > 1)[:_MOST_GAPS]:
        for place in (index, index + 1)[: 1 + (sum(map(bool, rows[index][1])) == 1)]:
            if place + 1 >= len(rows) or rows[place][1] in top:
                continue
            weights = readings.evidence(place, place + 1)
            if (
                len(weights) > 1
                and min(weights) >= 0
                and sum(weights) > max(1.2, len(weights) * 0.6)
            ):
                return f"It holds more than one table: row {rows[place][0]} has new headings."
    return ""


def _overflow(body: _Numbered, width: int, source: str) -> Problem | None:
    for number, row in body:
        if len(row) > width and any(row[width:]):
            cause = f"The row has {len(row)} cells, but there are {width} headings."
            remedy = "Put quotes around a cell that holds the separator, or add the heading."
            return Problem(source, cause, remedy, f"row {number}")
    return None


def _is_total(row: list[str]) -> bool:
    label, *rest = filter(None, row)
    figures = bool(rest) and all(NUMBER.fullmatch(cell) for cell in rest)
    word = label.casefold().rstrip(":")
    return figures and word in (TOTALS if label == row[0] else ("total", "totals"))


def _has_a_column_a_person(grid: Grid) -> bool:
    """Names across the top, and questions down the side."""
    if not 1 < len(grid) <= _MOST_QUESTIONS or len(grid[0]) < 3:
        return False
    if any(map(known_role, grid[0][1:])):
        return False
    side = [row[0] for row in grid[1:] if row and row[0]]
    return sum(map(asks, side)) * 2 > len(side) and are_people(filter(None, grid[0][1:]))


def _turned_round(sheet: Sheet) -> Sheet:
    rows = [list(column) for column in zip_longest(*sheet.rows, fillvalue="")]
    rows[0][0] = "participant"
    return Sheet(
        rows,
        hidden_columns=frozenset(number - 1 for number in sheet.withheld),
        withheld={index + 1: Withheld.HIDDEN for index in sheet.hidden_columns},
    )
