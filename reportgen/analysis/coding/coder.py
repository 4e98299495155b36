"""Entries in, one coding out. This file holds the order of the steps."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.key_points.key_point_finder import find_key_points
from reportgen.analysis.coding.remarks import Remarks, RemarkSides
from reportgen.analysis.coding.space import Space
from reportgen.analysis.coding.topics.topic_finder import find_topics, no_topics
from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Entry
from reportgen.records.findings import Tree
from reportgen.records.workshop import Question

# The whole workshop has topics but no key points, and a smaller sample finds those.
_OVERALL_SAMPLE = 1400


def group_remarks(
    entries: Sequence[Entry], question: str, seed: int, sides: RemarkSides | None = None
) -> Grouping:
    return Grouping(Space(Remarks(entries, sides), question, seed), seed)


def code_question(
    entries: Sequence[Entry],
    question: Question | None,
    *,
    settings: AnalysisSettings,
    codebook: Codebook,
    annotator: Annotator,
    sides: RemarkSides | None = None,
    language: str = ENGLISH,
    previous: Tree | None = None,
) -> Tree:
    """The coding of one question; or the topics of the whole workshop, if `question` is None.

    `language` is the report's. `previous` is the last view of a watch, which the next one follows.
    """
    if not entries:
        return Tree(no_topics(question.id if question else None, entries))
    if question is None:
        space = Space(Remarks(entries), "", settings.seed, _OVERALL_SAMPLE)
        grouping, key_points = Grouping(space, settings.seed), []
    else:
        grouping = group_remarks(entries, question.text, settings.seed, sides)
        earlier = previous.key_points if previous else ()
        key_points = find_key_points(grouping, question, codebook, annotator, language, earlier)
    topics, homes = find_topics(
        grouping,
        question,
        key_points,
        settings=settings,
        codebook=codebook,
        annotator=annotator,
        language=language,
        previous=previous.topics if previous else None,
    )
    nested = (replace(point, topic=home) for point, home in zip(key_points, homes, strict=True))
    return Tree(topics, tuple(nested))
