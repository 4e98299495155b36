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
