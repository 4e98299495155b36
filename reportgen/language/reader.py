"""One pass of a network over a text: its tags, names, wishes, refusals and tone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reportgen.language import reader_outputs as out
from reportgen.language.forms.non_answers import is_non_answer
from reportgen.language.languages import Language, language
from reportgen.language.networks.network import Network
from reportgen.language.networks.weights import LONGEST, WIDTH
from reportgen.language.remarks import split_remarks
from reportgen.language.tokens import Word, split_points, split_tokens, stop_words
from reportgen.records.entries import Annotation, Impression, Mention, Span, Token, Vectors

# A reading is kept as bytes: _HEAD of them for the whole text, then a _ROW for each token. Chances
# are out of 255.
_HEAD = 4
_HEARD = ("tag", "named", "person", "wish", "empty", "refusal")  # what the network gives
_ROW = np.dtype(
    [
        ("start", "<u4"),
        ("length", "u1"),
        ("listed", "?"),  # among spaCy's stop words
        ("point", "<u4"),  # the number of its point, from 1; 0 for a bullet's mark
        *((name, "u1") for name in _HEARD),
    ]
)
_LIKELY = 128
_CLEAR = 0.8  # the chance at which one part of a long text counts as praise, or as criticism
_REFUSING_RUN = 4  # tokens: a refusal may be a short clause of a long sentence
_AROUND = 15  # tokens that are quoted on each side of a refusal
_WISH_GAP = 3  # tokens: a longer gap with a verb in it parts two wishes
_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "ADV", "INTJ", "X"])


class Reading(NamedTuple):
    """What the reader made of a text."""

    text: str
    language: str
    data: bytes

    def column(self, name: str) -> list[int]:
        """A field of _ROW, for each token."""
        values: list[int] = np.frombuffer(self.data, _ROW, offset=_HEAD)[name].tolist()
        return values

    @property
    def words(self) -> list[Word]:
        return list(map(Word, self.column("start"), self.spellings))

    @property
    def spellings(self) -> list[str]:
        """Each token as it was typed."""
        spans = zip(self.column("start"), self.column("length"), strict=True)
        return [self.text[start : start + length] for start, length in spans]

    @property
    def points(self) -> list[range]:
        """The places of the tokens of each sentence and bullet."""
        return [places for _, places in _runs(self.column("point"))]

    @property
    def impression(self) -> Impression:
        negative, positive, mixed, asks = self.data[:_HEAD]
        return Impression(negative / 255, positive / 255, mixed >= _LIKELY, out.ASKS[asks])

    @property
    def refusal(self) -> float:
        """The chance that it asks not to be published."""
        chances = self.column("refusal")
        if max(chances, default=0) < 8:  # as for nearly every text
            return 0.0
        return max(
            fmean(chances[start : min(start + _REFUSING_RUN, point.stop)]) / 255
            for point in self.points or [range(len(chances))]
            for start in point[: max(1, len(point) - _REFUSING_RUN + 1)]
        )

    @property
    def refusing_words(self) -> str:
        """The sentence that is likeliest to ask it, or the nearest part of a long one."""
        words, chances = self.words, self.column("refusal")
        peak = chances.index(max(chances))
        point = next((places for places in self.points if peak in places), range(len(words)))
        first, last = max(point[0], peak - _AROUND), min(point[-1], peak + _AROUND)
        return " ".join(self.text[words[first].start : words[last].end].split())

    @property
    def emptiness(self) -> float:
        """The chance that it says nothing, as "Sans avis" does."""
        return fmean(self.column("empty") or [255]) / 255


class _Window(NamedTuple):
    """What the network made of one run of pieces."""

    pieces: NDArray[np.uint8]  # [piece, _HEARD]
    whole: Vectors  # the chances of TONE, MIXED and ASK


def read_texts(network: Network, texts: Sequence[tuple[str, str]]) -> list[bytes]:
    """The `data` of a Reading, for each text and its language."""
    encode, layouts = network.pieces, []

    def runs() -> Iterator[list[int]]:
        for text, code in texts:
            rows = _cut(text, code)
            pieces, places = encode.aligned(text, code)
            windows = list(_windows(len(pieces), places, rows["point"]))
            layouts.append((rows, len(windows), places))
            yield from ([encode.opening, *pieces[a:b], encode.closing] for a, b in windows)

    found = iter(network.run(runs(), _summarise))
    readings = []
    for rows, count, places in layouts:
        parts = list(islice(found, count))
        heard = np.concatenate([part.pieces[1:-1] for part in parts])[places]
        for name, column in zip(_HEARD, heard.T, strict=True):
            rows[name] = column
        readings.append(_whole(parts) + rows.tobytes())
    return readings


def annotation(reading: Reading, stops: frozenset[str]) -> Annotation:
    """As yet with no vectors. `stops` are further stop words."""
    text, rules = reading.text, language(reading.language)
    rows = zip(reading.spellings, *map(reading.column, ("start", "tag", "listed")), strict=True)
    tokens = [_token(word, start, tag, listed, rules, stops) for word, start, tag, listed in rows]

    def span(places: range) -> Span:
        return tokens[places[0]].start, tokens[places[-1]].end

    points, empty, chances = [], [], reading.column("empty")
    for places in reading.points:
        points.append(point := span(places))
        is_sensed = sum(chances[places.start : places.stop]) >= _LIKELY * len(places)
        if is_sensed or is_non_answer(text[slice(*point)]):
            empty.append(point)
    saying = sorted(set(points) - set(empty))
    return Annotation(
        tokens=tuple(tokens),
        points=tuple(points) or ((0, len(text)),),
        mentions=tuple(
            Mention(*span(places), out.NAMED[kind])
            for kind, places in _runs(reading.column("named"))
        ),
        vectors=np.empty((0, WIDTH), np.float16),
        impression=reading.impression,
        wishes=tuple(map(span, _wishes(tokens, reading))),
        empty=tuple(empty),
        remarks=tuple(map(tuple, split_remarks(tokens, saying, rules))),
        language=reading.language,
    )


@lru_cache(maxsize=1 << 17)  # responses share many tokens, which saves both time and memory
def _token(
    word: str, start: int, tag: int, is_listed: bool, rules: Language, stops: frozenset[str]
) -> Token:
    lemma, pos, form, stop = _describe(word, tag, is_listed, rules)
    return Token(word, start, lemma, pos, form, stop or lemma in stops or word.lower() in stops)


@lru_cache(maxsize=1 << 16)
def _describe(word: str, tag: int, is_listed: bool, rules: Language) -> tuple[str, str, str, bool]:
    """The lemma, part of speech and form of a word, and whether it is a stop word."""
    if word[0] == "[" and len(word) > 1:  # a mask
        return word, "X", "", True
    pos, _, form = out.TAGS[tag].partition(" ")
    lemma = rules.lemma(word, pos, form)
    if pos not in _CONTENT or not any(map(str.isalpha, word)) or "/" in word:
        return lemma, pos, form, True
    # A noun says something even if it is spelt as a stop word: "a call", "the IT desk".
    return lemma, pos, form, is_listed and pos not in ("NOUN", "PROPN")


def _cut(text: str, code: str) -> NDArray[Any]:
    """A _ROW for each token, with all that spaCy tells of it."""
    words, rules, stops = split_tokens(text, code), language(code), stop_words(code)
    rows = np.zeros(len(words), _ROW)
    rows["start"] = [word.start for word in words]
    rows["length"] = [len(word.text) for word in words]
    lowered = [word.text.lower() for word in words]
    # spaCy's English list has "get" but not "got".
    rows["listed"] = [
        word in stops
        or (rules.inflects_little and rules.dictionary_form(word, is_noun=False) in stops)
        for word in lowered
    ]
    for number, places in enumerate(split_points(text, words, code), 1):
        rows["point"][places.start : places.stop] = number
    return rows


def _windows(length: int, places: Sequence[int], points: NDArray[Any]) -> Iterator[Span]:
    """Runs of pieces that the network can take, cut between points where that can be done."""
    start, room = 0, LONGEST - 2
    if length > room:
        ends = np.array([0, *(np.array(places)[:-1][points[:-1] != points[1:]] + 1)])
        while length - start > room:
            end = int(ends[np.searchsorted(ends, start + room, "right") - 1])
            end = end if end > start + room // 4 else start + room
            yield start, end
            start = end
    yield start, length


def _summarise(scores: Vectors) -> list[_Window]:
    """From a batch's [run, piece, output]."""
    names = _chances(scores[..., out.NAME])
    heard = [
        scores[..., out.TAG].argmax(axis=2),
        names.argmax(axis=2),
        255 * names[..., out.NAMED.index("person")],
        *(255 * _chances(scores[..., part])[..., 1] for part in (out.WISH, out.EMPTY, out.REFUSAL)),
    ]
    means = scores.mean(axis=1)
    whole = np.hstack([_chances(means[:, part]) for part in (out.TONE, out.MIXED, out.ASK)])
    return list(map(_Window, np.stack(heard, axis=2).round().astype(np.uint8), whole))


def _whole(parts: Sequence[_Window]) -> bytes:
    chances = np.array([part.whole for part in parts])
    sizes = [len(part.pieces) for part in parts]
    negative, _, positive, _, mixed, *asks = (sizes @ chances.astype(float) / sum(sizes)).tolist()
    if min(chances[:, 0].max(), chances[:, 2].max()) > _CLEAR:
        mixed = 1
    return bytes([*(round(255 * x) for x in (negative, positive, mixed)), asks.index(max(asks))])


def _chances(scores: Vectors) -> Vectors:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _runs(labels: Sequence[int]) -> Iterator[tuple[int, range]]:
    """The places of each run of one label other than zero."""
    place = 0
    for label, run in groupby(labels) if any(labels) else ():
        first, place = place, place + len(list(run))
        if label:
            yield label, range(first, place)


def _wishes(tokens: Sequence[Token], reading: Reading) -> Iterator[range]:
    """The places of each wish. It has no gap within its point, unless a clause stands there."""
    chances = reading.column("wish")
    for point in reading.points if max(chances, default=0) >= _LIKELY else ():
        wished = [n for n in point if chances[n] >= _LIKELY and tokens[n].pos != "PUNCT"]
        if not wished:
            continue
        first = wished[0]
        for last, following in pairwise(wished):
            gap = tokens[last + 1 : following]
            if len(gap) > _WISH_GAP and any(token.form == "finite" for token in gap):
                yield range(first, last + 1)
                first = following
        # Words with no verb of their own go on with it: "more buses, trams and ferries".
        rest = [n for n in range(wished[-1] + 1, point.stop) if tokens[n].pos != "PUNCT"]
        goes_on = rest and not any(tokens[n].form == "finite" for n in rest)
        yield range(first, (rest if goes_on else wished)[-1] + 1)
