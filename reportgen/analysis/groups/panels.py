"""A question as a table with a row for each person, ready to have a breakdown's values shuffled.

A `Table` has what each person said. A `Panel` adds their values of one breakdown.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.arrays import Flags
from reportgen.analysis.groups.rating_summary import bands, is_rating
from reportgen.records.entries import Ballot, Entry, Key, Vote
from reportgen.records.findings import Findings, Item, Sentiment, Tally
from reportgen.records.workshop import AGREE, DISAGREE, UNSEEN, Participant, Question, Traits

Matrix: TypeAlias = NDArray[np.float32]

_DIRECTIONS = 32  # principal components of the embeddings that are kept
# Every test weakens the others, so only the commonest words and phrases get one.
_MOST_PHRASES = 40
_MOST_WORDS = 60
_FEWEST_USERS = 5  # people
_LEAST_USED = 0.01  # as a share of those who answered
TERMS = ("phrase", "word")  # the kinds of item that are terms


@dataclass(frozen=True, slots=True)
class Row:
    person: str
    author: str  # the same for all the rows of somebody who answered in several waves
    traits: Traits


@dataclass(frozen=True)
class Table:
    """Nothing in the columns depends on anyone's traits, or shuffling those would prove nothing.

    Each item is tested by itself. A profile is a few numbers for each person, such as the mean
    vector of what they wrote, by which the question is tested as a whole.
    """

    rows: Sequence[Row]
    items: tuple[Item, ...]
    raised: Flags  # [row, item]: whether they said or chose it
    profiles: Mapping[str, Matrix]  # "meaning", "tone" or "answer" -> [row, dimension]

    def without(self, unwanted: Container[Item]) -> "Table":
        kept = [column for column, item in enumerate(self.items) if item not in unwanted]
        return replace(self, items=tuple(self.items[n] for n in kept), raised=self.raised[:, kept])

    def padded(self, silent: Sequence[Vote]) -> "Table":
        """With rows for people who raised nothing."""
        more = ((0, len(silent)), (0, 0))
        profiles = {name: np.pad(profile, more) for name, profile in self.profiles.items()}
        return Table([*self.rows, *_rows(silent)], self.items, np.pad(self.raised, more), profiles)


class Panel:
    """The rows of a table that have a value of one breakdown.

    A person may have several values, so what is shuffled is a *label*: the number of a set of them.
    """

    def __init__(self, table: Table, place: int, order: Sequence[str]) -> None:
        """`place` is the breakdown's, among each row's traits. `order` is that of its values."""
        self.table = table
        numbers: dict[tuple[str, ...], int] = {(): -1}  # for those with no value
        labels = [numbers.setdefault(row.traits[place], len(numbers) - 1) for row in table.rows]
        self.kept = np.flatnonzero(np.array(labels) >= 0)  # the table's rows that have a value
        self.labels = np.array(labels, np.int32)[self.kept]

        value_sets = list(numbers)[1:]
        present = set().union(*value_sets)
        values = [value for value in order if value in present]
        holds = [[value in value_set for value in values] for value_set in value_sets]
        self.holds = np.array(holds, bool).reshape(len(value_sets), len(values))  # [label, value]
        sizes = np.bincount(self.labels, minlength=len(value_sets)) @ self.holds
        self.sizes: dict[str, int] = dict(zip(values, sizes.tolist(), strict=True))

    def without(self, unwanted: Container[Item]) -> "Panel":
        other = copy(self)
        other.table = self.table.without(unwanted)
        other.counts = self.counts[:, [item not in unwanted for item in self.items]]
        return other

    @property
    def items(self) -> tuple[Item, ...]:
        return self.table.items

    @property
    def raised(self) -> Flags:
        return self.table.raised[self.kept]

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """[value, item]: how many people raised it."""
        raised = self.raised
        each = [raised[column[self.labels]].sum(axis=0) for column in self.holds.T]
        return np.array(each, np.int64).reshape(len(self.sizes), len(self.items))


def open_table(findings: Findings, entries: Mapping[Key, Entry]) -> Table:
    written = [entries[key] for key in findings.tally.members]
    rows = _rows(written)
    number = {row.person: place for place, row in enumerate(rows)}
    raised = {
        item: [number[entries[key].person] for key in found.members]
        for item, found in _open_items(findings).items()
    }
    return _table(rows, raised)


def with_profiles(
    table: Table,
    findings: Findings,
    entries: Mapping[Key, Entry],
    sentiments: Mapping[Key, Sentiment],
) -> Table:
    """An open question's table, ready to be tested as a whole."""
    written = [entries[key] for key in findings.tally.members]
    if not written:
        return table
    number = {row.person: place for place, row in enumerate(table.rows)}
    owners = [number[entry.person] for entry in written]
    scores = np.array([[sentiments[entry.key].score] for entry in written], np.float32)
    profiles = {
        "meaning": _principal(_by_person([entry.annotation.vector for entry in written], owners)),
        "tone": _by_person(list(scores), owners),
    }
    if findings.stances:
        sides = {Item("choice", "agree"): 1, Item("choice", "disagree"): -1}
        weights = np.array([[sides.get(item, 0)] for item in table.items], np.float32)
        profiles["answer"] = table.raised @ weights
    return replace(table, profiles=profiles)


def _open_items(findings: Findings) -> dict[Item, Tally]:
    """What to compare on an open question, chosen without looking at anyone's traits."""
    fewest = max(_FEWEST_USERS, _LEAST_USED * findings.tally.people)
    phrases = [term for term in findings.terms.phrases if term.tally.people >= fewest]
    words = [term for term in findings.terms.words if term.tally.people >= fewest]
    return {
        **findings.tallies,
        **{Item("phrase", term.text): term.tally for term in phrases[:_MOST_PHRASES]},
        **{Item("word", term.text): term.tally for term in words[:_MOST_WORDS]},
    }


def closed_table(question: Question, votes: Sequence[Vote]) -> Table:
    """The items are the options, and for a rating also its low, middle and high bands."""
    rows = _rows(votes)
    number = {row.person: place for place, row in enumerate(rows)}
    chosen: dict[str, list[int]] = {o: [] for o in (*question.options, *question.off_scale)}
    for vote in votes:
        for option in vote.options:
            chosen.setdefault(option, []).append(number[vote.person])
    raised = {Item("choice", option): who for option, who in chosen.items()}
    ticks = _table(rows, raised).raised.astype(np.float32)
    counts = ticks.sum(axis=0)
    if not is_rating(question):
        answer = ticks / np.sqrt(np.maximum(counts, 1))  # which makes it Pearson's chi-square
        return replace(_table(rows, raised), profiles={"answer": answer})
    in_bands = {
        Item("rating", band): [row for step in steps for row in chosen[step]]
        for band, steps in bands(question).items()
    }
    steps = len(question.options)
    return replace(_table(rows, in_bands | raised), profiles={"answer": _ranks(ticks[:, :steps])})


def ballot_table(ballot: Ballot, voters: Sequence[Participant]) -> Table:
    """Those who saw a response and are in a group that is named on it."""
    cast = np.frombuffer(ballot.cast, np.uint8)
    seen = np.flatnonzero(cast != UNSEEN)
    rows = [
        Row(v.id, v.id, (tuple(g for g in v.traits[0] if g in ballot.groups),))
        for v in map(voters.__getitem__, seen.tolist())
    ]
    agreed, disagreed = cast[seen] == AGREE, cast[seen] == DISAGREE
    ticks = np.column_stack([disagreed, ~agreed & ~disagreed, agreed]).astype(np.float32)
    return Table(rows, (Item("vote", ballot.key),), agreed[:, None], {"answer": _ranks(ticks)})


def _ranks(ticks: Matrix) -> Matrix:
    """Each row's centred mid-rank, from [row, step] flags.

    This makes the overall test Kruskal and Wallis's, which heeds the scale's order.
    """
    counts = ticks.sum(axis=0)
    ranks = np.cumsum(counts) - counts / 2 - counts.sum() / 2
    each = ticks @ ranks[:, None] / np.maximum(1, ticks.sum(axis=1, keepdims=True))
    return np.array(each, np.float32)


def _rows(answers: Iterable[Entry | Vote]) -> list[Row]:
    by_person = {answer.person: answer for answer in answers}
    return [Row(person, a.author or person, a.traits) for person, a in by_person.items()]


def _table(rows: Sequence[Row], raised: Mapping[Item, list[int]]) -> Table:
    """`raised` has the numbers of the rows that raised each item."""
    flags = np.zeros((len(rows), len(raised)), np.bool_)
    for column, who in enumerate(raised.values()):
        flags[who, column] = True
    return Table(rows, tuple(raised), flags, {})


def _by_person(values: Sequence[Matrix], owners: Sequence[int]) -> Matrix:
    """Each person's mean, centred, so that writing more gives nobody more weight."""
    written = np.bincount(owners)
    means = np.zeros((len(written), len(values[0])), np.float32)
    for owner, value in zip(owners, values, strict=True):
        means[owner] += value
    means /= written[:, None]
    means -= means.mean(axis=0, dtype=np.float64)
    return means


def _principal(centred: Matrix) -> Matrix:
    """The rows' leading principal components."""
    if len(centred) < centred.shape[1]:  # decompose whichever of the two products is smaller
        variances, axes = np.linalg.eigh(centred @ centred.T)
        components = axes * np.sqrt(np.maximum(variances, 0))
    else:
        components = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_DIRECTIONS:]
    return np.array(components[:, -_DIRECTIONS:], np.float32)
