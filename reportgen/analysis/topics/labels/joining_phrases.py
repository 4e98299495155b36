"""Joining phrases into headings, for a topic and for a broad topic."""

import re
from collections.abc import Iterable, Sequence

from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.records.findings import Topic

_LONGEST = 50  # characters in the phrases of a broad topic's label


def distinct_label(names: list[str], words: Sequence[str], taken: set[str]) -> str:
    """`names` as a label, with one of `words` or else a number added if it is `taken`."""
    options = [names, *([*names, word] for word in words if word not in names)]
    labels = [
        *map(_joined, options),
        *(f"{_joined(names)} ({n})" for n in range(2, len(taken) + 3)),
    ]
    return next(label for label in labels if label.casefold() not in taken)


def broad_label(topics: Sequence[Topic], taken: set[str]) -> str:
    """A phrase from each of its topics, which come largest first, for as long as there is room."""
    names = label_phrases(topics[0].label)[:1]
    for topic in topics[1:]:
        first, *rest = label_phrases(topic.label)
        choices = [first if _is_proper(first, topic) else first[0].lower() + first[1:], *rest]
        said = stems(plain_words(" ".join(names)))
        name = next((c for c in choices if said.isdisjoint(stems(plain_words(c)))), choices[0])
        if len(names) > 1 and (len(names) > 3 or sum(map(len, [*names, name])) > _LONGEST):
            return distinct_label([*names[:3], "more"], [], taken)
        if name.casefold() not in map(str.casefold, names):
            names.append(name)
    return distinct_label(names if len(names) > 1 else [*names, "more"], [], taken)


def stems(words: Iterable[str]) -> set[str]:
    return {language("en").stem(word) for word in words if word not in ("of", "to")}


def _joined(names: Sequence[str]) -> str:
    """As a heading: "Parking, buses and cycle lanes"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def label_phrases(label: str) -> list[str]:
    names = re.split(", | and ", label.partition(" (")[0])
    return [name for name in names if name.strip()] or [label]


def _is_proper(phrase: str, topic: Topic) -> bool:
    first, *rest = phrase.split()
    if not first[1:].islower() or any(word.istitle() and len(word) > 1 for word in rest):
        return True
    return any(first == word.split()[0] for word in topic.words)
