"""Which rows and columns of a workbook are hidden, since the library for its cells does not say."""

import io
import re
import zipfile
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
        links = map(_attributes, fromstring(archive.read("xl/_rels/workbook.xml.rels")))
        paths = {link["Id"]: link["Target"].lstrip("/").removeprefix("xl/") for link in links}
        sheets = map(
            _attributes, fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        )
        return {s["name"]: _in_excel(archive.read(f"xl/{paths[s['id']]}")) for s in sheets}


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
    for tag, said in _elements(xml):
        hidden = said.get("hidden") in ("1", "true")
        if tag == "row":
            row = int(said.get("r", row + 1))
            if hidden:
                rows.add(row - 1)
        elif tag == "col" and hidden:
            columns.update(range(int(said["min"]) - 1, min(int(said["max"]), _MOST_COLUMNS)))
    return rows, columns


def _in_opendocument(xml: bytes) -> dict[str, Hidden]:
    found = {}
    hidden: Hidden = set(), set()
    passed = [0, 0]
    for tag, said in _elements(xml):
        if tag == "table":
            found[said["name"]], hidden, passed = hidden, (set(), set()), [0, 0]
        elif tag in ("table-row", "table-column"):
            axis = tag == "table-column"
            start = passed[axis]
            passed[axis] += int(said.get(f"number-{tag.removeprefix('table-')}s-repeated", 1))
            if said.get("visibility") in ("collapse", "filter"):
                hidden[axis].update(range(start, min(passed[axis], _MOST_ROWS)))
    return found
