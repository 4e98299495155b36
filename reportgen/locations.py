"""Where the package keeps what belongs to no workshop."""

import hashlib
import sys
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """`templates` or `themes`: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


@cache
def installation() -> str:
    """Changes with reportgen's own files, with Python and with the libraries."""
    digest = hashlib.sha256(sys.version.encode())
    for root in _PACKAGE, bundled("templates"), bundled("themes"):
        for path in sorted(root.rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(ascii((path.name, path.stat().st_mtime_ns)).encode())
    for place in filter(None, sys.path):
        digest.update(ascii(sorted(p.name for p in Path(place).glob("*.dist-info"))).encode())
    return digest.hexdigest()


def user_cache() -> Path:
    """For models and chart code. Nothing derived from responses may be put here."""
    return user_cache_path("reportgen", appauthor=False)
