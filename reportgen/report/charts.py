"""What a figure shows: numbers and their colours, with nothing about where they are drawn."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, NamedTuple

from reportgen.records.findings import Share
from reportgen.report.text import Filter, Link, Text, plain
from reportgen.report.wording import number, out_of, percent, say, unit_heading


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Text]]


class Bar(NamedTuple):
    label: Link | str
    number: int
    out_of: int
    colour: str  # the name of a theme colour
    opens: Filter | None = None
    interval: Share | None = None

    @property
    def share(self) -> float:
        return self.number / (self.out_of or 1)

    @property
    def reach(self) -> float:
        return self.interval.high if self.interval else self.share

    @property
    def percentage(self) -> str:
        """With its interval, if it has one."""
        share = percent(self.number, self.out_of)
        if not self.interval:
            return share
        low, high = percent(self.interval.low), percent(self.interval.high)
        likely = say("{low} to {high}", low=low, high=high)
        return say("{share}, likely range {range}", share=share, range=likely)

    def link(self, text: str) -> Text:
        return Link(text, self.opens) if self.opens and self.number else text

    def size(self, unit: str) -> Text:
        """41 of 120 people."""
        return self.link(out_of(self.number, self.out_of, unit))

    def describe(self, unit: str) -> str:
        return f"{plain(self.size(unit))} ({self.percentage})"


class Series(NamedTuple):
    name: str
    colour: str = "accent"
    side: Literal["low", "middle", "high"] = "high"  # of a stack's centre line
    is_drawn: bool = True  # a grid has room for only a few, but its table has them all


class Row(NamedTuple):
    label: Link | str
    bars: Sequence[Bar]  # one for each series


class Chart(NamedTuple):
    """The one description of a chart. Vega-Lite and Office draw it, and `table` spells it out."""

    layout: Literal["bars", "stacks", "grid"]  # one series; end to end; or side by side
    heading: str  # what the rows are, such as "Topic"
    series: Sequence[Series]
    rows: Sequence[Row]
    unit: str
    whole: bool = False  # it is scaled to everyone, not to its longest bar

    @property
    def bars(self) -> list[Bar]:
        return [bar for row in self.rows for bar in row.bars]

    @property
    def has_intervals(self) -> bool:
        return any(bar.interval for bar in self.bars)

    @property
    def has_one_base(self) -> bool:
        return len({bar.out_of for bar in self.bars}) == 1

    @property
    def has_a_base_a_row(self) -> bool:
        return all(bar.out_of == row.bars[0].out_of for row in self.rows for bar in row.bars)

    def as_drawn(self) -> "Chart":
        drawn = [series.is_drawn for series in self.series]
        rows = [Row(label, list(compress(bars, drawn))) for label, bars in self.rows]
        return self._replace(series=list(compress(self.series, drawn)), rows=rows)

    @property
    def table(self) -> Table:
        """The same numbers, for a page with no script and for those who cannot see the chart."""
        head = [self.heading, *(series.name for series in self.series)]
        with_base = not self.has_a_base_a_row
        rows = [[label, *(_cell(bar, with_base) for bar in bars)] for label, bars in self.rows]
        if self.has_a_base_a_row and not self.has_one_base:
            head.append(say("Out of"))
            for cells, row in zip(rows, self.rows, strict=True):
                cells.append(number(row.bars[0].out_of))
        return Table(head, rows)


def bar_chart(heading: str, bars: Sequence[Bar], unit: str, *, whole: bool = False) -> Chart:
    rows = [Row(bar.label, [bar]) for bar in bars]
    return Chart("bars", heading, [Series(unit_heading(unit))], rows, unit, whole)


def _cell(bar: Bar, with_base: bool) -> Text:
    count = out_of(bar.number, bar.out_of) if with_base else number(bar.number)
    return [bar.link(count), f" ({bar.percentage})"]
