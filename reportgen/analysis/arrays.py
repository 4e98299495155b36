"""The array types of this package, and the vector arithmetic that its modules share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]

OTHER = -1  # the topic number of a response that fits nowhere


def unit(rows: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    scaled: Floats = rows / np.maximum(lengths, 1e-6)
    return scaled


def one_hot(topics: Ints, count: int) -> Floats:
    """[response, topic], with a row of zeros for OTHER."""
    flags: Flags = topics[:, None] == np.arange(count)
    return flags.astype(np.float32)


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares


def centres(members: Floats, points: Floats) -> Floats:
    """The unit mean of each topic's points, from [response, topic] memberships."""
    return unit(members.T @ points)


def nearest(points: Floats, targets: Floats) -> Ints:
    found: Ints = (points @ targets.T).argmax(axis=1)
    return found


def jaccard(first: Floats, second: Floats) -> Floats:
    """The overlap of each topic of one [response, topic] membership with each of another."""
    both = first.T @ second
    overlaps: Floats = both / np.maximum(first.sum(axis=0)[:, None] + second.sum(axis=0) - both, 1)
    return overlaps
