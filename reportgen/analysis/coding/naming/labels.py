"""The phrases of a topic's label, and the label of a broad topic."""

import re
from collections.abc import Sequence
from functools import cache

from reportgen.language.languages import language, with_folders
from reportgen.language.words import plain_words
from reportgen.records.findings import Topic

_MOST = 3  # phrases in a broad topic's label


def phrases_of(label: str) -> list[str]:
    """The one or more phrases that a label joins: "Traffic and roads" has two."""
    joins = "|".join(f" {rules.conjunction} " for rules in with_folders())
    phrases = re.split(f", | & |{joins}", re.sub(r"…?( \(\d+\))?$", "", label))
    return [phrase.strip() for phrase in phrases if phrase.strip()] or [label]


def own_words(label: str) -> set[str]:
    """The words of a label that were taken from responses, and not from the common names."""
    own = (phrase for phrase in phrases_of(label) if phrase.casefold() not in _common_names())
    return {word for phrase in own for word in plain_words(phrase)}


def broad_label(topics: Sequence[Topic], taken: set[str], code: str) -> str:
    """A list of the first phrases of `topics`, which come largest first, in the language `code`."""
    names = [phrases_of(topics[0].label)[0]]
    for topic in topics[1:]:
        name = phrases_of(topic.label)[0]
        if not (language(code).capitalises_nouns or _is_proper(name, topic)):
            name = name[0].lower() + name[1:]
        names.append(name)
    if len(names) > _MOST:
        return distinct(f"{', '.join(names[:_MOST])}…", taken)
    return distinct(f"{', '.join(names[:-1])} {language(code).conjunction} {names[-1]}", taken)


def distinct(label: str, taken: set[str]) -> str:
    """The label, with a number after it if need be. `taken` has the others, in lower case."""
    numbered = (f"{label} ({number})" for number in range(2, len(taken) + 3))
    return next(each for each in (label, *numbered) if each.casefold() not in taken)


def _is_proper(phrase: str, topic: Topic) -> bool:
    """Whether it keeps its capital inside a sentence, as a name or an acronym does."""
    first, *rest = phrase.split()
    if not first[1:].islower() or any(word.istitle() and len(word) > 1 for word in rest):
        return True
    return any(first == word.split()[0] for word in topic.words)


@cache
def _common_names() -> frozenset[str]:
    return frozenset(name.casefold() for rules in with_folders() for name in rules.topic_names)
