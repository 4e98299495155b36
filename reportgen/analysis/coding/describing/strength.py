"""How far a topic can be trusted, and why, in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, jaccard, one_hot
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.space import Space
from reportgen.analysis.coding.topics.assignment import Assignment
from reportgen.analysis.coding.topics.subjects import Subjects
from reportgen.records.entries import Span
from reportgen.records.findings import message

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


def beats_chance(responses: Responses) -> bool:
    """Whether neighbouring content words recur clearly more than they do once all are shuffled.

    Stability cannot tell: even shuffled responses cluster steadily round a common word.
    """
    numbers: dict[str, int] = {}
    said = [
        (numbers.setdefault(lemma, len(numbers)), row)
        for row in responses.sample.tolist()
        for lemma in responses.lemmas(row)
    ]
    words, texts = np.array(said[:_TESTED], np.int64).reshape(-1, 2).T
    uses = np.bincount(words)
    usable = uses[words] < len(responses.sample) / 3
    words, texts = words[usable], texts[usable]
    first = np.flatnonzero(texts[:-1] == texts[1:])

    def recurrences(words: Ints) -> int:
        one, other = words[first], words[first + 1]
        low, high = np.minimum(one, other), np.maximum(one, other)
        pairs = np.sort((low * len(uses) + high)[low != high])
        return int(np.count_nonzero(pairs[1:] == pairs[:-1]))

    random = np.random.default_rng(responses.seed)
    chance = [recurrences(random.permutation(words)) for _ in range(20)]
    return bool(recurrences(words) > np.mean(chance) + 3 * max(float(np.std(chance)), 1))


def stability_over_chains(
    space: Space, assignment: Assignment, subjects: Subjects | None
) -> Floats:
    """Each topic's mean overlap with its best match among the subjects of each chain."""
    if subjects is None:
        return np.zeros(len(assignment.drafts))
    uses = (space.remarks.uses[remark][0] for remark in space.sample.tolist())
    main = np.array([_topic_of(assignment.topics[use.row], use.span) for use in uses])
    counted, count = main != OTHER, len(assignment.drafts)
    each = [overlaps(main[counted], clusters[counted], count) for clusters in subjects.redrawn()]
    return np.asarray(np.mean(each, axis=0))


def overlaps(main: Ints, clusters: Ints, count: int) -> Floats:
    """Jaccard's, with one cluster or with all that lie mostly inside the topic."""
    mine, theirs = one_hot(main, count), one_hot(clusters, clusters.max(initial=0) + 1)
    inside = (2 * theirs.T @ mine > theirs.sum(axis=0)[:, None]).astype(np.float32)
    single, several = jaccard(mine, theirs).max(axis=1), jaccard(mine, theirs @ inside)
    return np.asarray(np.maximum(single, several.diagonal()))


def _topic_of(topics: Mapping[int, Span], remark: Span) -> int:
    having = (topic for topic, (start, end) in topics.items() if start <= remark[0] < end)
    return next(having, OTHER)


def judge(responses: Responses, rows: Ints, evidence: Evidence) -> tuple[Strength, str]:
    """The verdict on the topic of `rows`, and the first reason why it is not solid."""
    copies = int(np.unique(responses.original[rows], return_counts=True)[1].max())
    busiest = int(np.unique(responses.people[rows], return_counts=True)[1].max())
    voices = responses.voices(rows)
    pasted = message("Many of its responses repeat one text.")
    hangs_together = evidence.coherence > 0 or evidence.likeness > 0.15
    no_accident = evidence.beats_chance or evidence.likeness > 0.6
    doubts: list[tuple[bool, Strength, str]] = [
        (copies > 2 and 2 * copies > len(rows), "weak", pasted),
        (busiest > 2 and 2 * busiest > len(rows), "weak", message("One person wrote most of it.")),
        (voices < 3, "weak", message("Very few people raised it.")),
        (
            evidence.stability < 0.5,
            "weak",
            message("When the remarks are grouped again, it often does not appear."),
        ),
        (
            evidence.likeness < 0.07,
            "weak",
            message("Its responses have little in common."),
        ),
        (evidence.confidence < 0.25, "weak", message("Its responses each use words of their own.")),
        (copies > 2 and 5 * copies > len(rows), "fair", pasted),
        (voices < 5, "fair", message("Few people raised it.")),
        (
            evidence.stability < 0.7,
            "fair",
            message("When the remarks are grouped again, its edges shift."),
        ),
        (
            evidence.exclusivity < 0.4,
            "fair",
            message("It shares most of its words with other topics."),
        ),
        (not hangs_together, "fair", message("Its responses are only loosely related.")),
        (not no_accident, "fair", message("Words drawn at random could have made such a topic.")),
    ]
    return next(((mark, why) for holds, mark, why in doubts if holds), ("solid", ""))
