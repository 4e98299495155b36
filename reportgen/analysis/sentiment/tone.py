"""The tone of each response to a question, by the `survey` method or the published `lexicon`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from reportgen.language.annotator import Annotator
from reportgen.language.languages import language
from reportgen.language.scored_phrases import Phrases, spelling
from reportgen.project.schema import SentimentSettings
from reportgen.records.entries import Annotation, Entry, Impression, Key, Span, token_places
from reportgen.records.findings import Sentiment, Tone

# In log-odds: what a leading question adds to its side, and what an analyst's word of score 1 does.
_LEAN, _ANALYST = 3.0, 12.0
_NO_OPINION = Impression(0.05, 0.05, False, "other")
_LEANS = {"praise": 1, "criticism": -1}
# The least score of each tone. Calling a complaint praise is the worse mistake.
_POSITIVE, _NEGATIVE = 0.27, -0.27
_WORDS = 0.23  # the share of a score that comes from its words' own, which steady the network
_BARE = 0.5  # the score of a thing that is only named, in answer to a leading question
_VOICED = 0.3  # the least word score that counts as praise or as criticism
_OUTRIGHT = 0.5  # and that is an opinion whatever the question asked
_PLAINLY = 0.75  # the chance from which the network has heard such an opinion


def score_entries(
    entries: Sequence[Entry], asks: str, settings: SentimentSettings, annotator: Annotator
) -> dict[Key, Sentiment]:
    """`asks` is what the question asks for, as in Impression."""
    analyst = Phrases(settings.words | dict.fromkeys(settings.neutral, 0.0))
    if settings.method == "lexicon":
        found = [_sum_words(entry.annotation, analyst) for entry in entries]
        largest = max((abs(sentiment.score) for sentiment in found), default=0) or 1  # equation 44
        found = [replace(sentiment, score=sentiment.score / largest) for sentiment in found]
    else:
        scored = [_word_scores(entry.annotation, analyst) for entry in entries]
        # The network would still hear a word that the analyst has rescored, so it is not shown it.
        again = {n: _without(entries[n], own) for n, (_, own) in enumerate(scored) if own}
        codes = [entries[n].annotation.language for n in again]
        heard = dict(zip(again, annotator.impressions(list(again.values()), codes), strict=True))
        found = [
            _weigh(entry.annotation, heard.get(n, entry.annotation.impression), asks, *scored[n])
            for n, entry in enumerate(entries)
        ]
    return {entry.key: sentiment for entry, sentiment in zip(entries, found, strict=True)}


def _word_scores(annotation: Annotation, analyst: Phrases) -> tuple[list[float], set[int]]:
    """In a language with no lexicon, only the analyst's own words have a score."""
    if score := language(annotation.language).word_scores:
        return score(annotation, analyst)
    words, scores = [spelling(t.text) for t in annotation.tokens], [0.0] * len(annotation.tokens)
    return scores, analyst.mark(scores, words, annotation.tokens)


def _sum_words(annotation: Annotation, analyst: Phrases) -> Sentiment:
    """Equation 43: the sum of the words' scores, heedless of context."""
    words = [spelling(token.text) for token in annotation.tokens]
    lexicon = language(annotation.language).published_lexicon()
    scores = [lexicon.get(word, 0.0) for word in words]
    analyst.mark(scores, words, annotation.tokens)
    total = round(sum(scores), 6) + 0.0
    mixed = min(scores, default=0) <= -_VOICED and max(scores) >= _VOICED
    return _sentiment(total, _tone(total, 0, 0), mixed, scores, annotation.wishes)


def _weigh(
    annotation: Annotation, heard: Impression, asks: str, scores: list[float], own: set[int]
) -> Sentiment:
    """Add to what the network heard what it cannot know: the question and the analyst's words."""
    says_nothing = annotation.empty == annotation.points
    lean = 0 if says_nothing else _LEANS.get(asks, 0)
    wishes = () if lean > 0 and _is_verbless(annotation) else annotation.wishes
    if (
        not (says_nothing or own)
        and (lean or asks == "ideas")
        and _only_names(annotation, scores, lean)
    ):
        wishes = annotation.points if asks == "ideas" else wishes
        return _sentiment(
            lean * _BARE, _tone(lean, 0, 0), False, _lent(annotation, scores, lean), wishes
        )

    has_lexicon = language(annotation.language).word_scores is not None
    if own and has_lexicon and not any(s for place, s in enumerate(scores) if place not in own):
        heard = _NO_OPINION
    rescored = _ANALYST * sum(scores[place] for place in sorted(own))
    chances = heard.negative, 1 - heard.negative - heard.positive, heard.positive
    shifts = _LEAN * (lean < 0) - rescored, 0, _LEAN * (lean > 0) + rescored
    against, neither, towards = (
        max(chance, 0.002) * math.exp(min(shift, 50))
        for chance, shift in zip(chances, shifts, strict=True)
    )
    score = (towards - against) / (against + neither + towards)
    score = round((1 - _WORDS) * score + _WORDS * math.tanh(sum(scores)), 3) + 0.0
    complains = heard.negative >= _PLAINLY
    if _only_wishes(annotation) and lean * score <= 0 and (score > 0 or not complains):
        score = 0.0  # a wish is no praise, and by itself no complaint
    return _sentiment(score, _tone(score, _NEGATIVE, _POSITIVE), heard.mixed, scores, wishes)


def _without(entry: Entry, places: set[int]) -> str:
    text = entry.text
    for place in sorted(places, reverse=True):
        token = entry.annotation.tokens[place]
        blank = "" if place - 1 in places else "X"
        text = text[: token.start] + blank + text[token.end :]
    return text


def _is_verbless(annotation: Annotation) -> bool:
    return not any(t.form == "finite" for t in annotation.tokens)


def _only_names(annotation: Annotation, scores: list[float], lean: int) -> bool:
    """Whether it just names things, and so takes its tone from the question.

    "Flexibility" can name what is disliked, but "excellent service" cannot.
    """
    tokens, heard = annotation.tokens, annotation.impression
    if not language(annotation.language).word_scores:  # so the network must tell of an opinion
        opposed = {1: heard.negative, -1: heard.positive, 0: heard.negative + heard.positive}
        if opposed[lean] >= _PLAINLY:
            return False
    return (
        _is_verbless(annotation)
        and any(token.pos in ("NOUN", "PROPN") and not token.stop for token in tokens)
        and tokens[0].lemma not in ("no", "not", "nothing", "none")
        and not any(
            abs(score) >= _OUTRIGHT and score * lean <= 0 and token.pos not in ("NOUN", "PROPN")
            for token, score in zip(tokens, scores, strict=True)
        )
    )


def _only_wishes(annotation: Annotation) -> bool:
    tokens = annotation.tokens
    wished = {place for wish in annotation.wishes for place in token_places(tokens, *wish)}
    return bool(wished) and all(t.stop or n in wished for n, t in enumerate(tokens))


def _lent(annotation: Annotation, scores: list[float], lean: int) -> list[float]:
    """The question's lean on the last word of each thing named, so that windows see it."""
    scores = [score if score * lean > 0 else 0.0 for score in scores]
    if not any(scores):
        stops = [*(token.stop for token in annotation.tokens), True]
        scores = [_VOICED * lean * (after and not stop) for stop, after in pairwise(stops)]
    return scores


def _tone(score: float, negative: float, positive: float) -> Tone:
    return "positive" if score > positive else "negative" if score < negative else "neutral"


def _sentiment(
    score: float, tone: Tone, mixed: bool, scores: list[float], wishes: tuple[Span, ...]
) -> Sentiment:
    rounded = [max(-1.0, min(1.0, round(each, 2) + 0.0)) if each else 0.0 for each in scores]
    return Sentiment(score, tone, mixed, bool(wishes), tuple(rounded), wishes)
