"""What type of value a cell holds."""

import re

from reportgen.intake.formats.dates import looks_like_date
from reportgen.language.en.scales import NUMBER

EMAIL = (
    r"(?<![\w.+'-])[\w.+'-]{1,64}(?:@|\s?[\[(]at[\])]\s?)"
    r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.[^\W\d_]{2,}"
)
PHONE = (
    r"(?<![\w£$€/])(?<!\d[.,-])(?:"
    r"\(?\+ ?\d(?:[ .()-]{0,3}\d){7,14}"  # with a country code
    r"|(?!0\d[./-]\d\d[./-]\d{2,4}\b(?![.-]\d))"  # not a date or a decimal
    r"\(?0(?=[1-9]|0[1-9])(?:[ .()-]{0,2}\d){8,13}"
    r"|(?:1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
    r"|(?!\d*0{5})\d{10,12}"
    r")(?!\w|[.,]\d)"
)
_CODE = re.compile(r"([^\W\d_]{1,12})[ _-]?\d{1,9}")


def shape(cell: str) -> str:
    """What the values of one column have in common. Empty for ordinary text."""
    if looks_like_date(cell):
        return "date"
    if NUMBER.fullmatch(cell):
        return "number"
    if "@" in cell and re.fullmatch(EMAIL, cell):
        return "address"
    return f"code {code[1]}" if (code := _CODE.fullmatch(cell)) else ""
