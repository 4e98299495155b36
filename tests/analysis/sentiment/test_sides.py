import csv
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from reportgen.analysis.sentiment.sides import is_answered_as_proposal, take_sides

CLAIM = "Trams are better than buses."
LABELLED = Path(__file__).parents[3] / "benchmarks" / "labelled"


@pytest.fixture
def sides(make_entries, annotator):
    return lambda texts, claim=CLAIM: list(
        take_sides(make_entries(texts), claim, annotator).values()
    )


@pytest.mark.parametrize(
    "proposal",
    [
        "The high street should close to cars.",
        "Should the high street close to cars?",
        "Do you support closing the high street to cars, and why?",
    ],
)
def test_a_side_is_read_from_what_is_said(sides, annotator, proposal):
    expected = {
        "Cleaner air and a safe street for children, about time.": "agree",
        "Close it and my shop loses half its customers.": "disagree",
        "I can see both sides.": "unclear",
        "I have not made up my mind": "unclear",
        "The swimming pool is too cold.": "unclear",
    }
    assert annotator.impressions([proposal])[0].asks == "proposal"
    assert sides(list(expected), proposal) == list(expected.values())


@pytest.mark.parametrize("claim", [CLAIM, "Trams are not worth the money."])
def test_a_plain_yes_or_no_is_never_overruled(sides, claim):
    texts = ["Yes", "no.", "YES!", "Absolutely not", "Agree, though trams are awful", "Disagree"]
    assert sides(texts, claim) == ["agree", "disagree", "agree", "disagree", "agree", "disagree"]


def test_what_only_opens_like_yes_or_no(sides):
    assert sides(["Yes and no", "No idea", "Yes, the buses are wonderful"]) == [
        "unclear",
        "unclear",
        "agree",
    ]


def test_an_opening_that_declares_a_side_settles_it(sides):
    openings = {
        "I agree wholeheartedly.": "agree",
        "Very much in favour of this:": "agree",
        "We support the plan, and": "agree",
        "Please no!": "disagree",
        "I'm dead against it.": "disagree",
        "I don't agree with that -": "disagree",
        "On the fence.": "unclear",
    }
    texts = [f"{opening} the depot opened in 1960." for opening in openings]
    assert sides(texts) == list(openings.values())


def test_a_question_on_which_nobody_takes_a_side_is_no_proposal(make_entries, annotator):
    aside = [f"The library shuts at {hour}" for hour in range(1, 13)]
    assert not is_answered_as_proposal(make_entries(aside), CLAIM, annotator)
    assert is_answered_as_proposal(make_entries([*aside, *["Yes", "No"] * 3]), CLAIM, annotator)


def test_the_model_labelled_answers(sides):
    asked = defaultdict(list)
    with (LABELLED / "agreement.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            asked[row["question"]].append(row)
    right = Counter(
        called == row["label"]
        for question, rows in asked.items()
        for row, called in zip(rows, sides([row["text"] for row in rows], question), strict=True)
    )
    assert right[True] / right.total() > 0.88


@pytest.mark.parametrize(
    ("question", "asks"),
    [
        (CLAIM, "proposal"),
        ("The pool should close. Do you agree, and why?", "proposal"),
        ("What do you like best about the town?", "praise"),
        ("What was good about your visit?", "praise"),
        ("What don’t you like?", "criticism"),
        ("What makes the station hard to reach?", "criticism"),
        ("What would you like to see in the park?", "ideas"),
        ("What did you like and dislike?", "other"),
        ("How is research best measured?", "other"),
        ("Any other comments?", "other"),
        ("Test workshop", "other"),
    ],
)
def test_what_a_question_asks_for(annotator, question, asks):
    assert annotator.impressions([question])[0].asks == asks
