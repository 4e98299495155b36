"""What the last build was made from, so that a build with nothing to do can say so at once."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from reportgen.errors import InputError
from reportgen.locations import installation
from reportgen.output.folders import MANIFEST, is_intact
from reportgen.project.files import write_whole
from reportgen.project.inputs import CACHE, HANDOUTS, LEDGER_FILE

_LARGE = 100_000_000  # bytes; hashing more would hold up the refusal of a file that is too big


def fingerprint(folder: Path, inputs: Iterable[Path]) -> str:
    """Changes with the content of any input, with reportgen itself, and with its libraries."""
    digest = hashlib.sha256(installation().encode())
    for path in inputs:
        digest.update(ascii((str(path).removeprefix(str(folder)), _content(path))).encode())
    return digest.hexdigest()


def write_receipt(folder: Path, made_from: str, summary: Sequence[str]) -> None:
    with suppress(OSError, InputError):  # without it, the next build merely does the work again
        receipt = {"seal": _seal(folder, made_from, summary), "summary": summary}
        write_whole(folder / CACHE / "receipt.json", json.dumps(receipt).encode())


def read_receipt(folder: Path, made_from: str) -> list[str] | None:
    """The last build's summary, if it had this fingerprint and its output is untouched."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        receipt = json.loads((folder / CACHE / "receipt.json").read_bytes())
        same = receipt["seal"] == _seal(folder, made_from, receipt["summary"])
        if same and is_intact(folder / "site") and is_intact(folder / "tables"):
            return list(receipt["summary"])
    return None


def _content(path: Path) -> object:
    """Something that changes with the file's content."""
    with suppress(OSError):  # such as Excel's lock file; if it matters, reading will say so
        if (stat := path.stat()).st_size > _LARGE:
            return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return None


def _seal(folder: Path, made_from: str, summary: Sequence[str]) -> str:
    """A checksum of the inputs' fingerprint and of all that the build left behind."""
    manifests = [(folder / name / MANIFEST).read_bytes() for name in ("site", "tables")]
    ledger = _content(folder / LEDGER_FILE)  # an input, but as the build itself left it
    # Word and LibreOffice keep a lock, whose name begins with one of these, beside an open file.
    handouts = [
        (path.name, _content(path)) for path in sorted((folder / HANDOUTS).glob("[!.~]*.*x"))
    ]
    sealed = made_from, list(summary), manifests, ledger, handouts
    return hashlib.sha256(ascii(sealed).encode()).hexdigest()
