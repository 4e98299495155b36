"""Saving hand-outs, which are made to be edited, without ever overwriting an edit."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from reportgen.project.files import write_whole

RECORD = ".reportgen-handouts.json"  # the digest of each file as it was written


def save_handouts(home: Path, files: Mapping[str, bytes]) -> dict[str, Path]:
    """Where each file went: under its name or, if that file was edited, `report-2` and so on."""
    written: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):  # then every file there counts as edited
        written = dict(json.loads((home / RECORD).read_bytes()))
    places = {}
    for name, content in files.items():
        places[name] = path = _free_place(home / name, _digest(content), written)
        write_whole(path, content)
        written[path.name] = _digest(content)
        write_whole(home / RECORD, json.dumps(written, sort_keys=True).encode())
    return places


def _free_place(wanted: Path, digest: str, written: Mapping[str, str]) -> Path:
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(
        path
        for path in paths
        if not path.exists() or _digest(path.read_bytes()) in (digest, written.get(path.name))
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
