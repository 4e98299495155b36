"""Running every analysis over every question.

A *scope* is one question's id, or None for the whole workshop, which has topics and terms of its
own if two or more open questions were answered.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from reportgen.analysis.coding.live import Memory
from reportgen.analysis.coding.newcomers import are_few, with_newcomers
from reportgen.analysis.coding.remarks import RemarkSides
from reportgen.analysis.coding.topics.listed_topics import as_listed
from reportgen.analysis.corrections.sides_and_tones import held_tones
from reportgen.analysis.groups.ballots import without_outvoted_quotes
from reportgen.analysis.groups.description import describe_whole
from reportgen.analysis.groups.polls import count_polls
from reportgen.analysis.proposals import Preceding, main_language, preceding, with_sides_and_coding
from reportgen.analysis.sentiment.tone import score_entries
from reportgen.analysis.stored_work import Result, digest, stored
from reportgen.analysis.terms.acronyms import find_acronyms
from reportgen.analysis.terms.entities import find_entities
from reportgen.analysis.terms.words_and_phrases import find_terms, with_distinctive
from reportgen.language.annotator import Annotator
from reportgen.progress import Progress
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings, Project
from reportgen.project.stored_coding import codebook_for
from reportgen.records.entries import Entry, Key, Turnout, Vote, by_question
from reportgen.records.findings import (
    Analysis,
    Comparison,
    Findings,
    KeyPoint,
    Poll,
    Sentiment,
    Stance,
    Terms,
    Tone,
    TopicSet,
    Tree,
    Unit,
)
from reportgen.records.headcount import tally
from reportgen.records.workshop import Question, Workshop

# A question that is waited for, and whom to tell as soon as it is done.
First = tuple[str, Callable[[Findings, Sequence[Entry]], None]]

_TASK = "Finding key points, topics and differences"
_NOT_COMPARED = (Comparison("not_tested"),)
_NO_TERMS = Terms((), (), {}, (), {})


@dataclass(frozen=True, slots=True)
class _Part:
    """The costly work on one question, or on the whole, with the input that it was done for."""

    question: Question | None
    entries: Sequence[Entry]
    topics: TopicSet
    sentiments: Mapping[Key, Sentiment]
    terms: Terms
    key_points: tuple[KeyPoint, ...] = ()
    before: Preceding | None = None


class Analyser:
    """Analyses a workshop, redoing only the questions that changed since the last time.

    With a watch's `memory` it keeps each topic's identity between runs, and tests nothing: a test
    repeated at every update would sooner or later find a difference that is not there.
    """

    def __init__(
        self,
        annotator: Annotator,
        threads: Executor,
        progress: Progress,
        memory: Memory | None = None,
    ) -> None:
        self._annotator, self._threads, self._progress = annotator, threads, progress
        self._memory, self._live = memory, memory is not None
        self._settings: object = None  # those that `_parts` were made with
        self._parts: dict[str | None, _Part] = {}  # by scope, from the last run
        # Only a watch uses the rest. `_coded` has each scope's last full coding and its settings.
        self._hurry = False
        self._coded: dict[str | None, tuple[object, Tree]] = {}
        self._behind: set[str | None] = set()  # scopes whose new entries were placed in a hurry

    @property
    def is_behind(self) -> bool:
        """Whether a run with no hurry would do more."""
        return not self._behind.isdisjoint(self._parts)

    def run(
        self,
        project: Project,
        codebook: Codebook,
        workshop: Workshop,
        entries: Sequence[Entry],
        turnout: Turnout,
        *,
        hurry: bool = False,
        first: First | None = None,
    ) -> Analysis:
        """In a `hurry`, a few new entries join the topics and key points that there are."""
        settings = project.analysis, project.language, codebook.analysis_inputs
        if self._settings != settings:
            self._settings, self._parts = settings, {}
        self._hurry = hurry
        self._progress(_TASK, 0, len(entries))
        questions, answered = workshop.questions, by_question(entries)
        before = preceding(questions, turnout.votes)

        def part_of(q: Question) -> _Part:
            return self._part(project, codebook, q, answered[q.id], before.get(q.id))

        if first:
            awaited, tell = first
            for question in (q for q in questions if q.id == awaited):
                part = self._parts[awaited] = part_of(question)
                tell(_findings(part, part.sentiments, "people"), part.entries)

        # Across questions nobody is known twice, so no figure can link one person's answers.
        unlinked = [replace(e, person=f"{e.question} {e.person}") for e in entries]
        answered_ids = {entry.question for entry in entries}

        # The codings run on other threads, while this one finds the acronyms and names.
        coming_whole = None
        if len(answered_ids) > 1 and not self._is_current(None, unlinked):
            coming_whole = self._threads.submit(self._whole_tree, project, codebook, unlinked)
        coming_parts = self._threads.map(part_of, questions)
        acronyms, entities = self._stored(
            entries,
            ("names", project.glossary, project.analysis),
            lambda: (find_acronyms(entries, project.glossary), find_entities(entries)),
        )
        parts: dict[str, _Part] = {}
        for question, part in zip(questions, coming_parts, strict=True):
            parts[question.id] = part
            self._progress(_TASK, sum(len(each.entries) for each in parts.values()), len(entries))

        sentiments = {key: its for part in parts.values() for key, its in part.sentiments.items()}
        term_inputs = project.analysis, list(parts), [s.token_scores for s in sentiments.values()]
        own_terms = {name: part.terms for name, part in parts.items()}
        terms = self._stored(
            entries, ("terms", term_inputs), partial(with_distinctive, own_terms, answered)
        )

        if coming_whole:
            if self._live:
                coming_whole.result()  # which settles whether it is behind, as `_terms` must know
            find = partial(self._terms, None, unlinked, sentiments, project.analysis)
            whole_terms = self._stored(unlinked, ("whole terms", term_inputs), find)
            whole = _Part(None, unlinked, coming_whole.result().topics, {}, whole_terms)
        elif len(answered_ids) > 1:
            whole = self._parts[None]
        elif entries:
            only = entries[0].question
            whole = replace(parts[only], question=None, terms=terms[only])
        else:
            whole = _empty_part(None)
        self._parts = {None: whole} if len(answered_ids) > 1 else {}
        self._parts.update(parts.items())
        if not self._live:
            self._annotator.unload()

        polls = count_polls(questions, turnout.votes)
        units = _units(workshop, entries, turnout.votes)
        counted = [
            _findings(replace(part, terms=terms[name]), sentiments, units[name], polls.get(name))
            for name, part in parts.items()
        ]

        def compare_groups() -> list[Findings]:
            from reportgen.analysis.groups.comparison import compare  # numba is slow to import

            seed, test = project.analysis.seed, not self._live
            return compare(counted, questions, entries, turnout, sentiments, seed=seed, test=test)

        compared = self._stored(entries, (settings, questions, units, turnout), compare_groups)
        whole_unit = units[entries[0].question] if len(answered_ids) == 1 else "answers"
        overall = _findings(replace(whole, entries=unlinked), sentiments, whole_unit)
        return Analysis(
            whole=describe_whole(overall, turnout.breakdowns[0], entries),
            questions={
                q.id: without_outvoted_quotes(found, answered[q.id])
                for q, found in zip(questions, compared, strict=True)
            },
            sentiments=sentiments,
            acronyms=acronyms,
            entities=entities,
        )

    def _is_current(
        self, question: Question | None, entries: Sequence[Entry], before: Preceding | None = None
    ) -> bool:
        """Whether the last run's part for this question, or for the whole, can be used again."""
        scope = question.id if question else None
        last = self._parts.get(scope)
        if last is None or (scope in self._behind and not self._hurry):
            return False
        return (last.question, last.entries, last.before) == (question, entries, before)

    def _whole_tree(self, project: Project, codebook: Codebook, entries: Sequence[Entry]) -> Tree:
        book = codebook_for(codebook, None)
        code = partial(self._tree, project.analysis, project.language, None, entries, book)
        return self._stored(entries, ("topics", project.analysis, project.language, book), code)

    def _stored(
        self, entries: Sequence[Entry], settings: object, work: Callable[[], Result]
    ) -> Result:
        """`work`, through the cache. A watch depends on what it showed before, so it has none."""
        settings = settings, self._annotator.base.name
        return work() if self._live else stored(self._annotator.cache, entries, settings, work)

    def _part(
        self,
        project: Project,
        codebook: Codebook,
        question: Question,
        entries: Sequence[Entry],
        before: Preceding | None,
    ) -> _Part:
        if question.kind != "open":
            return _empty_part(question)
        if self._is_current(question, entries, before):
            return self._parts[question.id]
        book = codebook_for(codebook, question)
        given = project.analysis, project.language, book, question, before
        found = self._stored(entries, given, partial(self._analyse, *given, entries))
        return _Part(question, entries, *found, before)

    def _analyse(
        self,
        settings: AnalysisSettings,
        language: str | None,
        codebook: Codebook,
        question: Question,
        before: Preceding | None,
        entries: Sequence[Entry],
    ) -> tuple[TopicSet, Mapping[Key, Sentiment], Terms, tuple[KeyPoint, ...]]:
        """One open question's tones, sides, coding and terms: the fields of its `_Part`."""
        last = self._parts.get(question.id) if self._live else None
        [impression] = self._annotator.impressions([question.text], [main_language(entries)])
        known: Mapping[Key, Sentiment] = {}
        # A watch scores only the new entries, except under `lexicon`, where one rescales the rest.
        if last and last.question == question and settings.sentiment.method != "lexicon":
            known = last.sentiments
        new = [entry for entry in entries if entry.key not in known]
        scored = score_entries(new, impression.asks, settings.sentiment, self._annotator)
        tones = held_tones(entries, question, codebook, settings.sentiment, {**known, **scored})
        code = partial(self._tree, settings, language, question, entries)
        sentiments, tree = with_sides_and_coding(
            entries, question, before, tones, codebook, self._annotator, code
        )
        terms = self._terms(question.id, entries, sentiments, settings)
        return tree.topics, sentiments, terms, tree.key_points

    def _terms(
        self,
        scope: str | None,
        entries: Sequence[Entry],
        sentiments: Mapping[Key, Sentiment],
        settings: AnalysisSettings,
    ) -> Terms:
        """While its coding is behind, a scope's terms may leave out the newest entries."""
        last = self._parts.get(scope)
        if last and scope in self._behind and _has_only_grown(last.entries, entries):
            return last.terms
        return find_terms(entries, sentiments, settings)

    def _tree(
        self,
        settings: AnalysisSettings,
        language: str | None,
        question: Question | None,
        entries: Sequence[Entry],
        codebook: Codebook,
        sides: RemarkSides | None = None,
    ) -> Tree:
        """The topics and key points. A watch starts from those that it showed before."""
        from reportgen.analysis.coding.coder import code_question  # numba is slow to import

        def code(previous: Tree | None) -> Tree:
            return code_question(
                entries,
                question,
                settings=settings,
                codebook=codebook,
                annotator=self._annotator,
                sides=sides,
                language=language or main_language(entries),
                previous=previous,
            )

        scope = question.id if question else None
        given = settings, language, codebook, question, bool(sides)
        last_given, last = self._coded.get(scope, (None, None))
        if not self._memory:
            tree = code(None)
        elif self._hurry and last and last_given == given and are_few(last, entries):
            tree = with_newcomers(last, entries, sides or {}, self._annotator)
            self._behind.add(scope)
        else:
            source = digest(entries, settings, language, codebook, question, sides)
            tree = self._memory.next_tree(scope or "", source, code)
            self._coded[scope] = given, tree
            self._behind.discard(scope)
        return replace(tree, topics=as_listed(tree.topics, codebook, question))


def _findings(
    part: _Part,
    sentiments: Mapping[Key, Sentiment],
    unit: Unit,
    poll: Poll | None = None,
) -> Findings:
    """A part with its counts, before any groups are compared."""
    entries, name = part.entries, part.question.id if part.question else None
    is_proposal = name is not None and any(sentiments[entry.key].stance for entry in entries)
    return Findings(
        question=name,
        tally=tally(entries),
        unit=unit,
        topics=part.topics,
        terms=part.terms,
        tones={
            tone: tally(entry for entry in entries if sentiments[entry.key].tone == tone)
            for tone in get_args(Tone)
        },
        stances={
            stance: tally(entry for entry in entries if sentiments[entry.key].stance == stance)
            for stance in (get_args(Stance) if is_proposal else ())
        },
        comparisons=_NOT_COMPARED,
        poll=poll,
        key_points=part.key_points if name else (),
    )


def _units(workshop: Workshop, entries: Iterable[Entry], votes: Iterable[Vote]) -> dict[str, Unit]:
    """What each question's figures count."""
    units: dict[str, Unit] = {question.id: "people" for question in workshop.questions}
    answers: list[Entry | Vote] = [*entries, *votes]
    for answer in answers:
        if answer.author:  # somebody counts once in each wave
            units[answer.question] = "answers"
    for given in workshop.everything:
        if given.participant is None:
            units[given.question] = "responses"
    return units


def _empty_part(question: Question | None) -> _Part:
    topics = TopicSet(question.id if question else None, (), (), {}, tally([]))
    return _Part(question, (), topics, {}, _NO_TERMS)


def _has_only_grown(before: Sequence[Entry], now: Sequence[Entry]) -> bool:
    """Whether every response is still there, and shows the groups that it did."""
    groups = {entry.key: entry.groups for entry in now}
    return all(groups.get(entry.key) == entry.groups for entry in before)
