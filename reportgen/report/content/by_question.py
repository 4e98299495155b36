"""Each question in turn: a few lines for the brief, or all of it for the written report."""

from collections.abc import Container, Iterable, Iterator, Sequence

from reportgen.report.blocks import Block, Excerpt, Heading, Paragraph, Prose
from reportgen.report.charts import Bars, Stacks
from reportgen.report.content import (
    breakdowns,
    closed,
    differences,
    figures,
    highlights,
    sentences,
    votes,
)
from reportgen.report.content.opening import as_a_whole, caution
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.splits import Split
from reportgen.report.text import Filter, Text, counted, joined

MOST_BARS = 20
QUOTED_TOPICS = 5  # of each question, where there are several
LISTED_ANSWERS = 30  # of a question that has no topics
LISTED_LENGTH = 2000  # characters: on paper, the rest of an answer is not a click away


def in_brief(outline: Outline, scope: Scope, quoted: Container[Filter]) -> Iterator[Block]:
    """`quoted` names the responses that the reader has already been shown."""
    yield from _leading(scope)
    if poll := closed.poll(scope):
        yield figures.on_paper(poll, MOST_BARS)
    elif topics := [topic for topic in scope.top if not topic.leftovers][:3]:
        yield Bars("Topic", figures.topic_bars(topics), scope.unit, whole=True)
        for topic in topics:
            if topic.caution:
                yield Paragraph(f"* “{topic.label}” is a weak topic. {topic.caution}", note=True)
        lead = (scope.sound or topics)[0]
        yield from (lead.attributed(quote) for quote in _fresh(lead.quotes, quoted)[:1])
    else:
        yield Paragraph(sentences.headline(scope))
        yield from _fresh(scope.first_answers(6), quoted)[:3]
    yield from _stated(scope.splits[0], 2)
    for split in scope.splits[1:]:
        if found := highlights.clearest(differences.differences(split), 1):
            yield from _statements(found, "" if split.by.is_wave else f"By “{split.by.title}”: ")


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
    outline: Outline, scope: Scope, quoted: Container[Filter], tabled: bool
) -> Iterator[Block]:
    """With `tabled`, tables take the place of charts."""
    if scope.question and scope.question.summary:
        yield Prose(scope.question.summary)
    yield from _leading(scope)
    figure = closed.poll(scope) or figures.topic_sizes(scope)
    if not figure or scope.scale:  # else its title would say the same
        yield Paragraph(sentences.headline(scope))
    if figure:
        yield figure.exhibit if tabled or len(figure.table.rows) > MOST_BARS else figure
    if voted := votes.table(outline, scope):
        yield voted
    most = QUOTED_TOPICS if len(outline.open_questions) > 2 else None
    for topic in [topic for topic in scope.top if not topic.leftovers][:most]:
        yield Paragraph([sentences.raised(topic), _parts(topic)])
        yield from caution(topic)
        yield from _fresh(topic.quotes, quoted)[:2]
    if not scope.top:
        yield from scope.first_answers(LISTED_ANSWERS, LISTED_LENGTH)
        if len(scope.everyone.members) > LISTED_ANSWERS:
            answers = counted(len(scope.everyone.members), "responses")
            yield Paragraph(f"The site lists all {answers}.", note=True)
    groups = scope.splits[0]
    if groups.comparison.verdict == "differ":
        yield Heading("How the groups compare", 3)
    yield from _stated(groups, 6)
    if counts := breakdowns.plain_counts(groups):
        yield counts
    for found in breakdowns.later(outline, scope):
        if found.leads and found.split.scope is scope:
            yield from _compared(found, tabled)


def _leading(scope: Scope) -> Iterator[Block]:
    for line in votes.summary(scope), sentences.stance_line(scope):
        if line:
            yield Paragraph(line)
    if asked := breakdowns.waves_asked(scope):
        yield Paragraph(asked, note=True)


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


def _fresh(quotes: Iterable[Excerpt], quoted: Container[Filter]) -> list[Excerpt]:
    return [quote for quote in quotes if quote.opens not in quoted]
