"""The words behind a tone: what each token counts for, once denials and wishes are allowed for."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from reportgen.language.scored_phrases import Phrases, spelling
from reportgen.records.entries import Annotation, Token, token_places

_DENIALS = frozenset(
    """
    not n't nt no never none nothing nobody neither nor without hardly barely rarely cannot lack
    lacks lacked lacking less
    """.split()  # noqa: SIM905
)
_REACH = 6  # tokens after a denial that it can turn, within its clause
_DENIED_PRAISE, _DENIED_FAULT = -0.9, -0.6  # "not bad" is fainter than "not good"
# Words that voice an opinion only as this part of speech.
_ONLY_AS = {"like": "VERB", "kind": "ADJ", "pretty": "ADJ", "prompt": "ADJ", "fair": "ADJ"}


@cache
def vader() -> dict[str, float]:
    """Hutto and Gilbert's ratings, brought from -4..4 to -1..1."""
    text = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split("\t", 2) for line in text.splitlines())
    return {word: float(rating) / 4 for word, rating, _ in rows}


@cache
def _survey_lexicon() -> tuple[dict[str, float], Phrases]:
    """VADER's single words, corrected for surveys, and our idioms."""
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


def word_scores(annotation: Annotation, analyst: Phrases) -> tuple[list[float], set[int]]:
    """A score for each token, and the places of the analyst's own words."""
    tokens = annotation.tokens
    words = [spelling(token.text) for token in tokens]
    lexicon, idioms = _survey_lexicon()
    scores = [lexicon.get(w, lexicon.get(t.lemma, 0.0)) for w, t in zip(words, tokens, strict=True)]
    named = {n for start, end, _ in annotation.mentions for n in token_places(tokens, start, end)}
    for place in [place for place, score in enumerate(scores) if score]:
        scores[place] *= place not in named and _is_opinion(tokens, place, scores[place])
    fixed = idioms.mark(scores, words, tokens)
    own = analyst.mark(scores, words, tokens)
    if not _DENIALS.isdisjoint(words):
        _deny(tokens, words, scores, fixed | own)
    for wish in annotation.wishes:  # what is wished for is not being praised
        for place in token_places(tokens, *wish):
            scores[place] = min(scores[place], 0)
    return scores, own


def _is_opinion(tokens: Sequence[Token], place: int, score: float) -> bool:
    token, *after = tokens[place : place + 2]
    # A pleasant noun may only classify another: "fairness ordinance", "support team".
    classifies = score > 0 and token.pos == "NOUN" and any(t.pos == "NOUN" for t in after)
    return _ONLY_AS.get(token.lemma, token.pos) == token.pos and not classifies


def _deny(tokens: Sequence[Token], words: list[str], scores: list[float], fixed: set[int]) -> None:
    denial = None
    for place, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if word in _DENIALS and place not in fixed:
            denial = place
        elif token.pos in ("PUNCT", "CCONJ") and not scores[place]:
            denial = None
        elif scores[place] and denial is not None and place - denial <= _REACH:
            scores[place] *= _DENIED_PRAISE if scores[place] > 0 else _DENIED_FAULT
            scores[denial], denial = 0.0, None
