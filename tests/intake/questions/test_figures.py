"""Rankings, numbers beside a scale, second submissions, weights and "Other" boxes."""

import random
from itertools import permutations

import pytest

from reportgen.analysis.groups.polls import count_polls, every_vote

OPTIONS = ("Ferry", "Sea wall", "Play park")
ORDERS = [OPTIONS] * 5 + [OPTIONS[::-1]] * 2 + [("Sea wall", "Ferry", "Play park")] * 3
MODES = ("kayak", "horse", "barge", "tandem", "tractor")
TYPED = [f"I come by {mode} on {day}" for mode in MODES for day in "Mon Tue Wed Thu Fri".split()]  # noqa: SIM905


def polls(workshop):
    return list(count_polls(workshop.questions, every_vote(workshop)).values())


def in_columns(stem, place):
    rows = [[place(order.index(option)) for option in OPTIONS] for order in ORDERS]
    return [[f"{stem} [{option}]" for option in OPTIONS], *rows]


@pytest.mark.parametrize(
    "rows",
    [
        [["ID", "Which would you prefer?"], *enumerate(";".join(o) + ";" for o in ORDERS)],
        in_columns("Which matter most?", lambda n: n + 1),
        in_columns("Rank these", ["1st choice", "2nd choice", "3rd choice"].__getitem__),
        in_columns("Rank these (3 = most important)", lambda n: 3 - n),
        [[f"What comes first? [Rank {n}]" for n in (1, 2, 3)], *ORDERS],
    ],
)
def test_a_ranking_is_the_same_however_it_is_laid_out(read, rows):
    workshop = read(rows)
    assert [(q.kind, q.options) for q in workshop.questions] == [("ranking", OPTIONS)]
    (poll,) = polls(workshop)
    assert poll.counts == {"Ferry": 5, "Sea wall": 3, "Play park": 2}
    assert poll.mean_ranks == pytest.approx({"Ferry": 1.7, "Sea wall": 1.7, "Play park": 2.6})


def test_ratings_are_no_ranking(read):
    draw = random.Random(1)
    rows = [draw.choices("123", k=3) for _ in range(12)] + list(permutations("123"))
    workshop = read([[f"Rate these [{option}]" for option in OPTIONS], *rows])
    assert [question.kind for question in workshop.questions] == ["rating"] * 3


@pytest.mark.parametrize("stray", ["99", "-99", "-9", "44"])
@pytest.mark.parametrize("heading", ["Rate the cafe from 1 to 5", "How satisfied are you?"])
def test_a_number_outside_a_scale_is_in_no_mean(read, heading, stray):
    workshop = read([["ID", heading], *enumerate([*"1234512345", stray])])
    assert workshop.questions[0].off_scale == (stray,)
    assert polls(workshop)[0].scale.mean == 3


@pytest.mark.parametrize(
    ("heading", "answers"),
    [
        ("How many hours a week do you spend here?", [*"1234512345", "14"]),
        ("Rate the change", ["-2", "-1", "0", "1", "2"] * 2),
    ],
)
def test_a_large_amount_and_a_signed_step_count(read, heading, answers):
    assert read([["ID", heading], *enumerate(answers)]).questions[0].off_scale == ()


@pytest.mark.parametrize(
    ("heading", "steps", "sides"),
    [
        ("How clean is it?", "Very poor|Poor|Fair|Good", (-1, -1, 0, 1)),
        ("How was it?", "3 - Poor|2 - Good|1 - Very good", (-1, 1, 1)),
        (
            "Que pensez-vous des horaires du parc ?",
            "Peu satisfait|Satisfait|Très satisfait",
            (-1, 1, 1),
        ),
        ("How often do you swim?", "Never|Once a year|Once a month|Most days", ()),
        ("How long do you wait?", "Under 10 minutes|10-30 minutes|More than 1 hour", ()),
    ],
)
def test_a_scale_is_in_order_and_each_step_has_its_side(read, heading, steps, sides):
    (question,) = read([["ID", heading], *enumerate(sorted(steps.split("|")) * 3)]).questions
    assert (question.kind, "|".join(question.options), question.sides) == ("rating", steps, sides)


def test_one_choice_spread_over_columns_is_a_scale(read):
    steps = ["Excellent", "Good", "Poor"]
    rows = [[step * (step == chosen) for step in steps] for chosen in steps * 5]
    (question,) = read([[f"How was it? [{step}]" for step in steps], *rows]).questions
    assert (question.kind, question.options) == ("rating", ("Poor", "Good", "Excellent"))


@pytest.mark.parametrize("heading", ["Email", "Where shall we send the results?"])
def test_whoever_submits_twice_counts_once_with_the_later_answer(read, heading):
    rows = [
        ["2026-05-14 09:30:01", "a@example.org", "Good", "More bins"],
        ["2026-05-14 09:10:01", "b@example.org", "Good", "More seats"],
        ["2026-05-14 09:00:01", "A@example.org", "Poor", "Later buses"],
    ]
    workshop = read([["Timestamp", heading, "How is the quay?", "What should change?"], *rows])
    (poll,) = polls(workshop)
    assert (poll.people, poll.counts["Good"], len(workshop.answers)) == (2, 2, 2)
    assert (len(workshop.participants), len(workshop.responses)) == (2, 3)


def test_identical_rows_with_no_author_count_and_are_pointed_out(read):
    row = ["Good", "The evening bus stops far too early for shift workers"]
    workshop = read([["How is the quay?", "Why?"], row, ["Poor", "Cost"], row])
    assert len(workshop.participants) == 3
    assert any("exactly the answers of an earlier one (row 4)" in n for n in workshop.notes)


@pytest.mark.parametrize(
    ("heading", "numbers", "is_weight"),
    [("weight", "0.41 1.2 0.87 1.63", True), ("Your weight in kg", "61.5 80.2 74 93.1", False)],
)
def test_weights_are_noted_and_never_published(read, heading, numbers, is_weight):
    workshop = read([["What should change?", heading], *zip(TYPED, numbers.split(), strict=False)])
    assert (workshop.has_weights, len(workshop.questions)) == (is_weight, 1)


@pytest.mark.parametrize(("writers", "shown"), [(3, 0), (25, 25)])
@pytest.mark.parametrize(
    "box", ["Travel? - Other (please specify)", "If other, please say how", ""]
)
def test_what_is_typed_for_other_is_shown_only_where_many_typed(read, box, writers, shown):
    rows = [["Bus", ""], ["Car", ""]] * 60
    rows += [["Other", text] if box else [text, ""] for text in TYPED[:writers]]
    workshop = read([["ID", "Travel?", box], *([n, *row] for n, row in enumerate(rows))])
    assert [response.text for response in workshop.responses] == TYPED[:shown]
    assert workshop.questions[0].kind == "choice"


def test_one_name_with_the_same_answers_is_one_person_under_any_heading(read):
    names = ["Oakes, Ann", "Voss, Tom", "Nair, Priya", "Wei, Li", "Diab, Omar"]
    rows = [[name, "Good", "More bins, please"] for name in names]
    again, namesake = rows[0], [names[1], "Poor", "Later buses"]
    workshop = read([["Surname, forename", "How is the quay?", "Why?"], *rows, again, namesake])
    assert polls(workshop)[0].counts == {"Poor": 1, "Good": 5}


@pytest.mark.parametrize("shared", ["No thanks", "Prefer not to say"])
def test_people_who_happen_to_give_the_same_few_answers_stay_apart(read, shared):
    contacts = [shared, shared, *(f"{letter}@example.org" for letter in "abcdef")]
    rows = [[contact, "Good", "Yes"] for contact in contacts]
    workshop = read([["Where shall we send the results?", "How is the quay?", "Again?"], *rows])
    assert len(workshop.participants) == 8


def test_an_option_that_everyone_chose_is_no_open_answer(read):
    workshop = read([["Are you responding as", "Why?"], *(["Resident", why] for why in TYPED)])
    assert [question.kind for question in workshop.questions] == ["choice", "open"]


def test_a_list_that_hundreds_chose_from_is_counted_whatever_its_heading_invites(read):
    heading = "What is your biggest obstacle? If it is not listed, add your own in the text."
    answers = ["Error messages"] * 90 + ["Syntax"] * 60 + ["Getting started"] * 30 + TYPED
    workshop = read([["ID", heading], *enumerate(answers)])
    assert polls(workshop)[0].counts["Syntax"] == 60
    assert [response.text for response in workshop.responses] == TYPED


def test_a_few_comments_among_many_who_had_none_are_kept(read):
    answers = ["No"] * 45 + ["None"] * 30 + ["N/A"] * 15 + TYPED[:13]
    workshop = read([["ID", "Any other comments?"], *enumerate(answers)])
    assert {response.text for response in workshop.responses} >= set(TYPED[:13])


def test_what_many_typed_among_the_steps_of_a_scale_is_kept(read):
    answers = ["Good", "Poor", "Fair"] * 45 + TYPED
    workshop = read([["ID", "Any other comments?"], *enumerate(answers)])
    assert [response.text for response in workshop.responses] == TYPED
