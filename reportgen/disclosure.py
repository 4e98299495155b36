"""The one gate for what a reader may see.

It acts twice. `blind` runs before the analysis, so that no figure is ever computed for a group
that is too small to name. `disclose` runs after it and leaves out all that identifies anybody.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import date
from typing import TypeVar

from reportgen.records.entries import Annotation, Entry, Key, Vote
from reportgen.records.findings import Acronym, Analysis, Entity, Tally, Term, Topic
from reportgen.records.results import PublicResponse, PublicResults, Results
from reportgen.records.workshop import Account, Answer, Response, Traits, Workshop

Counted = TypeVar("Counted", Term, Acronym, Entity, Topic)


@dataclass(frozen=True, slots=True)
class Blinded:
    """A workshop's answers with small groups unnamed, in an order that tells nothing."""

    responses: tuple[tuple[Key, str | None, Response], ...]  # key, group shown, response
    votes: tuple[Vote, ...]
    withheld: frozenset[str]  # questions on which some group is unnamed

    @property
    def texts(self) -> list[str]:
        return [r.masked for _, _, r in self.responses if r.status == "analysed"]

    def entries(self, annotations: Sequence[Annotation]) -> tuple[Entry, ...]:
        """The input of the analysis, given an annotation for each of `texts`."""
        analysed = (item for item in self.responses if item[2].status == "analysed")
        return tuple(
            Entry(key, r.id, r.question, r.person, _traits(group), r.masked, annotation, r.code)
            for (key, group, r), annotation in zip(analysed, annotations, strict=True)
        )


def nameable(sizes: Mapping[str | None, int], minimum: int) -> set[str]:
    """The groups that may be named, given the people in each (None: those with no group).

    The unnamed are shown as one pool. Were that pool a single group, or tiny, subtraction would
    give it away, so the next smallest groups join it.
    """
    groups = sorted((size, group) for group, size in sizes.items() if group is not None and size)
    pool = [size for size, _ in groups if size < minimum]
    named = groups[len(pool) :]
    if pool:
        pool += [sizes[None]] if sizes.get(None) else []
        while named and (len(pool) < 2 or sum(pool) < minimum):
            pool.append(named.pop(0)[0])
    return {group for _, group in named}


def blind(workshop: Workshop, minimum: int) -> Blinded:
    visible = [response for response in workshop.responses if response.status != "excluded"]
    counted: dict[str, list[Response | Answer]] = defaultdict(list)
    for answer in _counted(workshop):
        counted[answer.question].append(answer)
    named = {q.id: nameable(_sizes(counted[q.id]), minimum) for q in workshop.questions}

    def shown(answer: Response | Answer) -> str | None:
        return _group(answer) if _group(answer) in named[answer.question] else None

    # File order would line up one person's answers, so responses are ordered by their text.
    places = {question.id: place for place, question in enumerate(workshop.questions)}
    digests = {r.id: _digest(r.question, r.masked) for r in visible}
    visible.sort(key=lambda r: (places[r.question], digests[r.id], shown(r) or "", r.status))
    copies: Counter[str] = Counter()
    responses = []
    for response in visible:
        digest = digests[response.id]
        responses.append((f"{digest}{copies[digest]:06}", shown(response), response))
        copies[digest] += 1
    answers: list[Response | Answer] = [*visible, *workshop.answers]
    return Blinded(
        tuple(responses),
        tuple(Vote(a.question, a.person, _traits(shown(a)), a.options) for a in workshop.answers),
        frozenset(a.question for a in answers if _group(a) != shown(a)),
    )


def disclose(
    results: Results, blinded: Blinded, minimum: int, versions: Mapping[str, str], *, live: bool
) -> PublicResults:
    workshop = results.workshop
    tokens = {entry.key: entry.annotation.tokens for entry in results.entries}
    responses = tuple(
        PublicResponse(
            key=key,
            question=response.question,
            traits=_traits(group),
            # Those with no group are part of the pool, so they must look the same.
            withheld=group is None and response.question in blinded.withheld,
            text=response.masked,
            status=response.status,
            nothing=response.nothing,
            tokens=tokens.get(key, ()),
        )
        for key, group, response in blinded.responses
    )
    named = {response.group for response in responses} | {
        g for vote in blinded.votes for g in vote.traits[0]
    }
    present: list[Response | Answer] = [*(r for _, _, r in blinded.responses), *workshop.answers]
    known = all(answer.participant for answer in present)
    sizes = _sizes(present)
    counted = nameable(sizes, minimum) & named if known else set()
    totals = [astuple(account)[1:] for account in workshop.account] or [(0,) * 7]
    return PublicResults(
        sessions=workshop.sessions,
        groups=tuple(group for group in workshop.groups if group in named),
        questions=workshop.questions,
        responses=responses,
        analysis=_unlinked(results.analysis, results.entries, minimum),
        people=len({answer.person for answer in present}) if known else 0,
        people_by_group={group: sizes[group] for group in workshop.groups if group in counted},
        withheld=blinded.withheld,
        account=Account("", *map(sum, zip(*totals, strict=True))),
        dates=_dates([r.time for _, _, r in blinded.responses if r.time]),
        versions=versions,
        live=live,
    )


def _group(answer: Response | Answer) -> str | None:
    return next(iter(answer.traits[0]), None)


def _traits(group: str | None) -> Traits:
    return ((group,) if group else (),)


def _counted(workshop: Workshop) -> Iterable[Response | Answer]:
    yield from (response for response in workshop.responses if response.status == "analysed")
    yield from workshop.answers


def _sizes(answers: Iterable[Response | Answer]) -> Counter[str | None]:
    return Counter(group for group, _ in {(_group(answer), answer.person) for answer in answers})


def _digest(question: str, text: str) -> str:
    data = f"{question}\0{text}".encode(errors="replace")
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def _unlinked(analysis: Analysis, entries: Sequence[Entry], minimum: int) -> Analysis:
    """Without the counts that would link answers: "two responses, one person", across questions."""
    by_key = {entry.key: entry for entry in entries}
    if len({entry.question for entry in entries}) < 2:
        return analysis

    def plain(tally: Tally) -> Tally:
        questions = [by_key[key].question for key in tally.members]
        if tally.people >= minimum or len(set(questions)) < 2:
            return Tally(tally.members, tally.people, {})
        commonest = max(dict.fromkeys(questions), key=questions.count)
        members = tuple(key for key in tally.members if by_key[key].question == commonest)
        return Tally(members, len({by_key[key].person for key in members}), {})

    def each(items: Iterable[Counted]) -> tuple[Counted, ...]:
        return tuple(replace(item, tally=plain(item.tally)) for item in items)

    def common(terms: Iterable[Term]) -> tuple[Term, ...]:
        return each(term for term in terms if term.tally.people >= minimum)

    whole = analysis.whole
    topics, terms = whole.topics, whole.terms
    if topics.question is None:
        topics = replace(
            topics, topics=each(topics.topics), broad=each(topics.broad), other=plain(topics.other)
        )
    terms = replace(
        terms,
        phrases=common(terms.phrases),
        words=common(terms.words),
        distinctive=common(terms.distinctive),
        distinctive_by_group={g: common(t) for g, t in terms.distinctive_by_group.items()},
    )
    tones = {tone: plain(tally) for tone, tally in whole.tones.items()}
    return replace(
        analysis,
        whole=replace(whole, topics=topics, terms=terms, tones=tones),
        acronyms=each(analysis.acronyms),
        entities=each(analysis.entities),
    )


def _dates(times: Sequence[str]) -> tuple[date, date] | None:
    """Today's would change the report with each build."""
    days = [date.fromisoformat(time[:10]) for time in times]
    return (min(days), max(days)) if days else None
