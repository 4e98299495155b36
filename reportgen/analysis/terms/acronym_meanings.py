"""What the responses say that an acronym stands for. A `form` is the acronym as it is listed."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from reportgen.language.languages import Language, language
from reportgen.language.words import fold
from reportgen.records.entries import Entry, Token

_REACH = 160  # characters on each side of an acronym in which its meaning may lie
_MOST_MEANINGS = 6
_SAME_STEM = 7  # opening letters by which two words are taken for one
_SILENT = frozenset(["based", "sized"])  # no initial, as in "small and medium-sized enterprise"
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_BRACKETED = re.compile(r"\s*\(\s*[\"“']?$")
_CLAUSE_END = re.compile(r"[.;:!?()\[\]\n]")
_HYPHENATED = re.compile(r"\b[^\W\d_]+(?:-[^\W\d_]+){2,7}")  # "first-past-the-post"
_CAPITALISED = r"[A-ZÀ-Þ][a-zß-ÿ]+"


def declared(text: str, token: Token, form: str, rules: Language) -> str | None:
    """The meaning given beside one use: "long form (LF)", "LF (long form)", "LF means ..."."""
    before = text[max(0, token.start - _REACH) : token.start]
    after = text[token.end : token.end + _REACH]
    # The options are ever longer runs of words, going away from the acronym.
    if after.lstrip("\"”' ")[:1] in (")", ",", ";") and (bracket := _BRACKETED.search(before)):
        clause = _CLAUSE_END.split(before[: bracket.start()])[-1]
        words = list(_WORD.finditer(clause))
        options = [clause[word.start() : words[-1].end()] for word in reversed(words)]
    elif opening := _introduction(rules).match(after):
        clause = _CLAUSE_END.split(after[opening.end() :])[0]
        options = [clause[: word.end()] for word in _WORD.finditer(clause)]
    else:
        return None
    fitting = [option for option in options[: 2 * len(form) + 4] if spells(form, option, rules)]
    # "Integrated development" spells IDE too, so take the one that uses the most initials.
    best = max(fitting, key=lambda option: len(_content(option, rules)), default=None)
    return " ".join(best.split()) if best else None


def spells(form: str, meaning: str, rules: Language) -> bool:
    """Whether each word that matters gives its initial, and perhaps more letters, in order."""
    words = _WORD.findall(fold(meaning))
    minor = _SILENT.union(map(fold, rules.minor_words))
    # A German compound gives several initials: "Personenkraftwagen".
    fewest = 1 if rules.capitalises_nouns and len(meaning) > 3 * len(form) else 2
    if len(words) < fewest or fold(form) in words or {words[0], words[-1]} & minor:
        return False
    letters = re.sub(r"[^a-z0-9]", "", fold(form))
    repeated = re.sub(r"([a-z])([2-6])(?!\d)", lambda m: m[1] * int(m[2]), letters)  # C2 is CC
    with_to = letters.replace("2", "t")  # B2B is "business to business"
    return any(_spelt_by(each, words, minor) for each in (letters, repeated, with_to))


def titles_by_initials(entries: Iterable[Entry], forms: Collection[str]) -> dict[str, list[str]]:
    """Capitalised or hyphenated names whose initials are one of `forms`.

    Three initials can match by chance, so such a name must be used twice, or beside its acronym.
    """
    uses: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        text, rules = entry.text, language(entry.annotation.language)
        for name in dict.fromkeys(_HYPHENATED.findall(text) if text.count("-") > 1 else ()):
            initials = "".join(word[0] for word in name.split("-")).upper()
            if initials in forms:
                uses[initials, name] += 2 if len(initials) > 3 or initials in text else 1
        if rules.capitalises_nouns:
            continue
        for name in dict.fromkeys(t.removeprefix("The ") for t in _title(rules).findall(text)):
            initials = "".join(filter(str.isupper, name))
            if len(initials) > 2 and initials in forms:
                uses[initials, name] += 2 if len(initials) > 3 or initials in text else 1
    titles = defaultdict(list)
    for (initials, name), weight in uses.items():
        if weight > 1:
            titles[initials].append(name)
    return dict(titles)


def distinct_meanings(
    given: Sequence[str], found: Iterable[str], rules: Language
) -> tuple[str, ...]:
    """The analyst's meaning first, then the others by how often they are stated."""
    counts = Counter(found)
    meanings: list[str] = []
    for meaning in [*given, *sorted(counts, key=lambda meaning: (-counts[meaning], meaning))]:
        if len(meanings) < _MOST_MEANINGS and not any(
            _same(meaning, known, rules) for known in meanings
        ):
            meanings.append(meaning)
    return tuple(meanings)


@cache
def _introduction(rules: Language) -> re.Pattern[str]:
    """What comes between an acronym and its meaning."""
    that_is = r"i\.?e\.?,?"
    worded = "|".join(filter(None, [rules.stands_for, that_is]))
    return re.compile(
        rf"[\"”']?(?:\s*\((?:{that_is} )?|\s*[=:]|\s[-–—]\s|,? (?:{worded}) )"
        r"\s*[\"“']?(?:the |an? )?"
    )


@cache
def _title(rules: Language) -> re.Pattern[str]:
    """Three to eight capitalised words, with perhaps "of the" and the like between them."""
    minor = "|".join(sorted({"&", *rules.minor_words}))
    return re.compile(rf"\b{_CAPITALISED}(?:(?: (?:{minor})){{0,2}} {_CAPITALISED}){{2,7}}")


def _same(one: str, other: str, rules: Language) -> bool:
    """Whether two meanings differ only in spelling, endings, added words or a nested acronym."""
    these, those = _stems(one, rules), _stems(other, rules)
    if "".join(these) in "".join(those) or "".join(those) in "".join(these):
        return True
    return len(these) == len(those) and all(
        this[:_SAME_STEM] == that[:_SAME_STEM] or this == that[0] or that == this[0]
        for this, that in zip(these, those, strict=True)
    )


def _stems(meaning: str, rules: Language) -> list[str]:
    """An acronym within the meaning is parted into letters, each of which may match a word."""
    spaced = meaning if meaning.isupper() else re.sub(r"(?<=[A-Z])(?=[A-Z])", " ", meaning)
    return [rules.stem(word) for word in _content(spaced, rules)]


def _content(meaning: str, rules: Language) -> list[str]:
    return [word for word in _WORD.findall(meaning.lower()) if word not in rules.minor_words]


def _spelt_by(letters: str, words: Sequence[str], minor: Collection[str]) -> bool:
    """Each word gives its initial, and perhaps later letters. A minor one may give none."""
    reached = {0}  # how many of the letters the words so far can account for
    for word in words:
        ahead = set(reached) if word in minor else set()
        for done in reached:
            at = 0 if letters.startswith(word[0], done) else -1  # the word's last letter to be used
            while at >= 0:
                done += 1
                ahead.add(done)
                at = word.find(letters[done], at + 1) if done < len(letters) else -1
        reached = ahead
    return len(letters) in reached
