"""CSV and its relations to a grid."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.known_headings import asks, known_role
from reportgen.intake.formats.sheet import Grid, Sheet
from reportgen.intake.notes import doubt
from reportgen.language.name_shapes import are_people

_ONE_COLUMN = "\x1f"  # a control character, so no text needs it
_SAMPLE = 100_000  # characters
_QUESTION_WITH_COMMAS = re.compile(r"(Wh|How)[\w ]*(, [a-z][\w ]*)+\?[\r\n]")
_FENCE = re.compile(r"```\w*([\r\n].*)```", re.DOTALL)
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)  # a response's length is checked later, with a better message


def read_delimited(text: str, source: str, quotes: bool | None = None) -> Sheet:
    """`quotes` is the project file's word on whether quotation marks enclose cells."""
    if fenced := _FENCE.fullmatch(text.rstrip()):  # pasted from a chat or a web page
        text = fenced[1]
    declared = _DECLARED.match(text)
    if declared and declared[1] in ",;\t|":
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text[:_SAMPLE])
    lines = io.StringIO(text.replace(_ONE_COLUMN, " "), newline="")
    mark = None if quotes is False else '"'
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=True, strict=True, quotechar=mark
    )
    grid: Grid = []
    try:
        grid.extend([cell.strip() for cell in row] for row in reader)
        stray = None if quotes else _row_that_swallowed_others(grid, separator)
    except csv.Error:
        stray = len(grid) + 1
    if stray:
        plain = [line.split("\t") for line in re.split(r"\r\n?|\n", text)]
        if separator == "\t" and len({len(row) for row in plain if any(row)}) == 1:
            return Sheet([[cell.strip() for cell in row] for row in plain])  # TSV may quote nothing
        cause = 'A quotation mark (") opens a cell in this row, but none ends it there.'
        remedy = (
            "Put the whole cell in quotes and double any inside it. If no cell is meant to be in "
            "quotes, set `quotes: false` under `exports`."
        )
        raise InputError(Problem(source, cause, remedy, f"row {stray}"))
    if quotes is None and text.count('"') == 2 and all(len(row) < 2 for row in grid):
        return _with_one_quoted_cell(grid, source)
    return Sheet(grid)


def _with_one_quoted_cell(grid: Grid, source: str) -> Sheet:
    """In one column, only other quoted cells would show that two marks are not strays."""
    for number, row in enumerate(grid, 1):
        lines = "".join(row).splitlines()
        if len(lines) < 2 or not all(line[:1].isalpha() and line[-1] != ":" for line in lines):
            continue  # paragraphs and lists are one person's
        cause = f"Two quotation marks make one response of {len(lines)} lines."
        remedy = "Under `exports`, set `quotes: true` if it is one, or `quotes: false` if each is."
        if lines[-1][-1].isdigit() or (len(lines) > 2 and all(n[0].isupper() for n in lines)):
            raise InputError(Problem(source, cause, remedy, f"row {number}"))
        return Sheet(grid, notes=(doubt(f"Row {number}: {cause} {remedy}"),))
    return Sheet(grid)


def _likeness(cell: str) -> str:
    """What a cell shares with others of its column: its type, or else its very text."""
    return cell if (kind := cell_type(cell)) is CellType.TEXT else kind


def _row_that_swallowed_others(grid: Grid, separator: str) -> int | None:
    """Two stray quotes make one valid cell of the rows between, each still a whole row."""
    broken = [
        (number, text)
        for number, text in enumerate(map(separator.join, grid), 1)
        if "\n" in text or "\r" in text
    ]
    if not broken or (width := max(map(len, grid))) < 2:
        return None
    between = re.compile(r",(?! |\d{3}\b(?!,))" if separator == "," else re.escape(separator))
    usual = [{_likeness(row[n]) for row in grid[:100] if len(row) > n} for n in range(width)]
    for number, text in broken:
        lines = [between.split(line) for line in text.splitlines() if line]
        if any(len(cells) != width for cells in lines):
            continue
        # In some column, such as the id or the group, every line has a value like the others.
        if min(width, len(lines)) > 2 or any(
            all(cell and _likeness(cell) in known for cell in column) or are_people(column)
            for known, column in zip(usual, zip(*lines, strict=True), strict=True)
        ):
            return number
    return None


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
    if not known and _is_punctuation(best, sample):
        return _ONE_COLUMN
    lone_heading = known_role(first) == "text" or (asks(first) and first.endswith("?"))
    if not known and not heads_table and lone_heading and _is_alone(first, sample):
        return _ONE_COLUMN
    return best


def _is_punctuation(separator: str, sample: str) -> bool:
    """In a list of sentences, a space follows each comma, and many lines have none."""
    lines = list(filter(None, sample.splitlines()))
    spaced = sample.count(separator) == sample.count(f"{separator} ")
    return spaced and '"' not in sample and sum(separator in n for n in lines) * 3 < len(lines) * 2


def _is_alone(cell: str, sample: str) -> bool:
    return sample.strip().splitlines()[0].strip('" ') == cell.strip()
