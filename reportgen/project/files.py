"""Reading, decoding and safely writing the user's files, with errors that say what to do."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from reportgen.errors import InputError, Problem

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is used
# Nearly any bytes decode as Windows-1252, so that reading is refused if it gives what Western text
# never holds. Neither this library nor chardet refuses those while still reading what Excel saves.
_NOT_WESTERN = re.compile(
    r"[ÂÃÄÅÐÑ][\xa1-\xbf\u0152-\u2122]|[âðï][\xa0-\xbf\u0152-\u2122]{2}|Ã\xa0"  # broken UTF-8
    r"|[ƒ‡ˆ‰˜ŽŸ¤¦¨¯¸]|[a-z][À-ÖØ-ÞŠ]"  # rare signs, or a capital inside a word: Mac Roman or DOS
    r"|[A-Za-z][³¹¿¾¥§][a-z]|ì[a-z]|õ[a-df-z]|ø[íá]|œ[cæm]"  # Central European letters
    r"|[à-ÿ]{4}"  # Cyrillic or Greek
)
_REMEDY = "Save it as UTF-8. For an export, you can instead give its `encoding` under `exports`."


def read_bytes(path: Path, name: str, limit: int) -> bytes:
    """The file's content, if it has at most `limit` bytes. `name` is what messages call it."""
    try:
        if path.stat().st_size > limit:
            cause = f"It is larger than the limit of {limit // 1_000_000} MB."
            raise InputError(Problem(name, cause, "Split it, or remove what is not needed."))
        return path.read_bytes()
    except OSError as error:
        cause = f"It cannot be opened: {error.strerror}."
        remedy = "Check that it is there, and close any program that has it open."
        raise InputError(Problem(name, cause, remedy)) from None


def write_whole(path: Path, content: bytes, *, mode: int | None = None) -> None:
    """Once this returns, the content is on the disk. Until then, the old content is, whole.

    Without a `mode`, the file keeps the permissions that it has.
    """
    path = path.resolve()  # so that a link stays one
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(Problem(path.name, "It is read-only.", "Make it writable."))
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            if mode is not None:
                partial.chmod(mode)
            elif path.exists():
                shutil.copymode(path, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        cause = f"It could not be written: {error.strerror}."
        remedy = "Check the disk, and close any program that has it open."
        raise InputError(Problem(path.name, cause, remedy)) from None


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    # With the library's own threshold and ranking, short texts rich in symbols are misread.
    allowed = [encoding] if encoding else _ENCODINGS
    found = from_bytes(data, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False)
    matches = [each for each in found if encoding or each.encoding in _ENCODINGS]
    if not matches:
        raise InputError(Problem(name, "It is not readable text.", _REMEDY))
    match = matches[0] if encoding else min(matches, key=lambda m: _ENCODINGS.index(m.encoding))
    text = str(match)
    if not encoding and match.encoding == "cp1252" and (odd := _NOT_WESTERN.search(text)):
        shown = " ".join(text[max(0, odd.start() - 12) : odd.end() + 12].split())
        cause = f'It is not whole UTF-8, and as Windows-1252 it would read "{shown}".'
        line = text.count("\n", 0, odd.start()) + 1
        raise InputError(Problem(name, cause, _REMEDY, f"line {line}"))
    return text, match.encoding
