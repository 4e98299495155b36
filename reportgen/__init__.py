"""Turn workshop and consultation responses into an offline report."""

from importlib import import_module
from typing import Any

__version__ = "0.4.0"
__all__ = ["InputError", "build", "topic_model"]

_HOMES = {"InputError": "errors", "build": "pipeline", "topic_model": "notebook"}


def __getattr__(name: str) -> Any:
    # Resolved on first use, so that `reportgen --help` loads no numerical library.
    if name in _HOMES:
        return getattr(import_module(f"reportgen.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
