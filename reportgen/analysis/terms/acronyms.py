"""Acronyms, by Algorithm 1 of Malcolm and Buntine (see docs/phrases.md).

It is extended to find R&D, C4ISR and SMEs, and to pass over words that are only SHOUTED.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from reportgen.analysis.terms.acronym_meanings import (
    declared,
    distinct_meanings,
    titles_by_initials,
)
from reportgen.language.languages import Language, language
from reportgen.language.words import fold
from reportgen.records.entries import Entry, Token
from reportgen.records.findings import Acronym
from reportgen.records.headcount import tally

_LONGEST = 6  # letters, unless the text or the glossary explains it
_SHAPE = re.compile(r"[A-Za-zÄÖÜÉÑ0-9]{1,12}(?:&[A-Za-z]{1,4})?(?:-\d{1,4})?")
_LETTER_AND_DIGIT = re.compile(r"[A-Z]\d")
_NOT_ACRONYMS = re.compile(  # OK, times of day, Roman numerals, sizes and ordinals
    r"OK|[AP]M|X{0,2}(?:I{2,3}|VI{1,3}|IX)|X{2,3}|\d+(?:[KMGT]B|[AP]M|ST|ND|RD|TH)"
)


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
    seen: dict[str, _Evidence] = {}  # by form in capitals: MoD is MOD
    for entry in entries:
        rules = language(entry.annotation.language)
        for form, token, shouted in _candidates(entry, glossary):
            evidence = seen.setdefault(form.upper(), _Evidence(rules))
            evidence.spellings[form] += 1
            if not (shouted and _spells_a_word(form, rules)):
                evidence.in_capitals.append(entry)
            evidence.credible += not shouted and _is_credible(form, token, rules)
            if meaning := declared(entry.text, token, form, rules):
                evidence.meanings.append(meaning)
    for entry in entries:
        for token in entry.annotation.tokens:
            name = token.text.upper()
            name = name if name in seen else name.removesuffix("S")
            if name in seen and not acronym_form(token.text):
                seen[name].not_in_capitals.append(entry)
                seen[name].names_not_in_capitals += token.pos == "PROPN"

    accepted = {name: each for name, each in seen.items() if name in given or each.is_acronym()}
    titles = titles_by_initials(entries, accepted)
    acronyms = []
    for name, evidence in accepted.items():
        own = [given[name]] if name in given else []
        meanings = distinct_meanings(own, evidence.meanings + titles.get(name, []), evidence.rules)
        also = evidence.not_in_capitals if evidence.is_any_case() else []
        if users := sorted(evidence.in_capitals + also, key=lambda e: (e.question, e.key)):
            acronyms.append(Acronym(evidence.form, meanings, tally(users)))
    return tuple(sorted(acronyms, key=lambda acronym: (-acronym.tally.people, acronym.text)))


@dataclass(slots=True)
class _Evidence:
    """How one run of letters is used across the workshop. An entry is listed for each use."""

    rules: Language  # of its first use
    spellings: Counter[str] = field(default_factory=Counter)
    in_capitals: list[Entry] = field(default_factory=list)
    credible: int = 0  # how many of those use it as a name or noun, outside any shouting
    not_in_capitals: list[Entry] = field(default_factory=list)
    names_not_in_capitals: int = 0  # how many of those use it as a name
    meanings: list[str] = field(default_factory=list)

    @property
    def form(self) -> str:
        """Its commonest spelling."""
        return min(self.spellings, key=lambda form: (-self.spellings[form], form))

    def is_acronym(self) -> bool:
        if self.meanings:
            return True
        if not self.credible or not _is_short(self.form):
            return False
        if not self._is_also_word() or len(self.form) == 2:
            return True
        # A word such as SAGE must mostly be credible, and be commoner than the ordinary "sage".
        uses = len(self.in_capitals)
        ordinary = len(self.not_in_capitals) - self.names_not_in_capitals
        return self.credible > uses / 2 and uses > ordinary

    def is_any_case(self) -> bool:
        """Whether its uses in other cases count too: "latex" means LaTeX, but "it" is not IT."""
        is_mostly_a_name = self.names_not_in_capitals > len(self.not_in_capitals) / 2
        return not self._is_also_word() or (len(self.form) > 2 and is_mostly_a_name)

    def _is_also_word(self) -> bool:
        return _spells_a_word(self.form, self.rules)


def _candidates(entry: Entry, glossary: Mapping[str, str]) -> Iterator[tuple[str, Token, bool]]:
    """Each token shaped like an acronym: its form, itself, and whether it is amid shouting.

    A run of capitals lasts until an ordinary word or the end of the sentence. It is shouting if any
    word in it surely is.
    """
    run: list[tuple[str, Token]] = []
    shouted = False
    for token in (*entry.annotation.tokens, None):  # None ends the last run
        if token is not None:
            text = token.text
            form = None if text.islower() else acronym_form(text)
            if not form and (text in glossary or _is_explained(entry, token)):
                form = text
            if form:
                run.append((form, token))
            if form or text.isupper():
                shouted = shouted or _is_shout(token, language(entry.annotation.language))
                continue
            if not text.islower() and not text.istitle() and text not in ".!?":
                continue
        if run:
            yield from ((form, token, shouted) for form, token in run)
        run, shouted = [], False


def _is_explained(entry: Entry, token: Token) -> bool:
    """Whether a form with too few capitals, such as C2, has its meaning beside it."""
    if not _LETTER_AND_DIGIT.fullmatch(token.text):
        return False
    return bool(declared(entry.text, token, token.text, language(entry.annotation.language)))


def _is_credible(form: str, token: Token, rules: Language) -> bool:
    """One that spells a word must be used as a name, or as a noun that is short or a plural."""
    if not _spells_a_word(form, rules):
        return True
    return token.pos == "PROPN" or (token.pos == "NOUN" and (len(form) < 4 or form != token.text))


def _is_shout(token: Token, rules: Language) -> bool:
    """Whether a token in capitals is surely an ordinary word."""
    word = token.text
    is_noun = token.pos in ("NOUN", "PROPN", "X") and len(word) <= _LONGEST
    return len(word) > 1 and _spells_a_word(word, rules) and not is_noun


def _spells_a_word(form: str, rules: Language) -> bool:
    """As LOVE and IT do. The dictionary also lists some abbreviations, such as "pdf"."""
    can_be_said = form.isupper() and re.search("[AEIOUY]", fold(form).upper()) is not None
    return can_be_said and rules.is_word(form.lower())


def _is_short(form: str) -> bool:
    return sum(map(str.isalpha, form)) <= _LONGEST and not _NOT_ACRONYMS.fullmatch(form)
