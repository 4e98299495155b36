"""The theme as Office needs it: one font of each kind, light colours, and a logo in pixels."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from lxml import etree
from PIL import Image

from reportgen.errors import InputError, Problem
from reportgen.project.schema import Project
from reportgen.report.theme import Logo, contrast, load_logo, load_theme, with_derived

_DRAWING = {"a": "http://schemas.openxmlformats.org/drawingml/2006/main"}
# A browser falls back along a list of fonts. Office cannot, so those of one system are passed over.
_OF_ONE_SYSTEM = {
    "Segoe UI",
    "Helvetica Neue",
    "Helvetica",
    "Iowan Old Style",
    "Charter",
    "system-ui",
}
_GENERIC = {"serif": "Georgia", "sans-serif": "Arial", "monospace": "Courier New"}
_SCHEME = {
    "dk1": "ink",
    "lt1": "paper",
    "dk2": "heading",
    "lt2": "surface",
    "accent1": "accent",
    "hlink": "accent",
    **{f"accent{n + 1}": f"topic-{n}" for n in range(1, 6)},
}


@dataclass(frozen=True)
class Look:
    colours: dict[str, str]  # by the theme's names, as RRGGBB
    fonts: dict[str, str]
    logo: bytes | None  # PNG

    def logo_size(self, width: int, height: int) -> tuple[int, int]:
        """The largest that fits in a box."""
        across, down = Image.open(BytesIO(self.logo or b"")).size
        scale = min(width / across, height / down)
        return round(across * scale), round(down * scale)

    def paint(self, theme_part: Any) -> None:
        """Set a file's Office theme, so that what the user adds to it matches."""
        theme = etree.fromstring(theme_part.blob)
        for slot, name in _SCHEME.items():
            colour = etree.Element(f"{{{_DRAWING['a']}}}srgbClr", val=self.colours[name])
            theme.find(f".//a:clrScheme/a:{slot}", _DRAWING)[:] = [colour]
        for slot, name in ("majorFont", "heading"), ("minorFont", "text"):
            theme.find(f".//a:{slot}/a:latin", _DRAWING).set("typeface", self.fonts[name])
        theme_part._blob = etree.tostring(theme, encoding="UTF-8", standalone=True)


def load_look(project: Project, folder: Path) -> Look:
    theme, logo = load_theme(project, folder), load_logo(project, folder)
    colours = with_derived(theme.light) | {"paper": "#ffffff"}
    for name, choices in ("ink", ["ink"]), ("muted", ["muted"]), ("heading", ["banner", "accent"]):
        readable = (colours[c] for c in choices if contrast(colours[c], "#ffffff") >= 4.5)
        colours[name] = next(readable, "#000000")  # the theme may be for a dark page
    return Look(
        {name: colour[1:].upper() for name, colour in colours.items()},
        {kind: _font(stack) for kind, stack in theme.fonts.items()},
        _png(logo, project) if logo else None,
    )


def _font(stack: str) -> str:
    names = [name.strip(" '") for name in stack.split(",")]
    name = next((name for name in names if name not in _OF_ONE_SYSTEM), names[0])
    return _GENERIC.get(name, name)


def _png(logo: Logo, project: Project) -> bytes:
    stream = BytesIO()
    try:
        content = _drawn(logo.content) if logo.media_type == "image/svg+xml" else logo.content
        Image.open(BytesIO(content)).convert("RGBA").save(stream, "PNG")
    except (OSError, ValueError, etree.XMLSyntaxError, Image.DecompressionBombError) as error:
        cause = f'"{project.appearance.logo}" cannot be drawn in Word or PowerPoint.'
        problem = Problem("project.yaml", cause, "Save it again as a PNG.", "appearance.logo")
        raise InputError(problem) from error
    return stream.getvalue()


def _drawn(svg: bytes) -> bytes:
    """Like a browser, this fetches no file or address that the picture names."""
    import vl_convert

    picture = etree.fromstring(svg, etree.XMLParser(resolve_entities="internal"))
    for element in picture.iter(etree.Element):
        for name, value in element.items():
            if name.endswith("href") and not value.startswith(
                ("#", "data:image/png", "data:image/jpeg")
            ):
                del element.attrib[name]
    return vl_convert.svg_to_png(etree.tostring(picture, encoding="unicode"), scale=3)
