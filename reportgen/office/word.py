"""A document's blocks, drawn in Word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any, assert_never
from xml.sax.saxutils import quoteattr

from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt
from lxml import etree
from pptx.chart.chart import Chart as DrawnChart
from pptx.oxml import parse_xml as parse_chart

from reportgen.office.containers import saved
from reportgen.office.look import Look
from reportgen.office.native_charts import NativeChart
from reportgen.office.runs import Run, clean, prose, quotation, runs, title
from reportgen.office.word_styles import W, blank_document, text_width
from reportgen.report.blocks import (
    Block,
    Bullets,
    Document,
    Excerpt,
    Exhibit,
    Figure,
    Finding,
    Heading,
    Paragraph,
    Prose,
    Tree,
)
from reportgen.report.charts import Chart, Table
from reportgen.report.text import Strong, Text, headed, plain
from reportgen.report.wording import labelled, say

CHART_TEXT = 9  # points
SHEET_TEXT = 8.5
COLUMN_GAP = Mm(7)
_WIDEST_CELL = 130  # characters that count towards a column's share of the width
TALLEST_CHART = 560
_RUN_STYLES = {
    "strong": "Strong",
    "emphasis": "Emphasis",
    "point": "Quote Point",
    "aside": "Quote Source",
}
# What follows updateFields in Word's settings, whose order is fixed.
_LATER_SETTINGS = (
    "w:hdrShapeDefaults | w:footnotePr | w:endnotePr | w:compat | w:docVars | w:rsids"
    " | m:mathPr | w:themeFontLang | w:clrSchemeMapping | w:decimalSymbol"
)
_AFTER_COLUMNS = (
    "w:formProt",
    "w:vAlign",
    "w:noEndnote",
    "w:titlePg",
    "w:textDirection",
    "w:docGrid",
)


def draw_document(document: Document, look: Look, folder: Path) -> bytes:
    writer = _Writer(look, folder)
    writer.margins(document)
    writer.cover(document)
    writer.sheets(document.sheets)
    if document.contents:
        writer.contents([block for block in document.body if isinstance(block, Heading)])
    writer.draw(document.body)
    return saved(writer.file, writer.file.part.package.rels, document.title)


class _Writer:
    def __init__(self, look: Look, folder: Path) -> None:
        self.file, self._styles = blank_document(look, folder)
        self._look, self._width = look, text_width(self.file)
        self._count: Counter[str] = Counter()  # of headings, figures, tables and charts so far
        self._on_sheets = False  # which are set smaller, in two columns
        self._starts_page = False  # said of the next paragraph

    def margins(self, document: Document) -> None:
        """A page number, unless the template has a footer, and the marking on every page."""
        page = self.file.sections[-1]
        if page.footer.is_linked_to_previous:
            footer = page.footer.paragraphs[0]
            footer._p.style, footer.alignment = self._styles["footer"], WD_ALIGN_PARAGRAPH.RIGHT
            footer.add_run(f"{clean(document.title)} · ")
            _field(footer, "PAGE", "1")
        edges = [(page.header, page.footer)]
        if page.different_first_page_header_footer:
            edges.append((page.first_page_header, page.first_page_footer))
        if self.file.settings.odd_and_even_pages_header_footer:
            edges.append((page.even_page_header, page.even_page_footer))
        for header, footer in edges if document.marking else ():
            top, foot = (edge.add_paragraph(clean(document.marking)) for edge in (header, footer))
            top._p.style = foot._p.style = self._styles["Protective Marking"]
            header._element.insert(0, top._p)

    def cover(self, document: Document) -> None:
        if self._look.logo:
            size = self._look.logo_size(Mm(60), Mm(20))
            logo = (
                self._paragraph([], "Chart").add_run().add_picture(BytesIO(self._look.logo), *size)
            )
            logo._inline.docPr.set("descr", say("Logo"))
        self._paragraph(runs(document.title), "Title")
        if document.date:
            self._paragraph(runs(document.date), "Subtitle")
        self.draw(document.lead)

    def sheets(self, blocks: Sequence[Block]) -> None:
        """Two columns under the lead. What follows starts a new page."""
        self._end_section(columns=1)
        width, self._on_sheets = self._width, True
        self._width = (width - COLUMN_GAP) // 2
        self.draw(blocks)
        self._end_section(columns=2)
        self._width, self._on_sheets = width, False
        self.file.sections[-1].start_type = WD_SECTION.CONTINUOUS  # which evens out the columns
        self._starts_page = True

    def _end_section(self, columns: int) -> None:
        """A section's page is kept in its last paragraph. Each has the template's headers."""
        page = deepcopy(self.file.sections[-1]._sectPr)
        page.start_type = WD_SECTION.CONTINUOUS
        for old in page.xpath("w:cols"):
            page.remove(old)
        layout = f'<w:cols {W} w:num="{columns}" w:space="{COLUMN_GAP.twips}"/>'
        page.insert_element_before(parse_xml(layout), *_AFTER_COLUMNS)
        self._paragraph([], "Table Text")._p.set_sectPr(page)

    def contents(self, headings: Sequence[Heading]) -> None:
        """A real table of contents. Only Word knows the pages, so it is asked to number it."""
        self._paragraph([Run(say("Contents"))], "TOC Heading")
        for number, heading in enumerate(headings, 1):
            if heading.level > 2:
                continue
            entry = self._paragraph([], f"toc {heading.level}")
            if number == 1:
                _open_field(entry, r'TOC \o "1-2" \h \z \u')
            link = OxmlElement("w:hyperlink", {qn("w:anchor"): _bookmark(number)})
            link.append(entry.add_run(title(heading.text))._r)
            entry._p.append(link)
        _field_mark(self._paragraph([]), "end")
        settings = self.file.settings.element
        for old in settings.xpath("w:updateFields | w:trackRevisions"):
            settings.remove(old)
        later = settings.xpath(_LATER_SETTINGS)
        place = settings.index(later[0]) if later else len(settings)
        settings.insert(place, OxmlElement("w:updateFields", {qn("w:val"): "true"}))

    def draw(self, blocks: Sequence[Block]) -> None:
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            match block:
                case Heading() if self._on_sheets:
                    self._paragraph([Run(title(block.text))], "Sheet Heading")
                case Heading():
                    self._heading(block)
                case Paragraph(text, note):
                    leads = isinstance(
                        following, Excerpt | Bullets | Finding | Figure | Exhibit | Tree
                    )
                    self._paragraph(runs(text), "Small Print" if note else None, keep=leads)
                case Bullets(items):
                    for item in items:
                        self._paragraph(runs(item), "List Bullet")
                case Prose(markdown):
                    for line in prose(markdown):
                        self._paragraph(line.runs, "List Bullet" if line.bullet else None)
                case Excerpt():
                    self._quote(block)
                case Tree():
                    self._tree(block)
                case Exhibit():
                    self._caption("Table", say("Table"), block.title)
                    self._table(block.table, block.title)
                    self._paragraph(runs(block.note), "Small Print")
                case Figure():
                    self._caption("Figure", say("Figure"), block.title)
                    self._chart(block.chart, block.title, keep=True)
                    self._paragraph(runs(block.note), "Small Print")
                case Chart():
                    self._chart(block, block.heading, keep=False)
                case Finding():
                    heading, rest = headed(block.title)
                    self._paragraph([Run(title(heading))], "heading 3")
                    if block.question:
                        asked = runs(labelled(say("Asked"), block.question))
                        self._paragraph(asked, "Small Print", keep=bool(block.blocks))
                    if rest:
                        self._paragraph(runs(rest), keep=bool(block.blocks))
                    self.draw(block.blocks)
                case _:
                    assert_never(block)

    def _paragraph(
        self, content: Iterable[Run], style: str | None = None, keep: bool = False
    ) -> Any:
        paragraph = self.file.add_paragraph()
        paragraph._p.style = style and self._styles[style]
        if keep:
            paragraph.paragraph_format.keep_with_next = True
        if self._starts_page:
            paragraph.paragraph_format.page_break_before, self._starts_page = True, False
        self._fill(paragraph, content)
        if self._on_sheets and style != "Sheet Heading":
            paragraph.paragraph_format.line_spacing = 1
        return paragraph

    def _quote(self, excerpt: Excerpt) -> None:
        paragraph = self._paragraph(quotation(excerpt), "Quote")
        if excerpt.source:
            self._fill(paragraph, [Run(f" —\u00a0{clean(excerpt.source)}", "aside")])

    def _tree(self, tree: Tree) -> None:
        for branch in tree.branches:
            if branch.label:
                line = self._line("Tree Topic", Strong(branch.label), branch.marks, branch.size)
                line.paragraph_format.keep_with_next = bool(branch.leaves or branch.quote)
            for name, count, marks in branch.leaves:
                self._line("Tree Point", name, marks, count)
            if branch.quote:
                self._quote(branch.quote)

    def _line(self, style: str, name: Text, marks: Text, count: Text) -> Any:
        aside = [Run(f" · {clean(plain(marks))}", "aside")] if marks else []
        unbroken = clean(plain(count)).replace(" ", "\u00a0")
        paragraph = self._paragraph([*runs(name), *aside, Run(f"\t{unbroken}")], style)
        paragraph.paragraph_format.tab_stops.add_tab_stop(self._width, WD_TAB_ALIGNMENT.RIGHT)
        return paragraph

    def _fill(self, paragraph: Any, content: Iterable[Run]) -> None:
        for text, style in content:
            run = paragraph.add_run(text)
            if style:
                run._r.style = self._styles[_RUN_STYLES[style]]
            if self._on_sheets and paragraph._p.style != self._styles["Sheet Heading"]:
                run.font.size = Pt(SHEET_TEXT)

    def _next(self, kind: str) -> int:
        self._count[kind] += 1
        return self._count[kind]

    def _heading(self, heading: Heading) -> None:
        number = self._next("heading")
        paragraph = self._paragraph([], f"heading {heading.level}")
        id = f'w:id="{1000 + number}"'  # clear of any in a template's header
        paragraph._p.append(parse_xml(f'<w:bookmarkStart {W} {id} w:name="{_bookmark(number)}"/>'))
        paragraph.add_run(title(heading.text))
        paragraph._p.append(parse_xml(f"<w:bookmarkEnd {W} {id}/>"))

    def _caption(self, kind: str, name: str, text: str) -> None:
        caption = self._paragraph([Run(f"{name} ")], "caption", keep=True)
        _field(caption, rf"SEQ {kind} \* ARABIC", str(self._next(kind)))
        caption.add_run(plain(labelled("", clean(text))))

    def _table(self, content: Table, name: str) -> None:
        rows = [content.head, *content.rows]
        table = self.file.add_table(0, len(content.head))
        table._tbl.tblStyle_val, table.autofit = self._styles["Report Table"], False
        table._tbl.tblPr.append(OxmlElement("w:tblCaption", {qn("w:val"): clean(name)}))
        columns = list(zip(*rows, strict=True))
        room = [10 + min(_WIDEST_CELL, max(len(plain(c)) for c in column)) for column in columns]
        # A short table stays on one page. One of sentences would leave most of a page empty.
        together = 1 if max(room) > _WIDEST_CELL else min(12, len(rows) - 1)
        numeric = [
            all(plain(cell).lstrip("<>")[:1].isdigit() for cell in column[1:]) for column in columns
        ]
        for column, share in zip(table.columns, room, strict=True):
            column.width = self._width * share // sum(room)
        for place, texts in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if place == 0:
                row._tr.trPr.append(OxmlElement("w:tblHeader"))
            for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._styles["Table Text"]
                paragraph.paragraph_format.keep_with_next = place < together
                if column and numeric[column]:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
                self._fill(paragraph, runs(text))

    def _chart(self, chart: Chart, name: str, keep: bool) -> None:
        """python-docx has no charts, but Word's are the same as PowerPoint's."""
        native, width = NativeChart(chart, self._look), self._width / Pt(1)
        height = min(TALLEST_CHART, native.height(width, CHART_TEXT))
        space = parse_chart(native.xml_bytes(native.kind))
        native.dress(DrawnChart(space, None), width, height, CHART_TEXT)
        space.get_or_add_externalData().rId = "rId1"
        xml = etree.tostring(space, encoding="UTF-8", standalone=True)
        drawing = self._part("/word/charts/chart%d.xml", CONTENT_TYPE.DML_CHART, xml)
        book = self._part("/word/embeddings/data%d.xlsx", CONTENT_TYPE.SML_SHEET, native.xlsx_blob)
        drawing.rels.add_relationship(RELATIONSHIP_TYPE.PACKAGE, book, "rId1")
        link, number = (
            self.file.part.relate_to(drawing, RELATIONSHIP_TYPE.CHART),
            self._next("chart"),
        )
        inline = (
            f"<wp:inline {nsdecls('wp', 'a', 'c', 'r')}>"
            f'<wp:extent cx="{self._width}" cy="{Pt(height)}"/>'
            f'<wp:docPr id="{1000 + number}" name="Chart {number}" '
            f"descr={quoteattr(f'{clean(name)}. {native.description()}')}/>"
            '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">'
            f'<c:chart r:id="{link}"/></a:graphicData></a:graphic></wp:inline>'
        )
        self._paragraph([], "Chart", keep).add_run()._r.add_drawing(parse_xml(inline))

    def _part(self, name: str, content_type: str, content: bytes) -> Part:
        package = self.file.part.package
        return Part(package.next_partname(name), content_type, content, package)


def _bookmark(number: int) -> str:
    return f"_Toc{number:08}"


def _field(paragraph: Any, instruction: str, shown: str) -> None:
    _open_field(paragraph, instruction)
    paragraph.add_run(shown)
    _field_mark(paragraph, "end")


def _open_field(paragraph: Any, instruction: str) -> None:
    _field_mark(paragraph, "begin")
    code = f'<w:instrText {W} xml:space="preserve"> {instruction} </w:instrText>'
    paragraph.add_run()._r.append(parse_xml(code))
    _field_mark(paragraph, "separate")


def _field_mark(paragraph: Any, kind: str) -> None:
    paragraph.add_run()._r.append(OxmlElement("w:fldChar", {qn("w:fldCharType"): kind}))
