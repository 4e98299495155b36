"""Wording a group of remarks, in the words of one of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, unit
from reportgen.analysis.coding.key_points.judging import Judge
from reportgen.analysis.coding.key_points.point import Point
from reportgen.analysis.coding.remarks import Use
from reportgen.analysis.coding.space import Space
from reportgen.language.annotator import Annotator
from reportgen.language.languages import language as rules_of
from reportgen.language.remarks import is_clause
from reportgen.records.entries import Entry, Token

PRINTABLE = -0.8  # the log-odds of reading alone as an answer, below which words head nothing
MERIT = 0.08  # what one of those log-odds is worth, beside the cosine to the group
SIGNED = 0.5  # what it is worth that all the witnesses make the point, rather than none
CLOSE = 0.08  # how near the best score a wording must be, for the witnesses to be asked about it
_WHOLE_ANSWER = 1.5  # log-odds that a bare noun is forgiven, if it was all that its author wrote
_FEW = 3  # tokens
_ONE_SIDED = 0.6  # the share of a group that must argue one way, for it to be a reason
_AMPLE = 2.5  # log-odds, beyond which better wording counts for no more
_OWN_LANGUAGE = 0.25  # what it is worth to be in the report's language
_CONSIDERED = 10  # remarks of a group, the most central
_FINALISTS = 3
_WITNESSES = 4  # members of whom the judge is asked whether they would sign a finalist
_LONGEST = 28  # tokens
_STRAY_MARKS = frozenset(",.;:-–—*•…")
_ASIDES = frozenset("(:–—")


class _Option(NamedTuple):
    score: float
    text: str
    row: int
    remark: int


def word_groups(
    groups: Sequence[Ints], space: Space, annotator: Annotator, judge: Judge, language: str
) -> list[Point | None]:
    """A point for each group of remarks, or None where none of them reads alone as an answer."""
    table = space.remarks
    finalists = [_finalists(remarks, space, annotator, language) for remarks in groups]
    asked = [
        (witness, option)
        for remarks, options in zip(groups, finalists, strict=True)
        for option in (options if len(options) > 1 else ())
        for witness in _witnesses(remarks, space)
    ]
    odds = judge.making([(witness, o.text, o.remark) for witness, o in asked])
    votes: dict[_Option, list[float]] = {}
    for (witness, option), its_odds in zip(asked, odds.tolist(), strict=True):
        if witness != option.remark:
            votes.setdefault(option, []).append(1 / (1 + np.exp(-its_odds)))

    def standing(option: _Option) -> float:
        return option.score + SIGNED * float(np.mean(votes.get(option, [0.5])))

    points: list[Point | None] = []
    for remarks, options in zip(groups, finalists, strict=True):
        sides = table.sides[remarks]
        side = int(np.sign(sides.sum())) if abs(sides.mean()) >= _ONE_SIDED else 0
        # A reason is worded by one who gives it for that side.
        best = max(
            (option for option in options if not side or table.sides[option.remark] != -side),
            key=standing,
            default=None,
        )
        points.append(best and Point(best.text, best.row, side, {best.remark: np.inf}))
    return points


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


def _finalists(remarks: Ints, space: Space, annotator: Annotator, language: str) -> list[_Option]:
    table = space.remarks
    centre, fits = _centrality(remarks, space)
    is_own = np.array([table.language(remark) == language for remark in remarks.tolist()])
    central = remarks[np.argsort(-fits - _OWN_LANGUAGE * is_own, kind="stable")[:_CONSIDERED]]
    parts = [
        (use, tokens)
        for use in (_tidiest(space, remark) for remark in central.tolist())
        for tokens in _parts(table.tokens(use), table.language(use.remark))
    ]
    texts = [table.entries[use.row].quote(tokens) for use, tokens in parts]
    if not texts:
        return []
    merits = annotator.appraiser.headlines([tokens for _, tokens in parts], annotator.embed(texts))
    scores = space.place(texts, annotator.embed) @ centre + MERIT * np.minimum(merits, _AMPLE)
    options: dict[int, _Option] = {}
    for place in np.argsort(-scores, kind="stable").tolist():
        use, tokens = parts[place]
        bar = PRINTABLE - _WHOLE_ANSWER * _names_a_thing(tokens, table.entries[use.row])
        if merits[place] > bar and use.remark not in options:
            score = scores[place] + _OWN_LANGUAGE * (table.language(use.remark) == language)
            options[use.remark] = _Option(float(score), texts[place], use.row, use.remark)
    ranked = sorted(options.values(), reverse=True)[:_FINALISTS]
    return [option for option in ranked if option.score > ranked[0].score - CLOSE]


def _names_a_thing(tokens: Sequence[Token], entry: Entry) -> bool:
    """Whether somebody's whole answer was these few words, as it may be "The price"."""
    is_whole = len(entry.annotation.tokens) <= min(len(tokens) + 1, _FEW)
    return is_whole and tokens[-1].pos in ("NOUN", "PROPN")


def _centrality(remarks: Ints, space: Space) -> tuple[Floats, Floats]:
    """A group's centre, and each remark's cosine to it."""
    points = space.points(remarks)
    centre = unit(np.sqrt(space.remarks.voices[remarks].clip(0.1)) @ points)
    return centre, points @ centre


def _witnesses(remarks: Ints, space: Space) -> list[int]:
    """Members from the centre of a group to its edge."""
    ranked = remarks[np.argsort(-_centrality(remarks, space)[1], kind="stable")]
    places = np.linspace(0, len(ranked) - 1, min(len(ranked), _WITNESSES)).round().astype(int)
    return list(ranked[places].tolist())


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
