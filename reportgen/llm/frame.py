"""The coding frame: one question's topics and key points, under the short names a model uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from reportgen.llm.passages import Remark
from reportgen.project.codebook import KeyPointSpec, TopicSpec
from reportgen.records.findings import Stance
from reportgen.records.workshop import Question

_SIDES = {"agree": " (a reason for)", "disagree": " (a reason against)", None: ""}


@dataclass(frozen=True, slots=True)
class Frame:
    """Every spec has its id, and its wording is masked. A key point's is its `label`."""

    question: Question
    topics: Mapping[str, TopicSpec]  # by T1, T2...
    key_points: Mapping[str, KeyPointSpec]  # by K1, K2...
    is_closed: bool  # no topic may be added
    is_proposal: bool | None  # None leaves it to the model
    taken: frozenset[str]  # the ids that topics.yaml already uses

    @property
    def next_topic(self) -> str:
        return _next("T", self.topics)

    @property
    def next_key_point(self) -> str:
        return _next("K", self.key_points)

    def worded(self, name: str) -> str:
        """A key point's short name, its wording and any side."""
        point = self.key_points[name]
        return f"{name} {point.label}{_SIDES[point.side]}"

    def key_points_among(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name in self.key_points)

    def lines_under(self, topic: str | None) -> list[str]:
        """The key points of the topic with this id."""
        return [
            " | ".join(filter(None, [self.worded(name), point.description]))
            for name, point in self.key_points.items()
            if point.topic == topic
        ]


@dataclass(slots=True)
class Labels:
    """What a model has said of some responses."""

    remarks: dict[Remark, tuple[str, ...]] = field(default_factory=dict)  # the frame's short names
    sides: dict[Remark, Stance] = field(default_factory=dict)  # by a passage's first remark


def _next(letter: str, names: Mapping[str, object]) -> str:
    return f"{letter}{max((int(name[1:]) for name in names), default=0) + 1}"
