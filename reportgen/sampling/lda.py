"""Collapsed Gibbs sampling for LDA, sixteen chains at a time.

Counts are stored as (words, topics, lanes), and each lane is an exact chain with its own random
stream. They are float32 but always whole, with priors added only as they are read, so they cannot
drift. `prior` is α, as (documents, topics, lanes) or (1, topics, lanes).

Equation numbers are those of Malcolm and Buntine, "Numerical Algorithms for the Analysis of Expert
Opinions Elicited in Text Format".
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from reportgen.sampling.compiling import inlined, kernel
from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.lanes import (
    LANES,
    Lanes,
    lane,
    lane_array,
    load,
    prefetch,
    random_streams,
    splat,
    store,
    uniform,
)

PRIOR_RANGE = 1e-10, 1e10  # products of two priors stay well within float32

# A step between sweeps, such as resampling a prior, and the sweeps after which it is taken.
Update = tuple[Callable[[], None], range]


class Chains(ABC):
    """The state of sixteen chains, which start from a draw from `prior`."""

    def __init__(self, corpus: Corpus, prior: Array, seed: np.random.SeedSequence) -> None:
        self.corpus, self.prior, self.count = corpus, prior, prior.shape[1]
        self.streams = random_streams(seed)
        self.assignments = lane_array(len(corpus.words), dtype=np.uint16)
        _draw_from_prior(
            corpus.starts, prior, self.streams, lane_array(self.count), self.assignments
        )

    @abstractmethod
    def advance(self, sweeps: int) -> Array:
        """Run `sweeps` sweeps. Returns each lane's log-likelihood per token in the last."""

    @abstractmethod
    def estimates(self) -> dict[str, Array]:
        """What the present state says of the fields of `Fit`, with their axes reversed."""

    @abstractmethod
    def word_evidence(self) -> tuple[Array, Array]:
        """Counts as (words, topics, lanes), and the prior counts behind them as (words, lanes)."""

    def relabel(self, into: Array) -> None:
        """Give all that each topic has to `into[topic, lane]`. Subclasses move their counts."""
        self.assignments[:] = into[self.assignments, np.arange(LANES)]
        pool(into, self.prior)
        np.maximum(self.prior, PRIOR_RANGE[0], out=self.prior)

    def document_counts(self) -> Array:
        return topic_counts_by(self.corpus.owners, len(self.corpus), self.assignments, self.count)

    def add_proportions(self, sums: Array) -> None:
        """Add each document's topic proportions, θ (eq. 38), to (documents, topics, lanes)."""
        _add_proportions(
            self.corpus.starts, self.assignments, self.prior, lane_array(self.count), sums
        )


class LdaChains(Chains):
    def __init__(
        self, corpus: Corpus, prior: Array, seed: np.random.SeedSequence, word_prior: float
    ) -> None:
        super().__init__(corpus, prior, seed)
        self.word_prior = float(word_prior)
        self.word_counts = topic_counts_by(
            corpus.words, corpus.vocabulary_size, self.assignments, self.count
        )
        self.topic_counts = lane_array(self.count, fill=self.word_counts.sum(axis=0))

    def advance(self, sweeps: int) -> Array:
        logs = empty_logs()
        document_counts, running_sums, was_here = lane_array(3, self.count)
        _sweep(
            sweeps, self.corpus.words, self.corpus.starts, self.assignments, self.word_counts,
            self.topic_counts, self.prior, self.word_prior, self.streams,
            document_counts, running_sums, was_here, np.arange(self.count, dtype=np.float32), logs,
        )  # fmt: skip
        return mean_logs(logs, len(self.corpus.words))

    def estimates(self) -> dict[str, Array]:
        evidence = self.topic_counts + np.float32(self.word_prior * len(self.word_counts))
        words = (self.word_counts + np.float32(self.word_prior)) / evidence  # eq. 39
        return {"words": words, "evidence": evidence}

    def word_evidence(self) -> tuple[Array, Array]:
        return self.word_counts, lane_array(len(self.word_counts), fill=self.word_prior)

    def relabel(self, into: Array) -> None:
        super().relabel(into)
        pool(into, self.word_counts, self.topic_counts)


def pool(into: Array, *arrays: Array) -> None:
    """Move each topic's values to `into[topic, lane]`, in arrays that end (topics, lanes)."""
    for topic, chain in np.argwhere(into != np.arange(len(into))[:, None]):
        for array in arrays:
            array[..., into[topic, chain], chain] += array[..., topic, chain]
            array[..., topic, chain] = 0


def topic_counts_by(rows: Array, size: int, assignments: Array, count: int) -> Array:
    """Tokens as (size, topics, lanes), given each token's row. Topics past `count` are ignored."""
    counts = lane_array(size, count)
    _count(rows.astype(np.int32, copy=False), assignments, counts)
    return counts


def empty_logs() -> Array:
    """A sum of logarithms for each lane, and a product that has yet to be added to it."""
    return np.array([np.zeros(LANES), np.ones(LANES)])


def mean_logs(logs: Array, tokens: int) -> Array:
    return np.asarray((logs[0] + np.log(logs[1])) / max(tokens, 1))


@inlined
def add_logs(logs: Array, probability: Lanes) -> None:
    """A logarithm costs as much as sampling, so take one only before the product underflows."""
    for chain in range(LANES):
        logs[1, chain] *= lane(probability, chain)
        if not 1e-250 < logs[1, chain] < 1e250:
            logs[0, chain] += math.log(logs[1, chain])
            logs[1, chain] = 1


@inlined
def pick(running_sums: Array, threshold: Lanes) -> Lanes:
    """In each lane, the first topic whose running sum reaches the threshold."""
    topic = splat(0)
    for k in range(len(running_sums)):
        topic += load(running_sums, k) < threshold
    return topic


@inlined
def count_document(assignments: Array, start: int, end: int, counts: Array) -> None:
    """Fill `counts`, (topics, lanes), from tokens `start` to `end`, ignoring other topics."""
    for k in range(len(counts)):
        store(counts, k, 0)
    for token in range(start, end):
        for chain in range(LANES):
            if assignments[token, chain] < len(counts):
                counts[assignments[token, chain], chain] += np.float32(1)


@inlined
def prior_of(prior: Array, document: int) -> tuple[int, Lanes]:
    """Which row of `prior` is the document's, and its sum over topics."""
    row = document if len(prior) > 1 else 0
    total = splat(0)
    for k in range(prior.shape[1]):
        total += load(prior, (row, k))
    return row, total


@kernel
def _draw_from_prior(
    starts: Array, prior: Array, streams: Array, running_sums: Array, assignments: Array
) -> None:
    for document in range(len(starts) - 1):
        row, _ = prior_of(prior, document)
        total = splat(0)
        for k in range(len(running_sums)):
            total += load(prior, (row, k))
            store(running_sums, k, total)
        for token in range(starts[document], starts[document + 1]):
            store(assignments, token, pick(running_sums, uniform(streams) * total))


@kernel
def _count(rows: Array, assignments: Array, counts: Array) -> None:
    for token in range(len(rows)):
        for chain in range(LANES):
            if assignments[token, chain] < counts.shape[1]:
                counts[rows[token], assignments[token, chain], chain] += 1


@kernel
def _sweep(
    sweeps: int, words: Array, starts: Array, assignments: Array, word_counts: Array,
    topic_counts: Array, prior: Array, word_prior: float, streams: Array,
    document_counts: Array, running_sums: Array, was_here: Array, numbers: Array,
    logs: Array,
) -> None:  # fmt: skip
    """Resample every token by eq. 37. Masks stand in for indexing, so lanes never part ways.

    `document_counts`, `running_sums` and `was_here` are scratch. `numbers` is 0, 1, 2... as
    float32, which is quicker to read than to convert.
    """
    topics = len(topic_counts)
    smoothing = splat(word_prior)
    all_smoothing = splat(word_prior * len(word_counts))
    for sweep in range(sweeps):
        for document in range(len(starts) - 1):
            start, end = starts[document], starts[document + 1]
            count_document(assignments, start, end, document_counts)
            row, prior_total = prior_of(prior, document)
            for token in range(start, end):
                word = words[token]
                next_word = words[token + 1 if token + 1 < len(words) else 0]
                old = load(assignments, token)
                total = splat(0)
                for k in range(topics):
                    prefetch(word_counts, (next_word, k))
                    own = old == numbers[k]
                    store(was_here, k, own)
                    in_document = load(document_counts, k) - own + load(prior, (row, k))
                    of_word = load(word_counts, (word, k)) - own + smoothing
                    in_topic = load(topic_counts, k) - own + all_smoothing
                    total += in_document * of_word / in_topic
                    store(running_sums, k, total)

                # The new topic is the first whose running sum is not passed by the threshold. So
                # `change` is 1 there, -1 at the old topic, and 0 elsewhere.
                threshold = uniform(streams) * total
                new = splat(0)
                passed_previous = splat(1)
                for k in range(topics):
                    passed = load(running_sums, k) < threshold
                    change = passed_previous - passed - load(was_here, k)
                    store(document_counts, k, load(document_counts, k) + change)
                    store(word_counts, (word, k), load(word_counts, (word, k)) + change)
                    store(topic_counts, k, load(topic_counts, k) + change)
                    new += passed
                    passed_previous = passed
                store(assignments, token, new)

                if sweep == sweeps - 1:
                    add_logs(logs, total / (prior_total + (end - start - 1)))


@kernel
def _add_proportions(
    starts: Array, assignments: Array, prior: Array, counts: Array, sums: Array
) -> None:
    for document in range(len(starts) - 1):
        start, end = starts[document], starts[document + 1]
        count_document(assignments, start, end, counts)
        row, prior_total = prior_of(prior, document)
        for k in range(len(counts)):
            share = (load(counts, k) + load(prior, (row, k))) / (prior_total + (end - start))
            store(sums, (document, k), load(sums, (document, k)) + share)
