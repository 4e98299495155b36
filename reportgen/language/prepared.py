"""Models in the form that loads fastest, made once and kept in the user's cache."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from reportgen.errors import InputError
from reportgen.locations import user_cache
from reportgen.project.files import write_whole


def prepared(name: str, make: Callable[[], bytes]) -> Path:
    """A file of what `make` gives. The name must change whenever that would.

    The file's name records its size and time, so one that has been altered is made again.
    """
    folder = user_cache() / "prepared"
    for path in folder.glob(f"{name}.*"):
        with suppress(OSError):
            if path.name == _stamped(name, path):
                return path
    content = make()
    try:
        return _save(folder, name, content)
    except (OSError, InputError):  # the cache is full or read-only: keep it for this run only
        temporary = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return _save(Path(temporary), name, content)


def code_version(*files: Path) -> str:
    """For a name that must change with these files."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _save(folder: Path, name: str, content: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        draft = Path(drafts, name)
        write_whole(draft, content)
        return draft.replace(folder / _stamped(name, draft))


def _stamped(name: str, path: Path) -> str:
    status = path.stat()
    return f"{name}.{status.st_size}-{status.st_mtime_ns}"
