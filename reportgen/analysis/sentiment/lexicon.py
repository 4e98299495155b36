"""Word scores."""

from functools import cache
from importlib.resources import files


@cache
def vader() -> dict[str, float]:
    """Hutto and Gilbert's ratings, brought from -4..4 to -1..1."""
    text = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split("\t", 2) for line in text.splitlines())
    return {word: float(rating) / 4 for word, rating, _ in rows}
