"""What the judge learns from: which side an answer takes, and whether it counts under a point."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from coded_examples import HELD_OUT, CodedQuestion, debates, labelled_workshops, written_surveys
from texts import blocks, labelled, lines, rows

from reportgen.language.judge import MATCH, SIDE, pair_pieces
from reportgen.language.networks.downloads import DEBERTA
from reportgen.language.networks.pieces import pieces_of

PASSES = 2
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


def passes(data: Path, embed: Callable) -> list[list[Example]]:
    """The examples of each pass."""
    draw, encode = random.Random(1), pieces_of(DEBERTA)
    argued = [rows(path) for path in sorted(data.glob("sides/*.csv")) if path.stem not in HELD_OUT]
    written = [question for question in written_surveys() if question.is_english]
    real = [question for question in labelled_workshops(data, apart=True) if question.is_english]
    return [
        [
            Example(pair_pieces(encode, encode(text), encode(other)), outputs, allowed)
            for outputs, pairs in [
                (SIDE, _argued_sides(argued, draw)),
                (SIDE, _written_sides(draw)),
                (SIDE, _reasons(written, draw)),
                (MATCH, _coded_points(written, embed, draw, share=0.35)),
                (MATCH, _coded_points(real, embed, draw, share=1)),
                (MATCH, _coded_points(list(debates(data)), embed, draw, share=0.15)),
                (MATCH, _near_misses(draw)),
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
        opposites = [text for mark, text in block if mark == "!"]
        for mark, text in block:
            if mark in _MARKS and opposites and draw.random() < 0.35:
                yield text, _asked(opposites[0].rstrip("."), draw), _MARKS[mark][::-1]
            elif mark in _MARKS:
                yield text, draw.choice(forms), _MARKS[mark]
        for text in draw.choice(empty), draw.choice(undecided):
            yield text, draw.choice(forms), NEITHER
        for other in draw.sample([p for p in proposals if p is not block], 1):
            long = [text for mark, text in other if mark in _MARKS and len(text) > 70]
            for text in draw.sample(long, min(1, len(long))):
                yield text, draw.choice(forms), NEITHER


def _reasons(questions: list[CodedQuestion], draw: random.Random) -> Iterator[Pair]:
    """Single remarks, each on the side of its key point."""
    for question in questions:
        for remark in question.remarks:
            for side in (question.side_of[p] for p in remark.points if p in question.side_of):
                yield (
                    _retyped(remark.text, draw),
                    question.text,
                    FOR if side == "agree" else AGAINST,
                )


def _coded_points(
    questions: list[CodedQuestion], embed: Callable, draw: random.Random, share: float
) -> Iterator[Pair]:
    """A `share` of the remarks, each against a wording of its own point and of a nearby one."""
    for question in questions:
        wordings = [(point, {point}) for point in question.topic_of]
        wordings += [(r.text, r.points) for r in question.remarks if r.is_headline] * 2
        if not wordings:
            continue
        cosines = embed([r.text for r in question.remarks]) @ embed([t for t, _ in wordings]).T
        for remark, its_cosines in zip(question.remarks, cosines, strict=True):
            if draw.random() > share:
                continue
            nearest = [wordings[n] for n in np.argsort(-its_cosines, kind="stable")]
            own = [t for t, points in nearest if points & remark.points and t != remark.text]
            others = [t for t, points in nearest if not points & remark.points]
            text = _retyped(remark.text, draw)
            if own:
                yield text, _retyped(draw.choice(own), draw), FOR
            if others:  # some are opposites, but the coding does not say which
                yield text, _retyped(draw.choice(others[:4]), draw), NOT_FOR
            # Whoever makes the general point has not told somebody else's anecdote.
            if own and remark.is_headline is False and len(text) > 45 and draw.random() < 0.2:
                yield draw.choice(own), text, NEITHER


def _near_misses(draw: random.Random) -> Iterator[Pair]:
    """Remarks that restate a point (=), give an instance (-), miss it (~) or deny it (!)."""
    points: list[dict[str, list[str]]] = []
    for block in blocks("key_points_*.txt"):
        for mark, text in block[1:]:
            if mark == "#":
                points.append({"=": [text], "-": [], "~": [], "!": []})
            else:
                points[-1][mark].append(text)
    for point in points:
        for mark, allowed in ("=", FOR), ("-", FOR), ("~", NEITHER), ("!", AGAINST):
            for text in draw.sample(point[mark], min(2 if mark in "~!" else 1, len(point[mark]))):
                wording = draw.choice([other for other in point["="] if other != text] or [text])
                yield _retyped(text, draw), _retyped(wording, draw), allowed
        for text in point["!"][:1]:
            yield draw.choice(point["="]), text, AGAINST


def _retyped(text: str, draw: random.Random) -> str:
    style = draw.choices([str, str.lower, str.capitalize, "{}.".format], [6, 2, 1, 1])[0]
    return style(text)
