"""Key points as findings and as charts."""

from collections.abc import Sequence

from reportgen.records.findings import Item
from reportgen.report import quotations
from reportgen.report.blocks import Block, Figure, Finding, Paragraph
from reportgen.report.charts import Bar, bar_chart
from reportgen.report.scope import PointView, Scope
from reportgen.report.selections import SIDE_COLOURS
from reportgen.report.splits import by_groups
from reportgen.report.text import Strong, Text
from reportgen.report.wording import counted, say, shortened, spaced

WIDEST_RATIO = 2  # of one group's share to another's, where they meet
_FEWEST, _WIDELY = 5, 0.03  # people, and their share, for a point to be marked as common ground
_LABEL = 110  # characters of a key point's name in a chart


def finding(point: PointView, quotes: int) -> Finding:
    made = {
        "agree": say("{size} gave this reason for.", size=point.size),
        "disagree": say("{size} gave this reason against.", size=point.size),
        None: say("{size} made this point.", size=point.size),
    }
    notes: list[Text] = [pasted(point)]
    if other := point.opposite:
        denial = say(
            "{count} said the opposite: {point}",
            count=other.selection.count(),
            point=other.sentence,
        )
        notes.insert(0, denial)
    blocks: list[Block] = [Paragraph(spaced(*notes), note=True)] if any(notes) else []
    return Finding(
        f"point/{point.record.id}",
        [Strong(point.sentence), " ", made[point.record.side]],
        point.scope.link,
        [*blocks, *quotations.for_point(point, quotes)],
        by_group(point),
    )


def pasted(point: PointView) -> str:
    copies = point.record.pasted
    if point.is_campaign:
        return say("A pasted campaign: {n} of these responses are the same text.", n=copies)
    if 10 * copies >= len(point.record.spans):
        return say("{n} of these are the same text.", n=copies)
    return ""


def common(point: PointView, quotes: int) -> Finding:
    title = [Strong(point.sentence), " ", say("{size}, from every group.", size=point.size)]
    blocks = quotations.for_point(point, quotes)
    return Finding(f"common/{point.record.id}", title, point.scope.link, blocks, by_group(point))


def is_common_ground(point: PointView) -> bool:
    """Every group makes it about as often, and hardly anybody denies it."""
    scope, item = point.scope, Item("key_point", point.record.id)
    topic = Item("topic", point.record.topic or "")
    shares = by_groups(scope).shares(item).values()
    most = max((share.people / share.out_of for share in shares), default=0)
    return (
        len(shares) > 1
        # One person more or less must not decide it.
        and all(s.people and WIDEST_RATIO * (s.people + 1) / s.out_of > most for s in shares)
        and not (scope.is_proposal or point.is_campaign or point.is_dissent)
        and not (point.opposite and 5 * point.opposite.people > point.people)
        and all(found.about not in (item, topic) for found in scope.comparison.differences)
    )


def notable_common_ground(scope: Scope) -> list[PointView]:
    """It is news only where the groups differ, and only if it is not the rule."""
    if scope.comparison.verdict != "differ":
        return []
    fewest = max(_FEWEST, _WIDELY * scope.people)
    large = [point for point in scope.points.values() if point.people >= fewest]
    shared = [point for point in large if is_common_ground(point)]
    return shared if len(shared) <= max(1, len(large) / 2) else []


def sizes(scope: Scope, points: Sequence[PointView]) -> Figure | None:
    if len(points) < 2:
        return None
    bars = [
        Bar(
            shortened(point.name, _LABEL),
            point.people,
            scope.people,
            SIDE_COLOURS.get(point.record.side or "", "accent"),
            point.selection.where(),
        )
        for point in points
    ]
    note = say("Out of {base}.", base=counted(scope.people, scope.unit))
    return Figure(say("The points made most"), note, bar_chart(say("Key point"), bars, scope.unit))


def by_group(point: PointView) -> Figure | None:
    split, item = by_groups(point.scope), Item("key_point", point.record.id)
    if len(split.shares(item)) < 2:
        return None
    bars = [split.bar(item, value, split.by.label(value)) for value in split.sizes]
    note = say("Each share is of those in the group who answered.")
    return Figure(say("Who made this point"), note, bar_chart(say("Group"), bars, point.scope.unit))
