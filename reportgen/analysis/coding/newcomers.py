"""A watch's quick first placing of a few new responses, until all can be coded again.

Each new remark takes the topic and the key point of the earlier remarks that are most like it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import unit
from reportgen.analysis.coding.remarks import AGAINST, FOR, RemarkSides
from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH
from reportgen.records.entries import Entry, Key, Span
from reportgen.records.findings import KeyPoint, Placement, Topic, TopicSet, Tree
from reportgen.records.headcount import tally

_LARGE = 300  # responses to a question: fewer are coded in full quickly enough
_FEW = 0.15  # the most newcomers, as a share of those that were coded
_NEIGHBOURS = 7
_SHARPNESS = 10.0  # a neighbour's vote is the exponential of its cosine times this
_SAME_POINT = 0.5  # the least cosine to a member of a key point, for a remark to join it
_OPPOSITE_SIDE = {FOR: "disagree", AGAINST: "agree"}


class _Remark(NamedTuple):
    entry: Entry
    number: int
    span: Span


class _Guess(NamedTuple):
    remark: _Remark
    topic: str | None
    point: KeyPoint | None
    likest: Key  # the earlier response that is most like it


def are_few(tree: Tree, entries: Sequence[Entry]) -> bool:
    """Whether `entries` are all those of `tree`, with few enough more for `with_newcomers`."""
    coded = tree.topics.placements.keys()
    is_large = len(coded) >= _LARGE or tree.topics.question is None
    has_grown_little = len(entries) <= (1 + _FEW) * len(coded)
    return is_large and has_grown_little and coded <= {entry.key for entry in entries}


def with_newcomers(
    tree: Tree, entries: Sequence[Entry], sides: RemarkSides, annotator: Annotator
) -> Tree:
    """`tree` was found from some of `entries`. No topic or key point is added or reworded."""
    placements = dict(tree.topics.placements)
    guesses = [_checked(guess, sides) for guess in _guesses(tree, entries)]
    guesses = _judged(guesses, annotator)
    by_key = {entry.key: entry for entry in entries}

    topics: defaultdict[Key, dict[str, Span]] = defaultdict(dict)
    spans = {point.id: dict(point.spans) for point in tree.key_points}
    likest: dict[Key, Key] = {}
    for remark, topic, point, neighbour in guesses:
        likest.setdefault(remark.entry.key, neighbour)
        if point:
            spans[point.id].setdefault(remark.entry.key, remark.span)
        if topic := point.topic if point else topic:
            topics[remark.entry.key].setdefault(topic, remark.span)
    even = tuple(1 / len(tree.topics.top) for _ in tree.topics.top)
    nowhere = Placement((), (), even, 0.0, (0.0, 0.0), (0.0, 0.0))
    new = [entry.key for entry in entries if entry.key not in placements]
    for key in new:
        near = placements[likest[key]] if key in likest else nowhere
        its = topics[key]
        placements[key] = replace(near, topics=tuple(its), spans=tuple(its.values()), typicality=0)

    def recounted(point: KeyPoint) -> KeyPoint:
        members = dict.fromkeys([*point.tally.members, *spans[point.id]])
        return replace(point, tally=tally(by_key[key] for key in members), spans=spans[point.id])

    points = sorted(map(recounted, tree.key_points), key=lambda point: -point.tally.people)
    return Tree(_recounted(replace(tree.topics, placements=placements), by_key, new), tuple(points))


def _guesses(tree: Tree, entries: Sequence[Entry]) -> list[_Guess]:
    """For each new remark, the surest first."""
    placements = tree.topics.placements
    old = _remarks(entry for entry in entries if entry.key in placements)
    new = _remarks(entry for entry in entries if entry.key not in placements)
    if not (old and new):
        return []
    rows = [remark.entry.annotation.vectors for remark in old + new if remark.number == 0]
    vectors = np.concatenate(rows, dtype=np.float32)
    vectors = unit(vectors - 0.7 * vectors[: len(old)].mean(axis=0))  # less what all remarks share
    cosines = vectors[len(old) :] @ vectors[: len(old)].T
    made = defaultdict(list)
    for point in tree.key_points:
        for key, span in point.spans.items():
            made[key].append((point, span))

    def topic_of(remark: _Remark) -> str | None:
        placed = placements[remark.entry.key]
        own = (t for t, s in zip(placed.topics, placed.spans, strict=True) if _meet(s, remark.span))
        return next(own, placed.topics[0] if placed.topics else None)

    def point_of(remark: _Remark) -> str | None:
        return next((p.id for p, span in made[remark.entry.key] if _meet(span, remark.span)), None)

    points, guesses = {point.id: point for point in tree.key_points}, []
    for row in np.argsort(-cosines.max(axis=1), kind="stable"):
        nearest = np.argpartition(-cosines[row], range(min(_NEIGHBOURS, len(old))))[:_NEIGHBOURS]
        topic_votes: Counter[str | None] = Counter()
        point_votes: Counter[str | None] = Counter()
        for place in nearest:
            vote = round(np.exp(_SHARPNESS * cosines[row, place]))
            topic_votes[topic_of(old[place])] += vote
            point_votes[point_of(old[place]) if cosines[row, place] > _SAME_POINT else None] += vote
        [(topic, _)], [(name, _)] = topic_votes.most_common(1), point_votes.most_common(1)
        guesses.append(_Guess(new[row], topic, points.get(name or ""), old[nearest[0]].entry.key))
    return guesses


def _checked(guess: _Guess, sides: RemarkSides) -> _Guess:
    """A reason for one side is never counted for the other."""
    entry, number, _ = guess.remark
    side = sides[entry.key][number] if entry.key in sides else 0
    is_opposed = guess.point and side and guess.point.side == _OPPOSITE_SIDE[side]
    return guess._replace(point=None) if is_opposed else guess


def _judged(guesses: Sequence[_Guess], annotator: Annotator) -> list[_Guess]:
    """Opposites look alike, so the judge may deny an English remark its key point."""
    pairs = {
        place: (remark.entry.text[slice(*remark.span)], point.text)
        for place, (remark, _, point, _) in enumerate(guesses)
        if point and remark.entry.annotation.language == ENGLISH
    }
    verdicts = annotator.matches(list(pairs.values())).argmax(axis=1)
    denied = {place for place, verdict in zip(pairs, verdicts, strict=True) if verdict == 0}
    return [g._replace(point=None) if place in denied else g for place, g in enumerate(guesses)]


def _recounted(found: TopicSet, entries: Mapping[Key, Entry], new: Sequence[Key]) -> TopicSet:
    parents = {topic.id: topic.parent for topic in found.topics}
    joining = defaultdict(list)
    for key in new:
        for topic in found.placements[key].topics:
            joining[topic].append(key)
            joining[parents[topic] or ""].append(key)

    def recounted(topic: Topic) -> Topic:
        members = (*topic.tally.members, *joining[topic.id])
        return replace(topic, tally=tally(entries[key] for key in members))

    others = (*found.other.members, *(key for key in new if not found.placements[key].topics))
    return replace(
        found,
        topics=tuple(map(recounted, found.topics)),
        broad=tuple(map(recounted, found.broad)),
        other=tally(entries[key] for key in others),
    )


def _remarks(entries: Iterable[Entry]) -> list[_Remark]:
    return [
        _Remark(entry, number, (tokens[0].start, tokens[-1].end))
        for entry in entries
        for number, tokens in enumerate(entry.annotation.remarks)
    ]


def _meet(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
