"""After the analysis: the results that a reader may see."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from datetime import date
from typing import TypeVar

from reportgen.disclosure.blinding import Blinded
from reportgen.disclosure.later_breakdowns import vet
from reportgen.disclosure.organisations import submissions
from reportgen.records.entries import Entry, Vote
from reportgen.records.findings import (
    Acronym,
    Analysis,
    Comparison,
    Difference,
    Entity,
    Findings,
    Tally,
    Term,
    Topic,
)
from reportgen.records.headcount import count_people
from reportgen.records.results import PublicResponse, PublicResults, Results
from reportgen.records.workshop import Account, Breakdown, Traits

Counted = TypeVar("Counted", Term, Acronym, Entity, Topic)
_Hidden = Mapping[str, Mapping[str, frozenset[int]]]  # question -> person -> breakdowns


def disclose(
    results: Results, blinded: Blinded, minimum: int, versions: Mapping[str, str], *, live: bool
) -> PublicResults:
    workshop = results.workshop
    questions, hidden = _vetted(results, blinded, live)
    analysis = _unlinked(replace(results.analysis, questions=questions), results.entries)
    pooled = frozenset(  # the questions on which somebody's group is not named
        question
        for question, people in blinded.respondents.items()
        if any(one.traits[0] and not one.shown[0] for one in people.all)
    )
    breakdowns = tuple(
        _with_named_values(breakdown, place, questions.values())
        for place, breakdown in enumerate(workshop.breakdowns)
    )
    present = _present(blinded)
    totals = [astuple(account)[1:] for account in workshop.account] or [(0,) * 7]
    days = [date.fromisoformat(r.time[:10]) for _, r, _ in blinded.responses if r.time]
    organisations = tuple(submissions(workshop, blinded.questions, results.entries))
    return PublicResults(
        sessions=workshop.sessions,
        breakdowns=breakdowns,
        questions=blinded.questions,
        responses=tuple(_responses(results.entries, blinded, questions, hidden, pooled)),
        analysis=analysis,
        people=count_people((person, ()) for person, _ in present).people,
        sizes=tuple(_sizes(present, by, place, minimum) for place, by in enumerate(breakdowns)),
        withheld=pooled,
        account=Account("", *map(sum, zip(*totals, strict=True))),
        dates=(min(days), max(days)) if days else None,
        versions=versions,
        voters=count_people((voter.id, ()) for voter in blinded.turnout.voters).people,
        organisations=organisations,
        organisations_left_out=len(workshop.organisations) - len(organisations),
        live=live,
        has_weights=workshop.has_weights,
        on_both_sides=_on_both_sides(questions, results.entries, minimum),
    )


def _on_both_sides(
    questions: Mapping[str, Findings], entries: Sequence[Entry], minimum: int
) -> dict[str, int]:
    """A reader is not told who wrote what, and so could not make the two sides add up."""
    persons = {entry.key: entry.person for entry in entries}
    found = {}
    for question, findings in questions.items():
        sides = [tally for side, tally in findings.stances.items() if side != "unclear"]
        decided = count_people((persons[key], ()) for tally in sides for key in tally.members)
        both = max(0, sum(tally.people for tally in sides) - decided.people)
        found[question] = both if decided.people >= minimum else 0  # or it would link responses
    return found


def withheld(analysis: Analysis, public: PublicResults) -> frozenset[Difference]:
    """The differences that were found and are not stated."""

    def by_subject(analysis: Analysis) -> dict[object, Difference]:
        comparisons = (each for found in analysis.questions.values() for each in found.comparisons)
        return {
            (d.question, d.breakdown, d.about, d.group): d
            for c in comparisons
            for d in c.differences
        }

    stated = by_subject(public.analysis)
    return frozenset(d for subject, d in by_subject(analysis).items() if subject not in stated)


def _vetted(results: Results, blinded: Blinded, live: bool) -> tuple[dict[str, Findings], _Hidden]:
    """Each question's findings, without the counts by later breakdowns that may not be shown."""
    turnout = blinded.turnout
    answers: dict[str, list[Entry | Vote]] = defaultdict(list)
    everything: list[Entry | Vote] = [*results.entries, *turnout.votes, *turnout.silent]
    for answer in everything:
        if answer.person not in results.workshop.organisations:  # they are cover for nobody
            answers[answer.question].append(answer)
    questions, hidden = {}, {}
    for question, found in results.analysis.questions.items():
        people = blinded.respondents[question]
        if live:  # from one update to the next, the counts would give all of a newcomer's values
            later = (Comparison("not_tested"),) * (len(found.comparisons) - 1)
            found = replace(found, comparisons=(found.comparison, *later))
        found, hidden[question] = vet(found, answers[question], turnout.breakdowns, people.need)
        comparisons = (
            replace(comparison, left_out=people.left_out(place)) if comparison.sizes else comparison
            for place, comparison in enumerate(found.comparisons)
        )
        questions[question] = replace(found, comparisons=tuple(comparisons))
    return questions, hidden


def _responses(
    entries: Sequence[Entry],
    blinded: Blinded,
    questions: Mapping[str, Findings],
    hidden: _Hidden,
    pooled: frozenset[str],
) -> Iterator[PublicResponse]:
    tokens = {entry.key: entry.annotation.tokens for entry in entries}
    sentences = {
        entry.key: tuple(s for s in entry.annotation.points if s not in entry.annotation.empty)
        for entry in entries
    }
    later = {
        question: frozenset(n for n, each in enumerate(found.comparisons) if n and each.sizes)
        for question, found in questions.items()
    }
    for key, response, by in blinded.responses:
        question = response.question
        # One that was not analysed shows only its group.
        lost = hidden[question].get(by.person, frozenset()) if key in tokens else later[question]
        traits = tuple(
            values if not place or (place in later[question] and place not in lost) else ()
            for place, values in enumerate(by.shown)
        )
        if question in pooled and not traits[0]:  # those with no group must look the same
            lost |= {0}
        text, status, nothing = response.masked, response.status, response.nothing
        yield PublicResponse(
            key,
            question,
            traits,
            lost,
            text,
            status,
            nothing,
            tokens.get(key, ()),
            sentences=sentences.get(key, ()),
            language=response.language,
        )


def _with_named_values(breakdown: Breakdown, place: int, findings: Iterable[Findings]) -> Breakdown:
    """Without any value that no question names."""
    named: set[str] = set()
    for found in findings:
        named.update(found.comparisons[place].sizes)
        named.update(g for each in found.receptions if not place for g in each.by_group)
    return replace(breakdown, values=tuple(value for value in breakdown.values if value in named))


def _present(blinded: Blinded) -> set[tuple[str, Traits]]:
    """Everybody who took part, or nobody if some authors are unknown."""
    everyone = [one for people in blinded.respondents.values() for one in people.all]
    if not all(one.is_known for one in everyone):
        return set()
    voters = {(voter.id, voter.traits) for voter in blinded.turnout.voters}
    return voters | {(one.author, one.traits) for one in everyone}


def _sizes(
    present: Iterable[tuple[str, Traits]], breakdown: Breakdown, place: int, minimum: int
) -> dict[str, int]:
    rows = ((who, values) for who, traits in present for values in traits[place : place + 1])
    sizes = Counter(count_people(rows).by_value)
    return {value: sizes[value] for value in breakdown.values if sizes[value] >= minimum}


def _unlinked(analysis: Analysis, entries: Sequence[Entry]) -> Analysis:
    """What spans questions is counted in responses: "two responses, one person" links them."""
    if len({entry.question for entry in entries}) < 2:
        return analysis
    groups = {entry.key: entry.groups for entry in entries}

    def plain(tally: Tally) -> Tally:
        return Tally(tally.members, *count_people((key, groups[key]) for key in tally.members))

    def each(items: Iterable[Counted]) -> tuple[Counted, ...]:
        return tuple(replace(item, tally=plain(item.tally)) for item in items)

    def ranked(item: Term | Acronym | Entity) -> tuple[int, str]:
        return -len(item.tally.members), item.text

    whole = analysis.whole
    topics, terms = whole.topics, whole.terms
    topics = replace(
        topics, topics=each(topics.topics), broad=each(topics.broad), other=plain(topics.other)
    )
    terms = replace(
        terms,
        phrases=each(terms.phrases),
        words=each(sorted(terms.words, key=ranked)),
        distinctive=each(terms.distinctive),
        distinctive_by_group={g: each(found) for g, found in terms.distinctive_by_group.items()},
    )
    tones = {tone: plain(tally) for tone, tally in whole.tones.items()}
    whole = replace(whole, tally=plain(whole.tally), topics=topics, terms=terms, tones=tones)
    return replace(
        analysis,
        whole=replace(whole, unit="responses"),
        acronyms=each(sorted(analysis.acronyms, key=ranked)),
        entities=each(sorted(analysis.entities, key=ranked)),
    )
