"""All that is shown of one question by one breakdown: verdict, differences, charts and counts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reportgen.records.entries import Key, Span
from reportgen.records.findings import Item
from reportgen.report.blocks import Excerpt, Exhibit, Figure
from reportgen.report.charts import Chart, Row, Series, Table
from reportgen.report.content import closed, differences, sentences
from reportgen.report.content.differences import Statement
from reportgen.report.content.figures import MOST_COLUMNS, MOST_ROWS
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.selections import SIDES
from reportgen.report.splits import Split, splits
from reportgen.report.text import Link, Text, plain
from reportgen.report.wording import (
    counted,
    decimal,
    joined,
    number,
    percent,
    say,
    say_count,
    unit_heading,
)

MOST_POINTS = 8
_SIDES = [Item("choice", side) for side in SIDES]


class Compared(NamedTuple):
    split: Split
    title: str
    verdict: str
    statements: Sequence[Statement]
    counts: Exhibit | None
    figures: Sequence[Figure]
    quotes: Sequence[Excerpt]
    held_back: str

    @property
    def leads(self) -> bool:
        """Whether it is worth showing before a reader asks for it."""
        by = self.split.by
        return by.is_wave or by.is_score or self.split.comparison.verdict == "differ"


def compared(split: Split) -> Compared:
    by, stacks = split.by, closed.rating_stacks(split)
    title, verdict = say("By “{breakdown}”", breakdown=by.title), differences.verdict(split)
    if by.is_wave:
        title = say("From wave to wave")
    elif by.is_score:
        title = say("What low and high scorers say")
        verdict = " ".join([say("The groups are by “{breakdown}”.", breakdown=by.title), verdict])
    note = say("Each share is of those who chose a step of the scale.")
    rating = Figure(say("The answers side by side"), note, stacks) if stacks else None
    figures = [found for found in (rating, key_points(split), subjects(split)) if found]
    return Compared(
        split,
        title,
        verdict,
        differences.differences(split),
        plain_counts(split),
        figures,
        list(voices(split)) if by.is_score else [],
        held_back(split),
    )


def later(outline: Outline, scope: Scope) -> list[Compared]:
    """By each breakdown after the groups, waves first. A rating opens with the text it explains."""
    own = [split for split in splits(scope)[1:] if split.compared]
    own.sort(key=lambda split: (not split.by.is_wave, not split.by.is_score))
    found = []
    for other in outline.open_questions if scope.scale and scope.question else ():
        title = say("What low and high scorers say to “{question}”", question=other.title)
        found += [
            compared(split)._replace(title=title)
            for split in splits(other)
            if split.by.is_score and split.compared and split.by.link.target == scope.link.target
        ]
    found += map(compared, own)
    return [each for each in found if each.figures or each.quotes or not each.split.by.is_score]


def voices(split: Split) -> Iterator[Excerpt]:
    """For each value, the key points that most of its listed responses make, in their words."""
    scope, responses = split.scope, split.scope.responses
    for value in split.sizes:
        made = [
            (responses.with_value(point.tally.members, value, split.by.place), point)
            for point in scope.findings.key_points
        ]
        made.sort(key=lambda pair: -len(pair[0]))
        spans: dict[Key, Span | None] = {keys[0]: p.spans[keys[0]] for keys, p in made[:2] if keys}
        if not spans:
            theirs = responses.with_value(scope.everyone.members, value, split.by.place)
            spans = dict.fromkeys(theirs[:2])
        for key, span in spans.items():
            yield responses.excerpt(key, span)._replace(source=plain(split.by.label(value)))


def plain_counts(split: Split) -> Exhibit | None:
    """Each value's counts on a proposal or a rating, whether or not a test found anything."""
    scope, scales = split.scope, split.comparison.scales
    if not split.compared:
        return None
    if scope.scale and scales:
        names = {Item("rating", b): name for b, name in sentences.band_names(scope.scale).items()}
        bases = {value: scale.base for value, scale in scales.items() if scale.base}
    elif scope.findings.stances and all(map(split.shares, _SIDES)):
        names, bases = {side: scope.stances[side.name].title for side in _SIDES}, dict(split.sizes)
    else:
        return None
    head = [split.by.heading, unit_heading(scope.unit), *names.values()]
    rows: dict[str, list[Text]] = {}
    for value, base in bases.items():
        bars = (split.bar(item, value, "") for item in names)
        cells = (bar.link(f"{number(bar.number)} ({percent(bar.number, base)})") for bar in bars)
        rows[value] = [split.by.label(value), number(base), *cells]
    means = {v: decimal(s.mean) for v, s in scales.items() if s.mean is not None}
    scores = {v: sentences.score(s.net_promoter) for v, s in scales.items() if s.net_promoter}
    for heading, column in (say("Mean"), means), (say("Net promoter score"), scores):
        if column:
            head.append(heading)
            for value, row in rows.items():
                row.append(column.get(value, ""))
    note = say("These counts describe the answers. Only a difference that is stated was tested.")
    return Exhibit(say("The counts side by side"), note, Table(head, list(rows.values())))


def key_points(split: Split) -> Figure | None:
    points = list(split.scope.key_points.items())[:MOST_POINTS]
    rows = {Item("key_point", id): (point.title, "accent") for id, point in points}
    return _grid(split, say("The key points side by side"), say("Key point"), rows)


def subjects(split: Split) -> Figure | None:
    """Each value's share of each topic, or of each option of a closed question."""
    scope = split.scope
    if scope.rating:
        return None
    if not scope.poll:
        topics = {Item("topic", t.record.id): (t.link, t.colour) for t in scope.top}
        return _grid(split, _gap_title(split), say("Topic"), topics)
    counts = scope.poll.counts
    largest = set(sorted(counts, key=lambda option: -counts[option])[:MOST_ROWS])
    options = {Item("choice", o): (o, "accent") for o in counts if o in largest}
    figure = _grid(split, _gap_title(split), say("Answer"), options)
    if not figure or len(counts) <= MOST_ROWS:
        return figure
    cut = say("The {shown} largest of {n} are drawn.", shown=MOST_ROWS, n=len(counts))
    return figure._replace(note=f"{figure.note} {cut}")


def _grid(
    split: Split, title: str, heading: str, rows: Mapping[Item, tuple[Link | str, str]]
) -> Figure | None:
    """`rows` gives each item's label and colour."""
    values = list(split.sizes)
    lines = [
        Row(label, [split.bar(item, value, label, colour) for value in values])
        for item, (label, colour) in rows.items()
        if split.shares(item)
    ]
    if not split.compared or not lines or 2 * len(lines) < len(rows):
        return None  # the few rows that may be shown would pass for the main ones
    drawn = sorted(values, key=lambda value: -split.sizes[value])[:MOST_COLUMNS]
    note = say("Each share is of those in the column who answered.")
    if len(drawn) < len(values):
        note += " " + say("The {shown} largest of {n} are drawn.", shown=len(drawn), n=len(values))
    series = [Series(plain(split.by.label(value)), is_drawn=value in drawn) for value in values]
    return Figure(title, note, Chart("grid", heading, series, lines, split.scope.unit))


def _gap_title(split: Split) -> str:
    scope = split.scope
    kind = "choice" if scope.poll else "topic"
    for found in split.comparison.differences:
        if found.kind == kind and found.item:
            name = scope.topics[found.item].label if kind == "topic" else found.item
            return say("The clearest gap is on “{name}”", name=name)
    titles = {
        "no_clear_difference": say("These gaps are small enough to be chance"),
        "too_few": say("Too few answered for these gaps to be trusted"),
    }
    return titles.get(split.comparison.verdict, say("The answers side by side"))


def held_back(split: Split) -> str:
    """What these counts and their lists lack, and why."""
    return " ".join(_lacking(split))


def _lacking(split: Split) -> Iterator[str]:
    comparison, scope = split.comparison, split.scope
    if comparison.padded:
        yield say("Each base takes in those whose responses could not be analysed.")
    elif split.by.place and sum(split.sizes.values()) < scope.people:
        yield say("Those who gave no value, or a rare one, count only in the totals.")
    unlisted = sum(comparison.unlisted.values())
    if comparison.left_out or comparison.withheld or unlisted:
        yield say("Some detail is held back, so that nobody can be picked out.")
    if comparison.left_out:
        each = [say("{n} of “{value}”", n=n, value=v) for v, n in comparison.left_out.items()]
        yield say("Left unnamed: {people}.", people=plain(joined(each)))
    if rows := comparison.withheld:
        yield say_count("The figures leave out {n} row.", "The figures leave out {n} rows.", rows)
    if unlisted:
        yield say(
            "The lists behind the counts leave out {size}.", size=counted(unlisted, scope.unit)
        )


def waves_asked(scope: Scope) -> str:
    """For a question that some wave lacks."""
    for split in splits(scope):
        whole = sum(split.sizes.values()) >= scope.people > 0
        if split.by.is_wave and whole and len(split.sizes) < len(split.by.values):
            return say("Asked only in {waves}.", waves=plain(joined(list(split.sizes))))
    return ""
