"""An open question as a tree: its topics by size, or its sides, with the key points under each."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from reportgen.records.entries import Key, Span
from reportgen.report import quotations
from reportgen.report.blocks import Branch, Excerpt, Leaf, Tree
from reportgen.report.charts import Bar
from reportgen.report.content.key_points import notable_common_ground
from reportgen.report.scope import PointView, Scope, TopicView, capitalised
from reportgen.report.selections import EXCERPT_LENGTH, SIDES
from reportgen.report.text import Link, Text
from reportgen.report.wording import number, quoted, say, separated

_TOPIC_WEIGHT = 0.5  # a topic's name says less than a key point that as many people make
_LEADING = 10  # key points, beside which one of under half their size is slight
_BARE_ANSWER = 15  # characters: "Yes, I agree" gives no reason
_LONE_LENGTH = 150  # characters of a remark that only one person makes


class Detail(NamedTuple):
    """How much of a question to show."""

    rows: int  # key points and topics
    quotes: int  # the topics, from the largest, that get a quotation
    quote_length: int = EXCERPT_LENGTH
    lone_remarks: bool = False  # whether, in a small question, they take the rows that are left
    slight_points: bool = True  # whether to list those that many others dwarf
    marks_weak: bool = False  # whether to mark weak topics, which only the detailed pages explain


class Remark(NamedTuple):
    """A part of a response that is under no key point."""

    key: Key
    span: Span | None
    topic: TopicView | None


def tree(scope: Scope, detail: Detail, hidden: Container[str] = ()) -> Tree:
    """`hidden` are the ids of findings to leave out."""
    points = [p for p in scope.points.values() if f"point/{p.record.id}" not in hidden]
    if scope.is_proposal:
        return Tree(list(_sides(scope, points, detail)))
    topics = [topic for topic in scope.subjects if f"topic/{topic.record.id}" not in hidden]
    return Tree(list(_topics(scope, topics, points, detail)))


def _topics(
    scope: Scope, topics: Sequence[TopicView], points: Sequence[PointView], detail: Detail
) -> Iterator[Branch]:
    """The largest rows of either kind, with the topics that those key points stand under."""
    listed = points if detail.slight_points else _without_slight(points)
    weights: dict[PointView | TopicView, float] = {point: point.people for point in listed}
    weights |= {topic: _TOPIC_WEIGHT * topic.people for topic in topics}
    shown = set(sorted(weights, key=lambda row: -weights[row])[: detail.rows])
    has_lone = detail.lone_remarks and scope.small
    lone = lone_remarks(scope)[: max(0, detail.rows - len(shown))] if has_lone else []
    quoter, shared = _Quoter(detail), notable_common_ground(scope)
    for topic in topics:
        its = [point for point in topic.points if point in shown]
        leaves = [leaf(point, point in shared) for point in its]
        leaves += [lone_leaf(scope, remark) for remark in lone if remark.topic is topic]
        if topic in shown or leaves:
            bar = Bar(topic.link, topic.people, scope.people, topic.colour, topic.selection.where())
            largest = [point for point in topic.points if point in points][:1]
            quote = quoter.quote(largest, its)
            marks = say("weak topic") if topic.caution and detail.marks_weak else ""
            yield Branch(topic.link, topic.size, leaves, quote, bar, marks)
    placed = {point for topic in topics for point in topic.points}
    rest = [point for point in points if point in shown and point not in placed]
    leaves = [leaf(point, point in shared) for point in rest]
    leaves += [lone_leaf(scope, remark) for remark in lone if remark.topic not in topics]
    if leaves:
        yield Branch(say("Also said") if topics else "", "", leaves, quoter.quote(rest[:2], rest))


def _without_slight(points: Sequence[PointView]) -> list[PointView]:
    """`points` come largest first."""
    fewest = points[_LEADING - 1].people / 2 if len(points) > _LEADING else 0
    return [point for point in points if point.people >= fewest]


def _sides(scope: Scope, points: Sequence[PointView], detail: Detail) -> Iterator[Branch]:
    """Each side has half of the rows. A reason counts whichever side its author came down on."""
    titles = {"agree": say("Reasons for"), "disagree": say("Reasons against")}
    rows = max(1, detail.rows // 2)
    quoter = _Quoter(detail._replace(quotes=2 if detail.quotes else 0))  # both sides, or neither
    # A lone remark is known to be on its author's side only if it is all that they said.
    alone = scope.everyone.members if detail.lone_remarks and scope.small else ()
    lone = [
        Remark(key, None, None)
        for key in alone
        if not scope.points_made[key]
        and not scope.responses.sentiments[key].mixed_stance
        and _BARE_ANSWER < len(scope.responses[key].text) <= _LONE_LENGTH
    ]
    for side in SIDES:
        reasons = [point for point in points if point.record.side == side][:rows]
        if not detail.slight_points:  # within a side, so that a minority keeps its reasons
            reasons = _without_slight(reasons)
        theirs = [r for r in lone if scope.responses.sentiments[r.key].stance == side]
        leaves = [*map(leaf, reasons), *(lone_leaf(scope, remark) for remark in theirs)][:rows]
        # A side that shares no reason is still heard.
        voices = [scope.responses.excerpt(key) for key in scope.stances[side].members[:1]]
        quote = quoter.quote(reasons[:2], reasons) if leaves else next(iter(voices), None)
        if leaves or quote:
            yield Branch(titles[side], "", leaves, quote)
    if neither := [point for point in points if not point.record.side][: rows // 2]:
        yield Branch(say("Also said"), "", [leaf(point) for point in neither])


class _Quoter:
    """Gives each branch a quotation, until there are enough, and never one response twice."""

    def __init__(self, detail: Detail) -> None:
        self._detail = detail
        self._used: set[object] = set()

    def quote(self, points: Sequence[PointView], listed: Sequence[PointView]) -> Excerpt | None:
        """A response that makes one of `points`, and is not just the name of one `listed`."""
        if len(self._used) >= self._detail.quotes:
            return None
        length = self._detail.quote_length
        names = {point.words.casefold().rstrip(".") for point in listed}
        offered = [q for point in points for q in quotations.for_point(point, 3, None, length)]
        for quote in offered:
            words = quote.before + quote.point + quote.after
            is_new = quote.opens not in self._used and words.casefold().rstrip(". ") not in names
            if is_new and len(words) <= length + 10:
                self._used.add(quote.opens)
                return quote
        return None


def leaf(point: PointView, is_common_ground: bool = False) -> Leaf:
    marks: list[Text] = []
    if is_common_ground:
        marks.append(say("common ground (said in every group)"))
    if point.is_campaign:
        marks.append(say("pasted campaign"))
    if point.opposite and not point.scope.is_proposal:
        marks.append(say("{count} said the opposite", count=point.opposite.selection.count()))
    return Leaf(point.name, point.selection.count(), separated(marks, " · "))


def lone_leaf(scope: Scope, remark: Remark) -> Leaf:
    responses = scope.responses
    sentence = remark.span and responses.passage(remark.key, remark.span)
    words = capitalised(responses.short(remark.key, sentence, _LONE_LENGTH).rstrip("."))
    count = Link(number(1), responses.opens(remark.key))
    return Leaf(quoted(words), count)


def lone_remarks(scope: Scope) -> list[Remark]:
    """What only one person said. What asks for something comes first."""
    placements, sentiments = scope.findings.topics.placements, scope.responses.sentiments
    subjects = {id: topic for topic in scope.subjects for id in topic.ids}
    found = []
    # A named organisation's own points are listed under its name.
    for key in (key for key in scope.everyone.members if key not in scope.responses.authors):
        made = [point.spans[key] for point in scope.findings.key_points if key in point.spans]
        placed = placements.get(key)
        raised = list(zip(placed.topics, placed.spans, strict=False)) if placed else []
        for topic, span in raised:
            start, end = sentence = scope.responses.passage(key, span)
            if not any(start < its_end and its_start < end for its_start, its_end in made):
                found.append(Remark(key, sentence, subjects.get(topic)))
                made.append(sentence)
        if not made and not raised:
            found.append(Remark(key, next(iter(sentiments[key].requests), None), None))
    return sorted(found, key=lambda remark: not sentiments[remark.key].request)
