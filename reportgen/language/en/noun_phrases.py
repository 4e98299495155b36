"""The words and noun phrases of one response, with keys that merge their spellings."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reportgen.language.en.grammar import dictionary_form
from reportgen.language.en.stems import ABBREVIATIONS, american
from reportgen.records.entries import Annotation, Token

LONGEST = 5  # words; a longer run of nouns is a list typed without commas

# Adjectives that count, point or judge. They open no term: "other people", "great staff".
_VAGUE = frozenset(
    """
    able actual additional amazing available awesome bad best better big bigger biggest certain
    current different easier easy entire excellent fantastic few fewer following good great
    greater huge important interesting little lovely main many more most much necessary nice
    numerous other overall own particular possible previous proper relevant respective same
    several similar specific such terrible useful various whole wonderful worse worst
    """.split()  # noqa: SIM905
)
# Stop words that do open terms: "third party", "full fare".
_NAMING = frozenset(["back", "front", "full", "third", "top"])
# Nouns and asides that name nothing.
_EMPTY = frozenset(
    """
    anybody bit e.g e.g. eg etc etc. everybody i.e i.e. ie kind lot one somebody sort stuff thing
    ton vs vs.
    """.split()  # noqa: SIM905
)
_NOT_A_WORD = re.compile(r"[/\\()\[\]{}<>=|]|^[^\x00-\x7f]$|^[\W\d_]*$")  # code, symbols, numbers

_RUN = re.compile(r"(?:AG?|N)+")


class Words(NamedTuple):
    """A response word by word. Hyphenated words are whole, and an empty word opens each point."""

    keys: list[str]
    roles: str  # N noun, A adjective, G participle, W other content word, P preposition, - none
    edges: list[int]  # word i is tokens edges[i] to edges[i + 1]


def maximal_runs(words: Words) -> list[tuple[int, int]]:
    """The word ranges of the noun phrases."""
    runs = ((run.start(), run[0].rfind("N") + 1) for run in _RUN.finditer(words.roles))
    return [(first, first + size) for first, size in runs if 0 < size <= LONGEST]


def typed(text: str, tokens: Sequence[Token]) -> str:
    if len(tokens) == 1:
        return tokens[0].text
    return " ".join(text[tokens[0].start : tokens[-1].start + len(tokens[-1].text)].split())


@lru_cache(maxsize=5000)  # topics, terms and each update of a watch ask for the same ones
def words_of(annotation: Annotation) -> Words:
    tokens = annotation.tokens
    openings = [start for start, _ in reversed(annotation.points[1:])]
    keys, roles, edges = [""], ["-"], [0]
    for start, end in _hyphenated(tokens):
        text, offset, lemma, _, tag, stop = tokens[start]
        while openings and offset >= openings[-1]:
            openings.pop()
            keys.append("")
            roles.append("-")
            edges.append(start)
        lone = end - start == 1
        key, role = _read(text, lemma, tag, stop) if lone else _read_compound(tokens[start:end])
        keys.append(key)
        roles.append(role)
        edges.append(start)
    edges.append(len(tokens))
    return Words(keys, "".join(roles), edges)


def _hyphenated(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Token ranges, with "long", "-", "term" as one."""
    start, count = 0, len(tokens)
    while start < count:
        end = start + 1
        while end + 1 < count and tokens[end].text == "-" and _joins(*tokens[end - 1 : end + 2]):
            end += 2
        yield start, end
        start = end


def _joins(left: Token, hyphen: Token, right: Token) -> bool:
    touching = left.start + len(left.text) == hyphen.start == right.start - 1
    return touching and left.text.isalnum() and right.text.isalnum()


@lru_cache(maxsize=1 << 16)
def _read(text: str, lemma: str, tag: str, stop: bool) -> tuple[str, str]:
    """A token's key and role."""
    lower = text.lower()
    if tag == "IN":
        return lower, "P"
    if lower in _NAMING and tag in ("JJ", "NNP"):
        return lower, "A"
    if stop or lemma in _EMPTY or _NOT_A_WORD.search(text):
        return lower, "-"
    # Taggers disagree on whether "data" is plural, so a final "a" is left alone.
    plural = tag in ("NNS", "VBZ") and not lower.endswith("a")
    key = word_key(lemma if plural else lower, tag == "NNPS" or text[:-1].isupper())
    if lower in _VAGUE and tag != "NNP":
        return key, "W"
    if tag.startswith("NN"):
        return key, "N"
    if tag.startswith("JJ"):
        return key, "A"
    return key, "G" if tag in ("VBG", "VBN") else "W"


def _read_compound(tokens: Sequence[Token]) -> tuple[str, str]:
    parts = [_read(t.text, t.lemma, t.tag, t.stop) for t in tokens[::2]]
    key = "".join(key for key, _ in parts)
    if all(role in "-P" for _, role in parts):
        return key, "-"
    return key, "N" if tokens[-1].tag.startswith("NN") else "A"


@lru_cache(maxsize=1 << 16)
def word_key(word: str, maybe_plural: bool = False) -> str:
    """`word` in the singular and in American spelling. Capitals hide plurals from the tagger."""
    word = word.replace(".", "")
    word = ABBREVIATIONS.get(word, word)
    if word.endswith("s") and len(word) > (3 if maybe_plural else 4):
        word = dictionary_form(word, "NNS")
    return american(word).replace("-", "")
