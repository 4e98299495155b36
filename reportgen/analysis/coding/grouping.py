"""Groups of remarks that make one point, before anything is worded."""

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints
from reportgen.analysis.coding.space import Space, blocks
from reportgen.sampling.mixture import joining_log_odds, sample_mixture

THRESHOLD = 0.24  # the mean likeness to a group at which a remark would as soon stand alone
SHARPNESS = 18.0


class Grouping:
    """One run of the sampler. `groups` has each remark's group, or OTHER."""

    def __init__(self, space: Space, seed: int) -> None:
        self.space = space
        sample, sides = space.sample, space.remarks.sides
        points = space.points(sample)
        likeness = points @ points.T
        likeness[np.outer(sides[sample], sides[sample]) < 0] = -1
        self.mixture = sample_mixture(
            likeness, space.weights, threshold=THRESHOLD, sharpness=SHARPNESS, seed=seed
        )
        self.count = int(self.mixture.groups.max(initial=OTHER)) + 1
        self.sizes = np.bincount(self.mixture.groups, space.weights, self.count).astype(np.float32)
        self.means = np.zeros((self.count, points.shape[1]), np.float32)
        np.add.at(self.means, self.mixture.groups, points * space.weights[:, None])
        self.means /= self.sizes[:, None]

        self.groups = np.full(len(sides), OTHER)
        self.groups[sample] = self.mixture.groups
        # A remark that was not sampled shares the draws of the sampled one that is likest.
        self.stand_in = np.zeros(len(sides), np.intp)
        self.stand_in[sample] = np.arange(len(sample))
        leanings = np.sign(np.bincount(self.mixture.groups, sides[sample], self.count))
        for block in blocks(np.flatnonzero(self.groups == OTHER)) if self.count else ():
            its_points = space.points(block)
            self.stand_in[block] = (its_points @ points.T).argmax(axis=1)
            odds = joining_log_odds(its_points @ self.means.T, self.sizes, THRESHOLD, SHARPNESS)
            odds[np.outer(sides[block], leanings) < 0] = -np.inf
            self.groups[block] = np.where(odds.max(axis=1) > 0, odds.argmax(axis=1), OTHER)

    def response_chances(self, coded: Floats) -> Floats:
        """The chance that a remark which is drawn into a group with a response's has each code.

        `coded` and the result are [response, code]. A response takes the best of its remarks.
        """
        rows, remarks = self.space.remarks.owners
        weights, places = self.space.weights, self.stand_in[remarks]
        sums = np.zeros((len(weights), coded.shape[1]), np.float32)
        chances = np.zeros(coded.shape, np.float32)
        if not len(weights):
            return chances
        np.add.at(sums, places, coded[rows])
        together = self.mixture.together * weights
        np.fill_diagonal(together, weights - 1)  # those who used the very same words
        company = together @ (sums / np.bincount(places, minlength=len(weights)).clip(1)[:, None])
        # To stand alone counts as a companion with no code.
        company /= np.maximum(together.sum(axis=1, keepdims=True), 1)
        np.maximum.at(chances, rows, company[places])
        return chances

    def members(self) -> list[Ints]:
        """The remarks of each group."""
        order = np.argsort(self.groups, kind="stable")
        starts = np.searchsorted(self.groups[order], np.arange(self.count))
        return [*np.split(order, starts)[1:]]
