"""Tell responses that can be analysed from non-answers."""

import re

from reportgen.records.workshop import Status

_LONGEST = 70  # characters; anything longer says something
_MARKS = re.compile(r"[\s\-–—_./\\?*…,;:'\"#~\u200b]*|[xX]+")
_HEDGES = (
    r"really|at all|much|else|more|further|extra|specific|special|obvious|actually|yet|so far|sorry"
    r"|in particular|at (the|this) (moment|time|stage|minute)|for now|right now|today|to be honest"
    r"|(for|from) me|in (my|our) case|on this occasion|thanks|thank you|whatsoever|absolutely"
    r"|to (add|say|report|note|mention)|(that )?(comes|springs) to mind|(that )?i can think of"
)
_NOTHING = re.compile(
    r"(there ?i?s |i have )?(nothing|none|nil|nowt|nada|not a thing|not anything)"
    r"|(i )?(cant|cannot|can not|couldnt) think of (anything|any|one)|not that i can think of"
    r"|no (other |further |more )?(suggestions?|ideas)"
)
_NO_ANSWER = re.compile(
    r"n ?a|not applicable|does not apply|null|nan|blank|skip|pass|idk|dunno|tbc|tbd|asdf\w*"
    r"|no (other |further |more |specific |additional )?"
    r"(comments?|answer|response|opinion|idea|views?)"
    r"|(i )?(have no (idea|comments?|opinion)|(dont|do not) know|prefer not to (say|answer))"
    r"|(im |i am )?(not sure|unsure)( what)?|ditto|same|(already )?answered( above| already)?"
    r"|(thats|that is) (all|it)"
    r"|(please )?(see|as|same as|as per|refer to|as stated|as mentioned)( my| the| from)?"
    r"( (above|below|before|earlier|previous|previously|last|answers?|responses?|comments?"
    r"|questions?|to|and|q ?\d+|\d\d?))+"
)
_HEDGE = re.compile(rf"\b({_HEDGES})\b")
_ASKS_FOR_MORE = re.compile(r"\bany(thing)? (else|other|further|additional|more|final|comments)\b")


def _bare(text: str) -> str:
    return " ".join(re.sub(r"['’]", "", re.sub(r"[^\w'’]", " ", text.casefold())).split())


def _non_answer(text: str) -> tuple[bool, bool]:
    """Whether it is a non-answer, and whether it says "nothing"."""
    if len(text) > _LONGEST:
        return False, False
    if _MARKS.fullmatch(text):
        return True, False
    bare = _bare(text)
    forms = (bare, " ".join(_HEDGE.sub("", bare).split()))
    nothing = any(map(_NOTHING.fullmatch, forms))
    return nothing or any(map(_NO_ANSWER.fullmatch, forms)), nothing


def is_non_answer(text: str) -> bool:
    return _non_answer(text)[0]


def judge_status(text: str, question: str) -> tuple[Status, bool]:
    """The status, and whether the response says "nothing"."""
    non_answer, nothing = _non_answer(text)
    if non_answer:
        return "non_answer", nothing
    refuses = len(text) < 16 and _bare(text) in ("no", "nope", "not really", "no thanks")
    if refuses and _ASKS_FOR_MORE.search(question.casefold()):  # elsewhere "No" is an opinion
        return "non_answer", True
    return "analysed", False
