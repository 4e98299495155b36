import errno
import itertools
import subprocess
import sys
from pathlib import Path

import pytest

from reportgen.errors import InputError, ReportgenError
from reportgen.output.folders import MANIFEST, claim, is_intact, replace_folders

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
