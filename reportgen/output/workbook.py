"""tables/report.xlsx: the tables of results.json, with names in place of ids."""

import io
import shutil
import zlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from reportgen.output.folders import unwritten
from reportgen.output.result_tables import Row, Tables

# The hidden column AS_BUILT has a checksum for each EDITABLE one, by which `pin --from` tells an
# edit. Old workbooks have them in this order, so add only at the end.
AS_BUILT = "as built"
EDITABLE = (
    "label", "topic", "topics", "workshop_topic", "workshop_topics", "key_points", "stance", "tone",
)  # fmt: skip

_CELL = 32_767  # the most that Excel keeps in a cell, in UTF-16 units: an emoji is two
_WIDTHS = {"text": 70, "masked": 40, "question": 40, "label": 40, "words": 50, "option": 30}
_TOPIC_COLUMNS = {"topic", "topics", "workshop_topic", "workshop_topics", "parent"}
_NESTED_COLUMNS = {"breakdowns", "comparisons", "mean_ranks", "votes", "votes_by_group"}
# Counts have a sheet of their own, `group` shows the groups, and spans mean nothing to a person.
_LEFT_OUT = {"counts", "counts_by_group", "counts_by_breakdown", "groups", "spans"}


def workbook(tables: Tables, scratch: Path) -> bytes:
    """Rows pass through files in `scratch`, not memory and not the system's temporary folder."""
    file = io.BytesIO()
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        with Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
            book.set_properties({"created": datetime(2000, 1, 1)})  # same input, same bytes
            bold = book.add_format({"bold": True, "bottom": 1})
            for name, rows in _sheets(tables).items():
                if rows:
                    _write(book.add_worksheet(name.replace("_", " ").capitalize()), rows, bold)
    except OSError as error:
        raise unwritten(error) from error
    except FileCreateError as error:
        raise unwritten(error.args[0]) from error  # the OSError that it wraps
    finally:
        shutil.rmtree(scratch, ignore_errors=True)  # with whatever a killed build left there
    return file.getvalue()


def cell_checksum(cell: str) -> str:
    """It ignores spacing, which a spreadsheet program may change."""
    return f"{zlib.crc32(''.join(cell.split()).encode(errors='replace')) >> 8:x}"


def _sheets(tables: Tables) -> dict[str, list[Row]]:
    """The rows of each sheet, with the sheets that analysts use most at the front."""
    front = {name: tables[name] for name in ("responses", "key_points", "topics")}
    ordered = {**front, "closed_questions": _closed_questions(tables), **tables}
    cells = _Cells(tables)
    sheets = {name: [dict(cells.of(row)) for row in rows] for name, rows in ordered.items()}
    for row in sheets["responses"] + sheets["topics"]:
        row[AS_BUILT] = " ".join(cell_checksum(row.get(column) or "") for column in EDITABLE)
    return sheets


def _closed_questions(tables: Tables) -> list[Row]:
    """A row for each option of each closed question."""
    return [
        {
            "question": question["id"],
            "option": option,
            "people": people,
            "by_group": {
                group: counts.get(option, 0)
                for group, counts in question["counts_by_group"].items()
            },
            "by_breakdown": {
                breakdown: {value: counts[option] for value, counts in by_value.items()}
                for breakdown, by_value in question["counts_by_breakdown"].items()
            },
        }
        for question in tables["questions"]
        for option, people in question.get("counts", {}).items()
    ]


class _Cells:
    """Turns a row of any table into cells: ids become names, and mappings become columns."""

    def __init__(self, tables: Tables) -> None:
        topics = tables["topics"] + tables["broad_topics"]
        self._topics = {row["id"]: row["label"] for row in topics}
        self._points = {row["id"]: row["text"] for row in tables["key_points"]}
        self._questions = {row["id"]: row["text"] for row in tables["questions"]}
        self._groups = [row["id"] for row in tables["groups"]]
        self._values = {row["name"]: row["values"] for row in tables["breakdowns"]}
        voted_on = {row["id"]: row["masked"] for row in tables["responses"] if row["votes"]}
        # The item of a difference is an id only for these kinds.
        self._items = {"topic": self._topics, "key_point": self._points, "vote": voted_on}

    def of(self, row: Row) -> Iterator[tuple[str, Any]]:
        """Each cell's heading and value."""
        for column, value in row.items():
            if column == "by_group":
                for group in self._groups:
                    yield f"people: {group}", value.get(group, 0)
            elif column == "by_breakdown":
                for breakdown, counts in value.items():
                    for each in self._values[breakdown]:
                        yield f"people: {breakdown}: {each}", counts.get(each, 0)
            elif column in _NESTED_COLUMNS:
                yield from _flattened(column.removesuffix("_by_group"), value)
            elif column not in _LEFT_OUT:
                yield from _in_parts(column, self._readable(row, column))

    def _readable(self, row: Row, column: str) -> Any:
        value = row[column]
        if column == "masked" and value == row["text"]:
            return None
        if column == "group" and "groups" in row:
            return "; ".join(row["groups"])
        if column == "responses" and isinstance(value, list):
            return len(value)  # the sheet of responses says which
        if column == "question" and value is None and "explains" not in row:  # not a breakdown
            return "Whole workshop"
        if column in ("question", "explains"):
            return _names(value, self._questions)
        if column in ("key_points", "opposes"):
            return _names(value, self._points)
        if column in _TOPIC_COLUMNS:
            return _names(value, self._topics)
        if column == "item" and row["kind"] in self._items:
            return _names(value, self._items[row["kind"]])
        return "; ".join(map(str, value)) if isinstance(value, tuple | list) else value


def _names(ids: Any, names: Mapping[str, str]) -> str:
    """`ids` may be several, one or None."""
    listed = ids if isinstance(ids, tuple | list) else [ids]
    return "; ".join(names[each] for each in listed if each)


def _flattened(column: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A column for each leaf of a mapping."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _flattened(f"{column}: {name}", inner)
    else:
        yield column, "; ".join(value) if isinstance(value, tuple) else value


def _in_parts(column: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A text that is too long for one cell goes on in `COLUMN, part 2` and so on."""
    heading, number = column, 1
    while isinstance(value, str) and len(value) > _CELL // 2:
        # Decoding drops half an emoji at the end, so no character is cut in two.
        units = value[:_CELL].encode("utf-16-le", "replace")[: 2 * _CELL]
        length = len(units.decode("utf-16-le", "ignore"))
        yield heading, value[:length]
        number += 1
        heading, value = f"{column}, part {number}", value[length:]
    yield heading, value


def _write(sheet: Any, rows: list[Row], bold: Any) -> None:
    used = {column for row in rows for column, value in row.items() if value not in (None, "")}
    headings = dict.fromkeys(column for row in rows for column in row if column in used)
    columns = {column: place for place, column in enumerate(headings)}
    for column, place in columns.items():
        sheet.write_string(0, place, column, bold)
        sheet.set_column(place, place, _WIDTHS.get(column, 30 if column in _TOPIC_COLUMNS else 14))
    if AS_BUILT in columns:
        sheet.set_column(columns[AS_BUILT], columns[AS_BUILT], options={"hidden": True})
    for number, row in enumerate(rows, 1):
        for column, value in row.items():
            if isinstance(value, bool):
                sheet.write_boolean(number, columns[column], value)
            elif isinstance(value, int | float):
                sheet.write_number(number, columns[column], value)
            elif value:
                # Always as a string, so that nobody's text can become a formula or a link.
                sheet.write_string(number, columns[column], value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
