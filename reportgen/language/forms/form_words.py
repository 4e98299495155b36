"""The stock wordings of one language, for comparing headings and answers letter by letter."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_NEVER = "(?!)"


@dataclass(frozen=True, slots=True)
class FormWords:
    """Each string is a pattern for words in lower case."""

    nothing: str = _NEVER  # a whole answer, such as "nothing really"
    no_answer: str = _NEVER  # such as "no comment" or "see above"
    hedge: str = _NEVER  # what may be added to either, such as "to be honest"
    plain_no: str = _NEVER
    asks_for_more: str = _NEVER  # in a question, to which a plain no then means "nothing"
    instruction: str = _NEVER  # such as "(select all that apply)"
    contractions: Mapping[str, str] = field(default_factory=dict)
    fillers: frozenset[str] = frozenset()  # words that add nothing to a question
    same: Mapping[str, str] = field(default_factory=dict)  # words that may take each other's place
    genders: Mapping[str, str] = field(default_factory=dict)  # as people type them
