"""A question's answers, split by one breakdown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from reportgen.records.findings import Comparison, Item, Share
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.charts import Bar
from reportgen.report.scope import Scope
from reportgen.report.selections import Selection
from reportgen.report.text import Filter, Link


def splits(scope: Scope) -> list["Split"]:
    """One for each breakdown. The whole workshop is split only by the groups."""
    return [Split(scope, by) for by in scope.breakdowns[: len(scope.findings.comparisons)]]


def by_groups(scope: Scope) -> "Split":
    return Split(scope, scope.breakdowns[0])


@dataclass(frozen=True)
class Split:
    """Its counts are only those that disclosure let through. Never count labels on responses."""

    scope: Scope
    by: BreakdownView

    @property
    def comparison(self) -> Comparison:
        return self.scope.findings.comparisons[self.by.place]

    @property
    def sizes(self) -> Mapping[str, int]:
        """In the scope's unit, in display order."""
        return self.comparison.sizes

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
