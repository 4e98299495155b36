"""The topics that keep coming back when participants are resampled, and how surely they do."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.arrays import (
    OTHER,
    Flags,
    Floats,
    Ints,
    centres,
    jaccard,
    nearest,
    one_hot,
)
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.clustering.linkage import link, resize
from reportgen.analysis.topics.space.placed_responses import PlacedResponses

RESAMPLES = 16  # one for each chain of the sampler
KEPT = 0.8  # of the participants, in each
ALIKE = 0.42  # mean cosine at which two clusters are one topic; this sets the count
TOGETHER = 0.4  # share of resamples that must put responses together
FITS = 0.12  # cosine to the rest of its topic, below which a response goes to Other
FITS_OF_USUAL = 0.3  # or this share of the median there, if that is more
MOST_OTHER = 0.1  # of the responses; beyond this a ragbag stays, as a weak topic
_LINKED = 500  # responses that one resample clusters; the others go to the nearest centre


@dataclass(frozen=True, slots=True)
class Resamples:
    """Separate clusterings of the sample. Both arrays are [resample, response of the sample]."""

    kept: Flags
    clusters: Ints

    def stability(self, main: Ints, whole: Flags) -> Floats:
        """Each topic's mean overlap with its best match, among the responses that were kept.

        A topic that is not `whole`, such as one merged by the analyst, may match several.
        """
        overlaps, members = [], one_hot(main, len(whole))
        for kept, clusters in zip(self.kept & (main != OTHER), self.clusters, strict=True):
            mine, theirs = members[kept], one_hot(clusters[kept], clusters.max() + 1)
            inside = (2 * theirs.T @ mine > theirs.sum(axis=0)[:, None]).astype(np.float32)
            single, several = jaccard(mine, theirs).max(axis=1), jaccard(mine, theirs @ inside)
            overlaps.append(np.where(whole, single, np.maximum(single, several.diagonal())))
        stability: Floats = np.mean(overlaps, axis=0)
        return stability


def kept_people(placed: PlacedResponses) -> Flags:
    """Which responses of the sample each resample keeps: all of a person's, or none."""
    people = np.unique(placed.people[placed.sample], return_inverse=True)[1]
    if people.max() < 4:  # too few to leave one out, so responses stand in for them
        people = np.arange(len(people))
    random, count = np.random.default_rng([placed.seed, 1]), people.max() + 1
    kept: Flags = np.array([random.permutation(count) < KEPT * count for _ in range(RESAMPLES)])
    return kept[:, people]


def resample(placed: PlacedResponses, count: int | None) -> Resamples:
    space, kept = placed.space, kept_people(placed)
    random = np.random.default_rng([placed.seed, 2])
    runs = []
    for keep in kept:
        rows = random.permutation(np.flatnonzero(keep))[:_LINKED]
        points = space.smooth_among(keep, rows)
        smallest = placed.smallest * len(rows) / len(keep)
        found = _large_centres(points, link(points, ALIKE), smallest, count)
        clusters = nearest(space.smoothed, found)
        clusters[rows] = nearest(points, found)
        runs.append(clusters)
    return Resamples(kept, np.array(runs))


def agreed_assignment(
    placed: PlacedResponses, resamples: Resamples, count: int | None
) -> Assignment:
    """Topics from the groups of responses that the resamples tend to keep together."""
    patterns, pattern_of, weights = np.unique(
        resamples.clusters.T, axis=0, return_inverse=True, return_counts=True
    )
    votes = np.hstack([one_hot(run, run.max() + 1) for run in patterns.T])
    clusters = link(votes, TOGETHER * RESAMPLES, weights.astype(np.float32))[pattern_of]
    return _assign(
        placed, _large_centres(placed.space.smoothed, clusters, placed.smallest, count), not count
    )


def quick_assignment(placed: PlacedResponses) -> Assignment:
    """From one clustering, for when topics are known and only new ones are sought."""
    points = placed.space.smoothed[:: -(-len(placed.sample) // (2 * _LINKED))]
    smallest = placed.smallest * len(points) / len(placed.sample)
    return _assign(placed, _large_centres(points, link(points, ALIKE), smallest, None), True)


def misfits(placed: PlacedResponses, main: Ints, count: int) -> Flags:
    """The responses that are hardly like the rest of their topic, given how alike those are."""
    fits, bars = placed.fit(main, count), np.full(len(main), FITS)
    for topic in np.unique(main):
        bars[main == topic] = max(FITS, FITS_OF_USUAL * float(np.median(fits[main == topic])))
    return fits < bars


def is_ragbag(placed: PlacedResponses, rows: Ints) -> bool:
    """Odd responses gather in clusters of their own, with neither words nor meaning in common."""
    return placed.likeness(rows) < 0.15 and placed.shared_wording(rows) < 0.25


def _assign(placed: PlacedResponses, found: Floats, free_count: bool) -> Assignment:
    """Each response goes to its nearest centre, or else to Other."""
    sizes = np.bincount(nearest(placed.smoothed[placed.sample], found), minlength=len(found))
    main = nearest(placed.smoothed, found[sizes >= min(3 if free_count else 1, sizes.max())])
    count = main.max() + 1
    other = misfits(placed, main, count)
    for n in range(count) if free_count else ():
        inside = main == n
        if is_ragbag(placed, np.flatnonzero(inside)) and (other | inside).mean() <= MOST_OTHER:
            other |= inside
    return Assignment.of(np.where(other, OTHER, main))


def _large_centres(points: Floats, clusters: Ints, smallest: float, count: int | None) -> Floats:
    members = one_hot(clusters, clusters.max() + 1)
    sizes = members.sum(axis=0)
    found = centres(members[:, sizes >= min(smallest, sizes.max())], points)
    if count:
        clusters = resize(points, nearest(points, found), count)
        found = centres(one_hot(clusters, clusters.max() + 1), points)
    return found
