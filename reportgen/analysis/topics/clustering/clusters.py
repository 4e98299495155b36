"""Clusters of responses, by average linkage. No random choice is made."""

import numpy as np

from reportgen.analysis.arrays import Floats, centres, nearest, one_hot
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.clustering.linkage import link, resize
from reportgen.analysis.topics.space.placed_responses import PlacedResponses

ALIKE = 0.46  # mean cosine at which two clusters are one topic; this sets the count
_SETTLING = 8  # times that centres move to the mean of their responses


def find_clusters(placed: PlacedResponses, count: int | None) -> Assignment:
    """Each response goes to its nearest centre."""
    found = large_centres(placed.space.smoothed, placed.smallest, count)
    points = placed.smoothed[placed.sample]
    for _ in range(_SETTLING):
        found = centres(one_hot(nearest(points, found), len(found)), points)
    sizes = np.bincount(nearest(points, found), minlength=len(found))
    found = found[sizes >= min(1 if count else 3, sizes.max())]
    return Assignment.of(nearest(placed.smoothed, found))


def large_centres(points: Floats, smallest: float, count: int | None) -> Floats:
    clusters = link(points, ALIKE)
    members = one_hot(clusters, clusters.max() + 1)
    sizes = members.sum(axis=0)
    found = centres(members[:, sizes >= min(smallest, sizes.max())], points)
    if count:
        clusters = resize(points, nearest(points, found), count)
        found = centres(one_hot(clusters, clusters.max() + 1), points)
    return found
