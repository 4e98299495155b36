"""Decide what each column of a table holds."""

import re
from collections.abc import Iterable
from itertools import pairwise

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.cell_types import EMAIL, PHONE, shape
from reportgen.intake.formats.dates import looks_like_date
from reportgen.intake.formats.table import ANSWER_ROLES, Column, Table
from reportgen.intake.matching import matches, quoted
from reportgen.intake.questions.fields import find_stems
from reportgen.language.en.column_headings import (
    Role,
    asks,
    is_follow_up,
    known_role,
    names_answers,
    personal_role,
    plain_words,
)
from reportgen.language.en.name_words import are_people, is_name_shaped
from reportgen.project.schema import Project, fold

_ADDRESS = re.compile(rf"{EMAIL}|{PHONE}|(\d{{1,3}}\.){{3}}\d{{1,3}}")
_CODE = re.compile(r"(?=.*\d)[\w-]{8,}|https?://\S+")
_EXTRAS = re.compile(r"Custom Data|(Group|Question) time: |.*(Click Count|First Click|Last Click)$")
_QUIZ_EXTRA = re.compile(r"(?:Points|Feedback) - (.+)")
_EMAIL = re.compile(EMAIL)
_NAMES_THING = re.compile(
    r"(project|street|road|place|site|file|sheet|topic|theme|product|service|event|workshop|form"
    r"|survey|table|room|course|business|school|ward|area|slide|board|poll) name"
)
_WORDS = re.compile(r"[^\W\d]{2} [^\W\d]{2,30} [^\W\d]")
_OF_NAMES = re.compile(
    r"\b(your? (\w+ )?(name|called)|nom|nombre|nome|naam|ihr name|dein name|heisst|heissen|llamas"
    r"|filling|completing|submitting|introduce yourself)\b"
)
_SAMPLE = 200


def is_named(column: Column, pattern: str) -> bool:
    return any(
        name and matches(pattern, name) for name in (column.heading, column.stem, column.tag)
    )


def is_unheaded(name: str) -> bool:
    """Whether it is what a column is called in a table with no headings."""
    return bool(re.fullmatch(r"column\d+", fold(name)))


def question_names(project: Project) -> list[str]:
    questions = [question for session in project.sessions for question in session.questions]
    return [name for q in questions for name in (q.id, q.text, *q.aliases) if name]


def assign_roles(table: Table, project: Project) -> None:
    find_stems(table.columns)
    declared = set(map(fold, question_names(project)))
    judged = []
    for column in table.columns:
        role = _chosen_role(column, table, project)
        names = {fold(column.heading), fold(column.stem), fold(column.tag)}
        if role is None and names & declared and known_role(column.heading) != "text":
            role = "answers"
        if role is None:
            judged.append(column)
        column.role = role or _judged_role(column, table)
    for before, column in pairwise(table.columns):
        personal = before.role == "respondent" or personal_role(before.stem or before.heading)
        if personal and column in judged and is_follow_up(column.heading):
            column.role = "respondent"
    chosen = {column.role for column in table.columns if column not in judged}
    for column in judged:  # where one column is enough, the analyst's choice wins
        if column.role in chosen & {"question", "group", "participant", "session"}:
            column.role = "identity" if column.role == "participant" else "unused"
    _settle_layout(table, judged)


def _chosen_role(column: Column, table: Table, project: Project) -> Role | None:
    if project.group_by and is_named(column, project.group_by):
        return (
            "answers" if column.part and not matches(project.group_by, column.heading) else "group"
        )
    chosen = [use for pattern, use in table.settings.columns.items() if is_named(column, pattern)]
    if not chosen and any(is_named(column, pattern) for pattern in project.exclude.where):
        return known_role(column.heading) or personal_role(column.heading) or "bookkeeping"
    return chosen[-1] if chosen else None


def _judged_role(column: Column, table: Table) -> Role:
    if not column.heading:
        return "unused"
    sample = column.filled[:_SAMPLE]
    role = known_role(column.heading) or known_role(column.tag)
    if role in ("time", "bookkeeping", "participant") and _is_prose(sample):
        return "answers"  # such as "Time" among "Cost" and "Quality"
    if role:
        return role
    quiz = _QUIZ_EXTRA.match(column.heading)
    if _EXTRAS.match(column.heading) or (quiz and any(c.heading == quiz[1] for c in table.columns)):
        return "bookkeeping"
    if personal := personal_role(column.stem or column.heading) or personal_role(column.heading):
        own = known_role(column.part)
        return own if own == "identity" else personal
    if _mostly(map(_is_contact, sample), 0.5):
        return "identity"
    if known_role(column.part) == "identity" and len(set(sample)) > 5:
        return "identity"
    if _holds_names(column, sample, table):
        table.notes.append(
            f'The column "{column.heading}" seems to hold people\'s names, so it is never shown. '
            "If it does not, see `columns`."
        )
        return "participant" if table.headless else "identity"
    if asks(column.heading) or _is_prose(sample):
        return "answers"
    return _labelled_role(column, sample, table)


def _holds_names(column: Column, sample: list[str], table: Table) -> bool:
    """The names given to a question such as "Who inspires you?" are answers."""
    if table.headless and any(_EMAIL.search(c.values[0]) for c in table.columns if c.values):
        return _mostly(" " in value and is_name_shaped(value) for value in sample)
    may_ask_name = not asks(column.heading) or _OF_NAMES.search(plain_words(column.heading))
    return bool(may_ask_name) and are_people(sample)


def _labelled_role(column: Column, sample: list[str], table: Table) -> Role:
    """Of short values under a short, unknown heading."""
    words = plain_words(column.heading)
    if _mostly(map(looks_like_date, sample)):
        return "time"
    if re.search(r"\b(id|ref|reference|number|no|code)$", words):
        return "bookkeeping"
    if _mostly(map(_CODE.fullmatch, sample)):
        return "bookkeeping"
    if re.search(r"\b(name|names|e ?mail|phone|facilitator|scribe|interviewee?r?)$", words):
        return "bookkeeping" if _NAMES_THING.search(words) else "identity"
    if table.headless and column is table.columns[0] and _mostly(map(shape, sample)):
        return "id" if sample[0].isdigit() else "participant"
    return "answers"


def _is_contact(value: str) -> bool:
    """An address or number, alone or with a name."""
    return bool(_ADDRESS.fullmatch(value) or (value.count(" ") < 4 and _EMAIL.search(value)))


def _mostly(tests: Iterable[object], share: float = 0.8) -> bool:
    results = list(map(bool, tests))
    return sum(results) > share * len(results)


def _is_prose(values: list[str]) -> bool:
    """Sentences that differ, rather than labels that repeat."""
    written = [value for value in values if not value.startswith(("Mozilla/", "http"))]
    wordy = {v for v in written if v.count(" ") >= 3 and not is_name_shaped(v) and _WORDS.search(v)}
    return len(wordy) * 3 > len(values) and len(set(values)) * 4 > len(values) * 3


def _settle_layout(table: Table, judged: list[Column]) -> None:
    """Either each row is one response, or each column is one question."""
    texts = table.having("text")
    others = [column for column in table.having("answers") if column in judged]
    for column in table.having("question"):
        varied = len(set(column.filled)) * 2 > len(column.filled) or not column.filled
        if varied and column in judged and any("?" in other.heading for other in others):
            column.role = "answers"  # a form's box for "Questions"
    questions = table.having("question")
    if table.headless and not texts:
        wordy = [column for column in others if _is_prose(column.filled)] or others
        if len(wordy) == 1:
            wordy[0].role = "text"
            texts, others = wordy, [column for column in others if column not in wordy]
            judged = [column for column in judged if column not in wordy]
    if questions and not texts:
        texts = _text_beside(questions[0], others, table)
    if not texts:
        return
    surest = min(texts, key=lambda c: (c in judged, plain_words(c.heading) != "text"))
    sure = plain_words(surest.heading) == "text" or surest not in judged
    rivals: list[Column] = []
    if not questions:
        rivals = [
            c
            for c in others
            if asks(c.heading) or (not sure and (names_answers(c.heading) or _is_prose(c.filled)))
        ]
        declared = any(column not in judged for column in table.having(*ANSWER_ROLES))
        if not sure and (rivals or declared or len(texts) > 1):
            for column in texts:
                column.role = "answers"
            return
    for column in others + texts:
        if column in judged and column is not surest and column not in rivals:
            column.role = "unused"


def _text_beside(question: Column, others: list[Column], table: Table) -> list[Column]:
    """With a column of questions and none headed `text`, the wordiest holds the responses."""
    asked = question.filled
    repeats = len(set(asked)) < len(asked)
    if others and (repeats or len(others) == 1) and not any(asks(c.heading) for c in others[1:]):
        wordiest = max(others, key=lambda column: sum(map(len, set(column.values))))
        if repeats or wordiest.filled:
            wordiest.role = "text"
            return [wordiest]
    if not others and len(set(asked)) * 4 <= len(asked) * 3 and asked:
        headings = quoted(column.heading for column in table.columns)
        cause = f"It has a column of questions but none of responses. Its columns are {headings}."
        remedy = "Head the responses `text`, or name their column under `columns`."
        raise InputError(Problem(table.name, cause, remedy))
    question.role = "answers"  # questions from the floor
    return []
