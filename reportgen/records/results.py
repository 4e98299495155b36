"""A whole report: all of it for the analyst, and the part that is disclosed to readers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from reportgen.records.entries import Entry, Key, Span, Token
from reportgen.records.findings import Analysis, Difference, Poll
from reportgen.records.review import Review
from reportgen.records.workshop import (
    Account,
    Breakdown,
    Question,
    Session,
    Status,
    Traits,
    Workshop,
)


@dataclass(frozen=True, slots=True)
class Results:
    """Everything, for the analyst. It holds identities, so it never reaches the site."""

    title: str
    workshop: Workshop
    entries: tuple[Entry, ...]
    analysis: Analysis
    polls: Mapping[str, Poll]  # by closed question, with even the smallest groups named
    withheld: frozenset[Difference] = frozenset()  # found, but their counts could point at a person


@dataclass(frozen=True, slots=True)
class PublicResponse:
    key: Key
    question: str
    traits: Traits  # only the values that a reader may know its author by
    hidden: frozenset[int]  # places of the breakdowns whose value is not shown, rather than unknown
    text: str
    status: Status  # never "excluded"
    nothing: bool
    tokens: tuple[Token, ...]  # empty unless analysed
    sentences: tuple[Span, ...] = ()  # likewise
    language: str = "en"  # ISO 639-1

    @property
    def group(self) -> str | None:
        """Its author's group, or all of them, in words."""
        return " and ".join(self.traits[0]) or None

    @property
    def withheld(self) -> bool:
        """Whether its group is hidden."""
        return 0 in self.hidden


@dataclass(frozen=True, slots=True)
class Organisation:
    """An author whom the analyst has chosen to name."""

    name: str
    responses: tuple[Key, ...]  # those that were analysed
    choices: Mapping[str, tuple[str, ...]]  # by closed question


@dataclass(frozen=True, slots=True)
class PublicResults:
    sessions: tuple[Session, ...]
    breakdowns: tuple[Breakdown, ...]  # with only the values that are named somewhere
    questions: tuple[Question, ...]
    responses: tuple[PublicResponse, ...]  # by question and key, never in file order
    analysis: Analysis
    people: int  # who took part, or 0 where authors are unknown
    sizes: tuple[Mapping[str, int], ...]  # those people, by each breakdown's values
    withheld: frozenset[str]  # questions on which some group is too small to name
    account: Account  # summed over files, with no name
    dates: tuple[date, date] | None  # of the first response and the last
    versions: Mapping[str, str]
    voters: int = 0  # people who voted on responses, where the exports say who did
    organisations: tuple[Organisation, ...] = ()
    live: bool = False
    review: Review = field(default_factory=Review)
    has_weights: bool = False  # an export has a column of weights, which no figure uses
    organisations_left_out: int = 0  # that were marked, and of which nothing may be published
    on_both_sides: Mapping[str, int] = field(default_factory=dict)  # people, by proposal

    @property
    def groups(self) -> tuple[str, ...]:
        return self.breakdowns[0].values

    @property
    def people_by_group(self) -> Mapping[str, int]:
        return self.sizes[0]
