"""How much each question has to tell a reader: how many answered, and how much they said."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from reportgen.language.question_roles import is_a_check
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope

_SAMPLE = 500  # responses, whose order favours nobody
_FULL_ANSWER = 8  # words
_SHORT_ANSWER = 6
_ROUTINE = 0.75  # of short answers are the same one
_FEWEST_FOR_ROUTINE = 10


class Interest(NamedTuple):
    substance: float  # of a typical answer, from 0 to 1
    background: bool  # it checks or describes people, and asks for no opinion


def interest(scope: Scope) -> Interest:
    if not scope.people or not scope.question:
        return Interest(0, False)
    substance, routine, factual = _closed(scope) if scope.closed else _open(scope)
    divides = any(by.record.question == scope.id and not by.is_score for by in scope.breakdowns)
    describes = divides or (factual and scope.question.personal)
    routine &= scope.people >= _FEWEST_FOR_ROUTINE
    return Interest(substance, routine or describes or is_a_check(scope.title))


def ranked(scopes: Iterable[Scope]) -> list[Scope]:
    """Those that were answered, the most telling first."""
    found = {scope: interest(scope) for scope in scopes if scope.people}
    return sorted(found, key=lambda s: (found[s].background, -s.people * found[s].substance))


def telling(scopes: Iterable[Scope]) -> list[Scope]:
    """As `ranked`, without those that only check or describe people, unless they all do."""
    answered = ranked(scopes)
    return [scope for scope in answered if not interest(scope).background] or answered


def has_result(outline: Outline, scope: Scope) -> bool:
    """Whether its answers have something in common that is firm enough for a summary."""
    if scope.closed or scope.is_proposal or scope.receptions:
        return True
    ids = [point.id for point in scope.points.values()] + [topic.id for topic in scope.sound]
    return not outline.hidden_or_weak.issuperset(ids)


def is_verdict(scope: Scope) -> bool:
    """Whether it is an overall rating, such as one that divides low scorers from high."""
    if scope.scale and scope.scale.net_promoter:
        return True
    return any(by.is_score and by.record.question == scope.id for by in scope.breakdowns)


def is_numbered(scope: Scope) -> bool:
    """Marks out of five or ten are likelier to be an overall verdict than "Too long" is."""
    return bool(scope.question and scope.question.numbers)


def _open(scope: Scope) -> tuple[float, bool, bool]:
    """Its substance, whether the answers are routine, and whether they could be mere facts."""
    members = scope.everyone.members
    answers = [scope.responses[key].text.casefold().strip(" .!") for key in members[:_SAMPLE]]
    words = fmean(min(len(answer.split()), 2 * _FULL_ANSWER) for answer in answers)
    usual = max(Counter(answers).values())
    short = words <= _SHORT_ANSWER and not scope.is_proposal
    each = words * len(members) / scope.people
    return each / (each + _FULL_ANSWER), short and usual >= _ROUTINE * len(answers), short


def _closed(scope: Scope) -> tuple[float, bool, bool]:
    """A judgement tells more than a choice, and either tells more where people part.

    None tells as much as a full sentence from each person, whose substance is a half.
    """
    if scale := scope.scale:
        parted = 1 - max(map(scope.in_band, scale.bands)) / scale.base
        if scale.net_promoter:
            return 0.4, False, False
        overall = 0.1 if is_verdict(scope) and is_numbered(scope) else 0
        return 0.15 + overall + 0.2 * min(parted, 0.5), False, not is_verdict(scope)
    counts = scope.poll.counts if scope.poll else {}
    parted = 1 - max(counts.values(), default=0) / scope.people
    return 0.1 + 0.2 * min(parted, 0.5), sum(map(bool, counts.values())) < 2, True
