"""Headers that must be weighed, the marks of tools, and files that no reading explains."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.intake.check_summary import describe
from reportgen.intake.reading_table import reading_lines
from reportgen.project.loading import load_project

VIEWS = [f"We need more {thing} by the quay" for thing in ("bins", "lights", "seats", "taps")]
TIMES = [f"2026-01-02 10:0{n}:07" for n in range(4)]


def table(*columns):
    """Each column is its header cells, then four values."""
    return [list(row) for row in zip(*columns, strict=True)]


def questions(workshop):
    return [(question.text, question.kind) for question in workshop.questions]


def chosen(workshop):
    return [answer.options for answer in workshop.answers]


FORM = table(["ID", *"1234"], ["Minutes to walk?", *"5738"], ["Why?", *VIEWS])
TITLES = [["Harbour survey"], ["Exported", "2026-02-03 09:10:11"], ["Alias", "Quay"], [], ["# A"]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(TITLES), max_size=4),
    st.sampled_from([[], [["", "(minutes)", ""]], [["number", "mins", "text"]]]),
    st.booleans(),
    st.permutations(range(3)),
)
def test_titles_units_and_blank_rows_change_nothing(read, titles, units, spaced, order):
    rows = [[row[n] for n in order] for row in (FORM[0], *units, *FORM[1:])]
    workshop = read(titles + [line for row in rows for line in [row, []][: 1 + spaced]])
    assert sorted(questions(workshop)) == [("Minutes to walk?", "rating"), ("Why?", "open")]
    assert ([r.text for r in workshop.responses], len(workshop.answers)) == (VIEWS, 4)


def test_an_odd_first_response_is_not_taken_for_units(read):
    workshop = read([row[1:] for row in (FORM[0], ["", "about ten", "Cost"], *FORM[1:])])
    assert "Cost" in [response.text for response in workshop.responses]


@pytest.mark.parametrize("upper", [["Use?", "", "Rate", ""], ["Use?", "Use?", "Rate", "Rate"]])
def test_questions_over_their_parts(read, upper):
    rows = [
        ["Pier", "Pool", "Bus", "Ferry"],
        ["Yes", "No", "Good", "Poor"],
        ["Yes", "Yes", "Poor", "Good"],
    ]
    assert questions(read([upper, *rows, *rows[1:] * 2])) == [
        ("Use?", "multi"),
        ("Rate [Bus]", "rating"),
        ("Rate [Ferry]", "rating"),
    ]


def test_three_rows_of_headings(read):
    header = [["How often?", "", "", ""], ["Bus", "", "Ferry", ""], ["Summer", "Winter"] * 2]
    workshop = read([*header, *[["Never", "Often"] * 2, ["Often", "Never"] * 2] * 3])
    assert questions(workshop)[2] == ("How often? [Ferry] [Summer]", "rating")
    assert len(workshop.answers) == 24


def test_questions_from_the_floor_are_responses(read):
    asked = [f"{view}, {when}?" for view in VIEWS for when in ("soon", "by May")]
    rows = [[n, text, n % 2, 0] for n, text in enumerate(asked)]
    workshop = read([["Question ID", "Question text", "Score", "Upvotes"], *rows])
    assert (len(workshop.questions), [r.text for r in workshop.responses]) == (1, asked)


def test_a_quizs_empty_columns_are_no_questions_in_any_language(read):
    leading = [["ID", *"1234"], ["Inicio", *TIMES], ["Fin", *TIMES], ["Correo", *["anonymous"] * 4]]
    asked = [["Why?", *VIEWS], ["How many?", *"1212"]]
    echoes = [[f"Puntos: {column[0]}", *[""] * 4] for column in asked]
    workshop = read(table(*leading, asked[0], echoes[0], asked[1], echoes[1]))
    assert questions(workshop) == [("Why?", "open"), ("How many?", "rating")]


def test_a_whole_question_ends_the_boxes_under_another(read):
    rows = table(
        ["", "#", *"1234"],
        ["How do you come?", "Bus", "Bus", "", "Bus", ""],
        ["", "Car", "", "Car", "Car", "Car"],
        ["", "Why?", *VIEWS],
    )
    assert questions(read(rows)) == [("How do you come?", "multi"), ("Why?", "open")]


def test_bands_above_whole_questions_are_a_title(read):
    assert questions(read([["Admin", "Travel", ""], *FORM])) == questions(read(FORM))


@pytest.mark.parametrize(
    ("under_id", "van", "other"),
    [("", "Van", "Other (please specify)"), ("Ref", "VAN.", "Else"), ("", "Lorry", "Other")],
)
def test_one_altered_sub_heading_changes_nothing_else(read, under_id, van, other):
    workshop = read(
        table(
            ["Respondent ID", under_id, *"1234"],
            ["Travel?", "Bus", "Bus", "", "Bus", ""],
            ["", "Car", "Car", "Car", "", ""],
            ["", van, "", "", "Van", ""],
            ["", other, "", "", "", "By kayak"],
            ["Why?", "Open-Ended Response", *VIEWS],
        )
    )
    assert [kind for _, kind in questions(workshop)] == ["multi", "open"]
    assert chosen(workshop) == [("Bus", "Car"), ("Car",), ("Bus", van), ("Other",)]


@pytest.mark.parametrize(
    ("heading", "on", "off"),
    [
        ("Use___{}", "1", "0"),
        ("Use (choice={})", "Checked", "Unchecked"),
        ("Use/{}", "1", "0"),
        ("Use ({})", "TRUE", "FALSE"),
        ("Use[{}]", "Y", ""),
        ("Use [{}]", "Oui", "Non"),
        ("Use_{}", "1", ""),
        ("Use.{}", "T", "F"),
    ],
)
def test_tick_boxes_however_they_are_headed(read, heading, on, off):
    boxes = {"Pier": [on, on, off, off], "Name": [off, on, on, off], "Dress Code": [off] * 3 + [on]}
    columns = [[heading.format(option), *ticks] for option, ticks in boxes.items()]
    workshop = read(table(["Why?", *VIEWS], *columns))
    assert questions(workshop) == [("Why?", "open"), ("Use", "multi")]
    assert chosen(workshop) == [("Pier",), ("Pier", "Name"), ("Name",), ("Dress Code",)]


@pytest.mark.parametrize("heading", ["use_{}___{}", "intro/{}/{}", "Q7_{}_{}"])
def test_neighbouring_runs_of_ticks_stay_apart(read, heading):
    workshop = read(table(*([heading.format(q, n), *"1001"] for q in "ab" for n in (1, 2))))
    assert [question.options for question in workshop.questions] == [("1", "2")] * 2


def test_one_account_may_send_in_many_peoples_rows(read):
    workshop = read(table(["_submitted_by", *["desk"] * 4], ["Why?", *VIEWS]))
    assert len({response.person for response in workshop.responses}) == 4


def test_a_column_that_sums_up_its_tick_boxes_is_not_counted_twice(read):
    whole = ["Use?", "Pier", "Pier Pool", "Pool", ""]
    workshop = read(
        table(whole, ["Use?/Pier", *"1100"], ["Use?/Pool", *"0110"], ["_uuid", *"abcd"])
    )
    assert chosen(workshop) == [("Pier",), ("Pier", "Pool"), ("Pool",)]


def test_boxes_headed_by_their_options(read):
    boxes = [[option, option, "", option, ""] for option in ("Choir", "Zip Code", "Email")]
    workshop = read(table(["#", *"abcd"], *boxes, ["Other", "", "Darts", "", ""]))
    assert chosen(workshop)[:2] == [("Choir", "Zip Code", "Email"), ("Other",)]
    assert not workshop.responses


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        (["1,2,3", "1", "2,3", "3"], [("1", "2", "3"), ("1",), ("2", "3"), ("3",)]),
        (["a_b c", "c", "c a_b", "a_b"], [("a_b", "c"), ("c",), ("c", "a_b"), ("a_b",)]),
        (["2,5", "3,5", "3,5", "2,5"], [("2.5",), ("3.5",), ("3.5",), ("2.5",)]),
    ],
)
def test_lists_of_codes_are_options_and_decimals_are_not(read, answers, options):
    assert chosen(read(table(["ID", *"1234"], ["Which?", *answers]))) == options


@pytest.mark.parametrize("heading", ["What next: {}", "Idea {}", "What next? ({})"])
def test_numbered_boxes_are_one_question(read, heading):
    boxes = [[heading.format(n), *VIEWS] for n in (1, 2)]
    leading = [["Date", *TIMES], ["Session", *"1111"], ["Voter", *"1234"]]
    workshop = read(
        table(*leading, boxes[0], ["Upvotes", *"0010"], boxes[1], ["Unused?", *[""] * 4])
    )
    assert (len(workshop.questions), len(workshop.responses)) == (1, 8)


def test_qualtrics_own_fields_are_no_questions(read):
    def column(tag, wording, import_id, *values):
        return [tag, wording, json.dumps({"ImportId": import_id}), *values]

    rows = table(
        column("t_Page Submit", "Zeit - Seite senden", "QID1_PAGE_SUBMIT", *"5738"),
        column("m_Browser", "Meta - Navigateur", "QID2_BROWSER", "Edge", "Edge", "Opera", "Opera"),
        column("arm", "arm", "arm", *"abab"),
        column("Q3", "Why?", "QID3_TEXT", *VIEWS),
    )
    assert questions(read(rows)) == [("Why?", "open")]


def test_limesurvey_is_known_by_its_leading_columns_in_any_language(read):
    rows = table(
        ["Vastauksen tunnus", *"1234"],
        ["Päivä jolloin vastaus lähetettiin", *TIMES],
        ["Viimeinen sivu", *"2212"],
        ["Aloituskieli", "fi", "fi", "sv", "fi"],
        ["Siemenluku", "1820391", "99201834", "771029", "1029384756"],
        ["Kuinka hyvä satama on?", "4", "N/A", "5", "4"],
    )
    workshop = read(rows)
    assert questions(workshop) == [("Kuinka hyvä satama on?", "rating")]
    assert len(workshop.answers) == 3


def test_a_box_for_comments_does_not_swallow_a_form(read):
    rows = table(*([f"item_{letter}x", *"1325"] for letter in "abcde"), ["comments", *VIEWS])
    assert len(read(rows).questions) == 6


def test_a_block_a_question(read):
    def block(number, question, *rows):
        return [[f"Question {number}"], ["Type", "x"], ["Question", question], [], *rows, []]

    workshop = read(
        block(1, "Why", ["Responses", "Upvotes"], ["Cost", 0], ["Noise", 2])
        + block(2, "How", ["Choices", "Votes"], ["Bus", 2], ["Car", 0], ["Boat", 1])
        + block(3, "Rate", ["Choices", "Weighted average", 1, 2], ["Pier", 1.5, 1, 1])
    )
    assert questions(workshop) == [("Why", "open"), ("How", "choice"), ("Rate: Pier", "rating")]
    assert chosen(workshop) == [("Bus",), ("Bus",), ("Boat",), ("1",), ("2",)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*FORM, [], ["Ref", "Hours to drive?", "How?"], *FORM[1:]], "more than one table: row 7"),
        ([["Why?", "", "", ""], *([view] * 4 for view in VIEWS)], "No row heads its columns"),
    ],
)
def test_a_file_that_no_reading_explains_is_refused(refusal, read, rows, cause):
    assert cause in refusal(rows)
    assert "`header_row`" in refusal(rows)
    assert read(rows, "exports: [{file: a.csv, header_row: 1}]").responses


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        (FORM, ""),
        ("Cost\nNoise\n", "read as a response"),
        ([["text", "aside"], *([view, view] for view in VIEWS)], "hold sentences"),
        ("ID,Why?\n1,#NAME?\n2,Cost\n", "count as blank, in row 2"),
        ({"a.xlsx": [["ID", "Why?"], [1, "Cost"], [2, "#NAME?"]]}, "count as blank, in row 3"),
        ("ID,v2\n" + "".join(f"{n},{n % 3}\n" for n in range(9)), "do not say what was asked"),
        ("Answer,Count\nBus,40\nCar,2\n", "looks like totals"),
        ({"a.csv": FORM, "b.odt": "x"}, "Files not read"),
    ],
)
def test_check_opens_with_its_doubts(make_folder, files, doubt):
    folder = make_folder(files)
    first, second, *_ = reading_lines(describe(folder, load_project(folder)))
    assert first.startswith("To decide") == bool(doubt)
    assert (doubt or "") in second


def test_ids_that_were_given_out_stay_valid(read):
    """These are the first release's ids for these files."""
    stamped = table(["Carimbo de data/hora", *TIMES], ["Why?", *VIEWS])
    found = [read(rows).responses[0] for rows in (FORM, stamped, "text\nCost")]
    assert [(response.id, response.question) for response in found] == [
        ("re895fc31109d", "q-a99b6c09"),
        ("r93e106a91561", "q-a99b6c09"),
        ("r09c8c13a34a2", "q-4abf0790"),
    ]


def test_a_question_above_a_run_of_crosses_ends_with_that_run(read):
    above = ["Submission details", "", "What matters to you", "", "", ""]
    rows = [[n, 70 + n, "X", "X" * (n % 2), "X" * (n > 1), view] for n, view in enumerate(VIEWS)]
    workshop = read([above, ["Serial", "SID", "Ferry", "Quay", "Park", "Your comments"], *rows])
    assert [(question.text, question.kind) for question in workshop.questions] == [
        ("What matters to you", "multi"),
        ("Your comments", "open"),
    ]
