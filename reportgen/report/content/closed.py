"""Closed questions, as messages and as charts: a poll, a ranking, a rating, and a grid."""

from collections import Counter
from collections.abc import Mapping, Sequence

from reportgen.records.findings import Band, Item, Scale
from reportgen.report.blocks import Figure, Finding
from reportgen.report.charts import Bar, Chart, Row, Series, bar_chart
from reportgen.report.content import sentences
from reportgen.report.content.figures import MOST_COLUMNS
from reportgen.report.scope import Scope
from reportgen.report.splits import Split, by_groups
from reportgen.report.text import Link, Strong, Text, plain
from reportgen.report.theme import SCALE_STEPS, topic_colour
from reportgen.report.wording import (
    counted,
    decimal,
    joined,
    percent,
    quoted,
    say,
    spaced,
    translate_label,
)

_BAND_COLOURS = {"low": "scale-1", "middle": "scale-5", "high": "scale-9"}
_CLOSE = 0.05  # a lead of a smaller share than this is no message


def finding(scope: Scope) -> Finding:
    """Of a closed question, or of the whole grid that it is the first row of."""
    if scope.question and (figure := grid(scope.grid)):
        asked = scope.link._replace(text=scope.question.grid)
        return Finding(f"answer/{scope.id}", [Strong(f"{figure.title}.")], asked, (), figure)
    title = sentences.headline(scope)
    if scope.people:
        title = [Strong(message(scope)), " ", title]
    return Finding(f"answer/{scope.id}", title, scope.link, (), poll(scope))


def message(scope: Scope) -> str:
    """What the answers come to, with no figure."""
    assert scope.poll
    if scope.scale and sentences.has_ends(scope):
        return _rating_message(scope, scope.scale)
    if ranks := scope.poll.mean_ranks:
        best = sentences.leaders({option: -rank for option, rank in ranks.items()})
        return say("On average, people ranked {options} highest.", options=_names(best))
    first, *close = _front_runners(scope.poll.counts, scope.people)
    if len(close) > 1:
        return say("No one answer led.")
    if close:
        return say("{options} were chosen about equally.", options=_names([first, *close]))
    if 2 * scope.poll.counts[first] > scope.people:
        return say("Most chose {answer}.", answer=quoted(first))
    return say("{answer} came first, without a majority.", answer=quoted(first))


def _front_runners(counts: Mapping[str, int], people: int) -> list[str]:
    """The commonest answer, then any that are close behind it."""
    (first, most), *rest = Counter(counts).most_common()
    return [first, *(option for option, count in rest if most - count < _CLOSE * people)]


def gist(scope: Scope) -> Text:
    """For a summary: the figures, after the message only where they would not make it plain."""
    if figure := grid(scope.grid):
        return f"{figure.title}."
    assert scope.poll
    scale = scope.scale
    if scale and scale.net_promoter:
        return spaced(sentences.promoters(scope, scale), sentences.net_promoter(scale.net_promoter))
    adds = scope.poll.mean_ranks or scope.comparison.divided or (scale and scale.mean is not None)
    return spaced(message(scope) if adds else "", sentences.headline(scope))


def _rating_message(scope: Scope, scale: Scale) -> str:
    shares = {band: scope.in_band(band) / scale.base for band in scale.bands}
    lead = shares["high"] - shares["low"]
    if scale.net_promoter:
        if scale.net_promoter.low > 0:
            return say("Promoters outnumber detractors.")
        if scale.net_promoter.high < 0:
            return say("Detractors outnumber promoters.")
        return say("Neither promoters nor detractors clearly lead.")
    if scope.comparison.divided:
        return say("Opinion runs strongly both ways.")
    largest = max(shares, key=shares.__getitem__)
    if largest == "middle" and shares["middle"] <= 0.5 and abs(lead) > shares["middle"] / 2:
        largest = "high" if lead > 0 else "low"  # one end is nearly as full, and the other is not
    if largest == "middle" and shares["middle"] <= 0.5:
        return say("The answers gather in the middle of the scale.")
    if largest != "middle" and abs(lead) < _CLOSE:
        return say("The answers lean neither way.")
    if all(map(str.isdecimal, scope.steps)):
        leanings = {
            "low": say("The answers lean to the low end of the scale."),
            "middle": say("The answers gather in the middle of the scale."),
            "high": say("The answers lean to the high end of the scale."),
        }
        return leanings[largest]
    steps = [step for step in scale.bands[largest] if scope.steps[step]]
    majority = [step for step in steps if 2 * scope.steps[step] > scale.base]
    chosen = sentences.steps_named(majority or steps)
    if shares[largest] > 0.5:
        return say("Most chose {answer}.", answer=chosen)
    return say("The answers lean towards {answer}.", answer=chosen)


def _names(options: Sequence[str]) -> str:
    return plain(joined([quoted(option) for option in options]))


def poll(scope: Scope) -> Figure | None:
    votes = scope.poll
    if not votes or not votes.people or not scope.question:
        return None
    title, scale = message(scope).removesuffix("."), scope.scale
    notes: list[Text] = [
        say("Out of {base}.", base=counted(scale.base if scale else votes.people, scope.unit))
    ]
    if scale:
        notes += [sentences.net_promoter(scale.net_promoter)] if scale.net_promoter else []
        notes += [sentences.mean(scope), sentences.beside_the_scale(scope)]
        return Figure(title, plain(spaced(*notes)), _rating_chart(scope, scale))
    labels = {option: translate_label(option) for option in votes.counts}
    if ranks := votes.mean_ranks:
        labels = {
            option: say(
                "{option} (mean place {place})", option=option, place=decimal(ranks[option])
            )
            for option in sorted(ranks, key=ranks.__getitem__)
        }
        notes.append(say("The bars count first choices, in order of mean place."))
    if scope.question.kind == "multi":
        notes.append(say("More than one could be chosen."))
    bars = [Bar(label, votes.counts[o], votes.people, "accent") for o, label in labels.items()]
    return Figure(title, plain(spaced(*notes)), bar_chart(say("Answer"), bars, scope.unit))


def _rating_chart(scope: Scope, scale: Scale) -> Chart:
    if stacks := rating_stacks(by_groups(scope)):
        return stacks
    # With nothing to compare, each step or band can have its name beside it.
    series, counts = _bands(scope, scale) if scale.net_promoter else (_steps(scope), scope.steps)
    return bar_chart(say("Answer"), _stack("", series, counts).bars, scope.unit)


def rating_stacks(split: Split) -> Chart | None:
    """Everyone, then each value. In bands, where the steps are many or one is withheld."""
    scope = split.scope
    rated = [value for value, scale in split.comparison.scales.items() if scale.base]
    if not scope.scale or len(rated) < 2:
        return None
    series, everyone = _steps(scope), scope.steps
    items = [Item("choice", step) for step in scope.steps]
    if scope.scale.net_promoter or not all(map(split.shares, items)):
        series, everyone = _bands(scope, scope.scale)
        items = [Item("rating", band.side) for band in series]
    stacks = [_stack(say("Everyone"), series, everyone)]
    for value in rated:
        counts = {s.name: split.shares(i)[value].people for s, i in zip(series, items, strict=True)}
        stacks.append(_stack(split.by.label(value), series, counts))
    return Chart("stacks", split.by.heading, series, stacks, scope.unit)


def grid(rows: Sequence[Scope]) -> Figure | None:
    """The rows of a grid as one chart, in the order in which they were asked."""
    rows = [row for row in rows if row.people and (row.scale or not row.rating)]
    if len(rows) < 2:
        return None
    first, unit = rows[0], rows[0].unit
    counts = [row.steps if row.rating else row.poll.counts for row in rows if row.poll]
    options = list(dict.fromkeys(option for its in counts for option in its))
    labels = [row.link._replace(text=row.row_label) for row in rows]
    notes = [say("Each share is of those who answered that row.")]
    if first.question and first.question.kind == "multi":
        series = [Series(row.row_label, is_drawn=n < MOST_COLUMNS) for n, row in enumerate(rows)]
        ticked = list(zip(rows, counts, strict=True))
        lines = [
            Row(option, [Bar(option, its.get(option, 0), r.people, "accent") for r, its in ticked])
            for option in options
        ]
        notes += [say("The table has every row.")] if len(rows) > MOST_COLUMNS else []
        chart = Chart("grid", say("Answer"), series, lines, unit)
        return Figure(say("What was ticked in each row"), " ".join(notes), chart)
    series = [Series(option, topic_colour(n)) for n, option in enumerate(options)]
    title = say("What was chosen in each row")
    if first.scale:
        series, title = _steps(first), _highest(rows, first.scale)
        if any(map(sentences.beside_the_scale, rows)):
            notes.append(say("Answers that are not on the scale are left out."))
    stacks = [_stack(label, series, its) for label, its in zip(labels, counts, strict=True)]
    return Figure(title, " ".join(notes), Chart("stacks", say("Row"), series, stacks, unit))


def _highest(rows: Sequence[Scope], scale: Scale) -> str:
    band = next(band for band in reversed(list(scale.bands)) if scale.bands[band])
    shares = {row.row_label: row.in_band(band) / row.scale.base for row in rows if row.scale}
    ranked = sorted(shares, key=lambda row: -shares[row])
    top, bottom = ranked[0], ranked[-1]  # two rows, even if all are level
    return say(
        "The share of {steps} runs from {most} for “{top}” to {least} for “{bottom}”",
        steps=sentences.steps_named(scale.bands[band]),
        most=percent(shares[top]),
        top=top,
        least=percent(shares[bottom]),
        bottom=bottom,
    )


def _bands(scope: Scope, scale: Scale) -> tuple[list[Series], dict[str, int]]:
    names = sentences.band_names(scale)
    leanings: dict[Band, float] = {"low": -0.8, "middle": 0, "high": 0.8}
    series = [Series(name, _colour(scope, leanings[band]), band) for band, name in names.items()]
    return series, {name: scope.in_band(band) for band, name in names.items()}


def _steps(scope: Scope) -> list[Series]:
    assert scope.scale
    bands = scope.scale.bands
    if scope.scale.net_promoter:
        return [Series(step, _BAND_COLOURS[b], b) for b, steps in bands.items() for step in steps]
    low, high = bands["low"], bands["high"]
    return [
        *(Series(step, _colour(scope, n / len(low) - 1), "low") for n, step in enumerate(low)),
        *(Series(step, _colour(scope, 0), "middle") for step in bands["middle"]),
        *(Series(step, _colour(scope, n / len(high)), "high") for n, step in enumerate(high, 1)),
    ]


def _colour(scope: Scope, leaning: float) -> str:
    """Bad and good get their colours only if the steps say which is which: 5 may mean "hard"."""
    assert scope.question and scope.scale
    ramp = "scale" if {-1, 1} <= set(scope.question.sides) or scope.scale.net_promoter else "shade"
    return f"{ramp}-{round(SCALE_STEPS * (1 + leaning) / 2)}"


def _stack(label: Link | str, series: Sequence[Series], counts: Mapping[str, int]) -> Row:
    base = sum(counts.values())
    return Row(label, [Bar(s.name, counts.get(s.name, 0), base, s.colour) for s in series])
