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
from reportgen.report.charts import Bars, Chart, Grid, Stacks
from reportgen.report.text import plain
from reportgen.report.theme import topic_colour
from reportgen.report.wording import counted, say, unit_heading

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
        self._labels, self._columns, number_format = _numbers(chart)
        super().__init__(number_format)
        self.categories = self._labels
        for column in self._columns:
            self.add_series(column.name, column.values)
        self._stacked = isinstance(chart, Stacks)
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
        head, rows = self._chart.cells()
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
        if isinstance(self._chart, Bars) and self._chart.whole and self.number_format == "0%":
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


def _numbers(chart: Chart) -> tuple[list[str], list[Column], str]:
    """The labels down the side, the series, and the format of their values."""
    match chart:
        case Bars(bars=bars) if len({bar.out_of for bar in bars}) == 1 and not chart.whole:
            labels = [plain(bar.label) for bar in bars]
            counts = [bar.number for bar in bars]
            columns = [Column(unit_heading(chart.unit), counts, [bar.colour for bar in bars])]
            return list(map(clean, labels)), columns, "#,##0"
        case Bars(bars=bars):
            labels = [f"{plain(bar.label)} ({plain(bar.size(chart.unit))})" for bar in bars]
            columns = [
                Column(say("Share"), [bar.share for bar in bars], [bar.colour for bar in bars])
            ]
        case Stacks(stacks=stacks):
            labels = [f"{plain(s.label)} ({counted(s.bars[0].out_of, chart.unit)})" for s in stacks]
            columns = [
                Column(clean(name), [s.bars[place].share for s in stacks], [colour])
                for place, (name, colour, _) in enumerate(chart.series)
            ]
        case Grid(_, groups, lines, drawn):
            labels = [f"{groups[g]} ({counted(lines[0][g].out_of, chart.unit)})" for g in drawn]
            colours = [line[0].colour for line in lines]
            if len(set(colours)) < len(lines):
                colours = [topic_colour(n) for n in range(len(lines))]
            columns = [
                Column(clean(plain(line[0].label)), [line[g].share for g in drawn], [colour])
                for line, colour in zip(lines, colours, strict=True)
            ]
    return list(map(clean, labels)), columns, "0%"
