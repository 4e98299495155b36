"""The overview, the summary, the brief and the written report: their blocks, in order."""

from collections.abc import Iterator
from itertools import accumulate

from reportgen.project.schema import Project
from reportgen.report.blocks import (
    Block,
    Bullets,
    Chapter,
    Document,
    Exhibit,
    Figure,
    Heading,
    Paragraph,
    Prose,
    Section,
)
from reportgen.report.charts import Chart
from reportgen.report.content import (
    by_question,
    chosen,
    method,
    opening,
    organisations,
    sentences,
    tables,
)
from reportgen.report.content.summary import summary
from reportgen.report.content.trees import Detail
from reportgen.report.outline import Outline
from reportgen.report.ranking import telling
from reportgen.report.scope import Scope
from reportgen.report.sheets import sheets
from reportgen.report.text import Link, Subject
from reportgen.report.wording import say, spaced

MOST_QUESTIONS = 20  # on the overview
MOST_CHARTS = 20  # in the written report; with more, LibreOffice draws them out of shape
_OVERVIEW_ROWS = 72  # shared between the open questions


def overview(outline: Outline, project: Project, *, whole: bool = False) -> list[Chapter]:
    """The analyst's findings, the questions in the form's order, then the differences.

    Unless it is `whole`, it has only the most telling questions.
    """
    most_telling = telling(outline.asked)
    asked = outline.asked if whole or outline.small else most_telling[:MOST_QUESTIONS]
    written = sum(not scope.closed for scope in asked) or 1
    rows = min(30, max(8, _OVERVIEW_ROWS // written))
    detail = Detail(rows, 0 if outline.small else rows, lone_remarks=True)
    chapters = [_gathered(s) for s in chosen.by_analyst(outline, project.client_questions)]
    for scope in sorted(asked, key=lambda scope: scope.number):
        if scope in most_telling:
            blocks = by_question.result(outline, scope, detail)
        else:  # a robot check needs no chart
            blocks = [Paragraph(sentences.headline(scope))]
        blocks += filter(None, [organisations.table(outline, scope)])
        onward = scope.link._replace(text=say("All the results for this question"))
        chapters.append(Chapter(by_question.title(scope), "", blocks, onward))
    compare = Link(say("All the differences"), Subject("groups"))
    for section in opening.comparisons(outline, chosen.OVERVIEW):
        chapters.append(_gathered(section)._replace(onward=compare))
    return chapters


def summary_sheets(outline: Outline, project: Project) -> Document:
    """One sheet of paper for a small workshop, and two for any."""
    lead: list[Block] = [Prose(project.summary)] if project.summary else []
    lead.append(Paragraph(spaced(method.took_part(outline), method.groups(outline)), note=True))
    lead += summary(outline)
    lead += [Paragraph(caveat, note=True)] if (caveat := method.caveat(outline)) else []
    columns = sheets(outline, lead, project.title, project.client_questions)
    date = method.dated(outline, project)
    return Document(project.title, date, project.appearance.marking, lead, columns, ())


def brief(outline: Outline, project: Project, first: Document) -> Document:
    """The overview with every question, under the title and lead of `first`."""
    body: list[Block] = []
    for chapter in overview(outline, project, whole=True):
        body += [Heading(chapter.title, 1), *chapter.blocks]
    body += [
        Heading(say("What to bear in mind"), 1),
        Bullets(method.limits(outline, shows_tone=False)),
    ]
    return first._replace(sheets=(), body=body)


def written_report(outline: Outline, project: Project) -> Document:
    body: list[Block] = []
    for section in chosen.by_analyst(outline, project.client_questions):
        body += [Heading(section.title, 1), *section.findings]
    drawn = sum(isinstance(b, Chart) for f in body for b in getattr(f, "blocks", ()))
    body += _questions(outline, MOST_CHARTS - drawn)
    body += [Heading(say("Method"), 1), Bullets(method.limits(outline))]
    if not outline.small:
        body += [Heading(say("How this report was made"), 2)]
        body += map(Paragraph, method.methods(outline, project))
        body.append(Exhibit(say("What became of each answer"), "", tables.account(outline)))
    if defined := tables.acronyms(outline, project):
        body += [Heading(say("Glossary"), 1), Exhibit(say("Acronyms"), "", defined)]
    return summary_sheets(outline, project)._replace(body=body, contents=not outline.small)


def _questions(outline: Outline, charts: int) -> Iterator[Block]:
    rows = 60 if len(outline.open_questions) <= 2 else 30
    detail, charted = Detail(rows, rows), _charted(outline, charts)
    for session in (session for session in outline.sessions if session.questions):
        yield Heading(session.link if len(outline.sessions) > 1 else say("The answers"), 1)
        yield from [Prose(session.summary)] if session.summary else []
        for scope in (scope for scope in session.questions if scope in outline.asked):
            yield Heading(by_question.title(scope), 2)
            yield from by_question.in_full(outline, scope, detail, scope not in charted)


def _charted(outline: Outline, room: int) -> set[Scope]:
    """The questions that get charts, not tables: the most telling, and never a robot check."""

    def charts(scope: Scope) -> int:
        blocks = by_question.in_full(outline, scope, Detail(1, 0), tabled=False)
        return sum(isinstance(block, Figure | Chart) for block in blocks)

    asked = telling(outline.asked)
    return {s for s, n in zip(asked, accumulate(map(charts, asked)), strict=True) if n <= room}


def _gathered(section: Section) -> Chapter:
    return Chapter(section.title, section.note, section.findings)
