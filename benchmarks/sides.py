"""Sides, on statements that the judge was not trained on: python benchmarks/sides.py DATA"""

import random
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import datasets
import numpy as np
from sklearn.metrics import f1_score

from reportgen.analysis.coding.remarks import AGAINST, FOR
from reportgen.analysis.sentiment.sides import reasons_of, take_sides
from reportgen.language.annotator import Annotator

HELD_OUT = (0, 5, 8, 16, 19, 24)  # as in training/coded_examples.py
STRAYS = 30
LABELLED = Path(__file__).with_name("labelled")


def scores(entries, table, strays, annotator):
    """With responses to another statement among them, which should be unclear."""
    strays = [replace(entry, key=f"stray{n}") for n, entry in enumerate(strays)]
    found = take_sides([*entries, *strays], table[0]["question"], annotator)
    called, truth = [found[entry.key] for entry in entries], [row["side"] for row in table]
    share = called.count("agree") / (len(called) - called.count("unclear"))
    reasons = reasons_of(entries, found, table[0]["question"], annotator)
    return {
        "macro-F1": f1_score(truth, called, labels=["agree", "disagree"], average="macro"),
        "share error": abs(share - truth.count("agree") / len(truth)),
        "called mixed": np.mean([its.mixed for its in reasons.values()]),
    } | ({"off subject": np.mean([found[e.key] == "unclear" for e in strays])} if strays else {})


def debates(data, annotator):
    paths, results = [data / f"sides/statement_{number:02}.csv" for number in HELD_OUT], {}
    for path, other in zip(paths, [*paths[1:], paths[0]], strict=True):
        strays = random.Random(1).sample(datasets.entries(other, annotator), STRAYS)
        entries = datasets.entries(path, annotator)
        results[path.stem] = scores(entries, datasets.rows(path), strays, annotator)
    return results


def by_question(name, annotator):
    asked, path = defaultdict(list), LABELLED / name
    for entry, row in zip(datasets.entries(path, annotator), datasets.rows(path), strict=True):
        asked[row["question"]].append((entry, row))
    return {question: tuple(zip(*pairs, strict=True)) for question, pairs in asked.items()}


def workshops(annotator):
    asked = by_question("workshop_sides.csv", annotator)
    return {question[:18]: scores(*its, [], annotator) for question, its in asked.items()}


def two_minded(annotator):
    """Answers that argue both ways, and their remarks that lie within the words for one side."""
    mixed, right = [], []
    for question, (entries, table) in by_question("mixed_sides.csv", annotator).items():
        found = reasons_of(entries, take_sides(entries, question, annotator), question, annotator)
        for entry, row in zip(entries, table, strict=True):
            mixed.append(found[entry.key].mixed)
            for remark, side in zip(entry.annotation.remarks, found[entry.key].sides, strict=True):
                words = entry.quote(remark).rstrip(".,")
                parts = {FOR: row["for_part"], AGAINST: row["against_part"]}
                right += [side == true for true, part in parts.items() if words in part]
    return {"both ways": {"called mixed": np.mean(mixed), "reasons right": np.mean(right)}}


if __name__ == "__main__":
    with Annotator(datasets.CACHE) as annotator:
        datasets.print_table(workshops(annotator))
        datasets.print_table(two_minded(annotator))
        datasets.print_table(debates(Path(sys.argv[1]), annotator))
