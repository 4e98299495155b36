"""Decide what each column of a table holds."""

import re
from collections.abc import Iterable

from reportgen.errors import InputError, Problem
from reportgen.intake.headings import asks, known_role, personal_role, plain_words
from reportgen.intake.masking import EMAIL, PHONE
from reportgen.intake.names import matches, quoted
from reportgen.intake.stems import find_stems
from reportgen.intake.table import ANSWER_ROLES, Column, Role, Table
from reportgen.intake.times import looks_like_date
from reportgen.project.schema import Project, fold

_ADDRESS = re.compile(rf"{EMAIL}|{PHONE}|(\d{{1,3}}\.){{3}}\d{{1,3}}")
_CODE = re.compile(r"(?=.*\d)[\w-]{8,}|https?://\S+")
_EXTRAS = re.compile(r"(Points|Feedback) - |Custom Data|.*(Click Count|First Click|Last Click)$")
_NAMES_THING = re.compile(
    r"(project|street|road|place|site|file|sheet|topic|theme|product|service|event|workshop|form"
    r"|survey|table|room|course|business|school|ward|area|slide|board|poll) name"
)
_SAMPLE = 200


def is_named(column: Column, pattern: str) -> bool:
    return any(
        name and matches(pattern, name) for name in (column.heading, column.stem, column.tag)
    )


def assign_roles(table: Table, project: Project) -> None:
    find_stems(table.columns)
    declared = {
        fold(name)
        for session in project.sessions
        for question in session.questions
        for name in (question.id, question.text, *question.aliases)
        if name
    }
    judged = []
    for column in table.columns:
        role = _chosen_role(column, table, project)
        names = {fold(column.heading), fold(column.stem), fold(column.tag)}
        if role is None and names & declared and known_role(column.heading) != "text":
            role = "answers"
        if role is None:
            judged.append(column)
        column.role = role or _judged_role(column)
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


def _judged_role(column: Column) -> Role:
    if not column.heading:
        return "unused"
    sample = column.filled[:_SAMPLE]
    role = known_role(column.heading) or known_role(column.tag)
    if role in ("time", "bookkeeping") and column.heading.istitle() and _is_prose(sample):
        return "answers"  # such as "Time" among "Cost" and "Quality"
    if role:
        return role
    if _EXTRAS.match(column.heading):
        return "bookkeeping"
    if personal := personal_role(column.stem or column.heading) or personal_role(column.heading):
        own = known_role(column.part)
        return own if own == "identity" else personal
    if _mostly(map(_ADDRESS.fullmatch, sample), 0.5):
        return "identity"
    if known_role(column.part) == "identity" and len(set(sample)) > 5:
        return "identity"
    if not asks(column.heading):
        if _mostly(map(looks_like_date, sample)):
            return "time"
        words = plain_words(column.heading)
        if re.search(r"\b(id|ref|reference|number|no|code)$", words) or (
            _mostly(map(_CODE.fullmatch, sample))
        ):
            return "bookkeeping"
        if re.search(r"\b(name|names|e ?mail|phone|facilitator|scribe|interviewee?r?)$", words):
            return "bookkeeping" if _NAMES_THING.search(words) else "identity"
    return "answers"


def _mostly(tests: Iterable[object], share: float = 0.8) -> bool:
    results = list(map(bool, tests))
    return sum(results) > share * len(results)


def _is_prose(values: list[str]) -> bool:
    """Sentences that differ, rather than labels that repeat."""
    wordy = {value for value in values if len(re.findall(r"[^\W\d]{2,}", value)) >= 4}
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
    if questions and not texts:
        texts = _text_beside(questions[0], others, table)
    if not texts:
        return
    surest = min(texts, key=lambda c: (c in judged, plain_words(c.heading) != "text"))
    sure = plain_words(surest.heading) == "text" or surest not in judged
    rivals: list[Column] = []
    if not questions:
        rivals = [c for c in others if asks(c.heading) or (not sure and _is_prose(c.filled))]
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
