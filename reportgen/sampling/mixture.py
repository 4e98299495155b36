"""A mixture of remarks, sampled by Gibbs sweeps, and the groups on which its chains agree.

A remark joins a group with log-odds `sharpness` × (its mean likeness to the members −
`threshold`) × √min(members, _TRUSTED), against 0 for standing alone. So the number of groups is not
given.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reportgen.sampling.compiling import kernel
from reportgen.sampling.linkage import average_linkage

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

CHAINS = 6
SWEEPS = 6
_BURN_IN = 3  # sweeps of each chain that are not counted
_TRUSTED = 5  # members, beyond which a group's mean is known well enough
_NEIGHBOURS = 16  # the likest remarks, whose groups are the ones that a remark may join
_START_MARGIN = 0.05  # chains start from groups that are this much tighter than the threshold
_TOGETHER = 0.15  # the share of draws in which two parts of one final group must be together


class Mixture(NamedTuple):
    groups: Ints  # [remark]
    draws: Ints  # [draw, remark]: the groups after each counted sweep of each chain
    together: Floats  # [remark, remark]: the share of draws with both in one group


def sample_mixture(
    likeness: Floats, weights: Floats, *, threshold: float, sharpness: float, seed: int
) -> Mixture:
    """`likeness` is [remark, remark]. A remark counts as many members as its weight."""
    count = len(likeness)
    likeness = np.ascontiguousarray(likeness, np.float32)
    weights = np.ascontiguousarray(weights, np.float32)
    nearest = min(count, _NEIGHBOURS + 1)  # it is its own nearest
    neighbours = np.sort(np.argpartition(likeness, -nearest, axis=1)[:, -nearest:], axis=1)
    start = average_linkage(likeness, threshold + _START_MARGIN, weights)
    first, following = np.empty((2, count), np.int64)
    odds = np.empty(nearest, np.float64)
    random, draws = np.random.default_rng(seed), []
    for _ in range(CHAINS):
        groups = start.copy()
        sizes = np.bincount(groups, weights, count).astype(np.float32)
        for number in range(SWEEPS):
            order, uniforms = random.permutation(count), random.random(count)
            sweep(
                likeness,
                weights,
                neighbours,
                groups,
                sizes,
                order,
                uniforms,
                threshold,
                sharpness,
                first,
                following,
                odds,
            )
            if number >= _BURN_IN:
                draws.append(groups.astype(np.int16 if count < 2**15 else np.int32))
    together = np.zeros((count, count), np.uint8)
    for draw in draws:
        together += draw[:, None] == draw
    shares = together / np.float32(len(draws))
    return Mixture(average_linkage(shares, _TOGETHER, weights), np.array(draws), shares)


def joining_log_odds(means: Floats, sizes: Floats, threshold: float, sharpness: float) -> Floats:
    """The log-odds of `sweep`, for remarks that were not sampled."""
    odds: Floats = sharpness * (means - threshold) * np.sqrt(np.minimum(sizes, _TRUSTED))
    return odds


@kernel
def sweep(
    likeness: Floats,
    weights: Floats,
    neighbours: Ints,
    groups: Ints,
    sizes: Floats,
    order: Ints,
    uniforms: Floats,
    threshold: float,
    sharpness: float,
    first: Ints,
    following: Ints,
    odds: Floats,
) -> None:
    """Draw a group for each remark in `order`. The last three arrays are scratch space.

    A group's members are a linked list: its `first`, and the one `following` each, or -1.
    """
    first[:] = -1
    for remark in range(len(groups)):
        following[remark], first[groups[remark]] = first[groups[remark]], remark

    for remark in order:
        old_group = groups[remark]
        sizes[old_group] -= weights[remark]
        if first[old_group] == remark:
            first[old_group] = following[remark]
        else:
            before = first[old_group]
            while following[before] != remark:
                before = following[before]
            following[before] = following[remark]

        total = 1.0  # of standing alone
        for place in range(len(odds)):
            group = groups[neighbours[remark, place]]
            odds[place] = 0.0
            is_new = first[group] >= 0
            for earlier in range(place):  # so that a second neighbour does not offer it again
                is_new &= groups[neighbours[remark, earlier]] != group
            if is_new:
                summed, member = 0.0, first[group]
                while member >= 0:
                    summed += weights[member] * likeness[remark, member]
                    member = following[member]
                excess = summed / sizes[group] - threshold
                odds[place] = np.exp(sharpness * excess * np.sqrt(min(sizes[group], _TRUSTED)))
                total += odds[place]

        chosen, remaining = -1, uniforms[remark] * total
        for place in range(len(odds)):
            remaining -= odds[place]
            if remaining < 0:
                chosen = groups[neighbours[remark, place]]
                break
        if chosen < 0:  # it stands alone, in the first empty group
            chosen = old_group
            while first[chosen] >= 0:
                chosen = (chosen + 1) % len(sizes)
        groups[remark] = chosen
        sizes[chosen] += weights[remark]
        following[remark], first[chosen] = first[chosen], remark
