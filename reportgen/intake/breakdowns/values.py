"""What people typed for a breakdown, as a short list of values in order."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.breakdowns.bands import band_numbers
from reportgen.intake.breakdowns.sources import Source, problem
from reportgen.intake.name_patterns import loose, natural, quoted
from reportgen.intake.questions.kinds import judge_kind
from reportgen.intake.questions.options import split_options
from reportgen.intake.questions.scales import in_order, is_beside, is_scale
from reportgen.intake.questions.wave_matching import match_options
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.wordings import is_a_slip, spelling_key, synonyms
from reportgen.project.explaining import did_you_mean
from reportgen.project.schema import BreakdownSpec
from reportgen.records.workshop import OTHER

_MOST_VALUES = 12  # unless the analyst says how small one may be
_MOST_STEPS = 30
_MOST_ALONE = 5  # people with a value of their own, before that can be a fault
_JOINT = re.compile(r"\s*[;|\n]\s*|\s*,(?![^()]{0,200}\)|\d{3}\b)\s*")


class Values(NamedTuple):
    order: tuple[str, ...]
    ordered: bool
    of: dict[str, tuple[str, ...]]  # by what was typed
    respelt: dict[str, str]  # slips, and the wordings of later waves
    pooled: list[str]  # what went to the catch-all, the commonest first


def read_values(
    source: Source, people: Counter[str], waves: Sequence[Set[str]], least: int, model: FormModel
) -> Values:
    """`people` counts who typed each thing, and `waves` say when. `least` is `minimum_group`."""
    spec, is_groups = source.spec, source.name is None
    people = Counter({text: n for text, n in people.items() if text not in source.prompt.not_asked})
    # A column of groups holds names, even if they are numbers.
    numbered = not spec.values and (source.prompt.text or not is_groups)
    if numbered and (bands := band_numbers(people, spec.bands)):
        steps, ordered = tuple(dict.fromkeys(bands.values())), spec.ordered is not False
        return Values(steps, ordered, {text: (band,) for text, band in bands.items()}, {}, [])
    if spec.bands and people:
        raise problem(f'"{spec.name}" has `bands`, but no numbers.', "Remove `bands` or `values`.")
    listed = _lookup(spec)
    parts = _split(source, people, listed, model)
    respelt = match_options([{p for text in w for p in parts.get(text, ())} for w in waves], model)
    names = {
        part: listed(part) or listed(respelt.get(part, ""))
        for found in parts.values()
        for part in found
    }
    if not spec.values:
        spellings, slips = _spellings(_count(people, parts), respelt, source.prompt.options)
        names, respelt = dict(spellings), respelt | slips
    if not is_groups:  # whoever will not say is in no value
        silent = {
            p
            for p in names
            if not listed(p) and is_beside(p, model) and model.meaning(p).sort != "other"
        }
        parts = {text: [p for p in found if p not in silent] for text, found in parts.items()}
    sizes = _count(people, {t: [names[p] or p for p in found] for t, found in parts.items()})
    if not is_groups and not (spec.other or spec.smallest):
        _refuse_unusable(source, sizes, people.total())
    order, ordered = _in_order(source, sizes, model)
    pooled = _too_small(source, sizes, order, ordered, least)
    other = spec.other or OTHER
    order = [value for value in order if value not in pooled and not (pooled and value == other)]
    places = {value: place for place, value in enumerate(order)}
    if pooled:
        order.append(other)
    of = {
        text: tuple(
            order[n] for n in sorted({places.get(names[p] or p, len(places)) for p in found})
        )
        for text, found in parts.items()
    }
    return Values(tuple(order), ordered and not pooled, of, respelt, list(pooled))


def check_groups(file: str, groups: Mapping[int, str], spec: BreakdownSpec) -> None:
    """Raises unless the project declares all the groups of a file, which are by row number."""
    if not spec.values or spec.other:
        return
    firsts = {groups[number]: number for number in sorted(groups, reverse=True)}
    names, listed = [group.name for group in spec.values], _lookup(spec)
    problems = [
        Problem(
            file,
            f'The group "{part}" is not among the project\'s `groups`.',
            f"{did_you_mean(part, names) or f'They are {quoted(names)}.'} Correct it, add it as a "
            "group or an alias, or set `other_group`.",
            f"row {number}",
        )
        for group, number in sorted(firsts.items(), key=lambda item: item[1])
        for part in _pieces(group, listed)
        if group and not listed(part)
    ]
    if problems:
        raise InputError(*problems[:20])


def _lookup(spec: BreakdownSpec) -> Callable[[str], str | None]:
    """From a spelling to the value that the project lists."""
    exact = {loose(name): v.name for v in spec.values for name in (v.name, *v.aliases)}

    def listed(text: str) -> str | None:
        if loose(text) in exact or not exact or not text:
            return exact.get(loose(text))
        names = ((name, v.name) for v in spec.values for name in (v.name, *v.aliases))
        return next((v for name, v in names if spelling_key(name) == spelling_key(text)), None)

    return listed


def _pieces(text: str, known: Callable[[str], object]) -> list[str]:
    """Several values, as in "Resident,Trader", but not "Health, Safety and Wellbeing"."""
    pieces = list(filter(None, _JOINT.split(text)))
    if len(pieces) < 2 or known(text):
        return [text]
    # A listed value may have a comma of its own.
    for n in range(len(pieces) - 1, 0, -1):
        if known(", ".join(pieces[n - 1 : n + 1])):
            pieces[n - 1 : n + 1] = [", ".join(pieces[n - 1 : n + 1])]
    enough = all if ", " in text else any
    return pieces if enough(map(known, pieces)) else [text]


def _split(
    source: Source, people: Counter[str], listed: Callable[[str], str | None], model: FormModel
) -> dict[str, list[str]]:
    prompt = source.prompt
    if not any(map(_JOINT.search, people)) and not prompt.joins_with_spaces:
        return split_options(prompt, "choice", people)
    if source.spec.values:
        parts = {text: _pieces(text, listed) for text in people}
    else:
        alone = {spelling_key(text) for text in people if not _JOINT.search(text)}
        parts = {text: _pieces(text, lambda piece: spelling_key(piece) in alone) for text in people}
    if (prompt.kind or judge_kind(prompt, people, model).kind) != "multi":
        return parts
    ticked = split_options(prompt, "multi", people)
    return {
        text: found if all(map(listed, found)) else max(ticked[text], found, key=len)
        for text, found in parts.items()
    }


def _count(people: Counter[str], parts: Mapping[str, list[str]]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for text, found in parts.items():
        sizes.update(dict.fromkeys(found, people[text]))
    return sizes


def _spellings(
    sizes: Counter[str], reworded: Mapping[str, str], options: Sequence[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Each value's commonest spelling, and which of those correct a slip."""
    usual: dict[str, str] = {}
    totals: Counter[str] = Counter()
    keys = {part: spelling_key(reworded.get(part, part)) for part in (*options, *sizes)}
    same = {} if options else synonyms(set(keys.values()))
    keys = {part: same.get(key, key) for part, key in keys.items()}
    for part in (*options, *sorted(sizes, key=lambda part: (-sizes[part], part))):
        usual.setdefault(keys[part], " ".join(reworded.get(part, part).split()))
    for part, n in sizes.items():
        totals[keys[part]] += n
    common = [key for key, n in totals.most_common(50) if n > 2]
    slips = {
        usual[key]: usual[meant]
        for key, n in totals.items()
        for meant in common
        if n * 3 <= totals[meant] and n < 3 and is_a_slip(key, meant)
    }
    return {part: slips.get(usual[keys[part]], usual[keys[part]]) for part in sizes}, slips


def _refuse_unusable(source: Source, sizes: Counter[str], people: int) -> None:
    spec, names = source.spec, [value.name for value in source.spec.values]
    if names and (unlisted := [value for value, _ in sizes.most_common() if value not in names]):
        cause = f'The `values` of "{spec.name}" do not include {quoted(unlisted, 5)}.'
        remedy = "Add each as a value or an alias, or give `other` a name to take them in."
        raise problem(cause, f"{did_you_mean(unlisted[0], names)} {remedy}".strip())
    alone = sum(n == 1 for n in sizes.values())
    if not names and alone > max(_MOST_ALONE, 0.6 * people):
        cause = (
            f'"{spec.name}" has a value for nearly each person: {len(sizes):,} among {people:,}.'
        )
        raise problem(cause, "Choose what many people share, or list its `values` and an `other`.")


def _in_order(source: Source, sizes: Counter[str], model: FormModel) -> tuple[list[str], bool]:
    spec, options = source.spec, source.prompt.options
    order = [value.name for value in spec.values]
    if not order:
        order = sorted(sizes, key=lambda value: (natural(value), value))
        order = sorted(order, key=lambda v: options.index(v) if v in options else len(options))
    scale = None
    if 1 < len(order) <= _MOST_STEPS and is_scale(order, model):
        steps, beside, _ = in_order(order, model)
        scale = None if beside else steps
    if spec.values or (options and set(order) <= set(options)):
        ordered = order == scale or (not spec.values and source.prompt.kind == "rating")
    else:
        order, ordered = scale or order, bool(scale) and bool(source.name or source.prompt.text)
    return order, ordered if spec.ordered is None else spec.ordered


def _too_small(
    source: Source, sizes: Counter[str], order: list[str], ordered: bool, least: int
) -> dict[str, None]:
    """What goes to the catch-all. Unasked, that is only the long tail of a named breakdown."""
    spec, shown = source.spec, set(order)
    ranked = sorted(sizes, key=lambda value: (-sizes[value], value))
    small = [v for v in ranked if v not in shown or sizes[v] < (spec.smallest or 0)]
    if source.name and not (spec.values or spec.smallest or ordered):
        small = [v for n, v in enumerate(ranked) if n >= _MOST_VALUES or sizes[v] < least]
        if not 1 < len(small) < len(ranked):  # to pool one value, or all, would hide nothing
            small = []
    return dict.fromkeys(small)
