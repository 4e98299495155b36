"""Split headings that share a question with their neighbours into that stem and a part."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from reportgen.intake.formats.box_marks import CROSSES, NO, WRITE_IN, YES
from reportgen.intake.formats.known_headings import known_role, labels_a_box
from reportgen.intake.layout.table import VOTE_ROLES, Column

_PART_FIRST = re.compile(r"(.{1,200}?)::?([^\s:].*)")  # as Alchemer writes them
_BETWEEN = ("bookkeeping", *VOTE_ROLES)  # may stand among the columns of a question
_MOST_SLIPS = 2
_MOST_MARKS = 6  # different values in a tick box
_NUMBERED = re.compile(r"(.+?)[ _]?\(?(\d\d?)\)?")
# Where a tick box's option may begin. The first are plain enough to trust above "Yes" and "No".
_PLAIN_JOINT = re.compile(r"___| ?\(choice=| ?\[|/| \(| - |: |(?<=\?) ")
_ANY_JOINT = re.compile(rf"{_PLAIN_JOINT.pattern}|[_.-]")


def find_stems(columns: Sequence[Column]) -> tuple[Column, ...]:
    between = {c for c in columns if c.system or known_role(c.heading) in _BETWEEN}
    asked = [column for column in columns if column not in between]
    asked = list(_ended_by_crosses(asked))
    found = iter(_reworded_ticks(_numbered_boxes(_tick_boxes(_joined_headings(asked)))))
    return tuple(column if column in between else next(found) for column in columns)


def _ended_by_crosses(columns: list[Column]) -> Iterator[Column]:
    """A question that is written once, above a run of crosses, does not reach past that run."""
    for stem, its in groupby(columns, lambda column: column.stem):
        run = list(its)
        boxes = list(takewhile(_holds_marks, run))
        is_crossed = bool(stem) and sum(box.is_crossed for box in boxes) > 1
        for column in run:
            is_past = is_crossed and column not in boxes
            if is_past and column.part and not WRITE_IN.fullmatch(column.part):
                yield replace(column, heading=column.part, stem="", part="")
            else:
                yield column


def _holds_marks(column: Column) -> bool:
    """But for a slip or two, such as "xx", which must not part a box from its question."""
    slips = sum(value not in CROSSES for value in column.filled)
    return slips <= max(_MOST_SLIPS, len(column.filled) // 2) and slips < len(column.values)


def _joined_headings(columns: list[Column]) -> list[Column]:
    """Such as "Rate [Quay]" beside "Rate [Park]"."""
    splits = [_splits(column) for column in columns]
    found = []
    for index, column in enumerate(columns):
        near = [n for n in (index - 1, index + 1) if 0 <= n < len(columns)]
        shared = {stem for n in near if columns[n].heading != column.heading for stem in splits[n]}
        shared |= {columns[n].heading for n in near}
        stem = "" if column.stem else next((stem for stem in splits[index] if stem in shared), "")
        found.append(replace(column, stem=stem, part=splits[index][stem]) if stem else column)
    return found


def _splits(column: Column) -> dict[str, str]:
    """Each way to read a heading as a stem and a part."""
    heading = column.heading.replace(" - Selected Choice", "")
    found = [heading.removesuffix("]").rpartition("[")] if heading.endswith("]") else []
    found.append(heading.removesuffix(" - Text").rpartition(" - "))
    found.append(heading.rpartition(" >> "))  # as Jotform writes them
    if column.tag:
        found.append(heading.rpartition("-"))
    if prefixed := _PART_FIRST.fullmatch(heading):
        found.append((prefixed[2], "", prefixed[1]))
    found.append(heading.rpartition(": "))
    splits = {
        stem.strip(): part.strip() for stem, _, part in found if stem.strip() and part.strip()
    }
    return splits | ({heading: ""} if heading != column.heading else {})


def _tick_boxes(columns: list[Column]) -> list[Column]:
    """Ticks under headings that begin alike are one question, however the tool joins the words."""
    found: list[Column] = []
    while len(found) < len(columns):
        rest = columns[len(found) :]
        run = _best_run(rest)
        known = sum(bool(c.stem) and c.stem == rest[0].stem for c in rest[: len(run)])
        # Whole questions that the headings have already told apart stay apart.
        grouped = sum(bool(c.stem) for c in rest[: len(run)])
        fresh = len(run) > max(known, 1) and (grouped < len(run) or run[0].stem == rest[0].stem)
        found += run if fresh and any(column.filled for column in run) else rest[:1]
    return found


def _best_run(columns: list[Column]) -> list[Column]:
    """The last plain joint or number ends the question. Any other may lie inside an option."""
    heading = columns[0].heading
    if len(columns[0].counts) > _MOST_MARKS:
        return []
    joints = [joint for joint in _ANY_JOINT.finditer(heading) if joint.start()][::-1]
    runs = [_run_under(heading[: joint.start()], columns) for joint in joints]
    for joint, run in zip(joints, runs, strict=True):
        if len(run) > 1 and (_PLAIN_JOINT.fullmatch(joint[0]) or run[0].part.isdigit()):
            return run
    return max(runs, key=len, default=[])


def _run_under(stem: str, columns: list[Column]) -> list[Column]:
    run = []
    for column in columns:
        joint = _ANY_JOINT.match(column.heading, len(stem))
        if not joint or not column.heading.startswith(stem):
            break
        part = column.heading[joint.end() :].strip()
        part = part[:-1] if joint[0].strip()[:1] in ("(", "[") else part
        box = replace(column, stem=stem, part=part)
        worded = any(value.casefold() in YES | NO for value in column.sample[:5])
        if "?" in part or not part or not box.is_tick_box:
            break
        if worded and not _PLAIN_JOINT.fullmatch(joint[0]):
            break
        run.append(box)
    return run


def _numbered_boxes(columns: list[Column]) -> list[Column]:
    """Such as "Idea 1" and "Idea 2". A box for "Other" joins the ticks before it."""
    found = list(columns)
    numbered = [None if c.stem else _NUMBERED.fullmatch(c.heading) for c in columns]
    for n, (column, this) in enumerate(zip(columns, numbered, strict=True)):
        before = numbered[n - 1] if n else None
        if this and before and this[1] == before[1] and int(this[2]) == int(before[2]) + 1:
            if labels_a_box(this[1]) or this[1].endswith("?"):
                found[n - 1] = replace(columns[n - 1], stem=this[1], part=before[2])
                found[n] = replace(column, stem=this[1], part=this[2])
        elif n and not column.stem and (stem := found[n - 1].stem):
            part = column.heading.removeprefix(stem).strip(" _./-()[]:")
            if column.heading.startswith(stem) and WRITE_IN.fullmatch(part):
                found[n] = replace(column, stem=stem, part=part)
    return found


def _reworded_ticks(columns: list[Column]) -> Iterator[Column]:
    """An option's heading may have been edited while its ticks still hold the old words."""
    for stem, run in groupby(columns, lambda column: column.stem):
        siblings = list(run)
        ticks = sum(bool(c.part and c.filled) and c.is_tick_box for c in siblings)
        for column in siblings:
            typed = column is siblings[-1] and len(column.filled) < 2
            odd = len(column.counts) == 1 and column.part and not column.is_tick_box
            among = stem and ticks > 1 and odd and not typed and not WRITE_IN.fullmatch(column.part)
            yield replace(column, among_ticks=True) if among else column
