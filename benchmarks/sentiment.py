"""Tone against people's labels, each file scored by a reader that was trained without it.

    python benchmarks/sentiment.py DATA HELD_OUT

HELD_OUT is the folder that `training/train.py --held-out` wrote.
"""

import sys
from collections import Counter
from pathlib import Path

import datasets
import numpy as np
from sklearn.metrics import f1_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from reportgen.analysis.sentiment.sides import take_sides
from reportgen.analysis.sentiment.tone import score_entries
from reportgen.language.annotator import Annotator
from reportgen.project.schema import SentimentSettings

LABELLED = Path(__file__).with_name("labelled")


def tones(entries, annotator, method="survey"):
    scored = score_entries(entries, "other", SentimentSettings(method=method), annotator)
    return np.array([sentiment.tone for sentiment in scored.values()])


def vader_tones(entries):
    analyser = SentimentIntensityAnalyzer()
    scores = np.array([analyser.polarity_scores(entry.text)["compound"] for entry in entries])
    return np.array(["negative", "neutral", "positive"])[1 + (scores >= 0.05) - (scores <= -0.05)]


def public_files(data: Path, held_out: Path) -> None:
    results, names = {}, []
    for adapter in sorted(held_out.glob("*/reader.safetensors")):
        names.append(adapter.parent.name)
        path = data / "sentiment" / f"{names[-1]}.csv"
        truth = np.array([row["label"] for row in datasets.rows(path)])
        with Annotator(datasets.CACHE, adapters=adapter.parent) as annotator:
            entries = datasets.entries(path, annotator)
            for method, called in {
                "survey": tones(entries, annotator),
                "lexicon": tones(entries, annotator, "lexicon"),
                "VADER": vader_tones(entries),
            }.items():
                wrong = np.mean(called[truth == "negative"] == "positive")
                f1 = f1_score(truth, called, average="macro")
                results.setdefault(method, []).append((f1, wrong))
    print("Macro-F1, and the share of negative texts called positive")
    print(" " * 10 + "".join(f"{name:>14}" for name in [*names, "mean"]))
    for method, pairs in results.items():
        cells = [f"{f1:.3f} {wrong:5.1%}" for f1, wrong in [*pairs, np.mean(pairs, axis=0)]]
        print(f"{method:10}" + "".join(f"{cell:>14}" for cell in cells))


def held_out_tenth(data: Path) -> None:
    """Every tenth row of each file, which no shipped reader is trained on."""
    scores, tenth = {}, slice(9, None, 10)
    with Annotator(datasets.CACHE) as annotator:
        for path in sorted(data.glob("sentiment/*.csv")):
            truth = [row["label"] for row in datasets.rows(path)[tenth]]
            called = tones(datasets.entries(path, annotator, tenth), annotator)
            scores[path.stem] = round(f1_score(truth, called, average="macro"), 3)
    print(f"\nThe shipped reader, on a tenth: {scores}, mean {np.mean(list(scores.values())):.3f}")


def survey_language(annotator) -> None:
    """The model-labelled sets, which no adapter is trained on."""
    path = LABELLED / "survey_test.csv"
    scored = score_entries(
        datasets.entries(path, annotator), "other", SentimentSettings(), annotator
    )
    counts = {}
    for row, found in zip(datasets.rows(path), scored.values(), strict=True):
        flags = ["request"] * found.request + ["mixed"] * found.mixed
        counts.setdefault(row["label"], Counter()).update(["all", found.tone, *flags])
    print("\nSurvey answers, by label")
    for label, count in counts.items():
        print(f"  {label:10}{dict(count.most_common())}")

    table = datasets.rows(LABELLED / "statements.csv")
    heard = annotator.impressions([row["text"] for row in table])
    pairs = Counter(
        (row["label"], h.asks == "proposal") for row, h in zip(table, heard, strict=True)
    )
    print("Questions, by label and whether taken for a proposal:", dict(pairs))

    path = LABELLED / "agreement.csv"
    entries, sides = datasets.entries(path, annotator), {}
    for question in dict.fromkeys(entry.question for entry in entries):
        sides |= take_sides([e for e in entries if e.question == question], question, annotator)
    labels = [row["label"] for row in datasets.rows(path)]
    pairs = Counter((label, sides[e.key]) for label, e in zip(labels, entries, strict=True))
    print("Answers to statements, by label and side:", dict(sorted(pairs.items())))


if __name__ == "__main__":
    public_files(Path(sys.argv[1]), Path(sys.argv[2]))
    held_out_tenth(Path(sys.argv[1]))
    with Annotator(datasets.CACHE) as packaged:
        survey_language(packaged)
