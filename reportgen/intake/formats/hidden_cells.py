"""Which rows and columns of a workbook are hidden, since the library for its cells does not say."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import Element, fromstring, iterparse

Hidden = tuple[set[int], set[int]]  # rows and columns, counted from 0

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_ANY_HIDDEN = re.compile(rb"""hidden=["'][1t]|visibility=["'](collapse|filter)""")


def find_hidden(data: bytes) -> dict[str, Hidden]:
    """By sheet, for .xlsx, .xlsm and .ods."""
    if not data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if "content.xml" in names:
            return _in_opendocument(archive.read("content.xml"))
        if "xl/workbook.xml" not in names:
            return {}
        return {name: _in_excel(archive.read(path)) for name, path in _sheet_paths(archive).items()}


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    """Excel lists its sheets in one file, and in another where in the archive each is kept."""
    links = map(_attributes, fromstring(archive.read("xl/_rels/workbook.xml.rels")))
    targets = {link["Id"]: link["Target"].lstrip("/").removeprefix("xl/") for link in links}
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {sheet["name"]: f"xl/{targets[sheet['id']]}" for sheet in map(_attributes, sheets)}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _elements(xml: bytes) -> Iterable[tuple[str, dict[str, str]]]:
    """Each element as it ends, and none where nothing is hidden, which spares the parsing."""
    for _, element in iterparse(io.BytesIO(xml)) if _ANY_HIDDEN.search(xml) else ():
        yield _local(element.tag), _attributes(element)
        element.clear()


def _in_excel(xml: bytes) -> Hidden:
    rows: set[int] = set()
    columns: set[int] = set()
    row = 0
    for tag, attributes in _elements(xml):
        is_hidden = attributes.get("hidden") in ("1", "true")
        if tag == "row":
            row = int(attributes.get("r", row + 1))  # the number may be left out
            if is_hidden:
                rows.add(row - 1)
        elif tag == "col" and is_hidden:
            first, last = int(attributes["min"]), int(attributes["max"])
            columns.update(range(first - 1, min(last, _MOST_COLUMNS)))
    return rows, columns


def _in_opendocument(xml: bytes) -> dict[str, Hidden]:
    """One element stands for a whole run of like rows or columns. A table ends after its rows."""
    sheets = {}
    runs: defaultdict[str, list[dict[str, str]]] = defaultdict(list)
    for tag, attributes in _elements(xml):
        if tag in ("table-row", "table-column"):
            runs[tag].append(attributes)
        elif tag == "table":
            rows = _hidden_places(runs["table-row"], "number-rows-repeated")
            columns = _hidden_places(runs["table-column"], "number-columns-repeated")
            sheets[attributes.get("name", "")] = rows, columns
            runs.clear()
    return sheets


def _hidden_places(runs: list[dict[str, str]], length_attribute: str) -> set[int]:
    hidden: set[int] = set()
    start = 0
    for run in runs:
        end = start + int(run.get(length_attribute, 1))
        if run.get("visibility") in ("collapse", "filter"):
            hidden.update(range(start, min(end, _MOST_ROWS)))
        start = end
    return hidden
