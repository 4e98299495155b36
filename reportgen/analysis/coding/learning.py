"""Learning given codes, be they topics or key points, and finding the remarks that have them.

A code is given by words (a label, a description, examples), by responses that have it, or both.
It is learnt by ridge regression. That is solved exactly, so it makes no random choice, and what it
would say of each example had that been left out comes for nothing.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, one_hot, unit
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.remarks import Use
from reportgen.analysis.coding.space import blocks
from reportgen.records.entries import Embed

RIDGE = 0.7
# How much an example counts.
DECIDED = 2.0  # by a person
SEED = 1.5  # a label, a description or an example
PINNED = 1.0
GUESSED = 0.3  # by the learner itself, in the round before
COMPANY = 0.5  # the weight of a remark's group beside the remark itself
NEAR = 0.2  # the cosine to a code's centre from which a remark is guessed to have the code
NEARNESS = 0.7  # the weight of that cosine beside the regression's score
FITS = 0.3  # the score from which a remark has its best code
# To be the best of few codes says little, so each bar rises by this, over the number of codes.
UNRIVALLED = 0.1
ROUNDS = 3
_SHOW_BREADTH = 4  # seeds, which show how broad a code is meant to be
_MOST_EXAMPLES = 3000  # responses


class Examples(NamedTuple):
    """Codes are numbered from 0, and responses are rows."""

    seeds: Sequence[Sequence[str]]  # the words that give each code; there may be none
    standing: Mapping[int, Sequence[int]]  # the codes that responses have so far
    decided: Collection[int] = ()  # those of the responses that a person coded
    # The remark by which a response has a code, where that is known.
    cited: Mapping[tuple[int, int], Use] = {}


class _Fit(NamedTuple):
    centres: Floats  # [code, dimension]
    coefficients: Floats  # [dimension, code]
    remarks: Ints  # those that were learnt from, in order
    left_out: Floats  # [one of those, code]


class Learner:
    def __init__(self, grouping: Grouping, examples: Examples, embed: Embed) -> None:
        self._grouping, self._examples, space = grouping, examples, grouping.space
        self._count = count = len(examples.seeds)
        owners = np.repeat(np.arange(count), [len(its) for its in examples.seeds])
        self._seeds = space.place([text for its in examples.seeds for text in its], embed)
        self._seed_codes = one_hot(owners, count)
        self._margin = UNRIVALLED / max(1, count)
        self._rows = _some_of_each(examples)
        self._first = self._first_centres()

    def best_remark_for(self, row: int, code: int) -> Use | None:
        """The remark by which a response has a code."""
        uses = self._grouping.space.remarks.of_response[row]
        if (row, code) in self._examples.cited:
            return self._examples.cited[row, code]
        if len(uses) < 2:
            return next(iter(uses), None)
        points = self._grouping.space.points([use.remark for use in uses])
        return uses[int((points @ self._first[code]).argmax())]

    def scores(self, remarks: Ints) -> Floats:
        """[remark, code]. Where a remark was an example, as if it had not been."""
        found, fit = [np.empty((0, self._count), np.float32)], self._fit
        for block in blocks(remarks):
            points = self._grouping.space.points(block)
            learnt = points @ fit.coefficients
            is_example = np.isin(block, fit.remarks)
            learnt[is_example] = fit.left_out[np.searchsorted(fit.remarks, block[is_example])]
            found.append(learnt + NEARNESS * self._nearness(block, points, fit.centres))
        return np.concatenate(found) - self._narrowness()

    def best(self, remarks: Ints, fits: float) -> tuple[Ints, Floats]:
        """Each remark's code, or OTHER, and its score there."""
        scores = self.scores(remarks)
        highest = scores.max(axis=1)
        return np.where(highest > self.bar(fits), scores.argmax(axis=1), OTHER), highest

    def bar(self, fits: float) -> float:
        """What a score must pass, once the number of codes is allowed for."""
        return fits + self._margin

    def _first_centres(self) -> Floats:
        """From the seeds, and from all the remarks of a code's responses, as it may be in any."""
        space, sums = self._grouping.space, self._seed_codes.T @ self._seeds
        for row in self._rows:
            if (uses := space.remarks.of_response[row]) and self._examples.standing[row]:
                mean = space.points([use.remark for use in uses]).mean(axis=0)
                sums[list(self._examples.standing[row])] += mean
        return unit(sums)

    def _known(self) -> dict[int, tuple[set[int], float]]:
        """The codes and the weight of each remark of the responses that are learnt from."""
        table = self._grouping.space.remarks
        known: dict[int, tuple[set[int], float]] = {}
        for row in reversed(self._rows):  # so that a person's word comes last
            weight = DECIDED if row in self._examples.decided else PINNED
            its = {use.remark: (set[int](), weight) for use in table.of_response[row]}
            for code in self._examples.standing[row]:
                if use := self.best_remark_for(row, code):
                    its[use.remark][0].add(code)
            known |= its
        return known

    @cached_property
    def _fit(self) -> _Fit:
        """The remarks that nobody has coded teach too, under the code that they seem to have."""
        space, known = self._grouping.space, self._known()
        fitted = np.union1d(space.sample, np.array(list(known), np.intp))
        points = space.points(fitted)
        targets = np.zeros((len(points), self._count), np.float32)
        weights = np.full(len(points), GUESSED, np.float32)
        is_known = np.isin(fitted, list(known))
        for place in np.flatnonzero(is_known).tolist():
            codes, weights[place] = known[int(fitted[place])]
            targets[place, list(codes)] = 1
        given = self._seed_codes.T @ self._seeds + (targets * weights[:, None]).T @ points
        centres = unit(given)

        weighted = points * weights[:, None]
        spread = weighted.T @ points + SEED * self._seeds.T @ self._seeds
        inverse = np.linalg.inv(spread + RIDGE * np.eye(len(spread), dtype=np.float32))
        leverage = np.einsum("ij,ij->i", points @ inverse, weighted)[:, None]
        nearness = self._nearness(fitted, points, centres)
        scores, bar = nearness - self._narrowness(), NEAR
        for _ in range(ROUNDS):
            guesses = np.where(
                scores.max(axis=1) > bar + self._margin, scores.argmax(axis=1), OTHER
            )
            targets[~is_known] = one_hot(guesses[~is_known], self._count)
            sums = weighted.T @ targets + SEED * self._seeds.T @ self._seed_codes
            coefficients = inverse @ sums
            left_out = (points @ coefficients - leverage * targets) / (1 - leverage)
            scores, bar = left_out + NEARNESS * nearness - self._narrowness(), FITS
        return _Fit(centres, coefficients, fitted, left_out)

    def _narrowness(self) -> Floats:
        """How much more each code asks of a remark, because its examples are much alike.

        Among many codes, the others keep it narrow.
        """
        sizes = self._seed_codes.sum(axis=0)
        squares = np.square(self._seed_codes.T @ self._seeds).sum(axis=1)
        alike = (squares - sizes) / (sizes * (sizes - 1)).clip(1)  # the mean cosine of two
        return np.where(sizes >= _SHOW_BREADTH, (alike - NEAR).clip(0) / self._count, 0)

    def _nearness(self, remarks: Ints, points: Floats, centres: Floats) -> Floats:
        """The cosine to each code's centre, of each remark with its group."""
        grouping, groups = self._grouping, self._grouping.groups[remarks]
        company = points.copy()
        company[groups != OTHER] = grouping.means[groups[groups != OTHER]]
        cosines: Floats = unit(points + COMPANY * unit(company)) @ centres.T
        return cosines


def _some_of_each(examples: Examples) -> list[int]:
    """As many responses as can be learnt from: a person's first, and sparing the small codes."""
    seen: dict[tuple[int, ...], int] = {}
    turns = {}
    for row, codes in examples.standing.items():
        main = tuple(codes[:1])
        seen[main] = turns[row] = seen.get(main, 0) + 1
    return sorted(turns, key=lambda row: (row not in examples.decided, turns[row]))[:_MOST_EXAMPLES]
