"""Key points as findings, as lists, as a table and as a chart."""

from collections.abc import Container, Sequence

from reportgen.records.findings import Item
from reportgen.report.blocks import Block, Exhibit, Figure, Finding, Paragraph, Table
from reportgen.report.charts import Bar, Bars
from reportgen.report.key_point_view import PointView
from reportgen.report.outline import Scope
from reportgen.report.selections import SIDE_COLOURS, SIDE_NAMES
from reportgen.report.text import Strong, Text, counted, joined

FLOOR = "Only those who clearly made a point are counted, so more may agree with it."
WIDEST_RATIO = 2  # of one group's share to another's, where they meet
BENEATH_LENGTH = 170  # characters of each response, where a point has them all beneath it
_WIDER_TOPIC = 1.5  # times a point's size, before its topic's size adds anything
_FEWEST_ECHOING = 3
_ASKED_LENGTH = 90


def finding(point: PointView, quotes: int, echoes: Sequence[PointView] = ()) -> Finding:
    """`echoes` make the same point under other questions."""
    scope = point.scope
    did = {"agree": "gave this reason for", "disagree": "gave this reason against"}
    title = [Strong(point.sentence), " ", point.size, " "]
    title.append(did.get(point.record.side or "", "made this point"))
    blocks: list[Block] = []
    if other := point.opposite:
        title += ["; ", other.selection.count(), " said the opposite"]
    denial = f"The opposite: {other.sentence}" if other else ""
    if notes := list(
        filter(None, (denial, point.pasted, _subject(point), _elsewhere(point, echoes)))
    ):
        blocks.append(Paragraph([[note, " "] for note in notes], note=True))
    quoted = point.quotes(quotes)
    if scope.small and quotes:
        quoted = [point.excerpt(key, BENEATH_LENGTH) for key in point.ordered()]
    return Finding(
        f"point/{point.record.id}", [*title, "."], scope.link, [*blocks, *quoted], by_group(point)
    )


def common(point: PointView, quotes: int) -> Finding:
    title = [Strong(point.sentence), " ", point.size, ", from every group."]
    figure = by_group(point)
    blocks = point.quotes(quotes)
    return Finding(f"common/{point.record.id}", title, point.scope.link, blocks, figure)


def is_common_ground(point: PointView) -> bool:
    """Every group makes it about as often, and hardly anybody denies it."""
    scope, item = point.scope, Item("key_point", point.record.id)
    topic = Item("topic", point.record.topic or "")
    shares = scope.splits[0].shares(item).values()
    most = max((share.people / share.out_of for share in shares), default=0)
    return (
        len(shares) > 1
        # One person more or less must not decide it.
        and all(s.people and WIDEST_RATIO * (s.people + 1) / s.out_of > most for s in shares)
        and not (scope.is_proposal or point.is_campaign or point.is_dissent)
        and not (point.opposite and 5 * point.opposite.people > point.people)
        and all(found.about not in (item, topic) for found in scope.comparison.differences)
    )


def listed(lead: str, points: Sequence[PointView]) -> Text:
    return [lead, joined([point.listed for point in points]), "."] if points else ""


def bars(points: Sequence[PointView]) -> Bars:
    scope, drawn = points[0].scope, []
    for point in points:
        label = point.name + " (a pasted campaign)" * point.is_campaign
        if point.record.side:
            label = f"{SIDE_NAMES[point.record.side]}: {label}"
        elif point.opposite:
            label += f" ({point.opposite.people:,} said the opposite)"
        colour = SIDE_COLOURS.get(point.record.side or "", "accent")
        drawn.append(Bar(label, point.people, scope.people, colour, point.selection.where()))
    return Bars("Key point", drawn, scope.unit)


def sizes(scope: Scope, most: int, marked: PointView) -> Figure | None:
    """The points made most, with one of them picked out."""
    points = list(dict.fromkeys([*scope.leading[: most - 1], marked, *scope.leading]))[:most]
    if len(points) < 2:
        return None
    chart = bars(points)
    drawn = [
        bar if point is marked else bar._replace(colour="grey")
        for point, bar in zip(points, chart.bars, strict=True)
    ]
    note = f"The points made most, out of {counted(scope.people, scope.unit)}."
    return Figure("The points made most", note, chart._replace(bars=drawn))


def by_group(point: PointView) -> Figure | None:
    split, item = point.scope.splits[0], Item("key_point", point.record.id)
    if len(split.shares(item)) < 2:
        return None
    drawn = [split.bar(item, value, split.by.label(value)) for value in split.sizes]
    note = f"Share of the {point.scope.unit} in each group who made this point."
    return Figure("Who made this point", note, Bars("Group", drawn, point.scope.unit))


def table(points: Sequence[PointView], title: str, quoted: Container[object]) -> Exhibit | None:
    """Each with an example that is not among those `quoted` already."""
    if not points:
        return None
    scope = points[0].scope
    rows: list[list[Text]] = []
    used = set()
    for point in points:
        name: list[Text] = [point.name, f" {point.pasted}".rstrip()]
        if (other := point.opposite) and not scope.is_proposal:
            name += [" The opposite: ", other.name, " (", other.selection.count(), ")."]
        example = ""
        for quote in [q for q in point.quotes(3) if q.opens not in quoted and q.opens not in used][
            :1
        ]:
            example = f"“{quote.before}{quote.point}{quote.after}”"
            used.add(quote.opens)
        rows.append([name, point.selection.count(), example])
    note = f"Out of {counted(scope.people, scope.unit)}."
    return Exhibit(title, note, Table(["Key point", scope.unit.capitalize(), "For example"], rows))


def _subject(point: PointView) -> Text:
    """A floor can make a large concern look small, so the size of its topic goes with it."""
    topic = point.topic
    if (
        not topic
        or topic.caution
        or point.scope.small
        or topic.people < _WIDER_TOPIC * point.people
    ):
        return ""
    return ["Its wider topic, ", topic.link, ", was raised by ", topic.selection.count(), "."]


def _elsewhere(point: PointView, echoes: Sequence[PointView]) -> Text:
    """Counts under different questions are never added: they may be the same people."""
    if not (echoes := [echo for echo in echoes if echo.people >= _FEWEST_ECHOING]):
        return ""
    most = max(echoes, key=lambda echo: echo.people)
    asked, questions = most.scope.title, len({echo.scope for echo in echoes})
    if len(asked) > _ASKED_LENGTH:
        asked = asked[:_ASKED_LENGTH].rsplit(" ", 1)[0] + " …"
    several = f"{questions} other questions, most of all " if questions > 1 else ""
    where = most.scope.link._replace(text=asked)
    same = most.words.casefold() == point.words.casefold() or most.terms == point.terms != set()
    worded = "" if same else f", as {most.name}"
    return [
        f"It also came up under {several}“",
        where,
        f"”{worded} (",
        most.selection.count(),
        ").",
    ]
