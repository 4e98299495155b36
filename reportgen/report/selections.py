"""The responses by position, and the named sets of them that numbers open."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportgen.records.entries import Key, Span
from reportgen.records.findings import Sentiment, Stance, Tally
from reportgen.records.results import PublicResponse, PublicResults
from reportgen.records.workshop import Votes
from reportgen.report.blocks import Excerpt
from reportgen.report.text import Filter, Link, counted, joined, plain

TONES = ("negative", "mixed", "neutral", "positive")
SET_ASIDE = {
    "nothing": "“Nothing” or “none”",
    "non_answer": "Not an answer",
    "other_language": "In another language",
}
EXCERPT_LENGTH = 240
QUOTABLE = range(40, 220)  # characters: long enough to say something, short enough to read
SIDE_NAMES: dict[Stance, str] = {"agree": "For", "disagree": "Against", "unclear": "Unclear"}
SIDE_COLOURS = {"agree": "positive", "disagree": "negative"}


@dataclass(frozen=True, slots=True)
class Selection:
    """Responses that a number stands for. Each must be among `Outline.selections`."""

    name: str  # "scope/kind:item"
    title: str
    members: Sequence[Key]
    tally: Tally | None  # None where only responses can be counted
    unit: str
    term: str = ""  # the word or phrase that its responses have in common

    @classmethod
    def of(
        cls, name: str, title: str, found: Tally | Sequence[Key], unit: str, term: str = ""
    ) -> "Selection":
        members, tally = (found.members, found) if isinstance(found, Tally) else (found, None)
        return cls(name, title, members, tally, unit, term)

    def where(self, **filters: str | None) -> Filter:
        return Filter(self.name, **filters)

    def people(self, group: str | None = None) -> int:
        if self.tally is None:
            return len(self.members)
        return self.tally.people if group is None else self.tally.by_group.get(group, 0)

    def count(self, wording: str = "{:,}", group: str | None = None) -> Link | str:
        """The number of people, as a link that opens what they wrote."""
        number = self.people(group)
        text = wording.format(number)
        return Link(text, self.where(group=group)) if number else text


class Responses:
    """Keys never reach a page: a response is known there by its position."""

    def __init__(self, public: PublicResults) -> None:
        self.all = public.responses
        self.sentiments = public.analysis.sentiments
        self.pooled = public.analysis.whole.topics.placements
        self.has_groups = bool(public.groups)
        self.position = {response.key: index for index, response in enumerate(self.all)}
        self.tone = {r.key: _tone(r, self.sentiments.get(r.key)) for r in self.all}
        self.live = public.live
        found = public.analysis.questions.values()
        self.receptions = {each.key: each for its in found for each in its.receptions}

    def __getitem__(self, key: Key) -> PublicResponse:
        return self.all[self.position[key]]

    def tones(self, keys: Iterable[Key]) -> Counter[str]:
        return Counter(map(self.tone.__getitem__, keys))

    def by_group(self, keys: Iterable[Key]) -> dict[str, list[Key]]:
        groups: dict[str, list[Key]] = {}
        for key in keys:
            for group in self[key].traits[0]:
                groups.setdefault(group, []).append(key)
        return groups

    def with_value(self, keys: Iterable[Key], value: str, place: int) -> list[Key]:
        """Those that show a value of a breakdown, and could speak for it."""
        return [key for key in keys if value in self[key].traits[place] and not self.lost(key)]

    def lost(self, key: Key) -> bool:
        """Whether more voted against it than for it."""
        return key in self.receptions and self.receptions[key].lost

    def short(self, key: Key) -> str:
        return _head(" ".join(self[key].text.split()), EXCERPT_LENGTH)

    def excerpt(self, key: Key, span: Span | None = None, length: int = EXCERPT_LENGTH) -> Excerpt:
        response = self[key]
        text = response.text
        start, end = span or (0, 0)
        if end - start >= len(text.strip()) - 2:
            start = end = 0
        point = _head(text[start:end], length)
        room = length - len(point)
        before = _tail(text[:start], max(room // 2, room - len(text[end:])))
        after = "" if point != text[start:end] else _head(text[end:], room - len(before))
        source = response.group or ("Group not shown" if response.withheld else "")
        if not source and self.has_groups:
            source = "No group given"
        side = self.sentiments[key].stance if key in self.sentiments else None
        about = [source, SIDE_NAMES[side] if side and side != "unclear" else ""]
        about += [votes_in_words(self.receptions[key].votes)] if key in self.receptions else []
        source = " · ".join(filter(None, about))
        opens = Filter(response=str(self.position[key]))
        return Excerpt(before, point, after, before + point + after != text, source, opens)


def votes_in_words(votes: Votes) -> str:
    if votes.disagree is None:
        return counted(votes.agree, "upvotes")
    passed = [f"{votes.passed:,} passed"] if votes.passed else []
    return plain(joined([f"{votes.agree:,} agreed", f"{votes.disagree:,} disagreed", *passed]))


def _tone(response: PublicResponse, sentiment: Sentiment | None) -> str:
    """One of TONES or SET_ASIDE."""
    if response.status != "analysed" or sentiment is None:
        return "nothing" if response.nothing else response.status
    return "mixed" if sentiment.mixed and sentiment.tone == "neutral" else sentiment.tone


def _head(text: str, length: int) -> str:
    return text if len(text) <= length + 2 else text[: max(length, 0)].rsplit(" ", 1)[0] + " …"


def _tail(text: str, length: int) -> str:
    if len(text) <= length + 2:
        return text
    return "… " + text[len(text) - max(length, 0) :].partition(" ")[2]
