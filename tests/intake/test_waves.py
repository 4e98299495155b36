"""Rounds of one survey: their rows, questions, options and people."""

import pytest

WAVES = "exports: [{file: spring.csv, wave: Spring}, {file: autumn.csv, wave: Autumn}]\n"
VIEWS = ["The ferry should run later on Fridays", "More shade is needed by the pool"]


def two(spring, autumn):
    return {"spring.csv": spring, "autumn.csv": autumn}


def asking(heading, answers=VIEWS):
    return [["ID", heading], *enumerate(answers, 1)]


def test_rows_of_different_waves_are_never_duplicates(read):
    rows = asking("Why?")
    workshop = read(two(rows, rows), WAVES + "overlap: true")
    assert workshop.breakdowns[-1].name == "wave"
    assert (workshop.breakdowns[-1].values, workshop.breakdowns[-1].ordered) == (
        ("Spring", "Autumn"),
        True,
    )
    assert [r.traits[-1] for r in workshop.responses] == [("Spring",)] * 2 + [("Autumn",)] * 2


def test_a_second_wave_changes_no_id_of_the_first(read):
    rows = [["participant", "Why?"], ["a", "Cost"]]
    (alone,) = read({"spring.csv": rows}).responses
    first = read(two(rows, [["participant", "1. Why?"], ["a", "Cost"]]), WAVES).responses[0]
    assert (first.id, first.question, first.source) == (alone.id, alone.question, "spring.csv")


def test_a_form_left_open_is_pointed_out(read):
    rows = [["Timestamp", "Why?"], ["2026-03-02 10:10:07", VIEWS[0]]]
    workshop = read(two(rows, [*rows, ["2026-10-02 09:00:01", VIEWS[1]]]), WAVES)
    assert len(workshop.responses) == 3
    assert any("but share 1 row" in note for note in workshop.notes)


@pytest.mark.parametrize(
    "pair",
    [
        "What would you change?|3. What would you change? (optional)",
        "How do you use the harbour?|How do you currently use the harbor?",
        "What's the worst problem?|In your opinion, what is the worst problem?",
        "What should we do in 2026?|What should we do in 2027?",
        "What do you think of the timetabel?|What do you think of the timetable?",
        "Why use buses?|Why use buses such as coaches or minibuses?",
    ],
)
def test_small_changes_of_wording_are_one_question(read, pair):
    first, later = pair.split("|")
    workshop = read(two(asking(first), asking(later, ["Cost", "Fog"])), WAVES)
    assert [question.text for question in workshop.questions] == [first]
    assert len(workshop.responses) == 4
    assert any(first in note and later in note and "same" in note for note in workshop.notes)


@pytest.mark.parametrize(
    "pair",
    [
        "What do you like best about the quay?|What do you like least about the quay?",
        "Why would you recommend the bus?|Why would you recommend the tram?",
        "Why do you use the ferry?|Why don't you use the ferry?",
        "Why do you use the ferry?|Why did you use the ferry?",
        "What is wrong with the service?|What is wrong with the night service?",
        "Why is rail better than road?|Why is road better than rail?",
        "What of option A?|What of option B?",
        "What of option A?|What of the option?",
        "What of site 1?|What of site 2?",
        "Your views (morning)|Your views (evening)",
        "Why travel to the town?|Why travel from the town?",
        "Q1|Q2",
    ],
)
def test_different_questions_stay_apart(read, pair):
    assert len(read(two(*map(asking, pair.split("|"))), WAVES).questions) == 2


def test_questions_that_one_wave_tells_apart_are_never_joined(read):
    spring = [["ID", "Plans for 2026?", "Plans for 2027?"], [1, *VIEWS]]
    assert len(read(two(spring, asking("Plans for 2028?")), WAVES).questions) == 3


def test_the_analyst_joins_a_pair_that_is_pointed_out(read):
    files = two(asking("What should change on the quay?"), asking("What must change on the quay?"))
    workshop = read(files, WAVES)
    assert any(note.startswith("Alike") for note in workshop.notes)
    listed = ", ".join(f"{{id: {q.id}, text: Changes}}" for q in workshop.questions)
    assert [q.text for q in read(files, f"{WAVES}questions: [{listed}]").questions] == ["Changes"]


def test_options_are_matched_too(read):
    spring = asking("Pick one", ["The bus", "Car", "Rarely - once a year", "18-24"] * 5)
    autumn = asking("Pick one", ["Bus", "Car share", "Rarely (yearly)", "18 to 24"] * 5)
    workshop = read(two(spring, autumn), WAVES + "breakdowns: [Pick one]")
    expected = {"The bus", "Car", "Car share", "Rarely - once a year", "18-24"}
    assert set(workshop.questions[0].options) == set(workshop.breakdowns[1].values) == expected


def test_a_scale_that_changed_is_pointed_out(read):
    files = two(asking("Score", [3, 4, 5] * 20), asking("Score", [5, 8, 9] * 20))
    assert any("nobody in another" in note and '"9"' in note for note in read(files, WAVES).notes)


def test_a_reworded_heading_still_gives_groups_and_breakdowns(read):
    spring = [["What is your role?", "Your gender", "Why?"], ["Pilot", "Man", "Cost"]]
    autumn = [["What is your current role?", "2. Gender", "Why?"], ["Cook", "Woman", "Fog"]]
    settings = WAVES + "group_by: What is your role?\nbreakdowns: [Your gender]"
    later = read(two(spring, autumn), settings).responses[1]
    assert later.traits == (("Cook",), ("Woman",), ("Autumn",))


@pytest.mark.parametrize(
    ("headings", "spring", "autumn", "settings", "people"),
    [
        ("Respondent ID", "R_8f3k2m9q0x7 R_8f3k2m9q1x7", "R_8f3k2m9q1x7 R_zzzz2m9q1x7", "", 3),
        ("Email", "a@example.org b@example.org", "B@example.org c@example.org", "", 3),
        ("participant", "P1 P2", "P2 P3", "", 3),
        ("participant", "40412 40977", "40977 41200", "", 3),
        ("ID", "1 2", "1 2", "", 4),
        ("participant", "1 2", "1 2", "", 4),
        ("participant", "1 2", "1 2", "panel: true", 2),
        ("ID", "1 2", "2 3", "panel: true", 3),
        ("participant,Email", "1,a@x.org 2,b@x.org", "1,b@x.org 2,c@x.org", "", 3),
    ],
)
def test_who_answered_again(read, headings, spring, autumn, settings, people):
    def export(ids):
        return "\n".join([f"{headings},Why?", *map(",".join, zip(ids.split(), VIEWS, strict=True))])

    workshop = read(two(export(spring), export(autumn)), WAVES + settings)
    authors = [response.participant for response in workshop.responses]
    assert (len(set(authors)), len(workshop.participants)) == (people, 4)
    assert people != 3 or authors[1] == authors[2]


def test_a_rating_holds_in_its_own_wave_and_a_trait_in_both(read):
    spring = "participant,Gender,How is it?,Why?\nP1,Man,Good,Cost\nP2,Woman,Poor,Ice"
    settings = WAVES + "breakdowns: [Gender, How is it?]"
    later = read(two(spring, "participant,Why?\nP1,Fog"), settings).responses[-1]
    assert later.traits == ((), ("Man",), (), ("Autumn",))
