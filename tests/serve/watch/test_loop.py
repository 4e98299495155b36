"""Workshops played through a real watch and a real browser, at the size of a projector."""

import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

import reportgen
from reportgen.intake.workshop_reader import read_workshop
from reportgen.project.loading import load_project

expect.set_options(timeout=60_000)

TOWN = "What should change in the town?"
THINGS = [
    *("parking spaces", "car park fees", "parking fines"),
    *("bus routes", "evening buses", "bus timetables"),
    *("school meals", "school teachers", "school classrooms"),
]
REMARKS = ["The {} are awful", "We need better {}", "Please look at the {}", "I worry about {}"]
ROWS = [(TOWN, remark.format(thing)) for thing in THINGS for remark in REMARKS]
ABUSE = [(TOWN, f"{word} numbskulls") for word in ("Utter", "Total", "Complete", "Such")]
FOR = ["Yes, it would be safer for children", "I agree, the air would be cleaner"]
AGAINST = ["No, the shops would lose their customers"]


class Watch:
    """One watch, with the wall and the facilitator's view open."""

    def __init__(self, folder, context):
        self.folder, self.context, self.port = folder, context, 0
        self.project = folder / "project.yaml"
        self.wall, self.view = context.new_page(), context.new_page()
        self.people, self.status = self.wall.locator("#people"), self.wall.locator("#status")
        self.main = self.wall.locator("main")

    def start(self):
        command = [sys.executable, "-m", "reportgen", "watch", self.folder, "--port", self.port]
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.url, _, self.private = (self.process.stdout.readline().split()[-1] for _ in range(3))
        self.port = self.url.strip("/").split(":")[-1]
        if self.view.url == "about:blank":
            self.view.goto(self.private)

    def kill(self):
        self.process.kill()
        return self.process.communicate()

    def save(self, rows, name="room.csv", folder=None):
        path = (folder or self.folder / "responses") / name
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("question", "text"), *rows])
        return path

    def press(self, text, button):
        row = self.view.locator("#rows .row", has_text=text).first
        row.get_by_role("button", name=button).click()

    def stored(self, count):
        """The live tables, once they have analysed that many responses."""
        for _ in range(1200):
            with suppress(FileNotFoundError):
                path = self.folder / ".reportgen/live/tables/results.json"
                results = json.loads(path.read_bytes())
                if sum(r["status"] == "analysed" for r in results["responses"]) == count:
                    return results
            time.sleep(0.05)
        pytest.fail(f"the live tables never held {count} responses")

    def bars(self):
        return self.wall.eval_on_selector_all(
            "li", "rows => rows.map(r => [r.className, r.dataset.id, r.textContent])"
        )


@pytest.fixture(scope="module")
def running(browser, tmp_path_factory):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        watch = Watch(tmp_path_factory.mktemp("live"), context)
        watch.start()
        yield watch
        watch.kill()


@pytest.fixture
def watch(running):
    """With an empty workshop."""
    shutil.rmtree(running.folder / "responses", ignore_errors=True)
    (running.folder / "responses").mkdir()
    running.project.write_text("title: Live\n", encoding="utf-8")
    for name in "moderation.yaml", "response-ids.txt":
        (running.folder / name).unlink(missing_ok=True)
    running.wall.goto(f"{running.url}projector.html")
    running.wall.evaluate("localStorage.clear()")
    expect(running.main).to_have_text("Waiting for the first responses")
    expect(running.status).to_be_empty()
    return running


@contextmanager
def broken(watch):
    text = watch.project.read_text(encoding="utf-8")
    watch.project.write_text(f"{text}privacy: {{mask: Mallory}}\n", encoding="utf-8")
    expect(watch.view.locator("#heading")).to_contain_text("Mallory")
    yield
    watch.project.write_text(text, encoding="utf-8")
    expect(watch.view.locator("#heading")).not_to_contain_text("Mallory")


def test_only_the_facilitator_is_told_what_is_wrong(watch):
    (watch.folder / "responses" / "notes.pdf").write_bytes(b"%PDF")
    expect(watch.view.locator("#heading")).to_contain_text("notes.pdf")
    expect(watch.status).to_have_text("May be incomplete")
    with broken(watch):
        for path in "projector.html", "index.html", "_live/state.json", "_live/wall.json":
            assert not re.search("Mallory|pdf", watch.wall.request.get(watch.url + path).text())
        watch.wall.get_by_text("Show quotes").click(trial=True)  # nothing covers the controls
    own_path = watch.private.split("/", 3)[3]
    assert watch.wall.request.post(f"{watch.url}{own_path}api/incoming").status == 405
    assert watch.wall.request.get(f"{watch.private[:-2]}/").status == 403


def test_hiding_and_approving_work_even_while_the_project_is_broken(watch):
    watch.save([*ROWS[:2], ABUSE[0]])
    expect(watch.main).to_contain_text("numbskulls")
    with broken(watch):
        watch.view.get_by_role("button", name="Hide").first.dblclick(delay=150)
        expect(watch.main).not_to_contain_text("numbskulls")
        watch.save([ROWS[1], ABUSE[0], (TOWN, "Mallory is a fool")])
        expect(watch.people).to_have_text("1")
        expect(watch.main).not_to_contain_text("fool")
    expect(watch.people).to_have_text("2")
    assert len(load_project(watch.folder).exclude.responses) == 1

    watch.view.get_by_role("button", name="Approve each first").click()
    expect(watch.view.locator("#heading")).to_contain_text("until you approve")
    watch.save([ROWS[1], ABUSE[0], ROWS[20]])
    expect(watch.people).to_have_text("1")
    watch.press(ROWS[20][1], "Approve")
    expect(watch.wall.locator("#quotes blockquote").first).to_have_text(ROWS[20][1])
    watch.press("numbskulls", "Show again")
    expect(watch.people).to_have_text("3")


def test_keys_act_on_what_is_being_read_and_the_queue_outlasts_approval(watch):
    detail, waiting = watch.view.locator("#detail"), watch.view.get_by_title("Waiting")
    watch.view.get_by_title("Incoming").click()
    watch.save(ABUSE[:1])
    expect(detail).to_contain_text("numbskulls")
    watch.save([ABUSE[0], *ROWS[:2]])
    expect(watch.view.locator("#rows .row")).to_have_count(3)
    watch.view.keyboard.press("e")
    expect(watch.main).not_to_contain_text("numbskulls")

    watch.view.keyboard.press("Shift+A")
    expect(watch.view.locator("#heading")).to_contain_text("until you approve")
    watch.save([ABUSE[0], *ROWS[:2], ABUSE[1]])
    expect(waiting).to_contain_text("1")
    watch.view.keyboard.press("Shift+A")
    expect(watch.view.locator("#said")).to_contain_text("Still waiting: 1 answer")
    watch.project.write_text("title: As an editor had it\n", encoding="utf-8")
    watch.save([ABUSE[0], *ROWS[:2], ABUSE[1], ROWS[2]])
    expect(watch.people).to_have_text("3")
    expect(watch.main).not_to_contain_text("numbskulls")
    workshop = read_workshop(watch.folder, load_project(watch.folder))
    assert [r.text for r in workshop.responses if r.status == "excluded"] == [
        t for _, t in ABUSE[:2]
    ]


@pytest.mark.parametrize(
    ("right", "wrong"), [("Checked:", "Chekced:"), ("Mood:", "Mod:"), ("North,", "Nrth,")]
)
def test_a_typo_in_the_settings_keeps_the_last_good_ones(watch, right, wrong):
    settings = """title: Live
groups: [North, South]
columns: {Group: group, Mood: respondent, Checked: ignore, What should change?: open}
exclude: {where: {Checked: [spam]}}
"""
    lines = [f"North,I feel low on day {n},fine,{text}" for n, (_, text) in enumerate(ROWS[:3])]
    lines += ["South,I feel fine today,spam,Utter numbskulls"]
    watch.project.write_text(settings, encoding="utf-8")
    export = watch.folder / "responses" / "form.csv"
    export.write_text("\n".join(["Group,Mood,Checked,What should change?", *lines]), "utf-8")
    expect(watch.people).to_have_text("3")
    expect(watch.status).to_be_empty()
    watch.project.write_text(wrong.join(settings.rsplit(right, 1)), encoding="utf-8")
    expect(watch.view.locator("#heading")).to_contain_text(wrong[:-1])
    expect(watch.status).to_have_text("May be incomplete")
    expect(watch.people).to_have_text("3")
    expect(watch.wall.locator("footer")).to_contain_text("Question 1 of 1")


def test_each_person_is_on_one_side_and_a_small_screen_has_large_quotations(watch):
    proposal = "The council should close the high street to cars."
    lines = [
        f'P{n},{proposal},"{text}"'
        for n in range(6)
        for text in (FOR[n % 2], AGAINST[0])[: 1 + n % 2]
    ]
    lines += [f"P9,{proposal},n/a"]
    asked = f"{{text: {proposal}, kind: open, statement: true}}"
    watch.project.write_text(
        f"title: Live\nsessions: [{{title: S, questions: [{asked}]}}]", "utf-8"
    )
    export = watch.folder / "responses" / "room.csv"
    export.write_text("\n".join(["participant,question,text", *lines]), "utf-8")
    watch.wall.set_viewport_size({"width": 1024, "height": 768})
    expect(watch.wall.locator("#sides")).to_have_text(re.compile(r"3 for\s+0 against, 3 both ways"))
    expect(watch.main).to_contain_text("7 people so far, 1 with nothing to add")
    quotes = watch.wall.locator("#quotes blockquote:visible")
    expect(quotes).to_have_count(2)
    assert quotes.first.evaluate("quote => parseFloat(getComputedStyle(quote).fontSize)") >= 24
    watch.wall.set_viewport_size({"width": 1280, "height": 720})


def test_a_deleted_row_goes_whatever_else_is_wrong(watch):
    other = watch.save(ROWS[:2], "other.csv")
    watch.save(ABUSE[:1])
    expect(watch.people).to_have_text("3")
    expect(watch.status).to_be_empty()
    other.write_text('question,text\nWhy?,"half written', encoding="utf-8")
    expect(watch.view.locator("#heading")).to_contain_text("other.csv")
    watch.save([])
    expect(watch.people).to_have_text("2")  # the damaged file's own are kept
    watch.save(ROWS[:1], "other.csv")
    expect(watch.people).to_have_text("1")
    watch.save([], "other.csv")
    expect(watch.main).to_have_text("Waiting for the first responses")


def test_a_deleted_row_goes_though_an_older_download_has_it(watch):
    lines = [f"2026/03/01 10:0{n}:07,{text}\n" for n, (_, text) in enumerate(ROWS[:3] + ABUSE[:1])]
    old, new = (watch.folder / "responses" / name for name in ("form.csv", "form (1).csv"))
    for path in old, new:
        path.write_text("".join([f"Timestamp,{TOWN}\n", *lines]), encoding="utf-8")
    expect(watch.view.locator("#detail")).to_contain_text("form (1).csv")
    for kept in 3, 4:  # and it is back once the deletion is undone
        new.write_text("".join([f"Timestamp,{TOWN}\n", *lines[:kept]]), encoding="utf-8")
        expect(watch.people).to_have_text(str(kept))


def test_the_keys_hold_a_question_through_its_absence(watch):
    heading, hold = watch.wall.locator("h1"), watch.wall.locator("#hold")
    watch.wall.keyboard.press("Q")
    rows = [
        *ROWS[:1],
        *(("What else would help?", text) for text in ("n/a", "No comment", "-", "none")),
    ]
    watch.save(rows)
    expect(watch.main).to_contain_text("4 responses so far, 4 with nothing to add")
    for key in "ArrowRight", "h":
        watch.wall.keyboard.press(key)
        expect(hold).to_contain_text("Let go" if key == "ArrowRight" else "Hold")
        watch.wall.wait_for_load_state()
    watch.wall.keyboard.press("H")
    expect(hold).to_contain_text("Let go")
    watch.save(ROWS[:1])
    expect(heading).to_have_text("Waiting for responses to this question")
    watch.save(rows)
    expect(heading).to_have_text("What else would help?")
    rows.append((TOWN, "More benches"))  # a row that only came back would not be the newest
    watch.save(rows)
    expect(watch.view.locator("#rows")).to_contain_text("More benches")
    expect(heading).to_have_text("What else would help?")

    expect(watch.view.locator("#scope")).to_contain_text("The wall holdsWhat else would help?")
    watch.view.get_by_role("button", name="Follow the newest").click()
    expect(watch.view.locator("#scope")).to_contain_text(TOWN)
    watch.view.get_by_role("button", name="Hold this question").click()
    expect(heading).to_have_text(TOWN)
    expect(watch.wall.locator("#quotes")).to_be_attached()
    expect(watch.wall.locator("#quotes")).to_be_hidden()
    expect(watch.view.get_by_title("Quoted on the wall").locator(".count")).to_have_text("0")
    watch.view.get_by_role("button", name="Follow the newest").click()
    watch.save([*rows, *(("Do you drive?", t) for t in ["Yes", "No", "Yes"] * 4)])
    expect(watch.wall.locator("#bars li")).to_have_text(["No 4", "Yes 8"])


def test_a_long_proposal_shows_both_sides_and_fits(watch):
    proposal = (
        "The council should close the high street to cars on every day of the week, from the "
        "railway bridge to the market square, and should spend the money that it saves on wider "
        "pavements, more trees and benches for those who need a rest."
    )
    poll = [(f"{proposal} Rate it from 1 to 10.", 1 + n % 10) for n in range(60)]
    watch.save([*poll, *((proposal, t + end) for t in FOR + AGAINST for end in ("", ".", "!"))])
    expect(watch.wall.locator("#sides")).to_have_text(re.compile(r"6 for\s+3 against"))
    expect(watch.wall.locator("#points-agree")).to_contain_text(re.compile("safer|cleaner"))
    expect(watch.wall.locator("#points-disagree")).to_contain_text("shops")
    fits = """[document.documentElement, ...document.querySelectorAll("h1, section")]
        .every(e => e.scrollHeight <= e.clientHeight + 2 && e.scrollWidth <= e.clientWidth)"""
    assert watch.wall.evaluate(fits)
    watch.wall.keyboard.press("ArrowLeft")
    expect(watch.wall.locator(".with-quotes #bars li:visible")).to_have_count(10)
    assert watch.wall.evaluate(fits)


def test_masked_words_leave_the_labels_and_what_is_pinned(watch, cli):
    watch.save(ROWS + ABUSE)
    expect(watch.wall.locator("#bars")).to_contain_text(re.compile("numbskulls", re.I))
    watch.stored(40)
    watch.view.keyboard.press("h")
    watch.view.keyboard.insert_text("numbskulls")
    watch.view.keyboard.press("Enter")
    expect(watch.view.locator("#said")).to_contain_text("Masking")
    for path in "projector.html", "index.html", "topics.html":  # with no wait for the analysis
        assert "numbskull" not in watch.wall.request.get(watch.url + path).text().lower()
    watch.stored(40)
    assert cli("pin", watch.folder, "--live").returncode == 0
    pinned = (watch.folder / "topics.yaml").read_text(encoding="utf-8")
    (watch.folder / "topics.yaml").unlink()
    assert "label:" in pinned
    assert "numbskull" not in pinned.lower()


def test_a_refresh_keeps_the_readers_place(watch):
    watch.save(ROWS[:33])
    watch.stored(33)
    with watch.context.new_page() as reader:
        reader.goto(f"{watch.url}explore.html")
        reader.locator("html[data-ready] input[name=q]").press_sequentially("the")
        reader.evaluate("document.documentElement.classList.add('stale')")
        watch.save(ROWS[:34])
        reader.locator("html[data-ready]:not(.stale)").wait_for()
        reader.keyboard.type(" bus")
        expect(reader.locator("input[name=q]")).to_have_value("the bus")

        reader.goto(f"{watch.url}index.html?show=%3F")
        reader.locator("html[data-ready] dialog").evaluate("d => d.scrollTo(0, 400)")
        reader.evaluate("document.documentElement.classList.add('stale')")
        watch.save(ROWS[:35])
        reader.locator("html[data-ready]:not(.stale)").wait_for()
        assert reader.locator("dialog").evaluate("d => d.scrollTop") == 400


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_saves_from_libreoffice(watch, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for rows in [*ROWS[:3], ABUSE[0]], ROWS[:3]:
        saving = ["--convert-to", "xlsx", "--outdir", watch.folder / "responses"]
        source = watch.save(rows, folder=tmp_path)
        subprocess.run(["soffice", profile, "--headless", *saving, source], check=True)
        if not (watch.folder / "responses" / "room.xlsx").exists():
            pytest.skip("LibreOffice is installed without Calc")
        expect(watch.people).to_have_text(str(len(rows)))
    expect(watch.main).not_to_contain_text("numbskulls")
    expect(watch.status).to_be_empty()


def test_a_second_watch_is_refused(running, cli):
    done = cli("watch", running.folder, "--port", "0")
    assert done.returncode == 2
    assert "already running" in done.stderr


def test_a_restart_changes_nothing_and_the_end_is_as_a_build_would_be(watch):
    export = watch.save(ROWS[:30])
    first = {t["id"]: t["colour"] for t in watch.stored(30)["topics"]}
    # Saved as Excel does it, beside a lock file and an unfinished download.
    export.with_name("~$room.xlsx").write_bytes(b"\x00lock")
    export.with_name("more.csv.crdownload").write_bytes(b'text\n"half')
    saved = watch.save(ROWS, "A1B2C3D4.tmp")
    export.unlink()
    saved.rename(export)
    before = watch.stored(36)
    assert first
    assert first.items() <= {t["id"]: t["colour"] for t in before["topics"]}.items()
    watch.wall.reload()
    bars = watch.bars()

    assert watch.kill()[1] == ""
    expect(watch.status).to_have_text("Not updating")
    watch.start()
    expect(watch.status).to_be_empty()
    expect(watch.view.locator("#saved")).to_have_text("Live")
    expect(watch.view.locator("#rows .row")).to_have_count(36)
    assert watch.bars() == bars
    live = watch.stored(36)
    assert (live["topics"], live["key_points"]) == (before["topics"], before["key_points"])
    assert watch.bars() == bars

    assert not (watch.folder / "site").exists()
    reportgen.build(watch.folder)  # while the watch still runs
    built = json.loads((watch.folder / "tables" / "results.json").read_bytes())
    kept = ("id", "text", "status", "sentiment")
    assert [[r[key] for key in kept] for r in live["responses"]] == [
        [r[key] for key in kept] for r in built["responses"]
    ]
    assert not any(b"_live/" in page.read_bytes() for page in watch.folder.rglob("*.html"))

    if sys.platform != "win32":  # where a test cannot press Ctrl-C for one process alone
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(30) == 0
        watch.start()
