"""Which differences, shared topics and requests a reader should meet first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from reportgen.report.content.differences import Statement, common_ground
from reportgen.report.content.key_points import is_common_ground
from reportgen.report.content.sentences import has_ends
from reportgen.report.outline import Outline
from reportgen.report.ranking import interest
from reportgen.report.scope import PointView, Scope, TopicView
from reportgen.report.wording import say

Placed = TypeVar("Placed", Statement, TopicView, PointView)
SMALLEST_GAP = 0.05  # between two shares, for a difference to open the report
WIDEST_RATIO = 3  # of one group's share to another's, in a topic that they share
FEWEST_ASKS = 3
ASKING_SHARE = 0.2  # of a topic's responses


def shared_points(scopes: Iterable[Scope]) -> list[PointView]:
    points = (point for scope in scopes for point in scope.leading if is_common_ground(point))
    return sorted(points, key=lambda point: -point.people)


def requested(outline: Outline) -> list[TopicView]:
    """The topics on which most responses ask for something. A few may be misreadings."""
    topics = [
        topic
        for scope in outline.questions
        for topic in scope.sound
        if len(topic.asking) >= max(FEWEST_ASKS, ASKING_SHARE * topic.tones.total())
    ]
    return _spread(sorted(topics, key=lambda topic: -len(topic.asking)))


def meeting_points(outline: Outline) -> list[TopicView]:
    """Topics that every group raised, the most evenly shared first."""

    def shares(topic: TopicView) -> list[float]:
        return [topic.size_in(group) / size for group, size in topic.scope.group_sizes.items()]

    shared = [topic for scope in outline.questions for topic in common_ground(scope)]
    # Between small groups even a wide gap may pass as chance, but that is no meeting.
    shared = [topic for topic in shared if max(shares(topic)) <= WIDEST_RATIO * min(shares(topic))]
    return _spread(sorted(shared, key=lambda topic: -min(shares(topic))))


def predictability(scope: Scope) -> int:
    """How well a reader could guess a difference: 0 on what people wrote or voted, 1 on a verdict,
    and 2 on a fact about them, such as how often experts use the product."""
    if interest(scope).background:
        return 2
    if not scope.closed:
        return 0
    return 1 if scope.rating and has_ends(scope) else 2


def clearest(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """The least predictable first, what was said before the words for it, and no subject twice."""
    predictable = {scope: predictability(scope) for scope in {s.scope for s in statements}}

    def tier(statement: Statement) -> tuple[bool, bool, int]:
        found = statement.difference
        is_minor = not found or found.kind in ("sentiment", "phrase", "word")
        is_minor |= abs(statement.sides[0].share - statement.sides[1].share) < SMALLEST_GAP
        is_aside = bool(statement.doubt) or predictable[statement.scope] == 2
        return is_minor, is_aside, predictable[statement.scope]

    def width(statement: Statement) -> float:
        one, other = statement.sides
        # A gap that sets a handful apart from thousands is wide, but concerns few.
        balance = (one.out_of * other.out_of) ** 0.5 / (one.out_of + other.out_of)
        return float(abs(one.share - other.share) * balance)

    chosen: list[Statement] = []
    earlier: dict[Scope, list[Statement]] = {}
    for statement in sorted(statements, key=lambda s: (tier(s), -width(s))):
        same_question = earlier.setdefault(statement.scope, [])
        if not any(_same_subject(statement, other) for other in same_question):
            chosen.append(statement)
        same_question.append(statement)
    return sorted(_spread(chosen), key=tier)[:limit]


def that_matter(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """For the summary: wide gaps in opinion, which say who thinks or raises something more."""

    def matters(statement: Statement) -> bool:
        scope, (first, second) = statement.scope, statement.sides
        kind = statement.difference and statement.difference.kind
        return (
            abs(first.share - second.share) >= SMALLEST_GAP
            and kind not in ("phrase", "word", "sentiment")
            and not (statement.topic and statement.topic.caution)
            and not (scope.is_proposal and kind == "topic")  # the summary gives its sides instead
            and first.label != say("Others")
            and scope not in background
        )

    background = {scope for scope in {s.scope for s in statements} if interest(scope).background}
    return clearest([statement for statement in statements if matters(statement)], limit)


def _same_subject(first: Statement, second: Statement) -> bool:
    """Two options of one vote, one topic twice, or mostly the same responses."""
    if all(s.difference and s.difference.kind in ("choice", "rating") for s in (first, second)):
        return True
    if first.topic and second.topic:
        return not first.topic.ids.isdisjoint(second.topic.ids)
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
