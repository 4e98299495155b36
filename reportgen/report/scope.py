"""One question's findings as a reader meets them: the question, its topics and its key points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from reportgen.records.entries import Key, Span
from reportgen.records.findings import (
    Band,
    Findings,
    Item,
    KeyPoint,
    Stance,
    Tally,
    Term,
    Topic,
    TopicSet,
)
from reportgen.records.workshop import Question
from reportgen.report.blocks import Excerpt
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.selections import EXCERPT_LENGTH, SIDE_NAMES, TONES, Responses, Selection
from reportgen.report.slugs import WHOLE, slug
from reportgen.report.text import Link, Subject
from reportgen.report.theme import topic_colour
from reportgen.report.wording import counted, out_of, quoted, say, translate_label

FEW = 40  # responses to a question, under which a reader is better served by reading them
FEWEST_WORDS = 4  # of a remark that can be understood alone
_FEW_WORDINGS = 6  # people who make a point
_SMALL_POINT = 10  # people, under which a fragment is not worth its place in a summary
_CONTEXT = 110  # characters
_CAMPAIGN = 5  # people who pasted one text, if they are also a fifth of those who make the point


class PointView:
    """A key point. Only a participant's own words stand in quotation marks."""

    def __init__(self, point: KeyPoint, scope: Scope) -> None:
        self.record, self.scope, self.people = point, scope, point.tally.people
        self.id = f"point/{point.id}"  # as a finding
        self.context = self._in_context()  # the part of its source that it is shown by
        text = scope.responses.short(point.source, self.context) if self.context else point.text
        self.words = point.label or capitalised(" ".join(text.split()))
        self.name = self.words.removesuffix(".") if point.label else quoted(self.words.rstrip("."))
        self.selection = scope.selection(f"point:{point.id}", self.name, point.tally)
        self.size = scope.size(self.selection)
        # Authors are not known here, so every second response of one person may be a copy.
        pasters = point.pasted - (len(point.tally.members) - self.people)
        self.is_campaign = min(pasters, point.pasted) >= max(_CAMPAIGN, self.people / 5)

    def _in_context(self) -> Span | None:
        """Among few people there is little choice of wording, and the best may be a fragment.

        Then it is shown with what stands around it, if that is short and makes no other point.
        """
        point, responses = self.record, self.scope.responses
        if self.people >= _FEW_WORDINGS or point.source not in point.spans:
            return None
        around = [responses.passage(point.source, point.spans[point.source])]
        if len(point.text.split()) < FEWEST_WORDS:
            around.insert(0, (0, around[0][1]))  # it may refer to the sentence before
        others = [
            other.spans[point.source]
            for other in self.scope.findings.key_points
            if other is not point and point.source in other.spans
        ]
        for start, end in around:
            is_alone = not any(first < end and start < last for first, last in others)
            has_mask = "[" in responses[point.source].text[start:end]
            if is_alone and end - start <= _CONTEXT and not has_mask:
                return start, end
        return None

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it is a few words from the middle of a long sentence."""
        point, responses = self.record, self.scope.responses
        if point.label or self.people >= _SMALL_POINT or point.source not in point.spans:
            return False
        start, end = responses.passage(point.source, point.spans[point.source])
        sentence = responses[point.source].text[start:end]
        is_brief = len(point.text.split()) < FEWEST_WORDS
        return is_brief and len(sentence) > _CONTEXT and not sentence.startswith(point.text)

    def repeats(self, topic: TopicView) -> bool:
        """Whether it says no more than a topic's name."""
        return self.words.casefold().strip(".!") == topic.label.casefold()

    @property
    def sentence(self) -> str:
        """Its name, where it stands alone."""
        words = self.words if self.words.endswith((".", "?", "!", "…")) else f"{self.words}."
        return words if self.record.label else quoted(words)

    @cached_property
    def clear_side(self) -> Stance | None:
        """Its side, if a person or a large model worded it, or most who make it take that side."""
        sentiments, members = self.scope.responses.sentiments, self.record.tally.members
        on_side = sum(sentiments[key].stance == self.record.side for key in members)
        return self.record.side if self.record.label or 2 * on_side > len(members) else None

    @property
    def opposite(self) -> PointView | None:
        return self.scope.points.get(self.record.opposes or "")

    @cached_property
    def is_dissent(self) -> bool:
        """Whether it is the lesser of two opposites, and so is shown with the other."""
        larger = (point for point in self.scope.points.values() if point in (self, self.opposite))
        return next(larger) is not self

    @property
    def topic(self) -> TopicView | None:
        return self.scope.topics.get(self.record.topic or "")

    def excerpt(self, key: Key, length: int = EXCERPT_LENGTH) -> Excerpt:
        return self.scope.responses.excerpt(key, self.record.spans[key], length)


class TopicView:
    def __init__(self, topic: Topic, scope: Scope) -> None:
        self.record = topic
        self.scope = scope
        self.id = f"topic/{topic.id}"  # as a finding
        self.label = say("Smaller topics") if topic.leftovers else topic.label
        self.people = topic.tally.people
        self.caution = say(topic.caution) if topic.strength == "weak" else ""
        self.leftovers = topic.leftovers  # no subject, so never a finding of its own
        self.colour = topic_colour(topic.colour)
        self.link = Link(self.label, Subject("topic", topic.id), self.colour)
        self.selection = scope.selection(f"topic:{topic.id}", self.label, topic.tally)
        self.size = scope.size(self.selection)
        self.share = self.people / (scope.people or 1)
        self.parent: TopicView | None = None
        self.children: list[TopicView] = []

    @cached_property
    def ids(self) -> set[str]:
        """Its own, and those of the topics under it."""
        return {self.record.id, *(child.record.id for child in self.children)}

    @cached_property
    def tones(self) -> Counter[str]:
        return self.scope.responses.tones(self.record.tally.members)

    @cached_property
    def quotes(self) -> list[Excerpt]:
        quotes = (quote for quote in self.record.quotes if quote.key not in self.scope.dissent)
        return [self.scope.responses.excerpt(quote.key, quote.span) for quote in quotes]

    @cached_property
    def points(self) -> list[PointView]:
        return [point for point in self.scope.points.values() if point.record.topic in self.ids]

    @cached_property
    def asking(self) -> list[Key]:
        """The responses that ask for something."""
        sentiments = self.scope.responses.sentiments
        return [key for key in self.record.tally.members if sentiments[key].request]

    @cached_property
    def asked_in(self) -> Link:
        return Link(counted(len(self.asking), "responses"), self.selection.where(request="yes"))

    def size_in(self, group: str) -> int:
        return self.selection.people(group)

    def span_in(self, key: Key) -> Span | None:
        """Where a response raises it."""
        placement = self.scope.findings.topics.placements[key]
        raised = zip(placement.topics, placement.spans, strict=False)
        return next((span for topic, span in raised if topic in self.ids), None)


class Scope:
    """One question, or all the open questions together."""

    def __init__(
        self,
        findings: Findings,
        question: Question | None,
        responses: Responses,
        breakdowns: Sequence[BreakdownView],
    ) -> None:
        self.findings = findings
        self.question = question
        self.responses = responses
        self.breakdowns = breakdowns
        self.comparison = findings.comparison  # of the groups
        self.group_sizes = self.comparison.sizes
        self.receptions = {found.key: found for found in findings.receptions}
        self.poll = findings.poll
        self.unit: str = findings.unit
        self.closed = question is not None and question.kind != "open"
        scale = findings.poll.scale if findings.poll else None
        self.rating = scale is not None
        self.scale = scale if scale and scale.base else None  # unless nobody chose a step
        steps = question.options if question and scale else ()
        self.steps = {step: findings.poll.counts[step] for step in steps} if findings.poll else {}
        self.grid: Sequence[Scope] = ()  # all the rows, if it is one of a grid
        self.row_label = question.row_label if question else ""
        self.people = findings.poll.people if findings.poll else findings.tally.people
        self.slug = slug(question.id) if question else WHOLE
        self.title = translate_label(question.text) if question else say("All questions together")
        self.link = Link(
            self.title, Subject("question", question.id) if question else Subject("topics")
        )
        self.id = question.id if question else ""
        self.number = 0  # of a question, counting through the report
        self.everyone = self.selection("all", say("Analysed responses"), findings.tally)
        self.other = self.selection("other", say("Other: fits no topic"), findings.topics.other)
        self.unusual = self.selection("unusual", say("Unusual responses"), findings.topics.unusual)
        placements = findings.topics.placements
        several = [key for key, placed in placements.items() if len(placed.topics) > 1]
        self.several = self.selection("several", say("Responses on more than one topic"), several)
        self.stances: dict[str, Selection] = {
            stance: self.selection(f"stance:{stance}", say(title), findings.stances.get(stance, ()))
            for stance, title in SIDE_NAMES.items()
        }
        mixed = [key for key in findings.tally.members if responses.sentiments[key].mixed_stance]
        self.both_ways = self.selection("both-ways", say("Argues both ways"), mixed)
        self.wordings: dict[str, Selection] = {  # by tone
            tone: self.selection(f"tone:{tone}", say("Tone: {tone}", tone=say(TONES[tone])), tally)
            for tone, tally in findings.tones.items()
        }
        self.points = {point.id: PointView(point, self) for point in findings.key_points}
        self.key_points = {id: point.selection for id, point in self.points.items()}
        self.is_proposal = bool(findings.stances) and self.people > 0
        self.on_both_sides = responses.on_both_sides.get(self.id, 0)  # people
        answers = self.people if self.closed else len(findings.tally.members)
        self.small = answers < FEW and not (responses.live or findings.receptions)
        self.set_aside: list[tuple[str, Link]] = []  # why, and how many

        self.topics = self._views(findings.topics)  # by id
        self.finest = _largest_first(self.topics[t.id] for t in findings.topics.topics)
        self.top = _largest_first(self.topics[t.id] for t in findings.topics.top)
        for topic in self.finest:
            parent = self.topics.get(topic.record.parent or "", topic)
            if parent is not topic:
                topic.parent = parent
                parent.children.append(topic)
        # The topics that head a tree. Those that are related to no other stand for themselves.
        self.subjects = _largest_first(
            topic for top in self.top for topic in (top.children if top.leftovers else [top])
        )
        self.shared_subjects = [t for t in self.subjects if t.people > 1 and not t.leftovers]
        self.sound = [topic for topic in self.subjects if not topic.caution]
        self.all_topics = [topic for top in self.top for topic in (top, *top.children)]

    @cached_property
    def leading(self) -> list[PointView]:
        """The key points to list. On a proposal, opposites stand under their own sides."""
        return [p for p in self.points.values() if self.is_proposal or not p.is_dissent]

    @cached_property
    def points_made(self) -> Counter[Key]:
        return Counter(key for point in self.findings.key_points for key in point.spans)

    @cached_property
    def dissent(self) -> set[Key]:
        """Responses that deny what more people said, and so cannot speak for its topic."""
        lesser = (p for p in self.points.values() if p.is_dissent and not self.is_proposal)
        return {key for point in lesser for key in point.record.spans}

    def in_band(self, band: Band) -> int:
        return sum(self.steps[step] for step in self.scale.bands[band]) if self.scale else 0

    def behind(self, item: Item) -> Selection | None:
        """The written responses that an item stands for."""
        kind, name = item
        if self.closed or kind in ("vote", "rating"):
            return None
        if kind == "topic":
            return self.topics[name].selection
        if kind in ("phrase", "word"):
            terms = self.findings.terms.phrases if kind == "phrase" else self.findings.terms.words
            return next((self.term(term) for term in terms if term.text == name), None)
        named = {"key_point": self.key_points, "choice": self.stances, "sentiment": self.wordings}
        return named[kind][name]

    def _views(self, found: TopicSet) -> dict[str, TopicView]:
        """A broad topic with one topic under it is that topic, and is shown once."""
        views = {topic.id: TopicView(topic, self) for topic in found.topics}
        for broad in found.broad:
            under = [views[topic.id] for topic in found.topics if topic.parent == broad.id]
            views[broad.id] = (
                under[0] if broad.stands_in and len(under) == 1 else TopicView(broad, self)
            )
        return views

    def selection(self, name: str, title: str, of: Tally | Sequence[Key]) -> Selection:
        return Selection.of(f"{self.slug}/{name}", title, of, self.unit)

    def term(self, term: Term) -> Selection:
        kind = "phrase" if " " in term.text else "word"
        name = f"{self.slug}/{kind}:{term.text}"
        return Selection.of(name, quoted(term.text), term.tally, self.unit, term.text)

    @cached_property
    def coded(self) -> dict[tuple[str, str | None], Selection]:
        """By people's code and by topic, which is None for Other."""
        agreement = self.findings.topics.agreement
        selections = {}
        for (code, topic), keys in (agreement.cells if agreement else {}).items():
            placed = self.topics[topic].label if topic else say("Other")
            title = say("Coded “{code}”, placed in “{topic}”", code=code, topic=placed)
            selections[code, topic] = self.selection(f"code:{topic}:{code}", title, keys)
        return selections

    def selections(self) -> Iterator[Selection]:
        terms = self.findings.terms
        yield from (self.everyone, self.other, self.unusual, self.several, self.both_ways)
        yield from (*self.stances.values(), *self.wordings.values(), *self.coded.values())
        yield from self.key_points.values()
        yield from (topic.selection for topic in self.topics.values())
        for found in (
            terms.phrases,
            terms.words,
            terms.distinctive,
            *terms.distinctive_by_group.values(),
        ):
            yield from map(self.term, found)

    def size(self, selection: Selection, group: str | None = None) -> Link | str:
        """41 of 120 people."""
        return selection.link(
            out_of(selection.people(group), self.everyone.people(group), self.unit), group
        )

    @cached_property
    def phrases(self) -> list[Term]:
        """The key phrases that more than one person used."""
        return [term for term in self.findings.terms.phrases if term.tally.people > 1]

    def first_answers(self, limit: int, length: int = EXCERPT_LENGTH) -> list[Excerpt]:
        """For a question with no topics: different answers, in an order that favours nobody."""
        keys = {self.responses[key].text: key for key in self.findings.tally.members[: 10 * limit]}
        return [self.responses.excerpt(key, None, length) for key in list(keys.values())[:limit]]

    @cached_property
    def answered(self) -> Link | str:
        text = counted(self.people, self.unit)
        return text if self.closed else self.everyone.link(text)

    @cached_property
    def tones(self) -> Counter[str]:
        return self.responses.tones(self.findings.tally.members)

    @cached_property
    def toneless(self) -> bool:
        """Tone tells nothing: nearly all answers share one, as when the question asks what is
        wrong, or they are pooled over questions, where it would follow what each one asked."""
        commonest = max(self.tones.values(), default=0)
        return self.question is None or commonest >= 0.9 * self.tones.total()

    @cached_property
    def tones_by_group(self) -> dict[str, Counter[str]]:
        members = self.responses.by_group(self.findings.tally.members)
        return {group: self.responses.tones(keys) for group, keys in members.items()}


def _largest_first(topics: Iterable[TopicView]) -> list[TopicView]:
    return sorted(topics, key=lambda topic: (topic.leftovers, -topic.people))


def capitalised(text: str) -> str:
    """Names such as "iPhone" and "d3.js" stay as they were typed."""
    first = text.partition(" ")[0].rstrip(",:;").replace("'", "").replace("’", "").replace("-", "")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
