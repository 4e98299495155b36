"""Matching, ordering and deriving the names of files, columns and records."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import PurePosixPath

from reportgen.project.schema import match_key

_DOWNLOAD_MARKS = re.compile(r"( ?\(\d+(-\d+)?\)|( -)? copy( \d+)?)+$", re.IGNORECASE)


def matches(pattern: str, name: str) -> bool:
    """Whether `name` fits `pattern`, in which `*` stands for any characters."""
    first, *rest = match_key(pattern).split("*")
    name = match_key(name)
    if not rest:
        return name == first
    if not name.startswith(first):
        return False
    position = len(first)
    for piece in rest[:-1]:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name[position:].endswith(rest[-1])


def is_named(names: Iterable[str], pattern: str) -> bool:
    return any(matches(pattern, name) for name in names)


def loose(wording: str) -> str:
    """What two wordings of a question share if only case, spacing or the last mark differ."""
    return match_key(wording).rstrip("?.:*")


def family(source: str) -> str:
    """A file's name without what a repeated download adds: `Form` for `Form(1-30).xlsx`."""
    return _DOWNLOAD_MARKS.sub("", str(PurePosixPath(source).with_suffix("")))


def natural(name: str) -> list[tuple[int, str]]:
    """A sort key that puts "Table 2" before "Table 10"."""
    pieces = re.split(r"([0-9]{1,18})", name.casefold())
    return [(int(piece), "") if n % 2 else (-1, piece) for n, piece in enumerate(pieces)]


def digest(*parts: object, length: int = 12) -> str:
    """A short id that is the same on every run and machine."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=length // 2).hexdigest()


def quoted(names: Iterable[str], most: int = 8) -> str:
    """A list for a message."""
    shown = [f'"{name[:45]}…{name[-25:]}"' if len(name) > 71 else f'"{name}"' for name in names]
    more = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more
