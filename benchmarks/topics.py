"""Topics against people's coding: python benchmarks/topics.py DATA_FOLDER [MEASURE ...]

The folder holds topics/*.csv (text, label and perhaps question) and peers.csv.
"""

import argparse
import json
import random
import subprocess
import time
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import datasets
import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, f1_score, roc_auc_score

from reportgen.analysis.corrections.suggestions import Adviser
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook, TopicSpec

SUBSAMPLES = 3
DRAWS = 3
JOINS = (". ", " and ", ", ")


class Coded(datasets.OpenQuestion):
    """One file of coded responses."""

    def __init__(self, path, annotator):
        super().__init__(path, annotator)
        self.label = {e.key: row["label"] for e, row in zip(self.entries, self.rows, strict=True)}

    def find(self, entries=None, seed=1, topics=(), closed=False):
        return self.code(Codebook(topics=list(topics), closed=closed), entries, seed).topics

    def subsamples(self):
        size = round(0.8 * len(self.entries))
        samples = (random.Random(n).sample(self.entries, size) for n in range(SUBSAMPLES))
        return [sorted(sample, key=lambda entry: entry.key) for sample in samples]

    def rewritten(self, entries, texts):
        annotations = self.annotator.annotate(texts)
        return [
            replace(entry, text=text, annotation=annotation)
            for entry, text, annotation in zip(entries, texts, annotations, strict=True)
        ]


def main_topics(found):
    return {key: p.topics[0] if p.topics else "" for key, p in found.placements.items()}


def ami(first, second):
    """Over the responses that both mappings have."""
    keys = [key for key in first if key in second]
    return adjusted_mutual_info_score([first[k] for k in keys], [second[k] for k in keys])


def overlap_ami(runs):
    return np.mean([ami(first, second) for first, second in combinations(runs, 2)])


def accuracy(coded):
    coded.find()  # so that the time below leaves out compiling and embedding
    start = time.process_time()
    found = coded.find()
    seconds = time.process_time() - start
    return {
        "AMI": ami(coded.label, main_topics(found)),
        "no topic": len(found.other.members) / len(coded.entries),
        "topics": len(found.topics),
        "codes": len(set(coded.label.values())),
        "CPU s": seconds,
    }


def steadiness(coded):
    return {
        "two seeds": ami(main_topics(coded.find()), main_topics(coded.find(seed=2))),
        "subsamples": overlap_ami([main_topics(coded.find(s)) for s in coded.subsamples()]),
    }


def several(coded):
    """A fifth of the responses are two others joined; those two also stay as they are."""
    draw = random.Random(1)
    pairs = []
    while len(pairs) < len(coded.entries) // 4:
        first, second = draw.sample(coded.entries, 2)
        if coded.label[first.key] != coded.label[second.key]:
            pairs.append((first, second))
    texts = [a.text.rstrip(" .!?") + JOINS[n % 3] + b.text for n, (a, b) in enumerate(pairs)]
    blanks = [replace(a, key=f"j{n}", id=f"j{n}", person=f"j{n}") for n, (a, _) in enumerate(pairs)]
    found = coded.find(coded.entries + coded.rewritten(blanks, texts))
    main = main_topics(found)
    both = [
        {main[a.key], main[b.key]} <= set(found.placements[f"j{n}"].topics)
        for n, (a, b) in enumerate(pairs)
    ]
    seconds = [len(found.placements[entry.key].topics) > 1 for entry in coded.entries]
    return {"joined: both": np.mean(both), "single: 2nd": np.mean(seconds)}


def trials(coded):
    """Each label of ten rows or more is a code, given as its name and five examples."""
    names = sorted(name for name, n in Counter(coded.label.values()).items() if n >= 10)
    entries = [entry for entry in coded.entries if coded.label[entry.key] in names]
    for seed in range(DRAWS):
        draw = random.Random(seed)
        given = {n: draw.sample([e for e in entries if coded.label[e.key] == n], 5) for n in names}
        shown = {entry.key for examples in given.values() for entry in examples}
        yield given, [entry for entry in entries if entry.key not in shown]


def coding(coded, given, entries, closed=True):
    """The labels of each entry's topics."""
    specs = [TopicSpec(label=name, examples=[e.text for e in its]) for name, its in given.items()]
    found = coded.find(entries, topics=specs, closed=closed)
    label = {topic.id: topic.label for topic in found.topics}
    return [tuple(label[name] for name in found.placements[e.key].topics) for e in entries]


def first(values):
    return [its[0] if its else "" for its in values]


def codebook(coded):
    """Macro-F1 of the main topic. In "half", only every other code is given."""
    scores = []
    for given, rest in trials(coded):
        names, half = list(given), dict(list(given.items())[::2])
        truth = [coded.label[entry.key] for entry in rest]
        centres = np.array([np.mean([e.annotation.vector for e in given[n]], 0) for n in names])
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
        guesses = {
            "closed F1": first(coding(coded, given, rest)),
            "open F1": first(coding(coded, given, rest, closed=False)),
            "centroid F1": [names[np.argmax(centres @ e.annotation.vector)] for e in rest],
            "names alone": first(coding(coded, dict.fromkeys(given, ()), rest)),
            "half": first(coding(coded, half, rest)),
        }
        scores.append(
            {
                name: f1_score(
                    truth, its, labels=[*(half if "half" in name else given)], average="macro"
                )
                for name, its in guesses.items()
            }
        )
    return {name: np.mean([score[name] for score in scores]) for name in scores[0]}


def unraised(coded):
    """The share of responses that a code takes once its own are removed. Half have no code."""
    taken = []
    for given, rest in trials(coded):
        half = dict(list(given.items())[::2])
        absent = next(iter(half))
        others = [entry for entry in rest if coded.label[entry.key] != absent]
        taken.append(np.mean([absent in its for its in coding(coded, half, others)]))
    return {"taken": np.mean(taken)}


def queue(coded):
    """Errors in the first tenth of the queue, over those in a random tenth, and the most possible.

    Under found topics, an error is a label that is not the commonest in its main topic.
    """

    def gains(entries, values, guesses):
        wrong = np.array([coded.label[e.key] != g for e, g in zip(entries, guesses, strict=True)])
        doubts = (
            Adviser(entries, coded.question.text, 1, coded.annotator.embed)
            .advise(values, ())
            .doubts
        )
        tenth = np.argsort(-doubts, kind="stable")[: round(len(entries) / 10)]
        return wrong[tenth].sum(), wrong.mean() * len(tenth), min(wrong.sum(), len(tenth))

    closed = np.zeros(3)
    for given, rest in trials(coded):
        values = coding(coded, given, rest)
        closed += gains(rest, values, first(values))
    placements = coded.find().placements
    values = [placements[entry.key].topics for entry in coded.entries]
    pairs = Counter(zip(first(values), coded.label.values(), strict=True))
    commonest = {topic: label for (topic, label), _ in reversed(pairs.most_common()) if topic}
    found = gains(coded.entries, values, [commonest.get(topic) for topic in first(values)])
    return {
        "codebook": closed[0] / closed[1],
        "its most": closed[2] / closed[1],
        "found topics": found[0] / found[1],
        "their most": found[2] / found[1],
    }


def marks(coded):
    """Whether stability foretells a topic's return, and whether noise is ever called solid."""
    found = coded.find()
    stabilities, overlaps = [], []
    for sample in coded.subsamples():
        kept = {entry.key for entry in sample}
        again = [set(topic.tally.members) for topic in coded.find(sample).topics]
        for topic in found.topics:
            members = kept.intersection(topic.tally.members)
            stabilities.append(topic.stability)
            overlaps.append(max((len(members & a) / len(members | a) for a in again), default=0))
    returned = np.array(overlaps) >= 0.7
    words = [word for entry in coded.entries for word in entry.text.split()]
    random.Random(1).shuffle(words)
    texts = [" ".join(words.pop() for _ in entry.text.split()) for entry in coded.entries]
    noise = coded.find(coded.rewritten(coded.entries, texts))
    strengths = np.array([topic.strength for topic in found.topics] * SUBSAMPLES)
    by_mark = {
        f"{mark} returns": returned[strengths == mark].mean() if mark in strengths else np.nan
        for mark in ("solid", "fair", "weak")
    }
    return by_mark | {
        "return AUC": roc_auc_score(returned, stabilities) if returned.std() else np.nan,
        "solid": sum(topic.strength == "solid" for topic in found.topics),
        "solid: noise": sum(topic.strength == "solid" for topic in noise.topics),
    }


def bertopic_subsamples(files, python):
    """BERTopic on the same subsamples and embeddings, run by another environment's Python."""
    samples = [sample for coded in files for sample in coded.subsamples()]
    runs = [
        {"texts": [e.text for e in s], "vectors": [e.annotation.vector.tolist() for e in s]}
        for s in samples
    ]
    script = Path(__file__).with_name("topics_bertopic.py")
    printed = subprocess.check_output([python, "-P", script], input=json.dumps(runs).encode())
    found = [
        {entry.key: topic for entry, topic in zip(sample, topics, strict=True)}
        for sample, topics in zip(samples, json.loads(printed.splitlines()[-1]), strict=True)
    ]
    return [overlap_ami(found[n : n + SUBSAMPLES]) for n in range(0, len(found), SUBSAMPLES)]


def show(files, columns):
    print(f"\n{'':14}" + "".join(f"{heading:>14}" for heading in columns))
    for n, coded in enumerate(files):
        print(f"{coded.name:14}" + "".join(f"{c[n]:14.3g}" for c in columns.values()))
    print(f"{'mean':14}" + "".join(f"{np.nanmean(c):14.3f}" for c in columns.values()), flush=True)


MEASURES = {
    m.__name__: m for m in (accuracy, steadiness, several, codebook, unraised, queue, marks)
}
PEER_MEASURES = {"accuracy": "ami", "steadiness": "seed_agreement"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; default all")
    parser.add_argument("--bertopic", metavar="PYTHON", help="a Python that has BERTopic")
    arguments = parser.parse_args()
    peers = {
        (row["task"], row["peer"], row["measure"]): float(row["value"])
        for row in datasets.rows(arguments.data / "peers.csv")
    }
    with Annotator(datasets.CACHE) as annotator:
        files = [Coded(path, annotator) for path in sorted(arguments.data.glob("topics/*.csv"))]
        for name in arguments.measures or MEASURES:
            results = [MEASURES[name](coded) for coded in files]
            columns = {heading: [result[heading] for result in results] for heading in results[0]}
            for peer in ("bertopic", "tomotopy_lda") if name in PEER_MEASURES else ():
                columns[peer] = [
                    peers[f"topics/{c.name}", peer, PEER_MEASURES[name]] for c in files
                ]
            show(files, columns)
        if arguments.bertopic:
            show(files, {"bertopic 80%": bertopic_subsamples(files, arguments.bertopic)})


if __name__ == "__main__":
    main()
