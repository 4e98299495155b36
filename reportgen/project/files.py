"""The user's files as bytes and text."""

from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from reportgen.errors import InputError, Problem

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is used


def read_bytes(path: Path, name: str, limit: int) -> bytes:
    """`name` is what messages call the file."""
    try:
        if path.stat().st_size > limit:
            cause = f"It is larger than the limit of {limit // 1_000_000} MB."
            raise InputError(Problem(name, cause, "Split it, or remove what is not needed."))
        return path.read_bytes()
    except OSError as error:
        cause = f"It cannot be opened: {error.strerror}."
        remedy = "Check that it is there, and close any program that has it open."
        raise InputError(Problem(name, cause, remedy)) from None


def decode(data: bytes, name: str) -> str:
    # With the library's own threshold and ranking, short texts rich in symbols are misread.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not found:
        raise InputError(Problem(name, "It is not readable text.", "Save it as UTF-8."))
    return str(min(found, key=lambda match: _ENCODINGS.index(match.encoding)))
