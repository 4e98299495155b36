"""A large language model's coding against the labels of coded/ and coded_languages/.

    python benchmarks/model_coding.py DATA FOLDER
    python benchmarks/model_coding.py DATA FOLDER --guard

The first writes each file's next requests to FOLDER/NAME/tasks. Have a model answer them, and run
it again until every file has its scores. The second needs no model: it gives the true labels to
the wrong responses, in growing shares, and counts how often such a coding would be refused.
"""

import csv
import random
import sys
from pathlib import Path

import datasets
import numpy as np
from count_measures import count_scores, true_sets

from reportgen.llm.command import CodeCommand
from reportgen.llm.comparison import Coded, as_reported, why_worse
from reportgen.llm.job import Options
from reportgen.pipeline import prepare
from reportgen.progress import quiet

SHUFFLED = (0, 0.25, 0.5, 0.75, 1)
TRIALS = 20
BATCH = 160


def workshop(table, folder):
    """The model must not see the labels, so they stay out of it."""
    (folder / "responses").mkdir(parents=True, exist_ok=True)
    (folder / "project.yaml").write_text("title: Survey\n")
    with (folder / "responses" / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["question", "text"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(table)
    return folder


def places(results):
    """Of each response in the table, whose first row is the file's second."""
    return {response.id: response.row - 2 for response in results.workshop.responses}


def scores(table, folder):
    command = CodeCommand(folder, Options(), quiet)
    if command.job.materials:
        print(*command.by_tasks(folder / "tasks", None), sep="\n")
    if not (folder / "topics.yaml").exists():
        return None
    results = prepare(folder).results
    rows = places(results)
    rows = {entry.key: rows[entry.id] for entry in results.entries}
    [found] = results.analysis.questions.values()
    members = [{rows[key] for key in point.tally.members} for point in found.key_points]
    measured = count_scores(true_sets(row["points"] for row in table), members)
    return [measured["F1"], measured["purity"], len(list(folder.glob("tasks/**/*.reply.txt")))]


def refusals(table, folder):
    results, chance = prepare(folder).results, random.Random(0)
    rows = places(results)
    ours = as_reported(results, results.entries[0].question)
    refused = np.zeros(len(SHUFFLED))
    for _ in range(TRIALS):
        batch = chance.sample(results.entries, min(BATCH, len(results.entries)))
        true = {e.id: set(table[rows[e.id]]["points"].split(" | ")) - {""} for e in batch}
        for place, share in enumerate(SHUFFLED):
            wrong = chance.sample(list(true), round(share * len(true)))
            swaps = zip(wrong, chance.sample(wrong, len(wrong)), strict=True)
            theirs = Coded(true | {one: true[other] for one, other in swaps}, {})
            refused[place] += why_worse(batch, theirs, ours) is not None
    return refused / TRIALS


def main(data, folder, *flags):
    measure = refusals if "--guard" in flags else scores
    print(f"Refused, with {SHUFFLED} shuffled" if measure is refusals else "F1, purity, pastes")
    for group in ("coded", "coded_languages"):
        found = []
        for path in sorted(Path(data, group).glob("*.csv")):
            table = datasets.rows(path)
            figures = measure(table, workshop(table, Path(folder, path.stem)))
            if figures is not None:
                found.append(figures)
                print(f"{path.stem:20}", np.round(figures, 2))
        if found:
            print(f"{group + '/':20}", np.mean(found, axis=0).round(2))


if __name__ == "__main__":
    main(*sys.argv[1:])
