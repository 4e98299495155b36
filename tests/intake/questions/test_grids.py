import pytest


@pytest.mark.parametrize("heading", ["Rate these [{}]", "Rate these - {}", "Rate these: {}"])
def test_a_grids_rows_are_labelled_and_share_a_scale(read, heading):
    rows = [["ID", *map(heading.format, ("Quay", "Park")), "How is the ferry?"]]
    rows += [[1, "Good", "Poor", "Good"], [2, "Fair", "Good", "Poor"], [3, "Good", "N/A", "Good"]]
    quay, park, ferry = read(rows).questions
    assert [(q.grid, q.row_label) for q in (quay, park, ferry)] == [
        ("Rate these", "Quay"),
        ("Rate these", "Park"),
        ("", ""),
    ]
    assert quay.options == park.options == ("Poor", "Fair", "Good")
    assert quay.off_scale == park.off_scale == ("N/A",)


def test_questions_under_one_title_with_different_options_are_no_grid(read):
    rows = [
        ["ID", "Travel: Mode", "Travel: Quality"],
        *[[1, "Bus", "Good"], [2, "Car", "Poor"]] * 4,
    ]
    assert [question.grid for question in read(rows).questions] == ["", ""]


@pytest.mark.parametrize(
    ("answers", "numbers"),
    [
        ("3|1|N/A", (1, 2, 3)),
        ("1 - Poor|2|3 - Good", (1, 2, 3)),
        ("Disagree (1)|Neutral (2)|Agree (3)", (1, 2, 3)),
        ("Poor|Fair|Good", ()),
        ("1-5|6-10|11-20", ()),
        ("1|2|3 or more", ()),
    ],
)
def test_a_numbered_scale_has_its_numbers(read, answers, numbers):
    (question,) = read([["ID", "How is it?"], *enumerate(answers.split("|") * 3)]).questions
    assert (question.kind, question.numbers) == ("rating", numbers)
