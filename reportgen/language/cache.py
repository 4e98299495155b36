"""Annotations and embeddings kept by text. Losing or damaging it costs only time."""

import hashlib
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

_DAMAGE = (sqlite3.Error, UnicodeDecodeError)  # SQLite's message may quote the damaged bytes


class TextCache:
    """Bytes by kind and text. A kind names everything else that the bytes depend on."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / "texts.sqlite" if folder else None
        self._lock = threading.Lock()
        self._database = self._open(self._path)

    def get(self, kind: str, texts: Iterable[str]) -> dict[str, bytes]:
        found = {}
        with self._lock:
            try:
                for text in texts:
                    key = _key(kind, text)
                    row = self._database.execute(
                        "SELECT CAST(value AS BLOB), checksum FROM texts WHERE key = ?", (key,)
                    ).fetchone()
                    if row and row[0] and row[1] == zlib.crc32(key + row[0]):
                        found[text] = row[0]
            except _DAMAGE:
                self._start_again()
        return found

    def put(self, kind: str, values: Mapping[str, bytes]) -> None:
        keyed = ((_key(kind, text), value) for text, value in values.items())
        rows = ((key, value, zlib.crc32(key + value)) for key, value in keyed)
        with (
            self._lock,
            suppress(*_DAMAGE),
            self._database,
        ):  # a full disk is no reason to stop
            self._database.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self._database.close()

    def _start_again(self) -> None:
        self._database.close()
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._database = self._open(self._path)

    @staticmethod
    def _open(path: Path | None) -> sqlite3.Connection:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path or ":memory:", timeout=30, check_same_thread=False)
        with suppress(*_DAMAGE):  # the first `get` finds the damage and starts again
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS texts (key PRIMARY KEY, value, checksum)")
        return database


def _key(kind: str, text: str) -> bytes:
    return hashlib.blake2b(f"{kind}\0{text}".encode(errors="replace"), digest_size=16).digest()
