"""What the responses say that an acronym stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from reportgen.language.en.stems import stem
from reportgen.records.entries import Token

_REACH = 160  # characters on each side of an acronym in which its meaning may lie
_MEANINGS = 6
_SILENT = frozenset(["based", "sized"])  # as in "small and medium-sized enterprise"
_LINKS = frozenset(["a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to"])
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_BRACKETED = re.compile(r"\s*\(\s*[\"“']?$")
_INTRODUCED = re.compile(
    r"[\"”']?(?:\s*\((?:i\.?e\.?,? )?|\s*[=:]|\s[-–—]\s|,? (?:which |that )?"
    r"(?:stands for|means|meaning|is short for|short for|as in|i\.?e\.?,?) )"
    r"\s*[\"“']?(?:the |an? )?"
)
_CLAUSE_END = re.compile(r"[.;:!?()\[\]\n]")
_TITLE = re.compile(r"\b[A-Z][a-z]+(?:(?: of| and| for| the| &){0,2} [A-Z][a-z]+){2,7}")


def declared(text: str, token: Token, form: str) -> str | None:
    """The meaning given beside one use: "long form (LF)", "LF (long form)", "LF means ..."."""
    end = token.start + len(token.text)
    before, after = text[max(0, token.start - _REACH) : token.start], text[end : end + _REACH]
    if after.lstrip("\"”' ")[:1] in (")", ",", ";") and (bracket := _BRACKETED.search(before)):
        clause = _CLAUSE_END.split(before[: bracket.start()])[-1]
        words = list(_WORD.finditer(clause))
        options = [clause[word.start() : words[-1].end()] for word in reversed(words)]
    elif opening := _INTRODUCED.match(after):
        clause = _CLAUSE_END.split(after[opening.end() :])[0]
        options = [clause[: word.end()] for word in _WORD.finditer(clause)]
    else:
        return None
    fitting = [option for option in options[: 2 * len(form) + 4] if spells(form, option)]
    # "Integrated development" spells IDE too, so take the one that uses the most initials.
    best = max(fitting, key=lambda option: len(_content(option)), default=None)
    return " ".join(best.split()) if best else None


def spells(form: str, meaning: str) -> bool:
    """Whether each word that matters gives its initial, and perhaps more letters, in order."""
    words = _WORD.findall(meaning.lower())
    if len(words) < 2 or form.lower() in words or {words[0], words[-1]} & (_LINKS | _SILENT):
        return False
    letters = re.sub(r"[^a-z0-9]", "", form.lower())
    repeated = re.sub(r"([a-z])([2-6])(?!\d)", lambda m: m[1] * int(m[2]), letters)  # C2 is CC
    return any(_spelt_by(each, words) for each in (letters, repeated, letters.replace("2", "t")))


def titles_by_initials(texts: Iterable[str], forms: Collection[str]) -> dict[str, list[str]]:
    """Capitalised names whose initials are one of `forms`, where that is unlikely to be chance."""
    uses: Counter[tuple[str, str]] = Counter()
    for text in texts:
        for name in dict.fromkeys(title.removeprefix("The ") for title in _TITLE.findall(text)):
            initials = "".join(filter(str.isupper, name))
            if len(initials) > 2 and initials in forms:
                uses[initials, name] += 2 if len(initials) > 3 or initials in text else 1
    titles = defaultdict(list)
    for (initials, name), weight in uses.items():
        if weight > 1:
            titles[initials].append(name)
    return dict(titles)


def distinct_meanings(given: Sequence[str], found: Iterable[str]) -> tuple[str, ...]:
    """The analyst's meaning first, then the others by how often they are stated."""
    counts = Counter(found)
    meanings: list[str] = []
    for meaning in [*given, *sorted(counts, key=lambda meaning: (-counts[meaning], meaning))]:
        if len(meanings) < _MEANINGS and not any(_same(meaning, known) for known in meanings):
            meanings.append(meaning)
    return tuple(meanings)


def _same(one: str, other: str) -> bool:
    """Whether two meanings differ only in spelling, endings, added words or a nested acronym."""
    these, those = _stems(one), _stems(other)
    if "".join(these) in "".join(those) or "".join(those) in "".join(these):
        return True
    return len(these) == len(those) and all(
        this[:7] == that[:7] or this == that[0] or that == this[0]
        for this, that in zip(these, those, strict=True)
    )


def _stems(meaning: str) -> list[str]:
    spaced = meaning if meaning.isupper() else re.sub(r"(?<=[A-Z])(?=[A-Z])", " ", meaning)
    return [stem(word) for word in _content(spaced)]


def _content(meaning: str) -> list[str]:
    return [word for word in _WORD.findall(meaning.lower()) if word not in _LINKS]


def _spelt_by(letters: str, words: Sequence[str]) -> bool:
    reached = {0}  # how many of the letters the words so far can account for
    for word in words:
        ahead = set(reached) if word in _LINKS or word in _SILENT else set()
        for done in reached:
            if letters[done : done + 1] == word[0]:
                rest = iter(word[1:])
                ahead.add(done := done + 1)
                while done < len(letters) and letters[done] in rest:
                    ahead.add(done := done + 1)
        reached = ahead
    return len(letters) in reached
