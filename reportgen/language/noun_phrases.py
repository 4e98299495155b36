"""The words and noun phrases of one response, with keys that merge their spellings."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reportgen.language.languages import Language, language
from reportgen.language.words import fold
from reportgen.records.entries import Annotation, Token

LONGEST = 5  # words; a longer run of nouns is a list typed without commas

_NOT_A_WORD = re.compile(r"[/\\()\[\]{}<>=|]|^[^\x00-\x7f]$|^[\W\d_]*$")  # code, symbols, numbers

# Nouns and what is before them. Where the language has it so, also what follows: "prix du pain".
_RUN = re.compile(r"(?:AG?|N)*NB*(?:LL?A?N+B*)?")
NOT_CONTENT = "-PL"  # roles
PHRASE_ENDS = "NB"


class Words(NamedTuple):
    """A response word by word. Hyphenated words are whole, and an empty word opens each point.

    The roles are N noun, A adjective, B adjective behind its noun, G participle, W other content
    word, L link between two nouns, P other preposition, and - none.
    """

    keys: list[str]
    roles: str
    edges: list[int]  # word i is tokens edges[i] to edges[i + 1]


def maximal_runs(words: Words) -> list[tuple[int, int]]:
    """The word ranges of the noun phrases."""
    return [run.span() for run in _RUN.finditer(words.roles) if len(run[0]) <= LONGEST]


def typed(text: str, tokens: Sequence[Token]) -> str:
    if len(tokens) == 1:
        return tokens[0].text
    return " ".join(text[tokens[0].start : tokens[-1].start + len(tokens[-1].text)].split())


@lru_cache(maxsize=1 << 17)  # topics, terms and each update of a watch ask for the same ones
def words_of(annotation: Annotation) -> Words:
    tokens, rules = annotation.tokens, language(annotation.language)
    openings = [start for start, _ in reversed(annotation.points[1:])]
    keys, roles, edges = [""], ["-"], [0]
    for start, end in _hyphenated(tokens):
        token = tokens[start]
        while openings and token.start >= openings[-1]:
            openings.pop()
            keys.append("")
            roles.append("-")
            edges.append(start)
        if end - start == 1:
            key, role = _read(token.text, token.lemma, token.pos, token.form, token.stop, rules)
        else:
            key, role = _read_compound(tokens[start:end], rules)
        if rules.adjectives_follow and role in "AG" and roles[-1] in PHRASE_ENDS:
            role = "B"
        elif token.pos == "DET" and roles[-1] == "L" and len(token.text) < 4:
            role = "L"  # an article, as in "prix de l'eau"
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
def _read(
    text: str, lemma: str, pos: str, form: str, stop: bool, rules: Language
) -> tuple[str, str]:
    """A token's key and role. It is given all but its place, so that the cache is seldom missed."""
    lower = text.lower().replace("’", "'")
    if lower in rules.links:
        return rules.links[lower], "L"
    if pos in ("ADP", "SCONJ"):
        return lower, "P"
    if lower in rules.naming_stop_words and pos in ("ADJ", "PROPN"):
        return lower, "A"
    if stop or lemma in rules.empty_nouns or _NOT_A_WORD.search(text):
        return lower, "-"
    if rules.inflects_little:
        # Taggers disagree on whether "data" is plural, so a final "a" is left alone.
        ends_in_s = form == "finite" and lower.endswith("s")
        is_plural = (form == "plural" or ends_in_s) and not lower.endswith("a")
        hides_plural = (pos, form) == ("PROPN", "plural") or text[:-1].isupper()
        key = word_key(lemma if is_plural else lower, rules, hides_plural)
    else:
        key = word_key(lemma, rules)
    if pos != "PROPN" and (lower in rules.vague or (pos == "ADJ" and lemma in rules.vague)):
        return key, "W"
    if pos in ("NOUN", "PROPN"):
        return key, "N"
    if pos == "ADJ":
        return key, "A"
    return key, "G" if form in ("gerund", "participle") else "W"


def _read_compound(tokens: Sequence[Token], rules: Language) -> tuple[str, str]:
    parts = [_read(t.text, t.lemma, t.pos, t.form, t.stop, rules) for t in tokens[::2]]
    key = "".join(key for key, _ in parts)
    if all(role in NOT_CONTENT for _, role in parts):
        return key, "-"
    return key, "N" if tokens[-1].pos in ("NOUN", "PROPN") else "A"


@lru_cache(maxsize=1 << 16)
def word_key(word: str, rules: Language, maybe_plural: bool = False) -> str:
    """A lower-case word in the singular and one spelling. Capitals hide plurals from the tagger."""
    word = word.replace(".", "")
    word = rules.abbreviations.get(word, word)
    looks_plural = word.endswith("s") and len(word) > (3 if maybe_plural else 4)
    if word and (looks_plural or not rules.inflects_little):
        word = rules.dictionary_form(word, is_noun=True)
    return fold(rules.standard_spelling(word)).replace("-", "")
