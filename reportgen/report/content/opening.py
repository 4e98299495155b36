"""The findings that open the report in every medium. A new kind is one more section here."""

from collections.abc import Iterable, Iterator, Sequence

from reportgen.records.findings import Difference
from reportgen.report.blocks import Block, Bullets, Excerpt, Figure, Finding, Paragraph, Section
from reportgen.report.charts import Bars
from reportgen.report.content import (
    closed,
    differences,
    figures,
    highlights,
    key_points,
    proposals,
    sentences,
    votes,
)
from reportgen.report.content.differences import VERDICTS, Statement
from reportgen.report.content.highlights import FEWEST_MESSAGES, MOST_MESSAGES, Message
from reportgen.report.key_point_view import PointView
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.ranking import ranked
from reportgen.report.slugs import slug
from reportgen.report.splits import Split
from reportgen.report.text import Link, Subject, Text

MOST_PROPOSALS = 4
MOST_CLOSED = 3
POINTS_A_CHART = 8
_ALSO_SAID = 18  # key points named in passing, shared between the questions of the messages
_MOST_OF_A_KIND = 200


def opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """At most `most` findings of each lesser kind, each with about `quotes` quotations."""
    asked = ranked(outline.questions)
    asked = [scope for scope in asked if not scope.interest.background] or asked
    # Where people voted both ways, what a few of them wrote says less than the votes do.
    written = [scope for scope in asked if not (scope.closed or votes.summary(scope))]
    proposed = [scope for scope in written if scope.is_proposal][:MOST_PROPOSALS]
    others = [scope for scope in written if not scope.is_proposal]
    messages = highlights.messages(others)
    said = [point for message in messages for point in (message.point, *message.echoes)]
    shared = highlights.unsaid(highlights.shared_points(others), said, most * (not outline.small))

    leading = [_said(others, messages, shared, quotes), _proposed(proposed, not others, quotes)]
    chose = _chose(asked, 2 * MOST_CLOSED if outline.small or not written else MOST_CLOSED)
    compared = [_changed(outline, most), _differ(outline, most, proposed)]
    chose_early = outline.small or not written
    sections = [
        *votes.sections(outline, outline.questions, most),
        *(leading if len(others) > len(proposed) else leading[::-1]),
        chose if chose_early else None,
        *compared,
        _meet(shared, quotes),
        None if chose_early else chose,
    ]
    return list(_quoting_once(filter(None, sections))) or [_nothing(outline)]


def candidates(outline: Outline, quotes: int = 1) -> list[Section]:
    """Every finding that the analyst may choose, once each, by kind. All of `opening` is here.

    topics.yaml stores their ids, so an id must go on meaning the same thing.
    """
    asked, every = outline.questions, _MOST_OF_A_KIND
    topics = [t for scope in outline.scopes for t in scope.all_topics if not t.leftovers]
    waves = [by.place for by in outline.later if by.is_wave]
    kinds = {
        "Key points": [key_points.finding(p, quotes) for s in asked for p in s.points.values()],
        "Topics": [_topic(t, quotes, figures.topic_by_group(outline, t)) for t in topics],
        "Questions": [answer(s, quotes) for s in asked if s not in s.grid[1:]],
        **{s.title: list(s.findings) for s in votes.by_standing(outline, asked, every)},
        "What changed": clearest(_splits(outline, waves), every),
        "Where groups differ": clearest(_splits(outline, _places(outline)), every),
        "Common ground": [key_points.common(p, quotes) for p in highlights.shared_points(asked)],
        "Topics that every group raised": _shared_topics(outline),
        "What people ask for": _requests(outline, quotes),
    }
    listed = {finding.id for findings in kinds.values() for finding in findings}
    opened: dict[str, Finding] = {}
    for section in opening(outline, every, quotes):
        opened |= {finding.id: finding._replace(besides="") for finding in section.findings}
        kinds.setdefault(section.title, []).extend(
            f for f in section.findings if f.id not in listed
        )
    return [
        Section(title, "", [opened.get(finding.id, finding) for finding in findings])
        for title, findings in kinds.items()
        if findings
    ]


def answer(scope: Scope, quotes: int) -> Finding:
    """What a question's answers come to, or a grid's."""
    if scope.closed:
        return _closed(scope)
    if scope.is_proposal:
        return proposals.finding(scope, 3)
    title = sentences.headline(scope)
    if scope.leading:
        quoted = scope.leading[0].quotes(quotes)
    else:
        quoted = scope.sound[0].quotes[:quotes] if scope.sound else scope.first_answers(quotes)
        title = title if scope.top else ["From the answers of ", scope.answered, "."]
    figure = key_points.sizes(scope, POINTS_A_CHART, scope.leading[0]) if scope.leading else None
    figure = figure or figures.topic_sizes(scope)
    return Finding(f"answer/{_id(scope)}", title, scope.link, quoted, figure)


def caution(topic: TopicView | None) -> list[Block]:
    return [Paragraph(f"Weak topic. {topic.caution}", note=True)] if topic and topic.caution else []


def as_a_whole(split: Split) -> list[Block]:
    """For a question on which a breakdown's values differ, though on no one item."""
    if not (favourites := differences.favourites(split)):
        return []
    note = Paragraph(f"What each {split.by.noun} said (counts, with no test of their own):", True)
    return [note, Bullets(favourites)]


def _topic(topic: TopicView, quotes: int, figure: Figure | None = None) -> Finding:
    blocks = [*caution(topic), *topic.quotes[:quotes]]
    figure = figure or figures.topic_sizes(topic.scope)
    return Finding(
        f"topic/{topic.record.id}", sentences.raised(topic), topic.scope.link, blocks, figure
    )


def _said(
    scopes: Sequence[Scope], messages: Sequence[Message], shared: Sequence[PointView], quotes: int
) -> Section | None:
    """Key points; where there are too few, topics; where there are none, the answers themselves."""
    findings = list(_messages(messages, shared, quotes))
    if len(findings) < FEWEST_MESSAGES:
        covered = {message.point.topic for message in messages}
        topics = [t for t in highlights.main_topics(scopes) if t not in covered]
        topics = [t for t in topics if not (findings and (t.caution or t.scope.small))]
        findings += [_topic(topic, quotes) for topic in topics[: MOST_MESSAGES - len(findings)]]
    for scope in () if findings else scopes[:FEWEST_MESSAGES]:
        quoted = scope.first_answers(1 + quotes if len(scopes) > 1 else 6)
        title = ["From the answers of ", scope.answered, "."]
        findings.append(Finding(f"answer/{_id(scope)}", title, scope.link, quoted))
    note = key_points.FLOOR if messages else ""
    return Section("What people said", note, findings, wide=True) if findings else None


def _messages(
    messages: Sequence[Message], shared: Sequence[PointView], quotes: int
) -> Iterator[Finding]:
    """A question's first has the chart of its points, and its last names those that come next."""
    said = [*shared, *(point for m in messages for point in (m.point, *m.echoes))]
    scopes = list(dict.fromkeys(message.point.scope for message in messages))
    for scope in scopes:
        its = [key_points.finding(p, quotes, echoes) for p, echoes in messages if p.scope is scope]
        first = next(point for point, _ in messages if point.scope is scope)
        its[0] = its[0]._replace(figure=key_points.sizes(scope, POINTS_A_CHART, first))
        room = 0 if scope.small else min(8, _ALSO_SAID // len(scopes))
        next_most = highlights.unsaid(scope.leading, said, room)
        said += next_most
        aside = ", besides the common ground below" * any(p.scope is scope for p in shared)
        its[-1] = its[-1]._replace(besides=key_points.listed(f"Also said{aside}: ", next_most))
        yield from its


def _proposed(scopes: Sequence[Scope], alone: bool, quotes: int) -> Section | None:
    roomy = len(scopes) == 1
    findings = [proposals.finding(s, 5 if roomy else 3, min(1, quotes) * roomy) for s in scopes]
    note = key_points.FLOOR if alone and any(scope.points for scope in scopes) else ""
    return Section("For and against", note, findings, wide=roomy) if findings else None


def _nothing(outline: Outline) -> Section:
    none = f"There are no answers to analyse{' yet' if outline.public.live else ''}."
    only = outline.questions[0].link if len(outline.questions) == 1 else None
    return Section("What people said", "", [Finding("answer/", none, only)])


def _chose(asked: Sequence[Scope], most: int) -> Section | None:
    firsts = dict.fromkeys(
        scope.grid[0] if scope.grid else scope for scope in asked if scope.closed
    )
    findings = [_closed(scope) for scope in list(firsts)[:most]]
    return Section("What people chose", "", findings) if findings else None


def _closed(scope: Scope) -> Finding:
    if scope.question and (grid := closed.grid(scope.grid)):
        asked = scope.link._replace(text=scope.question.grid)
        return Finding(f"answer/{_id(scope)}", f"{grid.title}.", asked, (), grid)
    title = sentences.headline(scope)
    return Finding(f"answer/{_id(scope)}", title, scope.link, (), closed.poll(scope))


def _quoting_once(sections: Iterable[Section]) -> Iterator[Section]:
    """Within one section a response may make two points, each in a different part of it."""
    earlier: set[object] = set()
    for section in sections:
        findings = [
            f._replace(blocks=[b for b in f.blocks if getattr(b, "opens", None) not in earlier])
            for f in section.findings
        ]
        earlier |= {b.opens for f in findings for b in f.blocks if isinstance(b, Excerpt)}
        yield section._replace(findings=findings)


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
    stated = _stated(splits)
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


def _stated(splits: Sequence[Split]) -> dict[Difference, tuple[Split, Statement]]:
    return {
        statement.difference: (split, statement)
        for split in splits
        for statement in differences.differences(split)
        if statement.difference and statement.difference.kind != "vote"
    }


def _widest(splits: Sequence[Split], most: int) -> list[Finding]:
    stated = _stated(splits)
    chosen = highlights.that_matter([statement for _, statement in stated.values()], most)
    return [difference(*stated[s.difference]) for s in chosen if s.difference]


def _places(outline: Outline) -> list[int]:
    return [0] * (len(outline.groups) > 1) + [by.place for by in outline.later if not by.is_wave]


def _splits(outline: Outline, places: Sequence[int]) -> list[Split]:
    return [scope.splits[place] for scope in outline.questions for place in places]


def _differ(outline: Outline, most: int, proposed: Sequence[Scope]) -> Section | None:
    """How the groups split on a proposal has been shown already."""
    places, drawn = _places(outline), [scope.splits[0] for scope in proposed]
    splits = [split for split in _splits(outline, places) if split not in drawn]
    findings = _widest(splits, most)
    note = "The widest of the gaps that are too large to put down to chance."
    if not findings:
        verdicts = {differences.overall_verdict(outline, place) for place in places}
        elsewhere = any(
            split.comparison.verdict == "differ" and not split.scope.receptions for split in splits
        )
        if not verdicts or outline.small or ("differ" in verdicts and not elsewhere):
            return None
        note = next(sentence for verdict, (_, sentence) in VERDICTS.items() if verdict in verdicts)
        note += " But no single gap is both wide and clear." * ("differ" in verdicts)
    return Section(
        "Where groups differ", note, findings, Link("Compare the groups", Subject("groups"))
    )


def _changed(outline: Outline, most: int) -> Section | None:
    for by in (by for by in outline.later if by.is_wave):
        findings = _widest(_splits(outline, [by.place]), most)
        note = (
            "Changes too large to put down to chance." if findings else "No wide change was found."
        )
        if findings or not outline.small:
            return Section(
                "What changed", note, findings, by.link._replace(text="Compare the waves")
            )
    return None


def _suffix(split: Split) -> str:
    return f"/{split.by.name}" if split.by.name else ""


def _meet(shared: Sequence[PointView], quotes: int) -> Section | None:
    note = "Points that every group made, with no wide gap between them."
    findings = [key_points.common(point, quotes) for point in shared]
    return Section("Common ground", note, findings) if findings else None


def _shared_topics(outline: Outline) -> list[Finding]:
    return [
        Finding(
            f"shared/{topic.record.id}",
            ["Every group raised ", topic.link, ": ", topic.size, " in all."],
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
            [topic.link, " drew requests in ", topic.asked_in, "."],
            topic.scope.link,
            topic.requests(quotes),
        )
        for topic, _ in highlights.requests(outline, _MOST_OF_A_KIND)
    ]


def _some(quote: Excerpt | None) -> list[Excerpt]:
    return [quote] if quote else []


def _id(scope: Scope) -> str:
    return scope.question.id if scope.question else ""
