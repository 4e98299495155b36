"""Acronyms: Algorithm 1 of Malcolm and Buntine, mended for R&D, C4ISR, SMEs and shouting."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from reportgen.analysis.expansions import declared, distinct_meanings, titles_by_initials
from reportgen.analysis.tally import tally
from reportgen.records import Acronym, Entry, Token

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
    word = re.sub(r"(?<=[A-Z0-9])s$", "", word)
    capitals = sum(map(str.isupper, word))
    mostly_capitals = capitals >= 2 and 2 * capitals > sum(map(str.isalpha, word))
    return word if mostly_capitals and _SHAPE.fullmatch(word) else None


def is_acronym(word: str) -> bool:
    """Whether `word` looks like one. Only `find_acronyms` can tell it from a shouted word."""
    form = acronym_form(word)
    return form is not None and _is_short(form)


def find_acronyms(entries: Sequence[Entry], glossary: Mapping[str, str]) -> tuple[Acronym, ...]:
    """The acronyms in `entries`, those that most people use first."""
    given = {acronym_form(name) or name: meaning for name, meaning in glossary.items()}
    capitals: dict[str, list[Entry]] = defaultdict(list)
    plain: dict[str, list[Entry]] = defaultdict(list)  # the same letters, not in capitals
    credible: Counter[str] = Counter()  # uses as a name or noun, outside any shouting
    stated: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for form, token, shouted in _candidates(entry, given):
            capitals[form].append(entry)
            noun = token.pos in ("NOUN", "PROPN") or not _reads_as_word(form)
            credible[form] += noun and not shouted and not token.stop
            if meaning := declared(entry.text, token, form):
                stated[form].append(meaning)
    lowered = {form.lower() for form in capitals}
    for entry in entries:
        for token in entry.annotation.tokens:
            if (word := token.text.lower()) in lowered and token.text[1:].islower():
                plain[word].append(entry)

    def holds(form: str) -> bool:
        if form in given or form in stated:
            return True
        if not credible[form] or not _is_short(form):
            return False
        if form in _ALSO_PRONOUNS or not _reads_as_word(form):
            return True
        uses = len(capitals[form])
        usual = 2 * credible[form] > uses > len(plain[form.lower()])
        return usual and not _ENDINGS.fullmatch(form.lower())

    forms = [form for form in capitals if holds(form)]
    titles = titles_by_initials([entry.text for entry in entries], forms)
    acronyms = []
    for form in forms:
        own = [given[form]] if form in given else []
        meanings = distinct_meanings(own, stated.get(form, []) + titles.get(form, []))
        also = plain[form.lower()] if len(form) > 2 and not _reads_as_word(form) else []
        users = sorted(capitals[form] + also, key=lambda entry: (entry.question, entry.key))
        acronyms.append(Acronym(form, meanings, tally(users)))
    return tuple(sorted(acronyms, key=lambda acronym: (-acronym.tally.people, acronym.text)))


def _candidates(entry: Entry, given: Mapping[str, str]) -> Iterator[tuple[str, Token, bool]]:
    """Each token shaped like an acronym, and whether it lies in a run of shouting."""
    run: list[tuple[str, Token]] = []
    shouted = False
    for token in (*entry.annotation.tokens, None):
        if token is not None:
            text = token.text
            form = text if text in given else None if text.islower() else acronym_form(text)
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


def _is_shout(token: Token) -> bool:
    """Whether a token in capitals is surely an ordinary word."""
    word = token.text
    if len(word) < 2 or word in _ALSO_PRONOUNS or not _reads_as_word(word):
        return False
    return token.stop or len(word) > _LONGEST or token.pos not in ("NOUN", "PROPN", "X")


def _is_short(form: str) -> bool:
    return sum(map(str.isalpha, form)) <= _LONGEST and not _NOT_ACRONYMS.fullmatch(form)


@lru_cache(maxsize=1 << 14)
def _reads_as_word(form: str) -> bool:
    """Whether English spelling allows it, as it does NATO and NEVER but not NHS or C4ISR."""
    return form.isalpha() and form.isupper() and bool(_SYLLABLES.fullmatch(form.lower()[:12]))
