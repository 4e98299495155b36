"""Which pages there are, and what each template is given."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reportgen.project.schema import Project
from reportgen.report import documents
from reportgen.report.blocks import Finding
from reportgen.report.content import (
    breakdowns,
    by_question,
    closed,
    differences,
    figures,
    highlights,
    key_points,
    opening,
    proposals,
    tables,
    votes,
)
from reportgen.report.content.sentences import SIDES
from reportgen.report.key_point_view import PointView
from reportgen.report.outline import GroupView, Outline, Scope, TopicView
from reportgen.report.splits import BreakdownView
from reportgen.report.text import Filter, Link, Subject, Text, counted
from reportgen.site import data_files
from reportgen.site.addresses import address

QUOTED_POINTS = 8  # of a list; the others are only named


class Page(NamedTuple):
    path: str
    template: str
    title: str
    section: str  # the path of its entry in the navigation
    context: dict[str, Any]
    about: str = ""  # what its charts are of, for one that is saved and leaves the page


class Tab(NamedTuple):
    text: str
    href: str
    style: str = ""


def _page(link: Link, section: str, context: dict[str, Any], about: str) -> Page:
    """A subject's page, whose template is named after its kind."""
    assert isinstance(link.target, Subject)
    return Page(address(link.target), link.target.kind, link.text, section, context, about)


def _points(points: Sequence[PointView]) -> tuple[list[Finding], list[Text]]:
    quoted = [key_points.finding(point, 1) for point in points[:QUOTED_POINTS]]
    return quoted, [point.listed for point in points[QUOTED_POINTS:]]


class Pages:
    def __init__(self, outline: Outline, project: Project, *, one_page: bool) -> None:
        self.one_page = one_page
        self.outline = outline
        self.project = project
        self.differences = {s.slug: differences.differences(s.splits[0]) for s in outline.scopes}
        self.all_differences = [one for found in self.differences.values() for one in found]
        self.sections = list(self._sections())

    def __iter__(self) -> Iterator[Page]:
        outline = self.outline
        yield from self.sections
        if self.one_page:
            return
        for session in outline.sessions:
            context = {"session": session, "tone": figures.tone_by_question(session.questions)}
            yield _page(session.link, "questions.html", context, session.link.text)
            for scope in session.questions:
                context = self._scope(scope) | {"session": session}
                yield _page(scope.link, self._section(scope), context, scope.title)
        for scope in outline.scopes:
            for topic in scope.all_topics:
                about = f"Topic: {topic.label} · {scope.title}"
                yield _page(topic.link, self._section(scope), self._topic(topic), about)
        for group in outline.groups.values():
            about = f"Group: {group.name} · {outline.main.title}"
            yield _page(group.link, "groups.html", self._group(group), about)
        for by in outline.later:
            yield _page(by.link, "groups.html", self._breakdown(by), by.title)

    def navigation(self) -> list[Tab]:
        links = [Tab(page.title, page.path) for page in self.sections]
        if (main := self.outline.main).question and main.top and not self.one_page:
            links.insert(2, Tab("Topics", address(main.link.target)))
        if self.outline.public.live:
            return [*links, Tab("Projector", "projector.html", "extra")]
        return [*links, Tab("Printable brief", "brief.html", "extra")]

    def brief(self) -> Page:
        document = documents.brief(self.outline, self.project)
        return Page("brief.html", "brief", "Brief", "", {"document": document})

    def _section(self, scope: Scope) -> str:
        return (
            address(scope.link.target)
            if scope is self.outline.main and scope.top
            else "questions.html"
        )

    def _sections(self) -> Iterator[Page]:
        """The pages of the navigation bar. One with nothing on it is left out."""
        outline, main = self.outline, self.outline.main

        def section(
            name: str, title: str, context: dict[str, Any], about: str = main.title
        ) -> Page:
            return Page(f"{name}.html", name, title, f"{name}.html", context, about)

        first = documents.overview(outline)
        defined = tables.acronyms(outline, self.project)
        if self.one_page:
            rest = documents.short_report(outline, first)
            context = {"sections": first, "rest": rest, "defined": defined}
            yield Page("index.html", "short", "Report", "index.html", context)
        else:
            others, sizes = documents.other_questions(outline, first), figures.topic_sizes(main)
            context = {"sections": first, "others": others, "sizes": sizes}
            yield section("index", "Overview", context)
            tone = figures.tone_by_question(outline.questions)
            yield section("questions", "Questions", {"tone": tone})
            if main.question is None and main.top:
                yield section("topics", "Topics", self._scope(main))
            if outline.groups or outline.later:
                yield section("groups", "Differences", self._comparison())
            if main.phrases or main.findings.terms.words:
                yield section("phrases", "Phrases", {"usage": data_files.has_usage(main)})
            glossary = {"defined": defined, "names": tables.names(outline)}
            if any(glossary.values()):
                yield section("glossary", "Glossary", glossary)
        if outline.public.responses:
            yield section(
                "explore",
                "Explore",
                {"mapped": any(map(data_files.has_map, outline.scopes))},
                about="",
            )
        yield section("methods", "Methods", tables.methods(outline, self.project))

    def _comparison(self) -> dict[str, Any]:
        outline = self.outline
        return {
            "verdict": differences.overall_verdict(outline),
            "differing": [s for s in outline.scopes if s.comparison.verdict == "differ"],
            "later": [
                (
                    by,
                    opening.clearest(
                        [s.splits[by.place] for s in outline.questions], 4, named=False
                    ),
                )
                for by in outline.later
            ],
            "common": [
                key_points.common(point, 1)
                for point in highlights.unsaid(highlights.shared_points(outline.questions), (), 9)
            ],
            "differences": self.differences,
            "by_group": breakdowns.subjects(outline.main.splits[0]),
            "tone": figures.tone_by_group(outline, outline.main),
            "usage": data_files.has_usage(outline.main),
            "only": [
                s for scope in outline.scopes for s in differences.raised_by_one(outline, scope)
            ],
            "polarised": [s for scope in outline.scopes for s in differences.polarised(scope)],
        }

    def _scope(self, scope: Scope) -> dict[str, Any]:
        outline, found, groups = self.outline, scope.findings.topics, scope.splits[0]
        few = scope.small and scope.question and not scope.closed and scope.people
        return {
            "scope": scope,
            "poll": closed.poll(scope),
            "grid": closed.grid(scope.grid),
            "voted": votes.sections(outline, [scope], 5),
            "vote_table": votes.table(outline, scope),
            "group_counts": breakdowns.plain_counts(groups),
            "group_points": breakdowns.key_points(groups),
            "held_back": breakdowns.held_back(groups),
            "later": breakdowns.later(outline, scope),
            "points": _points(scope.leading),
            "reasons": {side: _points(proposals.reasons(scope, side)) for side in SIDES},
            "floor": key_points.FLOOR,
            "answers": list(by_question.every_answer(scope, ())) if few else [],
            "stance": figures.stance(scope),
            "group_stance": breakdowns.sides(groups),
            "sizes": figures.topic_sizes(scope),
            "tone": figures.tone_by_topic(scope),
            "group_tone": figures.tone_by_group(outline, scope),
            "by_group": breakdowns.subjects(groups),
            "differences": self.differences[scope.slug],
            "shared": differences.common_ground(scope),
            "described": differences.raised_by_one(outline, scope) + differences.polarised(scope),
            "map": data_files.has_map(scope) and figures.map_title(scope),
            "usage": data_files.has_usage(scope),
            "listed": [] if scope.top else scope.first_answers(30),
            "unusual": [outline.responses.excerpt(key) for key in found.unusual[:6]],
            "all_unusual": scope.unusual,
            "pairs": tables.pairs(scope, 6),
        }

    def _topic(self, topic: TopicView) -> dict[str, Any]:
        scope = topic.scope
        return {
            "topic": topic,
            "scope": scope,
            "points": _points(topic.points),
            "floor": key_points.FLOOR,
            "sides": proposals.on_topic(topic),
            "parts": figures.topic_sizes(scope, topic),
            "by_group": figures.topic_by_group(self.outline, topic),
            "tone": figures.tone_by_group(self.outline, scope, topic),
            "differences": [s for s in self.differences[scope.slug] if s.topic is topic],
            "requests": topic.requests(6),
            "sources": [] if scope.question else tables.sources(self.outline, topic),
        }

    def _breakdown(self, by: BreakdownView) -> dict[str, Any]:
        splits = [scope.splits[by.place] for scope in self.outline.questions]
        differing = [split for split in splits if split.comparison.verdict == "differ"]
        return {
            "by": by,
            "tested": sum(s.compared and s.comparison.verdict != "not_tested" for s in splits),
            "differing": [(s, opening.clearest([s], 4, named=False)) for s in differing],
            "alike": [s for s in splits if s.compared and s not in differing],
            "once": [
                (scope, asked)
                for scope in self.outline.questions
                if by.is_wave and (asked := breakdowns.waves_asked(scope))
            ],
        }

    def _group(self, group: GroupView) -> dict[str, Any]:
        outline, name = self.outline, group.name
        written, opens = group.responses, Filter(group=name)
        return {
            "group": group,
            "written": written and Link(counted(written, "written responses"), opens),
            "differences": [s for s in self.all_differences if name in s.values],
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
