"""tables/report.xlsx: the tables of results.json, with names in place of ids."""

import io
import shutil
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from reportgen.output.edited_workbook import AS_BUILT, checksums
from reportgen.output.folders import unwritten
from reportgen.output.result_tables import Row

_CELL = 32_767  # the most that Excel keeps in a cell, in UTF-16 units: an emoji is two
_WIDTHS = {"text": 70, "masked": 40, "question": 40, "label": 40, "words": 50, "option": 30}
_TOPIC_COLUMNS = {"topic", "topics", "workshop_topic", "workshop_topics", "parent"}
_ELSEWHERE = {"counts", "counts_by_group", "counts_by_breakdown", "groups"}


def workbook(tables: Mapping[str, list[Row]], scratch: Path) -> bytes:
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


def _sheets(tables: Mapping[str, list[Row]]) -> dict[str, list[Row]]:
    labels = {topic["id"]: topic["label"] for topic in tables["topics"] + tables["broad_topics"]}
    points = {point["id"]: point["text"] for point in tables["key_points"]}
    questions = {question["id"]: question["text"] for question in tables["questions"]}
    groups = [group["id"] for group in tables["groups"]]
    values = {breakdown["name"]: breakdown["values"] for breakdown in tables["breakdowns"]}
    voted = {row["id"]: row["masked"] for row in tables["responses"] if row["votes"]}

    def cells(row: Row) -> Iterator[tuple[str, Any]]:
        for column, value in row.items():
            if column in _ELSEWHERE or (column == "masked" and value == row["text"]):
                yield column, None
            elif column == "group" and "groups" in row:
                yield column, "; ".join(row["groups"])
            elif column == "item" and row["kind"] in ("key_point", "vote"):
                yield column, (points if row["kind"] == "key_point" else voted)[value]
            elif column == "explains":
                yield column, "; ".join(questions[question] for question in value)
            elif column == "question" and "explains" in row:
                yield column, questions.get(value)
            elif column == "by_breakdown":
                for name, counts in value.items():
                    yield from ((f"people: {name}: {v}", counts.get(v, 0)) for v in values[name])
            elif column in ("breakdowns", "comparisons", "mean_ranks", "votes", "votes_by_group"):
                yield from _flattened(column.removesuffix("_by_group"), value)
            elif column in ("key_points", "opposes"):
                yield column, "; ".join(points[name] for name in _listed(value) if name)
            elif column == "spans":
                continue  # offsets mean nothing in a spreadsheet
            elif column == "responses" and isinstance(value, list):
                yield column, len(value)  # the sheet of responses says which
            elif column == "by_group":
                yield from ((f"people: {group}", value.get(group, 0)) for group in groups)
            elif column == "question":
                yield column, questions.get(value, "Whole workshop")
            elif column in _TOPIC_COLUMNS or (column == "item" and row["kind"] == "topic"):
                yield column, "; ".join(labels[topic] for topic in _listed(value) if topic)
            elif isinstance(value, str) and len(value) > _CELL // 2:
                for number, part in enumerate(_parts(value), 1):
                    yield f"{column}, part {number}" if number > 1 else column, part
            else:
                yield (
                    column,
                    "; ".join(map(str, value)) if isinstance(value, tuple | list) else value,
                )

    closed = [
        {
            "question": question["id"],
            "option": option,
            "people": people,
            "by_group": {g: its.get(option, 0) for g, its in question["counts_by_group"].items()},
            "by_breakdown": {
                name: {value: its[option] for value, its in counts.items()}
                for name, counts in question["counts_by_breakdown"].items()
            },
        }
        for question in tables["questions"]
        for option, people in question.get("counts", {}).items()
    ]
    ordered = {
        "responses": [],
        "key_points": [],
        "topics": [],
        "closed_questions": closed,
        **tables,
    }
    sheets = {name: [dict(cells(row)) for row in rows] for name, rows in ordered.items()}
    for row in sheets["responses"] + sheets["topics"]:
        row[AS_BUILT] = checksums(row) if "id" in row else None
    return sheets


def _flattened(column: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A column for each leaf of a mapping."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _flattened(f"{column}: {name}", inner)
    else:
        yield column, "; ".join(value) if isinstance(value, tuple) else value


def _parts(text: str) -> Iterator[str]:
    """As much as fits a cell at a time, with no character cut in two."""
    while text:
        part = (
            text[:_CELL].encode("utf-16-le", "replace")[: 2 * _CELL].decode("utf-16-le", "ignore")
        )
        yield text[: len(part)]
        text = text[len(part) :]


def _listed(value: Any) -> Any:
    return value if isinstance(value, tuple | list) else [value]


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
