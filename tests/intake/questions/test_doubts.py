"""What a heading alone cannot settle is shown by the values around it, or is said."""

import pytest

from reportgen.errors import InputError
from reportgen.intake.check_summary import describe
from reportgen.intake.new_project import init_project
from reportgen.project.loading import load_project

IDEAS = [f"Please mend the {x} soon" for x in ("pier", "quay", "path", "gate", "lamp", "roof")]
ASKED = ["What should change?", *IDEAS]
STEPS = ["We have taken it up", "We had it before", "We do without it"]


def table(*columns):
    return list(zip(*columns, strict=True))


def texts(workshop):
    return [question.text for question in workshop.questions]


@pytest.mark.parametrize(
    ("column", "use", "said"),
    [
        (["Q12", *["Bus", "Car"] * 3], "choice", "do not say what was asked"),
        (["Time", *["5pm", "6pm"] * 3], "time", "hold no such times"),
        (["Time", *"453425"], "time", "hold no such times"),
    ],
)
def test_a_doubt_outlasts_init_until_it_is_settled(make_folder, column, use, said):
    folder = make_folder(table(ASKED, column))
    (folder / "project.yaml").unlink()
    init_project(folder, [])
    doubts = describe(folder, load_project(folder)).doubts
    assert [d for d in doubts if said in d and f'"{column[0]}"' in d]
    (folder / "project.yaml").write_text(f"title: Harbour\ncolumns: {{{column[0]}: {use}}}")
    assert describe(folder, load_project(folder)).doubts == ()


def test_scales_stamps_and_named_answers_raise_no_doubt(make_folder):
    stamps = ["Time", *(f"10:0{n}" for n in range(6))]
    rated = ["Lunch", *["Good", "Poor", "Excellent"] * 2]
    grid = [[label, *"453425"] for label in ("Pace", "Slides", "Exercises")]
    folder = make_folder(table(stamps, rated, *grid, ["Suggestions", *IDEAS]))
    described = describe(folder, load_project(folder))
    assert (len(described.workshop.questions), described.doubts) == (5, ())


def test_shared_steps_outweigh_a_label_but_shared_numbers_do_not(read):
    labels = ["Cycle racks", "Version control", "Solar panels", "Rain barrels"]
    assert texts(read(table(*([label, *STEPS * 2] for label in labels)))) == labels
    labels[2] = "Religion"
    assert "Religion" not in texts(read(table(*([label, *STEPS * 2] for label in labels))))
    coded = [[label, *"121221"] for label in ("Pace", "Gender", "Slides", "Exercises")]
    assert texts(read(table(*coded))) == ["Pace", "Slides", "Exercises"]


def test_a_constant_is_no_question_for_having_feedback_in_its_heading(read):
    assert texts(read(table(ASKED, ["Feedback channel", *["Paper form"] * 6]))) == ASKED[:1]


def test_an_instruction_does_not_hide_a_personal_question(read):
    heading = "What is your area of concentration? (If you have not yet chosen one, leave it blank)"
    subjects = [heading, "History", "Philosophy", "Physics", "Art", "Music", "History"]
    assert texts(read(table(ASKED, subjects))) == ASKED[:1]


def test_questions_under_a_section_title_are_judged_and_scaled_apart(read):
    workshop = read(
        table(
            ["The day: Are you pregnant?", *["Yes", "No"] * 3],
            ["The day: Was the hall warm?", *["Yes", "No"] * 3],
            ["The day: Was it time well spent?", *["Strongly agree", "Disagree"] * 3],
        )
    )
    assert [(q.text, q.options) for q in workshop.questions] == [
        ("The day: Was the hall warm?", ("No", "Yes")),
        ("The day: Was it time well spent?", ("Disagree", "Strongly agree")),
    ]


def test_steps_around_the_average_are_a_scale(read):
    steps = ("Below average", "Average", "Above average", "Well above average")
    (question,) = read(table(["How clean is the quay?", *steps[::-1] * 2])).questions
    assert (question.kind, question.options) == ("rating", steps)


@pytest.mark.parametrize("half", ["1.5", "1,5", "1.5E+00", "\uff11.\uff15"])
def test_a_number_is_one_step_however_it_is_spelt(read, half):
    hours = ["How many hours do you stay?", half, "2", "0.5", "2.0", half, "3"]
    question = read(table(ASKED, hours)).questions[1]
    assert (question.options, question.off_scale) == (("0.5", "1.5", "2", "3"), ())


def test_a_non_answer_among_names_is_not_masked(read):
    names = ["Ann Lee", "na", "Raj Patel", "na", "Tom Hughes", "Mia Novak"]
    workshop = read(table(["Facilitator name", *names], [*ASKED[:-1], "na"]))
    assert (workshop.responses[-1].masked, workshop.responses[-1].status) == ("na", "non_answer")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "<!DOCTYPE html>\n<html>\n<p>Please sign in</p>", "It is a web page"),
        ("a.xls", "<table><tr><td>More buses</td></tr></table>", "It is a web page"),
        ("a.txt", "%PDF-1.4\n1 0 obj\n", "It is a PDF"),
        ("a.txt", "{\\rtf1\\ansi\nMore buses}", "It is rich text"),
        ("a.csv", '{"error": "Not allowed", "code": 401}', "It is JSON"),
        ("a.txt", '<?xml version="1.0"?>\n<CodeBook/>', "It is XML"),
        ("a.zip", b"PK", "Unpack"),
    ],
)
def test_a_file_of_another_format_is_refused_as_what_it_is(refusal, name, content, cause):
    assert cause in refusal({name: content})


def test_a_file_in_place_of_the_folder_is_refused(make_folder):
    folder = make_folder({})
    (folder / "responses").rmdir()
    (folder / "responses").write_text("More buses")
    with pytest.raises(InputError, match="must be a folder"):
        describe(folder, load_project(folder))
