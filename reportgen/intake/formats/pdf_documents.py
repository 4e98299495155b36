"""A PDF as one document. It has only lines, so paragraphs are found from their spacing."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.sheet import Paragraph, Sheet, document
from reportgen.intake.limits import MAX_DOCUMENT, check_length
from reportgen.intake.notes import doubt

_GAP = 1.25  # times the usual step between lines, from which a new paragraph begins
_WIDEST_STEP = 1.7  # times the height of a line; only double spacing is wider within a paragraph
_SHORT = 0.75  # of the widest line
_OPENS_AN_ITEM = re.compile(r"[-•▪◦*\uf0b7] |\w{0,9} ?\d{1,2}[.:)] ")


class _Line(NamedTuple):
    text: str
    page: int
    bottom: float
    height: float


def read_pdf(data: bytes, source: str) -> Sheet:
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with PdfDocument(data) as pdf:
            pages = [_lines(page, number) for number, page in enumerate(pdf, 1)]
    except PdfiumError:
        cause = "It is not a whole PDF: it may be cut short, encrypted or of another kind."
        raise InputError(
            Problem(source, cause, "Open it, and save a copy with no password.")
        ) from None
    paragraphs = _paragraphs(_without_running_heads(pages))
    check_length("".join(paragraphs), MAX_DOCUMENT, source)
    scanned = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    where = f"On page {', '.join(scanned)} it" if paragraphs else "It"
    note = doubt(
        f"{where} has no text, and may be a scan, so that is not in the report. Run text "
        "recognition on it, or type it into a .docx or .txt file."
    )
    return document(list(map(Paragraph, paragraphs)), notes=(note,) if scanned else ())


def _lines(page: Any, number: int) -> list[_Line]:
    text = page.get_textpage()
    lines = []
    # A word that is hyphenated at the end of a line comes joined, with a mark at the joint.
    for line in re.finditer(r"\S[^\r\n]*", text.get_text_range()):
        _, bottom, _, top = text.get_charbox(min(line.start(), text.count_chars() - 1), loose=True)
        words = " ".join(re.sub("[\x02\ufffe]", "", line[0]).split())
        lines.append(_Line(words, number, bottom, top - bottom))
    return [line for line in lines if line.text]


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    """A header or footer is at the same height on every page, and differs only in its numbers."""

    def key(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom)

    seen = Counter(found for lines in pages for found in set(map(key, lines)))
    return [line for lines in pages for line in lines if seen[key(line)] < max(2, len(pages) - 1)]


def _paragraphs(lines: list[_Line]) -> list[str]:
    if not lines:
        return []
    widest = max(len(line.text) for line in lines)
    running = [a.bottom - b.bottom for a, b in pairwise(lines) if b.text[0].islower()]
    usual = min((step for step in running if step > 1), default=0)
    paragraphs = [lines[0].text]
    for before, line in pairwise(lines):
        step = before.bottom - line.bottom
        is_apart = step > (_GAP * usual or _WIDEST_STEP * before.height)
        ends_early = len(before.text) < _SHORT * widest and not line.text[0].islower()
        ends_page = line.page != before.page and before.text[-1] in ".?!"
        if is_apart or ends_early or ends_page or _OPENS_AN_ITEM.match(line.text):
            paragraphs.append(line.text)
        else:
            paragraphs[-1] += f" {line.text}"
    return paragraphs
