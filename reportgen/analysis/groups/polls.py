"""Counting the answers to a closed question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from reportgen.analysis.groups.rating_summary import is_rating, summarise
from reportgen.records.entries import Vote, by_question
from reportgen.records.findings import Poll
from reportgen.records.headcount import count_people
from reportgen.records.workshop import Question, Workshop


def every_vote(workshop: Workshop) -> Iterator[Vote]:
    """For the analyst, with even the smallest values named. A person counts once in each wave."""
    waves = [place for place, breakdown in enumerate(workshop.breakdowns) if breakdown.is_wave]
    for answer in workshop.answers:
        person = " ".join([answer.person, *(w for place in waves for w in answer.traits[place])])
        yield Vote(answer.question, person, answer.traits, answer.options, ranking=answer.ranking)


def count_polls(questions: Iterable[Question], votes: Iterable[Vote]) -> dict[str, Poll]:
    cast = by_question(votes)
    return {q.id: count_votes(q, cast[q.id]) for q in questions if q.kind != "open"}


def count_votes(question: Question, votes: Sequence[Vote]) -> Poll:
    """Each person counts once for each option that they chose. Unlisted options come last."""
    ticks = count_people((vote.person, vote.options) for vote in votes).by_value
    listed = (*question.options, *question.off_scale)
    options = [*listed, *(option for option in ticks if option not in listed)]
    counts = {option: ticks.get(option, 0) for option in options}
    voters = count_people((vote.person, vote.traits[0]) for vote in votes)

    def counts_in(group: str) -> dict[str, int]:
        theirs = count_people((v.person, v.options) for v in votes if group in v.traits[0])
        return {option: theirs.by_value.get(option, 0) for option in options}

    return Poll(
        people=voters.people,
        counts=counts,
        people_by_group=voters.by_value,
        by_group={group: counts_in(group) for group in voters.by_value},
        scale=summarise(question, counts) if is_rating(question) else None,
        mean_ranks=_mean_ranks(options, votes) if question.kind == "ranking" else None,
    )


def _mean_ranks(options: Sequence[str], votes: Iterable[Vote]) -> dict[str, float]:
    places = defaultdict(list)
    for ranking in {vote.person: vote.ranking for vote in votes}.values():
        for place, option in enumerate(ranking, 1):
            places[option].append(place)
    return {option: fmean(places[option]) for option in options if places[option]}
