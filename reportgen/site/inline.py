"""Running text: words, links and numbers, and how they become HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple, TypeAlias

from markupsafe import Markup


class Link(NamedTuple):
    text: str
    href: str  # from the root of the site
    style: str = ""  # CSS classes; "count" opens the responses beside the page


Text: TypeAlias = "str | Link | Sequence[Text]"


def to_html(text: Text, root: str | None) -> Markup:
    """`root` leads from the page to the top of the site. With None, links become plain spans."""
    return Markup(_html(text, root))


def _html(text: Text, root: str | None) -> str:
    if isinstance(text, str):
        return escape(text)
    if not isinstance(text, Link):
        return "".join([_html(part, root) for part in text])
    if root is None:
        return f'<span class="{text.style}">{escape(text.text)}</span>'
    return f'<a class="{text.style}" href="{root}{escape(text.href)}">{escape(text.text)}</a>'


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
