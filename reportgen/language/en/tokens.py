"""Cutting text into words."""

import re

_WORD = re.compile(r"[^\W_]+")


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
