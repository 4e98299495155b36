"""Sentences, numbers and lists in the report's language.

A message is a whole sentence or label in English, with named slots. `say` and `say_count`
mark it for the catalogue, so give them its text and never a sum of pieces.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import overload

from babel import Locale, numbers

from reportgen.records.findings import message
from reportgen.report.text import Text
from reportgen.report.translation import current

_SLOT = re.compile(r"\{(\w+)\}")
# What stands in a response for a private detail, or for all of its words.
MASKS = (
    message("[name]"),
    message("[email]"),
    message("[phone]"),
    message("[address]"),
    message("[postcode]"),
    message("[number]"),
    message("[date]"),
    message("[handle]"),
    message("[link]"),
    message("[held back: in a language that could not be checked for names]"),
)
_MASK = re.compile("|".join(map(re.escape, MASKS)))
_LABELS = (message("General comments"), message("Other questions"), message("Other"))
_NUMBERED_LABELS = {
    "Question": message("Question {n}"),
    "Session": message("Session {n}"),
    "Group": message("Group {n}"),
}


@overload
def say(english: str, /, **slots: str | int) -> str: ...
@overload
def say(english: str, /, **slots: Text | int) -> Text: ...
def say(english: str, /, **slots: Text | int) -> Text:
    """A plain string, unless a slot holds a link."""
    return _filled(current().messages.get(english, (english,))[0], slots)


@overload
def say_count(singular: str, plural: str, count: int, /, **slots: str | int) -> str: ...
@overload
def say_count(singular: str, plural: str, count: int, /, **slots: Text | int) -> Text: ...
def say_count(singular: str, plural: str, count: int, /, **slots: Text | int) -> Text:
    """The wording that suits `count`, which fills the slot `n` unless that is given."""
    locale, messages = current()
    forms = messages.get(singular, (singular, plural))
    return _filled(forms[0 if locale.plural_form(count) == "one" else -1], {"n": count} | slots)


def _filled(wording: str, slots: Mapping[str, Text | int]) -> Text:
    parts: list[Text] = list(_SLOT.split(wording)) if slots else [wording]
    for place in range(1, len(parts), 2):
        value = slots[str(parts[place])]
        parts[place] = number(value) if isinstance(value, int) else value
    # Not `isinstance`: a template's Markup is a kind of str that must stay apart.
    words = [part for part in parts if type(part) is str]
    return "".join(words) if len(words) == len(parts) else parts


def translate_masks(text: str) -> str:
    """Only as a text is drawn, because spans and ids are of the text as it was analysed."""
    return _MASK.sub(lambda mask: say(mask[0]), text) if "[" in text else text


def translate_label(label: str) -> str:
    """A question, session, group or option, if reportgen named it because the export did not."""
    kind, _, mark = label.rpartition(" ")
    if kind in _NUMBERED_LABELS and (mark.isdecimal() or len(mark) == 1):
        return say(_NUMBERED_LABELS[kind], n=mark)
    return say(label) if label in _LABELS else label


def number(value: int) -> str:
    return _formatted(value, "#,##0", current().locale)


def decimal(value: float, places: int = 1) -> str:
    return _formatted(value, "#,##0." + "0" * places, current().locale)


@lru_cache(maxsize=1 << 14)
def _formatted(value: float, pattern: str, locale: Locale) -> str:
    return numbers.format_decimal(value, pattern, locale)


def percent(part: float, whole: float = 1) -> str:
    """Never rounds some to none, or most to all."""
    share = 100 * part / whole if whole else 0
    rounded = str(int(share + 0.5))
    if 0 < share < 0.5:
        rounded = "<1"
    elif 99.5 <= share < 100:
        rounded = ">99"
    return say("{number}%", number=rounded)


def counted(count: int, unit: str) -> str:
    """1 person, 1,200 responses. `unit` is what a figure counts: see `Findings.unit`."""
    match unit:
        case "people":
            return say_count("{n} person", "{n} people", count)
        case "answers":
            return say_count("{n} answer", "{n} answers", count)
        case "votes":
            return say_count("{n} vote", "{n} votes", count)
    return say_count("{n} response", "{n} responses", count)


def unit_heading(unit: str) -> str:
    headings = {"people": say("People"), "answers": say("Answers"), "votes": say("Votes")}
    return headings.get(unit, say("Responses"))


def out_of(part: int, whole: int, unit: str = "") -> str:
    """41 of 120 people."""
    return say("{part} of {whole}", part=part, whole=counted(whole, unit) if unit else whole)


def quoted(text: str) -> str:
    return say("“{text}”", text=text)


def labelled(label: Text, value: Text) -> Text:
    return say("{label}: {value}", label=label, value=value)


def bracketed(name: Text, *asides: Text) -> Text:
    """Buses (12, weak)."""
    shown = separated([aside for aside in asides if aside], ", ")
    return [name, " (", shown, ")"] if shown else name


def separated(items: Sequence[Text], separator: str) -> list[Text]:
    return [part for item in items for part in (separator, item)][1:]


def spaced(*sentences: Text) -> list[Text]:
    """One after another, without any that is empty."""
    return separated([sentence for sentence in sentences if sentence], " ")


def joined(items: Sequence[Text]) -> Text:
    """a, b and c."""
    if len(items) < 2:
        return list(items)
    return say("{first} and {last}", first=separated(items[:-1], ", "), last=items[-1])


def shortened(text: str, length: int) -> str:
    """Cut at a space."""
    return text if len(text) <= length + 2 else text[: max(length, 0)].rsplit(" ", 1)[0] + " …"
