"""Names that the built-in templates no longer use, but a workshop's edited copy of one may."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from reportgen.project.schema import Project
from reportgen.report import documents
from reportgen.report.blocks import Figure
from reportgen.report.charts import Stacks
from reportgen.report.content import closed, differences, figures, highlights, tables
from reportgen.report.content.differences import Statement
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.ranking import ranked
from reportgen.report.selections import Selection
from reportgen.report.text import Filter, Link, counted
from reportgen.site.addresses import address, style
from reportgen.site.chart_rows import lay_out


def _drawing(figure: Figure) -> SimpleNamespace:
    series = figure.chart.series if isinstance(figure.chart, Stacks) else ()
    legend = [(name, colour) for name, colour, _ in series]
    rows = lay_out(figure.chart)._asdict()
    return SimpleNamespace(
        **rows, least_width=0, table=figure.table, legend=legend, chart=figure.chart
    )


_ATTRIBUTES: dict[tuple[type, str], Callable[[Any], Any]] = {
    (Link, "href"): lambda link: address(link.target),
    (Link, "style"): style,
    (Selection, "href"): lambda selection: selection.where,
    (Figure, "drawing"): _drawing,
    (Scope, "one_tone"): lambda scope: scope.toneless,
    (Scope, "group_unit"): lambda scope: scope.unit,
    (Scope, "acronyms"): lambda _: [],
    (Statement, "sides"): lambda found: [
        (side.label, side.size(found.scope.unit), side.share) for side in found.sides
    ],
}


class Environment(SandboxedEnvironment):
    def __init__(self, **options: Any) -> None:
        super().__init__(finalize=lambda v: address(v) if isinstance(v, Filter) else v, **options)

    def getattr(self, obj: Any, attribute: str) -> Any:
        former = _ATTRIBUTES.get((type(obj), attribute))
        return former(obj) if former else super().getattr(obj, attribute)


@pass_context
def _draw(context: Context, drawing: SimpleNamespace, _across: int) -> Any:
    macros: Any = context.environment.get_template("parts/blocks.html").make_module(context.parent)
    return macros.still(drawing.chart)


def context(outline: Outline, project: Project) -> dict[str, Any]:
    """A page's own names take the place of these."""
    questions, analysis = outline.questions, project.analysis
    stated = {scope: differences.differences(scope.splits[0]) for scope in outline.scopes}
    statements = [statement for found in stated.values() for statement in found]
    differing = [scope for scope in stated if scope.comparison.verdict == "differ"]
    points: dict[Scope, list[TopicView]] = {}
    for topic in highlights.main_topics(questions)[:4]:
        points.setdefault(topic.scope, []).append(topic)
    defined, names = tables.acronyms(outline, project), tables.names(outline)
    return {
        # the overview and the brief
        "sections": documents.overview(outline),
        "written": Link(counted(len(outline.public.responses), "written responses"), Filter()),
        "analysed": Link(f"{len(outline.responses.sentiments):,}", Filter(tone="analysed")),
        "listed": [topic for scope in questions for topic in scope.top if not topic.leftovers],
        "main_points": list(points.items()),
        "passed_over": [],
        "answered": ranked(outline.open_questions)[:3],
        "votes": ranked(scope for scope in questions if scope.closed)[:4],
        "asks": highlights.requests(outline, 3),
        "shared": highlights.meeting_points(outline),
        "verdict": differences.overall_verdict(outline),
        "differing": differing,
        "unexplained": [scope for scope in differing if not stated[scope]],
        "clearest": highlights.clearest(statements, 3),
        "difference_count": len(statements),
        "most": 3,
        "questions": questions,
        "polls": {scope.slug: closed.poll(scope) for scope in questions},
        "findings": {scope.slug: highlights.clearest(found, 2) for scope, found in stated.items()},
        "sizes": figures.topic_sizes(outline.main),
        "draw": _draw,
        **dict.fromkeys(("activity", "coding", "tone")),
        # the glossary
        "acronyms": [(text, [means], n) for text, means, n in (defined.rows if defined else ())],
        "entities": [("Names", names, len(names))] if names else [],
        # the methods
        "minimum_group": project.privacy.minimum_group,
        "model": analysis.topics.model,
        "tone_method": analysis.sentiment.method,
        "window": analysis.sentiment.window,
    }
