"""Which language each of some texts is in, and which model can read them.

A few words seldom tell their own language, so texts are judged together: "Loyers trop chers" is
French among French answers, and a stray "Ok" is whatever the rest are.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from reportgen.language.networks.downloads import MINILM, MULTILINGUAL, Model
from reportgen.records.entries import Vectors
from reportgen.records.workshop import Response

if TYPE_CHECKING:
    from reportgen.language.identifier import Identifier

ENGLISH = "en"
# The languages that the multilingual model was trained on, as ISO 639-1 codes.
READABLE = frozenset(
    """
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr
    ms my nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
    """.split()  # noqa: SIM905
)
_NOT_PROSE = re.compile(r"\[[a-z]+\]|(?<!\S)\S*[/=@_]\S*")  # masks, links and code
_SAMPLE = 400  # characters of a text, which are plenty
_SURE = 0.9  # the chance at which one text alone shows that its language is present
_MANY_SHORT = 0.4  # the share of doubtful texts that show it by all leaning the same way
_MIXED = 3  # languages among some answers, from which one more is no surprise
_STRAY = 0.4  # the chance at which a text then shows it,
_RULED_OUT = 0.02  # if each of those already present has less than this
_APART = 0.1  # the least chance at which a text is set apart from the main language
_ROUNDS = 5  # of expectation maximisation
_REAL_SHARE = 0.03  # of answers not in English, from which the multilingual model is worth fetching
_FEWEST = 3  # and their least number, unless they are most of the answers


def languages_of(texts: Sequence[str], usual: str = ENGLISH) -> list[str]:
    """The ISO 639-1 code of each text, where they belong together, as a question's answers do.

    `usual` is the language to expect, which holds unless the texts show otherwise.
    """
    distinct = sorted(text for text in set(texts) if _prose(text))
    if not distinct:
        return [usual] * len(texts)
    codes = _identifier().nb_classes
    chances = np.array([_chances(text) for text in distinct])
    present = sorted({codes.index(usual)} | _shown(distinct, chances))
    if len(present) >= _MIXED:
        present = sorted({*present, *_of_strays(chances, present)})
    # The library flattens its chances for a choice among all languages. Among few, that is undone.
    likelihoods = np.square(chances[:, present]) + 1e-30
    expected = np.array([1 if codes[column] == usual else 0.5 for column in present])
    shares = expected
    for _ in range(_ROUNDS):
        posterior = likelihoods * shares
        shares = (posterior / posterior.sum(axis=1, keepdims=True)).sum(axis=0) + expected
    main = present[shares.argmax()]
    found = {}
    likeliest = np.array(present)[(likelihoods * shares).argmax(axis=1)]
    for text, its, best in zip(distinct, chances, likeliest, strict=True):
        found[text] = codes[best if its[best] >= _APART else main]
    return [found.get(text, codes[main]) for text in texts]


def language_of(texts: Sequence[str], usual: str = ENGLISH) -> str:
    """The language that most of the texts are in."""
    counts = Counter(languages_of(texts, usual))
    return max(sorted(counts), key=lambda code: (counts[code], code == usual), default=usual)


def base_for(languages: Iterable[str]) -> Model:
    """The model that reads a workshop, given the language of each of its answers."""
    readable = [code for code in languages if code in READABLE]
    others = sum(code != ENGLISH for code in readable)
    is_real_share = others >= max(_FEWEST, _REAL_SHARE * len(readable))
    return MULTILINGUAL if is_real_share or 2 * others > len(readable) else MINILM


def workshop_base(responses: Iterable[Response]) -> Model:
    """The model that reads the workshop which has these responses."""
    return base_for(r.language for r in responses if r.status in ("analysed", "other_language"))


def can_read(base: Model, code: str) -> bool:
    return code in READABLE if base is MULTILINGUAL else code == ENGLISH


def unload() -> None:
    """Free the model's memory. It loads again if it is needed."""
    _identifier.cache_clear()


def _shown(texts: Sequence[str], chances: Vectors) -> set[int]:
    """The columns of the languages that some text is surely in, or that all show together."""
    firsts = chances.argmax(axis=1)
    shown = set(firsts[chances.max(axis=1) >= _SURE].tolist())
    together = _chances(" ".join(texts[:: len(texts) // 20 + 1]))
    # A list of names or of jargon can look like anything as a whole, but its items then disagree.
    if together.max() >= _SURE and np.mean(firsts == together.argmax()) >= _MANY_SHORT:
        shown.add(int(together.argmax()))
    return shown


def _of_strays(chances: Vectors, present: Sequence[int]) -> list[int]:
    """The columns of the languages of texts that can be in none of those present: "Te duur".

    Only readable ones count, so that a wrong guess never sets an answer aside.
    """
    is_stray = (chances[:, present].max(axis=1) < _RULED_OUT) & (chances.max(axis=1) >= _STRAY)
    columns, codes = chances[is_stray].argmax(axis=1).tolist(), _identifier().nb_classes
    return [column for column in columns if codes[column] in READABLE]


def _prose(text: str) -> str:
    prose = " ".join(_NOT_PROSE.sub(" ", text[:_SAMPLE]).lower().split())
    return prose if any(map(str.isalpha, prose)) else ""


@lru_cache(maxsize=1 << 14)  # a watch asks about the same texts at each update
def _chances(text: str) -> Vectors:
    """That it is in each of the library's languages."""
    return _identifier().chances(f" {_prose(text)} ")


@cache
def _identifier() -> "Identifier":
    from reportgen.language.identifier import Identifier

    return Identifier()
