"""Answers that open by declaring their side outright."""

import re
from dataclasses import dataclass
from functools import cached_property

from reportgen.records.findings import Stance

_KINDS = ("no", "yes", "against", "in_favour", "agree", "disagree", "undecided")


@dataclass(frozen=True)
class Declarations:
    """One language's patterns. Those in _KINDS declare a side, and the others surround them."""

    no: str
    yes: str
    against: str
    in_favour: str
    agree: str
    disagree: str
    undecided: str
    speaker: str  # "I am"
    degree: str  # "strongly"
    proposal: str  # "with this plan"
    goes_on: str  # "because"
    both: str  # "and no", after a "Yes"
    negative: str  # what makes a proposal a negative claim

    def side(self, answer: str, proposal: str) -> Stance | None:
        """After a negative claim, a "No" that goes on can mean either: "No, it should not"."""
        answer, proposal = answer.replace("’", "'"), proposal.replace("’", "'")
        found = self._opening.match(answer)
        if not found or re.match(rf"\W*(?:{self.both})\b", answer[found.end() :], re.IGNORECASE):
            return None
        if found["undecided"]:
            return "unclear"
        is_plain = found["agree"] or found["disagree"] or found["end"] is not None
        if not is_plain and re.search(self.negative, proposal, re.IGNORECASE):
            return None
        return "agree" if found["yes"] or found["agree"] or found["in_favour"] else "disagree"

    @cached_property
    def _opening(self) -> re.Pattern[str]:
        declared = "|".join(f"(?P<{kind}>{getattr(self, kind)})" for kind in _KINDS)
        return re.compile(
            rf"\W*(?:(?:{self.speaker}) )?(?:(?:{self.degree}) )?(?:{declared})"
            rf"(?: (?:{self.proposal}))?(?: (?:{self.degree}))?"
            rf"(?:\s*(?P<end>\W*$)|\s*[,.;:!–—]|\s+-\s|\s+(?:{self.goes_on})\b)",
            re.IGNORECASE,
        )
