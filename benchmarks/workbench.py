"""The workbench, from a key press to the saved edit being drawn, in Chromium.

python benchmarks/workbench.py DATA [SIZE ...]

All the responses answer one question, which is the hardest case. They repeat the texts of the R
survey, each time from another person, which spares the language models and not the workbench.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import psutil
from datasets import rows
from playwright.sync_api import sync_playwright
from workloads import answers, workshop

# Each follows the last with only a short pause, so it competes with the advice that that one began.
KEYS = ["1", "y", "1", "1", "z", "1", "y", "e"] * 8
PAUSE = 300  # milliseconds
# From the key to the first frame after the edit is confirmed, which follows the redrawing.
STOPWATCH = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const start = pressed;
    if (!start) return;
    pressed = null;
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
  }).observe(document.getElementById("said"), { childList: true });
}"""


def measure(folder: Path) -> None:
    command = [sys.executable, "-m", "reportgen", "review", str(folder), "--no-browser"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{process.stdout.readline().split()[-1]}#coding")
            page.wait_for_selector("#rows .text", timeout=0)
            page.evaluate(STOPWATCH)
            before = sum(process.cpu_times()[:2])
            for key in KEYS:
                page.keyboard.press(key)
                page.wait_for_selector("body[data-busy=false]")
                assert not page.query_selector("#said.problem"), page.inner_text("#said")
                page.wait_for_timeout(PAUSE)
            delays = sorted(delay / 1000 for delay in page.evaluate("delays"))
            seconds = (sum(process.cpu_times()[:2]) - before) / len(delays)
    finally:
        process.terminate()
        process.wait()
    print(
        f"{len(delays)} edits: median {statistics.median(delays):.3f} s, nine in ten within "
        f"{delays[len(delays) * 9 // 10]:.3f} s, worst {delays[-1]:.3f} s; "
        f"{seconds:.3f} s of the server's CPU each, with its advice"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", nargs="*", type=int, default=[3000, 30_000])
    arguments = parser.parse_args()
    texts = [row["text"] for row in rows(arguments.data / "workshops" / "r_survey.csv")]
    cache = Path(tempfile.gettempdir()) / "workbench-cache"
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = workshop(Path(scratch, "workshop"), answers(islice(cycle(texts), size)))
            if cache.exists():
                shutil.copytree(cache, folder / ".reportgen")
            print(f"{size:,} responses, ", end="", flush=True)
            measure(folder)
            shutil.copytree(folder / ".reportgen", cache, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
