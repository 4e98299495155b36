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


def joined(items: Sequence[Text], last: str = " and ") -> list[Text]:
    """a, b and c."""
    parts: list[Text] = []
    for index, item in enumerate(items):
        parts += [last if index == len(items) - 1 else ", ", item] if index else [item]
    return parts


def counted(number: int, plural: str) -> str:
    """1 person, 1,200 responses."""
    singular = "person" if plural == "people" else plural.removesuffix("s")
    return f"{number:,} {singular if number == 1 else plural}"


def percent(part: float, whole: float = 1) -> str:
    """Never rounds some to none, or most to all."""
    share = 100 * part / whole if whole else 0
    if 0 < share < 0.5:
        return "<1%"
    return ">99%" if 99.5 <= share < 100 else f"{int(share + 0.5)}%"
