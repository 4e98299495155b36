"""What the analyst has chosen and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from reportgen.records.entries import Key
from reportgen.records.findings import Share


@dataclass(frozen=True, slots=True)
class Choice:
    """What the analyst did to one finding. The texts are plain, and are shown as the analyst's."""

    wording: str = ""
    quotes: tuple[Key, ...] = ()
    comment: str = ""
    recommendation: str = ""
    hide: bool = False
    heading: str = ""  # that it is gathered under


@dataclass(frozen=True, slots=True)
class Citation:
    """The key point that a claim rests on, to be shown as its count."""

    key_point: str  # its id
    people: int


Sentence: TypeAlias = tuple[str | Citation, ...]  # plain text, with a citation after each claim


@dataclass(frozen=True, slots=True)
class ModelCoding:
    """What a large language model did for one question."""

    model: str  # its name
    responses: int  # how many it coded; reportgen coded the rest from those
    summary: tuple[Sentence, ...] = ()  # its draft, to be shown as the model's


@dataclass(frozen=True, slots=True)
class Review:
    """What topics.yaml adds to a report, apart from the coding."""

    opening: tuple[str, ...] = ()  # findings' ids, in order; empty leaves the choice to the report
    choices: Mapping[str, Choice] = field(default_factory=dict)  # by finding's id
    accuracy: Share | None = None  # the responses of a spot check that were coded rightly
    earlier_checks: int = 0  # begun, and then replaced by that one
    moved: int = 0  # responses that a person gave other topics or key points, a side or a tone
    summary: str = ""  # the analyst's, in Markdown
    models: Mapping[str, ModelCoding] = field(default_factory=dict)  # by question id
