"""Comparing groups across a whole report, so that its chance of any false finding is 5%."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.groups.description import describe, group_sizes, share
from reportgen.analysis.groups.max_t import LEVEL, PValues, adjust
from reportgen.analysis.groups.panels import Panel, closed_panel, open_panel
from reportgen.analysis.groups.shuffling import Shuffled, shuffle
from reportgen.records import (
    Comparison,
    Difference,
    Entry,
    Findings,
    Key,
    Question,
    Sentiment,
    Vote,
)

_ENOUGH = 5  # "no clear difference" needs two groups of this many people


def compare(
    findings: Sequence[Findings],
    questions: Sequence[Question],
    entries: Sequence[Entry],
    votes: Sequence[Vote],
    sentiments: Mapping[Key, Sentiment],
    *,
    seed: int,
    test: bool = True,
) -> list[Comparison]:
    """One Comparison for each question's findings. Without `test`, counts and descriptions only."""
    by_key = {entry.key: entry for entry in entries}
    if len({group for found in findings for group in group_sizes(found)}) < 2:
        return [describe(found, by_key, sentiments, "no_groups") for found in findings]
    comparisons = [
        describe(found, by_key, sentiments, "too_few" if test else "not_tested")
        for found in findings
    ]
    places = _testable(findings) if test else []
    if not places:
        return comparisons

    asked = {question.id: question for question in questions}
    cast = defaultdict(list)
    for vote in votes:
        cast[vote.question].append(vote)
    panels = []
    for found in (findings[place] for place in places):
        if found.poll:
            question = asked[str(found.question)]
            panels.append(closed_panel(question, cast[question.id]))
        else:
            panels.append(open_panel(found, by_key, sentiments))

    shuffled = shuffle(panels, _shuffles(panels), seed)
    tested = zip(places, panels, shuffled, adjust(panels, shuffled), strict=True)
    for place, panel, statistics, p_values in tested:
        differences = _differences(findings[place].question, panel, statistics, p_values)
        comparisons[place] = _conclude(comparisons[place], panel, differences)
    return comparisons


def _testable(findings: Sequence[Findings]) -> list[int]:
    """The places of those on which the starkest possible split would count as a finding."""
    sizes = {place: list(group_sizes(found).values()) for place, found in enumerate(findings)}
    chances = sorted((_starkest(n), place) for place, n in sizes.items() if len(n) > 1)
    # As in Tarone's method, a question that is left out makes room for the others.
    while chances and chances[-1][0] * len(chances) > LEVEL:
        chances.pop()
    return sorted(place for _, place in chances)


def _starkest(sizes: Sequence[int]) -> float:
    """The chance that a shuffle leaves every group's people together."""
    same = sum(math.lgamma(sizes.count(size) + 1) for size in sorted(set(sizes)))
    within = sum(math.lgamma(size + 1) for size in sizes)
    return math.exp(same + within - math.lgamma(sum(sizes) + 1))


def _shuffles(panels: Sequence[Panel]) -> int:
    work = sum(len(panel.people) * len(panel.sizes) for panel in panels)
    return 3999 if work < 5_000 else 1999 if work < 500_000 else 999


def _differences(
    question: str | None, panel: Panel, shuffled: Shuffled, p_values: PValues
) -> list[Difference]:
    if p_values.overall > LEVEL:
        return []
    groups = list(panel.sizes)
    edges = np.cumsum([0, *panel.sizes.values()])
    found: list[tuple[float, float, Difference]] = []
    for column in np.flatnonzero((p_values.items <= LEVEL).any(axis=0)):
        kind, name = panel.items[column]
        counts = np.add.reduceat(panel.raised[:, column].astype(int), edges[:-1]).tolist()
        of_item = []
        for row in np.flatnonzero(p_values.items[:, column] <= LEVEL):
            size, p = panel.sizes[groups[row]], float(p_values.items[row, column])
            within = share(counts[row], size)
            rest = share(sum(counts) - counts[row], len(panel.people) - size)
            difference = Difference(question, kind, name, groups[row], p, within, rest)
            of_item.append((p, -round(float(shuffled.surprise[row, column]), 3), difference))
        # One group's excess is the others' shortfall, so a shortfall is stated only if clearer.
        excess = min((rank for _, rank, each in of_item if _is_excess(each)), default=0)
        found += [ranked for ranked in of_item if _is_excess(ranked[2]) or ranked[1] < excess]
    found.sort(key=lambda ranked: ranked[:2])
    overall = Difference(question, "overall", None, None, p_values.overall)
    return [overall, *_without_echoes([difference for _, _, difference in found])]


def _is_excess(difference: Difference) -> bool:
    within, rest = difference.within, difference.rest
    return bool(within and rest and within.people * rest.out_of > rest.people * within.out_of)


def _without_echoes(differences: Sequence[Difference]) -> list[Difference]:
    """Once "learning curve" is a finding for a group, "curve" is not another."""
    said = {
        (each.group, word)
        for each in differences
        if each.kind == "phrase"
        for word in str(each.item).lower().split()
    }
    return [
        each
        for each in differences
        if each.kind != "word" or (each.group, str(each.item).lower()) not in said
    ]


def _conclude(described: Comparison, panel: Panel, differences: list[Difference]) -> Comparison:
    if not differences:
        enough = sorted(panel.sizes.values())[-2] >= _ENOUGH
        return replace(described, verdict="no_clear_difference" if enough else "too_few")
    disputed = {each.item for each in differences if each.kind == "topic"}
    common = tuple(topic for topic in described.common_ground if topic not in disputed)
    return replace(
        described, verdict="differ", differences=tuple(differences), common_ground=common
    )
