"""What topics.yaml says of its topics, beyond which responses they have."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.project.codebook import Codebook
from reportgen.project.topic_ids import id_prefix, report_id
from reportgen.records.findings import Topic, TopicSet
from reportgen.records.headcount import tally
from reportgen.records.workshop import Question


def as_listed(found: TopicSet, codebook: Codebook, question: Question | None) -> TopicSet:
    """With their descriptions, and with the codes of a closed codebook that nobody raised."""
    specs = {
        report_id(spec, question): spec
        for spec in codebook.topics
        if spec.applies_to(question) and not (spec.hide or spec.merge_into)
    }
    topics = tuple(
        replace(topic, description=specs[topic.id].description) if topic.id in specs else topic
        for topic in found.topics
    )
    raised, made = {topic.id for topic in topics}, codebook.pinned_with.labels
    unraised = tuple(
        Topic(name, found.question, spec.label, (), tally([]), (), 0, 0, 0, "weak", "", pinned=True)
        for name, spec in specs.items()
        # A label that reportgen made may be in the words of responses that are now excluded.
        if codebook.closed and name not in raised and made.get(name) != spec.label
    )
    found = replace(found, topics=topics, unraised=unraised)
    return _with_broad_ids(found, codebook.pinned_with.broad, f"{id_prefix(question)}-b")


def _with_broad_ids(found: TopicSet, known: Mapping[str, str], stem: str) -> TopicSet:
    """Each has the id that it was pinned under, as findings are known by those."""
    earlier = {label: name for name, label in reversed([*known.items()]) if name.startswith(stem)}
    ids: dict[str | None, str] = {}
    for topic in found.broad:
        name = earlier.pop(topic.label, None)
        if name is None:
            name = topic.id
            while name in known:
                name += "x"
        ids[topic.id] = name
    return replace(
        found,
        topics=tuple(replace(topic, parent=ids.get(topic.parent)) for topic in found.topics),
        broad=tuple(replace(topic, id=ids[topic.id]) for topic in found.broad),
    )
