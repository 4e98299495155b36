"""Resampling of priors, discounts and concentrations from their posteriors, in every lane.

Each concentration has an exponential prior and each discount a uniform one.
"""

import math
from collections.abc import Callable

import numpy as np

from reportgen.sampling import stirling
from reportgen.sampling.compiling import kernel
from reportgen.sampling.corpus import Array
from reportgen.sampling.indicators import Background
from reportgen.sampling.lanes import LANES
from reportgen.sampling.lda import PRIOR_RANGE, Chains
from reportgen.sampling.restaurants import Restaurants, set_discount

# Means of the exponential priors.
WORD_CONCENTRATION_MEAN = 1000.0
TOPIC_CONCENTRATION_MEAN = 10.0

_CONCENTRATION_RANGE = 1e-4, 1e7
# Posteriors are wide with little text and narrow with much, so every scale is tried in turn.
_STEP_SIZES = 2.0, 0.6, 0.2, 0.06, 0.02


class RisingFactorials:
    """Sums of log rising factorials over the first axis of an array of counts.

    Most counts are zero and the rest repeat, so each column keeps only its distinct `counts`, and
    how many `times` each occurs.
    """

    def __init__(self, counts: Array) -> None:
        self.shape = counts.shape[1:]
        columns, flat = math.prod(self.shape), counts.ravel()
        where = np.flatnonzero(flat > 0)
        keys = flat[where].astype(np.int64) * columns + where % columns
        keys, self.times = np.unique(keys, return_counts=True)
        self.counts, self.columns = np.divmod(keys, columns)

    def __call__(self, start: Array, step: Array | float = 1) -> Array:
        """Σ log(start·(start + step)·…), with as many factors as each count."""
        sums, starts, steps = np.zeros((3, *self.shape))
        starts[:], steps[:] = start, step
        _add_rising(
            self.columns, self.counts, self.times, starts.ravel(), steps.ravel(), sums.ravel()
        )
        return sums  # type: ignore[no-any-return]

    def draw_tables(self, concentration: Array, random: np.random.Generator) -> Array:
        """The tables that these customers would open under a Dirichlet process.

        With n seated, the next opens a table with probability concentration / (concentration + n).
        """
        # [n, column]: how many restaurants have more than n customers.
        reaching = np.zeros((self.counts.max(initial=0), concentration.size), np.int64)
        reaching[self.counts - 1, self.columns] = self.times
        reaching = reaching[::-1].cumsum(axis=0)[::-1]
        seated, column = np.nonzero(reaching)
        weight = concentration.ravel()[column].astype(np.float64)
        opened = random.binomial(reaching[seated, column], weight / (weight + seated))
        return np.bincount(column, opened, concentration.size).reshape(self.shape)


class TopicPriorLearner:
    """Learns α = b·π, where b is a concentration and π ~ Dirichlet(mass / topics).

    With the mass learned too (`sparse`), this is a truncated hierarchical Dirichlet process,
    under which unneeded topics fade away. Otherwise π is uniform on the simplex.
    """

    def __init__(self, chains: Chains, sparse: bool) -> None:
        self.chains, self.sparse = chains, sparse
        self.mass = np.full(LANES, float(chains.count))
        self.lengths = RisingFactorials(np.repeat(chains.corpus.lengths[:, None], LANES, axis=1))

    def __call__(self, random: np.random.Generator) -> None:
        prior = self.chains.prior[0]
        tables = RisingFactorials(self.chains.document_counts()).draw_tables(prior, random)
        if self.sparse:
            each = RisingFactorials(tables)
            total = RisingFactorials(tables.sum(axis=0, keepdims=True))
            self.mass[:] = _metropolis(
                self.mass,
                lambda m: each(m / len(prior)) - total(m) - m / TOPIC_CONCENTRATION_MEAN,
                random,
            )
        shares = np.maximum(random.gamma(self.mass / len(prior) + tables), np.finfo(float).tiny)
        concentration = _metropolis(
            prior.sum(axis=0),
            lambda b: (
                tables.sum(axis=0) * np.log(b) - self.lengths(b) - b / TOPIC_CONCENTRATION_MEAN
            ),
            random,
        )
        prior[:] = np.maximum(shares / shares.sum(axis=0) * concentration, PRIOR_RANGE[0])


def resample_background(background: Background, random: np.random.Generator) -> None:
    """Resample its concentration and discount. Each word in use is exactly one table."""
    counts, total, discount, concentration = background
    of_customers, of_joiners = RisingFactorials(total), RisingFactorials(counts - 1)
    of_tables = RisingFactorials(np.count_nonzero(counts, axis=0, keepdims=True))
    concentration[0] = _metropolis(
        concentration[0],
        lambda b: of_tables(b, discount[0]) - of_customers(b) - b / WORD_CONCENTRATION_MEAN,
        random,
    )
    discount[0] = _metropolis(
        discount[0],
        lambda a: of_tables(concentration[0], a) + of_joiners(1 - a),
        random,
        stirling.DISCOUNT_RANGE,
    )


def resample_pitman_yor(
    restaurants: Restaurants, customers: Array, tables: Array, cells: Array,
    random: np.random.Generator,
) -> None:  # fmt: skip
    """Resample each topic's concentration b, then the discount a that all share.

    `customers` and `tables` are totals, as (restaurants of the topic, topics, lanes).
    """
    of_customers, of_tables = RisingFactorials(customers), RisingFactorials(tables)
    discount = restaurants.weights.discount
    restaurants.concentration[:] = concentration = _metropolis(
        restaurants.concentration,
        lambda b: of_tables(b, discount) - of_customers(b) - b / WORD_CONCENTRATION_MEAN,
        random,
    )
    discount = _metropolis(
        discount,
        lambda a: of_tables(concentration, a).sum(axis=0) + stirling.sum_of_logs(cells, a),
        random,
        stirling.DISCOUNT_RANGE,
    )
    set_discount(restaurants, discount)


def distinct_cells(chains: Array, customers: Array, tables: Array) -> Array:
    """Rows of (lane, customers - tables, tables, how often), for `stirling.sum_of_logs`."""
    size = int(customers.max(initial=0)) + 1
    columns = [column.astype(np.int64) for column in (chains, customers - tables, tables)]
    keys, times = np.unique(np.ravel_multi_index(columns, (LANES, size, size)), return_counts=True)
    return np.column_stack([*np.unravel_index(keys, (LANES, size, size)), times])


def _metropolis(
    start: Array, log_density: Callable[[Array], Array], random: np.random.Generator,
    bounds: tuple[float, float] = _CONCENTRATION_RANGE,
) -> Array:  # fmt: skip
    """A random walk on the logarithms of positive values that are independent of each other."""
    value = np.clip(start.astype(np.float64), *bounds)
    density = log_density(value)
    for size in _STEP_SIZES:
        step = size * random.standard_normal(value.shape)
        wanted = value * np.exp(step)
        proposal = np.clip(wanted, *bounds)
        proposed = log_density(proposal)
        # `step` is the log of the Jacobian, and minus an exponential is the log of a uniform.
        better = proposed - density + step > -random.standard_exponential(value.shape)
        accept = better & (proposal == wanted)
        value, density = np.where(accept, proposal, value), np.where(accept, proposed, density)
    return value


@kernel
def _add_rising(
    columns: Array, counts: Array, times: Array, start: Array, step: Array, sums: Array
) -> None:
    for row in range(len(columns)):
        column, count = columns[row], counts[row]
        first = start[column] / step[column]
        log_product = math.lgamma(first + count) - math.lgamma(first)
        sums[column] += times[row] * (log_product + count * math.log(step[column]))
