"""Wording a group of remarks, in the words of one of them."""

from collections import Counter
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
from reportgen.records.entries import Entry, Token, token_places

PRINTABLE = -0.8  # the log-odds of reading alone as an answer, below which words head nothing
LENIENCE = 1.5  # how far that bar falls each time that a group's size doubles, from two
MERIT = 0.08  # what one of those log-odds is worth, beside the cosine to the group
CUT = 0.4  # log-odds that words lose for each end at which they are cut out of a sentence
PARTICULAR = 0.02  # the cosine that they lose for each noun that no other member uses
_NARROWING = 3  # nouns that a name, a number or a denial counts as, unless it is usual in the group
_USUAL = 1 / 3  # the share of a group who use it, from which it is
_WHOLE_ANSWER = 1.5  # log-odds that a bare noun is forgiven, if it was all that its author wrote
_FEW = 3  # tokens
_ONE_SIDED = 0.6  # the share of a group that must argue one way, for it to be a reason
_AMPLE = 2.5  # log-odds, beyond which better wording counts for no more
_OWN_LANGUAGE = 0.25  # what it is worth to be in the report's language
_CONSIDERED = 10  # remarks of a group, the most central
_LONGEST = 28  # tokens
_STRAY_MARKS = frozenset(",.;:-–—*•…")
_DASHES = frozenset("-–—")


class _Option(NamedTuple):
    use: Use
    part: Sequence[Token]  # of that remark's sentence, which might be the wording
    cuts: int  # how many of its two ends are not the sentence's own


class _Candidate(NamedTuple):
    option: _Option
    text: str
    point: Floats  # its place in the space
    merit: float  # the log-odds that it reads alone as an answer


class _Usage:
    """How many of a group use each word. A wording should claim no more than they said."""

    def __init__(self, remarks: Ints, space: Space) -> None:
        self._space, table = space, space.remarks
        self._users = Counter[str]()
        self._size = self._deniers = 0
        for remark in remarks.tolist():
            uses = table.uses[remark]
            lemmas = {token.lemma for token in table.tokens(uses[0])}
            self._users.update(dict.fromkeys(lemmas, len(uses)))
            self._size += len(uses)
            if lemmas & rules_of(table.language(remark)).denials:
                self._deniers += len(uses)

    def particulars(self, tokens: Sequence[Token], language: str) -> int:
        """How much these words say that the group did not, counted in nouns."""
        usual, count = max(2, _USUAL * self._size), 0
        for token in (token for token in tokens if not self._space.is_asked(token.text)):
            if token.lemma in rules_of(language).denials:
                count += _NARROWING * (self._deniers < usual)
            elif token.pos in ("PROPN", "NUM"):
                count += _NARROWING * (self._users[token.lemma] < usual)
            elif token.pos == "NOUN":
                count += self._users[token.lemma] < 2
        return count


def word_groups(
    groups: Sequence[Ints], space: Space, annotator: Annotator, language: str
) -> list[Point | None]:
    """A point for each group of remarks, or None where none of them reads alone as an answer."""
    options = [_options(remarks, space, language) for remarks in groups]
    every, entries = [option for its in options for option in its], space.remarks.entries
    if not every:
        return [None] * len(groups)
    parts = [option.part for option in every]
    texts = [entries[option.use.row].quote(option.part) for option in every]
    merits = annotator.appraiser.headlines(parts, annotator.embed(texts))
    merits = np.minimum(merits, _AMPLE) - CUT * np.array([option.cuts for option in every])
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
    """The most central remarks of a group: whole, trimmed, and in their sentences."""
    table = space.remarks
    # A reason is worded by one who gives it for its side.
    side = _side(remarks, space)
    allowed = remarks[table.sides[remarks] == side] if side else remarks
    is_own = np.array([table.language(remark) == language for remark in allowed.tolist()])
    scores = space.points(allowed) @ _centre(remarks, space) + _OWN_LANGUAGE * is_own
    central = allowed[np.argsort(-scores, kind="stable")[:_CONSIDERED]]
    return [
        option for remark in central.tolist() for option in _ways(_tidiest(space, remark), space)
    ]


def _ways(use: Use, space: Space) -> Iterator[_Option]:
    """A cut can change the meaning, as in "buses, walking | and cycling", so cuts are counted."""
    annotation = space.remarks.entries[use.row].annotation
    span = next(span for span in annotation.points if span[0] <= use.span[0] < span[1])
    places = token_places(annotation.tokens, *span)
    sentence = _trimmed([annotation.tokens[place] for place in places], annotation.language)
    parts = list(_parts(space.remarks.tokens(use), annotation.language))
    if _is_printable(sentence) and all(len(part) < len(sentence) for part in parts):
        parts.append(sentence)
    for part in parts:
        cuts = (part[0].start > sentence[0].start) + (part[-1].end < sentence[-1].end)
        yield _Option(use, part, cuts)


def _best(
    candidates: Sequence[_Candidate], remarks: Ints, space: Space, language: str
) -> Point | None:
    table, centre = space.remarks, _centre(remarks, space)
    usage = _Usage(remarks, space)

    def score(candidate: _Candidate) -> float:
        its_language = table.language(candidate.option.use.remark)
        particulars = usage.particulars(candidate.option.part, its_language)
        worth = MERIT * candidate.merit + _OWN_LANGUAGE * (its_language == language)
        return float(candidate.point @ centre + worth - PARTICULAR * particulars)

    # To lose what many people said is worse than to word it awkwardly.
    bar = PRINTABLE - LENIENCE * np.log2(max(1, table.voices[remarks].sum() / 2))
    for (use, part, cuts), text, _, merit in sorted(candidates, key=score, reverse=True):
        if merit + CUT * cuts + _WHOLE_ANSWER * _names_a_thing(part, table.entries[use.row]) > bar:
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
    """A remark, and then its opening alone if an afterthought follows that."""
    whole = _trimmed(tokens, language)
    ends = (place for place in range(1, len(whole) - 1) if _opens_afterthought(whole, place))
    opening = _trimmed(whole[: next(ends, 0)], language)
    return filter(_is_printable, (whole, opening))


def _opens_afterthought(tokens: Sequence[Token], place: int) -> bool:
    """Not if it is an aside, after which the sentence goes on: "Ask firms (all of them) to pay"."""
    mark, rest = tokens[place].text, [token.text for token in tokens[place + 1 :]]
    if mark == "(":
        return ")" not in rest[:-1]
    if mark in _DASHES:
        is_hyphen = mark == "-" and tokens[place - 1].end == tokens[place].start
        return not is_hyphen and (mark not in rest or is_clause(tokens[:place]))
    return mark == ":" or (mark == "," and is_clause(tokens[:place]))


def _trimmed(tokens: Sequence[Token], language: str) -> Sequence[Token]:
    """Without what links it to the words before and after."""
    while len(tokens) > 1 and _is_preamble(tokens[0], tokens[1], language):
        tokens = tokens[1:]
    while len(tokens) > 1 and (tokens[-1].pos == "CCONJ" or tokens[-1].text in ".,;:!…-"):
        tokens = tokens[:-1]
    return tokens


def _is_printable(tokens: Sequence[Token]) -> bool:
    text = "".join(token.text for token in tokens)
    is_closed = text.count("(") == text.count(")") and not sum(map(text.count, '"“”')) % 2
    has_mask = "[" in text
    return is_closed and not has_mask and 0 < len(tokens) <= _LONGEST


def _is_preamble(token: Token, following: Token, language: str) -> bool:
    """As "and" and "Also," are. "Never," and "Neither" are not, and nor is a thumb down."""
    if token.text in _STRAY_MARKS:
        return True
    rules, word = rules_of(language), token.text.lower()
    if word == rules.conjunction or word in rules.contrasts:
        return True
    is_safe = bool(rules.denials) and token.lemma not in rules.denials
    return is_safe and token.pos in ("ADV", "INTJ") and following.text == ","
