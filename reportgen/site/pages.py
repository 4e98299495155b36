"""Which pages there are, and what each template is given."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from reportgen.project.schema import Project
from reportgen.report import documents, quotations
from reportgen.report.blocks import Chapter
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.content import (
    breakdowns,
    by_question,
    closed,
    differences,
    figures,
    highlights,
    key_points,
    opening,
    organisations,
    proposals,
    sentences,
    tables,
    votes,
)
from reportgen.report.content.summary import summary
from reportgen.report.content.trees import Detail
from reportgen.report.outline import GroupView, Outline
from reportgen.report.scope import Scope, TopicView
from reportgen.report.splits import by_groups, splits
from reportgen.report.text import Filter, Link, Subject, Text
from reportgen.report.wording import say, say_count
from reportgen.site import data_files
from reportgen.site.addresses import address

EVERYTHING = Detail(rows=400, quotes=400)  # on a question's own page
MOST_DIFFERENCES = 12  # between the groups, over all the questions
DIFFERENCES_A_QUESTION = 3  # on a page about every question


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


def _result(scope: Scope) -> Text:
    """A question's answers in one line of a table."""
    if scope.people and scope.closed:
        return [closed.message(scope), " ", sentences.headline(scope)]
    return votes.summary(scope) or sentences.headline(scope)


class Pages:
    def __init__(self, outline: Outline, project: Project, *, one_page: bool) -> None:
        self.one_page = one_page
        self.outline = outline
        self.project = project
        self.differences = {s.slug: differences.differences(by_groups(s)) for s in outline.scopes}
        self.all_differences = [one for found in self.differences.values() for one in found]
        self.sections = list(self._sections())

    def __iter__(self) -> Iterator[Page]:
        outline = self.outline
        yield from self.sections
        if self.one_page:
            return
        for session in outline.sessions:
            results = {scope: _result(scope) for scope in session.questions}
            tone = figures.tone_by_question(session.questions)
            context = {"session": session, "results": results, "tone": tone}
            yield _page(session.link, "questions.html", context, session.link.text)
            for scope in session.questions:
                context = self._scope(scope) | {"session": session}
                yield _page(scope.link, self._section(scope), context, scope.title)
        for scope in outline.scopes:
            for topic in scope.all_topics:
                about = say("Topic: {name} · {question}", name=topic.label, question=scope.title)
                yield _page(topic.link, self._section(scope), self._topic(topic), about)
        for group in outline.groups.values():
            about = say(
                "Group: {name} · {question}", name=group.link.text, question=outline.main.title
            )
            yield _page(group.link, "groups.html", self._group(group), about)
        for by in outline.later:
            yield _page(by.link, "groups.html", self._breakdown(by), by.title)

    def navigation(self) -> list[Tab]:
        links = [Tab(page.title, page.path) for page in self.sections]
        if (main := self.outline.main).question and main.top and not self.one_page:
            links.insert(2, Tab(say("Topics"), address(main.link.target)))
        if self.outline.public.live:
            return [*links, Tab(say("Projector"), "projector.html", "extra")]
        brief = Tab(say("Brief"), "brief.html")
        return [*links, Tab(say("Summary to print"), "summary.html", "extra"), brief]

    def printable(self) -> Iterator[Page]:
        """Those that stand alone, to be e-mailed or printed."""
        sheets = documents.summary_sheets(self.outline, self.project)
        yield Page("summary.html", "summary", say("Summary"), "", {"document": sheets})
        brief = documents.brief(self.outline, self.project, sheets)
        yield Page("brief.html", "brief", say("Brief"), "", {"document": brief})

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

        chapters, defined = (
            documents.overview(outline, self.project),
            tables.acronyms(outline, self.project),
        )
        context = {
            "abstract": summary(outline),
            "chapters": chapters,
            "answers": self._every_answer() if self.one_page else [],
            "defined": self.one_page and defined,
        }
        yield section("index", say("Overview"), context)
        if not self.one_page:
            context = {"results": {scope: _result(scope) for scope in outline.questions}}
            yield section("questions", say("Questions"), context)
            if main.question is None and main.top:
                yield section("topics", say("Topics"), self._scope(main))
            if outline.groups or outline.later:
                yield section("groups", say("Differences"), self._comparison())
            if main.phrases or main.findings.terms.words:
                yield section("phrases", say("Phrases"), {"usage": data_files.has_usage(main)})
            glossary = {"defined": defined, "names": tables.names(outline)}
            if any(glossary.values()):
                yield section("glossary", say("Glossary"), glossary)
        if outline.public.responses:
            yield section(
                "explore",
                say("Explore"),
                {"mapped": any(map(data_files.has_map, outline.scopes))},
                about="",
            )
        yield section("methods", say("Methods"), tables.methods(outline, self.project))

    def _every_answer(self) -> list[Chapter]:
        return [
            Chapter(by_question.title(scope).text, "", list(by_question.every_answer(scope)))
            for scope in self.outline.open_questions
            if scope.people or scope.set_aside
        ]

    def _comparison(self) -> dict[str, Any]:
        outline = self.outline
        differing = [scope for scope in outline.questions if scope.comparison.verdict == "differ"]
        return {
            "verdict": differences.overall_verdict(outline),
            "differing": differing,
            "clearest": opening.clearest(
                [by_groups(scope) for scope in differing], MOST_DIFFERENCES
            ),
            "backed": [votes.groups_tree(outline, s, 5) for s in differing if votes.is_voted(s)],
            "later": [
                (
                    by,
                    opening.clearest(
                        [splits(s)[by.place] for s in outline.questions], 3, named=False
                    ),
                )
                for by in outline.later
            ],
            "by_group": breakdowns.subjects(by_groups(outline.main)),
            "usage": data_files.has_usage(outline.main),
        }

    def _scope(self, scope: Scope) -> dict[str, Any]:
        outline, found, groups = self.outline, scope.findings.topics, by_groups(scope)
        is_written = bool(scope.question and not scope.closed and scope.people)
        voted = votes.is_voted(scope)
        return {
            "scope": scope,
            "lead": votes.summary(scope) or sentences.headline(scope),
            "waves": breakdowns.waves_asked(scope),
            "poll": closed.poll(scope),
            "grid": closed.grid(scope.grid),
            "voted": votes.sections(outline, scope, 3),
            "vote_tables": votes.tables(outline, scope),
            "tree": by_question.every_point(outline, scope, EVERYTHING) if is_written else [],
            "organisations": organisations.table(outline, scope),
            "answers": list(by_question.every_answer(scope)) if is_written and scope.small else [],
            "verdict": differences.verdict(groups),
            "group_counts": None if voted else breakdowns.plain_counts(groups),
            "group_points": breakdowns.key_points(groups),
            "held_back": breakdowns.held_back(groups),
            "later": breakdowns.later(outline, scope),
            "sizes": figures.topic_sizes(scope),
            "tone": figures.tone_by_topic(scope),
            "group_tone": figures.tone_by_group(outline, scope),
            "by_group": breakdowns.subjects(groups),
            "differences": self.differences[scope.slug],
            "shared": differences.common_ground(scope),
            "described": differences.raised_by_one(outline, scope) + differences.polarised(scope),
            "map": data_files.has_map(scope) and figures.map_title(scope),
            "usage": data_files.has_usage(scope),
            "unusual": [outline.responses.excerpt(key) for key in found.unusual[:6]],
            "pairs": tables.pairs(scope, 6),
        }

    def _topic(self, topic: TopicView) -> dict[str, Any]:
        scope = topic.scope
        return {
            "topic": topic,
            "scope": scope,
            "points": [key_points.finding(point, 1) for point in topic.points],
            "caution": say(topic.record.caution),
            "verdict": differences.verdict(by_groups(scope)),
            "sides": proposals.on_topic(topic),
            "parts": figures.topic_sizes(scope, topic),
            "by_group": figures.topic_by_group(self.outline, topic),
            "tone": figures.tone_by_group(self.outline, scope, topic),
            "differences": [s for s in self.differences[scope.slug] if s.topic is topic],
            "requests": quotations.requests(topic, 6),
            "sources": [] if scope.question else tables.sources(self.outline, topic),
        }

    def _breakdown(self, by: BreakdownView) -> dict[str, Any]:
        compared = [splits(scope)[by.place] for scope in self.outline.questions]
        differing = [split for split in compared if split.comparison.verdict == "differ"]
        differing.sort(key=lambda split: highlights.predictability(split.scope))
        return {
            "by": by,
            "tested": sum(s.compared and s.comparison.verdict != "not_tested" for s in compared),
            "differing": [
                (s, opening.clearest([s], DIFFERENCES_A_QUESTION, named=False)) for s in differing
            ],
            "alike": [s for s in compared if s.compared and s not in differing],
            "once": [
                (scope, asked)
                for scope in self.outline.questions
                if by.is_wave and (asked := breakdowns.waves_asked(scope))
            ],
        }

    def _group(self, group: GroupView) -> dict[str, Any]:
        outline, name = self.outline, group.name
        written = say_count("{n} written response", "{n} written responses", group.responses)
        theirs = [statement for statement in self.all_differences if name in statement.values]
        return {
            "group": group,
            "written": group.responses and Link(written, Filter(group=name)),
            "differences": highlights.clearest(theirs, len(theirs)),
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
