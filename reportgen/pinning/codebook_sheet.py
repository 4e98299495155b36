"""A codebook from a spreadsheet that has a row for each code. A code becomes a topic."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.sheet import Sheet
from reportgen.pinning.unpinning import without_found_topics
from reportgen.project.codebook import Codebook, TopicSpec
from reportgen.project.explaining import did_you_mean
from reportgen.project.saving import changed
from reportgen.project.schema import match_key
from reportgen.records.workshop import Question

NO_TOPIC = ("other", "none", "no topic")  # what people write for a response that fits no code

# For each key of a topic, its usual headings, the likeliest first. A heading serves the first key
# that wants it, so "Theme" is the label unless there is a "Code" as well.
_HEADINGS = {
    "label": (
        "label", "code label", "code name", "topic name", "name", "subcode", "sub code", "subtheme",
        "sub theme", "code", "topic", "theme", "category",
    ),
    "under": ("under", "broad topic", "parent", "parent code", "theme", "category", "group"),
    "description": ("description", "definition", "meaning"),
    "question": ("question",),
    "keywords": ("keyword", "key word", "search term"),
    "examples": ("example", "example quote", "example response", "quote"),
}  # fmt: skip
_BETWEEN_KEYWORDS = r"[,;|\n]"
_BETWEEN_EXAMPLES = r"[|\n]|;(?=\s*[A-Z\"“])"  # a semicolon counts only before a new sentence
_MOST_CODES = 500
_TITLE_ROWS = 5  # the headings are sought in this many rows at the top


class _Layout(NamedTuple):
    sheet: Sheet
    start: int  # the index of the first row that is a code
    columns: Mapping[str, list[int]]  # for each key of a topic, the columns that hold it


def read_codes(
    sheets: Sequence[Sheet], name: str, questions: Sequence[Question]
) -> tuple[list[TopicSpec], list[Problem]]:
    """The codes of the first sheet that has any, and the rows that cannot be used."""
    layout = next(filter(None, map(_layout, sheets)), None)
    if not layout:
        cause = "No sheet has a column of codes, or of response ids beside their topics."
        remedy = "Head the columns label, description, keywords and examples; or keep `id`."
        raise InputError(Problem(name, cause, remedy))
    question_ids = {match_key(wording): q.id for q in questions for wording in (q.id, q.text)}
    codes: dict[tuple[str | None, str], TopicSpec] = {}  # by question and label
    problems = []
    for number, row in enumerate(layout.sheet.rows[layout.start :], layout.start + 1):
        if not any(row):
            continue
        cells = defaultdict(list)
        for key, columns in layout.columns.items():
            cells[key] = [row[column] for column in columns if column < len(row)]
        label, question = _joined(cells["label"]), _joined(cells["question"])
        question_id = question_ids.get(match_key(question))
        if not label:
            problems.append(Problem(name, "It has no label.", place=f"row {number}"))
        elif question and not question_id:
            cause = f'There is no open question "{question}".'
            guess = did_you_mean(question, [q.text for q in questions])
            problems.append(Problem(name, cause, guess, f"row {number}"))
        elif label.casefold() not in NO_TOPIC:  # every report has Other already
            # A code may run over several rows, with one example on each.
            spec = codes.get((question_id, label.casefold()), TopicSpec(label=label))
            codes[question_id, label.casefold()] = changed(
                spec,
                question=question_id,
                under=_joined(cells["under"]) or spec.under,
                description=_joined(cells["description"]) or spec.description,
                keywords=spec.keywords + _items(cells["keywords"], _BETWEEN_KEYWORDS),
                examples=spec.examples + _items(cells["examples"], _BETWEEN_EXAMPLES),
            )
    if not 0 < len(codes) <= _MOST_CODES:
        cause = f"It has {len(codes):,} codes, and a codebook has from 1 to {_MOST_CODES}."
        raise InputError(*problems, Problem(name, cause, "Give one row for each code."))
    return list(codes.values()), problems


def with_codes(
    codebook: Codebook, codes: Sequence[TopicSpec], questions: Sequence[Question]
) -> Codebook:
    """Add the codes as topics, or update those of the same label, and unpin their questions."""
    scopes = [scope for scope in (None, *questions) if any(c.applies_to(scope) for c in codes)]
    codebook = without_found_topics(codebook, scopes)
    topics = list(codebook.topics)
    for code in codes:
        places = [place for place, spec in enumerate(topics) if spec.clashes_with(code)]
        keys = code.model_dump(exclude_unset=True, exclude={"question", "whole_workshop"})
        for place in places:
            topics[place] = changed(topics[place], hide=False, **keys)
        if not places:
            topics.append(code)
    return changed(codebook, topics=topics)


def _layout(sheet: Sheet) -> _Layout | None:
    """Where the sheet has its codes, if it has any. One column with no heading is of labels."""
    for start, row in enumerate(sheet.rows[:_TITLE_ROWS], 1):
        by_heading = defaultdict(list)
        for column, heading in enumerate(row):
            by_heading[_heading_key(heading)].append(column)
        columns = {}
        for key, headings in _HEADINGS.items():
            if heading := next((each for each in headings if each in by_heading), ""):
                columns[key] = by_heading.pop(heading)
        if "label" in columns:
            return _Layout(sheet, start, columns)
    used_columns = {column for row in sheet.rows for column, cell in enumerate(row) if cell}
    return _Layout(sheet, 0, {"label": [0]}) if used_columns == {0} else None


def _heading_key(heading: str) -> str:
    """So that "Examples" and "Example 2" are both "example"."""
    return " ".join(re.findall("[a-z]+", heading.lower())).removesuffix("s")


def _joined(cells: Sequence[str]) -> str:
    return " ".join(" ".join(cells).split())


def _items(cells: Sequence[str], separator: str) -> list[str]:
    parts = (part for cell in cells for part in re.split(separator, cell))
    return list(filter(None, (" ".join(part.split()).strip('"“”') for part in parts)))
