"""Every finding in words. A sentence here never claims more than the statistic behind it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportgen.records import Difference, Share
from reportgen.site.inline import Link, Text, counted, joined, percent
from reportgen.site.outline import Outline, Scope, TopicView
from reportgen.site.responses import Excerpt, Selection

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
STANCES = {"agree": "Say they agree", "disagree": "Say they disagree", "unclear": "Do not say"}


class Statement(NamedTuple):
    text: Text
    scope: Scope
    difference: Difference | None = None
    quote: Excerpt | None = None


def headline(scope: Scope) -> Text:
    """What a question's answers come to, in one sentence."""
    if not scope.people:
        return "No answer could be analysed." if scope.set_aside else "Nobody has answered."
    if scope.poll:
        best = leaders(scope.poll.counts)
        size = f"{scope.poll.counts[best[0]]:,} of {counted(scope.people, scope.unit)}"
        if len(best) > 1:
            return f"No one answer led: {len(best)} were each given by {size}."
        return f"The commonest answer was “{best[0]}”, given by {size}."
    if not scope.top:
        return ["No topics were found in the answers of ", scope.answered, ", so they are listed."]
    first = [topic for topic in scope.top if topic.people == scope.top[0].people]
    if len(first) > 1:
        each = joined([[topic.link, " (", topic.size, ")"] for topic in first[:3]])
        return ["No one topic led. Among the most raised were ", each, "."]
    verb = ", raised by " if scope.unit == "people" else ", in "
    return ["The most raised topic was ", first[0].link, verb, first[0].size, "."]


def stance_line(scope: Scope) -> Text:
    """Explicit agreement and disagreement; empty unless the question is a statement."""
    if not scope.findings.stances or not scope.people:
        return ""
    counts = {name: selection.count() for name, selection in stances(scope).items()}
    agree, disagree = counts.get("agree", "0"), counts.get("disagree", "0")
    opening = ["Of ", scope.answered, ", ", agree, " said outright that they agree and "]
    return [opening, disagree, " that they disagree."]


def stances(scope: Scope) -> dict[str, Selection]:
    found = scope.findings.stances.items()
    return {name: scope.select(f"stance:{name}", STANCES[name], tally) for name, tally in found}


def leaders(counts: Mapping[str, float]) -> list[str]:
    most = max(counts.values())
    return [name for name, count in counts.items() if count == most]


def tone_summary(tones: Counter[str]) -> str:
    """Completes "The wording is ...". Small leads are not called a lean."""
    total = tones.total()
    for tone in ("negative", "positive", "neutral", "mixed"):
        if 2 * tones[tone] > total:
            return f"mostly {tone}"
    for more, less in (("negative", "positive"), ("positive", "negative")):
        if tones[more] >= 1.5 * tones[less] and tones[more] - tones[less] >= 2:
            return f"more {more} than {less}"
    return "varied"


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
    opening, selection, quote = _subject(scope, found, "more" if more else "less")
    if found.kind == "topic" and (more or len(others) == 1):
        quote = scope.topics[found.item].quote_from(found.group if more else others[0])

    within: Text = _fraction(found.within, scope.unit)
    rest: Text = _fraction(found.rest, scope.unit)
    if selection and selection.people(found.group) == found.within.people:
        within = selection.count(_fraction(found.within, scope.unit), found.group)
    if selection and 0 < found.rest.people == sum(map(selection.people, others)):
        rest = Link(_fraction(found.rest, scope.unit), selection.href(others=found.group), "count")
    against = outline.groups[others[0]].link if len(others) == 1 else "the other groups"
    text = [
        [opening, " among ", outline.groups[found.group].link, " than among ", against, ": "],
        [within, f" ({percent(found.within.people, found.within.out_of)}) against "],
        [rest, f" ({percent(found.rest.people, found.rest.out_of)})."],
    ]
    return Statement(text, scope, found, quote)


def _subject(
    scope: Scope, found: Difference, how: str
) -> tuple[Text, Selection | None, Excerpt | None]:
    item = found.item or ""
    if found.kind == "topic":
        topic = scope.topics[item]
        return [topic.link, f" came up {how}"], topic.selection, None
    if found.kind == "choice" and scope.closed:
        return f"The answer “{item}” was {how} common", None, None
    selection = None
    if found.kind == "choice":
        opening = f"Saying outright that they {item} was {how} common"
        selection = stances(scope).get(item)
    elif found.kind == "sentiment":
        opening = f"{item.capitalize()} wording was {how} common"
        for tone, tally in scope.findings.tones.items():
            if tone == item:
                selection = scope.select(f"tone:{tone}", f"{tone.capitalize()} wording", tally)
    else:
        opening = f"The {found.kind} “{item}” was used {how}"
        terms = scope.findings.terms
        for term in terms.phrases if found.kind == "phrase" else terms.words:
            if term.text == item:
                selection = scope.term(found.kind, term)
    if selection is None or how == "less":
        return opening, selection, None
    responses = scope.responses
    theirs = [key for key in selection.members if responses.group[key] == found.group]
    key = min(theirs, key=lambda key: abs(len(responses[key].text) - 110), default=None)
    return opening, selection, responses.excerpt(key) if key else None


def _fraction(share: Share, unit: str) -> str:
    return f"{share.people:,} of {counted(share.out_of, unit)}"


def clearest(statements: Sequence[Statement], limit: int) -> list[Statement]:
    """A few findings for a summary: topics and votes before words, and no subject twice."""

    def rank(statement: Statement) -> tuple[bool, bool, float]:
        found = statement.difference
        assert found and found.within and found.rest
        gap = found.within.people / found.within.out_of - found.rest.people / found.rest.out_of
        return found.kind not in ("topic", "choice"), gap < 0, -abs(gap)

    chosen: dict[tuple[str, str | None], Statement] = {}
    for statement in sorted(statements, key=rank):
        found = statement.difference
        subject = found.item if found and found.kind != "choice" else None
        chosen.setdefault((statement.scope.slug, subject), statement)
    return list(chosen.values())[:limit]


def common_ground(scope: Scope) -> list[TopicView]:
    """Topics that every group raised and on which no difference was found, largest first."""
    differing = {d.item for d in scope.comparison.differences if d.kind == "topic"}
    shared = [scope.topics[id] for id in scope.comparison.common_ground if id not in differing]
    listed = {topic.record.id for topic in shared}
    return sorted((t for t in shared if t.record.parent not in listed), key=lambda t: -t.people)


def raised_by_one(outline: Outline, scope: Scope, group: str | None = None) -> list[Statement]:
    return [
        Statement(
            [
                [scope.topics[id].link, " was raised by ", outline.groups[name].link, " ("],
                [scope.size(scope.topics[id].selection, name), ") and by no other named group."],
            ],
            scope,
        )
        for id, name in scope.comparison.only.items()
        if group in (None, name)
    ]


def polarised(scope: Scope) -> list[Statement]:
    statements = []
    for topic in (scope.topics[id] for id in scope.comparison.polarised):
        praise, criticism = (
            Link(
                counted(topic.tones[tone], f"{tone} responses"),
                topic.selection.href(tone=tone),
                "count",
            )
            for tone in ("positive", "negative")
        )
        text = [topic.link, " drew both praise and criticism: ", praise, " and ", criticism, "."]
        statements.append(Statement(text, scope))
    return statements


def overall_verdict(outline: Outline) -> str:
    """The key in VERDICTS that holds for the report as a whole."""
    verdicts = {scope.comparison.verdict for scope in outline.scopes}
    order = ("differ", "not_tested", "no_clear_difference", "too_few")
    return next((verdict for verdict in order if verdict in verdicts), "no_groups")
