"""Pitman-Yor word distributions, held as counts of customers and tables.

Each topic is a restaurant, each word a dish and each token a customer. A customer who opens a
table is also a customer of the distribution above. Only counts are kept, never the seating, as
in "Sampling table configurations for the hierarchical Poisson-Dirichlet process". The same
record serves for the topics, and for one document's own copies of them.
"""

from typing import NamedTuple

from reportgen.sampling import stirling
from reportgen.sampling.compiling import inlined, kernel
from reportgen.sampling.corpus import Array
from reportgen.sampling.lanes import LANES, Lanes, lane_array, load


class Restaurants(NamedTuple):
    customers: Array  # n, (dishes, topics, lanes)
    tables: Array  # t, likewise
    joining: Array  # `stirling.look_up` of those two, kept so that lanes can be read at once
    opening: Array
    all_customers: Array  # N, (topics, lanes)
    all_tables: Array  # T, likewise
    concentration: Array  # b, likewise
    discount: Array  # a, (1, lanes)
    weights: stirling.Weights


def empty_restaurants(
    dishes: int, topics: int, concentration: Array | float, most_customers: int = 0
) -> Restaurants:
    return Restaurants(
        customers=lane_array(dishes, topics),
        tables=lane_array(dishes, topics),
        joining=lane_array(dishes, topics),
        opening=lane_array(dishes, topics, fill=1),
        all_customers=lane_array(topics),
        all_tables=lane_array(topics),
        concentration=lane_array(topics, fill=concentration),
        discount=lane_array(1),
        weights=stirling.empty_weights(most_customers),
    )


def set_discount(restaurants: Restaurants, discount: Array | float) -> None:
    restaurants.discount[:] = discount
    stirling.set_discount(restaurants.weights, discount)
    _reweigh_all(restaurants)


def mean_distributions(restaurants: Restaurants, base: Array | float) -> Array:
    """The posterior mean of each topic's distribution over dishes, given the one above."""
    discount, concentration = restaurants.discount, restaurants.concentration
    mean: Array = restaurants.customers - discount * restaurants.tables
    mean += (concentration + discount * restaurants.all_tables) * base
    mean /= concentration + restaurants.all_customers
    return mean


@inlined
def choose_leaver(
    restaurants: Restaurants, dish: int, topic: int, chain: int, chance: float
) -> tuple[bool, bool]:
    """Whether a random customer opened their table, and if so whether they must stay.

    They must if theirs is the dish's only table and others sit at it.
    """
    customers = restaurants.customers[dish, topic, chain]
    tables = restaurants.tables[dish, topic, chain]
    opened = chance * customers <= tables
    return opened, opened & (tables == 1) & (customers > 1)


@inlined
def seat(
    restaurants: Restaurants, dish: int, topic: int, chain: int, customers: int, tables: int
) -> None:
    """Add customers and tables, or with negative numbers take them away."""
    restaurants.customers[dish, topic, chain] += customers
    restaurants.tables[dish, topic, chain] += tables
    restaurants.all_customers[topic, chain] += customers
    restaurants.all_tables[topic, chain] += tables
    reweigh(restaurants, dish, topic, chain)


@inlined
def reweigh(restaurants: Restaurants, dish: int, topic: int, chain: int) -> None:
    tables = int(restaurants.tables[dish, topic, chain])
    extra = int(restaurants.customers[dish, topic, chain]) - tables
    joining, opening = stirling.look_up(restaurants.weights, extra, tables, chain)
    restaurants.joining[dish, topic, chain] = joining
    restaurants.opening[dish, topic, chain] = opening


@inlined
def offer(
    restaurants: Restaurants, dish: int, topic: int, base: Lanes, chance: Lanes
) -> tuple[Lanes, Lanes]:
    """The weight of one more customer for a dish, and a draw of whether they open a table."""
    concentration = load(restaurants.concentration, topic)
    room = concentration + load(restaurants.discount, 0) * load(restaurants.all_tables, topic)
    opening = room * load(restaurants.opening, (dish, topic)) * base
    either = load(restaurants.joining, (dish, topic)) + opening
    weight = either / (concentration + load(restaurants.all_customers, topic))
    return weight, 1 - (opening < chance * either)


@kernel
def _reweigh_all(restaurants: Restaurants) -> None:
    for dish in range(restaurants.customers.shape[0]):
        for topic in range(restaurants.customers.shape[1]):
            for chain in range(LANES):
                reweigh(restaurants, dish, topic, chain)
