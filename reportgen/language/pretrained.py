"""A base model's own sentence vectors, for a few texts that need no cache, such as headings."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from reportgen.language.embedder import embed_texts
from reportgen.language.networks.downloads import Model, fetch_missing
from reportgen.language.networks.network import ADAPTERS, Network, adapter_file
from reportgen.language.networks.weights import WIDTH
from reportgen.language.networks.workers import Workers
from reportgen.progress import Progress, quiet
from reportgen.records.entries import Vectors


def pretrained_vectors(texts: Sequence[str], base: Model, progress: Progress = quiet) -> Vectors:
    """One unit vector a text. The model is fetched if it is not on this machine."""
    if not texts:
        return np.empty((0, WIDTH), np.float32)
    fetch_missing(progress, [base])
    return np.array(embed_texts(_embedder(base), texts), np.float32)


@cache
def _embedder(base: Model) -> Network:
    return Network(base, ADAPTERS / adapter_file("embedder", base), Workers())
