"""The slides: the summary, the analyst's findings, then each question. A title is a message."""

from collections.abc import Iterator

from reportgen.project.schema import Project
from reportgen.report import quotations
from reportgen.report.blocks import Bullets, Deck, Excerpt, Figure, Finding, Paragraph, Slide, Tree
from reportgen.report.charts import Chart, Sides
from reportgen.report.content import (
    chosen,
    figures,
    key_points,
    method,
    opening,
    organisations,
    proposals,
    trees,
    votes,
)
from reportgen.report.content.summary import summary
from reportgen.report.outline import Outline
from reportgen.report.ranking import has_result, telling
from reportgen.report.scope import Scope, TopicView
from reportgen.report.text import headed, plain
from reportgen.report.wording import joined, labelled, say, say_count, shortened, spaced

MOST_SLIDES = 20
QUOTES_A_SLIDE = 2
BARS_A_SLIDE = 12
ROWS_A_SLIDE = 6
ORGANISATIONS_A_SLIDE = 4
_TOPIC_SLIDES = 6  # shared between the open questions, if there are only a few
_ASKED_IN_TITLE = 90  # characters
_TITLE = 140


def deck(outline: Outline, project: Project) -> Deck:
    """Every finding that the analyst chose has its slide. The questions share what is left."""
    lead = [*summary(outline), Paragraph(method.caveat(outline), note=True)]
    first = [Slide(say("In summary"), "", None, lead)]
    picked = chosen.by_analyst(outline, project.client_questions, QUOTES_A_SLIDE)
    for section in picked:
        has_heading = section.title != say("Key findings")
        first += [_slide(f, section.title if has_heading else "") for f in section.findings]
    shown = {finding.id for section in picked for finding in section.findings} | outline.hidden

    gaps = [f for section in opening.comparisons(outline, 2) for f in section.findings]
    last = [*(_slide(f) for f in gaps if f.id not in shown), *_organisations(outline)]
    who = Paragraph(method.took_part(outline))
    closing: list[Paragraph | Bullets] = [Bullets(method.limits(outline, shows_tone=False))]
    if sizes := figures.group_sizes(outline):
        last.append(Slide(say("Who took part"), "", sizes, [who]))
    else:
        closing.insert(0, who)

    asked = [scope for scope in telling(outline.asked) if f"answer/{scope.id}" not in shown]
    asked = [scope for scope in asked if has_result(outline, scope)] or asked
    room = MOST_SLIDES - len(first) - len(last) - 2  # the title and the limits
    written = sum(not scope.closed for scope in asked) or 1
    spare = max(0, room - len(asked))
    slides: dict[Scope, list[Slide]] = {}
    for scope in asked:
        its = list(_question(outline, scope, min(spare, _TOPIC_SLIDES) // written))[: max(0, room)]
        if its:
            slides[scope], room = its, room - len(its)

    settled = sum(f"answer/{scope.id}" in shown for scope in outline.asked)  # by the analyst
    if left := len(outline.asked) - len(slides) - settled:
        more = say_count(
            "The full report has {n} more question.",
            "The full report has {n} more questions.",
            left,
        )
        closing.append(Paragraph(more, note=True))
    last.append(Slide(say("How far to trust this"), "", None, closing))
    middle = [slide for scope in sorted(slides, key=lambda s: s.number) for slide in slides[scope]]
    date = method.dated(outline, project)
    return Deck(project.title, date, project.appearance.marking, [*first, *middle, *last])


def _question(outline: Outline, scope: Scope, topic_slides: int) -> Iterator[Slide]:
    if votes.is_voted(scope):
        for figure in votes.figures(outline, scope, ROWS_A_SLIDE):
            yield Slide(figure.title, scope.link, figure, ())
        return
    if scope.is_proposal:
        yield _asking(_slide(proposals.finding(scope, ROWS_A_SLIDE // 2, outline.hidden)))
        return
    found = opening.answer(scope, 1)
    if scope.closed:
        yield _asking(_slide(found))
        return
    points = [p for p in scope.points.values() if f"point/{p.record.id}" not in outline.hidden]
    if not points:
        yield _slide(found)
        return
    first = [shortened(p.name, _ASKED_IN_TITLE) for p in points if p.people == points[0].people]
    title = say("Said most: {point}", point=joined(first))
    if len(first) > 2:
        title = say("No one point led")
    listed = trees.tree(scope, trees.Detail(ROWS_A_SLIDE, 0, lone_remarks=True), outline.hidden)
    quotes = quotations.for_point(points[0], QUOTES_A_SLIDE)
    chart = key_points.sizes(scope, points[: opening.POINTS_A_CHART])
    yield _asking(Slide(title, scope.link, chart, quotes if chart else [listed]))
    for topic in [] if scope.small else scope.sound[:topic_slides]:
        if f"topic/{topic.record.id}" not in outline.hidden and len(topic.points) > 1:
            yield _topic(topic)


def _asking(slide: Slide) -> Slide:
    """A result is no message without its question, so a short one joins it."""
    asked = plain(slide.question)
    if len(asked) > _ASKED_IN_TITLE or len(asked + plain(slide.title)) > _TITLE:
        return slide
    is_sentence = asked.endswith(("?", ".", ":"))
    title = spaced(asked, slide.title) if is_sentence else labelled(asked, slide.title)
    return slide._replace(title=title, question="")


def _topic(topic: TopicView) -> Slide:
    points = topic.points[:ROWS_A_SLIDE]
    title = say(
        "{size} raised {topic}, above all: {point}",
        size=topic.size,
        topic=topic.link,
        point=shortened(points[0].name, _ASKED_IN_TITLE),
    )
    quotes = [quote for point in points[:2] for quote in quotations.for_point(point, 1)]
    return Slide(title, topic.scope.link, key_points.sizes(topic.scope, points), quotes)


def _organisations(outline: Outline) -> Iterator[Slide]:
    branches = organisations.tree(outline, 2).branches[: 3 * ORGANISATIONS_A_SLIDE]
    for start in range(0, len(branches), ORGANISATIONS_A_SLIDE):
        listed = Tree(branches[start : start + ORGANISATIONS_A_SLIDE])
        yield Slide(say("What each organisation said"), "", None, [listed])


def _slide(finding: Finding, heading: str = "") -> Slide:
    """Its message, one chart, and the words that go beside that."""
    charts = [b.chart if isinstance(b, Sides) else b for b in finding.blocks]
    charts = [Figure("", "", c) if isinstance(c, Chart) else c for c in charts]
    figure = finding.figure or next((c for c in charts if isinstance(c, Figure)), None)
    title, counts = headed(finding.title)
    words = [b for b in finding.blocks if isinstance(b, Paragraph | Bullets | Excerpt | Tree)]
    surplus = [block for block in words if isinstance(block, Excerpt)][QUOTES_A_SLIDE:]
    words = [block for block in words if block not in surplus]
    return Slide(
        labelled(heading, title) if heading else title,
        finding.question or "",
        figure and figures.on_paper(figure, BARS_A_SLIDE),
        [Paragraph(counts), *words] if counts else words,
    )
