"""Documents as flat arrays of word numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Document `d` is `words[starts[d]:starts[d + 1]]`, and may be empty."""

    words: Array  # (tokens,) int32, each below vocabulary_size
    starts: Array  # (documents + 1,) int64
    vocabulary_size: int

    def __post_init__(self) -> None:
        # Kernels check no bounds, so nothing unchecked may reach them.
        words, starts = np.asarray(self.words), np.array(self.starts, np.int64)
        if words.ndim != 1 or (words.size and words.dtype.kind not in "iu"):
            raise ValueError("Words must be a flat array of whole numbers.")
        if words.size and not 0 <= words.min() <= words.max() < self.vocabulary_size:
            raise ValueError(f"Word numbers must be from 0 to {self.vocabulary_size - 1}.")
        ends = (starts[0], starts[-1]) if starts.ndim == 1 and starts.size else None
        if ends != (0, len(words)) or (np.diff(starts) < 0).any():
            raise ValueError("Document starts must rise from 0 to the number of tokens.")
        object.__setattr__(self, "words", words.astype(np.int32))
        object.__setattr__(self, "starts", starts)

    @classmethod
    def of(cls, documents: Iterable[Sequence[int] | Array], vocabulary_size: int) -> "Corpus":
        """From a list of word numbers for each document."""
        documents = list(documents)
        starts = np.cumsum([0, *map(len, documents)])
        return cls(np.fromiter(chain.from_iterable(documents), np.int64), starts, vocabulary_size)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    @property
    def owners(self) -> Array:
        """The document of each token."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def keys(self) -> Array:
        """A number for each token, the same only for one word in one document."""
        return np.asarray(self.owners * self.vocabulary_size + self.words)

    @property
    def runs(self) -> Array:
        """Each token's run, counting from 0. A run is one word repeated in one document."""
        return np.asarray(np.cumsum(np.diff(self.keys, prepend=-1) != 0) - 1)

    def grouped(self) -> tuple["Corpus", Array]:
        """The documents with their words sorted, and the new place of each token."""
        order = np.argsort(self.keys, kind="stable")
        return Corpus(self.words[order], self.starts, self.vocabulary_size), np.argsort(order)

    def keeping(self, tokens: Array) -> "Corpus":
        """The same documents, with only the tokens that a Boolean mask selects."""
        kept_before = np.concatenate([[0], np.cumsum(tokens)])
        return Corpus(self.words[tokens], kept_before[self.starts], self.vocabulary_size)
