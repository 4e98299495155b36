"""What a report is about: sessions, questions, topics and groups, linked together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from reportgen.records.entries import Key, Span
from reportgen.records.findings import (
    Band,
    Comparison,
    Findings,
    Item,
    Tally,
    Term,
    Topic,
    TopicSet,
)
from reportgen.records.results import PublicResults
from reportgen.records.workshop import Question
from reportgen.report.blocks import Excerpt
from reportgen.report.key_point_view import PointView
from reportgen.report.ranking import Interest, interest
from reportgen.report.selections import (
    EXCERPT_LENGTH,
    QUOTABLE,
    SET_ASIDE,
    SIDE_NAMES,
    Responses,
    Selection,
)
from reportgen.report.slugs import GLOSSARY, WHOLE, slug
from reportgen.report.splits import BreakdownView, Split
from reportgen.report.text import Filter, Link, Subject, counted
from reportgen.report.theme import GROUP_COLOURS, topic_colour

FEW = 40  # responses to a question, under which a reader is better served by reading them


class GroupView(NamedTuple):
    name: str
    people: int  # 0 where authors are unknown
    responses: int
    colour: str  # the name of a theme colour
    link: Link

    @property
    def size(self) -> str:
        if self.people:
            return counted(self.people, "people")
        return counted(self.responses, "responses") if self.responses else ""


class SessionView(NamedTuple):
    id: str
    summary: str
    link: Link
    questions: list[Scope]


class TopicView:
    """A topic, with the responses that speak for it."""

    def __init__(self, topic: Topic, scope: Scope) -> None:
        self.record = topic
        self.scope = scope
        self.label = topic.label
        self.people = topic.tally.people
        self.caution = topic.caution if topic.strength == "weak" else ""  # goes beside its count
        self.leftovers = topic.leftovers  # no subject, so never a finding of its own
        self.colour = topic_colour(topic.colour)
        self.link = Link(topic.label, Subject("topic", topic.id), self.colour)
        self.selection = scope.selection(f"topic:{topic.id}", topic.label, topic.tally)
        self.size = scope.size(self.selection)
        self.share = self.people / (scope.people or 1)
        self.parent: TopicView | None = None
        self.children: list[TopicView] = []

    @cached_property
    def tones(self) -> Counter[str]:
        return self.scope.responses.tones(self.record.tally.members)

    @cached_property
    def quotes(self) -> list[Excerpt]:
        quotes = (quote for quote in self.record.quotes if quote.key not in self.scope.dissent)
        return [self.scope.responses.excerpt(quote.key, quote.span) for quote in quotes]

    @cached_property
    def points(self) -> list[PointView]:
        return [point for point in self.scope.leading if point.record.topic in self._ids]

    def attributed(self, quote: Excerpt) -> Excerpt:
        """For a quotation that does not stand under this topic's name."""
        source = f"{quote.source}, on" if quote.source else "On"
        return quote._replace(source=f"{source} “{self.label}”")

    def size_in(self, group: str) -> int:
        return self.selection.people(group)

    def quote_from(self, value: str, place: int = 0) -> Excerpt | None:
        """What someone with a value said on this topic; if possible, not the topic's own lead."""
        lead = [quote.key for quote in self.record.quotes[:1]]
        central = {quote.key: quote.span for quote in self.record.quotes}
        keys = self.scope.responses.with_value(self.record.tally.members, value, place)
        if not (keys := [key for key in keys if key not in self.scope.dissent]):
            return None
        tone, usual = self.scope.responses.tone, self.tones.most_common(1)[0][0]
        made = {key for point in self.points for key in point.record.spans}

        def merit(key: Key) -> tuple[float, ...]:
            typical = key in made, tone[key] == usual
            return *typical, key not in lead, key in central, *self._quotability(key)

        key = max(keys, key=merit)
        return self.scope.responses.excerpt(key, central.get(key) or self._point(key))

    @cached_property
    def asking(self) -> list[Key]:
        """The responses that ask for something."""
        sentiments = self.scope.responses.sentiments
        return [key for key in self.record.tally.members if sentiments[key].request]

    @cached_property
    def asked_in(self) -> Link:
        responses = counted(len(self.asking), "responses")
        return Link(responses, self.selection.where(request="yes"))

    def requests(self, limit: int) -> list[Excerpt]:
        """The most typical requests, each different, in the point that is on this topic."""
        responses = self.scope.responses
        found: dict[str, Excerpt] = {}
        quoted = {quote.key for quote in self.record.quotes}
        for key in sorted(self.asking, key=lambda k: (k not in quoted, self._quotability(k)))[::-1]:
            text = responses[key].text
            start, end = self._point(key) or (0, len(text))
            spans = [s for s in responses.sentiments[key].requests if s[0] < end and s[1] > start]
            if spans and not responses.lost(key):
                wording = text[spans[0][0] : spans[0][1]].casefold()
                found.setdefault(wording, responses.excerpt(key, spans[0]))
            if len(found) == limit:
                break
        return list(found.values())

    @cached_property
    def _ids(self) -> set[str]:
        return {self.record.id, *(child.record.id for child in self.children)}

    def _quotability(self, key: Key) -> tuple[bool, bool, float]:
        placement = self.scope.findings.topics.placements[key]
        main = not self._ids.isdisjoint(placement.topics[:1])
        return main, len(self.scope.responses[key].text) in QUOTABLE, placement.typicality

    def _point(self, key: Key) -> Span | None:
        placement = self.scope.findings.topics.placements[key]
        points = zip(placement.topics, placement.spans, strict=False)
        return next((span for topic, span in points if topic in self._ids), None)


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
        # The whole workshop is split only by the groups.
        self.splits = [
            Split(self, *each) for each in zip(breakdowns, findings.comparisons, strict=False)
        ]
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
        self.title = question.text if question else "All questions together"
        self.link = Link(
            self.title, Subject("question", question.id) if question else Subject("topics")
        )
        self.number = 0  # of a question, counting through the report
        self.everyone = self.selection("all", "Analysed responses", findings.tally)
        self.other = self.selection("other", "Other: fits no topic", findings.topics.other)
        self.unusual = self.selection("unusual", "Unusual responses", findings.topics.unusual)
        placements = findings.topics.placements
        several = [key for key, placed in placements.items() if len(placed.topics) > 1]
        self.several = self.selection("several", "Responses on more than one topic", several)
        self.stances: dict[str, Selection] = {
            stance: self.selection(f"stance:{stance}", title, findings.stances.get(stance, ()))
            for stance, title in SIDE_NAMES.items()
        }
        self.wordings: dict[str, Selection] = {  # by tone
            tone: self.selection(f"tone:{tone}", f"{tone.capitalize()} wording", tally)
            for tone, tally in findings.tones.items()
        }
        self.points = {point.id: PointView(point, self) for point in findings.key_points}
        self.key_points = {id: point.selection for id, point in self.points.items()}
        self.is_proposal = bool(findings.stances) and self.people > 0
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
        self.sound = [t for t in self.top if t.record.strength != "weak" and not t.leftovers]
        self.all_topics = [topic for top in self.top for topic in (top, *top.children)]

    @property
    def comparison(self) -> Comparison:
        """Of the groups."""
        return self.splits[0].comparison

    @cached_property
    def interest(self) -> Interest:
        return interest(self)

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
        return Selection.of(name, f"“{term.text}”", term.tally, self.unit, term.text)

    @cached_property
    def coded(self) -> dict[tuple[str, str | None], Selection]:
        """By people's code and by topic, which is None for Other."""
        agreement = self.findings.topics.agreement
        selections = {}
        for (code, topic), keys in (agreement.cells if agreement else {}).items():
            title = f"Coded “{code}”, placed in “{self.topics[topic].label if topic else 'Other'}”"
            selections[code, topic] = self.selection(f"code:{topic}:{code}", title, keys)
        return selections

    def selections(self) -> Iterator[Selection]:
        terms = self.findings.terms
        yield from (self.everyone, self.other, self.unusual, self.several)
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
        return selection.count("{:,} of " + counted(self.everyone.people(group), self.unit), group)

    @cached_property
    def phrases(self) -> list[Term]:
        """The key phrases that more than one person used."""
        return [term for term in self.findings.terms.phrases if term.tally.people > 1]

    @cached_property
    def example(self) -> Excerpt | None:
        """A quotation on the leading topic, other than the one that may open the report."""
        for topic in (self.sound or self.top)[:1]:
            for quote in topic.quotes[:3][-1:]:
                return topic.attributed(quote)
        return None

    def first_answers(self, limit: int, length: int = EXCERPT_LENGTH) -> list[Excerpt]:
        """For a question with no topics: different answers, in an order that favours nobody."""
        keys = {self.responses[key].text: key for key in self.findings.tally.members[: 10 * limit]}
        return [self.responses.excerpt(key, None, length) for key in list(keys.values())[:limit]]

    @cached_property
    def answered(self) -> Link | str:
        text = counted(self.people, self.unit)
        return text if self.closed else self.everyone.count(text)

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


class Outline:
    def __init__(self, public: PublicResults) -> None:
        self.public = public
        self.responses = Responses(public)
        analysis = public.analysis
        written = Counter(group for r in public.responses for group in r.traits[0] or [None])
        self.breakdowns = [
            BreakdownView(place, record, public.sizes[place] if public.people else {})
            for place, record in enumerate(public.breakdowns)
        ]
        # Those with a page of their own.
        self.later = [b for b in self.breakdowns[1:] if len(b.values) > 1 and not b.is_score]
        self.later.sort(key=lambda by: not by.is_wave)
        self.groups = {
            name: GroupView(
                name,
                public.people_by_group.get(name, 0) if public.people else 0,
                written[name],
                f"group-{index % GROUP_COLOURS + 1}",
                Link(name, Subject("group", name)),
            )
            for index, name in enumerate(public.groups)
        }
        scopes = {
            q.id: Scope(analysis.questions[q.id], q, self.responses, self.breakdowns)
            for q in public.questions
        }
        self.sessions = [
            SessionView(
                session.id,
                session.summary,
                Link(session.title, Subject("session", session.id)),
                [scopes[q.id] for q in public.questions if q.session == session.id],
            )
            for session in public.sessions
        ]
        self.questions = [scope for session in self.sessions for scope in session.questions]
        for number, scope in enumerate(self.questions, 1):
            scope.number = number
        for session in self.sessions:
            for grid, run in groupby(session.questions, lambda s: s.question and s.question.grid):
                rows = [scope for scope in run if scope.closed]
                for scope in rows if grid and len(rows) > 1 else ():
                    scope.grid = rows
        self.open_questions = [scope for scope in self.questions if not scope.closed]

        # Without saying so, the groups' sizes would not add up to the whole.
        self.ungrouped = (
            sum(group.people for group in self.groups.values()) < public.people
            if public.people
            else written[None] > 0
        )

        # The overview is about `main`: the whole workshop, or its only open question.
        only = analysis.whole.topics.question
        if only is None and len(self.open_questions) == 1:
            self.main = self.open_questions[0]
        else:
            self.main = (
                Scope(analysis.whole, None, self.responses, self.breakdowns)
                if only is None
                else scopes[only]
            )
        self.scopes = self.questions if self.main.question else [self.main, *self.questions]
        self.small = all(scope.small for scope in self.questions) and not public.live
        self.main.small |= self.small
        self._note_set_aside(scopes)

    def named(self, kind: str, text: str, tally: Tally) -> Selection:
        """The responses that use an acronym or a name."""
        return Selection.of(f"{GLOSSARY}/{kind}:{text}", text, tally, self.main.unit, text)

    @cached_property
    def selections(self) -> dict[str, Selection]:
        """Every set of responses that a number can open, by name."""
        analysis = self.public.analysis
        found = [selection for scope in self.scopes for selection in scope.selections()]
        found += [self.named("acronym", a.text, a.tally) for a in analysis.acronyms]
        found += [self.named(e.kind, e.text, e.tally) for e in analysis.entities]
        return {selection.name: selection for selection in found}

    def _note_set_aside(self, scopes: dict[str, Scope]) -> None:
        counts = Counter((r.question, self.responses.tone[r.key]) for r in self.responses.all)
        for question, scope in scopes.items():
            for reason, label in SET_ASIDE.items():
                if number := counts[question, reason]:
                    opens = Filter(question=question, tone=reason)
                    scope.set_aside.append((label, Link(f"{number:,}", opens)))
