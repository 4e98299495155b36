"""A watch, from file saved to page updated in Chromium, and its memory over many updates.

python benchmarks/live.py DATA [--updates 50] [--soak 100]
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from datasets import rows
from playwright.sync_api import sync_playwright
from workloads import megabytes, workshop, write_responses

Table = list[dict[str, str]]


# Notes when the newest quotation changes, and when the counts of the key points and topics do.
_STOPWATCH = """
window.changed = {};
const text = (which) => [...document.querySelectorAll(which)].map((e) => e.textContent).join();
const shown = {};
new MutationObserver(() => {
  for (const [name, now] of [["quotes", text("#quotes")], ["bars", text(".room-bars b")]]) {
    if (now !== shown[name]) changed[name] ??= Date.now() / 1000;
    shown[name] = now;
  }
}).observe(document, { childList: true, subtree: true });
"""


@contextmanager
def watching(folder: Path) -> Iterator[tuple[psutil.Popen, list[str]]]:
    """With the addresses of the report, the wall and the facilitator's view."""
    command = [sys.executable, "-m", "reportgen", "watch", str(folder), "--port", "0"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    try:
        addresses = [process.stdout.readline().split()[-1] for _ in range(3)]
        wait_for_update(process)
        yield process, addresses
    finally:
        process.terminate()
        process.wait()


def wait_for_update(process: psutil.Popen) -> None:
    while " responses, " not in (line := process.stdout.readline()):
        if not line:
            raise SystemExit("The watch stopped.")


def latency(table: Table, scratch: Path, updates: int) -> None:
    """Fifty updates run from 1,500 to 2,500 responses, so that 2,000 is the middle."""
    size = 2000 - 10 * updates
    folder = workshop(scratch / "latency", table[:size])
    delays = defaultdict(list)
    with watching(folder) as (process, (_, wall, view)), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(_STOPWATCH)
        page.goto(wall)
        page.locator("#bars li").first.wait_for()
        page.keyboard.press("h")  # else a change of question would pass for new key points
        page.get_by_text("Let go").wait_for()

        def timed(change: Callable[[], object], **names: str) -> None:
            page.evaluate("window.changed = {}")
            started = time.time()
            change()
            wait_for_update(process)
            for part, at in page.evaluate("changed").items():
                if part in names:
                    delays[names[part]].append(at - started)

        before = sum(process.cpu_times()[:2])
        for _ in range(updates):
            size += 20
            timed(
                partial(write_responses, folder, table[:size]),
                quotes="20 new among 2,000, to their count and quotations",
                bars="and to their key points and topics",
            )
        cost = (sum(process.cpu_times()[:2]) - before) / updates
        print(f"CPU time for each update, with the live report and tables: {cost:.2f} s")

        def call(name: str, **arguments: object) -> Any:
            return page.request.post(f"{view}api/{name}", data={"arguments": arguments}).json()

        def newest() -> Any:
            quote = page.locator("#quotes blockquote").first.text_content()[:20]
            return call("incoming", among="all", search=quote, since=None)["rows"][:1]

        for _ in range(min(3, updates)):
            for row in newest():
                del table[int(row["place"].split()[-1]) - 2]
                size -= 1
                timed(partial(write_responses, folder, table[:size]), quotes="a deleted row")
            for row in newest():
                timed(partial(call, "hide", responses=[row["id"]]), quotes="Hide")
    for name, times in delays.items():
        middle, worst = statistics.median(times), max(times)
        print(f"{name}: median {middle:.2f} s, worst of {len(times)} {worst:.2f} s", flush=True)


def soak(table: Table, scratch: Path, updates: int) -> None:
    """Each update adds one response and edits another, so the workshop stays about one size."""
    rng, current = random.Random(1), table[:500]
    folder = workshop(scratch / "soak", current)
    with watching(folder) as (process, _):
        for update in range(1, updates + 1):
            current.append(table[len(current)])
            edited = rng.randrange(len(current))
            current[edited] = current[edited] | {"text": f"{current[edited]['text']} too"}
            write_responses(folder, current)
            wait_for_update(process)
            if update % max(1, updates // 5) == 0:
                print(f"after {update} updates: {megabytes(process):.0f} MB", flush=True)
    results = json.loads((folder / ".reportgen/live/tables/results.json").read_bytes())
    kept = [response["text"].strip() for response in results["responses"]]
    print(f"every response kept: {kept == [row['text'].strip() for row in current]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--updates", type=int, default=50)
    parser.add_argument("--soak", type=int, default=100)
    arguments = parser.parse_args()
    table = rows(arguments.data / "workshops" / "r_survey.csv")
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.updates:
            latency(list(table), Path(scratch), arguments.updates)
        if arguments.soak:
            soak(table, Path(scratch), arguments.soak)


if __name__ == "__main__":
    main()
