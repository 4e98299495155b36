"""False findings, power and speed of the group comparison.

python benchmarks/differences.py DATA [false] [known] [small] [--shuffles 1000]

Each workshop is built by the product. Shuffles then rerun the comparison stage alone.
"""

import argparse
import random
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

import reportgen
from reportgen.analysis.groups.comparison import compare
from reportgen.records.entries import Turnout
from reportgen.records.findings import Difference
from reportgen.records.results import Results
from reportgen.records.workshop import Breakdown


@contextmanager
def workshop(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "responses").mkdir()
        shutil.copy(path, Path(name) / "responses")
        yield Path(name)


def build(folder: Path, seed: int = 1) -> Results:
    project = f"title: Workshop\nanalysis: {{seed: {seed}}}\n"
    (folder / "project.yaml").write_text(project, encoding="utf-8")
    return reportgen.build(folder)


def stated(results: Results) -> list[Difference]:
    questions = results.analysis.questions.values()
    return [each for found in questions for each in found.comparison.differences]


def regrouped(results: Results, groups: Mapping[str, tuple], seed: int) -> list[Difference]:
    """The findings, had each person been in the group given. Topics and terms ignore groups."""
    entries = [replace(e, traits=(groups.get(e.person, ()),)) for e in results.entries]

    values = tuple(sorted({group for its in groups.values() for group in its}))
    analysis, turnout = results.analysis, Turnout((Breakdown(None, values),))
    findings, questions = list(analysis.questions.values()), results.workshop.questions
    compared = compare(findings, questions, entries, turnout, analysis.sentiments, seed=seed)
    return [each for found in compared for each in found.comparison.differences]


def shuffled(groups: Mapping[str, str], chance: random.Random) -> dict[str, str]:
    return dict(zip(groups, chance.sample(list(groups.values()), len(groups)), strict=True))


def false_findings(data: Path, shuffles: int) -> None:
    for name in "bowling_green", "r_survey":
        with workshop(data / "workshops" / f"{name}.csv") as folder:
            results = build(folder)
        groups = {entry.person: entry.groups for entry in results.entries if entry.groups}
        chance, start = random.Random(0), time.process_time()
        with threadpool_limits(1):
            runs = [regrouped(results, shuffled(groups, chance), 1) for _ in range(shuffles)]
        seconds = (time.process_time() - start) / shuffles
        print(
            f"{name}: {sum(map(bool, runs))} of {shuffles} shuffles gave a finding "
            f"(target: at most 62 of 1000); {seconds:.2f} s of CPU each"
        )


def known_differences(data: Path) -> None:
    with workshop(data / "workshops" / "immigration.csv") as folder:
        for seed in range(1, 6):
            found = stated(build(folder, seed))
            overall = [f"{each.p_adjusted:.4f}" for each in found if each.kind == "overall"]
            topics = [f"{each.p_adjusted:.4f}" for each in found if each.kind == "topic"]
            print(f"immigration, seed {seed}: overall p {overall}, topic p {topics}")
    with workshop(data / "workshops" / "r_survey.csv") as folder:
        results = build(folder)
    for each in stated(results):
        found = results.analysis.questions[each.question]
        labels = {topic.id: topic.label for topic in found.topics.topics}
        label = labels[each.item] if each.kind == "topic" else each.item or ""
        if "learning" in label.lower():
            print(
                f"r_survey, {each.kind} {label!r}: {each.group} {each.within.people} of "
                f"{each.within.out_of}, the rest {each.rest.people} of {each.rest.out_of}, "
                f"p {each.p_adjusted:.4f}"
            )


def small_workshops(data: Path, runs: int) -> None:
    """Power: how often a difference is found when only some of the people have a group."""
    for name in "immigration", "r_survey":
        with workshop(data / "workshops" / f"{name}.csv") as folder:
            results = build(folder)
        groups = {entry.person: entry.groups for entry in results.entries if entry.groups}
        chance = random.Random(0)
        for size in 40, 100, 200:
            samples = (dict(chance.sample(sorted(groups.items()), size)) for _ in range(runs))
            with threadpool_limits(1):
                kinds = [{each.kind for each in regrouped(results, s, 1)} for s in samples]
            overall, items = sum(map(bool, kinds)), sum(len(found) > 1 for found in kinds)
            print(f"{name}, {size} people: of {runs}, {overall} differ and {items} say on what")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["false", "known", "small"])
    parser.add_argument("--shuffles", type=int, default=1000)
    arguments = parser.parse_args()
    if "known" in arguments.parts:
        known_differences(arguments.data)
    if "false" in arguments.parts:
        false_findings(arguments.data, arguments.shuffles)
    if "small" in arguments.parts:
        small_workshops(arguments.data, arguments.shuffles // 10)


if __name__ == "__main__":
    main()
