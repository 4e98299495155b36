"""A column is published only once it is shown to be answers. Every name here is invented."""

import openpyxl
import pytest

from reportgen.disclosure.typed_options import fold_lone_options
from reportgen.intake.check_summary import describe
from reportgen.intake.new_project import init_project
from reportgen.intake.reading_table import reading_lines
from reportgen.intake.workshop_reader import read_workshop
from reportgen.project.loading import load_project

THINGS = ("bins", "lights", "seats", "taps", "trees", "signs")
VIEWS = [f"We need more {thing} by the quay" for thing in THINGS]
RARE_NAMES = "Ysolde Brannock|Temi Oyelaran|Vashti Korhonen|Eluned Prys|Dov Azoulay|Anouk de Wit"
PRIVATE_VALUES = [
    RARE_NAMES,
    "ann oakes|tom voss|priya nair|li wei|omar diab|eva lund",
    "Oakes, Ann|Voss, Tom|Nair, Priya|Wei, Li|Diab, Omar|Lund, Eva",
    "Ann|Tom|Priya|Omar|Eva|Kofi",
    "Иван Белкин|Ольга Сомова|Пётр Лужин|Анна Рысь|Юрий Громов|Вера Туман",
    "7 Quay Street|2 Elm Road, Kelder|Flat 2, 3 Mill Lane|9 high st|1 The Mews|40 Fore Road",
    "Hafenstraße 5|Am Markt 12|Lindenweg 3a|12 rue des Lilas|Calle Mayor 8, Soria|Via Roma 4",
    "Elmont, NY 11003|Katy, Texas 77494|Paoli, PA 19301|Rye, NY 10580|Bath, ME 04530|Ojai",
    "KW3 7QT|kw3 8ab|AB1 2CD|EH12 9ZZ|M1 1AE|N1 9GU",
    "90213|10115|75011|28013|60614|33139",
    "@quay_walker|@annoakes|@t_voss|@priya.n|@odiab|@evalund",
    "https://a.example/1|www.b.example|c.org/in/jo|https://d.example|http://e.example|https://f.org",
    "IMG_0012.jpg|my shed.png|scan.pdf|a.jpeg|b.heic|c.docx",
    "01/03/1960|12/11/1971|30/01/1988|04/04/1999|21/07/2001|09/09/1954",
    "1 March 1960|12 Nov 1971|30 janvier 1988|4. April 1999|July 21, 2001|9 May 1954",
    "AB12 CDE|KX70 PLM|YT19 ZZA|LM08 RRT|BD51 SMR|CU57 ABC",
    "07700 900123|+44 7700 900456|(020) 7946 0018|612345678|98765 43210|0113 496 0000",
    "e911738d-1111-4222-8333-8e0df12501d9|8d3a97b5-1111-4222-8333-41123c5265e6|n/a|n/a|-|-",
    "51.5072 -0.1276|51.5011 -0.1201|51.4999 -0.1300|51.5100 -0.1111|51.5200 -0.1234|-",
    "Female|Male|Male|Female|Non-binary|Female",
    "1961|1974|1988|1953|1999|1980",
    "25-34|35-44|25-34|45-54|18-24|65+",
]
PERSONAL = """Do you have any long-term health conditions?|How is your health in general?
|How many children do you have?|Are you a carer?|Which company do you work for?|Household income
|What medication do you take?|Are you currently employed?|What is your first language?
|Wie alt sind Sie?|Quelle est votre profession ?|Qual é a sua idade?|Wat is je woonplaats?
|Q02Age|intro/about_them/town|has_diabetes
|Hometown|What level of education have you reached?
|How would you describe your level of physical health?
|What is your blood type?|What is your housing situation?
|Ihr Arbeitgeber|Płeć|Mikä on nimesi?|Student number|お名前|Dirección
|Internal notes"""


def published(read, heading, values):
    rows = [[heading, "What should change?"], *zip(values.split("|"), VIEWS, strict=True)]
    workshop = read(rows)
    shown = [question.text for question in workshop.questions] == rows[0]
    assert shown or f'"{heading}"' in " ".join(workshop.notes)
    return shown


@pytest.mark.parametrize("values", PRIVATE_VALUES)
@pytest.mark.parametrize(
    "heading", ["What shall we put on the card?", "Q7", "Mitä laitamme tähän?", "Misc"]
)
def test_private_values_are_held_back_under_any_heading(read, heading, values):
    assert not published(read, heading, values)


@pytest.mark.parametrize("heading", PERSONAL.replace("\n", "").split("|"))
def test_questions_about_the_person_are_held_back(read, heading):
    assert not published(read, heading, "alpha|beta|alpha|gamma|beta|alpha")


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Which park do you use most?", "Victoria Park|Elder Green|Kings Meadow|Lisle Wood|A|B"),
        (
            "Where should the stop go?",
            "Mill Lane|George Street|Fore Street|Tarn Hows|Low Fell|Quay",
        ),
        ("Which products do you use?", "Google Docs|Notion|Sublime Text|Visual Studio|PS5|Vim"),
        ("¿Qué parque prefieres?", "Parque Sur|Parque Oeste|Plaza Mayor|El Retiro|Parque Luz|Río"),
        ("The harbour in one word", "Calm|Busy|Grey|Salty|Tired|Lively"),
        ("Biggest problem", "Litter|Noise|Gulls|Prices|Dogs|Wind"),
        ("What would help?", "Better Lighting|More Buses|Cheap Parking|Safer Roads|New Bins|Art"),
        ("Location", "Good|Excellent|Poor|Good|Good|Fair"),
        ("Time", "Too short|About right|Too long|Too short|About right|About right"),
        ("I am treated fairly whatever my gender", "Agree|Disagree|Agree|Agree|Agree|Disagree"),
        ("What would you like for your children?", "|".join(VIEWS)),
        ("How much would you pay a year?", "1000|2500|1200|5000|800|1500"),
        ("In what year should it open?", "2027|2028|2030|2027|2029|2031"),
        ("What name would you give the ferry?", "Puffin|Skylark|Tern|Dolphin|Spray|Kestrel"),
        ("Did it meet your needs?", "Yes|Yes|Yes|Yes|Yes|Yes"),
        ("Who should pay?", "The council|Visitors|Boat owners|Everyone|Traders|The state"),
        ("Soll es Spiele für jedes Alter geben?", "Ja|Nein|Ja|Ja|Nein|Ja"),
        ("What is your nearest park?", "Elder|Lisle|Elder|Tarn|Lisle|Elder"),
        ("What is your top priority?", "Cost|Bins|Cost|Noise|Gulls|Ice"),
        ("G01Q02", "A1|A2|A1|A3|A1|A2"),
        ("Should the council publish its minutes?", "Yes|No|Yes|No|Yes|Yes"),
    ],
)
def test_ordinary_answers_go_through(read, heading, values):
    assert published(read, heading, values)


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("source", "web|web|web|web|web|web"),
        ("Seq", "1|2|3|5|8|9"),
        ("t1", "4.61|9.22|1.05|7.7|3.13|2.25"),
    ],
)
def test_constants_counters_and_timers_are_no_questions(read, heading, values):
    assert not published(read, heading, values)


def test_names_that_are_held_back_are_masked_and_streets_are_not(read):
    names, streets = RARE_NAMES.split("|"), PRIVATE_VALUES[5].split("|")
    rows = [
        ["Pwy?", "Ble?", "Why?"],
        *zip(names, streets, ["Brannock hates Mill Lane"] * 6, strict=True),
    ]
    assert read(rows).responses[0].masked == "[name] hates Mill Lane"


def test_a_question_in_a_list_is_judged_by_its_answers_too(read):
    rows = [["Put on the card?", name] for name in RARE_NAMES.split("|")]
    workshop = read([["question", "text"], *rows, ["Education", VIEWS[0]]])
    assert [question.text for question in workshop.questions] == ["Education"]
    assert any('text: "Put on the card?"' in note for note in workshop.notes)


def test_a_small_file_is_held_back_as_a_fuller_one_is(read):
    rows = [["And?", "Why?"], *zip(RARE_NAMES.split("|"), VIEWS, strict=True)]
    workshop = read({"a.csv": rows, "b.csv": [rows[0], ["Ione Quist", "Cost"]]})
    assert [question.text for question in workshop.questions] == ["Why?"]


@pytest.mark.parametrize(
    ("heading", "allows", "bars"),
    [
        ("moderated", "1", "-1"),
        ("Moderation status", "approved", "Rejected"),
        ("ReviewState", "", "rejected"),
        ("Approved", "TRUE", "FALSE"),
        ("Hidden", "no", "yes"),
        ("May we publish your response?", "Yes", "No"),
        ("Are you happy for your comments to be quoted in the report?", "Yes, anonymously", "No"),
        ("Consent", "I agree", ""),
        ("May we quote your comments?", "Yes", ""),
        ("Tick here if you do NOT want your comments shared", "", "Do not share"),
        ("Can we quote your comments?", "I don't mind", "I'd rather you didn't"),
        ("Can we quote your comments?", "Yes, but not my name", "Ask me first"),
        ("Answers are kept abroad for a year. " * 3 + "See our privacy notice.", "I agree", "No"),
        ("I have read the above and consent to take part", "Yes", "No"),
        ("I consent to take part in this study", "I agree", "I do not agree"),
        ("Do you want your response to be kept confidential?", "No", "Yes"),
        ("Your preference", "Publish response only (without name)", "Do not publish response"),
        ("Dürfen wir Ihre Antwort veröffentlichen?", "Ja", "Nein"),
        ("Are you OK with us quoting you?", "ok", "Rather not"),
        ("GDPR", "I agree", "I do not agree"),
        ("May we quote your comments?", "Be my guest", "No"),
        ("Do you object to being quoted?", "Not in the least", "Yes"),
        ("To", "Everyone", "Ann Oakes"),
    ],
)
def test_withheld_rows_are_excluded_and_said_to_be(read, heading, allows, bars):
    workshop = read([["Why?", heading], [VIEWS[0], allows], ["Secret", bars], [VIEWS[1], allows]])
    assert [r.status for r in workshop.responses] == ["analysed", "excluded", "analysed"]
    assert len(workshop.questions) == 1
    assert any("1 excluded (" in note for note in workshop.notes)


@pytest.mark.parametrize(
    "heading",
    [
        "Do you consent to being contacted again?",
        "May we publish your name?",
        "Would you be willing to take part in a follow-up interview?",
        "Do you agree that your data should be shared with the police?",
        "Have you applied for planning consent?",
        "Are you willing to participate in beach cleans?",
    ],
)
def test_no_to_something_else_withholds_nothing(read, heading):
    workshop = read([["Why?", heading], [VIEWS[0], "Yes"], [VIEWS[1], "No"]])
    assert workshop.account[0].excluded == 0


@pytest.mark.parametrize(
    ("heading", "answers", "is_held"),
    [
        ("Anything we should know to support you?", VIEWS, True),
        ("Have you ever been off work with stress?", ["Yes", "No", "No"], True),
        ("Anything else?", ["I am pregnant", "My son is deaf", "I have asthma and need air"], True),
        ("Anything to tell the organisers privately?", VIEWS, True),
        ("Who is your line manager?", ["Adeyemi", "Brandt", "Brandt"], True),
        ("ANXIETY_3", ["Several days", "Not at all", "Nearly every day"], True),
        ("Are you aware of our mental health service?", ["Yes", "No", "No"], False),
        ("How could we reduce stress?", VIEWS, False),
    ],
)
def test_the_respondents_own_life_is_held_back(read, heading, answers, is_held):
    workshop = read([["Why?", heading], *map(list, zip(VIEWS[:3], answers, strict=False))])
    assert (heading not in [question.text for question in workshop.questions]) == is_held


def test_a_box_that_is_marked_as_typed_may_still_be_private(read):
    header = [
        ["Respondent ID", "Why?", "Who is your employer?"],
        ["", *["Open-Ended Response"] * 2],
    ]
    rows = [[n, view, f"{THINGS[n].title()} Ltd"] for n, view in enumerate(VIEWS)]
    assert [question.text for question in read(header + rows).questions] == ["Why?"]


def test_an_other_box_does_not_vouch_for_what_was_typed_beside_it(read):
    header = ["How do you travel?", "How do you travel? - Other (please specify)"]
    rows = [["Bus", ""], ["Car", ""]] * 4 + [["Other", "Ferry"], ["Ward 9's ambulance", ""]]
    workshop = read([header, *rows])
    (question,) = workshop.questions
    shown, _, _ = fold_lone_options(question, workshop.answers)
    assert shown.options == ("Bus", "Car", "Other")


def test_ignoring_a_consent_does_not_overrule_it(read):
    rows = [["Why?", "May we quote you?"], [VIEWS[0], "Yes"], [VIEWS[1], "No"], [VIEWS[2], "Yes"]]
    assert read(rows, "columns: {May we quote you?: ignore}").account[0].excluded == 1
    turned = read(rows, "columns: {May we quote you?: confidential}")
    assert [r.text for r in turned.responses if r.status == "analysed"] == [VIEWS[1]]


@pytest.mark.parametrize(
    ("heading", "allowing", "refusing"),
    [
        (
            "May we publish your comments?",
            "Yes|yes that's fine|Sure|OK|Of course|Fine by me|Go ahead|Yes please",
            "No|No, please don't|I'd rather you didn't|Nope|Not really",
        ),
        (
            "Do you want your response to be kept confidential? If so, why?",
            "No|no|No.|no thanks|Nope|N/A|No, publish it|NO|n",
            "Yes|Yes, my landlord might see it|Yes please|Keep it private",
        ),
    ],
)
def test_a_consent_that_people_typed_is_honoured(read, heading, allowing, refusing):
    rows = [[f"Mend bench {n}", answer] for n, answer in enumerate(allowing.split("|"))]
    secrets = [[f"Secret {n}", answer] for n, answer in enumerate(refusing.split("|"))]
    workshop = read([["What should change?", heading], *rows, *secrets])
    shown = [r.text for r in workshop.responses if r.status != "excluded"]
    assert shown == [text for text, _ in rows]


@pytest.mark.parametrize("only", ["", "Not sure", "No thanks"])
def test_the_first_rows_are_withheld_until_somebody_consents(read, only):
    rows = [["Why?", "May we publish your comments?"], [VIEWS[0], only], [VIEWS[1], ""]]
    assert [r.status for r in read(rows).responses] == ["excluded", "excluded"]


def test_a_consent_that_none_of_many_answered_is_a_notice_with_a_doubt(read):
    rows = [[f"Mend bench {n}", ""] for n in range(12)]
    workshop = read([["Why?", "I agree to my answers being published"], *rows])
    assert workshop.account[0].excluded == 0
    assert any("taken for a notice" in note for note in workshop.notes)


def test_non_answers_do_not_make_a_question_private(read):
    assert published(read, "Anything else?", "n/a|No comment|-|none|n/a|-")
    assert not published(read, "What medication do you take?", "n/a|No comment|-|none|n/a|-")


def test_a_refusal_holds_for_all_that_its_author_wrote(read):
    ask = "May we quote your answers?"
    rows = [["P1", ask, "No"], ["P1", "Why?", "Secret"], ["P2", ask, "Yes"], ["P2", "Why?", "Cost"]]
    workshop = read([["participant", "question", "text"], *rows])
    assert [r.text for r in workshop.responses if r.status != "excluded"] == ["Cost"]


def hide(path):
    book = openpyxl.load_workbook(path)
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.save(path)


ROWS = [["Why?", "How?", "When?"], *([view, "Secret", "Secret"] for view in VIEWS[:3])]


def test_hidden_rows_and_columns_stay_out_until_released(make_folder):
    folder = make_folder({"a.xlsx": ROWS}, "columns: {When?: open}")
    hide(folder / "responses" / "a.xlsx")
    described = describe(folder, load_project(folder))
    assert [question.text for question in described.workshop.questions] == ["Why?", "When?"]
    assert {r.row for r in described.workshop.responses if r.status == "excluded"} == {3}
    assert '"How?": open  # it is hidden in the workbook' in "\n".join(
        reading_lines(described, everything=True)
    )


def test_a_column_hidden_after_init_stays_out(make_folder):
    folder = make_folder({"a.xlsx": ROWS})
    (folder / "project.yaml").unlink()
    init_project(folder, [])
    hide(folder / "responses" / "a.xlsx")
    assert [q.text for q in read_workshop(folder, load_project(folder)).questions] == ["Why?"]


@pytest.mark.parametrize(
    "scale",
    [
        "Never|Sometimes|Often|Don't know",
        "1|2|3|Not applicable",
        "Poor|Fair|Good|N/A",
        "Disagree|Neutral|Agree|Not sure",
        "Low|Medium|High|Don't know / can't say",
    ],
)
def test_answers_beside_a_scale_are_counted_outside_its_order(read, scale):
    *steps, beside = scale.split("|")
    workshop = read([["ID", "How is the ferry?"], *enumerate([beside, *steps] * 3)])
    (question,) = workshop.questions
    assert (question.kind, question.options, question.off_scale) == (
        "rating",
        tuple(steps),
        (beside,),
    )
    assert sum(answer.options == (beside,) for answer in workshop.answers) == 3


def test_rows_of_a_grid_of_skills_ask_for_no_consent(read):
    skills = [f"I can {skill}" for skill in ("run a script", "write a batch script", "plot data")]
    steps = [f"I have {level} confidence I can do this" for level in ("some", "good")]
    workshop = read([["Why?", *skills], *([VIEWS[n], *[steps[n]] * 3] for n in (0, 1))])
    assert len(workshop.questions) == 4
    assert {response.status for response in workshop.responses} == {"analysed"}


@pytest.mark.parametrize(
    ("heading", "options"),
    [
        ("Should the board's minutes be made public?", ("Publish them", "Do not publish them")),
        ("Should the harbour board meet in public or in private?", ("Public", "Private")),
    ],
)
def test_an_opinion_that_sounds_like_a_refusal_withholds_nobody(read, heading, options):
    workshop = read([["Why?", heading], *zip(VIEWS, options * 2, strict=False)])
    assert {response.status for response in workshop.responses} == {"analysed"}


def test_a_stray_mark_parts_no_box_from_its_sensitive_question(read):
    above = ["Details", "", "Do you have any of these health conditions?", "", "", "", ""]
    below = ["Serial", "Why?", "Sight", "Hearing", "Mobility", "Memory", "Stamina"]
    rows = [[n, view, "x", "x", "x" * (n % 3), "x" * (n % 2), "x"] for n, view in enumerate(VIEWS)]
    assert [question.text for question in read([above, below, *rows]).questions] == ["Why?"]


def test_a_second_thought_about_consent_holds_under_a_name_in_small_letters(read):
    names = ["jane smith", "Tom Voss", "Priya Nair", "Li Wei", "Omar Diab"]
    rows = [[name, "Good", VIEWS[n % 3], "Yes"] for n, name in enumerate(names)]
    headings = ["Surname, forename", "How is the quay?", "Why?", "May we publish your response?"]
    workshop = read([headings, *rows, [*rows[0][:3], "No"]])
    assert [r.row for r in workshop.responses if r.status == "analysed"] == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("heading", "values", "published"),
    [
        ("Consent to publish", ["Yes", "Yes", "Yes", "No"], 3),
        ("Keep confidential", ["", "", "", "x"], 3),
        ("HIV positive", ["No", "No", "No", "Yes"], 4),
    ],
)
def test_what_follows_a_run_of_crosses_is_no_option_of_it(read, heading, values, published):
    above = ["Details", "", "How do you travel?", "", "", ""]
    below = ["Serial", "Why?", "Bus", "Car", "Train", heading]
    rows = [[n, VIEWS[n], "x", "x" * (n % 2), "x" * (n > 1), v] for n, v in enumerate(values)]
    workshop = read([above, below, *rows])
    assert [set(q.options) for q in workshop.questions] == [set(), {"Bus", "Car", "Train"}]
    assert sum(response.status == "analysed" for response in workshop.responses) == published
