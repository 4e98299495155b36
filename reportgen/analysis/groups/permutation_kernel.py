"""The permutation test's kernel: give a breakdown's values to people in a new order, and score it.

A *unit* is what is permuted: one person in one wave. An item's *surprisal* is -log of its p-value.
Rows, labels, items and profiles are as in `panels`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reportgen.sampling.compiling import called, kernel

Numbers = NDArray[np.int32]


class Labelling(NamedTuple):
    """How an order of the units gives each row a label.

    A stratum has the rows whose authors answered equally often, and labels stay within it. Its real
    labels are laid out in slots, and its rows take those in the order drawn.
    """

    row_of: Numbers  # [unit]; -1 for somebody who did not answer
    stratum: Numbers  # [row]
    first_slot: Numbers  # [stratum]
    label: Numbers  # [slot]
    holds: NDArray[np.bool_]  # [label, value]
    sizes: Numbers  # [value]
    commonest: int  # a label. Its sums are the totals less the rest, which saves most of the work
    others: int  # how many slots have any other label


class Columns(NamedTuple):
    """A panel's columns: the items, then the dimensions of each profile.

    All are whole numbers, which add up alike in any order.
    """

    starts: Numbers  # [row + 1]: row r raised the items `raised[starts[r]:starts[r + 1]]`
    raised: Numbers
    dense: Numbers  # [row, dimension], of the profiles
    totals: Numbers  # [column]
    series: Numbers  # [column]: the score that it goes into, by its kind of item or its profile


class Scratch(NamedTuple):
    """Working space, since a kernel cannot allocate."""

    cursor: Numbers  # [stratum]: its next free slot
    sums: Numbers  # [label + 1, column]. The last row is for the value being scored
    known_at: NDArray[np.int64]  # [value, item]: where its part of `known` starts
    known: NDArray[np.float32]  # the surprisal at each count; negative until it is worked out
    surprisal: NDArray[np.float32]  # [value, item], of the last permutation


@kernel
def score_permutations(
    orders: Numbers,
    labelling: Labelling,
    columns: Columns,
    scratch: Scratch,
    scores: NDArray[np.float64],
) -> None:
    """For each order of the units, fill `scores`, which is [order, series] and starts at zero.

    A kind of item scores its greatest surprisal, and a profile its spread between the values.
    """
    sums, items, people = scratch.sums, scratch.surprisal.shape[1], len(labelling.stratum)
    labels, width = len(labelling.holds), len(columns.totals)
    for order in range(len(orders)):
        _add_up(orders[order], labelling, columns, scratch)
        for value in range(len(labelling.sizes)):
            size = labelling.sizes[value]
            for column in range(width):
                sums[labels, column] = 0
            for label in range(labels):
                if labelling.holds[label, value]:
                    for column in range(width):
                        sums[labels, column] += sums[label, column]
            for item in range(items):
                count, series = sums[labels, item], columns.series[item]
                at = scratch.known_at[value, item] + count
                if scratch.known[at] < 0:
                    scratch.known[at] = surprisal(count, size, columns.totals[item], people)
                scratch.surprisal[value, item] = scratch.known[at]
                scores[order, series] = max(scores[order, series], scratch.known[at])
            for column in range(items, width):
                scores[order, columns.series[column]] += float(sums[labels, column]) ** 2 / size


@kernel
def pair_surprisal(count: int, size: int, other_count: int, other_size: int) -> float:
    """The surprisal of one value against one other, in place of all the rest."""
    return surprisal(count, size, count + other_count, size + other_size)


@called
def _add_up(order: Numbers, labelling: Labelling, columns: Columns, scratch: Scratch) -> None:
    """Give out the labels in this order, and sum each label's columns into `scratch.sums`."""
    sums, cursor, items = scratch.sums, scratch.cursor, scratch.surprisal.shape[1]
    for label in range(len(labelling.holds)):
        for column in range(sums.shape[1]):
            sums[label, column] = 0
    for stratum in range(len(cursor)):
        cursor[stratum] = labelling.first_slot[stratum]
    left = labelling.others
    for unit in order:
        if left == 0:
            break
        row = labelling.row_of[unit]
        if row >= 0:
            label = labelling.label[cursor[labelling.stratum[row]]]
            cursor[labelling.stratum[row]] += 1
            if label != labelling.commonest:
                left -= 1
                for at in range(columns.starts[row], columns.starts[row + 1]):
                    sums[label, columns.raised[at]] += 1
                target, source = sums[label, items:], columns.dense[row]
                for dimension in range(len(source)):
                    target[dimension] += source[dimension]
    for column in range(sums.shape[1]):
        rest = columns.totals[column]
        for label in range(len(labelling.holds)):
            rest -= sums[label, column]
        sums[labelling.commonest, column] = rest


@called
def surprisal(count: int, size: int, raised: int, people: int) -> float:
    """-log of the smaller hypergeometric mid-p tail.

    Of `people`, `raised` raised the item, and `count` of those are among the value's `size`.
    """
    # The 2 by 2 table: a and b have the value, and a and c raised the item.
    a, b, c = float(count), float(size - count), float(raised - count)
    d = people - a - b - c
    if a * d < b * c:  # so that the smaller tail is the one in which `a` grows
        a, b, c, d = b, a, d, c
    log_mass = _log_choose(a + b, a) + _log_choose(c + d, c) - _log_choose(a + b + c + d, a + c)
    tail, term = 0.5, 1.0  # as multiples of the observed table's chance, of which half counts
    while term > 1e-12:
        term *= b * c / ((a + 1) * (d + 1))
        tail += term
        a, b, c, d = a + 1, b - 1, c - 1, d + 1
    found = -log_mass - math.log(tail)
    if found < math.log(2):  # this tail is over a half after all, so take the other
        found = -math.log1p(-math.exp(-found))
    return math.floor(found * 1e5 + 0.5) / 1e5  # so that tables which mirror each other tie


@called
def _log_choose(total: float, some: float) -> float:
    return math.lgamma(total + 1) - math.lgamma(some + 1) - math.lgamma(total - some + 1)
