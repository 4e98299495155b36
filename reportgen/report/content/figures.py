"""Which charts there are, and the finding that titles each. One with nothing to say is None."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from reportgen.report.blocks import Figure
from reportgen.report.charts import Bar, Bars, Chart, Grid, Series, Stack, Stacks
from reportgen.report.content.sentences import (
    SIDES,
    leaders,
    narrow_lead,
    rating_split,
    tone_summary,
)
from reportgen.report.outline import GroupView, Outline, Scope, TopicView
from reportgen.report.selections import Selection
from reportgen.report.text import Link, counted, percent
from reportgen.report.theme import SCALE_STEPS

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
    if len(topics) < 2:
        return None
    bars = topic_bars(topics)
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
    bars = [Bar(side.title, side.people(), scope.people, "accent", side.where()) for side in sides]
    agree, disagree = (bar.number for bar in bars)
    title = f"{agree:,} said outright that they agree, and {disagree:,} that they do not"
    note = (
        f"Out of {counted(scope.people, scope.unit)}. Only plain words, such as “I agree”, count."
    )
    return Figure(title, note, Bars("Stance", bars, scope.unit, whole=True))


def stance_by_group(outline: Outline, scope: Scope) -> Figure | None:
    sides = [scope.stances[side] for side in SIDES] if scope.findings.stances else []
    sizes = scope.group_sizes
    names = [group.name for group in _among(outline, sizes)]
    if len(names) < 2 or not any(side.members for side in sides):
        return None
    lines = [
        [Bar(s.title, s.people(g), sizes[g], "accent", s.where(group=g)) for g in names]
        for s in sides
    ]
    return _grid(
        "Who said so outright",
        f"Share of the {scope.unit} in each group. The rest may hold either view.",
        "Stance",
        scope,
        names,
        lines,
    )


def poll(outline: Outline, scope: Scope) -> Figure | None:
    votes = scope.poll
    if not votes or not votes.people or not scope.question:
        return None
    note = f"Out of {counted(votes.people, scope.unit)}."
    if not scope.rating:
        title = _most(votes.counts, "came first", "answer")
        bars = [Bar(option, n, votes.people, "accent") for option, n in votes.counts.items()]
        note += " More than one could be chosen." if scope.question.kind == "multi" else ""
        return Figure(title, note, Bars("Answer", bars, scope.unit))
    last = len(votes.counts) - 1
    series = [
        Series(option, f"scale-{round(SCALE_STEPS * place / last)}", _side(2 * place - last))
        for place, option in enumerate(votes.counts)
    ]
    rows: list[tuple[Link | str, Mapping[str, int]]] = [("Everyone", votes.counts)]
    rows += [(g.link, votes.by_group[g.name]) for g in _among(outline, votes.by_group)]
    stacks = [
        Stack(label, [Bar(s.name, n.get(s.name, 0), sum(n.values()), s.colour) for s in series])
        for label, n in rows
    ]
    title = rating_split(votes.counts)
    chart: Chart = Stacks("Group", series, stacks, scope.unit)
    if len(stacks) == 1:  # with nothing to compare, each option can have its name beside it
        chart = Bars("Answer", stacks[0].bars, scope.unit)
    return Figure(title[0].upper() + title[1:], note, chart)


def _side(from_middle: int) -> Literal["low", "middle", "high"]:
    return "middle" if not from_middle else "low" if from_middle < 0 else "high"


def by_group(outline: Outline, scope: Scope) -> Figure | None:
    """Each group's share of each topic, or of each option of a closed question."""
    sizes = scope.group_sizes
    names = [group.name for group in _among(outline, sizes)]
    if len(names) < 2 or scope.rating or not (scope.poll or scope.top):
        return None
    if scope.poll:
        lines = [
            [
                Bar(
                    option, scope.poll.by_group[name].get(option, 0), sizes[name], "accent"
                )._replace(interval=scope.comparison.shares.get(option, {}).get(name))
                for name in names
            ]
            for option in scope.poll.counts
        ]
    else:
        lines = [[_share(topic, name, topic.link) for name in names] for topic in scope.top]
    heading = "Answer" if scope.poll else "Topic"
    return _grid(_gap_title(scope), _share_note(scope), heading, scope, names, lines)


def _gap_title(scope: Scope) -> str:
    kind = "choice" if scope.poll else "topic"
    for found in scope.comparison.differences:
        if found.kind == kind and found.item:
            topic = scope.topics.get(found.item) if kind == "topic" else None
            within = f", part of “{topic.parent.label}”" if topic and topic.parent else ""
            return f"The clearest gap is on “{topic.label if topic else found.item}”{within}"
    return {
        "differ": f"No single {'option' if scope.poll else 'topic'} shows a clear gap",
        "no_clear_difference": "The gaps between groups are small enough to be chance",
        "too_few": "The groups are too small for these gaps to be trusted",
    }.get(scope.comparison.verdict if scope.question else "", "What each group said")


def _grid(
    title: str, note: str, heading: str, scope: Scope, names: list[str], lines: list[list[Bar]]
) -> Figure:
    largest = sorted(range(len(names)), key=lambda place: -scope.group_sizes[names[place]])
    drawn = sorted(largest[:MOST_COLUMNS])
    if len(drawn) < len(names):
        note += f" The {len(drawn)} largest groups are drawn; the table has all {len(names)}."
    return Figure(title, note, Grid(heading, names, lines, drawn, scope.group_unit))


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
    return Figure(title, note, Bars("Group", bars, scope.group_unit))


def group_topics(scope: Scope, group: str) -> Figure | None:
    topics = sorted(scope.top, key=lambda topic: -topic.size_in(group))
    if len(topics) < 2 or not topics[0].size_in(group):
        return None
    bars = [_share(topic, group, topic.link) for topic in topics]
    title = _leading({t: t.size_in(group) for t in topics}, "came up most in this group", bars)
    note = _share_note(scope, f"its {counted(scope.group_sizes[group], scope.group_unit)}")
    return Figure(title, note, Bars("Topic", bars, scope.group_unit))


def on_paper(figure: Figure, most: int) -> Figure:
    """With only the `most` largest rows: paper does not scroll."""
    chart, total = figure.chart, len(figure.table.rows)
    if isinstance(chart, Bars):
        kept = sorted(chart.bars, key=lambda bar: -bar.number)[:most]
        chart = chart._replace(bars=[bar for bar in chart.bars if bar in kept])
    elif isinstance(chart, Stacks):
        rows = sorted(chart.stacks, key=lambda stack: -stack.bars[0].out_of)[:most]
        chart = chart._replace(stacks=[stack for stack in chart.stacks if stack in rows])
    cut = f" The {most} largest of {total} are drawn." if len(chart.cells()[1]) < total else ""
    return Figure(figure.title, figure.note + cut, chart)


def map_title(scope: Scope) -> str:
    placements, several = scope.findings.topics.placements, len(scope.several.members)
    if not several:
        return "No response raises more than one topic"
    return f"{percent(several, len(placements))} of responses raise more than one topic"


def _share(topic: TopicView, group: str, label: Link) -> Bar:
    scope, selection = topic.scope, topic.selection
    share = scope.comparison.shares.get(topic.record.id, {}).get(group)
    people, base = topic.size_in(group), scope.group_sizes[group]
    return Bar(label, people, base, topic.colour, selection.where(group=group), share)


def _share_note(scope: Scope, base: str = "") -> str:
    return f"Share of {base}." if base else f"Share of the {scope.group_unit} in each group."


def _among(outline: Outline, present: Mapping[str, object]) -> list[GroupView]:
    """The groups that answered, in the report's order."""
    return [group for name, group in outline.groups.items() if present.get(name)]


def _leading(sizes: Mapping[TopicView, int], verb: str, bars: Sequence[Bar]) -> str:
    """Names the longest bar, and says so if that is weak, or only pools what is left over."""
    sizes = {topic: size for topic, size in sizes.items() if not topic.leftovers}
    most = max(sizes.values(), default=0)
    by_label = {topic.label: size for topic, size in sizes.items()}
    if not most:
        return "No one topic came up"
    if most < max(bar.number for bar in bars):
        return f"{_most(by_label, verb)}, though smaller subjects add up to more"
    first = [topic for topic, size in sizes.items() if size == most]
    if len(first) == 1 and first[0].caution:
        verb += ", but is a weak topic"
    elif narrow_lead(sizes.values()):
        verb += ", narrowly"
    return _most(by_label, verb)


def _most(counts: Mapping[str, int], verb: str, subject: str = "topic") -> str:
    first = leaders(counts)
    if len(first) > 2:
        return f"No one {subject} {verb}"
    return " and ".join(f"“{name}”" for name in first) + f" {verb}"
