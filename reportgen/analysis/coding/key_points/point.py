"""A key point while it is being found."""

from dataclasses import dataclass, field

from reportgen.analysis.coding.remarks import AGAINST, FOR, NO_SIDE
from reportgen.records.entries import Span
from reportgen.records.findings import Stance

STANCES: dict[int, Stance | None] = {FOR: "agree", AGAINST: "disagree", NO_SIDE: None}


@dataclass(eq=False)
class Point:
    text: str  # a part of the source's text
    source: int  # the row of the response that words it
    remark: int  # and that response's remark
    side: int
    # Its remarks, each with how well it fits.
    remarks: dict[int, float] = field(default_factory=dict)
    id: str = ""  # if it has had one before


Members = dict[int, Span]  # for each response's row, where it makes the point; the surest first
