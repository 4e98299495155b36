"""Counting the answers to a closed question."""

from collections import Counter
from collections.abc import Sequence

from reportgen.records.entries import Vote
from reportgen.records.findings import Poll
from reportgen.records.workshop import Question


def count_votes(question: Question, votes: Sequence[Vote]) -> Poll:
    """Each person counts once for each option that they chose. Unlisted options come last."""
    votes = [vote for vote in votes if vote.question == question.id]
    chosen = {
        (vote.person, next(iter(vote.traits[0]), None), option)
        for vote in votes
        for option in vote.options
    }
    unlisted = sorted({option for _, _, option in chosen}.difference(question.options))
    options = [*question.options, *unlisted]
    counts = Counter(option for _, option in {(person, option) for person, _, option in chosen})
    cells = Counter((group, option) for _, group, option in chosen)
    voters = {(vote.person, next(iter(vote.traits[0]), None)) for vote in votes}
    sizes = dict(sorted(Counter(group for _, group in voters if group is not None).items()))
    return Poll(
        people=len({person for person, _ in voters}),
        counts={option: counts[option] for option in options},
        people_by_group=sizes,
        by_group={group: {option: cells[group, option] for option in options} for group in sizes},
    )
