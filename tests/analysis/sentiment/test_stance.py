import csv
from pathlib import Path

import pytest

from reportgen.analysis.sentiment.scoring import score_entries
from reportgen.analysis.sentiment.stance import is_statement
from reportgen.project.schema import SentimentSettings
from reportgen.records.workshop import Question

CLAIM = "Trams are better than buses."
LABELLED = Path(__file__).parents[3] / "benchmarks" / "labelled"


@pytest.fixture
def stance(make_entries):
    def of(text, claim=CLAIM):
        found = score_entries(make_entries([text]), Question("q1", claim, "s"), SentimentSettings())
        return next(iter(found.values())).stance

    return of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't disagree", "agree"),
        ("Couldn’t agree more!", "agree"),
        ("Yes, the buses are a disgrace.", "agree"),
        ("I agree that trams are better than buses.", "agree"),
        ("No, buses are wonderful.", "disagree"),
        ("I don't agree that trams are better", "disagree"),
        ("That's not true.", "disagree"),
        ("I agree that buses are better than trams.", "unclear"),
        ("Agree, but I disagree about the cost.", "unclear"),
        ("Of course, buses go to more places.", "unclear"),
        ("No trams run at night.", "unclear"),
        ("The councils never agree.", "unclear"),
        ("Yes, partly.", "unclear"),
        ("Agree?", "unclear"),
        ("Trams are wonderful.", "unclear"),
    ],
)
def test_only_what_is_declared_counts(stance, text, expected):
    assert stance(text) == expected


def test_yes_and_no_are_ambiguous_after_a_negative_claim(stance):
    claim = "Trams are not worth the money."
    assert [stance(text, claim) for text in ("No", "Yes", "Agree")] == [
        "unclear",
        "unclear",
        "agree",
    ]


def test_an_ordinary_question_has_no_stance(stance):
    assert stance("I agree", "What would help?") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLAIM, True),
        ("Q5: Contract research produces narrow results?", True),
        ("The pool should close. Do you agree, and why?", True),
        ("How is research best measured?", False),
        ("We are planning a pool. What should it offer?", False),
        ("Services that are missing", False),
        ("", False),
    ],
)
def test_statements_are_judged_from_the_text(text, expected):
    assert is_statement(Question("q", text, "s")) is expected


def test_the_analyst_has_the_last_word():
    assert is_statement(Question("q", "Trams first", "s", statement=True))
    assert not is_statement(Question("q", CLAIM, "s", statement=False))
    assert not is_statement(Question("q", CLAIM, "s", kind="rating"))


def test_precision_on_the_model_labelled_set(make_entries):
    with (LABELLED / "agreement.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    right = []
    for row, entry in zip(rows, make_entries([row["text"] for row in rows]), strict=True):
        question = Question("q1", row["question"], "s")
        called = score_entries([entry], question, SentimentSettings())[entry.key].stance
        if called != "unclear":
            right.append(called == row["label"])
    assert len(right) > 100
    assert sum(right) / len(right) >= 0.95
