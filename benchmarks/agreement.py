"""Explicit agreement, and the spotting of statements, against the model-labelled sets.

python benchmarks/agreement.py

Exits with status 1 if precision is below the target.
"""

import sys
from pathlib import Path

from datasets import entries, rows

from reportgen.analysis.sentiment.scoring import score_entries
from reportgen.analysis.sentiment.stance import is_statement
from reportgen.project.schema import SentimentSettings
from reportgen.records.workshop import Question

LABELLED = Path(__file__).with_name("labelled")
LEAST_PRECISION = 0.95


def report(name: str, cases: list[tuple[str, str, str]], abstention: str) -> float:
    """Print precision and recall over (text, label, call), and return the precision."""
    called = [case for case in cases if case[2] != abstention]
    right = sum(label == call for _, label, call in called)
    possible = sum(label != abstention for _, label, _ in cases)
    print(
        f"{name}, {len(cases)} cases: precision {right}/{len(called)} = {right / len(called):.1%},"
    )
    print(f"  recall {right}/{possible} = {right / possible:.1%}")
    for text, label, call in called:
        if label != call:
            print(f"  called {call}, labelled {label}: {text}")
    return right / len(called)


def main() -> bool:
    stances = []
    path = LABELLED / "agreement.csv"
    for row, entry in zip(rows(path), entries(path), strict=True):
        question = Question("q1", row["question"], "s1", statement=True)
        stance = score_entries([entry], question, SentimentSettings())[entry.key].stance
        stances.append((row["text"], row["label"], stance))
    statements = []
    for row in rows(LABELLED / "statements.csv"):
        call = "statement" if is_statement(Question("q1", row["text"], "s1")) else "other"
        statements.append((row["text"], row["label"], call))
    report("Statements", statements, "other")
    return report("Stance", stances, "unclear") >= LEAST_PRECISION


if __name__ == "__main__":
    sys.exit(not main())
