"""The page and styles of the Word file: ours, or the organisation's with what they lack added."""

from pathlib import Path
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.numbering import NumberingPart
from docx.shared import Mm, Pt

from reportgen.office.containers import drop, own_template
from reportgen.office.look import Look
from reportgen.report.translation import current

W = nsdecls("w")
_HEADING_FONT = '<w:rFonts w:asciiTheme="majorHAnsi" w:hAnsiTheme="majorHAnsi"/>'
_KEEP = "<w:keepNext/><w:keepLines/>"


class Style(NamedTuple):
    """The XML of its properties, in the order that Word demands. {names} are filled in."""

    paragraph: str = ""
    text: str = ""
    kind: str = "paragraph"
    table: str = ""


def _space(before: int, after: int) -> str:
    """In points."""
    return f'<w:spacing w:before="{20 * before}" w:after="{20 * after}"/>'


def _type(size: float, colour: str, bold: bool = False) -> str:
    return f'{"<w:b/>" * bold}<w:color w:val="{{{colour}}}"/><w:sz w:val="{round(2 * size)}"/>'


def _rule(side: str, colour: str, eighths: int, gap: int = 0) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="{gap}" w:color="{{{colour}}}"/>'


def _heading(level: int, before: int, size: float) -> Style:
    outline = f'<w:outlineLvl w:val="{level - 1}"/>'
    return Style(_KEEP + _space(before, 5) + outline, _HEADING_FONT + _type(size, "heading", True))


def _contents(indent: int, text: str) -> Style:
    tab = '<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{width}"/></w:tabs>'
    margins = f'<w:ind w:left="{indent}" w:right="480"/>'
    return Style(tab + _space(0 if indent else 5, 2) + margins, text)


# By Word's own names where it has one, so that an organisation's template supplies its look.
STYLES = {
    "Title": Style(_KEEP + _space(0, 4), _HEADING_FONT + _type(22, "heading", True)),
    "Subtitle": Style(_space(0, 6), _type(11, "muted")),
    "heading 1": _heading(1, 24, 18),
    "heading 2": _heading(2, 18, 12.5),
    "heading 3": Style(_KEEP + _space(8, 3) + '<w:outlineLvl w:val="2"/>', _type(11, "ink", True)),
    "TOC Heading": Style(_KEEP + _space(20, 4), _HEADING_FONT + _type(13.5, "heading", True)),
    "toc 1": _contents(0, "<w:b/>"),
    "toc 2": _contents(240, ""),
    "caption": Style(_KEEP + _space(10, 3), _type(10, "ink", True)),
    "Quote": Style(
        f"<w:keepLines/><w:pBdr>{_rule('left', 'line', 18, 8)}</w:pBdr>"
        + _space(2, 6)
        + '<w:ind w:left="360" w:right="360"/>',
        _HEADING_FONT,
    ),
    "List Bullet": Style('<w:numPr><w:numId w:val="{bullets}"/></w:numPr>' + _space(0, 3)),
    "header": Style(_space(0, 0), _type(9, "muted")),
    "footer": Style(_space(0, 0), _type(9, "muted")),
    "Strong": Style(text="<w:b/>", kind="character"),
    "Emphasis": Style(text="<w:i/>", kind="character"),
    "Small Print": Style(_space(2, 5), _type(9, "muted")),
    # A tree's lines, with the count at the right. The writer sets the tab, to suit the column.
    "Tree Topic": Style("<w:keepNext/>" + _space(6, 1), ""),
    "Tree Point": Style(_space(0, 1) + '<w:ind w:left="360" w:hanging="120"/>'),
    "Sheet Heading": Style(_KEEP + _space(9, 2), _HEADING_FONT + _type(10.5, "heading", True)),
    "Chart": Style('<w:spacing w:before="0" w:after="60" w:line="240" w:lineRule="auto"/>'),
    "Table Text": Style(_space(2, 2), '<w:sz w:val="19"/>'),
    "Protective Marking": Style(_space(2, 2) + '<w:jc w:val="center"/>', _type(10, "ink", True)),
    "Quote Point": Style(
        text='<w:shd w:val="clear" w:color="auto" w:fill="{highlight}"/>', kind="character"
    ),
    "Quote Source": Style(
        text='<w:rFonts w:asciiTheme="minorHAnsi" w:hAnsiTheme="minorHAnsi"/><w:i w:val="0"/>'
        + _type(9, "muted"),
        kind="character",
    ),
    "Report Table": Style(
        kind="table",
        table=f"<w:tblPr><w:tblBorders>{_rule('bottom', 'line', 4)}{_rule('insideH', 'line', 4)}"
        '</w:tblBorders><w:tblCellMar><w:left w:w="80" w:type="dxa"/>'
        '<w:right w:w="80" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr>'
        f"<w:tcPr><w:tcBorders>{_rule('bottom', 'muted', 8)}</w:tcBorders></w:tcPr></w:tblStylePr>",
    ),
}


def blank_document(look: Look, folder: Path) -> tuple[Any, dict[str, str]]:
    """A document with no text, and the id that each of STYLES has in it."""
    file = own_template(folder, ("report.docx", "report.dotx"), _emptied) or _ours(look)
    styles = file.styles.element
    ids = {(style.name_val or "").casefold(): style.styleId for style in styles.style_lst}
    normal = file.styles.default(WD_STYLE_TYPE.PARAGRAPH)
    values = look.colours | {"width": text_width(file) // 635, "bullets": _add_bullets(file)}
    for name, style in STYLES.items():
        if name.casefold() in ids:
            continue
        ids[name.casefold()] = id = name.title().replace(" ", "")
        paragraph = style.kind == "paragraph"
        base = f'<w:basedOn w:val="{normal.style_id}"/>' if paragraph and normal else ""
        layout = f"<w:pPr>{style.paragraph}</w:pPr>" if paragraph else ""
        xml = (
            f'<w:style {W} w:type="{style.kind}" w:styleId="{id}"><w:name w:val="{name}"/>{base}'
            f"<w:qFormat/>{layout}<w:rPr>{style.text}</w:rPr>{style.table}</w:style>"
        )
        styles.append(parse_xml(xml.format_map(values)))
    return file, {name: ids[name.casefold()] for name in STYLES}


def text_width(file: Any) -> int:
    """In EMU, of which a point has 12,700."""
    page = file.sections[-1]
    return int((page.page_width or Mm(210)) - (page.left_margin or 0) - (page.right_margin or 0))


def _emptied(stream: Any) -> Any:
    """A template lends its styles, page, headers and footers. Its sample text goes."""
    file = docx.Document(stream)
    last = file.sections[-1]._sectPr
    for earlier in reversed(
        list(file.sections)[:-1]
    ):  # the last inherits the headers that it lacks
        for link in earlier._sectPr.xpath("w:headerReference | w:footerReference"):
            if not any(
                own.tag == link.tag and own.get(qn("w:type")) == link.get(qn("w:type"))
                for own in last
            ):
                last.insert(0, link)
    file.element.body.clear_content()
    drop(file.part.rels, "image", "chart", "hyperlink", "oleObject", "package")
    drop(
        file.part.rels,
        "comments",
        "commentsExtended",
        "commentsIds",
        "commentsExtensible",
        "people",
    )
    return file


def _ours(look: Look) -> Any:
    file = docx.Document()
    drop(file.part.rels, "stylesWithEffects", "customXml", "numbering")
    look.paint(file.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    for style in file.styles.element.xpath("w:style[not(@w:default)]"):
        style.delete()
    normal = file.styles["Normal"]
    normal.font.size, normal.paragraph_format.space_after = Pt(10.5), Pt(6)
    normal.paragraph_format.line_spacing = 1.1
    file.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), current().tag)
    mode = file.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']")[0]
    mode.set(qn("w:val"), "15")  # else Word opens it as an old file
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(18)
    return file


def _add_bullets(file: Any) -> int:
    """The number of a new bulleted list."""
    try:
        part = file.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING)
    except KeyError:
        name, empty = PackURI("/word/numbering.xml"), parse_xml(f"<w:numbering {W}/>")
        part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, empty, file.part.package)
        file.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
    numbering = part.element
    id = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0)
    definition = parse_xml(
        f'<w:abstractNum {W} w:abstractNumId="{id}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        '<w:numFmt w:val="bullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/>'
        '<w:pPr><w:ind w:left="360" w:hanging="260"/></w:pPr></w:lvl></w:abstractNum>'
    )
    numbering.insert(len(numbering.xpath("w:numPicBullet | w:abstractNum")), definition)
    return int(numbering.add_num(id).numId)
