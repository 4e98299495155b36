"""A closed question's options, in order, and which of them each answer chose."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.kinds import FEW_ANSWERS, split_answers
from reportgen.intake.questions.wave_matching import match_options
from reportgen.language.en.forms.answer_words import OTHER
from reportgen.language.en.forms.purposes import is_personal
from reportgen.language.en.forms.scales import (
    NUMBER,
    beside_the_scale,
    grade,
    in_scale_order,
    is_off_scale,
    plain_number,
    quantity,
)
from reportgen.project.schema import fold
from reportgen.records.workshop import Kind

_MOST_SHOWN = 40
_SHORT_LIST = 12
_MOST_NUMBERS = 12
_EXPLAINED = re.compile(r"[-–(]")  # "Agree - my shop would close"
_RANGE = re.compile(r"\b([01]) ?(?:to|-|–) ?(10|[3-9])\b")


@dataclass(slots=True)
class Choices:
    options: list[str]
    off_scale: list[str]  # those of `options` that stand beside a rating's scale
    chosen: dict[str, tuple[str, ...]]  # by answer; empty for a non-answer
    folded: list[str]  # what is counted as "Other"
    typed: set[str]  # the answers that hold any of it
    reworded: dict[str, str]  # options of one wave, as another puts them
    unshared: list[str]  # options that some wave seems not to have offered


def read_choices(prompt: Prompt, kind: Kind, waves: list[Counter[str]]) -> Choices:
    """From the answers of each wave. A rare one is an option, unless in a long tail of "Other"."""
    counts = sum(waves, Counter[str]())
    parts = split_options(prompt, kind, counts)
    reworded = match_options(
        [{p for a in wave for p in parts[a]} for wave in waves], prompt.options
    )
    parts = {answer: [reworded.get(p, p) for p in found] for answer, found in parts.items()}
    given: Counter[str] = Counter()
    for answer, n in counts.items():
        given.update(dict.fromkeys(parts[answer], n))
    spellings = {fold(_spelt(option, kind)): option for option in prompt.options}
    totals: Counter[str] = Counter()
    for part, n in given.most_common():
        totals[spellings.setdefault(fold(part), part)] += n
    for unasked in prompt.not_asked.difference(prompt.options):
        del totals[unasked]
    labels = {option: option for option in prompt.options}
    numbers = [option for option in totals if NUMBER.fullmatch(option)]
    numeric = kind == "rating" and len(numbers) * 2 >= len(totals) > 0
    if numeric and not prompt.options:
        labels = _number_labels({number: totals[number] for number in numbers}, prompt.text)
    few = counts.total() < FEW_ANSWERS
    least = 2 if few else 3
    # A declared list is whole, and a lone job title would name its holder.
    if (
        (few or len(totals) <= _SHORT_LIST)
        and not prompt.options
        and (min(totals.values(), default=0) >= least or not is_personal(prompt.text))
    ):
        least = 1
    for option, n in sorted(totals.items(), key=lambda item: (-item[1], item[0]))[:_MOST_SHOWN]:
        usual = is_off_scale(option) or (
            grade(option) is not None and not _EXPLAINED.search(option)
        )
        if prompt.listed or n >= least or usual:
            labels.setdefault(option, option)
    options = list(dict.fromkeys(labels.values()))
    if not prompt.options and not numeric:
        options = in_scale_order(options) or sorted(options, key=is_off_scale)
    folded = [option for option in totals if option not in labels]
    other = next((option for option in options if fold(option) == fold(OTHER)), OTHER)
    if folded and other not in options:
        options.append(other)
    chosen, typed = {}, set()
    for answer in counts:
        picked = [spellings[fold(part)] for part in parts[answer]]
        chosen[answer] = tuple(dict.fromkeys(labels.get(p, other) for p in picked if p in totals))
        if any(p in totals and p not in labels for p in picked):
            typed.add(answer)
    beside = set(beside_the_scale(options))
    if numeric and not prompt.options:  # words have no place among numbers
        beside |= {option for option in totals if quantity(option) is None}
    off_scale = [option for option in options if option in beside and kind == "rating"]
    told = {a: b for a, b in reworded.items() if b in labels and fold(a) != fold(b)}
    return Choices(options, off_scale, chosen, folded, typed, told, _unshared(waves, chosen))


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
    if kind != "multi":
        return {answer: [_spelt(answer, kind)] for answer in counts}
    if not prompt.options:
        return split_answers(counts, prompt.joins_with_spaces)
    known = "|".join(map(re.escape, sorted(prompt.options, key=len, reverse=True)))
    pattern = re.compile(rf"(?:{known})(?=\s*(?:[,;|\n]|$))|[^,;|\s][^,;|\n]*", re.IGNORECASE)
    return {answer: [p.strip() for p in pattern.findall(answer)] or [answer] for answer in counts}


def _spelt(option: str, kind: Kind) -> str:
    """Outside a rating, "1,2" may be two codes."""
    return option if "," in option and kind != "rating" else plain_number(option)


def round_width(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in `most` steps."""
    power: int = 10 ** max(0, math.floor(math.log10(max(span, 1) / most)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * most >= span)


def _number_labels(counts: dict[str, int], wording: str) -> dict[str, str]:
    """A short scale has every step, chosen or not. Many numbers are put in bands."""
    ordered = sorted(counts, key=float)
    if all(number in map(str, range(11)) for number in ordered):
        low, high = min(int(ordered[0]), 1), int(ordered[-1])
        if stated := _RANGE.search(wording):
            low, high = min(low, int(stated[1])), max(high, int(stated[2]))
        return {str(step): str(step) for step in range(low, high + 1)}
    if len(ordered) <= _MOST_NUMBERS:
        return {number: number for number in ordered}
    # The bands suit the middle nine tenths, so that one wild number does not flatten the rest.
    values = [float(number) for number in ordered for _ in range(counts[number])]
    first, last = values[len(values) // 20], values[-1 - len(values) // 20]
    width = round_width(last - first, 10)
    bottom, top = int(first // width * width), int(last // width * width) + width

    def band(value: float) -> str:
        start = int(value // width * width)
        if not bottom <= start < top:
            return f"Under {bottom}" if start < bottom else f"{top} or more"
        return f"{start} to under {start + width}"

    return {number: band(float(number)) for number in ordered}
