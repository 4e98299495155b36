"""Whole `reportgen` processes against the clock, and against the usual stack.

    python benchmarks/speed.py DATA [--peer PYTHON TAGGER EMBEDDER] [--only builds ...]

PYTHON can run benchmarks/usual_stack.py. TAGGER is the folder of spaCy's en_core_web_sm, and
EMBEDDER that of Xenova/all-MiniLM-L6-v2. To time another release, name its command in REPORTGEN.
"""

import argparse
import os
import re
import shutil
import statistics
import tempfile
from pathlib import Path

from datasets import rows
from workloads import (
    REPORTGEN,
    Cost,
    answers,
    distinct_texts,
    long_texts,
    one_document,
    run,
    workshop,
)

HERE = Path(__file__).parent


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def show(work: str, cost: Cost, remark: str = "") -> None:
    memory = f"{cost.megabytes:,.0f} MB" if cost.seconds > 1 else ""
    print(f"| {work} | {cost.seconds:.2f} s | {memory} | {remark} |", flush=True)


def builds(data: Path, scratch: Path, peer: list[str] | None) -> None:
    for name in "bowling_green.csv", "r_survey.csv":
        source = data / "workshops" / name
        ours, again, theirs = [], [], []
        for _ in range(4):  # in turn, and the first round only warms the disk cache
            folder = workshop(scratch / "workshop", rows(source))
            ours.append(run(REPORTGEN, "build", folder))
            again.append(run(REPORTGEN, "build", folder))
            if peer:
                script = HERE / "usual_stack.py"
                theirs.append(run(peer[0], script, source, scratch, *peer[1:]))
        if peer:
            show(f"usual stack, {name}", median(theirs[1:]))
        for work, costs in ("build, no text cache", ours), ("build, nothing changed", again):
            cost = median(costs[1:])
            ratio = f"{median(theirs[1:]).seconds / cost.seconds:.1f} times faster" if peer else ""
            show(f"{work}, {name}", cost, ratio)
        run(REPORTGEN, "pin", folder)
        run(REPORTGEN, "build", folder)
        for file, word in ("project.yaml", "title: "), ("topics.yaml", "label: "):
            costs = []
            for _ in range(3):
                text = (folder / file).read_text(encoding="utf-8")
                edited = re.sub(rf"^([ -]*{word}\W?)", r"\1x", text, count=1, flags=re.MULTILINE)
                (folder / file).write_text(edited, encoding="utf-8")
                costs.append(run(REPORTGEN, "build", folder))
            show(f"build after an edit to {file}, {name}", median(costs))
        for command in "check", "handouts":
            show(f"{command}, {name}", run(REPORTGEN, command, folder))


def start(data: Path, scratch: Path, peer: list[str] | None) -> None:
    outputs = shutil.ignore_patterns("site", "tables", ".reportgen")
    example = shutil.copytree(HERE.parent / "example_project", scratch / "example", ignore=outputs)
    show("--help", median([run(REPORTGEN, "--help") for _ in range(5)]))
    show("check, the example", median([run(REPORTGEN, "check", example) for _ in range(5)]))
    run(REPORTGEN, "models", "--to", scratch / "models")
    empty = {
        "REPORTGEN_MODELS": str(scratch / "models"),
        "NUMBA_CACHE_DIR": str(scratch / "compiled"),
        "XDG_CACHE_HOME": str(scratch / "cache"),
    }
    first = run(REPORTGEN, "build", example, env=os.environ | empty)
    show("first build after installing, the example", first)


def scale(data: Path, scratch: Path, peer: list[str] | None) -> None:
    texts = distinct_texts(data, 100_000)
    show("100,000 responses", run(REPORTGEN, "build", workshop(scratch / "large", answers(texts))))


def document(data: Path, scratch: Path, peer: list[str] | None) -> None:
    text = " ".join(long_texts(data, 60, 2000))
    for length in 125_000, 499_000:
        cost = run(REPORTGEN, "build", one_document(scratch / "document", text[:length]))
        show(f"one document of {length:,} characters", cost)


def shapes(data: Path, scratch: Path, peer: list[str] | None) -> None:
    tables = {
        "50 questions, 30 groups, 4,500 responses": answers(distinct_texts(data, 4500), 50, 30),
        "125 responses of 2,000 words": answers(long_texts(data, 125, 2000)),
    }
    for work, table in tables.items():
        cost = run(REPORTGEN, "build", workshop(scratch / "workshop", table))
        words = sum(len(row["text"].split()) for row in table)
        show(work, cost, f"{words / cost.seconds:,.0f} words a second")


def main() -> None:
    parts = {part.__name__: part for part in (builds, start, scale, document, shapes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", nargs=3, metavar=("PYTHON", "TAGGER", "EMBEDDER"))
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    print("| Work | Time | Peak memory | |\n| --- | --- | --- | --- |")
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](arguments.data, Path(scratch), arguments.peer)


if __name__ == "__main__":
    main()
