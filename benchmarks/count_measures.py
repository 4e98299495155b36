"""How well one coding's sets of responses match another's. Wording plays no part."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment

LARGEST = 10


def true_sets(cells: Iterable[str]) -> list[set[int]]:
    """The rows of each label, from a column whose labels are joined by a bar."""
    rows = defaultdict(set)
    for row, cell in enumerate(cells):
        for label in filter(None, cell.split(" | ")):
            rows[label].add(row)
    return list(rows.values())


def count_scores(truth: Collection[set], found: Collection[set]) -> dict[str, float]:
    """F1 and recall of the ten largest true sets, and the purity of the ten largest found."""
    if not found:
        return {"F1": 0.0, "recall": 0.0, "purity": 0.0}
    truth, found = (sorted(sets, key=len, reverse=True) for sets in (truth, found))
    shared = np.array([[len(true & ours) for ours in found] for true in truth])
    true_sizes, found_sizes = np.array(list(map(len, truth))), np.array(list(map(len, found)))
    sizes = true_sizes[:LARGEST]
    weighted = 2 * shared[:LARGEST] / (sizes[:, None] + found_sizes) * sizes[:, None]
    pairs = linear_sum_assignment(weighted, maximize=True)
    return {
        "F1": weighted[pairs].sum() / sizes.sum(),
        "recall": shared[pairs].sum() / sizes.sum(),
        "purity": shared.max(axis=0)[:LARGEST].sum() / found_sizes[:LARGEST].sum(),
    }
