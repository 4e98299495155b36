"""What the networks made of each text. Losing or damaging it costs only time."""

import hashlib
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

_DAMAGE = (sqlite3.Error, UnicodeDecodeError)  # SQLite's message may quote the damaged bytes
_KEY = 16  # bytes
_AT_ONCE = 500  # keys in a query
_SELECT = "SELECT key, CAST(value AS BLOB), checksum FROM texts WHERE key IN ({})"

Text = TypeVar("Text", str, tuple[str, str])


class TextCache:
    """Bytes by kind and text. A kind names everything else that the bytes depend on."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / "texts.sqlite" if folder else None
        self._lock = threading.Lock()
        self._database = self._open(self._path)
        self._used: set[bytes] = set()
        self._making = threading.local()  # `keys`: those that this thread's `derived` has used

    def get(self, kind: str, texts: Iterable[Text]) -> dict[Text, bytes]:
        found, wanted = {}, {_key(kind, text): text for text in texts}
        with self._lock:
            self._used.update(keys := list(wanted))
            getattr(self._making, "keys", self._used).update(keys)
            try:
                for start in range(0, len(keys), _AT_ONCE):
                    some = keys[start : start + _AT_ONCE]
                    query = _SELECT.format(", ".join("?" * len(some)))
                    for key, value, checksum in self._database.execute(query, some).fetchall():
                        if key in wanted and value and checksum == zlib.crc32(key + value):
                            found[wanted[key]] = value
            except _DAMAGE:
                self._start_again()
        return found

    def put(self, kind: str, values: Mapping[Text, bytes]) -> None:
        keyed = ((_key(kind, text), value) for text, value in values.items())
        rows = ((key, value, zlib.crc32(key + value)) for key, value in keyed)
        with (
            self._lock,
            suppress(*_DAMAGE),
            self._database,
        ):  # a full disk is no reason to stop
            self._database.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", rows)

    def derived(self, kind: str, name: str, make: Callable[[], bytes]) -> bytes:
        """A value made from others. They stay as long as it does, to make its successor from."""
        value, sources = name, f"{name} sources"
        if len(found := self.get(kind, [value, sources])) == 2:
            keys = found[sources]
            with self._lock:
                self._used.update(keys[n : n + _KEY] for n in range(0, len(keys), _KEY))
            return found[value]
        self._making.keys = used = {_key(kind, value)}
        try:
            made = make()
        finally:
            del self._making.keys
        self.put(kind, {value: made, sources: b"".join(used)})
        return made

    def prune(self) -> None:
        """Erase all that has not been asked for since the last time."""
        with self._lock, suppress(*_DAMAGE), self._database:
            keys = self._database.execute("SELECT key FROM texts").fetchall()
            unused = [row for row in keys if row[0] not in self._used]
            self._database.executemany("DELETE FROM texts WHERE key = ?", unused)
            self._used = set()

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
            database.execute("PRAGMA secure_delete = ON")  # or a pruned row would linger
            database.execute("CREATE TABLE IF NOT EXISTS texts (key PRIMARY KEY, value, checksum)")
        return database


def _key(kind: str, text: Text) -> bytes:
    return hashlib.blake2b(ascii((kind, text)).encode(), digest_size=_KEY).digest()
