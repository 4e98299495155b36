"""How fast a report is written, opens and searches, and how large it is.

    python benchmarks/pages.py DATA                  on workshops/jupyter.csv
    python benchmarks/pages.py DATA --responses N    on N distinct responses to one question
    python benchmarks/pages.py DATA --site FOLDER    on a site that is already built

A page is usable when its scripts have run, so that its numbers open, and drawn when every chart
is. A search is timed from the key press to the painted list. Needs Chromium on PATH.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from datasets import rows
from playwright.sync_api import Page, sync_playwright
from workloads import answers, distinct_texts, workshop

from reportgen.pipeline import prepare
from reportgen.site.render import render_site

QUERIES = ["the", "data", "version control", '"easy to use"', "plots", "need more", "error", "city"]
LARGEST = 3  # pages of each kind to open

NOTE_DRAWN = """new MutationObserver(() => (window.drawn ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
TIMES = "[performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd, window.drawn]"
UNTIL_LISTED = """([selector, query]) => new Promise((resolve) => {
  const target = document.querySelector(selector), started = performance.now();
  new MutationObserver((changes, observer) => {
    if (!changes.some((change) => change.target.matches?.(".responses, [role=status]"))) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  }).observe(document.body, { childList: true, subtree: true });
  if (query === null) return target.click();
  target.value = query;
  target.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def write_site(folder: Path) -> Path:
    report = prepare(folder)
    for name, live in ("live", True), ("hand-out", False):
        seconds = []
        for _ in range(3):
            started = time.process_time()
            files = render_site(replace(report.public, live=live), report.project, folder)
            seconds.append(time.process_time() - started)
        print(f"render, {name}: {statistics.median(seconds):.2f} s of processor time")
    for name, content in files.items():
        (folder / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "site" / name).write_bytes(content)
    return folder / "site"


def load(page: Page, path: Path) -> list[float]:
    page.goto(path.as_uri())
    page.wait_for_selector("html[data-ready]", state="attached")
    return page.evaluate(TIMES)


def measure(site: Path, page: Page) -> None:
    files = [path for path in site.rglob("*") if path.is_file()]
    print(f"size: {sum(path.stat().st_size for path in files) / 1e6:.1f} MB in {len(files)} files")
    paths = [path for path in sorted(site.glob("*.html")) if path.stem not in ("brief", "summary")]
    for kind in "sessions", "questions", "topics", "groups":
        paths += sorted(site.glob(f"{kind}/*"), key=lambda path: -path.stat().st_size)[:LARGEST]
    page.add_init_script(NOTE_DRAWN)
    times = {path.relative_to(site).as_posix(): load(page, path) for path in paths}
    for column, name in enumerate(("usable", "drawn")):
        slowest = max(times, key=lambda path: times[path][column])
        median = statistics.median(pair[column] for pair in times.values())
        print(f"{name}: median {median:.0f} ms, worst {times[slowest][column]:.0f} ms ({slowest})")

    load(page, site / "index.html")
    print(f"first drill-down: {page.evaluate(UNTIL_LISTED, ['main a.count', None]):.0f} ms")
    load(page, site / "explore.html")
    searches = []
    for query in QUERIES:
        searches.append(page.evaluate(UNTIL_LISTED, ["[name=q]", query]))
        page.wait_for_timeout(700)  # for the charts to follow, as a reader's pause would
    print(f"search: median {statistics.median(searches):.0f} ms, worst {max(searches):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--responses", type=int)
    parser.add_argument("--site", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site = options.site
        if site is None:
            if options.responses:
                table = answers(distinct_texts(options.data, options.responses))
            else:
                table = rows(options.data / "workshops" / "jupyter.csv")
            site = write_site(workshop(Path(scratch) / "workshop", table))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure(site.resolve(), browser.new_page(viewport={"width": 1280, "height": 800}))


if __name__ == "__main__":
    main()
