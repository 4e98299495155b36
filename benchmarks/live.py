"""A watch, from file saved to page updated in Chromium, and its memory over many updates.

python benchmarks/live.py DATA [--updates 50] [--soak 500]
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from datasets import rows
from playwright.sync_api import sync_playwright
from workloads import REPORTGEN, megabytes, workshop, write_responses

Table = list[dict[str, str]]


@contextmanager
def watching(folder: Path) -> Iterator[tuple[psutil.Popen, str]]:
    command = [REPORTGEN, "watch", str(folder), "--port", "0"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    try:
        url = process.stdout.readline().split()[-1]
        wait_for_update(process)
        yield process, url
    finally:
        process.terminate()
        process.wait()


def wait_for_update(process: psutil.Popen) -> None:
    while " responses, " not in (line := process.stdout.readline()):
        if not line:
            raise SystemExit("The watch stopped.")


def latency(table: Table, scratch: Path, updates: int) -> None:
    """The updates run from 1,500 to 2,500 responses, so that 2,000 is the middle."""
    size = 2000 - 10 * updates
    folder = workshop(scratch / "latency", table[:size])
    delays = []
    with watching(folder) as (process, url), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{url}projector.html")
        for _ in range(updates):
            size += 20
            with page.expect_event("load"):
                write_responses(folder, table[:size])
                saved = time.perf_counter()
            delays.append(time.perf_counter() - saved)
            wait_for_update(process)
    middle, worst = statistics.median(delays), max(delays)
    print(f"20 new among 2,000, {updates} updates: median {middle:.2f} s, worst {worst:.2f} s")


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
    parser.add_argument("--soak", type=int, default=500)
    arguments = parser.parse_args()
    table = rows(arguments.data / "workshops" / "r_survey.csv")
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.updates:
            latency(table, Path(scratch), arguments.updates)
        if arguments.soak:
            soak(table, Path(scratch), arguments.soak)


if __name__ == "__main__":
    main()
