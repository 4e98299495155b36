"""Excel and OpenDocument workbooks to grids."""

import io
from datetime import datetime

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.hidden_cells import find_hidden
from reportgen.intake.formats.sheet import Sheet, Withheld
from reportgen.intake.limits import DAMAGED, check_cells, check_unpacked_size, too_many_cells
from reportgen.intake.notes import doubt

_UNSEEN = "In this format, hidden rows and columns are read like any others. Save it as .xlsx."
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # what Office calls the locked contents


def read_workbook(data: bytes, source: str) -> list[Sheet]:
    try:
        check_unpacked_size(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            check_cells((last_row + 1) * (last_column + 1), source)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            grids[name] = [[_as_text(cell) for cell in row] for row in rows]
        concealed = find_hidden(data)
    except (CalamineError, *DAMAGED) as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            remedy = "Open it, and save a copy with no password."
            raise InputError(Problem(source, "The workbook is encrypted.", remedy)) from None
        if "Cell limit" in str(error):
            raise too_many_cells(source) from None
        cause = "It is not a whole workbook: it may be cut short, encrypted or of another format."
        remedy = "Download it again, or open it and save it as .xlsx or .csv."
        raise InputError(Problem(source, cause, remedy)) from None
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    notes = (doubt(_UNSEEN),) if source.lower().endswith((".xls", ".xlsb")) else ()
    return [
        Sheet(
            grid,
            name,
            hidden=name in hidden,
            notes=notes,
            hidden_columns=frozenset(n for n in range(len(grid[0]) if grid else 0) if n in columns),
            withheld={n + 1: Withheld.HIDDEN for n in range(len(grid)) if n in rows_hidden},
        )
        for name, grid in grids.items()
        for rows_hidden, columns in [concealed.get(name, (set(), set()))]
    ]


def _as_text(cell: object) -> str:
    """As a spreadsheet shows it: 7, not 7.0."""
    if isinstance(cell, str):
        return cell.replace("_x000D_", "").strip()
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    return str(cell)
