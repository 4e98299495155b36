"""Sentence embeddings."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np

from reportgen.language.networks.downloads import Model, fetch_missing
from reportgen.language.networks.network import ADAPTERS, Network, adapter_file
from reportgen.language.networks.weights import LONGEST, WIDTH
from reportgen.language.networks.workers import Workers
from reportgen.progress import Progress, quiet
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


def pretrained_vectors(texts: Sequence[str], base: Model, progress: Progress = quiet) -> Vectors:
    """A base model's own vectors, for a few texts that need no cache, such as headings."""
    if not texts:
        return np.empty((0, WIDTH), np.float32)
    fetch_missing(progress, [base])
    return np.array(embed_texts(_embedder(base), texts), np.float32)


@cache
def _embedder(base: Model) -> Network:
    return Network(base, ADAPTERS / adapter_file("embedder", base), Workers())
