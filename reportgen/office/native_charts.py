"""A chart as Office's own, with its numbers in a workbook behind it, for Word and PowerPoint."""

from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple

import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_TICK_MARK
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from reportgen.office.look import Look
from reportgen.office.runs import clean
from reportgen.report.charts import Chart, Row
from reportgen.report.text import plain
from reportgen.report.theme import topic_colour
from reportgen.report.wording import bracketed, counted, say

LABEL_SHARE = 0.45  # of the width, at most
LETTER = 0.53  # the usual width of one, for its size
_SPACES = nsdecls("c", "a")


class Column(NamedTuple):
    name: str
    values: Sequence[float]
    colours: Sequence[str]  # one for each value


class NativeChart(CategoryChartData):
    """The chart's data as python-pptx takes it, and how to dress what is made of that."""

    def __init__(self, chart: Chart, look: Look) -> None:
        self._chart, self._look = chart, look
        drawn = chart.as_drawn()
        self._labels, self._columns = _labels(drawn), _columns(drawn)
        super().__init__("#,##0" if _is_of_counts(drawn) else "0%")
        self.categories = self._labels
        for column in self._columns:
            self.add_series(column.name, column.values)
        self._stacked = chart.layout == "stacks"
        self.kind = XL_CHART_TYPE.BAR_STACKED_100 if self._stacked else XL_CHART_TYPE.BAR_CLUSTERED

    @property
    def xlsx_blob(self) -> bytes:
        """python-pptx's own would hold the time, and take a label such as "=1+1" for a formula."""
        stream = BytesIO()
        with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
            book.set_properties({"created": datetime(2000, 1, 1)})
            sheet, style = book.add_worksheet(), book.add_format({"num_format": self.number_format})
            sheet.set_column(0, 0, 40)
            for row, label in enumerate(self._labels, 1):
                sheet.write_string(row, 0, label)
            for place, column in enumerate(self._columns, 1):
                sheet.write_string(0, place, column.name)
                sheet.write_column(1, place, column.values, style)
        return stream.getvalue()

    def description(self) -> str:
        """Alternative text, which gives every number."""
        head, rows = self._chart.table
        lines = (
            f"{plain(label)}: "
            + ", ".join(f"{name} {plain(cell)}" for name, cell in zip(head[1:], cells, strict=True))
            for label, *cells in rows
        )
        return clean(say("Bar chart. {numbers}.", numbers=". ".join(lines)))

    def height(self, width: float, size: float) -> float:
        """What it needs, in points, for its labels to be read at `size`."""
        lines = -(-self._longest(size) // (LABEL_SHARE * width))
        bars = 1 if self._stacked else len(self._columns)
        row = size * max(1.2 * lines + 0.2, 0.7 + 1.4 * bars)
        return len(self._labels) * row + self._legend_height(width, size) + size

    def dress(self, drawn: Any, width: float, height: float, size: float) -> None:
        drawn.has_title, drawn.font.size = False, Pt(size)
        drawn.has_legend = len(self._columns) > 1
        if drawn.has_legend:
            drawn.legend.position, drawn.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
        across, down = drawn.value_axis, drawn.category_axis
        across.visible, across.has_major_gridlines, across.minimum_scale = False, False, 0
        if self._chart.whole:
            across.maximum_scale = 1.12  # everyone, and room for the number
        down.reverse_order, down.major_tick_mark = True, XL_TICK_MARK.NONE
        down.format.line.color.rgb = self._colour("line")
        every_label = parse_xml(f'<c:tickLblSkip {_SPACES} val="1"/>')
        down._element.xpath("c:lblOffset")[0].addnext(every_label)
        plot = drawn.plots[0]
        plot.gap_width, plot.vary_by_categories = 45, False
        for series, column in zip(plot.series, self._columns, strict=True):
            self._dress_series(series, column, size)
        self._frame(drawn._chartSpace, width, height, size)

    def _dress_series(self, series: Any, column: Column, size: float) -> None:
        self._fill(series, column.colours[0])
        for place, colour in enumerate(column.colours):
            if colour != column.colours[0]:
                self._fill(series.points[place], colour)
        labels = series.data_labels
        labels.show_value, labels.font.size = True, Pt(size)
        labels._element.xpath("c:txPr/a:bodyPr")[0].set("wrap", "none")
        labels.number_format = '[<0.06]"";0%' if self._stacked else self.number_format
        if self._stacked:
            labels.font.color.rgb = self._colour(f"on-{column.colours[0]}")
        else:
            labels.position = XL_LABEL_POSITION.OUTSIDE_END

    def _frame(self, space: Any, width: float, height: float, size: float) -> None:
        """No border or background, and a set share of the width for the labels."""
        left = min(LABEL_SHARE, self._longest(size) / width) + 1.5 * size / width
        top = (self._legend_height(width, size) + size / 2) / height
        box = {"x": left, "y": top, "w": 0.98 - left, "h": 1 - top - size / 2 / height}
        edges = "".join(f'<c:{name} val="{value:.4f}"/>' for name, value in box.items())
        layout = (
            f'<c:layout {_SPACES}><c:manualLayout><c:layoutTarget val="inner"/>'
            f'<c:xMode val="edge"/><c:yMode val="edge"/>{edges}</c:manualLayout></c:layout>'
        )
        for old in space.xpath("c:chart/c:plotArea/c:layout | c:roundedCorners"):
            old.getparent().remove(old)
        space.chart.plotArea.insert(0, parse_xml(layout))
        square = parse_xml(f'<c:roundedCorners {_SPACES} val="0"/>')
        space.insert(len(space.xpath("c:date1904")), square)
        bare = f"<c:spPr {_SPACES}><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
        space.chart.addnext(parse_xml(bare))

    def _longest(self, size: float) -> float:
        return LETTER * size * max(map(len, self._labels))

    def _legend_height(self, width: float, size: float) -> float:
        if len(self._columns) < 2:
            return 0
        entry = LETTER * size * (4 + max(len(column.name) for column in self._columns))
        lines = -(-len(self._columns) // max(1, width // entry))
        return size * (1 + 1.5 * lines)

    def _fill(self, mark: Any, colour: str) -> None:
        mark.format.fill.solid()
        mark.format.fill.fore_color.rgb = self._colour(colour)

    def _colour(self, name: str) -> RGBColor:
        return RGBColor(*bytes.fromhex(self._look.colours[name]))


def _labels(chart: Chart) -> list[str]:
    """Down the side. Each gives its row's base, unless the chart's note has the only one."""

    def label(row: Row) -> str:
        first = row.bars[0]
        if _is_of_counts(chart) or not chart.has_a_base_a_row:
            return plain(row.label)
        size = first.size(chart.unit) if len(row.bars) == 1 else counted(first.out_of, chart.unit)
        return plain(bracketed(row.label, size))

    return [clean(label(row)) for row in chart.rows]


def _columns(chart: Chart) -> list[Column]:
    if chart.layout == "bars":
        values = [bar.number if _is_of_counts(chart) else bar.share for bar in chart.bars]
        name = chart.series[0].name if _is_of_counts(chart) else say("Share")
        return [Column(name, values, [bar.colour for bar in chart.bars])]
    colours = [series.colour for series in chart.series]
    if chart.layout == "grid" and len(set(colours)) < len(colours):  # the legend tells them apart
        colours = [topic_colour(place) for place in range(len(colours))]
    return [
        Column(clean(series.name), [row.bars[place].share for row in chart.rows], [colours[place]])
        for place, series in enumerate(chart.series)
    ]


def _is_of_counts(chart: Chart) -> bool:
    """Any other chart is of shares."""
    return chart.layout == "bars" and chart.has_one_base and not chart.whole
