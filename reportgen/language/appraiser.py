"""Whether some words would do as a key point's headline.

It is a network of one hidden layer, over the coder's vector of the words and their grammar.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from reportgen.language.networks.downloads import Model
from reportgen.language.networks.network import ADAPTERS, adapter_file
from reportgen.records.entries import Token, Vectors

_PARTS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ VERB X".split()  # noqa: SIM905
_FORMS = ("plural", "finite", "infinitive", "participle", "gerund", "degree", "interrogative")
_LENGTHS = (1, 2, 3, 5, 8, 12, 16, 22)  # tokens


class Appraiser:
    def __init__(self, weights: dict[str, Vectors]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def headlines(self, phrases: Sequence[Sequence[Token]], vectors: Vectors) -> Vectors:
        """The log-odds that each reads alone as an answer, and is general enough to head others."""
        weights, inputs = self._weights, np.hstack([vectors, grammar(phrases)])
        hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
        return np.asarray(hidden @ weights["output"] + weights["output_bias"])


@cache
def appraiser_for(base: Model) -> Appraiser:
    return Appraiser(load_file(ADAPTERS / adapter_file("appraiser", base)))


def grammar(phrases: Sequence[Sequence[Token]]) -> Vectors:
    """How each opens and ends, what kinds of word it has, and how long it is."""
    rows = []
    for tokens in phrases:
        first, second, last = tokens[0], tokens[min(1, len(tokens) - 1)], tokens[-1]
        parts, forms = {token.pos for token in tokens}, {token.form for token in tokens}
        rows.append(
            [
                *(token.pos == part for token in (first, second, last) for part in _PARTS),
                *(token.form == form for token in (first, last) for form in _FORMS),
                *(part in parts for part in _PARTS),
                *(form in forms for form in _FORMS),
                *(len(tokens) > length for length in _LENGTHS),
                last.text == "?",
            ]
        )
    return np.array(rows, np.float32)
