"""Words as they are compared, in any language."""

import re
import unicodedata

# What stands for a private detail, in every language.
MASKS = (
    "[name]", "[email]", "[phone]", "[address]", "[postcode]", "[number]", "[date]", "[handle]",
    "[link]",
)  # fmt: skip
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def plain_words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


def one_line(text: str) -> str:
    """With single spaces in place of line breaks and of all that cannot be printed."""
    printable = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(printable.split())


def fold(word: str) -> str:
    """In lower case, with no accents and a straight apostrophe."""
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFKD", word)).replace("’", "'")
    return word.lower()
