"""How a breakdown's values compare, in words, with tested findings kept apart from description."""

from typing import NamedTuple

from reportgen.records.findings import Difference, Item
from reportgen.report.blocks import Excerpt
from reportgen.report.charts import Bar
from reportgen.report.content.sentences import SIDES, leaders, rating_split, steps_named
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import Selection
from reportgen.report.splits import Split
from reportgen.report.text import Link, Text, counted, joined, percent

VERDICTS = {  # a label for tables, and a sentence
    "differ": ("Yes", "The groups differ by more than chance would explain."),
    "no_clear_difference": (
        "Not clearly",
        "No clear difference between the groups was found. That does not show that they agree.",
    ),
    "too_few": ("Too few to tell", "Too few people answered to tell whether the groups differ."),
    "no_groups": ("–", "Fewer than two groups are large enough to compare."),
    "not_tested": (
        "Not tested",
        "Differences are not tested while responses are arriving. The final report tests them.",
    ),
}
AS_A_WHOLE = "The answers differ as a whole, by more than chance would explain."
_FOR, _PRAISE = ("agreeing", "disagreeing"), ("positive", "negative")
_NEW_OPTION = 10  # people who chose in one wave what nobody chose in another


class Statement(NamedTuple):
    text: Text
    scope: Scope
    difference: Difference | None = None
    quote: Excerpt | None = None
    claim: Text = ""  # a difference in fewer words, for where its sides are drawn
    sides: tuple[Bar, ...] = ()  # the value, and the rest
    topic: TopicView | None = None
    selection: Selection | None = None  # the responses that it is about
    values: tuple[str, ...] = ()  # that it is about: the one named, or both of two
    trend: str = ""  # "rose" or "fell", between waves
    doubt: str = ""


def verdict(split: Split) -> str:
    comparison = split.comparison
    if comparison.verdict == "not_tested" and not split.scope.responses.live:
        return (
            "These counts are not tested against chance, as one answer may follow from the other."
        )
    if comparison.verdict == "no_clear_difference" and split.by.is_wave:
        return "No clear change was found. That does not show that nothing changed."
    return VERDICTS[comparison.verdict][1].replace("group", split.by.noun)


def differences(split: Split) -> list[Statement]:
    """One statement for each tested finding that names a value, clearest first."""
    found = [d for d in split.comparison.differences if d.about]
    doubt = _changed_options(split) if found else ""
    return [_difference(split, difference)._replace(doubt=doubt) for difference in found]


def _difference(split: Split, found: Difference) -> Statement:
    assert found.about and found.group and found.within and found.rest
    scope, by, value, item = split.scope, split.by, found.group, found.about
    more = found.within.people * found.rest.out_of > found.rest.people * found.within.out_of
    present = scope.receptions[item.name].by_group if item.kind == "vote" else split.sizes
    others = [other for other in present if other != value]
    other = others[0] if len(others) == 1 else None
    topic = scope.topics[item.name] if item.kind == "topic" else None
    selection, unit = scope.behind(item), "votes" if item.kind == "vote" else scope.unit

    within = Bar(value, found.within.people, found.within.out_of, "accent")
    within = within._replace(opens=split.opens(selection, found.within, value))
    rest = Bar(other or "Others", found.rest.people, found.rest.out_of, "grey")
    rest = rest._replace(opens=split.opens(selection, found.rest, value, rest=True))
    sides = [within._replace(colour=topic.colour) if topic else within, rest]
    noun, verb = _subject(scope, item)
    opening = [noun, " ", verb.format("more" if more else "less")]
    trend = ""
    claim: Text = [opening, " in ", by.named(value)]
    lead: Text = [claim, " than in ", by.named(other) if other else f"the other {by.noun}s", ": "]
    if by.is_wave and value in (ends := (next(iter(present)), list(present)[-1])):
        trend = "rose" if more == (value == ends[1]) else "fell"
        if other:
            sides = sides if value == ends[0] else sides[::-1]
            before, after = (f"{percent(side.share)} in {side.label}" for side in sides)
            noun = ["Mentions of ", noun] if topic else noun
            claim = [noun, f" {trend} from {before} to {after}"]
    counts = [[side.size(unit), f" ({percent(side.share)})"] for side in sides]
    text = [lead, joined(counts, " against "), "."]
    if trend and other:
        text = [claim, ": ", joined([side.size(unit) for side in sides], ", then "), "."]

    speaker = value if more else other
    quote = _quote(split, item, speaker) if speaker else None
    values = (value, other) if other else (value,)
    return Statement(
        text, scope, found, quote, [claim, "."], tuple(sides), topic, selection, values, trend
    )


def _subject(scope: Scope, item: Item) -> tuple[Text, str]:
    """What differs, and a verb with a place for "more" or "less"."""
    kind, name = item
    if kind == "topic":
        return scope.topics[name].link, "came up {}"
    if kind == "key_point":
        return f"The point {scope.points[name].name}", "was made {} often"
    if kind == "vote":
        return f"Agreement with “{scope.responses.short(name)}”", "was {} common"
    if kind == "rating" and scope.scale:
        steps = next(steps for band, steps in scope.scale.bands.items() if band == name)
        return f"Answers of {steps_named(steps)}", "were {} common"
    if kind == "choice":
        side = "Support" if name == "agree" else "Opposition"
        return f"The answer “{name}”" if scope.closed else side, "was {} common"
    if kind == "sentiment":
        return f"{name.capitalize()} wording", "was {} common"
    return f"The {kind} “{name}”", "was used {}"


def _quote(split: Split, item: Item, value: str) -> Excerpt | None:
    scope, responses, place = split.scope, split.scope.responses, split.by.place
    if item.kind == "topic":
        return scope.topics[item.name].quote_from(value, place)
    selection = scope.behind(item)
    theirs = responses.with_value(selection.members if selection else (), value, place)
    if item.kind == "key_point":
        return next(iter(scope.points[item.name].quotes(1, theirs)), None)
    key = min(theirs, key=lambda key: abs(len(responses[key].text) - 110), default=None)
    return responses.excerpt(key) if key else None


def _changed_options(split: Split) -> str:
    """An export does not say which options a wave offered."""
    for (kind, name), shares in split.comparison.shares.items():
        if kind == "choice" and split.by.is_wave and split.scope.closed:
            none = [wave for wave, share in shares.items() if not share.people]
            if none and max(share.people for share in shares.values()) >= _NEW_OPTION:
                return f"Nobody chose “{name}” in {none[0]}, so the options may have changed."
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
    largest = sorted(split.sizes, key=lambda value: -split.sizes[value])[:6]
    values = [value for value in split.sizes if value in largest]
    steps = {step: split.shares(Item("choice", step)) for step in scope.steps}
    if scope.scale:
        rated = (
            {v: {s: its[v].people for s, its in steps.items()} for v in values}
            if all(steps.values())
            else {}
        )
        return [
            [label(v), ": ", rating_split(its)] for v, its in rated.items() if any(its.values())
        ]
    sides = [Item("choice", side) for side in SIDES]
    if scope.findings.stances and all(map(split.shares, sides)):
        return [
            [label(v), ": ", agree.size(scope.unit), " for, and ", disagree.cell(), " against"]
            for v in values
            for agree, disagree in [[split.bar(side, v, "") for side in sides]]
        ]
    names: dict[Item, Link | str] = {
        **{Item("topic", t.record.id): t.link for t in scope.top if not t.leftovers},
        **{Item("choice", o): f"“{o}”" for o in (scope.poll.counts if scope.poll else ())},
    }
    lines: list[Text] = []
    firsts = set()
    for value in values if all(map(split.shares, names)) else ():
        raised = {item: split.shares(item)[value].people for item in names}
        if any(raised.values()):
            first, *tied = leaders(raised)
            size = [split.bar(first, value, "").size(scope.unit), " (tied)" if tied else ""]
            lines.append([label(value), ": ", names[first], ", ", size])
            firsts.add(first)
    return lines if len(firsts) > 1 else []


def raised_by_one(outline: Outline, scope: Scope, group: str | None = None) -> list[Statement]:
    only = {scope.topics[id]: name for id, name in scope.comparison.only.items()}
    stated = {scope.topics[d.item or ""] for d in scope.comparison.differences if d.kind == "topic"}
    statements = []
    for topic, name in only.items():
        if group in (None, name) and topic.parent not in only and topic not in stated:
            who: Text = [
                outline.breakdowns[0].named(name),
                " (",
                scope.size(topic.selection, name),
                ")",
            ]
            text: Text = [topic.link, " was raised by ", who, " and by no other named group."]
            statements.append(Statement(text, scope))
    return statements


def polarised(scope: Scope) -> list[Statement]:
    """Key points that oppose each other, then topics with many on each side."""
    lines: list[Text] = []
    for point in scope.findings.key_points:
        if point.id in scope.comparison.opposed and point.opposes:
            pair = (scope.key_points[id] for id in (point.id, point.opposes))
            lines.append(
                [joined([[p.title, " (", p.count(), ")"] for p in pair], " against "), "."]
            )
    for topic in dict.fromkeys(scope.topics[id] for id in scope.comparison.polarised):
        selection, members = topic.selection, set(topic.selection.members)
        if scope.findings.stances:
            drew = " came up on both sides: "
            counts = [
                (len(members.intersection(side.members)), word, selection.where(also=side.name))
                for side, word in zip(map(scope.stances.__getitem__, SIDES), _FOR, strict=True)
            ]
        else:
            drew = " drew both praise and criticism: "
            counts = [(topic.tones[t], t, selection.where(tone=t)) for t in _PRAISE]
        if min(number for number, _, _ in counts) > 1:
            links = [Link(counted(n, f"{word} responses"), opens) for n, word, opens in counts]
            lines.append([topic.link, drew, joined(links), "."])
    return [Statement(line, scope) for line in lines]


def overall_verdict(outline: Outline, place: int = 0) -> str:
    """The key in VERDICTS that holds for the report as a whole, by one breakdown."""
    if outline.public.live:
        return "not_tested"
    verdicts = {scope.splits[place].comparison.verdict for scope in outline.questions}
    order = ("differ", "no_clear_difference", "too_few")
    return next((verdict for verdict in order if verdict in verdicts), "no_groups")
