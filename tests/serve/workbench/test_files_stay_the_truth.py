"""The workbench's server, with no browser: what it shows is what the files hold."""

import base64
import http.client
import json
import random
import threading
from contextlib import suppress

import reportgen
from reportgen.output.result_tables import result_tables
from reportgen.pipeline import prepare
from reportgen.project.codebook import load_codebook
from reportgen.project.loading import load_project

COLUMNS = ("topics", "workshop_topics")


def shown(everything):
    """Each facet of each response, as the page holds it."""
    gone = set(everything["excluded"])
    return {
        (name, facet): sorted(values) if facet == "key_points" else values
        for facet, rows in everything["rows"].items()
        for name, values, _ in rows
        if name not in gone
    }


def built(results):
    found = {}
    for row in result_tables(results)["responses"]:
        if row["status"] == "analysed":
            tone = "mixed" if row["mixed"] and row["tone"] == "neutral" else row["tone"]
            found |= {(row["id"], facet): list(row[facet]) for facet in COLUMNS}
            found |= {(row["id"], "key_points"): sorted(row["key_points"])}
            found |= {(row["id"], "tone"): [tone]}
            found |= {(row["id"], "side"): [row["stance"]]} if row["stance"] else {}
    return found


def edit_at_random(call, draw):
    now = call("everything")
    values = shown(now)
    response = draw.choice([r for r in now["responses"] if r["id"] not in now["excluded"]])
    name, question = response["id"], response["question"]
    topics = [t["id"] for t in now["topics"] if question in t["scopes"] and not t["hide"]]
    whole = [t["id"] for t in now["topics"] if "" in t["scopes"]]
    points = [p for p in now["key_points"] if p["question"] == question and not p["hide"]]
    alike = [p["id"] for p in points if p["side"] == points[0]["side"]]

    def assign(facet, its, **more):
        return lambda: call("assign", facet=facet, values={name: its}, message="Done.", **more)

    edits = [
        assign("topics", draw.sample(topics, min(len(topics), draw.randrange(3)))),
        assign("topics", [""], new=f"New {draw.random()}"),
        assign("workshop_topics", [draw.choice(whole)]),
        assign("key_points", [point["id"] for point in draw.sample(points, bool(points))]),
        assign("tone", [draw.choice(["positive", "neutral", "mixed", "negative"])]),
        lambda: call("exclude", responses=[name]),
    ]
    if (name, "side") in values:
        edits += [assign("side", [draw.choice(["agree", "disagree", "unclear"])])] * 2
    if len(topics) > 2:
        one, other = draw.sample(topics, 2)
        edits += [
            lambda: call("merge", facet="topics", question=question, id=one, into=other),
            lambda: call("change_topic", id=one, hide=True),
            lambda: call("change_topic", id=one, label=f"a: # {draw.random()}"),
        ]
    if len(alike) > 1:
        edits += [
            lambda: call("merge", facet="key_points", question=question, id=alike[0], into=alike[1])
        ]
    draw.choice(edits)()


def test_a_build_gives_what_the_page_shows_and_new_responses_change_none_of_it(
    example, harbour_copy, serve, connect
):
    draw = random.Random(1)
    with serve(harbour_copy) as url:
        call = connect(url)
        start = shown(call("everything"))
        assert start == built(example.results)
        assert not (harbour_copy / "topics.yaml").exists()  # to look changes nothing
        for _ in range(80):
            edit_at_random(call, draw)
        edited = shown(call("everything"))
        for _ in range(80):
            call("undo")
        assert shown(call("everything")) == start != edited
        for _ in range(80):
            call("redo")
    assert built(prepare(harbour_copy).results) == edited

    with (harbour_copy / "responses" / "session-1.csv").open("a", encoding="utf-8") as file:
        for n, text in enumerate(["There are no buses on a Sunday", "Parking costs too much"]):
            file.write(f"q2,P02,2026-05-14 10:00:0{n},{text}\n")
    grown = built(prepare(harbour_copy).results)
    assert len(grown) == len(edited) + 2 * 4
    assert all(grown[key] == its for key, its in edited.items() if key[1] != "key_points")
    assert all({*grown[key]} >= {*its} for key, its in edited.items())


def test_hand_edits_and_other_tabs_are_never_overwritten(town, serve, connect):
    with serve(town) as url:
        one, other = connect(url), connect(url)
        topic = one("everything")["topics"][0]["id"]
        other("everything")
        one("change_topic", id=topic, label="First")
        assert other.send("change_topic", id=topic, label="Second")[0] == 409

        path = town / "topics.yaml"
        by_hand = path.read_text().replace("label: First", "label: By hand  # as agreed")
        path.write_text(by_hand)
        assert one.send("change_topic", id=topic, label="Third")[0] == 409
        assert path.read_text() == by_hand
        assert one("everything")["topics"][0]["label"] == "By hand"
        assert "nothing to undo" in one.send("undo")[1]["error"]
        one("change_topic", id=topic, description="Kept")
        assert "label: By hand  # as agreed" in path.read_text()

        path.write_text("topics: [")
        assert "topics.yaml, line" in one.send("everything")[1]["error"]
        assert one.send("close", closed=True)[0] == 409
        assert path.read_text() == "topics: ["


def test_a_codebook_is_taken_from_a_spreadsheet_and_can_be_undone(town, serve, connect):
    sheet = b"Code,Keywords\nTransit,bus\nVolcanoes,\n,lost\n"
    with serve(town) as url:
        call = connect(url)
        before = call("everything")
        done = call(
            "take_spreadsheet",
            name="codes.csv",
            content=base64.b64encode(sheet).decode(),
            question=before["questions"][0]["id"],
            closed=True,
        )
        assert done["problems"] == ["codes.csv, row 4: It has no label."]
        after = call("everything")
        assert [topic["label"] for topic in after["topics"]] == ["Transit", "Volcanoes"]
        coded = [r["text"] for r in after["responses"] if shown(after)[r["id"], "topics"]]
        assert coded == [r["text"] for r in after["responses"] if " bus" in r["text"]]
        call("undo")
        assert shown(call("everything")) == shown(before)


def test_only_its_own_page_is_answered(town, serve, connect):
    with serve(town) as url:
        call = connect(url)
        call("files")
        path = f"{call.url.path}api/set_report"
        body = json.dumps({"revision": call.revision, "arguments": {"title": "Changed"}})
        assert call.request("POST", path, body, Origin="http://other.example")[0] == 403
        assert call.request("POST", path, body, Host="other.example")[0] == 403
        assert call.request("POST", "/review/guess/api/set_report", body)[0] == 403
        assert call.request("GET", "/")[0] == 404
        assert call.request("GET", f"{call.url.path}%2e%2e/base.html")[0] == 404
        assert call.request("POST", path, "[")[0] == 400
        assert call.send("set_report", minimum_group=0)[0] == 400
        assert load_project(town).title != "Changed"
        assert call.request("POST", path, body)[0] == 200
        assert load_project(town).title == "Changed"


def test_a_kill_loses_no_confirmed_edit(town, review, connect, cli):
    confirmed = []
    for delay in 0.15, 0.31:
        process, url = review(town)
        call = connect(url)
        now = call("everything")
        if not confirmed:
            assert url.startswith("http://127.0.0.1:")
            assert "already running" in cli("review", town, "--no-browser").stderr

        with suppress(OSError, http.client.HTTPException):
            for n in range(10_000):
                name, label = now["responses"][n % 50]["id"], f"Topic {delay} {n}"
                call("assign", facet="topics", values={name: [""]}, message="", new=label)
                confirmed.append(label)
                if not n:
                    threading.Timer(delay, process.kill).start()
        assert process.wait() != 0
        assert {*confirmed} <= {topic.label for topic in load_codebook(town).topics}
    topics = reportgen.build(town).analysis.whole.topics.topics
    assert confirmed[-1] in [topic.label for topic in topics]


def test_sides_come_and_go_and_the_analysts_words_can_be_moved(town, serve, connect):
    with serve(town) as url:
        call = connect(url)
        question = call("everything")["questions"][0]["id"]
        for is_proposal in True, False:
            call("set_proposal", question=question, is_proposal=is_proposal)
            assert bool(call("everything")["rows"]["side"]) == is_proposal

        one, other = [f["id"] for f in call("findings")["findings"] if f["kind"] == "Topics"][:2]
        call("change_finding", id=one, recommendation="Act now")
        call("change_topic", id=one.removeprefix("topic/"), hide=True)
        assert "Act now" in call("build", handouts=False)["problems"][0]
        call("move_words", id=one, to=other)
        assert not call("build", handouts=False)["problems"]
        assert "Act now" in (town / "site" / "index.html").read_text(encoding="utf-8")


def test_what_a_facilitator_held_back_can_be_let_through(town, serve, connect):
    with serve(town) as url:
        call = connect(url)
        hidden, waiting, _ = (r["id"] for r in call("everything")["responses"][:3])
        (town / "moderation.yaml").write_text(f"hidden: [{hidden}]\nwaiting: {waiting}\n")
        aside = call("files")["set_aside"]
        assert [row["status"] for row in aside] == ["excluded", "waiting"]
        call("set_excluded", responses=[hidden, waiting], excluded=False)
        assert call("files")["set_aside"] == []
        call("undo")
        assert call("files")["set_aside"] == aside


def test_sorting_afresh_keeps_what_the_analyst_decided(town, serve, connect):
    with serve(town) as url:
        call = connect(url)
        before = call("everything")
        question, response = before["questions"][0]["id"], before["responses"][0]["id"]
        call("change_topic", id=before["topics"][0]["id"], label="Mine")
        call("sort_afresh", question=question)
        assert "Mine" in [topic["label"] for topic in call("everything")["topics"]]

        made = call("assign", facet="topics", values={response: [""]}, message="", new="Odd")[
            "made"
        ]
        assert "learning" in call("sort_afresh", question=question)["message"]
        pinned = [pin.ids for pin in load_codebook(town).pinned if pin.facet == "topics"]
        assert pinned == [[response]]
        assert shown(call("everything"))[response, "topics"] == [made]
        assert call("spot_check")["moved"] == 1
