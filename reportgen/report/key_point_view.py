"""A key point as a reader meets it: its name, its counts and the responses that speak for it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from reportgen.language.en.stems import stem
from reportgen.records.entries import Key
from reportgen.records.findings import KeyPoint
from reportgen.report.blocks import Excerpt
from reportgen.report.selections import EXCERPT_LENGTH, QUOTABLE
from reportgen.report.text import Text

if TYPE_CHECKING:
    from reportgen.report.outline import Scope, TopicView

_SUREST = 40  # members that its shared words are taken from
_READ = 200  # members that a quotation is chosen from
_CAMPAIGN = 3  # copies of one text, if they are also a fifth of a point's responses
_FULL = 90  # characters: a part of a response that needs no more to be understood


class PointView:
    def __init__(self, point: KeyPoint, scope: Scope) -> None:
        self.record, self.scope, self.people = point, scope, point.tally.people
        self.words = point.label or capitalised(" ".join(point.text.split()))
        self.name = f"{self.words} (the analyst's wording)" if point.label else f"“{self.words}”"
        self.selection = scope.selection(f"point:{point.id}", self.name, point.tally)
        self.size = scope.size(self.selection)
        self.is_campaign = point.pasted >= max(_CAMPAIGN, len(point.tally.members) / 5)

    @property
    def sentence(self) -> str:
        """Its name, where it stands alone."""
        stop = "" if self.words.endswith((".", "?", "!", "…")) else "."
        return f"{self.name}." if self.record.label else f"“{self.words}{stop}”"

    @property
    def listed(self) -> Text:
        """For a list in running text."""
        pasted = f", {self.record.pasted:,} of them pasted" if self.is_campaign else ""
        against = [", opposed by ", self.opposite.selection.count()] if self.opposite else ""
        return [self.name, " (", self.selection.count(), pasted, against, ")"]

    @property
    def pasted(self) -> str:
        copies = self.record.pasted
        if self.is_campaign:
            return f"A pasted campaign: {copies:,} of these responses are the same text."
        return f"{copies:,} of these are the same text." * (10 * copies >= len(self.record.spans))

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

    def quotes(self, most: int, among: Sequence[Key] | None = None) -> list[Excerpt]:
        """Different responses that can speak for it."""
        responses, opposite = self.scope.responses, self.opposite
        different: dict[str, Key] = {}
        for key in self.ordered(among):
            if not responses.lost(key) and not (opposite and key in opposite.record.spans):
                different.setdefault(responses[key].text.casefold(), key)
        return [self.excerpt(key) for key in list(different.values())[:most]]

    def ordered(self, among: Sequence[Key] | None = None) -> list[Key]:
        """First the members that surely make the point, and say more than its name does."""
        responses = self.scope.responses
        keys = (self.record.tally.members if among is None else among)[:_READ]

        def merit(place: int) -> tuple[bool, float]:
            key = keys[place]
            text, (start, end) = responses[key].text, self.record.spans[key]
            fuller = len(text.strip()) > len(self.record.text) + 12
            fitting = [
                len(text) in QUOTABLE,
                key != self.record.source,
                responses.tone[key] == self._tone,
                "[" not in text,  # a mask
                self.scope.points_made[key] == 1,
                2 * (self.terms <= self._stems(key)),
                2 * min(1, (end - start) / _FULL),
                (end - start) / len(text),  # the rest of it is about something else
                1 - place / len(keys),
            ]
            return fuller, sum(fitting)

        return [keys[place] for place in sorted(range(len(keys)), key=merit, reverse=True)]

    @cached_property
    def terms(self) -> frozenset[str]:
        """The stems that most of its members use to make it, other than its question's."""
        keys = self.record.tally.members[:_SUREST]
        used = Counter(word for key in keys for word in self._stems(key))
        common = {word for word, users in used.items() if 2 * users > len(keys)}
        return frozenset(common - stems(re.findall(r"\w+", self.scope.title)) or common)

    def repeats(self, other: PointView) -> bool:
        """Whether it makes the same point, in the same words or nearly."""
        if self is other:
            return True
        if self.is_praise != other.is_praise or self.is_dissent or other.is_dissent:
            return False
        if self.words.casefold() == other.words.casefold():
            return True
        nested = self.terms <= other.terms or other.terms <= self.terms
        if nested and self.terms and other.terms and self.shares_subject(other):
            return True
        return 3 * len(self.terms & other.terms) >= 2 * len(self.terms | other.terms) > 0

    def shares_subject(self, other: PointView) -> bool:
        """With a point of another question."""
        alike = self.scope is not other.scope and self.is_praise == other.is_praise
        return alike and self._subject is not None and self._subject == other._subject

    @cached_property
    def is_praise(self) -> bool:
        """Praise of a thing never repeats a complaint about it, or a wish for it."""
        sentiments = [self.scope.responses.sentiments[key] for key in self.record.spans]
        return 2 * sum(s.tone == "positive" and not s.request for s in sentiments) > len(sentiments)

    @cached_property
    def _subject(self) -> str | None:
        """The topic of the whole workshop that most of its members have."""
        placements, keys = self.scope.responses.pooled, self.record.spans
        found = Counter(t for key in keys if key in placements for t in placements[key].topics)
        return next((topic for topic, n in found.most_common(1) if 2 * n > len(keys)), None)

    @cached_property
    def _tone(self) -> str:
        return self.scope.responses.tones(self.record.tally.members).most_common(1)[0][0]

    def _stems(self, key: Key) -> frozenset[str]:
        start, end = self.record.spans[key]
        tokens = self.scope.responses[key].tokens
        return stems(t.lemma for t in tokens if start <= t.start < end and not t.stop)


def stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(_stem, words))


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    """With no doubled last letter, which the stem of "debugger" keeps and "debugging" loses."""
    return re.sub(r"(\w)\1$", r"\1", stem(word))


def capitalised(text: str) -> str:
    """Names such as "iPhone" and "d3.js" stay as they were typed."""
    first = text.partition(" ")[0].rstrip(",:;").replace("'", "").replace("’", "").replace("-", "")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
