"""The few findings that open the report."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import TypeVar

from reportgen.site.comparisons import Statement, common_ground
from reportgen.site.outline import Outline, Scope, TopicView
from reportgen.site.sentences import SIDES

Placed = TypeVar("Placed", Statement, TopicView)


def main_points(outline: Outline, limit: int) -> list[tuple[Scope, list[TopicView]]]:
    """The widest-held topics, a question at a time. Weak ones only fill what room is left."""
    topics = sorted(
        (t for scope in outline.questions for t in scope.top if not t.leftovers),
        key=lambda t: -t.people,
    )
    ranked = _spread([t for t in topics if not t.caution]) + [t for t in topics if t.caution]
    chosen: dict[Scope, list[TopicView]] = {}
    for topic in ranked[:limit]:
        chosen.setdefault(topic.scope, []).append(topic)
    return list(chosen.items())


def most_answered(scopes: Sequence[Scope], limit: int) -> list[Scope]:
    return sorted((s for s in scopes if s.people), key=lambda scope: -scope.people)[:limit]


def meeting_points(outline: Outline, shown: Container[TopicView]) -> list[TopicView]:
    """Common ground, the most evenly shared first; then what is `shown`; the disputed last."""

    def least_share(topic: TopicView) -> float:
        return min(topic.size_in(group) / size for group, size in topic.scope.group_sizes.items())

    def doubtful(topic: TopicView) -> bool:
        found, comparison = topic.scope.findings, topic.scope.comparison
        opposed = all(stance in found.stances and found.stances[stance].people for stance in SIDES)
        polarised = comparison.divided or topic.record.id in comparison.polarised
        return opposed or polarised or topic.record.strength == "weak"

    shared = [topic for scope in outline.questions for topic in common_ground(scope)]
    shared.sort(key=least_share, reverse=True)
    firm = [topic for topic in shared if not doubtful(topic)]
    fresh = _spread([topic for topic in firm if topic not in shown])
    return fresh + [t for t in firm if t in shown] + [t for t in shared if doubtful(t)]


def clearest(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """A few findings for a summary: topics and votes before words, and no subject twice."""

    def rank(statement: Statement) -> tuple[bool, bool, float]:
        found = statement.difference
        gap = statement.sides[0].share - statement.sides[1].share
        return not found or found.kind not in ("topic", "choice"), gap < 0, -abs(gap)

    chosen: list[Statement] = []
    subjects: dict[str, list[str]] = {}  # by scope
    for statement in sorted(statements, key=rank):
        found, topic = statement.difference, statement.topic
        subject = (found.item or "") if found and found.kind != "choice" else "<a vote>"
        subject = ((topic.parent or topic).label if topic else subject).casefold()
        earlier = subjects.setdefault(statement.scope.slug, [])
        if not any(subject in other or other in subject for other in earlier):
            chosen.append(statement)
        earlier.append(subject)
    return _spread(chosen)[:limit]


def _spread(items: Sequence[Placed]) -> list[Placed]:
    """The best of each question first, then the second best of each, and so on."""
    seen: Counter[str] = Counter()
    turns: list[tuple[int, int]] = []
    for item in items:
        turns.append((seen[item.scope.slug], len(turns)))
        seen[item.scope.slug] += 1
    return [items[place] for _, place in sorted(turns)]
