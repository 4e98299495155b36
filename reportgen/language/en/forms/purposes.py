"""What a heading asks for, and whether an answer describes a person, as trained models judge."""

import re
from functools import lru_cache
from typing import NamedTuple

from reportgen.language.en.forms.ngram_model import NgramModel


class Purpose(NamedTuple):
    """The chance of each. They add up to 1."""

    trait: float  # of the respondent, such as their age, health or employer
    name: float  # or contact details, or a number that identifies somebody
    person: float  # somebody else, as in "Who taught you?"
    admin: float  # bookkeeping, or the organisers' own notes
    things: float  # places, products or single words, which have capitals as names do
    open: float
    one: float  # of a list or a scale
    many: float

    @property
    def private(self) -> float:
        return self.trait + self.name


HEADINGS = NgramModel("headings", len(Purpose._fields), 1 << 18)
TRAITS = NgramModel("traits", 2, 1 << 17)

_UNTOLD = Purpose(0.1, 0, 0, 0, 0, 0.45, 0.45, 0)
_CODE = re.compile(r"[A-Z]+\d\d+|^(?i:col(umn)?|question|item|var|ans(wer)?|resp\w*?)[ _]?\d+$")
_A_WORD = re.compile(r"[^\W\d_]{3}(?!\d)|[^\0-\u036f]")
_PLACE_IN_FORM = re.compile(  # such as "3.", "Q4)", "G01Q02_" or the "intro/" of "intro/age"
    r"^\S*/(?=\S+$)|^\W{0,2}[A-Za-z]{0,3}\d[\d.]{0,6}(Q\d+|[a-z]\b)?[\W_]{0,4}(?=[^\W\d])"
)
_NAMING = re.compile(r"(^|[.:] )who\b|\b(nominate|shout.?out|to thank)\b", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?<=\w\w)[*\s]*[(（][^()（）]*[)）]|(?<=\w\w[?？]).*|(?<=\w{3}\.) .*", re.DOTALL
)


def own_words(heading: str) -> str:
    return _PLACE_IN_FORM.sub("", heading[:400])


def is_a_code(heading: str) -> bool:
    """Such as "Q7", which says nothing of what was asked."""
    return not _A_WORD.search(_CODE.sub("", own_words(heading)))


@lru_cache(maxsize=4096)
def purpose(heading: str) -> Purpose:
    """Instructions and examples could drown the question, so it is also judged without them."""
    if is_a_code(heading):
        return _UNTOLD
    whole = own_words(heading)
    readings = [Purpose(*HEADINGS.chances(text)) for text in {whole: 0, _ASIDE.sub("", whole): 0}]
    return readings[-1] if readings[-1].private > max(0.5, readings[0].private) else readings[0]


def is_personal(heading: str) -> bool:
    return purpose(heading).private > 0.5


def asks_for_a_person(question: str) -> bool:
    return purpose(question).person > 0.3 or bool(_NAMING.search(question))


def labels_a_detail(label: str) -> bool:
    """Whether it is plainly such as "Postcode" or "Job title", with no values to go by."""
    return label.count(" ") < 6 and purpose(label).private > 0.9


@lru_cache(maxsize=20_000)
def describes_a_person(answer: str) -> float:
    """The chance that it is such as "Female", "Retired" or "25-34"."""
    return TRAITS.chances(answer)[1]
