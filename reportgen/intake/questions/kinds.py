"""Judge from its wording and its answers whether a question is open or closed."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from itertools import pairwise

from reportgen.intake.questions.form import Prompt
from reportgen.language.en.forms.answer_words import (
    DEMANDS_TEXT,
    INVITES_TEXT,
    NO,
    OFFERS_MANY,
    OFFERS_ONE,
    YES,
)
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.forms.scales import NUMBER, grade, in_scale_order, is_off_scale
from reportgen.records.workshop import Kind

FEW_ANSWERS = 100  # below this, that an answer is rare says little about whether it was typed
_MOST_OPTIONS = 25
_NUMBERS = re.compile(r"[0-9]{1,2}([,;| ] ?[0-9]{1,2})*")
_CODES = re.compile(r"[a-z0-9_]+( [a-z0-9_]+)*")
_RANGE = re.compile(r"\D?[\d:.,]+\w? ?(-|–|~|to) ?\D?[\d:.,]+ ?\D{0,12}")
_TIGHT_COMMA = re.compile(r",(?![ \d])")
_COMMA = re.compile(r", (?![^()]{0,200}\))")


def judge_kind(prompt: Prompt, counts: Counter[str], shared: Set[str]) -> Kind:
    """`counts` holds the answers, and `shared` the answers that several questions received.

    Doubt goes to "open", where every answer is shown. Typed answers differ in case and spelling,
    so only exact repeats count as a sign of a list.
    """
    invites_text = bool(INVITES_TEXT.search(prompt.text))
    counts = Counter({a: n for a, n in counts.items() if a not in prompt.not_asked})
    if not counts:
        return "choice" if prompt.listed else "open"
    if _lists_of_codes(counts, prompt.joins_with_spaces):
        return "multi"
    total = counts.total()
    if total >= 20 and len(counts) > 0.9 * total and not OFFERS_MANY.search(prompt.text):
        numeric = all(map(NUMBER.fullmatch, counts))
        if numeric or prompt.likely_open:
            return "rating" if numeric else "open"
    if prompt.likely_open:
        return _closed_kind(counts) if _is_plainly_closed(counts) else "open"
    on_scale = Counter({answer: n for answer, n in counts.items() if not is_off_scale(answer)})
    numbers = [answer for answer in on_scale if NUMBER.fullmatch(answer)]
    sentences = any(answer.count(" ") >= 3 for answer in counts)
    if _share(on_scale, numbers) >= (0.9 if sentences else 0.6):
        return "rating"
    ticked = all(answer.endswith(";") for answer in counts)  # as Microsoft Forms writes ticks
    if ticked or OFFERS_MANY.search(prompt.text) or _is_multiple(counts, invites_text):
        return "multi"
    ranges = [answer for answer in on_scale if _RANGE.fullmatch(answer)]
    if prompt.listed or (_share(on_scale, ranges) >= 0.6 and _covered(counts) >= 0.6):
        return _closed_kind(counts)
    if OFFERS_ONE.search(prompt.text) and (total < 20 or _covered(counts) >= 0.5):
        return _closed_kind(counts) if _covered(counts) or not invites_text else "open"
    said = Counter({a: n for a, n in counts.items() if not is_non_answer(a)})
    typed = total < FEW_ANSWERS and _looks_typed(counts)
    if invites_text:
        said = Counter({a: n for a, n in said.items() if a.casefold().strip(".") != "no"})
        graded = _share(said, [a for a in said if grade(a) is not None]) == 1 and len(said) > 1
        repeats = said.total() >= 4 * len(said) or (said.total() >= 8 and _covered(said) == 1)
        lone = [answer for answer, n in said.items() if n == 1]
        varied = len(lone) > 1 or any(answer.count(" ") >= 3 for answer in lone)
        typed |= total < FEW_ANSWERS and bool(varied or DEMANDS_TEXT.search(prompt.text))
        closed = graded or (len(said) > 1 and repeats and _covered(said) >= 0.75 and not typed)
    else:
        usual = [
            a
            for a, n in said.items()
            if a in shared or grade(a) is not None or a.casefold() in YES | NO
        ]
        closed = _share(said, usual) >= 0.5
        remarks = any(answer.count(" ") >= 5 and answer not in usual for answer in said)
        closed = closed and not remarks and (total < 5 or _share(said, usual) >= 0.8)
        repeats = said.total() >= 4 and _covered(said) >= 0.7
        closed = closed or (repeats and not typed)
    return _closed_kind(counts) if closed and not _has_much_prose(said) else "open"


def _share(counts: Mapping[str, int], answers: list[str]) -> float:
    return sum(counts[answer] for answer in answers) / max(1, sum(counts.values()))


def _covered(counts: Counter[str]) -> float:
    """The share of answers that are among the few that repeat."""
    return _share(counts, [answer for answer, n in counts.most_common(_MOST_OPTIONS) if n > 1])


def _looks_typed(counts: Counter[str]) -> bool:
    """One answer in two spellings, or a shrug or paragraph that no list would offer."""
    lone = [answer for answer, n in counts.items() if n == 1 and not is_off_scale(answer)]
    spellings = {answer.casefold().rstrip(".!") for answer in counts}
    odd = any(len(a) > 120 or (is_non_answer(a) and not a[0].isupper()) for a in lone)
    return odd or len(spellings) < len(counts)


def _has_much_prose(counts: Counter[str]) -> bool:
    """More one-off sentences than an "Other" box attracts."""
    sentences = [answer for answer, n in counts.items() if n == 1 and answer.count(" ") >= 4]
    return len(sentences) > 2 and _share(counts, sentences) > 0.15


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


def _is_multiple(counts: Counter[str], invites_text: bool) -> bool:
    parts = split_answers(counts)
    several = [answer for answer in counts if len(parts[answer]) > 1]
    joined = [answer for answer in several if ";" in answer or "|" in answer]
    pieces = {part for answer in joined for part in parts[answer]}
    if pieces and pieces <= counts.keys() and _covered(counts) > 0.7:
        return True  # each piece is also somebody's whole answer
    if _share(counts, several) < 0.15 or len(several) < 2:
        return False
    ticks: Counter[str] = Counter()
    for answer, n in counts.items():
        ticks.update(dict.fromkeys(parts[answer], n))
    # An option can come first or later. In "Yes, in part" and "Yes, fully" the later pieces cannot.
    firsts = {found[0] for found in parts.values()}
    seconds = {parts[answer][1] for answer in several}
    moves = not seconds.isdisjoint(part for answer in several for part in parts[answer][2:])
    if not moves and firsts.isdisjoint(part for answer in several for part in parts[answer][1:]):
        return False
    least = 0.85 if invites_text else 0.75
    return _covered(ticks) >= least and ticks.total() >= 2.5 * len(ticks)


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
