"""A closed question's options, in order, and which of them each answer chose."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from reportgen.intake.columns.listed_answers import count_pieces, split_answers
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.formats.box_marks import NO, YES
from reportgen.intake.formats.numbers import NUMBER, numbers_in, plain_number
from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.number_steps import number_labels, stated_range, strays
from reportgen.intake.questions.scales import Order, in_order, in_usual_order, is_beside, is_usual
from reportgen.intake.questions.wave_matching import match_options
from reportgen.language.forms.form_model import FormModel
from reportgen.project.schema import match_key
from reportgen.records.workshop import OTHER, Kind

_FEW_ANSWERS = 100  # below this, that an answer is rare says little about whether it was typed
_MOST_SHOWN = 40
_SHORT_LIST = 12


@dataclass(slots=True)
class Choices:
    order: Order  # of the options, and of those that stand beside a rating's scale
    chosen: dict[str, tuple[str, ...]]  # by answer; empty for a non-answer
    folded: list[str]  # what is counted as "Other"
    typed: set[str]  # the answers that hold any of it
    reworded: dict[str, str]  # options of one wave, as another puts them
    unshared: list[str]  # options that some wave seems not to have offered


def read_choices(
    prompt: Prompt, kind: Kind, waves: list[Counter[str]], model: FormModel
) -> Choices:
    """From the answers of each wave. A rare one is an option, unless in a long tail of "Other"."""
    counts = sum(waves, Counter[str]())
    parts = split_options(prompt, kind, counts)
    if not prompt.options:
        parts = _with_initials_spelt_out(parts)
    offered = [{part for answer in wave for part in parts[answer]} for wave in waves]
    reworded = match_options(offered, model, prompt.options)
    parts = {answer: [reworded.get(p, p) for p in found] for answer, found in parts.items()}
    spellings = {match_key(_spelt(option, kind)): option for option in prompt.options}
    totals: Counter[str] = Counter()
    for part, n in sorted(
        count_pieces(counts, parts).items(), key=lambda item: (-item[1], item[0])
    ):
        totals[spellings.setdefault(match_key(part), part)] += n
    for unasked in prompt.not_asked.difference(prompt.options):
        del totals[unasked]

    numbers = Counter({option: n for option, n in totals.items() if NUMBER.fullmatch(option)})
    is_numeric = kind == "rating" and not prompt.options and len(numbers) * 2 >= len(totals) > 0
    steps = _number_steps(numbers, prompt, model) if is_numeric else {}
    labels = {o: o for o in (*prompt.options, *_kept(totals, counts.total(), prompt, model))}
    labels |= {number: number for number in numbers if is_numeric} | steps
    folded = [option for option in totals if option not in labels]
    other = next(
        (option for option in labels.values() if match_key(option) == match_key(OTHER)), OTHER
    )
    chosen, typed = {}, set()
    for answer in counts:
        picked = [part for p in parts[answer] if (part := spellings[match_key(p)]) in totals]
        chosen[answer] = tuple(dict.fromkeys(labels.get(part, other) for part in picked))
        if any(part not in labels for part in picked):
            typed.add(answer)

    options = list(dict.fromkeys([*steps.values(), *labels.values()]))
    if folded and other not in options:
        options.append(other)
    if kind == "ranking":
        order = Order(_by_mean_rank(options, counts, chosen), [], is_sure=True)
    elif kind != "rating":
        order = Order(options if prompt.options else in_usual_order(options, model), [], True)
    else:
        order = _rating_order(options, list(dict.fromkeys(steps.values())), prompt, model)
    told = {a: b for a, b in reworded.items() if b in labels and match_key(a) != match_key(b)}
    return Choices(order, chosen, folded, typed, told, _unshared(waves, chosen))


def _with_initials_spelt_out(parts: dict[str, list[str]]) -> dict[str, list[str]]:
    """Where some wrote "Yes" or "No", another's "Y" or "N" is the same answer."""
    given = sorted({part for found in parts.values() for part in found}, reverse=True)
    words = {part[0].casefold(): part for part in given if part[1:] and part.casefold() in YES | NO}
    letters = {part.casefold() for part in given if len(part) == 1 and part.isalpha()}
    if not letters <= {*words, *YES, *NO}:  # among "S", "E" and "W", "N" is north
        return parts
    return {answer: [words.get(p.casefold(), p) for p in found] for answer, found in parts.items()}


def _kept(totals: Counter[str], answers: int, prompt: Prompt, model: FormModel) -> list[str]:
    """The options that are shown by name, the commonest first."""
    least = 2 if answers < _FEW_ANSWERS else 3
    # A declared list is whole, and a lone job title would name its holder.
    is_short = answers < _FEW_ANSWERS or len(totals) <= _SHORT_LIST
    if prompt.listed or (is_short and not prompt.options and not prompt.personal):
        least = 1
    ranked = sorted(totals, key=lambda option: (-totals[option], option))[:_MOST_SHOWN]
    return [option for option in ranked if totals[option] >= least or is_usual(option, model)]


def _number_steps(numbers: Counter[str], prompt: Prompt, model: FormModel) -> dict[str, str]:
    """The step or band of each number that has one."""
    uses = judge_uses(model, prompt.text, numbers)
    is_scale = uses.scale > uses.amount or stated_range(prompt.text) is not None
    beside = strays(numbers, prompt.text, is_scale=is_scale)
    kept = Counter({number: n for number, n in numbers.items() if number not in beside})
    return number_labels(kept, prompt.text) if kept else {}


def _rating_order(
    options: list[str], numbers: list[str], prompt: Prompt, model: FormModel
) -> Order:
    """`numbers` are the steps of a scale in numbers, among which words have no place."""
    if numbers:
        # The ends of a scale may be named, as in "1 - Poor", which then stands for its number.
        named = {
            f"{found[0]:g}": option
            for option in options
            if option not in numbers and len(found := numbers_in(option)) == 1
            if not NUMBER.fullmatch(option) and not is_beside(option, model)
        }
        if named and all(map(NUMBER.fullmatch, numbers)):
            given = [number for number in numbers if number not in named]
            numbers = in_order([*given, *named.values()], model).steps
        beside = [o for o in options if o not in numbers and o not in named]
        return Order(numbers, beside, is_sure=True)
    beside = [
        o for o in options if o in prompt.beside or (prompt.options and o not in prompt.options)
    ]
    steps = [option for option in options if option not in beside]
    order = in_order(steps, model, listed=bool(prompt.options))
    if prompt.is_declared:
        order = order._replace(steps=[step for step in steps if step in order.steps])
    return order._replace(beside=order.beside + beside)


def _by_mean_rank(
    options: list[str], counts: Counter[str], chosen: dict[str, tuple[str, ...]]
) -> list[str]:
    places = defaultdict(list)
    for answer in counts.elements():
        for place, option in enumerate(chosen[answer]):
            places[option].append(place)
    return sorted(options, key=lambda option: fmean(places[option] or [len(options)]))


def _unshared(waves: list[Counter[str]], chosen: dict[str, tuple[str, ...]]) -> list[str]:
    """Options that some wave lacks, though at another's rate ten people would have chosen them."""
    if len(waves) < 2:
        return []
    picks = [Counter(o for answer in wave.elements() for o in chosen[answer]) for wave in waves]
    return [
        *dict.fromkeys(
            option
            for wave, picked in zip(waves, picks, strict=True)
            for other, lacking in zip(waves, picks, strict=True)
            for option, n in picked.items()
            if not lacking[option] and n >= 10 and n * other.total() >= 10 * wave.total()
        )
    ]


def split_options(prompt: Prompt, kind: Kind, counts: Counter[str]) -> dict[str, list[str]]:
    if kind not in ("multi", "ranking"):
        return {answer: [_spelt(answer, kind)] for answer in counts}
    if not prompt.options:
        return split_answers(counts, prompt.joins_with_spaces)
    known = "|".join(map(re.escape, sorted(prompt.options, key=len, reverse=True)))
    pattern = re.compile(rf"(?:{known})(?=\s*(?:[,;|\n]|$))|[^,;|\s][^,;|\n]*", re.IGNORECASE)
    return {answer: [p.strip() for p in pattern.findall(answer)] or [answer] for answer in counts}


def _spelt(option: str, kind: Kind) -> str:
    """Outside a rating, "1,2" may be two codes."""
    return option if "," in option and kind != "rating" else plain_number(option)
