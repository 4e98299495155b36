"""Numbers to the rows that a kind of chart draws, with the table that says the same."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from reportgen.records.findings import Share
from reportgen.site.inline import Link, Text, counted, percent

Row = dict[str, Any]
BAR_STEP = 44  # pixels from one labelled bar to the next
GRID_STEP = 48
GRID_COLUMN = 84  # the least width of a group's column


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Text]]


class Drawing(NamedTuple):
    kind: str  # a function of charts.py
    rows: list[Row]
    height: int
    table: Table
    legend: Sequence[tuple[str, str]] = ()  # label, theme colour
    least_width: int = 0


class Bar(NamedTuple):
    label: Link | str
    number: int
    out_of: int
    colour: str
    href: str | None = None
    share: Share | None = None  # gives the interval

    def cell(self) -> Text:
        text = f"{self.number:,} of {self.out_of:,}"
        return Link(text, self.href, "count") if self.href and self.number else text

    def describe(self, unit: str) -> str:
        size = f"{self.number:,} of {counted(self.out_of, unit)}"
        likely = f", likely range {_range(self.share)}" if self.share else ""
        return f"{size} ({percent(self.number, self.out_of)}{likely})"

    def reach(self) -> float:
        return self.share.high if self.share else self.number / (self.out_of or 1)


class Stack(NamedTuple):
    label: Link | str
    counts: Mapping[str, int]
    hrefs: Mapping[str, str]


def bars(heading: str, items: Sequence[Bar], unit: str, whole: bool = False) -> Drawing:
    """The longest bar fills the width, unless `whole` makes the width stand for everyone."""
    longest = 1 if whole else max(bar.reach() for bar in items) or 1
    same_base = len({bar.out_of for bar in items}) == 1
    rows: list[Row] = []
    for index, bar in enumerate(items):
        y = index * BAR_STEP + 10
        opens = _opens(f"{_words(bar.label)}\n{bar.describe(unit)}", bar)
        share = percent(bar.number, bar.out_of)
        text = f"{bar.number:,} ({share})" if same_base else f"{bar.number:,} of {bar.out_of:,}"
        rows.append({"part": "label", "y": y, "text": _words(bar.label), **opens})
        drawn = _bar_rows(bar, y + 19, 0, 1 / longest, opens)
        rows += [
            *drawn,
            {"part": "value", "y": y + 19, "at": drawn[0]["end"], "text": text, **opens},
        ]
    ranged = any(bar.share for bar in items)
    head = [heading, unit.capitalize(), "Share", "Likely range"][: 3 + ranged]
    cells = [
        [bar.label, bar.cell(), percent(bar.number, bar.out_of), _range(bar.share)][: len(head)]
        for bar in items
    ]
    return Drawing("bars", rows, len(items) * BAR_STEP, Table(head, cells))


def diverging(
    heading: str, stacks: Sequence[Stack], legend: Mapping[str, tuple[str, str]], unit: str
) -> Drawing:
    """`legend` maps each key of the counts, left to right, to its label and colour."""
    keys = list(legend)
    middle = [key for key in keys if legend[key][1] in ("mixed", "neutral", "scale-5")]
    left = keys[: keys.index(middle[0])] if middle else keys[: len(keys) // 2]
    totals = [sum(stack.counts.values()) or 1 for stack in stacks]
    starts = [
        -(sum(s.counts.get(k, 0) for k in left) + sum(s.counts.get(k, 0) for k in middle) / 2) / n
        for s, n in zip(stacks, totals, strict=True)
    ]
    low, span = min(starts), max(starts) + 1 - min(starts)
    rows: list[Row] = []
    cells: list[list[Text]] = []
    for index, (stack, total, start) in enumerate(zip(stacks, totals, starts, strict=True)):
        y = index * BAR_STEP + 10
        rows.append({"part": "label", "y": y, "text": _words(stack.label)})
        rows.append({"part": "centre", "at": round(-low / span, 4), "y": y + 8, "y2": y + 30})
        cells.append([stack.label])
        for key, (name, colour) in legend.items():
            bar = Bar(name, stack.counts.get(key, 0), total, colour, stack.hrefs.get(key))
            cells[-1].append(bar.cell())
            if bar.number:
                end = start + bar.number / total
                rows.append(
                    _rectangle(y + 19, (start - low) / span, (end - low) / span, colour)
                    | {"text": percent(bar.number, total), "ink": f"var(--on-{colour})"}
                    | _opens(f"{_words(stack.label)}\n{name}: {bar.describe(unit)}", bar)
                )
                start = end
    table = Table([heading, *(name for name, _ in legend.values())], cells)
    return Drawing("diverging", rows, len(stacks) * BAR_STEP, table, list(legend.values()))


def grid(
    heading: str, groups: Sequence[str], lines: Sequence[Sequence[Bar]], drawn: list[int], unit: str
) -> Drawing:
    """Each line has a bar for every group. The chart shows the groups at the places in `drawn`."""
    room = 1 / len(drawn)
    scale = room * 0.54 / (max(line[place].reach() for line in lines for place in drawn) or 1)
    rows: list[Row] = []
    for column, place in enumerate(drawn):
        head = {"part": "head", "at": column * room, "room": room, "tip": groups[place]}
        rows.append(head | {"y": 8, "text": groups[place], "weight": "bold"})
        base = counted(lines[0][place].out_of, unit)
        rows.append(head | {"y": 25, "text": base, "weight": "normal"})
    for index, line in enumerate(lines):
        y, label = index * GRID_STEP + 54, _words(line[0].label)
        rows += [{"part": "rule", "y": y - 14}, {"part": "label", "y": y, "text": label}]
        for column, place in enumerate(drawn):
            bar = line[place]
            opens = _opens(f"{label}\n{groups[place]}: {bar.describe(unit)}", bar)
            text = percent(bar.number, bar.out_of)
            rows.append({"part": "value", "y": y + 18, "at": column * room, "text": text, **opens})
            rows += _bar_rows(bar, y + 18, column * room, scale, opens)
    cells = [
        [line[0].label, *([b.cell(), f" ({_range(b.share)})" if b.share else ""] for b in line)]
        for line in lines
    ]
    height = len(lines) * GRID_STEP + 42
    return Drawing(
        "grid", rows, height, Table([heading, *groups], cells), (), GRID_COLUMN * len(drawn)
    )


def columns(counts: Sequence[tuple[str, int]]) -> Drawing:
    width = 1 / len(counts)
    rows: list[Row] = [
        {
            "part": "bar",
            "start": round((index + 0.08) * width, 4),
            "end": round((index + 0.92) * width, 4),
            "count": count,
            "tip": f"{time}\n{counted(count, 'responses')}",
        }
        for index, (time, count) in enumerate(counts)
    ]
    rows.append({"part": "time", "at": 0, "text": counts[0][0], "align": "left"})
    rows.append({"part": "time", "at": 1, "text": counts[-1][0], "align": "right"})
    cells = [[time, f"{count:,}"] for time, count in counts if count]
    return Drawing("columns", rows, 150, Table(["From", "Responses"], cells))


def _bar_rows(bar: Bar, y: int, left: float, scale: float, opens: Row) -> list[Row]:
    """The bar, and its interval just below."""
    rows = [_rectangle(y, left, left + scale * bar.number / (bar.out_of or 1), bar.colour) | opens]
    if bar.share:
        start, end = (round(left + scale * edge, 4) for edge in (bar.share.low, bar.share.high))
        rows.append({"part": "interval", "y": y, "start": start, "end": end})
    return rows


def _rectangle(y: int, start: float, end: float, colour: str) -> Row:
    ends = {"start": round(start, 4), "end": round(end, 4)}
    return {"part": "bar", "y": y, "colour": f"var(--{colour})", **ends}


def _opens(tip: str, bar: Bar) -> Row:
    return {"tip": tip, "link": bar.href} if bar.href and bar.number else {"tip": tip}


def _words(label: Link | str) -> str:
    return " ".join((label if isinstance(label, str) else label.text).split())


def _range(share: Share | None) -> str:
    return f"{share.low:.0%} to {share.high:.0%}" if share else ""
