"""The responses by position, and the named sets of them that numbers open."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportgen.records.entries import Key, Span
from reportgen.records.findings import Sentiment, Stance, Tally, message
from reportgen.records.results import PublicResponse, PublicResults
from reportgen.records.workshop import Votes
from reportgen.report.blocks import Excerpt
from reportgen.report.text import Filter, Link, plain
from reportgen.report.wording import joined, number, say, say_count, shortened, translate_label

TONES = {
    "negative": message("Negative"),
    "mixed": message("Mixed"),
    "neutral": message("Neutral"),
    "positive": message("Positive"),
}
SET_ASIDE = {
    "nothing": message("“Nothing” or “none”"),
    "non_answer": message("Not an answer"),
    "other_language": message("In another language"),
}
EXCERPT_LENGTH = 240
QUOTABLE = range(40, 220)  # characters: long enough to say something, short enough to read
SIDES: tuple[Stance, Stance] = ("agree", "disagree")
SIDE_NAMES: dict[Stance, str] = {
    "agree": message("For"),
    "disagree": message("Against"),
    "unclear": message("Unclear"),
}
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

    def count(self, group: str | None = None) -> Link | str:
        """The number of people, as a link that opens what they wrote."""
        return self.link(number(self.people(group)), group)

    def link(self, text: str, group: str | None = None) -> Link | str:
        return Link(text, self.where(group=group)) if self.people(group) else text


class Responses:
    """Keys never reach a page: a response is known there by its position."""

    def __init__(self, public: PublicResults) -> None:
        self.all = public.responses
        self.sentiments = public.analysis.sentiments
        self.pooled = public.analysis.whole.topics.placements
        self.has_groups = bool(public.groups)
        self.position = {response.key: index for index, response in enumerate(self.all)}
        self.tone = {r.key: _tone(r, self.sentiments.get(r.key)) for r in self.all}
        self.live, self.on_both_sides = public.live, public.on_both_sides
        self.authors = {key: o.name for o in public.organisations for key in o.responses}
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

    def short(self, key: Key, span: Span | None = None, length: int = EXCERPT_LENGTH) -> str:
        """A response or a part of it, on one line."""
        text = self[key].text[slice(*span)] if span else self[key].text
        return shortened(" ".join(text.split()), length)

    def opens(self, key: Key) -> Filter:
        return Filter(response=str(self.position[key]))

    def excerpt(self, key: Key, span: Span | None = None, length: int = EXCERPT_LENGTH) -> Excerpt:
        text = self[key].text
        start, end = span or (0, 0)
        if end - start >= len(text.strip()) - 2:
            start = end = 0
        first, last = 0, len(text)
        if end and len(text) > length:  # of a letter, only the passage
            first, last = self.passage(key, (start, end))
        point = shortened(text[start:end], length)
        room = length - len(point)
        before = _tail(text[first:start], max(room // 2, room - (last - end)))
        after = shortened(text[end:last], room - len(before)) if point == text[start:end] else ""
        is_cut = before + point + after != text
        source, language = self._source(key), self[key].language
        return Excerpt(before, point, after, is_cut, source, self.opens(key), language)

    def passage(self, key: Key, span: Span) -> Span:
        """The whole sentences that a span lies in."""
        sentences = [s for s in self[key].sentences if s[0] < span[1] and s[1] > span[0]]
        return min(s[0] for s in (span, *sentences)), max(s[1] for s in (span, *sentences))

    def author(self, key: Key) -> str:
        """The organisation or the groups that it is from, if any is shown."""
        return self.authors.get(key) or plain(joined([*map(translate_label, self[key].traits[0])]))

    def _source(self, key: Key) -> str:
        response, about = self[key], [self.author(key)]
        if not about[0] and response.withheld:
            about = [say("Group not shown")]
        elif not about[0] and self.has_groups:
            about = [say("No group given")]
        # An organisation's position is given under its name, where an estimate is marked as one.
        sentiment = None if key in self.authors else self.sentiments.get(key)
        if sentiment and sentiment.mixed_stance:
            about.append(say("Argues both ways"))
        elif sentiment and sentiment.stance in SIDES:
            about.append(say(SIDE_NAMES[sentiment.stance]))
        if key in self.receptions:
            about.append(votes_in_words(self.receptions[key].votes))
        return " · ".join(filter(None, about))


def votes_in_words(votes: Votes) -> str:
    if votes.disagree is None:
        return say_count("{n} upvote", "{n} upvotes", votes.agree)
    counts = {"agree": votes.agree, "disagree": votes.disagree, "passed": votes.passed or 0}
    if votes.passed:
        return say("{agree} agreed, {disagree} disagreed and {passed} passed", **counts)
    return say("{agree} agreed and {disagree} disagreed", **counts)


def _tone(response: PublicResponse, sentiment: Sentiment | None) -> str:
    """One of TONES or SET_ASIDE."""
    if response.status != "analysed" or sentiment is None:
        return "nothing" if response.nothing else response.status
    return "mixed" if sentiment.mixed and sentiment.tone == "neutral" else sentiment.tone


def _tail(text: str, length: int) -> str:
    if len(text) <= length + 2:
        return text
    return "… " + text[len(text) - max(length, 0) :].partition(" ")[2]
