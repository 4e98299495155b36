"""The order of a scale's steps, from their numbers or else their meaning, and each step's side."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

from reportgen.intake.formats.numbers import NUMBER, numbers_in, numbers_of
from reportgen.language.forms.form_model import FormModel

_CLOSEST = 0.4  # places of two steps that are nearer may be in either order
_RATHER_A_STEP = 6  # a step that is wrongly set aside would change the base of every share
_UNIT = re.compile(r"\d ?([^\W\d]+)\D*$")
_STEP_NUMBER = re.compile(r"^\W?-?\d+\W+|\W+\d+\W?$")


class Order(NamedTuple):
    steps: list[str]  # from low to high
    beside: list[str]  # such as "Don't know"
    is_sure: bool


def is_beside(option: str, model: FormModel) -> bool:
    """Whether it declines to answer, or is the option "Other"."""
    if NUMBER.fullmatch(option):
        return False
    sorts = model.meaning(option).sorts
    return sorts.beside + sorts.other > max(0.5, _RATHER_A_STEP * sorts.step)


def is_usual(option: str, model: FormModel) -> bool:
    """Whether forms offer it, so that even one person who gave it did not type it."""
    if NUMBER.fullmatch(option) or len(option) > 45:
        return False
    sorts = model.meaning(option).sorts
    stock = sorts.step + sorts.beside + sorts.other + sorts.maybe
    return stock + (0 if " " in option else sorts.yes + sorts.no) > 0.85


def is_scale(options: Iterable[str], model: FormModel) -> bool:
    """Whether they are numbers, ranges or steps in words. One, such as "None", may not be."""
    steps = [option for option in options if not is_beside(option, model)]
    known = [o for o in steps if _is_quantity(o) or _sort(o, model) == "step"]
    return bool(known) and len(known) >= len(steps) - (len(steps) > 2)


def in_order(options: Iterable[str], model: FormModel, *, listed: bool = False) -> Order:
    """If they are `listed` in the form's own order, it remains only to find the low end."""
    options = list(options)
    model.meanings(option for option in options if not NUMBER.fullmatch(option))
    beside = [option for option in options if is_beside(option, model)]
    steps = [option for option in options if option not in beside]
    numbered = [step for step in steps if numbers_in(step)]
    if listed or len(numbered) * 2 > len(steps):
        steps = steps if listed else _by_number(numbered, steps, model)
        is_sure = listed or all(step in numbered or is_usual(step, model) for step in steps)
        return Order(steps[::-1] if _runs_down(steps, model) else steps, beside, is_sure)
    places = {step: model.meaning(step).place for step in steps}
    steps.sort(key=lambda step: (places[step], step))
    is_close = any(places[b] - places[a] < _CLOSEST for a, b in pairwise(steps))
    return Order(steps, beside, is_sure=len(steps) < 2 or (not is_close and is_scale(steps, model)))


def in_usual_order(options: Sequence[str], model: FormModel) -> list[str]:
    """The options of a choice: no, maybe and yes in that order, and "Don't know" last."""
    places = {"no": 0, "maybe": 1, "yes": 2, "beside": 3, "other": 3}
    if all(_sort(option, model) in places for option in options):
        return sorted(options, key=lambda option: (places[_sort(option, model)], option))
    return sorted(options, key=lambda option: is_beside(option, model))


def sides_of(steps: Sequence[str], model: FormModel) -> tuple[int, ...]:
    """For each step -1, 0 or 1, or nothing unless all are words that run from against to for."""
    words = _words(steps)
    if not words or not is_scale(words, model) or _runs_down(steps, model):
        return ()
    chances = [model.meaning(step).sides for step in words]
    if fmean(chance.neither for chance in chances) > 0.5:
        return ()
    return max(
        combinations_with_replacement((-1, 0, 1), len(steps)),
        key=lambda sides: sum(log(c[s + 1] + 1e-9) for c, s in zip(chances, sides, strict=True)),
    )


def _words(steps: Sequence[str]) -> list[str]:
    """The steps without their numbers, or nothing if any is a bare number or a range."""
    words = [_STEP_NUMBER.sub("", step) for step in steps] if numbers_of(steps) else list(steps)
    return [] if any(map(numbers_in, words)) else words


def _sort(option: str, model: FormModel) -> str:
    return "plain" if NUMBER.fullmatch(option) else model.meaning(option).sort


def _is_quantity(option: str) -> bool:
    """Such as "18-24" or "Over 65", but not "Table 4"."""
    found = re.search(r"\d", option)
    return bool(found) and (not option[0].isalpha() or len(numbers_in(option)) > 1 or "+" in option)


def _by_number(numbered: list[str], steps: list[str], model: FormModel) -> list[str]:
    """Minutes come before hours, and a step with no number, such as "Never", stands at one end."""
    units = {step: found[1] for step in numbered if (found := _UNIT.search(step))}
    has_units = len(units) == len(numbered) and not numbers_of(numbered)
    has_units = has_units and all(_sort(unit, model) == "step" for unit in units.values())

    def start(step: str) -> tuple[int, float]:
        unit = round(model.meaning(units[step].removesuffix("s") + "s").place) if has_units else 0
        return unit, numbers_in(step)[0]

    def key(step: str) -> tuple[float, ...]:
        # "Under 5" comes before "5-9" and "5", and "Over 9" after "9".
        is_bound = len(numbers_in(step)) == 1 and not NUMBER.fullmatch(step)
        side = -1 if start(step) == min(map(start, numbered)) else 1
        return *start(step), side if is_bound else 0, *numbers_in(step)

    ordered = sorted(numbered, key=lambda step: (key(step), step))
    if not (worded := [step for step in steps if step not in numbered]):
        return ordered
    places = {step: model.meaning(step).place for step in steps}
    middle = fmean(places[step] for step in numbered)
    worded.sort(key=places.__getitem__)
    low = [step for step in worded if places[step] < middle]
    return low + ordered + worded[len(low) :]


def _runs_down(steps: Sequence[str], model: FormModel) -> bool:
    """Whether the words put the best first, as "1 - Very good" to "5 - Very poor" do."""
    words = _words(steps)
    if len(words) < 2 or not is_scale(words, model):
        return False
    return model.meaning(words[0]).place > model.meaning(words[-1]).place
