"""The power of the test of differences: how often a small workshop shows that groups differ.

    python benchmarks/power.py DATA [--runs 50]

Each workshop is built once. Then only the comparison is run again, with a random sample of the
people keeping their groups. breakdowns.py measures the other side: how often a finding is false.
"""

import argparse
import random
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from datasets import rows
from threadpoolctl import threadpool_limits
from workloads import workshop

import reportgen
from reportgen.analysis.groups.comparison import compare
from reportgen.records.entries import Turnout
from reportgen.records.results import Results
from reportgen.records.workshop import Breakdown

SIZES = (40, 100, 200)  # people


def kinds_found(results: Results, groups: Mapping[str, tuple[str, ...]]) -> set[str]:
    """The kinds of difference that are found if only the people in `groups` have one."""
    entries = [replace(e, traits=(groups.get(e.person, ()),)) for e in results.entries]
    values = tuple(sorted(set().union(*groups.values())))
    analysis, turnout = results.analysis, Turnout((Breakdown(None, values),))
    findings, questions = list(analysis.questions.values()), results.workshop.questions
    with threadpool_limits(1):
        compared = compare(findings, questions, entries, turnout, analysis.sentiments, seed=1)
    return {each.kind for found in compared for each in found.comparison.differences}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=50)
    arguments = parser.parse_args()
    for name in "immigration", "r_survey":
        with tempfile.TemporaryDirectory() as scratch:
            table = rows(arguments.data / "workshops" / f"{name}.csv")
            results = reportgen.build(workshop(Path(scratch, name), table))
        people = sorted({e.person: e.groups for e in results.entries if e.groups}.items())
        chance = random.Random(0)
        for size in SIZES:
            samples = (dict(chance.sample(people, size)) for _ in range(arguments.runs))
            runs = [kinds_found(results, sample) for sample in samples]
            differ = sum("overall" in kinds for kinds in runs)
            on_what = sum(len(kinds) > 1 for kinds in runs)
            print(f"{name}, {size} people: of {len(runs)}, {differ} differ, {on_what} say on what")


if __name__ == "__main__":
    main()
