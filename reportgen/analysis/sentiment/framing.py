"""What a question asks for. "Speed" is praise after "What do you like best?", and a complaint
after "What do you like least?"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reportgen.analysis.sentiment.lexicon import spelling
from reportgen.records.entries import Token

_LIKING = r"(?:like|liked|enjoy|enjoyed|love|value|appreciate)"
_GOOD = (
    r"(?:good|great|best|useful|helpful|valuable|enjoyable|pleasant|positive|easy|effective|"
    r"satisfied|happy|proud|well)"
)
_CRITICISM = re.compile(
    rf"\b(?:(?:\w+n't|not|least|less)(?: (?:you|so|go|work|working|going|very))* (?:{_LIKING}|"
    rf"{_GOOD})"
    rf"|{_LIKING} (?:the )?least|least favou?rite|dislikes?d?|hate|worst|frustrat\w+|annoy\w*|"
    r"disappoint\w*|dissatisfied|unhappy|(?:makes?|made|find|found|was|is|most) (?:\w+ ){0,4}?"
    r"(?:hard|harder|difficult)|hinders?|(?:stops?|prevents?|puts?) (?:you|us|people)|"
    r"(?:went|goes|is|gone) (?:wrong|badly)|gets? in the way|holds? (?:\w+ ){1,2}back|worr(?:y|"
    r"ies)|"
    r"barriers?|obstacles?|weakness(?:es)?|drawbacks?|disadvantages?|downsides?|cons|pain points?|"
    r"(?:biggest|main|any|what|which|your|greatest) (?:problems?|concerns?|difficult(?:y|ies)|"
    r"challenges?|complaints?|risks)|concerns you|(?:is|was) missing|"
    r"(?:not|\w+n't) (?:\w+ )?(?:work|working|address|meet|met))\b"
)
_PRAISE = re.compile(
    rf"\b(?:(?:do|did) you (?:\w+ )?{_LIKING}|you (?:liked|enjoyed)|favou?rite|"
    r"best (?:things?|parts?|aspects?|features?|bits?|about)|(?:was|is|were|"
    rf"'s) (?:most )?{_GOOD} about|"
    r"(?:was|find|found) (?:the )?most (?:useful|helpful|valuable|enjoyable)|what was good|"
    r"(?:went|works?|worked|working|going|do|did|doing|done) (?:\w+ly )?well|proud of|strengths?|"
    r"advantages?|pros|highlights?|(?:main|biggest|the) benefits|"
    r"(?:makes?|made) (?:\w+ ){1,3}?(?:pleasant|enjoyable|great|special))\b"
)
_IMPROVEMENT = re.compile(
    r"\b(?:(?:do|done|be|been|doing) (?:better|differently|improved)|"
    r"(?:could|can|should|to|would|might) (?:\w+ ){0,2}improve|(?:for|any|what) improvements?)\b"
)
_SUGGESTION = re.compile(
    r"\b(?:would you (?:most )?(?:like|change|add|want|suggest)|you(?: would|'d) (?:like to see|"
    r"change)|"
    r"how (?:can|could|might) (?:we|the)|(?:what|which|"
    r"how)(?: \w+){0,3} should(?! (?:\w+ ){1,2}know)|could change|needs? to (?:change|"
    r"happen)|"
    r"suggestions?|recommendations|ideas for|wish|would (?:have )?(?:make|made|help|helped|"
    r"encourage))\b"
)
# Questions that leave the verdict to the respondent, whatever else they say.
_OPEN_VERDICT = re.compile(
    r"^\W*(?:q?\d+\W+)?(?:do|did|does|is|are|was|were|would) (?!you have |there )"
    r"|\bhow (?:much|well|far|satisfied|happy|easy|useful|hard|difficult|did you like|"
    r"do you like)\b"
    r"|\bwhat extent\b|\b(?:comments?|feedback|anything else|thoughts)\b"
    r"|\b(?:overc[oa]me|solved?)\b"
)

_DECLINES = re.compile(
    r"(?:i )?(?:nothing|none(?! of)|no idea|not sure|(?:do|ca) n't (?:know|think of))\b"
)
_BLUNT = 10  # tokens
_PLAIN = 0.5  # an opinion this strong against the question's lean cancels it


class Frame(NamedTuple):
    lean: int = 0  # 1 if the question asks for praise, -1 for criticism
    invites_requests: bool = False
    statement: bool = False

    @property
    def invites_ideas(self) -> bool:
        """Whether a request is just what was asked for, and so implies no complaint."""
        return self.invites_requests and not self.lean


def frame_of(question: str) -> Frame:
    """The frame of a question's text. One that asks for both sides, or neither, has none."""
    text = " ".join(spelling(question).split())
    if _OPEN_VERDICT.search(text):
        return Frame()
    rest, criticisms = _CRITICISM.subn(" ", text)
    improve, suggest = bool(_IMPROVEMENT.search(rest)), bool(_SUGGESTION.search(rest))
    if _PRAISE.search(rest):
        both = criticisms or improve or suggest or re.search(r"\b(?:least|not|\w+n't)\b", rest)
        return Frame() if both else Frame(lean=1)
    if criticisms and (improve or suggest):
        return Frame(invites_requests=True) if suggest else Frame(lean=-1)
    return Frame(lean=-1 if criticisms or improve else 0, invites_requests=improve or suggest)


def lean_on(frame: Frame, tokens: Sequence[Token], words: list[str], scores: list[float]) -> float:
    """The lean that is left for one response: none if it declines or contradicts the question.

    "It was awful" contradicts "What did you like?". "The awful jokes" only names a thing.
    """
    if not frame.lean or _DECLINES.match(" ".join(words[:4])):
        return 0.0
    if "but" in words or len(words) > _BLUNT:  # the other side is then only a concession
        return frame.lean
    against = 0.0
    for place, score in enumerate(scores):
        if score * frame.lean > 0:
            against -= abs(score)
        elif score and not any(token.pos == "NOUN" for token in tokens[place : place + 4]):
            against += abs(score)
    return frame.lean * min(1.0, max(0.0, 1 - against / _PLAIN))
