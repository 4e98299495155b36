"""Topics before they are described: which there are, and which responses each one has."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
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
    new: bool = False
    leftovers: bool = False
    stands_in: bool = False
    keyword: str = ""  # the word that best tells it from the others, which outlasts its label


@dataclass(frozen=True)
class Assignment:
    drafts: Sequence[Draft]
    # Of each response: places in `drafts`, the main one first, with the words that have each.
    topics: Sequence[Mapping[int, Span]]
    firm: Collection[int] = ()  # responses that may gain topics but lose none
    settled: Collection[int] = ()  # responses that may do neither

    @cached_property
    def main(self) -> Ints:
        return np.array([next(iter(topics), OTHER) for topics in self.topics])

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

    def renumbered(self, drafts: Sequence[Draft], numbers: Sequence[int]) -> Assignment:
        """With each topic t as `numbers[t]` of `drafts`. Two may become one, and OTHER drops it."""
        topics = []
        for before in self.topics:
            after: dict[int, Span] = {}
            for topic, span in before.items():
                if numbers[topic] != OTHER:
                    after.setdefault(numbers[topic], span)
            topics.append(after)
        return replace(self, drafts=drafts, topics=topics)

    def keeping(self, order: Sequence[int]) -> Assignment:
        """With only these topics, in this order."""
        numbers = [order.index(t) if t in order else OTHER for t in range(len(self.drafts))]
        return self.renumbered([self.drafts[t] for t in order], numbers)
