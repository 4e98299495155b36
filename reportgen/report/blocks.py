"""The pieces that a report is made of. Each medium knows how to draw every one."""

from collections.abc import Sequence
from typing import NamedTuple

from reportgen.report.charts import Chart
from reportgen.report.text import Filter, Text


class Excerpt(NamedTuple):
    """A quotation, cut to length around the point that matters."""

    before: str
    point: str  # to highlight; empty where the whole response is the point
    after: str
    cut: bool
    source: str  # the author's group, or why there is none
    opens: Filter


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Text]]


class Figure(NamedTuple):
    title: str  # states the finding
    note: str
    chart: Chart

    @property
    def table(self) -> Table:
        """The same numbers, for those who cannot see the chart."""
        return Table(*self.chart.cells())
