"""Dates and times, however they are written."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

_CLOCK = r"(?:(?:[T ,]+| - )(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:[.,]\d+)?\s*([AaPp](?=\.?[Mm]))?.*)?"
_NUMERIC = re.compile(r"(\d{4}|\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)" + _CLOCK, re.ASCII)
_NUMBER = re.compile(r"\d{5,13}(\.\d+)?", re.ASCII)
_NAMES_MONTH = re.compile(
    r"(?=.*\d{4}|.*-\d\d\b).*(jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)"
)
_OFFSET = re.compile(r"(?:(?<=\d)Z|(?:GMT|UTC)|(?:GMT|UTC|:\d\d(?:\.\d+)? ?)([-+]\d\d?):?(\d\d)?)$")
_WORDED = re.compile(  # in any language
    r"(\w+\.?,? )?(\d\d?(st|nd|rd|th|\.)?[ -](de )?[^\W\d]{3,10}\.?,?[ -](de )?"
    r"|[^\W\d]{3,10}\.? \d\d?(st|nd|rd|th)?,? ([\d:]{8} [A-Z]{3,4} )?)(19"
    r"|20)\d\d(\W.{0,6}\d:\d\d.{0,20})?"
    r"|\d\d?-[A-Z][a-z]{2}-\d\d( [\d:]+)?|(19|20)\d\d[年.] ?\d\d?[月.] ?\d\d?.{0,20}"
    r"|\d\d?:\d\d:\d\d(\.\d+)?( ?[AP]M)?"
)


def is_date(value: str) -> bool:
    return is_numeric_date(value) or bool(_WORDED.fullmatch(value))


def is_numeric_date(value: str) -> bool:
    return bool(_NUMERIC.fullmatch(value))


def day_first(values: Iterable[str]) -> bool | None:
    """Whether the day comes before the month. None if it matters and the values do not tell."""
    pairs = {
        (int(found[1]), int(found[2]))
        for found in map(_NUMERIC.match, values)
        if found and len(found[1]) < 4
    }
    days_lead = any(first > 12 for first, _ in pairs)
    months_lead = any(second > 12 for _, second in pairs)
    if days_lead != months_lead:
        return days_lead
    return True if all(first == second for first, second in pairs) else None


def read_time(value: str, days_lead: bool | None) -> tuple[str | None, str]:
    """The time in ISO 8601, with any offset that it states, and a stamp by which to match rows.

    The stamp is the same whichever of day and month comes first, so it survives that doubt.
    """
    moment = _parse(value, days_lead)
    if moment is None and days_lead is None:
        guess = _parse(value, True) or _parse(value, False)
        return None, _stamp(guess) if guess else value
    if moment is None:
        return None, value
    return moment.isoformat(timespec="seconds") + _offset(value), _stamp(moment)


def _offset(value: str) -> str:
    found = _OFFSET.search(value, 14) if len(value) > 19 or value[-1].isalpha() else None
    if found is None or abs(hours := int(found[1] or 0)) > 14 or int(found[2] or 0) > 59:
        return ""
    return f"{'-' if (found[1] or '').startswith('-') else '+'}{abs(hours):02}:{found[2] or '00'}"


def instant(time: str | None) -> float:
    """Seconds by which times can be ordered, whatever their offsets. No time comes first."""
    if time is None:
        return -math.inf
    moment = datetime.fromisoformat(time)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def is_precise(stamp: str) -> bool:
    """Whether it has both a date and seconds, so that two rows hardly share it by chance."""
    return "-" in stamp and ":" in stamp and not stamp.endswith(":00")


def has_clock(stamp: str) -> bool:
    return ":" in stamp and not stamp.endswith(" 00:00:00")


def _stamp(moment: datetime) -> str:
    low, high = sorted((moment.day, moment.month))
    return f"{moment.year}-{low}-{high} {moment.time().isoformat('seconds')}"


def _parse(value: str, days_lead: bool | None) -> datetime | None:
    try:
        if found := _NUMERIC.fullmatch(value):
            return _from_parts(found, days_lead)
        if _NUMBER.fullmatch(value):
            return _from_number(float(value))
        if len(value) < 60 and _NAMES_MONTH.match(value.lower()):
            from dateutil.parser import parse

            return parse(value, default=datetime(2000, 1, 1), ignoretz=True)
    except (ValueError, ArithmeticError):
        pass
    return None


def _from_parts(found: re.Match[str], days_lead: bool | None) -> datetime | None:
    a, b, c, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    if found[7]:
        hour = hour % 12 + (12 if found[7] in "Pp" else 0)
    if len(found[1]) == 4:
        return datetime(a, b, c, hour, minute, second)
    if days_lead is None:
        return None
    day, month = (a, b) if days_lead else (b, a)
    return datetime(c if c > 99 else 2000 + c, month, day, hour, minute, second)


def _from_number(number: float) -> datetime | None:
    if 30_000 < number < 80_000:  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    seconds = number / 1000 if number > 1e12 else number
    return datetime(1970, 1, 1) + timedelta(seconds=int(seconds)) if 1e9 < seconds < 4e9 else None
