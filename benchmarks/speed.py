"""Whole `reportgen` processes against the clock, the usual stack and an earlier release.

    python benchmarks/speed.py DATA [--peer PYTHON TAGGER EMBEDDER] [--earlier COMMAND] [--only ...]

PYTHON can run benchmarks/usual_stack.py. TAGGER is the folder of spaCy's en_core_web_sm, and
EMBEDDER that of Xenova/all-MiniLM-L6-v2. COMMAND is the `reportgen` of another release.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from datasets import rows
from workloads import (
    REPORTGEN,
    Cost,
    answers,
    distinct_texts,
    joined_pairs,
    long_texts,
    megabytes,
    one_document,
    run,
    workshop,
    write_responses,
)

HERE = Path(__file__).parent
WORKSHOPS = ("bowling_green.csv", "r_survey.csv")
LANGUAGES = {
    "English": "workshops/immigration.csv",
    "French": "coded_languages/fr_media.csv",
    "German": "coded_languages/de_consumption.csv",
    "Spanish": "coded_languages/es_r_best.csv",
}
PATIENCE = 120  # seconds for a watch to answer


@dataclass(frozen=True)
class Options:
    data: Path
    peer: list[str] | None
    earlier: str | None
    rounds: int
    responses: int


def median(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def show(work: str, cost: Cost, against: Cost | None = None) -> None:
    figures = f"{cost.seconds:.2f} s | {cost.cpu_seconds:.2f} s | {cost.megabytes:,.0f} MB"
    ratio = f"{against.seconds / cost.seconds:.2f} times as fast" if against else ""
    print(f"| {work} | {figures} | {ratio} |", flush=True)


def builds(options: Options, scratch: Path) -> None:
    for name in WORKSHOPS:
        source = options.data / "workshops" / name
        ours, theirs = [], []
        for _ in range(1 + options.rounds):  # in turn, and the first round only warms the machine
            ours.append(run(REPORTGEN, "build", workshop(scratch / "workshop", rows(source))))
            if options.peer:
                python, *models = options.peer
                theirs.append(run(python, HERE / "usual_stack.py", source, scratch, *models))
        if peer := median(theirs[1:]) if theirs else None:
            show(f"the usual stack, {name}", peer)
        show(f"build with no cache, {name}", median(ours[1:]), peer)


def watch(options: Options, scratch: Path) -> None:
    work = "a watch, from 20 new responses among 2,000 to results.json"
    if earlier := options.earlier and _watch(options.earlier, options, scratch):
        show(f"{work}, earlier release", earlier)
    show(work, _watch(REPORTGEN, options, scratch), earlier or None)


def _watch(command: str, options: Options, scratch: Path) -> Cost:
    table, updates = rows(options.data / "workshops" / "r_survey.csv"), 5 * options.rounds
    first = 2000 - 10 * updates
    folder = workshop(scratch / "watched", table[:first])
    process = psutil.Popen([command, "watch", folder, "--port", "0"], stdout=subprocess.DEVNULL)
    costs = []
    try:
        _wait_for_results(folder, first)
        for size in range(first + 20, first + 20 * updates + 1, 20):
            time.sleep(0.5)
            started, used = time.perf_counter(), sum(process.cpu_times()[:2])
            write_responses(folder, table[:size])
            seconds = _wait_for_results(folder, size) - started
            costs.append(Cost(seconds, sum(process.cpu_times()[:2]) - used, megabytes(process)))
    finally:
        process.terminate()
        process.wait()
    return median(costs)


def _wait_for_results(folder: Path, responses: int) -> float:
    """The time at which a watch's results.json was first seen to have so many."""
    path, seen = folder / ".reportgen" / "live" / "tables" / "results.json", None
    started = time.perf_counter()
    while (now := time.perf_counter()) < started + PATIENCE:
        with suppress(FileNotFoundError):
            if seen != (seen := path.stat().st_mtime_ns):  # noqa: SIM102
                if len(json.loads(path.read_bytes())["responses"]) == responses:
                    return now
        time.sleep(0.005)
    raise SystemExit(f"The watch never showed {responses} responses.")


def edits(options: Options, scratch: Path) -> None:
    for name in WORKSHOPS:
        folder = workshop(scratch / "workshop", rows(options.data / "workshops" / name))
        for command in "build", "pin":
            run(REPORTGEN, command, folder)
        _reword_first_topic(folder)
        run(REPORTGEN, "build", folder)
        for work, file, key in (
            ("renaming a topic", "topics.yaml", "label"),
            ("rewording a finding", "topics.yaml", "wording"),
            ("changing the title", "project.yaml", "title"),
        ):
            costs = [_build_after_edit(folder, file, key) for _ in range(options.rounds)]
            show(f"build after {work}, {name}", median(costs))
        show(f"build with nothing changed, {name}", run(REPORTGEN, "build", folder))
        for command in "check", "handouts":
            show(f"{command}, {name}", run(REPORTGEN, command, folder))


def _reword_first_topic(folder: Path) -> None:
    topic = json.loads((folder / "tables" / "results.json").read_bytes())["topics"][0]["id"]
    with (folder / "topics.yaml").open("a", encoding="utf-8") as file:
        file.write(f"findings:\n  - id: topic/{topic}\n    wording: In other words\n")


def _build_after_edit(folder: Path, file: str, key: str) -> Cost:
    text = (folder / file).read_text(encoding="utf-8")
    edited = re.sub(rf"^([ -]*{key}: \W?)", r"\1x", text, count=1, flags=re.MULTILINE)
    if edited == text:
        raise SystemExit(f"{file} has no {key} to edit.")
    (folder / file).write_text(edited, encoding="utf-8")
    return run(REPORTGEN, "build", folder)


def scale(options: Options, scratch: Path) -> None:
    table = answers(distinct_texts(options.data, options.responses))
    work, folder = f"{options.responses:,} responses", scratch / "large"
    if earlier := options.earlier and run(options.earlier, "build", workshop(folder, table)):
        show(f"{work}, earlier release", earlier)
    show(work, run(REPORTGEN, "build", workshop(folder, table)), earlier or None)


def languages(options: Options, scratch: Path) -> None:
    for language, name in LANGUAGES.items():
        table = [{key: r[key] for key in ("question", "text")} for r in rows(options.data / name)]
        source = workshop(scratch / "source", table)
        run(REPORTGEN, "build", source)  # the machine prepares each language once
        folder, size = scratch / language, f"{language}, {len(table)} responses"
        show(f"init, {size}", run(REPORTGEN, "init", folder, source / "responses" / "all.csv"))
        for command in "check", "build":
            show(f"{command}, {size}", run(REPORTGEN, command, folder))
        show(f"build after an edit, {size}", _build_after_edit(folder, "project.yaml", "title"))
        for command in "handouts", "pin":
            show(f"{command}, {size}", run(REPORTGEN, command, folder))
        texts = joined_pairs([row["text"] for row in table], options.responses // 100)
        larger = workshop(scratch / "larger", [table[0] | {"text": text} for text in texts])
        words = sum(len(text.split()) for text in texts)
        size = f"{language}, {len(texts):,} responses, {words:,} words"
        show(f"build, {size}", run(REPORTGEN, "build", larger))


def start(options: Options, scratch: Path) -> None:
    outputs = shutil.ignore_patterns("site", "tables", ".reportgen")
    example = shutil.copytree(HERE.parent / "example_project", scratch / "example", ignore=outputs)
    show("--help", median([run(REPORTGEN, "--help") for _ in range(options.rounds)]))
    run(REPORTGEN, "models", "--to", scratch / "models")
    empty = {
        "REPORTGEN_MODELS": str(scratch / "models"),
        "NUMBA_CACHE_DIR": str(scratch / "compiled"),
        "XDG_CACHE_HOME": str(scratch / "cache"),
    }
    first = run(REPORTGEN, "build", example, env=os.environ | empty)
    show("first build after installing, the example", first)


def document(options: Options, scratch: Path) -> None:
    text = " ".join(long_texts(options.data, 60, 2000))
    for length in 125_000, 499_000:
        cost = run(REPORTGEN, "build", one_document(scratch / "document", text[:length]))
        show(f"one document of {length:,} characters", cost)


def shapes(options: Options, scratch: Path) -> None:
    texts = distinct_texts(options.data, 4500)
    tables = {
        "50 questions, 30 groups, 4,500 responses": answers(texts, 50, 30),
        "125 responses of 2,000 words": answers(long_texts(options.data, 125, 2000)),
    }
    for work, table in tables.items():
        show(work, run(REPORTGEN, "build", workshop(scratch / "workshop", table)))


def main() -> None:
    every = builds, watch, edits, scale, languages, start, document, shapes
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", nargs=3, metavar=("PYTHON", "TAGGER", "EMBEDDER"))
    parser.add_argument("--earlier", metavar="COMMAND")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--rounds", type=int, default=3, help="of which the median is shown")
    parser.add_argument("--responses", type=int, default=100_000, help="in the largest workshop")
    arguments = vars(parser.parse_args())
    chosen = arguments.pop("only")
    print("| Work | Time | CPU time | Peak memory | |\n| --- | --- | --- | --- | --- |")
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Options(**arguments), Path(scratch))


if __name__ == "__main__":
    main()
