"""Sorting responses when some topics are given: by topics.yaml, or by the last view of a watch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.topics.arrays import OTHER, Flags, Floats, Ints, centres, one_hot
from reportgen.analysis.topics.atlas import Atlas
from reportgen.analysis.topics.bags import Bags
from reportgen.analysis.topics.consensus import FITS, misfits
from reportgen.analysis.topics.given import Given
from reportgen.analysis.topics.sorting import Draft, Sorting
from reportgen.records.entries import Embed

CLAIMED = 0.55  # likeness to a given topic, above which a cluster is not a new one
DRAWN = 0.35  # cosine at which a given topic takes a response that would otherwise be under Other
RELATED = 0.1  # embedding cosine to a name, keyword or example, without which none can join it
ENOUGH = 0.3  # the same, where too few responses leave nothing else to go by
RAISED = 0.35  # the same, which one response must reach before any can join
_NAME_WEIGHT = 2  # a topic's name counts as this many examples


@dataclass(frozen=True, slots=True)
class _Seeds:
    """The names, keywords and examples of the topics that seek responses."""

    points: Floats
    anchors: Floats  # [topic, axis], with zeros for a topic that seeks none
    likeness: Floats  # [response, topic]: the plain embedding cosine to its nearest seed


def steer(atlas: Atlas, given: Given, clusters: Ints, embed: Embed) -> Sorting:
    """The given topics, then any of `clusters` that they leave out."""
    count = len(given.drafts)
    standing = Sorting(given.drafts, [given.standing.get(row, ()) for row in range(len(atlas))])
    held, free = standing.main, np.array([row not in given.standing for row in range(len(atlas))])
    seeds = _seeds(atlas, given.seeds, embed)
    if atlas.too_few:
        best = seeds.likeness.argmax(axis=1)
        main = np.where(free & (seeds.likeness.max(axis=1) > ENOUGH), best, held)
        return _with_settled(standing, main, count, free)

    known = centres(one_hot(held, count), atlas.points)
    fresh = _unclaimed(atlas, clusters, free, held, known, seeds)
    blend = (atlas.points + atlas.smoothed) / 2
    to_known = np.where(known.any(axis=1), blend @ known.T, -np.inf)
    to_anchor = np.where(seeds.likeness > RELATED, blend @ seeds.anchors.T, -np.inf)
    to_fresh = np.where(fresh > 0, blend @ centres(fresh, atlas.points).T, -np.inf)
    scores = np.hstack([np.maximum(to_known, to_anchor), to_fresh])
    best = np.where(scores.max(axis=1) > FITS, scores.argmax(axis=1), OTHER)

    # A response with a place leaves it only for a topic that the analyst has described.
    bar = np.where(held == OTHER, DRAWN, scores[np.arange(len(atlas)), held])
    drawn = ~free & (to_anchor.max(axis=1) > bar)
    main = np.select([free, drawn], [best, to_anchor.argmax(axis=1)], held)
    described = (main < count) & np.linalg.norm(seeds.anchors, axis=1)[
        np.minimum(main, count - 1)
    ].astype(bool)
    doubtful = (clusters == OTHER) & (atlas.fit(main, scores.shape[1]) < DRAWN)
    main[free & ~described & (doubtful | misfits(atlas, main, scores.shape[1]))] = OTHER
    return _with_settled(standing, main, scores.shape[1], free)


def _with_settled(standing: Sorting, main: Ints, count: int, free: Flags) -> Sorting:
    """`main`, except that a response that stays where it was given keeps all its topics."""
    settled = ~free & (main == standing.main)
    topics = [
        before if stays else after
        for before, after, stays in zip(
            standing.topics, Sorting.of(main).topics, settled, strict=True
        )
    ]
    drafts = [*standing.drafts, *[Draft()] * (count - len(standing.drafts))]
    return Sorting(drafts, topics, settled=set(np.flatnonzero(settled).tolist()))


def _seeds(atlas: Atlas, texts_by_topic: Sequence[Sequence[str]], embed: Embed) -> _Seeds:
    likeness = np.full((len(atlas), len(texts_by_topic)), -1, np.float32)
    texts = [text for texts in texts_by_topic for text in texts]
    if not texts:
        return _Seeds(
            atlas.points[:0], np.zeros((likeness.shape[1], atlas.points.shape[1])), likeness
        )
    owners = np.repeat(np.arange(len(texts_by_topic)), list(map(len, texts_by_topic)))
    vectors, bags = embed(texts), Bags.of([atlas.lemmas.of_text(text) for text in texts])
    points = atlas.space.project(atlas.space.centre(vectors, bags), bags)
    weights = one_hot(owners, len(texts_by_topic))
    weights[np.unique(owners, return_index=True)[1]] *= _NAME_WEIGHT
    cosines = atlas.vectors(np.arange(len(atlas))) @ vectors.T
    for topic in np.unique(owners):
        likeness[:, topic] = cosines[:, owners == topic].max(axis=1)
    likeness[:, likeness.max(axis=0) < RAISED] = -1  # a subject that nobody raised
    return _Seeds(points, centres(weights, points), likeness)


def _unclaimed(
    atlas: Atlas, clusters: Ints, free: Flags, held: Ints, known: Floats, seeds: _Seeds
) -> Floats:
    """[response, cluster] memberships of the clusters that no given topic accounts for."""
    members = one_hot(clusters, clusters.max() + 1)
    sizes, middles = members.sum(axis=0), centres(members, atlas.points)
    new = members[atlas.sample].T @ free[atlas.sample] >= atlas.smallest * 0.75
    new &= members.T @ (held != OTHER) < sizes / 2
    loose = centres(members * free[:, None], atlas.points)
    new &= (loose @ known.T).max(axis=1) < CLAIMED
    if len(seeds.points):
        # Judged half by a topic as a whole, half by whether one seed would pass as a member.
        usual = np.linalg.norm(members.T @ atlas.points, axis=1) / np.maximum(sizes, 1)
        passes = (middles @ seeds.points.T).max(axis=1) / np.maximum(usual, 1e-6)
        new &= ((middles @ seeds.anchors.T).max(axis=1) + passes) / 2 < CLAIMED
    fresh: Floats = members[:, new] * free[:, None]
    return fresh
