"""Which charts there are, and the finding that titles each. One with nothing to say is None."""

from collections import Counter
from collections.abc import Mapping, Sequence

from reportgen.records.findings import Item
from reportgen.report.blocks import Figure
from reportgen.report.charts import Bar, Bars, Series, Stack, Stacks
from reportgen.report.content.sentences import (
    SIDES,
    both_sides,
    most,
    narrow_lead,
    tone_summary,
)
from reportgen.report.outline import GroupView, Outline, Scope, TopicView
from reportgen.report.selections import SIDE_COLOURS, Selection
from reportgen.report.text import Link, counted, percent

MOST_COLUMNS = 6
MOST_ROWS = 30
FEWEST_FOR_TONE = 5  # responses; percentages of fewer mislead
FEWEST_TO_SINGLE_OUT = 10  # people, before a title calls their topic the most negative
NOT_AGREEMENT = "Tone is about wording, not agreement."
_TONES = {
    "negative": Series("Negative", "negative", "low"),
    "mixed": Series("Mixed", "mixed", "middle"),
    "neutral": Series("Neutral", "neutral", "middle"),
    "positive": Series("Positive", "positive", "high"),
}


def topic_sizes(scope: Scope, parent: TopicView | None = None) -> Figure | None:
    topics = parent.children if parent else scope.top
    unraised = () if parent else scope.findings.topics.unraised
    if not topics or len(topics) + len(unraised) < 2:
        return None
    bars = topic_bars(topics) + [Bar(t.label, 0, scope.people, "neutral") for t in unraised]
    if scope.other.members and not parent:
        other = scope.other
        bars.append(Bar(other.title, other.people(), scope.people, "neutral", other.where()))
    title = _leading({topic: topic.people for topic in topics}, "came up most", bars)
    note = f"Out of {counted(scope.people, scope.unit)}. One answer can raise several topics."
    if any(topic.caution for topic in topics):
        note += " * A weak topic."
    return Figure(title, note, Bars("Topic", bars, scope.unit))


def topic_bars(topics: Sequence[TopicView]) -> list[Bar]:
    return [
        Bar(_starred(t), t.people, t.scope.people, t.colour, t.selection.where()) for t in topics
    ]


def group_sizes(outline: Outline) -> Figure | None:
    """Who took part."""
    public, groups = outline.public, outline.groups.values()
    unit = "people" if public.people else "responses"
    total = public.people or len(public.responses)
    bars = [
        Bar(g.link, g.people if public.people else g.responses, total, g.colour) for g in groups
    ]
    bars = sorted((bar for bar in bars if bar.number), key=lambda bar: -bar.number)
    if len(bars) < 2:
        return None
    note = f"Out of {counted(total, unit)}."
    note += " The rest have no group shown." if outline.ungrouped else ""
    return Figure("The groups that took part", note, Bars("Group", bars, unit))


def _starred(topic: TopicView) -> Link:
    return topic.link._replace(text=f"{topic.label} *") if topic.caution else topic.link


def tone_by_topic(scope: Scope) -> Figure | None:
    rows = [(topic.link, topic.tones, topic.selection, None) for topic in scope.top]
    if len(rows) < 2 or scope.toneless:
        return None
    negative = {topic: topic.tones["negative"] / (topic.tones.total() or 1) for topic in scope.top}
    worst, *rest = sorted(negative, key=lambda topic: -negative[topic])
    clear = (
        worst.people >= FEWEST_TO_SINGLE_OUT
        and worst in scope.sound
        and negative[worst] >= max(0.25, negative[rest[0]] + 0.1)
    )
    title = f"“{worst.label}” drew the most negative wording" if clear else None
    return _tones(title, "Topic", rows, scope.tones)


def tone_by_group(outline: Outline, scope: Scope, topic: TopicView | None = None) -> Figure | None:
    if scope.toneless:
        return None
    selection, tones = (topic.selection, topic.tones) if topic else (scope.everyone, scope.tones)
    members = scope.responses.by_group(selection.members)
    enough = {name: keys for name, keys in members.items() if len(keys) >= FEWEST_FOR_TONE}
    rows: list[_ToneRow] = [("Everyone", tones, selection, None)]
    rows += [
        (group.link, scope.responses.tones(enough[group.name]), selection, group.name)
        for group in _among(outline, enough)
    ]
    few = f"Groups with under {FEWEST_FOR_TONE} responses have no bar of their own."
    return _tones(None, "Group", rows, tones, few if len(enough) < len(members) else "")


def tone_by_question(scopes: Sequence[Scope], group: str | None = None) -> Figure | None:
    rows: list[_ToneRow] = []
    for scope in scopes:
        tones = scope.tones_by_group.get(group) if group else scope.tones
        if tones and not scope.toneless:
            rows.append((scope.link, tones, scope.everyone, group))
    total = sum((row[1] for row in rows), Counter[str]())
    uniform = any(scope.tones and scope.toneless for scope in scopes)
    omitted = "Questions answered nearly all in one tone are left out." if uniform else ""
    title = "The tone of the answers to each question"  # never pooled: it follows what was asked
    return _tones(title, "Question", rows, total, omitted) if len(rows) > 1 or group else None


_ToneRow = tuple[Link | str, Counter[str], Selection, str | None]  # the last is a group


def _tones(
    title: str | None,
    heading: str,
    rows: Sequence[_ToneRow],
    total: Counter[str],
    remark: str = "",
) -> Figure | None:
    if not rows or total.total() < FEWEST_FOR_TONE or max(total.values()) >= 0.95 * total.total():
        return None
    shown = {tone: series for tone, series in _TONES.items() if total[tone] or tone != "mixed"}
    stacks = [
        Stack(
            label,
            [
                Bar(
                    name,
                    tones[tone],
                    tones.total(),
                    colour,
                    selection.where(group=group, tone=tone),
                )
                for tone, (name, colour, _) in shown.items()
            ],
        )
        for label, tones, selection, group in rows[:MOST_ROWS]
    ]
    note = f"Share of responses. {NOT_AGREEMENT} {remark}".strip()
    if len(rows) > MOST_ROWS:
        note += f" The first {MOST_ROWS} of {len(rows)} are shown."
    chart = Stacks(heading, list(shown.values()), stacks, "responses")
    return Figure(title or f"The wording is {tone_summary(total)}", note, chart)


def stance(scope: Scope) -> Figure | None:
    sides = [scope.stances[side] for side in SIDES] if scope.findings.stances else []
    if not any(side.members for side in sides):
        return None
    bars = [
        Bar(side.title, side.people(), scope.people, colour, side.where())
        for side, colour in zip(sides, SIDE_COLOURS.values(), strict=True)
    ]
    agree, disagree = (bar.number for bar in bars)
    title = f"{agree:,} for, and {disagree:,} against"
    note = f"Out of {counted(scope.people, scope.unit)}. Software read each answer's side."
    return Figure(
        title, f"{note} {both_sides(scope)}".strip(), Bars("Side", bars, scope.unit, whole=True)
    )


def topic_by_group(outline: Outline, topic: TopicView) -> Figure | None:
    scope = topic.scope
    groups = _among(outline, scope.group_sizes)
    if len(groups) < 2:
        return None
    raised = sum(bool(topic.size_in(group.name)) for group in groups)
    title = (
        "Every group raised it"
        if raised == len(groups)
        else f"{raised} of {len(groups)} groups raised it"
    )
    note = _share_note(scope)
    if len(groups) > 2 * MOST_COLUMNS and 0 < raised < len(groups):
        groups = [group for group in groups if topic.size_in(group.name)]
        note += " Only those groups are shown."
    bars = [_share(topic, group.name, group.link) for group in groups]
    return Figure(title, note, Bars("Group", bars, scope.unit))


def group_topics(scope: Scope, group: str) -> Figure | None:
    topics = sorted(scope.top, key=lambda topic: -topic.size_in(group))
    if len(topics) < 2 or not topics[0].size_in(group):
        return None
    bars = [_share(topic, group, topic.link) for topic in topics]
    title = _leading({t: t.size_in(group) for t in topics}, "came up most in this group", bars)
    note = _share_note(scope, f"its {counted(scope.group_sizes[group], scope.unit)}")
    return Figure(title, note, Bars("Topic", bars, scope.unit))


def on_paper(figure: Figure, room: int) -> Figure:
    """With only the `room` largest rows: paper does not scroll."""
    chart, total = figure.chart, len(figure.table.rows)
    if isinstance(chart, Bars):
        kept = sorted(chart.bars, key=lambda bar: -bar.number)[:room]
        chart = chart._replace(bars=[bar for bar in chart.bars if bar in kept])
    elif isinstance(chart, Stacks):
        rows = sorted(chart.stacks, key=lambda stack: -stack.bars[0].out_of)[:room]
        chart = chart._replace(stacks=[stack for stack in chart.stacks if stack in rows])
    cut = f" The {room} largest of {total} are drawn." if len(chart.cells()[1]) < total else ""
    return Figure(figure.title, figure.note + cut, chart)


def map_title(scope: Scope) -> str:
    placements, several = scope.findings.topics.placements, len(scope.several.members)
    if not several:
        return "No response raises more than one topic"
    return f"{percent(several, len(placements))} of responses raise more than one topic"


def _share(topic: TopicView, group: str, label: Link) -> Bar:
    return topic.scope.splits[0].bar(Item("topic", topic.record.id), group, label, topic.colour)


def _share_note(scope: Scope, base: str = "") -> str:
    return f"Share of {base}." if base else f"Share of the {scope.unit} in each group."


def _among(outline: Outline, present: Mapping[str, object]) -> list[GroupView]:
    """The groups that answered, in the report's order."""
    return [group for name, group in outline.groups.items() if present.get(name)]


def _leading(sizes: Mapping[TopicView, int], verb: str, bars: Sequence[Bar]) -> str:
    """Names the longest bar, and says so if that is weak, or only pools what is left over."""
    sizes = {topic: size for topic, size in sizes.items() if not topic.leftovers}
    largest = max(sizes.values(), default=0)
    by_label = {topic.label: size for topic, size in sizes.items()}
    if not largest:
        return "No one topic came up"
    if largest < max(bar.number for bar in bars):
        return f"{most(by_label, verb)}, though smaller subjects add up to more"
    first = [topic for topic, size in sizes.items() if size == largest]
    if len(first) == 1 and first[0].caution:
        verb += ", but is a weak topic"
    elif narrow_lead(sizes.values()):
        verb += ", narrowly"
    return most(by_label, verb)
