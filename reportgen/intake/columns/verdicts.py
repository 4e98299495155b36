"""What is decided of a column, and the decisions that recur."""

from typing import NamedTuple

from reportgen.intake.formats.known_headings import Role
from reportgen.intake.layout.table import Column

# What the analyst is asked about a verdict that may be wrong. Each takes the headings.
MAYBE_A_QUESTION = (
    "These are held back, but may be ordinary questions: {}. Under `columns`, give each its kind, "
    "or `respondent` with no question mark."
)
CONSENT_BY_ANSWERS = (
    "Rows are left out by these, whose answers sound like a refusal to be published: {}. Under "
    "`columns`, give each its kind if it is an ordinary question, or else `consent`."
)
MAYBE_NO_CONSENT = (
    "Rows are left out by these, which may not ask for consent to publish: {}. Under `columns`, "
    "remove the question mark, or give each its kind."
)
EITHER_WAY = (
    'It is not clear whether "yes" allows publication or forbids it, so all who answered these '
    "are left out: {}. Under `columns`, give each as `consent` or `confidential`."
)
CONSENT_UNHEEDED = (
    "These seem to ask for consent to publish, but the project file makes them questions, so "
    "those who refused are published: {}. If so, give each as `consent` or `confidential`."
)
MAYBE_NO_BOOKKEEPING = (
    "These are left out as bookkeeping, but may be questions: {}. Under `columns`, give each its "
    "kind, or `ignore`."
)
UNASKED = (
    "These are published, but headings do not say what was asked: {}. Under `columns`, give each "
    "its kind with no question mark, `ignore` if it is bookkeeping, or `respondent`."
)
UNTIMED = (
    "These are taken for when each row was written, but hold no such times: {}. Under `columns`, "
    "give each its kind if it is a question, or else `time`."
)


class Verdict(NamedTuple):
    role: Role
    reason: str = ""  # why it is not published
    doubt: str = ""


Verdicts = dict[Column, Verdict]

ANSWERS = Verdict("answers")
BOOKKEEPING = Verdict("bookkeeping")
BESIDE = Verdict("unused", "it stands beside the responses")
IDENTIFIES = Verdict("identity", "it identifies people")
PERSONAL = Verdict("respondent", "it describes the respondent")
SENSITIVE = Verdict("respondent", "it is sensitive or private")
FEW_TYPED = Verdict("other", 'few wrote in this "Other" box')
