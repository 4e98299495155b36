"""Sides and tones, where those that topics.yaml holds overrule those that were just found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from reportgen.project.codebook import Codebook
from reportgen.project.schema import SentimentSettings
from reportgen.project.stored_coding import analyst_values, sentiment_checksum, stored_values
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Sentiment, Stance, Tone
from reportgen.records.workshop import Question

# The score of a response whose tone was set by hand.
_SCORES: dict[Tone, float] = {"positive": 0.6, "neutral": 0.0, "negative": -0.6}


def is_proposal(question: Question, codebook: Codebook, seems_so: Callable[[], bool]) -> bool:
    """As the project says; or else as it was when its key points were pinned.

    Only if neither tells is `seems_so` called, since that runs a network.
    """
    if question.statement is not None:
        return question.statement
    pinned = {pin.facet for pin in codebook.pinned if pin.question == question.id}
    return "side" in pinned if "key_points" in pinned else seems_so()


def held_sides(
    entries: Sequence[Entry],
    question: Question,
    codebook: Codebook,
    judge: Callable[[], Mapping[Key, Stance]],
) -> dict[Key, Stance]:
    """Each response's side from topics.yaml. `judge` is called only if some have none there."""
    held = stored_values(codebook, "side", [question])
    judged = judge() if any(entry.id not in held for entry in entries) else {}
    return {e.key: cast(Stance, held[e.id][0]) if e.id in held else judged[e.key] for e in entries}


def held_tones(
    entries: Sequence[Entry],
    question: Question,
    codebook: Codebook,
    settings: SentimentSettings,
    scored: Mapping[Key, Sentiment],
) -> dict[Key, Sentiment]:
    """If the settings for tone have changed since pinning, only the analyst's own tones hold."""
    is_current = codebook.pinned_with.sentiment == sentiment_checksum(settings)
    held = (stored_values if is_current else analyst_values)(codebook, "tone", [question])
    return {
        e.key: _with_tone(scored[e.key], held[e.id][0]) if e.id in held else scored[e.key]
        for e in entries
    }


def _with_tone(sentiment: Sentiment, name: str) -> Sentiment:
    """In topics.yaml "mixed" is a fourth tone. In a Sentiment it is a neutral one, with a flag."""
    tone = cast(Tone, "neutral" if name == "mixed" else name)
    if tone == sentiment.tone and (tone != "neutral" or sentiment.mixed == (name == "mixed")):
        return sentiment
    return replace(sentiment, tone=tone, score=_SCORES[tone], mixed=name == "mixed")
