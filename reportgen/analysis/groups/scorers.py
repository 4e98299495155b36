"""Low and high scorers: a rating as a breakdown of the open questions that stand beside it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from reportgen.analysis.groups.rating_summary import bands, is_net_promoter, is_verdict
from reportgen.records.workshop import Answer, Breakdown, Question, Response, Traits, Workshop

_Who = tuple[str, Traits]  # a participant's id and traits, which differ from wave to wave


def with_scorers(workshop: Workshop, fewest: int) -> Workshop:
    """With one more breakdown for each such rating. An end of its scale needs `fewest` people."""
    already_breakdowns = {breakdown.question for breakdown in workshop.breakdowns}
    scores = _scores(workshop.answers)
    added: list[Breakdown] = []
    values_of: list[dict[_Who, tuple[str]]] = []  # for each of those, each person's value
    for rating, beside in _open_questions_beside(workshop.questions).items():
        given = scores[rating.id]
        if rating.id in already_breakdowns or not given:
            continue
        band_of = _band_names(rating, list(given.values()), fewest)
        name = rating.text
        if any(name == other.name for other in (*workshop.breakdowns, *added)):
            name = f"{name} ({rating.id})"
        values = tuple(dict.fromkeys(band_of.values()))
        added.append(Breakdown(name, values, rating.id, ordered=True, explains=tuple(beside)))
        values_of.append({who: (band_of[step],) for who, step in given.items() if step in band_of})
    if not added:
        return workshop

    def with_bands(response: Response) -> Response:
        who = response.participant or "", response.traits
        more = (
            values.get(who, ()) if response.question in breakdown.explains else ()
            for breakdown, values in zip(added, values_of, strict=True)
        )
        return replace(response, traits=(*response.traits, *more))

    unknown = ((),) * len(added)  # closed questions are not compared by them
    return replace(
        workshop,
        breakdowns=(*workshop.breakdowns, *added),
        responses=tuple(map(with_bands, workshop.responses)),
        answers=tuple(replace(a, traits=a.traits + unknown) for a in workshop.answers),
    )


def _scores(answers: Sequence[Answer]) -> defaultdict[str, dict[_Who, str]]:
    """By question, the step that each known person chose, or "" if they gave two."""
    scores: defaultdict[str, dict[_Who, str]] = defaultdict(dict)
    for answer in answers:
        if answer.participant:
            who, step = (answer.participant, answer.traits), answer.options[0]
            if scores[answer.question].setdefault(who, step) != step:
                scores[answer.question][who] = ""
    return scores


def _open_questions_beside(questions: Sequence[Question]) -> dict[Question, list[str]]:
    """For each rating, the ids of the runs of open questions just before it and just after."""
    runs = [list(run) for _, run in groupby(questions, lambda question: question.kind == "open")]
    found: dict[Question, list[str]] = defaultdict(list)
    for earlier, later in pairwise(runs):
        rating, run = (later[0], earlier) if earlier[0].kind == "open" else (earlier[-1], later)
        if is_verdict(rating) and not rating.grid:
            found[rating] += [q.id for q in run if q.session == rating.session]
    return {rating: beside for rating, beside in found.items() if beside}


def _band_names(rating: Question, scores: Sequence[str], fewest: int) -> dict[str, str]:
    """For each step, the name of its band, such as "Low (1 or 2)".

    If an end has too few people, the scale is cut in two where that divides them most evenly.
    """
    steps, parts = rating.options, tuple(bands(rating).values())
    titles: Sequence[str] = ("Low", "Middle", "High")
    if is_net_promoter(rating):
        titles = ("Detractors", "Passives", "Promoters")

    def people(part: Sequence[str]) -> int:
        return sum(score in part for score in scores)

    if min(people(parts[0]), people(parts[-1])) < fewest:
        cut = max(range(1, len(steps)), key=lambda n: min(people(steps[:n]), people(steps[n:])))
        titles, parts = ("Lower", "Higher"), (steps[:cut], steps[cut:])
    return {
        step: f"{title} ({_span(part)})"
        for title, part in zip(titles, parts, strict=True)
        for step in part
    }


def _span(steps: Sequence[str]) -> str:
    return f"{steps[0]} to {steps[-1]}" if len(steps) > 2 else " or ".join(steps)
