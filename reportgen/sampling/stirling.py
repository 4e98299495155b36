"""Generalised Stirling numbers S(n, t; a), and the seating weights that are ratios of them.

S sums the Pitman-Yor weights of all ways to seat n customers at t tables. It overflows at once,
so this module works with C = S·t!/n!, indexed by `extra` = n - t and `tables` = t. C is the
coefficient of x^extra in h(x)^t, where h(x) = (1 - (1 - x)^a) / (a·x).

Small counts use a recurrence. Filling it out to large counts would be quadratic, so they use
Cauchy's integral for that coefficient, which costs the same at any size. The sampler interpolates
between remembered values of it. Up to 900,000 customers, the tests hold the logarithms to within
10⁻⁶ and the sampler's weights to within 0.03%.
"""

import math
from typing import NamedTuple

import numpy as np

from reportgen.sampling.compiling import called, inlined, kernel
from reportgen.sampling.corpus import Array
from reportgen.sampling.lanes import LANES

DISCOUNT_RANGE = 0.001, 0.9  # over which the integral is accurate
_NEAR = 128  # counts below this use the recurrence
_STEPS_PER_DOUBLING = 16  # of the grid on which larger counts are interpolated


class Weights(NamedTuple):
    """The weights of joining a table and of opening one, as (extra, tables, lanes, 2)."""

    near: Array  # for every pair of counts below _NEAR
    far: Array  # on a logarithmic grid, each worked out when first needed; NaN until then
    discount: Array  # (lanes,)


def empty_weights(most_customers: int) -> Weights:
    """Room for any count up to `most_customers`. Call `set_discount` before use."""
    near = min(most_customers + 1, _NEAR)
    far = _place_on_grid(most_customers)[0] + 2 if most_customers >= _NEAR else 0
    return Weights(
        np.zeros((near, near, LANES, 2), np.float32),
        np.zeros((far, far, LANES, 2), np.float32),
        np.zeros(LANES),
    )


def set_discount(weights: Weights, discount: Array | float) -> None:
    weights.discount[:] = discount
    size = len(weights.near)
    scaled = np.zeros((size + 1, size + 1, LANES))
    _fill_by_recurrence(weights.discount, scaled)
    here = np.where(scaled > 0, scaled, 1)[:-1, :-1]
    weights.near[..., 0] = np.arange(1, size + 1)[:, None, None] * scaled[1:, :-1] / here
    weights.near[..., 1] = scaled[:-1, 1:] / here
    weights.far[:] = np.nan


def sum_of_logs(cells: Array, discount: Array) -> Array:
    """Σ times·log C in each lane, over rows of (lane, extra, tables, times)."""
    extra, tables = np.minimum(cells[:, 1:3].max(axis=0, initial=0) + 1, _NEAR)
    scaled, sums = np.zeros((extra, tables, LANES)), np.zeros(LANES)
    _fill_by_recurrence(discount, scaled)
    _add_logs(cells, discount, scaled, sums)
    return sums


@inlined
def look_up(weights: Weights, extra: int, tables: int, chain: int) -> tuple[float, float]:
    """The table-indicator weights of one more customer joining a table, and opening one.

    They are S(n+1, t)/S(n, t)·(n+1-t)/(n+1) and S(n+1, t+1)/S(n, t)·(t+1)/(n+1).
    """
    if extra < _NEAR and tables < _NEAR:
        return weights.near[extra, tables, chain, 0], weights.near[extra, tables, chain, 1]
    return _interpolate(weights.far, extra, tables, chain, weights.discount[chain])


@kernel
def _fill_by_recurrence(discount: Array, scaled: Array) -> None:
    """Fill `scaled`, which is (extra, tables, lanes), with C."""
    for chain in range(LANES):
        for tables in range(scaled.shape[1]):
            scaled[0, tables, chain] = 1
    for extra in range(1, scaled.shape[0]):
        for tables in range(1, scaled.shape[1]):
            share = 1 / (extra + tables)
            for chain in range(LANES):
                joined = extra + tables - 1 - tables * discount[chain]
                scaled[extra, tables, chain] = share * (
                    joined * scaled[extra - 1, tables, chain]
                    + tables * scaled[extra, tables - 1, chain]
                )


@kernel
def _add_logs(cells: Array, discount: Array, scaled: Array, sums: Array) -> None:
    for row in range(len(cells)):
        chain, extra, tables = cells[row, 0], cells[row, 1], cells[row, 2]
        if extra < _NEAR and tables < _NEAR:
            sums[chain] += cells[row, 3] * math.log(scaled[extra, tables, chain])
        else:
            sums[chain] += cells[row, 3] * by_integral(extra, tables, discount[chain])[0]


@called
def _place_on_grid(count: int) -> tuple[int, int, int]:
    """The index of the grid line at or below `count`, its count, and the gap to the next."""
    shift = 0
    while count >> shift >= 2 * _STEPS_PER_DOUBLING:
        shift += 1
    return shift * _STEPS_PER_DOUBLING + (count >> shift), count >> shift << shift, 1 << shift


@called
def _interpolate(
    far: Array, extra: int, tables: int, chain: int, discount: float
) -> tuple[float, float]:
    """Both weights, bilinearly between four points of the grid."""
    row, row_extra, row_gap = _place_on_grid(extra)
    column, column_tables, column_gap = _place_on_grid(tables)
    down, across = (extra - row_extra) / row_gap, (tables - column_tables) / column_gap
    joining = opening = 0.0
    for i in range(2):
        for j in range(2):
            share = (down if i else 1 - down) * (across if j else 1 - across)
            if share > 0:
                corner = far[row + i, column + j, chain]
                if math.isnan(corner[0]):
                    _, corner[0], corner[1] = by_integral(
                        row_extra + i * row_gap, column_tables + j * column_gap, discount
                    )
                joining += share * corner[0]
                opening += share * corner[1]
    return np.float32(joining), np.float32(opening)  # type: ignore[return-value]


@called
def by_integral(extra: int, tables: int, discount: float) -> tuple[float, float, float]:
    """log C, and the weights of joining and opening, for a hundred customers or more.

    With x = exp(-s), the contour crosses the real axis at the integrand's saddle point and
    bends left as the path of steepest descent does. The integrand then falls like a bell
    curve, on which the trapezium rule converges geometrically.
    """
    crossing = _saddle(extra, tables, discount)
    skew = 1 + (2 - discount) / math.expm1(crossing)
    steps = math.ceil(3 * math.pi * math.sqrt((extra + 2) * skew))
    peak = _log_h(complex(crossing), discount).real
    total = with_extra = with_table = 0.0
    for step in range(steps):
        angle = (step + 0.5) * math.pi / steps
        offset = complex(-2 * skew / 3 * math.sin(angle / 2) ** 2, angle)
        log_h = _log_h(crossing + offset, discount)
        term = np.exp(tables * (log_h - peak) + extra * offset)
        term *= complex(1, skew / 3 * math.sin(angle))
        total += term.real
        with_extra += (term * np.exp(crossing + offset)).real
        with_table += (term * np.exp(log_h)).real
        if abs(term.real) + abs(term.imag) < 1e-12:
            break
    log_scaled = math.log(total / steps) + tables * peak + extra * crossing
    return log_scaled, (extra + 1) * with_extra / total, with_table / total


@inlined
def _saddle(extra: int, tables: int, discount: float) -> float:
    """The saddle point, by bisection, and no nearer than 2/n to the branch point at s = 0."""
    low, high = 2 / (extra + tables), 30.0
    for _ in range(22):
        middle = math.sqrt(low * high)
        log_rest = math.log1p(-math.exp(-middle))
        mean_size = discount / math.expm1(middle) / math.expm1(-discount * log_rest)
        if tables * (mean_size - 1) > extra + 0.5:
            low = middle
        else:
            high = middle
    return low


@inlined
def _log_h(s: complex, discount: float) -> complex:
    """log h(exp(-s)). There is no complex log1p or expm1, so both are spelt out."""
    x = np.exp(-s)
    if s.real > 1:
        log_size = math.log1p(x.real * (x.real - 2) + x.imag**2) / 2
    else:
        log_size = math.log((1 - x.real) ** 2 + x.imag**2) / 2
    grown, turn = math.expm1(discount * log_size), discount * math.atan2(-x.imag, 1 - x.real)
    real = 2 * math.sin(turn / 2) ** 2 - grown * math.cos(turn)
    imaginary = -(grown + 1) * math.sin(turn)
    size = math.hypot(real, imaginary) / discount
    return s + complex(math.log(size), math.atan2(imaginary, real))
