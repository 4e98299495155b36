"""From a word and its tag: its lemma, its part of speech, and whether it says anything."""

# ruff: noqa: SIM905

import re
from functools import lru_cache

# What makes a mention of time a date, where "last week" is not.
CALENDAR = re.compile(
    r"\b(?:(?:1[89]|20)\d\d|January|February|March|April|May|June|July|August|September|October"
    r"|November|December|Christmas|Easter)\b"
)

_POS = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["NNP", "NNPS"], "PROPN"),
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "VERB"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJ"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADV"),
    **dict.fromkeys(["PRP", "PRP$", "EX", "WP", "WDT"], "PRON"),
    **dict.fromkeys(["DT", "PDT"], "DET"),
    **dict.fromkeys(["IN", "RP"], "ADP"),
    **dict.fromkeys(["TO", "POS"], "PART"),
    **{"MD": "AUX", "CC": "CCONJ", "WRB": "SCONJ", "CD": "NUM", "UH": "INTJ", ".": "PUNCT"},
}
_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "ADV", "INTJ", "X"])
_INFLECTED = frozenset(["NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR", "RBS"])
_SHORTENED = {"n't": "not", "'m": "be", "'re": "be", "'ve": "have", "ca": "can", "wo": "will"}
# Words that have a content word's tag, but are said of every subject.
_LIGHT = frozenset(
    """
    be become do get give go have keep make put say see seem take use
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something one other others own same such several various few less least many more most much
    enough first last next former latter whole
    about again ago almost alone along already also always anyway anywhere around as back down
    else elsewhere even ever everywhere further hence here however indeed instead just maybe
    mostly never no not now nowhere off often once only otherwise out over perhaps please quite
    rather really so sometimes somewhat somewhere still then there therefore though thus together
    too up very well yes yet
    """.split()
)


@lru_cache(maxsize=1 << 16)
def describe(word: str, tag: str) -> tuple[str, str, bool]:
    """The lemma in lower case, the universal part of speech, and whether it is a stop word."""
    lower = word.lower().replace("’", "'")
    if lower[0] == "[" and len(lower) > 1:  # a mask
        return lower, "X", True
    lemma = _SHORTENED.get(lower) or (dictionary_form(lower, tag) if tag in _INFLECTED else lower)
    pos = "AUX" if lemma == "be" else _POS.get(tag, "X")
    if pos not in _CONTENT or not any(map(str.isalpha, word)) or "/" in word:
        return lemma, pos, True
    is_name = word.isupper() and pos in ("NOUN", "PROPN")
    return lemma, pos, lemma in _LIGHT and not is_name


def is_word(word: str) -> bool:
    """Whether it is in the dictionary."""
    from simplemma import is_known

    return is_known(word, lang="en")


def dictionary_form(word: str, tag: str) -> str:
    """Of a lower-case word that `tag` shows to be inflected."""
    from simplemma import lemmatize

    if word == "'s":
        return "be"
    if is_word(word):
        return lemmatize(word, lang="en").lower()
    return word.removesuffix("s") if tag == "NNS" and len(word) > 3 else word  # "dataframes"
