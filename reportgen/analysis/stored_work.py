"""Work kept in the workshop's cache, so that an edit redoes only what it touches."""

import hashlib
import io
import pickle
from collections.abc import Callable, Iterable
from dataclasses import fields
from operator import attrgetter
from typing import TypeVar, cast

from reportgen.language.cache import TextCache
from reportgen.locations import installation
from reportgen.records import findings, workshop
from reportgen.records.entries import Entry

Result = TypeVar("Result")

_identity = attrgetter(*(field.name for field in fields(Entry) if field.name != "annotation"))


def digest(entries: Iterable[Entry], *settings: object) -> str:
    """Changes with all that work on these entries depends on."""
    found = hashlib.sha256(ascii(settings).encode())
    for entry in entries:
        found.update(ascii((_identity(entry), entry.annotation.language)).encode())
    return found.hexdigest()


def stored(
    cache: TextCache, entries: Iterable[Entry], settings: object, work: Callable[[], Result]
) -> Result:
    """`work` gives findings, and depends only on `entries` and the repr of `settings`."""
    made: list[Result] = []

    def make() -> bytes:
        made.append(work())
        return pickle.dumps(made[0])

    content = cache.derived(installation(), digest(entries, settings), make)
    if made:
        return made[0]
    try:
        return cast(Result, _RecordsOnly(io.BytesIO(content)).load())
    except Exception:  # a bad pickle can raise nearly anything, and is only a miss
        return work()


class _RecordsOnly(pickle.Unpickler):
    """A workshop folder may come from anyone, so its cache must not be able to name code to run."""

    def find_class(self, module: str, name: str) -> type:
        found = vars(findings).get(name) or vars(workshop).get(name)
        is_record = module in (findings.__name__, workshop.__name__)
        if is_record and isinstance(found, type) and found.__module__ == module:
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no record")
