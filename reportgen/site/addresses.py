"""Where each subject's page is, and the address of any list of responses."""

from functools import lru_cache
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from reportgen.report.slugs import slug
from reportgen.report.text import Filter, Link, Strong, Subject, Text
from reportgen.report.wording import translate_masks

_BY_SLUG = ("question", "group", "others")


@lru_cache(maxsize=16384)
def address(target: Subject | Filter) -> str:
    """From the top of the site. templates/scripts/select.js reads a filter's parameters."""
    if isinstance(target, Subject):
        return (
            f"{target.kind}.html" if target.id is None else f"{target.kind}s/{slug(target.id)}.html"
        )
    return f"explore.html?{parameters(target)}"


def parameters(target: Filter) -> str:
    """A later breakdown's are `group` and `others` with a suffix, so several can be combined."""
    suffix = f".{slug(target.breakdown)}" if target.breakdown else ""
    return "&".join(
        f"{name}{suffix if name in ('group', 'others') else ''}="
        + (slug(value) if name in _BY_SLUG else quote(value, safe="/:", errors="replace"))
        for name, value in target._replace(breakdown=None)._asdict().items()
        if value is not None
    )


def style(link: Link) -> str:
    """CSS classes; "count" opens the responses beside the page."""
    if isinstance(link.target, Filter):
        return "count"
    styles = {"topic": f"topic {link.colour}", "group": "group", "breakdown": "group"}
    return styles.get(link.target.kind, "")


def to_html(text: Text, root: str | None, *, subjects: bool = True) -> Markup:
    """`root` leads from the page to the top of the site. With None, links become plain spans.

    So do links to `subjects`, in a report that is too short to give them pages.
    """
    return Markup(_html(text, root, subjects))


def _html(text: Text, root: str | None, subjects: bool) -> str:
    if isinstance(text, Markup):  # a template's own
        return text
    if isinstance(text, str):
        return escape(translate_masks(text))
    if isinstance(text, Strong):
        return f"<strong>{_html(text.text, root, subjects)}</strong>"
    if not isinstance(text, Link):
        return "".join([_html(part, root, subjects) for part in text])
    if root is None or (isinstance(text.target, Subject) and not subjects):
        return f'<span class="{style(text)}">{_html(text.text, root, subjects)}</span>'
    href = escape(address(text.target))
    return f'<a class="{style(text)}" href="{root}{href}">{_html(text.text, root, subjects)}</a>'
