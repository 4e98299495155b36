"""Sizes past which an export is refused. All are far above real use."""

import io
import zipfile
import zlib

from reportgen.errors import InputError, Problem

MAX_FILE_BYTES = 500_000_000  # also of a workbook once unpacked
MAX_CELLS = 50_000_000  # rows times columns
MAX_RESPONSE = 100_000  # characters
MAX_DOCUMENT = 500_000

# What opening a damaged archive, or parsing the XML inside it, can raise.
DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    KeyError,
    ValueError,
    SyntaxError,
    RuntimeError,
)


def check_unpacked_size(data: bytes, source: str) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_FILE_BYTES:
            cause = f"Unpacked, it is over the limit of {MAX_FILE_BYTES // 1_000_000} MB."
            raise InputError(Problem(source, cause, "Save the responses alone as a new file."))


def check_cells(count: int, source: str) -> None:
    if count > MAX_CELLS:
        raise too_many_cells(source)


def too_many_cells(source: str) -> InputError:
    cause = f"Its rows and columns span more than the limit of {MAX_CELLS:,} cells."
    return InputError(Problem(source, cause, "Delete stray cells far from the responses."))


def check_length(text: str, limit: int, source: str, place: str = "") -> None:
    if len(text) > limit:
        cause = f"A response has {len(text):,} characters, and the limit is {limit:,}."
        raise InputError(Problem(source, cause, "Shorten it, or split it in parts.", place))
