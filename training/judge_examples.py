"""What the judge learns from: which side an answer takes, and whether it makes a given point."""

import random
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from texts import blocks, labelled, lines, real_pairs, rows

from reportgen.language.judge import MATCH, REASON, SIDE, pair_pieces
from reportgen.language.networks.downloads import DEBERTA
from reportgen.language.networks.pieces import pieces_of

PASSES = 3
# What an example allows, in the order of the judge's outputs.
AGAINST, NEITHER, FOR, NOT_FOR = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)
_MARKS = {"+": FOR, "-": AGAINST, "0": NEITHER}
_ANTONYMS = {
    " abandon ": " keep ",
    " abolish ": " keep ",
    " adopt ": " reject ",
    " ban ": " allow ",
    " end ": " have ",
    " fight ": " encourage ",
    " legalize ": " outlaw ",
    " prohibit ": " allow ",
    " subsidize ": " stop funding ",
    " banned": " allowed",
    " abandoned": " kept",
}
_FORMS = [
    *["{}"] * 4,
    "{}.",
    '"{}." Do you agree?',
    "Do you agree that {}?",
    "Do you agree or disagree: {}. Why?",
    "To what extent do you agree that {}? Please explain.",
    "Do you think {}?",
]

Pair = tuple[str, str, tuple[int, int, int]]


@dataclass(frozen=True)
class Example:
    pieces: list[int]
    outputs: slice
    allowed: tuple[int, int, int]


def passes(data: Path, embed: Callable, without: Collection[str] = ()) -> list[list[Example]]:
    """The examples of each pass. The files called `without` play no part."""
    draw, encode = random.Random(1), pieces_of(DEBERTA)
    debates = [rows(path) for path in sorted(data.glob("sides/*.csv")) if path.stem not in without]
    real = [
        (text, lead, _MARKS[mark])
        for name, text, lead, mark in real_pairs(data)
        if name not in without
    ]
    return [
        [
            Example(pair_pieces(encode, encode(text), encode(other)), outputs, allowed)
            for outputs, pairs in [
                (SIDE, _argued_sides(debates, draw)),
                (SIDE, _written_sides(draw)),
                (REASON, _argued_points(debates, embed, draw)),
                (MATCH, _written_points(embed, draw)),
                (MATCH, real),
            ]
            for text, other, allowed in pairs
        ]
        for _ in range(PASSES)
    ]


def loss(outputs: torch.Tensor, batch: list[Example]) -> torch.Tensor:
    scores = torch.stack([row[example.outputs] for row, example in zip(outputs[:, 0], batch)])  # noqa: B905
    allowed = torch.tensor([example.allowed for example in batch])
    chances = scores.log_softmax(dim=1)
    return -(chances + allowed.log()).logsumexp(dim=1).sum() / 24


def _argued_sides(debates: list[list[dict]], draw: random.Random) -> Iterator[Pair]:
    for debate in debates:
        statement = debate[0]["question"]
        for row in draw.sample(debate, 150):
            turned = draw.random() < 0.35
            side = FOR if (row["side"] == "agree") != turned else AGAINST
            yield row["text"], _asked(_turned(statement, draw) if turned else statement, draw), side
        others = [other for other in debates if other is not debate]
        for other in draw.choices(others, k=25):
            yield draw.choice(other)["text"], _asked(statement, draw), NEITHER
        # The same verb with another object: legalising one thing is no view on legalising another.
        verb = re.match(r"We should \w+ ", statement)
        objects = [re.match(r"We should \w+ (.+)", other[0]["question"]) for other in others]
        for row in draw.sample(debate, 30) if verb else ():
            swapped = verb[0] + draw.choice([found[1] for found in objects if found])
            yield row["text"], _asked(swapped, draw), NEITHER


def _turned(statement: str, draw: random.Random) -> str:
    """The opposite statement."""
    options = [statement.replace("should", "should not")]
    options += [statement.replace(*pair) for pair in _ANTONYMS.items() if pair[0] in statement] * 2
    return draw.choice(options)


def _asked(statement: str, draw: random.Random) -> str:
    if (parts := re.fullmatch(r"(.+?) should (.+)", statement)) and draw.random() < 0.2:
        return f"Should {parts[1].lower()} {parts[2]}?"
    form = draw.choice(_FORMS)
    return form.format(statement[0].lower() + statement[1:] if " {}?" in form else statement)


def _written_sides(draw: random.Random) -> Iterator[Pair]:
    proposals = list(blocks("sides_*.txt"))
    empty = [text for label, text in labelled("tone.txt") if label == "empty"]
    undecided = lines("undecided.txt")
    for block in proposals:
        forms = [text for mark, text in block if mark == "?"]
        for mark, text in block[len(forms) :]:
            yield text, draw.choice(forms), _MARKS[mark]
        for text in draw.choice(empty), draw.choice(undecided):
            yield text, draw.choice(forms), NEITHER
        for other in draw.sample([p for p in proposals if p is not block], 2):
            long = [text for mark, text in other if mark != "?" and len(text) > 70]
            for text in draw.sample(long, min(1, len(long))):
                yield text, draw.choice(forms), NEITHER


def _argued_points(
    debates: list[list[dict]], embed: Callable, draw: random.Random
) -> Iterator[Pair]:
    """Arguments against the experts' key points, and against short arguments that make one."""
    for debate in debates:
        points = [set(filter(None, row["points"].split(" | "))) for row in debate]
        sides = {
            point: row["side"] for row, its in zip(debate, points, strict=True) for point in its
        }
        leads = [(point, point) for point in sorted(sides)] + [
            (row["text"], min(its))
            for row, its in zip(debate, points, strict=True)
            if len(its) == 1 and len(row["text"].split()) <= 18
        ]
        likeness = embed([row["text"] for row in debate]) @ embed([text for text, _ in leads]).T
        for row, its, cosines in zip(debate, points, likeness, strict=True):
            if draw.random() < 0.3:
                continue
            near = [leads[n] for n in np.argsort(-cosines) if leads[n][0] != row["text"]]
            made = [text for text, point in near if point in its]
            others = [(text, point) for text, point in near if point not in its][:30]
            if made:
                yield row["text"], draw.choice(made[: len(made) // 2 + 1]), FOR
            elif draw.random() < 0.5:  # with no point of its own, it is sure only of the experts'
                others = [(point, point) for point in sorted(sides)]
            else:
                continue
            text, point = draw.choice(others)
            yield row["text"], text, NEITHER if sides[point] == row["side"] else NOT_FOR


def _written_points(embed: Callable, draw: random.Random) -> Iterator[Pair]:
    questions = []
    for block in blocks("key_points_*.txt"):
        points: list[dict[str, list[str]]] = []
        for mark, text in block[1:]:
            if mark == "#":
                points.append({"=": [text], "-": [], "~": [], "!": []})
            else:
                points[-1][mark].append(text)
        questions.append(points)
    every = [(point, text) for points in questions for point in points for text in point["="]]
    vectors = embed([text for _, text in every])
    for points in questions:
        for point in points:
            same = point["="]
            for marks, allowed in ("=-", FOR), ("~", NEITHER), ("!", AGAINST):
                for text in (text for mark in marks for text in point[mark]):
                    lead = draw.choice([lead for lead in same if lead != text] or same)
                    yield _retyped(text, draw), _retyped(lead, draw), allowed
            for text in point["!"]:
                yield draw.choice(same), text, AGAINST
            # What says more, or something else, is not said by one who makes only this point.
            yield draw.choice(same), draw.choice(point["-"]), NEITHER
            for text in draw.sample(point["~"], min(1, len(point["~"]))):
                yield draw.choice(same + point["-"]), text, NEITHER
            rest = [t for other in points if other is not point for t in other["="] + other["-"]]
            for n in draw.sample(list(np.argsort(embed(rest) @ embed(same[:1])[0])[-6:]), 2):
                yield rest[n], draw.choice(same), NEITHER
            # The nearest point of another question, if it is not so near as to be the same.
            cosines = vectors @ embed(same[:1])[0]
            far = [
                n for n in np.argsort(-cosines) if cosines[n] < 0.45 and every[n][0] is not point
            ]
            yield every[draw.choice(far[:8])][1], draw.choice(same), NEITHER


def _retyped(text: str, draw: random.Random) -> str:
    style = draw.choices([str, str.lower, str.capitalize, "{}.".format], [6, 2, 1, 1])[0]
    return style(text)
