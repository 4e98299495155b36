"""Which side each response takes on a proposal, and which side each of its remarks argues.

Tone plays no part: "Yes, it is awful" agrees.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, softmax, unit
from reportgen.analysis.coding.remarks import AGAINST, FOR, NO_SIDE
from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH
from reportgen.language.languages import language
from reportgen.records.entries import Entry, Key, Vote
from reportgen.records.findings import Stance
from reportgen.records.workshop import Question

SURE = 0.45  # the chance that a side needs
ARGUES = 0.75  # the chance that a remark needs, to be a reason against its author's other remarks
_NEIGHBOURS = 8
_ALIKE = 0.3  # cosine, once centred, from which a neighbour has a say
_SAMPLE = 2000  # responses among which neighbours are sought
_FEWEST = 12  # responses that can show a question to be no proposal
_TRIED = 100  # responses that are asked for that
_MOSTLY = 0.7  # the share of them with no side that shows it
_NUMBERS: dict[Stance, int] = {"agree": FOR, "disagree": AGAINST, "unclear": NO_SIDE}


class Reasons(NamedTuple):
    sides: tuple[int, ...]  # of each of a response's remarks
    mixed: bool  # it argues both ways


def take_sides(entries: Sequence[Entry], proposal: str, annotator: Annotator) -> dict[Key, Stance]:
    """The judge knows only English, so elsewhere a side is one that was declared."""
    english = {entry.text: entry for entry in entries if entry.annotation.language == ENGLISH}
    judged: dict[str, Stance] = {}
    if english:
        chances = softmax(annotator.sides([(text, proposal) for text in english]))
        vectors = np.array([entry.annotation.vector for entry in english.values()])
        for text, (no, _, yes) in zip(english, _with_neighbours(chances, vectors), strict=True):
            if max(yes, no) > SURE:
                judged[text] = "agree" if yes > no else "disagree"
    return {
        entry.key: language(entry.annotation.language).declared_side(entry.text, proposal)
        or judged.get(entry.text, "unclear")
        for entry in entries
    }


def reasons_of(
    entries: Sequence[Entry], stances: Mapping[Key, Stance], proposal: str, annotator: Annotator
) -> dict[Key, Reasons]:
    """A remark is on its author's side, unless the response clearly argues both ways."""
    found = {
        entry.key: Reasons((_NUMBERS[stances[entry.key]],) * len(entry.annotation.remarks), False)
        for entry in entries
    }
    several = [
        entry
        for entry in entries
        if len(entry.annotation.remarks) > 1 and entry.annotation.language == ENGLISH
    ]
    pairs = [(entry.quote(its), proposal) for entry in several for its in entry.annotation.remarks]
    chances, start = softmax(annotator.sides(pairs)), 0
    for entry in several:
        its = chances[start : (start := start + len(entry.annotation.remarks))]
        no, yes = its[:, 0], its[:, 2]
        if min(no.max(), yes.max()) > ARGUES:
            sides = np.where(np.maximum(no, yes) > SURE, np.where(yes > no, FOR, AGAINST), NO_SIDE)
            found[entry.key] = Reasons(tuple(sides.tolist()), True)
    return found


def draws_sides(entries: Sequence[Entry], question: str, annotator: Annotator) -> bool:
    """Whether a question that sounds like a proposal was answered as one."""
    sides = list(take_sides(entries[:_TRIED], question, annotator).values())
    unclear = sides.count("unclear")
    return unclear < (_MOSTLY * len(sides) if len(sides) >= _FEWEST else len(sides))


def voted_sides(closed: Question, votes: Iterable[Vote], code: str) -> dict[str, Stance]:
    """By person, the side that they chose in a closed question that is in the language `code`."""
    rules = language(code)
    stances = {option: rules.declared_side(option, "") for option in closed.options}
    if len(closed.sides) == len(closed.options):
        by_number = {number: stance for stance, number in _NUMBERS.items()}
        stances = {o: by_number[side] for o, side in zip(closed.options, closed.sides, strict=True)}
    if not {"agree", "disagree"} & set(stances.values()):
        return {}
    return {
        vote.person: stances.get(vote.options[0]) or "unclear"
        for vote in votes
        if vote.question == closed.id and len(vote.options) == 1
    }


def _with_neighbours(chances: Floats, vectors: Floats) -> Floats:
    """Those who give the same reason mostly take the same side, so they settle a doubtful one."""
    points = unit(vectors - vectors.sum(axis=0) / (len(vectors) + 10))
    points[~vectors.any(axis=1)] = 0  # a response with no remark is like no other
    known, blended = min(len(points), _SAMPLE), []
    for start in range(0, len(points), _SAMPLE):
        rows = np.arange(start, min(start + _SAMPLE, len(points)))
        cosines = points[rows] @ points[:known].T
        cosines[rows[:, None] == np.arange(known)] = -1
        nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :_NEIGHBOURS]
        say = (np.take_along_axis(cosines, nearest, axis=1) > _ALIKE) / _NEIGHBOURS
        heard = np.einsum("ij,ijk->ik", say, chances[nearest])
        blended.append((chances[rows] + heard) / (1 + say.sum(axis=1, keepdims=True)))
    return np.concatenate(blended)
