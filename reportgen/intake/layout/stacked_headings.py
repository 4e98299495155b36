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
    fewer, more = sorted([len(tags), sum(map(bool, lower))])
    if "?" in "".join(tags) or fewer < 0.8 * more:
        return None
    roles = [(known_role(a), known_role(b)) for a, b in zip(upper, lower, strict=True)]
    # As in "StartDate" over "Start Date".
    if sum(below is not None and above in (None, below) for above, below in roles) > 1:
        return tagged(upper, lower)
    # As in "id, text" over a first response.
    if ("text", None) in roles and len(tags) < 5:
        return None
    are_terse = sum(" " not in tag for tag in tags) > 0.6 * len(tags)
    return tagged(upper, lower) if are_terse and len("".join(lower)) > len("".join(upper)) else None


def questions_over_parts(upper: list[str], lower: list[str]) -> list[Column] | None:
    """Each question over its first column, or over all of them, then its options or rows."""
    pairs = list(zip(upper, lower, strict=True))
    has_a_span = any(
        below and above in ("", before) for (before, _), (above, below) in pairwise(pairs)
    )
    is_marked = any(cell in PLAIN_ANSWER for cell in lower)  # by SurveyMonkey
    if is_marked or (has_a_span and not _is_title(upper, lower)):
        return _joined(upper, lower)
    return None


def _joined(upper: list[str], lower: list[str]) -> list[Column]:
    """Headings such as "Travel? [Bus]". A question carries on over the blanks to its right."""
    stem = ""
    every_column_is_headed = any(cell in PLAIN_ANSWER for cell in lower)
    if not every_column_is_headed and _opens_with_a_section(upper, lower):
        upper = ["", *upper[1:]]
    pairs = list(zip(upper, lower, strict=True))
    columns = []
    for n, (above, below) in enumerate(pairs):
        # Where only runs of boxes have a question above them, the next question ends a run.
        ends_the_run = "?" in below and "?" in stem and not every_column_is_headed
        stem = tidy(above) or (stem if below and not ends_the_run else "")
        next_above, next_below = pairs[n + 1] if n + 1 < len(pairs) else ("", "")
        carries_on = next_below and next_above in ("", above)
        is_whole_above = above and known_role(above) and not carries_on  # such as "Email"
        part = "" if is_whole_above or below in (*PLAIN_ANSWER, above) else tidy(below)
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
    rows = _joined(_carried_right(upper, middle), middle)
    spans = any(cell and not row for row, cell in zip(middle[1:], lower[1:], strict=True))
    parts = _joined([column.heading for column in rows], lower)
    if not spans or _is_title(middle, lower) or not (any(upper[1:]) or "?" in upper[0]):
        return None
    return [part if cell else row for row, part, cell in zip(rows, parts, lower, strict=True)]


def _carried_right(upper: list[str], lower: list[str]) -> list[str]:
    """The upper row, with each blank that stands over something filled from its left."""
    carried, latest = [], ""
    for above, below in zip(upper, lower, strict=True):
        latest = above or latest
        carried.append(latest if above or below else "")
    return carried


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
    are_questions = sum("?" in cell for cell in headings) * 2 >= len(headings)
    if are_questions and len(set(headings)) == len(headings):
        return True
    is_a_label_at_the_left = not any(upper[2:]) and "?" not in upper[0] + upper[1]
    return is_a_label_at_the_left or len(set(upper)) == 1
