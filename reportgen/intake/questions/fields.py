"""Gather the columns of each question: tick boxes, grids, numbered boxes and "Other" boxes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from reportgen.intake.layout.table import Column
from reportgen.intake.name_patterns import loose
from reportgen.intake.questions.form import Cell, Prompt
from reportgen.language.en.forms.answer_words import (
    COMMENT,
    NUMBERED_BOX,
    OTHER,
    UNTICKED,
    WRITE_IN,
)
from reportgen.language.en.forms.purposes import is_personal
from reportgen.language.en.forms.scales import in_scale_order
from reportgen.records.workshop import Kind

_KINDS: dict[str, Kind] = {"open": "open", "choice": "choice", "multi": "multi", "rating": "rating"}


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
        ticked = [
            [option if v == c.option or v.casefold() not in UNTICKED else "" for v in c.values]
            for option, c in zip(self.ticks, self.columns, strict=True)
        ]
        texts = ("; ".join(dict.fromkeys(filter(None, row))) for row in zip(*ticked, strict=True))
        yield [Cell(key, text) if text else None for text in texts]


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
            fields += [_typed_box(stem, column) for column in typed]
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
    if len(boxes) > 1 and kind in (None, "multi") and ticked and _sums_up(whole, boxes):
        boxes += [column for column in typed if column.part.casefold() not in COMMENT]
        ticks = tuple(OTHER if column in typed else column.part for column in boxes)
        prompt = Prompt(stem, (), "multi", tuple(dict.fromkeys(ticks)), listed=True)
        fields = [Field(prompt, boxes, ticks)]
    elif len(boxes) > 1 and not whole and all(map(_is_numbered_box, boxes)):
        fields = [Field(Prompt(stem, (), kind, likely_open=True), boxes)]
    else:
        fields = [_single(column, listed=bool(typed)) for column in rest]
    personal = bool(typed) and is_personal(stem)  # a typed job title names its holder
    return fields + [_typed_box(stem, c) for c in typed if c.role == "open" or not personal]


def _typed_boxes(siblings: list[Column]) -> list[Column]:
    """Those for "Other" or a comment: by their name, or as the one box of text among ticks."""
    texts = [column for column in siblings if column.part and not column.is_tick_box]
    odd = texts if len(texts) == 1 and sum(bool(c.part and c.filled) for c in siblings) > 2 else []
    return [
        column
        for column in siblings
        if (column in odd and max(map(len, column.counts)) > 3 and column is siblings[-1])
        or (
            (WRITE_IN.fullmatch(column.part) or column.part.casefold() in COMMENT)
            and not (column.filled and column.is_tick_box)
        )
    ]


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


def _typed_box(stem: str, column: Column) -> Field:
    label = "comments" if column.part.casefold() in COMMENT else "other answers"
    return Field(Prompt(f"{stem} ({label})", (column.heading,), "open", optional=True), [column])


def _is_numbered_box(column: Column) -> bool:
    return bool(NUMBERED_BOX.fullmatch(column.part)) and not _is_numeric(column)


def _is_numeric(column: Column) -> bool:
    return bool(column.filled) and all(value.isdigit() for value in column.counts)


def _single(column: Column, *, listed: bool) -> Field:
    typed = column.tag.endswith("TEXT") or column.import_id.endswith("TEXT")
    text = column.heading.replace(" - Selected Choice", "")
    scale = in_scale_order(column.options)
    stated: Kind | None = (
        ("rating" if scale and len(scale) > 2 else "choice") if column.options else None
    )
    prompt = Prompt(
        text,
        names=(column.heading, column.tag),
        kind=_KINDS.get(column.role)
        or stated
        or ("open" if typed and not _is_numeric(column) else None),
        options=tuple(scale) if scale and stated == "rating" else column.options,
        unsure=column.unsure,
        listed=listed or column.listed or text != column.heading,
        optional=not column.filled and "?" not in text,
    )
    return Field(prompt, [column])
