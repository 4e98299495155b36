import re

import pytest

from reportgen.errors import InputError
from reportgen.intake.check_summary import describe
from reportgen.intake.new_project import init_project
from reportgen.intake.workshop_reader import read_workshop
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
    assert '"Gender"' in init_project(folder, [export])[-1]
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


def edit(folder, old, new):
    path = folder / "project.yaml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def now(folder):
    return read_workshop(folder, load_project(folder))


def kinds(folder):
    return [(question.text, question.kind) for question in now(folder).questions]


def start(tmp_path, content, name="form.csv"):
    (tmp_path / name).write_text(content, encoding="utf-8")
    init_project(tmp_path / "w", [tmp_path / name])
    return tmp_path / "w"


def add(folder, rows):
    with (folder / "responses" / "form.csv").open("a", encoding="utf-8") as file:
        file.write(rows)


@pytest.mark.parametrize("column", ["Gender", "Cars should go."])
def test_each_suggested_group_works_once_uncommented(tmp_path, column):
    folder = start(tmp_path, EXPORT)
    edit(folder, f'# group_by: "{column}"', f'group_by: "{column}"')
    assert (len(now(folder).responses), len(now(folder).groups)) == (3, 2)


def test_group_by_outranks_the_group_column_that_init_set_down(tmp_path):
    folder = start(tmp_path, "Group,Side,Why?\nA,North,Cost\nB,South,Noise\n")
    edit(folder, "# group_by: The column's heading", "group_by: Side")
    assert now(folder).groups == ("North", "South")


def test_the_line_that_the_account_gives_releases_a_column(tmp_path):
    folder = start(tmp_path, EXPORT)
    (line,) = re.findall('"Gender": .*', "\n".join(now(folder).notes))
    edit(folder, '"Gender": respondent', line)
    assert kinds(folder)[0] == ("Gender", "choice")


def test_a_doubtful_kind_stays_put_and_is_stated_until_it_is_settled(tmp_path):
    folder = start(tmp_path, "ID,Q4\n1,Pier\n2,Pier\n3,Pool\n")
    assert load_project(folder).columns["Q4"] == "open?"
    add(folder, "".join(f"{n},{'Pier' if n % 2 else 'Pool'}\n" for n in range(4, 200)))
    assert kinds(folder) == [("Q4", "open")]
    doubt, unworded = describe(folder, load_project(folder)).doubts
    assert 'do not say what was asked: "Q4"' in unworded
    assert '"Q4": open  # or choice' in doubt
    edit(folder, "open?", "choice")
    assert kinds(folder) == [("Q4", "choice")]
    assert not describe(folder, load_project(folder)).doubts


def test_a_column_that_is_held_back_in_doubt_is_stated(make_folder):
    folder = make_folder("Patch,Why?\nNorth,Cost\nEast,Fog", "columns: {Patch: respondent?}")
    assert kinds(folder) == [("Why?", "open")]
    assert 'may be ordinary questions: "Patch"' in describe(folder, load_project(folder)).doubts[0]


def test_more_rows_do_not_change_a_reading(tmp_path):
    folder = start(tmp_path, "ID,Best place,Lead\n1,The quay,Ann Oakes\n2,The park,Tom Voss\n")
    add(folder, "".join(f"{n},{'Pier' if n % 2 else 'Pool'},Nobody else\n" for n in range(3, 200)))
    assert kinds(folder) == [("Best place", "open")]
    (folder / "project.yaml").write_text("title: W", encoding="utf-8")
    assert kinds(folder)[0] == ("Best place", "choice")


def test_more_rows_do_not_change_a_question_in_a_list(tmp_path):
    folder = start(tmp_path, "question,text\nCars?,Agree\nCars?,Only on Sundays\n")
    edit(folder, "kind: open", "kind: choice")
    assert kinds(folder) == [("Cars?", "choice")]


def test_a_column_with_no_answers_yet_is_left_to_be_judged(tmp_path):
    folder = start(tmp_path, "ID,Why?,Anyone else?\n1,Cost,\n")
    add(folder, "2,Noise,Ann Oakes\n3,Jobs,Tom Voss\n")
    assert kinds(folder) == [("Why?", "open")]


def test_a_second_text_file_does_not_change_the_first(tmp_path):
    folder = start(
        tmp_path, "The steps are far too steep for us. " * 9 + "\n" + "Cost " * 30, "a.txt"
    )
    (folder / "responses" / "b.txt").write_text("Noise", encoding="utf-8")
    assert len(now(folder).responses) == 3


@pytest.mark.parametrize(
    "change",
    [
        ('text: "Why?"', 'text: "Why not?"'),
        (
            "# theme: default",
            "sessions: [{title: S, questions: [{text: Why not?, aliases: [Why]}]}]",
        ),
    ],
)
def test_a_reworded_question_keeps_every_id(tmp_path, change):
    folder = start(tmp_path, "ID,Why?\n1,Cost\n2,Noise\n")
    before = now(folder)
    edit(folder, *change)
    assert kinds(folder) == [("Why not?", "open")]
    assert now(folder).responses == before.responses


def test_a_question_reworded_in_the_form_keeps_every_id_once_they_are_joined(tmp_path):
    folder = start(tmp_path, "ID,Why?\n1,Cost\n")
    before = now(folder)
    (folder / "responses" / "form.csv").write_text("ID,What for?\n1,Cost\n", encoding="utf-8")
    joined = "sessions: [{title: S, questions: [{text: What for?, aliases: [Why?]}]}]"
    edit(folder, "# theme: default", joined)
    assert now(folder).responses == before.responses


def test_a_question_in_a_session_is_known_by_its_id_alone(read):
    before = read("ID,Why?\n1,Cost\n")
    declared = f"{{id: {before.questions[0].id}, text: Give a reason}}"
    after = read("ID,Why?\n1,Cost\n", f"sessions: [{{title: S, questions: [{declared}]}}]")
    assert (after.questions[0].text, after.responses) == ("Give a reason", before.responses)


@pytest.mark.parametrize(
    "content", ["Cost\nNoise\n", "Pier,Pool\nCost,Noise\n", "text,aside\nCost,It is far too dear\n"]
)
def test_init_does_not_settle_a_doubt_by_writing_it_down(tmp_path, content):
    folder = start(tmp_path, content)
    assert describe(folder, load_project(folder)).doubts


def test_another_export_can_take_the_place_of_the_first(tmp_path):
    folder = start(tmp_path, EXPORT)
    (folder / "responses" / "form.csv").write_text("ID,How?\n1,Buses\n", encoding="utf-8")
    assert kinds(folder) == [("How?", "open")]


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
