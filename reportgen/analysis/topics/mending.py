"""Mending clusters: one issue in two wordings is one topic, and so is one key point."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, compress

import numpy as np

from reportgen.analysis.arrays import OTHER, centres, softmax
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.analysis.topics.labels.joining_phrases import label_phrases
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.language.annotator import Annotator
from reportgen.records.entries import Entry
from reportgen.records.findings import KeyPoint

_NEIGHBOURS = 0.35  # cosine between two topics' centres
_SAME_ISSUE = 0.5  # share of a topic's responses that make points which belong to one other


def with_wordings_joined(
    assignment: Assignment, entries: Sequence[Entry], key_points: Sequence[KeyPoint]
) -> Assignment:
    """A cluster joins another that has most of the people who make its key points."""
    main, count = assignment.main, len(assignment.drafts)
    drawn = np.zeros((count, count))
    for rows in _rows(entries, key_points):
        found = np.bincount(main[rows][main[rows] != OTHER], minlength=count)
        drawn[:, found.argmax()] += found
    np.fill_diagonal(drawn, 0)
    sizes = assignment.members.sum(axis=0)
    for topic in np.argsort(sizes, kind="stable"):
        if drawn[topic].max() >= max(2, _SAME_ISSUE * sizes[topic]):
            main = np.where(main == topic, drawn[topic].argmax(), main)
            drawn[:, topic] = 0
    return Assignment.of(main)


def with_synonyms_joined(
    placed: PlacedResponses, assignment: Assignment, annotator: Annotator
) -> Assignment:
    """Neighbours whose names say the same, as "schools" and "education" do, join unnamed."""
    drafts = list(assignment.drafts)
    middles = centres(assignment.members, placed.centred)
    names = {
        n: label_phrases(d.label)[0]
        for n, d in enumerate(drafts)
        if d.label and not (d.id or d.pinned)
    }
    pairs = [(a, b) for a, b in combinations(names, 2) if middles[a] @ middles[b] > _NEIGHBOURS]
    asked = [(names[a], names[b]) for pair in pairs for a, b in (pair, pair[::-1])]
    same = (softmax(annotator.matches(asked))[:, -1] > 0.5).reshape(-1, 2).all(axis=1)
    numbers = list(range(len(drafts)))
    for one, other in compress(pairs, np.ravel(same)):
        drafts[one] = drafts[other] = Draft(new=drafts[one].new)
        numbers = [numbers[one] if n == numbers[other] else n for n in numbers]
    return assignment.renumbered(drafts, numbers)


def with_points_together(
    assignment: Assignment, entries: Sequence[Entry], key_points: Sequence[KeyPoint]
) -> Assignment:
    """Where most who make a point have one topic, the others get it too."""
    topics = list(assignment.topics)
    for rows in _rows(entries, key_points):
        found = Counter(topic for row in rows for topic in assignment.topics[row])
        for home in [topic for topic, count in found.most_common(1) if 2 * count > len(rows)]:
            for row in rows:
                if row not in assignment.settled and home not in topics[row]:
                    topics[row] = (*topics[row], home)
    return replace(assignment, topics=topics)


def _rows(entries: Sequence[Entry], key_points: Sequence[KeyPoint]) -> list[list[int]]:
    rows = {entry.key: row for row, entry in enumerate(entries)}
    return [[rows[key] for key in point.tally.members] for point in key_points]
