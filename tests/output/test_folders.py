import errno
import itertools
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

from reportgen.errors import InputError, ReportgenError
from reportgen.output.folders import MANIFEST, claim, is_intact, replace_folders, reserved

OLD = {"index.html": b"old", "pages/gone.html": b"old"}
NEW = {"index.html": b"new", "pages/added.html": b"new"}


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_our_stale_files_go_and_other_peoples_stay(tmp_path):
    site = tmp_path / "site"
    replace_folders({site: OLD})
    (site / "pages" / "notes.txt").write_bytes(b"mine")
    (site / "drafts").mkdir()
    for _ in range(2):
        replace_folders({site: NEW})
    assert read(site) == NEW | {"pages/notes.txt": b"mine"}
    assert (site / "drafts").is_dir()
    assert list(tmp_path.iterdir()) == [site]


def test_a_folder_or_file_that_is_not_ours_is_refused(tmp_path):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match="did not make it"):
        replace_folders({tmp_path / "theirs": NEW})
    replace_folders({tmp_path / "ours": OLD})
    (tmp_path / "ours" / "pages" / "added.html").write_bytes(b"mine")
    with pytest.raises(InputError, match="did not write this file"):
        replace_folders({tmp_path / "ours": NEW})
    assert read(tmp_path / "theirs") == {"index.html": b"mine"}
    assert read(tmp_path / "ours") == OLD | {"pages/added.html": b"mine"}


def test_intact_notices_edits_and_deletions(tmp_path):
    replace_folders({tmp_path: OLD})
    assert is_intact(tmp_path)
    (tmp_path / "index.html").write_bytes(b"odd")
    assert not is_intact(tmp_path)
    (tmp_path / "index.html").unlink()
    assert not is_intact(tmp_path)


@pytest.mark.parametrize(
    ("step", "failing"),
    [*(("write_bytes", n) for n in range(6)), *(("rename", n) for n in range(4))],
)
def test_a_full_disk_or_open_file_at_any_step_changes_nothing(tmp_path, monkeypatch, step, failing):
    folders = [tmp_path / "site", tmp_path / "tables"]
    replace_folders(dict.fromkeys(folders, OLD))
    calls, real = itertools.count(), getattr(Path, step)

    def flaky(*arguments):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, step, flaky)
    with pytest.raises(ReportgenError, match="No space left"):
        replace_folders(dict.fromkeys(folders, NEW))
    assert [read(folder) for folder in folders] == [OLD, OLD]
    assert sorted(tmp_path.iterdir()) == folders


KILLED = f"""
import os, sys, itertools, pathlib
from reportgen.output.folders import replace_folders
steps = itertools.count()
def die(event, _):
    if event in ("open", "os.rename", "os.remove") and next(steps) == int(sys.argv[2]):
        os._exit(9)
sys.addaudithook(die)
replace_folders({{pathlib.Path(sys.argv[1]): {NEW}}})
"""


def test_a_kill_at_every_step_leaves_a_whole_report(tmp_path):
    site = tmp_path / "site"
    seen = []
    for step in itertools.count():
        replace_folders({site: OLD})
        status = subprocess.run([sys.executable, "-c", KILLED, site, str(step)]).returncode
        if not site.exists():  # between the two renames
            claim(site)
        seen.append(read(site))
        if status == 0:
            break
    assert len(seen) > 8
    assert seen == [OLD] * seen.count(OLD) + [NEW] * seen.count(NEW)


def build(workshop, files=NEW, progress=print):
    with reserved(workshop, progress):
        replace_folders({workshop / "site": files, workshop / "tables": {"report.xlsx": b"ours"}})


def test_an_edited_workbook_stops_the_build_until_it_is_renamed(tmp_path):
    build(tmp_path, OLD)
    book = tmp_path / "tables" / "report.xlsx"
    with reserved(tmp_path, print), pytest.raises(InputError, match="has been edited"):
        book.write_bytes(b"saved while the build ran")
        replace_folders({tmp_path / "site": NEW, book.parent: {book.name: b"ours"}})
    with pytest.raises(InputError, match="has been edited"), reserved(tmp_path, print):
        pytest.fail("the work began")
    assert read(tmp_path / "site") == OLD
    book.rename(book.with_name("mine.xlsx"))
    build(tmp_path)
    assert read(book.parent) == {"mine.xlsx": b"saved while the build ran", book.name: b"ours"}


def test_a_second_build_says_that_it_waits(tmp_path):
    said, waiting = [], threading.Event()

    def progress(task, *_):
        said.append(task)
        waiting.set()

    second = threading.Thread(target=build, args=(tmp_path, NEW, progress))
    with reserved(tmp_path, progress):
        assert not said
        second.start()
        assert waiting.wait(30)
        assert not (tmp_path / "site").exists()
    second.join()
    assert said == ["Waiting for another build of this folder to finish"]
    assert read(tmp_path / "site") == NEW


@pytest.mark.parametrize(("refusals", "ends_as"), [(3, NEW), (1000, OLD)])
def test_a_rename_waits_for_windows_to_let_go(tmp_path, monkeypatch, refusals, ends_as):
    build(tmp_path, OLD)
    calls, real = itertools.count(), Path.rename

    def held(source, target):
        if source.name == "tables" and next(calls) < refusals:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        return real(source, target)

    monkeypatch.setattr(Path, "rename", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if ends_as == OLD:
        with pytest.raises(ReportgenError, match="Close any program"):
            build(tmp_path)
    else:
        build(tmp_path)
    assert read(tmp_path / "site") == ends_as


NOBODY = 65534


@pytest.fixture
def workshop():
    """A folder of an ordinary user's, who runs the test: root may write anywhere."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    import filelock  # noqa: F401  # that user may be unable to read the libraries

    is_root, umask = os.getuid() == 0, os.umask(0o022)
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        if is_root:
            for path in Path(folder), *Path(folder).rglob("*"):
                os.chown(path, NOBODY, 0)
            os.setresuid(NOBODY, NOBODY, 0)
        try:
            yield Path(folder)
        finally:
            os.umask(umask)
            if is_root:
                os.setresuid(0, 0, 0)


def modes(folder, *names):
    return [(folder / name).stat().st_mode & 0o777 for name in names]


def test_the_originals_are_for_their_owner_only(workshop):
    names = "tables", "tables/report.xlsx", ".reportgen", "site", "site/index.html"
    assert modes(workshop, *names) == [0o700, 0o600, 0o700, 0o755, 0o644]
    for name in names[:3]:
        (workshop / name).chmod(0o755)
    build(workshop)
    assert modes(workshop, *names) == [0o700, 0o600, 0o700, 0o755, 0o644]


def test_a_rebuild_keeps_stricter_permissions(workshop):
    strict = {"site": 0o750, "site/pages": 0o700, "site/index.html": 0o600}
    strict["tables/report.xlsx"] = 0o400
    for name, mode in strict.items():
        (workshop / name).chmod(mode)
    build(workshop)
    assert modes(workshop, *strict) == list(strict.values())


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="gives a folder away")
def test_a_site_shared_with_one_group_stays_with_that_group(tmp_path):
    build(tmp_path)
    os.chown(tmp_path / "site", -1, 4321)
    build(tmp_path)
    assert (tmp_path / "site").stat().st_gid == 4321


@pytest.mark.parametrize(
    "name", [".", "site", "site/pages", "tables", ".reportgen", ".reportgen/build.lock"]
)
@pytest.mark.parametrize(("mode", "cause"), [(0o500, "read-only"), (0, "may not open")])
def test_a_read_only_place_is_named_and_wedges_nothing(workshop, name, mode, cause):
    (workshop / name).touch()
    (workshop / name).chmod(mode)
    with pytest.raises(InputError, match=cause) as refusal:
        build(workshop, OLD)
    assert refusal.value.problems[0].file == str(workshop / name)
    (workshop / name).chmod(0o700)
    assert read(workshop / "site") == NEW
    build(workshop, OLD)
    assert read(workshop / "site") == OLD
    assert sorted(path.name for path in workshop.iterdir()) == [".reportgen", "site", "tables"]


def test_a_read_only_leftover_is_cleared(workshop):
    leftover = workshop / ".reportgen-old-site"
    (leftover / "pages").mkdir(parents=True)
    (leftover / "pages" / "a.html").touch(0o444)
    (leftover / "pages").chmod(0o555)
    leftover.chmod(0o555)
    build(workshop, OLD)
    assert not leftover.exists()
