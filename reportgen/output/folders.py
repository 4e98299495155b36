"""Replacing a report whole, and never a file that somebody else put there."""

import json
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.language.models import Progress
from reportgen.project.inputs import CACHE

MANIFEST = ".reportgen-files.json"  # marks a folder as ours, and lists what in it is ours
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # left by file managers in any folder

Files = Mapping[str, bytes]


@contextmanager
def reserved(workshop: Path, progress: Progress) -> Iterator[None]:
    """Hold a workshop's `site/` and `tables/` for one build."""
    from filelock import FileLock

    with FileLock(workshop / CACHE / "build.lock"):
        claim(workshop / "site")
        claim(workshop / "tables")
        yield


def replace_folders(contents: Mapping[Path, Files]) -> None:
    """Give each folder its files. All are written aside first, then renamed into place."""
    contents = {folder.resolve(): files for folder, files in contents.items()}
    try:
        for folder in contents:
            claim(folder)
        with ExitStack() as cleaning:
            for folder, files in contents.items():
                cleaning.callback(shutil.rmtree, _aside(folder, "new"), ignore_errors=True)
                _stage(folder, files)
            with ExitStack() as undoing:
                for folder in contents:
                    if folder.exists():
                        _rename(folder, _aside(folder, "old"), undoing)
                    _rename(_aside(folder, "new"), folder, undoing)
                undoing.pop_all()
            for folder in contents:
                shutil.rmtree(_aside(folder, "old"), ignore_errors=True)
    except OSError as error:
        raise unwritten(error) from error


def unwritten(cause: Exception) -> ReportgenError:
    return ReportgenError(
        f"The report could not be written: {cause}. The last one is unchanged. Check that "
        "the disk has room and that no program, such as Excel, has one of its files open."
    )


def claim(folder: Path) -> None:
    """Refuse a folder that is not ours, and tidy up after a build that was killed."""
    folder = folder.resolve()
    if _aside(folder, "old").is_dir() and not folder.exists():
        _aside(folder, "old").rename(folder)
    for leftover in "old", "new":
        shutil.rmtree(_aside(folder, leftover), ignore_errors=True)
    if folder.exists() and _manifest(folder) is None and not _is_empty(folder):
        cause = "It exists, and reportgen did not make it."
        raise InputError(Problem(str(folder), cause, "Move or rename it, then build again."))


def is_intact(folder: Path) -> bool:
    """Whether every file that was written to `folder` is still there, unchanged."""
    manifest = _manifest(folder)
    return manifest is not None and manifest == {
        name: zlib.crc32(path.read_bytes())
        for name, path in _walk(folder)
        if name in manifest and path.is_file()
    }


def _stage(folder: Path, files: Files) -> None:
    staged = _aside(folder, "new")
    manifest = json.dumps({name: zlib.crc32(data) for name, data in sorted(files.items())})
    for name, data in {**files, MANIFEST: manifest.encode()}.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
    ours = {*(_manifest(folder) or ()), MANIFEST}
    for name, path in _walk(folder):
        if name in ours:
            continue
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                (staged / name).mkdir(parents=True, exist_ok=True)
        elif (staged / name).exists():
            cause = "The report needs this name, but reportgen did not write this file."
            raise InputError(Problem(str(path), cause, "Move or rename it, then build again."))
        else:
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, staged / name, follow_symlinks=False)


def _rename(source: Path, target: Path, undoing: ExitStack) -> None:
    source.rename(target)
    undoing.callback(target.rename, source)


def _aside(folder: Path, which: str) -> Path:
    return folder.with_name(f".reportgen-{which}-{folder.name}")


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and all(path.name in _CLUTTER for path in folder.iterdir())


def _walk(folder: Path) -> Iterator[tuple[str, Path]]:
    return ((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*"))


def _manifest(folder: Path) -> dict[str, int] | None:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
