"""Sentence embeddings."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from reportgen.language.networks.network import Network
from reportgen.language.networks.weights import LONGEST
from reportgen.records.entries import Vectors


def embed_texts(network: Network, texts: Sequence[str]) -> list[Vectors]:
    """The unit vector of each text: the mean over its word pieces, however many there are."""
    encode, runs, counts = network.pieces, [], []
    for pieces in map(encode, texts):
        counts.append(count := max(1, -(-len(pieces) // (LONGEST - 2))))
        for n in range(count):
            run = pieces[n * len(pieces) // count : (n + 1) * len(pieces) // count]
            runs.append([encode.opening, *run, encode.closing])
    sums = iter(network.run(runs, lambda states: states.sum(axis=1)))
    totals = [sum(islice(sums, count - 1), next(sums)) for count in counts]
    return [total / np.sqrt(np.square(total).sum()) for total in totals]
