"""Each question in turn: a few lines for the brief, or all of it for the written report."""

from collections.abc import Container, Iterable, Iterator

from reportgen.report.blocks import Block, Excerpt, Heading, Paragraph, Prose
from reportgen.report.charts import Bars
from reportgen.report.content import differences, figures, highlights, sentences
from reportgen.report.content.opening import as_a_whole, caution
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.text import Filter, Text, counted, joined

MOST_BARS = 20
QUOTED_TOPICS = 5  # of each question, where there are several
LISTED_ANSWERS = 30  # of a question that has no topics
LISTED_LENGTH = 2000  # characters: on paper, the rest of an answer is not a click away


def in_brief(outline: Outline, scope: Scope, quoted: Container[Filter]) -> Iterator[Block]:
    """`quoted` names the responses that the reader has already been shown."""
    if line := sentences.stance_line(scope):
        yield Paragraph(line)
    if poll := figures.poll(outline, scope):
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
    yield from _groups(outline, scope, 2)


def in_full(
    outline: Outline, scope: Scope, quoted: Container[Filter], tabled: bool
) -> Iterator[Block]:
    """With `tabled`, tables take the place of charts."""
    if scope.question and scope.question.summary:
        yield Prose(scope.question.summary)
    if line := sentences.stance_line(scope):
        yield Paragraph(line)
    figure = figures.poll(outline, scope) or figures.topic_sizes(scope)
    if not figure:  # whose title would say the same
        yield Paragraph(sentences.headline(scope))
    if figure:
        yield figure.exhibit if tabled or len(figure.table.rows) > MOST_BARS else figure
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
    if scope.comparison.verdict == "differ" and not scope.rating:
        yield Heading("How the groups compare", 3)
    yield from _groups(outline, scope, 6)
    if by_side := figures.stance_by_group(outline, scope):
        yield by_side.exhibit if tabled else by_side


def _parts(topic: TopicView) -> Text:
    parts = [f"{part.label} ({part.people:,})" for part in topic.children]
    return [" It takes in ", joined(parts), "."] if len(parts) > 1 else ""


def _groups(outline: Outline, scope: Scope, most: int) -> Iterator[Block]:
    verdict = scope.comparison.verdict
    if found := highlights.clearest(differences.differences(outline, scope), most):
        for statement in found:
            yield Paragraph(statement.text)
            yield from caution(statement.topic)
    elif verdict == "differ" and not scope.rating:  # a rating's chart shows each group
        yield Paragraph(differences.AS_A_WHOLE)
        yield from as_a_whole(outline, scope)
    elif verdict != "no_groups" and scope.people:
        yield Paragraph(differences.VERDICTS[verdict][1], note=True)


def _fresh(quotes: Iterable[Excerpt], quoted: Container[Filter]) -> list[Excerpt]:
    return [quote for quote in quotes if quote.opens not in quoted]
