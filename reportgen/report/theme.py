"""A theme's colours and fonts, and the logo: the same in every medium."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from reportgen.errors import InputError, Problem
from reportgen.locations import bundled
from reportgen.project.explaining import did_you_mean
from reportgen.project.loading import load_yaml
from reportgen.project.schema import Project, Section

TOPIC_COLOURS = 10
GROUP_COLOURS = 8
SCALE_STEPS = 10  # scale-0 is the negative colour and scale-10 the positive
LOGO_BYTES = 500_000  # keeps the brief, which embeds it, under 1 MB
_LOGO_TYPES = {
    ".png": ("image/png", re.compile(rb"\A\x89PNG")),
    ".jpg": ("image/jpeg", re.compile(rb"\A\xff\xd8")),
    ".jpeg": ("image/jpeg", re.compile(rb"\A\xff\xd8")),
    ".svg": ("image/svg+xml", re.compile(rb"<svg\b")),
}
PAGE_COLOURS = ("background", "surface", "ink", "muted", "line", "highlight")


def _colour(value: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise ValueError(f'"{value:.60}" is not a colour. Write it in quotes, as "#00594f".')
    return value


Colours = dict[str, Annotated[str, AfterValidator(_colour)]]


class ThemeFile(Section):
    """theme.yaml. What it leaves out comes from the default theme."""

    fonts: dict[str, Annotated[str, Field(pattern=r"^[\w ,'-]+$")]] = Field(default={})
    light: Colours = Field(default={})
    dark: Colours | None = None  # left out, the theme is always light


@dataclass(frozen=True)
class Theme:
    fonts: dict[str, str]
    light: dict[str, str]
    dark: dict[str, str] | None
    extra_css: str


@dataclass(frozen=True)
class Logo:
    path: str
    media_type: str
    content: bytes


def topic_colour(place: int) -> str:
    """The theme's name for `Topic.colour`."""
    return f"topic-{place % TOPIC_COLOURS + 1}"


def load_theme(project: Project, folder: Path) -> Theme:
    roots = (bundled("themes"), folder / "themes")  # the workshop's own wins
    homes = {path.parent.name: path.parent for root in roots for path in root.glob("*/theme.*")}
    if project.theme not in homes:
        remedy = (
            f"Choose from {', '.join(sorted(homes))}, or add themes/{project.theme}/theme.yaml."
        )
        raise InputError(Problem("project.yaml", f'There is no theme "{project.theme}".', remedy))
    home, name = homes[project.theme], f"themes/{project.theme}/theme.yaml"
    base = _load(bundled("themes") / "default" / "theme.yaml", "the default theme")
    own = _load(home / "theme.yaml", name)
    chosen = project.appearance.colours
    problems = [
        *_unknown(own.fonts, base.fonts, name, "fonts"),
        *_unknown(own.light, base.light, name, "light"),
        *_unknown(own.dark or {}, base.light, name, "dark"),
        *_unknown(chosen, base.light, "project.yaml", "appearance.colours"),
    ]
    if problems:
        raise InputError(*problems)
    dark = None if own.dark is None else (base.dark or {}) | own.dark
    if dark:
        for key, colour in chosen.items():
            if key not in PAGE_COLOURS:
                dark[key] = _lightened(colour, dark["surface"])
    light = base.light | own.light | chosen
    return Theme(base.fonts | own.fonts, light, dark, read_own_file(home, "theme.css"))


def load_logo(project: Project, folder: Path) -> Logo | None:
    name = project.appearance.logo
    if not name:
        return None

    def refusal(cause: str, remedy: str) -> InputError:
        return InputError(Problem("project.yaml", f'"{name}" {cause}', remedy, "appearance.logo"))

    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()) or not path.is_file():
        raise refusal("is not a file in the workshop folder.", "Copy it there, or fix the name.")
    if path.stat().st_size > LOGO_BYTES:
        raise refusal(f"is over {LOGO_BYTES // 1000} kB.", "Save it about 200 pixels high.")
    suffix, content = path.suffix.lower(), path.read_bytes()
    if suffix not in _LOGO_TYPES or not _LOGO_TYPES[suffix][1].search(content):
        raise refusal("is not the PNG, JPEG or SVG image that a logo must be.", "Save it as one.")
    return Logo(f"assets/logo{suffix}", _LOGO_TYPES[suffix][0], content)


def read_own_file(home: Path, name: str) -> str:
    """A theme's or template's file; empty if there is none."""
    path = home / name
    if not path.resolve().is_relative_to(home.resolve()):  # it could publish an export
        cause = "It is a link to a file outside its folder."
        raise InputError(Problem(str(path), cause, "Put a copy of the file in its place."))
    try:
        return path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    except UnicodeDecodeError:
        raise InputError(Problem(str(path), "It is not UTF-8 text.", "Save it as UTF-8.")) from None


def _load(path: Path, name: str) -> ThemeFile:
    try:
        return load_yaml(path, ThemeFile) if path.is_file() else ThemeFile()
    except InputError as error:
        raise InputError(*(replace(problem, file=name) for problem in error.problems)) from None


def _unknown(given: dict[str, str], known: dict[str, str], file: str, place: str) -> list[Problem]:
    problems = []
    for key in given:
        if key not in known:
            remedy = did_you_mean(key, known) or f"Use one of {', '.join(known)}."
            problems.append(Problem(file, f'A theme has nothing called "{key}".', remedy, place))
    return problems


def with_derived(colours: dict[str, str]) -> dict[str, str]:
    """Adds the steps of the rating scale, and for each fill the colour of text that reads on it."""
    half = SCALE_STEPS // 2
    scale = {
        f"scale-{step}": _mix(
            colours["neutral"],
            colours["negative" if step < half else "positive"],
            abs(step - half) / half,
        )
        for step in range(SCALE_STEPS + 1)
    }
    # For a scale whose ends are not known to be bad and good: one hue, from pale to full.
    scale |= {
        f"shade-{step}": _mix(colours["neutral"], colours["accent"], step / SCALE_STEPS)
        for step in range(SCALE_STEPS + 1)
    }
    fills = {name: c for name, c in (colours | scale).items() if name not in PAGE_COLOURS}
    inks = {
        f"on-{name}": "#ffffff" if contrast(fill, "#ffffff") >= 4.5 else "#000000"
        for name, fill in fills.items()
    }
    return colours | scale | inks


def _mix(start: str, end: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def _lightened(colour: str, background: str) -> str:
    """A colour chosen for white paper, made readable on a dark page."""
    tints = (_mix(colour, "#ffffff", step / 10) for step in range(10))
    return next((tint for tint in tints if contrast(tint, background) >= 5.5), "#ffffff")


def contrast(first: str, second: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    channels = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
