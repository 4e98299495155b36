"""Which charts there are, and the finding that titles each. One with nothing to say is None."""

from collections import Counter
from collections.abc import Mapping, Sequence

from reportgen.records.findings import Band, Item
from reportgen.report.blocks import Figure
from reportgen.report.charts import Bar, Chart, Row, Series, bar_chart
from reportgen.report.content.sentences import leaders, narrow_lead, tone_summary
from reportgen.report.outline import GroupView, Outline
from reportgen.report.scope import Scope, TopicView
from reportgen.report.selections import TONES, Selection
from reportgen.report.splits import by_groups
from reportgen.report.text import Link
from reportgen.report.wording import counted, percent, say

MOST_COLUMNS = 6
MOST_ROWS = 30
FEWEST_FOR_TONE = 5  # responses; percentages of fewer mislead
FEWEST_TO_SINGLE_OUT = 10  # people, before a title calls their topic the most negative
_TONE_SIDES: dict[str, Band] = {"negative": "low", "positive": "high"}


def topic_sizes(scope: Scope, parent: TopicView | None = None) -> Figure | None:
    topics = parent.children if parent else scope.top
    unraised = () if parent else scope.findings.topics.unraised
    if not topics or len(topics) + len(unraised) < 2:
        return None
    bars = topic_bars(topics) + [Bar(t.label, 0, scope.people, "neutral") for t in unraised]
    if scope.other.members and not parent:
        other = scope.other
        bars.append(Bar(other.title, other.people(), scope.people, "neutral", other.where()))
    title = _leading({topic: topic.people for topic in topics}, bars)
    notes = [
        say("Out of {base}.", base=counted(scope.people, scope.unit)),
        say("One answer can raise several topics."),
    ]
    notes += [say("* A weak topic.")] if any(topic.caution for topic in topics) else []
    return Figure(title, " ".join(notes), bar_chart(say("Topic"), bars, scope.unit))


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
    notes = [say("Out of {base}.", base=counted(total, unit))]
    notes += [say("The rest have no group shown.")] if outline.ungrouped else []
    return Figure(
        say("The groups that took part"), " ".join(notes), bar_chart(say("Group"), bars, unit)
    )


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
    title = say("“{topic}” drew the most negative wording", topic=worst.label) if clear else None
    return _tones(title, say("Topic"), rows, scope.tones)


def tone_by_group(outline: Outline, scope: Scope, topic: TopicView | None = None) -> Figure | None:
    if scope.toneless:
        return None
    selection, tones = (topic.selection, topic.tones) if topic else (scope.everyone, scope.tones)
    members = scope.responses.by_group(selection.members)
    enough = {name: keys for name, keys in members.items() if len(keys) >= FEWEST_FOR_TONE}
    rows: list[_ToneRow] = [(say("Everyone"), tones, selection, None)]
    rows += [
        (group.link, scope.responses.tones(enough[group.name]), selection, group.name)
        for group in _among(outline, enough)
    ]
    few = say("Groups with under {n} responses have no bar of their own.", n=FEWEST_FOR_TONE)
    return _tones(None, say("Group"), rows, tones, few if len(enough) < len(members) else "")


def tone_by_question(scopes: Sequence[Scope], group: str | None = None) -> Figure | None:
    rows: list[_ToneRow] = []
    for scope in scopes:
        tones = scope.tones_by_group.get(group) if group else scope.tones
        if tones and not scope.toneless:
            rows.append((scope.link, tones, scope.everyone, group))
    total = sum((row[1] for row in rows), Counter[str]())
    uniform = any(scope.tones and scope.toneless for scope in scopes)
    omitted = say("Questions answered nearly all in one tone are left out.") if uniform else ""
    title = say("The tone of the answers to each question")  # pooled, it follows what was asked
    return _tones(title, say("Question"), rows, total, omitted) if len(rows) > 1 or group else None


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
    shown = {
        tone: Series(say(name), tone, _TONE_SIDES.get(tone, "middle"))
        for tone, name in TONES.items()
        if total[tone] or tone != "mixed"
    }
    stacks = []
    for label, tones, selection, group in rows[:MOST_ROWS]:
        bars = [
            Bar(its.name, tones[tone], tones.total(), tone, selection.where(group=group, tone=tone))
            for tone, its in shown.items()
        ]
        stacks.append(Row(label, bars))
    notes = [say("Shares are of responses. Tone is about wording, not agreement."), remark]
    if len(rows) > MOST_ROWS:
        notes.append(say("The first {shown} of {n} are shown.", shown=MOST_ROWS, n=len(rows)))
    chart = Chart("stacks", heading, list(shown.values()), stacks, "responses")
    return Figure(title or tone_summary(total), " ".join(filter(None, notes)), chart)


def topic_by_group(outline: Outline, topic: TopicView) -> Figure | None:
    scope = topic.scope
    groups = _among(outline, scope.group_sizes)
    if len(groups) < 2:
        return None
    raised = sum(bool(topic.size_in(group.name)) for group in groups)
    title = say("Every group raised it")
    if raised < len(groups):
        title = say("{raised} of {n} groups raised it", raised=raised, n=len(groups))
    notes = [say("Each share is of those in the group who answered.")]
    if len(groups) > 2 * MOST_COLUMNS and 0 < raised < len(groups):
        groups = [group for group in groups if topic.size_in(group.name)]
        notes.append(say("Only those groups are shown."))
    bars = [_share(topic, group.name, group.link) for group in groups]
    return Figure(title, " ".join(notes), bar_chart(say("Group"), bars, scope.unit))


def group_topics(scope: Scope, group: str) -> Figure | None:
    topics = sorted(scope.top, key=lambda topic: -topic.size_in(group))
    if len(topics) < 2 or not topics[0].size_in(group):
        return None
    bars = [_share(topic, group, topic.link) for topic in topics]
    title = _leading({topic: topic.size_in(group) for topic in topics}, bars)
    note = say("Out of this group's {base}.", base=counted(scope.group_sizes[group], scope.unit))
    return Figure(title, note, bar_chart(say("Topic"), bars, scope.unit))


def on_paper(figure: Figure, room: int) -> Figure:
    """With only the `room` largest rows: paper does not scroll."""
    rows, total = figure.chart.rows, len(figure.chart.rows)
    if total <= room:
        return figure
    is_stacked = figure.chart.layout == "stacks"
    largest = sorted(
        rows, key=lambda row: -(row.bars[0].out_of if is_stacked else row.bars[0].number)
    )
    chart = figure.chart._replace(rows=[row for row in rows if row in largest[:room]])
    cut = say("The {shown} largest of {n} are drawn.", shown=room, n=total)
    return Figure(figure.title, f"{figure.note} {cut}", chart)


def map_title(scope: Scope) -> str:
    placements, several = scope.findings.topics.placements, len(scope.several.members)
    if not several:
        return say("No response raises more than one topic")
    return say(
        "{share} of responses raise more than one topic", share=percent(several, len(placements))
    )


def _share(topic: TopicView, group: str, label: Link) -> Bar:
    return by_groups(topic.scope).bar(Item("topic", topic.record.id), group, label, topic.colour)


def _among(outline: Outline, present: Mapping[str, object]) -> list[GroupView]:
    """The groups that answered, in the report's order."""
    return [group for name, group in outline.groups.items() if present.get(name)]


def _leading(sizes: Mapping[TopicView, int], bars: Sequence[Bar]) -> str:
    """Names the longest bar, and says so if that is weak, or only pools what is left over."""
    sizes = {topic: size for topic, size in sizes.items() if size and not topic.leftovers}
    if not sizes or len(first := leaders(sizes)) > 1:
        return say("No one topic came up most")
    topic = first[0].label
    if sizes[first[0]] < max(bar.number for bar in bars):
        return say("“{topic}” came up most, though smaller subjects add up to more", topic=topic)
    if first[0].caution:
        return say("“{topic}” came up most, but is a weak topic", topic=topic)
    if narrow_lead(sizes.values()):
        return say("“{topic}” came up most, narrowly", topic=topic)
    return say("“{topic}” came up most", topic=topic)
