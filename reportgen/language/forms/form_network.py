"""Runs the network that is tuned to read forms. `meanings.py` says what its outputs are."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from reportgen.language.networks.downloads import Model, fetch_missing
from reportgen.language.networks.network import ADAPTERS, Network, adapter_file
from reportgen.language.networks.pieces import Pieces
from reportgen.language.networks.weights import LONGEST
from reportgen.language.networks.workers import Workers
from reportgen.progress import Progress
from reportgen.records.entries import Vectors


def form_scores(texts: Sequence[str], base: Model, progress: Progress) -> Vectors:
    """A row of scores for each text. The model is fetched if it is not on this machine."""
    fetch_missing(progress, [base])
    network = _network(base)
    runs = [pieces_to_read(text, network.pieces) for text in texts]
    return np.array(network.run(runs, lambda scores: scores.mean(axis=1)), np.float32)


def pieces_to_read(text: str, encode: Pieces) -> list[int]:
    """Words in capitals break into letters, which say little."""
    pieces = encode(text.capitalize() if text.isupper() and len(text) > 4 else text)
    return [encode.opening, *pieces[: LONGEST - 2], encode.closing]


@cache
def _network(base: Model) -> Network:
    return Network(base, ADAPTERS / adapter_file("forms", base), Workers())
