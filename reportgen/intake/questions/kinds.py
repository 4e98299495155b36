"""Judge from its wording and all its answers what kind a question is."""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from reportgen.intake.columns.column_uses import MANY_TYPED
from reportgen.intake.columns.listed_answers import (
    are_orders,
    lists_of_codes,
    recombine,
    repeated_share,
    split_answers,
)
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.formats.numbers import NUMBER, numbers_in, plain_number
from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.scales import is_scale, is_usual
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.meanings import Uses
from reportgen.language.forms.non_answers import is_non_answer
from reportgen.records.workshop import Kind

UNWORDED = "Q1"  # a heading under which only the answers can tell
_MOST_OPTIONS = 25
_MOST_STEPS = 11
_LONGEST_OPTION = 100  # characters
_FEWEST_TO_TELL = 5  # any two or three answers may happen to agree
# Chances that the answers come from a list. Doubt leans to "open", where every answer is shown.
_SURELY_TYPED = 0.2
_CHOSEN = 0.6
_SURELY_CHOSEN = 0.8
_CERTAINLY_CHOSEN = 0.95


class Judgement(NamedTuple):
    kind: Kind
    rival: Kind | None = None  # what it may be instead, if the answers do not settle it


def judge_kind(
    prompt: Prompt, counts: Counter[str], model: FormModel, shared: Set[str] = frozenset()
) -> Judgement:
    """`counts` holds the answers, and `shared` the answers that several questions received."""
    counts = Counter({a: n for a, n in counts.items() if a not in prompt.not_asked})
    if kind := _by_form(prompt, counts, model):
        return Judgement(kind)
    closed, chosen = _as_closed(prompt, counts, model, shared)
    if prompt.listed or prompt.has_box or _show_a_list(counts):
        return Judgement(closed)
    is_unanimous = len(counts) == 1 and counts.total() >= _FEWEST_TO_TELL
    if _are_too_few(counts, model) and not (is_unanimous and chosen >= _CERTAINLY_CHOSEN):
        may_be_chosen = chosen > _CHOSEN and len(counts) < counts.total()
        return Judgement("open", closed if may_be_chosen else None)
    if prompt.likely_open:
        return Judgement(closed if chosen >= _CERTAINLY_CHOSEN else "open")
    if chosen >= _CHOSEN:
        return Judgement(closed, "open" if chosen < _SURELY_CHOSEN else None)
    return Judgement("open", closed if chosen >= _SURELY_TYPED else None)


def _by_form(prompt: Prompt, counts: Counter[str], model: FormModel) -> Kind | None:
    """Where the export's own list, or the form that the answers take, leaves nothing to weigh."""
    if prompt.options and all(answer in prompt.options for answer in counts):
        return "rating" if len(prompt.options) > 2 and is_scale(prompt.options, model) else "choice"
    if not counts or (prompt.likely_open and all(map(is_non_answer, counts))):
        return "choice" if prompt.listed or prompt.has_box else "open"
    if lists_of_codes(counts, prompt.joins_with_spaces):
        return "multi"
    parts = split_answers(counts)
    # Two options may be ticked in either order, but three in every answer were put in one.
    if (
        counts.total() >= _FEWEST_TO_TELL
        and are_orders(parts)
        and min(map(len, parts.values())) > 2
    ):
        return "ranking"
    if counts.keys() <= {"0", "1"}:
        return "choice"
    if _are_numbers(counts) and (counts.total() >= _FEWEST_TO_TELL or not prompt.likely_open):
        return "rating"
    return "open" if prompt.likely_open and len(counts) > _MOST_OPTIONS else None


def _as_closed(
    prompt: Prompt, counts: Counter[str], model: FormModel, shared: Set[str]
) -> tuple[Kind, float]:
    """The closed kind that fits best, and the chance that it is closed."""
    uses = judge_uses(model, prompt.text, counts, shared=float(counts.keys() <= shared))
    if uses.typed + uses.chosen < 0.5:  # it is private, and the analyst has released it
        uses = judge_uses(model, UNWORDED, counts)
    is_private = uses.typed + uses.chosen < 0.5  # by its answers too
    chosen = repeated_share(counts) if is_private else uses.chosen / (uses.typed + uses.chosen)
    return _closed_kind(uses, counts, model), chosen


def _show_a_list(counts: Counter[str]) -> bool:
    """Whether most gave one of a few short answers, to the letter, and many others typed their own.

    Those others are then an open question in their own right, so nothing is lost.
    """
    fewest = max(3, 0.02 * counts.total())
    common = (answer for answer, n in counts.items() if n >= fewest)
    usual = [counts[a] for a in common if len(a) < _LONGEST_OPTION and not is_non_answer(a)]
    typed = sum(n == 1 and answer.count(" ") > 1 for answer, n in counts.items())
    return len(usual) > 2 and sum(usual) >= 0.8 * counts.total() and typed >= MANY_TYPED


def _are_too_few(counts: Counter[str], model: FormModel) -> bool:
    """Whether the answers repeat too little, or vary too little, to show a list."""
    are_ranges = 1 < len(counts) < counts.total() and all(
        len(a) < 20 and numbers_in(a) for a in counts
    )
    if _are_stock(counts, model) or are_ranges:
        return False
    if recombine(split_answers(counts)) or all(answer.endswith(";") for answer in counts):
        return False
    return counts.total() < _FEWEST_TO_TELL or len(counts) in (1, counts.total())


def _are_stock(counts: Counter[str], model: FormModel) -> bool:
    return len(counts) < _MOST_OPTIONS and all(is_usual(answer, model) for answer in counts)


def _are_numbers(counts: Counter[str]) -> bool:
    said = Counter({answer: n for answer, n in counts.items() if not is_non_answer(answer)})
    numbers = sum(n for answer, n in said.items() if NUMBER.fullmatch(plain_number(answer)))
    has_sentences = any(answer.count(" ") >= 3 for answer in said)
    return bool(said) and numbers >= (0.9 if has_sentences else 0.6) * said.total()


def _closed_kind(uses: Uses, counts: Counter[str], model: FormModel) -> Kind:
    single = uses.choice + uses.scale + uses.amount
    is_listed = any(parts != [answer] for answer, parts in split_answers(counts).items())
    if is_listed and uses.multi + uses.ranking > single:
        return "ranking" if uses.ranking > uses.multi else "multi"
    usual = [a for a, n in counts.most_common(_MOST_OPTIONS) if n > 1 or len(counts) < 8]
    if is_scale(usual, model):
        return "rating"
    if {"yes", "no"} & {meaning.sort for meaning in model.meanings(usual).values()}:
        return "choice"
    return "rating" if uses.scale > _SURELY_CHOSEN and len(usual) <= _MOST_STEPS else "choice"
