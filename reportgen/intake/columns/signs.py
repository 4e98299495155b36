"""Put a column to the form model: its heading, a few of its values, and signs of their form."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from math import log
from statistics import fmean, median

from reportgen.intake.columns.listed_answers import (
    are_orders,
    count_pieces,
    recombine,
    repeated_share,
    split_answers,
)
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.meanings import Uses
from reportgen.language.forms.non_answers import is_non_answer
from reportgen.language.name_shapes import is_name_shaped

_MOST_MEASURED = 150  # different answers
_MOST_READ = 12  # by the network, which is the slow part
_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,20})?")


def judge_uses(
    model: FormModel, heading: str, counts: Counter[str], *, blank: float = 0, shared: float = 0
) -> Uses:
    """`blank` is the share of empty cells, and `shared` of answers that a neighbour also has."""
    read, signs = describe_answers(counts)
    return model.uses(heading, read, [*signs, blank, shared])


def describe_answers(counts: Counter[str]) -> tuple[dict[str, int], list[float]]:
    """The few answers to read, and signs of the form of all. Each sign is about 0 to 1."""
    total = max(1, counts.total())
    some = Counter({answer: counts[answer] for answer in _commonest(counts, _MOST_MEASURED)})
    parts = split_answers(some)
    pieces = count_pieces(some, parts)
    is_listed = recombine(parts) and repeated_share(pieces) > 0.5
    options = pieces if is_listed else some
    worded = Counter({a: n for a, n in options.items() if not _NUMBER.fullmatch(a)})
    read = {answer: worded[answer] for answer in _commonest(worded, _MOST_READ)}
    lone = [answer for answer, n in some.items() if n == 1]
    repeated = [answer for answer, n in some.items() if n > 1]
    lengths = {len(found) for found in parts.values()}

    def share(test: Callable[[str], object]) -> float:
        return sum(n for answer, n in some.items() if test(answer)) / max(1, some.total())

    def variety(test: Callable[[str], object]) -> float:
        return sum(bool(test(answer)) for answer in some) / max(1, len(some))

    return read, [
        log(min(total, 2000)) / 7,
        log(min(len(counts), 2000) + 1) / 7,
        len(counts) / total,
        repeated_share(counts),
        len(lone) / max(1, len(some)),
        max(counts.values(), default=0) / total,
        float(len(counts) == 1),
        float(not counts),
        max(map(_length, repeated), default=0),  # two people hardly type one long answer
        fmean(map(_length, lone)) if lone else 0,
        float(len({answer.casefold().rstrip(".!") for answer in some}) < len(some)),
        _mixed(variety(lambda answer: answer[0].islower())),
        _mixed(variety(lambda answer: answer[-1] in ".!")),
        share(lambda answer: answer[-1] in ".!"),  # as few options do
        share(is_non_answer),
        share(lambda answer: len(answer) < 30 and any(map(str.isdigit, answer))),
        variety(is_name_shaped),
        share(lambda answer: len(parts[answer]) > 1),
        share(lambda answer: answer.endswith(";")),
        float(is_listed),
        repeated_share(pieces),
        float(are_orders(parts)),
        float(len(lengths) == 1 and lengths != {1}),
        share(_NUMBER.fullmatch),
        *_number_signs(filter(_NUMBER.fullmatch, some), some),
    ]


def _number_signs(answers: Iterable[str], counts: Counter[str]) -> list[float]:
    numbers = [float(a.replace(",", ".")) for a in answers for _ in range(min(counts[a], 20))]
    if not numbers:
        return [0.0] * 5
    return [
        fmean(number in range(11) for number in numbers),
        fmean(not number.is_integer() for number in numbers),
        fmean(0 < number < 4 and not number.is_integer() for number in numbers),  # as weights are
        fmean(1915 < number < 2005 for number in numbers),  # as years of birth are
        min(log(abs(median(numbers)) + 1) / 8, 2),
    ]


def _commonest(counts: Counter[str], most: int) -> list[str]:
    """Ties fall to a checksum, so that neither the order of rows nor a new row changes much."""
    return sorted(counts, key=lambda a: (-counts[a], zlib.crc32(a.encode(errors="replace"))))[:most]


def _length(answer: str) -> float:
    return log(min(len(answer.encode(errors="replace")), 300)) / 5


def _mixed(share: float) -> float:
    return 1 - abs(2 * share - 1)
