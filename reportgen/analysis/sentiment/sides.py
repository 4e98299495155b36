"""Which side each response takes on a proposal, and which side each of its remarks argues."""

from collections.abc import Collection, Iterable, Mapping, Sequence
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

LEAST_CHANCE = 0.5  # of the likelier side, for a response to be given it

# A remark's leaning is its chance of being for, less its chance of being against.
LEAST_LEANING = 0.25  # for a remark to have a side
MIXED_LEANING = 0.35  # that a response needs in each direction, to argue both ways
CONTRASTED_LEANING = 0.08  # and that it needs if it sets its remarks against each other with "but"
TONE_WEIGHT = 0.2  # what praise adds to a leaning and criticism takes: reasons are gains or harms
AUTHOR_WEIGHT = 0.25  # what its author's side adds to a remark's leaning
_REMARKS_PER_STRAY = 5  # in a long response, one remark in this many leans the other way by chance

# Texts that give the same reason mostly take the same side, so each has a say in the others'.
_NEIGHBOURS = 8
_NEIGHBOUR_COSINE = 0.3  # from which a neighbour has a say
_NEIGHBOURS_WEIGHT = 3  # of all a remark's neighbours together, beside 1 for the remark
_SAMPLE = 2000  # texts among which neighbours are sought

# A question is no proposal, however it is worded, if most of its responses take no side.
_RESPONSES_TRIED = 100
_FEWEST_TRIED = 12  # among fewer, one response with a side is enough
_MOST_UNCLEAR = 0.7  # a share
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
            if max(yes, no) > LEAST_CHANCE:
                judged[text] = "agree" if yes > no else "disagree"
    return {
        entry.key: language(entry.annotation.language).declared_side(entry.text, proposal)
        or judged.get(entry.text, "unclear")
        for entry in entries
    }


def reasons_of(
    entries: Sequence[Entry],
    stances: Mapping[Key, Stance],
    proposal: str,
    annotator: Annotator,
    settled: Collection[Key] = (),
) -> dict[Key, Reasons]:
    """Each remark's side is from its own words, from remarks like it, and from its author's side.

    One that leans against its author has a side only if the response clearly argues both ways.
    Where a person has `settled` a response's side, that is the side of all its remarks.
    """
    found = {
        entry.key: Reasons((_NUMBERS[stances[entry.key]],) * len(entry.annotation.remarks), False)
        for entry in entries
    }
    english = [e for e in entries if e.annotation.remarks and e.annotation.language == ENGLISH]
    if all(len(entry.annotation.remarks) == 1 for entry in english):
        return found
    # A response of one remark has been judged whole already.
    texts = [
        entry.quote(remark) if len(entry.annotation.remarks) > 1 else entry.text
        for entry in english
        for remark in entry.annotation.remarks
    ]
    chances = softmax(annotator.sides([(text, proposal) for text in texts]))
    vectors = np.concatenate([entry.annotation.vectors for entry in english], dtype=np.float32)
    tones = [its.positive - its.negative for its in annotator.impressions(texts)]
    alone = chances[:, 2] - chances[:, 0] + TONE_WEIGHT * np.array(tones)
    together = _with_neighbours(alone[:, None], vectors, _NEIGHBOURS_WEIGHT)[:, 0]
    ends = np.cumsum([len(entry.annotation.remarks) for entry in english])
    for entry, leanings in zip(english, np.split(together, ends[:-1]), strict=True):
        if len(leanings) > 1 and entry.key not in settled:
            found[entry.key] = _reasons(leanings, _NUMBERS[stances[entry.key]], _contrasts(entry))
    return found


def _reasons(leanings: Floats, stance: int, contrasts: bool) -> Reasons:
    """`stance` is the response's side, and `contrasts` says that it has a word such as "but"."""
    ranked, strays = np.sort(leanings), len(leanings) // _REMARKS_PER_STRAY
    most_against, most_for = -ranked[strays], ranked[-1 - strays]
    needed = CONTRASTED_LEANING if contrasts and not strays else MIXED_LEANING
    mixed = bool(min(most_against, most_for) > needed)
    if not (mixed or contrasts):
        leanings = leanings + AUTHOR_WEIGHT * stance
    has_side = np.abs(leanings) > (CONTRASTED_LEANING if mixed else LEAST_LEANING)
    sides = np.where(has_side, np.sign(leanings), NO_SIDE).astype(int)
    if not mixed:
        sides[sides == -stance] = NO_SIDE
    return Reasons(tuple(sides.tolist()), mixed)


def is_answered_as_proposal(entries: Sequence[Entry], question: str, annotator: Annotator) -> bool:
    """Whether a question that sounds like a proposal was answered as one."""
    sides = list(take_sides(entries[:_RESPONSES_TRIED], question, annotator).values())
    unclear = sides.count("unclear")
    return unclear < (_MOST_UNCLEAR * len(sides) if len(sides) >= _FEWEST_TRIED else len(sides))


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


def _contrasts(entry: Entry) -> bool:
    rules = language(entry.annotation.language)
    lemmas = {token.lemma for token in entry.annotation.tokens}
    return not lemmas.isdisjoint(rules.contrasts | rules.concessions)


def _with_neighbours(chances: Floats, vectors: Floats, weight: float = 1) -> Floats:
    """Each row of `chances`, averaged with those of its neighbours, who weigh `weight` in all."""
    points = unit(vectors - vectors.sum(axis=0) / (len(vectors) + 10))
    points[~vectors.any(axis=1)] = 0  # a response with no remark is like no other
    known, blended = min(len(points), _SAMPLE), []
    for start in range(0, len(points), _SAMPLE):
        rows = np.arange(start, min(start + _SAMPLE, len(points)))
        cosines = points[rows] @ points[:known].T
        cosines[rows[:, None] == np.arange(known)] = -1
        nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :_NEIGHBOURS]
        say = (
            (np.take_along_axis(cosines, nearest, axis=1) > _NEIGHBOUR_COSINE)
            * weight
            / _NEIGHBOURS
        )
        heard = np.einsum("ij,ijk->ik", say, chances[nearest])
        blended.append((chances[rows] + heard) / (1 + say.sum(axis=1, keepdims=True)))
    return np.concatenate(blended)
