"""The words behind a tone: what each token counts for, once denials and wishes are allowed for."""

from collections.abc import Sequence

from reportgen.language.en.opinion_lexicon import survey_lexicon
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


def word_scores(annotation: Annotation, analyst: Phrases) -> tuple[list[float], set[int]]:
    """A score for each token, and the places of the analyst's own words."""
    tokens = annotation.tokens
    words = [spelling(token.text) for token in tokens]
    lexicon, idioms = survey_lexicon()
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
