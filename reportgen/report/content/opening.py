"""The findings: those that the report would open with, and all that the analyst may choose."""

from collections.abc import Sequence

from reportgen.records.findings import Difference
from reportgen.report import quotations
from reportgen.report.blocks import Block, Bullets, Figure, Finding, Paragraph, Section
from reportgen.report.charts import bar_chart
from reportgen.report.content import (
    closed,
    differences,
    figures,
    highlights,
    key_points,
    organisations,
    proposals,
    sentences,
    votes,
)
from reportgen.report.content.differences import Statement
from reportgen.report.outline import Outline
from reportgen.report.ranking import telling
from reportgen.report.scope import Scope, TopicView
from reportgen.report.slugs import slug
from reportgen.report.splits import Split, splits
from reportgen.report.text import Text
from reportgen.report.wording import say, spaced

MOST_QUESTIONS = 6  # that the opening speaks of
POINTS_A_CHART = 8
_MOST_OF_A_KIND = 200


def opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """Where the analyst starts from: the main result of each question, then `most` differences."""
    asked = sorted(telling(outline.asked)[:MOST_QUESTIONS], key=lambda scope: scope.number)
    each = max(1, MOST_QUESTIONS // (len(asked) or 1))
    findings: list[Finding] = []
    for scope in asked:
        if votes.is_voted(scope):
            findings += [f for s in votes.sections(outline, scope, most) for f in s.findings]
        elif scope.leading and not scope.is_proposal:
            findings += [key_points.finding(point, quotes) for point in scope.leading[:each]]
        else:
            findings.append(answer(scope, quotes))
    return [Section(say("What people said"), "", findings), *comparisons(outline, most)]


def comparisons(outline: Outline, most: int) -> list[Section]:
    """What changed between waves and where groups differ, if anything did."""
    kinds = (
        (say("What changed"), _splits(outline, waves=True)),
        (say("Where groups differ"), _splits(outline, waves=False)),
    )
    note = say("These gaps are too large to put down to chance.")
    sections = []
    for title, compared in kinds:
        stated = _stated(compared)
        widest = highlights.that_matter(
            [statement for _, statement in stated.values()], most + len(outline.hidden)
        )
        findings = [difference(*stated[s.difference]) for s in widest if s.difference]
        if findings := [f for f in findings if f.id not in outline.hidden][:most]:
            sections.append(Section(title, note, findings))
    return sections


def candidates(outline: Outline, quotes: int = 1) -> list[Section]:
    """Every finding that the analyst may choose, once each, by kind. All of `opening` is here.

    topics.yaml stores their ids, so an id must go on meaning the same thing.
    """
    asked, every = outline.questions, _MOST_OF_A_KIND
    topics = [t for scope in outline.scopes for t in scope.all_topics if not t.leftovers]
    kinds = {
        "Key points": [key_points.finding(p, quotes) for s in asked for p in s.points.values()],
        "Topics": [_topic(outline, topic, quotes) for topic in topics],
        "Questions": [answer(scope, quotes) for scope in outline.asked],
        "Votes": [votes.finding(outline, s, r) for s in asked for r in s.findings.receptions],
        "Organisations": list(organisations.findings(outline)),
        "What changed": clearest(_splits(outline, waves=True), every),
        "Where groups differ": clearest(_splits(outline, waves=False), every),
        "Common ground": [key_points.common(p, quotes) for p in highlights.shared_points(asked)],
        "Topics that every group raised": _shared_topics(outline),
        "What people ask for": _requests(outline, quotes),
    }
    kinds["Where groups differ"] += [f for s in comparisons(outline, every) for f in s.findings]
    seen: set[str] = set()
    sections = []
    for title, findings in kinds.items():
        fresh = {finding.id: finding for finding in findings if finding.id not in seen}
        seen.update(fresh)
        sections += [Section(title, "", list(fresh.values()))] if fresh else []
    return sections


def answer(scope: Scope, quotes: int) -> Finding:
    """What a question's answers come to, or a grid's."""
    if scope.closed:
        return closed.finding(scope)
    if scope.is_proposal:
        return proposals.finding(scope, 3)
    if scope.leading:
        quoted = quotations.for_point(scope.leading[0], quotes)
    else:
        quoted = scope.sound[0].quotes[:quotes] if scope.sound else scope.first_answers(quotes + 1)
    largest = list(scope.points.values())[:POINTS_A_CHART]
    figure = key_points.sizes(scope, largest) or figures.topic_sizes(scope)
    return Finding(f"answer/{scope.id}", sentences.headline(scope), scope.link, quoted, figure)


def caution(topic: TopicView | None) -> list[Block]:
    if not topic or not topic.caution:
        return []
    return [Paragraph(spaced(say("Weak topic."), topic.caution), note=True)]


def as_a_whole(split: Split) -> list[Block]:
    """For a question on which a breakdown's values differ, though on no one item."""
    if not (favourites := differences.favourites(split)):
        return []
    return [Paragraph(say("These counts have no test of their own."), True), Bullets(favourites)]


def _topic(outline: Outline, topic: TopicView, quotes: int) -> Finding:
    blocks = [*caution(topic), *topic.quotes[:quotes]]
    figure = figures.topic_by_group(outline, topic) or figures.topic_sizes(topic.scope)
    title = sentences.raised(topic)
    return Finding(f"topic/{topic.record.id}", title, topic.scope.link, blocks, figure)


def difference(split: Split, statement: Statement, *, named: bool = True) -> Finding:
    """Unless it is `named`, something above it must say what the breakdown is."""
    found, topic, scope, by = statement.difference, statement.topic, split.scope, split.by
    assert found is not None
    unit = "votes" if found.kind == "vote" else scope.unit
    item = slug(scope.responses[found.item or ""].text) if found.kind == "vote" else found.item
    title: Text = statement.claim
    if named and by.place and not by.is_wave:
        title = spaced(title, say("The groups are by “{breakdown}”.", breakdown=by.link))
    blocks: list[Block] = [bar_chart(by.heading, statement.sides, unit, whole=True)]
    blocks += [Paragraph(statement.doubt, note=True)] if statement.doubt else []
    blocks += [*caution(topic), *filter(None, [statement.quote])]
    name = f"difference/{scope.id}/{found.kind}/{item}/{found.group}{_suffix(split)}"
    return Finding(name, title, scope.link, blocks)


def clearest(compared: Sequence[Split], most: int, *, named: bool = True) -> list[Finding]:
    """Their clearest differences. Those on votes are shown with the votes."""
    stated = _stated(compared)
    chosen = highlights.clearest([statement for _, statement in stated.values()], most)
    findings = [difference(*stated[s.difference], named=named) for s in chosen if s.difference]
    unexplained = [
        split
        for split in compared
        if split.comparison.verdict == "differ" and len(split.comparison.differences) == 1
    ]
    for split in unexplained[: most - len(findings)]:
        title: list[Text] = [
            say("The answers differ as a whole, by more than chance would explain.")
        ]
        if named and split.by.place:
            title.append(say("The groups are by “{breakdown}”.", breakdown=split.by.link))
        stacks = closed.rating_stacks(split)
        findings.append(
            Finding(
                f"groups/{split.scope.id}{_suffix(split)}",
                spaced(*title),
                split.scope.link,
                as_a_whole(split),
                Figure("", "", stacks) if stacks else None,
            )
        )
    return findings


def _stated(compared: Sequence[Split]) -> dict[Difference, tuple[Split, Statement]]:
    return {
        statement.difference: (split, statement)
        for split in compared
        for statement in differences.differences(split)
        if statement.difference and statement.difference.kind != "vote"
    }


def _splits(outline: Outline, *, waves: bool) -> list[Split]:
    wanted = [by for by in (outline.breakdowns[0], *outline.later) if by.is_wave == waves]
    return [split for scope in outline.questions for split in splits(scope) if split.by in wanted]


def _suffix(split: Split) -> str:
    return f"/{split.by.name}" if split.by.name else ""


def _shared_topics(outline: Outline) -> list[Finding]:
    return [
        Finding(
            f"shared/{topic.record.id}",
            say("Every group raised {topic}: {size} in all.", topic=topic.link, size=topic.size),
            topic.scope.link,
            [*caution(topic), *topic.quotes[:2][-1:]],
            figures.topic_by_group(outline, topic),
        )
        for topic in highlights.meeting_points(outline)
    ]


def _requests(outline: Outline, quotes: int) -> list[Finding]:
    return [
        Finding(
            f"request/{topic.record.id}",
            say(
                "{topic} drew requests in {responses}.", topic=topic.link, responses=topic.asked_in
            ),
            topic.scope.link,
            quotations.requests(topic, quotes),
        )
        for topic in highlights.requested(outline)
    ]
