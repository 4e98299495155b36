"""Rankings that are spread over columns: one for each option, or one for each place."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import lgamma, log

from reportgen.intake.formats.numbers import NUMBER, numbers_in, plain_number
from reportgen.intake.layout.table import Column
from reportgen.language.forms.form_model import FormModel

Ranks = dict[str, int]  # a column's values and the places that they give; empty if they are options

_MOST_OPTIONS = 30
_BY_CHANCE = -7  # the log of the chance under which ratings cannot all have happened to differ
_LEADING_NUMBER = re.compile(r"\D{0,12}?(\d\d?)")
_EXPLAINED = re.compile(r"(\d\d?) ?(?:=|\(|:|is |being |as |for ) ?([^\d,;()]{3,40})")


def find_rankings(
    columns: Sequence[Column], model: FormModel, declared: Sequence[Column] = ()
) -> dict[Column, Ranks]:
    """`declared` are those that the project file calls a ranking."""
    found: dict[Column, Ranks] = {}
    for stem, its in groupby(columns, lambda column: column.stem):
        run = [c for c in its if c.part and len(c.counts) <= _MOST_OPTIONS]
        values = {value for column in run for value in column.counts}
        if not stem or len(run) < 2 or not 1 < len(values) <= _MOST_OPTIONS:
            continue
        if all(column.is_tick_box for column in run):
            continue
        ranks = _ranks(values, run, model)
        if run[0] in declared or _is_ranking(run, ranks, model):
            found |= dict.fromkeys(run, _turned(ranks) if _counts_down(stem, model) else ranks)
    return found


def _ranks(values: set[str], run: list[Column], model: FormModel) -> Ranks:
    """From "1" or "2nd choice", or else from words such as "First"."""
    numbered = {v: int(n[1]) for v in values if (n := _LEADING_NUMBER.match(v)) and v[0] != "-"}
    if len(numbered) * 2 > len(values):
        return {value: place for value, place in numbered.items() if 0 < place <= len(run)}
    if all(numbers_in(column.part) for column in run):
        return {}
    meanings = model.meanings(sorted(values))
    steps = [value for value, meaning in meanings.items() if meaning.sort != "beside"]
    return {v: n for n, v in enumerate(sorted(steps, key=lambda v: -meanings[v].place), 1)}


def _is_ranking(run: list[Column], ranks: Ranks, model: FormModel) -> bool:
    """Nobody gives two options one place. Where that could be chance, the wording tells."""
    rows = [list(filter(None, row)) for row in zip(*(c.values for c in run), strict=True)]
    if ranks:
        places = [sorted(ranks[value] for value in row if value in ranks) for row in rows]
        proper = [row == list(range(1, len(row) + 1)) for row in places if len(row) > 1]
    elif any(NUMBER.fullmatch(plain_number(v)) for column in run for v in column.counts):
        return False
    else:
        proper = [len(set(row)) == len(row) for row in rows if len(row) > 1]
    if not proper or sum(proper) < 0.7 * len(proper):
        return False
    steps = len({value for row in rows for value in row})
    if sum(len(column.counts) for column in run) < 1.5 * steps and not ranks:
        return False  # what people type in numbered boxes seldom comes up in another box
    is_whole = all(map(numbers_in, ranks)) if ranks else all(len(row) in (0, steps) for row in rows)
    by_chance = sum(lgamma(len(row) + 1) - len(row) * log(steps) for row in rows if len(row) > 1)
    if is_whole and sum(proper) >= 0.9 * len(proper) and by_chance < _BY_CHANCE:
        return True
    # An order that leaves options out is a ranking only if the question asks for one.
    return model.subject(run[0].stem).ranking > 0.5


def _counts_down(stem: str, model: FormModel) -> bool:
    """Whether the question says that the highest number is first, as in "5 = most important"."""
    told = {int(number): model.meaning(words.strip()) for number, words in _EXPLAINED.findall(stem)}
    if len(told) == 1:
        ((number, meaning),) = told.items()
        return (meaning.sides.against if number == 1 else meaning.sides.in_favour) > 0.8
    return bool(told) and told[max(told)].place > told[min(told)].place


def _turned(ranks: Ranks) -> Ranks:
    return {value: max(ranks.values()) + 1 - place for value, place in ranks.items()}
