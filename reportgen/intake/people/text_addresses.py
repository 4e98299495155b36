"""Find home addresses and full postcodes inside text. A street with no house number is neither."""

import re
from collections.abc import Iterator

from reportgen.intake.people import address_forms as postal
from reportgen.intake.people.text_numbers import Span
from reportgen.language.languages import all_private_words

_WORDS = all_private_words()
_HOME = f"(?:{_WORDS.lives_at}|{_WORDS.home_cue})"

# The parts of an address
_CAPITAL = "(?=[A-ZÀ-ÞĀ-Ž])"
_WORD = r"[^\W\d_][\w'’-]{0,30}"
_PROPER = _CAPITAL + _WORD
_NAME = rf"(?:(?:{postal.PARTICLE}){{0,2}}{_PROPER}\.? ?\b){{1,4}}(?<! )"  # "de la Paix"
_NUMBER = r"\d{1,5}[A-Za-z]?(?:[/-]\d{1,4}[A-Za-z]?)?\b"
_NO_YEAR = r"(?!(?:19|20)\d\d\b)"
_FLAT = rf"(?:{postal.FLAT} ?#?|#)(?:{_NUMBER}|[A-Z]\d{{0,3}}\b)"
_KIND = rf"(?:{postal.PLAIN_STREET}|{postal.OTHER_STREET})\b"

# "14 Orchard Lane", but also "4 lane road": `_is_house` decides.
_NUMBER_FIRST = re.compile(
    rf"(?<![\w£$€/-])(?<!\d[.,:])(?P<flat>{_FLAT},? (?:{_PROPER},? ){{0,3}})?"
    rf"(?:{postal.HOUSE_NUMBER} ?)?(?P<number>{_NUMBER})(?P<comma>,)? "
    rf"(?P<name>(?:(?:St\.|[NSEW]\.|\d{{1,3}}(?i:st|nd|rd|th)|{_WORD}) ){{1,4}}?)"
    rf"(?P<kind>(?P<plain>{postal.PLAIN_STREET})|{postal.OTHER_STREET})\b"
    rf"(?: {_CAPITAL}{postal.PLAIN_STREET}\b)?(?: (?:[NS]?[EW]|[NS])\b)?"
)
_FORMS = (  # that are addresses wherever they stand
    rf"(?:{_PROPER} ?(?i:{postal.ENDING})|(?:{postal.OPENING}) {_NAME},?)"  # "Kerkstraat 4"
    rf" (?:[Nn][oº°r]\.? ?)?{_NO_YEAR}{_NUMBER}(?![.:]\d)",
    rf"{_NUMBER}(?: bis)?,? {postal.FRENCH_STREET} {_NAME}",
    rf"{_FLAT},? (?:{_PROPER} ){{1,3}}(?:{postal.BUILDING}|{_KIND})",
    rf"{_FLAT},? {_NUMBER}(?: {_PROPER}){{1,3}}",
    rf"{_NUMBER}(?: {_PROPER}){{2,3}},? {_FLAT}",
    rf"{postal.POST_BOX} \d+",
    r"-?[1-9]\d?\.\d{4,}, ?-?\d{1,3}\.\d{4,}",  # latitude and longitude
)
_CUED = (  # forms that the words before them show to be addresses
    rf"{_HOME} ((?:{postal.HOUSE_NUMBER} ?{_NUMBER}|{_FLAT})(?:,?(?: {_PROPER}){{2,3}})?"
    rf"|{_NUMBER},?(?: (?![A-Z]+\b){_PROPER}){{1,3}})",  # "our house at 7 Rosemount"
    rf"{postal.AT} ({_NO_YEAR}{_NUMBER}(?: (?![A-Z]+\b|{postal.TIME_WORD}){_PROPER}){{2,3}})",
    rf"{postal.HOUSEHOLD} (?:at|in|from) ({postal.HOUSE_NUMBER} ?{_NUMBER})",
    rf"([Tt]he {_PROPER}s (?:at|in|from) {postal.HOUSE_NUMBER} ?{_NUMBER})",
    rf"(?:{_WORDS.lives_in}|{postal.ARE_IN}) "
    rf"((?:{_FLAT}|[Rr]oom [A-Z]?\d[\d.]*\w?)(?:,?(?: {_PROPER}){{1,3}})?"
    rf"|{_NO_YEAR}{_NUMBER}(?: (?![A-Z]+\b|{postal.TIME_WORD}){_PROPER}){{1,3}})",
    rf"(?:^|(?<=[.,!] )|(?:in|at|from|of) )((?i:flat|apartment|apt\.?) {_NUMBER})"
    rf"(?! ?%| {_WORDS.counted}\b)",
    rf"{_HOME} (\d{{1,3}}[A-Fa-f])",
    rf"{_WORDS.lives_at} ({_NAME} {_NO_YEAR}{_NUMBER})(?! {_WORDS.counted}\b)",
    rf"{_CAPITAL}{_KIND},? (?:at )?({postal.HOUSE_NUMBER} ?{_NUMBER})(?! {postal.BUS})",
)
_STREET = re.compile(rf"(?<![\w-])(?:({'|'.join(_FORMS)})|{'|'.join(_CUED)})\b")
_UNNUMBERED = re.compile(  # a house by its name or its family's, or a spot by its three words
    rf"\b{_HOME} ((?:{_PROPER} ){{1,3}}{_CAPITAL}{postal.HOUSE}\b)"
    rf"|\b([Tt]he {_PROPER}s) {postal.NEXT_DOOR}\b"
    r"|(?<![:/])(///\w+\.\w+\.\w+)"
)
_HOME_CUE = re.compile(rf"\b{_HOME} $")
_BUS = re.compile(rf" {postal.BUS}\b")
_WORD_BEFORE = re.compile(r"(\w+) $")
_MORE_WORDS = re.compile(rf" (?!{postal.AFTER_A_STREET}\b)[a-z]")

_POSTCODE = re.compile(rf"(?<![\w£$€#/.-])(?:{postal.POSTCODE})(?![\w-])")
_CUED_POSTCODE = re.compile(
    rf"\b(?:{_WORDS.postcode_cue}({postal.ANY_POSTCODE})|{_WORDS.lives_in} (\d{{5,6}}))"
    rf"\b(?! {_WORDS.counted}\b)"
)
_AFTER_STREET = re.compile(  # its flat; then its town, if a postcode goes with that
    rf"(?:\.?,? {_FLAT})?(?:\.?(?:[, \n]{{1,3}}{_PROPER}){{0,4}}?[, \n-]{{1,3}}{_NO_YEAR}"
    rf"(?:{postal.ANY_POSTCODE})\b(?! {_WORDS.counted}\b)(?: (?!I\b){_PROPER})?)?"
)

# No list has every kind of street. Names and numbers that lead up to a postcode need none.
_LINE = re.compile(
    rf"(?<![\w£$€.-])(?:(?:{_PROPER}(?:(?<!\w{{4}})\.)?|\d[\w/-]{{0,9}})"
    rf"(?:,? ?\n| ?, | (?:{postal.PARTICLE}){{0,2}}|\b)\b){{4,24}}+"
)
_LINE_START = re.compile(
    rf"(?:{_FLAT},? )?(?:{postal.HOUSE_NUMBER} ?)?\b(?!(?:19|20)\d\d,)"
    rf"(?:{_NUMBER},? (?={_PROPER} {_PROPER})"
    rf"|{_NAME},? {_NO_YEAR}{_NUMBER}(?=,| {_PROPER}\b(?! {_PROPER})))"
)
_LINE_END = re.compile(
    rf"\b(?:{postal.POSTCODE}|(?<=[^\W\d][ -])(?!\d+000)\d{{5,6}}|(?<=, )\d{{5,8}}"
    rf"|(?<=, ){_NO_YEAR}(?:{postal.ANY_POSTCODE})(?=,? {_PROPER}))\b(?: (?!I\b){_PROPER}){{0,2}}"
)


def find_unnumbered(text: str) -> Iterator[Span]:
    for found in _UNNUMBERED.finditer(text):
        yield *found.span(found.lastindex or 0), "[address]"


def find_addresses(text: str) -> Iterator[Span]:
    streets = [found.span(found.lastindex or 0) for found in _STREET.finditer(text)]
    for start, end in *streets, *_numbered_streets(text), *_postal_lines(text):
        rest = _AFTER_STREET.match(text, end)
        yield start, rest.end() if rest else end, "[address]"
    for found in *_POSTCODE.finditer(text), *_CUED_POSTCODE.finditer(text):
        yield *found.span(found.lastindex or 0), "[postcode]"


def _postal_lines(text: str) -> Iterator[tuple[int, int]]:
    for line in _LINE.finditer(text):
        house = _LINE_START.search(text, *line.span())
        postcode = house and _LINE_END.search(text, house.end(), line.end() + 1)
        if house and postcode and re.search("[,\n]", text[house.start() : postcode.start()]):
            yield house.start(), postcode.end()


def _numbered_streets(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while found := _NUMBER_FIRST.search(text, position):
        if _is_house(text, found):
            yield found.span()
        position = found.end("number")


def _is_house(text: str, found: re.Match[str]) -> bool:
    """Unlike "route 9 Mill Lane", "in 2019 Mill Lane" and "a 10 Minute Walk"."""
    window = text, max(0, found.start() - 30), found.start()
    if found["flat"] or _HOME_CUE.search(*window):
        return True
    if found["number"] == "24/7" or _BUS.match(text, found.end()):
        return False
    before = _WORD_BEFORE.search(*window)
    previous = before[1].lower() if before else ""
    is_year = re.fullmatch(r"(?:19|20)\d\d(?:[/-]\d+)?", found["number"])
    if previous in postal.NOT_A_HOUSE or (
        is_year and (previous in postal.BEFORE_A_YEAR or found["comma"])
    ):
        return False
    name = found["name"].split()
    ordinary = sum(word.lower() in postal.NOT_A_STREET for word in name)
    if any(word.islower() and word.isalpha() for word in name):
        # "14 orchard lane floods" has to be told from "2 clear road signs".
        stands_alone = found["plain"] and not _MORE_WORDS.match(text, found.end())
        is_placed = previous == "at" or (stands_alone and previous not in postal.BEFORE_A_COUNT)
        return bool(is_placed) and not ordinary and len(name) < 3
    if found[0].isupper() or ordinary > 1:  # shouted, or a heading: capitals show nothing
        return not ordinary
    is_count = name[0].lower() in postal.MEASURES
    return bool(found["plain"]) or (found["kind"][0].isupper() and not is_count)
