"""Give the topics of separate chains one numbering, and say how well the chains agree."""

from dataclasses import dataclass

import numpy as np

from reportgen.sampling.corpus import Array

_MOST_ROUNDS = 10


@dataclass(frozen=True, eq=False)
class Alignment:
    order: Array  # (chains, topics): the chain's own number for each consensus topic
    agreement: Array  # (topics,), 0 to 1: mean overlap between two chains' versions of it
    typical: int  # the chain nearest to the consensus

    def apply(self, values: Array, axis: int) -> Array:
        """Renumber an array that has chains on axis 0 and topics on `axis`."""
        pairs = zip(values, self.order, strict=True)
        return np.stack([chain.take(order, axis - 1) for chain, order in pairs])


def align(profiles: Array) -> Alignment:
    """Match topics one to one across chains, from (chains, topics, features) weights.

    The features may be words (`Fit.words`) or documents (`Fit.proportions` with its last two
    axes swapped). Overlap is the Bhattacharyya coefficient, Σ√(pq). With one chain there is
    nothing to compare, and agreement is NaN.
    """
    chains, topics, _ = profiles.shape
    roots = np.array(profiles, np.float32, order="C")
    roots /= np.maximum(roots.sum(axis=2, keepdims=True), np.finfo(np.float32).tiny)
    np.sqrt(roots, out=roots)

    # Match every chain to the consensus, make that the sum of the matched chains, and repeat.
    order = np.tile(np.arange(topics), (chains, 1))
    consensus = roots[0]
    for attempt in range(_MOST_ROUNDS):
        # einsum, because BLAS may round differently with another number of threads.
        overlaps = [np.einsum("if,jf->ij", consensus, chain) for chain in roots]
        previous, order = order, np.array([best_matching(overlap) for overlap in overlaps])
        if attempt and (previous == order).all():
            break
        consensus = sum(chain[own] for chain, own in zip(roots, order, strict=True))

    with_all = np.array(
        [overlap[np.arange(topics), own] for overlap, own in zip(overlaps, order, strict=True)]
    )
    if chains == 1:
        return Alignment(order, np.full(topics, np.nan), 0)
    # The square of a sum over chains holds every pair's overlap, and each chain's with itself.
    with_itself = np.take_along_axis(np.einsum("ckf,ckf->ck", roots, roots), order, axis=1)
    pairs = np.square(consensus).sum(axis=1, dtype=np.float64) - with_itself.sum(axis=0)
    agreement = np.clip(pairs / (chains * (chains - 1)), 0, 1)
    return Alignment(order, agreement, int(with_all.sum(axis=1).argmax()))


def best_matching(scores: Array) -> Array:
    """The column for each row, no column twice, with the greatest total score.

    The Hungarian method by shortest augmenting paths; SciPy's takes longer to import than this
    takes to run. There must be at least as many columns as rows.
    """
    rows, columns = scores.shape
    cost = -np.asarray(scores, np.float64)
    row_price, column_price = np.zeros(rows), np.zeros(columns)
    column_of, row_of = np.full(rows, -1), np.full(columns, -1)
    for start in range(rows):
        # Dijkstra's search from this row, over costs less prices, until a free column is reached.
        distance, came_from = np.full(columns, np.inf), np.full(columns, start)
        reached = np.zeros(columns, bool)
        row, so_far = start, 0.0
        while row >= 0:
            through = so_far + cost[row] - row_price[row] - column_price
            shorter = ~reached & (through < distance)
            distance[shorter], came_from[shorter] = through[shorter], row
            column = int(np.where(reached, np.inf, distance).argmin())
            reached[column], so_far, row = True, distance[column], row_of[column]
        # New prices keep every cost less its prices at zero or more.
        taken = reached & (row_of >= 0)
        row_price[start] += so_far
        row_price[row_of[taken]] += so_far - distance[taken]
        column_price[reached] -= so_far - distance[reached]
        while column >= 0:  # each row on the path moves to the column that it reached
            row = row_of[column] = came_from[column]
            column_of[row], column = column, column_of[row]
    return column_of
