"""Counts against a careful coding of real answers: python benchmarks/counts.py DATA [MEASURE ...]

DATA holds coded/*.csv and coded_languages/*.csv. No network learnt from these answers, but the
coder did from others to the same surveys. `--adapters FOLDER` scores one that did not,
as `training/train_coder.py --apart FOLDER` writes it.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import datasets
import numpy as np
from count_measures import count_scores, true_sets

from reportgen.analysis.corrections.suggestions import Adviser
from reportgen.language.annotator import Annotator
from reportgen.language.networks.network import ADAPTERS
from reportgen.project.codebook import Codebook, KeyPointSpec, Pin, TopicSpec

CORRECTIONS = 40
BATCH = 10  # corrections after which the analyst has the coder learn


def labels(cell):
    return list(filter(None, cell.split(" | ")))


def scores(coded, found, column):
    """`found` are key points or topics."""
    rows = {entry.key: row for row, entry in enumerate(coded.entries)}
    sets = [{rows[key] for key in each.tally.members} for each in found]
    return count_scores(true_sets(row[column] for row in coded.rows), sets)


def counts(coded):
    tree = coded.code()
    points, topics = scores(coded, tree.key_points, "points"), tree.topics.topics
    covered = {key for point in tree.key_points for key in point.spans}
    return points | {
        "covered": len(covered) / len(coded.entries),
        "topic F1": scores(coded, topics, "topics")["F1"],
        "topic purity": scores(coded, topics, "topics")["purity"],
    }


def codebook(coded):
    """The true topics and key points are given by their labels alone."""
    topics = sorted({name for row in coded.rows for name in labels(row["topics"])})
    points = sorted({name for row in coded.rows for name in labels(row["points"])})
    specs = [KeyPointSpec(id=f"k{n}", question="q1", label=name) for n, name in enumerate(points)]
    by_topics = coded.code(Codebook(closed=True, topics=[TopicSpec(label=name) for name in topics]))
    by_points = coded.code(Codebook(key_points=specs))
    return {
        "topic F1": scores(coded, by_topics.topics.topics, "topics")["F1"],
        "topic purity": scores(coded, by_topics.topics.topics, "topics")["purity"],
    } | scores(coded, by_points.key_points, "points")


def ids(coded):
    """The share of topics whose id survives a tenth more rows."""
    kept = set(random.Random(1).sample(range(len(coded.rows)), round(len(coded.rows) / 1.1)))
    before = coded.code(entries=[e for row, e in enumerate(coded.entries) if row in kept]).topics
    after = {topic.id for topic in coded.code().topics.topics}
    return {"ids kept": np.mean([topic.id in after for topic in before.topics])}


class Analyst:
    """Knows the true coding. A correction is one merge, or one response given its key points.

    It takes the responses in the workbench's order, and makes a key point when it needs one.
    """

    def __init__(self, coded):
        self.coded, self.specs, self.corrected = coded, {}, {}
        self.meaning = {}  # for each key point's id, the true one that most of its members make
        self.truth = {
            e.key: labels(row["points"]) for e, row in zip(coded.entries, coded.rows, strict=True)
        }
        self.adviser = Adviser(coded.entries, coded.question.text, 1, coded.annotator.embed)

    def codebook(self):
        pins = [
            Pin(question="q1", key_points=points, responses=self.coded.entries[row].id)
            for row, points in self.corrected.items()
        ]
        return Codebook(key_points=list(self.specs.values()), corrected=pins)

    def correct(self, tree, budget):
        entries = self.coded.entries
        budget -= self._list_and_merge(tree, budget)
        made = [tuple(p.id for p in tree.key_points if e.key in p.spans) for e in entries]
        doubts = self.adviser.advise(made, self.corrected.keys()).doubts
        for row in np.argsort(-doubts, kind="stable").tolist():
            right = self.truth[entries[row].key]
            is_wrong = {self.meaning[name] for name in made[row]} != set(right)
            if budget and is_wrong and row not in self.corrected:
                self.corrected[row] = [self._point_for(wording) for wording in right]
                budget -= 1

    def _list_and_merge(self, tree, budget):
        ids, merges = {entry.key: entry.id for entry in self.coded.entries}, 0
        for point in (point for point in tree.key_points if point.id not in self.specs):
            votes = Counter(name for key in point.spans for name in self.truth[key])
            [(meaning, count)] = votes.most_common(1) or [(None, 0)]
            meaning = meaning if 2 * count >= len(point.spans) else None
            twin = next((n for n, its in self.meaning.items() if meaning and its == meaning), None)
            merges += (is_merged := bool(twin) and merges < budget // 2)
            self.meaning[point.id] = meaning
            self.specs[point.id] = KeyPointSpec(
                id=point.id,
                question="q1",
                text=point.text,
                source=ids[point.source],
                remarks=" ".join(f"{ids[key]}:{a}-{b}" for key, (a, b) in point.spans.items()),
                merge_into=twin if is_merged else None,
            )
        return merges

    def _point_for(self, wording):
        name = next((n for n, its in self.meaning.items() if its == wording), None)
        if name is None:
            name = f"k{len(self.specs)}"
            self.specs[name] = KeyPointSpec(id=name, question="q1", label=wording)
            self.meaning[name] = wording
        return name


def corrections(coded):
    analyst, tree = Analyst(coded), coded.code()
    found = {"F1 at 0": scores(coded, tree.key_points, "points")["F1"]}
    for done in range(BATCH, CORRECTIONS + 1, BATCH):
        analyst.correct(tree, BATCH)
        tree = coded.code(analyst.codebook())
        found[f"at {done}"] = scores(coded, tree.key_points, "points")["F1"]
    return found | {"purity": scores(coded, tree.key_points, "points")["purity"]}


MEASURES = {measure.__name__: measure for measure in (counts, codebook, ids, corrections)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measures", nargs="*", default=list(MEASURES))
    parser.add_argument("--adapters", type=Path, default=ADAPTERS)
    options = parser.parse_args()
    for folder in "coded", "coded_languages":
        with Annotator(datasets.CACHE, adapters=options.adapters) as annotator:
            paths = sorted(options.data.glob(f"{folder}/*.csv"))
            files = [datasets.OpenQuestion(path, annotator) for path in paths]
            for measure in options.measures:
                datasets.print_table({coded.name: MEASURES[measure](coded) for coded in files})


if __name__ == "__main__":
    main()
