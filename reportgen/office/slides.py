"""A deck's slides, drawn in PowerPoint."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from pptx.dml.color import RGBColor
from pptx.enum.shapes import PP_PLACEHOLDER as Holds
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from reportgen.office.containers import saved
from reportgen.office.look import Look
from reportgen.office.native_charts import LETTER, NativeChart
from reportgen.office.runs import Run, clean, prose, quotation, runs, title
from reportgen.office.slide_layouts import BODIES, TITLES, Box, blank_deck, holding
from reportgen.report.blocks import Bullets, Deck, Excerpt, Figure, Paragraph, Prose, Slide, Tree
from reportgen.report.text import Strong
from reportgen.report.translation import current
from reportgen.report.wording import bracketed, labelled, say

SMALLEST = 9  # points
SMALL = 0.72  # of the text's size, for sources and notes
CHART_SHARE = 0.6  # of the width, where words stand beside it


class Line(NamedTuple):
    runs: Sequence[Run]
    scale: float = 1
    bullet: bool = False
    gap: float = 0.9  # above it, in lines


def draw_deck(deck: Deck, look: Look, folder: Path) -> bytes:
    file, cover, content = blank_deck(look, folder)
    page = Box(0, 0, file.slide_width / Pt(1), file.slide_height / Pt(1))
    _cover(file.slides.add_slide(cover), deck, look, page)
    for slide in deck.slides:
        drawn = file.slides.add_slide(content)
        _content(drawn, slide, look)
        _footer(drawn)
    for drawn in file.slides:
        for shape in list(drawn.placeholders):
            if not shape.has_text_frame or not shape.text_frame.text:
                shape.element.getparent().remove(shape.element)
        if deck.marking:
            _mark(drawn, deck.marking, look, page)
    return saved(file, file.part.package._rels, deck.title)


def _cover(drawn: Any, deck: Deck, look: Look, page: Box) -> None:
    _title(drawn, clean(deck.title))
    for shape in holding(drawn, BODIES)[:1]:
        shape.text = deck.date
    if look.logo:
        heading = Box.of(holding(drawn, TITLES)[0])
        size = look.logo_size(Pt(page.width / 4), Pt(page.height / 8))
        logo = drawn.shapes.add_picture(BytesIO(look.logo), Pt(heading.left + 7), Pt(48), *size)
        logo.element.xpath(".//p:cNvPr")[0].set("descr", say("Logo"))
        white = f'<a:solidFill {nsdecls("a")}><a:srgbClr val="FFFFFF"/></a:solidFill>'
        logo.element.spPr.append(parse_xml(white))  # it was made for white paper


def _content(drawn: Any, slide: Slide, look: Look) -> None:
    _title(drawn, title(slide.title).removesuffix("."))
    body = holding(drawn, BODIES)[0]
    room = Box.of(holding(drawn.slide_layout, BODIES)[0])
    if slide.question:
        used = (
            _small_print(drawn, room, labelled(say("Asked"), slide.question), 14, "Question") + 10
        )
        room = room._replace(top=room.top + used, height=room.height - used)
    lines = [line for block in slide.blocks for line in _lines(block) if line.runs]
    if slide.figure:
        width = room.width * (CHART_SHARE if lines else 1)
        _figure(drawn, slide.figure, look, room._replace(width=width))
        room = room._replace(left=room.left + width + 16, width=room.width - width - 16)
    if lines:
        room.hold(body)
        _write(body, lines, _fitting(lines, room, 18 if slide.figure else 22))


def _lines(block: Paragraph | Bullets | Excerpt | Prose | Tree) -> Iterator[Line]:
    match block:
        case Paragraph(text, note):
            yield Line(runs(text), SMALL if note else 1)
        case Bullets(items):
            yield from (Line(runs(item), bullet=True, gap=0.6) for item in items)
        case Prose(markdown):
            yield from (Line(line.runs, bullet=line.bullet) for line in prose(markdown))
        case Tree(branches):
            for branch in branches:
                if branch.label:
                    yield Line(runs(bracketed(Strong(branch.label), branch.size, branch.marks)))
                for name, count, marks in branch.leaves:
                    yield Line(runs(bracketed(name, count, marks)), 0.9, bullet=True, gap=0.3)
                yield from _lines(branch.quote) if branch.quote else ()
        case Excerpt():
            yield Line(quotation(block))
            if block.source:
                yield Line([Run(f"— {clean(block.source)}")], SMALL, gap=0.1)


def _figure(drawn: Any, figure: Figure, look: Look, room: Box) -> None:
    native = NativeChart(figure.chart, look)
    tallest = room.height - (
        _height([Line(runs(figure.note))], room.width, 11) if figure.note else 0
    )
    sizes = range(16, SMALLEST, -1)
    size = next((s for s in sizes if native.height(room.width, s) <= tallest), SMALLEST)
    box = room._replace(height=min(tallest, 1.8 * native.height(room.width, size)))
    frame = drawn.shapes.add_chart(native.kind, *box.emu, native)
    native.dress(frame.chart, box.width, box.height, size)
    frame.element.xpath(".//p:cNvPr")[0].set("descr", native.description())
    if figure.note:
        _small_print(drawn, box._replace(top=box.top + box.height), figure.note, 11, "Note")


def _title(drawn: Any, text: str) -> None:
    """In the template's own size, unless that would overflow."""
    shape = holding(drawn, TITLES)[0]
    shape.text = text
    layout = drawn.slide_layout
    inherited = [
        *holding(layout, TITLES)[0].element.xpath(".//a:lvl1pPr/a:defRPr/@sz"),
        *layout.slide_master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr/@sz"),
    ]
    usual = int(inherited[0]) // 100 if inherited else 32
    box = Box.of(shape)
    size = _fitting(
        [Line([Run(text)])], box._replace(width=0.8 * box.width), usual
    )  # bold is wider
    if size < usual or not inherited:
        shape.text_frame.paragraphs[0].runs[0].font.size = Pt(size)


def _small_print(drawn: Any, room: Box, text: Any, largest: int, name: str) -> float:
    """Writes at the top of `room`, and returns the height that it took."""
    lines = [Line(runs(text))]
    size = _fitting(lines, room._replace(height=64), largest)
    height = _height(lines, room.width, size)
    shape = drawn.shapes.add_textbox(*room._replace(height=height).emu)
    shape.name, shape.text_frame.word_wrap = name, True
    _write(shape, lines, size)
    return height


def _write(shape: Any, lines: Sequence[Line], size: int) -> None:
    frame = shape.text_frame
    for place, line in enumerate(lines):
        paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
        paragraph.space_before = Pt(line.gap * size if place else 0)
        if not line.bullet:
            properties = paragraph._p.get_or_add_pPr()
            properties.attrib.update({"marL": "0", "indent": "0"})
            properties.append(parse_xml(f"<a:buNone {nsdecls('a')}/>"))
        for text, style in line.runs:
            run = paragraph.add_run()
            run.text, run.font.size = text, Pt(max(SMALLEST, round(size * line.scale)))
            run.font.bold = style in ("strong", "point") or None
            run.font._element.set("lang", current().tag)


def _fitting(lines: Sequence[Line], box: Box, largest: int) -> int:
    """PowerPoint shrinks text to fit only once it is edited, so the size is estimated here."""
    sizes = range(largest, SMALLEST, -1)
    return next((s for s in sizes if _height(lines, box.width, s) <= box.height), SMALLEST)


def _height(lines: Sequence[Line], width: float, size: float) -> float:
    height = 8 - lines[0].gap * size
    for line in lines:
        length = LETTER * size * line.scale * sum(len(run.text) for run in line.runs)
        rows = -(-length // max(1, width - 15 - 27 * line.bullet))
        height += size * (1.2 * line.scale * rows + line.gap)
    return height


def _footer(drawn: Any) -> None:
    """A new slide does not take its layout's number and footer unless they are copied to it."""
    for model in holding(drawn.slide_layout, (Holds.FOOTER, Holds.SLIDE_NUMBER)):
        copy = deepcopy(model.element)
        copy.xpath(".//p:cNvPr")[0].set("id", str(drawn.shapes._next_shape_id))
        drawn.shapes._spTree.insert_element_before(copy, "p:extLst")


def _mark(drawn: Any, marking: str, look: Look, page: Box) -> None:
    """On a band of its own, because a template's background may be any colour."""
    for top in 0, page.height - 18:
        shape = drawn.shapes.add_textbox(*Box(0, top, page.width, 18).emu)
        shape.name, frame = "Protective marking", shape.text_frame
        shape.fill.solid()
        shape.fill.fore_color.rgb = RGBColor(*bytes.fromhex(look.colours["ink"]))
        frame.margin_top = frame.margin_bottom = 0
        frame.vertical_anchor, frame.word_wrap = MSO_ANCHOR.MIDDLE, True
        frame.paragraphs[0].alignment = PP_ALIGN.CENTER
        run = frame.paragraphs[0].add_run()
        run.text, run.font.size, run.font.bold = clean(marking), Pt(11), True
        run.font.color.rgb = RGBColor(255, 255, 255)
