"""Wording a group of remarks, in the words of one of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, unit
from reportgen.analysis.coding.key_points.point import Point
from reportgen.analysis.coding.remarks import NO_SIDE, Use
from reportgen.analysis.coding.space import Space
from reportgen.language.annotator import Annotator
from reportgen.language.languages import language as rules_of
from reportgen.language.remarks import is_clause
from reportgen.records.entries import Entry, Token

PRINTABLE = -0.8  # the log-odds of reading alone as an answer, below which words head nothing
LENIENCE = 1.5  # how far that bar falls each time that a group's size doubles, from two
MERIT = 0.08  # what one of those log-odds is worth, beside the cosine to the group
_WHOLE_ANSWER = 1.5  # log-odds that a bare noun is forgiven, if it was all that its author wrote
_FEW = 3  # tokens
_ONE_SIDED = 0.6  # the share of a group that must argue one way, for it to be a reason
_AMPLE = 2.5  # log-odds, beyond which better wording counts for no more
_OWN_LANGUAGE = 0.25  # what it is worth to be in the report's language
_CONSIDERED = 10  # remarks of a group, the most central
_LONGEST = 28  # tokens
_STRAY_MARKS = frozenset(",.;:-–—*•…")
_ASIDES = frozenset("(:–—")


class _Option(NamedTuple):
    use: Use
    part: Sequence[Token]  # of that remark, which might be the wording


class _Candidate(NamedTuple):
    option: _Option
    text: str
    point: Floats  # its place in the space
    merit: float  # the log-odds that it reads alone as an answer


def word_groups(
    groups: Sequence[Ints], space: Space, annotator: Annotator, language: str
) -> list[Point | None]:
    """A point for each group of remarks, or None where none of them reads alone as an answer."""
    options = [_options(remarks, space, language) for remarks in groups]
    every, entries = [option for its in options for option in its], space.remarks.entries
    if not every:
        return [None] * len(groups)
    texts = [entries[use.row].quote(part) for use, part in every]
    merits = annotator.appraiser.headlines([part for _, part in every], annotator.embed(texts))
    weighed = iter(zip(every, texts, space.place(texts, annotator.embed), merits, strict=True))
    return [
        _best([_Candidate(*next(weighed)) for _ in its], remarks, space, language)
        for its, remarks in zip(options, groups, strict=True)
    ]


def best_wording(
    sources: Sequence[Entry], members: Sequence[Entry], annotator: Annotator
) -> tuple[Entry, str]:
    """The words in `sources` that speak best for `members`, however poorly that may be."""
    middle = unit(np.sum([entry.annotation.vector for entry in members], axis=0))
    central = sorted(sources, key=lambda entry: (-(entry.annotation.vector @ middle), entry.key))
    options: list[tuple[Entry, Sequence[Token]]] = [
        (entry, tokens)
        for entry in central[:_CONSIDERED]
        for tokens in entry.annotation.remarks or [entry.annotation.tokens]
    ]
    trimmed = [
        (entry, part)
        for entry, whole in options
        for part in _parts(whole, entry.annotation.language)
    ]
    options = trimmed or options
    texts = [entry.quote(tokens) for entry, tokens in options]
    vectors = annotator.embed(texts)
    merits = annotator.appraiser.headlines([tokens for _, tokens in options], vectors)
    best = int((vectors @ middle + MERIT * np.minimum(merits, _AMPLE)).argmax())
    return options[best][0], texts[best]


def _options(remarks: Ints, space: Space, language: str) -> list[_Option]:
    """The most central remarks of a group, whole and trimmed."""
    table = space.remarks
    # A reason is worded by one who does not give it for the other side.
    allowed = remarks[table.sides[remarks] * _side(remarks, space) >= 0]
    is_own = np.array([table.language(remark) == language for remark in allowed.tolist()])
    scores = space.points(allowed) @ _centre(remarks, space) + _OWN_LANGUAGE * is_own
    central = allowed[np.argsort(-scores, kind="stable")[:_CONSIDERED]]
    return [
        _Option(use, part)
        for use in (_tidiest(space, remark) for remark in central.tolist())
        for part in _parts(table.tokens(use), table.language(use.remark))
    ]


def _best(
    candidates: Sequence[_Candidate], remarks: Ints, space: Space, language: str
) -> Point | None:
    table, centre = space.remarks, _centre(remarks, space)

    def score(candidate: _Candidate) -> float:
        is_own = table.language(candidate.option.use.remark) == language
        merit = MERIT * min(candidate.merit, _AMPLE)
        return float(candidate.point @ centre + merit + _OWN_LANGUAGE * is_own)

    # To lose what many people said is worse than to word it awkwardly.
    bar = PRINTABLE - LENIENCE * np.log2(max(1, table.voices[remarks].sum() / 2))
    for (use, part), text, _, merit in sorted(candidates, key=score, reverse=True):
        if merit + _WHOLE_ANSWER * _names_a_thing(part, table.entries[use.row]) > bar:
            return Point(text, use.row, use.remark, _side(remarks, space))
    return None


def _side(remarks: Ints, space: Space) -> int:
    leaning = space.remarks.sides[remarks].mean()
    return int(np.sign(leaning)) if abs(leaning) >= _ONE_SIDED else NO_SIDE


def _names_a_thing(tokens: Sequence[Token], entry: Entry) -> bool:
    """Whether somebody's whole answer was these few words, as it may be "The price"."""
    is_whole = len(entry.annotation.tokens) <= min(len(tokens) + 1, _FEW)
    return is_whole and tokens[-1].pos in ("NOUN", "PROPN")


def _centre(remarks: Ints, space: Space) -> Floats:
    return unit(np.sqrt(space.remarks.voices[remarks].clip(0.1)) @ space.points(remarks))


def _tidiest(space: Space, remark: int) -> Use:
    """Of those who wrote the same words, one who typed them neither all small nor all large."""
    table = space.remarks

    def is_untidy(use: Use) -> bool:
        text = table.entries[use.row].quote(table.tokens(use))
        return text.islower() or text.isupper()

    return min(table.uses[remark][:_CONSIDERED], key=is_untidy)


def _parts(tokens: Sequence[Token], language: str) -> Iterator[Sequence[Token]]:
    """A remark without what links it to the one before; and then without an aside."""
    while len(tokens) > 1 and _is_preamble(tokens[0], tokens[1], language):
        tokens = tokens[1:]
    ends = [len(tokens)]
    for place, token in enumerate(tokens[1:-1], 1):
        is_dash = token.text == "-" and tokens[place - 1].end < token.start
        opens_clause = token.text == "," and is_clause(tokens[:place])
        if token.text in _ASIDES or is_dash or opens_clause:
            ends.append(place)
            break
    for end in ends:
        part = tokens[:end]
        while len(part) > 1 and (part[-1].pos == "CCONJ" or part[-1].text in ".,;:!…-"):
            part = part[:-1]
        text = "".join(token.text for token in part)
        is_whole = text.count("(") == text.count(")") and not sum(map(text.count, '"“”')) % 2
        if is_whole and "[" not in text and len(part) <= _LONGEST:  # a bracket is a mask
            yield part


def _is_preamble(token: Token, following: Token, language: str) -> bool:
    """As "and" and "Also," are. "Never," and "Neither" are not, and nor is a thumb down."""
    if token.text in _STRAY_MARKS:
        return True
    rules, word = rules_of(language), token.text.lower()
    if word == rules.conjunction or word in rules.contrasts:
        return True
    is_safe = bool(rules.denials) and token.lemma not in rules.denials
    return is_safe and token.pos in ("ADV", "INTJ") and following.text == ","
