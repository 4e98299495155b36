"""Recognise the closed questions that are rows of one grid, and give them one scale."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from reportgen.intake.layout.shared_questions import find_stems
from reportgen.intake.layout.table import Column
from reportgen.language.en.forms.scales import in_scale_order, numbers_of
from reportgen.records.workshop import Question


def with_grids(questions: Sequence[Question], tags: Mapping[str, str]) -> Iterator[Question]:
    """`tags` are the short names above headings, by question."""
    columns = find_stems([Column(q.text, key=q.id, tag=tags.get(q.id, "")) for q in questions])
    stems = {c.key: c for c in columns if c.stem and c.part}

    def grid_of(question: Question) -> tuple[str, str]:
        single = question.kind in ("choice", "rating") and question.id in stems
        return question.session, stems[question.id].stem.rstrip(" :-") if single else ""

    for (_, wording), run in groupby(questions, grid_of):
        rows = list(run)
        if wording and len(rows) > 1 and _share_a_scale(rows):
            labelled = [replace(q, grid=wording, row_label=stems[q.id].part) for q in rows]
            rows = _on_one_scale(labelled)
        yield from map(_numbered, rows)


def _share_a_scale(rows: list[Question]) -> bool:
    """Questions under one title need not."""
    answered = [set(row.options) for row in rows if row.options]
    options = set().union(*answered)
    scale = in_scale_order(options) and len({bool(numbers_of(tuple(o))) for o in answered}) == 1
    widest = max(map(len, answered), default=0)
    return len(options) <= max(1.5 * widest, 11 if scale else 0)


def _on_one_scale(rows: list[Question]) -> list[Question]:
    """A step that nobody chose in one row is still a step there."""
    widest_first = sorted(rows, key=lambda row: -len(row.options))
    beside = tuple(dict.fromkeys(option for row in rows for option in row.off_scale))
    options = [
        o for o in dict.fromkeys(o for r in widest_first for o in r.options) if o not in beside
    ]
    if not set(options) <= set(widest_first[0].options):
        options = in_scale_order(options) or options
    kind = widest_first[0].kind if not beside else "rating"
    return [replace(row, kind=kind, options=tuple(options), off_scale=beside) for row in rows]


def _numbered(question: Question) -> Question:
    rated = question.kind == "rating"
    return replace(question, numbers=numbers_of(question.options)) if rated else question
