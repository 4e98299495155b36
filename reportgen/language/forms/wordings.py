"""What two wordings of a question, or two spellings of an answer, have in common."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from reportgen.language.languages import Language, language
from reportgen.language.words import fold

_PLACE = re.compile(r"^([a-z]{0,3}\d[\w.]{0,5}[.:)]|q\d+\w?) +(?=[^\W\d])")  # "3." or "Q4)"
_RANGE = re.compile(r"(?<=\d) ?(to|[-–—]) ?(?=\W?\d)")
# Signs that tell "C" from "C++", "65" from "65+" and "A" from "A-" count as words.
_WORD = re.compile(r"-?\d+(?:[.,:/-]\d+)*|[^\s\d!-/:-@\[-`{-~\u2000-\u206f]+|[+#<>%$*]|(?<=\w)-$")
_YEAR = re.compile(r"(19|20)\d\d([/-]\d{2,4})?")


def stock_language() -> Language:
    """A cell is too short to tell its language, and many write "n/a" in a form of any."""
    return language("en")


def _words(text: str) -> list[str]:
    rules = stock_language()
    for short, full in rules.form_words.contractions.items():
        text = text.replace(short, full)
    words = _WORD.findall(_RANGE.sub("-", text))
    return [_spelling(word.removesuffix("s") if len(word) > 3 else word) for word in words]


@lru_cache(maxsize=20_000)
def _spelling(word: str) -> str:
    return stock_language().standard_spelling(word)


def _lower(text: str) -> str:
    return " ".join(fold(text).split())


@lru_cache(maxsize=20_000)
def spelling_key(answer: str) -> str:
    """The same for "North-East" and "north east", "Resident" and "residents"."""
    words = _words(_lower(answer))
    return "".join(f" {word} " if word[-1].isdigit() else word for word in words) or answer


def synonyms(keys: Collection[str]) -> Mapping[str, str]:
    """Among spelling keys. People type their gender in many ways, but "M" may also be a size."""
    genders = stock_language().form_words.genders
    return genders if any(key in keys for key in genders.values()) else {}


@lru_cache(maxsize=20_000)
def gist(wording: str) -> tuple[str, ...]:
    """Its words in order, without numbering, instructions, examples and words that add nothing."""
    stock = stock_language().form_words
    words = _words(re.sub(stock.instruction, " ", _PLACE.sub("", _lower(wording).rstrip(" *"))))
    # The "A" of "Option A" or "Is plan A fair?" is a name.
    named = {"a"} if re.search(r"\w \W?A\b|\ba\W*$", wording) else set()
    kept = (stock.same.get(word, word) for word in words if word not in stock.fillers - named)
    return tuple(kept) or (wording,)


def undated(words: tuple[str, ...]) -> tuple[str, ...]:
    """A question about 2025 is asked again, a year later, about 2026."""
    return tuple("year" if _YEAR.fullmatch(word) else word for word in words)


def is_a_slip(typed: str, meant: str) -> bool:
    """Two letters swapped or one left out, inside a long word. Other changes make real words."""
    if len(meant) < 6 or not (typed + meant).isalpha() or typed == meant:
        return False
    if len(typed) == len(meant):
        swaps = (
            meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :] for n in range(1, len(meant) - 1)
        )
        return typed in swaps
    inside = range(1, len(meant) - 1)
    return not meant.startswith(typed) and any(meant[:n] + meant[n + 1 :] == typed for n in inside)
