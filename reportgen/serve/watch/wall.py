"""What the wall says: the last analysis of each question, less all that has gone since."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reportgen.analysis.coding.live import unsaid
from reportgen.disclosure.typed_options import fold_lone_options
from reportgen.language.words import plain_words
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.records.findings import Findings, KeyPoint, Tally
from reportgen.records.headcount import count_people, headcount
from reportgen.records.workshop import Question, Response, Workshop
from reportgen.report.theme import topic_colour

_QUOTES = 3
_DECIDED = 0.2  # the share that must take a side before the sides say anything of the room


class Heading(NamedTuple):
    """A topic, key point or side, with the ids of its responses."""

    id: str
    label: str
    members: tuple[str, ...]
    colour: str = ""
    new: bool = False
    source: str = ""  # the response that a key point is worded from, unless it is a summary
    topic: str = ""  # that a key point sits under


class Sorting(NamedTuple):
    """One question's coding, as of its last analysis."""

    texts: dict[str, str]  # of the responses that were analysed, by id
    topics: tuple[Heading, ...] = ()
    key_points: tuple[Heading, ...] = ()
    sides: tuple[Heading, ...] = ()


@dataclass(slots=True)
class Wall:
    """All that a restart needs to put the same wall up, before any model has loaded."""

    sortings: dict[str, Sorting] = field(default_factory=dict)
    # By a response's text, that text once the model has masked it. No other may be shown.
    cleared: dict[str, str] = field(default_factory=dict)
    kept_names: list[str] = field(default_factory=list)  # which that masking left
    arrived: dict[str, int] = field(default_factory=dict)  # the place of each id, oldest first
    held: str | None = None  # by the facilitator
    orders: int = 0  # times that the facilitator has chosen the question


class Bar(NamedTuple):
    id: str
    label: str
    people: int
    colour: str = "accent"
    new: bool = False
    source: str = ""
    topic: str = ""


class Sides(NamedTuple):
    """Each person counts once, so these and those who were silent add up to all."""

    agree: int
    disagree: int
    both: int
    unclear: int


class Panel(NamedTuple):
    """One question, as the room sees it."""

    id: str
    question: str
    people: int
    unit: str
    bars: tuple[Bar, ...]  # topics in colour order, so that none moves; or a poll's options
    key_points: tuple[Bar, ...] = ()  # largest first
    sides: Sides | None = None
    quotes: tuple[tuple[str, str], ...] = ()  # id and text, newest first
    silent: int = 0  # of `people`, those who gave only non-answers


def sorting_of(found: Findings, entries: Iterable[Entry]) -> Sorting:
    own = {entry.key: entry for entry in entries if entry.question == found.question}

    def ids(tally: Tally) -> tuple[str, ...]:
        return tuple(own[key].id for key in tally.members)

    topics = sorted(found.topics.top, key=lambda topic: topic.colour)
    top = {topic.id: topic.parent or topic.id for topic in found.topics.topics}

    def heading(point: KeyPoint) -> Heading:
        return Heading(
            point.id,
            point.label or point.text,
            ids(point.tally),
            point.side or "accent",
            source="" if point.label else own[point.source].id,
            topic=top.get(point.topic or "", ""),
        )

    return Sorting(
        {entry.id: entry.text for entry in own.values()},
        tuple(Heading(t.id, t.label, ids(t.tally), topic_colour(t.colour), t.new) for t in topics),
        tuple(map(heading, found.key_points)),
        tuple(Heading(side, side, ids(tally), side) for side, tally in found.stances.items()),
    )


def panels(wall: Wall, workshop: Workshop, project: Project) -> tuple[Panel, ...]:
    written = defaultdict(list)
    for response in workshop.responses:
        if response.status != "excluded":
            written[response.question].append(response)
    found = (
        _open(wall, question, written[question.id])
        if question.kind == "open"
        else _closed(question, workshop, project.privacy.minimum_group)
        for question in workshop.questions
    )
    return tuple(p if project.live.quotes else p._replace(quotes=(), key_points=()) for p in found)


def _open(wall: Wall, question: Question, responses: Sequence[Response]) -> Panel:
    sorting = wall.sortings.get(question.id, Sorting({}))
    analysed = [response for response in responses if response.status == "analysed"]
    texts = {r.id: wall.cleared[r.masked] for r in analysed if r.masked in wall.cleared}
    # The authors of the responses that are still just as they were when they were coded.
    persons = {
        r.id: r.person for r in analysed if r.id in texts and sorting.texts.get(r.id) == texts[r.id]
    }
    # The words of the rest, which have been hidden, masked or edited since.
    lost = set(plain_words(" ".join(t for n, t in sorting.texts.items() if n not in persons)))
    lost -= set(plain_words(question.text))

    def stands(topic: Heading) -> bool:
        """Whether its label may stay up: not if a word of it was only in responses now gone."""
        if lost.isdisjoint(plain_words(topic.label)):
            return True
        return lost.isdisjoint(
            unsaid(topic.label, (texts[n] for n in topic.members if n in persons))
        )

    worded = (p for p in sorting.key_points if (p.source in persons if p.source else stands(p)))
    points = _bars(worded, persons)
    newest = reversed(sorted(texts, key=lambda name: wall.arrived.get(name, 0))[-_QUOTES:])
    people = headcount(responses)
    speakers = headcount(r for r in responses if r.status != "non_answer")
    return Panel(
        question.id,
        question.text,
        people,
        "people" if all(response.participant for response in responses) else "responses",
        tuple(bar for bar in _bars(filter(stands, sorting.topics), persons) if bar.people),
        tuple(sorted((bar for bar in points if bar.people > 1), key=lambda bar: -bar.people)),
        _sides(sorting, persons, speakers),
        tuple((name, texts[name]) for name in newest),
        people - speakers,
    )


def _sides(sorting: Sorting, persons: Mapping[str, str], people: int) -> Sides | None:
    taken = count_people(
        (persons[name], [side.id])
        for side in sorting.sides
        if side.id in ("agree", "disagree")
        for name in side.members
        if name in persons
    )
    agree, disagree = taken.by_value.get("agree", 0), taken.by_value.get("disagree", 0)
    decided, both = taken.people, agree + disagree - taken.people
    if decided <= _DECIDED * people:
        return None
    return Sides(agree - both, disagree - both, both, people - decided)


def _bars(headings: Iterable[Heading], persons: Mapping[str, str]) -> list[Bar]:
    def people(members: Iterable[str]) -> int:
        return count_people((persons[name], ()) for name in members if name in persons).people

    return [
        Bar(name, label, people(members), colour, new, source, topic)
        for name, label, members, colour, new, source, topic in headings
    ]


def _closed(question: Question, workshop: Workshop, minimum: int) -> Panel:
    from reportgen.analysis.groups.polls import count_votes, every_vote

    answers = tuple(answer for answer in workshop.answers if answer.question == question.id)
    if minimum > 1:
        question, folded, _ = fold_lone_options(question, answers)
        answers = tuple(folded)
    poll = count_votes(question, list(every_vote(replace(workshop, answers=answers))))
    unit = "people" if all(answer.participant for answer in answers) else "responses"
    bars = tuple(Bar(option, option, people) for option, people in poll.counts.items())
    return Panel(question.id, question.text, poll.people, unit, bars)
