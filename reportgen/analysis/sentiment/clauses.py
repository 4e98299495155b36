"""Cutting a response into clauses, by punctuation and conjunctions: there is no parse."""

from itertools import pairwise
from typing import NamedTuple

from reportgen.records.entries import Annotation

_TURNS = frozenset({"but", "however", "nevertheless", "nonetheless"})  # what follows matters more
_CONCESSIONS = frozenset({"although", "though", "despite", "whereas", "albeit", "except"})
_PAUSES = frozenset({",", ":", ";", "-", "--", "–", "—", "(", ")", "...", "..", "…", "."})
_LINKS = frozenset({"and", "so", "as"})
_SUBJECTS = frozenset({"i", "we", "you", "he", "she", "it", "they", "there", "please"})
_OPENERS = _TURNS | _CONCESSIONS | _PAUSES | _LINKS | {"because"}

_BEFORE_TURN, _AFTER_TURN, _CONCEDED = 0.6, 1.3, 0.7


class Clause(NamedTuple):
    start: int  # in tokens, with the comma or conjunction that opens it
    end: int
    point: int
    weight: float  # how much it counts towards the response's tone


def split_clauses(annotation: Annotation, words: list[str]) -> list[Clause]:
    """Clauses that cover every token. `words` are the tokens in lower case."""
    tokens = annotation.tokens
    clauses = []
    start = 0
    for point, following in enumerate([*annotation.points[1:], None]):
        end = len(tokens) if following is None else start
        while following and end < len(tokens) and tokens[end].start < following[0]:
            end += 1
        cuts = [
            place
            for place in range(start + 1, end - 1)
            if words[place] in _OPENERS and _opens_clause(annotation, words, place)
        ]
        if start < end:
            clauses += _weigh([start, *cuts, end], words, point)
        start = end
    return clauses


def _opens_clause(annotation: Annotation, words: list[str], place: int) -> bool:
    word = words[place]
    if word in _LINKS:
        return words[place + 1] in _SUBJECTS
    if word == "-":  # a dash, unless it joins two words
        return annotation.tokens[place + 1].start > annotation.tokens[place].start + 1
    return word != "but" or words[place - 1] not in ("nothing", "anything")


def _weigh(cuts: list[int], words: list[str], point: int) -> list[Clause]:
    turn = max((cut for cut in cuts[:-1] if words[cut] in _TURNS), default=None)
    clauses = []
    for start, end in pairwise(cuts):
        weight = 1.0 if turn is None else _BEFORE_TURN if start < turn else _AFTER_TURN
        if words[start] in _CONCESSIONS:
            weight *= _CONCEDED
        clauses.append(Clause(start, end, point, weight))
    return clauses
