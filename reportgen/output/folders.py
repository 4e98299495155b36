"""Replacing site/ and tables/ whole, so that a failure leaves the last report as it was.

A file that reportgen did not write is never lost, and nothing is opened to more people than before.
"""

import errno
import json
import os
import shutil
import stat
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.progress import Progress
from reportgen.project.inputs import CACHE

MANIFEST = ".reportgen-files.json"  # marks a folder as ours, and lists what in it is ours
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # left by file managers in any folder
_PRIVATE = "tables"  # the folder that, like the cache, holds what people wrote, unmasked
_EDITABLE = (".xlsx", ".docx", ".pptx")  # a change to one of these is work, not damage
_HELD_OPEN = (5, 32, 33)  # Windows' errors for a file that another program has open
_PAUSES = (0.05, 0.1, 0.25, 0.5, 1, 1, 2)  # seconds, for a virus scanner to let go

Files = Mapping[str, bytes]


@contextmanager
def reserved(workshop: Path, progress: Progress) -> Iterator[None]:
    """Hold a workshop's `site/` and `tables/` for one build, or say at once why it cannot write."""
    from filelock import FileLock, Timeout

    _require_access(workshop)
    lock = FileLock(private_cache(workshop) / "build.lock")
    _require_access(Path(lock.lock_file))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another build of this folder to finish", 0, 0)
        held = lock.acquire()
    with held:
        claim(workshop / "site")
        claim(workshop / "tables")
        yield


def private_cache(workshop: Path) -> Path:
    """The workshop's cache folder, made if need be, for its owner only."""
    cache = workshop / CACHE
    _require_access(cache if os.path.lexists(cache) else workshop)
    cache.mkdir(stat.S_IRWXU, exist_ok=True)
    _restrict(cache, stat.S_IRWXU)
    return cache


def replace_folders(contents: Mapping[Path, Files]) -> None:
    """Give each folder its files. All are written aside first, then renamed into place."""
    private = {folder.resolve() for folder in contents if folder.name == _PRIVATE}
    contents = {folder.resolve(): files for folder, files in contents.items()}
    try:
        for folder in contents:
            claim(folder)
        with ExitStack() as cleaning:
            for folder, files in contents.items():
                cleaning.callback(_remove, _aside(folder, "new"))
                _stage(folder, files, folder in private)
            with ExitStack() as undoing:  # if any rename fails, those before it are reversed
                for folder in contents:
                    if folder.exists():
                        _rename(folder, _aside(folder, "old"))
                        undoing.callback(_rename, _aside(folder, "old"), folder)
                    _rename(_aside(folder, "new"), folder)
                    undoing.callback(_rename, folder, _aside(folder, "new"))
                undoing.pop_all()
            for folder in contents:
                _remove(_aside(folder, "old"))
    except OSError as error:
        raise unwritten(error) from error


def unwritten(cause: BaseException) -> ReportgenError:
    """The error to show for a failed write, with a remedy that fits it."""
    number = getattr(cause, "errno", None)
    if _is_held_open(cause):
        remedy = "Close any program, such as Excel or a browser, that has one of its files open."
    elif number in (errno.EACCES, errno.EPERM, errno.EROFS):
        remedy = "That place is read-only for you. Make it writable, then build again."
    elif number in (errno.ENOSPC, errno.EDQUOT):
        remedy = "Make room on the disk, then build again."
    else:
        remedy = "Check the disk or network drive that it is on, then build again."
    return ReportgenError(
        f"The report could not be written: {cause}. The last one is unchanged. {remedy}"
    )


def claim(folder: Path) -> None:
    """Refuse a folder that is not ours to replace, and tidy up after a build that was killed."""
    folder = folder.resolve()
    if _aside(folder, "old").is_dir() and not folder.exists():
        _rename(_aside(folder, "old"), folder)
    for leftover in _aside(folder, "old"), _aside(folder, "new"):
        _remove(leftover)
        if leftover.exists():
            cause = "An earlier build left it, and it is open in a program or is another user's."
            raise InputError(Problem(str(leftover), cause, "Delete it, then build again."))
    _require_access(folder.parent)
    _require_access(folder)
    for _, path in _walk(folder):
        if path.is_dir() and not path.is_symlink():
            _require_access(path)
    manifest = _manifest(folder)
    if folder.exists() and manifest is None and not _is_empty(folder):
        cause = "It exists, and reportgen did not make it."
        raise InputError(Problem(str(folder), cause, "Move or rename it, then build again."))
    for name, checksum in (manifest or {}).items():
        path = folder / name
        if name.endswith(_EDITABLE) and path.is_file() and _checksum(path) != checksum:
            cause = "It has been edited since reportgen wrote it, and a build would replace it."
            remedy = "Rename it to keep the changes, or delete it. Then build again."
            raise InputError(Problem(str(path), cause, remedy))


def is_intact(folder: Path) -> bool:
    """Whether every file that was written to `folder` is still there, unchanged."""
    manifest = _manifest(folder)
    return manifest is not None and manifest == {
        name: _checksum(path) for name, path in _walk(folder) if name in manifest and path.is_file()
    }


def _stage(folder: Path, files: Files, private: bool) -> None:
    """Write the new folder beside the old one, with the old one's permissions."""
    staged = _aside(folder, "new")
    staged.mkdir(stat.S_IRWXU if private else 0o777, parents=True)
    if folder.exists():  # before it holds anything
        with suppress(OSError):
            shutil.copystat(folder, staged)  # with its access list, on Linux
        _keep_permissions(folder, staged)
    if private:
        _restrict(staged, stat.S_IRWXU)

    manifest = json.dumps({name: zlib.crc32(data) for name, data in sorted(files.items())})
    for name, data in {**files, MANIFEST: manifest.encode()}.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
        if private:  # so that a copy made elsewhere is private too
            _restrict(staged / name, stat.S_IRWXU)
    _copy_users_files(folder, staged)
    for name, path in _walk(folder):
        if not path.is_symlink() and (staged / name).exists():
            _keep_permissions(path, staged / name)


def _copy_users_files(folder: Path, staged: Path) -> None:
    """Carry over whatever somebody added to the old folder."""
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


def _keep_permissions(old: Path, new: Path) -> None:
    """Open `new` to nobody who could not open `old`."""
    was = old.stat()
    allowed = was.st_mode if old.is_dir() == new.is_dir() else was.st_mode | stat.S_IRWXU
    if was.st_gid != new.stat().st_gid:
        try:
            os.chown(new, -1, was.st_gid)
        except OSError:  # then what the old group was allowed must not pass to another
            allowed &= ~stat.S_IRWXG
    _restrict(new, allowed)


def _restrict(path: Path, allowed: int) -> None:
    """Take away any permission that is not among the bits of `allowed`."""
    mode = stat.S_IMODE(path.stat().st_mode)
    if mode & ~allowed:
        with suppress(OSError):  # a memory stick or a network drive may have no permissions
            path.chmod(mode & allowed)


def _require_access(path: Path) -> None:
    needed = os.R_OK | os.W_OK | (os.X_OK if path.is_dir() else 0)
    if path.exists() and not os.access(path, needed):
        if os.access(path, os.R_OK):
            cause = "It is read-only for you, and reportgen has to write there."
            remedy = "Make it writable, or work on a copy of the workshop folder."
        else:
            cause = "You may not open it. It may be private to the user who last built here."
            remedy = "Build as its owner, or work on a copy of the workshop folder."
        raise InputError(Problem(str(path), cause, remedy))


def _rename(source: Path, target: Path) -> None:
    for pause in *_PAUSES, None:
        try:
            source.rename(target)
            return
        except OSError as error:
            if pause is None or not _is_held_open(error):
                raise
            time.sleep(pause)


def _is_held_open(error: BaseException) -> bool:
    return getattr(error, "winerror", None) in _HELD_OPEN


def _remove(folder: Path) -> None:
    """Delete what can be deleted of a folder that was set aside, even if it is read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for path in folder, *folder.rglob("*"):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _aside(folder: Path, which: str) -> Path:
    """Where the "new" folder is written, or the "old" one is kept, while they are swapped."""
    return folder.with_name(f".reportgen-{which}-{folder.name}")


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and all(path.name in _CLUTTER for path in folder.iterdir())


def _walk(folder: Path) -> Iterator[tuple[str, Path]]:
    return ((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*"))


def _manifest(folder: Path) -> dict[str, int] | None:
    """The checksum of each file that reportgen wrote there, or None if the folder is not ours."""
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
