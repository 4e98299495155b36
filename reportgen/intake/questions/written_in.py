"""What people typed among the options of a closed question, where its tool has no column for it."""

from dataclasses import replace

from reportgen.intake.columns.column_uses import MANY_TYPED
from reportgen.intake.columns.listed_answers import count_pieces
from reportgen.intake.layout.table import Column
from reportgen.intake.questions.fields import Field, typed_box
from reportgen.intake.questions.kinds import judge_kind
from reportgen.intake.questions.options import split_options
from reportgen.language.forms.form_model import FormModel

_FEWEST_FOR_AN_OPTION = 3  # people


def with_written_in(fields: list[Field], model: FormModel) -> list[Field]:
    """Where many typed an answer of their own, those answers follow as an open question."""
    found = []
    for field in fields:
        found.append(field)
        if column := _written_in(field, model):
            found.append(typed_box(field.prompt.text, column))
    return found


def _written_in(field: Field, model: FormModel) -> Column | None:
    prompt, column = field.prompt, field.columns[0]
    if (
        len(field.columns) > 1
        or prompt.listed
        or prompt.has_box
        or prompt.personal
        or len(column.counts) < MANY_TYPED
    ):
        return None
    kind = prompt.kind or judge_kind(prompt, column.counts, model).kind
    if kind not in ("choice", "multi", "rating"):
        return None
    parts = split_options(prompt, kind, column.counts)
    given = count_pieces(column.counts, parts)
    typed = {
        answer: ", ".join(piece for piece in pieces if given[piece] < _FEWEST_FOR_AN_OPTION)
        for answer, pieces in parts.items()
    }
    values = [typed.get(value, "") for value in column.values]
    # In a list of things, such as countries or products, the rare ones are options too.
    worded = [value for value in values if value.count(" ") > 1]
    if len(worded) < MANY_TYPED:
        return None
    return replace(column, heading=f"{column.heading} (other answers)", values=values, part="")
