"""A Word document: one submission, a filled-in response form, or a meeting's transcript."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.captions import read_captions
from reportgen.intake.formats.chat_logs import read_chat
from reportgen.intake.formats.plain_text import read_plain_text
from reportgen.intake.formats.sheet import DOCUMENT, Heading, Sheet
from reportgen.intake.limits import DAMAGED, MAX_DOCUMENT, check_length, check_unpacked_size
from reportgen.intake.name_patterns import loose
from reportgen.intake.notes import Note
from reportgen.language.en.forms.personal_questions import author_role
from reportgen.language.en.forms.purposes import labels_a_detail

_NUMBER = re.compile(r"(Q(uestion)? ?\d{1,3}[a-z]?[.:)]?|\d{1,3}[a-z]?[.)])\s+", re.IGNORECASE)
_NOT_SHOWN = ("del", "moveFrom", "pPr", "Fallback")  # the last is a text box's second copy
_TITLE_WORDS = 30


def read_word(data: bytes, source: str, split: str | None, named: Sequence[str]) -> Sheet:
    """`named` are the project's questions: a paragraph that repeats one opens its answer."""
    paragraphs = _paragraphs(data, source)
    text = "\n\n".join(paragraph for paragraph, _ in paragraphs)
    if split:
        return read_plain_text(text, source, split, among_others=False)
    check_length(text, MAX_DOCUMENT, source)
    is_form = any(_detail(paragraph.partition(":")[0]) for paragraph, _ in paragraphs)
    if not is_form and (talk := read_captions(text, source, sure=False) or read_chat(text, source)):
        return talk
    answers = _answers(paragraphs, set(map(loose, named)))
    rest = answers.pop("text")
    notes: tuple[Note, ...] = ()
    if any(not _detail(label) for label in answers) and len(" ".join(rest).split()) < _TITLE_WORDS:
        notes = (Note("What stands above its first question was read as a title."),) if rest else ()
    else:
        answers["text"] = rest
    row = ["\n\n".join(found) for found in answers.values()]
    return Sheet([row], headings=list(map(Heading, answers)), layout=DOCUMENT, notes=notes)


def _detail(label: str) -> bool:
    """Whether it labels a detail of the author, such as "Name" or "Postcode"."""
    return labels_a_detail(label) or (label.count(" ") < 6 and bool(author_role(label)))


def _answers(paragraphs: list[tuple[str, bool]], named: set[str]) -> dict[str, list[str]]:
    """The paragraphs under each question or label, with those under none as "text"."""
    answers: dict[str, list[str]] = {"text": []}
    question, waiting = "text", ""
    for paragraph, leads_row in paragraphs:
        label, colon, value = (part.strip() for part in paragraph.partition(":"))
        numbered = _NUMBER.match(paragraph)
        wording = paragraph[numbered.end() :] if numbered else paragraph
        asks = "?" in wording and (numbered or leads_row) and len(wording) < 400
        if (colon or leads_row) and _detail(label) and len(value) < 200:
            answers.setdefault(label, []).extend(filter(None, [value]))
            waiting = "" if value else label
        elif asks or loose(wording) in named:
            question, waiting = " ".join(wording.split()), ""
            answers.setdefault(question, [])
        elif waiting and len(paragraph) < 200 and not leads_row:
            answers[waiting].append(paragraph)
            waiting = waiting if paragraph.count(" ") < 4 and "address" in waiting.lower() else ""
        else:
            answers[question].append(paragraph)
            waiting = ""
    return answers


def _paragraphs(data: bytes, source: str) -> list[tuple[str, bool]]:
    """Each with whether it opens a row of a table. Page headers and comments are not read."""
    from docx import Document

    try:
        check_unpacked_size(data, source)
        body = Document(io.BytesIO(data)).element.body
    except (*DAMAGED, AttributeError):
        cause = (
            "It is not a whole Word document: it may be cut short, encrypted or of another kind."
        )
        raise InputError(Problem(source, cause, "Open it, and save a copy as .docx.")) from None
    leaders = set(body.xpath(".//w:tr/w:tc[1]/w:p[1]"))
    found = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    texts = [("".join(_shown(paragraph)).strip(), paragraph in leaders) for paragraph in found]
    return [(text, leads) for text, leads in texts if text]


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
