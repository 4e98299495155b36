"""Sizes past which an export is refused. All are far above real use."""

from reportgen.errors import InputError, Problem

MAX_FILE_BYTES = 500_000_000  # also of a workbook once unpacked
MAX_CELLS = 50_000_000  # rows times columns
MAX_RESPONSE = 100_000  # characters
MAX_DOCUMENT = 500_000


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
