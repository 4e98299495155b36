"""Find telephone, card, bank and identity numbers, and birth dates, inside text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from reportgen.language.languages import all_private_words

Span = tuple[int, int, str]  # start, end and mask

_WORDS = all_private_words()

# Between them these countries have nearly every way of writing a number with no country code.
_REGIONS = (
    "GB", "US", "IN", "AU", "FR", "DE", "ES", "IT", "NL", "BR", "MX", "CN", "RU", "PL", "PT", "SG",
    "DK", "NO", "TR", "CO", "AR", "CL", "GR", "HU", "CZ", "BY", "SN",
)  # fmt: skip
_MOST_DIGITS = 17  # a telephone number's 15, after "00"

_RUN = re.compile(
    r"(?<![\w£$€¥₹])(?<!\d[.,:])(?:\(?\+ ?|\()?\d+(?:(?:\)[ .-]?|[ .-]?\(| ?[–-] ?|[ ./])\d+)*"
    r"(?![\d%]|[.,:]\d|[^\W\dx]|x(?!\d))"
)
_EXTENSION = re.compile(r" ?(?:x|ext\.? ?)\d{1,5}\b")
_DIGITS = re.compile(r"\d+")
_PIECE = re.compile(r"[^ /]+")
_TIME = r"(?:[01]?\d|2[0-4])\.[0-5]\d|(?:[01]\d|2[0-4])[0-5]\d"
_DATE = (
    r"[0-3]?\d[./-][0-3]?\d[./-](?:19|20)?\d\d|(?:19|20)\d\d[./-]?(?:0?[1-9]|1[0-2])[./-]?[0-3]\d"
)
_FIGURE = rf"(?:{_DATE}|{_TIME}|(?:1[89]|20)\d\d(?:[/-]\d\d)?|(?!\d{{3}}\.\d{{4}})\d{{1,4}}\.\d+)"
_FIGURES = re.compile(
    rf"(?>(?:\d\d? )?{_FIGURE}(?: ?[/–-] ?| |$))+(?:\d\d?)?"  # times, dates, years and decimals
    r"|\d+\.\d{6,}|\d+\.\d\d?"
    r"|[1-9]\d{0,2}(?:[ .]?\d{3}){0,3}[ .]?000|[1-9]\d*0 ?[–-] ?[1-9]\d*00"  # round sums and ranges
    r"|\d{1,3}(?:\.\d+)*\.\d(?:\.\d+)*|[1-9]\d?(?:\.\d+){2,3}"  # versions
    r"|97[89](?:-?\d){10}"  # books
)
_LIST = re.compile(
    r"[1-9]\d?(?:[ /-][1-9]\d?)+|([1-9])\d\d(?:[ /-]\1\d\d)+|[1-9]\d{2,4} ?[–-] ?\d{3,5}0"
)
_COUNTED = re.compile(rf" {_WORDS.counted}\b")
_PHONE_CUE = re.compile(rf"\b(?:{_WORDS.phone_cue})$")
_CARD = re.compile(r"\d{4}([ -])(?:\d{4}\1\d{4}(?:\1\d{1,4}){0,2}|\d{6}\1\d{4,5})")
_ID_SHAPES = re.compile(
    r"(?<![\w.-])(?:"
    r"(?i:[a-z]{2}\d\d(?: ?[a-z]{4})?)(?: ?[A-Z]{0,3}\d[A-Z\d]{0,3}){3,8}(?<=\w{2}|\s\d)"  # IBAN
    r"|\d{3}-\d\d-\d{4}"  # United States
    r"|(?i:[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d](?<!\d a))|[A-Z]{2}(?: ?\d\d){3} ?[A-Z]"  # UK
    r"|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d?\.\d{3}\.\d{3}-[\dkK]"  # Brazil, Chile
    r"|\d{6}(?:\d\d)?[-+A]\d{3}[\dA-Y]|\d{6}-\d{7}|\d{6}-\d\d-\d{4}"  # from a birth date
    r"|756(?:\.\d{4}){2}\.\d\d|\d{2,5}-\d{7,9}-\d"  # Switzerland; Pakistan and others
    r"|[A-Z]{2}\d\d [A-Z]{3}|\d{2,3}-[A-Z]{1,2}-\d{3,6}|[A-Z]{2}-\d{3}-[A-Z]{2}"  # number plates
    r"|[A-Z]{5}\d{4}[A-Z]|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]"  # India, Italy
    r"|[A-Z]{4,5}\d{6}[A-Z\d]{3,8}"  # Mexico, British drivers
    r"|[A-Z]{1,3}\d{7,}[A-Z]{0,2}|\d{7,}-?[A-Z]{1,2}(?<![KMGT]B)"  # passports and many more
    r")(?![\w-])"
)
_CODE = r"(?:[A-Z]{1,4}[ /-]?)?[A-Za-z]{0,4}\d\w*(?:[ ./-](?:\d\w*|[A-Z]{1,3}\b))*"
_NAMED_ID = re.compile(rf"\b{_WORDS.id_cue}({_CODE})")
_CASE = re.compile(rf"\b{_WORDS.case_cue}([A-Z]{{1,5}}[/-]?\d[\dA-Z/-]{{3,}}\d)\b")
_LONE_EXTENSION = re.compile(rf"\b{_WORDS.extension_cue} ?(\d{{3,5}})\b")
_PIN = re.compile(rf"\b{_WORDS.pin_cue}(\d{{3,6}})\b")
_DAY = r"[0-3]?\d(?i:st|nd|rd|th|er|\.(?= ))?"
_YEAR = r"(?:(?:19|20)\d\d|['’]?\d\d(?! ?[a-z:]))"
_DAY_OR_MONTH = (
    rf"(?:(?i:the )?{_DAY}(?i: of| de)?[ ./-]?{_WORDS.month}(?:\.?,?(?: de)?[ /-]?{_YEAR})?"
    rf"|{_WORDS.month}\.? (?i:the )?{_DAY}(?:,? {_YEAR})?|{_WORDS.month}\.?,? (?:19|20)\d\d"
    r"|\d{1,4}[ ./-]\d\d?[ ./-]\d{2,4}|\d\d?/\d{1,4}|\d{8}|\d{6})"
)
_BIRTH_DATE = re.compile(
    rf"\b{_WORDS.birth}(?!\w)[^\d.!?\n]{{0,40}}?\b({_DAY_OR_MONTH})\b"
    rf"|\b({_DAY_OR_MONTH}){_WORDS.is_my}{_WORDS.birth}"
)
_BIRTH = re.compile(_WORDS.birth)
_ENOUGH_DIGITS = re.compile(r"\d(?:\D{0,3}\d){6}")


def find_numbers(text: str) -> Iterator[Span]:
    """Spans may overlap. The better explanation of a number comes first."""
    if _BIRTH.search(text):
        for found in _BIRTH_DATE.finditer(text):
            yield *found.span(1 if found[1] else 2), "[date]"
    for found in *_PIN.finditer(text), *_CASE.finditer(text):
        yield *found.span(1), "[number]"
    for found in _LONE_EXTENSION.finditer(text):
        yield *found.span(1), "[phone]"
    for found in _NAMED_ID.finditer(text):
        if _is_id(found[1]) and not _COUNTED.match(text, found.end()):
            yield *found.span(1), "[number]"
    for found in _ID_SHAPES.finditer(text):
        if len(found[0]) > 7:
            yield *found.span(), "[number]"
    if _ENOUGH_DIGITS.search(text):
        for run in _RUN.finditer(text):
            for start, end, mask in _in_run(text, run):
                extension = _EXTENSION.match(text, end)
                yield start, extension.end() if extension else end, mask


def _is_id(code: str) -> bool:
    """After "account number" or the like. A sort code looks like a date, and is one of these."""
    is_years = re.fullmatch(r"(?:19|20)\d\d(?:[ /-](?:19|20)?\d\d)*|\d+\.\d\d?|\d\d?0{3,}", code)
    return sum(map(str.isalnum, code)) >= 5 and len(re.sub(r"\D", "", code)) > 1 and not is_years


def _in_run(text: str, run: re.Match[str]) -> Iterator[Span]:
    """A run of digits and separators may be one number, several, or figures that are no secret."""
    count = sum(map(str.isdigit, run[0]))
    if count < 7 or _FIGURES.fullmatch(run[0]):
        return
    if count <= _MOST_DIGITS and _PHONE_CUE.search(text, max(0, run.start() - 30), run.start()):
        yield *run.span(), "[phone]"
    elif _is_list(run[0]) or (run[0][0] not in "+(0" and _COUNTED.match(text, run.end())):
        return
    elif _is_phone(run[0]):
        yield *run.span(), "[phone]"
    else:
        yield from _in_pieces([*_PIECE.finditer(text, *run.span())], text)


def _in_pieces(pieces: list[re.Match[str]], text: str) -> Iterator[Span]:
    """Of numbers that stand side by side, the longest that starts at each piece."""
    for place, first in enumerate(pieces):
        for last in reversed(pieces[place : place + 7]):
            if mask := _judge(text[first.start() : last.end()]):
                yield first.start(), last.end(), mask
                break


def _judge(written: str) -> str | None:
    if len(written) < 8 or _FIGURES.fullmatch(written):
        return None
    if _CARD.fullmatch(written) and not written.startswith("0"):
        return "[number]"
    if sum(map(str.isdigit, written)) > 8 and _is_phone(written):
        return "[phone]"
    return "[number]" if re.search(r"^[\d-]*\d{8}", written) else None


def _is_list(written: str) -> bool:
    """Routes, rooms or a range: "12 14 36 72", "601 602 603" or "1024-1280"."""
    pairs = pairwise(_DIGITS.findall(written))
    return bool(_LIST.fullmatch(written)) and all(int(low) < int(high) for low, high in pairs)


def _is_phone(written: str) -> bool:
    groups = _DIGITS.findall(written)
    digits = "".join(groups)
    if "+" in written:
        return _is_possible(f"+{digits}")
    if re.fullmatch(r"[2-9]\d\d-\d{4}", written):  # local, in North America
        return True
    if not (8 if len(groups) > 1 else 9) <= len(digits) <= _MOST_DIGITS:
        return False
    if digits.startswith("00"):
        return _is_possible(f"+{digits[2:]}")
    first = digits[: 3 if digits[1] == "0" else 2]  # "80" can be a trunk prefix
    usual = _groupings(first.ljust(len(digits), "5"))
    if written[0] in "0(" or len(groups) == 1:  # sign enough, however the rest is grouped
        return bool(usual)
    return tuple(map(len, groups)) in usual


def _is_possible(international: str) -> bool:
    import phonenumbers

    return phonenumbers.is_possible_number_string(international, "ZZ")


@cache
def _groupings(digits: str) -> set[tuple[int, ...]]:
    """How each country that has numbers like this one would group its digits.

    That turns on the length and the first digits, so one stand-in answers for many numbers.
    Whether a number is in service is not asked: a mistyped one still points to its owner.
    """
    import phonenumbers
    from phonenumbers import PhoneNumberFormat, ValidationResult

    found = set()
    for region in _REGIONS:
        try:
            number = phonenumbers.parse(digits, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_possible_number_with_reason(number) == ValidationResult.IS_POSSIBLE:
            for style in PhoneNumberFormat.NATIONAL, PhoneNumberFormat.INTERNATIONAL:
                groups = _DIGITS.findall(phonenumbers.format_number(number, style))
                lengths = tuple(map(len, groups))
                found |= {lengths, lengths[1:]}  # with and without its prefix
    return found
