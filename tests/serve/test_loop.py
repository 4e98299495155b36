"""A workshop played through a real watch and a real browser."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import reportgen

expect.set_options(timeout=60_000)


@contextmanager
def watching(folder):
    command = [sys.executable, "-m", "reportgen", "watch", folder, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as it:
        try:
            yield it, it.stdout.readline().split()[-1]
        finally:
            it.kill()


def stored(folder):
    return json.loads((folder / "tables" / "results.json").read_bytes())


def stored_once(folder, count):
    """The live tables, which are written just after the page is updated."""
    for _ in range(600):
        try:
            if len((results := stored(folder / ".reportgen" / "live"))["responses"]) == count:
                return results
        except FileNotFoundError:
            pass
        time.sleep(0.1)
    pytest.fail(f"the live tables never held {count} responses")


def test_a_workshop_with_faults_ends_as_a_clean_build_would(browser, copy_example, tmp_path):
    source = (copy_example() / "responses" / "session-1.csv").read_text(encoding="utf-8")
    question = "What makes the waterfront hard to reach?"
    texts = [line.split(",", 3)[3] for line in source.splitlines() if line.startswith("q2,")]
    rows = [f"{question},{'AB'[n % 2]},{text}\n" for n, text in enumerate(texts) if len(text) > 20]
    project, export = tmp_path / "project.yaml", tmp_path / "responses" / "room.csv"

    def save(path, count, extra=""):
        path.write_text("question,group,text\n" + "".join(rows[:count]) + extra, encoding="utf-8")

    damaged = tmp_path / ".reportgen" / "live" / "site" / "index.html"
    damaged.parent.mkdir(parents=True)
    damaged.write_bytes(b"left by an earlier watch")

    with watching(tmp_path) as (process, url), browser.new_context() as context:
        room, reader = context.new_page(), context.new_page()
        banner, people = room.locator("#live-banner"), room.locator("#people")
        room.goto(f"{url}projector.html")
        expect(banner).to_contain_text("project.yaml")
        project.write_text("title: Live\n", encoding="utf-8")
        expect(room.locator("h1")).to_have_text("Waiting for the first responses")

        export.parent.mkdir()
        save(export, 45)
        expect(people).to_have_text("45")
        expect(room.locator("h1")).to_have_text(question)
        first = {t["id"]: t["colour"] for t in stored_once(tmp_path, 45)["topics"]}

        reader.goto(f"{url}explore.html?q=the")
        reader.wait_for_function("document.body.scrollHeight > 1500")
        reader.evaluate("scrollTo({top: 500, behavior: 'instant'}); window.stale = true")
        room.keyboard.press("q")

        # Saved as Excel does it, beside a lock file and an unfinished download.
        (export.parent / "~$room.xlsx").write_bytes(b"\x00lock")
        (export.parent / "more.csv.crdownload").write_bytes(b'text\n"half')
        save(export.with_name("A1B2C3D4.tmp"), 50)
        export.unlink()
        export.with_name("A1B2C3D4.tmp").rename(export)
        expect(people).to_have_text("50")
        expect(banner).to_be_hidden()
        expect(room.locator("#quotes")).to_be_hidden()
        reader.wait_for_function("!window.stale && scrollY === 500")
        assert reader.url.endswith("?q=the")
        second = {t["id"]: t["colour"] for t in stored_once(tmp_path, 50)["topics"]}
        assert first
        assert first.items() <= second.items()

        faults = {
            "room.csv": lambda: save(export, 50, f'{question},A,"half written'),
            "gone or empty": export.unlink,
            "project.yaml": lambda: project.write_text("title: [Live\n", encoding="utf-8"),
        }
        for message, fault in faults.items():
            fault()
            expect(banner).to_contain_text(message)
            expect(people).to_have_text("50")
            save(export, 50)
            project.write_text("title: Live\n", encoding="utf-8")
            expect(banner).to_be_hidden()

        bad = export.with_name("bad.xlsx")
        bad.write_bytes(b"PK\x03\x04 truncated")
        for count in range(51, len(rows) + 1):  # a burst
            save(export, count)
        expect(people).to_have_text(str(len(rows)))
        expect(banner).to_contain_text(re.compile("Missing.*bad.xlsx"))
        bad.unlink()
        expect(banner).to_be_hidden()

        assert not (tmp_path / "site").exists()
        reportgen.build(tmp_path)  # while the watch still runs
        live = stored_once(tmp_path, len(rows))
        assert live["differences"] == []
        kept = ("id", "text", "group", "status", "sentiment")
        assert [[r[key] for key in kept] for r in live["responses"]] == [
            [r[key] for key in kept] for r in stored(tmp_path)["responses"]
        ]
        assert not any(b"_live/" in page.read_bytes() for page in tmp_path.rglob("*.html"))

        if sys.platform != "win32":  # where a test cannot press Ctrl-C for one process alone
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1] == ""
            assert process.returncode == 0
            expect(banner).to_contain_text("has stopped")


def test_a_second_watch_is_refused(tmp_path, cli):
    with watching(tmp_path):
        done = cli("watch", tmp_path, "--port", "0")
    assert done.returncode == 2
    assert "already running" in done.stderr
