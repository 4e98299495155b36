"""Recognise the closed questions that are rows of one grid, and give them one scale."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from reportgen.intake.formats.box_marks import NO, YES
from reportgen.intake.formats.numbers import numbers_of
from reportgen.intake.layout.shared_questions import find_stems
from reportgen.intake.layout.table import Column
from reportgen.intake.questions.scales import in_order, is_scale, sides_of
from reportgen.language.forms.form_model import FormModel
from reportgen.records.workshop import Question


def with_grids(
    questions: Sequence[Question], tags: Mapping[str, str], model: FormModel
) -> Iterator[Question]:
    """`tags` are the short names above headings, by question."""
    columns = find_stems([Column(q.text, key=q.id, tag=tags.get(q.id, "")) for q in questions])
    stems = {c.key: c for c in columns if c.stem and c.part}

    def grid_of(question: Question) -> tuple[str, str]:
        single = question.kind in ("choice", "rating") and question.id in stems
        return question.session, stems[question.id].stem.rstrip(" :-") if single else ""

    for (_, wording), run in groupby(questions, grid_of):
        rows = list(run)
        if wording and len(rows) > 1 and _share_a_scale(rows, model):
            labelled = [replace(q, grid=wording, row_label=stems[q.id].part) for q in rows]
            rows = _on_one_scale(labelled, model)
        yield from (_numbered(row, model) for row in rows)


def _share_a_scale(rows: list[Question], model: FormModel) -> bool:
    """Questions under one title need not."""
    answered = [set(row.options) for row in rows if row.options]
    options = set().union(*answered)
    sorts = {(bool(numbers_of(tuple(own))), _has_yes_or_no(own)) for own in answered}
    scale = is_scale(options, model) and len(sorts) == 1
    widest = max(map(len, answered), default=0)
    return len(options) <= max(1.5 * widest, 11 if scale else 0)


def _has_yes_or_no(options: Iterable[str]) -> bool:
    return any(option.isalpha() and option.casefold() in YES | NO for option in options)


def _on_one_scale(rows: list[Question], model: FormModel) -> list[Question]:
    """A step that nobody chose in one row is still a step there."""
    widest_first = sorted(rows, key=lambda row: -len(row.options))
    beside = tuple(dict.fromkeys(option for row in rows for option in row.off_scale))
    options = [
        o for o in dict.fromkeys(o for r in widest_first for o in r.options) if o not in beside
    ]
    kind = widest_first[0].kind if not beside else "rating"
    if kind == "rating" and not set(options) <= set(widest_first[0].options):
        options, apart, _ = in_order(options, model)
        beside += tuple(apart)
    return [replace(row, kind=kind, options=tuple(options), off_scale=beside) for row in rows]


def _numbered(question: Question, model: FormModel) -> Question:
    if question.kind != "rating":
        return question
    steps = question.options
    return replace(question, numbers=numbers_of(steps), sides=sides_of(steps, model))
