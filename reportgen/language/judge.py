"""Judging a pair of texts: an answer against a proposal, or a point against a key point."""

from collections.abc import Sequence

import numpy as np

from reportgen.language.networks.network import Network
from reportgen.language.networks.pieces import Pieces
from reportgen.language.networks.weights import LONGEST
from reportgen.records.entries import Vectors

# Each is three scores: against, neither, for.
SIDE, MATCH = slice(0, 3), slice(3, 6)
OUTPUTS = 6
_CLAIM = 56  # word pieces of the second text that are read


def judge_pairs(network: Network, pairs: Sequence[tuple[str, str]]) -> list[Vectors]:
    """The OUTPUTS of each pair of a text and a claim."""
    encode = network.pieces
    pieces = {text: encode(text) for pair in pairs for text in pair}
    runs = [pair_pieces(encode, pieces[text], pieces[claim]) for text, claim in pairs]
    return network.run(runs, lambda scores: np.array(scores[:, 0]))


def pair_pieces(encode: Pieces, text: Sequence[int], claim: Sequence[int]) -> list[int]:
    """Where either is too long, its middle goes: people say where they stand first or last."""
    claim = _ends(claim, _CLAIM)
    text = _ends(text, LONGEST - 3 - len(claim))
    return [encode.opening, *text, encode.closing, *claim, encode.closing]


def _ends(pieces: Sequence[int], most: int) -> Sequence[int]:
    tail = most // 3
    return pieces if len(pieces) <= most else [*pieces[: most - tail], *pieces[-tail:]]
