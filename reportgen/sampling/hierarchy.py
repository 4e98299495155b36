"""Chains for the models with Pitman-Yor levels: NP-LDA, and any model made bursty."""

import numpy as np

from reportgen.sampling import indicators, learning
from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.indicators import (
    DIRICHLET,
    FIXED,
    NO_TABLE,
    PITMAN_YOR,
    Background,
    Tokens,
    Topics,
)
from reportgen.sampling.lanes import LANES, lane_array
from reportgen.sampling.lda import Chains, empty_logs, mean_logs, pool, topic_counts_by
from reportgen.sampling.restaurants import (
    Restaurants,
    empty_restaurants,
    mean_distributions,
    set_discount,
)

# Where learning starts from.
_DISCOUNT = 0.5
_CONCENTRATION = 100.0


class HierarchyChains(Chains):
    """Call one of the `use_` methods to say what the topics are, then `advance`.

    `restaurants` explains customers and tables, and `indicators` has the sweep.

    If `bursty`, a document's repeats of a word must be side by side (`Corpus.grouped`).
    """

    topics: Topics

    def __init__(
        self, corpus: Corpus, prior: Array, seed: np.random.SeedSequence, bursty: bool
    ) -> None:
        super().__init__(corpus, prior, seed)
        self.bursty = bursty
        heads = self.assignments.copy() if bursty else self.assignments
        self.tokens = Tokens(corpus.words, corpus.starts, self.assignments, heads)
        self.runs = corpus.runs
        longest_run = np.bincount(self.runs).max(initial=0) if bursty else 0
        # One document's own copies of the topics, which only a bursty model uses.
        self.own = empty_restaurants(1, self.count, _CONCENTRATION, int(longest_run))
        set_discount(self.own, _DISCOUNT)

    def use_dirichlet_topics(self, word_prior: float) -> None:
        restaurants = self._seated(word_prior * self.corpus.vocabulary_size, 0)
        restaurants.joining[:] = restaurants.customers
        self._use(DIRICHLET, restaurants)

    def use_pitman_yor_topics(self) -> None:
        restaurants = self._seated(
            _CONCENTRATION, int(np.bincount(self.corpus.words).max(initial=0))
        )
        restaurants.tables[:] = np.ceil(restaurants.customers**_DISCOUNT)
        restaurants.all_tables[:] = restaurants.tables.sum(axis=0)
        set_discount(restaurants, _DISCOUNT)
        self._use(PITMAN_YOR, restaurants)

    def use_fixed_topics(self, words: Array) -> None:
        """`words` is φ, as (words, topics, lanes). Sampling leaves it as it is."""
        restaurants = empty_restaurants(len(words), self.count, 1)
        restaurants.joining[:], restaurants.opening[:] = words, 0
        self._use(FIXED, restaurants)

    def _seated(self, concentration: float, most_customers: int) -> Restaurants:
        """The topics' restaurants, with each token a customer in its present topic."""
        size = self.corpus.vocabulary_size
        restaurants = empty_restaurants(size, self.count, concentration, most_customers)
        restaurants.customers[:] = topic_counts_by(
            self.corpus.words, size, self.assignments, self.count
        )
        restaurants.all_customers[:] = restaurants.customers.sum(axis=0)
        return restaurants

    def _use(self, kind: int, restaurants: Restaurants) -> None:
        # Unless it is learned, one count for every word makes the background uniform.
        learned = kind == PITMAN_YOR
        counts = lane_array(
            len(restaurants.tables), fill=restaurants.tables.sum(axis=1) if learned else 1
        )
        background = Background(
            counts,
            total=lane_array(1, fill=counts.sum(axis=0)),
            discount=lane_array(1, fill=_DISCOUNT if learned else 0),
            concentration=lane_array(1, fill=_CONCENTRATION if learned else 0),
        )
        self.topics = Topics(kind, restaurants, background)

    def advance(self, sweeps: int) -> Array:
        logs = empty_logs()
        indicators.sweep(
            sweeps, self.tokens, self.prior, self.topics, self.bursty, self.own, self.streams,
            lane_array(4, self.count), logs,
        )  # fmt: skip
        return mean_logs(logs, len(self.corpus.words))

    def estimates(self) -> dict[str, Array]:
        kind, shared, _ = self.topics
        background = _mean_background(self.topics.background)
        found = {"words": mean_distributions(shared, background[:, None])}
        found["evidence"] = shared.concentration + shared.all_customers
        if kind == PITMAN_YOR:
            found["background"] = background
            found["discount"], found["concentration"] = shared.discount[0], shared.concentration
        if self.bursty:
            found["burst_discount"] = self.own.discount[0]
            found["confidence"] = self.own.concentration
        return found

    def word_evidence(self) -> tuple[Array, Array]:
        shared = self.topics.restaurants
        concentration = np.median(
            shared.concentration + shared.discount * shared.all_tables, axis=0
        )
        return shared.customers, _mean_background(self.topics.background) * concentration

    def relabel(self, into: Array) -> None:
        opened_no_table = self.tokens.heads == NO_TABLE
        super().relabel(into)
        self.tokens.heads[:] = np.where(opened_no_table, NO_TABLE, self.assignments)
        kind, shared, _ = self.topics
        pool(
            into,
            shared.customers,
            shared.tables,
            shared.joining,
            shared.all_customers,
            shared.all_tables,
        )
        if kind == PITMAN_YOR:
            set_discount(shared, shared.weights.discount)

    def document_tables(self) -> Array:
        """How many tables each document has for each topic, as (documents, topics, lanes)."""
        return topic_counts_by(self.corpus.owners, len(self.corpus), self.tokens.heads, self.count)

    def learn(self, random: np.random.Generator) -> None:
        """Resample every discount and concentration."""
        kind, shared, background = self.topics
        if kind == PITMAN_YOR:
            where = np.flatnonzero(shared.customers > shared.tables)
            cells = learning.distinct_cells(
                where % LANES, shared.customers.ravel()[where], shared.tables.ravel()[where]
            )
            learning.resample_pitman_yor(
                shared, shared.all_customers[None], shared.all_tables[None], cells, random
            )
            learning.resample_background(background, random)
        if self.bursty:
            learning.resample_pitman_yor(
                self.own, self.document_counts(), self.document_tables(), self._own_cells(), random
            )

    def _own_cells(self) -> Array:
        """The customers and tables of each document, word and topic, as `learning.distinct_cells`.

        A word that a document uses once has one customer at one table, which tells nothing.
        """
        repeated = np.flatnonzero(np.bincount(self.runs)[self.runs] > 1)
        places = self.runs[repeated, None] * self.count + self.assignments[repeated]
        # The lowest bit says whether the token opened a table, so that one sort does it all.
        keys = (places * LANES + np.arange(LANES)) * 2 + (self.tokens.heads[repeated] != NO_TABLE)
        keys = np.sort(keys, axis=None)
        firsts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
        customers, tables = np.diff(firsts, append=len(keys)), np.add.reduceat(keys & 1, firsts)
        return learning.distinct_cells((keys[firsts] >> 1) % LANES, customers, tables)


def _mean_background(background: Background) -> Array:
    """Words of the vocabulary that were never used share what the process keeps for new words."""
    counts, _, discount, concentration = background
    used = counts[:, :1] > 0
    spare = (concentration + discount * int(used.sum())) / max(int((~used).sum()), 1)
    weights = np.where(used, counts - discount, spare)
    return np.asarray(weights / weights.sum(axis=0, dtype=np.float64), np.float32)
