"""A proposal: who was for and against it, in each group, and each side's reasons."""

from collections.abc import Container

from reportgen.records.findings import Item, Stance
from reportgen.report.blocks import Block, Finding
from reportgen.report.charts import Bar, Series, Sides, Stack
from reportgen.report.content import trees
from reportgen.report.content.sentences import stance_line
from reportgen.report.scope import Scope, TopicView
from reportgen.report.selections import SIDE_NAMES, SIDES
from reportgen.report.splits import by_groups
from reportgen.report.text import Link, Strong, Text
from reportgen.report.wording import bracketed, counted, joined, say

MOST_GROUPS = 8


def finding(scope: Scope, reasons: int, hidden: Container[str] = ()) -> Finding:
    """With this many reasons for each side."""
    blocks: list[Block] = [trees.tree(scope, trees.Detail(2 * reasons, 0), hidden)]
    blocks += filter(None, [sides(scope)])
    return Finding(f"answer/{scope.id}", result(scope), scope.link, blocks)


def result(scope: Scope) -> Text:
    return [Strong(outcome(scope)), " ", stance_line(scope)]


def outcome(scope: Scope) -> str:
    agree, disagree = (scope.stances[side].people() for side in SIDES)
    fewer, more = sorted((agree, disagree))
    if 2 * (agree + disagree) < scope.people:
        return say("Most took no clear side.")
    if fewer and more - fewer <= max(1, (more + fewer) / 10):
        return say("Opinion was split.")
    if 2 * more > scope.people and more >= 2 * fewer:
        return say("Most were for.") if agree > disagree else say("Most were against.")
    if agree > disagree:
        return say("More were for than against.")
    return say("More were against than for.")


def on_topic(topic: TopicView) -> Text:
    """The sides of the responses that raise it."""
    members, counts = set(topic.selection.members), list[Text]()
    for side in topic.scope.stances.values() if topic.scope.is_proposal else ():
        if size := len(members.intersection(side.members)):
            link = Link(counted(size, "responses"), topic.selection.where(also=side.name))
            counts.append(bracketed(side.title, link))
    return say("On the proposal: {sides}.", sides=joined(counts)) if counts else ""


def sides(scope: Scope) -> Sides | None:
    """Everyone, then the largest groups."""
    if not scope.is_proposal or not any(scope.stances[side].members for side in SIDES):
        return None
    split, stances = by_groups(scope), scope.stances
    series: dict[Stance, Series] = {
        "disagree": Series(say(SIDE_NAMES["disagree"]), "negative", "low"),
        "unclear": Series(say(SIDE_NAMES["unclear"]), "neutral", "middle"),
        "agree": Series(say(SIDE_NAMES["agree"]), "positive", "high"),
    }
    once_each = scope.people == len(scope.everyone.members)
    shown = {side: its for side, its in series.items() if once_each or side in SIDES}
    everyone = [
        Bar(name, stances[side].people(), scope.people, colour, stances[side].where())
        for side, (name, colour, _) in shown.items()
    ]
    rows = [Stack(say("Everyone"), everyone)]
    if not (split.compared and all(split.shares(Item("choice", side)) for side in SIDES)):
        return Sides(list(shown.values()), rows, scope.unit)
    largest = sorted(split.sizes, key=lambda value: -split.sizes[value])[:MOST_GROUPS]
    for value in (value for value in split.sizes if value in largest):
        against, backing = (
            split.bar(Item("choice", side), value, *series[side][:2])._replace(interval=None)
            for side in SIDES[::-1]
        )
        name, colour, _ = series["unclear"]
        rest = Bar(name, backing.out_of - backing.number - against.number, backing.out_of, colour)
        if not split.comparison.padded:
            rest = rest._replace(opens=stances["unclear"].where(group=value))
        bars = [against, rest, backing] if once_each else [against, backing]
        rows.append(Stack(split.by.label(value), bars))
    return Sides(list(shown.values()), rows, scope.unit)
