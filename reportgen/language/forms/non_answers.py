"""Stock answers that say nothing. The reader finds those of other languages later."""

import re
from functools import lru_cache

from reportgen.language.forms.wordings import stock_language
from reportgen.records.workshop import Status

_LONGEST = 70  # characters; anything longer says something
_MARKS = re.compile(r"[\s\-–—_./\\?*…,;:'\"#~\u200b]*|[xX]+")


def _bare(text: str) -> str:
    return " ".join(re.sub(r"['’]", "", re.sub(r"[^\w'’]", " ", text.casefold())).split())


@lru_cache(maxsize=1 << 14)  # short answers recur, and a watch reads all again at each update
def _non_answer(text: str) -> tuple[bool, bool]:
    """Whether it is a non-answer, and whether it says "nothing"."""
    if len(text) > _LONGEST:
        return False, False
    if _MARKS.fullmatch(text):
        return True, False
    words, bare = stock_language().form_words, _bare(text)
    forms = (bare, " ".join(re.sub(rf"\b({words.hedge})\b", "", bare).split()))
    nothing = any(re.fullmatch(words.nothing, form) for form in forms)
    return nothing or any(re.fullmatch(words.no_answer, form) for form in forms), nothing


def is_non_answer(text: str) -> bool:
    return _non_answer(text)[0]


def judge_status(text: str, question: str) -> tuple[Status, bool]:
    """The status, and whether the response says "nothing"."""
    non_answer, nothing = _non_answer(text)
    if non_answer:
        return "non_answer", nothing
    words = stock_language().form_words
    is_no = len(text) < _LONGEST and re.fullmatch(words.plain_no, _bare(text))
    if is_no and re.search(rf"\b({words.asks_for_more})\b", question.casefold()):
        return "non_answer", True  # elsewhere "No" is an opinion
    return "analysed", False
