import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

HEADER = ["ID", "Start time", "Email", "What would you change?"]
SENTENCES = [[f"We need {thing} down by the quay"] for thing in ("bins", "lights", "seats", "taps")]


def form(*answers, day=2):
    rows = [[n, f"2026-01-0{day} 10:{n:02}:07", "anonymous", a] for n, a in enumerate(answers, 1)]
    return [HEADER, *rows]


def texts(workshop):
    return sorted(response.text for response in workshop.responses)


def test_a_later_download_replaces_an_edited_answer(read):
    early = {"Form(1-2).xlsx": form("Cost", "Bins")}
    workshop = read(early | {"Form(1-10).xlsx": form("Cost", "More bins", "Cost")})
    assert texts(workshop) == ["Cost", "Cost", "More bins"]
    assert [account.duplicate for account in workshop.account] == [2, 0]
    assert [r.id for r in read(early).responses] == [r.id for r in workshop.responses[:2]]


def test_the_newest_is_judged_by_content_not_name(read):
    assert texts(read({"a.csv": form("Fees", "Bins"), "z.csv": form("Cost")})) == ["Bins", "Fees"]


def test_ids_that_restart_identify_nobody(read):
    workshop = read({"Form(1-2).csv": form("Cost", "Bins"), "Form(1-1).csv": form("Cost", day=3)})
    assert len({response.participant for response in workshop.responses}) == 3
    assert not any("overlap" in note for note in workshop.notes)


def test_an_edit_that_moves_the_timestamp_is_known_by_its_place(read):
    old = [row[1::2] for row in form("Cost", "Bins", "Seats")]
    new = [old[0], old[1], ["2026-01-03 09:00:01", "Lights"], old[3]]
    assert texts(read({"export.csv": old, "export (1).csv": new})) == ["Cost", "Lights", "Seats"]


def test_downloads_with_no_ids(read):
    old, new = [["text"], ["Cost"], ["Cost"]], [["text"], ["Cost"], ["Cost"], ["Cost"]]
    workshop = read({"export.csv": old, "export (1).csv": new})
    assert (len(workshop.responses), len(workshop.questions)) == (3, 1)
    renamed = read({"monday.csv": [["text"], *SENTENCES[:2]], "final.csv": [["text"], *SENTENCES]})
    assert (len(renamed.responses), len(renamed.questions)) == (4, 1)


@pytest.mark.parametrize(
    ("setting", "count", "doubt"),
    [("", 3, True), ("overlap: true", 2, False), ("overlap: false", 3, False)],
)
def test_doubt_keeps_both_and_names_the_setting(read, setting, count, doubt):
    workshop = read({"room1.csv": "Why?\nCost", "room2.csv": "Why?\nCost\nNoise"}, setting)
    assert len(workshop.responses) == count
    assert any("`overlap: true`" in note for note in workshop.notes) == doubt


def test_the_same_word_in_the_same_minute_is_two_people(read):
    files = {f"export ({n}).csv": f"time,text\n2026-01-02 10:00:0{n},Cost" for n in (1, 2)}
    assert texts(read(files)) == ["Cost", "Cost"]


def test_answers_to_a_question_that_was_later_deleted_are_kept(read):
    old = [[*row, extra] for row, extra in zip(form("Cost"), ("Why?", "Jobs"), strict=True)]
    workshop = read({"a.csv": old, "b.csv": form("Cost", "Bins")})
    assert texts(workshop) == ["Bins", "Cost", "Jobs"]
    assert len({response.participant for response in workshop.responses}) == 2


def test_a_reworded_question_is_counted_once(read):
    new = [[*HEADER[:3], "What should change?"], *form("Cost", "Bins")[1:]]
    workshop = read({"a.csv": form("Cost"), "b.csv": new})
    assert [question.text for question in workshop.questions] == ["What should change?"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["Cost", "Bins", ""]), min_size=1, max_size=7), st.data())
def test_any_downloads_count_as_the_last_alone(read, answers, data):
    keep = data.draw(st.sampled_from([slice(None), slice(1, None), slice(3, None)]))
    rows = [row[keep] for row in form("Noise", *answers)]
    sizes = data.draw(st.lists(st.integers(2, len(rows)), max_size=3))
    files = {f"export ({n}).csv": rows[:size] for n, size in enumerate([len(rows), *sizes])}
    assert texts(read(files)) == sorted(filter(None, ["Noise", *answers]))


def test_one_repeated_sentence_does_not_make_two_days_one(read):
    first = [["Ann", "The steps are far too steep"], ["Tom", "Cost"], ["Li", "Bins"]]
    second = [first[0], ["Tom", "Noise"], ["Li", "Gulls"]]
    workshop = read(
        {"day1.csv": [["Name", "Why?"], *first], "day2.csv": [["Name", "Why?"], *second]}
    )
    assert [response.text for response in workshop.responses] == [t for _, t in first + second]
    assert "overlap: true" in workshop.notes[0]


def test_the_same_ids_in_a_later_round_are_new_responses(read):
    def round_(month, *answers):
        rows = [[f"R_abcdefg{n}", f"2026-{month}-02 10:0{n}:07", a] for n, a in enumerate(answers)]
        return [["Respondent ID", "Timestamp", "Why?"], *rows]

    workshop = read({"a.csv": round_("03", "Cost", "Bins"), "b.csv": round_("10", "Cost", "Gulls")})
    assert texts(workshop) == ["Bins", "Cost", "Cost", "Gulls"]


def test_the_same_ids_with_no_times_are_edits_only_among_unchanged_rows(read):
    def download(*answers):
        return [["Response ID", "Why?"], *([f"R_abcdefg{n}", a] for n, a in enumerate(answers))]

    first = {"a.csv": download("Cost", "Bins")}
    assert texts(read(first | {"b.csv": download("Cost", "Taps", "Ice")})) == [
        "Cost",
        "Ice",
        "Taps",
    ]
    rounds = read(first | {"b.csv": download("Gulls", "Taps")})
    assert len(rounds.responses) == 4
    assert "overlap: true" in rounds.notes[0]


@pytest.mark.parametrize(
    ("name", "answers", "kept"),
    [("new.csv", ["Cost", "", "Taps", "Ice"], 3), ("Form (1).csv", ["Cost", "", "Taps"], 2)],
)
def test_an_answer_cleared_in_a_newer_download_stays_out(read, name, answers, kept):
    workshop = read({"Form.csv": form("Cost", "Secret", "Taps"), name: form(*answers)})
    assert "Secret" not in texts(workshop)
    assert (len(workshop.responses), sum(a.excluded for a in workshop.account)) == (kept, 1)
    assert any("cleared in a newer download: 1" in note for note in workshop.notes)


def test_a_row_is_deleted_only_within_the_span_of_the_newer_download(read):
    old = form("Early", "Cost", "Secret", "Taps")
    new = [row for row in form("", "Cost", "", "Taps", "Ice") if row[-1]]
    workshop = read({"old.csv": old, "new.csv": new})
    assert texts(workshop) == ["Cost", "Early", "Ice", "Taps"]
    assert any("deleted from a newer download: 1" in note for note in workshop.notes)


def test_a_filtered_download_deletes_nothing(read):
    whole = form("Cost", "Bins", "Taps", "Ice", "Gulls", "Noise")
    workshop = read({"all.csv": whole[:-1], "some.csv": [whole[0], whole[1], whole[-1]]})
    assert len(workshop.responses) == 6


def test_two_declared_questions_never_repeat_each_other(read):
    def rows(question):
        said = [[f"P{n}", question, f"We need {n} more seats on the quay"] for n in range(6)]
        return [["participant", "question", "text"], *said]

    listed = "sessions: [{title: S, questions: [{id: q1, text: Now}, {id: q2, text: Later}]}]"
    workshop = read({"a.csv": rows("q1"), "b.csv": rows("q2")}, listed)
    assert sorted(r.question for r in workshop.responses) == ["q1"] * 6 + ["q2"] * 6
