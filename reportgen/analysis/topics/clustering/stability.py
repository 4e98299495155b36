"""How surely a topic comes back when participants are resampled."""

import numpy as np

from reportgen.analysis.arrays import OTHER, Flags, Floats, Ints, jaccard, nearest, one_hot
from reportgen.analysis.topics.clustering.clusters import large_centres
from reportgen.analysis.topics.space.placed_responses import PlacedResponses

_RESAMPLES = 12
_KEPT = 0.8  # of the participants, in each
_LINKED = 500  # responses that one resample clusters; the others go to the nearest centre


def resampled_stability(
    placed: PlacedResponses, main: Ints, whole: Flags, count: int | None
) -> Floats:
    """Each topic's mean overlap with its best match, among the responses that were kept."""
    main, random = main[placed.sample], np.random.default_rng([placed.seed, 2])
    each = []
    for kept in _kept_people(placed):
        rows = random.permutation(np.flatnonzero(kept))[:_LINKED]
        points = placed.space.smooth_among(kept, rows)
        found = large_centres(points, placed.smallest * len(rows) / len(kept), count)
        clusters = nearest(placed.space.smoothed, found)
        clusters[rows] = nearest(points, found)
        counted = kept & (main != OTHER)
        each.append(overlaps(main[counted], clusters[counted], whole))
    return np.asarray(np.mean(each, axis=0))


def overlaps(main: Ints, clusters: Ints, whole: Flags) -> Floats:
    """Jaccard's. A topic that is not `whole`, such as one merged by hand, may match several."""
    mine, theirs = one_hot(main, len(whole)), one_hot(clusters, clusters.max(initial=0) + 1)
    inside = (2 * theirs.T @ mine > theirs.sum(axis=0)[:, None]).astype(np.float32)
    single, several = jaccard(mine, theirs).max(axis=1), jaccard(mine, theirs @ inside)
    return np.asarray(np.where(whole, single, np.maximum(single, several.diagonal())))


def _kept_people(placed: PlacedResponses) -> Flags:
    """Which responses of the sample each resample keeps: all of a person's, or none."""
    people = np.unique(placed.people[placed.sample], return_inverse=True)[1]
    if people.max() < 4:  # too few to leave one out, so responses stand in for them
        people = np.arange(len(people))
    random, count = np.random.default_rng([placed.seed, 1]), people.max() + 1
    kept: Flags = np.array([random.permutation(count) < _KEPT * count for _ in range(_RESAMPLES)])
    return kept[:, people]
