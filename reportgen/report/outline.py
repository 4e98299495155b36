"""What a report is about: sessions, questions, topics and groups, linked together."""

from collections import Counter
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from reportgen.records.findings import Tally
from reportgen.records.results import PublicResults
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.scope import Scope
from reportgen.report.selections import SET_ASIDE, Responses, Selection
from reportgen.report.slugs import GLOSSARY
from reportgen.report.text import Filter, Link, Subject
from reportgen.report.theme import GROUP_COLOURS
from reportgen.report.wording import counted, number, say, translate_label

_WIDELY_MADE = 6  # people
_FEWEST_BY_ROOT = 0.4  # times the root of those who answered: 4 of 100 people
_SMALLEST_SHARE = 0.02  # of those who answered, which is the higher floor from 400 people


class GroupView(NamedTuple):
    name: str
    people: int  # 0 where authors are unknown
    responses: int
    colour: str  # the name of a theme colour
    link: Link

    @property
    def size(self) -> str:
        if self.people:
            return counted(self.people, "people")
        return counted(self.responses, "responses") if self.responses else ""


class SessionView(NamedTuple):
    id: str
    summary: str
    link: Link
    questions: list[Scope]


class Outline:
    def __init__(self, public: PublicResults) -> None:
        self.public = public
        self.responses = Responses(public)
        analysis = public.analysis
        written = Counter(group for r in public.responses for group in r.traits[0] or [None])
        self.breakdowns = [
            BreakdownView(place, record, public.sizes[place] if public.people else {})
            for place, record in enumerate(public.breakdowns)
        ]
        # Those with a page of their own.
        self.later = [b for b in self.breakdowns[1:] if len(b.values) > 1 and not b.is_score]
        self.later.sort(key=lambda by: not by.is_wave)
        self.groups = {
            name: GroupView(
                name,
                public.people_by_group.get(name, 0) if public.people else 0,
                written[name],
                f"group-{index % GROUP_COLOURS + 1}",
                Link(translate_label(name), Subject("group", name)),
            )
            for index, name in enumerate(public.groups)
        }
        scopes = {
            q.id: Scope(analysis.questions[q.id], q, self.responses, self.breakdowns)
            for q in public.questions
        }
        self.sessions = [
            SessionView(
                session.id,
                session.summary,
                Link(translate_label(session.title), Subject("session", session.id)),
                [scopes[q.id] for q in public.questions if q.session == session.id],
            )
            for session in public.sessions
        ]
        self.questions = [scope for session in self.sessions for scope in session.questions]
        for place, scope in enumerate(self.questions, 1):
            scope.number = place
        for session in self.sessions:
            for grid, run in groupby(session.questions, lambda s: s.question and s.question.grid):
                rows = [scope for scope in run if scope.closed]
                for scope in rows if grid and len(rows) > 1 else ():
                    scope.grid = rows
        self.open_questions = [scope for scope in self.questions if not scope.closed]
        self.asked = [s for s in self.questions if s not in s.grid[1:]]  # a grid by its first row

        # Without saying so, the groups' sizes would not add up to the whole.
        self.ungrouped = (
            sum(group.people for group in self.groups.values()) < public.people
            if public.people
            else written[None] > 0
        )

        # The overview is about `main`: the whole workshop, or its only open question.
        only = analysis.whole.topics.question
        if only is None and len(self.open_questions) == 1:
            self.main = self.open_questions[0]
        else:
            self.main = (
                Scope(analysis.whole, None, self.responses, self.breakdowns)
                if only is None
                else scopes[only]
            )
        self.scopes = self.questions if self.main.question else [self.main, *self.questions]
        self.small = all(scope.small for scope in self.questions) and not public.live
        self.main.small |= self.small
        self._note_set_aside(scopes)
        # The ids of findings that the analyst keeps out of the summary and the overview.
        self.hidden = {name for name, choice in public.review.choices.items() if choice.hide}

    @cached_property
    def is_thin(self) -> bool:
        """Whether no point is widely made, so that what one or two people said is all there is."""
        sizes = (point.people for scope in self.questions for point in scope.points.values())
        return max(sizes, default=0) < _WIDELY_MADE

    @cached_property
    def hidden_or_weak(self) -> set[str]:
        """The ids of findings that the summary, its sheets and the slides leave out.

        Small key points are the likeliest to be wrong, and a weak topic to be misnamed.
        """
        ids = set(self.hidden)
        for scope in self.open_questions:
            by_size = max(_FEWEST_BY_ROOT * scope.people**0.5, _SMALLEST_SHARE * scope.people)
            fewest = max(2 if self.is_thin else 3, by_size)
            ids |= {p.id for p in scope.points.values() if p.people < fewest or p.is_fragment}
            ids |= {t.id for t in scope.subjects if t.caution and not t.record.pinned}
        return ids

    def named(self, kind: str, text: str, tally: Tally) -> Selection:
        """The responses that use an acronym or a name."""
        return Selection.of(f"{GLOSSARY}/{kind}:{text}", text, tally, self.main.unit, text)

    @cached_property
    def selections(self) -> dict[str, Selection]:
        """Every set of responses that a number can open, by name."""
        analysis = self.public.analysis
        found = [selection for scope in self.scopes for selection in scope.selections()]
        found += [self.named("acronym", a.text, a.tally) for a in analysis.acronyms]
        found += [self.named(e.kind, e.text, e.tally) for e in analysis.entities]
        return {selection.name: selection for selection in found}

    def _note_set_aside(self, scopes: dict[str, Scope]) -> None:
        counts = Counter((r.question, self.responses.tone[r.key]) for r in self.responses.all)
        for question, scope in scopes.items():
            for reason, label in SET_ASIDE.items():
                if size := counts[question, reason]:
                    opens = Filter(question=question, tone=reason)
                    scope.set_aside.append((say(label), Link(number(size), opens)))
