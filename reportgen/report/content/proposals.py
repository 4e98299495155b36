"""A proposal: who was for and against it, in each group, and each side's reasons."""

from reportgen.records.findings import Item, Stance
from reportgen.report.blocks import Block, Excerpt, Finding, Paragraph
from reportgen.report.charts import Bar, Series, Sides, Stack
from reportgen.report.content import key_points
from reportgen.report.content.sentences import SIDES, both_sides, stance_line
from reportgen.report.key_point_view import PointView
from reportgen.report.outline import Scope, TopicView
from reportgen.report.selections import QUOTABLE, SIDE_NAMES
from reportgen.report.text import Link, Strong, Text, counted, joined

MOST_GROUPS = 8
_SERIES: dict[Stance, Series] = {
    "disagree": Series(SIDE_NAMES["disagree"], "negative", "low"),
    "unclear": Series(SIDE_NAMES["unclear"], "neutral", "middle"),
    "agree": Series(SIDE_NAMES["agree"], "positive", "high"),
}


def finding(scope: Scope, most: int, quotes: int = 0) -> Finding:
    """With `most` reasons a side. A side that has none in common is quoted instead."""
    assert scope.question
    blocks: list[Block] = []
    quoted: list[Excerpt] = []
    for side in SIDES:
        if given := reasons(scope, side)[:most]:
            lead = Strong(f"Reasons {SIDE_NAMES[side].lower()}:")
            blocks.append(Paragraph([lead, key_points.listed(" ", given)]))
        quoted += voices(scope, side, max(1, quotes)) if quotes or not given else []
    blocks += [drawn] if (drawn := sides(scope)) else []
    blocks += [Paragraph(both, note=True)] if (both := both_sides(scope)) else []
    title = [Strong(outcome(scope)), " ", stance_line(scope)]
    return Finding(f"answer/{scope.question.id}", title, scope.link, [*blocks, *quoted])


def outcome(scope: Scope) -> str:
    agree, disagree = (scope.stances[side].people() for side in SIDES)
    fewer, more = sorted((agree, disagree))
    won, lost = ("for", "against") if agree > disagree else ("against", "for")
    if 2 * (agree + disagree) < scope.people:
        return "Most took no clear side."
    if fewer and more - fewer <= max(1, (more + fewer) / 10):
        return "Opinion was split."
    if 2 * more > scope.people and more >= 2 * fewer:
        return f"Most were {won}."
    return f"More were {won} than {lost}."


def reasons(scope: Scope, side: Stance) -> list[PointView]:
    return [point for point in scope.points.values() if point.record.side == side]


def voices(scope: Scope, side: Stance, most: int) -> list[Excerpt]:
    """Only responses on that side: those that give its main reasons, or else any."""
    quoted = [quote for point in reasons(scope, side)[:most] for quote in point.quotes(1)]
    keys = scope.stances[side].members[:50]
    keys = sorted(keys, key=lambda key: len(scope.responses[key].text) not in QUOTABLE)
    return quoted or [scope.responses.excerpt(key) for key in keys[:most]]


def on_topic(topic: TopicView) -> Text:
    """The sides of the responses that raise it."""
    members, counts = set(topic.selection.members), list[Text]()
    for side in topic.scope.stances.values() if topic.scope.is_proposal else ():
        if number := len(members.intersection(side.members)):
            link = Link(counted(number, "responses"), topic.selection.where(also=side.name))
            counts.append([link, f" {side.title.lower()}"])
    return ["On the proposal, it has ", joined(counts), "."] if counts else ""


def sides(scope: Scope) -> Sides | None:
    """Everyone, then the largest groups."""
    if not scope.is_proposal or not any(scope.stances[side].members for side in SIDES):
        return None
    split, stances = scope.splits[0], scope.stances
    once_each = scope.people == len(scope.everyone.members)
    shown = {side: series for side, series in _SERIES.items() if once_each or side in SIDES}
    everyone = [
        Bar(name, stances[side].people(), scope.people, colour, stances[side].where())
        for side, (name, colour, _) in shown.items()
    ]
    rows = [Stack("Everyone", everyone)]
    compared = split.compared and all(split.shares(Item("choice", side)) for side in SIDES)
    largest = sorted(split.sizes, key=lambda value: -split.sizes[value])[: MOST_GROUPS * compared]
    for value in (value for value in split.sizes if value in largest):
        against, backing = (
            split.bar(Item("choice", side), value, *_SERIES[side][:2])._replace(interval=None)
            for side in SIDES[::-1]
        )
        name, colour, _ = _SERIES["unclear"]
        rest = Bar(name, backing.out_of - backing.number - against.number, backing.out_of, colour)
        if not split.comparison.padded:
            rest = rest._replace(opens=stances["unclear"].where(group=value))
        bars = [against, rest, backing] if once_each else [against, backing]
        rows.append(Stack(split.by.label(value), bars))
    return Sides(list(shown.values()), rows, scope.unit)
