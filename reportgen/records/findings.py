"""What the analysis finds. All of it may be shown to a reader."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from reportgen.records.entries import Key, Span
from reportgen.records.workshop import Votes

Position: TypeAlias = tuple[float, float]  # within the unit circle
Tone: TypeAlias = Literal["positive", "neutral", "negative"]
Stance: TypeAlias = Literal["agree", "disagree", "unclear"]
# What a figure counts: "responses" if authors are unknown, "answers" if one counts in two waves.
Unit: TypeAlias = Literal["people", "answers", "responses"]
Band: TypeAlias = Literal["low", "middle", "high"]
Verdict: TypeAlias = Literal["differ", "no_clear_difference", "too_few", "no_groups", "not_tested"]
ItemKind: TypeAlias = Literal[
    "key_point", "topic", "choice", "rating", "sentiment", "phrase", "word", "vote"
]

# The broad topic for those related to no other: better than forcing them into pairs.
LEFTOVERS = "Smaller topics"


@dataclass(frozen=True, slots=True)
class Tally:
    """The responses behind a number, and how many people wrote them."""

    members: tuple[Key, ...]
    people: int
    by_group: Mapping[str, int]  # people; a group with none is absent


@dataclass(frozen=True, slots=True)
class Sentiment:
    """One response's tone and, on a proposal, its side."""

    score: float  # -1 to 1
    tone: Tone
    mixed: bool  # voices both praise and criticism
    request: bool  # asks for something
    token_scores: tuple[float, ...]  # one for each token, to sum for the tone around a word
    requests: tuple[Span, ...] = ()  # the clauses that ask for something
    stance: Stance | None = None  # only where the question is a statement
    mixed_stance: bool = False  # it argues both ways
    voted: bool = False  # its author chose a side in the closed question just before
    settled: bool = False  # the analyst set its side


@dataclass(frozen=True, slots=True)
class Quote:
    key: Key
    span: Span  # the part to highlight


@dataclass(frozen=True, slots=True)
class KeyPoint:
    """A point that several people make, in the words of one of them."""

    id: str  # unique in the report; letters, digits and hyphens
    question: str
    text: str  # a part of the source's text, as typed
    source: Key
    tally: Tally  # its members come surest first
    spans: Mapping[Key, Span]  # where each member makes the point
    side: Stance | None = None  # on a proposal, the side that it is a reason for, if either
    opposes: str | None = None  # the id of the key point that says the opposite
    topic: str | None = None  # the id of the finest topic that it sits under
    pasted: int = 0  # members that repeat one pasted text
    label: str = ""  # the analyst's wording, to show in place of `text` and never as a quotation


@dataclass(frozen=True, slots=True)
class Topic:
    id: str  # unique in the report; letters, digits and hyphens
    question: str | None  # None for the whole workshop
    label: str
    words: tuple[str, ...]  # its most telling ones
    tally: Tally
    quotes: tuple[Quote, ...]
    stability: float  # 0 to 1: how far the sampler's chains agree on it
    coherence: float  # -1 to 1: the mean NPMI of its best words
    exclusivity: float  # 0 to 1: its share of the weight of those words
    strength: Literal["solid", "fair", "weak"]
    caution: str  # why it is not solid, in plain words
    parent: str | None = None  # the broad topic that it sits under
    colour: int = 0  # a place in the theme's palette, shared with its broad topic
    corner: Position = (0.0, 0.0)  # on the map's circle; only for topics with no parent
    centre: Position = (0.0, 0.0)  # on the proportional map; likewise
    pinned: bool = False
    new: bool = False  # appeared during a watch
    leftovers: bool = False  # the broad topic of those related to no other
    description: str = ""  # the analyst's
    stands_in: bool = False  # a broad topic that is only its one topic, under no name of its own


@dataclass(frozen=True, slots=True)
class Placement:
    """Where one response stands among a set of topics."""

    topics: tuple[str, ...]  # finest topics, the main one first; empty for "Other"
    spans: tuple[Span, ...]  # the point that belongs to each
    weights: tuple[float, ...]  # proportions over TopicSet.top
    typicality: float  # 0 to 1, as a rank within its main topic
    position: Position  # on the circular map
    proportional: Position


@dataclass(frozen=True, slots=True)
class CodeAgreement:
    """The topics against people's own coding."""

    coded: int  # responses that a person gave a code
    ami: float  # adjusted mutual information: 1 for the same sorting, 0 for chance
    matched: float  # share of coded responses that have their topic's commonest code
    cells: Mapping[tuple[str, str | None], tuple[Key, ...]]  # (code, topic id) -> responses


@dataclass(frozen=True, slots=True)
class TopicSet:
    """The topics of a question or of the workshop. With too few responses there are none."""

    question: str | None
    topics: tuple[Topic, ...]  # the finest, largest first
    broad: tuple[Topic, ...]  # empty unless there are many topics
    placements: Mapping[Key, Placement]
    other: Tally  # the responses with no topic
    unusual: tuple[Key, ...] = ()  # those that are unlike any other
    diagnostics: Mapping[str, int | float | str] = field(default_factory=dict)  # by readable name
    background: tuple[str, ...] = ()  # words that the `np` model finds common to all topics
    agreement: CodeAgreement | None = None
    unraised: tuple[Topic, ...] = ()  # the codes of a closed codebook that no response has

    @property
    def top(self) -> tuple[Topic, ...]:
        """The level that is shown first: at most ten topics."""
        return self.broad or self.topics

    @property
    def listed(self) -> tuple[Topic, ...]:
        return self.topics + self.unraised


@dataclass(frozen=True, slots=True)
class Tree:
    """The coding of one question. Whoever makes a key point is counted in its topic."""

    topics: TopicSet
    key_points: tuple[KeyPoint, ...] = ()  # largest first


@dataclass(frozen=True, slots=True)
class Usage:
    """How one group uses a term."""

    count: int
    sentiment: float  # mean over the responses that use it of the windowed sentiment, -1 to 1
    responses: int


@dataclass(frozen=True, slots=True)
class Term:
    """A word or key phrase."""

    text: str  # its commonest spelling
    score: float
    tally: Tally
    count: int  # uses
    sentiment: float  # as in Usage
    usage: Mapping[str, Usage]  # by group


@dataclass(frozen=True, slots=True)
class Terms:
    """The words and phrases of a question or of the workshop."""

    phrases: tuple[Term, ...]  # best first
    words: tuple[Term, ...]  # those that most people use
    volume: Mapping[str, int]  # words written by each group
    distinctive: tuple[Term, ...]  # by TF-IDF against the other questions
    distinctive_by_group: Mapping[str, tuple[Term, ...]]  # against the other groups


@dataclass(frozen=True, slots=True)
class Acronym:
    text: str
    meanings: tuple[str, ...]  # more than one is flagged
    tally: Tally


@dataclass(frozen=True, slots=True)
class Entity:
    text: str
    kind: Literal["person", "organisation", "place", "date"]
    tally: Tally


class Item(NamedTuple):
    """Something that a person did or did not say."""

    kind: ItemKind
    # A key point's or topic's id, an option or a side, a band, a tone, a term's text, or the key
    # of a response that was agreed with.
    name: str


@dataclass(frozen=True, slots=True)
class Share:
    """`people` of `out_of`, with a 95% interval for the proportion."""

    people: int
    out_of: int
    low: float
    high: float
    unlisted: int = 0  # of `people`, those whose responses do not show the value


@dataclass(frozen=True, slots=True)
class Difference:
    """A finding: those with one value of a breakdown differ from those with its other values."""

    question: str | None
    kind: ItemKind | Literal["overall"]
    item: str | None  # an Item's name; None for overall
    group: str | None  # the value; None for overall
    p_adjusted: float
    within: Share | None = None  # of those with this value
    rest: Share | None = None  # of those with any other
    breakdown: str | None = None  # its name; None for the groups
    versus: str | None = None  # one other value that it differs from, by a test of that pair

    @property
    def about(self) -> Item | None:
        return None if self.kind == "overall" else Item(self.kind, self.item or "")


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Scale:
    """What the answers to a rating come to, without those that stand beside its scale."""

    base: int  # people who chose a step
    bands: Mapping[Band, tuple[str, ...]]  # the steps in each; the middle may have none
    mean: float | None = None  # if the steps are numbered
    net_promoter: Estimate | None = None  # -100 to 100


@dataclass(frozen=True, slots=True)
class Comparison:
    """How the values of one breakdown compare on a question, or on the workshop's topics."""

    verdict: Verdict
    differences: tuple[Difference, ...] = ()  # clearest first
    shares: Mapping[Item, Mapping[str, Share]] = field(default_factory=dict)  # by value
    sizes: Mapping[str, int] = field(default_factory=dict)  # who answered, in display order
    scales: Mapping[str, Scale] = field(default_factory=dict)  # by value, for a rating
    padded: bool = False  # `sizes` take in those whose responses could not be analysed

    # Only for the groups:
    common_ground: tuple[str, ...] = ()  # topic ids that every group raised
    only: Mapping[str, str] = field(default_factory=dict)  # topic id -> the one group to raise it
    polarised: tuple[str, ...] = ()  # topic ids with many people on each side
    opposed: tuple[str, ...] = ()  # the larger of each evenly matched pair of opposite key points
    divided: bool = False  # the question as a whole has many people on each side

    # What disclosure held back:
    left_out: Mapping[str, int] = field(default_factory=dict)  # people not in `sizes`, by value
    unlisted: Mapping[str, int] = field(default_factory=dict)  # as in Share, for `sizes`
    withheld: int = 0  # items whose shares are not given


@dataclass(frozen=True, slots=True)
class Poll:
    """The answers to a closed question, in people."""

    people: int
    counts: Mapping[str, int]  # by option, in the question's order, and `off_scale` last
    people_by_group: Mapping[str, int]
    by_group: Mapping[str, Mapping[str, int]]  # group -> option -> people
    scale: Scale | None = None
    # Of a ranking, whose `counts` are first choices: each option's mean place, 1 being first,
    # among those who placed it.
    mean_ranks: Mapping[str, float] | None = None


Standing: TypeAlias = Literal[
    "accepted", "backed", "split", "divisive", "rejected", "unsettled", "upvoted"
]


@dataclass(frozen=True, slots=True)
class Reception:
    """How people voted on a response."""

    key: Key
    votes: Votes
    by_group: Mapping[str, Votes]
    standing: Standing

    @property
    def lost(self) -> bool:
        return (self.votes.disagree or 0) > self.votes.agree


@dataclass(frozen=True, slots=True)
class Findings:
    """All that was found about one question, or about the whole workshop."""

    question: str | None
    tally: Tally  # the analysed responses: the base of every share
    unit: Unit
    topics: TopicSet
    terms: Terms
    tones: Mapping[Tone, Tally]
    stances: Mapping[Stance, Tally]  # empty unless the question is a statement
    comparisons: tuple[Comparison, ...]  # one for each breakdown; the whole has only the groups'
    poll: Poll | None = None
    key_points: tuple[KeyPoint, ...] = ()  # largest first; none for the whole workshop
    receptions: tuple[Reception, ...] = ()  # by standing, and the clearest of each first

    @property
    def comparison(self) -> Comparison:
        """The comparison of the groups."""
        return self.comparisons[0]

    @property
    def tallies(self) -> dict[Item, Tally]:
        """The tallies of an open question's sides, key points, topics and tones."""
        sides = {side: found for side, found in self.stances.items() if side != "unclear"}
        tones = {tone: found for tone, found in self.tones.items() if tone != "neutral"}
        return {
            **{Item("choice", side): found for side, found in sides.items()},
            **{Item("key_point", point.id): point.tally for point in self.key_points},
            **{Item("topic", t.id): t.tally for t in self.topics.broad + self.topics.topics},
            **{Item("sentiment", tone): found for tone, found in tones.items()},
        }


@dataclass(frozen=True, slots=True)
class Analysis:
    """The findings of the whole workshop, and those of each question by its id."""

    whole: Findings  # with one open question, its topics are that question's
    questions: Mapping[str, Findings]
    sentiments: Mapping[Key, Sentiment]
    acronyms: tuple[Acronym, ...]
    entities: tuple[Entity, ...]


def message(english: str) -> str:
    """Marks a sentence that a reader will see, so that the report's catalogues list it.

    It stays in English here, and is translated when the report says it.
    """
    return english
