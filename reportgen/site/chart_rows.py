"""A chart's numbers to the rows that its kind in chart_kinds.py draws."""

from typing import Any, NamedTuple

from reportgen.report.charts import Bar, Chart
from reportgen.report.text import Text, plain
from reportgen.report.wording import counted, number, out_of, percent, translate_masks
from reportgen.site.addresses import address

Row = dict[str, Any]
BAR_STEP = 44  # pixels from one labelled bar to the next
GRID_STEP = 48
_BAR_ROOM = 0.54  # of a grid's column, beside the number


class Drawing(NamedTuple):
    kind: str
    rows: list[Row]
    height: int


def lay_out(chart: Chart) -> Drawing:
    layouts = {"bars": _bars, "stacks": _diverging, "grid": _grid}
    return layouts[chart.layout](chart.as_drawn())


def _bars(chart: Chart) -> Drawing:
    rows: list[Row] = []
    scale = 1 if chart.whole else 1 / (max(bar.reach for bar in chart.bars) or 1)
    has_one_base = chart.has_one_base
    for index, bar in enumerate(chart.bars):
        y = index * BAR_STEP + 10
        opens = _opens(f"{_words(bar.label)}\n{bar.describe(chart.unit)}", bar)
        value = out_of(bar.number, bar.out_of)
        if has_one_base:
            value = f"{number(bar.number)} ({percent(bar.number, bar.out_of)})"
        drawn = _bar_rows(bar, y + 19, 0, scale, opens)
        rows += [_label(y, bar.label) | opens, *drawn]
        rows.append({"part": "value", "y": y + 19, "at": drawn[0]["end"], "text": value, **opens})
    return Drawing("bars", rows, len(chart.rows) * BAR_STEP)


def _diverging(chart: Chart) -> Drawing:
    leftwards = [{"low": 1, "middle": 0.5, "high": 0}[series.side] for series in chart.series]
    starts = [
        -sum(part * bar.share for part, bar in zip(leftwards, bars, strict=True))
        for _, bars in chart.rows
    ]
    low, span = min(starts), max(starts) + 1 - min(starts)
    rows: list[Row] = []
    for index, ((label, bars), start) in enumerate(zip(chart.rows, starts, strict=True)):
        y = index * BAR_STEP + 10
        rows.append(_label(y, label))
        rows.append({"part": "centre", "at": round(-low / span, 4), "y": y + 8, "y2": y + 30})
        for bar in (bar for bar in bars if bar.number):
            end = start + bar.share
            rows.append(
                _rectangle(y + 19, (start - low) / span, (end - low) / span, bar.colour)
                | {"text": percent(bar.number, bar.out_of), "ink": f"var(--on-{bar.colour})"}
                | _opens(f"{_words(label)}\n{plain(bar.label)}: {bar.describe(chart.unit)}", bar)
            )
            start = end
    return Drawing("diverging", rows, len(chart.rows) * BAR_STEP)


def _grid(chart: Chart) -> Drawing:
    room = 1 / len(chart.series)
    scale = room * _BAR_ROOM / (max(bar.reach for bar in chart.bars) or 1)
    rows: list[Row] = []
    for column, (series, first) in enumerate(zip(chart.series, chart.rows[0].bars, strict=True)):
        head = {"part": "head", "at": column * room, "room": room, "column": column}
        rows.append(head | {"y": 8, "text": series.name, "weight": "bold"})
        rows.append(head | {"y": 25, "text": counted(first.out_of, chart.unit), "weight": "normal"})
    for index, row in enumerate(chart.rows):
        y, label = index * GRID_STEP + 54, _words(row.label)
        rows += [{"part": "rule", "y": y - 14}, _label(y, label)]
        for column, (series, bar) in enumerate(zip(chart.series, row.bars, strict=True)):
            opens = _opens(f"{label}\n{series.name}: {bar.describe(chart.unit)}", bar)
            text = percent(bar.number, bar.out_of)
            value = {"part": "value", "y": y + 18, "at": column * room, "text": text, **opens}
            cell = [value, *_bar_rows(bar, y + 18, column * room, scale, opens)]
            rows += [part | {"column": column} for part in cell]
    return Drawing("grid", rows, len(chart.rows) * GRID_STEP + 42)


def _bar_rows(bar: Bar, y: int, left: float, scale: float, opens: Row) -> list[Row]:
    """The bar, and its interval just below."""
    rows = [_rectangle(y, left, left + scale * bar.share, bar.colour) | opens]
    if interval := bar.interval:
        start, end = (round(left + scale * edge, 4) for edge in (interval.low, interval.high))
        rows.append({"part": "interval", "y": y, "start": start, "end": end})
    return rows


def _label(y: int, label: Text) -> Row:
    """templates/scripts/fitting.js wraps it within `room`, a share of the width."""
    return {"part": "label", "y": y, "text": _words(label), "room": 1}


def _rectangle(y: int, start: float, end: float, colour: str) -> Row:
    ends = {"start": round(start, 4), "end": round(end, 4)}
    return {"part": "bar", "y": y, "colour": f"var(--{colour})", **ends}


def _opens(tip: str, bar: Bar) -> Row:
    return {"tip": tip, "link": address(bar.opens)} if bar.opens and bar.number else {"tip": tip}


def _words(label: Text) -> str:
    return " ".join(translate_masks(plain(label)).split())
