"""Answers that open by declaring their side outright."""

import re

from reportgen.records.findings import Stance

_SPEAKER = r"(?:(?:i|we)(?:['’]m|['’]re| am| are| do)? )?"
_DEGREE = (
    r"(?:strongly|totally|completely|entirely|fully|absolutely|definitely|wholeheartedly|firmly"
    r"|very much|very|really|mostly|broadly|generally|dead|100%)"
)
_PROPOSAL = r"(?: (?:with|of|to))?(?: (?:it|this|that|(?:the|this) (?:idea|plan|proposal)s?))"
_DECLARATIONS = {
    "no": r"no|nope|no way|(?:absolutely|definitely|certainly) not",
    "yes": r"yes|yeah|yep|absolutely|definitely",
    "against": r"against|opposed?|object|not in favou?r|(?:do not|don['’]?t) support",
    "in_favour": r"in favou?r|support(?:ive)?|all for",
    "agree": r"agreed?",
    "disagree": r"disagreed?|(?:do not|don['’]?t) agree",
    "undecided": r"undecided|torn|on the fence|in two minds|neutral",
}
_OPENING = re.compile(
    rf"\W*(?:(?:please|oh) )?{_SPEAKER}(?:{_DEGREE} )?"
    rf"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _DECLARATIONS.items())})"
    rf"{_PROPOSAL}?(?: {_DEGREE})?"
    r"(?:\s*(?P<end>\W*$)|\s*[,.;:!–—]|\s+-\s|\s+(?:because|but|please|thanks)\b)",
    re.IGNORECASE,
)
_BOTH = re.compile(r"\W*(?:and|or|but also)\s+(?:yes|no|(?:dis)?agree)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"\bnot\b|n['’]t\b|\bnever\b|\bno\b", re.IGNORECASE)


def declared_side(answer: str, proposal: str) -> Stance | None:
    """After a negative claim, a "No" that goes on can mean either: "No, it should not"."""
    found = _OPENING.match(answer)
    if not found or _BOTH.match(answer, found.end()):
        return None
    if found["undecided"]:
        return "unclear"
    is_plain = found["agree"] or found["disagree"] or found["end"] is not None
    if not is_plain and _NEGATIVE.search(proposal):
        return None
    return "agree" if found["yes"] or found["agree"] or found["in_favour"] else "disagree"
