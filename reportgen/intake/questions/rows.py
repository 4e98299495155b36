"""Turn a table's columns into rows of answers, each with what is known of its author."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from reportgen.intake.columns.by_form import by_types, said, share
from reportgen.intake.columns.by_meaning import permission_verdict, private_verdict
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.columns.verdicts import IDENTIFIES
from reportgen.intake.columns.withheld_rows import find_withheld, refusals
from reportgen.intake.formats.dates import day_first, instant, is_numeric_date, read_time
from reportgen.intake.formats.known_headings import (
    Role,
    asks,
    author_role,
    heading_words,
    known_role,
)
from reportgen.intake.formats.sheet import DOCUMENT, Withheld
from reportgen.intake.layout.table import ANSWER_ROLES, PERMISSION_ROLES, Column, Table
from reportgen.intake.limits import MAX_RESPONSE, check_length
from reportgen.intake.name_patterns import family, loose, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.question_ids import is_listed, question_names
from reportgen.intake.questions.fields import find_fields
from reportgen.intake.questions.form import ASIDES, Cell, Form, Prompt, Row
from reportgen.intake.questions.kinds import UNWORDED
from reportgen.intake.questions.vote_totals import read_totals
from reportgen.intake.questions.written_in import with_written_in
from reportgen.language.forms.form_model import FormModel
from reportgen.language.name_shapes import is_nobody
from reportgen.project.schema import Project
from reportgen.records.workshop import Kind

_CLOCK_ALONE = re.compile(r"[\d:]+( ?[AaPp][Mm])?")
_HOLD_IN_A_LIST = 0.5  # fewer of the questions in a list of responses are private than in a form
_Box = list[Cell | None]  # the answer in each row


class _Time(NamedTuple):
    time: str | None = None
    stamp: str = ""
    id_stamp: str = ""


def read_rows(table: Table, project: Project, model: FormModel) -> Form:
    count, questions = len(table.numbers), table.having("question")
    # Of two columns of questions, such as an id and a wording, the wordier is shown.
    questions.sort(key=lambda column: -sum(map(len, column.values)))
    put = _filled_down(_first_filled(questions, count))
    prompts, boxes = _responses(table, questions, put)
    held = _held_questions(boxes, prompts, project, model) if questions else {}
    fields = with_written_in(find_fields(table.having(*ANSWER_ROLES, "other")), model)
    prompts = {key: prompt for key, prompt in prompts.items() if key not in held}
    for field in fields:
        prompts[field.prompt.text] = replace(
            field.prompt, not_asked=table.not_asked, joins_with_spaces=table.joins_with_spaces
        )
    written = dict(zip(table.having("text"), boxes, strict=True))
    for field in fields:
        found = list(field.cells())
        boxes += found
        written |= {} if field.ticks else dict(zip(field.columns, found, strict=True))

    if table.asides and (
        typed := [written[c][0] for c in table.having("open", "text") if c in written]
    ):
        boxes += [[Cell(cell.asked, table.asides, ASIDES)] for cell in typed[-1:] if cell]

    is_document = table.layout == DOCUMENT
    form = f"{PurePosixPath(table.source).parent}/" if is_document else family(table.source)
    row_is_person = bool(fields) and not questions and (is_document or len(table.columns) > 1)
    ids, names = _ids_and_names(table, form, row_is_person=row_is_person)
    times, time_notes = _times(table)
    groups, sessions, codes = (
        _first_filled(table.having(role), count) for role in ("group", "session", "code")
    )
    sessions = _filled_down(sessions)
    withheld = _declined(table, boxes, held, model) | find_withheld(table, project, model)
    rows = []
    for n, number in enumerate(table.numbers):
        cells = [cell for box in boxes if (cell := box[n])]
        kept = tuple(cell for cell in cells if cell.asked not in held)
        for cell in () if is_document else kept:
            if len(cell.text) > MAX_RESPONSE:
                check_length(cell.text, MAX_RESPONSE, table.name, f"row {number}")
        apart = tuple(cell for cell in cells if cell.asked in held) if held else ()
        group = groups[n] or table.settings.group or ""
        details = ids[n], names[n], group, sessions[n], codes[n], *times[n]
        rows.append(Row(number, kept, apart, put[n], *details, withheld.get(number)))
    notes = [*table.notes, *time_notes]
    if questions and (unplaced := sum(bool(row.cells) and not row.question for row in rows)):
        notes.append(doubt(f"Responses that name no question are shown apart: {unplaced}."))
    return Form(
        table,
        form,
        prompts,
        tuple(rows),
        asked={column: field.prompt.text for field in fields for column in field.columns},
        held=tuple(held.values()),
        votes=read_totals(table, written, rows),
        row_is_person=row_is_person,
        blank=sum(box.count(None) for box in boxes),
        notes=tuple(notes),
    )


def _first_filled(columns: list[Column], length: int) -> Sequence[str]:
    if len(columns) < 2:
        return columns[0].values if columns else [""] * length
    return [next(filter(None, row), "") for row in zip(*(c.values for c in columns), strict=True)]


def _filled_down(values: Sequence[str]) -> Sequence[str]:
    """A label written once above its rows, as merged cells are, holds for all of them."""
    labels = [value for value in values if value]
    if not labels or not values[0] or len(set(labels)) < len(labels):
        return values
    last = ""
    return [last := value or last for value in values]


def _responses(
    table: Table, questions: list[Column], put: Sequence[str]
) -> tuple[dict[str, Prompt], list[_Box]]:
    """The columns of responses, which answer the question that is `put` in each row."""
    prompts: dict[str, Prompt] = {}
    boxes: list[_Box] = []
    for column in table.having("text"):
        own = column.heading if asks(column.heading) else ""
        keys = [question or own for question in put]
        for index, key in enumerate(keys):
            if key not in prompts:
                options = table.closed.get(key, ())
                kind: Kind | None = None if questions else "open"
                if options:
                    kind = "rating" if all(map(str.isdecimal, options)) else "choice"
                prompts[key] = Prompt(
                    " ".join(key.split()),
                    names=tuple(other.values[index] for other in questions),
                    kind=kind,
                    options=options,
                    likely_open=True,
                    optional=not key and bool(questions),
                )
        pairs = zip(keys, column.values, strict=True)
        boxes.append([Cell(key, text) if text else None for key, text in pairs])
    return prompts, boxes


def _held_questions(
    boxes: list[_Box], prompts: dict[str, Prompt], project: Project, model: FormModel
) -> dict[str, Column]:
    """With one row an answer, "Your name" comes as a question, and is judged as a column is."""
    chosen = set(map(loose, [*question_names(project), project.group_by or ""])) - {""}
    answers: defaultdict[str, list[str]] = defaultdict(list)
    for cell in filter(None, (cell for box in boxes for cell in box)):
        answers[cell.asked].append(cell.text)
    held = {}
    for key, prompt in prompts.items():
        if not key or not chosen.isdisjoint(map(loose, (key, *prompt.names))):
            continue
        column = Column(prompt.text, answers[key], key=prompt.text)
        # Over sentences, a label such as "Education" is a subject, so the values alone decide.
        is_subject = not asks(key) and share(column.sample, lambda v: v.count(" ") > 1) > 0.5
        uses = judge_uses(model, UNWORDED if is_subject else key, Counter(said(column)))
        verdict = permission_verdict(column, uses, model)
        if not verdict and not is_listed(key, project):
            verdict = IDENTIFIES if author_role(key) == "identity" else by_types(column)
            verdict = verdict or private_verdict(column, uses, _HOLD_IN_A_LIST)
        if verdict:
            role: Role = "respondent" if verdict.role == "bookkeeping" else verdict.role
            held[key] = replace(column, role=role, reason=verdict.reason, doubt=verdict.doubt)
    return held


def _declined(
    table: Table, boxes: list[_Box], held: dict[str, Column], model: FormModel
) -> dict[int, Withheld]:
    """Rows that refuse consent, where that is one of the questions in a `question` column."""
    barred = {
        Cell(key, value)
        for key, column in held.items()
        if column.role in PERMISSION_ROLES
        for value in refusals(column, model)
    }
    pairs = (pair for box in boxes if barred for pair in zip(table.numbers, box, strict=True))
    return {number: Withheld.DECLINED for number, cell in pairs if cell in barred}


def author_columns(table: Table) -> list[Sequence[str]]:
    """Each way in which the table names authors, the surest first: a code, an address, a name."""
    by_words = {  # not "Facilitator's name"
        heading_words(column.heading): column.values
        for column in table.having("identity")
        if "identity" in (author_role(column.heading), known_role(column.part or column.tag))
    }
    ways = [column.values for column in table.having("participant")]
    mails = [values for words, values in by_words.items() if "mail" in words]
    ways += [[value if "@" in value else "" for value in values] for values in mails]
    names = [values for words, values in by_words.items() if "name" in words]
    if names:
        ways.append([" ".join(filter(None, parts)) for parts in zip(*names, strict=True)])
    return ways


def _ids_and_names(
    table: Table, form: str, *, row_is_person: bool
) -> tuple[Sequence[str], list[tuple[str, ...]]]:
    ids = table.having("id")
    ways = author_columns(table)
    if not row_is_person:  # a person's id repeats down the rows, so it is not the row's
        people = [c for c in ids if heading_words(c.heading).startswith(("respondent", "voter"))]
        ids = [column for column in ids if column not in people]
        ways += [column.values for column in people]
        if table.having("question") and ids and len(ids[0].counts) < len(ids[0].filled) * 0.8:
            ways.append([id_ and f"{id_} in {form}" for id_ in ids.pop(0).values])
    nobody = {name for way in ways for name in set(way) if is_nobody(name)}
    names = [
        tuple(name for name in written if name not in nobody)
        for _, *written in zip(table.numbers, *ways, strict=True)
    ]
    return _first_filled(ids, len(table.numbers)), names


def _times(table: Table) -> tuple[list[_Time], list[Note]]:
    columns = table.having("time")
    values = {value for column in columns for value in column.counts}
    setting = table.settings.dates
    days_lead = setting == "day-first" if setting else day_first(values)
    read = {value: read_time(value, days_lead) for value in values} | {"": (None, "")}
    makes_ids = list(map(_makes_ids, columns))
    times = []
    for _, *written in zip(table.numbers, *(column.values for column in columns), strict=True):
        found = [read[value] for value in written]
        moments = [time for time, _ in found if time]
        stamps = [stamp for _, stamp in found]
        lasting = (stamp for stamp, makes in zip(stamps, makes_ids, strict=True) if makes and stamp)
        latest = max(moments, key=instant) if len(moments) > 1 else next(iter(moments), None)
        times.append(_Time(latest, next(filter(None, stamps), ""), next(lasting, "")))
    unread = sorted(v for v in values if read[v][0] is None and not _CLOCK_ALONE.fullmatch(v))
    if not unread:
        return times, []
    if days_lead is None:
        text = (
            f'Day and month cannot be told apart in dates such as "{unread[0]}", so those times '
            "are left out. Set `dates: day-first` or `dates: month-first`."
        )
        return times, [Note(text)]
    return times, [
        Note(f"These cannot be read as dates, so they are left out: {quoted(unread, 3)}.")
    ]


def _makes_ids(column: Column) -> bool:
    """Ids are stored, so they rest on what is plain, not on a judgement that may improve."""
    labelled = not asks(column.heading) and any(map(is_numeric_date, column.sample))
    return column.chosen or labelled or "time" in map(known_role, (column.heading, column.tag))
