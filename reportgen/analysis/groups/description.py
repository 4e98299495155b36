"""What can be said of a breakdown by counting alone."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reportgen.analysis.groups.panels import TERMS, Panel
from reportgen.analysis.groups.rating_summary import Z, is_rating, is_verdict, summarise
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Comparison, Findings, Item, Poll, Sentiment, Share, Verdict
from reportgen.records.headcount import headcount
from reportgen.records.workshop import Breakdown, Question

# Opinion is polarised if the smaller side reaches all three of these.
_FEWEST_ON_A_SIDE = 3  # people
_SHARE_OF_EVERYONE = 0.2
_SHARE_OF_LARGER_SIDE = 0.5


def share(people: int, out_of: int) -> Share:
    """`people` of `out_of`, with Wilson's interval."""
    centre = (people + Z**2 / 2) / (out_of + Z**2)
    half = Z * math.sqrt(people * (out_of - people) / (out_of or 1) + Z**2 / 4) / (out_of + Z**2)
    low = 0.0 if people == 0 else centre - half
    high = 1.0 if people == out_of else centre + half
    return Share(people, out_of, low, high)


def describe(question: Question, panel: Panel, verdict: Verdict) -> Comparison:
    """Each value's share of each item, with no test behind it."""
    shares: dict[Item, dict[str, Share]] = {}
    scales = {}
    for (value, size), counts in zip(panel.sizes.items(), panel.counts.tolist(), strict=True):
        people = dict(zip(panel.items, counts, strict=True))
        for item in panel.items:
            if item.kind not in TERMS:
                shares.setdefault(item, {})[value] = share(people[item], size)
        if is_rating(question):
            by_step = {step: people[Item("choice", step)] for step in question.options}
            scales[value] = summarise(question, by_step)
    return Comparison(verdict, shares=shares, sizes=panel.sizes, scales=scales)


def describe_whole(whole: Findings, groups: Breakdown, entries: Sequence[Entry]) -> Findings:
    """With each group's share of the topics across all questions, counted in responses."""
    theirs = {g: {entry.key for entry in entries if g in entry.groups} for g in groups.values}
    sizes = {group: len(keys) for group, keys in theirs.items() if keys}
    shares = {
        Item("topic", topic.id): {
            group: share(len(theirs[group].intersection(topic.tally.members)), size)
            for group, size in sizes.items()
        }
        for topic in whole.topics.broad + whole.topics.topics
    }
    return replace(whole, comparisons=(Comparison("not_tested", shares=shares, sizes=sizes),))


def with_common_ground(comparison: Comparison, findings: Findings) -> Comparison:
    """With the topics that every group raised, and those that only one did."""
    if len(comparison.sizes) < 2:
        return comparison
    differing = {each.item for each in comparison.differences if each.kind == "topic"}
    lowest_shares, only = {}, {}
    for topic in findings.topics.broad + findings.topics.topics:
        lowest = min(each.low for each in comparison.shares[Item("topic", topic.id)].values())
        if lowest > 0 and topic.id not in differing:
            lowest_shares[topic.id] = lowest
        # Someone whose group is not shown may belong to another group, so they rule out "only".
        people, by_group = topic.tally.people, topic.tally.by_group
        if people > 1 and list(by_group.values()) == [people]:
            only[topic.id] = next(iter(by_group))
    common = sorted(lowest_shares, key=lambda topic: -lowest_shares[topic])
    return replace(comparison, common_ground=tuple(common), only=only)


def with_polarisation(
    comparison: Comparison,
    question: Question,
    findings: Findings,
    entries: Mapping[Key, Entry],
    sentiments: Mapping[Key, Sentiment],
) -> Comparison:
    """With what is polarised: by its rating or its sides if it has them, and else by its tone."""
    if findings.poll:
        return replace(comparison, divided=_is_rating_polarised(question, findings.poll))

    def are_polarised(members: Sequence[Key]) -> bool:
        """Somebody who leans both ways is on neither side."""
        by_leaning = defaultdict(set)
        for key in members:
            by_leaning[sentiments[key].stance or sentiments[key].tone].add(entries[key].person)
        in_favour = by_leaning["agree"] | by_leaning["positive"]
        against = by_leaning["disagree"] | by_leaning["negative"]
        everyone = headcount(entries[key] for key in members)
        return _is_polarised(len(in_favour - against), len(against - in_favour), everyone)

    divided = are_polarised(findings.tally.members)
    points = {point.id: point for point in findings.key_points}
    opposed: list[str] = []  # the first, and so the larger, of each pair
    their_topics: set[str | None] = set()
    for point in findings.key_points:
        opposite = points.get(point.opposes or "")
        if not opposite or opposite.id in opposed:
            continue
        one, other = point.tally.people, opposite.tally.people
        if _is_polarised(one, other, one + other):
            opposed.append(point.id)
            their_topics.update((point.topic, opposite.topic))
            divided |= _is_polarised(one, other, findings.tally.people)
    topics = findings.topics.broad + findings.topics.topics
    polarised = [t.id for t in topics if t.id in their_topics or are_polarised(t.tally.members)]
    return replace(comparison, polarised=tuple(polarised), opposed=tuple(opposed), divided=divided)


def _is_rating_polarised(question: Question, poll: Poll) -> bool:
    if not (poll.scale and is_verdict(question)):
        return False
    low, middle, high = ([poll.counts[step] for step in band] for band in poll.scale.bands.values())
    return has_two_peaks(low, middle, high) and _is_polarised(sum(low), sum(high), poll.scale.base)


def has_two_peaks(low: Sequence[int], middle: Sequence[int], high: Sequence[int]) -> bool:
    """Whether a step on each side of a scale has more people than its centre.

    Two large halves are not enough, since a bell curve has those too.
    """
    if not middle and min(len(low), len(high)) > 1:  # the two inner steps are then the centre
        low, middle, high = low[:-1], [low[-1], high[0]], high[1:]
    return min(max(low, default=0), max(high, default=0)) > max(middle, default=0)


def _is_polarised(one: int, other: int, everyone: int) -> bool:
    smaller, larger = sorted((one, other))
    return smaller >= max(
        _FEWEST_ON_A_SIDE, _SHARE_OF_EVERYONE * everyone, _SHARE_OF_LARGER_SIDE * larger
    )
