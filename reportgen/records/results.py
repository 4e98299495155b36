"""A whole report: all of it for the analyst, and the part that is disclosed to readers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from reportgen.records.entries import Entry, Key, Token
from reportgen.records.findings import Analysis, Poll
from reportgen.records.workshop import Account, Question, Session, Status, Traits, Workshop


@dataclass(frozen=True, slots=True)
class Results:
    """Everything, for the analyst. It holds identities, so it never reaches the site."""

    title: str
    workshop: Workshop
    entries: tuple[Entry, ...]
    analysis: Analysis
    polls: Mapping[str, Poll]  # by closed question, with even the smallest groups named


@dataclass(frozen=True, slots=True)
class PublicResponse:
    key: Key
    question: str
    traits: Traits  # only the values that a reader may know its author by
    withheld: bool  # its group is not shown, rather than not known
    text: str
    status: Status  # never "excluded"
    nothing: bool
    tokens: tuple[Token, ...]  # empty unless analysed

    @property
    def group(self) -> str | None:
        """Its author's group, or all of them, in words."""
        return " and ".join(self.traits[0]) or None


@dataclass(frozen=True, slots=True)
class PublicResults:
    sessions: tuple[Session, ...]
    groups: tuple[str, ...]  # those named on at least one question
    questions: tuple[Question, ...]
    responses: tuple[PublicResponse, ...]  # by question and key, never in file order
    analysis: Analysis
    people: int  # who took part, or 0 where authors are unknown
    people_by_group: Mapping[str, int]
    withheld: frozenset[str]  # questions on which some group is too small to name
    account: Account  # summed over files, with no name
    dates: tuple[date, date] | None  # of the first response and the last
    versions: Mapping[str, str]
    live: bool = False
