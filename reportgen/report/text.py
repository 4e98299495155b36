"""Running text: words, the names of subjects, and numbers that open responses."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias


class Subject(NamedTuple):
    """Something that the report says more about."""

    kind: Literal[
        "session", "question", "topic", "group", "breakdown", "questions", "topics", "groups"
    ]
    id: str | None = None  # None for the plural kinds


class Filter(NamedTuple):
    """The responses that pass every one of these."""

    set: str | None = None  # the name of a Selection
    also: str | None = None  # and of a second
    question: str | None = None
    group: str | None = None
    others: str | None = None  # every named group but this one
    tone: str | None = None
    request: str | None = None
    response: str | None = None  # a position
    breakdown: str | None = None  # with its name, `group` and `others` are of its values


class Link(NamedTuple):
    text: str
    target: Subject | Filter
    colour: str = ""  # of a topic


class Strong(NamedTuple):
    text: "Text"


Text: TypeAlias = "str | Link | Strong | Sequence[Text]"


def plain(text: Text) -> str:
    """The words alone."""
    if isinstance(text, str):
        return text
    return text.text if isinstance(text, Link) else "".join(map(plain, text))


def filters(text: Text) -> Iterator[Filter]:
    """What its numbers open."""
    if isinstance(text, Link):
        yield from [text.target] if isinstance(text.target, Filter) else []
    elif not isinstance(text, str):
        for part in text:
            yield from filters(part)


def word_count(text: Text) -> int:
    return len(plain(text).split())


def headed(text: Text) -> tuple[Text, Text]:
    """A title that opens with a strong sentence, as that sentence and what follows it."""
    match text:
        case [Strong() as heading, " ", *rest]:
            return heading, rest
    return text, ""
