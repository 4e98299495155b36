"""Putting each key point under one topic, so that all who make it are counted in that topic."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from reportgen.analysis.arrays import OTHER
from reportgen.analysis.coding.topics.assignment import Assignment, Draft
from reportgen.records.entries import Entry, Span
from reportgen.records.findings import KeyPoint


def nest(
    assignment: Assignment,
    entries: Sequence[Entry],
    key_points: Sequence[KeyPoint],
    listed: Mapping[str, int],
    decided: Collection[int],
    fewest: int | None,
) -> tuple[Assignment, list[int]]:
    """With each key point's topic: the one `listed` for its id, or that of most of its remarks.

    One that is about none of the topics gets its own, if it has the `fewest` responses for that.
    """
    rows = {entry.key: row for row, entry in enumerate(entries)}
    drafts, topics = list(assignment.drafts), [dict(its) for its in assignment.topics]
    homes, claimed = [], set()
    for point in key_points:
        spans = {rows[key]: span for key, span in point.spans.items()}
        movable = [row for row in spans if row not in assignment.settled]
        if point.id in listed:  # then the file itself says that they have this topic
            movable = [row for row in spans if row not in decided]
        home = listed.get(point.id, _commonest(assignment, spans))
        if home == OTHER and fewest and point.id not in listed and len(movable) >= fewest:
            home = len(drafts)
            drafts.append(Draft())
        homes.append(home)
        for row in movable if home != OTHER else ():
            former = _topic_at(assignment.topics[row], spans[row])
            if home not in topics[row]:
                is_loose = row not in assignment.firm and row not in assignment.settled
                yields = is_loose and (row, former) not in claimed
                topics[row] = _with_topic(
                    topics[row], home, spans[row], former if yields else OTHER
                )
            claimed.add((row, home))
    return replace(assignment, drafts=drafts, topics=topics), homes


def _commonest(assignment: Assignment, spans: Mapping[int, Span]) -> int:
    """It takes half of the remarks to have a topic at all."""
    votes: Counter[int] = Counter()
    for row, span in spans.items():
        topics = assignment.topics[row]
        if row in assignment.settled:  # where in it each topic lies is then only a guess
            votes.update(topics.keys())
        elif (topic := _topic_at(topics, span)) != OTHER:
            votes[topic] += 1
        elif len(topics) == 1:  # another of its remarks is cited for the same topic
            votes.update(topics.keys())
    return votes.most_common(1)[0][0] if 2 * votes.total() >= len(spans) else OTHER


def _topic_at(topics: Mapping[int, Span], span: Span) -> int:
    return next((topic for topic, its in topics.items() if its == span), OTHER)


def _with_topic(topics: Mapping[int, Span], new: int, span: Span, former: int) -> dict[int, Span]:
    """`new` takes the place of `former`, if the response has that, or else comes last."""
    return {new if topic == former else topic: its for topic, its in topics.items()} | {new: span}
