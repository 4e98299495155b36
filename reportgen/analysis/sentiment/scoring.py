"""Scores one question's responses, by the `survey` method or by the published `lexicon` one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from reportgen.analysis.sentiment.framing import Frame, frame_of
from reportgen.analysis.sentiment.head import Heads, packaged_heads
from reportgen.analysis.sentiment.lexicon import Phrases, vader
from reportgen.analysis.sentiment.reading import Reading, read
from reportgen.analysis.sentiment.requests import request_spans
from reportgen.analysis.sentiment.stance import is_statement, stance_of
from reportgen.project.schema import SentimentSettings
from reportgen.records.entries import Annotation, Entry, Key
from reportgen.records.findings import Sentiment, Tone
from reportgen.records.workshop import Question

# In log-odds: what a leading question adds to its side, and what an analyst's word of score 1 does.
_LEAN, _ANALYST = 2.5, 6.0
_UNWORDED = 0.3  # and what is taken from both sides when no word voices an opinion
_VOICED = 0.3  # the least that counts as praise, or as criticism, in a mixed response
_DOUBT = 0.08  # the least probability of each side in a mixed response
# A score nearer zero than this is neutral: the first if neutral is likeliest or the response mixed.
_CLEAR, _FAINT = 0.4, 0.05
_NAMED = 0.5  # the score of a bare answer to a leading question
_BATCH = 2000  # responses read at a time, to bound memory


def score_entries(
    entries: Sequence[Entry],
    question: Question,
    settings: SentimentSettings,
    heads: Heads | None = None,
) -> dict[Key, Sentiment]:
    """The sentiment of each response to one question. `heads` replaces the packaged weights."""
    statement = is_statement(question)
    frame = Frame(statement=True) if statement else frame_of(question.text)
    analyst = Phrases(settings.words | dict.fromkeys(settings.neutral, 0.0))
    found: list[Sentiment] = []
    for first in range(0, len(entries), _BATCH):
        annotations = [entry.annotation for entry in entries[first : first + _BATCH]]
        readings = [read(annotation, frame, analyst) for annotation in annotations]
        if settings.method == "lexicon":
            verdicts = [
                _sum_words(a, r, analyst) for a, r in zip(annotations, readings, strict=True)
            ]
        else:
            verdicts = _weigh(annotations, readings, heads or packaged_heads())
        for annotation, reading, verdict in zip(annotations, readings, verdicts, strict=True):
            spans = request_spans(annotation.tokens, reading.clauses, reading.asks)
            score, tone, mixed, scores = verdict
            stance = stance_of(reading.words, reading.clauses, question.text) if statement else None
            found.append(
                Sentiment(score, tone, mixed, bool(spans), _rounded(scores), spans, stance)
            )
    if settings.method == "lexicon":
        largest = max((abs(sentiment.score) for sentiment in found), default=0) or 1  # equation 44
        found = [replace(sentiment, score=sentiment.score / largest) for sentiment in found]
    return {entry.key: sentiment for entry, sentiment in zip(entries, found, strict=True)}


_Verdict = tuple[float, Tone, bool, list[float]]  # score, tone, mixed, token scores


def _sum_words(annotation: Annotation, reading: Reading, analyst: Phrases) -> _Verdict:
    """Equation 43: the sum of the words' scores, heedless of context."""
    scores = [vader().get(word, 0.0) for word in reading.words]
    analyst.mark(scores, reading.words, annotation.tokens)
    total = round(sum(scores), 6) + 0.0
    mixed = min(scores, default=0) <= -_VOICED and max(scores) >= _VOICED
    return total, _tone(total), mixed, scores


def _weigh(annotations: list[Annotation], readings: list[Reading], heads: Heads) -> list[_Verdict]:
    odds = heads.full.log_odds(annotations, readings)
    rescored = [index for index, reading in enumerate(readings) if reading.rescored]
    again = heads.words_only.log_odds(
        [annotations[index] for index in rescored], [readings[index] for index in rescored]
    )
    for index, its_odds in zip(rescored, again, strict=True):
        odds[index] = its_odds
    return [_judge(reading, *pair) for reading, pair in zip(readings, odds, strict=True)]


def _judge(reading: Reading, negative: float, positive: float) -> _Verdict:
    """Add to the head's log-odds what it cannot know: the question, and the analyst's words."""
    scores = reading.scores
    asks = any(reading.asks)
    if reading.bare:
        return reading.lean * _NAMED, _tone(reading.lean), False, scores
    if not reading.lean and not any(scores) and (reading.invited if asks else reading.rescored):
        return 0.0, "neutral", False, scores  # an idea that was asked for, or a neutralised word

    own = sum(scores[place] for place in sorted(reading.rescored))
    negative, positive = negative - _ANALYST * own, positive + _ANALYST * own
    negative += _LEAN * max(0.0, -reading.lean)
    positive += _LEAN * max(0.0, reading.lean)
    if asks and reading.lean <= 0 and max(scores) <= 0:
        positive = min(positive, negative - 1, -1.0)  # a request alone is never praise
    if not (asks or reading.lean or any(scores)):
        negative, positive = negative - _UNWORDED, positive - _UNWORDED
    top = max(negative, positive, 0.0)
    against, none, towards = (math.exp(odds - top) for odds in (negative, 0.0, positive))
    total = against + none + towards
    score = round((towards - against) / total, 3) + 0.0
    mixed = min(against, towards) >= _DOUBT * total and _voices_both(reading)
    undecided = abs(score) < (_CLEAR if top == 0 or mixed else _FAINT)
    return score, "neutral" if undecided else _tone(score), mixed, scores


def _voices_both(reading: Reading) -> bool:
    nets = [sum(reading.scores[start:end]) for start, end, _, _ in reading.clauses]
    return min(nets, default=0) <= -_VOICED and max(nets) >= _VOICED


def _tone(score: float) -> Tone:
    return "positive" if score > 0 else "negative" if score < 0 else "neutral"


def _rounded(scores: list[float]) -> tuple[float, ...]:
    return tuple([max(-1.0, min(1.0, round(score, 2) + 0.0)) if score else 0.0 for score in scores])
