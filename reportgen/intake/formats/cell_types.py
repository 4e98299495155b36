"""What type of value a cell holds, whatever its column is called."""

import re
from enum import StrEnum
from functools import lru_cache

from reportgen.intake.formats.dates import is_date


class CellType(StrEnum):
    """Each is worded to follow "it holds"."""

    TEXT = "text"
    NUMBER = "numbers"
    DATE = "dates"
    CONTACT = "contact details"
    ADDRESS = "addresses"
    POSTCODE = "postcodes"
    POSITION = "map positions"
    LINK = "links"
    FILE = "file names"
    DEVICE = "details of devices"
    CODE = "ids or codes"


_LONGEST = 400  # characters
_MOST_WORDS = 14
_STREET = (
    r"street|st|road|rd|lane|ln|avenue|ave|close|drive|dr|way|court|ct|place|crescent|terrace|row"
    r"|gardens|grove|square|hill|view|walk|mews|boulevard|blvd|highway|parade|quay|cottages"
)
_STREET_FIRST = (
    r"rue|avenue|boulevard|chemin|allée|impasse|calle|avenida|paseo|carrera|rua|travessa|via|viale"
    r"|piazza|ul\.?|ulica|heol|stryd|ffordd|ул\.?|улица"
)
_STREET_ENDING = (
    r"stra(ss|ß)e|str\.|weg|gasse|allee|platz|straat|laan|gatan|vägen|vej|gade|katu|utca"
)
_HOUSE = r"\d{1,5}[a-z]?"
_POSTCODE = (
    r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}|\d{5}-\d{3,4}"
    r"|[A-Z]\d\d [A-Z\d]{4}"
)
_PATTERNS = {  # the first that matches the whole cell
    CellType.NUMBER: r"[-+]?\d+([.,]\d+)?(e[-+]?\d+)?",
    CellType.POSITION: r"(POINT ?)?\(?-?\d{1,3}\.\d{4,}[ ,;]+-?\d{1,3}\.\d{4,}[-\d.,; ]*\)?",
    CellType.CONTACT: (
        r"(\S+ ){0,3}\S{1,64}@[\w-]+\.\S+( \S+){0,3}|@[\w.]{2,40}|(\d{1,3}\.){3}[\d*]{1,3}"
        r"|([\da-f]{0,4}:){3,7}[\da-f]{1,4}|(?!\d+ ?- ?\d+0$|.*000\b)\(?\+?\d([ ().-]{0,2}\d){7,14}"
    ),
    CellType.LINK: r"(https?://|www\.)\S+([,;\s]+https?://\S+)*|[\w.-]+\.[a-z]{2,4}/\S+",
    CellType.FILE: (
        r"(\S+ ){0,4}\S+\.(jpe?g|png|gif|heic|webp|pdf|docx?|xlsx?|pptx?|mp[34]|m4a|wav|amr"
        r"|mov|zip)"
    ),
    CellType.DEVICE: r"Mozilla/\d.*|\d{3,4} ?x ?\d{3,4}",
    CellType.POSTCODE: _POSTCODE,
    CellType.ADDRESS: (
        rf"([\w.]+,? ){{0,3}}(?-i:{_HOUSE},? (?=[A-Z])|^{_HOUSE},? )([\w.'’-]+ ){{1,3}}({_STREET})"
        r"\.?(,.{0,60}|(?-i:( [A-Z\d]\w*){0,5}))"
        r"|[^\W\d][^\d]{2,40},[^\d]{0,25} \d{5}(-\d{4})?"
        rf"|({_HOUSE},? )({_STREET_FIRST}) .{{3,60}}"
        rf"|({_STREET_FIRST}) \D{{3,40}} {_HOUSE}(\W.{{0,40}})?"
        rf"|[\w. -]{{2,30}}({_STREET_ENDING}) {_HOUSE}(\W.{{0,40}})?"
        rf"|(?-i:([A-Z\d][\w'’.-]*,? ){{1,8}}({_POSTCODE}))"
    ),
    CellType.CODE: (
        r"(uuid:)?(?=(\D*\d){3})(?!\d+\D\d+$|\d+[a-z]{1,6}$)[a-z\d][\w:/#-]{5,}|R_\w{15}"
        r"|(?-i:(?=.*\d)(?=.*[A-Z])[A-Z\d]{1,12}([ -][A-Z\d]{1,6}){0,3}|[A-Za-z]{1,12}[_-]?\d{1,9}"
        r"|(?=.*[a-z])(?=.*[A-Z])(?=.*\d[A-Za-z])[A-Za-z\d]{8,})"
    ),
}
_TYPES = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
_MAY_BE_TYPED = re.compile(r"[\d@/]|\.\w")


@lru_cache(maxsize=50_000)
def cell_type(cell: str) -> CellType:
    if len(cell) > _LONGEST or cell.count(" ") > _MOST_WORDS or not _MAY_BE_TYPED.search(cell):
        return CellType.TEXT
    if is_date(cell):
        return CellType.DATE
    return next((kind for kind, form in _TYPES.items() if form.fullmatch(cell)), CellType.TEXT)
