"""Average-linkage clustering, by the nearest-neighbour chain."""

import numpy as np

from reportgen.sampling.compiling import kernel
from reportgen.sampling.corpus import Array


def average_linkage(likeness: Array, bar: float, weights: Array | None = None) -> Array:
    """Cluster numbers, from merging while two clusters' mean `likeness` is above `bar`.

    `likeness` is [point, point]. A point counts as many members as its weight.
    """
    count = len(likeness)
    sizes = np.ones(count, np.float32) if weights is None else np.array(weights, np.float32)
    clusters = np.arange(count, dtype=np.int64)
    merge(np.array(likeness, np.float32, order="C"), sizes, bar, clusters, np.empty_like(clusters))
    return np.unique(clusters, return_inverse=True)[1].astype(np.int64)


@kernel
def merge(likeness: Array, sizes: Array, bar: float, clusters: Array, chain: Array) -> None:
    """Follow nearest neighbours until two are each other's, and merge those.

    A cluster's size becomes 0 once it is merged into another, or nothing is near enough to it.
    """
    count, length, unvisited = len(sizes), 0, 0
    while unvisited < count:
        if length == 0:
            if sizes[unvisited] == 0:
                unvisited += 1
                continue
            chain[0], length = unvisited, 1
        last = chain[length - 1]
        before = chain[length - 2] if length > 1 else -1
        # A tie goes to the one before, or the chain could run in a circle.
        nearest, best = before, likeness[last, before] if length > 1 else bar
        for other in range(count):
            if likeness[last, other] > best and other != last and sizes[other] > 0:
                nearest, best = other, likeness[last, other]
        if nearest < 0:
            sizes[last], length = 0, 0
        elif nearest != before:
            chain[length] = nearest
            length += 1
        else:
            kept, gone = min(last, before), max(last, before)
            share = sizes[gone] / (sizes[kept] + sizes[gone])
            for other in range(count):
                likeness[kept, other] += share * (likeness[gone, other] - likeness[kept, other])
                likeness[other, kept] = likeness[kept, other]
                if clusters[other] == gone:
                    clusters[other] = kept
            sizes[kept] += sizes[gone]
            sizes[gone] = 0
            length -= 2
