"""Precision of the top 100 key phrases against expert term lists, through a whole build.

python benchmarks/phrases.py DATA [--all-methods]
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from statistics import fmean

from datasets import rows

import reportgen

MARGIN = 0.10  # the target, above pyate's mean
METHODS = [("default", 2), ("c-value", 1), ("c-value", 2), ("c-value", 3), ("nc-value", 2)]


def precision(folder: Path, gold: set[str], method: str, filter_number: int) -> float:
    settings = f"analysis: {{phrases: {{method: {method}, filter: {filter_number}}}}}\n"
    (folder / "project.yaml").write_text(f"title: Terms\n{settings}", encoding="utf-8")
    reportgen.build(folder)
    results = json.loads((folder / "tables" / "results.json").read_text(encoding="utf-8"))
    phrases = [row["phrase"].lower() for row in results["phrases"] if row["question"] is not None]
    return sum(phrase in gold for phrase in [p for p in phrases if " " in p][:100]) / 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--all-methods", action="store_true")
    arguments = parser.parse_args()
    methods = METHODS if arguments.all_methods else METHODS[:1]
    peer = {r["task"]: float(r["value"]) for r in rows(arguments.data / "peers.csv")}

    scores: dict[str, dict[str, float]] = {"pyate": {}}
    for path in sorted((arguments.data / "terms").glob("*.csv")):
        gold = set(path.with_suffix(".gold.txt").read_text(encoding="utf-8").lower().splitlines())
        scores["pyate"][path.stem] = peer[f"terms/{path.stem}"]
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "responses").mkdir()
            shutil.copy(path, Path(name) / "responses")
            for method, number in methods:
                label = method if method == "default" else f"{method}, filter {number}"
                scores.setdefault(label, {})[path.stem] = precision(
                    Path(name), gold, method, number
                )

    for label, by_file in scores.items():
        each = "  ".join(f"{name} {value:.2f}" for name, value in by_file.items())
        print(f"{label:20}{each}  mean {fmean(by_file.values()):.3f}")
    print(f"target for the default: {fmean(scores['pyate'].values()) + MARGIN:.3f}")


if __name__ == "__main__":
    main()
