"""What a figure shows: numbers and their colours, with nothing about where they are drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from reportgen.records.findings import Share
from reportgen.report.text import Filter, Link, Text, plain
from reportgen.report.wording import number, out_of, percent, say, unit_heading

Cells: TypeAlias = tuple[list[str], list[list[Text]]]  # a table's head and rows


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
    def likely(self) -> str:
        if not self.interval:
            return ""
        return say(
            "{low} to {high}", low=percent(self.interval.low), high=percent(self.interval.high)
        )

    def cell(self, wording: str = "") -> Text:
        text = wording or out_of(self.number, self.out_of)
        return Link(text, self.opens) if self.opens and self.number else text

    def size(self, unit: str) -> Text:
        """41 of 120 people."""
        return self.cell(out_of(self.number, self.out_of, unit))

    def describe(self, unit: str) -> str:
        share = percent(self.number, self.out_of)
        if self.interval:
            share = say("{share}, likely range {range}", share=share, range=self.likely)
        return f"{plain(self.size(unit))} ({share})"


class Bars(NamedTuple):
    heading: str  # what the bars are, such as "Topic"
    bars: Sequence[Bar]
    unit: str
    whole: bool = False  # a chart with no track is scaled to everyone, not to its longest bar

    @property
    def full_width(self) -> float:
        return 1 if self.whole else max(bar.reach for bar in self.bars) or 1

    @property
    def values(self) -> list[str]:
        """What to write beside each bar."""
        if len({bar.out_of for bar in self.bars}) == 1:
            return [
                f"{number(bar.number)} ({percent(bar.number, bar.out_of)})" for bar in self.bars
            ]
        return [out_of(bar.number, bar.out_of) for bar in self.bars]

    @property
    def ranged(self) -> bool:
        return any(bar.interval for bar in self.bars)

    def cells(self) -> Cells:
        head = [self.heading, unit_heading(self.unit), say("Share")]
        head += [say("Likely range")] if self.ranged else []
        return head, [
            [bar.label, bar.cell(), percent(bar.number, bar.out_of), bar.likely][: len(head)]
            for bar in self.bars
        ]


class Series(NamedTuple):
    name: str
    colour: str
    side: Literal["low", "middle", "high"]  # of the centre line


class Stack(NamedTuple):
    label: Link | str
    bars: Sequence[Bar]  # one for each series


class Stacks(NamedTuple):
    """Ratings or tones: each row is divided between the series."""

    heading: str
    series: Sequence[Series]
    stacks: Sequence[Stack]
    unit: str

    def cells(self) -> Cells:
        head = [self.heading, *(series.name for series in self.series)]
        return head, [[stack.label, *(bar.cell() for bar in stack.bars)] for stack in self.stacks]


class Grid(NamedTuple):
    """Topics or options down, and groups across."""

    heading: str
    groups: Sequence[str]
    lines: Sequence[Sequence[Bar]]  # each has a bar for every group
    drawn: Sequence[int]  # the places of the groups that the chart has room for
    unit: str

    @property
    def ranged(self) -> bool:
        return any(bar.interval for line in self.lines for bar in line)

    def cells(self) -> Cells:
        return [self.heading, *self.groups], [
            [line[0].label, *([b.cell(), f" ({b.likely})" if b.interval else ""] for b in line)]
            for line in self.lines
        ]


Chart: TypeAlias = Bars | Stacks | Grid


class Sides(NamedTuple):
    """Against, unclear and for, a row for everyone and for each group."""

    series: Sequence[Series]  # with no "unclear" where one person can be on both sides
    rows: Sequence[Stack]
    unit: str

    @property
    def chart(self) -> Chart:
        """Bars can be stacked only if they divide people between them."""
        if len(self.series) > 2:
            return Stacks(say("Group"), self.series, self.rows, self.unit)
        lines = [[row.bars[place] for row in self.rows] for place in (1, 0)]
        groups = [plain(row.label) for row in self.rows]
        return Grid(say("Side"), groups, lines, range(len(groups)), self.unit)
