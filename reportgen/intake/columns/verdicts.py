"""What is decided of a column, and the decisions that recur."""

from typing import NamedTuple

from reportgen.intake.layout.table import Column
from reportgen.language.en.forms.column_headings import Role


class Verdict(NamedTuple):
    role: Role
    reason: str = ""  # why it is not published


Verdicts = dict[Column, Verdict]

ANSWERS = Verdict("answers")
BOOKKEEPING = Verdict("bookkeeping")
DOUBTFUL = Verdict("unused", "nothing shows it to be answers")
BESIDE = Verdict("unused", "it stands beside the responses")
ORGANISERS = Verdict("unused", "it seems to be the organisers' own")
PERSONAL = Verdict("respondent", "it describes the respondent")
MAYBE_PERSONAL = Verdict("respondent", "it may describe the respondent")
