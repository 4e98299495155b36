"""Saving hand-outs, which are made to be edited, without ever overwriting an edit."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from reportgen.errors import ReportgenError

RECORD = ".reportgen-handouts.json"  # the digest of each file as it was written


def save_handouts(home: Path, files: Mapping[str, bytes]) -> dict[str, Path]:
    """Where each file went: under its name or, if that file was edited, `report-2` and so on."""
    written: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):  # then every file there counts as edited
        written = dict(json.loads((home / RECORD).read_bytes()))
    places = {}
    try:
        home.mkdir(exist_ok=True)
        for name, content in files.items():
            places[name] = path = _free_place(home / name, _digest(content), written)
            _replace(path, content)
            written[path.name] = _digest(content)
            _replace(home / RECORD, json.dumps(written, sort_keys=True).encode())
    except OSError as error:
        raise ReportgenError(
            f"The hand-outs could not be written: {error}. Check that the disk has room and that "
            "no program, such as Word, has one of them open."
        ) from error
    return places


def _free_place(wanted: Path, digest: str, written: Mapping[str, str]) -> Path:
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(
        path
        for path in paths
        if not path.exists() or _digest(path.read_bytes()) in (digest, written.get(path.name))
    )


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".reportgen-new-{path.name}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
