"""The names, addresses and codes in an export that must be masked wherever people write them."""

import re
from collections.abc import Iterable

from reportgen.intake.formats.known_headings import (
    labels_a_street_address,
    labels_contact_details,
)
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.questions.rows import author_columns
from reportgen.language.forms.non_answers import is_non_answer

_ADDRESS = re.compile(r"^[^@(]*((?<!\w)\d+[a-z]?,? [^\W\d]+ [^\W\d]|[^\W\d]{8} \d+[a-z]?(,|$))")
# A box for contact details also collects remarks, such as "no thanks".
_CONTACT_DETAIL = re.compile(r"\S{1,64}@\S+|\b[A-Z][a-z]+(?: [A-Z][\w'-]+)+|\d[\d .-]{6,}")


def identities(table: Table, held: Iterable[Column] = ()) -> list[str]:
    """`held` are questions that were held back from its `question` column."""
    found = [name for way in author_columns(table) for name in set(way)]
    found += [id_ for column in table.having("id") for id_ in column.values if len(id_) >= 8]
    for column in (*table.having("identity"), *(c for c in held if c.role == "identity")):
        # Streets are what people write about, so the words of an address are no names.
        values = [value for value in column.counts if not _ADDRESS.search(value)]
        values = [v for v in values if v.istitle() or not is_non_answer(v)]  # "Na" is a name
        if not labels_contact_details(column.heading):
            found += values
        elif not labels_a_street_address(column.heading):
            found += _CONTACT_DETAIL.findall("\n".join(column.counts))
    return found
