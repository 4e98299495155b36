"""The findings that open the report in every medium. A new kind is one more section here."""

from reportgen.report.blocks import Block, Bullets, Excerpt, Finding, Paragraph, Section
from reportgen.report.charts import Bars
from reportgen.report.content import differences, figures, highlights, sentences
from reportgen.report.content.differences import VERDICTS, Statement
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.text import Link, Subject, Text, joined


def opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """At most `most` findings of each lesser kind, each with at most `quotes` quotations."""
    points = highlights.main_points(outline)
    shown = {topic for _, topics in points for topic in topics}
    compared = len(outline.groups) > 1
    said = _said(outline, points, quotes) if points else _unsorted(outline, quotes)
    differ = _differ(outline, most) if compared else None
    meet = _meet(outline, highlights.meeting_points(outline, shown)[:most]) if compared else None
    chose, ask = _chose(outline), _ask(outline, most, quotes)
    sections = (said, differ, meet, chose, ask) if said else (chose, differ)
    return [section for section in sections if section]


def answer(outline: Outline, scope: Scope, quotes: int) -> Finding:
    """What a question's answers come to."""
    figure = figures.poll(outline, scope) or figures.topic_sizes(scope)
    return Finding(
        f"answer/{_id(scope)}",
        sentences.headline(scope)
        if scope.closed or scope.top
        else ["From the answers of ", scope.answered, "."],
        scope.link,
        [
            *([Paragraph(line)] if (line := sentences.stance_line(scope)) else ()),
            *(scope.sound[0].quotes[:quotes] if scope.sound else scope.first_answers(quotes)),
        ],
        figure,
    )


def caution(topic: TopicView | None) -> list[Block]:
    return [Paragraph(f"Weak topic. {topic.caution}", note=True)] if topic and topic.caution else []


def as_a_whole(outline: Outline, scope: Scope) -> list[Block]:
    """For a question on which the groups differ, though on no one topic."""
    if not (favourites := differences.favourites(outline, scope)):
        return []
    did = "chose" if scope.closed else "raised most"
    note = Paragraph(f"What each group {did} (not tested against chance):", note=True)
    return [note, Bullets(favourites)]


def _said(outline: Outline, points: list[tuple[Scope, list[TopicView]]], quotes: int) -> Section:
    findings = [
        Finding(
            f"topic/{topic.record.id}",
            sentences.raised(topic),
            scope.link,
            [*caution(topic), *topic.quotes[:quotes]],
            figures.topic_by_group(outline, topic) if place else figures.topic_sizes(scope),
        )
        for scope, topics in points
        for place, topic in enumerate(topics)
    ]
    note: list[Text] = ["Leading topics, and how many raised each."]
    if larger := highlights.passed_over(points):
        sizes = [[topic.link, " (", topic.size, ")"] for topic in larger]
        note += [" Also large, but less certain: ", joined(sizes), "."]
    onward = (
        Link("Every topic", outline.main.link.target)
        if len(outline.questions) == 1
        else Link("Every question", Subject("questions"))
    )
    return Section("What people said", note, findings, onward)


def _unsorted(outline: Outline, quotes: int) -> Section | None:
    """Where no question has topics, the answers speak for themselves."""
    answered = highlights.most_answered(outline.open_questions, 3)
    if not answered and any(scope.people for scope in outline.questions):
        return None
    findings = [
        answer(outline, scope, 1 + quotes if len(answered) > 1 else 6) for scope in answered
    ]
    if not answered:
        none = f"There are no answers to analyse{' yet' if outline.public.live else ''}."
        only = outline.questions[0].link if len(outline.questions) == 1 else None
        findings = [Finding("answer/", none, only)]
    return Section("What people said", "", findings)


def _chose(outline: Outline) -> Section | None:
    closed = [scope for scope in outline.questions if scope.closed]
    findings = [answer(outline, scope, 0) for scope in highlights.most_answered(closed, 4)]
    note = "The closed questions with most answers." if len(closed) > len(findings) else ""
    return Section("What people chose", note, findings) if findings else None


def _differ(outline: Outline, most: int) -> Section:
    stated = {scope: differences.differences(outline, scope) for scope in outline.scopes}
    statements = [statement for found in stated.values() for statement in found]
    findings = [_difference(outline, s) for s in highlights.clearest(statements, most)]
    unexplained = [s for s in stated if s.comparison.verdict == "differ" and not stated[s]]
    if len(findings) < most:
        findings += [
            Finding(
                f"groups/{_id(scope)}",
                differences.AS_A_WHOLE,
                scope.link,
                as_a_whole(outline, scope),
                figures.poll(outline, scope) if scope.rating else None,
            )
            for scope in unexplained[: 1 if findings else 2]
        ]
    note = "Gaps too large to put down to chance."
    if not findings:
        note = VERDICTS[differences.overall_verdict(outline)][1]
    more = f"All {len(statements)} differences" if len(statements) > most else "Compare the groups"
    return Section("Where groups differ", note, findings, Link(more, Subject("groups")))


def _difference(outline: Outline, statement: Statement) -> Finding:
    found, topic, scope = statement.difference, statement.topic, statement.scope
    assert found is not None
    sides = Bars("Group", statement.sides, scope.unit, whole=True)
    return Finding(
        f"difference/{_id(scope)}/{found.kind}/{found.item}/{found.group}",
        statement.claim,
        scope.link,
        [sides, *caution(topic), *_some(statement.quote)],
        figures.topic_by_group(outline, topic) if topic else None,
    )


def _meet(outline: Outline, topics: list[TopicView]) -> Section | None:
    findings = [
        Finding(
            f"shared/{topic.record.id}",
            ["Every group raised ", topic.link, ": ", topic.size, " in all."],
            topic.scope.link,
            [*caution(topic), *topic.quotes[:2][-1:]],
            figures.topic_by_group(outline, topic),
        )
        for topic in topics
    ]
    note = "Shared concerns, though not always agreed on."
    return Section("Where they meet", note, findings) if findings else None


def _ask(outline: Outline, most: int, quotes: int) -> Section | None:
    findings = [
        Finding(
            f"request/{topic.record.id}",
            [topic.link, " drew requests in ", topic.asked_in, "."],
            topic.scope.link,
            topic.requests(quotes),
        )
        for topic, _ in highlights.requests(outline, most)
    ]
    note = "The topics with most requests and suggestions. Others may ask for the opposite."
    return Section("What people ask for", note, findings) if findings else None


def _some(quote: Excerpt | None) -> list[Excerpt]:
    return [quote] if quote else []


def _id(scope: Scope) -> str:
    return scope.question.id if scope.question else ""
