"""How far a topic can be trusted, and why, in plain words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.topics.arrays import Ints
from reportgen.analysis.topics.atlas import Atlas

Strength = Literal["solid", "fair", "weak"]


@dataclass(frozen=True, slots=True)
class Evidence:
    stability: float
    coherence: float  # NPMI of its top words
    exclusivity: float
    likeness: float  # mean cosine between two of its responses
    confidence: float  # against the median topic's; 1 unless the model is bursty


def judge(atlas: Atlas, rows: Ints, evidence: Evidence) -> tuple[Strength, str]:
    """The verdict on the topic of `rows`, and the first reason why it is not solid."""
    copies = int(np.unique(atlas.original[rows], return_counts=True)[1].max())
    busiest = int(np.unique(atlas.people[rows], return_counts=True)[1].max())
    voices = atlas.voices(rows)
    pasted = f"{copies} of its {len(rows)} responses repeat one text."
    hangs_together = evidence.coherence > 0.0 or evidence.likeness > 0.45
    doubts: list[tuple[bool, Strength, str]] = [
        (copies > 2 and 2 * copies > len(rows), "weak", pasted),
        (busiest > 2 and 2 * busiest > len(rows), "weak", "One person wrote most of it."),
        (voices < 3, "weak", "Very few people raised it."),
        (evidence.stability < 0.5, "weak", "With other participants it often does not appear."),
        (evidence.likeness < 0.06, "weak", "Its responses have little in common."),
        (evidence.confidence < 0.25, "weak", "Its responses each use words of their own."),
        (copies > 2 and 5 * copies > len(rows), "fair", pasted),
        (voices < 5, "fair", "Few people raised it."),
        (evidence.stability < 0.7, "fair", "With other participants its edges shift."),
        (evidence.exclusivity < 0.4, "fair", "It shares most of its words with other topics."),
        (not hangs_together, "fair", "Its responses are only loosely related."),
    ]
    return next(((mark, why) for holds, mark, why in doubts if holds), ("solid", ""))
