"""Words as they are compared, in any language."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def plain_words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


def fold(word: str) -> str:
    """In lower case, with no accents and a straight apostrophe."""
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFKD", word)).replace("’", "'")
    return word.lower()
