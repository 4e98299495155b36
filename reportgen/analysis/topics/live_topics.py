"""Keeping topics steady from one view of a watch to the next.

Responses keep their topics, and newcomers join them or make new ones. Only when the number of
responses has changed by half are topics found afresh, and matched to those that were shown.
"""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.analysis.topics.codebook.analyst_edits import Given
from reportgen.analysis.topics.ids_and_colours import predecessors
from reportgen.project.schema import TopicSettings
from reportgen.records.entries import Entry
from reportgen.records.findings import TopicSet

_GROWTH = 1.5
_FITTED = "Responses when the topics were found"


def can_hold(previous: TopicSet, responses: int, options: TopicSettings) -> bool:
    fitted = previous.diagnostics.get(_FITTED)
    if not isinstance(fitted, int | float):
        return False
    same_model = all(previous.diagnostics.get(k) == v for k, v in _model(options).items())
    return same_model and fitted / _GROWTH < responses < fitted * _GROWTH


def record_fit(
    found: TopicSet, responses: int, options: TopicSettings, held: TopicSet | None
) -> dict[str, float | str]:
    """The diagnostics, with what `can_hold` will need to know."""
    fitted = held.diagnostics[_FITTED] if held else responses
    return {**_model(options), _FITTED: fitted, **found.diagnostics}


def hold(given: Given, previous: TopicSet, entries: Sequence[Entry]) -> None:
    """Add the topics found so far to those that are given, with the responses that they had."""
    taken = {draft.id for draft in given.drafts}
    broad = {topic.id: topic.label for topic in previous.broad}
    numbers = {}
    for topic in previous.topics:
        if not topic.pinned and topic.id not in taken:
            numbers[topic.id] = len(given.drafts)
            under = broad.get(topic.parent or "")
            given.drafts.append(Draft(topic.id, topic.label, under, new=topic.new))
            given.seeds.append([])
    for row, entry in enumerate(entries):
        placement = previous.placements.get(entry.key)
        if placement and placement.topics and all(name in numbers for name in placement.topics):
            given.standing.setdefault(row, tuple(numbers[name] for name in placement.topics))


def carry_ids(assignment: Assignment, entries: Sequence[Entry], previous: TopicSet) -> list[Draft]:
    """Each topic that was just found takes its predecessor's id, or else is marked as new."""
    drafts = list(assignment.drafts)
    taken = {draft.id for draft in drafts}
    unnamed = [n for n, draft in enumerate(drafts) if not (draft.label or draft.pinned)]
    vacant = [topic for topic in previous.topics if topic.id not in taken and not topic.pinned]
    for n, topic in zip(
        unnamed, predecessors(assignment.members[:, unnamed], entries, vacant), strict=True
    ):
        drafts[n] = replace(drafts[n], id=topic.id) if topic else Draft(new=bool(previous.topics))
    return drafts


def _model(options: TopicSettings) -> dict[str, float | str]:
    name = f"bursty {options.model}" if options.bursty else options.model
    return {"Model": name, "Topics asked for": options.count}
