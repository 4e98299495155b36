"""Questions that are spread over several columns: tick boxes, grids, lists and "Other" boxes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from reportgen.intake.formats.table import ANSWER_ROLES, Column, Prompt, Table
from reportgen.intake.matching import loose
from reportgen.language.en.column_headings import personal_role
from reportgen.project.schema import fold
from reportgen.records.workshop import Kind

OTHER = "Other"

_WRITE_IN = re.compile(
    r"others?( \w+\(s\))?\W*(please )?(specify|state|describe|write.in|text)?\W*(text)?|comment",
    re.IGNORECASE,
)
_NUMBERED_BOX = re.compile(r"(.*#|(answer|response|idea|word) ?)?\d\d?\.?", re.IGNORECASE)
_PART_FIRST = re.compile(r"(.{1,200}?)::?([^\s:].*)")
_TICKED = {"1", "x", "y", "yes", "true", "✓", "✔", "checked", "selected", "on"}
_UNTICKED = {"", "0", "n", "no", "false", "n/a", "unchecked", "notselected", "off"}
_KINDS: dict[str, Kind] = {"open": "open", "choice": "choice", "multi": "multi", "rating": "rating"}


@dataclass(slots=True)
class Field:
    """The columns that hold one question's answers."""

    prompt: Prompt
    columns: list[Column]
    ticks: bool = False  # each column is an option; otherwise each is an answer of its own


def find_stems(columns: list[Column]) -> None:
    """Split the headings that share a question with a neighbour into that stem and a part."""
    splits = [_splits(column) for column in columns]
    for index, column in enumerate(columns):
        near = [n for n in (index - 1, index + 1) if 0 <= n < len(columns)]
        shared = {stem for n in near if columns[n].heading != column.heading for stem in splits[n]}
        shared |= {columns[n].heading for n in near}
        stem = next((stem for stem in splits[index] if stem in shared), "")
        if stem and not column.stem:
            column.stem, column.part = stem, splits[index][stem]


def _splits(column: Column) -> dict[str, str]:
    """Each way to read a heading as a stem and a part."""
    heading = column.heading.replace(" - Selected Choice", "")
    found = [heading.removesuffix("]").rpartition(" [")] if heading.endswith("]") else []
    found.append(heading.removesuffix(" - Text").rpartition(" - "))
    if column.tag:
        found.append(heading.rpartition("-"))
    if prefixed := _PART_FIRST.fullmatch(heading):  # Alchemer puts the part first
        found.append((prefixed[2], "", prefixed[1]))
    found.append(heading.rpartition(": "))
    splits = {
        stem.strip(): part.strip() for stem, _, part in found if stem.strip() and part.strip()
    }
    return splits | ({heading: ""} if heading != column.heading else {})


def is_ticked(column: Column, value: str) -> bool:
    return value == _option(column) or fold(value) not in _UNTICKED


def option_of(column: Column) -> str:
    return OTHER if _is_write_in(column) else _option(column)


def _option(column: Column) -> str:
    return column.part or column.heading


def _is_write_in(column: Column) -> bool:
    return bool(_WRITE_IN.fullmatch(column.part)) and not (column.filled and _is_tick_box(column))


def _is_tick_box(column: Column) -> bool:
    values = {fold(value) for value in set(column.values)} - _UNTICKED
    return values <= _TICKED | {fold(_option(column))}


def _names_itself(column: Column) -> bool:
    """Typeform heads each tick box with its option, and drops the question."""
    return not column.stem and set(column.filled) == {column.heading}


def find_fields(table: Table) -> list[Field]:
    """The table's questions, each under a wording of its own."""
    fields: list[Field] = []
    columns = table.having(*ANSWER_ROLES)
    for key, run in groupby(columns, lambda c: _names_itself(c) or c.stem or c.heading):
        siblings = list(run)
        if key is True:
            options = tuple(column.heading for column in siblings)
            text = f"Which of these apply: {', '.join(options)}?"
            fields.append(Field(Prompt(text, options, "multi", options, True), siblings, True))
        else:
            fields += _fields_of(str(key), siblings)
    seen: Counter[str] = Counter()
    for field in fields:
        seen[loose(field.prompt.text)] += 1
        if (count := seen[loose(field.prompt.text)]) > 1:
            field.prompt.text += f" ({count})"
            field.prompt.names = tuple(column.tag for column in field.columns)
    return fields


def _fields_of(stem: str, siblings: list[Column]) -> list[Field]:
    write_ins = [column for column in siblings if _is_write_in(column)]
    rest = [column for column in siblings if column not in write_ins]
    parts = len(rest) > 1 and all(column.part for column in rest)
    kind = _KINDS.get(siblings[0].role)
    if parts and kind in (None, "multi") and _are_tick_boxes(rest):
        boxes = rest + [column for column in write_ins if column.part.lower() != "comment"]
        options = tuple(dict.fromkeys(map(option_of, boxes)))
        fields = [Field(Prompt(stem, (), "multi", options, listed=True), boxes, ticks=True)]
    elif parts and all(_NUMBERED_BOX.fullmatch(c.part) and not _is_numeric(c) for c in rest):
        fields = [Field(Prompt(stem, (), kind, likely_open=True), rest)]
    else:
        fields = [_single(column, listed=bool(write_ins)) for column in rest]
    for column in write_ins:
        if personal_role(stem) and column.role != "open":  # a typed job title names its holder
            column.role = "respondent"
            continue
        label = "comments" if column.part.lower() == "comment" else "other answers"
        prompt = Prompt(f"{stem} ({label})", (column.heading,), "open", optional=True)
        fields.append(Field(prompt, [column]))
    return fields


def _are_tick_boxes(columns: list[Column]) -> bool:
    return all(map(_is_tick_box, columns)) and any(column.filled for column in columns)


def _is_numeric(column: Column) -> bool:
    return bool(column.filled) and all(value.isdigit() for value in column.filled)


def _single(column: Column, *, listed: bool) -> Field:
    typed = column.tag.endswith("TEXT")
    text = column.heading.replace(" - Selected Choice", "")
    prompt = Prompt(
        text,
        names=(column.heading, column.tag),
        kind=_KINDS.get(column.role) or ("open" if typed and not _is_numeric(column) else None),
        listed=listed or column.listed or text != column.heading,
        optional=not column.filled and "?" not in text,
    )
    return Field(prompt, [column])
