"""How the groups compare, in words, with tested findings kept apart from description."""

from typing import NamedTuple

from reportgen.records.findings import Difference
from reportgen.report.blocks import Excerpt
from reportgen.report.charts import Bar
from reportgen.report.content.sentences import leaders, rating_split
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import Selection
from reportgen.report.text import Link, Text, counted, joined, percent

VERDICTS = {  # a label for tables, and a sentence
    "differ": ("Yes", "The groups differ by more than chance would explain."),
    "no_clear_difference": (
        "Not clearly",
        "No clear difference between the groups was found. That does not show that they agree.",
    ),
    "too_few": ("Too few to tell", "Too few people answered to tell whether the groups differ."),
    "no_groups": ("–", "There are no groups to compare."),
    "not_tested": (
        "Not tested",
        "Differences are not tested while responses are arriving. The final report tests them.",
    ),
}
AS_A_WHOLE = "The groups' answers differ as a whole, though no single gap is clear enough to state."


class Statement(NamedTuple):
    text: Text
    scope: Scope
    difference: Difference | None = None
    quote: Excerpt | None = None
    claim: Text = ""  # a difference in fewer words, for where its sides are drawn
    sides: tuple[Bar, ...] = ()  # the group, and the rest
    topic: TopicView | None = None
    selection: Selection | None = None  # the responses that it is about


def differences(outline: Outline, scope: Scope) -> list[Statement]:
    """One statement for each tested finding that names a group, clearest first."""
    found = [d for d in scope.comparison.differences if d.kind != "overall"]
    return [_difference(outline, scope, difference) for difference in found]


def _difference(outline: Outline, scope: Scope, found: Difference) -> Statement:
    assert found.item is not None and found.group and found.within and found.rest
    more = found.within.people * found.rest.out_of > found.rest.people * found.within.out_of
    others = [
        group for group in scope.group_sizes if group != found.group and group in outline.groups
    ]
    opening, selection, quote = _subject(scope, found, more)
    if found.kind == "topic" and (more or len(others) == 1):
        quote = scope.topics[found.item].quote_from(found.group if more else others[0])

    topic = scope.topics[found.item] if found.kind == "topic" else None
    within = Bar(found.group, found.within.people, found.within.out_of, "accent")
    name = others[0] if len(others) == 1 else "Others"
    rest = Bar(name, found.rest.people, found.rest.out_of, "grey")
    if selection and selection.people(found.group) == within.number:
        within = within._replace(opens=selection.where(group=found.group))
    if selection and sum(map(selection.people, others)) == rest.number:
        rest = rest._replace(opens=selection.where(others=found.group))
    sides = (within._replace(colour=topic.colour) if topic else within, rest)
    claim = [opening, " among ", outline.groups[found.group].link]
    against = outline.groups[others[0]].link if len(others) == 1 else "the other groups"
    counts = joined(
        [[side.size(scope.unit), f" ({percent(side.share)})"] for side in sides], " against "
    )
    text = [claim, " than among ", against, ": ", counts, "."]
    return Statement(text, scope, found, quote, [claim, "."], sides, topic, selection)


def _subject(
    scope: Scope, found: Difference, more: bool
) -> tuple[Text, Selection | None, Excerpt | None]:
    item, how = found.item or "", "more" if more else "less"
    if found.kind == "topic":
        topic = scope.topics[item]
        return [topic.link, f" came up {how}"], topic.selection, None
    if found.kind == "choice" and scope.closed:
        return f"The answer “{item}” was {how} common", None, None
    selection = None
    if found.kind == "choice":
        opening = f"Outright {item}ment was {how} common"
        selection = scope.stances.get(item)
    elif found.kind == "sentiment":
        opening = f"{item.capitalize()} wording was {how} common"
        selection = scope.wordings.get(item)
    else:
        opening = f"The {found.kind} “{item}” was used {how}"
        terms = scope.findings.terms
        for term in terms.phrases if found.kind == "phrase" else terms.words:
            if term.text == item:
                selection = scope.term(term)
    if selection is None or not more:
        return opening, selection, None
    responses = scope.responses
    theirs = [key for key in selection.members if responses.group[key] == found.group]
    key = min(theirs, key=lambda key: abs(len(responses[key].text) - 110), default=None)
    return opening, selection, responses.excerpt(key) if key else None


def common_ground(scope: Scope) -> list[TopicView]:
    """Topics that every group raised and on which no difference was found, largest first."""
    comparison = scope.comparison
    differing = {scope.topics[d.item or ""] for d in comparison.differences if d.kind == "topic"}
    shared = {scope.topics[id] for id in comparison.common_ground} - differing
    shared = {t for t in shared if not t.leftovers and differing.isdisjoint(t.children)}
    covered = shared | differing
    listed = [t for t in scope.all_topics if t in shared and t.parent not in covered]
    return sorted(listed, key=lambda topic: -topic.people)


def favourites(outline: Outline, scope: Scope) -> list[Text]:
    """What each of the largest groups raised most, unless that is the same for all of them."""
    names = sorted(scope.group_sizes, key=lambda name: -scope.group_sizes[name])[:6]
    if scope.poll and scope.rating:
        votes = {name: scope.poll.by_group[name] for name in names if scope.group_sizes[name]}
        scale = dict.fromkeys(scope.poll.counts, 0)
        return [
            [outline.groups[n].link, ": ", rating_split({**scale, **v})] for n, v in votes.items()
        ]
    lines: list[Text] = []
    firsts = set()
    for name in names:
        raised = {
            topic.record.id: topic.size_in(name) for topic in scope.top if not topic.leftovers
        }
        if any(raised.values()):
            first, *tied = (scope.topics[id] for id in leaders(raised))
            size = [scope.size(first.selection, name), " (tied)" if tied else ""]
            lines.append([outline.groups[name].link, ": ", first.link, ", ", size])
            firsts.add(first)
    return lines if len(firsts) > 1 else []


def raised_by_one(outline: Outline, scope: Scope, group: str | None = None) -> list[Statement]:
    only = {scope.topics[id]: name for id, name in scope.comparison.only.items()}
    stated = {scope.topics[d.item or ""] for d in scope.comparison.differences if d.kind == "topic"}
    statements = []
    for topic, name in only.items():
        if group in (None, name) and topic.parent not in only and topic not in stated:
            who: Text = [outline.groups[name].link, " (", scope.size(topic.selection, name), ")"]
            text: Text = [topic.link, " was raised by ", who, " and by no other named group."]
            statements.append(Statement(text, scope))
    return statements


def polarised(scope: Scope) -> list[Statement]:
    """Not across questions, where praise and criticism may each have been asked for."""
    statements = []
    ids = scope.comparison.polarised if scope.question else ()
    for topic in dict.fromkeys(scope.topics[id] for id in ids):
        praise, criticism = (
            Link(
                counted(topic.tones[tone], f"{tone} responses"),
                topic.selection.where(tone=tone),
            )
            for tone in ("positive", "negative")
        )
        text: Text = [
            topic.link,
            " drew both praise and criticism: ",
            praise,
            " and ",
            criticism,
            ".",
        ]
        statements.append(Statement(text, scope))
    return statements


def overall_verdict(outline: Outline) -> str:
    """The key in VERDICTS that holds for the report as a whole."""
    verdicts = {scope.comparison.verdict for scope in outline.questions}
    order = ("differ", "not_tested", "no_clear_difference", "too_few")
    return next((verdict for verdict in order if verdict in verdicts), "no_groups")
