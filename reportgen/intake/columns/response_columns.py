"""Whether each row of a table is one response, or each column is one question."""

from reportgen.errors import InputError, Problem
from reportgen.intake.columns.by_form import is_prose
from reportgen.intake.columns.by_meaning import ColumnUses
from reportgen.intake.columns.verdicts import (
    ANSWERS,
    BESIDE,
    BOOKKEEPING,
    MAYBE_NO_BOOKKEEPING,
    Verdict,
    Verdicts,
)
from reportgen.intake.formats.known_headings import (
    asks,
    heading_words,
)
from reportgen.intake.layout.table import ANSWER_ROLES, Column, Table
from reportgen.intake.name_patterns import quoted

_MOST_LABELS = 3  # beside a column of responses; more are a form's own questions


def settle_layout(
    table: Table, verdicts: Verdicts, free: list[Column], uses: ColumnUses
) -> Verdicts:
    """The verdicts that change. `free` are the columns that the project file leaves open."""

    def having(*roles: str) -> list[Column]:
        return [column for column in table.columns if verdicts[column].role in roles]

    texts, questions = having("text"), having("question")
    others = [column for column in having("answers") if column in free]
    doubtful = [column for column in free if verdicts[column].doubt == MAYBE_NO_BOOKKEEPING]
    changes: Verdicts = {}
    for column in questions:
        varied = len(column.counts) * 2 > len(column.filled) or not column.filled
        if varied and column in free and any("?" in other.heading for other in others):
            changes[column] = ANSWERS  # a form's box for "Questions"
    questions = [column for column in questions if column not in changes]
    sure = [
        column for column in texts if column not in free or heading_words(column.heading) == "text"
    ]
    if not texts and table.headless:
        wordy = [column for column in others if is_prose(column.sample)] or others
        texts = sure = wordy if len(wordy) == 1 else []
    elif not texts and questions:
        asked = max(questions, key=lambda column: sum(map(len, column.counts)))
        if not (texts := _text_beside(asked, others or doubtful, table)):
            changes |= dict.fromkeys(questions, BOOKKEEPING) | {asked: ANSWERS}  # from the floor
    if not texts:
        return changes
    main = min(sure or texts, key=lambda column: column in free)
    others = [column for column in others if column is not main]
    rivals = [] if questions else _rivals(others, uses, sure=bool(sure))
    declared = any(column not in free for column in having(*ANSWER_ROLES))
    if not questions and not sure and (rivals or declared or len(texts) > 1):
        return changes | dict.fromkeys(texts, ANSWERS)
    beside = [column for column in others + texts if column in free and column not in rivals]
    return changes | dict.fromkeys(beside, BESIDE) | {main: Verdict("text")}


def _rivals(others: list[Column], uses: ColumnUses, *, sure: bool) -> list[Column]:
    """Those that are questions in their own right, rather than labels on the responses."""
    if sum(bool(column.filled) for column in others) > _MOST_LABELS * (2 if sure else 1):
        return others
    return [
        column
        for column in others
        if asks(column.heading)
        or (not sure and (column.stem or is_prose(column.sample)))
        or (not sure and uses.of(column).typed + uses.of(column).scale > 0.8)
    ]


def _text_beside(question: Column, others: list[Column], table: Table) -> list[Column]:
    """With a column of questions and none headed `text`, the wordiest holds the responses."""
    asked = question.filled
    repeats = len(question.counts) < len(asked)
    if (
        len(question.counts) * 2 > len(asked) > 5
        and is_prose(question.sample)
        and not any(is_prose(c.sample) for c in others)
    ):
        return []
    if others and (repeats or len(others) == 1) and not any(asks(c.heading) for c in others[1:]):
        wordiest = max(others, key=lambda column: sum(map(len, column.counts)))
        if repeats or wordiest.filled:
            return [wordiest]
    if not others and len(question.counts) * 4 <= len(asked) * 3 and asked:
        headings = quoted(column.heading for column in table.columns)
        cause = f"It has a column of questions but none of responses. Its columns are {headings}."
        remedy = "Head the responses `text`, or name their column under `columns`."
        raise InputError(Problem(table.name, cause, remedy))
    return []
