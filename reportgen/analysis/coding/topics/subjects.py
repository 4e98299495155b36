"""Clusters of remarks that are about one subject, whatever they say of it."""

import math
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints, centres, nearest, one_hot, unit
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.space import Space, blocks
from reportgen.analysis.coding.topics.resizing import resize
from reportgen.sampling.linkage import average_linkage
from reportgen.sampling.mixture import CHAINS

ALIKE = 0.42  # the mean cosine at which two clusters are one subject; this sets the count
DIMENSIONS = 64  # the principal axes that are kept
_SEARCHED = 112  # the dimensions of the random subspace in which those axes are sought
WORDS = 0.4  # the weight of what a remark's words mean elsewhere, beside the remark
CONTEXT = 0.3  # the weight of the rest of a response, beside the remark
# With n remarks, a neighbour's weight has fallen to 1/e at the rank REACH × √n, and it takes
# SMALLEST × √n of them to make a subject.
REACH = 0.26
SMALLEST = 0.42
FITS = 0.08  # the cosine to the rest of its subject, below which a remark is about none
ALSO = 0.2  # the cosine to another subject, from which a remark is about that too
BY_CHANCE = 0.6  # FITS and ALSO rise by BY_CHANCE / √n, as among few, more lie near by chance
SIDE = 0.25  # how far the two sides of a proposal are drawn apart
_RELATED = (0.02, 0.2)  # the cosines over which a neighbour's weight rises from none to all
_SETTLING = 5  # times that centres move to the mean of their remarks
_MOST_BESIDE = 8  # remarks of a response that are taken for its context


class Subjects:
    """For each remark: its subject in `main` and its `fit` there, and perhaps a `second`."""

    def __init__(self, grouping: Grouping, count: int | None) -> None:
        self._grouping, self._requested_count, space = grouping, count, grouping.space
        sample, weights = space.sample, space.weights
        self.smallest = max(3, int(SMALLEST * weights.sum() ** 0.5) + 1)
        axes = _principal_axes(space.points(sample) * np.sqrt(weights)[:, None])
        every = list(blocks(np.arange(len(space.remarks))))
        # Each remark is moved three times: on to the main axes, towards the remarks that share
        # its words or its author, and then, if it is in the sample, towards its neighbours.
        self._reduced = np.concatenate([unit(space.points(block) @ axes) for block in every])
        self._words = self._word_meanings(space)
        self._placed = np.concatenate([self._in_context(space, block) for block in every])
        self.smoothed = _smoothed(self._placed[sample], weights)
        self._is_divided = False
        self._settle(self._large_centres(self.smoothed, weights))

    def divide(self, subjects: Collection[int]) -> bool:
        """Cut each in two if both halves are large enough, and sort again. Say if any was cut."""
        weights, clusters = self._grouping.space.weights, self._clusters.copy()
        for subject in subjects:
            its = np.flatnonzero(clusters == subject)
            halves = resize(self.smoothed[its], np.zeros(len(its), np.intp), 2)
            if np.bincount(halves, weights[its], 2).min() >= self.smallest:
                clusters[its[halves == 1]] = clusters.max() + 1
        if clusters.max() < self.count:
            return False
        members = one_hot(clusters, clusters.max() + 1) * weights[:, None]
        self._settle(centres(members, self.smoothed))
        self._is_divided = True
        return True

    def _settle(self, found: Floats) -> None:
        """Sort the remarks, starting from these centres."""
        space, placed, count = self._grouping.space, self._placed, self._requested_count
        sample, weights = space.sample, space.weights
        every, points = list(blocks(np.arange(len(space.remarks)))), placed[sample]
        for _ in range(_SETTLING):
            members = one_hot(nearest(self.smoothed, found), len(found))
            found = centres(members * weights[:, None], self.smoothed)
        clusters = np.unique(nearest(self.smoothed, found), return_inverse=True)[1]
        self._clusters, self.count = clusters, int(clusters.max()) + 1
        sums = (one_hot(clusters, self.count) * weights[:, None]).T @ points

        middles = unit(sums)
        self.main, self.second = np.full((2, len(space.remarks)), OTHER)
        self.fit = np.zeros(len(space.remarks), np.float32)
        self.main[sample] = clusters
        chance = BY_CHANCE / weights.sum() ** 0.5
        for block in every:
            its, is_sampled = placed[block], self.main[block] != OTHER
            cosines = its @ middles.T
            main = np.where(is_sampled, self.main[block], cosines.argmax(axis=1))
            # A remark is left out of its own centre, or in a small subject it would always fit.
            fit = np.einsum("ij,ij->i", its, unit(sums[main] - its * is_sampled[:, None]))
            fit[space.remarks.voices[block] >= self.smallest] = 1  # it is a subject by itself
            # Its main subject is subtracted first, or every related one would pass as a second.
            main_part = cosines[np.arange(len(block)), main, None]
            cosines = (its - main_part * middles[main]) @ middles.T
            self.fit[block] = fit
            self.main[block] = np.where((fit > FITS + chance) | bool(count), main, OTHER)
            self.second[block] = np.where(
                cosines.max(axis=1) > ALSO + chance, cosines.argmax(axis=1), OTHER
            )

    def redrawn(self) -> list[Ints]:
        """The sampled remarks' subjects again, from the groups at the end of each chain."""
        draws, weights = self._grouping.mixture.draws, self._grouping.space.weights
        per_chain = len(draws) // CHAINS
        last_of_each_chain = draws[per_chain - 1 :: per_chain]
        found = []
        for draw in last_of_each_chain:
            groups = np.unique(draw, return_inverse=True)[1]
            sizes = np.bincount(groups, weights).astype(np.float32)
            sums = np.zeros((len(sizes), self.smoothed.shape[1]), np.float32)
            np.add.at(sums, groups, self.smoothed * weights[:, None])
            means = sums / sizes[:, None]
            found.append(nearest(means, self._large_centres(means, sizes))[groups])
        return found

    def _large_centres(self, points: Floats, weights: Floats) -> Floats:
        clusters = average_linkage(points @ points.T, ALIKE, weights)
        members = one_hot(clusters, clusters.max() + 1) * weights[:, None]
        sizes = members.sum(axis=0)
        found = centres(members[:, sizes >= min(self.smallest, sizes.max())], points)
        # Redrawn subjects are made as narrow as the divided ones, or those would seem unstable.
        count = max(self.count, len(found)) if self._is_divided else self._requested_count
        if count:
            clusters = resize(unit(points), nearest(points, found), count)
            found = centres(one_hot(clusters, clusters.max() + 1), points)
        return found

    def _word_meanings(self, space: Space) -> dict[str, Floats]:
        """For each word that several remarks use, their mean point, weighted by its rarity."""
        users = defaultdict(list)
        for place, remark in enumerate(space.sample.tolist()):
            for lemma in space.remarks.lemmas(remark):
                users[lemma].append(place)
        points = self._reduced[space.sample]
        return {
            lemma: unit(points[places].sum(axis=0)) * math.log(len(points) / len(places))
            for lemma, places in users.items()
            if len(places) > 1 and not space.is_asked(lemma)
        }

    def _by_subject(self, space: Space, remarks: Ints) -> Floats:
        """A remark is drawn towards all that use its words, which favours subject over phrasing."""
        points = self._reduced[remarks]
        drawn = np.zeros_like(points)
        for row, point, remark in zip(drawn, points, remarks.tolist(), strict=True):
            for lemma in space.remarks.lemmas(remark):
                row += self._words.get(lemma, point)  # a word of its own holds it where it is
        return unit(points + WORDS * unit(drawn))

    def _in_context(self, space: Space, remarks: Ints) -> Floats:
        """What else its author said tells what a vague remark is about."""
        table = space.remarks
        points = self._by_subject(space, remarks)
        beside = [
            (place, use.remark)
            for place, remark in enumerate(remarks.tolist())
            if len(table.uses[remark]) == 1
            for use in table.of_response[table.uses[remark][0].row][:_MOST_BESIDE]
            if use.remark != remark
        ]
        places, others = np.array(beside, np.intp).reshape(-1, 2).T
        context = np.zeros_like(points)
        np.add.at(context, places, self._reduced[others])
        context /= np.bincount(places, minlength=len(points)).clip(1)[:, None]
        sides = SIDE * table.sides[remarks, None].astype(np.float32)
        return unit(np.hstack([points + CONTEXT * context, sides]))


def _smoothed(points: Floats, weights: Floats) -> Floats:
    """Each point twice averaged with its neighbours, which favours subject over phrasing."""
    reach = max(3.0, REACH * weights.sum() ** 0.5)
    count = min(len(points), round(3 * reach))
    distances = -points @ points.T
    near = np.argpartition(distances, count - 1, axis=1)[:, :count]
    order = np.argsort(np.take_along_axis(distances, near, axis=1), axis=1, kind="stable")
    near = np.take_along_axis(near, order, axis=1)
    ranks = np.cumsum(weights[near], axis=1) - weights[near]
    links = np.zeros_like(distances)
    # Where there are few remarks, even the nearest may be about something else.
    related = np.interp(-np.take_along_axis(distances, near, axis=1), _RELATED, (0, 1))
    np.put_along_axis(links, near, np.exp(-ranks / reach) * related, axis=1)
    links = (links + links.T) * weights
    return unit(links @ unit(links @ points))


def _principal_axes(rows: Floats) -> Floats:
    """The directions in which `rows` vary most: [dimension, axis]."""
    if len(rows) > _SEARCHED:  # subspace iteration finds them nearly, in a tenth of the time
        spread = rows.T @ rows
        basis = np.random.default_rng(0).standard_normal((len(spread), _SEARCHED), np.float32)
        for _ in range(2):
            basis = np.linalg.qr(spread @ (spread @ basis))[0]
        axes: Floats = basis @ np.linalg.eigh(basis.T @ spread @ basis)[1][:, ::-1][:, :DIMENSIONS]
        return axes
    mixtures = np.linalg.eigh(rows @ rows.T)[1][:, ::-1][:, :DIMENSIONS]
    return unit(mixtures.T @ rows).T
