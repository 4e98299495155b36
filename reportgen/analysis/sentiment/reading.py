"""Reading a response clause by clause, to give each token its score in context."""

# ruff: noqa: SIM905

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from reportgen.analysis.sentiment.clauses import Clause, split_clauses
from reportgen.analysis.sentiment.framing import Frame, lean_on
from reportgen.analysis.sentiment.lexicon import Phrases, spelling, survey_lexicon
from reportgen.analysis.sentiment.requests import FINITE, find_requests
from reportgen.records.entries import Annotation, Token

_NEGATORS = frozenset(
    """not n't nt no never none nothing nobody nowhere neither nor without hardly barely scarcely
    rarely seldom cannot lack lacks lacked lacking fail fails failed unable zero""".split()
)
_LESSENERS = frozenset(
    """less fewer reduce prevent eliminate solve resolve remove avoid relieve ease
    overcome""".split()
)
_DEGREES = dict.fromkeys(
    """very really extremely so incredibly absolutely totally completely highly truly super
    utterly hugely exceptionally most""".split(),
    1.3,
) | dict.fromkeys(["slightly", "somewhat", "bit", "fairly", "little", "mildly", "pretty"], 0.7)
_SUPPOSING = frozenset(
    {"if", "unless", "whether", "expected", "hoped", "hoping", "promised", "supposed"}
)
_UNSURPASSED = frozenset(
    {"more", "enough", "better", "happier", "nicer", "kinder", "easier", "improved"}
)
# Words that voice an opinion only as these parts of speech.
_ONLY_AS = {
    "like": ("VERB",),
    "kind": ("ADJ",),
    "pretty": ("ADJ",),
    "fine": ("ADJ", "ADV", "INTJ"),
    "well": ("ADV", "ADJ"),
    "super": ("ADJ", "INTJ"),
    "prompt": ("ADJ",),
    "fair": ("ADJ",),
    "won": (),
}
_HEDGES = frozenset(
    "know sure idea opinion view comment comments applicable really yet . !".split()
)
_PREFIXED = (["non", "-"], ["less", "than"], ["far", "from"], ["anything", "but"])
_MARKERS = _NEGATORS | _SUPPOSING | {"too"}
_NAMES = ("NOUN", "PROPN", "X")
_VERDICTS = frozenset("no not nothing none all thanks thank n/a na idk unsure".split())
_BARE_WORDS = 4
_OUTRIGHT = 0.6  # a word this strong is an opinion wherever it stands
_LENT = 0.3
_REACH = 6  # tokens after a negator that it can turn
_DENIED_PRAISE, _DENIED_FAULT, _EXCESS, _BARE_DENIAL = -0.9, -0.6, -0.4, -0.2


class Reading(NamedTuple):
    words: list[str]  # the tokens in lower case
    scores: list[float]  # of each token, in context
    negated: set[int]  # the positions that a negator reaches
    rescored: set[int]  # the positions of the analyst's words
    clauses: list[Clause]
    asks: list[bool]  # of each clause
    lean: float  # what the question adds, from -1 to 1
    invited: bool  # the question asked for ideas, so a request implies no complaint
    verbless: bool
    bare: bool  # it only names things: "Cost", "ggplot2"


def read(annotation: Annotation, frame: Frame, analyst: Phrases) -> Reading:
    tokens = annotation.tokens
    words = [spelling(token.text) for token in tokens]
    clauses = split_clauses(annotation, words)
    scores = _word_scores(tokens, words)
    idioms = survey_lexicon()[1].mark(scores, words, tokens)
    rescored = analyst.mark(scores, words, tokens)
    named = frame.invites_ideas and _opens_with_a_thing(tokens, words, scores, clauses)
    asks = find_requests(tokens, words, clauses, frame, named)
    # In two or three words with no pronoun, what is tagged as a verb is seldom one.
    verbless = FINITE.isdisjoint([token.tag for token in tokens]) or (
        len(tokens) <= 3 and not any(token.pos in ("PRON", "AUX") for token in tokens)
    )
    bare = verbless and _only_names(tokens, words, scores, frame)
    if bare and frame.invites_requests:
        asks = [True] * len(clauses)
    bare = bare and not any(asks) and not any(scores[place] for place in rescored)
    negated: set[int] = set()
    for (start, end, _, _), ask in zip(clauses, asks, strict=True):
        if ask:
            # What is wished for is not praised, and "should not" denies nothing.
            scores[start:end] = [min(score, 0.0) for score in scores[start:end]]
        elif not _MARKERS.isdisjoint(words[start:end]):
            negated.update(_negate(tokens, words, scores, range(start, end), idioms | rescored))
    if bare and frame.lean:
        _lend(tokens, scores, clauses, frame.lean)
        analyst.mark(scores, words, tokens)
    lean = frame.lean if bare else lean_on(frame, tokens, words, scores)
    return Reading(
        words, scores, negated, rescored, clauses, asks, lean, frame.invites_ideas, verbless, bare
    )


def _opens_with_a_thing(
    tokens: Sequence[Token], words: list[str], scores: list[float], clauses: list[Clause]
) -> bool:
    """Whether the first clause is a noun phrase: "A room where bands can practise"."""
    if (
        not clauses
        or tokens[0].pos not in ("DET", "ADJ", *_NAMES)
        or not _VERDICTS.isdisjoint(words)
    ):
        return False
    phrase = list(takewhile(lambda token: token.tag[:1] != "W", tokens[: clauses[0].end]))
    return (
        max(scores[: len(phrase)], default=0) < _OUTRIGHT
        and any(token.pos in _NAMES for token in phrase)
        and FINITE.isdisjoint(token.tag for token in phrase)
    )


def _only_names(
    tokens: Sequence[Token], words: list[str], scores: list[float], frame: Frame
) -> bool:
    """Whether a verbless answer only names things, and so takes its tone from the question."""
    if not _VERDICTS.isdisjoint(words) or all(token.stop for token in tokens):
        return False
    if frame.invites_requests:
        return max(scores) < _OUTRIGHT and (not any(scores) or any(t.pos in _NAMES for t in tokens))
    if frame.lean:
        # "Flexibility" can name what is disliked, but "very flexible" cannot.
        return all(
            score * frame.lean >= 0 or (token.pos in _NAMES and abs(score) < _OUTRIGHT)
            for token, score in zip(tokens, scores, strict=True)
        )
    return sum(not token.stop for token in tokens) <= _BARE_WORDS and all(
        not score and token.pos not in ("ADJ", "ADV", "VERB")
        for token, score in zip(tokens, scores, strict=True)
    )


def _lend(tokens: Sequence[Token], scores: list[float], clauses: list[Clause], lean: int) -> None:
    """Show the question's lean on the last word of each thing named, so that windows see it."""
    for start, end, _, _ in clauses:
        scores[start:end] = [score if score * lean > 0 else 0.0 for score in scores[start:end]]
        named = [place for place in range(start, end) if not tokens[place].stop]
        if named and not any(scores[start:end]):
            scores[named[-1]] = _LENT * lean


def _word_scores(tokens: Sequence[Token], words: list[str]) -> list[float]:
    lookup = survey_lexicon()[0].get
    scores = [
        lookup(word, lookup(token.lemma, 0.0)) for word, token in zip(words, tokens, strict=True)
    ]
    for place, score in enumerate(scores):
        if not score:
            continue
        if not _is_opinion(tokens, words, place, score):
            scores[place] = 0.0
        elif place:
            scores[place] *= _DEGREES.get(words[place - 1], 1.0)
            before = tokens[max(0, place - 3) : place]
            if (
                words[place - 1] in ("less", "non")
                or words[place - 2 : place] in _PREFIXED
                or (score < 0 and any(token.lemma in _LESSENERS for token in before))
            ):
                scores[place] *= _DENIED_FAULT
    return scores


def _is_opinion(tokens: Sequence[Token], words: list[str], place: int, score: float) -> bool:
    token = tokens[place]
    if words[place] in _ONLY_AS:
        return token.pos in _ONLY_AS[words[place]]
    after = tokens[place + 1] if place + 1 < len(tokens) else None
    if token.pos == "PROPN" and place and token.text.istitle():  # part of a name
        return not any(
            t and t.pos == "PROPN" and t.text.istitle() for t in (tokens[place - 1], after)
        )
    # A pleasant noun that only classifies another: "fairness ordinance", "support team".
    return not (score > 0 and token.pos == "NOUN" and after and after.pos == "NOUN")


def _negate(
    tokens: Sequence[Token], words: list[str], scores: list[float], clause: range, fixed: set[int]
) -> list[int]:
    """Turn the scores that a clause denies or only supposes. Returns the positions denied."""
    reached = []
    negator, reach, supposing = 0, -1, False
    for place in clause:
        word = words[place]
        if (word in _NEGATORS and place not in fixed) or word in ("nobody", "nowhere"):
            if _is_praise(words, place, clause):
                scores[place], reach = 0.5, -1
            elif _denies(tokens, words, place, clause):
                negator, reach = place, place + _REACH
                if word not in ("without", "nothing", "none", "zero") and place not in fixed:
                    scores[place] = scores[place] or _BARE_DENIAL
            continue
        supposing = supposing or word in _SUPPOSING
        if word == "too" and place + 1 in clause and tokens[place + 1].pos in ("ADJ", "ADV"):
            if place not in fixed and place + 1 not in fixed and scores[place + 1] >= 0:
                scores[place], scores[place + 1] = _EXCESS, 0.0
            if place <= reach and words[place + 1] in ("happy", "impressed", "good", "impressive"):
                scores[negator], reach = 0.0, -1
        if place <= reach:
            reached.append(place)
            if word in ("and", "which", "who", "when", "until", "since", "after"):
                reach = -1
            elif scores[place]:
                scores[place] *= _DENIED_PRAISE if scores[place] > 0 else _DENIED_FAULT
                if (
                    words[negator] not in ("lack", "lacks", "lacked", "lacking")
                    or scores[place] > 0
                ):
                    scores[negator] = 0.0  # the denial now shows on the word denied
                goes_on = words[place + 1 : place + 2] in (["or"], ["nor"], ["that"])
                reach = place + (4 if goes_on else 1)
        elif supposing and scores[place] > 0:
            scores[place] = 0.0
    return reached


def _is_praise(words: list[str], negator: int, clause: range) -> bool:
    """Praise put as a denial: "couldn't be better", "can't thank them enough"."""
    before = words[negator - 1] if negator else ""
    after = words[negator + 1 : min(clause.stop, negator + 12)]
    if (
        before in ("could", "can", "ca")
        or after[:1] in (["been"], ["felt"], ["could"])
        or "could" in after
    ):
        if "enough" in after:
            return not {"thank", "praise", "recommend", "do", "done", "highly"}.isdisjoint(after)
        if "more" in after:
            return not {"be", "been", "ask", "asked", "do", "done", "help"}.isdisjoint(after[:3])
        return not _UNSURPASSED.isdisjoint(after) and {"get", "find", "make"}.isdisjoint(after)
    return False


def _denies(tokens: Sequence[Token], words: list[str], negator: int, clause: range) -> bool:
    """Not so in "nothing but praise", in "not sure", or in "Nothing it was all good"."""
    after = words[negator + 1 : min(clause.stop, negator + 5)]
    if (
        after[:1] == ["but"]
        or after[:2] == ["think", "of"]
        or (after and _HEDGES.issuperset(after))
    ):
        return False
    if negator == 0 and words[0] in ("nothing", "none", "no") and after:
        kinds = [token.pos for token in tokens[1:3]]
        return not (
            kinds[0] in ("PRON", "DET")
            or after[0] in ("all", "very")
            or (words[0] != "no" and (kinds[0] == "NOUN" or kinds == ["ADJ", "NOUN"]))
        )
    return True
