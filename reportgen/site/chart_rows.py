"""A chart's numbers to the rows that its kind in chart_kinds.py draws."""

from typing import Any, NamedTuple

from reportgen.report.charts import Bar, Bars, Chart, Grid, Stacks
from reportgen.report.text import Text, plain
from reportgen.report.wording import counted, percent, translate_masks
from reportgen.site.addresses import address

Row = dict[str, Any]
BAR_STEP = 44  # pixels from one labelled bar to the next
GRID_STEP = 48


class Drawing(NamedTuple):
    kind: str
    rows: list[Row]
    height: int


def lay_out(chart: Chart) -> Drawing:
    match chart:
        case Bars():
            return _bars(chart)
        case Stacks():
            return _diverging(chart)
        case Grid():
            return _grid(chart)


def _bars(chart: Bars) -> Drawing:
    rows: list[Row] = []
    scale = 1 / chart.full_width
    for index, (bar, value) in enumerate(zip(chart.bars, chart.values, strict=True)):
        y = index * BAR_STEP + 10
        opens = _opens(f"{_words(bar.label)}\n{bar.describe(chart.unit)}", bar)
        rows.append(_label(y, bar.label) | opens)
        drawn = _bar_rows(bar, y + 19, 0, scale, opens)
        rows += drawn
        rows.append({"part": "value", "y": y + 19, "at": drawn[0]["end"], "text": value, **opens})
    return Drawing("bars", rows, len(chart.bars) * BAR_STEP)


def _diverging(chart: Stacks) -> Drawing:
    leftwards = [{"low": 1, "middle": 0.5, "high": 0}[series.side] for series in chart.series]
    starts = [
        -sum(part * bar.number for part, bar in zip(leftwards, bars, strict=True))
        / (bars[0].out_of or 1)
        for _, bars in chart.stacks
    ]
    low, span = min(starts), max(starts) + 1 - min(starts)
    rows: list[Row] = []
    for index, ((label, bars), start) in enumerate(zip(chart.stacks, starts, strict=True)):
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
    return Drawing("diverging", rows, len(chart.stacks) * BAR_STEP)


def _grid(chart: Grid) -> Drawing:
    _, groups, lines, drawn, unit = chart
    room = 1 / len(drawn)
    scale = room * 0.54 / (max(line[place].reach for line in lines for place in drawn) or 1)
    rows: list[Row] = []
    for column, place in enumerate(drawn):
        head = {"part": "head", "at": column * room, "room": room, "column": column}
        rows.append(head | {"y": 8, "text": groups[place], "weight": "bold"})
        base = counted(lines[0][place].out_of, unit)
        rows.append(head | {"y": 25, "text": base, "weight": "normal"})
    for index, line in enumerate(lines):
        y, label = index * GRID_STEP + 54, _words(line[0].label)
        rows += [{"part": "rule", "y": y - 14}, _label(y, label)]
        for column, place in enumerate(drawn):
            bar = line[place]
            opens = _opens(f"{label}\n{groups[place]}: {bar.describe(unit)}", bar)
            text = percent(bar.number, bar.out_of)
            value = {"part": "value", "y": y + 18, "at": column * room, "text": text, **opens}
            cell = [value, *_bar_rows(bar, y + 18, column * room, scale, opens)]
            rows += [row | {"column": column} for row in cell]
    return Drawing("grid", rows, len(lines) * GRID_STEP + 42)


def _bar_rows(bar: Bar, y: int, left: float, scale: float, opens: Row) -> list[Row]:
    """The bar, and its interval just below."""
    rows = [_rectangle(y, left, left + scale * bar.number / (bar.out_of or 1), bar.colour) | opens]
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
