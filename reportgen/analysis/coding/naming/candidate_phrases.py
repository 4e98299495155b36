"""Phrases that could stand in a topic's label."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.terms.concordance import Use
from reportgen.language.noun_phrases import Words
from reportgen.records.entries import Token

_PHRASE = 1.6  # the weight of a noun phrase, where a lone noun has 1
_COMPLETED = 0.6  # share of a noun's uses that one word must follow, to be shown with it
_NESTED = 0.7  # share of a phrase's uses within one longer phrase, above which it is a fragment

# Over a letter for each word: N noun, J adjective, V verb, o "of", t "to". Then as in Candidate.
_SHAPES = [
    (re.compile(r"(?=(NoJ?N+)(?!N))"), True, 2.0),  # ease of use
    (re.compile(r"(?=(JtV))"), False, 2.0),  # easy to learn
    (re.compile(r"(?=(VN+)(?!N))"), False, 0.7),  # pay taxes
    (re.compile(r"(?=(J)(?![NJ]))"), False, 0.5),  # slow
]


class Candidate(NamedTuple):
    keys: tuple[str, ...]
    uses: list[Use]
    thing: bool  # rather than a quality or an act, which would read oddly in a list of things
    weight: float  # a phrase says more than a lone word, and so can do with fewer users


def label_candidates(vocabulary: Vocabulary) -> list[Candidate]:
    """Noun phrases and a few other shapes, which must be used more than once."""
    phrases = vocabulary.noun_phrases
    fragments = {
        part
        for keys, uses in phrases.items()
        for part in (keys[1:], keys[:-1])
        if part in phrases and len(uses) >= _NESTED * len(phrases[part]) and len(part) > 1
    }
    concordance = vocabulary.concordance
    found = [
        _noun_phrase(keys, uses, vocabulary)
        for keys, uses in phrases.items()
        if keys not in fragments and not _is_letter(vocabulary.concordance.spelling(uses[0]))
    ]
    others: defaultdict[tuple[tuple[str, ...], bool, float], list[Use]] = defaultdict(list)
    for place, (words, entry) in enumerate(
        zip(concordance.words, concordance.entries, strict=True)
    ):
        letters = "".join(_letters(words, entry.annotation.tokens))
        for shape, thing, weight in _SHAPES:
            for first, last in (match.span(1) for match in shape.finditer(letters)):
                others[tuple(words.keys[first:last]), thing, weight].append((place, first, last))
    for (keys, thing, weight), uses in others.items():
        content = tuple(key for key in keys if key not in ("of", "to"))
        if len(uses) > 1 and keys not in phrases and vocabulary.admits(content, uses[0]):
            found.append(Candidate(content, uses, thing, weight))
    return found


def _noun_phrase(keys: tuple[str, ...], uses: list[Use], vocabulary: Vocabulary) -> Candidate:
    """What mostly opens a longer phrase is unfinished, and worth less.

    If the word that finishes it is one of the question's, as in "base R", that is let in.
    """
    following: defaultdict[str, list[Use]] = defaultdict(list)
    for place, first, last in uses:
        words = vocabulary.concordance.words[place]
        if words.roles[last : last + 1] == "N":
            following[words.keys[last]].append((place, first, last + 1))
    for key, longer in following.items():
        usual = len(keys) == 1 and len(longer) >= max(3, _COMPLETED * len(uses))
        if usual and not vocabulary.admits([key], longer[0]) and vocabulary.allows(longer[0]):
            return Candidate((*keys, key), longer, True, _PHRASE)
    whole = 1 - sum(map(len, following.values())) / len(uses)
    ends = (vocabulary.concordance.tokens(use)[-1].form for use in uses[:30])
    if whole < 0.75 and sum(form == "plural" for form in ends) > 2:
        whole = 1  # "drugs" stands alone, however common "drug problem" is
    weight = _PHRASE if len(keys) > 1 else 1.0
    return Candidate(keys, uses, True, weight * min(1, 0.25 + whole))


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.islower()


def _letters(words: Words, tokens: tuple[Token, ...]) -> Iterator[str]:
    for key, role, edge in zip(words.keys, words.roles, words.edges, strict=False):
        if key in ("of", "to"):
            yield key[0]
        elif role in "-PN":
            yield role.replace("P", "-")
        else:
            yield {"ADJ": "J", "VERB": "V"}.get(tokens[edge].pos, "-")
