"""A proposal: who was for and against it, in each group, and each side's reasons."""

from collections.abc import Container, Sequence

from reportgen.records.findings import Band, Item, Stance
from reportgen.report.blocks import Block, Finding
from reportgen.report.charts import Bar, Chart, Row, Series
from reportgen.report.content import trees
from reportgen.report.content.sentences import stance_line
from reportgen.report.scope import Scope, TopicView
from reportgen.report.selections import SIDES
from reportgen.report.splits import Split, by_groups
from reportgen.report.text import Link, Strong, Text
from reportgen.report.wording import bracketed, counted, joined, say

MOST_GROUPS = 8
_LOOKS: dict[Stance, tuple[str, Band]] = {  # the colour, and the side of the centre line
    "disagree": ("negative", "low"),
    "unclear": ("neutral", "middle"),
    "agree": ("positive", "high"),
}


def finding(scope: Scope, reasons: int, hidden: Container[str] = ()) -> Finding:
    """With this many reasons for each side."""
    blocks: list[Block] = [trees.tree(scope, trees.Detail(2 * reasons, 0), hidden)]
    blocks += filter(None, [sides(scope)])
    return Finding(f"answer/{scope.id}", result(scope), scope.link, blocks)


def result(scope: Scope) -> Text:
    return [Strong(outcome(scope)), " ", stance_line(scope)]


def outcome(scope: Scope) -> str:
    """Whoever wrote on both sides counts on neither."""
    agree, disagree = (scope.stances[side].people() - scope.on_both_sides for side in SIDES)
    fewer, more = sorted((agree, disagree))
    if 2 * (agree + disagree + scope.on_both_sides) < scope.people:
        return say("Most took no clear side.")
    if (fewer or scope.on_both_sides) and more - fewer <= max(1, (more + fewer) / 10):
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


def sides(scope: Scope) -> Chart | None:
    """Everyone, then the largest groups. Bars are stacked only if nobody is in two of them."""
    if not scope.is_proposal or not any(scope.stances[side].members for side in SIDES):
        return None
    once_each = scope.people == len(scope.everyone.members)
    order: Sequence[Stance] = ("disagree", "unclear", "agree") if once_each else SIDES
    series = {side: Series(scope.stances[side].title, *_LOOKS[side]) for side in order}
    everyone = [
        Bar(its.name, who.people(), scope.people, its.colour, who.where())
        for side, its in series.items()
        for who in [scope.stances[side]]
    ]
    rows = [Row(say("Everyone"), everyone)]
    split = by_groups(scope)
    if split.compared and all(split.shares(Item("choice", side)) for side in SIDES):
        largest = sorted(split.sizes, key=lambda group: -split.sizes[group])[:MOST_GROUPS]
        rows += [
            Row(split.by.label(group), [_bar(split, group, side, series[side]) for side in order])
            for group in split.sizes
            if group in largest
        ]
    return Chart(
        "stacks" if once_each else "grid", say("Group"), [*series.values()], rows, scope.unit
    )


def _bar(split: Split, group: str, side: Stance, series: Series) -> Bar:
    if side in SIDES:
        bar = split.bar(Item("choice", side), group, series.name, series.colour)
        return bar._replace(interval=None)
    decided = [split.shares(Item("choice", each))[group] for each in SIDES]
    base = decided[0].out_of
    # A padded base takes in people whose responses are not among the unclear ones.
    opens = None if split.comparison.padded else split.scope.stances[side].where(group=group)
    return Bar(series.name, base - sum(s.people for s in decided), base, series.colour, opens)
