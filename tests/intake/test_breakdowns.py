"""Groups and other breakdowns: where they come from, and what their values are."""

import random
from collections import Counter

import pytest

from reportgen.records.workshop import Breakdown


def form(**columns):
    rows = zip(*columns.values(), strict=True)
    return [["ID", *columns, "Why?"], *([n, *row, f"Reason {n}"] for n, row in enumerate(rows, 1))]


def values(workshop, place=1):
    return [response.traits[place] for response in workshop.responses]


def test_the_groups_come_first_even_where_there_are_none(read):
    workshop = read("text\nCost")
    assert workshop.breakdowns == (Breakdown(None, ()),)
    assert workshop.responses[0].traits == ((),)


def test_a_held_column_a_closed_question_and_the_roster(read):
    rows = [["participant", "Group", "Gender", "How is the ferry?", "Why?"]]
    rows += [["a", "X", "Woman", "Good", "Cost"], ["b", "Y", "man", "Poor", "Fog"]]
    rows += [["c", "X", "", "Good", "Ice"]]
    files = {"a.csv": rows, "b.csv": "participant,text\nb,Noise\nz,Bins"}
    files["people.csv"] = "participant,Ward\na,North\nb,South\nd,East"
    settings = "participants: responses/people.csv\nbreakdowns: [gender, How is the ferry, Ward]"
    workshop = read(files, settings)
    ferry = workshop.questions[0]
    assert "Gender" not in [question.text for question in workshop.questions]
    assert workshop.breakdowns == (
        Breakdown(None, ("X", "Y")),
        Breakdown("gender", ("man", "Woman")),
        Breakdown("How is the ferry", ("Poor", "Good"), ferry.id, ordered=True),
        Breakdown("Ward", ("North", "South")),
    )
    traits = {response.text: response.traits for response in workshop.responses}
    assert traits["Noise"] == traits["Fog"] == (("Y",), ("man",), ("Poor",), ("South",))
    assert traits["Ice"] == (("X",), (), ("Good",), ())
    assert traits["Bins"] == ((), (), (), ())
    assert workshop.answers[0].traits == traits["Cost"]
    assert [person.id for person in workshop.participants] == ["a", "b", "c", "z"]
    by_id = read(files, f"breakdowns: [{ferry.id}]").breakdowns[1]
    assert (by_id.name, by_id.question) == ("How is the ferry?", ferry.id)


def test_a_question_that_is_held_back_from_a_list(read):
    rows = "question,participant,text\nYour gender?,1,Woman\nWhy?,1,Jobs\nWhy?,2,Fog"
    workshop = read(rows + "\nYour gender?,2,Man", "breakdowns: [Your gender]")
    assert (len(workshop.questions), values(workshop)) == (1, [("Woman",), ("Man",)])


def test_two_files_may_head_it_differently(read):
    files = {"a.csv": form(Sex=["Woman"]), "b.csv": form(Gender=["Man"])}
    workshop = read(files, "breakdowns: [{name: Sex, columns: [Sex, Gender]}]")
    assert values(workshop) == [("Woman",), ("Man",)]


@pytest.mark.parametrize("settings", ["", "groups: [Resident, Trader]"])
@pytest.mark.parametrize("both", ["Resident,Trader", "Trader, Resident", "resident; traders"])
def test_a_person_can_be_in_several_groups(read, settings, both):
    workshop = read(form(Group=["Resident", "Trader", both] * 4), settings)
    assert workshop.groups == ("Resident", "Trader")
    assert values(workshop, 0)[:3] == [("Resident",), ("Trader",), ("Resident", "Trader")]
    assert workshop.responses[2].traits[0][0] == "Resident"


def test_a_comma_inside_a_name_divides_nothing(read):
    names = ["Health", "Health, Safety and Risk", "Parks"]
    assert read(form(Group=names * 2)).groups == tuple(names)


def test_tick_boxes_give_several_values(read):
    boxes = {
        "Your role [Resident]": ["Yes", "No", "Yes"],
        "Your role [Trader]": ["No", "Yes", "Yes"],
    }
    expected = [("Resident",), ("Trader",), ("Resident", "Trader")]
    assert values(read(form(**boxes), "breakdowns: [Your role]")) == expected
    assert values(read(form(**boxes), "group_by: Your role"), 0) == expected


def test_spellings_are_merged_and_different_words_are_not(read):
    typed = ["North-East"] * 6 + ["north east", "NorthEast.", "Notrh East"]
    apart = ["Ireland", "Iceland", "C", "C++", "Ward A", "Ward B", "65", "65+", "1-2", "12"]
    workshop = read(form(Region=typed + apart * 5), "breakdowns: [Region]")
    assert set(workshop.breakdowns[1].values) == {"North-East", *apart}
    assert values(workshop)[:9] == [("North-East",)] * 9


def test_a_typed_gender_is_one_value_however_it_is_put(read):
    workshop = read(form(Gender=["Female", "Female", "woman", "F", "m"]), "breakdowns: [Gender]")
    assert values(workshop) == [("Female",)] * 4 + [("m",)]


@pytest.mark.parametrize(
    ("numbers", "bands"),
    [
        (range(18, 78), "Under 30|30 to 39|40 to 49|50 to 59|60 to 69|70 or more"),
        (range(1958, 2002), "Before 1970|1970 to 1979|1980 to 1989|1990 or later"),
        ([23, 31, 38, 45, 52, 67], "Under 50|50 or more"),
        ([1, 2, 3, 10] * 3, "1|2|3|10"),
    ],
)
def test_numbers_are_banded_at_round_edges(read, numbers, bands):
    (_, age) = read(form(Age=[*numbers, "Prefer not to say"]), "breakdowns: [Age]").breakdowns
    assert (age.values, age.ordered) == (tuple(bands.split("|")), True)


def test_each_number_is_in_the_band_that_names_it(read):
    ages = random.Random(1).choices(range(10, 90), k=200)
    workshop = read(form(Age=ages), "breakdowns: [{name: Age, bands: [65, 18]}]")
    assert values(workshop) == [
        ("Under 18" if age < 18 else "18 to 64" if age < 65 else "65 or more",) for age in ages
    ]


def test_numbered_tables_are_not_banded(read):
    assert len(read(form(Table=[*range(1, 21)] * 2), "group_by: Table").groups) == 20


ROLES = form(Role=["Nurse"] * 8 + ["GP"] * 5 + ["Porter", "Cook", "Prefer not to say"])


@pytest.mark.parametrize(
    ("entry", "sizes"),
    [
        ("Role", {"GP": 5, "Nurse": 8, "Other": 2}),
        ("{name: Role, smallest: 6, other: Rest}", {"Nurse": 8, "Rest": 7}),
        (
            "{name: Role, values: [Nurse, {name: Doctor, aliases: [gp]}], other: Rest}",
            {"Nurse": 8, "Doctor": 5, "Rest": 2},
        ),
    ],
)
def test_small_and_unlisted_values_go_to_a_catch_all(read, entry, sizes):
    workshop = read(ROLES, f"breakdowns: [{entry}]")
    assert workshop.breakdowns[1].values == tuple(sizes)
    assert Counter(value for held in values(workshop) for value in held) == sizes


def test_unlisted_groups_go_to_a_catch_all(read):
    workshop = read(ROLES, "group_by: Role\ngroups: [Nurse]\nother_group: Rest")
    assert Counter(r.traits[0][0] for r in workshop.responses) == {"Nurse": 8, "Rest": 8}


def test_values_are_masked(read):
    rows = form(Name=["Ann Oakes", "Tom Voss"], Team=["Team of Ann Oakes", "Quay"])
    assert read(rows, "breakdowns: [Team]").breakdowns[1].values == ("Quay", "Team of [name]")
    kept = read(rows, "breakdowns: [Team]\nprivacy: {keep: [Ann Oakes]}")
    assert kept.breakdowns[1].values == ("Quay", "Team of Ann Oakes")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("breakdowns: [Rolle]", 'Did you mean "Role"?'),
        ("breakdowns: [ID]", "a value for nearly each person: 16 among 16"),
        ("breakdowns: [{name: Role, values: [Nurse]}]", 'do not include "GP"'),
        ("breakdowns: [{name: Role, bands: [3]}]", "no numbers"),
        ("breakdowns: [Role]\ngroup_by: Role", "already gives the groups"),
        ("breakdowns: [Role, role]", "already names another breakdown"),
        ("breakdowns: ['*']", "names several columns"),
    ],
)
def test_a_breakdown_that_cannot_work_is_refused(refusal, settings, message):
    assert message in refusal(ROLES, settings)


def test_a_watch_keeps_the_place_of_a_breakdown_that_is_yet_to_come(read):
    workshop = read(ROLES, "breakdowns: [Age, Role]", keep_going=True)
    assert workshop.responses[0].traits == ((), (), ("Nurse",))
