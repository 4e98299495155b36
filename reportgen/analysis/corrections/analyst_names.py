"""A topic is analysed under its first name and renamed afterwards, so renaming reruns nothing."""

from dataclasses import replace
from typing import Any

from reportgen.project.codebook import Codebook
from reportgen.project.topic_ids import report_id
from reportgen.records.findings import Findings, Topic
from reportgen.records.workshop import Question


def with_first_names(codebook: Codebook) -> Codebook:
    """The codebook as the analysis is to see it: with each renamed topic under its first name."""
    first = _first_names(codebook)
    known = codebook.pinned_with.model_copy(update={"first_labels": {}})
    # Whatever refers to a renamed topic by its label must now do so by its id.
    ids = {(t.question, t.label.casefold()): t.id for t in codebook.topics if t.id in first}

    def reference(question: str | None, name: str | None) -> str | None:
        key = (name or "").casefold()
        return ids.get((question, key)) or ids.get((None, key)) or name

    topics = [
        spec.model_copy(
            update={
                "label": first.get(spec.id or "", spec.label),
                "merge_into": reference(spec.question, spec.merge_into),
            }
        )
        for spec in codebook.topics
    ]
    points = [
        point.model_copy(update={"topic": reference(point.question, point.topic)})
        for point in codebook.key_points
    ]
    keys: dict[str, Any] = {"topics": topics, "key_points": points, "pinned_with": known}
    # It is not validated, since another topic may now have what was this one's first name.
    return Codebook.model_construct(**dict(codebook) | keys)


def renamed(found: Findings, question: Question | None, codebook: Codebook) -> Findings:
    """With the names that the analyst has given the topics since."""
    first, topics = _first_names(codebook), found.topics
    names = {
        report_id(spec, question): spec.label
        for spec in codebook.topics
        if spec.id in first and spec.applies_to(question)
    }
    if not names:
        return found
    # A broad topic that only stands in for its one topic takes the new name too.
    standing_in = {topic.id for topic in topics.broad if topic.stands_in}
    names |= {
        t.parent: names[t.id] for t in topics.topics if t.id in names and t.parent in standing_in
    }

    def named(each: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return tuple(replace(topic, label=names.get(topic.id, topic.label)) for topic in each)

    topics = replace(
        topics,
        topics=named(topics.topics),
        broad=named(topics.broad),
        unraised=named(topics.unraised),
    )
    return replace(found, topics=topics)


def _first_names(codebook: Codebook) -> dict[str, str]:
    """By id, the first name of each topic that has been renamed."""
    first = codebook.pinned_with.first_labels | codebook.pinned_with.labels
    return {
        spec.id: first[spec.id]
        for spec in codebook.topics
        if spec.id and first.get(spec.id, spec.label) != spec.label
    }
