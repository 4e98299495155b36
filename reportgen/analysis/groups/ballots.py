"""Where each response stands after the votes on it."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from reportgen.analysis.groups.description import share
from reportgen.records.entries import Ballot, Entry, Key
from reportgen.records.findings import Findings, KeyPoint, Reception, Share, Standing, Topic
from reportgen.records.workshop import AGREE, DISAGREE, PASS, Participant, Votes

_EVEN = 0.3, 0.7  # the shares between which a vote's whole interval lies, if it splits the room


def receptions(
    ballots: Sequence[Ballot], voters: Sequence[Participant], differing: Container[Key]
) -> tuple[Reception, ...]:
    """`differing` are the responses on which a test found the groups to differ.

    Each rule is about an interval, so a statement that few saw cannot pass on a lucky start.
    """
    groups = {group for ballot in ballots for group in ballot.groups}
    ranked = []
    for ballot in ballots:
        by_group = _by_group(ballot, voters)
        standing, clarity = _judge(ballot.votes, by_group, len(groups), ballot.key in differing)
        found = Reception(ballot.key, ballot.votes, by_group, standing)
        ranked.append(((get_args(Standing).index(standing), -clarity), found))
    return tuple(found for _, found in sorted(ranked, key=lambda pair: pair[0]))


def _by_group(ballot: Ballot, voters: Sequence[Participant]) -> dict[str, Votes]:
    cast = zip(voters, ballot.cast, strict=False)
    votes = Counter((group, vote) for voter, vote in cast if vote for group in voter.traits[0])
    return {g: Votes(votes[g, AGREE], votes[g, DISAGREE], votes[g, PASS]) for g in ballot.groups}


def _judge(
    votes: Votes, by_group: Mapping[str, Votes], groups: int, differs: bool
) -> tuple[Standing, float]:
    if votes.disagree is None:
        return "upvoted", votes.agree
    overall, each = _support(votes), [_support(theirs) for theirs in by_group.values()]
    minority = min(votes.agree, votes.disagree)
    if differs and each:
        leads = [2 * part.people - part.out_of for part in each]
        if max(leads) > 0 > min(leads):
            return "divisive", minority  # so a handful against a crowd comes last
    if len(each) == groups and all(part.low > 0.5 for part in (overall, *each)):
        return "accepted", min(_agreement(theirs).low for theirs in (votes, *by_group.values()))
    if overall.low > 0.5:
        return "backed", _agreement(votes).low
    if overall.high < 0.5:
        return "rejected", -overall.high
    if _EVEN[0] < overall.low and overall.high < _EVEN[1]:
        return "split", minority
    return "unsettled", _agreement(votes).low


def _support(votes: Votes) -> Share:
    """Among those who took a side."""
    return share(votes.agree, votes.agree + (votes.disagree or 0))


def _agreement(votes: Votes) -> Share:
    """Among all who saw it."""
    return share(votes.agree, votes.agree + (votes.disagree or 0) + (votes.passed or 0))


def speaking_for(findings: Findings, entries: Sequence[Entry]) -> Findings:
    """With no key point worded from a response that lost its vote, and no topic quoting one."""
    lost = {found.key for found in findings.receptions if found.lost}
    if not lost:
        return findings
    merit = {found.key: _agreement(found.votes).low for found in findings.receptions}
    texts = {entry.key: entry.text for entry in entries}

    def reworded() -> Iterator[KeyPoint]:
        for point in findings.key_points:
            others = [key for key in point.tally.members if key not in lost]
            if point.source in lost and others:
                source = max(others, key=lambda key: merit.get(key, 0))
                point = replace(
                    point, source=source, text=texts[source][slice(*point.spans[source])]
                )
            yield point

    def quoting(topics: Sequence[Topic]) -> tuple[Topic, ...]:
        return tuple(
            replace(t, quotes=tuple(q for q in t.quotes if q.key not in lost)) for t in topics
        )

    topics = findings.topics
    topics = replace(topics, topics=quoting(topics.topics), broad=quoting(topics.broad))
    return replace(findings, topics=topics, key_points=tuple(reworded()))
