"""Where the package keeps what belongs to no workshop."""

from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """`templates` or `themes`: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def user_cache() -> Path:
    """For models and chart code. Nothing derived from responses may be put here."""
    return user_cache_path("reportgen", appauthor=False)
