"""Excel and OpenDocument workbooks to grids."""

import io
import zipfile
from datetime import datetime

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.limits import MAX_FILE_BYTES, check_cells, too_many_cells
from reportgen.intake.formats.table import Grid

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # what Office calls the locked contents


def read_workbook(data: bytes, source: str) -> tuple[dict[str, Grid], set[str]]:
    """Each sheet by name, and the names of those that are hidden."""
    try:
        _check_unpacked_size(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            check_cells((last_row + 1) * (last_column + 1), source)
            rows = sheet.to_python(skip_empty_area=False)
            grids[name] = [[_as_text(cell) for cell in row] for row in rows]
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            remedy = "Open it, and save a copy with no password."
            raise InputError(Problem(source, "The workbook is encrypted.", remedy)) from None
        if "Cell limit" in str(error):
            raise too_many_cells(source) from None
        cause = "It is not a whole workbook: it may be cut short, encrypted or of another format."
        remedy = "Download it again, or open it and save it as .xlsx or .csv."
        raise InputError(Problem(source, cause, remedy)) from None
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    return grids, hidden


def _check_unpacked_size(data: bytes, source: str) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_FILE_BYTES:
            cause = f"Unpacked, it is over the limit of {MAX_FILE_BYTES // 1_000_000} MB."
            raise InputError(Problem(source, cause, "Save the responses alone as a new file."))


def _as_text(cell: object) -> str:
    """As a spreadsheet shows it: 7, not 7.0."""
    if isinstance(cell, str):
        return cell.replace("_x000D_", "").strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    return str(cell)
