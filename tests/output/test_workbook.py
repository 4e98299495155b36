import csv
import io
import json
from collections import defaultdict

import openpyxl
import pytest

import reportgen
from reportgen.output.workbook import workbook


def sheet(folder, name):
    cells = list(openpyxl.load_workbook(folder / "tables" / "report.xlsx")[name].iter_rows())
    return [dict(zip((c.value for c in cells[0]), row, strict=True)) for row in cells[1:]]


def test_responses_carry_their_topics_names(example):
    results = json.loads((example.folder / "tables" / "results.json").read_bytes())
    labels = {topic["id"]: topic["label"] for topic in results["topics"]}
    assert [(r["text"].value, r["topic"].value) for r in sheet(example.folder, "Responses")] == [
        (response["text"], labels.get(response["topic"])) for response in results["responses"]
    ]
    assert sum(row["people"].value for row in sheet(example.folder, "Closed questions")) == 34


def test_text_stays_text_and_whole(make_workshop):
    long = "The harbour wall needs mending. " * 1100 + "The end"
    texts = ["=SUM(A1:A9) is wrong", "<r>Not markup</r>", "http://example.org is down", long]
    export = io.StringIO()
    csv.writer(export).writerows([["text"], *([text] for text in texts)])
    folder = make_workshop({"responses/a.csv": export.getvalue()})
    reportgen.build(folder)
    rows = sheet(folder, "Responses")
    assert [row["text"].value + (row["text, part 2"].value or "") for row in rows] == texts
    assert {(row["text"].data_type, row["text"].hyperlink) for row in rows} == {("s", None)}


@pytest.mark.parametrize(
    "text", ["😀" * 16_384, "a" * 32_766 + "😀b", "Tide 🌊 " * 12_000], ids=len
)
def test_emoji_count_twice_in_a_cell(tmp_path, text):
    tables = defaultdict(list, responses=[{"text": text, "votes": None}])
    written = workbook(tables, tmp_path / "scratch")
    _, (*parts, _checksums) = openpyxl.load_workbook(io.BytesIO(written))["Responses"].values
    assert "".join(parts) == text
    assert max(len(part.encode("utf-16-le")) for part in parts) <= 2 * 32_767
