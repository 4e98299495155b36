"""All that is shown of one question by one breakdown: verdict, differences, charts and counts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reportgen.records.entries import Key, Span
from reportgen.records.findings import Item
from reportgen.report.blocks import Excerpt, Exhibit, Figure, Table
from reportgen.report.charts import Grid
from reportgen.report.content import closed, differences, sentences
from reportgen.report.content.differences import Statement
from reportgen.report.content.figures import MOST_COLUMNS, MOST_ROWS
from reportgen.report.outline import Outline, Scope
from reportgen.report.selections import SIDE_COLOURS
from reportgen.report.splits import Split
from reportgen.report.text import Link, Text, counted, joined, percent, plain

MOST_POINTS = 8
_SIDES = [Item("choice", side) for side in sentences.SIDES]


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
    title = f"By “{by.title}”"
    if by.is_wave:
        title = "From wave to wave"
    elif by.is_score:
        title = "What low and high scorers say"
    note = f"Share of the {split.scope.unit} in each {by.noun} who chose a step of the scale."
    rating = Figure(f"How each {by.noun} answered", note, stacks) if stacks else None
    figures = [found for found in (rating, key_points(split), subjects(split)) if found]
    return Compared(
        split,
        title,
        f"By the answer to “{by.title}” " * by.is_score + differences.verdict(split),
        differences.differences(split),
        plain_counts(split),
        figures,
        list(voices(split)) if by.is_score else [],
        held_back(split),
    )


def later(outline: Outline, scope: Scope) -> list[Compared]:
    """By each breakdown after the groups, waves first. A rating opens with the text it explains."""
    splits = [split for split in scope.splits[1:] if split.compared]
    splits.sort(key=lambda split: (not split.by.is_wave, not split.by.is_score))
    found = []
    for other in outline.open_questions if scope.scale and scope.question else ():
        found += [
            compared(split)._replace(title=f"What low and high scorers say to “{other.title}”")
            for split in other.splits
            if split.by.is_score and split.compared and split.by.link.target == scope.link.target
        ]
    found += map(compared, splits)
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
            yield responses.excerpt(key, span)._replace(source=value)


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
    head = [split.by.noun.capitalize(), scope.unit.capitalize(), *names.values()]
    rows: dict[str, list[Text]] = {}
    for value, base in bases.items():
        bars = (split.bar(item, value, "") for item in names)
        cells = (bar.cell(f"{bar.number:,} ({percent(bar.number, base)})") for bar in bars)
        rows[value] = [split.by.label(value), f"{base:,}", *cells]
    means = {v: f"{s.mean:.1f}" for v, s in scales.items() if s.mean is not None}
    scores = {v: sentences.score(s.net_promoter) for v, s in scales.items() if s.net_promoter}
    for heading, column in ("Mean", means), ("Net promoter score", scores):
        if column:
            head.append(heading)
            for value, row in rows.items():
                row.append(column.get(value, ""))
    note = "These counts describe the answers. Only a difference that is stated was tested."
    return Exhibit(f"Each {split.by.noun}'s counts", note, Table(head, list(rows.values())))


def sides(split: Split) -> Figure | None:
    stances = split.scope.stances
    if not any(stances[side.name].members for side in _SIDES):
        return None
    rows = {side: (stances[side.name].title, SIDE_COLOURS[side.name]) for side in _SIDES}
    return _grid(split, f"Where each {split.by.noun} stands", "Side", rows)


def key_points(split: Split) -> Figure | None:
    points = list(split.scope.key_points.items())[:MOST_POINTS]
    rows = {Item("key_point", id): (point.title, "accent") for id, point in points}
    return _grid(split, f"The key points in each {split.by.noun}", "Key point", rows)


def subjects(split: Split) -> Figure | None:
    """Each value's share of each topic, or of each option of a closed question."""
    scope = split.scope
    if scope.rating:
        return None
    if not scope.poll:
        topics = {Item("topic", t.record.id): (t.link, t.colour) for t in scope.top}
        return _grid(split, _gap_title(split), "Topic", topics)
    counts = scope.poll.counts
    largest = set(sorted(counts, key=lambda option: -counts[option])[:MOST_ROWS])
    options = {Item("choice", o): (o, "accent") for o in counts if o in largest}
    figure = _grid(split, _gap_title(split), "Answer", options)
    cut = f" Of {len(counts)} answers, these are the commonest." if len(counts) > MOST_ROWS else ""
    return figure and figure._replace(note=figure.note + cut)


def _grid(
    split: Split, title: str, heading: str, rows: Mapping[Item, tuple[Link | str, str]]
) -> Figure | None:
    """`rows` gives each item's label and colour."""
    values = list(split.sizes)
    lines = [
        [split.bar(item, value, *style) for value in values]
        for item, style in rows.items()
        if split.shares(item)
    ]
    if not split.compared or not lines or 2 * len(lines) < len(rows):
        return None  # the few rows that may be shown would pass for the main ones
    largest = sorted(range(len(values)), key=lambda place: -split.sizes[values[place]])
    drawn, unit = sorted(largest[:MOST_COLUMNS]), split.scope.unit
    note = f"Share of the {unit} in each {split.by.noun}."
    if len(drawn) < len(values):
        note += f" The {len(drawn)} largest are drawn; the table has all {len(values)}."
    return Figure(title, note, Grid(heading, values, lines, drawn, unit))


def _gap_title(split: Split) -> str:
    scope, noun = split.scope, split.by.noun
    kind = "choice" if scope.poll else "topic"
    for found in split.comparison.differences:
        if found.kind == kind and found.item:
            topic = scope.topics.get(found.item) if kind == "topic" else None
            within = f", part of “{topic.parent.label}”" if topic and topic.parent else ""
            return f"The clearest gap is on “{topic.label if topic else found.item}”{within}"
    return {
        "no_clear_difference": f"The gaps between {noun}s are small enough to be chance",
        "too_few": f"The {noun}s are too small for these gaps to be trusted",
    }.get(split.comparison.verdict, f"What each {noun} {'chose' if scope.poll else 'raised'}")


def held_back(split: Split) -> str:
    """What these counts and their lists lack, and why."""
    return " ".join(_lacking(split))


def _lacking(split: Split) -> Iterator[str]:
    comparison, scope = split.comparison, split.scope
    if comparison.padded:
        yield "Each base takes in those whose responses could not be analysed."
    elif split.by.place and sum(split.sizes.values()) < scope.people:
        yield "Those who gave no value, or a rare one, count only in the totals."
    lost = []
    if comparison.left_out:
        each = joined([f"{number:,} of “{v}”" for v, number in comparison.left_out.items()])
        lost.append(f"{plain(each)} are left unnamed")
    if comparison.withheld:
        lost.append(f"the figures leave out {counted(comparison.withheld, 'rows')}")
    if unlisted := sum(comparison.unlisted.values()):
        lost.append(f"the lists behind the counts hold back {counted(unlisted, scope.unit)}")
    if lost:
        yield f"So that nobody can be picked out, {plain(joined(lost))}."


def waves_asked(scope: Scope) -> str:
    """For a question that some wave lacks."""
    for split in scope.splits:
        whole = sum(split.sizes.values()) >= scope.people > 0
        if split.by.is_wave and whole and len(split.sizes) < len(split.by.values):
            return f"Asked only in {plain(joined(list(split.sizes)))}."
    return ""
