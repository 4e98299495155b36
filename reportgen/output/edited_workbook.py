"""Taking the coding back from an edited copy of report.xlsx.

Each row there has a hidden checksum of its cells. Only a cell that differs from it is an edit, so
an old copy does not undo what has been corrected since.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.export_files import read_sheets
from reportgen.intake.formats.sheet import Sheet
from reportgen.output.codebook_headings import NO_TOPIC
from reportgen.project.codebook import Facet
from reportgen.project.recoding import Coding
from reportgen.project.schema import ExportSpec, match_key
from reportgen.project.stored_coding import Values
from reportgen.project.topic_ids import report_id

AS_BUILT = "as built"
# The order of the checksums. Add only at the end.
_COLUMNS = (
    "label", "topic", "topics", "workshop_topic", "workshop_topics", "key_points", "stance", "tone",
)  # fmt: skip
_FACETS: dict[Facet, str] = {
    "topics": "topics",
    "workshop_topics": "workshop_topics",
    "side": "stance",
    "key_points": "key_points",
    "tone": "tone",
}
_TYPO = 0.85  # likeness to a label, from which a new one is taken for a slip


class Taken(NamedTuple):
    coding: Coding
    summary: str
    problems: list[Problem]  # one for each row or cell that was not used


class _Unusable(ValueError):
    pass


class _Row(NamedTuple):
    place: str
    cells: Mapping[str, str]

    def may_be_edited(self, column: str) -> bool:
        """With no checksums, it takes the present coding to tell."""
        built = self.cells.get(AS_BUILT, "").split()[_COLUMNS.index(column) :]
        return column in self.cells and (not built or built[0] != _checksum(self.cells[column]))


def checksums(cells: Mapping[str, object]) -> str:
    return " ".join(_checksum(str(cells.get(column) or "")) for column in _COLUMNS)


def read_spreadsheet(path: Path, name: str) -> list[Sheet]:
    return read_sheets(path, ExportSpec(file=name))


def has_coding(sheets: Sequence[Sheet]) -> bool:
    return any(map(_is_of_responses, sheets))


def take_coding(coding: Coding, sheets: Sequence[Sheet], name: str) -> Taken:
    reader = _Reader(coding, name)
    for sheet in sheets:
        if {"id", "label", "stability", AS_BUILT} <= {*_headings(sheet)}:
            reader.read_labels(list(_rows(sheet)))
    for sheet in filter(_is_of_responses, sheets):
        reader.read_responses(list(_rows(sheet)))
    return reader.finish()


class _Reader:
    def __init__(self, coding: Coding, name: str) -> None:
        self._start = self._coding = coding
        self._name = name
        self._problems: list[Problem] = []
        self._news: list[str] = []
        self._values: defaultdict[Facet, Values] = defaultdict(dict)
        self._in_sheet: defaultdict[str, list[str]] = defaultdict(list)  # label -> topics' ids
        self._known: dict[tuple[Facet, str], dict[str, str]] = {}

    def read_labels(self, rows: Sequence[_Row]) -> None:
        book = self._coding.codebook
        specs = {
            report_id(spec, scope): spec
            for spec in book.topics
            for scope in filter(spec.applies_to, [None, *self._coding.questions.values()])
        }
        for row in rows:
            label, spec = " ".join(row.cells["label"].split()), specs.get(row.cells["id"])
            if spec:
                self._in_sheet[match_key(label)].append(book.final_topic(spec).id or "")
            if label and row.may_be_edited("label") and not (spec and spec.label == label):
                try:
                    name = spec and spec.id
                    self._coding = self._coding.change_topic(name or "", label=label)
                    self._news.append(f'Renamed a topic "{label}".')
                except InputError as error:
                    self._report(row, error.problems[0].cause)

    def read_responses(self, rows: Sequence[_Row]) -> None:
        seen: dict[str, _Row] = {}
        for row in rows:
            name = row.cells["id"]
            if name not in self._start.question_of:
                if any(row.may_be_edited(c) and row.cells[c] for c in _COLUMNS[1:]):
                    self._report(row, f'No analysed response has the id "{name}".')
            elif (first := seen.setdefault(name, row)) is not row:
                if any(row.cells.get(c) != first.cells.get(c) for c in _COLUMNS):
                    self._report(row, f"It codes the same response as {first.place}, differently.")
            else:
                for facet, column in _FACETS.items():
                    try:
                        self._read_cell(row, name, facet, column)
                    except _Unusable as error:
                        self._report(row, str(error))

    def finish(self) -> Taken:
        coding = self._coding
        for facet in _FACETS:
            coding = coding.assign(facet, self._values[facet]) if self._values[facet] else coding
        count = len({name for values in self._values.values() for name in values})
        summary = f"Took the coding of {count:,} response{'s' * (count != 1)}."
        return Taken(coding, " ".join([summary, *self._news]), self._problems)

    def _read_cell(self, row: _Row, name: str, facet: Facet, column: str) -> None:
        now, question = self._start.values[facet].get(name), self._start.question_of[name]
        main = column.removesuffix("s") if "topics" in facet else None
        has_all, has_main = row.may_be_edited(column), bool(main and row.may_be_edited(main))
        if now is None:
            if (has_all and row.cells[column]) or (main and has_main and row.cells[main]):
                raise _Unusable(f"This response has no `{column}` to change.")
            return
        after = self._named(row.cells[column], facet, question) if has_all else now
        if main and has_main:
            first = self._named(row.cells[main], facet, question)
            if first != now[:1]:
                rest = after if after != now else now[1:] * bool(first)
                after = tuple(dict.fromkeys([*first, *rest]))
        if facet in ("side", "tone") and len(after) != 1:
            raise _Unusable(f"Give one `{column}`.")
        unmarked = (facet, after, now) == ("tone", ("neutral",), ("mixed",))  # as the sheet has it
        if after != now and not (unmarked or (facet == "key_points" and {*after} == {*now})):
            self._values[facet][name] = after

    def _named(self, cell: str, facet: Facet, question: str) -> tuple[str, ...]:
        """Names are joined by semicolons, but may hold them too."""
        known = self._names(facet, question)
        parts, names = [part for part in cell.split(";") if part.strip()], []
        while parts:
            runs = (n for n in range(len(parts), 0, -1) if match_key(";".join(parts[:n])) in known)
            if length := next(runs, 0):
                names.append(known[match_key(";".join(parts[:length]))])
            elif parts[0].strip().casefold() not in NO_TOPIC:
                names.append(self._new_topic(" ".join(parts[0].split()), facet, question))
            parts = parts[length or 1 :]
        return tuple(dict.fromkeys(names))

    def _names(self, facet: Facet, question: str) -> dict[str, str]:
        if (facet, question) not in self._known:
            options, points = (
                self._coding.options(facet, question),
                self._start.codebook.points_by_id,
            )
            earlier = self._start.options(facet, question)
            self._known[facet, question] = {
                **{match_key(points[name].text): name for name in options if name in points},
                **{
                    match_key(text): n
                    for n in options
                    for text in (n, earlier.get(n, n), options[n])
                },
                **{text: n for text, its in self._in_sheet.items() for n in its if n in options},
            }
        return self._known[facet, question]

    def _new_topic(self, label: str, facet: Facet, question: str) -> str:
        options = {text.casefold(): text for text in self._coding.options(facet, question).values()}
        close = get_close_matches(label.casefold(), options, 1, _TYPO)
        if close or "topics" not in facet or self._coding.codebook.closed:
            kind = "topic" if "topics" in facet else _FACETS[facet].replace("_points", " point")
            guess = f' Did you mean "{options[close[0]]}"?' if close else ""
            raise _Unusable(f'There is no {kind} "{label}" for this question.{guess}')
        self._coding, name = self._coding.add_topic(label, question if facet == "topics" else None)
        self._news.append(f'Added the topic "{label}".')
        for (about, _), known in self._known.items():
            if about == facet == "workshop_topics":
                known[match_key(label)] = name
        self._known[facet, question][match_key(label)] = name
        return name

    def _report(self, row: _Row, cause: str) -> None:
        self._problems.append(Problem(self._name, cause, "", row.place))


def _headings(sheet: Sheet) -> list[str]:
    names = {match_key(name).replace("_", ""): name for name in (*_COLUMNS, AS_BUILT)}
    cells = sheet.rows[0] if sheet.rows else []
    return [names.get(match_key(cell).replace("_", ""), match_key(cell)) for cell in cells]


def _is_of_responses(sheet: Sheet) -> bool:
    headings = set(_headings(sheet))
    is_another = not headings.isdisjoint(("responses", "description", "definition", "keywords"))
    return "id" in headings and not is_another and not headings.isdisjoint(_COLUMNS[1:])


def _rows(sheet: Sheet) -> Iterator[_Row]:
    headings, where = _headings(sheet), f'sheet "{sheet.name}", ' * bool(sheet.name)
    for number, cells in enumerate(sheet.rows[1:], 2):
        padded = [*cells, *[""] * len(headings)]
        yield _Row(f"{where}row {number}", dict(zip(headings, padded, strict=False)))


def _checksum(cell: str) -> str:
    return f"{zlib.crc32(''.join(cell.split()).encode(errors='replace')) >> 8:x}"
