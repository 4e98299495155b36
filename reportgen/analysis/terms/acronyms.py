"""Acronyms: Algorithm 1 of Malcolm and Buntine, mended for R&D, C4ISR, SMEs and shouting."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from reportgen.analysis.sentiment.lexicon import vader
from reportgen.analysis.tally import tally
from reportgen.analysis.terms.acronym_meanings import (
    declared,
    distinct_meanings,
    titles_by_initials,
)
from reportgen.records.entries import Entry, Token
from reportgen.records.findings import Acronym

_LONGEST = 6  # letters, unless the text or the glossary explains it
_SHAPE = re.compile(r"[A-Za-z0-9]{1,12}(?:&[A-Za-z]{1,4})?(?:-\d{1,4})?")
_NOT_ACRONYMS = re.compile(
    r"OK|[AP]M|X{0,2}(?:I{2,3}|VI{1,3}|IX)|X{2,3}|\d+(?:[KMGT]B|[AP]M|ST|ND|RD|TH)"
)
_ALSO_PRONOUNS = {"IT", "US", "WHO"}
_SYLLABLES = re.compile(
    r"(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|thr|sch|kn|wr|tw)?"
    r"(?:[aeiouy]{1,2}[^aeiouy]{1,3}(?=[aeiouy]))*[aeiouy]{1,2}"
    r"(?:[^aeiouqjv]|[lnr][cdfgkmnpt]|[cgst]h|ck|[cfps]t|s[kp]|ll|ff|mp|w[ln]|rl|ght|[nrt]ch)?s?"
)
_ENDINGS = re.compile(r".{2,}(?:ing|ion|ent)s?|.{3,}(?:ed|ly|er|es|ty)")


@lru_cache(maxsize=1 << 14)
def acronym_form(word: str) -> str | None:
    """`word` as a glossary lists it ("SMEs" is SME, "U.S." is US), if its shape could be one."""
    if re.fullmatch(r"(?:[A-Z]\.)+[A-Z]?", word):
        word = word.replace(".", "")
    word = re.sub(r"(?<=[A-Z0-9])s$", "", word.removesuffix("."))
    capitals = sum(map(str.isupper, word))
    mostly_capitals = capitals >= 2 and 2 * capitals > sum(map(str.isalpha, word))
    return word if mostly_capitals and _SHAPE.fullmatch(word) else None


def is_acronym(word: str) -> bool:
    """Whether `word` looks like one. Only `find_acronyms` can tell it from a shouted word."""
    form = acronym_form(word)
    return form is not None and _is_short(form)


def find_acronyms(entries: Sequence[Entry], glossary: Mapping[str, str]) -> tuple[Acronym, ...]:
    """The acronyms in `entries`, those that most people use first."""
    given = {(acronym_form(name) or name).upper(): meaning for name, meaning in glossary.items()}
    seen: dict[str, _Evidence] = defaultdict(_Evidence)  # by form in capitals: MoD is MOD
    for entry in entries:
        for form, token, shouted in _candidates(entry, glossary):
            evidence = seen[form.upper()]
            evidence.spellings[form] += 1
            evidence.capitals.append(entry)
            evidence.credible += not shouted and _is_credible(form, token)
            if meaning := declared(entry.text, token, form):
                evidence.meanings.append(meaning)
    for entry in entries:
        for token in entry.annotation.tokens:
            if (name := token.text.upper()) in seen and token.text[1:].islower():
                seen[name].plain.append(entry)

    held = {name: each for name, each in seen.items() if name in given or each.convincing()}
    titles = titles_by_initials([entry.text for entry in entries], held)
    acronyms = []
    for name, evidence in held.items():
        own = [given[name]] if name in given else []
        meanings = distinct_meanings(own, evidence.meanings + titles.get(name, []))
        also = evidence.plain if len(name) > 2 and not _reads_as_word(name) else []
        users = sorted(evidence.capitals + also, key=lambda entry: (entry.question, entry.key))
        acronyms.append(Acronym(evidence.form, meanings, tally(users)))
    return tuple(sorted(acronyms, key=lambda acronym: (-acronym.tally.people, acronym.text)))


@dataclass(slots=True)
class _Evidence:
    """How one run of letters is used across the workshop."""

    spellings: Counter[str] = field(default_factory=Counter)
    capitals: list[Entry] = field(default_factory=list)
    plain: list[Entry] = field(default_factory=list)  # the same letters, not in capitals
    credible: int = 0  # uses as a name or noun, outside any shouting
    meanings: list[str] = field(default_factory=list)

    @property
    def form(self) -> str:
        return min(self.spellings, key=lambda form: (-self.spellings[form], form))

    def convincing(self) -> bool:
        form, uses = self.form, len(self.capitals)
        if self.meanings:
            return True
        if not self.credible or not _is_short(form):
            return False
        if form in _ALSO_PRONOUNS or not _reads_as_word(form):
            return True
        return 2 * self.credible > uses > len(self.plain) and not _ENDINGS.fullmatch(form.lower())


def _candidates(entry: Entry, glossary: Mapping[str, str]) -> Iterator[tuple[str, Token, bool]]:
    """Each token shaped like an acronym, and whether it lies in a run of shouting."""
    run: list[tuple[str, Token]] = []
    shouted = False
    for token in (*entry.annotation.tokens, None):
        if token is not None:
            text = token.text
            form = None if text.islower() else acronym_form(text)
            if not form and (text in glossary or _is_explained(entry, token)):
                form = text
            if form:
                run.append((form, token))
            if form or text.isupper():
                shouted = shouted or _is_shout(token)
                continue
            if not text.islower() and not text.istitle() and text not in ".!?":
                continue
        if run:
            yield from ((form, token, shouted) for form, token in run)
        run, shouted = [], False


def _is_explained(entry: Entry, token: Token) -> bool:
    """Whether a form with too few capitals, such as C2, has its meaning beside it."""
    return token.pos == "PROPN" and bool(
        re.fullmatch(r"[A-Z]\d", token.text) and declared(entry.text, token, token.text)
    )


def _is_credible(form: str, token: Token) -> bool:
    if form == "IT":  # which the tagger nearly always takes for the pronoun
        return True
    if token.stop:
        return False
    if not _reads_as_word(form):
        return True
    return token.pos == "PROPN" or (token.pos == "NOUN" and (len(form) < 4 or form != token.text))


def _is_shout(token: Token) -> bool:
    """Whether a token in capitals is surely an ordinary word."""
    word = token.text
    if len(word) < 2 or word in _ALSO_PRONOUNS or not _reads_as_word(word):
        return False
    if token.stop or len(word) > _LONGEST or token.pos not in ("NOUN", "PROPN", "X"):
        return True
    return len(word) > 3 and word.lower() in vader()  # opinions are what people shout most


def _is_short(form: str) -> bool:
    return sum(map(str.isalpha, form)) <= _LONGEST and not _NOT_ACRONYMS.fullmatch(form)


@lru_cache(maxsize=1 << 14)
def _reads_as_word(form: str) -> bool:
    """Whether English spelling allows it, as it does NATO and NEVER but not NHS or C4ISR."""
    return form.isalpha() and form.isupper() and bool(_SYLLABLES.fullmatch(form.lower()[:12]))
