"""What the reader learns from: tags, names, wishes, empty remarks, tone and kinds of question."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from texts import blocks, labelled, lines, rows
from torch.nn import functional

from reportgen.language import reader_outputs as out
from reportgen.language.en.private_words import MASKS
from reportgen.language.en.tokens import split_tokens
from reportgen.language.networks.downloads import DEBERTA
from reportgen.language.networks.pieces import pieces_of
from reportgen.language.networks.weights import LONGEST

PASSES = 3
_SLOTS = {"place": "place", "org": "organisation", "product": "thing", "mask": ""}
_WEIGHTS = {"TAG": 0.7, "NAME": 2, "WISH": 0.4, "EMPTY": 0.4, "TONE": 1, "MIXED": 0.4, "ASK": 1}
_UNKNOWN = -100  # a label that the loss skips


@dataclass(frozen=True)
class Text:
    """A text with what is known of it. Labels of parts are (start, end, label)."""

    text: str
    whole: dict[str, int] = field(default_factory=dict)
    parts: dict[str, list[tuple[int, int, int]]] = field(default_factory=dict)
    written: bool = True  # so it has no person in it but those in `parts`


@dataclass(frozen=True)
class Example:
    pieces: list[int]
    labels: dict[str, list[tuple[int, int]]]  # output -> (piece, label)


def passes(data: Path, teach: Callable, without: str = "") -> list[list[Example]]:
    """The examples of each pass. The tone file called `without` plays no part."""
    draw = random.Random(1)
    public = [
        Text(row["text"], {"TONE": out.TONES.index(row["label"])}, written=False)
        for path in sorted(data.glob("sentiment/*.csv"))
        if path.stem != without
        for row in rows(path)
    ]
    plain = [
        Text(text)
        for block in (*blocks("key_points_*.txt"), *blocks("sides_[1-4].txt"))
        for _, text in block
    ]
    plain += [
        Text(row["text"], written=False)
        for pattern in ("topics/argkp*.csv", "topics/*[gc]_small.csv")
        for path in sorted(data.glob(pattern))
        for row in rows(path)
    ]
    questions = [Text(t, {"ASK": out.ASKS.index(kind)}) for kind, t in labelled("questions.txt")]
    questions += [
        Text(draw.choice([text for mark, text in block if mark == "?"]), {"ASK": 1})
        for block in blocks("sides_[1-4].txt")
    ]
    answers = [_answer(label, text) for label, text in labelled("tone.txt")]
    nameless = [Text(text) for text in lines("no_names.txt") + lines("no_names_2.txt")]
    made = [
        [*answers, *questions, *nameless, *plain, *_joined(answers, draw), *_filled(draw)]
        for _ in range(PASSES)
    ]
    taught = teach(text.text for texts in (public, *made) for text in texts)
    return [
        [
            _example(text, taught[text.text], draw)
            for text in (*texts, *draw.sample(public, len(public) * 2 // PASSES))
        ]
        for texts in made
    ]


def loss(outputs: torch.Tensor, batch: list[Example]) -> torch.Tensor:
    """Each example counts alike for an output, however many of its pieces have a label."""
    total = outputs.sum() * 0
    for name, weight in _WEIGHTS.items():
        found = [
            (row, piece, label, len(labels) ** -(0.5 if name == "NAME" else 1))
            for row, example in enumerate(batch)
            for labels in [example.labels.get(name, ())]
            for piece, label in labels
        ]
        if found:
            texts, pieces, labels, shares = map(torch.tensor, zip(*found, strict=True))
            scores = outputs[texts, pieces, getattr(out, name)]
            costs = functional.cross_entropy(scores, labels, reduction="none")
            total = total + weight * (costs * shares).sum() / 32
    return total


def _answer(label: str, text: str) -> Text:
    first, bar, _ = text.partition(" | ")
    text = text.replace(" | ", " ")
    tone = {"complaint+wish": "negative", "praise+wish": "positive"}.get(label, label)
    whole = {"TONE": out.TONES.index(tone) if tone in out.TONES else 1, "MIXED": label == "mixed"}
    cut = len(first) if bar else 0 if label == "wish" else len(text)
    parts = {
        "WISH": [(0, cut, 0), (cut, len(text), 1)],
        "EMPTY": [(0, len(text), label == "empty")],
    }
    return Text(text, whole, parts)


def _joined(answers: list[Text], draw: random.Random) -> Iterator[Text]:
    """Answers of two or three sentences, whose labels follow from those of their parts."""
    for _ in range(len(answers) // 3):
        text, tones, parts = "", set(), defaultdict(list)
        for answer in draw.sample(answers, draw.choice([2, 2, 3])):
            for name, spans in answer.parts.items():
                parts[name] += [(a + len(text), b + len(text), label) for a, b, label in spans]
            text += answer.text + (" " if answer.text[-1] in ".!?" else draw.choice([". ", ", "]))
            tones |= {0, 2} if answer.whole["MIXED"] else {answer.whole["TONE"]} - {1}
        tone = min(tones) if len(tones) == 1 else 1
        yield Text(text.rstrip(" ,"), {"TONE": tone, "MIXED": len(tones) == 2}, dict(parts))


def _filled(draw: random.Random) -> Iterator[Text]:
    """The frames, with invented people and real places and products in their slots."""
    fillers = defaultdict(list, mask=[*MASKS, *["[name]"] * 9])
    for kind, values in labelled("name_fillers.txt"):
        fillers[kind] += values.split(", ")
    for frame in lines("name_frames.txt") * 4:
        text, named = "", []
        for place, piece in enumerate(re.split(r"\{(\w+)\}", frame)):
            if place % 2:
                piece = "mask" if piece not in _SLOTS and draw.random() < 0.04 else piece
                kinds = ("first", "last") if piece == "full" else (piece,)
                label = out.NAMED.index(_SLOTS.get(piece, "person"))
                piece = " ".join(draw.choice(fillers[kind]) for kind in kinds)
                named.append((len(text), len(text) + len(piece), label))
            text += piece
        yield Text(text, parts={"NAME": named})


def _example(given: Text, taught: list[list[str]], draw: random.Random) -> Example:
    tokens = split_tokens(given.text)
    each = {
        "TAG": [_tag(tag, word) for (tag, _), (_, word) in zip(taught, tokens, strict=True)],
        "NAME": [
            out.NAMED.index("thing" if given.written and kind == "person" else kind)
            for _, kind in taught
        ],
    }
    for name, spans in given.parts.items():
        labels = each.setdefault(name, [_UNKNOWN] * len(tokens))
        for start, end, label in spans:
            for place in (n for n, (at, _) in enumerate(tokens) if start <= at < end):
                labels[place] = int(label)
    encode = pieces_of(DEBERTA)
    pieces, places = encode.aligned(_retyped(given, len(tokens), draw).text)
    labels = {
        name: list(_within(zip(places, labels, strict=True))) for name, labels in each.items()
    } | {name: [(0, int(label))] for name, label in given.whole.items()}
    return Example([encode.opening, *pieces[: LONGEST - 2], encode.closing], labels)


def _tag(tag: str, word: str) -> int:
    if not any(map(str.isalnum, word)) and tag not in ("CC", "POS"):
        tag = "."
    return out.TAGS.index(tag) if tag in out.TAGS and word not in MASKS else 0


def _retyped(given: Text, tokens: int, draw: random.Random) -> Text:
    """Now and then with a slip or in other capitals, as people type."""
    style = draw.choices(
        [str, str.lower, str.upper, _titled], [78, 40 if "NAME" in given.parts else 16, 3, 3]
    )[0]
    text = style(_mistyped(given.text, draw) if draw.random() < 0.1 else given.text)
    hopeless = "NAME" in given.parts and tokens < 3  # "will", with nothing round it
    return given if hopeless or len(split_tokens(text)) != tokens else replace(given, text=text)


def _mistyped(text: str, draw: random.Random) -> str:
    """With a letter dropped or two swapped, so that an odd spelling alone does not make a name."""
    if not (places := [found.start() for found in re.finditer("(?<=[A-Za-z])(?=[a-z]{4})", text)]):
        return text
    at = draw.choice(places)
    return text[:at] + draw.choice([text[at + 1], text[at + 1] + text[at]]) + text[at + 2 :]


def _titled(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split())


def _within(labels: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    return ((at + 1, label) for at, label in labels if at < LONGEST - 2 and label != _UNKNOWN)
