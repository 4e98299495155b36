"""Where each response stands after the votes that others cast on it, as in Polis."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from reportgen.analysis.groups.description import share
from reportgen.records.entries import Ballot, Entry, Key
from reportgen.records.findings import Findings, KeyPoint, Reception, Share, Standing, Topic
from reportgen.records.workshop import AGREE, DISAGREE, PASS, Participant, Votes

# A vote splits the room if the whole interval of its support lies between these.
_SPLIT_LOW, _SPLIT_HIGH = 0.3, 0.7


def receptions(
    ballots: Sequence[Ballot], voters: Sequence[Participant], differing: Container[Key]
) -> tuple[Reception, ...]:
    """By standing, the clearest of each first. On `differing`, a test found the groups to differ.

    Each rule is about an interval, so a statement that few saw cannot pass on a lucky start.
    """
    groups = {group for ballot in ballots for group in ballot.groups}
    found, order = [], {}
    for ballot in ballots:
        by_group = _by_group(ballot, voters)
        standing, clarity = _standing(ballot.votes, by_group, len(groups), ballot.key in differing)
        found.append(Reception(ballot.key, ballot.votes, by_group, standing))
        order[ballot.key] = get_args(Standing).index(standing), -clarity
    return tuple(sorted(found, key=lambda reception: order[reception.key]))


def _by_group(ballot: Ballot, voters: Sequence[Participant]) -> dict[str, Votes]:
    cast = zip(voters, ballot.cast, strict=False)
    votes = Counter((group, vote) for voter, vote in cast if vote for group in voter.traits[0])
    return {g: Votes(votes[g, AGREE], votes[g, DISAGREE], votes[g, PASS]) for g in ballot.groups}


def _standing(
    votes: Votes, by_group: Mapping[str, Votes], group_count: int, groups_differ: bool
) -> tuple[Standing, float]:
    """The standing, and a number that is greater for a clearer case of it."""
    if votes.disagree is None:
        return "upvoted", votes.agree
    overall = _support(votes)
    in_groups = [_support(theirs) for theirs in by_group.values()]
    minority = min(votes.agree, votes.disagree)  # so a handful against a crowd comes last
    some_are_for = any(group.people > group.out_of / 2 for group in in_groups)
    some_are_against = any(group.people < group.out_of / 2 for group in in_groups)
    if groups_differ and some_are_for and some_are_against:
        return "divisive", minority
    if len(in_groups) == group_count and all(each.low > 0.5 for each in (overall, *in_groups)):
        return "accepted", min(_agreement(theirs).low for theirs in (votes, *by_group.values()))
    if overall.low > 0.5:
        return "backed", _agreement(votes).low
    if overall.high < 0.5:
        return "rejected", -overall.high
    if overall.low > _SPLIT_LOW and overall.high < _SPLIT_HIGH:
        return "split", minority
    return "unsettled", _agreement(votes).low


def _support(votes: Votes) -> Share:
    """The share who agreed, of those who took a side."""
    return share(votes.agree, votes.agree + (votes.disagree or 0))


def _agreement(votes: Votes) -> Share:
    """The share who agreed, of all who saw it."""
    return share(votes.agree, votes.agree + (votes.disagree or 0) + (votes.passed or 0))


def without_outvoted_quotes(findings: Findings, entries: Sequence[Entry]) -> Findings:
    """With no key point worded from a response that lost its vote, and no topic quoting one."""
    lost = {found.key for found in findings.receptions if found.lost}
    if not lost:
        return findings
    agreement = {found.key: _agreement(found.votes).low for found in findings.receptions}
    texts = {entry.key: entry.text for entry in entries}

    def reworded(point: KeyPoint) -> KeyPoint:
        others = [key for key in point.tally.members if key not in lost]
        if point.source not in lost or not others:
            return point
        source = max(others, key=lambda key: agreement.get(key, 0))
        start, end = point.spans[source]
        return replace(point, source=source, text=texts[source][start:end])

    def requoted(topic: Topic) -> Topic:
        return replace(topic, quotes=tuple(q for q in topic.quotes if q.key not in lost))

    topics = replace(
        findings.topics,
        topics=tuple(map(requoted, findings.topics.topics)),
        broad=tuple(map(requoted, findings.topics.broad)),
    )
    return replace(findings, topics=topics, key_points=tuple(map(reworded, findings.key_points)))
