"""Merging and halving clusters, until there are as many as were asked for."""

import numpy as np

from reportgen.analysis.arrays import Flags, Floats, Ints, one_hot, unit


def merge_down(
    sums: Floats, sizes: Floats, count: int, floor: float = -2, apart: Flags | None = None
) -> Ints:
    """Group clusters into `count`, joining the nearest first, and of those the smaller.

    It stops short rather than join groups whose cosine is below `floor`, or put two clusters
    together that the square table `apart` keeps apart.
    """
    sums, sizes, groups = sums.astype(float), sizes.astype(float), np.arange(len(sums))
    barred = np.eye(len(sums), dtype=bool) | (False if apart is None else apart)
    while len(sums) > count:
        cosines = unit(sums) @ unit(sums).T
        loss = (1 - cosines) * (1 / sizes[:, None] + 1 / sizes) ** -0.25
        loss[barred | (cosines < floor)] = np.inf
        if np.isinf(loss.min()):
            break
        first, second = sorted(divmod(int(loss.argmin()), len(sums)))
        sums[first] += sums[second]
        sizes[first] += sizes[second]
        barred[first] = barred[:, first] = barred[first] | barred[second]
        kept = np.arange(len(sums)) != second
        sums, sizes, barred = sums[kept], sizes[kept], barred[kept][:, kept]
        groups = np.where(groups == second, first, groups - (groups > second))
    return groups


def resize(points: Floats, clusters: Ints, count: int) -> Ints:
    """Merge or halve clusters until there are `count`, or none is left that can be halved."""
    clusters = np.unique(clusters, return_inverse=True)[1]
    while (found := clusters.max() + 1) < count:
        members = one_hot(clusters, found)
        scatter = members.sum(axis=0) - np.linalg.norm(members.T @ points, axis=1)
        scatter[members.sum(axis=0) < 2] = 0
        if scatter.max() < 1e-3:
            break
        rows = np.flatnonzero(clusters == scatter.argmax())
        spread = points[rows] - points[rows].mean(axis=0)
        axis = np.linalg.eigh(spread.T @ spread)[1][:, -1]
        along = spread @ axis
        lopsided = min((along > 0).sum(), (along <= 0).sum()) < 3
        half = np.argsort(along, kind="stable")[: len(rows) // 2] if lopsided else along > 0
        clusters[rows[half]] = found
    members = one_hot(clusters, clusters.max() + 1)
    return merge_down(members.T @ points, members.sum(axis=0), count)[clusters]
