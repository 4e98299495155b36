"""Each kind of chart, drawn once in Altair and later fed rows by name.

A row's `part` says which layer draws it. Colours are the theme's CSS variables, so one
specification serves every theme. Labels stand above bars, and the browser wraps them to fit.
"""

from typing import Any

import altair as alt

INK, MUTED, LINE, PAGE = "var(--ink)", "var(--muted)", "var(--line)", "var(--background)"
VALUE_ROOM = 92  # pixels to the right of the longest bar, for its number

_FILL = alt.Color("colour:N", scale=None)
_DOWN = alt.Y("y:Q", scale=None)  # in pixels
_ACROSS = alt.X("x:Q", scale=None)
_TEXT = alt.Text("text:N")


def _part(name: str) -> Any:
    return alt.Chart().transform_filter(alt.datum.part == name)


def _share(field: str) -> Any:
    """A position from 0 to 1 across the chart."""
    return alt.X(f"{field}:Q", scale=alt.Scale(domain=[0, 1]), axis=None, stack=None)


def _expr(code: str) -> Any:
    return alt.ExprRef(code)


def _labels() -> Any:
    marks = _part("label").mark_text(align="left", fontSize=14, color=INK)
    return marks.encode(x=alt.value(0), y=_DOWN, text=_TEXT)


def _bars(height: int, **style: Any) -> Any:
    marks = _part("bar").mark_bar(height=height, orient="horizontal", **style)
    return marks.encode(x=_share("start"), x2="end:Q", y=_DOWN, color=_FILL)


def _intervals(below: int, **style: Any) -> Any:
    marks = _part("interval").mark_rule(color=MUTED, opacity=0.75, yOffset=below, **style)
    return marks.encode(x=_share("start"), x2="end:Q", y=_DOWN)


def _values(**style: Any) -> Any:
    marks = _part("value").mark_text(color=MUTED, **style)
    return marks.encode(x=_share("at"), y=_DOWN, text=_TEXT)


def _outer_values() -> Any:
    """For bars that run either way."""
    return _values(align=_expr("datum.align"), dx=_expr("datum.align == 'left' ? 4 : -4"))


def _centre() -> Any:
    return (
        _part("centre")
        .mark_rule(color=MUTED, opacity=0.5)
        .encode(x=_share("at"), y=_DOWN, y2="y2:Q")
    )


def _placed_labels() -> list[Any]:
    """Labels that the browser has placed clear of each other, with a halo against the dots."""
    style = {"align": _expr("datum.align"), "fontSize": 13, "lineHeight": 15}
    halo = _part("label").mark_text(stroke=PAGE, strokeWidth=3, strokeJoin="round", **style)
    words = _part("label").mark_text(color=INK, **style)
    return [marks.encode(x=_ACROSS, y=_DOWN, text=_TEXT) for marks in (halo, words)]


def _lines() -> Any:
    marks = _part("line").mark_rule(color=MUTED, opacity=0.4)
    return marks.encode(x=_ACROSS, y=_DOWN, x2="x2:Q", y2="y2:Q")


def _dots() -> Any:
    marks = _part("dot").mark_point(filled=True, stroke=PAGE, strokeWidth=0.5)
    return marks.encode(
        x=_ACROSS,
        y=_DOWN,
        color=_FILL,
        shape=alt.Shape("shape:N", scale=None),
        size=alt.Size("size:Q", scale=None),
        opacity=alt.Opacity("opacity:Q", scale=None),
    )


def _corners() -> list[Any]:
    discs = _part("corner").mark_circle(size=480, opacity=1, stroke=PAGE, strokeWidth=2)
    numbers = _part("corner").mark_text(fontWeight="bold", dy=1)
    return [
        discs.encode(x=_ACROSS, y=_DOWN, color=_FILL),
        numbers.encode(x=_ACROSS, y=_DOWN, text=_TEXT, color=alt.Color("ink:N", scale=None)),
    ]


def _chart(*layers: Any, **padding: int) -> Any:
    sides = {"left": 0, "right": 0, "top": 0, "bottom": 0} | padding
    return alt.layer(*layers, data=alt.NamedData("rows")).properties(padding=sides)


def bars() -> Any:
    """Sizes, with an interval where there is one."""
    values = _values(align="left", dx=7, fontSize=13)
    ends = _part("interval").transform_fold(["start", "end"])
    ends = ends.mark_tick(color=MUTED, orient="vertical", size=5, yOffset=12)
    interval = _intervals(12) + ends.encode(x=_share("value"), y=_DOWN)
    return _chart(_labels(), _bars(16, cornerRadius=2), interval, values, right=VALUE_ROOM)


def diverging() -> Any:
    """Sentiment and ratings, either side of a centre line."""
    numbers = (
        _part("bar")
        .transform_filter("(datum.end - datum.start) * width > 30")
        .transform_calculate(middle="(datum.start + datum.end) / 2")
        .mark_text(dy=1)
        .encode(x=_share("middle"), y=_DOWN, text=_TEXT, color=alt.Color("ink:N", scale=None))
    )
    track = _part("centre").mark_rule(color="var(--surface)", strokeWidth=16)
    track = track.transform_calculate(level="(datum.y + datum.y2) / 2")
    bars = _bars(17, stroke=PAGE, strokeWidth=1)
    return _chart(track.encode(y=alt.Y("level:Q", scale=None)), _centre(), _labels(), bars, numbers)


def scores() -> Any:
    """The sentiment around a search, from -1 to 1."""
    return _chart(_centre(), _labels(), _bars(14), _outer_values())


def grid() -> Any:
    """Topics or options down, groups across, each cell a bar with its interval."""
    heads = _part("head").mark_text(
        align="left",
        color=INK,
        fontSize=13,
        fontWeight=_expr("datum.weight"),
    )
    rules = _part("rule").mark_rule(color=LINE).encode(y=_DOWN)
    return _chart(
        rules,
        heads.encode(x=_share("at"), y=_DOWN, text=_TEXT),
        _labels(),
        _values(align="right", dx=30),
        _bars(12, cornerRadius=2, xOffset=35, x2Offset=35),
        _intervals(9, xOffset=35, x2Offset=35),
    )


def topic_map() -> Any:
    """A dot a response, between the topics (Figure 4 of Malcolm and Buntine)."""
    return _chart(_lines(), _dots(), *_corners(), *_placed_labels())


def parallel() -> Any:
    """A line a response, across one axis a topic."""
    paths = _part("path").mark_line(strokeWidth=1.25, opacity=0.35)
    paths = paths.encode(x=_ACROSS, y=_DOWN, detail="response:N", color=_FILL)
    return _chart(_lines(), paths, *_corners(), *_placed_labels())


def usage() -> Any:
    """Who uses a term more, against the sentiment around it (Figures 5 and 6, centre)."""
    notes = _part("note").mark_text(color=MUTED, align=_expr("datum.align"))
    return _chart(
        _lines(), notes.encode(x=_ACROSS, y=_DOWN, text=_TEXT), _dots(), *_placed_labels()
    )


def butterfly() -> Any:
    """How often two groups use each term (Figures 5 and 6, sides)."""
    terms = _part("label").mark_text(color=INK, fontSize=13)
    heads = _part("head").mark_text(
        color=INK,
        fontWeight="bold",
        fontSize=13,
        align=_expr("datum.align"),
    )
    return _chart(
        *(marks.encode(x=_share("at"), y=_DOWN, text=_TEXT) for marks in (terms, heads)),
        _bars(14, cornerRadius=2),
        _outer_values(),
    )


def styled(chart: Any) -> Any:
    """Any Altair chart, in the theme's colours and font."""
    text = {"labelColor": MUTED, "titleColor": INK, "labelFontSize": 12}
    return chart.configure(
        font="var(--font-text)",
        background="transparent",
        aria=False,  # each chart has a table for screen readers
        view={"stroke": None},
        mark={"color": "var(--accent)"},
        text={"fontSize": 12, "color": INK, "lineBreak": "\n", "lineHeight": 17},
        axis={"gridColor": LINE, "domain": False, "ticks": False, "labelPadding": 6, **text},
        legend=text,
        range={"category": [f"var(--topic-{place})" for place in range(1, 11)]},
    )


def specifications() -> dict[str, dict[str, Any]]:
    """Vega-Lite for every kind of chart, by name."""
    kinds = (bars, diverging, scores, grid, topic_map, parallel, usage, butterfly)
    size = {"width": 600, "height": 300, "autosize": "none"}  # the size is set when it is drawn
    return {kind.__name__: styled(kind().properties(**size)).to_dict() for kind in kinds}
