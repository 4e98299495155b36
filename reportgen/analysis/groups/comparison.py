"""Comparing groups across a whole report, so that its chance of any false finding is 5%."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reportgen.analysis.groups.description import describe, group_sizes
from reportgen.analysis.groups.max_t import LEVEL, adjust
from reportgen.analysis.groups.panels import Panel, closed_panel, open_panel
from reportgen.analysis.groups.shuffling import shuffle
from reportgen.analysis.groups.stated_differences import differences
from reportgen.records.entries import Entry, Key, Vote
from reportgen.records.findings import Comparison, Difference, Findings, Sentiment
from reportgen.records.workshop import Question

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
        stated = differences(findings[place].question, panel, statistics.surprise, p_values)
        comparisons[place] = _conclude(comparisons[place], panel, stated)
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


def _conclude(described: Comparison, panel: Panel, stated: list[Difference]) -> Comparison:
    if not stated:
        enough = sorted(panel.sizes.values())[-2] >= _ENOUGH
        return replace(described, verdict="no_clear_difference" if enough else "too_few")
    disputed = {each.item for each in stated if each.kind == "topic"}
    common = tuple(topic for topic in described.common_ground if topic not in disputed)
    return replace(described, verdict="differ", differences=tuple(stated), common_ground=common)
