"""Keeping topics steady from one view of a watch to the next.

Responses keep their topics, and newcomers join them or make new ones. Only when the number of
responses has changed by half are topics found afresh, and matched to those that were shown.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from reportgen.analysis.coding.naming.labels import own_words
from reportgen.analysis.coding.topics.assignment import Assignment, Draft
from reportgen.analysis.coding.topics.given_topics import Given
from reportgen.analysis.coding.topics.ids_and_colours import predecessors
from reportgen.language.words import plain_words
from reportgen.project.schema import TopicSettings
from reportgen.records.entries import Entry
from reportgen.records.findings import Topic, TopicSet, Tree

_GROWTH = 1.5
_FITTED = "Responses when the topics were found"


@dataclass(slots=True)
class Memory:
    """What a watch last showed of each question, with a digest of what that was found from.

    It outlasts an export that goes and comes back. Given the same input it gives the same result,
    so a watch that starts from it changes nothing.
    """

    trees: dict[str, tuple[str, Tree]] = field(default_factory=dict)

    def next_tree(self, question: str, source: str, code: Callable[[Tree | None], Tree]) -> Tree:
        before, found = self.trees.get(question, ("", None))
        if found is None or before != source:
            found = code(found)
        if found.topics.topics or found.key_points:
            self.trees[question] = source, found
        return found


def unsaid(label: str, texts: Iterable[str], least: int = 2) -> set[str]:
    """The words of a label that fewer than `least` of the texts have. Naming takes two people."""
    users = Counter(word for text in texts for word in set(plain_words(text)))
    words = own_words(label)
    return {word for word in words if users[word] < least}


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
    texts = {entry.key: entry.text for entry in entries}
    has_lost = not previous.placements.keys() <= texts.keys()

    def label(topic: Topic) -> str | None:
        """None if it may be in the words of responses that have since been excluded or masked."""
        if topic.leftovers or not has_lost:
            return topic.label
        own = [texts[key] for key in topic.tally.members if key in texts]
        if len(own) < len(topic.tally.members):
            return None if unsaid(topic.label, own) else topic.label
        is_said = not unsaid(topic.label, own, 1) or not unsaid(topic.label, texts.values(), 1)
        return topic.label if is_said else None

    broad = {topic.id: label(topic) for topic in previous.broad}
    numbers = {}
    for topic in previous.topics:
        if not topic.pinned and topic.id not in taken:
            numbers[topic.id] = len(given.drafts)
            under = broad.get(topic.parent or "")
            given.drafts.append(Draft(topic.id, label(topic), under, new=topic.new))
            given.seeds.append([])
    for row, entry in enumerate(entries):
        shown = previous.placements[entry.key].topics if entry.key in previous.placements else ()
        if shown and row not in given.standing and all(name in numbers for name in shown):
            given.standing[row] = tuple(numbers[name] for name in shown)
            given.held.add(row)


def carry_ids(assignment: Assignment, entries: Sequence[Entry], previous: TopicSet) -> list[Draft]:
    """Each topic that was just found takes its predecessor's id, or else is marked as new."""
    drafts = list(assignment.drafts)
    taken = {draft.id for draft in drafts}
    unnamed = [n for n, draft in enumerate(drafts) if not (draft.id or draft.label or draft.pinned)]
    vacant = [topic for topic in previous.topics if topic.id not in taken and not topic.pinned]
    for n, topic in zip(
        unnamed, predecessors(assignment.members[:, unnamed], entries, vacant), strict=True
    ):
        drafts[n] = replace(drafts[n], id=topic.id) if topic else Draft(new=bool(previous.topics))
    return drafts


def _model(options: TopicSettings) -> dict[str, float | str]:
    name = f"bursty {options.model}" if options.bursty else options.model
    return {"Model": name, "Topics asked for": options.count}
