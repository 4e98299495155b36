"""Tone against people's labels, each file scored by a head that was fitted without it.

python benchmarks/sentiment.py DATA

Exits with status 1 if a target is missed.
"""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from datasets import entries, rows
from fit_sentiment import CLASSES, LABELLED, fit, load, load_own
from sklearn.metrics import f1_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from reportgen.analysis.sentiment.head import Heads
from reportgen.analysis.sentiment.scoring import score_entries
from reportgen.project.schema import SentimentSettings
from reportgen.records.workshop import Question

LEAST_F1, MOST_CALLED_POSITIVE = 0.61, 0.13
NO_QUESTION = Question("q1", "", "s1")


def tones(found, heads=None, method="survey") -> np.ndarray:
    scored = score_entries(found, NO_QUESTION, SentimentSettings(method=method), heads)
    return np.array([CLASSES[sentiment.tone] for sentiment in scored.values()])


def vader_tones(found) -> np.ndarray:
    analyser = SentimentIntensityAnalyzer()
    scores = np.array([analyser.polarity_scores(entry.text)["compound"] for entry in found])
    return 1 + (scores >= 0.05) - (scores <= -0.05)


def public_files(data: Path) -> bool:
    files = {path.stem: load(path) for path in sorted((data / "sentiment").glob("*.csv"))}
    own = load_own()
    results: dict[str, list[tuple[float, float]]] = {}
    for name, file in files.items():
        heads = fit([*(other for key, other in files.items() if key != name), own])
        for method, called in {
            "survey": tones(file.entries, heads),
            "survey, no embedding": tones(file.entries, Heads(heads.words_only, heads.words_only)),
            "lexicon": tones(file.entries, method="lexicon"),
            "VADER": vader_tones(file.entries),
        }.items():
            f1 = f1_score(file.labels, called, average="macro")
            results.setdefault(method, []).append((f1, np.mean(called[file.labels == 0] == 2)))
    print("Macro-F1, and the share of negative texts called positive")
    print(" " * 22 + "".join(f"{name:>14}" for name in [*files, "mean"]))
    for method, pairs in results.items():
        cells = [f"{f1:.3f} {wrong:5.1%}" for f1, wrong in [*pairs, np.mean(pairs, axis=0)]]
        print(f"{method:22}" + "".join(f"{cell:>14}" for cell in cells))
    f1, wrong = np.mean(results["survey"], axis=0)
    return bool(f1 >= LEAST_F1 and wrong <= MOST_CALLED_POSITIVE)


def survey_language() -> None:
    path = LABELLED / "survey_test.csv"
    scored = score_entries(entries(path), NO_QUESTION, SentimentSettings()).values()
    counts: dict[str, Counter[str]] = {}
    for row, found in zip(rows(path), scored, strict=True):
        flags = ["request"] * found.request + ["mixed"] * found.mixed
        counts.setdefault(row["label"], Counter()).update(["all", found.tone, *flags])
    columns = ["all", "positive", "neutral", "negative", "request", "mixed"]
    print("\nModel-labelled survey answers (rows), as the packaged weights call them")
    print(" " * 10 + "".join(f"{column:>10}" for column in columns))
    for label, count in counts.items():
        print(f"{label:10}" + "".join(f"{count[column]:10}" for column in columns))


def speed(data: Path) -> None:
    found = entries(data / "workshops" / "r_survey.csv")[:2000]
    start = time.process_time()
    tones(found)
    print(
        f"{len(found):,} responses, loading included: {time.process_time() - start:.3f} s of CPU\n"
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    speed(folder)
    passed = public_files(folder)
    survey_language()
    sys.exit(not passed)
