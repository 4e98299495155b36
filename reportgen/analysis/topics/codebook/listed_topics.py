"""What topics.yaml says of its topics, beyond which responses they have."""

from dataclasses import replace

from reportgen.analysis.tally import tally
from reportgen.project.codebook import Codebook
from reportgen.project.topic_ids import report_id
from reportgen.records.findings import Topic, TopicSet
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
    return replace(found, topics=topics, unraised=unraised)
