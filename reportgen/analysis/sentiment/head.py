"""A small linear model that weighs a reading, and the response's embedding, into odds of tone.

`benchmarks/fit_sentiment.py` makes its weights. They are whole numbers, as are its inputs, so a
response's sums are exact and cannot vary with the responses that are scored beside it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reportgen.analysis.sentiment.reading import Reading
from reportgen.records.entries import Annotation

WEIGHTS = Path(__file__).with_name("weights.json")
UNIT = 1000  # weights and inputs are in thousandths


@dataclass(frozen=True)
class Head:
    """Two sets of weights each: for negative against neutral, and positive against neutral."""

    features: list[list[int]]  # [2][features]
    embedding: list[list[int]]  # [2][384]
    terms: dict[str, list[int]]  # term -> [2]

    def log_odds(
        self, annotations: Sequence[Annotation], readings: Sequence[Reading]
    ) -> list[list[float]]:
        """The log-odds of negative and of positive, against neutral, for each response."""
        if not readings:
            return []
        sums = _whole([features(reading) for reading in readings]) @ np.array(self.features).T
        sums += _whole([a.vector for a in annotations]) @ np.array(self.embedding).T
        lookup = self.terms.get
        odds = []
        for (negative, positive), annotation, reading in zip(
            sums.tolist(), annotations, readings, strict=True
        ):
            for for_negative, for_positive in filter(None, map(lookup, terms(annotation, reading))):
                negative += for_negative * UNIT
                positive += for_positive * UNIT
            odds.append([negative / UNIT**2, positive / UNIT**2])
        return odds


@dataclass(frozen=True)
class Heads:
    full: Head
    # Blind to the embedding, which would still hear a word that the analyst has rescored.
    words_only: Head


@cache
def packaged_heads() -> Heads:
    weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Heads(Head(**weights["full"]), Head(**weights["words_only"]))


def terms(annotation: Annotation, reading: Reading) -> set[str]:
    """A response's lemmas, those under a negation marked, without the analyst's words."""
    lemmas = [token.lemma for token in annotation.tokens]
    for place in reading.negated:
        lemmas[place] = "not " + lemmas[place]
    for place in reading.rescored:
        lemmas[place] = ""
    return set(lemmas) - {""}


def features(reading: Reading) -> list[float]:
    """What the rules found, each from -1 to 1."""
    praise = blame = last = 0.0
    asked = 0
    contrast = False
    for (start, end, _, weight), ask in zip(reading.clauses, reading.asks, strict=True):
        net = 0.0
        for score in filter(None, reading.scores[start:end]):
            net += score
            if score > 0:
                praise += score * weight
            else:
                blame -= score * weight
        last = net or last
        asked += (end - start) * (ask and not reading.invited)
        contrast = contrast or weight != 1
    length = len(reading.words) or 1
    relieved = any(reading.scores[place] > 0 for place in reading.negated)  # "no complaints"
    both = min(praise, blame)
    return [
        1.0,
        praise / (1 + praise),
        blame / (1 + blame),
        both / (1 + both),
        (praise - blame) / (praise + blame + 0.3),
        last / (1 + abs(last)),
        max(0.0, max(reading.scores, default=0.0)),
        min(0.0, min(reading.scores, default=0.0)),
        not (praise or blame),
        asked / length,
        asked > 0,
        contrast,
        bool(reading.negated) and not relieved,
        relieved,
        reading.verbless,
        length / (10 + length),
    ]


def _whole(rows: Sequence[object]) -> NDArray[np.int64]:
    return np.asarray(np.rint(np.array(rows) * UNIT), dtype=np.int64)
