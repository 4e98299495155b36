"""A rating's ends, its mean and its net promoter score."""

import math
from collections.abc import Mapping

from reportgen.language.question_roles import asks_to_recommend
from reportgen.records.findings import Band, Estimate, Scale
from reportgen.records.workshop import Question

Z = 1.959964  # for a 95% interval


def is_rating(question: Question) -> bool:
    return question.kind == "rating" and len(question.options) > 1


def is_verdict(question: Question) -> bool:
    """Whether it runs from against to for, as "How often?" does not."""
    return is_rating(question) and bool(question.numbers or question.sides)


def is_net_promoter(question: Question) -> bool:
    """Whether it asks how likely one is to recommend something, from 0 to 10.

    An export shows only the steps that were chosen, so 0 and 10 may be missing.
    """
    steps = set(question.numbers)
    return (
        steps <= set(range(11)) and max(steps, default=0) > 7 and asks_to_recommend(question.text)
    )


def bands(question: Question) -> dict[Band, tuple[str, ...]]:
    """The halves of the scale; or detractors, passives and promoters."""
    steps = question.options
    low, middle, high = question.halves
    if is_net_promoter(question):
        seven, nine = (sum(number < cut for number in question.numbers) for cut in (7, 9))
        low, middle, high = steps[:seven], steps[seven:nine], steps[nine:]
    return {"low": low, "middle": middle, "high": high}


def summarise(question: Question, counts: Mapping[str, int]) -> Scale:
    """`counts` has the people who chose each step."""
    base, parts = sum(counts[step] for step in question.options), bands(question)
    if not base or not question.numbers:
        return Scale(base, parts)
    steps = zip(question.options, question.numbers, strict=True)
    mean = math.fsum(counts[step] * number for step, number in steps) / base
    low, high = (sum(counts[step] for step in parts[end]) for end in ("low", "high"))
    return Scale(
        base, parts, mean, net_promoter(high, low, base) if is_net_promoter(question) else None
    )


def net_promoter(promoters: int, detractors: int, people: int) -> Estimate:
    """The score with its adjusted Wald interval.

    Three people are added, of whom 0.75 are promoters and 0.75 detractors. Without them the
    interval would have no width where everybody agrees.
    """
    up, down = ((count + 0.75) / (people + 3) for count in (promoters, detractors))
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (people + 3))
    score = (promoters - detractors) / people
    low, high = max(-1, up - down - half), min(1, up - down + half)
    return Estimate(100 * score, 100 * min(low, score), 100 * max(high, score))
