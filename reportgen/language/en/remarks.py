"""How an English remark could be worded to stand alone."""

# ruff: noqa: SIM905

import re

from reportgen.language.remarks import Remark, is_clause
from reportgen.records.entries import Token

_JOINS = frozenset(["and", "&", "+", "but", "plus"])
_PREAMBLE = re.compile(
    r"(?:(?:and|but|also|plus|so|well|oh|yes|no|however|personally|honestly|overall|finally|"
    r"first(?:ly)?|second(?:ly)?|probably|definitely|maybe|perhaps|mostly|mainly|again|because|"
    r"(?:another|the(?: \w+)?|one|my(?: \w+)?) (?:problem|issue|concern|thing) is that|"
    r"then|thus|hence|therefore|besides|furthermore|moreover|additionally|"
    r"(?:i )?(?:strongly )?(?:dis)?agreed?(?= \W)|in my (?:opinion|view)|for me|the fact that|"
    r"(?:i|we) (?:really |also |do )?(?:think|feel|believe)(?: that)?|\W+) )*"
)
_PRONOUNS = frozenset("it its they them their he she him his her".split())
_POINTERS = frozenset("this that these those".split())
_LOOKS_BACK = frozenset("above aforementioned ditto former latter likewise same said".split())
_NO_OPENING = frozenset(
    "which nothing none especially particularly like e.g. eg i.e. such even".split()
)
_ETCETERA = frozenset(["etc", "etc.", "too", "though", "please", "such", "as", "thus", "therefore"])


def wording(remark: Remark, *, reason: bool) -> Remark:
    """The part of a remark that could head a key point, or none of it if it does not read alone.

    Where it gives a reason, that is what is wanted if `reason`, and otherwise what comes before.
    """
    words = [token.text.lower() for token in remark]
    options = [remark]
    if "because" in words[2:]:
        cut = words.index("because", 2)
        gives_clause = is_clause(remark[cut + 1 :]) and words[cut + 1] != "of"
        options.insert(0, remark[cut + 1 :] if reason and gives_clause else remark[:cut])
        options = options[1:] if reason and not gives_clause else options
    return next(filter(_reads_alone, map(_trimmed, options)), ())


def ideas(remark: Remark) -> int:
    """Roughly how many things it says."""
    inner = remark[1:-1]
    joins = sum(
        token.text.lower() in _JOINS or token.text in (",", "(", ":", "/") for token in inner
    )
    return 1 + joins


def _trimmed(part: Remark) -> Remark:
    preamble = _PREAMBLE.match("".join(f"{token.text.lower()} " for token in part))
    skip = preamble[0].count(" ") if preamble else 0
    # A "no" that belongs to what follows stays: "No parking".
    while skip and part[skip - 1].text.lower() in ("no", "well", "first", "second", "so"):
        skip -= 1
    part = part[skip:]
    if part and (bracket := [n for n, token in enumerate(part) if token.text == "("]):
        part = part[: bracket[0]] if ")" not in [t.text for t in part[:-2]] else part
    while part and (part[-1].text.lower() in _ETCETERA or not _can_end(part[-1])):
        part = part[:-1]
    return part


def _can_end(token: Token) -> bool:
    if token.pos == "CCONJ":
        return False
    return any(map(str.isalnum, token.text)) or token.text in (")", "?", "%", '"', "”")


def _reads_alone(part: Remark) -> bool:
    content = [token for token in part if not token.stop]
    if not content or (part[0].pos == "PRON" and all(t.pos in ("VERB", "ADV") for t in content)):
        return False
    text = "".join(token.text for token in part)
    unpaired = text.count("(") != text.count(")") or sum(map(text.count, '"“”')) % 2
    if unpaired or "[" in text or part[-1].pos in ("CCONJ", "DET") or part[0].pos == "CCONJ":
        return False
    if part[0].lemma in _NO_OPENING or (part[0].pos in ("ADP", "SCONJ") and not is_clause(part)):
        return False
    named = False  # whether a pronoun has something before it to stand for
    for place, token in enumerate(part):
        word, rest = token.text.lower(), part[place + 1 :]
        if word in _POINTERS and token.pos in ("DET", "PRON") and not token.form:
            if not rest or rest[0].pos not in ("NOUN", "ADJ") or not named:
                return False
        elif word in _LOOKS_BACK or (word in _PRONOUNS and not named and not _is_dummy(word, rest)):
            return False
        named = named or token.pos in ("NOUN", "PROPN") or token.form == "gerund"
    return True


def _is_dummy(word: str, rest: Remark) -> bool:
    """As in "it is hard to park", where "it" stands for what follows."""
    to = next((place for place, token in enumerate(rest[:6]) if token.lemma == "to"), 0)
    has_object = any(token.pos in ("NOUN", "PROPN") for token in rest[to:])
    return word == "it" and to > 1 and rest[to - 1].pos == "ADJ" and has_object
