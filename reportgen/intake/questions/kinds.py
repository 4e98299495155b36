"""Judge from its wording and all its answers what kind a question is."""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from reportgen.intake.columns.listed_answers import lists_of_codes, recombine, split_answers
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.formats.box_marks import NO
from reportgen.intake.formats.numbers import NUMBER, numbers_in, plain_number
from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.scales import is_scale, is_usual
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.meanings import Uses
from reportgen.records.workshop import Kind

UNWORDED = "Q1"  # a heading under which only the answers can tell
_MOST_OPTIONS = 25
_FEWEST_TO_TELL = 5  # any two or three answers may happen to agree
_FEW_TO_TYPE_ALIKE = 40
_SURELY_ASKED = 0.75  # the chance, from its wording alone, that a question asks people to type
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
    if prompt.options and all(answer in prompt.options for answer in counts):
        is_rating = len(prompt.options) > 2 and is_scale(prompt.options, model)
        return Judgement("rating" if is_rating else "choice")
    if not counts:
        return Judgement("choice" if prompt.listed else "open")
    if lists_of_codes(counts, prompt.joins_with_spaces):
        return Judgement("multi")
    if _are_numbers(counts) and (counts.total() >= _FEWEST_TO_TELL or not prompt.likely_open):
        return Judgement("rating")
    uses = judge_uses(model, prompt.text, counts, shared=float(counts.keys() <= shared))
    if uses.typed + uses.chosen < 0.5:  # it is private, and the analyst has released it
        uses = judge_uses(model, UNWORDED, counts)
    chosen = uses.chosen / (uses.typed + uses.chosen)
    if uses.typed + uses.chosen < 0.5:
        chosen = float(len(counts) * 3 < counts.total() * 2 and len(counts) <= _MOST_OPTIONS * 2)
    closed = _closed_kind(uses, counts, model)
    if prompt.listed or (len(counts) > 1 and _are_stock(counts, model) and not prompt.likely_open):
        # "No" also answers "Any comments?"
        is_typed = all(answer.casefold() in NO or is_non_answer(answer) for answer in counts)
        return Judgement("open" if is_typed and not prompt.listed else closed)
    if _are_too_few(counts, model):
        return Judgement(
            "open", closed if chosen > _CHOSEN and len(counts) < counts.total() else None
        )
    asked = judge_uses(model, prompt.text, Counter())
    if closed == "choice" and asked.multi > _CHOSEN and _has_two_options(counts):
        closed = "multi"  # few ticked more than one
    # People do type the same few words, where the question asks them to type.
    if closed == "choice" and asked.typed > _SURELY_ASKED and counts.total() < _FEW_TO_TYPE_ALIKE:
        return Judgement("open", closed if chosen > _SURELY_CHOSEN else None)
    if prompt.likely_open:
        return Judgement(closed if chosen >= _CERTAINLY_CHOSEN else "open")
    if chosen >= _CHOSEN:
        return Judgement(closed, "open" if chosen < _SURELY_CHOSEN else None)
    return Judgement("open", closed if chosen >= _SURELY_TYPED else None)


def _has_two_options(counts: Counter[str]) -> bool:
    """Whether some answer goes on after what is another's whole answer."""
    return any(len(parts) > 1 and parts[0] in counts for parts in split_answers(counts).values())


def _are_too_few(counts: Counter[str], model: FormModel) -> bool:
    """Whether the answers repeat too little, or vary too little, to show a list."""
    if _are_stock(counts, model) or all(len(a) < 20 and numbers_in(a) for a in counts):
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
    if uses.multi + uses.ranking > single:
        return "ranking" if uses.ranking > uses.multi else "multi"
    usual = [a for a, n in counts.most_common(_MOST_OPTIONS) if n > 1 or len(counts) < 8]
    if {"yes", "no"} & {meaning.sort for meaning in model.meanings(usual).values()}:
        return "choice"
    return "rating" if is_scale(usual, model) or uses.scale > _SURELY_CHOSEN * single else "choice"
