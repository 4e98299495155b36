"""Judge from its wording and its answers whether a question is open or closed."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from reportgen.intake.questions.closed_chance import chance_of_a_list
from reportgen.intake.questions.form import Prompt
from reportgen.language.en.forms.answer_words import NO, YES
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.forms.purposes import purpose
from reportgen.language.en.forms.scales import (
    NUMBER,
    grade,
    in_scale_order,
    is_off_scale,
    plain_number,
)
from reportgen.records.workshop import Kind

FEW_ANSWERS = 100  # below this, that an answer is rare says little about whether it was typed
_MOST_OPTIONS = 25
# Chances that the answers come from a list. Doubt leans to "open", where every answer is shown.
_SURELY_TYPED, _CHOSEN, _SURELY_CHOSEN, _CERTAINLY_CHOSEN = 0.15, 0.6, 0.85, 0.98
_NUMBERS = re.compile(r"[0-9]{1,2}([,;| ] ?[0-9]{1,2})*")
_CODES = re.compile(r"[a-z0-9_]+( [a-z0-9_]+)*")
_RANGE = re.compile(r"\D?[\d:.,]+\w? ?(-|–|~|to) ?\D?[\d:.,]+ ?\D{0,12}|\d+,\d+")
_REMARK = re.compile(r" [-–]+ | \(")  # after a step, as in "Agree - my shop would close"
_FEW_WORDS = re.compile(r"[^\s\d]+( [^\s\d]+){0,2}")
_TIGHT_COMMA = re.compile(r",(?![ \d])")
_COMMA = re.compile(r", (?![^()]{0,200}\))")


class Judgement(NamedTuple):
    kind: Kind
    rival: Kind | None = None  # what it may be instead, if the answers do not settle it


def judge_kind(prompt: Prompt, counts: Counter[str], shared: Set[str] = frozenset()) -> Judgement:
    """`counts` holds the answers, and `shared` the answers that several questions received."""
    counts = Counter({a: n for a, n in counts.items() if a not in prompt.not_asked})
    if kind := _plain_kind(prompt, counts):
        return Judgement(kind)
    closed, chance = _as_closed(prompt, counts, shared)
    asks_for_text = purpose(prompt.text).open > 0.8 and counts.total() < FEW_ANSWERS
    # People do type the same few words, and any two or three answers may happen to agree.
    word_cloud = asks_for_text and all(map(_FEW_WORDS.fullmatch, counts))
    too_few = counts.total() < 5 and not counts.keys() <= shared
    wary = closed != "multi" and (word_cloud or too_few)
    least = 1 if word_cloud and len(counts) == 1 else _CERTAINLY_CHOSEN if wary else _CHOSEN
    if chance >= least:
        return Judgement(closed, "open" if chance < _SURELY_CHOSEN else None)
    sure = chance < _SURELY_TYPED or (asks_for_text and not _covered(counts))
    return Judgement("open", None if sure else closed)


def _as_closed(prompt: Prompt, counts: Counter[str], shared: Set[str]) -> tuple[Kind, float]:
    """The closed kind that fits best, and the chance that it is closed."""
    said = Counter(
        {
            a: n
            for a, n in counts.most_common(_MOST_OPTIONS)
            if len(a) < 200 and not is_non_answer(a)
        }
    )
    plain = prompt.listed or (len(said) > 1 and said.total() >= 0.8 * counts.total() >= FEW_ANSWERS)
    # A grid's rows share their steps, in whatever words.
    plain |= 1 < len(said) == len(counts) < counts.total() and all(
        a in shared and len(a) < 30 for a in said
    )
    chance = 1 if plain else chance_of_a_list(prompt.text, counts, shared)
    closed, many = _closed_kind(counts), purpose(prompt.text).many
    ticks, recombine = _ticks(counts, 0.01 if many > 0.7 else 0.1)
    if ticks and (recombine or many > 0.7):
        of_ticks = chance_of_a_list(prompt.text, ticks, shared)
        if many > 0.7 or ticks.total() >= 2.5 * len(ticks):
            of_ticks = max(of_ticks, _covered(ticks))
        if of_ticks > min(chance, _CHOSEN):
            return "multi", max(chance, of_ticks)
    few_ticked_two = many > 0.9 and closed == "choice"
    return "multi" if few_ticked_two else closed, chance


def _plain_kind(prompt: Prompt, counts: Counter[str]) -> Kind | None:
    """Where the layout, or the form that the answers take, leaves nothing to weigh."""
    if not counts:
        return "choice" if prompt.listed else "open"
    if _lists_of_codes(counts, prompt.joins_with_spaces):
        return "multi"
    if prompt.likely_open:
        if counts.total() >= 20 and all(map(NUMBER.fullmatch, counts)):
            return "rating"
        return _closed_kind(counts) if _is_plainly_closed(counts) else "open"
    on_scale = Counter({answer: n for answer, n in counts.items() if not is_off_scale(answer)})
    numbers = [answer for answer in on_scale if NUMBER.fullmatch(plain_number(answer))]
    sentences = any(answer.count(" ") >= 3 for answer in counts)
    if _share(on_scale, numbers) >= (0.9 if sentences else 0.6):
        return "rating"
    ticked = all(answer.endswith(";") for answer in counts)  # as Microsoft Forms writes ticks
    steps = [
        a
        for a in on_scale
        if _RANGE.fullmatch(a) or (grade(a) is not None and not _REMARK.search(a))
    ]
    # "Good" alone may answer anything.
    may_be_typed = purpose(prompt.text).open > 0.5 and not any(
        " " in a and counts[a] > 1 for a in steps
    )
    is_scale = len(steps) == len(on_scale) > may_be_typed
    if on_scale and set(map(str.casefold, on_scale)) <= YES | NO:
        # "No" also answers "Any comments?"
        is_scale = purpose(prompt.text).open < 0.5 or not YES.isdisjoint(
            map(str.casefold, on_scale)
        )
    return "multi" if ticked else _closed_kind(counts) if is_scale else None


def _share(counts: Mapping[str, int], answers: list[str]) -> float:
    return sum(counts[answer] for answer in answers) / max(1, sum(counts.values()))


def _covered(counts: Counter[str]) -> float:
    """The share of answers that are among the few that repeat."""
    return _share(counts, [answer for answer, n in counts.most_common(_MOST_OPTIONS) if n > 1])


def _is_plainly_closed(counts: Counter[str]) -> bool:
    """In a column of responses, only answers that all come from a scale or a short list."""
    if len(counts) < 2 or counts.total() < 5:
        return False
    if all(NUMBER.fullmatch(a) or is_off_scale(a) or grade(a) is not None for a in counts):
        return not any(" - " in answer and n == 1 for answer, n in counts.items())
    short = all(len(answer) <= 40 and not is_non_answer(answer) for answer in counts)
    return short and len(counts) <= 8 and min(counts.values()) > 1 and counts.total() >= 30


def _closed_kind(counts: Counter[str]) -> Kind:
    usual = [answer for answer, n in counts.items() if n > 1 or grade(answer) is not None]
    if {answer.casefold() for answer in usual} & {"true", "false", *YES, *NO} - {"na"}:
        return "choice"
    return "rating" if in_scale_order(usual or counts) else "choice"


def _ticks(counts: Counter[str], least: float) -> tuple[Counter[str], bool]:
    """The pieces of answers, if a share of `least` have several; and whether they recombine."""
    parts = split_answers(counts)
    several = [answer for answer in counts if len(parts[answer]) > 1]
    ticks: Counter[str] = Counter()
    for answer, n in counts.items():
        ticks.update(dict.fromkeys(parts[answer], n))
    pieces = {part for answer in several for part in parts[answer]}
    if pieces and pieces <= counts.keys():
        return ticks, True  # each piece is also somebody's whole answer
    if _share(counts, several) < least:
        return Counter(), False
    # An option can come first or later. In "Yes, in part" and "Yes, fully" the later pieces cannot.
    firsts = {found[0] for found in parts.values()}
    seconds = {parts[answer][1] for answer in several}
    moves = not seconds.isdisjoint(part for answer in several for part in parts[answer][2:])
    moves |= not firsts.isdisjoint(part for answer in several for part in parts[answer][1:])
    return ticks, moves and _covered(ticks) > 0.5


def _lists_of_codes(counts: Counter[str], spaced: bool) -> dict[str, list[str]]:
    """The options in answers such as "1,2,3" or "noise dog_mess", if all of them are such."""
    if all(map(_NUMBERS.fullmatch, counts)):
        parts = {answer: re.findall(r"\d+", answer) for answer in counts}
        lists = [found for found in parts.values() if len(found) > 1]
        rising = all(int(a) < int(b) for found in lists for a, b in pairwise(found))
        decimals = all(len(found) == 2 for found in lists) and "," in "".join(counts)
        unlike_halves = rising and {found[1] for found in lists} - {"5"}
        return parts if lists and (unlike_halves or not decimals) else {}
    if not all(map(_CODES.fullmatch, counts)) or not (spaced or any("_" in a for a in counts)):
        return {}
    parts = {answer: answer.split() for answer in counts}
    uses = Counter(code for answer in counts.elements() for code in parts[answer])
    firsts = {found[0] for found in parts.values()}
    recombined = any(code in firsts for found in parts.values() for code in found[1:])
    return parts if recombined and _covered(uses) >= 0.8 else {}


def split_answers(counts: Counter[str], spaced: bool = False) -> dict[str, list[str]]:
    """The options in each answer, which tools join with semicolons, bars, lines or commas."""
    if codes := _lists_of_codes(counts, spaced):
        return codes
    for joint in ";|\n":
        if _share(counts, [answer for answer in counts if joint in answer]) > 0.1:
            return {answer: _trimmed(answer.split(joint)) or [answer] for answer in counts}
    tight = _share(counts, [answer for answer in counts if _TIGHT_COMMA.search(answer)]) > 0.1
    comma = _TIGHT_COMMA if tight else _COMMA
    pieces = {answer: _trimmed(comma.split(answer)) or [answer] for answer in counts}
    seen: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for answer, n in counts.items():
        seen.update(dict.fromkeys(pieces[answer], n))
        pairs.update(dict.fromkeys(pairwise(pieces[answer]), n))
    # Pieces that never appear apart are one option with a comma in it.
    joined = {
        (a, b)
        for (a, b), n in pairs.items()
        if n >= 0.95 * max(seen[a], seen[b]) and (n >= 5 or b[0].islower())
    }
    parts: dict[str, list[str]] = {}
    for answer, found in pieces.items():
        parts[answer] = found[:1]
        for pair in pairwise(found):
            if pair in joined:
                parts[answer][-1] += f", {pair[1]}"
            else:
                parts[answer].append(pair[1])
    return parts


def _trimmed(pieces: list[str]) -> list[str]:
    return [piece.strip() for piece in pieces if piece.strip()]
