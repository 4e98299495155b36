"""Rows that somebody kept out: a moderator, their author, or the analyst."""

import re
from collections.abc import Iterator
from itertools import groupby

from reportgen.intake.columns.verdicts import EITHER_WAY
from reportgen.intake.formats.box_marks import TICKED, UNTICKED
from reportgen.intake.formats.chat_marks import EVERYONE, PRIVATELY, RECIPIENT
from reportgen.intake.formats.known_headings import heading_words
from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.layout.table import ANSWER_ROLES, PERMISSION_ROLES, Column, Table
from reportgen.intake.name_patterns import is_named
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.meanings import Meaning
from reportgen.project.schema import Project, match_key

_MANY_ROWS = 10
_UNDECIDED = ("maybe", "beside")

# The fields and values by which tools record moderation.
_STATUS = re.compile(
    r"(\w+ )?(moderat(ed|ion|or)|mod)( \w+)?|(\w+ )?(status|state)|approved|approval|visibility"
)
_SHOWN = re.compile(r"(is )?(approved|published|visible)")
_REMOVED = re.compile(r"(is |marked as )?(hidden|deleted|rejected|removed|spam)")
_REJECTED = re.compile(
    r"[-−–]1(\.0+)?|\(1\)|1-"
    r"|(\w+_)?(rejected|hidden|removed|deleted|spam|withdrawn|not.approved|private|dismissed)"
)


def marked_values(column: Column) -> tuple[set[str], Withheld] | None:
    """The values by which a tool marks private messages, or rows that a moderator turned down."""
    words, values = heading_words(column.heading), set(column.counts)
    if RECIPIENT.fullmatch(words) and any(map(EVERYONE.match, values)):
        return {v for v in values if not EVERYONE.match(v) or PRIVATELY.search(v)}, Withheld.PRIVATE
    found = {v for v in values if _STATUS.fullmatch(words) and _REJECTED.fullmatch(v.casefold())}
    if _REMOVED.fullmatch(words):
        found |= {value for value in values if value.casefold() in TICKED}
    elif _SHOWN.fullmatch(words):
        found |= {value for value in values if value.casefold() in UNTICKED}
    return (found, Withheld.REJECTED) if found else None


def refusals(column: Column, model: FormModel) -> set[str]:
    """The values by which people decline publication. What is no clear yes is taken for a no."""
    values = set(column.counts)
    meanings = model.meanings(sorted(values))
    if column.doubt == EITHER_WAY:
        return {value for value in values if meanings[value].sorts.allows < 0.8}
    if column.role == "confidential":
        asking = {v for v in values if v.casefold() not in UNTICKED and not _waives(meanings[v])}
        insisting = {value for value in values if _insists(meanings[value])}
        return asking - _opposite(insisting, column, model)
    allowing = {v for v in values if v.casefold() in TICKED or _grants(meanings[v])}
    denying = {value for value in values if _denies(value, meanings[value])}
    if len(values) == 1 and not allowing:  # it may be a tick box, in whatever words
        ((value, meaning),) = meanings.items()
        if meaning.sort == "forbids" and value.casefold() not in UNTICKED:
            return values  # beside a box that only declines, a blank consents
        if not denying and meaning.sort not in _UNDECIDED:
            allowing = values
    allowing |= _opposite(denying, column, model)
    return set() if is_unasked(column) else values - allowing | {""}


def _opposite(refusing: set[str], column: Column, model: FormModel) -> set[str]:
    """Of two options, where the rarer refuses, the commoner allows, however it is worded."""
    if len(column.counts) != 2:
        return set()
    (commoner, many), (rarer, few) = column.counts.most_common()
    is_decided = model.meaning(commoner).sort not in _UNDECIDED
    return {commoner} if refusing == {rarer} and many > few and is_decided else set()


def is_unasked(column: Column) -> bool:
    """Most people consent, so what none of many answered is a notice rather than a question."""
    return not column.filled and len(column.values) >= _MANY_ROWS


def _grants(meaning: Meaning) -> bool:
    sorts = meaning.sorts
    granting = sorts.yes + sorts.allows + sorts.step * meaning.sides.in_favour
    return granting > max(0.3, 4 * (sorts.no + sorts.forbids + sorts.maybe + sorts.beside))


def _waives(meaning: Meaning) -> bool:
    return meaning.sorts.no + meaning.sorts.allows > 0.6


def _insists(meaning: Meaning) -> bool:
    return meaning.sorts.yes + meaning.sorts.forbids > 0.4


def _denies(value: str, meaning: Meaning) -> bool:
    return value.casefold() in UNTICKED or meaning.sorts.no + meaning.sorts.forbids > 0.4


def _declining(table: Table, model: FormModel) -> Iterator[int]:
    """The rows whose authors refuse, by number. Of several tick boxes, one that allows will do."""
    for stem, its in groupby(table.having(*PERMISSION_ROLES), lambda column: column.stem):
        run = list(its)
        boxes = [c for c in run if c.part and c.is_tick_box] if stem and len(run) > 1 else []
        for column in (column for column in run if column not in boxes):
            yield from _rows_with(refusals(column, model), column, table)
        refusing = [
            box
            for box in boxes
            if box.role == "confidential" or _denies(box.part, model.meaning(box.part))
        ]
        for number, *row in zip(table.numbers, *(box.values for box in boxes), strict=True):
            ticked = {b for b, v in zip(boxes, row, strict=True) if v.casefold() not in UNTICKED}
            if ticked.intersection(refusing) or (not ticked and len(refusing) < len(boxes)):
                yield number


def _rows_with(barred: set[str], column: Column, table: Table) -> list[int]:
    return [n for n, value in zip(table.numbers, column.values, strict=True) if value in barred]


def find_withheld(table: Table, project: Project, model: FormModel) -> dict[int, Withheld]:
    """By row number."""
    found = dict.fromkeys(_declining(table, model), Withheld.DECLINED)
    for column in table.columns:
        if column.role not in (*ANSWER_ROLES, "text") and (marked := marked_values(column)):
            found |= dict.fromkeys(_rows_with(marked[0], column, table), marked[1])
        for heading, values in project.exclude.where.items():
            if is_named(column.names, heading):
                chosen = set(map(match_key, [values] if isinstance(values, str) else values))
                barred = {value for value in {"", *column.counts} if match_key(value) in chosen}
                found |= dict.fromkeys(_rows_with(barred, column, table), Withheld.CHOSEN)
    return found | dict(table.withheld)
