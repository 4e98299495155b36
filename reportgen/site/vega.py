"""The chart engine: its code and compiled charts, cached for the user, and static SVG."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import vl_convert

from reportgen.locations import user_cache

_making = threading.Lock()  # a build may ask while the warm-up is still at work


def bundle() -> bytes:
    """Vega for the browser, with no need of a network."""
    with _making:
        return _cached("vega", b"", _make_bundle)


def compiled() -> bytes:
    """JSON: the Vega specification of each kind of chart. Once cached, Altair is not imported."""
    with _making:
        return _cached("charts", Path(__file__).with_name("chart_kinds.py").read_bytes(), _compile)


def to_svg(kind: str, rows: Sequence[Mapping[str, Any]], size: tuple[int, int], font: str) -> str:
    text = compiled().decode().replace("var(--font-text)", font)
    spec = json.loads(text)[kind]
    spec["width"] = size[0] - spec["padding"]["left"] - spec["padding"]["right"]
    spec["height"] = size[1]
    next(data for data in spec["data"] if data["name"] == "rows")["values"] = list(rows)
    return vl_convert.vega_to_svg(spec, allowed_base_urls=[])


def _make_bundle() -> bytes:
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode()


def _compile() -> bytes:
    from reportgen.site.chart_kinds import specifications

    specs = {kind: vl_convert.vegalite_to_vega(spec) for kind, spec in specifications().items()}
    return json.dumps(specs, separators=(",", ":"), sort_keys=True).encode()


@cache
def _cached(name: str, source: bytes, make: Callable[[], bytes]) -> bytes:
    """A file starts with the digest of the rest, so a damaged one is simply made again."""
    recipe = source + f"{version('altair')} {version('vl-convert-python')}".encode()
    path = user_cache() / "charts" / f"{name}-{hashlib.sha256(recipe).hexdigest()[:16]}"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    content = make()
    with suppress(OSError):  # a read-only cache only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(hashlib.sha256(content).digest() + content)
        draft.replace(path)
    return content
