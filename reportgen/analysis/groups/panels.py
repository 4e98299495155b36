"""A question as a table with a row for each person, ready to have its groups shuffled."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reportgen.records.entries import Entry, Key, Vote
from reportgen.records.findings import Findings, Sentiment, Tally
from reportgen.records.workshop import Question

ItemKind: TypeAlias = Literal["topic", "sentiment", "phrase", "word", "choice"]
Member: TypeAlias = tuple[str, str]  # a group, and a person in it
Matrix: TypeAlias = NDArray[np.float32]

_DIRECTIONS = 32  # principal components of the embeddings that are kept
_PHRASES = 40
_WORDS = 60
# Every test weakens the others, so a term must be used by this many, and this share, to get one.
_TERM_PEOPLE = 5
_TERM_SHARE = 0.01


class Item(NamedTuple):
    kind: ItemKind
    name: str


@dataclass(frozen=True, slots=True)
class Panel:
    """Rows are sorted by group. Nothing in the columns depends on anyone's group."""

    people: tuple[str, ...]
    sizes: Mapping[str, int]  # by group, in the rows' order
    items: tuple[Item, ...]
    raised: NDArray[np.bool_]  # [person, item]
    profiles: Mapping[str, Matrix]  # "meaning", "tone" or "answer" -> [person, dimension]


def open_panel(
    findings: Findings, entries: Mapping[Key, Entry], sentiments: Mapping[Key, Sentiment]
) -> Panel:
    authors = {
        key: (group, entries[key].person)
        for key in findings.tally.members
        for group in entries[key].groups[:1]
    }
    rows = _rows(authors.values())
    row_of = {key: rows[member] for key, member in authors.items()}
    raised = {
        item: [row_of[key] for key in found.members if key in row_of]
        for item, found in _open_items(findings).items()
    }
    vectors = [entries[key].annotation.vector for key in row_of]
    scores = np.array([[sentiments[key].score] for key in row_of], np.float32)
    owners = list(row_of.values())
    meaning = _principal(_by_person(vectors, owners))
    return _panel(rows, raised, {"meaning": meaning, "tone": _by_person(list(scores), owners)})


def _open_items(findings: Findings) -> dict[Item, Tally]:
    """What to test on an open question, chosen without looking at anyone's group."""
    # Only the finest topics: a broad one would repeat its parts' findings, less precisely.
    items = {Item("topic", topic.id): topic.tally for topic in findings.topics.topics}
    for tone, found in findings.tones.items():
        if tone != "neutral":
            items[Item("sentiment", tone)] = found
    for stance, found in findings.stances.items():
        if stance != "unclear":
            items[Item("choice", stance)] = found
    fewest = max(_TERM_PEOPLE, _TERM_SHARE * findings.tally.people)
    phrases = [term for term in findings.terms.phrases if term.tally.people >= fewest]
    words = [term for term in findings.terms.words if term.tally.people >= fewest]
    items |= {Item("phrase", term.text): term.tally for term in phrases[:_PHRASES]}
    return items | {Item("word", term.text): term.tally for term in words[:_WORDS]}


def closed_panel(question: Question, votes: Sequence[Vote]) -> Panel:
    named = [((g, vote.person), vote.options) for vote in votes for g in vote.traits[0][:1]]
    rows = _rows(member for member, _ in named)
    chosen: dict[str, list[int]] = {option: [] for option in question.options}
    for member, options in named:
        for option in options:
            chosen.setdefault(option, []).append(rows[member])
    panel = _panel(rows, {Item("choice", option): who for option, who in chosen.items()}, {})
    ticks = panel.raised.astype(np.float32)
    counts = ticks.sum(axis=0)
    if question.kind == "rating":
        # Mid-ranks make the overall test Kruskal and Wallis's, which heeds the scale's order.
        on_scale = np.array([item.name in question.options for item in panel.items])
        counts *= on_scale
        ranks = (np.cumsum(counts) - counts / 2 - counts.sum() / 2) * on_scale
        answer = ticks @ ranks[:, None] / np.maximum(1, ticks.sum(axis=1, keepdims=True))
    else:
        answer = ticks / np.sqrt(counts)  # which makes it Pearson's chi-square
    return Panel(panel.people, panel.sizes, panel.items, panel.raised, {"answer": answer})


def _rows(members: Iterable[Member]) -> dict[Member, int]:
    return {member: row for row, member in enumerate(sorted(set(members)))}


def _panel(
    rows: Mapping[Member, int], raised: Mapping[Item, list[int]], profiles: Mapping[str, Matrix]
) -> Panel:
    sizes: dict[str, int] = {}
    for group, _ in rows:
        sizes[group] = sizes.get(group, 0) + 1
    items = tuple(item for item, who in raised.items() if who)
    table = np.zeros((len(rows), len(items)), np.bool_)
    for column, item in enumerate(items):
        table[raised[item], column] = True
    return Panel(tuple(person for _, person in rows), sizes, items, table, profiles)


def _by_person(values: Sequence[Matrix], owners: Sequence[int]) -> Matrix:
    """Each person's mean, so that writing more gives nobody more weight, less everyone's."""
    written = np.bincount(owners)
    means = np.zeros((len(written), len(values[0])), np.float32)
    for owner, value in zip(owners, values, strict=True):
        means[owner] += value
    means /= written[:, None]
    means -= means.mean(axis=0, dtype=np.float64)
    return means


def _principal(centred: Matrix) -> Matrix:
    """The rows' leading principal components."""
    if len(centred) < centred.shape[1]:
        variances, axes = np.linalg.eigh(centred @ centred.T)
        components = axes * np.sqrt(np.maximum(variances, 0))
    else:
        components = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_DIRECTIONS:]
    return np.array(components[:, -_DIRECTIONS:], np.float32)
