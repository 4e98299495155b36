"""Measures of a fit: coherence, convergence and the number of topics in use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from reportgen.sampling.corpus import Array, Corpus

if TYPE_CHECKING:
    from reportgen.sampling.fit import Fit


def word_scores(words: Array, background: Array | None = None) -> Array:
    """What a topic's words are ranked by: φ, or φ/β where the model has a background."""
    return words if background is None else words / background[..., None, :]


def topicality(corpus: Corpus, background: Array) -> Array:
    """For each word, the number of documents that use it over its background probability."""
    users = np.bincount(np.unique(corpus.keys) % corpus.vocabulary_size, minlength=len(background))
    return users / background


def top_words(scores: Array, count: int = 10) -> Array:
    """The numbers of the best words on the last axis, best first, ties in vocabulary order."""
    return np.argsort(-scores, axis=-1, kind="stable")[..., :count]


def npmi(corpus: Corpus, topics: Iterable[Sequence[int] | Array]) -> Array:
    """For each list of words, the mean normalised pointwise mutual information of its pairs.

    Words co-occur if they share a document. A pair scores -1 if it never does, 0 if by chance
    and 1 if always. A list of fewer than two words scores 0.
    """
    order = np.argsort(corpus.words, kind="stable")
    owners = corpus.owners[order]
    bounds = np.searchsorted(corpus.words[order], np.arange(corpus.vocabulary_size + 1))
    documents = int(np.count_nonzero(corpus.lengths)) or 1
    scores = []
    for words in topics:
        present = np.zeros((len(words), len(corpus)))
        for row, word in enumerate(words):
            present[row, owners[bounds[word] : bounds[word + 1]]] = 1
        shares = present @ present.T / documents
        first, second = np.triu_indices(len(words), 1)
        both = shares[first, second]
        with np.errstate(divide="ignore", invalid="ignore"):
            pairs = np.log(shares[first, first] * shares[second, second]) / np.log(both) - 1
        pairs[both == 0], pairs[both == 1] = -1, 1
        scores.append(pairs.mean() if len(pairs) else 0.0)
    return np.array(scores)


def r_hat(traces: Array) -> float:
    """Split R-hat of (chains, draws): near 1 when all halves of all chains look alike.

    NaN with fewer than four draws.
    """
    half = traces.shape[1] // 2
    if half < 2:
        return float("nan")
    halves = np.concatenate([traces[:, :half], traces[:, -half:]])
    within, between = halves.var(axis=1, ddof=1).mean(), halves.mean(axis=1).var(ddof=1)
    if within == 0:
        return 1.0 if between == 0 else float("inf")
    return float(np.sqrt((half - 1) / half + between / within))


def convergence(fitted: Fit) -> float:
    """Split R-hat of the chains' log-likelihoods after burn-in."""
    return r_hat(fitted.log_likelihood[:, -fitted.samples :])


def topic_shares(fitted: Fit) -> Array:
    """Each topic's share of the tokens, as (chains, topics)."""
    topics = fitted.words.shape[1]
    counts = np.array([np.bincount(chain, minlength=topics) for chain in fitted.assignments])
    return counts / max(fitted.assignments.shape[1], 1)


def document_profiles(fitted: Fit, corpus: Corpus) -> Array:
    """The tokens that each topic has in each document, as (chains, topics, documents).

    For `alignment.align`, when one α serves all documents. Unlike φ and θ these hold no prior or
    background, which would make unrelated topics, and unused ones, look alike.
    """
    prior = fitted.topic_prior[..., None]
    sizes = corpus.lengths.astype(np.float32) + prior.sum(axis=1, keepdims=True)
    counts: Array = np.maximum(fitted.proportions.swapaxes(1, 2) * sizes - prior, 0)
    counts[topic_shares(fitted) == 0] = 0
    return counts


def effective_count(fitted: Fit) -> float:
    """How many equal topics would have the entropy of the fitted ones; the mean over chains."""
    shares = topic_shares(fitted)
    entropy = -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=1)
    return float(np.exp(entropy).mean())
