"""What can be said of a breakdown by counting alone."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from reportgen.analysis.groups.panels import TERMS, Panel
from reportgen.analysis.groups.rating_summary import Z, is_rating, is_verdict, summarise
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Comparison, Findings, Item, Sentiment, Share, Verdict
from reportgen.records.workshop import Breakdown, Question

_SIDE_PEOPLE = 3  # the smaller side of a divided question has this many people,
_SIDE_SHARE = 0.2  # this share of all who answered,
_SIDE_RATIO = 0.5  # and this much of the larger side


def share(people: int, out_of: int) -> Share:
    """`people` of `out_of`, with Wilson's interval."""
    centre = (people + Z**2 / 2) / (out_of + Z**2)
    half = Z * math.sqrt(people * (out_of - people) / (out_of or 1) + Z**2 / 4) / (out_of + Z**2)
    low = 0.0 if people == 0 else centre - half
    return Share(people, out_of, low, 1.0 if people == out_of else centre + half)


def describe(question: Question, panel: Panel, verdict: Verdict) -> Comparison:
    """A comparison with no test behind it."""
    sizes = panel.sizes
    shares = {
        item: {
            value: share(n, size) for n, (value, size) in zip(counts, sizes.items(), strict=True)
        }
        for item, counts in zip(panel.items, panel.counts.T.tolist(), strict=True)
        if sizes and item.kind not in TERMS
    }
    scales = {
        value: summarise(
            question, {o: shares[Item("choice", o)][value].people for o in question.options}
        )
        for value in (sizes if is_rating(question) else ())
    }
    return Comparison(verdict, shares=shares, sizes=sizes, scales=scales)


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
    topics = findings.topics.broad + findings.topics.topics if len(comparison.sizes) > 1 else ()
    disputed = {each.item for each in comparison.differences if each.kind == "topic"}
    least = {
        t.id: min(s.low for s in comparison.shares[Item("topic", t.id)].values()) for t in topics
    }
    common = [topic for topic, low in least.items() if low and topic not in disputed]
    # Someone whose group is not shown may belong to another group, so they rule out "only".
    only = {
        topic.id: group
        for topic in topics
        for group, people in topic.tally.by_group.items()
        if people == topic.tally.people == sum(topic.tally.by_group.values()) > 1
    }
    ranked = tuple(sorted(common, key=lambda topic: -least[topic]))
    return replace(comparison, common_ground=ranked, only=only)


def with_divisions(
    comparison: Comparison,
    question: Question,
    findings: Findings,
    entries: Mapping[Key, Entry],
    sentiments: Mapping[Key, Sentiment],
) -> Comparison:
    """With what is polarised: by its rating or its sides if it has them, and else by its tone."""
    if poll := findings.poll:
        if not (poll.scale and is_verdict(question)):
            return comparison
        low, high = (sum(poll.counts[s] for s in poll.scale.bands[end]) for end in ("low", "high"))
        two_peaks = has_two_peaks(
            *([poll.counts[s] for s in part] for part in poll.scale.bands.values())
        )
        return replace(comparison, divided=two_peaks and _divided(low, high, poll.scale.base))

    def split(members: Iterable[Key]) -> bool:
        leanings = [
            (entries[key].person, sentiments[key].stance or sentiments[key].tone) for key in members
        ]
        towards = {person for person, leaning in leanings if leaning in ("agree", "positive")}
        against = {person for person, leaning in leanings if leaning in ("disagree", "negative")}
        return _divided(len(towards - against), len(against - towards), len(dict(leanings)))

    points = {point.id: point for point in findings.key_points}
    opposed, divided = {}, split(findings.tally.members)
    for point in findings.key_points:
        if (other := points.get(point.opposes or "")) and other.id not in opposed:
            sides = point.tally.people, other.tally.people
            if _divided(*sides, sum(sides)):
                opposed[point.id] = {point.topic, other.topic}
                divided |= _divided(*sides, findings.tally.people)
    disputed = set().union(*opposed.values())
    topics = findings.topics.broad + findings.topics.topics
    polarised = tuple(t.id for t in topics if t.id in disputed or split(t.tally.members))
    return replace(comparison, polarised=polarised, opposed=tuple(opposed), divided=divided)


def has_two_peaks(low: Sequence[int], middle: Sequence[int], high: Sequence[int]) -> bool:
    """Whether a step on each side of a scale outdoes its centre. A bell has two halves as well."""
    if not middle and min(len(low), len(high)) > 1:
        low, middle, high = low[:-1], [low[-1], high[0]], high[1:]
    return min(max(low, default=0), max(high, default=0)) > max(middle, default=0)


def _divided(one: int, other: int, everyone: int) -> bool:
    fewer, more = sorted((one, other))
    return fewer >= max(_SIDE_PEOPLE, _SIDE_SHARE * everyone, _SIDE_RATIO * more)
