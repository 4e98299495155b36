"""The ids of topics and key points. Findings are known by them, so they must not change.

A *scope* is what a set of topics is about: one question, or the whole workshop, which is None.
"""

import re
import zlib
from collections.abc import Container, Iterable

from reportgen.project.codebook import Codebook, TopicSpec
from reportgen.project.saving import changed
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


def with_topic_ids(codebook: Codebook, scopes: Iterable[Question | None]) -> Codebook:
    """Give an id to each topic of these scopes that was typed without one. Pins need the ids."""
    topics = list(codebook.topics)
    for scope in scopes:
        for place, spec in enumerate(topics):
            if spec.applies_to(scope) and not spec.id:
                new_id = unused_id(own_id(spec, scope), {other.id for other in topics})
                topics[place] = changed(spec, id=new_id)
    return changed(codebook, topics=topics)


def key_point_id(question: Question, side: str | None, text: str) -> str:
    side_number = (None, "agree", "disagree").index(side)
    checksum = zlib.crc32(f"{side_number} {text}".encode(errors="replace"))
    return f"{id_prefix(question)}-k{checksum:08x}"


def unused_id(name: str, taken: Container[str | None]) -> str:
    """`name`, lengthened if another topic or key point has it already."""
    while name in taken:
        name += "x"
    return name


def text_id(text: str) -> str:
    """Its first words and a checksum of all of it."""
    words = re.findall("[a-z0-9]+", text.lower()[:30])
    return "-".join([*words, f"{zlib.crc32(text.encode(errors='replace')):08x}"])
