"""Gather the columns of each question: tick boxes, rankings, numbered boxes and "Other" boxes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

from reportgen.intake.formats.box_marks import (
    COMMENT,
    NUMBERED_BOX,
    TICKED,
    UNTICKED,
    WRITE_IN,
)
from reportgen.intake.formats.known_headings import labels_a_box
from reportgen.intake.layout.table import Column
from reportgen.intake.name_patterns import loose
from reportgen.intake.questions.form import Cell, Prompt
from reportgen.records.workshop import OTHER, Kind

_FEWEST_TO_SHOW_ONE = 12  # people who each ticked one box, before that is no accident
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


@dataclass(frozen=True, slots=True)
class Field:
    """The columns that hold one question's answers."""

    prompt: Prompt
    columns: list[Column]
    ticks: tuple[str, ...] = ()  # each column's option; otherwise each is an answer of its own

    def cells(self) -> Iterator[list[Cell | None]]:
        """For each box, its answer in each row. A run of tick boxes is one box."""
        key = self.prompt.text
        if not self.ticks:
            for slot, column in enumerate(self.columns):
                yield [Cell(key, text, slot) if text else None for text in column.values]
            return
        if self.prompt.kind == "ranking":
            rows = zip(*(column.values for column in self.columns), strict=True)
            yield [Cell(key, text) if (text := self._ranked(row)) else None for row in rows]
            return
        ticked = [
            [option if v == c.option or v.casefold() not in UNTICKED else "" for v in c.values]
            for option, c in zip(self.ticks, self.columns, strict=True)
        ]
        texts = ("; ".join(dict.fromkeys(filter(None, row))) for row in zip(*ticked, strict=True))
        yield [Cell(key, text) if text else None for text in texts]

    def _ranked(self, row: tuple[str, ...]) -> str:
        """From first to last. Each column holds an option's place, or a place's option."""
        if not (ranks := self.columns[0].ranks):
            return "; ".join(dict.fromkeys(filter(None, row)))
        placed = [
            (ranks[v], option) for v, option in zip(row, self.ticks, strict=True) if v in ranks
        ]
        return "; ".join(option for _, option in sorted(placed))


def find_fields(columns: list[Column]) -> list[Field]:
    """The questions, each under a wording of its own."""
    fields: list[Field] = []
    unworded = _unworded_ticks(columns)
    for key, run in groupby(columns, lambda c: unworded.get(c) or c.stem or c.heading):
        siblings = list(run)
        if isinstance(key, str):
            fields += _fields_of(key, siblings)
        else:
            stem = (
                f"Which of these apply: {', '.join(c.heading for c in siblings if c.names_itself)}?"
            )
            typed = [c for c in siblings if c.filled and not c.names_itself]
            ticks = tuple(OTHER if c in typed else c.heading for c in siblings)
            fields.append(Field(Prompt(stem, ticks, "multi", ticks, listed=True), siblings, ticks))
            fields += [typed_box(stem, column) for column in typed if column.role != "other"]
    seen: Counter[str] = Counter()
    for n, field in enumerate(fields):
        text = field.prompt.text
        seen[loose(text)] += 1
        if (count := seen[loose(text)]) > 1:
            tags = tuple(column.tag for column in field.columns)
            prompt = replace(field.prompt, text=f"{text} ({count})", names=tags)
            fields[n] = replace(field, prompt=prompt)
    return fields


def _unworded_ticks(columns: list[Column]) -> dict[Column, int]:
    """Runs of boxes that are headed by their options, numbered. A box for "Other" ends one."""
    runs: dict[Column, int] = {}
    number = 1
    for before, column in zip([None, *columns], columns, strict=False):
        goes_on = before is not None and runs.get(before) == number and not column.stem
        other = goes_on and WRITE_IN.fullmatch(column.heading)
        unticked = goes_on and not column.filled and "?" not in column.heading
        if column.names_itself or other or unticked:
            runs[column] = number
        number += column not in runs or bool(other)
    return runs


def _fields_of(stem: str, siblings: list[Column]) -> list[Field]:
    typed = _typed_boxes(siblings)
    rest = [column for column in siblings if column not in typed]
    kind = _KINDS.get(rest[0].role) if rest else None
    whole = [column for column in rest if not column.part]
    boxes = [column for column in rest if column.part]
    ticked = all(c.is_tick_box for c in boxes) and any(c.filled for c in boxes)
    if len(boxes) > 1 and kind == "ranking":
        parts = tuple(column.part for column in boxes)
        options = parts if boxes[0].ranks else tuple(sorted({v for c in boxes for v in c.counts}))
        fields = [Field(Prompt(stem, (), kind, options, listed=True), boxes, parts)]
    elif len(boxes) > 1 and kind != "multi" and ticked and not whole and _are_exclusive(boxes):
        parts = tuple(column.part for column in boxes)
        prompt = Prompt(stem, (), kind, parts, listed=True, personal=boxes[0].personal)
        others = [column for column in typed if column.is_other_box]
        fields = [Field(prompt, boxes + others, parts + (OTHER,) * len(others))]
    elif len(boxes) > 1 and kind in (None, "multi") and ticked and _sums_up(whole, boxes):
        boxes += [column for column in typed if column.part.casefold() not in COMMENT]
        ticks = tuple(OTHER if c in typed or WRITE_IN.fullmatch(c.part) else c.part for c in boxes)
        prompt = Prompt(stem, (), "multi", tuple(dict.fromkeys(ticks)), listed=True)
        fields = [Field(replace(prompt, personal=boxes[0].personal), boxes, ticks)]
    elif len(boxes) > 1 and not whole and all(map(_is_numbered_box, boxes)):
        fields = [Field(Prompt(stem, (), kind, likely_open=True), boxes)]
    else:
        fields = [_single(c, has_box=bool(typed)) for c in rest if c.role != "other"]
    personal = any(column.personal for column in rest)  # a typed job title names its holder
    shown = [c for c in typed if c.role == "open" or (c.role != "other" and not personal)]
    return fields + [typed_box(stem, column) for column in shown]


def _typed_boxes(siblings: list[Column]) -> list[Column]:
    """Those for "Other" or a comment."""
    return [
        column
        for column in siblings
        if (column.part and column.is_other_box)
        or (column.part.casefold() in COMMENT and not (column.filled and column.is_tick_box))
    ]


def _are_exclusive(boxes: list[Column]) -> bool:
    """SurveyMonkey may give each option of a single choice a column, in which it is repeated."""
    if any(value.casefold() in TICKED | UNTICKED for box in boxes for value in box.counts):
        return False
    ticks = [sum(map(bool, row)) for row in zip(*(box.values for box in boxes), strict=True)]
    return max(ticks) == 1 and (sum(ticks) >= _FEWEST_TO_SHOW_ONE or boxes[0].chosen)


def _sums_up(whole: list[Column], boxes: list[Column]) -> bool:
    """Some tools put the ticks together in one more column, which adds nothing."""
    ticked = (
        [
            any(value.casefold() not in UNTICKED for value in row)
            for row in zip(*(column.values for column in boxes), strict=True)
        ]
        if whole
        else []
    )
    return all(
        tick or value in UNTICKED
        for c in whole
        for value, tick in zip(c.values, ticked, strict=True)
    )


def typed_box(stem: str, column: Column) -> Field:
    label = "comments" if column.part.casefold() in COMMENT else "other answers"
    return Field(Prompt(f"{stem} ({label})", (column.heading,), "open", optional=True), [column])


def _is_numbered_box(column: Column) -> bool:
    """Such as "Idea 2". Over answers that repeat, a numbered part is a row of a grid."""
    is_varied = len(column.counts) * 2 > len(column.filled) or column.part[0].isdigit()
    is_typed = is_varied or not column.filled or labels_a_box(column.part.rstrip("0123456789. "))
    return bool(NUMBERED_BOX.fullmatch(column.part)) and is_typed and not _is_numeric(column)


def _is_numeric(column: Column) -> bool:
    return bool(column.filled) and all(value.isdigit() for value in column.counts)


def _single(column: Column, *, has_box: bool) -> Field:
    typed = column.tag.endswith("TEXT") or column.import_id.endswith("TEXT")
    text = column.heading.replace(" - Selected Choice", "")
    prompt = Prompt(
        text,
        names=(column.heading, column.tag),
        kind=_KINDS.get(column.role) or ("open" if typed and not _is_numeric(column) else None),
        options=column.options,
        beside=column.beside,
        personal=column.personal,
        names_people=column.names_people,
        unsure=column.unsure,
        listed=column.listed or text != column.heading,
        has_box=has_box,
        optional=not column.filled and "?" not in text,
    )
    return Field(prompt, [column])
