"""Whether a column must be held back, by its values first and its heading second."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.layout.table import Column
from reportgen.intake.questions.verdicts import PERSONAL, Verdict
from reportgen.language.en.forms import translations
from reportgen.language.en.forms.answer_words import NO, TICKED, UNTICKED, YES
from reportgen.language.en.forms.column_headings import (
    asks,
    asks_for_things,
    known_role,
    labels_a_things_name,
    labels_staff_notes,
    names_answers,
    plain_words,
)
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.forms.personal_questions import (
    asks_for_an_identifier,
    is_a_trait,
    is_about_the_person,
    may_ask_for_a_person,
    may_be_about_the_person,
    personal_role,
)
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


def why_private(column: Column) -> Verdict | None:
    values = said(column)
    if column.stem and column.is_tick_box:
        return _by_wording(column.stem, values)
    by_wording = _by_wording(column.stem or column.heading, values)
    if column.stem and not by_wording:
        own = known_role(column.part) == "identity" and not _is_closed(values)
        by_wording = _IDENTIFIES if own else _by_plain_wording(column.heading, values)
    if by_wording and by_wording.role == "respondent" and known_role(column.part) == "identity":
        return _IDENTIFIES
    if by_wording and (by_wording.role == "group" or personal_role(column.heading) == "identity"):
        return by_wording
    by_values = _by_values(column, values)
    return by_wording if by_wording and by_values is not _NAMES else by_values


def _is_closed(values: list[str]) -> bool:
    return (
        share(values, lambda v: v.casefold() in YES | NO or len(v) < 3 or grade(v) is not None)
        > 0.7
    )


def _by_plain_wording(heading: str, values: list[str]) -> Verdict | None:
    role = personal_role(heading)
    if role == "group":
        return Verdict("group")
    if is_rated(values) and not asks(heading) and not is_about_the_person(heading):
        return None  # "Location: Excellent"
    return {"identity": _IDENTIFIES, "respondent": PERSONAL}.get(role or "")


def _by_wording(heading: str, values: list[str]) -> Verdict | None:
    if verdict := _by_plain_wording(heading, values):
        return verdict
    if labels_staff_notes(heading):
        return Verdict("unused", "it seems to hold the organisers' own notes")
    if share(values, is_opinion) > 0.5:
        return None
    words, prose = plain_words(heading), is_prose(values)
    foreign = translations.ONLY_ENGLISH.isdisjoint(words.split()) and words.count(" ") < (
        6 if prose else 14
    )
    if is_about_the_person(heading) or (foreign and translations.asks_for_a_trait(words)):
        return PERSONAL
    if labels_a_things_name(heading) or prose or _is_closed(values):
        return None
    if asks_for_an_identifier(heading) or (foreign and translations.IDENTIFIER.search(words)):
        return _IDENTIFIES
    return PERSONAL if may_be_about_the_person(heading) else None


def _by_values(column: Column, values: list[str]) -> Verdict | None:
    if not values:
        return None
    heading, distinct = column.heading, set(values)
    types = Counter(map(cell_type, values))
    numbers, _ = types.pop(CellType.NUMBER, 0), types.pop(CellType.TEXT, 0)
    if len(distinct) <= _MOST_CODES and (len(distinct) * 2 <= len(values) or column.stem):
        types[CellType.CODE] -= sum(cell_type(v) is CellType.CODE and len(v) < 7 for v in values)
    elif asks_for_things(heading) and max(map(len, values)) < 12:
        del types[CellType.CODE]  # such as "PS5" or "A40"
    if numbers * 2 >= len(values) and _are_serial_numbers(distinct):
        types[CellType.CODE] += numbers
    if types.total() * 2 >= len(values):
        kind = types.most_common(1)[0][0]
        if kind in (CellType.CONTACT, CellType.ADDRESS):
            return Verdict("identity", f"it holds {kind}")
        personal = asks(heading) or kind is CellType.POSTCODE
        return Verdict("respondent" if personal else "bookkeeping", f"it holds {kind}")
    traits = {v for v in distinct if is_a_trait(v) or v.casefold() in translations.TRAIT_VALUES}
    if (len(traits) > 1 and share(values, traits.__contains__) > 0.5) or (
        distinct in ({"M", "F"}, {"m", "f"}, {"m", "w"})
    ):
        return PERSONAL
    if _holds_names(heading, values):
        return _NAMES
    varied = len(distinct) > max(2, 0.8 * len(values))
    varied &= len({re.sub(r"\d", "", value) for value in distinct}) * 2 > len(distinct)
    if varied and share(values, _NUMBERED_NAME.fullmatch) > 0.7 and not asks_for_things(heading):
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
    words = plain_words(heading)
    of_a_person = may_ask_for_a_person(heading) or bool(translations.WHO.search(words))
    of_things = asks_for_things(heading) or labels_a_things_name(heading)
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
