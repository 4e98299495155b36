"""An open question as a tree: its topics by size, or its sides, with the key points under each."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from reportgen.language.identification import ENGLISH
from reportgen.language.words import plain_words
from reportgen.records.entries import Key, Span
from reportgen.report import quotations
from reportgen.report.blocks import Branch, Excerpt, Leaf, Tree
from reportgen.report.charts import Bar
from reportgen.report.content.key_points import notable_common_ground
from reportgen.report.scope import FEWEST_WORDS, PointView, Scope, TopicView, capitalised
from reportgen.report.selections import EXCERPT_LENGTH, SIDES
from reportgen.report.text import Text
from reportgen.report.wording import quoted, say, separated

_TOPIC_WEIGHT = 0.4  # a topic's name says less than a key point that as many people make
_BARE_TOPIC = 0.15  # of people, for a summary to name a topic that has no key point to show
_LEADING = 3  # key points, which must not sink to the foot of a tree for want of a topic
_BARE_ANSWER = 15  # characters: "Yes, I agree" gives no reason
_TRIED = 20  # responses, for one that can be quoted
_LONE_LENGTH = 150  # characters of a remark that only one person makes


class Detail(NamedTuple):
    """How much of a question to show."""

    rows: int  # key points and topics
    quotes: int  # the topics, from the largest, that get a quotation
    quote_length: int = EXCERPT_LENGTH
    lone_remarks: bool = False  # whether, in a small question, they take the rows that are left
    is_summary: bool = False  # it is read alone, with no way to open the responses behind it


class Remark(NamedTuple):
    """A part of a response that is under no key point."""

    key: Key
    span: Span | None
    topic: TopicView | None


def tree(scope: Scope, detail: Detail, hidden: Container[str] = ()) -> Tree:
    """`hidden` are the ids of findings to leave out."""
    branches = _branches(scope, detail, hidden)
    return Tree([_as_estimates(branch) if detail.is_summary else branch for branch in branches])


def _as_estimates(branch: Branch) -> Branch:
    def rough(size: Text) -> Text:
        return size and ["≈\u00a0", size]

    leaves = [leaf._replace(size=rough(leaf.size)) for leaf in branch.leaves]
    return branch._replace(size=rough(branch.size), leaves=leaves)


def _branches(scope: Scope, detail: Detail, hidden: Container[str]) -> Iterator[Branch]:
    points = [point for point in scope.points.values() if point.id not in hidden]
    if scope.is_proposal:
        return _sides(scope, points, detail)
    topics = [topic for topic in scope.subjects if topic.id not in hidden]
    unnamed = [topic for topic in scope.subjects if topic.id in hidden]
    if any(point in topic.points for point in points[:_LEADING] for topic in unnamed):
        topics = []
    if detail.is_summary and points:
        topics = [t for t in topics if t.share >= _BARE_TOPIC or set(t.points) & set(points)]
    if not topics and not scope.small:
        return _points(scope, points[: detail.rows], detail)
    return _topics(scope, topics, points, detail)


def _topics(
    scope: Scope, topics: Sequence[TopicView], points: Sequence[PointView], detail: Detail
) -> Iterator[Branch]:
    shown = _largest_rows(topics, points, detail.rows)
    has_lone = detail.lone_remarks and scope.small
    lone = lone_remarks(scope)[: max(0, detail.rows - len(shown))] if has_lone else []
    quoter, shared = _Quoter(detail), notable_common_ground(scope)
    for topic in topics:
        its = [point for point in topic.points if point in shown]
        leaves = [leaf(point, point in shared) for point in its]
        leaves += [lone_leaf(scope, remark) for remark in lone if remark.topic is topic]
        if topic in shown or leaves:
            bar = Bar(topic.link, topic.people, scope.people, topic.colour, topic.selection.where())
            marks = say("weak topic") if topic.caution else ""
            quote = quoter.quote(its) if leaves else _typical(topic, detail.quote_length)
            if detail.is_summary and len(leaves) == len(its) == 1 and its[0].repeats(topic):
                quote = quote or _Quoter(detail._replace(quotes=1)).quote(its)
                leaves = [] if quote else leaves  # which says more than the same name again
            yield Branch(topic.link, topic.size, leaves, quote, bar, marks)
    placed = {point for topic in topics for point in topic.points}
    leaves = [leaf(p, p in shared) for p in points if p in shown and p not in placed]
    leaves += [lone_leaf(scope, remark) for remark in lone if remark.topic not in topics]
    if leaves:
        yield Branch(say("Also said") if topics else "", "", leaves)


def _typical(topic: TopicView, length: int) -> Excerpt | None:
    """For a topic with no key point to show, whose name alone would say too little."""
    responses = topic.scope.responses
    for quote in topic.record.quotes:
        if len(responses[quote.key].text) <= length and quote.key not in topic.scope.dissent:
            return responses.excerpt(quote.key)._replace(source=responses.author(quote.key))
    return None


def _largest_rows(
    topics: Sequence[TopicView], points: Sequence[PointView], rows: int
) -> set[PointView | TopicView]:
    """A topic comes with its largest point, and no topic is shown without every larger one."""
    weights: dict[PointView | TopicView, float] = {point: point.people for point in points}
    leads = {topic: [p for p in topic.points if p in weights][:1] for topic in topics}
    weight = 0.0
    for topic in reversed(topics):
        weight = max(weight, _TOPIC_WEIGHT * topic.people, *(p.people for p in leads[topic]))
        weights[topic] = weight + 0.5  # ahead of its own points
    for lead in leads.values():
        for point in lead:
            del weights[point]
    shown = set(sorted(weights, key=lambda row: (-weights[row], -row.people))[:rows])
    return shown.union(*(leads[topic] for topic in topics if topic in shown))


def _points(scope: Scope, points: Sequence[PointView], detail: Detail) -> Iterator[Branch]:
    """With no topics to stand under, each key point has its own bar and quotation."""
    quoter, shared = _Quoter(detail), notable_common_ground(scope)
    for point in points:
        line, quote = leaf(point, point in shared), quoter.quote([point])
        if detail.is_summary:  # a narrow column has no room for the base on every line
            yield Branch("", "", [line], quote)
        else:
            bar = Bar(point.name, point.people, scope.people, "accent", point.selection.where())
            yield Branch(point.name, point.size, (), quote, bar, line.marks)


def _sides(scope: Scope, points: Sequence[PointView], detail: Detail) -> Iterator[Branch]:
    """Each side has half of the rows. A reason counts whichever side its author came down on."""
    titles = {"agree": say("Said in favour"), "disagree": say("Said against")}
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
        reasons = [point for point in points if point.clear_side == side][:rows]
        theirs = [r for r in lone if scope.responses.sentiments[r.key].stance == side]
        leaves = [*map(leaf, reasons), *(lone_leaf(scope, remark) for remark in theirs)][:rows]
        if leaves:
            yield Branch(titles[side], "", leaves, quoter.quote(reasons))
        elif members := scope.stances[side].members:  # a side that shares no reason is still heard
            yield Branch(titles[side], "", (), scope.responses.excerpt(members[0]))
    if neither := [point for point in points if point.clear_side not in SIDES][: rows // 2]:
        yield Branch(say("Also said"), "", [leaf(point) for point in neither])


class _Quoter:
    """Gives each branch a quotation, until there are enough, and never one response twice."""

    def __init__(self, detail: Detail) -> None:
        self._detail = detail
        self._used: set[Key] = set()

    def quote(self, listed: Sequence[PointView]) -> Excerpt | None:
        """Whole sentences that make the first of these points, and say more than its name does."""
        if not listed or len(self._used) >= self._detail.quotes:
            return None
        point, responses = listed[0], listed[0].scope.responses
        names = {each.words.casefold().rstrip(".") for each in listed}
        members = point.record.tally.members  # the surest first
        surer = members[: len(members) // 2 + 1] if self._detail.is_summary else members
        if self._detail.is_summary and not point.record.label:
            # Only in English has the judge checked that a member makes the point.
            surer = tuple(key for key in surer if responses[key].language == ENGLISH)
        for key in quotations.speakers(point, surer)[:_TRIED]:
            # An organisation is quoted under its own name, where its words have their context.
            if key in self._used or key in responses.authors or key == point.record.source:
                continue
            quote = point.excerpt(key, self._detail.quote_length)
            text = quote.before + quote.point + quote.after
            words = text.casefold().rstrip(". ")
            is_whole = not words.startswith("…") and not words.endswith("…")
            is_whole &= not (self._detail.is_summary and text[0].islower())
            says_more = len(set(plain_words(text)) - set(plain_words(point.words))) > FEWEST_WORDS
            if is_whole and says_more and words not in names:
                self._used.add(key)
                return quote._replace(source=responses.author(key))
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
    return Leaf(quoted(words), "")  # a count of 1 would claim that nobody else said it


def lone_remarks(scope: Scope) -> list[Remark]:
    """What only one person said. Whole requests come first, and bare words last."""
    placements, sentiments = scope.findings.topics.placements, scope.responses.sentiments
    subjects = {id: topic for topic in scope.subjects for id in topic.ids}
    found = []
    # A named organisation's own points are listed under its name.
    for key in (key for key in scope.everyone.members if key not in scope.responses.authors):
        made = [point.spans[key] for point in scope.findings.key_points if key in point.spans]
        made += [p.context for p in scope.points.values() if p.context and p.record.source == key]
        placed = placements.get(key)
        raised = list(zip(placed.topics, placed.spans, strict=False)) if placed else []
        for topic, span in raised:
            start, end = sentence = scope.responses.passage(key, span)
            if not any(start < its_end and its_start < end for its_start, its_end in made):
                found.append(Remark(key, sentence, subjects.get(topic)))
                made.append(sentence)
        if not made and not raised:
            found.append(Remark(key, next(iter(sentiments[key].requests), None), None))

    def rank(remark: Remark) -> tuple[bool, bool, bool]:
        words = scope.responses.short(remark.key, remark.span, _LONE_LENGTH)
        is_bare, is_cut = len(words.split()) < FEWEST_WORDS, words.endswith("…")
        return is_bare, is_cut, not sentiments[remark.key].request

    return sorted(found, key=rank)
