"""Answers that declare their side outright."""

import re

from reportgen.records.findings import Stance

_STRONGLY = (
    r"(?:i )?(?:(?:strongly|totally|completely|fully|absolutely|definitely|mostly|broadly) )?"
)
_OPENING = re.compile(
    rf"""\W*(?:
        (?P<no>no|nope|no\ way|(?:absolutely|definitely|certainly)\ not)
      | (?P<yes>yes|yeah|yep|absolutely|definitely)
      | {_STRONGLY.replace(" ", "[ ]")}(?:(?P<agree>agreed?)|(?P<disagree>disagreed?))
    )(?:\s*(?P<end>\W*$)|\s*[,.;:!–—]|\s+-\s|\s+(?:because|but|please|thanks)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_BOTH = re.compile(r"\W*(?:and|or|but also)\s+(?:yes|no|(?:dis)?agree)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"\bnot\b|n['’]t\b|\bnever\b|\bno\b", re.IGNORECASE)


def declared_side(answer: str, proposal: str) -> Stance | None:
    """After a negative claim, a "No" that goes on can mean either: "No, it should not"."""
    found = _OPENING.match(answer)
    if not found or _BOTH.match(answer, found.end()):
        return None
    if (found["yes"] or found["no"]) and found["end"] is None and _NEGATIVE.search(proposal):
        return None
    return "agree" if found["yes"] or found["agree"] else "disagree"
