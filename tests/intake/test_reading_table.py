"""What `check` and `init` print, and that what `init` writes loads."""

import csv

from reportgen.intake.check_summary import describe, screened
from reportgen.intake.new_project import init_project
from reportgen.intake.reading_table import reading_lines
from reportgen.intake.workshop_reader import read_workshop
from reportgen.progress import quiet
from reportgen.project.loading import load_project


def test_a_long_form_fits_a_screen_with_its_doubts_first(make_folder):
    headings = [f"How would you rate beach number {n}?" for n in range(60)]
    rows = [[step] * 60 + ["Bus"] for step in ("Good", "Poor", "Good")]
    folder = make_folder([[*headings, "Q7"], *rows])
    described = describe(folder, load_project(folder))
    lines = "\n".join(reading_lines(described)).splitlines()
    assert lines[0].startswith("To decide") and len(lines) <= 40
    assert next(line for line in lines if line.startswith("?")).split()[3] == "Q7"
    everything = "\n".join(reading_lines(described, everything=True))
    assert all(heading in everything for heading in headings)


def test_init_loads_with_long_headings_that_repeat(tmp_path):
    preamble = "The draft plan sets out many things about the quay and its uses. " * 20
    headings = [f"{preamble}{middle} {preamble}Why?" for middle in ("One.", "Two.", "Two.")]
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [
            [f"We need {n} more {thing} by the quay" for thing in ("bins", "seats", "taps")]
            for n in range(6)
        ]
        csv.writer(file).writerows([headings, *rows])
    init_project(folder := tmp_path / "w", [tmp_path / "a.csv"])
    assert len(read_workshop(folder, load_project(folder)).responses) == 18


def test_init_names_each_file_that_it_passes_over(tmp_path):
    (given := tmp_path / "in").mkdir()
    (given / "a.csv").write_text("text\nMore buses", encoding="utf-8")
    (given / "b.odt").write_bytes(b"PK")
    assert any('"in/b.odt"' in line for line in init_project(tmp_path / "w", [given]))


def test_a_second_reading_runs_no_network(make_folder, monkeypatch):
    folder = make_folder([["How is the quay?", "Why?"], ["Good", "It is clean"], ["Poor", "Gulls"]])
    first = read_workshop(folder, load_project(folder))
    monkeypatch.delattr("reportgen.language.forms.form_network.form_scores")
    assert read_workshop(folder, load_project(folder)) == first


def test_statement_can_be_set_under_questions(read):
    rows = [["ID", "The quay"], [1, "Close it to cars in summer"], [2, "Leave it as it is now"]]
    id_ = read(rows).questions[0].id
    assert (
        read(rows, f"questions: [{{id: {id_}, text: Q, statement: true}}]").questions[0].statement
    )


def test_questions_that_begin_alike_are_told_apart(make_folder):
    headings = [f"Thinking about the plans for the waterfront, rate plan {n}" for n in range(20)]
    folder = make_folder([headings, *([step] * 20 for step in ("Good", "Poor", "Good"))])
    table = "\n".join(reading_lines(describe(folder, load_project(folder))))
    assert all(f"…{n} " in table for n in range(2, 10))


def test_a_short_form_shows_whole_headings_and_scales(make_folder):
    heading = "Thinking about the plans for the waterfront, how do you rate the new pier?"
    folder = make_folder([["ID", heading], *enumerate(["Good", "Very poor", "Poor"] * 2)])
    table = " ".join(" ".join(reading_lines(describe(folder, load_project(folder)))).split())
    assert f"{heading} Very poor < Poor < Good" in table


def test_check_shows_a_refusal_inside_an_answer_and_counts_without_it(make_folder):
    texts = ["The steps are too steep", "More bins, please", "Please do not publish my answer."]
    folder = make_folder([["What should change?"], *([text] for text in texts)])
    project = load_project(folder)
    shown = "\n".join(reading_lines(screened(describe(folder, project), folder, project, quiet)))
    assert "do not publish my answer" in shown and "Answers: 2 analysed, 1 excluded" in shown
