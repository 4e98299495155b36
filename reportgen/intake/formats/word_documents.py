"""A Word document: one submission, a filled-in response form, or a meeting's transcript."""

import io
from collections.abc import Iterator
from typing import Any

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.captions import read_captions
from reportgen.intake.formats.chat_logs import read_chat
from reportgen.intake.formats.known_headings import author_role
from reportgen.intake.formats.plain_text import read_plain_text
from reportgen.intake.formats.sheet import Paragraph, Sheet, document
from reportgen.intake.limits import DAMAGED, MAX_DOCUMENT, check_length, check_unpacked_size

_NOT_SHOWN = ("del", "moveFrom", "pPr", "Fallback")  # the last is a text box's second copy
_STANDING_OUT = (
    ".//w:tr[w:tc[2]]/w:tc[1]/w:p[1]"
    " | .//w:p[w:pPr/w:pStyle[starts-with(@w:val, 'Heading') or @w:val = 'Title']]"
    " | .//w:p[w:r/w:t and not(w:r[w:t and not(w:rPr/w:b[not(@w:val = '0')])])]"
)


def read_word(data: bytes, source: str, split: str | None) -> Sheet:
    paragraphs = _paragraphs(data, source)
    text = "\n\n".join(paragraph.text for paragraph in paragraphs)
    if split:
        return read_plain_text(text, source, split, among_others=False)
    check_length(text, MAX_DOCUMENT, source)
    labels = (paragraph.text.partition(":")[0] for paragraph in paragraphs)
    is_form = any(label.count(" ") < 6 and author_role(label) for label in labels)
    talk = None if is_form else read_captions(text, source, sure=False) or read_chat(text, source)
    return talk or document(paragraphs)


def _paragraphs(data: bytes, source: str) -> list[Paragraph]:
    """Page headers and comments are not read."""
    from docx import Document

    try:
        check_unpacked_size(data, source)
        body = Document(io.BytesIO(data)).element.body
    except (*DAMAGED, AttributeError):
        cause = (
            "It is not a whole Word document: it may be cut short, encrypted or of another kind."
        )
        raise InputError(Problem(source, cause, "Open it, and save a copy as .docx.")) from None
    leaders = set(body.xpath(_STANDING_OUT))
    found = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    texts = [("".join(_shown(paragraph)).strip(), paragraph in leaders) for paragraph in found]
    return [Paragraph(text, leads) for text, leads in texts if text]


def _shown(element: Any) -> Iterator[str]:
    """The text as Word shows it with all changes accepted, which `Paragraph.text` is not."""
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag == "t":
            yield child.text or ""
        elif tag in ("tab", "br", "cr"):
            yield "\t" if tag == "tab" else "\n"
        elif tag not in _NOT_SHOWN and child.find("{*}rPr/{*}vanish") is None:
            yield from _shown(child) if child.find("{*}sdtPr/{*}showingPlcHdr") is None else ()
            yield "\n" if tag == "p" else ""
