"""Responses as the analysis sees them: annotated, and with small groups unnamed."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from reportgen.records.workshop import Answer, Breakdown, Participant, Traits, Votes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
Embed: TypeAlias = Callable[[Sequence[str]], Vectors]  # one unit-length row a text
Span: TypeAlias = tuple[int, int]  # start and end, in characters of the masked text
Key: TypeAlias = str  # names a response by what a reader sees of it, so it reveals nothing
_START = attrgetter("start")


class Token(NamedTuple):
    text: str
    start: int  # in characters
    lemma: str  # lower case
    pos: str  # universal part of speech, such as NOUN
    form: str  # plural, finite, infinitive, participle, gerund, degree, interrogative or empty
    stop: bool  # a stop word, punctuation, a number or a mask: no use in a bag of words

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def token_places(tokens: Sequence[Token], start: int, end: int) -> range:
    """The positions in `tokens` of those that begin between these two characters."""
    return range(bisect_left(tokens, start, key=_START), bisect_left(tokens, end, key=_START))


def covered_text(text: str, tokens: Sequence[Token]) -> str:
    """The text from the first of these tokens to the last, on one line."""
    return " ".join(text[tokens[0].start : tokens[-1].end].split())


class Mention(NamedTuple):
    """A named entity, between two characters of the text."""

    start: int
    end: int
    label: str  # person, organisation, place, date, people (a nation or faith) or thing


class Impression(NamedTuple):
    """A text as a whole, read with no question in mind."""

    negative: float  # the probability of that tone. Neutral has what these two leave
    positive: float
    mixed: bool
    asks: str  # if it is a question: proposal, praise, criticism, ideas, reasons or other


@dataclass(frozen=True, slots=True)
class Annotation:
    """What the language layer made of one text."""

    tokens: tuple[Token, ...]  # without white space
    points: tuple[Span, ...]  # sentences and bullets
    mentions: tuple[Mention, ...]
    vectors: NDArray[np.float16] = field(compare=False)  # a unit row for each of `remarks`
    impression: Impression
    wishes: tuple[Span, ...]  # the parts that ask for something
    empty: tuple[Span, ...]  # the points that say nothing, such as "See above"
    # The other points, cut into items and clauses. Their tokens need not be hashed twice.
    remarks: tuple[tuple[Token, ...], ...] = field(hash=False)
    language: str = "en"  # ISO 639-1

    @property
    def vector(self) -> Vectors:
        """The mean direction of its remarks: unit length, or zero if it has none."""
        total: Vectors = self.vectors.sum(axis=0, dtype="float32")
        scaled: Vectors = total / max(float(total @ total) ** 0.5, 1e-6)
        return scaled


@dataclass(frozen=True, slots=True)
class Entry:
    """An analysed response, as the analysis sees it. Entries come sorted by question and key."""

    key: Key
    id: str  # the Response's, by which the analyst names it
    question: str
    person: str  # who counts once: a participant in one wave, or else the response itself
    traits: Traits  # without the values that are too small to name on this question
    text: str  # masked
    annotation: Annotation
    code: str | None = None  # as in Response
    author: str = ""  # the participant, if they answered in several waves

    @property
    def groups(self) -> tuple[str, ...]:
        return self.traits[0]

    def quote(self, tokens: Sequence[Token]) -> str:
        return covered_text(self.text, tokens)


@dataclass(frozen=True, slots=True)
class Vote:
    """An answer to a closed question, as the analysis sees it. Its fields are as in Entry."""

    question: str
    person: str
    traits: Traits
    options: tuple[str, ...]
    author: str = ""
    ranking: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ballot:
    """The votes that other people cast on one response, as in Polis."""

    key: Key
    question: str
    votes: Votes
    cast: bytes = b""  # a byte for each of `Turnout.voters`; empty if only the totals are known
    groups: tuple[str, ...] = ()  # those of which enough voted on it to be named


@dataclass(frozen=True, slots=True)
class Turnout:
    """Who took part, and their closed answers and votes: all that is analysed beside the entries.

    Nothing in it is in file order, which could tell who wrote what.
    """

    breakdowns: tuple[Breakdown, ...] = (Breakdown(None, ()),)
    votes: tuple[Vote, ...] = ()  # the answers to closed questions
    # People with no analysed response who must still be in the base of the later breakdowns,
    # or subtraction would tell who they are. They have no options.
    silent: tuple[Vote, ...] = ()
    voters: tuple[Participant, ...] = ()  # those who voted on responses
    ballots: tuple[Ballot, ...] = ()


Record = TypeVar("Record", Answer, Entry, Vote, Ballot)


def by_question(records: Iterable[Record]) -> defaultdict[str, list[Record]]:
    grouped = defaultdict(list)
    for record in records:
        grouped[record.question].append(record)
    return grouped
