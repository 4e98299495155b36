"""What is judged from wording: statuses, languages, headings, kinds and scales."""

import pytest

from reportgen.intake.questions.scales import in_order
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.non_answers import judge_status

STATUSES = {
    ("non_answer", False): "n/a|N.A.|-|???|see above|Same as Q3|No comment.|I don’t know",
    ("non_answer", True): "Nothing|none!|Nothing I can think of, thanks",
    ("analysed", False): "Cost|ggplot2|Yes|No|Disagree|%>%|👍|7|No buses|Nothing works|See charts"
    "|Café de la Paix is a joy|Los Angeles y Las Vegas|vice versa, et al., per se|λ and Ω",
}


@pytest.mark.parametrize(
    ("text", "status"),
    [(t, status) for status, texts in STATUSES.items() for t in texts.split("|")],
)
def test_status(text, status):
    assert judge_status(text, "What should change?") == status


def test_no_to_anything_else_says_nothing():
    assert judge_status("No.", "Do you have any other comments?") == ("non_answer", True)


ROLES = {
    "respondent": "Age group|Job title|What is your ethnic group?|Which organisation are you from?"
    "|Your postcode (optional)|How old are you?|Where do you live?|What is your job function?"
    "|What do you do for a living?|Your current role (e.g. nurse)|User company|Dept"
    "|3. Job title|Q4) Age|G01Q02. Employer|About you - Occupation"
    "|What is the first part of your postcode?|How long have you worked here?",
    "identity": "What is your name?|To hear more, please leave your email address|Your name"
    "|Who are you?|What should we call you?|Full name of person completing this form|Nom",
    "group": "Which group are you in?|Grupo|Groupe|Gruppe",
    None: "What should the company do?|How could your organisation help?"
    "|What is your view of age limits?"
    "|What role should the council play?|What is your favourite location?"
    "|How does your age affect travel?"
    "|What is your organisation doing about flooding?|Which sector do you think needs help?",
}


@pytest.mark.parametrize(
    ("heading", "role"),
    [(h, role) for role, headings in ROLES.items() for h in headings.split("|")],
)
def test_questions_about_the_respondent(read, heading, role):
    answers = (
        ["It is hard to say in a few words", "Whatever would help the most"]
        if role is None
        else ["Kelder", "Tarn"]
    )
    workshop = read(
        [["What should change?", heading], *zip(["Cost", "Noise"], answers, strict=True)]
    )
    assert len(workshop.questions) == (1 if role else 2)
    assert bool(workshop.groups) == (role == "group")


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Tend to agree|Agree|Don't know",
        "Very dissatisfied|Somewhat dissatisfied|Neutral|Satisfied|Extremely satisfied",
        "Not at all important|Not very important|Slightly important|Very important",
        "Very poor|Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|A few times a year|Less than once a month|Monthly|Twice a week|Most days",
        "Much too slow|Too slow|About right|Too fast",
        "Less than 2|2-10|11-1,000|More than 1,000",
        "1 - Poor|2|9|10 - Great",
    ],
)
def test_scales_run_from_low_to_high(scale):
    steps, beside, _ = in_order(sorted(scale.split("|")), FormModel([], []))
    assert steps + beside == scale.split("|")


@pytest.mark.parametrize(
    ("heading", "answers", "kind", "options"),
    [
        ("What worries you?", ["Cost"] * 30, "open", ()),
        ("What worries you?", ["Cost", "Cost", "Noise", "Noise", "Bins"], "open", ()),
        ("What worries you?", ["Cost"] * 18 + ["Noise"] * 10 + ["Bins", "Gulls"], "open", ()),
        ("The quay in one word", ["Busy"] * 9 + ["Cold"] * 6, "open", ()),
        ("Best place", ["Quay", "Quay", "quay", "Park", "Park", "Park"], "open", ()),
        ("How", ["Bus"] * 6 + ["Car", "Car", "Bus;Car", "Bus;Car"], "multi", ("Bus", "Car")),
        ("What do you pay?", ["£1-5", "£6-9", "£1-5", "£6-9"], "rating", ("£1-5", "£6-9")),
        ("Likes", ["Sea, Air, Sky", "Sea, Sky", "Sea, Air"] * 2, "multi", ("Sea", "Air", "Sky")),
        (
            "Travel (select all that apply)",
            ["Bus"] * 30 + ["Car"] * 20 + ["Bus, Tram", "Bus, Tram"],
            "multi",
            ("Bus", "Car", "Tram"),
        ),
        ("Pick any", ["Bus;Car;", "Walk;"], "multi", ("Bus", "Car", "Walk")),
        ("Any comments?", ["No", "No", "No", "None", "Longer breaks"], "open", ()),
        ("Cars should go.", ["Agree", "Agree", "Only if the buses run later"], "open", ()),
        ("Cars should go.", ["Agree", "Disagree", "agree"], "rating", ("Disagree", "Agree")),
        ("Score (1 to 5)", ["2.0", "4", "n/a"], "rating", ("1", "2", "3", "4", "5")),
        (
            "Travel",
            ["Bus", "Bus", "Car", "Car", "Bus", "Jo's van"],
            "choice",
            ("Bus", "Car", "Jo's van"),
        ),
        (
            "Do you use the ferry?",
            ["Yes, a lot", "Yes, a bit", "No"] * 6,
            "choice",
            ("No", "Yes, a bit", "Yes, a lot"),
        ),
        ("Travel", ["Bus;Car;", "Bus;", "Car;Bus;", "Car;", "Bus;"], "multi", ("Bus", "Car")),
        (
            "Tick all that apply",
            ["Bus, tram or train, Car", "Car", "Bus, tram or train", "Car"],
            "multi",
            ("Car", "Bus, tram or train"),
        ),
    ],
)
def test_kinds(read, heading, answers, kind, options):
    (question,) = read([["ID", heading], *enumerate(answers)]).questions
    assert (question.kind, question.options) == (kind, options)


def test_a_long_tail_counts_as_other_and_is_kept_as_typed(read):
    answers = ["Bus"] * 60 + ["Car"] * 40 + [f"Boat {letter}" for letter in "ABCDEFGHIJKL"]
    workshop = read([["ID", "Travel"], *enumerate(answers)])
    assert workshop.questions[0].options == ("Bus", "Car", "Other")
    typed = [(a.row, a.text, a.options) for a in workshop.answers if a.text]
    assert typed == [(n, text, ("Other",)) for n, text in enumerate(answers[100:], 102)]


def test_a_rare_option_of_a_short_list_keeps_its_name(read):
    workshop = read([["ID", "Travel"], *enumerate(["Bus"] * 90 + ["Car"] * 60 + ["Ferry"])])
    assert workshop.questions[0].options == ("Bus", "Car", "Ferry")


def test_an_excluded_answer_is_no_option(read):
    rows = [["ID", "Travel"], *enumerate(["Bus", "Car"] * 4 + ["Jo's van"])]
    workshop = read(rows, f"exclude: {{responses: [{read(rows).answers[-1].id}]}}")
    assert workshop.questions[0].options == ("Bus", "Car")


def test_many_numbers_are_banded(read):
    (question,) = read([["ID", "Minutes?"], *enumerate([*range(40), 9000])]).questions
    assert question.options[0] == "0 to under 5"
    assert question.options[-1] == "40 or more"


def test_declared_options_keep_their_order(read):
    declared = "sessions: [{title: S, questions: [{text: Travel, options: [Walk, Bus, Car]}]}]"
    workshop = read("ID,Travel\n1,car\n2,Walk\n", declared)
    assert workshop.questions[0].options == ("Walk", "Bus", "Car")
    assert [answer.options for answer in workshop.answers] == [("Car",), ("Walk",)]


def test_an_initial_counts_with_its_yes_or_no(read):
    given = ["Y", "Yes", "N", "No", "yes", "Yes"] * 2
    workshop = read([["ID", "Do you use the ferry?"], *enumerate(given)])
    chosen = [answer.options for answer in workshop.answers]
    assert (chosen.count(("Yes",)), chosen.count(("No",))) == (8, 4)


def test_other_letters_are_not_taken_for_yes_or_no(read):
    given = ["N", "S", "E", "W", "No"] * 3
    rows = [["ID", "Which gate?"], *enumerate(given)]
    (question,) = read(rows, "columns: {Which gate?: choice}").questions
    assert set(question.options) == set(given)


def test_a_few_repeated_sentences_are_responses_and_no_poll(read):
    reasons = [
        "It would make the quay much safer.",
        "Traders would lose their customers.",
        "Disabled people need to park there.",
    ]
    rows = [["The quay should be closed to cars", reason] for reason in reasons * 3]
    assert len(read([["question", "text"], *rows]).responses) == 9
