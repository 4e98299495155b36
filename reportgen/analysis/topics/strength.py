"""How far a topic can be trusted, and why, in plain words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.arrays import Ints
from reportgen.analysis.topics.space.placed_responses import PlacedResponses

Strength = Literal["solid", "fair", "weak"]

_TESTED = 6000  # words


@dataclass(frozen=True, slots=True)
class Evidence:
    stability: float
    coherence: float  # NPMI of its top words
    exclusivity: float
    likeness: float  # mean cosine between two of its responses
    beats_chance: bool  # of the question as a whole
    confidence: float  # against the median topic's; 1 unless the model is bursty


def beats_chance(placed: PlacedResponses) -> bool:
    """Whether neighbouring content words recur clearly more than they do once all are shuffled.

    Stability cannot tell: even shuffled responses cluster steadily round a common word.
    """
    bags = placed.bags.take(placed.sample)
    words, texts = bags.words[:_TESTED].astype(np.int64), bags.texts[:_TESTED]
    uses = np.bincount(words)
    usable = (words < placed.lemmas.count) & (uses[words] < len(bags) / 3)
    words, texts = words[usable], texts[usable]
    first = np.flatnonzero(texts[:-1] == texts[1:])

    def recurrences(words: Ints) -> int:
        one, other = words[first], words[first + 1]
        low, high = np.minimum(one, other), np.maximum(one, other)
        pairs = np.sort((low * len(uses) + high)[low != high])
        return int(np.count_nonzero(pairs[1:] == pairs[:-1]))

    random = np.random.default_rng(placed.seed)
    chance = [recurrences(random.permutation(words)) for _ in range(20)]
    return bool(recurrences(words) > np.mean(chance) + 3 * max(float(np.std(chance)), 1))


def judge(placed: PlacedResponses, rows: Ints, evidence: Evidence) -> tuple[Strength, str]:
    """The verdict on the topic of `rows`, and the first reason why it is not solid."""
    copies = int(np.unique(placed.original[rows], return_counts=True)[1].max())
    busiest = int(np.unique(placed.people[rows], return_counts=True)[1].max())
    voices = placed.voices(rows)
    pasted = f"{copies} of its {len(rows)} responses repeat one text."
    hangs_together = evidence.coherence > 0 or evidence.likeness > 0.15
    no_accident = evidence.beats_chance or evidence.likeness > 0.6
    doubts: list[tuple[bool, Strength, str]] = [
        (copies > 2 and 2 * copies > len(rows), "weak", pasted),
        (busiest > 2 and 2 * busiest > len(rows), "weak", "One person wrote most of it."),
        (voices < 3, "weak", "Very few people raised it."),
        (evidence.stability < 0.5, "weak", "With other participants it often does not appear."),
        (
            evidence.likeness < 0.07,
            "weak",
            "Its responses have little in common.",
        ),
        (evidence.confidence < 0.25, "weak", "Its responses each use words of their own."),
        (copies > 2 and 5 * copies > len(rows), "fair", pasted),
        (voices < 5, "fair", "Few people raised it."),
        (evidence.stability < 0.7, "fair", "With other participants its edges shift."),
        (evidence.exclusivity < 0.4, "fair", "It shares most of its words with other topics."),
        (not hangs_together, "fair", "Its responses are only loosely related."),
        (not no_accident, "fair", "Words drawn at random could have made such a topic."),
    ]
    return next(((mark, why) for holds, mark, why in doubts if holds), ("solid", ""))
