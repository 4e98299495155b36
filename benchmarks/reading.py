"""Reading exports: counts against a second count, false alarms, and speed.

python benchmarks/reading.py DATA
"""

import csv
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import openpyxl
from datasets import rows
from workloads import distinct_texts, workshop

from reportgen.intake.formats.sheet import Sheet
from reportgen.intake.layout.find_tables import find_tables
from reportgen.intake.new_project import init_project
from reportgen.intake.workshop_reader import read_workshop
from reportgen.project.loading import load_project
from reportgen.project.schema import ExportSpec
from reportgen.records.workshop import Workshop

# From looking at each file: its header rows, then the columns (from 0) of open and closed answers.
# A run of tick boxes is one tuple. For Qualtrics they come from the file's own column tags.
QUALTRICS = "qualtrics_legacy.csv"
SURVEYMONKEY_TICKS = [(32, 49), (49, 55), (57, 63), (63, 70), (70, 83), (84, 89)]
LAYOUTS = {
    "alchemer.csv": (1, [4, 6, 7, 8, *range(10, 29), 30], [3, 5, 9, 29, 36]),
    "google_forms.csv": (1, [22, 23], [*range(1, 22), *range(24, 41), 49, 50, 51]),
    "mentimeter.xlsx": (3, [], list(range(3, 25))),
    "ms_forms.xlsx": (1, [6, 7, 17], [5, *range(8, 17)]),
    "ms_forms_wrong_dimension.xlsx": (1, [6, 7, 8, 31, 32], [5, *range(9, 31)]),
    "surveymonkey.csv": (
        2,
        [29, 31, 48, 54, 56, 62, 69, 82, 88],
        [28, 30, 55, 83, *(tuple(range(*run)) for run in SURVEYMONKEY_TICKS)],
    ),
}


def grid(path: Path) -> list[list[str]]:
    if path.suffix == ".xlsx":
        cells = openpyxl.load_workbook(path).worksheets[0].iter_rows(values_only=True)
        return [["" if cell is None else str(cell).strip() for cell in row] for row in cells]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [[cell.strip() for cell in row] for row in csv.reader(file)]


def read_alone(path: Path, scratch: Path) -> Workshop:
    shutil.rmtree(folder := scratch / "workshop", ignore_errors=True)
    init_project(folder, [path])
    return read_workshop(folder, load_project(folder))


def compare_exports(data: Path, scratch: Path) -> None:
    for path in (data / "exports" / name for name in sorted([*LAYOUTS, QUALTRICS])):
        table, found = grid(path), read_alone(path, scratch)
        if path.name in LAYOUTS:
            header, open_columns, closed = LAYOUTS[path.name]
        else:
            heads = enumerate(zip(*table[:2], strict=True))
            open_columns = [n for n, (tag, text) in heads if "TEXT" in tag or "free resp" in text]
            header, closed = 2, [n for n in range(10, 186) if n not in open_columns]
        body = table[header:]
        typed = Counter(row[n] for row in body for n in open_columns if row[n])
        runs = [run if isinstance(run, tuple) else (run,) for run in closed]
        answers = sum(any(row[n] for n in run) for row in body for run in runs)
        given = len(found.answers)
        if path.name not in LAYOUTS:  # each tick is counted, as its columns are not grouped here
            given = sum(len(answer.options) for answer in found.answers)
        kinds = Counter(question.kind == "open" for question in found.questions)
        print(
            f"{path.name}: {kinds[True]} open and {kinds[False]} closed questions; "
            f"responses {len(found.responses)} of {typed.total()}, "
            f"same texts {typed == Counter(r.text for r in found.responses)}; "
            f"closed answers {given} of {answers}"
        )


def check_responses(data: Path, scratch: Path) -> None:
    """Prints each response that is set aside as another language, to be read."""
    statuses: Counter[str] = Counter()
    for folder in ("workshops", "topics", "sentiment", "terms"):
        for path in sorted((data / folder).glob("*.csv")):
            responses = read_alone(path, scratch).responses
            written = [row["text"].strip() for row in rows(path) if row["text"].strip()]
            statuses["files that differ"] += written != [r.text for r in responses]
            statuses.update(response.status for response in responses)
            for response in responses:
                if response.status == "other_language":
                    print(f"  {response.text[:70]!r}")
    print(dict(statuses))


def check_first_rows(data: Path, scratch: Path) -> None:
    """How often one column of 12 real responses, with no heading, keeps its first."""
    draw, kept = random.Random(1), []
    for path in sorted((data / "workshops").glob("*.csv")):
        written = [[row["text"].strip()] for row in rows(path) if row["text"].strip()]
        for _ in range(200):
            (table,) = find_tables([Sheet(draw.sample(written, 12))], ExportSpec(file="a.csv"))
            kept.append(table.headless)
    print(f"With no heading, the first response is kept in {sum(kept)} of {len(kept)} files")


def time_reading(data: Path, scratch: Path) -> None:
    for count in (2_000, 20_000, 100_000):
        table = [
            {
                "question": f"Question {n % 8}?",
                "participant": f"P{n // 8}",
                "group": f"Group {n // 8 % 4}",
                "time": f"2026-01-02 {n // 3600 % 24:02}:{n // 60 % 60:02}:{n % 60:02}",
                "text": text,
            }
            for n, text in enumerate(distinct_texts(data, count))
        ]
        folder = workshop(scratch / "timed", table)
        start = time.process_time()
        read_workshop(folder, load_project(folder))
        print(f"{count:,} responses: {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for measure in (compare_exports, check_responses, check_first_rows, time_reading):
            measure(Path(sys.argv[1]), Path(name))
