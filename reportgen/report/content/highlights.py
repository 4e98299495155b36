"""The few findings that open the report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from reportgen.report.blocks import Excerpt
from reportgen.report.content.differences import Statement, common_ground
from reportgen.report.content.key_points import is_common_ground
from reportgen.report.content.sentences import SIDES
from reportgen.report.key_point_view import PointView, stems
from reportgen.report.outline import Outline, Scope, TopicView

Placed = TypeVar("Placed", Statement, TopicView, PointView)
FEWEST_MESSAGES, MOST_MESSAGES = 3, 5
CONSIDERED = 15  # key points of each question
SMALLEST_GAP = 0.05  # between two shares, for a difference to open the report
WIDEST_RATIO = 3  # of one group's share to another's, in a topic that they share
FEWEST_ASKS = 3
ASKING_SHARE = 0.2  # of a topic's responses


class Message(NamedTuple):
    point: PointView
    echoes: list[PointView]  # the same point, under other questions

    @property
    def weight(self) -> float:
        """Echoes count for less, as their people may be the same."""
        own = self.point.people
        voices = own + sum(min(own, echo.people) for echo in self.echoes) / 2
        denied = self.point.opposite.people if self.point.opposite else 0
        return float(((voices + denied) * self.point.scope.interest.substance) ** 0.5)


def messages(scopes: Sequence[Scope]) -> list[Message]:
    """The points to open with: each once, and spread over questions and topics."""
    waiting = [
        Message(point, [echo for echo in same if echo.scope is not point.scope])
        for same in _repeated(point for scope in scopes for point in scope.leading[:CONSIDERED])
        for point in {point.scope: point for point in reversed(same)}.values()
    ]
    chosen: list[Message] = []

    def claim(message: Message) -> float:
        beside = [m.point for m in chosen if m.point.scope is message.point.scope]
        topic = _broadest(message.point)
        crowded = topic is not None and topic in map(_broadest, beside)
        echoed = any(message.point.shares_subject(m.point) for m in chosen)
        return float(message.weight / (1 + len(beside)) ** 0.4 / (2 if echoed else 1.5**crowded))

    while waiting and len(chosen) < MOST_MESSAGES:
        chosen.append(max(waiting, key=claim))
        waiting = [m for m in waiting if m is not chosen[-1] and m.point not in chosen[-1].echoes]
    order = list(dict.fromkeys(message.point.scope for message in chosen))
    return sorted(chosen, key=lambda m: (order.index(m.point.scope), -m.point.people))


def _repeated(points: Iterable[PointView]) -> list[list[PointView]]:
    """Sets of points that say the same, each with its largest first."""
    sets: list[list[PointView]] = []
    for point in sorted(points, key=lambda point: -point.people):
        first, *bridged = [same for same in sets if same[0].repeats(point)] or [[]]
        if not first:
            sets.append(first)
        for other in (same for same in bridged if same[0].shares_subject(first[0])):
            sets.remove(other)
            first += other
        first.append(point)
    return sets


def _broadest(point: PointView) -> TopicView | None:
    topic = point.topic
    if topic and topic.parent and not topic.parent.leftovers:
        topic = topic.parent
    return None if not topic or topic.caution else topic


def main_topics(scopes: Iterable[Scope]) -> list[TopicView]:
    """The widest-held topics, a question at a time, and the weak ones last."""
    topics = sorted((t for s in scopes for t in s.top if not t.leftovers), key=lambda t: -t.people)
    return _spread([t for t in topics if not t.caution]) + [t for t in topics if t.caution]


def unsaid(points: Iterable[PointView], said: Sequence[PointView], limit: int) -> list[PointView]:
    """The first that repeat neither what is `said` nor each other."""
    fresh: list[PointView] = []
    for point in points:
        if len(fresh) == limit:
            break
        if not any(map(point.repeats, (*said, *fresh))):
            fresh.append(point)
    return fresh


def shared_points(scopes: Iterable[Scope]) -> list[PointView]:
    points = (point for scope in scopes for point in scope.leading[:CONSIDERED])
    return _spread(sorted(filter(is_common_ground, points), key=lambda point: -point.people))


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


def meeting_points(outline: Outline) -> list[TopicView]:
    """Topics that every group raised, the most evenly shared first, and the disputed last."""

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
    return _spread(firm) + [topic for topic in shared if doubtful(topic)]


def clearest(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """A few findings for a summary: topics and votes before words, and no subject twice."""

    def rank(statement: Statement) -> tuple[bool, bool, bool, float]:
        found = statement.difference
        one, other = statement.sides
        # A gap that sets a handful apart from thousands is wide, but concerns few.
        balance = (one.out_of * other.out_of) ** 0.5 / (one.out_of + other.out_of)
        gap = (one.share - other.share) * balance
        minor = not found or found.kind in ("sentiment", "phrase", "word")
        return _aside(statement), minor, gap < 0 and not statement.trend, -abs(gap)

    chosen: list[Statement] = []
    earlier: dict[Scope, list[Statement]] = {}
    for statement in sorted(statements, key=rank):
        same_question = earlier.setdefault(statement.scope, [])
        if not any(_same_subject(statement, other) for other in same_question):
            chosen.append(statement)
        same_question.append(statement)
    return sorted(_spread(chosen), key=_aside)[:limit]


def that_matter(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """For the opening: wide gaps in opinion, each subject once, and one weak topic, last."""
    wide = [
        statement
        for statement in statements
        if abs(statement.sides[0].share - statement.sides[1].share) >= SMALLEST_GAP
        and not statement.scope.interest.background
    ]
    chosen: list[tuple[Statement, frozenset[str]]] = []
    for statement in clearest(wide, len(wide)):
        if len(chosen) == limit:
            break
        words = _subject_words(statement)
        said = any(s.values == statement.values and words & its for s, its in chosen)
        if not said and not (_is_weak(statement) and any(_is_weak(s) for s, _ in chosen)):
            chosen.append((statement, words))
    return sorted((statement for statement, _ in chosen), key=_is_weak)


def _is_weak(statement: Statement) -> bool:
    return bool(statement.topic and statement.topic.caution)


def _subject_words(statement: Statement) -> frozenset[str]:
    found = statement.difference
    if found and found.kind == "key_point":
        return statement.scope.points[found.item or ""].terms
    return stems(statement.topic.record.words[:2] if statement.topic else ())


def _aside(statement: Statement) -> bool:
    return bool(statement.doubt) or statement.scope.interest.background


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
