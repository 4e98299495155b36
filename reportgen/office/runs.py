"""Running text and the analyst's Markdown as runs: stretches of text with one look."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import markdown
import nh3
from lxml import html

from reportgen.report.blocks import Excerpt
from reportgen.report.text import Link, Strong, Subject, Text
from reportgen.report.wording import quoted, translate_masks

_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_INLINE = {"a", "b", "br", "code", "em", "i", "strong"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}


class Run(NamedTuple):
    text: str
    style: Literal["", "strong", "emphasis", "point", "aside"] = ""


class Line(NamedTuple):
    """A paragraph of the analyst's."""

    runs: list[Run]
    bullet: bool


def clean(text: str) -> str:
    """On one line, with its masks translated, and with no character that Office refuses."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", _NOT_IN_XML.sub("", translate_masks(text)))


def runs(text: Text) -> list[Run]:
    """The names of topics and groups stand out, as they do in the browser."""
    if isinstance(text, str):
        return [Run(clean(text))] if text else []
    if isinstance(text, Strong):
        return [run._replace(style="strong") for run in runs(text.text)]
    if isinstance(text, Link):
        named = isinstance(text.target, Subject) and text.target.kind in ("topic", "group")
        return [Run(clean(text.text), "strong" if named else "")]
    return [run for part in text for run in runs(part)]


def title(text: Text) -> str:
    """Where all is bold already, a topic's name needs quotation marks to stand out."""
    if isinstance(text, Link):
        topic = isinstance(text.target, Subject) and text.target.kind == "topic"
        return clean(quoted(text.text) if topic else text.text)
    return clean(text) if isinstance(text, str) else "".join(map(title, text))


def quotation(excerpt: Excerpt) -> list[Run]:
    opening, closing = quoted("|").split("|")
    parts = Run(opening + excerpt.before), Run(excerpt.point, "point"), Run(excerpt.after + closing)
    return [run._replace(text=clean(run.text)) for run in parts if run.text]


def prose(source: str) -> list[Line]:
    marked_up = markdown.markdown(_NOT_IN_XML.sub("", source), extensions=["tables", "sane_lists"])
    tags = {*_INLINE, *_HEADINGS, "p", "ul", "ol", "li", "table", "tr", "th", "td"}
    root = html.fragment_fromstring(nh3.clean(marked_up, tags=tags), create_parent="div")
    for paragraph in root.findall(".//li/p"):
        paragraph.drop_tag()
    lines = []
    for element in root.iter("div", "p", "li", "tr", *_HEADINGS):
        found = list(_inline(element, "strong" if element.tag in _HEADINGS else ""))
        if not any(run.text.strip() for run in found):
            continue
        found[0] = found[0]._replace(text=found[0].text.lstrip())
        numbered = element.tag == "li" and element.getparent().tag == "ol"
        number = [Run(f"{element.getparent().index(element) + 1}. ")] if numbered else []
        lines.append(Line([*number, *found], element.tag == "li" and not numbered))
    return lines


def _inline(element: Any, style: Any) -> Iterator[Run]:
    styles = {"strong": "strong", "b": "strong", "th": "strong", "em": "emphasis", "i": "emphasis"}
    yield Run(clean(element.text or ""), style)
    for child in element:
        if child.tag in (*_INLINE, "th", "td"):
            yield from _inline(child, styles.get(child.tag, style))
        if (address := child.get("href")) and address != child.text:
            yield Run(f" ({clean(address)})")
        if child.tag in ("th", "td") and child.getnext() is not None:
            yield Run(" ·")
        yield Run(clean(child.tail or ""), style)
