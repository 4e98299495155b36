"""Holding topics to their names, and giving a response the topic of each thing that it says."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, centres
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.labels.joining_phrases import label_phrases, stems
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.space.word_counts import Bags
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.records.entries import Embed, Span, Token

# From a logistic regression on model-labelled pairs of name and response. A text's fit is its
# cosine to the nearest phrase of the name, plus these weights for:
_WORD = 0.12  # using a word of the name
_PHRASE = 0.38  # using all the words of one of its phrases, where "parks" is not "parking"
_CENTRAL = 0.5  # its cosine to the topic's centre
_FITS = 0.42  # below this, most responses were not about what the name says
_HONEST = 0.3  # share of a topic's responses that its name must fit
_MOST_TOPICS = 4  # of one response
_BLOCK = 2000  # responses whose remarks are placed at once


class _Part(NamedTuple):
    span: Span
    nearest: int  # topic
    fits: Floats  # to each topic


def true_to_names(
    placed: PlacedResponses, assignment: Assignment, embed: Embed, *, dissolve: bool
) -> Assignment:
    """With `dissolve`, a topic that has no name, or one that fits too few, gives up all it has."""
    members, entries = assignment.members, placed.entries
    names = _Names(placed, assignment, embed)
    tokens = [entry.annotation.tokens for entry in entries]
    wholes = names.fits(
        np.arange(len(entries)),
        (entry.annotation.vector for entry in entries),
        placed.centred,
        tokens,
    )
    fitting = ((wholes >= _FITS) * members).sum(axis=0) >= _HONEST * members.sum(axis=0)
    stands = [
        bool(draft.pinned or draft.id or not dissolve or (draft.label and fits))
        for draft, fits in zip(assignment.drafts, fitting, strict=True)
    ]
    topics, spans = [], []
    for row, parts in enumerate(_parts(placed, members, names, embed)):
        mine = assignment.topics[row]
        if row not in assignment.settled:
            fits = (
                np.max([wholes[row], *(part.fits for part in parts)], axis=0)
                if parts
                else wholes[row]
            )
            said = [p.nearest for p in parts if stands[p.nearest] and p.fits[p.nearest] >= _FITS]
            kept = [
                topic
                for topic in mine
                if row in assignment.firm
                # The whole of a mixed response may look like something that none of its parts says.
                or (
                    (stands[topic] and (topic in said or len(set(said)) < 2))
                    and (fits[topic] >= _FITS or assignment.drafts[topic].pinned)
                )
            ]
            mine = tuple(dict.fromkeys([*kept, *said]))[: max(len(kept), _MOST_TOPICS)]
        topics.append(mine)
        annotation, whole = entries[row].annotation, (0, len(entries[row].text))
        found = [max(parts, key=lambda p: p.fits[t]).span if parts else whole for t in mine]
        if parts and len(mine) == 1:
            found = [next(point for point in annotation.points if point[1] > found[0][0])]
        spans.append(tuple(found))
    return replace(assignment, topics=topics, spans=spans)


class _Names:
    def __init__(self, placed: PlacedResponses, assignment: Assignment, embed: Embed) -> None:
        self._members, self._centred = assignment.members, placed.centred
        self._sums = self._members.T @ self._centred
        phrases = [label_phrases(draft.label or "") for draft in assignment.drafts]
        self._starts = np.cumsum([0, *map(len, phrases[:-1])])
        self._vectors = embed([phrase for its in phrases for phrase in its])
        self._users = defaultdict(list)  # a word -> the topics, and the phrases, that have it
        for topic, its in enumerate(phrases):
            for words in map(plain_words, its):
                keys = set(language("en").keyword_key(" ".join(words)).split()) - {"of", "to"}
                for word in stems(words):
                    self._users[word].append((topic, keys))

    def fits(
        self,
        rows: Ints,
        vectors: Iterable[Floats],
        centred: Floats,
        texts: Sequence[Sequence[Token]],
    ) -> Floats:
        """[text, topic]. Each text is the whole or a part of the response in `rows`."""
        cosines = np.array([self._vectors @ vector for vector in vectors])
        fits = np.maximum.reduceat(cosines, self._starts, axis=1)
        # A response is left out of its own topics' centres, or in a small one it would always fit.
        inside, own = self._members[rows], self._centred[rows]
        along = centred @ self._sums.T - inside * np.einsum("ij,ij->i", centred, own)[:, None]
        squares = np.square(self._sums).sum(axis=1) + inside * (1 - 2 * own @ self._sums.T)
        fits += _CENTRAL * along / np.sqrt(squares.clip(0.01))
        for row, tokens in enumerate(texts):
            said = {language("en").stem(token.text) for token in tokens if not token.stop}
            if used := [use for word in said for use in self._users.get(word, ())]:
                fits[row, list({topic for topic, _ in used})] += _WORD
                keys = set(
                    language("en").keyword_key(" ".join(token.text for token in tokens)).split()
                )
                fits[row, list({topic for topic, words in used if words <= keys})] += _PHRASE
        return np.asarray(fits)


def _parts(
    placed: PlacedResponses, members: Floats, names: _Names, embed: Embed
) -> Iterator[list[_Part]]:
    """The remarks of each response in turn, or none if it has only one."""
    space, targets = placed.space, centres(members, placed.smoothed)
    for start in range(0, len(placed), _BLOCK):
        entries = placed.entries[start : start + _BLOCK]
        each = [e.annotation.remarks if len(e.annotation.remarks) > 1 else () for e in entries]
        remarks, parts = [remark for its in each for remark in its], []
        if remarks:
            vectors = embed([e.quote(r) for e, its in zip(entries, each, strict=True) for r in its])
            bags = Bags.of(list(map(placed.lemmas.of_tokens, remarks)))
            centred = space.centre(vectors, bags)
            points = space.project(centred, bags)
            nearest = ((points + space.smooth(points)) @ targets.T).argmax(axis=1).tolist()
            rows = start + np.repeat(np.arange(len(each)), list(map(len, each)))
            spans = [(remark[0].start, remark[-1].end) for remark in remarks]
            parts = list(map(_Part, spans, nearest, names.fits(rows, vectors, centred, remarks)))
        following = iter(parts)
        yield from (list(islice(following, len(its))) for its in each)
