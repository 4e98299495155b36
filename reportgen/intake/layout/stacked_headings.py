"""The ways in which rows of a header combine. Each gives None where the rows cannot be so."""

import re
from itertools import pairwise

from reportgen.intake.formats.box_marks import PLAIN_ANSWER
from reportgen.intake.formats.known_headings import known_role
from reportgen.intake.layout.table import Column

_MARKUP = re.compile(r"</?(em|strong|b|i|u|span|div|p|br|font)\b[^<>]*>|&nbsp;")
_OF_THE_ROW = ("id", "time", "text", "participant")


def tidy(heading: str) -> str:
    return " ".join(_MARKUP.sub(lambda m: "" if m[1] not in (None, "br") else " ", heading).split())


def one_row(row: list[str]) -> list[Column]:
    return [Column(tidy(heading)) for heading in row]


def tagged(tags: list[str], wordings: list[str]) -> list[Column]:
    pairs = zip(tags, wordings, strict=True)
    return [Column(tidy(wording or tag), tag=tag) for tag, wording in pairs]


def tags_over_wordings(upper: list[str], lower: list[str]) -> list[Column] | None:
    """Short names over the real headings, as Qualtrics writes them."""
    tags = list(filter(None, upper))
    if "?" in "".join(tags) or not len(tags) >= 0.8 * sum(map(bool, lower)) >= 0.64 * len(tags):
        return None
    roles = [(known_role(a), known_role(b)) for a, b in zip(upper, lower, strict=True)]
    echoed = sum(below is not None and above in (None, below) for above, below in roles) > 1
    terse = sum(" " not in tag for tag in tags) > 0.6 * len(tags)
    wordier = len("".join(lower)) > len("".join(upper))
    answered = ("text", None) in roles and len(tags) < 5
    return tagged(upper, lower) if echoed or (terse and wordier and not answered) else None


def questions_over_parts(upper: list[str], lower: list[str]) -> list[Column] | None:
    """Each question over its first column, or over all of them, then its options or rows."""
    pairs = list(zip(upper, lower, strict=True))
    spread = any(b and (not a or a == before) for (before, _), (a, b) in pairwise(pairs))
    if not any(cell in PLAIN_ANSWER for cell in lower) and (not spread or _is_title(upper, lower)):
        return None
    return _joined(upper, lower)


def _joined(upper: list[str], lower: list[str]) -> list[Column]:
    stem, every_column_is_headed = "", any(cell in PLAIN_ANSWER for cell in lower)
    if not every_column_is_headed and _opens_with_a_section(upper, lower):
        upper = ["", *upper[1:]]
    pairs = list(zip(upper, lower, strict=True))
    columns = []
    for n, (above, below) in enumerate(pairs):
        # Where only runs of boxes have a question above them, the next question ends a run.
        ends = "?" in below and "?" in stem and not every_column_is_headed
        stem = tidy(above) or (stem if below and not ends else "")
        alone = n + 1 == len(pairs) or pairs[n + 1][0] not in ("", above) or not pairs[n + 1][1]
        idle = below in (*PLAIN_ANSWER, above) or (above and alone and known_role(above))
        part = "" if idle else tidy(below)
        heading = f"{stem} [{part}]" if stem and part else stem or part
        tag = "_TEXT" if below == "Open-Ended Response" else ""
        columns.append(
            Column(
                heading, tag=tag, stem=stem, part=part if stem else "", listed=below == "Response"
            )
        )
    return columns


def _opens_with_a_section(upper: list[str], lower: list[str]) -> bool:
    """Such as "Submission details", over columns whose own headings are whole."""
    end = next((n for n, cell in enumerate(upper) if n and cell), len(upper))
    is_whole = any("?" in cell or known_role(cell) for cell in lower[:end])
    return end > 1 and bool(lower[0]) and "?" not in upper[0] and is_whole


def three_levels(upper: list[str], middle: list[str], lower: list[str]) -> list[Column] | None:
    """Questions over the rows of a grid, over the parts of each row."""
    last, pairs = "", zip(upper, middle, strict=True)
    spread = [(last := top or last) if top or row else "" for top, row in pairs]
    rows = _joined(spread, middle)
    spans = any(cell and not row for row, cell in zip(middle[1:], lower[1:], strict=True))
    parts = _joined([column.heading for column in rows], lower)
    if not spans or _is_title(middle, lower) or not (any(upper[1:]) or "?" in upper[0]):
        return None
    return [part if cell else row for row, part, cell in zip(rows, parts, lower, strict=True)]


def _is_title(upper: list[str], lower: list[str]) -> bool:
    """Whether the lower row heads every column well enough alone."""
    if any(a and not b for a, b in zip(upper[1:], lower[1:], strict=True)) or not lower[0]:
        return not any(upper[1:]) and not lower[0]
    headings = list(filter(None, lower))
    beneath = [b for a, b in zip(upper, lower, strict=True) if a]
    if any(known_role(cell) in _OF_THE_ROW for cell in beneath[:1]):
        return True
    if sum(known_role(cell) is not None for cell in headings) > 0.7 * len(lower):
        return True
    if sum("?" in cell for cell in headings) * 2 >= len(headings) == len(set(headings)):
        return True
    return (not any(upper[2:]) and "?" not in upper[0] + upper[1]) or len(set(upper)) == 1
