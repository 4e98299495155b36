"""Scores for words and phrases: VADER's, corrected for surveys."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from reportgen.language.scored_phrases import Phrases


@cache
def vader() -> dict[str, float]:
    """Hutto and Gilbert's ratings, brought from -4..4 to -1..1."""
    text = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split("\t", 2) for line in text.splitlines())
    return {word: float(rating) / 4 for word, rating, _ in rows}


@cache
def survey_lexicon() -> tuple[dict[str, float], Phrases]:
    """The single words, and the idioms, of the `survey` method."""
    words = dict(vader())
    idioms: dict[str, float] = {}
    for line in (
        Path(__file__).with_name("opinion_words.txt").read_text(encoding="utf-8").splitlines()
    ):
        if line and not line.startswith("#"):
            score, _, listed = line.partition(": ")
            for text in listed.split(", "):
                (idioms if " " in text else words)[text] = float(score)
                if text + "s" in vader():  # VADER rates plurals apart
                    words[text + "s"] = float(score)
    return words, Phrases(idioms)
