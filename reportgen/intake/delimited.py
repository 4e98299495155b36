"""CSV and its relations to a grid."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from reportgen.errors import InputError, Problem
from reportgen.intake.headings import asks, known_role
from reportgen.intake.table import Grid

_ONE_COLUMN = "\x1f"  # a control character, so no text needs it
_SAMPLE = 100_000  # characters
_QUESTION_WITH_COMMAS = re.compile(r"(Wh|How)[\w ]*(, [a-z][\w ]*)+\?[\r\n]")
_FENCE = re.compile(r"```\w*([\r\n].*)```", re.DOTALL)
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)  # a response's length is checked later, with a better message


def read_delimited(text: str, source: str) -> Grid:
    if fenced := _FENCE.fullmatch(text.rstrip()):  # pasted from a chat or a web page
        text = fenced[1]
    declared = _DECLARED.match(text)
    if declared and declared[1] in ",;\t|":
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text[:_SAMPLE])
    lines = io.StringIO(text.replace(_ONE_COLUMN, " "), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    grid: Grid = []
    try:
        grid.extend([cell.strip() for cell in row] for row in reader)
    except csv.Error:
        plain = [line.split("\t") for line in re.split(r"\r\n?|\n", text)]
        if separator == "\t" and len({len(row) for row in plain if any(row)}) == 1:
            return [[cell.strip() for cell in row] for row in plain]  # TSV often quotes nothing
        cause = 'A quotation mark (") opens a cell in this row, but none ends it.'
        remedy = "Put the whole cell in quotes and double any inside it, or export the file again."
        raise InputError(Problem(source, cause, remedy, f"row {len(grid) + 1}")) from None
    return grid


def _find_separator(sample: str) -> str:
    """The one that reveals most known headings, then the one that gives most even rows."""
    if _QUESTION_WITH_COMMAS.match(sample):
        return _ONE_COLUMN
    scores = {}
    first = ""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = [row for row in islice(reader, 50) if "".join(row).strip()]
        if not rows:
            return separator
        if separator in sample:
            known = max(sum(known_role(c) is not None for c in row) for row in rows if row)
            widths = Counter(len(row) for row in rows if len(row) > 1)
            even, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
            scores[separator] = (known if known > 1 else 0, len(rows[0]) == width, even, width)
        first = first or rows[0][0]
    best = max(scores, key=lambda separator: scores[separator], default=_ONE_COLUMN)
    known, heads_table, *_ = scores.get(best, (0, False))
    lone_heading = known_role(first) == "text" or (asks(first) and first.endswith("?"))
    if not known and not heads_table and lone_heading and _is_alone(first, sample):
        return _ONE_COLUMN
    return best


def _is_alone(cell: str, sample: str) -> bool:
    return sample.strip().splitlines()[0].strip('" ') == cell.strip()
