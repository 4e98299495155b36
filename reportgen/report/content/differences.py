"""How a breakdown's values compare, in words, with tested findings kept apart from description."""

from typing import NamedTuple

from reportgen.records.findings import Difference, Item, Share, Verdict, message
from reportgen.report import quotations
from reportgen.report.blocks import Excerpt
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.charts import Bar
from reportgen.report.content.sentences import has_ends, leaders, rating_split, steps_named
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope, TopicView
from reportgen.report.selections import SIDES, Selection
from reportgen.report.splits import Split
from reportgen.report.text import Link, Text
from reportgen.report.wording import (
    bracketed,
    counted,
    labelled,
    number,
    percent,
    quoted,
    say,
    spaced,
    translate_label,
)

VERDICT_LABELS: dict[Verdict, str] = {
    "differ": message("Yes"),
    "no_clear_difference": message("Not clearly"),
    "too_few": message("Too few to tell"),
    "no_groups": "–",
    "not_tested": message("Not tested"),
}
VERDICTS: dict[Verdict, str] = {
    "differ": message("The groups differ by more than chance would explain."),
    "no_clear_difference": message(
        "No clear difference between the groups was found. That does not show that they agree."
    ),
    "too_few": message("Too few people answered to tell whether the groups differ."),
    "no_groups": message("Fewer than two groups are large enough to compare."),
    "not_tested": message(
        "Differences are not tested while responses are arriving. The final report tests them."
    ),
}
_WAVE_VERDICTS: dict[Verdict, str] = {
    "differ": message("The waves differ by more than chance would explain."),
    "no_clear_difference": message(
        "No clear change was found. That does not show that nothing changed."
    ),
    "too_few": message("Too few people answered to tell whether anything changed."),
    "no_groups": message("Fewer than two waves are large enough to compare."),
}
_NEW_OPTION = 10  # people who chose in one wave what nobody chose in another
_MOST_VALUES = 6
_FEWEST_FOR_SHARE = 30  # people: a share of fewer would mislead without its counts


class Statement(NamedTuple):
    text: Text
    scope: Scope
    difference: Difference | None = None
    quote: Excerpt | None = None
    claim: Text = ""  # without the counts, for where its sides are drawn
    sides: tuple[Bar, ...] = ()  # the higher share first; of two waves, the earlier
    topic: TopicView | None = None
    selection: Selection | None = None  # the responses that it is about
    values: tuple[str, ...] = ()  # that it names
    doubt: str = ""


class _Side(NamedTuple):
    value: str | None  # None for all the other values together
    bar: Bar


def verdict(split: Split) -> str:
    found = split.comparison.verdict
    if found == "not_tested" and not split.scope.responses.live:
        return say(
            "These counts are not tested against chance, as one answer may follow from the other."
        )
    return say((VERDICTS | _WAVE_VERDICTS if split.by.is_wave else VERDICTS)[found])


def differences(split: Split) -> list[Statement]:
    """One statement for each tested finding that names a value, clearest first."""
    found = [d for d in split.comparison.differences if d.about]
    doubt = _changed_options(split) if found else ""
    statements: dict[object, Statement] = {}
    for difference in found:
        statement = _difference(split, difference)._replace(doubt=doubt)
        # Two groups that each name the other are one finding.
        statements.setdefault((difference.about, frozenset(statement.values)), statement)
    return list(statements.values())


def _difference(split: Split, found: Difference) -> Statement:
    assert found.about
    scope, by, item = split.scope, split.by, found.about
    topic = scope.topics[item.name] if item.kind == "topic" else None
    higher, lower = sorted(_sides(split, found), key=lambda side: -side.bar.share)
    first, second = higher, lower
    claim = _claim(scope, item, _share_of(by, first), _share_of(by, second))
    if by.is_wave and higher.value and lower.value:
        first, second = sorted((higher, lower), key=lambda side: by.values.index(side.value or ""))
        slots = {"before": _share_of(by, first), "after": _share_of(by, second)}
        if second is higher:
            claim = say("{what} rose from {before} to {after}.", what=_what(scope, item), **slots)
        else:
            claim = say("{what} fell from {before} to {after}.", what=_what(scope, item), **slots)
    unit = "votes" if item.kind == "vote" else scope.unit
    counts = say(
        "That is {first} against {second}.",
        first=first.bar.size(unit),
        second=second.bar.size(unit),
    )
    return Statement(
        spaced(claim, counts),
        scope,
        found,
        _quote(split, item, higher.value) if higher.value else None,
        claim,
        (first.bar._replace(colour=topic.colour if topic else "accent"), second.bar),
        topic,
        scope.behind(item),
        tuple(side.value for side in (first, second) if side.value),
    )


def _sides(split: Split, found: Difference) -> tuple[_Side, _Side]:
    """The value, and one other if that pair was tested and may be shown; or else all the rest."""
    assert found.about and found.group and found.within and found.rest
    scope, value, item = split.scope, found.group, found.about
    selection, shares = scope.behind(item), split.shares(item)

    def bar(label: str, share: Share, of: str, rest: bool = False) -> Bar:
        opens = split.opens(selection, share, of, rest=rest)
        return Bar(translate_label(label), share.people, share.out_of, "grey", opens)

    own = _Side(value, bar(value, found.within, value))
    # A rating is tested without its "Don't know", and then these shares have another base.
    versus = found.versus
    if versus and versus in shares and shares[value].out_of == found.within.out_of:
        return own, _Side(versus, bar(versus, shares[versus], versus))
    present = scope.receptions[item.name].by_group if item.kind == "vote" else split.sizes
    others = [other for other in present if other != value]
    other = others[0] if len(others) == 1 else None
    return own, _Side(other, bar(other or say("Others"), found.rest, value, rest=True))


def _share_of(by: BreakdownView, side: _Side) -> Text:
    share = percent(side.bar.number, side.bar.out_of)
    if side.bar.out_of < _FEWEST_FOR_SHARE:
        share = f"{share} ({number(side.bar.number)}/{number(side.bar.out_of)})"
    if side.value is None:
        if by.is_wave:
            return say("{share} in the other waves", share=share)
        return say("{share} of the others", share=share)
    if by.is_wave:
        return say("{share} in {wave}", share=share, wave=by.label(side.value))
    if translate_label(side.value).startswith(say("Group")):
        return say("{share} of {group}", share=share, group=by.label(side.value))
    return say("{share} of the “{group}” group", share=share, group=by.label(side.value))


def _claim(scope: Scope, item: Item, first: Text, second: Text) -> Text:
    slots = {"what": _what(scope, item), "first": first, "second": second}
    match item:
        case ("topic", _):
            return say("{first} raised {what}, compared with {second}.", **slots)
        case ("key_point", name):
            if scope.points[name].record.label:  # a summary, which takes no quotation marks
                slots["what"] = scope.points[name].name
                return say("{first} made this point, compared with {second}: {what}.", **slots)
            return say("{first} made a point like {what}, compared with {second}.", **slots)
        case ("vote", _):
            return say("{first} agreed with {what}, compared with {second}.", **slots)
        case ("choice" | "rating", _) if scope.closed:
            return say("{first} chose {what}, compared with {second}.", **slots)
        case ("choice", "agree"):
            return say("{first} wrote in favour, compared with {second}.", **slots)
        case ("choice", _):
            return say("{first} wrote against, compared with {second}.", **slots)
    return say("{what} was used by {first} and {second}.", **slots)


def _what(scope: Scope, item: Item) -> Text:
    kind, name = item
    if kind == "topic":
        return scope.topics[name].link
    if kind == "key_point":
        point = scope.points[name]
        return say("The point ({name})", name=point.name) if point.record.label else point.name
    if kind == "vote":
        return quoted(scope.responses.short(name))
    if kind == "rating" and scope.scale:
        return steps_named(next(s for band, s in scope.scale.bands.items() if band == name))
    if kind == "choice" and not scope.closed:
        return say("Support") if name == "agree" else say("Opposition")
    if kind == "sentiment":
        return say("Positive wording") if name == "positive" else say("Negative wording")
    return (
        quoted(translate_label(name)) if kind == "choice" else say("The term “{term}”", term=name)
    )


def _quote(split: Split, item: Item, value: str) -> Excerpt | None:
    scope, responses, place = split.scope, split.scope.responses, split.by.place
    if item.kind == "topic":
        return quotations.from_value(scope.topics[item.name], value, place)
    selection = scope.behind(item)
    theirs = responses.with_value(selection.members if selection else (), value, place)
    if item.kind == "key_point":
        return next(iter(quotations.for_point(scope.points[item.name], 1, theirs)), None)
    key = min(theirs, key=lambda key: abs(len(responses[key].text) - 110), default=None)
    return responses.excerpt(key) if key else None


def _changed_options(split: Split) -> str:
    """An export does not say which options a wave offered."""
    for (kind, name), shares in split.comparison.shares.items():
        if kind == "choice" and split.by.is_wave and split.scope.closed:
            none = [wave for wave, share in shares.items() if not share.people]
            if none and max(share.people for share in shares.values()) >= _NEW_OPTION:
                return say(
                    "Nobody chose “{option}” in {wave}, so the options may have changed.",
                    option=name,
                    wave=none[0],
                )
    return ""


def common_ground(scope: Scope) -> list[TopicView]:
    """Topics that every group raised and on which no difference was found, largest first."""
    comparison = scope.comparison
    differing = {scope.topics[d.item or ""] for d in comparison.differences if d.kind == "topic"}
    shared = {scope.topics[id] for id in comparison.common_ground} - differing
    shared = {t for t in shared if not t.leftovers and differing.isdisjoint(t.children)}
    covered = shared | differing
    listed = [t for t in scope.all_topics if t in shared and t.parent not in covered]
    return sorted(listed, key=lambda topic: -topic.people)


def favourites(split: Split) -> list[Text]:
    """Where each of the largest values stands; or what each said most, unless that is the same."""
    scope, label = split.scope, split.by.label
    largest = sorted(split.sizes, key=lambda value: -split.sizes[value])[:_MOST_VALUES]
    values = [value for value in split.sizes if value in largest]
    lines: list[Text] = []
    if scope.scale and has_ends(scope):
        steps = {step: split.shares(Item("choice", step)) for step in scope.steps}
        for value in values if all(steps.values()) else ():
            counts = {step: shares[value].people for step, shares in steps.items()}
            if any(counts.values()):
                lines.append(labelled(label(value), rating_split(counts, scope.scale, scope.unit)))
        return lines
    sides = [Item("choice", side) for side in SIDES]
    if scope.findings.stances and all(map(split.shares, sides)):
        for value in values:
            agree, disagree = (split.bar(side, value, "") for side in sides)
            score = say(
                "{agree} for, {disagree} against",
                agree=agree.size(scope.unit),
                disagree=disagree.size(""),
            )
            lines.append(labelled(label(value), score))
        return lines
    names: dict[Item, Link | str] = {
        **{Item("topic", t.record.id): t.link for t in scope.top if not t.leftovers},
        **{Item("choice", o): quoted(o) for o in (scope.poll.counts if scope.poll else ())},
    }
    firsts = set()
    for value in values if all(map(split.shares, names)) else ():
        raised = {item: split.shares(item)[value].people for item in names}
        if any(raised.values()):
            first, *tied = leaders(raised)
            size = split.bar(first, value, "").size(scope.unit)
            favourite = bracketed(names[first], size, say("tied") if tied else "")
            lines.append(labelled(label(value), favourite))
            firsts.add(first)
    return lines if len(firsts) > 1 else []


def raised_by_one(outline: Outline, scope: Scope, group: str | None = None) -> list[Statement]:
    only = {scope.topics[id]: name for id, name in scope.comparison.only.items()}
    stated = {scope.topics[d.item or ""] for d in scope.comparison.differences if d.kind == "topic"}
    return [
        Statement(
            say(
                "Only one named group raised {topic}: {group} ({size}).",
                topic=topic.link,
                group=outline.breakdowns[0].label(name),
                size=scope.size(topic.selection, name),
            ),
            scope,
        )
        for topic, name in only.items()
        if group in (None, name) and topic.parent not in only and topic not in stated
    ]


def polarised(scope: Scope) -> list[Statement]:
    """Key points that oppose each other, then topics with many on each side."""
    lines: list[Text] = []
    for point in scope.points.values():
        if point.record.id in scope.comparison.opposed and point.opposite:
            one, other = (bracketed(p.name, p.selection.count()) for p in (point, point.opposite))
            lines.append(say("{first} against {second}.", first=one, second=other))
    for topic in dict.fromkeys(scope.topics[id] for id in scope.comparison.polarised):
        selection, members = topic.selection, set(topic.selection.members)
        if scope.findings.stances:
            wording = message("{topic} came up on both sides: {first} for and {second} against.")
            sides = [scope.stances[side] for side in SIDES]
            counts = [(len(members & set(s.members)), selection.where(also=s.name)) for s in sides]
        else:
            wording = message("{topic} drew praise in {first} and criticism in {second}.")
            counts = [(topic.tones[t], selection.where(tone=t)) for t in ("positive", "negative")]
        if min(count for count, _ in counts) > 1:
            first, second = (Link(counted(count, "responses"), opens) for count, opens in counts)
            lines.append(say(wording, topic=topic.link, first=first, second=second))
    return [Statement(line, scope) for line in lines]


def overall_verdict(outline: Outline, place: int = 0) -> Verdict:
    """What holds for the report as a whole, by one breakdown."""
    if outline.public.live:
        return "not_tested"
    verdicts = {scope.findings.comparisons[place].verdict for scope in outline.questions}
    order: tuple[Verdict, ...] = ("differ", "no_clear_difference", "too_few")
    return next((verdict for verdict in order if verdict in verdicts), "no_groups")
