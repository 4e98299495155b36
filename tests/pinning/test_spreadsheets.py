import json
import shutil

import openpyxl
import pytest

import reportgen
from reportgen.errors import InputError
from reportgen.intake.formats.sheet import Sheet
from reportgen.pinning.command import pin_from
from reportgen.pinning.edited_workbook import take_coding
from reportgen.project.codebook import Codebook, load_codebook
from reportgen.project.recoding import Coding
from reportgen.records.workshop import Question

CODED = ("topics", "workshop_topics", "key_points", "stance", "tone")


@pytest.fixture
def folder(example, tmp_path):
    return shutil.copytree(example.folder, tmp_path / "workshop")


def tables(folder):
    return json.loads((folder / "tables" / "results.json").read_bytes())


def coding(folder):
    return {(r["id"], key): r[key] for r in tables(folder)["responses"] for key in CODED}


def test_an_edited_workbook_changes_those_cells_and_nothing_else(example, folder, tmp_path):
    before, found = coding(folder), tables(folder)
    labels = {topic["id"]: topic["label"] for topic in found["topics"]}
    rows = [r for r in found["responses"] if len(r["topics"]) == 1]
    moved, toned, slip = rows[0], next(r for r in rows[1:] if r["tone"] == "negative"), rows[-1]
    other = next(
        t["id"]
        for t in found["topics"]
        if t["question"] == moved["question"] and t["id"] != moved["topic"]
    )
    sides = {point["id"]: point["side"] for point in found["key_points"]}
    turned = next(
        r
        for r in rows
        if r["stance"] == "agree" and {sides[name] for name in r["key_points"]} == {"agree"}
    )
    book = openpyxl.load_workbook(folder / "tables" / "report.xlsx")
    sheet = book["Responses"]
    columns = {cell.value: cell.column for cell in sheet[1]}
    numbers = {cell.value: cell.row for cell in sheet["A"]}
    for row, column, value in [
        (moved, "topic", labels[other].upper()),
        (toned, "tone", "Positive"),
        (turned, "stance", "disagree"),
        (slip, "topics", labels[slip["topic"]] + "x"),
    ]:
        sheet.cell(numbers[row["id"]], columns[column], value)
    sheet.append({columns["id"]: "r-unknown", columns["topic"]: "Anything"})
    book.save(tmp_path / "edited.xlsx")

    summary, problems = pin_from(folder, tmp_path / "edited.xlsx", lambda: example.results)
    assert summary == "Took the coding of 3 responses."
    assert [problem.place for problem in problems] == [
        f'sheet "Responses", row {number}' for number in (numbers[slip["id"]], sheet.max_row)
    ]
    assert "Did you mean" in problems[0].cause
    results = reportgen.build(folder)
    assert {key: value for key, value in coding(folder).items() if value != before[key]} == {
        (moved["id"], "topics"): [other],
        (toned["id"], "tone"): "positive",
        (turned["id"], "stance"): "disagree",
        (turned["id"], "key_points"): [],  # they were reasons for the other side
    }

    saved = load_codebook(folder).corrected
    summary, _ = pin_from(folder, example.folder / "tables" / "report.xlsx", lambda: results)
    assert summary == "Took the coding of 0 responses."  # an old copy undoes nothing
    assert load_codebook(folder).corrected == saved


def test_a_closed_codebook_from_a_spreadsheet(make_workshop, tmp_path):
    texts = ["More buses at night", "The bus is always late", "Parking is too dear", "Plant trees"]
    folder = make_workshop(
        {
            "responses/a.csv": "text\n" + "\n".join(texts),
            "topics.yaml": "# Agreed in May\nclosed: true\n",
        }
    )
    (tmp_path / "codes.csv").write_text(
        "Our frame,,\nCode,Definition,Keywords\nTransit,Public transport,bus; tram\n"
        "Cars,,parking\nVolcanoes,,\n,Forgotten,\n"
    )
    summary, problems = pin_from(folder, tmp_path / "codes.csv", None)
    assert (summary, [problem.place for problem in problems]) == ("Took 3 codes.", ["row 6"])
    assert "# Agreed in May" in (folder / "topics.yaml").read_text()
    results = reportgen.build(folder)
    sizes = {topic["label"]: topic["responses"] for topic in tables(folder)["topics"]}
    assert sizes == {"Transit": 2, "Cars": 1, "Volcanoes": 0}
    assert results.analysis.whole.topics.topics[0].description == "Public transport"


def test_a_sheet_of_something_else_is_refused(folder, tmp_path):
    (tmp_path / "costs.csv").write_text("item,price\ntea,2\n")
    with pytest.raises(InputError, match="No sheet has a column of codes"):
        pin_from(folder, tmp_path / "costs.csv", None)
    assert not (folder / "topics.yaml").exists()


def taken(*rows):
    """The topics of r1 and r2 after a sheet of edits, and the causes of what was not used."""
    labels = {"a": "Buses; trams", "b": "Parks"}
    codebook = Codebook(
        topics=[{"id": key, "label": label, "question": "q"} for key, label in labels.items()],
        pinned=[
            {"question": "q", "topics": ["a", "b"], "responses": "r1 r2"},
            {"question": "q", "key_points": [], "responses": "r1 r2"},
        ],
    )
    coding = Coding(codebook, {"q": Question("q", "Why?", "s")}, {"r1": "q", "r2": "q"})
    coding, _, problems = take_coding(coding, [Sheet(name="", rows=list(rows))], "edits.csv")
    labels = coding.options("topics", "q")
    topics = [[labels[each] for each in coding.values["topics"][name]] for name in ("r1", "r2")]
    return topics, [problem.cause for problem in problems]


def test_a_label_may_hold_a_semicolon_and_a_new_one_is_made_once():
    topics, causes = taken(["id", "topics"], ["r1", "Lidos; buses; trams"], ["r2", "lidos; Other"])
    assert (topics, causes) == ([["Lidos", "Buses; trams"], ["Lidos"]], [])


def test_the_main_topic_replaces_the_first_and_a_blank_one_clears_them_all():
    assert taken(["id", "topic"], ["r1", "Lidos"], ["r2", ""]) == ([["Lidos", "Parks"], []], [])


def test_a_second_row_for_one_response_is_not_used():
    topics, causes = taken(["id", "topics"], ["r1", "Parks"], ["r1", "Lidos"], ["r1", "Parks"])
    assert topics[0] == ["Parks"]
    assert causes == ["It codes the same response as row 2, differently."]
