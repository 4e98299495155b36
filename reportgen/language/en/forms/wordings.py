"""What two wordings of a question, or two spellings of an answer, have in common."""

import re
from collections.abc import Collection
from functools import lru_cache

_PLACE = re.compile(r"^([a-z]{0,3}\d[\w.]{0,5}[.:)]|q\d+\w?) +(?=[^\W\d])")  # "3." or "Q4)"
_INSTRUCTION = re.compile(
    r"\((optional|required|if any|if applicable|e\.?g\b[^()]*)\)"
    r"|(?<=[?.:(\[]) ?(please )?(select|tick|check|choose|pick|mark) "
    r"(all( that| which)? appl\w+|as many as [\w ]+"
    r"|(only )?one( only| option| answer| box)?\b(?! \w)"
    r"|the (one|statement|option|answer) (that|which) [\w ]+)"
    r"|\bin your (opinion|view|own words)\b"
    r"|\bdo you (think|feel)\b(?= (is|are|was|were|should|would))"
    r"|(?<=\w)s (such as|like) \w+(, \w+){0,3},? (or|and) \w+"
)
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_CONTRACTIONS |= {"what's": "what is", "i'm": "i am", "'re": " are", "'ve": " have", "&": " and "}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))
_FILLERS = {"a", "an", "the", "your", "this", "please", "currently", "current", "now", "today"}
_FILLERS |= {"overall", "roughly", "approximately", "generally", "briefly", "kindly"}
_SAME = {"which": "what", "are": "is", "were": "was", "doe": "do", "has": "have"}
_RANGE = re.compile(r"(?<=\d) ?(to|[-–—]) ?(?=\W?\d)")
# Signs that tell "C" from "C++", "65" from "65+" and "A" from "A-" count as words.
_WORD = re.compile(r"-?\d+(?:[.,:/-]\d+)*|[^\s\d!-/:-@\[-`{-~\u2000-\u206f]+|[+#<>%$*]|(?<=\w)-$")
_GENDERS = {
    **dict.fromkeys(("m", "man", "men", "masculine", "cismale", "cisman"), "male"),
    **dict.fromkeys(("f", "woman", "women", "feminine", "cisfemale", "ciswoman"), "female"),
}
_YEAR = re.compile(r"(19|20)\d\d([/-]\d{2,4})?")


def _words(text: str) -> list[str]:
    from reportgen.language.en.spellings import american

    text = _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0]], text)
    words = _WORD.findall(_RANGE.sub("-", text))
    return [american(word.removesuffix("s") if len(word) > 3 else word) for word in words]


def _lower(text: str) -> str:
    from reportgen.language.words import fold

    return " ".join(fold(text).split())


@lru_cache(maxsize=20_000)
def spelling_key(answer: str) -> str:
    """The same for "North-East" and "north east", "Resident" and "residents"."""
    words = _words(_lower(answer))
    return "".join(f" {word} " if word[-1].isdigit() else word for word in words) or answer


def synonyms(keys: Collection[str]) -> dict[str, str]:
    """Among spelling keys. People type their gender in many ways, but "M" may also be a size."""
    return _GENDERS if "male" in keys or "female" in keys else {}


@lru_cache(maxsize=20_000)
def gist(wording: str) -> tuple[str, ...]:
    """Its words in order, without numbering, instructions, examples and words that add nothing."""
    words = _words(_INSTRUCTION.sub(" ", _PLACE.sub("", _lower(wording).rstrip(" *"))))
    # The "A" of "Option A" or "Is plan A fair?" is a name.
    named = {"a"} if re.search(r"\w \W?A\b|\ba\W*$", wording) else set()
    kept = (_SAME.get(word, word) for word in words if word not in _FILLERS - named)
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
