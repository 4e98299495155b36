"""Running every analysis over every question."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import get_args

from reportgen.analysis.acronyms import find_acronyms
from reportgen.analysis.entities import find_entities
from reportgen.analysis.groups.comparison import compare
from reportgen.analysis.groups.polls import count_votes
from reportgen.analysis.sentiment.scoring import score_entries
from reportgen.analysis.tally import tally
from reportgen.analysis.terms import find_terms, with_distinctive
from reportgen.analysis.topics.finder import find_topics
from reportgen.project.codebook import Codebook
from reportgen.project.schema import Project
from reportgen.records import (
    Analysis,
    Comparison,
    Embed,
    Entry,
    Findings,
    Key,
    Poll,
    Question,
    Sentiment,
    Stance,
    Terms,
    Tone,
    TopicSet,
    Vote,
    Workshop,
)

_NOT_COMPARED = Comparison("not_tested", (), {})


@dataclass(frozen=True, slots=True)
class _Part:
    """The costly work on one question, with the input that it was done for."""

    given: object
    topics: TopicSet
    sentiments: Mapping[Key, Sentiment]
    terms: Terms


class Study:
    """Analyses a workshop. Run again, it redoes only the questions that changed.

    A live study also keeps each topic's identity between runs, and tests nothing: a test
    repeated at every update would sooner or later find a difference that is not there.
    """

    def __init__(self, embed: Embed, threads: Executor, *, live: bool = False) -> None:
        self._embed, self._threads, self._live = embed, threads, live
        self._parts: dict[str | None, _Part] = {}
        # Outlives the parts, so that topics keep their identity if an export goes and comes back.
        self._seen: dict[str | None, TopicSet] = {}

    def run(
        self,
        project: Project,
        codebook: Codebook,
        workshop: Workshop,
        entries: Sequence[Entry],
        votes: Sequence[Vote],
    ) -> Analysis:
        answered: dict[str | None, Sequence[Entry]] = {**_by_question(entries), None: entries}
        questions = [None, *workshop.questions] if len(answered) > 2 else list(workshop.questions)
        parts = self._update(project, codebook, questions, answered)
        sentiments = {key: s for part in parts.values() for key, s in part.sentiments.items()}
        terms = with_distinctive(
            {q.id: parts[q.id].terms for q in workshop.questions},
            {q.id: answered.get(q.id, []) for q in workshop.questions},
        )
        polls = count_polls(workshop.questions, votes)
        anonymous = {
            answer.question for answer in workshop.everything if answer.participant is None
        }

        def findings(question: str | None, topics: TopicSet, terms: Terms) -> Findings:
            its = answered.get(question, [])
            unknown = question in anonymous or (question is None and anonymous)
            stated = any(sentiments[entry.key].stance for entry in its) and question is not None
            return Findings(
                question=question,
                tally=tally(its),
                unit="responses" if unknown else "people",
                topics=topics,
                terms=terms,
                tones={
                    tone: tally(e for e in its if sentiments[e.key].tone == tone)
                    for tone in get_args(Tone)
                },
                stances={
                    stance: tally(e for e in its if sentiments[e.key].stance == stance)
                    for stance in (get_args(Stance) if stated else ())
                },
                comparison=_NOT_COMPARED,
                poll=polls.get(question or ""),
            )

        each = [findings(q.id, parts[q.id].topics, terms[q.id]) for q in workshop.questions]
        seed = project.analysis.seed
        comparisons = compare(
            each, workshop.questions, entries, votes, sentiments, seed=seed, test=not self._live
        )
        if None in parts:
            whole_terms = find_terms(entries, sentiments, project.analysis)
            whole = findings(None, parts[None].topics, whole_terms)
        elif entries:
            only = entries[0].question
            whole = findings(None, parts[only].topics, terms[only])
        else:
            whole = findings(None, _no_topics(None), _NO_TERMS)
        return Analysis(
            whole=whole,
            questions={
                question.id: replace(found, comparison=comparison)
                for question, found, comparison in zip(
                    workshop.questions, each, comparisons, strict=True
                )
            },
            sentiments=sentiments,
            acronyms=find_acronyms(entries, project.glossary),
            entities=find_entities(entries),
        )

    def _update(
        self,
        project: Project,
        codebook: Codebook,
        questions: Sequence[Question | None],
        answered: Mapping[str | None, Sequence[Entry]],
    ) -> dict[str | None, _Part]:
        settings = project.analysis

        def update(question: Question | None) -> tuple[str | None, _Part]:
            name = question.id if question else None
            entries = answered.get(name, [])
            given = (question, entries, project.title, settings, codebook)
            last = self._parts.get(name)
            if last and last.given == given:
                return name, last
            if question and question.kind != "open":
                return name, _Part(given, _no_topics(name), {}, _NO_TERMS)
            topics = find_topics(
                entries,
                question,
                title=project.title,
                settings=settings,
                codebook=codebook,
                embed=self._embed,
                previous=self._seen.get(name),
            )
            if self._live and topics.topics:
                self._seen[name] = topics
            if question is None:
                return name, _Part(given, topics, {}, _NO_TERMS)
            sentiments = score_entries(entries, question, settings.sentiment)
            return name, _Part(given, topics, sentiments, find_terms(entries, sentiments, settings))

        self._parts = dict(self._threads.map(update, questions))
        return self._parts


def count_polls(questions: Iterable[Question], votes: Iterable[Vote]) -> dict[str, Poll]:
    cast: dict[str, list[Vote]] = defaultdict(list)
    for vote in votes:
        cast[vote.question].append(vote)
    return {q.id: count_votes(q, cast[q.id]) for q in questions if q.kind != "open"}


_NO_TERMS = Terms((), (), {}, (), {})


def _no_topics(question: str | None) -> TopicSet:
    return TopicSet(question, (), (), {}, tally([]))


def _by_question(entries: Iterable[Entry]) -> dict[str | None, list[Entry]]:
    answered: dict[str | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        answered[entry.question].append(entry)
    return answered
