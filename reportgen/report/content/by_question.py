"""Each question in turn: a few lines for the brief, or all of it for the written report."""

from collections.abc import Container, Iterable, Iterator, Sequence

from reportgen.report.blocks import Block, Excerpt, Figure, Heading, Paragraph, Prose
from reportgen.report.charts import Bars, Stacks
from reportgen.report.content import (
    breakdowns,
    closed,
    differences,
    figures,
    highlights,
    key_points,
    proposals,
    sentences,
    votes,
)
from reportgen.report.content.opening import as_a_whole, caution, difference
from reportgen.report.key_point_view import PointView
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import SIDE_NAMES
from reportgen.report.splits import Split
from reportgen.report.text import Strong, Text, counted, joined

MOST_BARS = 20
BRIEF_POINTS = 4
TABLED_POINTS = 10  # of each question, where there are several
QUOTED_TOPICS = 5  # likewise
LISTED_ANSWERS = 30  # of a question that has no topics
LISTED_LENGTH = 2000  # characters: on paper, the rest of an answer is not a click away
ABOVE = "Its result is among the findings above."

# Each function's `told` is what the reader has been shown already: see `chosen.told`.


def in_brief(outline: Outline, scope: Scope, told: Container[object]) -> Iterator[Block]:
    yield from at_a_glance(scope, told, BRIEF_POINTS if len(outline.open_questions) > 2 else 10)
    if asked := breakdowns.waves_asked(scope):
        yield Paragraph(asked, note=True)
    for split in scope.splits:
        found = [s for s in differences.differences(split) if not _is_told(split, s, told)]
        by = f"By “{split.by.title}”: " if split.by.place and not split.by.is_wave else ""
        yield from _statements(highlights.clearest(found, 1), by)


def at_a_glance(scope: Scope, told: Container[object], most: int) -> Iterator[Block]:
    """Its result, or the `most` points that have not been told."""
    if line := votes.summary(scope):
        yield Paragraph(line)
    if is_answered(scope, told):
        yield Paragraph(ABOVE, note=True)
    elif scope.is_proposal:
        found = proposals.finding(scope, 2)
        yield from (Paragraph(found.title), *found.blocks)
    elif poll := closed.poll(scope):
        yield figures.on_paper(poll, MOST_BARS)
    elif scope.leading and not line:
        points = _untold(scope.leading, told)[:most]
        besides = "Besides what is said above, out" if scope.leading[0] not in points else "Out"
        if points:
            yield Paragraph([f"{besides} of ", scope.answered, ":"], note=True)
            yield key_points.bars(points)
            yield from _fresh(points[0].quotes(2), told)[:1]
        else:
            yield Paragraph(ABOVE, note=True)
    elif topics := [topic for topic in scope.top if not topic.leftovers][:3]:
        yield Bars("Topic", figures.topic_bars(topics), scope.unit, whole=True)
        for topic in topics:
            if topic.caution:
                yield Paragraph(f"* “{topic.label}” is a weak topic. {topic.caution}", note=True)
        lead = (scope.sound or topics)[0]
        yield from (lead.attributed(quote) for quote in _fresh(lead.quotes, told)[:1])
    else:
        yield Paragraph(sentences.headline(scope))
        yield from _fresh(scope.first_answers(6), told)[:3]


def is_answered(scope: Scope, told: Container[object]) -> bool:
    """Whether a finding has given all that a few lines would."""
    whole = scope.closed or scope.is_proposal
    return whole and scope.question is not None and f"answer/{scope.question.id}" in told


def every_answer(scope: Scope, told: Container[object]) -> Iterator[Block]:
    """For a question with few responses: each point with its responses beneath, then the rest."""
    if scope.is_proposal and not is_answered(scope, told):
        yield from _sides(scope)
    shown = {
        key
        for key in scope.everyone.members
        for quote in [scope.responses.excerpt(key, None, key_points.BENEATH_LENGTH)]
        if quote.opens in told and not quote.cut
    }
    for point in scope.points.values():
        if f"point/{point.record.id}" not in told:
            shown.update(point.record.spans)
            yield Paragraph([key_points.finding(point, 0).title, f" {point.pasted}".rstrip()])
            yield from (point.excerpt(key, LISTED_LENGTH) for key in point.record.tally.members)
    rest = [key for key in scope.everyone.members if key not in shown]
    rest.sort(key=lambda key: scope.responses.sentiments[key].stance or "")
    if scope.top:
        sizes = [
            [t.link, " (", t.selection.count(), ", weak" * bool(t.caution), ")"] for t in scope.top
        ]
        yield Paragraph(["By topic: ", joined(sizes), "."])
    if rest:
        yield from [Paragraph(Strong("The other answers"))] if scope.points else ()
        yield from (scope.responses.excerpt(key, None, LISTED_LENGTH) for key in rest)
    elif not scope.people:
        yield Paragraph(sentences.headline(scope))
    if scope.set_aside:
        aside: Text = [[label, ": ", count, ". "] for label, count in scope.set_aside]
        yield Paragraph(aside, note=True)


def of_grid(rows: Sequence[Scope], tabled: bool) -> Iterator[Block]:
    """One chart, and each row's clearest difference."""
    if figure := closed.grid(rows):
        yield figure.exhibit if tabled or len(rows) > MOST_BARS else figure
    for row in rows:
        if not figure:
            yield Paragraph([f"{row.row_label}: ", sentences.headline(row)])
        for split in row.splits:
            by = f", by “{split.by.title}”" if split.by.place and not split.by.is_wave else ""
            found = highlights.clearest(differences.differences(split), 1)
            yield from _statements(found, f"{row.row_label}{by}: ")


def in_full(
    outline: Outline, scope: Scope, told: Container[object], tabled: bool
) -> Iterator[Block]:
    """With `tabled`, tables take the place of charts."""
    if scope.question and scope.question.summary:
        yield Prose(scope.question.summary)
    for line in filter(None, (votes.summary(scope), breakdowns.waves_asked(scope))):
        yield Paragraph(line)
    if scope.closed:
        poll = closed.poll(scope)
        if not poll:  # else its title would say the same
            yield Paragraph(sentences.headline(scope))
        yield from _drawn(poll, tabled)
    elif scope.small:
        yield from every_answer(scope, told)
    else:
        yield from _written(outline, scope, told, tabled)
    if voted := votes.table(outline, scope):
        yield voted
    if outline.small:
        for split in (scope.splits[by.place] for by in outline.later):
            if by_value := breakdowns.plain_counts(split):
                yield by_value._replace(title=f"By “{split.by.title}”")
        return
    groups = scope.splits[0]
    if groups.comparison.verdict == "differ":
        yield Heading("How the groups compare", 3)
    yield from _stated(groups, 6)
    if counts := not scope.is_proposal and breakdowns.plain_counts(groups):
        yield counts
    for found in breakdowns.later(outline, scope):
        if found.leads and found.split.scope is scope:
            yield from _compared(found, tabled)


def _written(
    outline: Outline, scope: Scope, told: Container[object], tabled: bool
) -> Iterator[Block]:
    several = len(outline.open_questions) > 2
    most = TABLED_POINTS if several else 2 * TABLED_POINTS
    lists = {} if votes.summary(scope) else {"The points made most": scope.leading[:most]}
    if scope.is_proposal:
        yield from (
            [Paragraph(sentences.stance_line(scope))] if is_answered(scope, told) else _sides(scope)
        )
        lists = {
            f"Reasons {SIDE_NAMES[side].lower()}": proposals.reasons(scope, side)[: most // 2]
            for side in sentences.SIDES
        }
    yield from filter(None, (key_points.table(its, title, told) for title, its in lists.items()))
    figure = figures.topic_sizes(scope)
    yield from _drawn(figure, tabled)
    if scope.points:
        return
    if not figure:
        yield Paragraph(sentences.headline(scope))
    for topic in [t for t in scope.top if not t.leftovers][: QUOTED_TOPICS if several else None]:
        yield Paragraph([sentences.raised(topic), _parts(topic)])
        yield from caution(topic)
        yield from _fresh(topic.quotes, told)[:2]
    if not scope.top:
        yield from scope.first_answers(LISTED_ANSWERS, LISTED_LENGTH)
        answers = counted(len(scope.everyone.members), "responses")
        yield Paragraph(f"The site lists all {answers}.", note=True)


def _sides(scope: Scope) -> Iterator[Block]:
    yield Paragraph([Strong(proposals.outcome(scope)), " ", sentences.stance_line(scope)])
    if drawn := proposals.sides(scope):
        yield drawn


def _drawn(figure: Figure | None, tabled: bool) -> Iterator[Block]:
    if figure:
        yield figure.exhibit if tabled or len(figure.table.rows) > MOST_BARS else figure


def _untold(points: Iterable[PointView], told: Container[object]) -> list[PointView]:
    return [point for point in points if point.selection.name not in told]


def _is_told(split: Split, statement: differences.Statement, told: Container[object]) -> bool:
    on_sides = statement.difference and statement.difference.kind == "choice"
    drawn = split.scope.is_proposal and not split.by.place and on_sides
    return bool(drawn) or difference(split, statement).id in told


def _compared(found: breakdowns.Compared, tabled: bool) -> Iterator[Block]:
    by = found.split.by
    yield Heading(f"{found.title}, by “{by.title}”" if by.is_score else found.title, 3)
    yield from _stated(found.split, 3)
    charts = [figure for figure in found.figures if isinstance(figure.chart, Stacks)]
    if charts and not tabled:
        yield from charts
    elif found.counts:
        yield found.counts
    elif found.split.by.is_score:
        yield from (figure.exhibit for figure in found.figures[:1])
    yield from found.quotes


def _parts(topic: TopicView) -> Text:
    parts = [f"{part.label} ({part.people:,})" for part in topic.children]
    return [" It takes in ", joined(parts), "."] if len(parts) > 1 else ""


def _stated(split: Split, most: int) -> Iterator[Block]:
    if found := highlights.clearest(differences.differences(split), most):
        yield from _statements(found)
    elif split.comparison.verdict == "differ":
        yield Paragraph(differences.AS_A_WHOLE)
        yield from as_a_whole(split)
    elif split.compared or split.comparison.verdict == "too_few":
        yield Paragraph(differences.verdict(split), note=True)


def _statements(found: Iterable[differences.Statement], lead: str = "") -> Iterator[Block]:
    for statement in found:
        yield Paragraph([lead, statement.text, f" {statement.doubt}".rstrip()])
        yield from caution(statement.topic)


def _fresh(quotes: Iterable[Excerpt], told: Container[object]) -> list[Excerpt]:
    return [quote for quote in quotes if quote.opens not in told]
