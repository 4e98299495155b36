"""Before the analysis: small values lose their names, and the rows lose their order."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.disclosure.respondents import Respondent, Respondents
from reportgen.disclosure.small_values import Profile, name_values
from reportgen.disclosure.typed_options import fold_lone_options
from reportgen.records.entries import Annotation, Ballot, Entry, Key, Turnout, Vote
from reportgen.records.workshop import (
    AGREE,
    Answer,
    Ballots,
    Participant,
    Question,
    Response,
    Workshop,
)


class Keyed(NamedTuple):
    key: Key
    response: Response
    by: Respondent


@dataclass(frozen=True, slots=True)
class Blinded:
    """A workshop's answers with small values unnamed, in an order that tells nothing."""

    questions: tuple[Question, ...]
    responses: tuple[Keyed, ...]
    turnout: Turnout
    respondents: Mapping[str, Respondents]  # by question
    notes: tuple[str, ...]  # for the analyst

    @property
    def texts(self) -> list[str]:
        return [r.masked for _, r, _ in self.responses if r.status == "analysed"]

    @property
    def languages(self) -> list[str]:
        """That of each of `texts`."""
        return [r.language for _, r, _ in self.responses if r.status == "analysed"]

    def entries(self, annotations: Sequence[Annotation]) -> tuple[Entry, ...]:
        """The input of the analysis, given an annotation for each of `texts`."""
        analysed = (each for each in self.responses if each.response.status == "analysed")
        return tuple(
            Entry(key, r.id, r.question, by.person, by.shown, r.masked, a, r.code, by.shared_author)
            for (key, r, by), a in zip(analysed, annotations, strict=True)
        )


def blind(workshop: Workshop, minimum: int, *, live: bool = False) -> Blinded:
    written: dict[str, list[Response]] = defaultdict(list)
    ticked: dict[str, list[Answer]] = defaultdict(list)
    for response in workshop.responses:
        if response.status != "excluded":
            written[response.question].append(response)
    for answer in workshop.answers:
        ticked[answer.question].append(answer)
    # In a watch a person's lot must not change each time that they answer.
    lot = _digest if live else _lots(workshop)

    questions, respondents, lone = [], {}, []
    responses: list[Keyed] = []
    votes: list[Vote] = []
    silent: list[Vote] = []
    for question in workshop.questions:
        answers: Sequence[Answer] = ticked[question.id]
        if minimum > 1:
            question, answers, folded = fold_lone_options(question, answers)
            lone += folded
        questions.append(question)
        people = Respondents(
            [*written[question.id], *answers], lot, minimum, workshop.organisations
        )
        respondents[question.id] = people
        responses += _keyed(written[question.id], people)
        chosen = defaultdict(list)
        for answer in answers:
            chosen[people.of(answer)].append((answer.options, answer.ranking))
        votes += (_vote(question, one, *a) for one in people.all for a in sorted(chosen[one]))
        silent += (_vote(question, one, ()) for one in people.silent())

    voters, ballots = _ballots(workshop.ballots, responses, minimum)
    turnout = Turnout(workshop.breakdowns, tuple(votes), tuple(silent), voters, ballots)
    return Blinded(tuple(questions), tuple(responses), turnout, respondents, tuple(_notes(lone)))


def _vote(
    question: Question, by: Respondent, options: tuple[str, ...], ranking: tuple[str, ...] = ()
) -> Vote:
    return Vote(question.id, by.person, by.shown, options, by.shared_author, ranking)


def _keyed(responses: Sequence[Response], people: Respondents) -> Iterator[Keyed]:
    """File order would line up one person's answers, so responses are ordered by their text."""
    places = {one: place for place, one in enumerate(people.all)}
    digests = {r.id: _digest(f"{r.question}\0{r.masked}").hex() for r in responses}

    def order(response: Response) -> tuple[object, ...]:
        by = people.of(response)
        return digests[response.id], by.shown[0], response.status, places[by], repr(response.votes)

    copies: Counter[str] = Counter()
    for response in sorted(responses, key=order):
        digest = digests[response.id]
        yield Keyed(f"{digest}{copies[digest]:06}", response, people.of(response))
        copies[digest] += 1


def _lots(workshop: Workshop) -> Callable[[str], bytes]:
    """A random-looking number for each person, by which to choose who joins a pool.

    It is a hash of all that they said, so that names and the order of rows play no part.
    """
    said = defaultdict(list)
    traits = defaultdict(set)
    for answer in workshop.everything:
        what = answer.options if isinstance(answer, Answer) else (answer.text, answer.time)
        said[answer.person].append(f"{answer.question}\0{what!a}")
        traits[answer.person].add(answer.traits)
    copies: Counter[bytes] = Counter()
    lots = {}
    for person in sorted(said):
        digest = _digest("\0".join([*sorted(said[person]), repr(sorted(traits[person]))]))
        lots[person] = _digest(f"{digest.hex()} {copies[digest]}")
        copies[digest] += 1
    return lots.__getitem__


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()


def _ballots(
    box: Ballots, responses: Sequence[Keyed], minimum: int
) -> tuple[tuple[Participant, ...], tuple[Ballot, ...]]:
    """The voters in an order that owes nothing to the file, and the votes on each statement."""
    columns = list(zip(*box.cast, strict=True)) or [()] * len(box.voters)
    order = sorted(
        range(len(box.voters)), key=lambda n: (box.voters[n].id, box.voters[n].traits, columns[n])
    )
    voters = tuple(
        Participant(box.voters[n].id or f"voter {place}", box.voters[n].traits[:1])
        for place, n in enumerate(order)
    )
    casts = dict(zip(box.responses, box.cast, strict=True))
    unnamed: dict[str, set[Respondent]] = defaultdict(set)
    for _, response, by in responses if casts else ():
        if not by.shown[0]:
            unnamed[response.question].add(by)
    ballots = []
    for key, response, by in responses:
        if response.votes and response.status == "analysed":
            cast = (
                bytes(map(casts[response.id].__getitem__, order)) if response.id in casts else b""
            )
            rivals = None if by.shown[0] else unnamed[response.question]
            groups = _voting_groups(cast, voters, rivals, minimum)
            ballots.append(Ballot(key, response.question, response.votes, cast, groups))
    return voters, tuple(ballots)


def _voting_groups(
    cast: bytes, voters: Sequence[Participant], authors: set[Respondent] | None, minimum: int
) -> tuple[str, ...]:
    """`authors` could each have written the response, if it does not show its group."""
    votes = [(voter.traits[0], vote) for voter, vote in zip(voters, cast, strict=False) if vote]
    sizes = Counter(groups for groups, _ in votes)
    profiles = {Profile(groups, True, True, True): size for groups, size in sizes.items()}
    shown, lender, _ = name_values(profiles, minimum, are_groups=True)
    named = {group for groups in shown.values() for group in groups}
    if lender:  # votes cannot be lent to the pool, so the smallest group joins it whole
        totals = {group: sum(n for its, n in sizes.items() if group in its) for group in named}
        named.remove(min(sorted(named), key=totals.__getitem__))
    # An author agrees with their own statement, so is in no group of which nobody did.
    ruled_out = named - {group for groups, vote in votes if vote == AGREE for group in groups}
    if ruled_out and authors:
        possible = [one for one in authors if ruled_out.isdisjoint(one.traits[0])]
        if len(possible) < minimum:
            return ()
    return tuple(sorted(named))


def _notes(lone: Sequence[str]) -> Iterator[str]:
    if lone:
        names = ", ".join(f'"{option}"' for option in lone[:5])
        more = f" and {len(lone) - 5} more" if len(lone) > 5 else ""
        yield (
            f'One person may have typed each of these, so the site counts them as "Other": {names}'
            f"{more}. If one is a real option, list the `options` of its question."
        )
