"""Every finding in words. A sentence here never claims more than the statistic behind it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from reportgen.records import Difference, Share, Stance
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
STANCES: dict[Stance, str] = {
    "agree": "Say they agree",
    "disagree": "Say they disagree",
    "unclear": "State no side",
}
SIDES: tuple[Stance, Stance] = ("agree", "disagree")


class Side(NamedTuple):
    """One of the two counts in a difference."""

    name: str
    size: Text
    share: float


class Statement(NamedTuple):
    text: Text
    scope: Scope
    difference: Difference | None = None
    quote: Excerpt | None = None
    claim: Text = ""  # a difference in fewer words, for where its sides are drawn
    sides: tuple[Side, ...] = ()
    topic: TopicView | None = None


Placed = TypeVar("Placed", Statement, TopicView)


def headline(scope: Scope) -> Text:
    """What a question's answers come to, in one sentence."""
    if not scope.people:
        return "No answer could be analysed." if scope.set_aside else "Nobody has answered."
    if scope.poll and scope.rating:
        return f"Of {counted(scope.people, scope.unit)}, {rating_split(scope.poll.counts)}."
    if scope.poll:
        best = leaders(scope.poll.counts)
        size = f"{scope.poll.counts[best[0]]:,} of {counted(scope.people, scope.unit)}"
        if len(best) > 1:
            return f"No one answer led: {len(best)} were each given by {size}."
        return f"The commonest answer was “{best[0]}”, given by {size}."
    if not scope.top:
        return ["No topics were found in the answers of ", scope.answered, ", so they are listed."]
    if not scope.sound:
        return ["Only weak topics were found in the answers of ", scope.answered, "."]
    first = [topic for topic in scope.sound if topic.people == scope.sound[0].people]
    aside = any(topic.caution and topic.people >= first[0].people for topic in scope.top)
    if len(first) > 1:
        each = joined([[topic.link, " (", topic.size, ")"] for topic in first[:3]])
        return ["No one topic led. Among the most raised were ", each, "."]
    opening = "Weak topics aside, the most raised was " if aside else "The most raised topic was "
    return [
        opening,
        first[0].link,
        ", raised by " if scope.unit == "people" else ", in ",
        first[0].size,
        ".",
    ]


def main_points(outline: Outline, limit: int) -> list[tuple[Scope, list[TopicView]]]:
    """The widest-held topics, a question at a time. Weak ones only if there is nothing else."""
    topics = [topic for scope in outline.questions for topic in scope.sound]
    topics = topics or [topic for scope in outline.questions for topic in scope.top]
    chosen: dict[Scope, list[TopicView]] = {}
    for topic in _spread(sorted(topics, key=lambda topic: -topic.share))[:limit]:
        chosen.setdefault(topic.scope, []).append(topic)
    return sorted(chosen.items(), key=lambda pair: pair[0].number)


def rating_split(counts: Mapping[str, int]) -> str:
    """Both halves of a scale, because its commonest answer can lie in the smaller half."""
    options, half = list(counts), len(counts) // 2
    halves = []
    for side in (options[-half:], options[:half]):
        ends = [f"“{option}”" for option in dict.fromkeys((side[0], side[-1]))]
        names = (" to " if half > 2 else " or ").join(ends)
        halves.append(f"{sum(counts[option] for option in side):,} chose {names}")
    return ", and ".join(halves)


def stance_line(scope: Scope) -> Text:
    """Explicit agreement and disagreement; empty unless the question is a statement."""
    if not scope.findings.stances or not scope.people:
        return ""
    agree, disagree = (stances(scope)[side].count() for side in SIDES)
    taken = sum(stances(scope)[side].people() for side in SIDES)
    opening = ["Of ", scope.answered, ", ", agree, " said outright that they agree and "]
    rest = " The rest stated no side." if taken < scope.people else ""
    return [opening, disagree, " that they disagree.", rest]


def stances(scope: Scope) -> dict[str, Selection]:
    found = scope.findings.stances
    return {s: scope.select(f"stance:{s}", title, found.get(s, ())) for s, title in STANCES.items()}


def unclear_line(scope: Scope) -> Text:
    """In responses, since someone who has taken a side may also have written something else."""
    unclear = stances(scope)["unclear"]
    if not unclear.members:
        return ""
    rest = Link(counted(len(unclear.members), "responses"), unclear.href(), "count")
    return ["No side is stated outright in the remaining ", rest, ", which may hold either view."]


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
    statements = [_difference(outline, scope, difference) for difference in found]
    # A broad topic and the only topic under it would say the same thing twice.
    return list({(s.topic or s.difference, s.sides[0].name): s for s in statements}.values())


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
    sides = (
        Side(found.group, within, found.within.people / found.within.out_of),
        Side(
            others[0] if len(others) == 1 else "Others", rest, found.rest.people / found.rest.out_of
        ),
    )
    claim = [opening, " among ", outline.groups[found.group].link]
    against = outline.groups[others[0]].link if len(others) == 1 else "the other groups"
    counts = joined([[side.size, f" ({percent(side.share)})"] for side in sides], " against ")
    text = [claim, " than among ", against, ": ", counts, "."]
    topic = scope.topics[found.item] if found.kind == "topic" else None
    return Statement(text, scope, found, quote, [claim, "."], sides, topic)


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
        opening = f"Outright {item}ment was {how} common"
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
        gap = statement.sides[0].share - statement.sides[1].share
        return not found or found.kind not in ("topic", "choice"), gap < 0, -abs(gap)

    chosen: list[Statement] = []
    subjects: dict[str, list[str]] = {}  # by scope
    for statement in sorted(statements, key=rank):
        found, topic = statement.difference, statement.topic
        subject = (found.item or "") if found and found.kind != "choice" else "<a vote>"
        subject = ((topic.parent or topic).label if topic else subject).casefold()
        earlier = subjects.setdefault(statement.scope.slug, [])
        if not any(subject in other or other in subject for other in earlier):
            chosen.append(statement)
        earlier.append(subject)
    return _spread(chosen)[:limit]


def _spread(items: Sequence[Placed]) -> list[Placed]:
    """The best of each question first, then the second best of each, and so on."""
    seen: Counter[str] = Counter()
    turns: list[tuple[int, int]] = []
    for item in items:
        turns.append((seen[item.scope.slug], len(turns)))
        seen[item.scope.slug] += 1
    return [items[place] for _, place in sorted(turns)]


def common_ground(scope: Scope) -> list[TopicView]:
    """Topics that every group raised and on which no difference was found, largest first."""
    comparison = scope.comparison
    differing = {scope.topics[d.item or ""] for d in comparison.differences if d.kind == "topic"}
    shared = {scope.topics[id] for id in comparison.common_ground} - differing
    covered = shared | differing
    listed = [t for t in scope.all_topics if t in shared and t.parent not in covered]
    return sorted(listed, key=lambda topic: -topic.people)


def favourites(outline: Outline, scope: Scope) -> list[Text]:
    """What each of the largest groups raised most, unless that is the same for all of them."""
    lines: list[Text] = []
    firsts = set()
    for name in sorted(scope.group_sizes, key=lambda name: -scope.group_sizes[name])[:6]:
        raised = {topic.record.id: topic.size_in(name) for topic in scope.top}
        if any(raised.values()):
            first, *tied = (scope.topics[id] for id in leaders(raised))
            size = [scope.size(first.selection, name), " (tied)" if tied else ""]
            lines.append([outline.groups[name].link, ": ", first.link, ", ", size])
            firsts.add(first)
    return lines if len(firsts) > 1 else []


def meeting_points(outline: Outline) -> list[TopicView]:
    """Common ground in the whole report, the most evenly shared first and the disputed last."""

    def least_share(topic: TopicView) -> float:
        return min(topic.size_in(group) / size for group, size in topic.scope.group_sizes.items())

    def doubtful(topic: TopicView) -> bool:
        found, comparison = topic.scope.findings, topic.scope.comparison
        opposed = all(stance in found.stances and found.stances[stance].people for stance in SIDES)
        polarised = comparison.divided or topic.record.id in comparison.polarised
        return opposed or polarised or topic.record.strength == "weak"

    shared = [topic for scope in outline.questions for topic in common_ground(scope)]
    shared.sort(key=least_share, reverse=True)
    return _spread([t for t in shared if not doubtful(t)]) + [t for t in shared if doubtful(t)]


def raised_by_one(outline: Outline, scope: Scope, group: str | None = None) -> list[Statement]:
    only = {scope.topics[id]: name for id, name in scope.comparison.only.items()}
    statements = []
    for topic, name in only.items():
        if group in (None, name) and topic.parent not in only:
            who = [outline.groups[name].link, " (", scope.size(topic.selection, name), ")"]
            text = [topic.link, " was raised by ", who, " and by no other named group."]
            statements.append(Statement(text, scope))
    return statements


def polarised(scope: Scope) -> list[Statement]:
    statements = []
    for topic in dict.fromkeys(scope.topics[id] for id in scope.comparison.polarised):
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
