"""Explicit agreement and disagreement with a question that is put as a statement.

Tone plays no part: "Yes, it is a disaster" agrees. Precision comes first, so whatever is only
implied, conditional or said of other people is left unclear.
"""

import re
from functools import cache

from reportgen.analysis.sentiment.clauses import Clause
from reportgen.analysis.sentiment.lexicon import spelling
from reportgen.records.findings import Stance
from reportgen.records.workshop import Question

_NUMBERING = re.compile(r"^\W*(?:(?:q|question|statement)? ?\d+[a-z]?(?:\.\d+)*[.:)]? )?\W*")
_ASKS_AGREEMENT = re.compile(
    r"(?<!if )(?<!why do )(?<!where do )\byou (?:dis)?agree\b|\bagree (?:or|/) ?disagree|"
    r"true or false"
)
_FOLLOW_UP = re.compile(r"(?:please )?(?:discuss|explain|comment|why|say why|give reasons)\b")
_NOT_A_CLAIM = re.compile(
    r"\b(?:you|your|please|what|how|why)\b|(?:\.\.\.|…|:|_|\b(?:is|was|are|be|because|"
    r"to))\W*$(?<![a-z][.?!])"
    r"|(?:^|, )(?:which|who|where|when|if|do|does|did|is|are|was|were|can|could|should|would|will|"
    r"have|has|any|anything|tell|describe|list|name|give|share|explain|suggest|identify|think|"
    r"thinking|rate|say|add|write|provide|outline|imagine|consider|other comments)\b"
    r"|^(?:\w+ ){0,2}(?:things?|ways?|ideas?|reasons?|areas?|issues?|topics?|something|words?) "
    r"(?:that|which|to|for|i|we)\b"
)
# The question has no tags, so a claim is known by an auxiliary or by a verb common in claims.
_CLAIM_VERB = re.compile(
    r"\S+ (?:\S+ )*?(?<!\bto )(?<!that )(?<!which )(?<!\bthe )(?:is|are|was|were|has|have|had|"
    r"should|"
    r"must|ought|can|cannot|could|will|would|may|might|do|does|did|\w+n't|makes?|produces?|"
    r"improves?|"
    r"reduces?|delivers?|helps|leads to|matters?|needs? (?:to|more|a|an)|requires?|provides?|"
    r"gives?|"
    r"causes? (?!of)\w+|creates?|increases|outweighs?|deserves?|prevents?|encourages?|undermines?|"
    r"depends?|offers|meets|gets|saves|takes|works|harms|limits(?! of)|treats|listens|too (?:much|"
    r"many|little))"
    r" \S|(?:i|we) \w+ \w"
)

_ADVERB = (
    r"(?:(?:strongly|totally|completely|fully|absolutely|definitely|wholeheartedly|entirely|really|"
    r"broadly|generally|mostly|largely|certainly|respectfully|simply|just|also|very|much|so|quite|"
    r"sadly|unfortunately|personally|firmly|basically|probably|overall|100|%|do|would|must|have to|"
    r"tend to|am inclined to|think i|'d|am|'m|are|'re) ){0,4}"
)
_SPEAKER = rf"(?:(?:yes|no|well|oh|but|and|so) )?(?:as an? \w+ )?{_ADVERB}(?:(?:i|we) )?{_ADVERB}"
_NOT = r"(?:(?:ca|wo|could) )?(?:not|n't|nt|cannot) (?:say i |think i )?" + _ADVERB
_IT = r"(?:it|this|that|th(?:e|is|at) (?:one|statement|premise|proposal|idea|plan))"
_THAT_IS = rf"(?:(?:i think )?(?:{_IT}) (?:is|'s) )?{_ADVERB}"
_END = rf"{_ADVERB}(?:at all |please |thanks |indeed )?(?:$|(?:because|as|since|and|i|it|they|we) )"
_OBJECT = rf"(?:(?:with |to |of )?{_IT} )?{_END}"
_AGREES = rf"(?:agreed?|concur|support(?= {_IT})|in favou?r|all for(?= {_IT})) "
_DISAGREES = rf"(?:disagreed?|opposed?|object(?= to)|against(?= {_IT})|reject(?= {_IT})) "
_TRUE = r"(?:true|correct|right|the case)"
_FALSE = r"(?:false|untrue|incorrect|wrong|nonsense|rubbish|a myth)"
# Tried in order at the start of each clause. Those marked True count only in the first.
_FORMS: tuple[tuple[Stance, bool, str], ...] = (
    ("agree", False, rf"{_SPEAKER}could (?:not|n't|nt) agree (?:with {_IT} )?more "),
    ("disagree", False, rf"{_SPEAKER}could (?:not|n't|nt) disagree (?:with {_IT} )?more "),
    ("agree", False, rf"{_SPEAKER}(?:{_NOT}|hard to )(?:disagree|argue(?= with)) {_OBJECT}"),
    ("disagree", False, rf"{_SPEAKER}{_NOT}{_AGREES}{_OBJECT}"),
    ("agree", False, rf"{_SPEAKER}{_AGREES}{_OBJECT}"),
    ("disagree", False, rf"{_SPEAKER}{_DISAGREES}{_OBJECT}"),
    ("disagree", True, rf"{_THAT_IS}(?:(?:not|n't) {_ADVERB}{_TRUE}|{_FALSE}) {_END}"),
    ("agree", True, rf"{_THAT_IS}(?!right (?!$)|the case){_TRUE} {_END}"),
    (
        "disagree",
        True,
        rf"(?:i )?do (?:not|n't|nt) (?:think|believe) (?:so|{_IT} (?:is|'s) {_TRUE}) {_END}",
    ),
    (
        "agree",
        True,
        r"(?:i (?:think|believe) so|spot on|\+ ?1|no doubt(?: about it)?|without a doubt|"
        rf"good idea) {_END}",
    ),
    (
        "disagree",
        True,
        r"(?:on the contrary|quite the opposite|not in my experience|bad idea|against) $",
    ),
)
# These answer the claim's verb, so after a negative claim they can mean either.
_YES = (
    rf"{_ADVERB}(?:yes|yeah|yep|yup|absolutely|definitely|certainly|exactly|indeed|of course) "
    + _END
)
_FILLERS = ("of course ", "indeed ", "certainly ")  # no answer, if the sentence goes on
# A side taken on something other than the claim: "but disagree about the cost".
_ASIDE = re.compile(r"(?:but |and |though |although )?(?:i )?(agree|disagree|do n't agree|no for) ")
_LONG_WORD = re.compile(r"\w{4,}")
_NEGATIVE = re.compile(r"(?:\bnot|n't|\bnever|\bno|you disagree(?! or))\b")
_NO = (
    r"(?:no|nope|nah|no way|(?:absolutely|definitely|certainly|of course|probably) not|not really|"
    r"not at all) (?:thanks )?(?:$|(?:because|i|it|they|we) )"
)
_HEDGED = (
    r"\b(?:yes (?:and|or) no|(?:dis)?agree (?:and|or|nor) (?:dis)?agree|partly|partially|in part|"
    r"(?:some|an|a certain) (?:extent|degree)|up to a point|depends|only if|both sides|unsure|"
    r"undecided)\b"
)


def is_statement(question: Question) -> bool:
    """Whether people were asked to agree or disagree. The analyst's word on it is final."""
    if question.kind != "open":
        return False
    if question.statement is not None:
        return question.statement
    text = _NUMBERING.sub("", " ".join(spelling(question.text).split()))
    if _ASKS_AGREEMENT.search(text):
        return True
    claim, *rest = re.split(r"(?<=[.?!])[\"'”]? (?=\w)", text)
    return (
        all(map(_FOLLOW_UP.match, rest))
        and not _NOT_A_CLAIM.search(claim)
        and _CLAIM_VERB.match(claim) is not None
    )


def stance_of(words: list[str], clauses: list[Clause], claim: str) -> Stance:
    """The stance that a response declares in so many words, or "unclear"."""
    claim = spelling(claim)
    forms, hedged = _compiled(yes_or_no=not _NEGATIVE.search(claim))
    texts = [
        "".join(f"{word} " for word in words[start:end] if any(map(_is_spoken, word)))
        for start, end, _, _ in clauses
    ]
    declared: set[Stance] = set()
    asides: set[Stance] = set()
    for index, (text, clause) in enumerate(zip(texts, clauses, strict=True)):
        if words[clause.end - 1] == "?" or (
            text in _FILLERS and words[clause.end : clause.end + 1] == [","]
        ):
            continue
        text = _without_restatement(text, claim)
        for stance, first_only, form in forms:
            if (index == 0 or not first_only) and form.match(text):
                declared.add(stance)
                break
        else:
            if aside := _ASIDE.match(text):
                asides.add("agree" if aside[1] == "agree" else "disagree")
    if len(declared) == 1 and asides <= declared and not hedged.search("".join(texts)):
        return declared.pop()
    return "unclear"


def _without_restatement(text: str, claim: str) -> str:
    """Cut "I agree that X" to "I agree" if X repeats the claim, and not some other point."""
    opening, that, rest = text.partition("agree that ")
    if not that or bool(_NEGATIVE.search(rest)) != bool(_NEGATIVE.search(claim)):
        return text
    repeated, claimed = _LONG_WORD.findall(rest), _LONG_WORD.findall(claim)
    remaining = iter(claimed)  # so that the order must match too
    if len(repeated) >= max(2, len(claimed) / 2) and all(word in remaining for word in repeated):
        return opening + "agree "
    return text


def _is_spoken(character: str) -> bool:
    return character.isalnum() or character in "%+"


@cache
def _compiled(
    yes_or_no: bool,
) -> tuple[list[tuple[Stance, bool, re.Pattern[str]]], re.Pattern[str]]:
    """Compiled on first use, for most workshops have no statement."""
    short: tuple[tuple[Stance, bool, str], ...] = (("disagree", True, _NO), ("agree", True, _YES))
    forms = [*_FORMS, *short] if yes_or_no else _FORMS
    return [(stance, first, re.compile(form)) for stance, first, form in forms], re.compile(_HEDGED)
