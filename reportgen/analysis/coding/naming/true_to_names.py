"""A topic's name is a claim about everybody in it, so found topics are held to their names.

A cluster gathers strays at its edge, and vague remarks ("It makes no sense") lie close to one
another. Its core is the part that is near the name, and a remark counts only if it is near that.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, unit
from reportgen.analysis.coding.naming.labels import phrases_of
from reportgen.analysis.coding.space import Space, blocks
from reportgen.analysis.coding.topics.assignment import Assignment
from reportgen.language.networks.weights import WIDTH
from reportgen.records.entries import Embed

MOSTLY = 0.5  # the share of a topic's remarks that its name must be true of
# The rest are cosines.
NAMED = 0.1  # to the name, from which a remark has a say in where the core is
NEAR = 0.25  # to the name, from which the name is true of a remark
ONE_SUBJECT = 0.2  # between the two phrases of a name, below which it names two subjects
MAIN = 0.08  # to the core, that a response's main topic needs
FURTHER = 0.25  # and that any other topic of it needs
SYNONYMS = 0.38  # the mean of those between two names and their cores, from which they are one


class NamedTopics:
    """The topics of `assignment` whose numbers are in `found`, each with its label."""

    def __init__(
        self, assignment: Assignment, found: Collection[int], space: Space, embed: Embed
    ) -> None:
        self._assignment, self._space = assignment, space
        self._names: dict[int, Floats] = {}
        self._cores: dict[int, Floats] = {}
        self._cosines: dict[tuple[int, int], float] = {}  # by response and topic
        self._too_broad: list[int] = []
        sizes = assignment.members.sum(axis=0)
        for topic in sorted(found, key=lambda topic: (-sizes[topic], topic)):
            self._measure(topic, embed)

    def without_strays(self, certain: Collection[tuple[int, int]]) -> Assignment:
        """`certain` has a response and a topic, wherever it makes one of the topic's key points."""
        firm = {*self._assignment.firm, *self._assignment.settled}

        def stays(row: int, topic: int, bar: float) -> bool:
            is_near = self._cosines.get((row, topic), 1) > bar
            return is_near or row in firm or (row, topic) in certain

        topics = [
            {
                topic: span
                for place, (topic, span) in enumerate(its.items())
                if stays(row, topic, FURTHER if place else MAIN)
            }
            for row, its in enumerate(self._assignment.topics)
        ]
        return replace(self._assignment, topics=topics)

    def too_broad(self) -> list[int]:
        """The topics whose name is true of too few of their remarks, or joins unlike things."""
        return self._too_broad

    def merged_numbers(self) -> Sequence[int]:
        """For each topic, its own number or that of a larger one that means the same."""
        numbers, kept = list(range(len(self._assignment.drafts))), list[int]()
        for topic in self._cores:
            likeness = {other: self._likeness(topic, other) for other in kept}
            if max(likeness.values(), default=0) > SYNONYMS:
                numbers[topic] = max(likeness, key=likeness.__getitem__)
            else:
                kept.append(topic)
        return numbers

    def _likeness(self, one: int, other: int) -> float:
        by_name = self._names[one] @ self._names[other]
        return float(by_name + self._cores[one] @ self._cores[other]) / 2

    def _measure(self, topic: int, embed: Embed) -> None:
        assignment, table = self._assignment, self._space.remarks
        rows = np.flatnonzero(assignment.members[:, topic]).tolist()
        uses = [use for row in rows if (use := table.at(row, assignment.topics[row][topic]))]
        if not uses:
            return
        remarks = np.array([use.remark for use in uses])
        names = self._space.meanings(phrases_of(assignment.drafts[topic].label or ""), embed)
        core, near = np.zeros(WIDTH, np.float32), 0
        for meanings in map(self._meanings, blocks(remarks)):
            to_name = (meanings @ names.T).max(axis=1)
            core += np.maximum(to_name - NAMED, 1e-3) ** 2 @ meanings
            near += int((to_name > NEAR).sum())
        if near < MOSTLY * len(remarks) or names[0] @ names[-1] < ONE_SUBJECT:
            self._too_broad.append(topic)
        self._names[topic], self._cores[topic] = unit(names.sum(axis=0)), unit(core)
        cosines = np.concatenate([self._meanings(its) @ unit(core) for its in blocks(remarks)])
        for use, cosine in zip(uses, cosines.tolist(), strict=True):
            self._cosines[use.row, topic] = cosine

    def _meanings(self, remarks: Ints) -> Floats:
        return unit(self._space.points(remarks)[:, :WIDTH])
