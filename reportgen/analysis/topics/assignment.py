"""Topics before they are described: which there are, and which responses each one has."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints
from reportgen.records.entries import Span


@dataclass(frozen=True, slots=True)
class Draft:
    """What is already decided about a topic. One that has just been found has nothing."""

    id: str | None = None
    label: str | None = None
    under: str | None = None  # the label of its broad topic
    pinned: bool = False
    edited: bool = False  # the analyst chose its scope, so it may span several clusters
    new: bool = False
    leftovers: bool = False
    stands_in: bool = False


@dataclass(frozen=True)
class Assignment:
    drafts: Sequence[Draft]
    topics: Sequence[tuple[int, ...]]  # of each response: places in `drafts`, the main one first
    firm: Collection[int] = ()  # responses that may gain topics but lose none
    settled: Collection[int] = ()  # responses that may do neither
    spans: Sequence[tuple[Span, ...]] = ()  # once known: the part that has each of `topics`

    @classmethod
    def of(cls, main: Ints) -> Assignment:
        topics = [() if topic == OTHER else (topic,) for topic in main.tolist()]
        return cls([Draft()] * (int(main.max()) + 1), topics)

    @cached_property
    def main(self) -> Ints:
        return np.array([topics[0] if topics else OTHER for topics in self.topics])

    @cached_property
    def members(self) -> Floats:
        """[response, topic]: 1 where the response has the topic, as its main one or not."""
        members = np.zeros((len(self.topics), len(self.drafts)), np.float32)
        rows = [row for row, topics in enumerate(self.topics) for _ in topics]
        members[rows, [topic for topics in self.topics for topic in topics]] = 1
        return members

    @property
    def shares(self) -> Floats:
        """`members`, where a response with several topics says less about any one of them."""
        shares: Floats = self.members / np.maximum(self.members.sum(axis=1, keepdims=True), 1)
        return shares

    def span(self, row: int, topic: int) -> Span:
        return self.spans[row][self.topics[row].index(topic)]

    def renumbered(self, drafts: Sequence[Draft], numbers: Sequence[int]) -> Assignment:
        """With each topic t as `numbers[t]` of `drafts`. Two may become one, and OTHER drops it."""
        after = [[numbers[topic] for topic in before] for before in self.topics]
        topics = [tuple(t for t in dict.fromkeys(row) if t != OTHER) for row in after]
        spans = [
            tuple(its[row.index(topic)] for topic in kept)
            for its, row, kept in zip(self.spans, after, topics, strict=False)
        ]
        return replace(self, drafts=drafts, topics=topics, spans=spans)

    def keeping(self, order: Sequence[int]) -> Assignment:
        """With only these topics, in this order."""
        numbers = [order.index(t) if t in order else OTHER for t in range(len(self.drafts))]
        return self.renumbered([self.drafts[t] for t in order], numbers)
