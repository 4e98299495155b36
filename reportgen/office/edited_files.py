"""Saving hand-outs, which are made to be edited, without ever overwriting an edit."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from reportgen.project.files import write_whole
from reportgen.project.inputs import HANDOUTS

RECORD = ".reportgen-handouts.json"  # the digest of each file as it was written


def save_handouts(home: Path, files: Mapping[str, bytes]) -> dict[str, Path]:
    """Where each file went: under its name or, if that file was edited, `report-2` and so on."""
    written, places = _record(home), {}
    for name, content in files.items():
        places[name] = _free_place(home / name, _digest(content), written)
        _write(places[name], content, written)
    refresh(home, files)  # an earlier `report-2` must not stay behind
    return places


def has_handouts(home: Path) -> bool:
    return bool(_handouts(home))


def refresh(home: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """The names of the files that were out of date: those now replaced, and those with edits."""
    written, replaced, edited = _record(home), [], []
    by_kind = {Path(name).suffix: content for name, content in files.items()}
    for path in _handouts(home):
        content, now = by_kind.get(path.suffix), _digest(path.read_bytes())
        if content is None or _digest(content) in (now, written.get(path.name)):
            continue
        if now == written.get(path.name):
            _write(path, content, written)
            replaced.append(path.name)
        else:
            edited.append(path.name)
    return replaced, edited


def say_it_was_edited(name: str) -> str:
    return (
        f"{HANDOUTS}/{name} was edited, so it is left as it is. It may quote what is now excluded "
        "or masked: check it, or make the hand-outs again."
    )


def _handouts(home: Path) -> list[Path]:
    """With any copies that were saved under other names, but not Word's lock files."""
    paths = sorted([*home.glob("*.docx"), *home.glob("*.pptx")])
    return [path for path in paths if path.is_file() and not path.name.startswith("~$")]


def _record(home: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):  # then every file there counts as edited
        return dict(json.loads((home / RECORD).read_bytes()))
    return {}


def _write(path: Path, content: bytes, written: dict[str, str]) -> None:
    write_whole(path, content)
    written[path.name] = _digest(content)
    write_whole(path.with_name(RECORD), json.dumps(written, sort_keys=True).encode())


def _free_place(wanted: Path, digest: str, written: Mapping[str, str]) -> Path:
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(
        path
        for path in paths
        if not path.exists() or _digest(path.read_bytes()) in (digest, written.get(path.name))
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
