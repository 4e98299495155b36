"""What can be said of the groups by counting alone."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal

from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Comparison, Findings, Sentiment, Share

_Z = 1.959964  # for a 95% interval
_SIDE_PEOPLE = 3  # each side of a polarised topic has this many people,
_SIDE_SHARE = 0.25  # and this share of all who raised it


def share(people: int, out_of: int) -> Share:
    """`people` of `out_of`, with Wilson's interval."""
    centre = (people + _Z**2 / 2) / (out_of + _Z**2)
    half = _Z * math.sqrt(people * (out_of - people) / out_of + _Z**2 / 4) / (out_of + _Z**2)
    low = 0.0 if people == 0 else centre - half
    return Share(people, out_of, low, 1.0 if people == out_of else centre + half)


def group_sizes(findings: Findings) -> Mapping[str, int]:
    """How many people of each named group answered."""
    return findings.poll.people_by_group if findings.poll else findings.tally.by_group


def describe(
    findings: Findings,
    entries: Mapping[Key, Entry],
    sentiments: Mapping[Key, Sentiment],
    verdict: Literal["too_few", "no_groups", "not_tested"],
) -> Comparison:
    """A comparison with no test behind it."""
    sizes = group_sizes(findings)
    if poll := findings.poll:
        shares = {
            option: {group: share(poll.by_group[group][option], n) for group, n in sizes.items()}
            for option in poll.counts
        }
        return Comparison(verdict, (), shares)

    def split(members: Iterable[Key]) -> bool:
        return _polarised([(entries[key].person, sentiments[key].tone) for key in members])

    topics = (*findings.topics.broad, *findings.topics.topics)
    shares = {
        topic.id: {
            group: share(topic.tally.by_group.get(group, 0), n) for group, n in sizes.items()
        }
        for topic in topics
    }
    compared = topics if len(sizes) > 1 else ()
    common = [topic.id for topic in compared if topic.tally.by_group.keys() >= sizes.keys()]
    common.sort(key=lambda topic: -min(part.low for part in shares[topic].values()))
    # Someone whose group is not shown may belong to another group, so they rule out "only".
    only = {
        topic.id: group
        for topic in compared
        for group, people in topic.tally.by_group.items()
        if people == topic.tally.people > 1
    }
    polarised = tuple(topic.id for topic in topics if split(topic.tally.members))
    return Comparison(
        verdict, (), shares, tuple(common), only, polarised, split(findings.tally.members)
    )


def _polarised(voices: list[tuple[str, str]]) -> bool:
    """Whether many people only praise and many others only criticise."""
    praise = {person for person, tone in voices if tone == "positive"}
    criticism = {person for person, tone in voices if tone == "negative"}
    smaller = min(len(praise - criticism), len(criticism - praise))
    return smaller >= max(_SIDE_PEOPLE, _SIDE_SHARE * len({person for person, _ in voices}))
