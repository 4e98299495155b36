"""Low and high scorers: a rating as a breakdown of the open questions that stand beside it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reportgen.analysis.groups.rating_summary import bands, is_net_promoter, is_verdict
from reportgen.records.workshop import Breakdown, Question, Response, Traits, Workshop

_Who = tuple[str, Traits]  # a participant, in one wave


def with_scorers(workshop: Workshop, fewest: int) -> Workshop:
    """With one more breakdown for each such rating. `fewest` people make an end of its scale."""
    taken = {breakdown.question for breakdown in workshop.breakdowns}
    chosen: dict[str, dict[_Who, str]] = defaultdict(dict)
    for answer in workshop.answers:
        if answer.participant:  # whoever gave two different scores has none
            given = chosen[answer.question]
            who = answer.participant, answer.traits
            given[who] = answer.options[0] if given.get(who) in (None, answer.options[0]) else ""
    added: list[Breakdown] = []
    labels = []
    for rating, beside in _neighbours(workshop.questions).items():
        if rating.id not in taken and chosen[rating.id]:
            names = _names(rating, list(chosen[rating.id].values()), fewest)
            values = tuple(dict.fromkeys(names.values()))
            name = rating.text
            if any(name == other.name for other in (*workshop.breakdowns, *added)):
                name = f"{name} ({rating.id})"
            added.append(Breakdown(name, values, rating.id, True, tuple(beside)))
            labels.append({who: (names[s],) for who, s in chosen[rating.id].items() if s in names})
    if not added:
        return workshop

    def scored(response: Response) -> Response:
        who = response.participant or "", response.traits
        more = (
            found.get(who, ()) if response.question in breakdown.explains else ()
            for breakdown, found in zip(added, labels, strict=True)
        )
        return replace(response, traits=(*response.traits, *more))

    none = ((),) * len(added)
    return replace(
        workshop,
        breakdowns=(*workshop.breakdowns, *added),
        responses=tuple(map(scored, workshop.responses)),
        answers=tuple(replace(a, traits=a.traits + none) for a in workshop.answers),
    )


def _neighbours(questions: Sequence[Question]) -> dict[Question, list[str]]:
    """Each run of open questions takes the rating just before it and the one just after."""
    found: dict[Question, list[str]] = defaultdict(list)
    for before, run, after in _runs(questions):
        for rating in (*before, *after):
            if is_verdict(rating) and not rating.grid:
                found[rating] += [q.id for q in run if q.session == rating.session]
    return {rating: beside for rating, beside in found.items() if beside}


def _runs(questions: Sequence[Question]) -> Iterator[tuple[list[Question], ...]]:
    runs = [[], *(list(run) for _, run in groupby(questions, lambda q: q.kind == "open")), []]
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        if run[0].kind == "open":
            yield before[-1:], run, after[:1]


def _names(rating: Question, answers: Sequence[str], fewest: int) -> dict[str, str]:
    """By step. Where nearly all score high, the cut goes where it divides them most evenly."""
    steps, parts = rating.options, tuple(bands(rating).values())
    titles: Sequence[str] = ("Low", "Middle", "High")
    if is_net_promoter(rating):
        titles = ("Detractors", "Passives", "Promoters")

    def people(part: Sequence[str]) -> int:
        return sum(answer in part for answer in answers)

    if min(people(parts[0]), people(parts[2])) < fewest:
        cut = max(range(1, len(steps)), key=lambda n: min(people(steps[:n]), people(steps[n:])))
        titles, parts = ("Lower", "Higher"), (steps[:cut], steps[cut:])
    return {
        step: f"{title} ({_span(part)})"
        for title, part in zip(titles, parts, strict=True)
        for step in part
    }


def _span(steps: Sequence[str]) -> str:
    return f"{steps[0]} to {steps[-1]}" if len(steps) > 2 else " or ".join(steps)
