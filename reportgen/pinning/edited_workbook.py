"""Taking the coding back from an edited copy of report.xlsx.

Each row there has hidden checksums of its cells. Only a cell that differs from its checksum is an
edit, so an old copy does not undo what has been corrected since.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.export_files import read_sheets
from reportgen.intake.formats.sheet import Sheet
from reportgen.intake.notes import count_of
from reportgen.output.workbook import AS_BUILT, EDITABLE, cell_checksum
from reportgen.pinning.codebook_sheet import NO_TOPIC
from reportgen.project.codebook import Facet
from reportgen.project.recoding import Coding
from reportgen.project.schema import ExportSpec, match_key
from reportgen.project.stored_coding import Values
from reportgen.project.topic_ids import report_id

# The column of each facet, in the order in which its edits are made.
_COLUMN: dict[Facet, str] = {
    "topics": "topics",
    "workshop_topics": "workshop_topics",
    "side": "stance",
    "key_points": "key_points",
    "tone": "tone",
}
# Topics have a second column, which holds only the main one.
_MAIN_COLUMN: dict[Facet, str] = {"topics": "topic", "workshop_topics": "workshop_topic"}
_CODING_COLUMNS = (*_COLUMN.values(), *_MAIN_COLUMN.values())
_TYPO = 0.85  # the likeness to a label from which a new one is taken for a slip


class Taken(NamedTuple):
    coding: Coding
    summary: str
    problems: list[Problem]  # one for each row or cell that was not used


class _UnusableCell(ValueError):
    pass


class _Row(NamedTuple):
    place: str  # as a message names it
    cells: Mapping[str, str]  # by heading

    def edited(self, column: str) -> str | None:
        """The cell, or None if it is missing or as it was built. With no checksum, it counts."""
        cell = self.cells.get(column)
        checksums = dict(zip(EDITABLE, self.cells.get(AS_BUILT, "").split(), strict=False))
        return None if cell is None or checksums.get(column) == cell_checksum(cell) else cell


def read_spreadsheet(path: Path, name: str) -> list[Sheet]:
    return read_sheets(path, ExportSpec(file=name))


def has_coding(sheets: Sequence[Sheet]) -> bool:
    return any(map(_lists_responses, sheets))


def take_coding(coding: Coding, sheets: Sequence[Sheet], name: str) -> Taken:
    """`coding` with the workbook's edits. `name` is what messages call the file."""
    reader = _Reader(coding, name)
    for sheet in filter(_lists_topics, sheets):
        reader.read_topics(sheet)
    for sheet in filter(_lists_responses, sheets):
        reader.read_responses(sheet)
    return reader.finish()


class _Reader:
    """Renames and adds topics as it reads. The responses' edits are all made by `finish`."""

    def __init__(self, coding: Coding, name: str) -> None:
        self._before = self._coding = coding
        self._name = name
        self._problems: list[Problem] = []
        self._topic_notes: list[str] = []
        self._edits: defaultdict[Facet, Values] = defaultdict(dict)
        # Topics' ids by their labels in the workbook, which may since have been changed.
        self._ids_by_old_label: defaultdict[str, list[str]] = defaultdict(list)
        self._choices: dict[tuple[Facet, str], dict[str, str]] = {}  # the cache of `_ids_by_name`

    def read_topics(self, sheet: Sheet) -> None:
        book = self._coding.codebook
        specs = {
            report_id(spec, scope): spec
            for spec in book.topics
            for scope in filter(spec.applies_to, [None, *self._coding.questions.values()])
        }
        for row in _rows(sheet):
            label, spec = " ".join(row.cells["label"].split()), specs.get(row.cells["id"])
            if spec:
                self._ids_by_old_label[match_key(label)].append(book.final_topic(spec).id or "")
            if not row.edited("label") or not label or (spec and spec.label == label):
                continue
            try:
                self._coding = self._coding.change_topic((spec and spec.id) or "", label=label)
                self._topic_notes.append(f'Renamed a topic "{label}".')
            except InputError as error:
                self._report(row, error.problems[0].cause)

    def read_responses(self, sheet: Sheet) -> None:
        first_rows: dict[str, _Row] = {}
        for row in _rows(sheet):
            response = row.cells["id"]
            if response not in self._before.question_of:
                if any(map(row.edited, _CODING_COLUMNS)):
                    self._report(row, f'No analysed response has the id "{response}".')
            elif first := first_rows.get(response):
                if any(row.cells.get(column) != first.cells.get(column) for column in EDITABLE):
                    self._report(row, f"It codes the same response as {first.place}, differently.")
            else:
                first_rows[response] = row
                for facet in _COLUMN:
                    try:
                        self._read_facet(row, response, facet)
                    except _UnusableCell as error:
                        self._report(row, str(error))

    def finish(self) -> Taken:
        coding = self._coding
        for facet in _COLUMN:
            if self._edits[facet]:
                coding = coding.assign(facet, self._edits[facet])
        edited = {response for values in self._edits.values() for response in values}
        summary = f"Took the coding of {count_of(len(edited), 'response')}."
        return Taken(coding, " ".join([summary, *self._topic_notes]), self._problems)

    def _read_facet(self, row: _Row, response: str, facet: Facet) -> None:
        before = self._before.values[facet].get(response)
        question = self._before.question_of[response]
        cell = row.edited(_COLUMN[facet])
        main_cell = row.edited(_MAIN_COLUMN[facet]) if facet in _MAIN_COLUMN else None
        if before is None:
            if cell or main_cell:
                raise _UnusableCell(f"This response has no `{_COLUMN[facet]}` to change.")
            return

        after = before if cell is None else self._ids_in(cell, facet, question)
        if main_cell is not None:
            main = self._ids_in(main_cell, facet, question)
            if main != before[:1]:
                if after == before:  # it replaces the old main topic, and a blank clears them all
                    after = before[1:] if main else ()
                after = tuple(dict.fromkeys([*main, *after]))
        if facet in ("side", "tone") and len(after) != 1:
            raise _UnusableCell(f"Give one `{_COLUMN[facet]}`.")

        if facet == "key_points" and set(after) == set(before):  # their order means nothing
            return
        if facet == "tone" and before == ("mixed",) and after == ("neutral",):
            return  # the workbook calls a mixed tone neutral
        if after != before:
            self._edits[facet][response] = after

    def _ids_in(self, cell: str, facet: Facet, question: str) -> tuple[str, ...]:
        """Semicolons join the names in a cell. A name may hold one too, so the longest is tried."""
        parts = [part for part in cell.split(";") if part.strip()]
        ids = []
        while parts:
            known = self._ids_by_name(facet, question)
            length = len(parts)
            while length > 1 and match_key(";".join(parts[:length])) not in known:
                length -= 1
            name, parts = ";".join(parts[:length]), parts[length:]
            if match_key(name) in known:
                ids.append(known[match_key(name)])
            elif name.strip().casefold() not in NO_TOPIC:
                ids.append(self._add_topic(" ".join(name.split()), facet, question))
        return tuple(dict.fromkeys(ids))

    def _ids_by_name(self, facet: Facet, question: str) -> dict[str, str]:
        """What a response can be given, by the `match_key` of each name that it goes by."""
        if (facet, question) not in self._choices:
            options = self._coding.options(facet, question)
            old_labels = self._before.options(facet, question)
            points = self._before.codebook.points_by_id
            # Where two go by one name, the later of these wins.
            ids = {match_key(points[each].text): each for each in options if each in points}
            for each, label in options.items():
                for name in (each, old_labels.get(each, each), label):
                    ids[match_key(name)] = each
            for name, topics in self._ids_by_old_label.items():
                for topic in topics:
                    if topic in options:
                        ids[name] = topic
            self._choices[facet, question] = ids
        return self._choices[facet, question]

    def _add_topic(self, label: str, facet: Facet, question: str) -> str:
        """The id of a new topic, unless the label looks like a slip or nothing may be added."""
        labels = {text.casefold(): text for text in self._coding.options(facet, question).values()}
        close = get_close_matches(label.casefold(), labels, 1, _TYPO)
        if close or facet not in _MAIN_COLUMN or self._coding.codebook.closed:
            noun = {"key_points": "key point", "side": "stance", "tone": "tone"}.get(facet, "topic")
            guess = f' Did you mean "{labels[close[0]]}"?' if close else ""
            raise _UnusableCell(f'There is no {noun} "{label}" for this question.{guess}')
        scope = question if facet == "topics" else None
        self._coding, topic_id = self._coding.add_topic(label, scope)
        self._choices.clear()
        self._topic_notes.append(f'Added the topic "{label}".')
        return topic_id

    def _report(self, row: _Row, cause: str) -> None:
        self._problems.append(Problem(self._name, cause, place=row.place))


def _headings(sheet: Sheet) -> list[str]:
    """The first row, with "Key points" and the like spelt as report.xlsx spells them."""
    ours = {match_key(name).replace("_", ""): name for name in (*EDITABLE, AS_BUILT)}
    cells = sheet.rows[0] if sheet.rows else []
    return [ours.get(match_key(cell).replace("_", ""), match_key(cell)) for cell in cells]


def _lists_topics(sheet: Sheet) -> bool:
    return {"id", "label", "stability", AS_BUILT} <= set(_headings(sheet))


def _lists_responses(sheet: Sheet) -> bool:
    """A sheet of key points, or a codebook, may also have the columns `id` and `topic`."""
    headings = set(_headings(sheet))
    lists_codes = headings & {"responses", "description", "definition", "keywords"}
    return "id" in headings and not lists_codes and not headings.isdisjoint(_CODING_COLUMNS)


def _rows(sheet: Sheet) -> Iterator[_Row]:
    headings = _headings(sheet)
    where = f'sheet "{sheet.name}", ' if sheet.name else ""
    for number, cells in enumerate(sheet.rows[1:], 2):
        padded = cells + [""] * len(headings)
        yield _Row(f"{where}row {number}", dict(zip(headings, padded, strict=False)))
