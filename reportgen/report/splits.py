"""The breakdowns, of which the groups are the first, and a question's answers split by one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from reportgen.records.findings import Comparison, Item, Share
from reportgen.records.workshop import Breakdown
from reportgen.report.charts import Bar
from reportgen.report.selections import Selection
from reportgen.report.slugs import slug
from reportgen.report.text import Filter, Link, Subject, Text

if TYPE_CHECKING:
    from reportgen.report.outline import Scope


class BreakdownView:
    def __init__(self, place: int, record: Breakdown, sizes: Mapping[str, int]) -> None:
        self.place, self.record, self.sizes = place, record, sizes
        self.name, self.values = record.name, record.values
        self.is_wave, self.is_score = record.is_wave, bool(record.explains)
        self.title = "Wave" if self.is_wave else record.name or "Groups"
        self.noun = "wave" if self.is_wave else "group"  # for one of its values
        self.slug = slug(record.name or "")
        self.anchor = f"by-{self.slug}" if record.name else "groups"
        subject = Subject("breakdown", record.name) if record.name else Subject("groups")
        if self.is_score:  # it has no page but its rating's
            subject = Subject("question", record.question)
        self.link = Link(self.title, subject)

    def label(self, value: str) -> Link | str:
        if self.is_score:
            return value
        return Link(value, self.link.target if self.name else Subject("group", value))

    def named(self, value: str) -> Text:
        """To follow "in" or "by", whether it is called "Traders", "Beginner" or "Weekly"."""
        if self.is_wave or "group" in value.casefold().split():
            return self.label(value)
        return ["the “", self.label(value), "” group"]


class Split:
    """Its counts are only those that disclosure let through. Never count labels on responses."""

    def __init__(self, scope: Scope, by: BreakdownView, comparison: Comparison) -> None:
        self.scope, self.by, self.comparison = scope, by, comparison
        self.sizes = comparison.sizes  # in the scope's unit, in display order

    @property
    def compared(self) -> bool:
        return len(self.sizes) > 1

    def shares(self, item: Item) -> Mapping[str, Share]:
        return self.comparison.shares.get(item, {})

    def bar(self, item: Item, value: str, label: Link | str, colour: str = "accent") -> Bar:
        share = self.shares(item)[value]
        opens = self.opens(self.scope.behind(item), share, value)
        return Bar(label, share.people, share.out_of, colour, opens, share)

    def opens(
        self, selection: Selection | None, share: Share, value: str, *, rest: bool = False
    ) -> Filter | None:
        """The responses behind one value's share, or behind that of all the other values."""
        if selection is None or share.people == share.unlisted:
            return None
        return selection.where(breakdown=self.by.name, **{"others" if rest else "group": value})

    def counts(self) -> Iterator[tuple[Filter, Share]]:
        """Those that a list could not work out for itself."""
        for item, shares in self.comparison.shares.items() if self.by.place else ():
            if selection := self.scope.behind(item):
                for value, share in shares.items():
                    yield selection.where(breakdown=self.by.name, group=value), share
        for found in self.comparison.differences:
            selection = self.scope.behind(found.about) if found.about else None
            if selection and found.within and found.rest:
                yield selection.where(breakdown=self.by.name, group=found.group), found.within
                yield selection.where(breakdown=self.by.name, others=found.group), found.rest
