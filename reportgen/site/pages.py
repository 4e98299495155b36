"""Which pages there are, and what each template is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from reportgen.project.schema import Project
from reportgen.report.content import differences, figures, highlights, tables
from reportgen.report.outline import GroupView, Outline, Scope, TopicView
from reportgen.report.text import Filter, Link, counted
from reportgen.site import data_files
from reportgen.site.addresses import address

BRIEF_QUESTIONS = 16


class Page(NamedTuple):
    path: str
    template: str
    title: str
    section: str  # the path of its entry in the navigation
    context: dict[str, Any]


class Tab(NamedTuple):
    text: str
    href: str
    style: str = ""


class Pages:
    def __init__(self, outline: Outline, project: Project) -> None:
        self.outline = outline
        self.project = project
        self.differences = {s.slug: differences.differences(outline, s) for s in outline.scopes}
        self.all_differences = [one for found in self.differences.values() for one in found]
        self.sections = list(self._sections())

    def __iter__(self) -> Iterator[Page]:
        outline = self.outline
        yield from self.sections
        for session in outline.sessions:
            context = {"session": session, "tone": figures.tone_by_question(session.questions)}
            yield Page(
                address(session.link.target),
                "session",
                session.link.text,
                "questions.html",
                context,
            )
            for scope in session.questions:
                context = self._scope(scope) | {"session": session}
                yield Page(
                    address(scope.link.target),
                    "question",
                    scope.title,
                    self._section(scope),
                    context,
                )
        for scope in outline.scopes:
            section = self._section(scope)
            for topic in scope.all_topics:
                yield Page(
                    address(topic.link.target), "topic", topic.label, section, self._topic(topic)
                )
        for group in outline.groups.values():
            yield Page(
                address(group.link.target), "group", group.name, "groups.html", self._group(group)
            )

    def navigation(self) -> list[Tab]:
        links = [Tab(page.title, page.path) for page in self.sections]
        if (main := self.outline.main).question and main.top:
            links.insert(2, Tab("Topics", address(main.link.target)))
        if self.outline.public.live:
            return [*links, Tab("Projector", "projector.html", "extra")]
        return [*links, Tab("Printable brief", "brief.html", "extra")]

    def brief(self) -> Page:
        outline = self.outline
        shown = outline.questions[:BRIEF_QUESTIONS]
        polls = [scope for scope in shown if scope.closed][:4]
        context = self._summary | {
            "most": 2,  # findings of each kind, so that they fit the first sheet
            "questions": shown,
            "sizes": figures.topic_sizes(outline.main),
            "tone": figures.tone_by_topic(outline.main),
            "polls": {scope.slug: figures.poll(outline, scope) for scope in polls},
            "findings": {s.slug: highlights.clearest(self.differences[s.slug], 2) for s in shown},
        }
        return Page("brief.html", "brief", "Brief", "", context)

    def _section(self, scope: Scope) -> str:
        return (
            address(scope.link.target)
            if scope is self.outline.main and scope.top
            else "questions.html"
        )

    def _sections(self) -> Iterator[Page]:
        """The pages of the navigation bar. One with nothing on it is left out."""
        outline, main = self.outline, self.outline.main
        analysis = outline.public.analysis

        def section(name: str, title: str, context: dict[str, Any]) -> Page:
            return Page(f"{name}.html", name, title, f"{name}.html", context)

        charts = {
            "sizes": figures.topic_sizes(main),
            "tone": figures.tone_by_topic(main),
        }
        yield section("index", "Overview", self._summary | charts)
        yield section(
            "questions", "Questions", {"tone": figures.tone_by_question(outline.questions)}
        )
        if main.question is None and main.top:
            yield section("topics", "Topics", self._scope(main))
        if outline.groups:
            yield section("groups", "Groups", self._summary | self._comparison())
        if main.phrases or main.findings.terms.words:
            yield section("phrases", "Phrases", {"usage": data_files.has_usage(main)})
        if analysis.acronyms or analysis.entities or self.project.glossary:
            yield section("glossary", "Glossary", tables.glossary(outline, self.project))
        if outline.public.responses:
            yield section(
                "explore", "Explore", {"mapped": any(map(data_files.has_map, outline.scopes))}
            )
        yield section("methods", "Methods", tables.methods(outline, self.project))

    @cached_property
    def _summary(self) -> dict[str, Any]:
        """The first screen, which the brief repeats."""
        outline = self.outline
        differing = [scope for scope in outline.scopes if scope.comparison.verdict == "differ"]
        points = highlights.main_points(outline, 4 if len(outline.questions) > 1 else 5)
        shown = {topic for _, topics in points for topic in topics}
        responses, analysed = len(outline.public.responses), len(outline.responses.sentiments)
        return {
            "written": Link(counted(responses, "written responses"), Filter()),
            "verdict": differences.overall_verdict(outline),
            "differing": differing,
            "clearest": highlights.clearest(self.all_differences, 3),
            "main_points": points,
            "passed_over": highlights.passed_over(points),
            "asks": highlights.requests(outline, 3),
            "analysed": Link(f"{analysed:,}", Filter(tone="analysed")),
            "listed": [t for scope in outline.questions for t in scope.top if not t.leftovers],
            "answered": highlights.most_answered(outline.open_questions, 3),
            "votes": highlights.most_answered([s for s in outline.questions if s.closed], 4),
            "most": 3,
            "unexplained": [scope for scope in differing if not self.differences[scope.slug]],
            "difference_count": len(self.all_differences),
            "shared": highlights.meeting_points(outline, shown),
        }

    def _comparison(self) -> dict[str, Any]:
        outline = self.outline
        return {
            "differences": self.differences,
            "by_group": figures.by_group(outline, outline.main),
            "tone": figures.tone_by_group(outline, outline.main),
            "usage": data_files.has_usage(outline.main),
            "only": [
                s for scope in outline.scopes for s in differences.raised_by_one(outline, scope)
            ],
            "polarised": [s for scope in outline.scopes for s in differences.polarised(scope)],
        }

    def _scope(self, scope: Scope) -> dict[str, Any]:
        outline, found = self.outline, scope.findings.topics
        return {
            "scope": scope,
            "poll": figures.poll(outline, scope),
            "stance": figures.stance(scope),
            "group_stance": figures.stance_by_group(outline, scope),
            "sizes": figures.topic_sizes(scope),
            "tone": figures.tone_by_topic(scope),
            "group_tone": figures.tone_by_group(outline, scope),
            "by_group": figures.by_group(outline, scope),
            "differences": self.differences[scope.slug],
            "shared": differences.common_ground(scope),
            "described": differences.raised_by_one(outline, scope) + differences.polarised(scope),
            "map": data_files.has_map(scope) and figures.map_title(scope),
            "usage": data_files.has_usage(scope),
            "listed": [] if scope.top else scope.first_answers(30),
            "unusual": [outline.responses.excerpt(key) for key in found.unusual[:6]],
            "all_unusual": scope.unusual,
            "coding": tables.coding(scope),
        }

    def _topic(self, topic: TopicView) -> dict[str, Any]:
        scope = topic.scope
        return {
            "topic": topic,
            "scope": scope,
            "parts": figures.topic_sizes(scope, topic),
            "by_group": figures.topic_by_group(self.outline, topic),
            "tone": figures.tone_by_group(self.outline, scope, topic),
            "differences": [s for s in self.differences[scope.slug] if s.topic is topic],
            "requests": topic.requests(6),
            "sources": [] if scope.question else tables.sources(self.outline, topic),
        }

    def _group(self, group: GroupView) -> dict[str, Any]:
        outline, name = self.outline, group.name
        written, opens = group.responses, Filter(group=name)
        return {
            "group": group,
            "written": written and Link(counted(written, "written responses"), opens),
            "differences": [
                s for s in self.all_differences if s.difference and s.difference.group == name
            ],
            "verdict": differences.overall_verdict(outline),
            "only": [
                s
                for scope in outline.scopes
                for s in differences.raised_by_one(outline, scope, name)
            ],
            "sizes": figures.group_topics(outline.main, name),
            "tone": figures.tone_by_question(outline.open_questions, name),
            "answers": tables.group_answers(outline, name),
        }
