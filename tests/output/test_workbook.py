import csv
import io
import json

import openpyxl

import reportgen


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
