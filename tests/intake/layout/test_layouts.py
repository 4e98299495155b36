"""Small exports, laid out as each tool lays them out."""

import json
import zipfile
from datetime import datetime
from io import BytesIO
from pathlib import Path

import pytest

WORKBOOKS = Path(__file__).parent / "workbooks"  # made with xlwt, pyxlsbwriter and msoffcrypto


def questions(workshop):
    return [(question.text, question.kind) for question in workshop.questions]


def texts(workshop):
    return [response.text for response in workshop.responses]


def test_a_text_column_alone_takes_the_projects_title(read):
    workshop = read({"jane's notes.csv": "text,label\nCost,a\nCost,b\n,b\n007,a\n"})
    assert questions(workshop) == [("Harbour", "open")]
    assert [(r.row, r.text, r.participant) for r in workshop.responses] == [
        (2, "Cost", None),
        (3, "Cost", None),
        (5, "007", None),
    ]
    assert workshop.account[0].blank == 1
    assert '"label"' in workshop.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        'text,group\n"Café, 1,2,3",NA\nCost,None\n',
        "Text ;GROUP\r\nCafé, 1,2,3;NA\r\n\r\nCost;None\r\n;\r\n".encode("cp1252"),
        "text\tgroup\nCafé, 1,2,3\tNA\nCost\tNone\n".encode("utf-16"),
        '\ufeffsep=,\ngroup, comment\nNA, "Café, 1,2,3"\nNone, Cost',
        "Survey, March\n\ntext;group\nCafé, 1,2,3;NA\ntext;group\nCost;None\n",
        '```csv\ntext,group\n"Café, 1,2,3",NA\nCost,None\n```\n',
    ],
)
def test_delimited_files_as_people_save_them(read, content):
    found = [(r.text, *r.traits[0]) for r in read(content).responses]
    assert found == [("Café, 1,2,3", "NA"), ("Cost", "None")]


def test_one_column_keeps_unquoted_commas(read):
    assert texts(read("text\nCost, time\nBuses, bikes\n")) == ["Cost, time", "Buses, bikes"]
    assert texts(read("My survey\n\ntext\nCost\n")) == ["Cost"]
    assert texts(read("text\nCost\n\nFeedback\nNoise\n")) == ["Cost", "Feedback", "Noise"]


def test_text_that_is_not_quoted_as_csv_would_have_it(read):
    assert texts(read('text\tgroup\n"Hello" she said\tA\n')) == ['"Hello" she said']
    assert texts(read("What, if anything, should change?\nTime, mostly\n")) == ["Time, mostly"]


BUSES, STEPS = "More buses in the evening", "The steps are too steep"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Cost\nNoise\n", ["Cost", "Noise"]),
        (f"Cost\n{BUSES}\n{STEPS}\n", ["Cost", BUSES, STEPS]),
        (f"How about trams?\n{BUSES}\n", ["How about trams?", BUSES]),
        (f"What I want is a tram\n{BUSES}\n", ["What I want is a tram", BUSES]),
        (f"{BUSES}\n{STEPS}\n", [BUSES, STEPS]),
        (f"It is dear, and full\n{BUSES}\n{STEPS}\n", ["It is dear, and full", BUSES, STEPS]),
        ("Ann Oakes,ann@example.org,Cost\n", ["Cost"]),
        (f"P1,Why no trams?\nP2,{STEPS}\n", ["Why no trams?", STEPS]),
        (f"1,2026-03-14 10:00:01,{BUSES}\n2,2026-03-14 10:00:09,{STEPS}\n", [BUSES, STEPS]),
        (f"Ann Oakes,{BUSES}\nTom Voss,{STEPS}\nLi Wei,Cost\n", [BUSES, STEPS, "Cost"]),
    ],
)
def test_a_file_with_no_header_keeps_its_first_response(read, content, expected):
    workshop = read(content)
    assert (questions(workshop), texts(workshop)) == ([("Harbour", "open")], expected)
    assert "header_row: 1" in workshop.notes[0]


@pytest.mark.parametrize(
    "heading", ["Your view", "Barriers to reaching the quay", "Tell us about the last visit", "Q1"]
)
def test_a_heading_need_not_be_a_question(read, heading):
    workshop = read([[heading], [BUSES], [STEPS]])
    assert (questions(workshop), texts(workshop)) == ([(heading, "open")], [BUSES, STEPS])


def test_the_project_file_settles_the_first_row(read):
    content = f"Cars should leave the quay.\n{BUSES}\n"
    declared = "sessions: [{title: S, questions: [{text: Cars should leave the quay.}]}]"
    for settings in (declared, "exports: [{file: a.csv, header_row: 1}]"):
        assert texts(read(content, settings)) == [BUSES]
    assert texts(read("Why?\nCost\n", "exports: [{file: a.csv, header_row: 0}]"))[0] == "Why?"


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Parking\n2,Buses\n3,A gap of 6"\n4,Bins\n',
        'group;text\nResidents;"Parking\nTraders;Buses"\nTraders;Bins\n',
        'text,time\n"Parking,2026-03-14\nA gap of 6",2026-03-15\n',
    ],
)
def test_two_stray_quotes_do_not_merge_rows(refusal, content):
    assert "a.csv, row 2: A quotation mark" in refusal(content)


@pytest.mark.parametrize("text", ["Fix:\n1, bins\n2, steps", "It costs\n1,000", "red\nblue,green"])
def test_a_response_of_several_lines_is_not_taken_for_rows(read, text):
    assert texts(read([["id", "text"], [1, text], [2, "Bins"]])) == [text, "Bins"]


@pytest.mark.parametrize("name", ["responses.xls", "responses.xlsb", "responses.xlsm"])
def test_other_excel_formats(read, refusal, name):
    data = (WORKBOOKS / name).read_bytes()
    assert [(r.time, *r.traits[0], r.text) for r in read({name: data}).responses] == [
        ("2026-03-14T10:05:07", "Café owners", "007"),
        ("2026-03-14T10:06:08", "Residents", "42"),
        ("2026-03-14T10:07:09", "Residents", "More buses\n更多"),
    ]
    assert "cut short" in refusal({name: data[:1500]})


def test_an_encrypted_workbook(refusal):
    message = refusal({"a.xlsx": (WORKBOOKS / "encrypted.xlsx").read_bytes()})
    assert "a.xlsx: The workbook is encrypted." in message


@pytest.mark.parametrize(
    "headings", [("Pros", "Comments"), ("Feedback - Day 1", "Dress code"), ("Speaker", "progress")]
)
def test_answers_under_headings_that_look_like_bookkeeping(read, headings):
    workshop = read([["ID", *headings], [1, BUSES, STEPS], [2, STEPS, BUSES]])
    assert questions(workshop) == [(heading, "open") for heading in headings]


@pytest.mark.parametrize(
    "chat",
    [
        "Chat\nTuesday\nRoom 2\n15:01:39 From Ann Oakes to Everyone:\n\tAsk Voss\n"
        "15:01:50 From Tom Voss to All panelists:\n\tSecret\n"
        "15:02:00 From Tom Voss to Everyone: Cost",
        "15:01:39 Von Ann Oakes an Alle: Ask Voss\n15:01:50 Von Tom Voss an Ann Oakes: Secret\n"
        "15:02:00 Von Tom Voss an Alle: Cost",
        "Ann Oakes: Ask Voss\nTom Voss: Cost",
        "[15:01] Ann Oakes: Ask Voss\n[15:02] Tom Voss: Cost",
    ],
)
def test_chats_hide_speakers_and_private_messages(read, chat):
    shown = [r.masked for r in read({"a.txt": chat}).responses if r.status != "excluded"]
    assert shown == ["Ask [name]", "Cost"]


def test_a_label_before_a_colon_is_no_speaker(read):
    lines = ["Parking: too dear", "Bus Station: too far"]
    assert texts(read({"a.txt": "\n".join(lines)})) == lines


def test_qualtrics(read):
    tags = ["StartDate", "IPAddress", "ResponseId", "RecipientLastName", "Q1", "Q2", "Q2_4_TEXT"]
    wording = ["Start Date", "IP Address", "Response ID", "Recipient Last Name", "What\nnext?"]
    wording += ["Travel? - Selected Choice", "Travel? - Other - Text"]
    rows = [
        ["2026-01-02 10:00:01", "10.0.0.1", "R_1aaaaaaa", "Okoro", "Ask Okoro", "Bus", ""],
        ["2026-01-02 10:00:02", "10.0.0.2", "R_2aaaaaaa", "Diaz", "Dredge", "Other", "Kayak"],
    ]
    imports = [json.dumps({"ImportId": tag}) for tag in tags]
    for header in ([tags, wording, imports], [tags, wording]):
        workshop = read(header + rows)
        assert questions(workshop) == [
            ("What next?", "open"),
            ("Travel?", "choice"),
        ]
        assert [r.masked for r in workshop.responses] == ["Ask [name]", "Dredge"]


def test_surveymonkey(read):
    workshop = read(
        [
            ["Respondent ID", "Start Date", "How do you travel?", "", "", "Why?"],
            ["", "", "Bus", "Car", "Other (please specify)", "Open-Ended Response"],
            ["11", "12/30/2021 03:37:11 PM", "Bus", "Car", "", "Speed"],
            ["12", "01/06/2022 12:31:33 AM", "", "", "Horse", ""],
        ]
    )
    assert workshop.questions[0].options == ("Bus", "Car", "Other")
    assert [answer.options for answer in workshop.answers] == [("Bus", "Car"), ("Other",)]
    assert [(r.text, r.time) for r in workshop.responses] == [
        ("Speed", "2021-12-30T15:37:11"),
    ]


def test_limesurvey(read):
    header = ["Response ID", "Date submitted", "Last page", "Use?\xa0 [Quay]", "Use?\xa0 [Park]"]
    workshop = read(
        [
            [*header, "Rate [Quay]", "Rate [Park]"],
            ["1", "2026-01-02 10:00:01", "1", "Yes", "No", "Good", "Poor"],
            ["2", "2026-01-02 10:00:02", "1", "N/A", "N/A", "Poor", "N/A"],
        ]
    )
    assert questions(workshop) == [
        ("Use?", "multi"),
        ("Rate [Quay]", "rating"),
        ("Rate [Park]", "rating"),
    ]
    assert [a.options for a in workshop.answers] == [("Quay",), ("Good",), ("Poor",), ("Poor",)]


def test_typeform_repeats_headings(read):
    workshop = read(
        [
            ["#", "Why?", "Bus", "Car", "Why?", "Submit Date (UTC)", "Network ID"],
            ["a1b2c3d4e5", "Cost", "Bus", "", "Rain", "2026-01-02 10:00:01", "9f8e7d6c5b"],
            ["f1b2c3d4e5", "Time", "Bus", "Car", "", "2026-01-02 10:00:02", "1f8e7d6c5b"],
        ]
    )
    assert questions(workshop) == [
        ("Why?", "open"),
        ("Which of these apply: Bus, Car?", "multi"),
        ("Why? (2)", "open"),
    ]


def test_alchemer_boxes_are_one_question(read):
    workshop = read(
        [["Status", "Idea #1:What next?", "Idea #2:What next?"], ["Partial", "A1", "B"]]
    )
    assert questions(workshop) == [("What next?", "open")]
    assert len({response.participant for response in workshop.responses}) == 1


def test_mentimeter_summary_sheet_is_not_read(read):
    day = datetime(2026, 1, 2)
    voters = [["Note: there are more sheets"], ["Each session has one"]]
    voters += [["Date", "Session", "Voter", "One word?"], [day, 1, 1, "Calm"], [day, 1, 2, "Busy"]]
    summary = [["Question 1"], ["Date", day], ["Session", 1], ["Type", "wordcloud"]]
    summary += [["Question", "One word?"], [], ["Responses"], ["Calm"], ["Busy"]]
    workshop = read({"m.xlsx": {"Voters": voters, "Session 1": summary}})
    assert texts(workshop) == ["Calm", "Busy"]
    assert any('"Session 1"' in note for note in workshop.notes)


def test_a_sheet_a_group(read):
    sheets = {
        "Notes": [["Typed up on Monday"]],
        "Traders": [["Why?"], [7]],
        "Locals": [["Why?"], ["B"]],
    }
    workshop = read({"a.xlsx": sheets}, "groups: [{name: Traders}, {name: Locals}]")
    assert [(r.text, *r.traits[0]) for r in workshop.responses] == [
        ("7", "Traders"),
        ("B", "Locals"),
    ]


def test_opendocument(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(t)}</table:table-row>" for t in ("text", "007"))
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    assert texts(read({"a.ods": data.getvalue()})) == ["007"]


def test_boxes_for_comments_and_questions_are_questions(read):
    header = ["Timestamp", "What worked?", "Comments", "Questions"]
    workshop = read([header, ["1/30/2026 9:50:30", "Pace", "Thanks", "When next"]])
    assert texts(workshop) == ["Pace", "Thanks", "When next"]


def test_questions_written_once_above_their_rows(read):
    workshop = read("question,what was said\nWhy?,Cost\n,Noise\nHow?,Buses\n")
    names = {question.id: question.text for question in workshop.questions}
    assert [names[r.question] for r in workshop.responses] == ["Why?", "Why?", "How?"]


@pytest.mark.parametrize(
    "content",
    [
        '[{"text": 1.10, "group": "A"}, {"text": "Cost", "group": "B"}]',
        '{"text": "1.10", "group": "A"}\n\n{"text": "Cost", "group": "B"}\n',
        '{"count": 2, "data": [{"text": "1.10", "group": "A"}, {"text": "Cost", "group": "B"}]}',
        '[{"group": "A", "answers": [{"text": "1.10"}]}, {"group": "B", "answers": ["Cost"]}]',
        '{"text": ["1.10", "Cost"], "group": ["A", "B"]}',
    ],
)
def test_json(read, content):
    found = [(r.text, *r.traits[0]) for r in read({"a.json": content}).responses]
    assert found == [("1.10", "A"), ("Cost", "B")]


def test_zoom_chat(read):
    chat = (
        "15:01:39 From Ann Oakes to Everyone:\n\tMore buses\n\tat night\n"
        "15:01:50 From Raj Patel to Ann Oakes(Direct Message):\n\tSecret\n"
        '15:02:00 From Raj Patel to Everyone:\n\tReacted to "More buses" with 👍\n'
        '15:02:10 From Raj Patel to Everyone:\n\tReplying to "More buses"\n\t\n\tann is right\n'
    )
    workshop = read({"chat.txt": chat})
    shown = [(r.participant, r.masked) for r in workshop.responses if r.status != "excluded"]
    assert shown == [("Ann Oakes", "More buses\nat night"), ("Raj Patel", "[name] is right")]
    assert workshop.account[0].excluded == 2
    recorded = read({"chat.txt": "00:21:14\tAnn Oakes:\tNote: cost\n00:21:20\tRaj:\tNoise\n"})
    assert texts(recorded) == ["Note: cost", "Noise"]


TRANSCRIPT = """1.1 Citations Submitted by 19 (2011-03-24 22:14:55) 1.2 Funding of
2.5 million for 9 years
Submitted by 9 (2011-03-24 22:15:41)
- ◊ 2.1 It depends
  Submitted by 9 (2011-03-24 22:16:04)
"""
SESSIONS = """sessions:
  - {title: Morning, questions: [{id: a, text: First}]}
  - {title: Later, questions: [{id: b, text: Value}, {id: c, text: Limits}]}
"""


def test_transcript_items_answer_their_sessions_questions(read, refusal):
    workshop = read({"session 2.txt": TRANSCRIPT}, SESSIONS)
    assert [(r.question, r.participant, r.masked) for r in workshop.responses] == [
        ("b", "19", "Citations"),
        ("b", "9", "Funding of\n2.5 million for 9 years"),
        ("c", "9", "It depends"),
    ]
    assert [question.id for question in workshop.questions] == ["a", "b", "c"]
    assert "`session`" in refusal({"t.txt": TRANSCRIPT}, SESSIONS)
    assert [q.text for q in read({"t.txt": TRANSCRIPT}).questions] == ["Question 1", "Question 2"]


def test_plain_text_lists(read):
    assert texts(read({"a.txt": "- Cost\n- Noise\n"})) == ["Cost", "Noise"]
    assert texts(read({"a.txt": "Cost\nis high\n\nNoise\n"})) == ["Cost\nis high", "Noise"]


def test_a_folder_of_documents_is_one_question(read):
    files = {"papers/a.txt": "One.\n\nTwo.", "papers/b.md": "---\nauthor: Ann\n---\n# Three\n"}
    workshop = read(files)
    assert texts(workshop) == ["One.\n\nTwo.", "Three"]
    assert questions(workshop) == [("Harbour", "open")]


def test_litter_is_ignored_and_other_files_are_named(read):
    litter = ["~$a.xlsx", ".~lock.a.csv#", "b.csv.crdownload", "b.part", "b.tmp", ".git/c.csv"]
    workshop = read({"a.csv": "text\nCost", "b.odt": "x", **dict.fromkeys(litter, "text\nNo")})
    assert texts(workshop) == ["Cost"]
    assert workshop.notes[0].startswith('Files not read: "b.odt".')


@pytest.mark.parametrize("spoken", ["Quillon Varrowmere: {}", "<v Quillon Varrowmere>{}</v>"])
def test_meeting_captions_keep_their_speakers_out_of_the_text(read, spoken):
    texts = ["The buses are late", "Parking costs too much"]
    cues = [
        f"{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{spoken.format(text)}\n"
        for n, text in enumerate(texts, 1)
    ]
    workshop = read({"meeting.txt": "WEBVTT\n\n" + "\n".join(cues)})
    assert [response.masked for response in workshop.responses] == [" ".join(texts)]


def test_a_banner_above_known_headings_is_a_title(read):
    rows = [["Why?", f"P{n}", "AB"[n % 2], f"The bus is late {n} times", n] for n in range(6)]
    header = [
        ["Details", "", "", "", "Values"],
        ["question", "participant", "group", "text", "upvotes"],
    ]
    assert read(header + rows).groups == ("A", "B")


def test_a_quiz_grid_takes_its_wording_from_its_points(read):
    asked, rows = "How well do you know each tool?", ["Lathe", "Kiln"]
    header = ["ID", "Completion time", f"Points - {asked}"]
    header += [heading for row in rows for heading in (row, f"Points - {row}")]
    body = [
        [n, "2026-01-02 10:00:01", "", s, "", s, ""] for n, s in enumerate(["Novice", "Expert"] * 4)
    ]
    assert [(q.grid, q.row_label) for q in read([header, *body]).questions] == [
        (asked, r) for r in rows
    ]


def test_questions_nested_in_each_person_are_columns(read):
    def person(n):
        given = {"Do you use the ferry?": "Yes", "What should change?": f"We need {n} more buses"}
        asked = [{"label": q, "replies": [{"id": "1", "value": a}]} for q, a in given.items()]
        return {"id": f"p{n}", "items": asked}

    workshop = read({"a.json": json.dumps(list(map(person, range(4))))})
    assert questions(workshop) == [
        ("Do you use the ferry?", "choice"),
        ("What should change?", "open"),
    ]
    assert len(workshop.participants) == 4


def test_a_cell_of_html_is_text_and_a_typed_tag_stays(read):
    cells = ["<p>More buses.</p><p><b>Why:</b>&nbsp;us &amp; them</p>", "Use <b> less"]
    assert texts(read([["text"], *zip(cells)])) == ["More buses.\nWhy: us & them", cells[1]]


def test_saved_captions_are_joined_into_turns(read):
    said = [("Ann Oakes", "The bus"), ("Ann Oakes", "stops at nine."), ("Tom Voss", "Yes.")]
    log = "".join(f"[{who}] 10:00:1{n}\n{text}\n\n" for n, (who, text) in enumerate(said))
    assert texts(read({"a.txt": log})) == ["The bus stops at nine.", "Yes."]
