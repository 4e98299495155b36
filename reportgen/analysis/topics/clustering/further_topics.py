"""The several things that one response says, and the topic of each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, centres, unit
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.space.word_counts import Bags
from reportgen.records.entries import Embed, Entry, Span

EVIDENCE = 0.3  # that each side of a cut prefers its own topic: margin × √words
HINT = 0.05  # the same from words alone, below which a response is left whole
SURE = 0.6  # and above which its clauses are the last to be embedded
BELONGS = 0.2  # cosine of a part to its topic's centre
MOST_TOPICS = 4  # of one response
_MOST_WORDS = 16  # beyond which a longer part is no surer
_MOST_CLAUSES = 8  # a response with more has enough words to go by, and is not embedded again
BUDGET = 200  # clauses embedded for one question; the more responses, the better words alone do
WORDS_ALONE = 1.3  # words give smaller margins than embeddings, so theirs are scaled by this
_JOIN = re.compile(r",\s|,(?=[^\W\d])|\s[+&/–-]\s|\s(?:and|but|also|plus|as well as)\s", re.I)


class Part(NamedTuple):
    """Clauses `first` to `last` (exclusive), all of one response."""

    first: int
    last: int


def with_further_topics(
    placed: PlacedResponses, assignment: Assignment, embed: Embed | None
) -> Assignment:
    """Give each response the topics of its parts, and say which part has each of its topics.

    Parts are judged by their words. With `embed`, those that are in doubt are embedded too.
    """
    clauses, members = Clauses(placed), assignment.members
    open_rows = [
        r for r in clauses.of if r not in assignment.settled or len(assignment.topics[r]) > 1
    ]
    parts = {} if placed.too_few else clauses.topics(assignment, open_rows, embed)
    scores = clauses.scores(centres(members, placed.points))
    topics, spans = [], []
    for row, mine in enumerate(assignment.topics):
        found = parts.get(row, {})
        if found and row not in assignment.settled:
            # The whole of a mixed response may look like something that none of its parts says.
            kept = [topic for topic in mine if topic in found or row in assignment.firm]
            mine = tuple(dict.fromkeys([*kept, *found]))[: max(len(kept), MOST_TOPICS)]
        topics.append(mine)
        alone = len(mine) == 1
        spans.append(tuple(clauses.span(row, scores[t], found.get(t), alone) for t in mine))
    return Assignment(assignment.drafts, topics, spans=spans)


class Clauses:
    """The clauses of every response that has more than one."""

    def __init__(self, placed: PlacedResponses) -> None:
        self._placed = placed
        self.of: dict[int, Part] = {}
        self.spans: list[Span] = []
        words: list[list[int]] = []
        for row, entry in enumerate(placed.entries):
            spans = list(clause_spans(entry))
            bags = placed.lemmas.of_spans(entry, spans) if len(spans) > 1 else []
            filled = [(span, bag) for span, bag in zip(spans, bags, strict=False) if bag]
            if len(filled) > 1:
                self.of[row] = Part(len(words), len(words) + len(filled))
                self.spans += [span for span, _ in filled]
                words += [bag for _, bag in filled]
        self._bags = Bags.of(words)
        self._owners = np.repeat(list(self.of), [b - a for a, b in self.of.values()]).astype(int)
        self._sizes = np.diff(self._bags.starts).astype(np.float32)
        self._scale = np.full(len(words), WORDS_ALONE)
        self._points = placed.space.by_words(placed.points[self._owners], self._bags)

    def topics(
        self, assignment: Assignment, rows: Sequence[int], embed: Embed | None
    ) -> dict[int, dict[int, Part]]:
        """For each of `rows` that changes subject: its topics, the fullest first, with a part."""
        placed, members = self._placed, assignment.members
        targets = centres(members, placed.points)
        wholes = [self.of[row] for row in rows]
        if not wholes or len(targets) < 2:
            return {}
        _, hints = self._best_cuts(wholes, targets)
        hinted = [wholes[n] for n in np.argsort(-hints, kind="stable") if hints[n] > HINT]
        if embed:
            sure = np.count_nonzero(hints > SURE)
            queue = hinted[sure:] + hinted[:sure]
            self._embed(
                [w for w in queue if self._owners[w.first] not in assignment.settled], embed
            )
        parts = self._cut(hinted, targets)
        points, sizes = self._means(*np.array(parts, dtype=int).reshape(-1, 2).T)
        closeness = placed.space.smooth(points) @ centres(members, placed.smoothed).T
        topics = closeness.argmax(axis=1)
        fits = np.einsum("ij,ij->i", points, targets[topics])
        found: dict[int, dict[int, Part]] = {}
        for n in np.argsort(-fits * np.sqrt(sizes), kind="stable"):
            if fits[n] > BELONGS:
                row = int(self._owners[parts[n].first])
                found.setdefault(row, {}).setdefault(int(topics[n]), parts[n])
        return {row: topics for row, topics in found.items() if len(topics) > 1}

    def scores(self, targets: Floats) -> Floats:
        """How much each clause says on each topic: [topic, clause]."""
        scores: Floats = targets @ self._points.T * np.sqrt(self._sizes)
        return scores

    def span(self, row: int, scores: Floats, part: Part | None, alone: bool) -> Span:
        """The point of a response that has its best-scoring clause, cut down to `part` if given.

        With no part, the point is whole if the response has this topic `alone`.
        """
        entry = self._placed.entries[row]
        if row not in self.of:
            return 0, len(entry.text)
        first, last = part or self.of[row]
        clause = self.spans[first + int(scores[first:last].argmax())]
        start, end = next(point for point in entry.annotation.points if point[1] > clause[0])
        if part:
            return max(start, self.spans[first][0]), min(end, self.spans[last - 1][1])
        return (start, end) if alone else clause

    def _embed(self, wholes: Sequence[Part], embed: Embed) -> None:
        short = [range(*whole) for whole in wholes if whole.last - whole.first <= _MOST_CLAUSES]
        affordable = np.cumsum([len(clauses) for clauses in short]) <= BUDGET
        chosen = np.array([n for clauses in short[: affordable.sum()] for n in clauses], dtype=int)
        if len(chosen):
            entries, space = self._placed.entries, self._placed.space
            texts = [entries[self._owners[n]].text[slice(*self.spans[n])] for n in chosen]
            bags = self._bags.take(chosen)
            self._scale[chosen] = 1
            self._points[chosen] = space.project(space.centre(embed(texts), bags), bags)

    def _cut(self, wholes: list[Part], targets: Floats) -> list[Part]:
        """Cut each in two where the subject changes most, and again while it still does."""
        parts: list[Part] = []
        for _ in range(3):
            cuts, evidence = self._best_cuts(wholes, targets)
            halves = []
            for whole, cut, sure in zip(wholes, cuts.tolist(), evidence > EVIDENCE, strict=True):
                if sure:
                    halves += [Part(whole.first, cut), Part(cut, whole.last)]
                else:
                    parts.append(whole)
            parts += [half for half in halves if half.last - half.first == 1]
            wholes = [half for half in halves if half.last - half.first > 1]
        return parts + wholes

    def _best_cuts(self, wholes: Sequence[Part], targets: Floats) -> tuple[Ints, Floats]:
        """For each, the clause that opens its second half, and the evidence for cutting there."""
        options = [(n, a, cut, b) for n, (a, b) in enumerate(wholes) for cut in range(a + 1, b)]
        owner, first, cut, last = np.array(options, dtype=int).reshape(-1, 4).T
        sides = [self._means(first, cut), self._means(cut, last)]
        scores = [points @ targets.T for points, _ in sides]
        margins = [
            (mine.max(axis=1) - mine[np.arange(len(cut)), theirs.argmax(axis=1)])
            * np.sqrt(np.minimum(size, _MOST_WORDS))
            for mine, theirs, (_, size) in zip(scores, scores[::-1], sides, strict=True)
        ]
        evidence = np.minimum(*margins) * self._scale[cut]
        best = np.lexsort((-evidence, owner))[np.searchsorted(owner, np.arange(len(wholes)))]
        return cut[best], evidence[best]

    def _means(self, first: Ints, last: Ints) -> tuple[Floats, Floats]:
        """The unit mean of each run of clauses, and its number of content words."""
        sums = np.empty((len(first), self._points.shape[1] + 1), np.float32)
        for column, values in enumerate([*self._points.T, np.float32(1)]):
            running = np.concatenate([[0], np.cumsum(values * self._sizes, dtype=np.float64)])
            sums[:, column] = running[last] - running[first]
        return unit(sums[:, :-1]), sums[:, -1]


def clause_spans(entry: Entry) -> Iterator[Span]:
    """Each point, cut at commas and at words such as "and"."""
    for start, end in entry.annotation.points:
        for join in _JOIN.finditer(entry.text, start, end):
            yield start, join.start()
            start = join.end()
        yield start, end
