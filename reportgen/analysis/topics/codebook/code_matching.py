"""Sorting responses when some topics are given: by topics.yaml, or by the last view of a watch."""

import numpy as np

from reportgen.analysis.arrays import OTHER, Flags, Floats, Ints, centres, one_hot
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.analysis.topics.codebook.analyst_edits import Given
from reportgen.analysis.topics.codebook.classifier import Classifier, some_of_each
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.records.entries import Embed

# The embedding cosine to a topic's nearest name, keyword or example, which one response must reach
# before any can join it. Where too few leave nothing else to go by, each must.
_RAISED = 0.35
# The log-odds that a response belongs to its best topic. From a logistic regression on people's
# coding, with whole and partial codebooks and with codes that nobody raised. Weights are for
# its score, its cosine to the topic's centre, and 1 / the topic's examples, alone and times that.
_SCORE, _ANCHOR, _FEW, _FEW_ANCHOR, _BASE = 7.4, 2.3, 1.2, 2.0, -5.9
_LEANS = 0.4  # how far a topic with only a name goes by nearness, for want of words to learn
_MOST_RIVALS = 12  # to be the best of many topics says more, up to this many
_FITS = -0.85  # a chance of 0.3: any stricter, and more is lost than gained
_SURE = 1.0  # enough to keep it from a new subject
_NAME_WEIGHT = 3  # a topic's name counts as this many examples
_EXAMPLES = 600
# The most examples that a topic's responses count as: few, where a new topic is to take some.
_STANDING, _YIELDING = 40, 6


def steer(placed: PlacedResponses, given: Given, clusters: Ints, embed: Embed) -> Assignment:
    """The given topics, then any of `clusters` that they leave out."""
    count = len(given.drafts)
    standing = Assignment(given.drafts, [given.standing.get(row, ()) for row in range(len(placed))])
    free = np.array([row not in given.standing for row in range(len(placed))])
    main = standing.main.copy()
    if not free.any() and not given.drawing:
        return _with_settled(standing, main, count, free)
    likeness = _likeness(placed, given, embed)
    if placed.too_few:
        best = np.where(likeness.max(axis=1) >= _RAISED, likeness.argmax(axis=1), OTHER)
        taken = free | ((main == OTHER) & np.isin(best, given.drawing))
        return _with_settled(standing, np.where(taken, best, main), count, free)

    matcher = _Matcher(placed, given, standing, likeness.max(axis=0) >= _RAISED, embed)
    # A response with a place leaves it only for a topic that the analyst has just described.
    if given.drawing and len(rows := np.flatnonzero(~free)):
        best, odds = matcher.best(rows, _YIELDING)
        drawn = np.isin(best, given.drawing) & (odds > np.where(main[rows] == OTHER, _FITS, 0))
        main[rows[drawn]] = best[drawn]
    if len(rows := np.flatnonzero(free)):
        best, odds = matcher.best(rows, _STANDING)
        main[rows] = np.where(odds > _FITS, best, OTHER)
        sure = ~free & (main != OTHER)
        # A found topic claims a cluster less readily than one that the analyst described.
        sure[rows] = odds > np.where(np.array(list(map(bool, given.seeds)))[best], _FITS / 2, _SURE)
        new = _new_subjects(placed, clusters, free, sure)
        joins = np.isin(clusters[rows], new) & (odds < _SURE)
        main[rows[joins]] = count + np.searchsorted(new, clusters[rows[joins]])
        count += len(new)
    return _with_settled(standing, main, count, free)


class _Matcher:
    """Learns the given topics from their seeds, and from the responses that they have."""

    def __init__(
        self,
        placed: PlacedResponses,
        given: Given,
        standing: Assignment,
        raised: Flags,
        embed: Embed,
    ) -> None:
        self._classifier = classifier = Classifier(placed)
        by_a_person_first = sorted(given.standing, key=lambda row: row not in given.decided)
        rows = some_of_each(by_a_person_first, standing.main, _EXAMPLES)
        self._examples, self._members = classifier.responses(rows), standing.members[rows]
        self._peers = np.bincount(standing.main[rows] + 1)[standing.main[rows] + 1]
        self._possible = raised | self._members.any(axis=0)
        owners = np.repeat(np.arange(len(given.seeds)), list(map(len, given.seeds)))
        self._seed_weights = np.where(np.diff(owners, prepend=-1), _NAME_WEIGHT, 1.0)
        if len(owners):
            seeds = classifier.phrases([text for its in given.seeds for text in its], embed)
            self._examples = self._examples.joined(seeds)
            self._members = np.vstack([self._members, one_hot(owners, len(given.seeds))])

    def best(self, rows: Ints, most: int) -> tuple[Ints, Floats]:
        """The best topic for each of `rows`, and the log-odds that it belongs there."""
        if not self._possible.any():
            return np.full(len(rows), OTHER), np.full(len(rows), -np.inf)
        weights = np.concatenate([np.minimum(1, most / self._peers), self._seed_weights])
        learnt = self._classifier.learn(self._examples, self._members, weights)
        texts = self._classifier.responses(rows)
        scores = self._classifier.scores(learnt, texts)
        anchors = centres(self._members * weights[:, None], self._examples.smoothed)
        near, few = texts.smoothed @ anchors.T, 1 / self._members.sum(axis=0).clip(1)
        odds = _SCORE * scores + _ANCHOR * near + few * (_FEW + _FEW_ANCHOR * near) + _BASE
        odds += np.log(min(self._possible.sum(), _MOST_RIVALS))
        best = np.where(self._possible, scores + _LEANS * few * near, -np.inf).argmax(axis=1)
        return best, odds[np.arange(len(rows)), best]


def _likeness(placed: PlacedResponses, given: Given, embed: Embed) -> Floats:
    """[response, topic]: the cosine to its nearest seed, or -1."""
    likeness = np.full((len(placed), len(given.seeds)), -1, np.float32)
    if any(given.seeds):
        vectors = placed.vectors(np.arange(len(placed)))
        for topic, texts in enumerate(given.seeds):
            if texts:
                likeness[:, topic] = (vectors @ embed(texts).T).max(axis=1)
    return likeness


def _new_subjects(placed: PlacedResponses, clusters: Ints, free: Flags, sure: Flags) -> Ints:
    """The clusters with enough unplaced responses, of which the given topics are sure of few."""
    members = one_hot(clusters, clusters.max() + 1)
    enough = members[placed.sample].T @ free[placed.sample] >= placed.smallest * 0.75
    return np.flatnonzero(enough & (members.T @ sure < members.sum(axis=0) / 2))


def _with_settled(standing: Assignment, main: Ints, count: int, free: Flags) -> Assignment:
    """`main`, except that a response that stays where it was given keeps all its topics."""
    settled = ~free & (main == standing.main)
    topics = [
        before if stays else after
        for before, after, stays in zip(
            standing.topics, Assignment.of(main).topics, settled, strict=True
        )
    ]
    drafts = [*standing.drafts, *[Draft()] * (count - len(standing.drafts))]
    return Assignment(drafts, topics, settled=set(np.flatnonzero(settled).tolist()))
