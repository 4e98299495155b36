"""What the wall says: the last analysis of each question, less all that has gone since."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reportgen.analysis.topics.live_topics import unsaid
from reportgen.disclosure.typed_options import fold_lone_options
from reportgen.language.en.tokens import plain_words
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.records.findings import Findings, Tally
from reportgen.records.headcount import count_people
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
    source: str = ""  # the response that a key point is worded from


class Sorting(NamedTuple):
    texts: dict[str, str]  # of the responses that were analysed, by id
    topics: tuple[Heading, ...] = ()
    key_points: tuple[Heading, ...] = ()
    sides: tuple[Heading, ...] = ()


@dataclass(slots=True)
class Wall:
    """All that a restart needs to put the same wall up, before any model has loaded."""

    sortings: dict[str, Sorting] = field(default_factory=dict)
    # Each text, once other people's names have been masked in it. No other may be shown.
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


class Panel(NamedTuple):
    """One question, as the room sees it."""

    id: str
    question: str
    people: int
    unit: str
    bars: tuple[Bar, ...]  # topics in colour order, so that none moves; or a poll's options
    key_points: tuple[Bar, ...] = ()  # largest first
    sides: tuple[Bar, ...] = ()
    quotes: tuple[tuple[str, str], ...] = ()  # id and text, newest first
    silent: int = 0  # of `people`, those who gave only non-answers


def sorting_of(found: Findings, entries: Iterable[Entry]) -> Sorting:
    own = {entry.key: entry for entry in entries if entry.question == found.question}

    def ids(tally: Tally) -> tuple[str, ...]:
        return tuple(own[key].id for key in tally.members)

    topics = sorted(found.topics.top, key=lambda topic: topic.colour)
    return Sorting(
        {entry.id: entry.text for entry in own.values()},
        tuple(Heading(t.id, t.label, ids(t.tally), topic_colour(t.colour), t.new) for t in topics),
        tuple(
            Heading(p.id, p.text, ids(p.tally), p.side or "accent", source=own[p.source].id)
            for p in found.key_points
        ),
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
    persons = {r.id: r.person for r in analysed if sorting.texts.get(r.id, 0) == texts.get(r.id)}
    lost = set(plain_words(" ".join(t for n, t in sorting.texts.items() if n not in persons)))
    lost -= set(plain_words(question.text))

    def stands(topic: Heading) -> bool:
        """Else it is off the wall until the analysis has named it again."""
        if lost.isdisjoint(plain_words(topic.label)):
            return True
        return lost.isdisjoint(
            unsaid(topic.label, (texts[n] for n in topic.members if n in persons))
        )

    points = _bars((point for point in sorting.key_points if point.source in persons), persons)
    sides = _bars(sorting.sides, persons)
    decided = sum(bar.people for bar in sides if bar.id != "unclear")
    newest = sorted(texts, key=lambda name: wall.arrived.get(name, 0))[: -_QUOTES - 1 : -1]
    people = {response.person for response in responses}
    return Panel(
        question.id,
        question.text,
        len(people),
        "people" if all(response.participant for response in responses) else "responses",
        tuple(bar for bar in _bars(filter(stands, sorting.topics), persons) if bar.people),
        tuple(sorted((bar for bar in points if bar.people > 1), key=lambda bar: -bar.people)),
        tuple(sides) if decided > _DECIDED * len(persons) else (),
        tuple((name, texts[name]) for name in newest),
        len(people - {r.person for r in responses if r.status != "non_answer"}),
    )


def _bars(headings: Iterable[Heading], persons: Mapping[str, str]) -> list[Bar]:
    def people(members: Iterable[str]) -> int:
        return count_people((persons[name], ()) for name in members if name in persons).people

    return [
        Bar(name, label, people(members), colour, new, source)
        for name, label, members, colour, new, source in headings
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
