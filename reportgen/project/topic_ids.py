"""The ids of topics and key points. Findings are known by them, so they must not change."""

import re
import zlib
from collections.abc import Container

from reportgen.project.codebook import TopicSpec
from reportgen.records.workshop import Question


def id_prefix(question: Question | None) -> str:
    """What the ids of a question's topics and key points begin with. It is safe in a file name."""
    if question is None:
        return "workshop"
    plain = re.fullmatch("[a-z0-9-]+", question.id) and question.id != "workshop"
    return question.id if plain else text_id(question.id)


def own_id(spec: TopicSpec, question: Question | None) -> str:
    """Its id in topics.yaml, or the one to give it there."""
    if spec.id:
        return spec.id
    name = f"t-{text_id(spec.label)}"
    return name if spec.is_everywhere else f"{id_prefix(question)}-{name}"


def report_id(spec: TopicSpec, question: Question | None) -> str:
    """Its id in the report. A topic that is sought in every question has one for each."""
    name = own_id(spec, question)
    return f"{id_prefix(question)}-{name}" if spec.is_everywhere else name


def key_point_id(question: Question, side: str | None, text: str) -> str:
    number = (None, "agree", "disagree").index(side)
    name = zlib.crc32(f"{number} {text}".encode(errors="replace"))
    return f"{id_prefix(question)}-k{name:08x}"


def unused_id(name: str, taken: Container[str | None]) -> str:
    """`name`, lengthened if another topic or key point has it already."""
    while name in taken:
        name += "x"
    return name


def text_id(text: str) -> str:
    """Its first words and a checksum of all of it."""
    words = re.findall("[a-z0-9]+", text.lower()[:30])
    return "-".join([*words, f"{zlib.crc32(text.encode(errors='replace')):08x}"])
