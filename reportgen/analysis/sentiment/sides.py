"""Which side each response takes on a proposal. Tone plays no part: "Yes, it is awful" agrees."""

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.arrays import Floats, softmax, unit
from reportgen.language.annotator import Annotator
from reportgen.language.languages import language
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Stance

_SURE = 0.5  # the chance that a side needs
_NEIGHBOURS = 8
_ALIKE = 0.3  # cosine, once centred, from which a neighbour has a say
_SAMPLE = 2000  # responses among which neighbours are sought
_FEWEST, _TRIED, _MOSTLY = 12, 100, 0.75  # responses that can tell, and that are asked; a share


def take_sides(entries: Sequence[Entry], proposal: str, annotator: Annotator) -> dict[Key, Stance]:
    firsts = {entry.text: entry for entry in entries}
    if not firsts:
        return {}
    chances = softmax(annotator.sides([(text, proposal) for text in firsts]))
    vectors = np.array([entry.annotation.vector for entry in firsts.values()])
    against, _, towards = _with_neighbours(chances, vectors).T
    sides: dict[str, Stance] = {}
    for text, no, yes in zip(firsts, against, towards, strict=True):
        judged: Stance = "agree" if yes > _SURE else "disagree" if no > _SURE else "unclear"
        code = firsts[text].annotation.language
        # The judge knows only English, so elsewhere a side is one that was declared.
        declared = language(code).declared_side(text, proposal)
        sides[text] = declared or (judged if code == "en" else "unclear")
    return {entry.key: sides[entry.text] for entry in entries}


def draws_sides(entries: Sequence[Entry], question: str, annotator: Annotator) -> bool:
    """Whether a question that sounds like a proposal was answered as one."""
    sides = list(take_sides(entries[:_TRIED], question, annotator).values())
    return len(sides) < _FEWEST or sides.count("unclear") < _MOSTLY * len(sides)


def _with_neighbours(chances: Floats, vectors: Floats) -> Floats:
    """Those who give the same reason mostly take the same side, so they settle a doubtful one."""
    points = unit(vectors - vectors.sum(axis=0) / (len(vectors) + 10))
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
