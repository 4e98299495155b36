"""Whether a column must be held back, by its values and what its heading seems to ask."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from math import exp

from reportgen.intake.columns.verdicts import MAYBE_PERSONAL, PERSONAL, Verdict
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.layout.table import Column
from reportgen.language.en.forms.answer_words import NO, TICKED, UNTICKED, YES
from reportgen.language.en.forms.column_headings import asks, known_role, names_answers
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.forms.personal_questions import asks_of_their_life, author_role, confides
from reportgen.language.en.forms.purposes import describes_a_person, purpose
from reportgen.language.en.forms.scales import grade, is_off_scale, is_opinion
from reportgen.language.en.name_words import (
    are_people,
    bare_name,
    has_a_given_name,
    is_name_shaped,
    is_nobody,
    names_a_thing,
)

_WORDS = re.compile(r"[^\W\d]{2},? [^\W\d]{1,30},? [^\W\d]|[\u3040-\u9fff\u0e00-\u0e7f]{10}")
_NUMBERED_NAME = re.compile(  # "3 Larkrise Cottages", "Am Markt 12"
    r"\d{1,4}[a-z]?,? [A-Z]\S+ [A-Z].*|(\S+ )?[A-Z]\S+( [A-Z]\S+){0,2} \d{1,4}[a-z]?(,.*)?"
)
_MOST_CODES = 12  # that a closed question might use for its options
_HOLD, _SURE = 0.35, 0.8  # chances that it is private; between them it is held back as a doubt
_INITIALS_OF_SEXES = ({"M", "F"}, {"m", "f"}, {"m", "w"})
_STEPS = frozenset(map(str, range(11)))

_NAMES = Verdict("identity", "it holds people's names")
_IDENTIFIES = Verdict("identity", "it identifies people")


def said(column: Column) -> list[str]:
    """A sample of its values, without those that say nothing."""
    idle = {v for v in set(column.sample) if is_non_answer(v) or is_off_scale(v) or is_nobody(v)}
    return [value for value in column.sample if value not in idle]


def share(values: Iterable[str], test: Callable[[str], object]) -> float:
    counts = Counter(values)
    return sum(n for value, n in counts.items() if test(value)) / max(1, counts.total())


def is_prose(values: list[str]) -> bool:
    """Sentences that differ, rather than labels that repeat."""
    wordy = {v for v in values if (v.count(" ") >= 3 or " " not in v) and _WORDS.search(v)}
    wordy = {
        v
        for v in wordy
        if (" " not in v or not is_name_shaped(v)) and cell_type(v) is CellType.TEXT
    }
    return len(wordy) * 3 > len(values) and len(set(values)) * 4 > len(values) * 3


def is_rated(values: list[str]) -> bool:
    """Steps of a scale in words, such as "Good". Yes and no are not."""
    return (
        share(values, lambda v: grade(v) is not None and v.casefold() not in TICKED | UNTICKED)
        > 0.7
    )


def why_private(column: Column, least: float = _HOLD) -> Verdict | None:
    """`least` is the chance of being private from which its wording holds it back."""
    values = said(column)
    # Under a section's title, such as "Part 2: Are you disabled?", the part is the question.
    if column.part.endswith("?") and (own := _by_wording(column.part, values, least)):
        return own
    if column.stem and column.is_tick_box:
        return _by_wording(column.stem, [], least)
    role = author_role(column.heading)
    if role == "group" or (role and (asks(column.heading) or not is_rated(values))):
        return Verdict("group") if role == "group" else _IDENTIFIES
    by_wording = _by_wording(column.stem or column.heading, values, least)
    if (
        column.stem
        and known_role(column.part) == "identity"
        and (by_wording or not _is_closed(values))
    ):
        return _IDENTIFIES
    if column.part and not by_wording and not _is_closed(values):  # as in "About you - Age"
        by_wording = _by_wording(column.part, values, _SURE)
    by_values = _by_values(column, values)
    return (
        by_values or by_wording
        if by_wording is MAYBE_PERSONAL or by_values is _NAMES
        else by_wording or by_values
    )


def _is_closed(values: list[str]) -> bool:
    return (
        share(values, lambda v: v.casefold() in YES | NO or len(v) < 3 or grade(v) is not None)
        > 0.7
    )


def _by_wording(heading: str, values: list[str], least: float) -> Verdict | None:
    """The heading gives the odds that it is private, and the values raise or lower them."""
    if role := author_role(heading):
        return Verdict("group") if role == "group" else _IDENTIFIES
    if asks_of_their_life(heading):
        return PERSONAL
    if share(values, is_opinion) > 0.5 or (is_rated(values) and not asks(heading)):
        return None  # "Location: Excellent"
    asked, prose = purpose(heading), is_prose(values)
    evidence = 6 * max(0, _trait_share(values) - 0.25)
    # Sentences, scores and a long question are more usual where a trait is only mentioned.
    scores = len(set(values)) > 2 and _STEPS.issuperset(values)
    evidence -= 1.5 * prose + scores + (heading.partition("?")[0].count(" ") > 8)
    chance = asked.private / (asked.private + (1 - asked.private) * exp(-evidence))
    if chance < least:
        return None
    if asked.name > 0.7 and not prose and not _is_closed(values):
        return _IDENTIFIES
    return PERSONAL if chance > _SURE else MAYBE_PERSONAL


def _trait_share(values: list[str]) -> float:
    """How like "Female", "Retired" or "25-34" the commonest values are."""
    common = [(v, n) for v, n in Counter(values).most_common(12) if v.casefold() not in YES | NO]
    traits = sum(n * describes_a_person(v) for v, n in common if len(v) < 60 and not v.isdigit())
    return traits / max(1, sum(n for _, n in common))


def _by_values(column: Column, values: list[str]) -> Verdict | None:
    if not values:
        return None
    heading, distinct = column.heading, set(values)
    types = Counter(map(cell_type, values))
    numbers, _ = types.pop(CellType.NUMBER, 0), types.pop(CellType.TEXT, 0)
    if len(distinct) <= _MOST_CODES and (len(distinct) * 2 <= len(values) or column.stem):
        types[CellType.CODE] -= sum(cell_type(v) is CellType.CODE and len(v) < 7 for v in values)
    elif purpose(heading).things > 0.4 and max(map(len, values)) < 12:
        del types[CellType.CODE]  # such as "PS5" or "A40"
    if numbers * 2 >= len(values) and _are_serial_numbers(distinct):
        types[CellType.CODE] += numbers
    if types.total() * 2 >= len(values):
        kind = types.most_common(1)[0][0]
        if kind in (CellType.CONTACT, CellType.ADDRESS):
            return Verdict("identity", f"it holds {kind}")
        personal = asks(heading) or kind is CellType.POSTCODE
        return Verdict("respondent" if personal else "bookkeeping", f"it holds {kind}")
    if (len(distinct) > 1 and _trait_share(values) > _SURE) or distinct in _INITIALS_OF_SEXES:
        return PERSONAL
    if _holds_names(heading, values):
        return _NAMES
    if len(distinct) > 2 and share(values, confides) > 0.5:
        return MAYBE_PERSONAL
    varied = len(distinct) > max(2, 0.8 * len(values))
    varied &= len({re.sub(r"\d", "", value) for value in distinct}) * 2 > len(distinct)
    if varied and share(values, _NUMBERED_NAME.fullmatch) > 0.7 and purpose(heading).things < 0.4:
        return Verdict("respondent", "it may hold addresses")
    return None


def _are_serial_numbers(values: set[str]) -> bool:
    """Long numbers of one length, as ids and postcodes are, and years and sums of money are not."""
    digits = [value for value in values if value.isdigit()]
    if (
        not digits
        or share(
            digits, lambda v: v.endswith("00") or ("1900" < v.zfill(4) < "2100" and len(v) == 4)
        )
        > 0.5
    ):
        return False
    length, count = Counter(map(len, digits)).most_common(1)[0]
    return length >= (4 if len(digits) > 4 else 5) and count > 0.7 * len(digits)


def _holds_names(heading: str, values: list[str]) -> bool:
    """Words with capitals are taken for names unless something shows them to be things."""
    distinct = {bare_name(value) for value in values if grade(value) is None}
    if len(distinct) * 2 <= len(set(values)):
        return False
    asked = purpose(heading)
    of_a_person, of_things = asked.person + asked.name > 0.3, asked.things > 0.4
    given = share(distinct, has_a_given_name)
    if are_people(distinct) and (given >= 0.5 or not of_things):
        return True
    if share(distinct, is_name_shaped) < 0.7 or share(distinct, names_a_thing) >= 0.25:
        return False
    if share(values, lambda name: " " in name and not name.isupper()) < 0.6:
        return False
    if given >= 0.5 or (of_a_person and not of_things):
        return True
    if of_things or (len(distinct) < 3 and (asks(heading) or names_answers(heading))):
        return False
    heads = Counter(word for name in distinct for word in set(name.split()))
    alike = len(distinct) > 2 and max(heads.values()) * 2 > len(distinct)  # "Parque ..."
    return not alike and len(distinct) * 3 > len(values)
