"""Sides and key points against ArgKP's labels, each statement scored by a judge trained without it.

    python benchmarks/key_points.py DATA HELD_OUT

HELD_OUT is the folder that `training/train.py --held-out` wrote.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import datasets
import numpy as np
from sklearn.metrics import f1_score

from reportgen.analysis.key_points.key_point_finder import find_key_points
from reportgen.analysis.sentiment.sides import take_sides
from reportgen.language.annotator import Annotator
from reportgen.records.workshop import Question

LARGEST, STRAYS = 12, 30


def sides(entries, table, strays, annotator):
    """With responses to another statement among them, which should be unclear."""
    strays = [replace(entry, key=f"stray{n}") for n, entry in enumerate(strays)]
    found = take_sides([*entries, *strays], table[0]["question"], annotator)
    called, truth = [found[entry.key] for entry in entries], [row["side"] for row in table]
    share = called.count("agree") / (len(called) - called.count("unclear"))
    return {
        "macro-F1": f1_score(truth, called, labels=["agree", "disagree"], average="macro"),
        "share error": abs(share - truth.count("agree") / len(truth)),
        "off subject": np.mean([found[entry.key] == "unclear" for entry in strays]),
    }


def key_points(entries, table, annotator):
    question = Question("q1", table[0]["question"], "s1")
    stances = take_sides(entries, question.text, annotator)
    found = find_key_points(entries, question, stances, annotator)[:LARGEST]
    rows = {entry.key: row for entry, row in zip(entries, table, strict=True)}
    made = {key: set(filter(None, row["points"].split(" | "))) for key, row in rows.items()}
    pairs = [(p.source, key) for p in found for key in p.tally.members if key != p.source]
    counts = Counter(point for points in made.values() for point in points)
    large = {point for point, count in counts.items() if count >= 0.05 * len(rows)}
    return {
        "same point": np.mean([bool(made[a] & made[b]) for a, b in pairs if made[a] and made[b]]),
        "covered": len({key for point in found for key in point.tally.members}) / len(rows),
        "wrong side": np.mean([rows[a]["side"] != rows[b]["side"] for a, b in pairs]),
        "found": len(large & {point for p in found for point in made[p.source]}) / len(large),
    }


def main(data: Path, held_out: Path) -> list[dict[str, float]]:
    paths = sorted(data.glob("sides/*.csv"))
    results = []
    for adapter in sorted(held_out.glob("*/judge.safetensors")):
        with Annotator(datasets.CACHE, adapters=adapter.parent) as annotator:
            for path in (path for path in paths if path.stem in adapter.parent.name):
                entries, table = datasets.entries(path, annotator), datasets.rows(path)
                other = datasets.entries(paths[paths.index(path) - 1], annotator)
                strays = random.Random(1).sample(other, STRAYS)
                results.append(
                    sides(entries, table, strays, annotator) | key_points(entries, table, annotator)
                )
                if len(results) == 1:
                    print(" " * 14 + "".join(f"{name:>13}" for name in results[0]))
                print(f"{path.stem:14}" + "".join(f"{x:13.3f}" for x in results[-1].values()))
    means = np.mean([list(result.values()) for result in results], axis=0)
    print(f"{'mean':14}" + "".join(f"{x:13.3f}" for x in means))
    return results


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
