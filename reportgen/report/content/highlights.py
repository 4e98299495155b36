"""The few findings that open the report."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import islice
from typing import TypeVar

from reportgen.report.blocks import Excerpt
from reportgen.report.content.differences import Statement, common_ground
from reportgen.report.content.sentences import SIDES
from reportgen.report.outline import Outline, Scope, TopicView

Placed = TypeVar("Placed", Statement, TopicView)
WIDEST_RATIO = 3  # of one group's share to another's, in a topic where they meet
FEWEST_ASKS = 3
ASKING_SHARE = 0.2  # of a topic's responses


def main_points(outline: Outline) -> list[tuple[Scope, list[TopicView]]]:
    """The widest-held topics, a question at a time. Weak ones only fill what room is left."""
    topics = sorted(
        (t for scope in outline.questions for t in scope.top if not t.leftovers),
        key=lambda t: -t.people,
    )
    ranked = _spread([t for t in topics if not t.caution]) + [t for t in topics if t.caution]
    chosen: dict[Scope, list[TopicView]] = {}
    for topic in ranked[: 4 if len(outline.questions) > 1 else 5]:
        chosen.setdefault(topic.scope, []).append(topic)
    return list(chosen.items())


def passed_over(points: Sequence[tuple[Scope, list[TopicView]]]) -> list[TopicView]:
    """The largest weak topics that outnumber a main point of their question."""
    larger = [
        topic
        for scope, shown in points
        for topic in scope.top
        if topic not in shown
        and not topic.leftovers
        and topic.people > min(other.people for other in shown)
    ]
    return sorted(larger, key=lambda topic: -topic.people)[:3]


def requests(outline: Outline, limit: int) -> list[tuple[TopicView, Excerpt]]:
    """The topics on which most responses ask for something, each with a typical request."""
    # A few requests among many responses are as likely to be misreadings.
    topics = [
        topic
        for scope in outline.questions
        for topic in scope.sound
        if len(topic.asking) >= max(FEWEST_ASKS, ASKING_SHARE * topic.tones.total())
    ]
    ranked = _spread(sorted(topics, key=lambda topic: -len(topic.asking)))
    return list(islice(((t, quote) for t in ranked for quote in t.requests(1)), limit))


def most_answered(scopes: Sequence[Scope], limit: int) -> list[Scope]:
    return sorted((s for s in scopes if s.people), key=lambda scope: -scope.people)[:limit]


def meeting_points(outline: Outline, shown: Container[TopicView]) -> list[TopicView]:
    """Common ground, the most evenly shared first; then what is `shown`; the disputed last."""

    def shares(topic: TopicView) -> list[float]:
        return [topic.size_in(group) / size for group, size in topic.scope.group_sizes.items()]

    def doubtful(topic: TopicView) -> bool:
        found, comparison = topic.scope.findings, topic.scope.comparison
        opposed = all(stance in found.stances and found.stances[stance].people for stance in SIDES)
        polarised = comparison.divided or topic.record.id in comparison.polarised
        return opposed or polarised or topic.record.strength == "weak"

    shared = [topic for scope in outline.questions for topic in common_ground(scope)]
    # Between small groups even a wide gap may pass as chance, but that is no meeting.
    shared = [topic for topic in shared if max(shares(topic)) <= WIDEST_RATIO * min(shares(topic))]
    shared.sort(key=lambda topic: -min(shares(topic)))
    firm = [topic for topic in shared if not doubtful(topic)]
    fresh = _spread([topic for topic in firm if topic not in shown])
    return fresh + [t for t in firm if t in shown] + [t for t in shared if doubtful(t)]


def clearest(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """A few findings for a summary: topics and votes before words, and no subject twice."""

    def rank(statement: Statement) -> tuple[bool, bool, bool, float]:
        found = statement.difference
        one, other = statement.sides
        # A gap that sets a handful apart from thousands is wide, but concerns few.
        balance = (one.out_of * other.out_of) ** 0.5 / (one.out_of + other.out_of)
        gap = (one.share - other.share) * balance
        minor = not found or found.kind in ("sentiment", "phrase", "word")
        return bool(statement.doubt), minor, gap < 0 and not statement.trend, -abs(gap)

    chosen: list[Statement] = []
    earlier: dict[Scope, list[Statement]] = {}
    for statement in sorted(statements, key=rank):
        same_question = earlier.setdefault(statement.scope, [])
        if not any(_same_subject(statement, other) for other in same_question):
            chosen.append(statement)
        same_question.append(statement)
    return sorted(_spread(chosen), key=lambda statement: bool(statement.doubt))[:limit]


def _same_subject(first: Statement, second: Statement) -> bool:
    """Two options of one vote, two parts of one topic, or mostly the same responses."""
    if all(s.difference and s.difference.kind in ("choice", "rating") for s in (first, second)):
        return True
    if first.topic and second.topic:
        return (first.topic.parent or first.topic) is (second.topic.parent or second.topic)
    if not (first.selection and second.selection):
        return False
    fewer, more = sorted((first.selection.members, second.selection.members), key=len)
    return 2 * len(set(fewer).intersection(more)) > len(fewer)


def _spread(items: Sequence[Placed]) -> list[Placed]:
    """The best of each question first, then the second best of each, and so on."""
    seen: Counter[str] = Counter()
    turns: list[tuple[int, int]] = []
    for item in items:
        turns.append((seen[item.scope.slug], len(turns)))
        seen[item.scope.slug] += 1
    return [items[place] for _, place in sorted(turns)]
