"""A breakdown, of which the groups are the first, as a reader meets it."""

from collections.abc import Mapping

from reportgen.records.findings import message
from reportgen.records.workshop import Breakdown
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Subject
from reportgen.report.wording import say, translate_label

# How analysis/groups/scorers.py begins its values' names, which end with the steps in brackets.
_SCORERS = {
    "Low": message("Low scores"),
    "Middle": message("Middle scores"),
    "High": message("High scores"),
    "Lower": message("Lower scores"),
    "Higher": message("Higher scores"),
}


class BreakdownView:
    def __init__(self, place: int, record: Breakdown, sizes: Mapping[str, int]) -> None:
        self.place, self.record, self.sizes = place, record, sizes
        self.name, self.values = record.name, record.values
        self.is_wave, self.is_score = record.is_wave, bool(record.explains)
        self.title = say("Wave") if self.is_wave else record.name or say("Groups")
        self.heading = say("Wave") if self.is_wave else say("Group")  # of a column of its values
        self.slug = slug(record.name or "")
        self.anchor = f"by-{self.slug}" if record.name else "groups"
        subject = Subject("breakdown", record.name) if record.name else Subject("groups")
        if self.is_score:  # it has no page but its rating's
            subject = Subject("question", record.question)
        self.link = Link(self.title, subject)

    def label(self, value: str) -> Link | str:
        if self.is_score:
            return _scorers(value)
        target = self.link.target if self.name else Subject("group", value)
        return Link(translate_label(value), target)


def _scorers(value: str) -> str:
    title, _, steps = value.partition(" (")
    return f"{say(_SCORERS.get(title, title))} ({steps}"
