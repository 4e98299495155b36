"""The two layouts that the deck is drawn on: ours, or those of the organisation's template."""

from pathlib import Path
from typing import Any, NamedTuple

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER as Holds
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from reportgen.office.containers import drop, own_template
from reportgen.office.look import Look

TITLES = (Holds.TITLE, Holds.CENTER_TITLE)
BODIES = (Holds.OBJECT, Holds.BODY, Holds.SUBTITLE)
MARGINS = (Holds.DATE, Holds.FOOTER, Holds.SLIDE_NUMBER)


class Box(NamedTuple):
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> "Box":
        return cls(*(edge / Pt(1) for edge in (shape.left, shape.top, shape.width, shape.height)))

    @property
    def emu(self) -> tuple[int, ...]:
        return tuple(map(Pt, self))

    def hold(self, shape: Any) -> None:
        shape.left, shape.top, shape.width, shape.height = self.emu


class Layouts(NamedTuple):
    file: Any
    cover: Any
    content: Any  # a title and one body


def blank_deck(look: Look, folder: Path) -> Layouts:
    return own_template(folder, ("slides.pptx", "slides.potx"), _emptied) or _ours(look)


def holding(layout: Any, kinds: tuple[Holds, ...]) -> list[Any]:
    """The placeholders of these kinds on a layout or slide, largest first."""
    found = [shape for shape in layout.placeholders if shape.placeholder_format.type in kinds]
    return sorted(found, key=lambda shape: -(shape.width or 0) * (shape.height or 0))


def _emptied(stream: Any) -> Layouts:
    """Layouts are known by what they hold, because their names depend on the language."""
    file = pptx.Presentation(stream)
    for sample in file.element.xpath("p:sldIdLst/* | p:custShowLst | p:extLst"):
        sample.getparent().remove(sample)
    drop(file.part.rels, "slide", "commentAuthors", "authors")
    layouts = [layout for master in file.slide_masters for layout in master.slide_layouts]
    titled = [layout for layout in layouts if holding(layout, TITLES)]
    bodied = [layout for layout in titled if holding(layout, (Holds.OBJECT, Holds.BODY))]
    if not bodied:
        raise ValueError("it has no layout with both a title and a body")

    def fitness(layout: Any) -> tuple[bool, int, list[int]]:
        """Meant for content, with little else on it, and with most room."""
        others = len(list(layout.placeholders)) - len(holding(layout, MARGINS))
        bodies = holding(layout, BODIES)[:1] + holding(layout.slide_master, BODIES)[:1]
        return layout.element.get("type") == "obj", -others, [b.width * b.height for b in bodies]

    cover = next((layout for layout in titled if holding(layout, (Holds.CENTER_TITLE,))), titled[0])
    return Layouts(file, cover, max(bodied, key=fitness))


def _ours(look: Look) -> Layouts:
    """python-pptx's plain template, made wide and given the theme."""
    file = pptx.Presentation()
    master = file.slide_master
    file.slide_width, file.slide_height = Pt(960), Pt(540)
    file.element.sldSz.attrib.pop("type", None)
    drop(file.part.rels, "printerSettings")
    look.paint(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    cover, content, *unused = file.slide_layouts
    for layout in unused:
        file.slide_layouts.remove(layout)
    places = {
        Holds.TITLE: Box(48, 30, 864, 78),
        Holds.BODY: Box(48, 112, 864, 380),
        Holds.FOOTER: Box(48, 496, 640, 22),
        Holds.DATE: Box(700, 496, 130, 22),
        Holds.SLIDE_NUMBER: Box(842, 496, 70, 22),
    }
    for shape in master.placeholders:
        places[shape.placeholder_format.type].hold(shape)
    Box(72, 150, 816, 150).hold(holding(cover, TITLES)[0])
    Box(72, 308, 816, 80).hold(holding(cover, BODIES)[0])

    _restyle(master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0], 26, "tx2", bold=True)
    _restyle(master.element.xpath("p:txStyles/p:bodyStyle/a:lvl1pPr")[0], 20, "tx1")
    _restyle(_first_level(holding(master, (Holds.FOOTER,))[0]), 11, "tx1")
    _restyle(_first_level(holding(master, (Holds.SLIDE_NUMBER,))[0]), 11, "tx1", align="r")
    _restyle(_first_level(holding(cover, TITLES)[0]), 40, "bg1", bold=True)
    _restyle(_first_level(holding(cover, BODIES)[0]), 20, "bg1")
    for shape in holding(master, TITLES) + holding(cover, TITLES):
        shape.element.xpath(".//a:bodyPr")[0].set("anchor", "b")
    cover.background.fill.solid()
    cover.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
    return Layouts(file, cover, content)


def _first_level(shape: Any) -> Any:
    styles = shape.element.xpath(".//a:lstStyle")[0]
    if not len(styles):
        styles.append(parse_xml(f"<a:lvl1pPr {nsdecls('a')}><a:defRPr/></a:lvl1pPr>"))
    return styles[0]


def _restyle(level: Any, size: int, colour: str, bold: bool = False, align: str = "l") -> None:
    level.set("algn", align)
    text = level.find("{*}defRPr")
    text.attrib.update({"sz": str(100 * size), "b": str(int(bold))})
    text[:] = [
        parse_xml(f'<a:solidFill {nsdecls("a")}><a:schemeClr val="{colour}"/></a:solidFill>'),
        *(child for child in text if not child.tag.endswith("Fill")),
    ]
