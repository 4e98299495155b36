"""The charts of closed questions: a poll, a rating, and a grid of either."""

from collections.abc import Mapping, Sequence

from reportgen.language.en.forms.scales import halves
from reportgen.records.findings import Item, Scale
from reportgen.report.blocks import Figure
from reportgen.report.charts import Bar, Bars, Chart, Grid, Series, Stack, Stacks
from reportgen.report.content import sentences
from reportgen.report.content.figures import MOST_COLUMNS
from reportgen.report.outline import Scope
from reportgen.report.splits import Split
from reportgen.report.text import Link, counted
from reportgen.report.theme import SCALE_STEPS, topic_colour

_BAND_COLOURS = {"low": "scale-1", "middle": "scale-5", "high": "scale-9"}


def poll(scope: Scope) -> Figure | None:
    votes = scope.poll
    if not votes or not votes.people or not scope.question:
        return None
    if not (scale := scope.scale):
        title = sentences.most(votes.counts, "came first", "answer")
        bars = [Bar(option, n, votes.people, "accent") for option, n in votes.counts.items()]
        note = f"Out of {counted(votes.people, scope.unit)}."
        note += " More than one could be chosen." if scope.question.kind == "multi" else ""
        return Figure(title, note, Bars("Answer", bars, scope.unit))
    title = sentences.rating_split(scope.steps)
    if scale.net_promoter:
        title = f"the net promoter score is {sentences.score(scale.net_promoter)}"
    # With nothing to compare, each step can have its name beside it.
    chart: Chart = Bars("Answer", _stack("", _steps(scope), scope.steps).bars, scope.unit)
    if not scale.net_promoter:
        chart = rating_stacks(scope.splits[0]) or chart
    mean = "" if scale.mean is None else f" The mean was {scale.mean:.1f}."
    note = f"Out of {counted(scale.base, scope.unit)}.{mean} {sentences.beside_the_scale(scope)}"
    return Figure(title[0].upper() + title[1:], note.strip(), chart)


def rating_stacks(split: Split) -> Stacks | None:
    """Everyone, then each value. In bands, where the steps are many or one is withheld."""
    scope = split.scope
    rated = [value for value, scale in split.comparison.scales.items() if scale.base]
    if not scope.scale or len(rated) < 2:
        return None
    series, everyone = _steps(scope), scope.steps
    items = [Item("choice", step) for step in scope.steps]
    if scope.scale.net_promoter or not all(map(split.shares, items)):
        names = sentences.band_names(scope.scale)
        series = [Series(name, _BAND_COLOURS[band], band) for band, name in names.items()]
        everyone = {name: scope.in_band(band) for band, name in names.items()}
        items = [Item("rating", band) for band in names]
    stacks = [_stack("Everyone", series, everyone)]
    for value in rated:
        counts = {s.name: split.shares(i)[value].people for s, i in zip(series, items, strict=True)}
        stacks.append(_stack(split.by.label(value), series, counts))
    return Stacks(split.by.noun.capitalize(), series, stacks, scope.unit)


def grid(rows: Sequence[Scope]) -> Figure | None:
    """The rows of a grid as one chart, in the order in which they were asked."""
    rows = [row for row in rows if row.people and (row.scale or not row.rating)]
    if len(rows) < 2:
        return None
    first, unit = rows[0], rows[0].unit
    counts = [row.steps if row.rating else row.poll.counts for row in rows if row.poll]
    options = list(dict.fromkeys(option for its in counts for option in its))
    labels = [row.link._replace(text=row.row_label) for row in rows]
    note = f"Share of the {unit} who answered each row."
    if first.question and first.question.kind == "multi":
        lines = [
            [Bar(o, its.get(o, 0), r.people, "accent") for r, its in zip(rows, counts, strict=True)]
            for o in options
        ]
        drawn = range(min(len(rows), MOST_COLUMNS))
        note += " The table has every row." if len(rows) > MOST_COLUMNS else ""
        chart = Grid("Answer", [label.text for label in labels], lines, drawn, unit)
        return Figure("What was ticked in each row", note, chart)
    series = [Series(option, topic_colour(n), "high") for n, option in enumerate(options)]
    title = "What was chosen in each row"
    if first.scale:
        series, title = _steps(first), _highest(rows, first.scale)
        if any(map(sentences.beside_the_scale, rows)):
            note += " Answers that are not on the scale are left out."
    stacks = [_stack(label, series, its) for label, its in zip(labels, counts, strict=True)]
    return Figure(title, note, Stacks("Row", series, stacks, unit))


def _highest(rows: Sequence[Scope], scale: Scale) -> str:
    band = next(band for band in reversed(list(scale.bands)) if scale.bands[band])
    shares = {row.row_label: row.in_band(band) / row.scale.base for row in rows if row.scale}
    top = sentences.steps_named(scale.bands[band])
    return sentences.most(shares, f"had the largest share of {top}", "row")


def _steps(scope: Scope) -> list[Series]:
    if scope.scale and scope.scale.net_promoter:
        bands = scope.scale.bands.items()
        return [Series(step, _BAND_COLOURS[band], band) for band, steps in bands for step in steps]
    low, middle, high = halves(list(scope.steps))

    def shade(leaning: float) -> str:
        return f"scale-{round(SCALE_STEPS * (1 + leaning) / 2)}"

    return [
        *(Series(step, shade(n / len(low) - 1), "low") for n, step in enumerate(low)),
        *(Series(step, shade(0), "middle") for step in middle),
        *(Series(step, shade(n / len(high)), "high") for n, step in enumerate(high, 1)),
    ]


def _stack(label: Link | str, series: Sequence[Series], counts: Mapping[str, int]) -> Stack:
    base = sum(counts.values())
    return Stack(label, [Bar(s.name, counts.get(s.name, 0), base, s.colour) for s in series])
