"""Turn a table's columns into rows of answers, each with what is known of its author."""

import re

from reportgen.intake.formats.dates import day_first, read_time
from reportgen.intake.formats.limits import MAX_RESPONSE, check_length
from reportgen.intake.formats.table import Cell, Column, Prompt, Row, Table
from reportgen.intake.formats.text_files import DOCUMENT
from reportgen.intake.matching import loose, quoted
from reportgen.intake.questions.column_uses import is_named, question_names
from reportgen.intake.questions.fields import Field, find_fields, is_ticked, option_of
from reportgen.language.en.column_headings import (
    asks,
    known_role,
    personal_question,
    personal_role,
    plain_words,
)
from reportgen.language.en.name_words import is_nobody
from reportgen.project.schema import Project, fold


def read_rows(table: Table, project: Project) -> None:
    table.rows = [Row(number, []) for number in table.numbers]
    fields = find_fields(table)
    texts = table.having("text")
    for column in texts:
        _read_responses(column, table)
    if table.having("question"):
        _set_aside_personal_questions(table, project)
    for field in fields:
        _read_field(field, table)
    lone_column = len(table.columns) == 1
    table.row_is_person = bool(fields) and not table.having("question") and not lone_column
    table.layout = table.layout or ("one row a response" if texts else "one column a question")
    if table.layout != DOCUMENT:
        for row in table.rows:
            for cell in row.cells:
                if len(cell.text) > MAX_RESPONSE:
                    check_length(cell.text, MAX_RESPONSE, table.name, f"row {row.number}")
    _read_details(table)
    _read_times(table)
    _mark_excluded(table, project)
    _note_unused(table)


def _first_filled(columns: list[Column], length: int) -> list[str]:
    if len(columns) < 2:
        return columns[0].values if columns else [""] * length
    return [next(filter(None, row), "") for row in zip(*(c.values for c in columns), strict=True)]


def _filled_down(values: list[str]) -> list[str]:
    """A label written once above its rows, as merged cells are, holds for all of them."""
    labels = [value for value in values if value]
    if not labels or not values[0] or len(set(labels)) < len(labels):
        return values
    last = ""
    return [last := value or last for value in values]


def _read_responses(column: Column, table: Table) -> None:
    # Of two columns of questions, such as an id and a wording, the wordier is shown.
    questions = sorted(table.having("question"), key=lambda c: -sum(map(len, c.values)))
    own = column.heading if asks(column.heading) else ""
    asked = _filled_down(_first_filled(questions, len(table.rows)))
    for index, (row, question, text) in enumerate(
        zip(table.rows, asked, column.values, strict=True)
    ):
        key = question or own
        if key not in table.prompts:
            names = tuple(other.values[index] for other in questions)
            prompt = Prompt(" ".join(key.split()), names, None if questions else "open")
            prompt.likely_open, prompt.optional = True, not key and bool(questions)
            table.prompts[key] = prompt
        if text:
            row.cells.append(Cell(key, text))
        else:
            table.blank += 1
    if questions and (
        count := sum(bool(r.cells) and not q for r, q in zip(table.rows, asked, strict=True))
    ):
        table.notes.append(f"Responses that name no question are shown apart: {count}.")


def _set_aside_personal_questions(table: Table, project: Project) -> None:
    """With one row an answer, "Your name" comes as a question, where it would be a column."""
    chosen = set(map(loose, [*question_names(project), project.group_by or ""])) - {""}
    roles = {
        key: role
        for key, prompt in table.prompts.items()
        if chosen.isdisjoint(map(loose, (key, *prompt.names))) and (role := personal_question(key))
    }
    if not roles:
        return
    for row in table.rows:
        table.people += [
            cell.text
            for cell in row.cells
            if roles.get(cell.asked) == "identity"
            and not re.search("address|phone", fold(cell.asked))
        ]
        row.cells = [cell for cell in row.cells if cell.asked not in roles]
    table.prompts = {key: prompt for key, prompt in table.prompts.items() if key not in roles}
    table.notes.append(
        f"Questions about the respondent stay out of the report: {quoted(roles, 20)}. To use one, "
        "list it under `sessions`, or see `group_by`."
    )


def _read_field(field: Field, table: Table) -> None:
    key = field.prompt.text
    table.prompts[key] = field.prompt
    for column in field.columns:
        column.asked = key
    if not field.ticks:
        for slot, column in enumerate(field.columns):
            table.blank += column.values.count("")
            for row, text in zip(table.rows, column.values, strict=True):
                if text:
                    row.cells.append(Cell(key, text, slot))
        return
    options = [option_of(column) for column in field.columns]
    ticked = [{v for v in set(c.values) if is_ticked(c, v)} for c in field.columns]
    for row, *values in zip(table.rows, *(c.values for c in field.columns), strict=True):
        boxes = zip(options, values, ticked, strict=True)
        ticks = tuple(dict.fromkeys(option for option, value, marks in boxes if value in marks))
        if ticks:
            row.cells.append(Cell(key, "; ".join(ticks), ticks=ticks))
        else:
            table.blank += 1


def author_columns(table: Table) -> list[list[str]]:
    """Each way in which the table names authors, the surest first: a code, an address, a name."""
    by_words = {  # not "Facilitator's name"
        plain_words(column.heading): column.values
        for column in table.having("identity")
        if "identity" in (personal_role(column.heading), known_role(column.part or column.tag))
    }
    ways = [column.values for column in table.having("participant")]
    mails = [values for words, values in by_words.items() if "mail" in words]
    ways += [[value if "@" in value else "" for value in values] for values in mails]
    names = [values for words, values in by_words.items() if "name" in words]
    if names:
        ways.append([" ".join(filter(None, parts)) for parts in zip(*names, strict=True)])
    return ways


def _read_details(table: Table) -> None:
    count = len(table.rows)
    ids = table.having("id")
    ways = author_columns(table)
    if not table.row_is_person:  # a person's id repeats down the rows, so it is not the row's
        people = [c for c in ids if plain_words(c.heading).startswith(("respondent", "voter"))]
        ids = [column for column in ids if column not in people]
        ways += [column.values for column in people]
        if table.having("question") and ids and len(set(ids[0].filled)) < len(ids[0].filled) * 0.8:
            ways.append([id_ and f"{id_} in {table.form}" for id_ in ids.pop(0).values])
    nobody = {name for way in ways for name in set(way) if is_nobody(name)}
    for row, *names in zip(table.rows, *ways, strict=True):
        row.names = tuple([name for name in names if name not in nobody])
    groups, sessions, codes = (
        _first_filled(table.having(role), count) for role in ("group", "session", "code")
    )
    details = zip(
        table.rows, _first_filled(ids, count), groups, _filled_down(sessions), codes, strict=True
    )
    for row, id_, group, session, code in details:
        row.id, row.group, row.session, row.code = id_, group, session, code


def _read_times(table: Table) -> None:
    columns = table.having("time")
    values = {value for column in columns for value in column.values} - {""}
    setting = table.settings.dates
    days_lead = setting == "day-first" if setting else day_first(values)
    times = {value: read_time(value, days_lead) for value in values}
    for row, *written in zip(table.rows, *(column.values for column in columns), strict=True):
        for value in filter(None, written):
            time, stamp = times[value]
            row.stamp = row.stamp or stamp
            if time and (row.time is None or time > row.time):
                row.time = time
    unread = sorted(v for v in values if times[v][0] is None and not v.replace(":", "").isdigit())
    if unread and days_lead is None:
        table.notes.append(
            f'Day and month cannot be told apart in dates such as "{unread[0]}", so those times '
            "are left out. Set `dates: day-first` or `dates: month-first`."
        )
    elif unread:
        table.notes.append(f"These are not dates, so they are left out: {quoted(unread, 3)}.")


def _mark_excluded(table: Table, project: Project) -> None:
    for row in table.rows:
        row.excluded = row.number in table.left_out
    for heading, values in project.exclude.where.items():
        barred = set(map(fold, [values] if isinstance(values, str) else values))
        for column in table.columns:
            if is_named(column, heading):
                for row, value in zip(table.rows, column.values, strict=True):
                    row.excluded |= fold(value) in barred


def _note_unused(table: Table) -> None:
    if not table.rows:
        table.notes.append("It holds no responses.")
    elif not table.prompts:
        headings = quoted(column.heading for column in table.columns)
        table.notes.append(
            f"No column holds responses. Its columns are {headings}. Head the responses `text`, "
            "or name their column under `columns`."
        )
    for column in table.having("bookkeeping"):
        trials = [v for v in ("Survey Preview", "Survey Test", "Spam") if v in column.values]
        if trials and not all(
            row.excluded for row, v in zip(table.rows, column.values, strict=True) if v in trials
        ):
            table.notes.append(
                f'Rows with {quoted(trials)} under "{column.heading}" are counted. To leave them '
                "out, see `exclude.where`."
            )
    if unused := [c.heading or "(no heading)" for c in table.having("unused") if c.filled]:
        table.notes.append(f"Columns not used: {quoted(unused)}. To use one, see `columns`.")
    if personal := dict.fromkeys(
        c.stem or c.heading for c in table.having("respondent") if c.filled
    ):
        table.notes.append(
            f"Columns that describe the respondent stay out of the report: {quoted(personal, 20)}. "
            "To use one, see `group_by` and `columns`."
        )
