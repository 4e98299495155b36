"""A model's coding beside the one that it would replace: is it worse, and where do they differ?

Here `theirs` is the model's coding, and `ours` is the one that the report has now.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reportgen.records.entries import Entry
from reportgen.records.findings import Stance
from reportgen.records.results import Results

_COMPARED = 1000  # the most responses that are compared, which bounds the table of pairs
# A model is refused if it scores under this fraction of the present coding's score. The bar is low
# because that coding was made from the same vectors that give the score.
_FRACTION_OF_OURS = 0.4
_STANDARD_ERRORS = 2  # by which it must also fall short, so that chance alone refuses none


@dataclass(frozen=True, slots=True)
class Coded:
    """One coding of a question, by response id. One with no key point or side may be absent."""

    key_points: Mapping[str, Collection[str]]
    sides: Mapping[str, Stance]


def as_reported(results: Results, question: str) -> Coded:
    found = results.analysis.questions[question]
    ids = {entry.key: entry.id for entry in results.entries if entry.question == question}
    key_points = defaultdict(list)
    for point in found.key_points:
        for key in point.tally.members:
            key_points[ids[key]].append(point.id)
    sides = {ids[key]: side for side, tally in found.stances.items() for key in tally.members}
    return Coded(dict(key_points), sides)


def why_worse(entries: Sequence[Entry], theirs: Coded, ours: Coded) -> str | None:
    """A sentence, if the model's coding of these responses is evidently worse than ours."""
    distinct = list({entry.text: entry for entry in entries}.values())[:_COMPARED]
    if len(distinct) < 3:
        return None
    their_scores, our_scores = (kept_together(distinct, coded) for coded in (theirs, ours))
    gaps = our_scores - their_scores
    is_clear = gaps.mean() > _STANDARD_ERRORS * gaps.std(ddof=1) / math.sqrt(len(gaps))
    if is_clear and their_scores.mean() < _FRACTION_OF_OURS * our_scores.mean():
        return (
            f"Of {len(distinct):,} responses, it puts {max(0, their_scores.mean()):.0%} more than "
            "chance would under a key point with the response most like them, against "
            f"{our_scores.mean():.0%} in the present coding."
        )
    # A sign test of the sides that the two codings reverse, against those that they share.
    pairs = [{theirs.sides.get(entry.id), ours.sides.get(entry.id)} for entry in distinct]
    opposite = pairs.count({"agree", "disagree"})
    same = pairs.count({"agree"}) + pairs.count({"disagree"})
    if opposite - same > _STANDARD_ERRORS * math.sqrt(opposite + same):
        return f"It reverses the side of {opposite:,} responses, and keeps that of only {same:,}."
    return None


def kept_together(entries: Sequence[Entry], coded: Coded) -> NDArray[np.float64]:
    """For each response: whether it shares a key point with the one most like it, less the chance.

    This needs no true labels. Labelling at random, putting all under one key point and labelling
    nothing each come to zero on average.
    """
    names = {name for entry in entries for name in coded.key_points.get(entry.id, ())}
    members = np.array(
        [[name in coded.key_points.get(entry.id, ()) for name in names] for entry in entries],
        np.float32,
    )
    together = members @ members.T > 0
    np.fill_diagonal(together, False)
    vectors = np.array([entry.annotation.vector for entry in entries])
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -np.inf)
    with_nearest = together[np.arange(len(entries)), cosines.argmax(axis=1)]
    return np.asarray(with_nearest - together.sum(axis=1) / (len(entries) - 1), np.float64)


def disputed(responses: Sequence[str], theirs: Coded, ours: Coded) -> list[str]:
    """Those whose side the model changes, or that it takes from the others of their key point.

    The two codings need have no key point in common, so each of ours stands for the one of the
    model's that at least half of its members now have.
    """
    members = defaultdict(list)
    for response, names in ours.key_points.items():
        for name in names:
            members[name].append(response)
    moved = set()
    for group in members.values():
        known = [response for response in group if response in theirs.key_points]
        counts = Counter(name for response in known for name in theirs.key_points[response])
        if not counts:
            continue
        [(counterpart, count)] = counts.most_common(1)
        if count >= max(2, len(known) / 2):
            moved |= {r for r in known if counterpart not in theirs.key_points[r]}
    both = theirs.sides.keys() & ours.sides.keys()
    moved |= {response for response in both if theirs.sides[response] != ours.sides[response]}
    return [response for response in responses if response in moved]
