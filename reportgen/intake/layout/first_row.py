"""Tell whether a table begins with headings, or with its first response."""

import re

from reportgen.intake.formats.cell_types import shape
from reportgen.intake.formats.table import Grid
from reportgen.language.en.column_headings import known_role, names_answers, personal_role
from reportgen.language.en.name_words import are_people, is_name_shaped
from reportgen.language.en.scales import grade

_PROMPT = re.compile(
    r"^(what|how|why|which|who|tell|describe|list|share|explain|q ?\d+|question)\b"
    r"|^please (tell|describe|list|share|explain|give|write|name)\b"
    r"|^(your|views|reasons|things|(one|two|three) things?)\b|\b(do|did|would|in|about) your?\b"
    r"|\?|(:|…|\.\.\.)$|^\w+_\w+$",
    re.IGNORECASE,
)
_SAMPLE = 200


def is_response(first: list[str], below: Grid) -> bool:
    """Whether `first` is just like the rows below it, and reads nothing like headings."""
    columns = [
        (cell, [row[n] for row in below[:_SAMPLE] if len(row) > n and row[n]])
        for n, cell in enumerate(first)
        if cell
    ]
    if sum(known_role(cell) is not None for cell, _ in columns) > 1:
        return False
    alike = {shape(cell) for cell, values in columns if shape(cell) == _usual_shape(values)} - {""}
    if "date" in alike or any(shape(cell) == "address" for cell in first):
        return True
    if not below or any(_is_heading(cell, values, placed=bool(alike)) for cell, values in columns):
        return False
    if alike or any(cell in values and len(set(values)) > 1 for cell, values in columns):
        return True
    if len(columns) > 1:
        signed = any(is_name_shaped(cell) and are_people(values) for cell, values in columns)
        return signed and any(_is_long(cell) for cell, _ in columns)
    cell, values = columns[0]  # a few words above nothing but sentences are a label
    return _is_long(cell) or sum(map(_is_long, values)) * 4 < len(values) * 3


def _is_long(cell: str) -> bool:
    return cell.count(" ") >= 3


def _usual_shape(values: list[str]) -> str:
    shapes = sorted(map(shape, values))
    middle = shapes[len(shapes) // 2] if shapes else ""
    return middle if shapes.count(middle) * 2 > len(shapes) else ""


def _is_vote(cell: str) -> bool:
    return grade(cell) is not None or grade(cell.split()[0].strip(",.:")) is not None


def _is_heading(cell: str, values: list[str], *, placed: bool) -> bool:
    """In a row that an id or code has `placed` among the others, a question may be a response."""
    if known_role(cell) or names_answers(cell) or _usual_shape(values) not in ("", shape(cell)):
        return True
    if not _is_vote(cell) and sum(map(_is_vote, values)) * 2 > len(values):
        return True
    opening = " ".join(cell.split()[:2])
    return not placed and bool(
        personal_role(cell) or names_answers(opening) or _PROMPT.search(cell)
    )
