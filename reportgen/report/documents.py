"""The brief, the written report and the deck: which blocks each has, and in what order."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, islice

from reportgen.project.schema import Project
from reportgen.report.blocks import (
    Block,
    Bullets,
    Deck,
    Document,
    Excerpt,
    Exhibit,
    Figure,
    Finding,
    Heading,
    Paragraph,
    Prose,
    Section,
    Slide,
)
from reportgen.report.charts import Bars, Chart, Sides
from reportgen.report.content import by_question, figures, key_points, method, tables
from reportgen.report.content.chosen import OVERVIEW, chosen_opening, told
from reportgen.report.content.opening import answer
from reportgen.report.outline import FEW, Outline, Scope
from reportgen.report.ranking import ranked
from reportgen.report.text import Text, counted, joined

MOST_CARDS = 12  # questions on the overview, besides those that it opens with
MOST_SLIDES = 20
QUOTES_A_SLIDE = 3
BARS_A_SLIDE = 12
MOST_CHARTS = 20  # in the written report; with more, LibreOffice draws them out of shape


def overview(outline: Outline, most: int = OVERVIEW) -> list[Section]:
    """The opening findings. With only one question, it is said once and not above each."""
    sections = chosen_opening(outline, most)
    if len(outline.questions) != 1:
        return sections
    first = [finding.id for section in sections for finding in section.findings][:1]
    return [
        section._replace(
            findings=[f if f.id in first else f._replace(question=None) for f in section.findings]
        )
        for section in sections
    ]


def other_questions(
    outline: Outline, sections: Sequence[Section]
) -> list[tuple[Scope, list[Block]]]:
    """Those that the opening says nothing of, the most telling first; an open one in brief."""
    if len(outline.questions) == 1:
        return []
    shown, said = told(sections), _answered(sections)
    asked = dict.fromkeys(s.grid[0] if s.grid else s for s in ranked(outline.questions))
    return [
        (scope, [] if scope.closed else list(by_question.at_a_glance(scope, shown, 4)))
        for scope in islice((s for s in asked if s.link.target not in said), MOST_CARDS)
    ]


def short_report(outline: Outline, sections: Sequence[Section]) -> list[Block]:
    """With few responses, all that the opening has not said, to stand on the same page."""
    shown, body = told(sections), list[Block]()
    for session in outline.sessions:
        if len(outline.sessions) > 1:
            body.append(Heading(session.link.text, 1))
        body += [Prose(session.summary)] if session.summary else []
        for scope in session.questions:
            blocks = _in_full(outline, scope, shown, False)
            adds = scope.grid or any(split.compared for split in scope.splits)
            if scope.closed and by_question.is_answered(scope, shown) and not adds:
                blocks = [block for block in blocks if isinstance(block, Heading | Prose)]
            body += blocks if len(blocks) > 1 else []
    pooled, many = outline.main, len(outline.main.everyone.members) >= 2 * FEW
    if not pooled.question and (many or any(t.record.pinned for t in pooled.top)):
        sizes = figures.topic_sizes(pooled)
        body += [Heading("Topics across all the questions", 2), sizes] if sizes else []
    return (
        [Heading("Question by question", 1), *body] if body and len(outline.sessions) < 2 else body
    )


def brief(outline: Outline, project: Project) -> Document:
    sections = overview(outline, 2)  # so that they fit the first sheet
    body, shown = [*_blocks(sections, level=1), Heading("Question by question", 1)], told(sections)
    for scope in outline.questions:
        if not scope.grid:
            body += [_heading(scope), *by_question.in_brief(outline, scope, shown)]
        elif scope is scope.grid[0]:
            body += [_heading(scope), *by_question.of_grid(scope.grid, False)]
    if len(outline.questions) == 1 and outline.main.points:
        body += filter(None, [figures.topic_sizes(outline.main)])
    body += [Heading("What to bear in mind", 1), Bullets(method.limits(outline))]
    return _document(outline, project, body)


def written_report(outline: Outline, project: Project) -> Document:
    sections = overview(outline)
    shown = told(sections)
    body: list[Block] = [Heading("Main findings", 1), *_blocks(sections, level=2)]
    within = (block for section in sections for f in section.findings for block in f.blocks)
    charted = _charted(
        outline, MOST_CHARTS - sum(isinstance(b, Bars | Sides | Figure) for b in within)
    )
    for session in (session for session in outline.sessions if session.questions):
        body.append(Heading(session.link if len(outline.sessions) > 1 else "The answers", 1))
        body += [Prose(session.summary)] if session.summary else []
        for scope in session.questions:
            body += _in_full(outline, scope, shown, scope not in charted)
    body += [
        Heading("Method", 1),
        Heading("What to bear in mind", 2),
        Bullets(method.limits(outline)),
        Heading("How this report was made", 2),
        *map(Paragraph, method.methods(outline, project)),
        Exhibit("What became of each answer", "", tables.account(outline)),
    ]
    if defined := tables.acronyms(outline, project):
        body += [Heading("Glossary", 1), Exhibit("Acronyms that were used", "", defined)]
    return _document(outline, project, body)


def deck(outline: Outline, project: Project) -> Deck:
    """The opening findings, then as many of the other questions as there is room for."""
    sections = chosen_opening(outline, 2, quotes=2)
    findings = [finding for section in sections for finding in section.findings]
    if not outline.public.review.opening:  # every finding that the analyst chose has its slide
        findings = [f for f in findings if f.blocks or f.figure][: MOST_SLIDES - 3]
    said = _answered([Section("", "", findings)])
    untold = [s for s in ranked(outline.questions) if s not in s.grid[1:]]
    untold = [scope for scope in untold if scope.link.target not in said]
    room = max(0, MOST_SLIDES - len(findings) - 3)  # the title, who took part, and the limits
    added = sorted(untold[:room], key=lambda scope: scope.number)
    findings += [answer(scope, 2) for scope in added]

    closing: list[Paragraph | Bullets] = [Bullets(method.trust(outline))]
    if any(scope.points for scope in outline.questions):
        closing.append(Paragraph(key_points.FLOOR))
    if left := len(untold) - len(added):
        closing.append(Paragraph(f"The written report has {counted(left, 'more questions')}."))
    took_part = [Paragraph(method.took_part(outline))]
    who = Finding("who", "Who took part", None, took_part, figures.group_sizes(outline))
    slides = [*map(_slide, [who, *findings]), Slide("How far to trust this", "", None, closing)]
    return Deck(project.title, method.dated(outline, project), project.appearance.marking, slides)


def _in_full(outline: Outline, scope: Scope, shown: Container[object], tabled: bool) -> list[Block]:
    if not scope.grid:
        return [_heading(scope), *by_question.in_full(outline, scope, shown, tabled)]
    is_first = scope is scope.grid[0]
    return [_heading(scope), *by_question.of_grid(scope.grid, tabled)] if is_first else []


def _charted(outline: Outline, room: int) -> set[Scope]:
    """The questions that get charts, not tables: all, or else the grids and open ones that fit."""

    def charts(scope: Scope) -> int:
        return sum(isinstance(b, Figure | Sides) for b in _in_full(outline, scope, (), False))

    if sum(map(charts, outline.questions)) <= room:
        return set(outline.questions)
    asked = [scope for scope in outline.questions if scope.grid] + outline.open_questions
    return {s for s, n in zip(asked, accumulate(map(charts, asked)), strict=True) if n <= room}


def _slide(finding: Finding) -> Slide:
    """One chart, and the words that go beside it."""
    charts = [b.chart if isinstance(b, Sides) else b for b in finding.blocks]
    charts = [Figure("", "", c) if isinstance(c, Chart) else c for c in charts]
    figure = finding.figure or next((c for c in charts if isinstance(c, Figure)), None)
    words = [b for b in finding.blocks if isinstance(b, Paragraph | Bullets | Excerpt)]
    surplus = [block for block in words if isinstance(block, Excerpt)][QUOTES_A_SLIDE:]
    words = [block for block in words if block not in surplus]
    figure = figure and figures.on_paper(figure, BARS_A_SLIDE)
    return Slide(finding.title, finding.question or "", figure, words)


def _document(outline: Outline, project: Project, body: list[Block]) -> Document:
    lead: list[Block] = [Paragraph(method.took_part(outline))]
    groups: list[Text] = [
        [group.link, f" ({group.size})" if group.size else ""] for group in outline.groups.values()
    ]
    if groups:
        rest = " The rest have no group shown." if outline.ungrouped else ""
        lead.append(Paragraph(["Groups: ", joined(groups), ".", rest]))
    lead += [Prose(project.summary)] if project.summary else []
    return Document(
        project.title, method.dated(outline, project), project.appearance.marking, lead, body
    )


def _blocks(sections: Sequence[Section], level: int) -> Iterator[Block]:
    for section in sections:
        yield Heading(section.title, level)
        if section.note:
            yield Paragraph(section.note, note=True)
        yield from (finding._replace(besides="") for finding in section.findings)


def _heading(scope: Scope) -> Heading:
    if scope.grid and scope.question:
        return Heading(f"{scope.number} to {scope.grid[-1].number}. {scope.question.grid}", 2)
    return Heading(f"{scope.number}. {scope.title}", 2)


def _answered(sections: Sequence[Section]) -> set[object]:
    """The questions whose answers some finding sums up, as links lead to them."""
    kinds = "topic/", "point/", "answer/", "vote/"
    findings = (f for section in sections for f in section.findings if f.id.startswith(kinds))
    return {finding.question.target for finding in findings if finding.question}
