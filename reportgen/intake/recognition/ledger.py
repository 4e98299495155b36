"""response-ids.txt: each id that the workshop has given out, with its answer's fingerprint."""

import re
import stat
from pathlib import Path
from typing import TypeAlias

from reportgen.errors import InputError, Problem
from reportgen.intake.recognition.fingerprints import AUTHOR_DIGITS, Fingerprint
from reportgen.project.files import write_whole
from reportgen.project.inputs import LEDGER_FILE

Ledger: TypeAlias = dict[str, Fingerprint]  # by id

_HEADING = """\
# Written by reportgen, so that a response keeps its id when its export changes. Keep it with
# project.yaml, and as private as the exports: a guess at an answer can be checked against it.
"""
_SKETCH = re.compile(r"[A-Za-z0-9+/]{43}=")


def load_ledger(folder: Path) -> Ledger:
    path, ledger = folder / LEDGER_FILE, {}
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    for number, line in enumerate(text.split("\n"), 1):
        if not line or line.startswith("#"):
            continue
        name, *fields = line.split("\t")
        if len(fields) != len(Fingerprint._fields) or not _SKETCH.fullmatch(fields[-1]):
            remedy = "Restore the file from a copy, or delete this line."
            raise InputError(Problem(LEDGER_FILE, "It is damaged.", remedy, f"line {number}"))
        fingerprint = Fingerprint(*fields)
        # Version 0.3 kept the whole of the author's checksum.
        ledger[name] = fingerprint._replace(author=fingerprint.author[:AUTHOR_DIGITS])
    return ledger


def save_ledger(folder: Path, ledger: Ledger) -> None:
    path = folder / LEDGER_FILE
    lines = ("\t".join((name, *fingerprint)) + "\n" for name, fingerprint in ledger.items())
    content = "".join([_HEADING, *lines]).encode(errors="replace")
    if ledger and not (path.exists() and path.read_bytes() == content):
        write_whole(path, content, mode=stat.S_IRUSR | stat.S_IWUSR)
