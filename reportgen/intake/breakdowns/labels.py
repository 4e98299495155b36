"""Breakdowns as a reader will see them: what came from an export is masked."""

from collections.abc import Callable, Sequence

from reportgen.intake.breakdowns.traits import Division
from reportgen.intake.notes import Note, doubt
from reportgen.intake.questions.form import Row
from reportgen.records.workshop import Breakdown, Traits


class Labels:
    def __init__(self, divisions: Sequence[Division], mask: Callable[[str], str]) -> None:
        self._rows = [division.rows for division in divisions]
        self._labels = [
            {value: value if d.source.spec.values else mask(value) for value in d.values}
            for d in divisions
        ]
        self._masked: dict[Traits, Traits] = {}  # so that people who are alike share one tuple
        self.notes: list[Note] = []
        breakdowns = []
        for division, labels in zip(divisions, self._labels, strict=True):
            source, values = division.source, tuple(dict.fromkeys(labels.values()))
            name = source.name and (
                source.name if source.name == source.spec.name else mask(source.name)
            )
            question = source.question.id if source.question else None
            breakdowns.append(Breakdown(name, values, question, division.ordered))
            if len(values) < len(labels):
                text = (
                    "were masked, and so count as one. To show them, list them in the project file."
                )
                self.notes.append(doubt(f'Some values of "{source.spec.name}" {text}'))
        self.breakdowns = tuple(breakdowns)

    def traits(self, row: Row) -> Traits:
        found = tuple([rows.get(row, ()) for rows in self._rows])
        if found not in self._masked:
            self._masked[found] = tuple(
                tuple(dict.fromkeys(labels[value] for value in values if value in labels))
                for values, labels in zip(found, self._labels, strict=True)
            )
        return self._masked[found]
