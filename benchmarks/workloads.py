"""Workshops of a chosen size, made from real responses, and a stopwatch for whole commands."""

import csv
import itertools
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from datasets import rows

REPORTGEN = os.environ.get("REPORTGEN") or str(Path(sys.executable).with_name("reportgen"))


def workshop(folder: Path, table: Sequence[Mapping[str, str]]) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "responses").mkdir(parents=True)
    (folder / "project.yaml").write_text("title: Benchmark\n", encoding="utf-8")
    write_responses(folder, table)
    return folder


def one_document(folder: Path, text: str) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "responses").mkdir(parents=True)
    (folder / "responses" / "submission.txt").write_text(text, encoding="utf-8")
    settings = "title: Benchmark\nexports: [{file: submission.txt, split: document}]\n"
    (folder / "project.yaml").write_text(settings, encoding="utf-8")
    return folder


def write_responses(folder: Path, table: Sequence[Mapping[str, str]]) -> None:
    with (folder / "responses" / "all.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)


def real_texts(data: Path) -> list[str]:
    tables = (rows(path) for path in sorted((data / "workshops").glob("*.csv")))
    return list(dict.fromkeys(row["text"].strip() for table in tables for row in table))


def distinct_texts(data: Path, count: int) -> list[str]:
    return joined_pairs(real_texts(data), count)


def joined_pairs(texts: Sequence[str], count: int) -> list[str]:
    """Pairs of real responses, joined: as long as a wordy response, and no two alike."""
    rng = random.Random(1)
    made: dict[str, None] = {}
    while len(made) < count:
        made[". ".join(text.rstrip(".") for text in rng.sample(texts, 2))] = None
    return list(made)


def long_texts(data: Path, count: int, words: int) -> list[str]:
    rng, texts = random.Random(1), real_texts(data)
    joined = (". ".join(rng.sample(texts, words // 4)) for _ in range(count))
    return [" ".join(text.split()[:words]) for text in joined]


def answers(texts: Iterable[str], questions: int = 1, groups: int = 4) -> list[dict[str, str]]:
    """Each person answers every question once."""
    return [
        {
            "question": f"What matters most about subject {number % questions + 1}?",
            "participant": f"p{number // questions}",
            "group": f"Group {number // questions % groups + 1}",
            "text": text,
        }
        for number, text in enumerate(texts)
    ]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the sum over the process and its children


def megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(p.memory_info().rss for p in [process, *process.children(True)]) / 1e6
    return 0.0


def run(*command: object, env: Mapping[str, str] | None = None) -> Cost:
    started, peak = time.perf_counter(), 0.0
    with tempfile.TemporaryFile() as said:
        process = psutil.Popen(list(map(str, command)), stdout=said, stderr=said, env=env)
        for tick in itertools.count(1):
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
            if ended:
                break
            if tick % 40 == 0:
                peak = max(peak, megabytes(process))
            time.sleep(0.005)
        if status:
            said.seek(0)
            raise SystemExit(f"{command} failed:\n{said.read().decode()[-2000:]}")
    own_peak = usage.ru_maxrss * 1024 / 1e6  # Linux gives kibibytes
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, max(peak, own_peak))
