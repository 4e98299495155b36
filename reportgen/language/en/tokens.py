"""Cutting text into words."""

import re
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_CHUNK = re.compile(r"\S{1,200}")
_CLITIC = r"(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b"
_TOKEN = re.compile(
    rf"""
      \[[a-z]+\]                                    # a mask
    | (?:https?://|www\.)\S*[\w/]
    | (?i:(?:[a-z]\.){{2,}}|(?:mrs?|ms|dr|prof|st|vs|etc)\.)(?!\w)
    | (?<!\S)[:;]-?[()DP](?!\S)                     # a smiley
    | \d+(?:[.,:/]\d+)+\w*
    | (?i:\w+?(?={_CLITIC})|{_CLITIC})
    | [A-Za-z](?:\+\+|\#)(?!\w)
    | \w+(?:(?:&|\.(?![A-Z])|['’](?!(?i:s|m|d|re|ve|ll)\b))\w+)*  # R&D, data.table, o'clock
    | \.+ | -+ | \S
    """,
    re.VERBOSE,
)


def plain_words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


def chunks(text: str) -> list[tuple[int, str]]:
    """What lies between spaces, with where it starts. No token crosses from one to the next."""
    return [(found.start(), found[0]) for found in _CHUNK.finditer(text)]


@lru_cache(maxsize=1 << 16)
def tokens_of(chunk: str) -> tuple[tuple[int, str], ...]:
    """The words and marks of a chunk, with where each starts: "don't," is do, n't and a comma."""
    return tuple((found.start(), found[0]) for found in _TOKEN.finditer(chunk))


def split_tokens(text: str) -> list[tuple[int, str]]:
    return [(start + at, word) for start, chunk in chunks(text) for at, word in tokens_of(chunk)]
