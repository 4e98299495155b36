import json
import shutil

import pytest

from reportgen import __version__

FORM = """Timestamp,Which group are you in?,What would you change about the library?
2026-03-14 09:01:00,Staff,The opening hours are too short for people who work
2026-03-14 09:02:00,Readers,More quiet desks on the first floor please
2026-03-14 09:03:00,Readers,"A café would be lovely, and better heating"
"""


def test_version(cli):
    assert cli("--version").stdout == f"reportgen {__version__}\n"


def test_from_an_export_to_a_report(cli, tmp_path):
    (tmp_path / "form.csv").write_text(FORM, encoding="utf-8")
    folder = tmp_path / "library"
    assert cli("init", folder, tmp_path / "form.csv").returncode == 0
    assert "open question" in cli("check", folder, "--all").stdout
    assert cli("pin", folder).returncode == 2
    assert "3 responses" in cli("build", folder).stdout
    assert (folder / "site" / "index.html").is_file()
    assert cli("handouts", folder).returncode == 0
    (folder / "handouts" / "report.docx").write_bytes(b"my edits")
    assert "report-2.docx. report.docx was edited" in cli("handouts", folder).stdout


def test_a_second_build_does_nothing_until_something_differs(cli, example, tmp_path):
    folder = shutil.copytree(example.folder, tmp_path / "workshop")
    cli("build", folder)
    assert "Nothing has changed" in cli("build", folder).stdout
    (folder / "site" / "index.html").unlink()
    assert "Nothing has changed" not in cli("build", folder).stdout
    with (folder / "responses" / "session-1.csv").open("a", encoding="utf-8") as file:
        file.write("q1,P01,2026-05-14 10:00:00,The lighthouse\n")
    cli("build", folder)
    responses = json.loads((folder / "tables" / "results.json").read_bytes())["responses"]
    assert "The lighthouse" in [response["text"] for response in responses]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"project.yaml": "title: T\nsesions: []\n"}, "line 2"),
        ({"responses/a.csv": "text\nCost\n", "site/mine.txt": "x"}, "did not make it"),
        ({"responses/a.csv": "text\nCost\n", "project.yaml": "title: T\ntheme: x\n"}, "no theme"),
        ({}, "responses"),
    ],
)
def test_wrong_input_is_status_2_with_no_traceback(cli, make_workshop, files, message):
    done = cli("build", make_workshop(files))
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_missing_models_are_status_1(cli, make_workshop, tmp_path):
    folder = make_workshop({"responses/a.csv": "text\nCost\n"})
    done = cli("build", folder, REPORTGEN_MODELS=str(tmp_path))
    assert done.returncode == 1
    assert "reportgen models --to" in done.stderr


def test_text_cannot_drive_the_terminal(cli, make_workshop):
    done = cli("check", make_workshop({"responses/a.csv": "text\nRed \x1b]0;title\x07 alert\n"}))
    assert "Red" in done.stdout
    assert "\x1b" not in done.stdout
