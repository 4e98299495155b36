"""Counting the answers to a closed question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from reportgen.analysis.groups.rating_summary import is_rating, summarise
from reportgen.records.entries import Vote
from reportgen.records.findings import Poll
from reportgen.records.workshop import Question, Workshop


def every_vote(workshop: Workshop) -> Iterator[Vote]:
    """For the analyst, with even the smallest values named. A person counts once in each wave."""
    waves = [place for place, breakdown in enumerate(workshop.breakdowns) if breakdown.is_wave]
    for answer in workshop.answers:
        person = " ".join([answer.person, *(w for place in waves for w in answer.traits[place])])
        yield Vote(answer.question, person, answer.traits, answer.options, ranking=answer.ranking)


def count_polls(questions: Iterable[Question], votes: Iterable[Vote]) -> dict[str, Poll]:
    cast: dict[str, list[Vote]] = defaultdict(list)
    for vote in votes:
        cast[vote.question].append(vote)
    return {q.id: count_votes(q, cast[q.id]) for q in questions if q.kind != "open"}


def count_votes(question: Question, votes: Sequence[Vote]) -> Poll:
    """Each person counts once for each option that they chose. Unlisted options come last."""
    chosen = {(vote.person, vote.traits[0], option) for vote in votes for option in vote.options}
    listed = (*question.options, *question.off_scale)
    options = [*listed, *sorted({option for _, _, option in chosen}.difference(listed))]
    ticks = Counter(option for _, option in {(person, option) for person, _, option in chosen})
    counts = {option: ticks[option] for option in options}
    cells = Counter((group, option) for _, groups, option in chosen for group in groups)
    voters = {(vote.person, vote.traits[0]) for vote in votes}
    sizes = dict(sorted(Counter(group for _, groups in voters for group in groups).items()))
    return Poll(
        people=len({person for person, _ in voters}),
        counts=counts,
        people_by_group=sizes,
        by_group={group: {option: cells[group, option] for option in options} for group in sizes},
        scale=summarise(question, counts) if is_rating(question) else None,
        mean_ranks=_mean_ranks(options, votes) if question.kind == "ranking" else None,
    )


def _mean_ranks(options: Sequence[str], votes: Iterable[Vote]) -> dict[str, float]:
    places = defaultdict(list)
    for ranking in {vote.person: vote.ranking for vote in votes}.values():
        for place, option in enumerate(ranking, 1):
            places[option].append(place)
    return {option: fmean(places[option]) for option in options if places[option]}
