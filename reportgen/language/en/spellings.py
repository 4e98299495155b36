"""The spellings, endings and plurals of English words."""

import re
from functools import lru_cache

# British spellings and their American forms. The site's search is sent these patterns, so they
# must mean the same in JavaScript.
SPELLINGS = (
    (r"(?<=\w{3}[iy])s(?=(e|ed|er|ing|able|ation|ational|ationally)s?$)", "z"),
    (r"(?<=\w{3})our(?=(|ed|er|al|ing|ite|abl[ey]|hood|ful|less|ly)s?$)", "or"),
    (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
    (r"(?<=\w{2}[tb])red$", "ered"),
    (r"(?<=lic|def|off)enc(?=(e|ed|ing)s?$)", "ens"),
    (r"(?<=\w{3}e)ll(?=(ed|er|or|ing)s?$)", "l"),
    (r"(?<=\w{3}log)ue(?=s?$)", ""),
    (r"(?<=gram)me(?=s?$)", ""),
)
# What may follow a root. With it the site's search relates a word that nobody used, and so has no
# stem in the index, to one that somebody did. Short roots only inflect: "army" is not of "arm".
ENDING = (
    r"(?<=\w{3})(e?s|ie[sd]|ed|ings?)$|(?<=\w{4})(e|ly|ful(ly)?)$"
    r"|(?<=\w{5})(y|er|[ei]ly|ingly|[ei]?ness|e?ment"
    r"|al(ly)?|[ai]b(le|ly|ility)|[ae]n(t|ce|cy)|it(y|ie)|ive|ion(al)?|ous|ic(al)?|ism"
    r"|(at|iz)(e|ed|ing|ion|ive|or|ation))s?$"
)
ABBREVIATIONS = {
    "ave": "avenue",
    "blvd": "boulevard",
    "dept": "department",
    "govt": "government",
    "hwy": "highway",
    "ln": "lane",
    "rd": "road",
    "st": "street",
}
_SPELLINGS = [(re.compile(british), american) for british, american in SPELLINGS]
_NOT_PLURAL = {"news", "does", "its", "has", "was", "his", "yes", "this", "goods", "means"}
_PLURALS = [
    (re.compile(plural), singular)
    for plural, singular in (
        (r"^children$", "child"),
        (r"^people$", "person"),
        (r"^(f|t)ee(t|th)$", r"\1oo\2"),
        (r"^mice$", "mouse"),
        (r"(^|wo|[^aeiou])men$", r"\1man"),
        (r"^(analy|cri|diagno|hypothe|the)ses$", r"\1sis"),
        (r"^(criteri|phenomen)a$", r"\1on"),
        (r"^(li|wi|kni)ves$", r"\1fe"),
        (r"(shel|sel|hal|cal|wol|lea|loa|thie|whar)ves$", r"\1f"),
        (r"^(bus|gas|quiz)[sz]es$", r"\1"),
        (r"(?<=\w\w)ies?$", "y"),
        (r"^(gas|bias|alias|atlas|canvas|lens)(es)?$", r"\1"),
        (r"^(men|em|gur|[cg]p|ic|e)us$", r"\1u"),
        (r"(?<=\w\w)(?<!s)(?<!u)(?<!si)s$", ""),
    )
]
_SILENT = re.compile(r"(?:(?<=[sxz]|o)|(?<=[cs]h))(?<=\w{3})e$")  # "bus" and "buse(s)"


def american(word: str) -> str:
    """A key that both spellings of a lower-case word share. It need not be a word itself."""
    for british, replacement in _SPELLINGS:
        word = british.sub(replacement, word)
    return word


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """A key that a noun shares with its plural. It need not be a word itself."""
    word = ABBREVIATIONS.get(word, word)
    for plural, replacement in _PLURALS if word not in _NOT_PLURAL else ():
        if plural.search(word):
            word = plural.sub(replacement, word)
            break
    return _SILENT.sub("", american(word))
