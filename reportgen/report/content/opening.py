"""The findings that open the report in every medium. A new kind is one more section here."""

from collections.abc import Sequence

from reportgen.records.findings import KeyPoint
from reportgen.report.blocks import Block, Bullets, Excerpt, Figure, Finding, Paragraph, Section
from reportgen.report.charts import Bars
from reportgen.report.content import closed, differences, figures, highlights, sentences, votes
from reportgen.report.content.differences import VERDICTS, Statement
from reportgen.report.outline import QUOTABLE, Outline, Scope, TopicView
from reportgen.report.slugs import slug
from reportgen.report.splits import Split
from reportgen.report.text import Link, Subject, Text, joined

_MOST_OF_A_KIND = 200


def opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """At most `most` findings of each lesser kind, each with at most `quotes` quotations."""
    points = highlights.main_points(outline)
    shown = {topic for _, topics in points for topic in topics}
    compared = len(outline.groups) > 1
    said = _said(outline, points, quotes) if points else _unsorted(outline, quotes)
    differ, changed = _differ(outline, most), _changed(outline, most)
    meet = _meet(outline, highlights.meeting_points(outline, shown)[:most]) if compared else None
    chose, ask = _chose(outline), _ask(outline, most, quotes)
    sections = (said, changed, differ, meet, chose, ask) if said else (chose, changed, differ)
    return [*votes.sections(outline, outline.questions, most), *filter(None, sections)]


def candidates(outline: Outline, quotes: int = 1) -> list[Section]:
    """Every finding that the analyst may choose, once each, by kind. All of `opening` is here.

    topics.yaml stores their ids, so an id must go on meaning the same thing.
    """
    points = [_point(s, p, quotes) for s in outline.questions for p in s.findings.key_points]
    topics = [
        _topic(topic, quotes, figures.topic_by_group(outline, topic) or figures.topic_sizes(scope))
        for scope in outline.scopes
        for topic in scope.all_topics
        if not topic.leftovers
    ]
    answers = [answer(outline, s, quotes) for s in outline.questions if s not in s.grid[1:]]
    kinds = {"Key points": points, "Topics": topics, "Questions": answers}
    listed = {finding.id for findings in kinds.values() for finding in findings}
    for section in opening(outline, _MOST_OF_A_KIND, quotes):
        kinds[section.title] = [f for f in section.findings if f.id not in listed]
    return [Section(title, "", findings) for title, findings in kinds.items() if findings]


def answer(outline: Outline, scope: Scope, quotes: int) -> Finding:
    """What a question's answers come to, or a grid's."""
    if scope.question and (grid := closed.grid(scope.grid)):
        asked = scope.link._replace(text=scope.question.grid)
        return Finding(f"answer/{_id(scope)}", f"{grid.title}.", asked, (), grid)
    figure = closed.poll(scope) or figures.topic_sizes(scope)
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


def as_a_whole(split: Split) -> list[Block]:
    """For a question on which a breakdown's values differ, though on no one item."""
    if not (favourites := differences.favourites(split)):
        return []
    note = Paragraph(f"What each {split.by.noun} said (counts, with no test of their own):", True)
    return [note, Bullets(favourites)]


def _topic(topic: TopicView, quotes: int, figure: Figure | None) -> Finding:
    blocks = [*caution(topic), *topic.quotes[:quotes]]
    return Finding(
        f"topic/{topic.record.id}", sentences.raised(topic), topic.scope.link, blocks, figure
    )


def _point(scope: Scope, point: KeyPoint, quotes: int) -> Finding:
    made = scope.key_points[point.id]
    did = {"agree": "gave a reason for", "disagree": "gave a reason against"}.get(point.side or "")
    title = [scope.size(made), f" {did or 'made the point'}: ", made.title]
    keys = sorted(
        point.tally.members,
        key=lambda k: (k == point.source, len(scope.responses[k].text) not in QUOTABLE),
    )
    quoted = [scope.responses.excerpt(key, point.spans[key]) for key in keys[:quotes]]
    return Finding(f"point/{point.id}", title, scope.link, quoted)


def _said(outline: Outline, points: list[tuple[Scope, list[TopicView]]], quotes: int) -> Section:
    findings = [
        _topic(
            topic,
            quotes,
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
    asked = [s for s in outline.questions if s.closed and s not in s.grid[1:]]
    # What only divides people, such as their age, is no finding.
    dividing = {by.record.question for by in outline.breakdowns if not by.is_score}
    asked = [scope for scope in asked if _id(scope) not in dividing] or asked
    findings = [answer(outline, scope, 0) for scope in highlights.most_answered(asked, 4)]
    note = "The closed questions with most answers." if len(asked) > len(findings) else ""
    return Section("What people chose", note, findings) if findings else None


def difference(split: Split, statement: Statement, *, named: bool = True) -> Finding:
    """Unless it is `named`, something above it must say what the breakdown is."""
    found, topic, scope, by = statement.difference, statement.topic, split.scope, split.by
    assert found is not None
    unit = "votes" if found.kind == "vote" else scope.unit
    item = slug(scope.responses[found.item or ""].text) if found.kind == "vote" else found.item
    notes: list[Text] = [["By ", by.link]] if named and by.place and not by.is_wave else []
    notes += [statement.doubt] if statement.doubt else []
    return Finding(
        f"difference/{_id(scope)}/{found.kind}/{item}/{found.group}{_suffix(split)}",
        statement.claim,
        scope.link,
        [
            Bars(by.noun.capitalize(), statement.sides, unit, whole=True),
            *(Paragraph(note, note=True) for note in notes),
            *caution(topic),
            *_some(statement.quote),
        ],
    )


def clearest(splits: Sequence[Split], most: int, *, named: bool = True) -> list[Finding]:
    """Their clearest differences. Those on votes have sections of their own."""
    stated = {
        statement.difference: (split, statement)
        for split in splits
        for statement in differences.differences(split)
        if statement.difference and statement.difference.kind != "vote"
    }
    chosen = highlights.clearest([statement for _, statement in stated.values()], most)
    findings = [difference(*stated[s.difference], named=named) for s in chosen if s.difference]
    unexplained = [
        split
        for split in splits
        if split.comparison.verdict == "differ" and len(split.comparison.differences) == 1
    ]
    for split in unexplained[: min(most - len(findings), 1 if findings else 2)]:
        by: Text = [" By ", split.by.link, "."] if named and split.by.place else ""
        stacks = closed.rating_stacks(split)
        findings.append(
            Finding(
                f"groups/{_id(split.scope)}{_suffix(split)}",
                [differences.AS_A_WHOLE, by],
                split.scope.link,
                as_a_whole(split),
                Figure("", "", stacks) if stacks else None,
            )
        )
    return findings


def _differ(outline: Outline, most: int) -> Section | None:
    places = [0] * (len(outline.groups) > 1) + [b.place for b in outline.later if not b.is_wave]
    splits = [scope.splits[place] for scope in outline.questions for place in places]
    findings, note = clearest(splits, most), "Gaps too large to put down to chance."
    if not findings:
        verdicts = {differences.overall_verdict(outline, place) for place in places}
        if not verdicts or "differ" in verdicts:
            return None
        note = next(sentence for verdict, (_, sentence) in VERDICTS.items() if verdict in verdicts)
    total = sum(bool(d.about) for split in splits for d in split.comparison.differences)
    more = f"All {total} differences" if total > most and places == [0] else "Compare the groups"
    return Section("Where groups differ", note, findings, Link(more, Subject("groups")))


def _changed(outline: Outline, most: int) -> Section | None:
    for by in (by for by in outline.later if by.is_wave):
        findings = clearest([scope.splits[by.place] for scope in outline.questions], most)
        note = (
            "Changes too large to put down to chance." if findings else "No clear change was found."
        )
        return Section("What changed", note, findings, by.link._replace(text="Compare the waves"))
    return None


def _suffix(split: Split) -> str:
    return f"/{split.by.name}" if split.by.name else ""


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
