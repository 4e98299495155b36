"""During burn-in, merge topics that are copies of each other.

From a random start a large topic is often found several times over, and moving one token at a
time takes thousands of sweeps to undo that. Merging only changes where a chain starts from:
it stops before the first sample, so the distribution that is sampled stays as it was.
"""

import math

import numpy as np

from reportgen.sampling.compiling import kernel
from reportgen.sampling.corpus import Array
from reportgen.sampling.lanes import LANES
from reportgen.sampling.lda import Chains


def merge_copies(chains: Chains) -> None:
    """Merge each pair whose words are likelier to have come from one distribution than two."""
    counts, prior = chains.word_evidence()
    # The log Bayes factor of a pair is a sum over words, less the same term for their totals.
    of_words, of_totals = np.zeros((2, LANES, chains.count, chains.count))
    _add_pooling_gains(counts, prior, of_words)
    _add_pooling_gains(
        counts.sum(axis=0, keepdims=True), prior.sum(axis=0, keepdims=True), of_totals
    )
    # [topic, lane]: the topic that it becomes. Each is merged at most once in a round.
    into = np.tile(np.arange(chains.count)[:, None], LANES)
    for chain, log_bayes_factors in enumerate(of_words - of_totals):
        while log_bayes_factors.max() > 0:
            pair = list(divmod(log_bayes_factors.argmax(), chains.count))
            into[pair, chain] = min(pair)
            log_bayes_factors[pair] = log_bayes_factors[:, pair] = 0
    chains.relabel(into)


@kernel
def _add_pooling_gains(counts: Array, prior: Array, gains: Array) -> None:
    """What pooling the counts of each pair of topics adds to Σ log Γ(n + prior)/Γ(prior)."""
    for row in range(len(counts)):
        for chain in range(LANES):
            start = np.float64(prior[row, chain])
            for first in range(counts.shape[1]):
                one = np.float64(counts[row, first, chain])
                for second in range(first if one else 0):
                    other = np.float64(counts[row, second, chain])
                    if other:
                        pooled = math.lgamma(start + one + other) + math.lgamma(start)
                        apart = math.lgamma(start + one) + math.lgamma(start + other)
                        gains[chain, first, second] += pooled - apart
