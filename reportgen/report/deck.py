"""The slides: the summary, the analyst's findings, then each question. A title is a message."""

from collections.abc import Iterator, Sequence

from reportgen.project.schema import Project
from reportgen.report import quotations
from reportgen.report.blocks import Bullets, Deck, Excerpt, Figure, Finding, Paragraph, Slide, Tree
from reportgen.report.charts import Chart
from reportgen.report.content import (
    chosen,
    figures,
    key_points,
    method,
    opening,
    organisations,
    proposals,
    sentences,
    votes,
)
from reportgen.report.content.summary import summary
from reportgen.report.outline import Outline
from reportgen.report.ranking import has_result, telling
from reportgen.report.scope import PointView, Scope, TopicView
from reportgen.report.text import Text, headed, plain
from reportgen.report.wording import joined, labelled, say, say_count, shortened, spaced

MOST_SLIDES = 20
QUOTES_A_SLIDE = 2
BARS_A_SLIDE = 12
ROWS_A_SLIDE = 6
ORGANISATIONS_A_SLIDE = 2
MOST_ORGANISATIONS = 12
_TOPIC_SLIDES = 6  # shared between the open questions, if there are only a few
_ASKED_IN_TITLE = 90  # characters
_TITLE = 140
_CLEAR_LEAD = 1.3  # times the second point, before a title says that the first was said most


def deck(outline: Outline, project: Project) -> Deck:
    """Every finding that the analyst chose has its slide. The questions share what is left."""
    lead = [*summary(outline), Paragraph(method.caveat(outline), note=True)]
    first = [Slide(say("In summary"), "", None, lead)]
    picked = chosen.by_analyst(outline, project.client_questions, QUOTES_A_SLIDE)
    for section in picked:
        heading = "" if section.title == say("Key findings") else section.title
        for finding in section.findings:
            slide = _slide(finding)._replace(section=heading)
            first.append(_asking(slide) if finding.id.startswith("answer/") else slide)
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
    asked = [scope for scope in asked if outline.is_thin or has_result(outline, scope)] or asked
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
        yield _asking(_slide(proposals.finding(scope, ROWS_A_SLIDE // 2, outline.hidden_or_weak)))
        return
    points = [point for point in scope.points.values() if point.id not in outline.hidden_or_weak]
    if not points:
        slide = _slide(opening.answer(scope, 1))
        yield _asking(slide) if scope.closed else slide
        return
    title = say("Main points include {points}", points=_named(points[:2]))
    if len(points) == 1 or points[0].people >= _CLEAR_LEAD * points[1].people + 1:
        title = say("Said most: {point}", point=_named(points[:1]))
    chart = key_points.sizes(scope, points[: opening.POINTS_A_CHART])
    counts = [] if chart else [Paragraph(key_points.finding(points[0], 0).title)]
    yield _asking(Slide(title, scope.link, chart, [*counts, *_quotes(points)]))
    firm = {t: [p for p in t.points if p in points] for t in scope.subjects if not scope.small}
    topics = [t for t in firm if t.id not in outline.hidden_or_weak and len(firm[t]) > 1]
    yield from (_topic(topic, firm[topic]) for topic in topics[:topic_slides])


def _named(points: Sequence[PointView]) -> Text:
    return joined([shortened(point.name, _ASKED_IN_TITLE) for point in points])


def _quotes(points: Sequence[PointView]) -> list[Excerpt]:
    return [quote for point in points[:QUOTES_A_SLIDE] for quote in quotations.for_point(point, 1)]


def _asking(slide: Slide) -> Slide:
    """A result is no message without its question, so a short one joins it."""
    asked = plain(slide.question)
    if len(asked) > _ASKED_IN_TITLE or len(asked + plain(slide.title)) > _TITLE:
        return slide
    is_sentence = asked.endswith(("?", ".", ":"))
    title = spaced(asked, slide.title) if is_sentence else labelled(asked, slide.title)
    return slide._replace(title=title, question="")


def _topic(topic: TopicView, points: Sequence[PointView]) -> Slide:
    title = labelled(topic.label, _named([p for p in points if not p.repeats(topic)][:2]))
    chart = key_points.sizes(topic.scope, points[:ROWS_A_SLIDE])
    raised = Paragraph(sentences.raised(topic))
    return Slide(title, topic.scope.link, chart, [raised, *_quotes(points)])


def _organisations(outline: Outline) -> Iterator[Slide]:
    branches = organisations.tree(outline, 2).branches[:MOST_ORGANISATIONS]
    for start in range(0, len(branches), ORGANISATIONS_A_SLIDE):
        listed = Tree(branches[start : start + ORGANISATIONS_A_SLIDE])
        yield Slide(say("Organisations, in their own words"), "", None, [listed])


def _slide(finding: Finding) -> Slide:
    """Its message, one chart, and the words that go beside that."""
    charts = [Figure("", "", b) if isinstance(b, Chart) else b for b in finding.blocks]
    figure = finding.figure or next((c for c in charts if isinstance(c, Figure)), None)
    title, counts = headed(finding.title)
    words = [b for b in finding.blocks if isinstance(b, Paragraph | Bullets | Excerpt | Tree)]
    surplus = [block for block in words if isinstance(block, Excerpt)][QUOTES_A_SLIDE:]
    words = [block for block in words if block not in surplus]
    return Slide(
        title,
        finding.question or "",
        figure and figures.on_paper(figure, BARS_A_SLIDE),
        [Paragraph(counts), *words] if counts else words,
    )
