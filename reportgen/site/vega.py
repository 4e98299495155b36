"""The chart engine's code and the charts' specifications, made once a machine and cached.

The browser compiles and draws. Doing either here would start vl-convert's JavaScript engine,
which is slow to start and dies under a limit on address space.
"""

import hashlib
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from reportgen.errors import InputError
from reportgen.locations import user_cache
from reportgen.project.files import write_whole

_making = threading.Lock()  # a build may ask while the warm-up is still at work


def bundle() -> bytes:
    """Vega for the browser, with no need of a network."""
    with _making:
        return _cached("vega", Path(__file__).read_bytes(), _make_bundle)


def specifications() -> bytes:
    """JSON: the Vega-Lite of each kind of chart. Once it is cached, Altair is not imported."""
    source = Path(__file__).with_name("chart_kinds.py").read_bytes()
    with _making:
        return _cached("kinds", source, _make_specifications)


def _make_bundle() -> bytes:
    """With the version of Vega-Lite that Altair writes for."""
    import altair
    import vl_convert

    major_and_minor = altair.VEGALITE_VERSION.rpartition(".")[0]
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", major_and_minor).encode()


def _make_specifications() -> bytes:
    from reportgen.site import chart_kinds

    return json.dumps(chart_kinds.specifications(), separators=(",", ":"), sort_keys=True).encode()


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
    with suppress(InputError):  # a read-only cache only costs time
        write_whole(path, hashlib.sha256(content).digest() + content)
    return content
