"""Project settings, groups, ids, exclusions and bad input."""

import pytest

from reportgen.intake import limits

FULL = """
groups: [{name: Residents, aliases: [resident, local]}, {name: Traders}]
participants: responses/participants.csv
sessions:
  - title: Getting around
    questions:
      - {id: q1, text: "What makes the waterfront hard to reach?"}
      - {id: q2, text: "The quay should close to cars.", kind: rating}
      - {id: q3, text: "Unanswered?"}
"""
ROSTER = "participant,name,group\n9,Ann Oakes,LOCAL\nP2,Raj Patel, traders\n"
FORM = [
    ["Timestamp", "What is your job title?", "Where from?", "What would you change?"],
    ["2026-01-02 10:00:01", "Nurse", "North", "Buses"],
    ["2026-01-02 10:00:02", "Baker", "north ", "Fees"],
    ["2026-01-02 10:00:03", "Pilot", "South", "Lights"],
    ["2026-01-02 10:00:04", "Clerk", "", "Bins"],
]


def test_declared_questions_groups_and_roster(read):
    rows = (
        "question,participant,text\nq1,9,Bus 9 says Raj\nQ2,p2,Agree\nq2,9,Disagree\nq1,7,Hills\n"
    )
    workshop = read({"a.csv": rows, "participants.csv": ROSTER}, FULL)
    assert [(q.id, q.kind, q.options) for q in workshop.questions] == [
        ("q1", "open", ()),
        ("q2", "rating", ("Disagree", "Agree")),
        ("q3", "open", ()),
    ]
    assert [(r.masked, *r.traits[0]) for r in workshop.responses] == [
        ("Bus 9 says [name]", "Residents"),
        ("Hills",),
    ]
    assert [(a.participant, *a.traits[0]) for a in workshop.answers] == [
        ("P2", "Traders"),
        ("9", "Residents"),
    ]


def test_an_undeclared_group_is_an_error_with_a_suggestion(refusal):
    message = refusal("text,group\nCost,Traders\nCost,Tradres\n", "groups: [{name: Traders}]")
    assert "a.csv, row 3" in message
    assert 'Did you mean "Traders"?' in message


def test_each_row_of_a_form_is_a_participant_and_traits_stay_out(read):
    workshop = read(FORM, "group_by: where from?")
    assert [q.text for q in workshop.questions] == ["What would you change?"]
    assert [r.traits[0] for r in workshop.responses] == [("North",), ("North",), ("South",), ()]
    assert len({r.participant for r in workshop.responses} - {None}) == 4
    assert read(FORM, 'columns: {"*job title*": open}').questions[0].text == FORM[0][1]


def test_a_closed_question_in_a_list_defines_groups(read):
    rows = "question,participant,text\nSide?,1,For\nWhy?,1,Jobs\nWhy?,2,Noise\nSide?,2,Against\n"
    workshop = read(rows, "group_by: Side?")
    assert [(r.text, *r.traits[0]) for r in workshop.responses] == [
        ("Jobs", "For"),
        ("Noise", "Against"),
    ]
    assert len(workshop.questions) == 1


def test_each_groups_file_may_number_its_own_people(read):
    files = {"a.csv": "participant,text\n1,Cost", "b.csv": "participant,text\n1,Cost"}
    workshop = read(files, "exports: [{file: a.csv, group: A}, {file: b.csv, group: B}]")
    assert len({r.participant for r in workshop.responses}) == 2
    assert len(workshop.questions) == 1


def test_a_file_a_question_shows_no_file_name(read):
    files = {"okoro.csv": "text\nCost", "q1.csv": "text\nHills", "diaz.csv": "text\nNoise"}
    workshop = read(files)
    assert [q.text for q in workshop.questions] == [f"Harbour (part {n})" for n in (1, 2, 3)]
    settings = FULL + "exports: [{file: '*o.csv', question: q3}, {file: diaz.csv, skip: true}]"
    workshop = read(files | {"participants.csv": ROSTER}, settings)
    assert [(r.text, r.question) for r in workshop.responses] == [("Cost", "q3"), ("Hills", "q1")]


def test_a_roster_says_whom_it_cannot_place(read):
    files = {"a.csv": "question,participant,text\nq1,7,Hills", "q3.csv": "text\nCost"}
    notes = read(files | {"participants.csv": ROSTER}, FULL).notes
    assert 'The roster gives no group for these participants: "7".' in notes
    assert any("name no author" in note for note in notes)


def test_aliases_codes_and_sessions(read):
    settings = "sessions: [{title: AM, questions: [{id: x, text: X?, aliases: [Why]}]}]"
    settings += "\ncolumns: {theme: code}"
    workshop = read(
        "session,question,text,theme\nam,why,Cost,Money\nPM,Why not?,Noise,\n", settings
    )
    assert [(r.question == "x", r.code) for r in workshop.responses] == [
        (True, "Money"),
        (False, None),
    ]
    assert [session.title for session in workshop.sessions] == ["AM", "PM"]


@pytest.mark.parametrize("rows", [FORM, [["question", "text"], ["B?", "Cost"], ["B?", "Cost"]]])
def test_ids_outlast_added_rows_and_files(read, rows):
    def ids(workshop):
        return {(r.id, r.question, r.text, r.participant) for r in workshop.responses}

    added = ["2025-12-01 09:00:09", "Vet", "East", "Bins"] if rows is FORM else ["A?", "Cost"]
    later = read({"0.csv": "text\nCost", "a.csv": [rows[0], added, *rows[1:]]})
    assert ids(read(rows)) < ids(later)


def test_exclusions(read, refusal):
    rows = "text,Flag\nCost,ok\nRude,Hidden\nSpam,ok\n"
    spam = read(rows).responses[2].id
    workshop = read(rows, f"exclude: {{responses: [{spam}], where: {{flag: hidden}}}}")
    assert [r.status for r in workshop.responses] == ["analysed", "excluded", "excluded"]
    assert 'Did you mean "Flag"?' in refusal(rows, "exclude: {where: {Flags: hidden}}")
    assert '"r123"' in refusal(rows, "exclude: {responses: [r123]}")


def test_dates_in_doubt_are_left_out(read):
    rows = "text,time\nCost,03/04/2026 10:00\n"
    assert read(rows).responses[0].time is None
    assert "day-first" in read(rows).notes[0]
    assert read(rows, "dates: day-first").responses[0].time == "2026-04-03T10:00:00"
    assert read(rows + "Fees,03/14/2026 9:00\n").responses[0].time == "2026-03-04T10:00:00"


@pytest.mark.parametrize(
    ("written", "offset"),
    [
        ("2026/02/06 2:54:00 PM GMT+1", "+01:00"),
        ("2026-02-06T14:54:00.5Z", "+00:00"),
        ("2026-02-06 14:54:00 -0330", "-03:30"),
        ("2026-02-06T14:54:00.123+05:45", "+05:45"),
        ("6 Feb 2026 14:54", ""),
        ("1770389640", ""),
    ],
)
def test_times(read, written, offset):
    (response,) = read([["text", "time"], ["Cost", written]]).responses
    assert response.time == f"2026-02-06T14:54:00{offset}"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", 'text,group\nCost,A\n"Open,A\nNoise,B\n', "a.csv, row 3: A quotation mark"),
        ("a.csv", "text,group\nCost, time,A\n", "a.csv, row 2: The row has 3 cells"),
        ("a.csv", "text\n" + "x" * 100_001, "a.csv, row 2: A response has 100,001"),
        ("a.csv", "question,group\nq1,A\nq1,B\n", "none of responses"),
        ("a.csv", "", "a.csv: It holds no responses"),
        ("a.xlsx", b"PK\x03\x04 cut short", "a.xlsx: It is not a whole workbook"),
        ("a.json", '[{"text": "a"},\n{"text"', "a.json, line 2"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_bad_input(refusal, name, content, expected):
    assert expected in refusal({name: content})


def test_a_workbook_is_measured_unpacked(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 20_000)
    assert "Unpacked" in refusal({"a.xlsx": [["text"], ["x" * 30_000]]})


def test_a_watch_goes_on_without_a_bad_export(read):
    workshop = read({"a.csv": 'text\n"Open', "b.csv": "text\nCost"}, keep_going=True)
    assert [problem.file for problem in workshop.skipped] == ["a.csv"]
    assert [response.text for response in workshop.responses] == ["Cost"]
    empty = read({}, keep_going=True)
    assert empty.responses == empty.questions == empty.skipped == ()
