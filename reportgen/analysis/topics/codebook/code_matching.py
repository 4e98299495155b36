"""Sorting responses when some topics are given: by topics.yaml, or by the last view of a watch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.arrays import OTHER, Flags, Floats, Ints, centres, one_hot
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.analysis.topics.codebook.analyst_edits import Given
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.space.word_counts import Bags
from reportgen.records.entries import Embed

CLAIMED = 0.55  # likeness to a given topic, above which a cluster is not a new one
DRAWN = 0.35  # cosine at which a given topic takes a response that would otherwise be under Other
RELATED = 0.1  # embedding cosine to a name, keyword or example, without which none can join it
ENOUGH = 0.3  # the same, where too few responses leave nothing else to go by
RAISED = 0.35  # the same, which one response must reach before any can join
FITS = 0.12  # cosine to a topic, below which a response goes to Other
_NAME_WEIGHT = 2  # a topic's name counts as this many examples


@dataclass(frozen=True, slots=True)
class _Seeds:
    """The names, keywords and examples of the topics that seek responses."""

    points: Floats
    anchors: Floats  # [topic, axis], with zeros for a topic that seeks none
    likeness: Floats  # [response, topic]: the plain embedding cosine to its nearest seed


def steer(placed: PlacedResponses, given: Given, clusters: Ints, embed: Embed) -> Assignment:
    """The given topics, then any of `clusters` that they leave out."""
    count = len(given.drafts)
    standing = Assignment(given.drafts, [given.standing.get(row, ()) for row in range(len(placed))])
    held, free = standing.main, np.array([row not in given.standing for row in range(len(placed))])
    seeds = _seeds(placed, given.seeds, embed)
    if placed.too_few:
        best = seeds.likeness.argmax(axis=1)
        main = np.where(free & (seeds.likeness.max(axis=1) > ENOUGH), best, held)
        return _with_settled(standing, main, count, free)

    known = centres(one_hot(held, count), placed.points)
    fresh = _unclaimed(placed, clusters, free, held, known, seeds)
    blend = (placed.points + placed.smoothed) / 2
    to_known = np.where(known.any(axis=1), blend @ known.T, -np.inf)
    to_anchor = np.where(seeds.likeness > RELATED, blend @ seeds.anchors.T, -np.inf)
    to_fresh = np.where(fresh > 0, blend @ centres(fresh, placed.points).T, -np.inf)
    scores = np.hstack([np.maximum(to_known, to_anchor), to_fresh])
    best = np.where(scores.max(axis=1) > FITS, scores.argmax(axis=1), OTHER)

    # A response with a place leaves it only for a topic that the analyst has described.
    bar = np.where(held == OTHER, DRAWN, scores[np.arange(len(placed)), held])
    drawn = ~free & (to_anchor.max(axis=1) > bar)
    main = np.select([free, drawn], [best, to_anchor.argmax(axis=1)], held)
    return _with_settled(standing, main, scores.shape[1], free)


def _with_settled(standing: Assignment, main: Ints, count: int, free: Flags) -> Assignment:
    """`main`, except that a response that stays where it was given keeps all its topics."""
    settled = ~free & (main == standing.main)
    topics = [
        before if stays else after
        for before, after, stays in zip(
            standing.topics, Assignment.of(main).topics, settled, strict=True
        )
    ]
    drafts = [*standing.drafts, *[Draft()] * (count - len(standing.drafts))]
    return Assignment(drafts, topics, settled=set(np.flatnonzero(settled).tolist()))


def _seeds(
    placed: PlacedResponses, texts_by_topic: Sequence[Sequence[str]], embed: Embed
) -> _Seeds:
    likeness = np.full((len(placed), len(texts_by_topic)), -1, np.float32)
    texts = [text for texts in texts_by_topic for text in texts]
    if not texts:
        return _Seeds(
            placed.points[:0], np.zeros((likeness.shape[1], placed.points.shape[1])), likeness
        )
    owners = np.repeat(np.arange(len(texts_by_topic)), list(map(len, texts_by_topic)))
    vectors, bags = embed(texts), Bags.of([placed.lemmas.of_text(text) for text in texts])
    points = placed.space.project(placed.space.centre(vectors, bags), bags)
    weights = one_hot(owners, len(texts_by_topic))
    weights[np.unique(owners, return_index=True)[1]] *= _NAME_WEIGHT
    cosines = placed.vectors(np.arange(len(placed))) @ vectors.T
    for topic in np.unique(owners):
        likeness[:, topic] = cosines[:, owners == topic].max(axis=1)
    likeness[:, likeness.max(axis=0) < RAISED] = -1  # a subject that nobody raised
    return _Seeds(points, centres(weights, points), likeness)


def _unclaimed(
    placed: PlacedResponses, clusters: Ints, free: Flags, held: Ints, known: Floats, seeds: _Seeds
) -> Floats:
    """[response, cluster] memberships of the clusters that no given topic accounts for."""
    members = one_hot(clusters, clusters.max() + 1)
    sizes, middles = members.sum(axis=0), centres(members, placed.points)
    new = members[placed.sample].T @ free[placed.sample] >= placed.smallest * 0.75
    new &= members.T @ (held != OTHER) < sizes / 2
    loose = centres(members * free[:, None], placed.points)
    new &= (loose @ known.T).max(axis=1) < CLAIMED
    if len(seeds.points):
        # Judged half by a topic as a whole, half by whether one seed would pass as a member.
        usual = np.linalg.norm(members.T @ placed.points, axis=1) / np.maximum(sizes, 1)
        passes = (middles @ seeds.points.T).max(axis=1) / np.maximum(usual, 1e-6)
        new &= ((middles @ seeds.anchors.T).max(axis=1) + passes) / 2 < CLAIMED
    fresh: Floats = members[:, new] * free[:, None]
    return fresh
