"""Which charts there are, and the finding that titles each. One with nothing to say is None."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from reportgen.records import Activity
from reportgen.site import layout
from reportgen.site.inline import Link, counted, percent
from reportgen.site.layout import Bar, Drawing, Stack
from reportgen.site.outline import GroupView, Outline, Scope, TopicView
from reportgen.site.responses import TONES, Selection
from reportgen.site.sentences import STANCES, leaders, stances, tone_summary
from reportgen.site.theme import SCALE_STEPS

MOST_COLUMNS = 6
MOST_ROWS = 30
INTERVALS = "Thin lines show the range that chance alone could give (95% intervals)."
NOT_AGREEMENT = "Tone is how something is worded, not whether people agree."


class Figure(NamedTuple):
    title: str
    note: str
    drawing: Drawing


def topic_sizes(scope: Scope, parent: TopicView | None = None) -> Figure | None:
    topics = parent.children if parent else scope.top
    if len(topics) < 2:
        return None
    bars = [Bar(t.link, t.people, scope.people, t.colour, t.selection.href()) for t in topics]
    if scope.other.members and not parent:
        other = scope.other
        bars.append(Bar(other.title, other.people(), scope.people, "neutral", other.href()))
    title = _most({topic.label: topic.people for topic in topics}, "came up most")
    note = f"Out of {counted(scope.people, scope.unit)}. One answer can raise several topics."
    return Figure(title, note, layout.bars("Topic", bars, scope.unit))


def tone_by_topic(scope: Scope) -> Figure | None:
    rows = [(topic.link, topic.tones, topic.selection, None) for topic in scope.top]
    negative = {t.label: t.tones["negative"] / t.tones.total() for t in scope.top if t.people >= 5}
    if negative and max(negative.values()) >= 0.25 and len(worst := leaders(negative)) == 1:
        return _tones(f"“{worst[0]}” drew the most negative wording", "Topic", rows, scope.tones)
    return _tones(None, "Topic", rows, scope.tones)


def tone_by_group(outline: Outline, scope: Scope, topic: TopicView | None = None) -> Figure | None:
    selection, tones = (topic.selection, topic.tones) if topic else (scope.everyone, scope.tones)
    members = scope.responses.by_group(selection.members)
    rows: list[_ToneRow] = [("Everyone", tones, selection, None)]
    rows += [
        (group.link, scope.responses.tones(members[name]), selection, name)
        for name, group in outline.groups.items()
        if name in members
    ]
    return _tones(None, "Group", rows, tones)


def tone_by_question(scopes: Sequence[Scope], group: str | None = None) -> Figure | None:
    rows: list[_ToneRow] = []
    for scope in scopes:
        tones = scope.tones_by_group.get(group) if group else scope.tones
        if tones:
            rows.append((scope.link, tones, scope.everyone, group))
    total = sum((row[1] for row in rows), Counter[str]())
    return _tones(None, "Question", rows, total) if len(rows) > 1 or group else None


_ToneRow = tuple[Link | str, Counter[str], Selection, str | None]  # the last is a group


def _tones(
    title: str | None, heading: str, rows: Sequence[_ToneRow], total: Counter[str]
) -> Figure | None:
    if not rows or total.total() < 5 or total["neutral"] == total.total():
        return None
    stacks = [
        Stack(label, tones, {tone: selection.href(group=group, tone=tone) for tone in tones})
        for label, tones, selection, group in rows[:MOST_ROWS]
    ]
    legend = {tone: (tone.capitalize(), tone) for tone in TONES if total[tone]}
    if "neutral" not in legend:
        legend = {tone: (tone.capitalize(), tone) for tone in TONES}  # the centre must be named
    note = f"Share of responses, by {heading.lower()}. {NOT_AGREEMENT}"
    if len(rows) > MOST_ROWS:
        note += f" The first {MOST_ROWS} of {len(rows)} are shown."
    drawing = layout.diverging(heading, stacks, legend, "responses")
    return Figure(title or f"The wording is {tone_summary(total)}", note, drawing)


def stance(scope: Scope) -> Figure | None:
    found = stances(scope)
    people = {name: found[name].people() if name in found else 0 for name in STANCES}
    if not people["agree"] and not people["disagree"]:
        return None
    colours = {"agree": "accent", "disagree": "accent", "unclear": "neutral"}
    bars = [
        Bar(label, people[name], scope.people, colours[name], found[name].href())
        for name, label in STANCES.items()
        if name in found
    ]
    title = f"{people['agree']:,} said that they agree, and {people['disagree']:,} that they do not"
    note = "Only plain statements, such as “I agree”, are counted. The rest may hold either view."
    return Figure(title, note, layout.bars("Stance", bars, scope.unit))


def poll(outline: Outline, scope: Scope) -> Figure | None:
    votes = scope.poll
    if not votes or not votes.people or not scope.question:
        return None
    title = _most(votes.counts, "was the commonest answer")
    note = f"Out of {counted(votes.people, scope.unit)}."
    if scope.question.kind != "rating" or len(votes.counts) < 2:
        bars = [Bar(option, n, votes.people, "accent") for option, n in votes.counts.items()]
        note += " More than one could be chosen." if scope.question.kind == "multi" else ""
        return Figure(title, note, layout.bars("Answer", bars, scope.unit))
    last = len(votes.counts) - 1
    legend = {
        option: (option, f"scale-{round(SCALE_STEPS * place / last)}")
        for place, option in enumerate(votes.counts)
    }
    stacks = [Stack("Everyone", votes.counts, {})]
    stacks += [Stack(g.link, votes.by_group[g.name], {}) for g in _among(outline, votes.by_group)]
    return Figure(title, note, layout.diverging("Group", stacks, legend, scope.unit))


def by_group(outline: Outline, scope: Scope) -> Figure | None:
    """Each group's share of each topic, or of each option of a closed question."""
    sizes = scope.group_sizes
    names = [group.name for group in _among(outline, sizes)]
    if len(names) < 2 or not (scope.poll or scope.top):
        return None
    if scope.poll:
        lines = [
            [
                Bar(
                    option, scope.poll.by_group[name].get(option, 0), sizes[name], "accent"
                )._replace(share=scope.comparison.shares.get(option, {}).get(name))
                for name in names
            ]
            for option in scope.poll.counts
        ]
    else:
        lines = [[_share(topic, name, topic.link) for name in names] for topic in scope.top]
    drawn = sorted(sorted(range(len(names)), key=lambda i: -sizes[names[i]])[:MOST_COLUMNS])
    note = _share_note(scope)
    if len(drawn) < len(names):
        note += f" The {len(drawn)} largest groups are drawn; the table has all {len(names)}."
    title = {
        "differ": "The groups differ in what they say",
        "no_clear_difference": "The gaps between groups are small enough to be chance",
        "too_few": "The groups are too small for these gaps to be trusted",
    }.get(scope.comparison.verdict if scope.question else "", "What each group talked about")
    heading = "Answer" if scope.poll else "Topic"
    return Figure(title, note, layout.grid(heading, names, lines, drawn, scope.group_unit))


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
    bars = [_share(topic, group.name, group.link) for group in groups]
    return Figure(title, _share_note(scope), layout.bars("Group", bars, scope.group_unit))


def group_topics(scope: Scope, group: str) -> Figure | None:
    topics = sorted(scope.top, key=lambda topic: -topic.size_in(group))
    if len(topics) < 2 or not topics[0].size_in(group):
        return None
    bars = [_share(topic, group, topic.link) for topic in topics]
    title = _most({t.label: t.size_in(group) for t in topics}, "came up most in this group")
    note = _share_note(scope, f"its {counted(scope.group_sizes[group], scope.group_unit)}")
    return Figure(title, note, layout.bars("Topic", bars, scope.group_unit))


def activity(record: Activity | None) -> Figure | None:
    if record is None or sum(map(bool, record.counts.values())) < 3:
        return None
    starts = [datetime.fromisoformat(start) for start in record.counts]
    hours = any(start.hour or start.minute for start in starts)
    labels = [f"{s.day} {s:%b %Y}" + (f", {s:%H:%M}" if hours else "") for s in starts]
    counts = list(zip(labels, record.counts.values(), strict=True))
    total = sum(record.counts.values())
    busiest, most = max(counts, key=lambda pair: pair[1])
    title = f"The busiest period, from {busiest}, brought {percent(most, total)} of the responses"
    return Figure(title, f"Responses in each period ({record.period}).", layout.columns(counts))


def _share(topic: TopicView, group: str, label: Link) -> Bar:
    scope, selection = topic.scope, topic.selection
    share = scope.comparison.shares.get(topic.record.id, {}).get(group)
    people, base = topic.size_in(group), scope.group_sizes[group]
    return Bar(label, people, base, topic.colour, selection.href(group=group), share)


def _share_note(scope: Scope, base: str = "") -> str:
    note = f"Share of {base}." if base else f"Share of the {scope.group_unit} in each group."
    return f"{note} {INTERVALS}" if scope.comparison.shares else note


def _among(outline: Outline, present: Mapping[str, object]) -> list[GroupView]:
    """The groups that answered, in the report's order."""
    return [group for name, group in outline.groups.items() if present.get(name)]


def _most(counts: Mapping[str, int], verb: str) -> str:
    first = leaders(counts)
    return f"“{first[0]}” {verb}" if len(first) == 1 else f"{len(first)} tied for first place"
