import re

import pytest

from reportgen.errors import InputError
from reportgen.intake.check_summary import describe
from reportgen.intake.new_project import init_project
from reportgen.intake.workshop import read_workshop
from reportgen.project.loading import load_project

EXPORT = """Email,Gender,"Why: ""now"" #1?",Cars should go.
a@example.org,Woman,Cost,Agree
b@example.org,Man,Noise,Agree
c@example.org,Woman,Jobs,Disagree
d@example.org,Man,,Agree
"""


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "form.csv"
    path.write_text(EXPORT, encoding="utf-8")
    return path


def test_init_then_check(tmp_path, export):
    folder = tmp_path / "harbour-plan"
    assert "  Gender" in init_project(folder, [export])
    project = load_project(folder)
    assert project.title == "Harbour plan"
    (file,) = describe(folder, project).files
    assert [(c.role, c.filled, c.distinct) for c in file.columns] == [
        ("identity", 4, 4),
        ("respondent", 4, 2),
        ("open", 3, 3),
        ("rating", 4, 2),
    ]
    assert file.columns[3].samples == ("Agree", "Disagree")


def test_each_suggested_line_works_once_uncommented(tmp_path, export):
    init_project(folder := tmp_path / "w", [export])
    path = folder / "project.yaml"
    text = path.read_text(encoding="utf-8")
    lines = re.findall(r'^(?:# group_by: |  # )".*', text, re.MULTILINE)
    assert len(lines) == 6
    for line in lines:
        path.write_text(text.replace(line, line.replace("# ", "", 1)), encoding="utf-8")
        workshop = read_workshop(folder, load_project(folder))
        assert len(workshop.responses) == 3
        assert bool(workshop.groups) == ("group_by" in line)


def test_init_overwrites_nothing(tmp_path, export):
    init_project(folder := tmp_path / "w", [export])
    (folder / "project.yaml").write_text("title: Mine", encoding="utf-8")
    init_project(folder, [export])
    export.write_text("text\nNew", encoding="utf-8")
    init_project(folder, [export])
    assert load_project(folder).title == "Mine"
    assert {p.name: p.read_text(encoding="utf-8") for p in (folder / "responses").iterdir()} == {
        "form.csv": EXPORT,
        "form (2).csv": "text\nNew",
    }


def test_a_missing_export_creates_nothing(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        init_project(tmp_path / "w", [tmp_path / "absent.csv"])
    assert not (tmp_path / "w").exists()
