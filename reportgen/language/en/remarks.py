"""The single things that a response says, and how each could be worded to stand alone."""

# ruff: noqa: SIM905

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from reportgen.records.entries import Span, Token, token_places

Remark = Sequence[Token]

_FINITE = frozenset(["VBZ", "VBP", "VBD", "MD"])
_JOINS = frozenset(["and", "&", "+", "but", "plus"])
# What opens a part that leans on the one before it.
_LEANS = frozenset(
    "especially particularly e.g. eg i.e. ie like such including which where who not or".split()
)
_PREAMBLE = re.compile(
    r"(?:(?:and|but|also|plus|so|well|oh|yes|no|however|personally|honestly|overall|finally|"
    r"first(?:ly)?|second(?:ly)?|probably|definitely|maybe|perhaps|mostly|mainly|again|because|"
    r"(?:another|the(?: \w+)?|one|my(?: \w+)?) (?:problem|issue|concern|thing) is that|"
    r"then|thus|hence|therefore|besides|furthermore|moreover|additionally|"
    r"(?:i )?(?:strongly )?(?:dis)?agreed?(?= \W)|in my (?:opinion|view)|for me|the fact that|"
    r"(?:i|we) (?:really |also |do )?(?:think|feel|believe)(?: that)?|\W+) )*"
)
_SUBJECTS = frozenset(["i", "we", "they", "he", "she"])
_DENIALS = frozenset(["no", "not", "never", "without", "stop", "ban"])
_PRONOUNS = frozenset("it its they them their he she him his her".split())
_POINTERS = frozenset("this that these those".split())
_LOOKS_BACK = frozenset("above aforementioned ditto former latter likewise same said".split())
_NO_OPENING = frozenset("nothing none especially particularly like e.g. eg i.e. such even".split())
# A remark made only of these takes a side, but makes no point.
_TAKING_SIDES = frozenset(
    """
    absolutely agree bad brilliant completely definitely disagree favor favour fully good great
    idea object oppose plan proposal strongly supportive terrible totally wholeheartedly
    against objection principle
    """.split()
)
_ETCETERA = frozenset(["etc", "etc.", "too", "though", "please", "such", "as", "thus", "therefore"])


def split_remarks(tokens: Sequence[Token], points: Iterable[Span]) -> Iterator[Remark]:
    """Each point, cut between the items of a list and between clauses."""
    for point in points:
        for part in _cut([tokens[place] for place in token_places(tokens, *point)]):
            if any(not token.stop and token.lemma not in _TAKING_SIDES for token in part):
                yield part


def wording(remark: Remark, *, reason: bool) -> Remark:
    """The part of a remark that could head a key point, or none of it if it does not read alone.

    Where it gives a reason, that is what is wanted if `reason`, and otherwise what comes before.
    """
    words = [token.text.lower() for token in remark]
    options = [remark]
    if "because" in words[2:]:
        cut = words.index("because", 2)
        is_clause = _is_clause(remark[cut + 1 :]) and words[cut + 1] != "of"
        options.insert(0, remark[cut + 1 :] if reason and is_clause else remark[:cut])
        options = options[1:] if reason and not is_clause else options
    return next(filter(_reads_alone, map(_trimmed, options)), ())


def ideas(remark: Remark) -> int:
    """Roughly how many things it says."""
    inner = remark[1:-1]
    joins = sum(
        token.text.lower() in _JOINS or token.text in (",", "(", ":", "/") for token in inner
    )
    return 1 + joins


def _cut(point: Remark) -> Iterator[Remark]:
    marks, depth = [], 0
    for place, token in enumerate(point):
        depth += (token.text == "(") - (token.text == ")")
        if depth <= 0 and (token.text == "," or token.text.lower() in _JOINS):
            marks.append(place)
    start = 0
    for mark, following in pairwise([*marks, len(point)]):
        before, after = point[start:mark], point[mark + 1 : following]
        if after and before and _stand_apart(before, point[mark], after):
            yield before[:-1] if before[-1].text == "," else before
            start = mark + 1
    yield point[start:]


def _stand_apart(before: Remark, mark: Token, after: Remark) -> bool:
    first, is_loose = after[0], "," in (mark.text, before[-1].text) or mark.lemma in ("but", "+")
    if _starts_afresh(before, after):
        return True
    leans = first.text.lower() in _LEANS or first.tag in ("IN", "TO") or first.text == "/"
    if leans or _is_unfinished(before) or before[-1].lemma in _SUBJECTS:
        return False
    has_verb = any(token.tag in ("VB", *_FINITE) for token in before)
    if _asks(after) or _is_clause(after):
        # "Schools and roads need money" is one clause.
        is_whole = _is_clause(before) and before[-1].pos not in ("NOUN", "PROPN")
        return is_loose or is_whole or first.pos in ("PRON", "DET", "SCONJ", "AUX")
    if any(token.tag in _FINITE for token in after) or any(t.lemma in _DENIALS for t in before):
        return False  # what follows shares the subject, or the denial
    if has_verb:
        if before[-1].pos in ("ADJ", "VERB") and before[-1].pos == first.pos:
            return False  # "basic, human rights"; "to change, sell or lend it"
        has_thing = all(any(t.pos in ("NOUN", "PROPN") for t in part) for part in (before, after))
        is_command = first.tag == "VB" and len(after) > 2 and before[-1].pos != "VERB"
        return has_thing and (is_command or (is_loose and len(after) > 2 and first.pos != "VERB"))
    # "Lack of buses and trains" is one thing, and so is "cheap and frequent buses".
    shares = not is_loose and any(token.pos == "ADP" for token in before)
    modifies = before[-1].pos in ("ADJ", "ADV") and len(after) > 1 and first.pos != "DET"
    return not (shares or modifies)


def _starts_afresh(before: Remark, after: Remark) -> bool:
    """Whether the writer marks a new thing with a capital that no name or heading explains."""
    first, words = after[0], [token.text for token in before if token.text.isalpha()]
    is_plain = first.pos != "PROPN" and first.lemma != "i"
    return is_plain and first.text.istitle() and bool(words) and words[-1].islower()


def _is_unfinished(part: Remark) -> bool:
    """As "if the bus is late" is, and "if the bus is late I walk" is not."""
    depends = part[0].tag in ("IN", "TO") or (part[0].tag == "WRB" and not _asks(part))
    return depends and sum(token.tag in _FINITE for token in part) < 2


def _asks(part: Remark) -> bool:
    """Whether it is in the order of a question: "how do I", "can we"."""
    verb = 1 if part[0].tag in ("WRB", "WP") else 0
    opening = part[verb : verb + 2]
    return (
        len(opening) == 2 and opening[0].tag in _FINITE and (verb > 0 or opening[1].pos == "PRON")
    )


def _is_clause(part: Remark) -> bool:
    """Whether it has a subject and a verb."""
    verb = next((place for place, token in enumerate(part) if token.tag in _FINITE), 0)
    return any(t.pos in ("NOUN", "PROPN", "PRON") or t.tag in ("DT", "VBG") for t in part[:verb])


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
    if not content or (part[0].tag == "PRP" and all(t.pos in ("VERB", "ADV") for t in content)):
        return False
    text = "".join(token.text for token in part)
    unpaired = text.count("(") != text.count(")") or sum(map(text.count, '"“”')) % 2
    if unpaired or "[" in text or part[-1].pos in ("CCONJ", "DET") or part[0].tag in ("WDT", "CC"):
        return False
    if part[0].lemma in _NO_OPENING or (part[0].tag == "IN" and not _is_clause(part)):
        return False
    named = False  # whether a pronoun has something before it to stand for
    for place, token in enumerate(part):
        word, rest = token.text.lower(), part[place + 1 :]
        if word in _POINTERS and token.tag == "DT":
            if not rest or rest[0].pos not in ("NOUN", "ADJ") or not named:
                return False
        elif word in _LOOKS_BACK or (word in _PRONOUNS and not named and not _is_dummy(word, rest)):
            return False
        named = named or token.pos in ("NOUN", "PROPN") or token.tag == "VBG"
    return True


def _is_dummy(word: str, rest: Remark) -> bool:
    """As in "it is hard to park", where "it" stands for what follows."""
    to = next((place for place, token in enumerate(rest[:6]) if token.tag == "TO"), 0)
    has_object = any(token.pos in ("NOUN", "PROPN") for token in rest[to:])
    return word == "it" and to > 1 and rest[to - 1].pos == "ADJ" and has_object
