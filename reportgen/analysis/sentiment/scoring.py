"""Scores one question's responses."""

from collections.abc import Sequence

from reportgen.analysis.sentiment.lexicon import vader
from reportgen.project.schema import SentimentSettings
from reportgen.records import Entry, Key, Question, Sentiment, Tone


def score_entries(
    entries: Sequence[Entry], question: Question, settings: SentimentSettings
) -> dict[Key, Sentiment]:
    """The sentiment of each response to one question."""
    words = vader() | settings.words | dict.fromkeys(settings.neutral, 0.0)
    found = {}
    for entry in entries:
        scores = tuple(round(words.get(t.text.lower(), 0.0), 2) for t in entry.annotation.tokens)
        score = max(-1.0, min(1.0, round(sum(scores), 2)))
        tone: Tone = "positive" if score > 0 else "negative" if score < 0 else "neutral"
        found[entry.key] = Sentiment(score, tone, False, False, scores)
    return found
