"""People, organisations, places and dates: the reader's mentions, checked against each other."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias, cast, get_args

from reportgen.analysis.terms.concordance import Concordance, Use
from reportgen.language.languages import Language
from reportgen.language.words import plain_words
from reportgen.records.entries import Entry, Token, token_places
from reportgen.records.findings import Entity
from reportgen.records.headcount import tally

Kind: TypeAlias = Literal["person", "organisation", "place", "date"]

_CAPITALISED = re.compile(r"[^\W\d_a-z]")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_LONGEST = 8  # words
_AGREED = 2 / 3  # share of a name's uses that must be taken for one kind of thing


def find_entities(entries: Sequence[Entry]) -> tuple[Entity, ...]:
    """Each name once, with one kind; those that most people use first."""
    concordance = Concordance(entries)
    votes: dict[str, Counter[str]] = defaultdict(Counter)  # by name, how often it got each label
    for (place, first, last), label in _mentions(concordance):
        votes["".join(concordance.words[place].keys[first:last])][label] += 1

    entities = []
    # Longer names come first and take their words, so "Oxford Road" is no mention of Oxford.
    taken: set[tuple[int, int]] = set()  # an entry's place and a word's
    found = concordance.phrase_uses(sorted(votes, key=lambda key: (-len(key), key)))
    for key, everywhere in found.items():
        uses = [
            (place, first, last) for place, first, last in everywhere if (place, first) not in taken
        ]
        kind = max(sorted(votes[key]), key=votes[key].__getitem__)
        if not uses or kind not in get_args(Kind) or votes[key][kind] < _AGREED * len(uses):
            continue
        text = concordance.commonest_spelling(uses)
        rules = concordance.languages[uses[0][0]]
        looks_right = _is_date(text, rules) if kind == "date" else _CAPITALISED.match(text)
        if looks_right:
            taken.update((place, at) for place, first, last in uses for at in range(first, last))
            users = tally(entries[place] for place, _, _ in uses)
            entities.append(Entity(text, cast(Kind, kind), users))
    return tuple(sorted(entities, key=lambda entity: (-entity.tally.people, entity.text)))


def _mentions(concordance: Concordance) -> Iterator[tuple[Use, str]]:
    """The words of each mention, less an opening "the" and a closing "'s", and its label.

    One that crosses the end of a sentence or holds a mask such as [name] is left out.
    """
    for place, entry in enumerate(concordance.entries):
        keys, _, edges = concordance.words[place]
        tokens = entry.annotation.tokens
        for start, end, label in entry.annotation.mentions:
            inside = [n for n in token_places(tokens, start, end) if _is_naming(tokens[n])]
            if inside:
                first, last = bisect_right(edges, inside[0]) - 1, bisect_left(edges, inside[-1] + 1)
                words = keys[first:last]
                if 0 < len(words) <= _LONGEST and all(word and word[0] != "[" for word in words):
                    yield (place, first, last), label


def _is_date(text: str, rules: Language) -> bool:
    """As "May 2024" is, and "last week" is not."""
    return bool(_YEAR.search(text) or rules.calendar.intersection(plain_words(text)))


def _is_naming(token: Token) -> bool:
    return token.pos not in ("DET", "PART", "PUNCT", "CCONJ", "ADP")
