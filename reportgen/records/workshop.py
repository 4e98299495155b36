"""What is read from the exports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from reportgen.errors import Problem

Kind: TypeAlias = Literal["open", "choice", "multi", "rating", "ranking"]
Status: TypeAlias = Literal["analysed", "non_answer", "other_language", "excluded"]
# A person's values for each of `Workshop.breakdowns`, in display order; none where unknown.
Traits: TypeAlias = tuple[tuple[str, ...], ...]
NO_TRAITS: Traits = ((),)

WAVE = "wave"  # the breakdown by round of a repeated survey
OTHER = "Other"  # the option that takes in what people typed
UNSEEN, AGREE, DISAGREE, PASS = range(4)  # the bytes of `Ballots.cast`


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    title: str
    summary: str = ""


@dataclass(frozen=True, slots=True)
class Breakdown:
    """A way of dividing people."""

    name: str | None  # None for the groups
    values: tuple[str, ...]  # in display order; a value's name is its id
    question: str | None = None  # the id of the published question that it comes from
    ordered: bool = False  # its values run from low to high, or from first to last
    explains: tuple[str, ...] = ()  # if it divides a rating's scorers: the open questions beside it

    @property
    def is_wave(self) -> bool:
        return self.name == WAVE


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    session: str
    kind: Kind = "open"
    options: tuple[str, ...] = ()  # of a closed question; a rating's run from low to high
    statement: bool | None = None  # whether it is a proposal. None leaves that to be judged
    summary: str = ""
    off_scale: tuple[str, ...] = ()  # such as "Don't know": counted, but not among `options`
    numbers: tuple[float, ...] = ()  # one for each of `options`, if the scale is numbered
    listed: bool = False  # the form or the project gave its options, so nobody typed one
    usual: tuple[str, ...] = ()  # options that forms offer, so that not even a rare one was typed
    # The rows of a grid follow each other, and have the same `options` and `off_scale`.
    grid: str = ""  # the wording that they share
    row_label: str = ""  # what this one adds
    # For each step of a scale that runs from against to for: -1, 0 for the middle, or 1.
    sides: tuple[int, ...] = ()
    personal: bool = False  # it asks for a fact about the respondent, not for an opinion
    asks_for_a_person: bool = False  # as "Who helped you?" does, so its answers may be names

    @property
    def halves(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """The low, middle and high steps of a scale.

        An export shows only the steps that were chosen, so its middle one may not be the scale's.
        Where the steps' sides are known, those decide.
        """
        low = len(self.options) // 2
        high = len(self.options) - low
        if len(self.sides) == len(self.options):
            low, high = self.sides.count(-1), len(self.sides) - self.sides.count(1)
        return self.options[:low], self.options[low:high], self.options[high:]


@dataclass(frozen=True, slots=True)
class Votes:
    """How people voted on a response. A count is None where the export does not give it."""

    agree: int  # or upvotes
    disagree: int | None = None
    passed: int | None = None


@dataclass(frozen=True, slots=True)
class Response:
    """One non-blank answer to an open question."""

    id: str
    source: str  # the export's name
    row: int
    question: str  # its id
    participant: str | None  # None only when the export cannot tell who wrote what
    text: str  # as typed
    masked: str  # with names, e-mail addresses and phone numbers replaced
    status: Status = "analysed"
    nothing: bool = False  # a non-answer that says "nothing" or "none"
    time: str | None = None  # ISO 8601, with an offset where the export gives one
    code: str | None = None  # the topic that a person gave it
    traits: Traits = NO_TRAITS
    votes: Votes | None = None  # counted from `Workshop.ballots`, if it is there
    language: str = "en"  # ISO 639-1

    @property
    def person(self) -> str:
        """Who counts as one person: where authors are unknown, each answer does."""
        return self.participant or self.id


@dataclass(frozen=True, slots=True)
class Answer:
    """One non-blank answer to a closed question."""

    id: str
    question: str
    participant: str | None
    options: tuple[str, ...]
    text: str = ""  # the cell as typed, only where some of it is counted as "Other"
    source: str = ""
    row: int = 0
    traits: Traits = NO_TRAITS
    ranking: tuple[str, ...] = ()  # the options from first to last; `options` has the first alone

    @property
    def person(self) -> str:
        """Who counts as one person: where authors are unknown, each answer does."""
        return self.participant or self.id


@dataclass(frozen=True, slots=True)
class Participant:
    """Somebody who answered or voted in one wave. Their id is the same in every wave."""

    id: str
    traits: Traits = NO_TRAITS


@dataclass(frozen=True, slots=True)
class Ballots:
    """Each voter's last vote on each response that was put to the vote, and is not excluded."""

    voters: tuple[Participant, ...] = ()
    responses: tuple[str, ...] = ()  # ids
    cast: tuple[bytes, ...] = ()  # for each of `responses`, a byte for each of `voters`


@dataclass(frozen=True, slots=True)
class Account:
    """What became of a file's answer cells: `cells` is the sum of the six counts after it."""

    source: str
    cells: int
    analysed: int  # answers to closed questions too
    blank: int
    duplicate: int
    non_answer: int
    other_language: int
    excluded: int


@dataclass(frozen=True, slots=True)
class Workshop:
    """All that the exports hold, with the originals and the identities."""

    sessions: tuple[Session, ...]
    questions: tuple[Question, ...]
    responses: tuple[Response, ...]  # in file order
    answers: tuple[Answer, ...]
    account: tuple[Account, ...]
    notes: tuple[str, ...] = ()  # for the analyst only, such as a column that was not used
    skipped: tuple[Problem, ...] = ()  # exports that a watch went on without
    # The groups, even if there are none; then the project's breakdowns; then "wave", if any.
    # The analysis adds those that come from ratings.
    breakdowns: tuple[Breakdown, ...] = (Breakdown(None, ()),)
    participants: tuple[Participant, ...] = ()  # without authors whom the exports do not tell apart
    ballots: Ballots = Ballots()
    waiting: frozenset[str] = frozenset()  # ids of the answers that are excluded until approved
    organisations: tuple[str, ...] = ()  # the participants who are published by name
    has_weights: bool = False  # an export has a column of weights, which no figure uses

    @property
    def groups(self) -> tuple[str, ...]:
        return self.breakdowns[0].values

    @property
    def everything(self) -> tuple[Response | Answer, ...]:
        """The answers to closed questions, then those to open ones."""
        return (*self.answers, *self.responses)
