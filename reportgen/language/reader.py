"""One pass of a network over a text: its tags, names, wishes and tone."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from reportgen.language import reader_outputs as out
from reportgen.language.en.forms.non_answers import is_non_answer
from reportgen.language.en.grammar import describe
from reportgen.language.en.points import split_points
from reportgen.language.en.remarks import split_remarks
from reportgen.language.en.tokens import split_tokens
from reportgen.language.networks.network import Network
from reportgen.language.networks.weights import LONGEST
from reportgen.records.entries import (
    Annotation,
    Impression,
    Mention,
    Span,
    Token,
    Vectors,
    token_places,
)

# A reading is bytes: a row of _FIELDS for the text as a whole, then one for each token. Chances
# are out of 255.
_FIELDS = 5
_TAG, _NAME, _PERSON, _WISH, _EMPTY = range(_FIELDS)
_LIKELY = 128
_CLEAR = 0.8  # the chance at which one part of a long text counts as praise, or as criticism


def read_texts(network: Network, texts: Sequence[str]) -> list[bytes]:
    encode, runs, layouts = network.pieces, [], []
    for text in texts:
        pieces, places = encode.aligned(text)
        windows = list(_windows(text, len(pieces), places))
        runs += [[encode.opening, *pieces[start:end], encode.closing] for start, end in windows]
        layouts.append((len(windows), places))
    found = iter(network.run(runs, _summarise))
    readings = []
    for count, places in layouts:
        parts = list(islice(found, count))
        tokens = np.concatenate([rows[1:-1] for rows, _ in parts])[places]
        readings.append(_whole(parts) + tokens.tobytes())
    return readings


def annotation(
    text: str, reading: bytes, vector: Vectors, stops: frozenset[str], shared: dict[Token, Token]
) -> Annotation:
    """`stops` are further stop words. Tokens that are already in `shared` are not made twice."""
    tokens = []
    for (start, word), number in zip(split_tokens(text), _column(reading, _TAG), strict=True):
        tag = out.TAGS[number]
        lemma, pos, stop = describe(word, tag)
        stop = stop or (bool(stops) and (lemma in stops or word.lower() in stops))
        token = Token(word, start, lemma, pos, tag, stop)
        tokens.append(shared.setdefault(token, token))
    mentions = tuple(
        Mention(*span, out.NAMED[kind]) for kind, span in _runs(tokens, _column(reading, _NAME))
    )
    wishes = _runs(tokens, _wished(tokens, _column(reading, _WISH)))
    points = split_points(text)
    sensed = set(_empty_points(tokens, points, _column(reading, _EMPTY)))
    empty = {p for p in points if p in sensed or is_non_answer(text[slice(*p)])}
    return Annotation(
        tuple(tokens),
        points,
        mentions,
        vector,
        impression(reading),
        tuple(span for _, span in wishes),
        tuple(sorted(empty)),
        tuple(map(tuple, split_remarks(tokens, (p for p in points if p not in empty)))),
    )


def impression(reading: bytes) -> Impression:
    negative, positive, mixed, asks, _ = reading[:_FIELDS]
    return Impression(negative / 255, positive / 255, mixed >= _LIKELY, out.ASKS[asks])


def person_chances(reading: bytes) -> bytes:
    """For each token, the chance out of 255 that it is part of a person's name."""
    return _column(reading, _PERSON)


def _column(reading: bytes, field: int) -> bytes:
    return reading[_FIELDS + field :: _FIELDS]


def _windows(text: str, length: int, places: Sequence[int]) -> Iterator[Span]:
    """Runs of pieces that the network can take, cut between points where that can be done."""
    start, room = 0, LONGEST - 2
    if length > room:
        starts = [at for at, _ in split_tokens(text)]
        lasts = np.searchsorted(starts, [end for _, end in split_points(text)]) - 1
        ends = np.array(places)[lasts] + 1
        while length - start > room:
            end = int(ends[np.searchsorted(ends, start + room, "right") - 1])
            end = end if start + room // 4 < end <= start + room else start + room
            yield start, end
            start = end
    yield start, length


def _summarise(scores: Vectors) -> list[tuple[NDArray[np.uint8], Vectors]]:
    """For each run of a batch: the fields of its pieces, and its chances as a whole."""
    names = _chances(scores[..., out.NAME])
    fields = [
        scores[..., out.TAG].argmax(axis=2),
        names.argmax(axis=2),
        255 * names[..., out.NAMED.index("person")],
        255 * _chances(scores[..., out.WISH])[..., 1],
        255 * _chances(scores[..., out.EMPTY])[..., 1],
    ]
    whole = np.hstack([_chances(scores[:, 0, part]) for part in (out.TONE, out.MIXED, out.ASK)])
    return list(zip(np.stack(fields, axis=2).round().astype(np.uint8), whole, strict=True))


def _whole(parts: Sequence[tuple[NDArray[np.uint8], Vectors]]) -> bytes:
    chances = np.array([whole for _, whole in parts])
    sizes = [len(rows) for rows, _ in parts]
    negative, _, positive, _, mixed, *asks = (sizes @ chances.astype(float) / sum(sizes)).tolist()
    if min(chances[:, 0].max(), chances[:, 2].max()) > _CLEAR:
        mixed = 1
    return bytes([*(round(255 * x) for x in (negative, positive, mixed)), asks.index(max(asks)), 0])


def _chances(scores: Vectors) -> Vectors:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _runs(tokens: Sequence[Token], labels: Sequence[int]) -> Iterator[tuple[int, Span]]:
    """Each run of tokens with one label other than zero."""
    place = 0
    for label, run in groupby(labels) if any(labels) else ():
        first, place = place, place + len(list(run))
        if label:
            yield label, (tokens[first].start, tokens[place - 1].end)


def _wished(tokens: Sequence[Token], chances: bytes) -> list[bool]:
    """A mark is part of a wish only between two words that are."""
    words = [c >= _LIKELY and t.pos != "PUNCT" for t, c in zip(tokens, chances, strict=True)]
    return [
        word or (token.text not in ".!?" and token.pos == "PUNCT" and before and after)
        for token, before, word, after in zip(
            tokens, [False, *words], words, [*words[1:], False], strict=False
        )
    ]


def _empty_points(
    tokens: Sequence[Token], points: Sequence[Span], chances: bytes
) -> Iterator[Span]:
    if max(chances, default=0) >= _LIKELY:
        for start, end in points:
            inside = [chances[place] for place in token_places(tokens, start, end)]
            if sum(inside) >= _LIKELY * len(inside):
                yield start, end
