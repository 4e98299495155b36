"""The chance that answers were chosen from a list, not typed, by a small trained network.

No one sign settles it in a dozen rows, so all are weighed together. `training/train_columns.py`
makes the weights, from columns whose kind is known, cut to every size.
"""

import json
from collections import Counter
from collections.abc import Callable, Set
from functools import cache
from math import exp, log, tanh
from operator import mul

from reportgen.language.en.forms.answer_words import NO, YES
from reportgen.language.en.forms.ngram_model import WEIGHTS
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.forms.purposes import purpose
from reportgen.language.en.forms.scales import grade, is_off_scale

NETWORK = WEIGHTS / "closed.json"

_MOST_OPTIONS = 25
_MOST_READ = 100  # different answers


def signs(wording: str, counts: Counter[str], shared: Set[str]) -> list[float]:
    """Each is about 0 to 1. `shared` holds the answers that several questions received."""
    total, asked = counts.total(), purpose(wording)
    ranked = sorted(counts, key=lambda answer: (-counts[answer], answer))
    repeated = [answer for answer in ranked[:_MOST_OPTIONS] if counts[answer] > 1]
    some = ranked[:: 1 + len(ranked) // _MOST_READ]
    lone = [answer for answer in some if counts[answer] == 1]

    def among(answers: list[str], test: Callable[[str], float]) -> float:
        return sum(map(test, answers)) / max(1, len(answers))

    def of_all(test: Callable[[str], bool]) -> float:
        return sum(counts[answer] for answer in ranked[:_MOST_OPTIONS] if test(answer)) / total

    def mixed(test: Callable[[str], bool]) -> float:
        return 1 - abs(2 * among(some, test) - 1)

    def length(answer: str) -> float:
        return log(min(len(answer.encode(errors="replace")), 300)) / 5

    return [
        log(min(total, 2000)) / 7,
        log(min(len(counts), 2000)) / 7,
        len(counts) / total,
        sum(counts[answer] for answer in repeated) / total,
        counts[ranked[0]] / total,
        max(map(length, repeated), default=0),  # two people hardly type one long answer
        among(lone, length),
        max(map(length, lone), default=0),
        float(len({a.casefold().rstrip(".!") for a in repeated + lone}) < len(repeated + lone)),
        mixed(lambda answer: answer[0].islower()),
        mixed(lambda answer: answer[-1] in ".!"),
        of_all(lambda answer: is_non_answer(answer) and not is_off_scale(answer)),
        of_all(lambda answer: grade(answer) is not None or answer.casefold() in YES | NO),
        of_all(lambda answer: answer.casefold() in NO),
        of_all(lambda answer: answer in shared and not is_non_answer(answer)),
        of_all(lambda answer: len(answer) < 30 and any(map(str.isdigit, answer))),
        asked.open,
        asked.things,
        asked.one + asked.many,
    ]


def chance_of_a_list(wording: str, counts: Counter[str], shared: Set[str]) -> float:
    hidden, output = _network()
    found = [*signs(wording, counts, shared), 1.0]
    units = [tanh(sum(map(mul, weights, found))) for weights in hidden]
    return 1 / (1 + exp(-sum(map(mul, output, [*units, 1.0]))))


@cache
def _network() -> tuple[list[list[float]], list[float]]:
    """Each unit's last weight is its bias."""
    hidden, output = json.loads(NETWORK.read_text(encoding="utf-8"))
    return hidden, output
