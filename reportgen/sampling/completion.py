"""Document-completion perplexity: how well part of a new document predicts the rest."""

import numpy as np

from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.fit import Fit
from reportgen.sampling.hierarchy import HierarchyChains
from reportgen.sampling.indicators import NO_TABLE
from reportgen.sampling.lanes import LANES, lane_array
from reportgen.sampling.restaurants import set_discount
from reportgen.sampling.stirling import DISCOUNT_RANGE

_BURN_IN = 20
_SAMPLES = 20
_THIN = 2  # sweeps between samples
_EVERY = 4  # one token in this many is hidden


def perplexity(fitted: Fit, documents: Corpus, *, frozen: bool = False, seed: int = 1) -> Array:
    """Each chain's perplexity on every 4th token of documents that it was not fitted to.

    NaN if no document is long enough to have such a token.
    """
    place = np.arange(len(documents.words)) - documents.starts[documents.owners]
    hidden = place % _EVERY == _EVERY - 1
    if not hidden.any():
        return np.full(len(fitted.words), np.nan)
    probabilities = predict(
        fitted, documents.keeping(~hidden), documents.keeping(hidden), frozen=frozen, seed=seed
    )
    return np.exp(-np.log(probabilities).mean(axis=1))  # type: ignore[no-any-return]


def predict(
    fitted: Fit, seen: Corpus, hidden: Corpus, *, frozen: bool = False, seed: int = 1
) -> Array:
    """The probability of each hidden token given its document's seen ones, as (chains, tokens).

    Only seen tokens are sampled, so a hidden token informs nothing. A document's seen tokens
    count towards the topics' word distributions for that document alone, as they do in the
    posterior predictive distribution. `frozen` leaves that out, for the cruder measure that
    treats φ as known. For `np`, that step treats each topic's posterior as a Dirichlet. Bursty
    models learn from seen tokens through the document's own copy of each topic, and their φ is
    always frozen.
    """
    chains, _, size = fitted.words.shape
    if not seen.vocabulary_size == hidden.vocabulary_size == size or len(seen) != len(hidden):
        raise ValueError("Seen and hidden tokens need the same documents and the fit's vocabulary.")
    seen, _ = seen.grouped()
    probabilities = np.zeros((chains, len(hidden.words)))
    for first in range(0, chains, LANES):
        lanes = np.arange(first, first + LANES) % chains
        state = _with_fixed_topics(
            fitted, lanes, seen, frozen, np.random.SeedSequence([seed, first])
        )
        state.advance(_BURN_IN)
        for _ in range(_SAMPLES):
            state.advance(_THIN)
            probabilities[first : first + LANES] += _predict_once(state, hidden).T[: chains - first]
    return probabilities / _SAMPLES


def _with_fixed_topics(
    fitted: Fit, lanes: Array, seen: Corpus, frozen: bool, seed: np.random.SeedSequence
) -> HierarchyChains:
    """Chains over the new documents, with the topics of the fitted chains numbered in `lanes`."""
    prior = lane_array(1, fitted.words.shape[1], fill=fitted.topic_prior[lanes].T)
    state = HierarchyChains(seen, prior, seed, bursty=fitted.confidence is not None or not frozen)
    state.use_fixed_topics(fitted.words[lanes].T)
    if fitted.confidence is not None and fitted.burst_discount is not None:
        state.own.concentration[:] = fitted.confidence[lanes].T
        set_discount(state.own, fitted.burst_discount[lanes])
    else:
        # A Dirichlet posterior that one document updates is that document's own copy of the
        # topic, with no discount and with the topic's evidence as its concentration.
        state.own.concentration[:] = fitted.evidence[lanes].T
        set_discount(state.own, DISCOUNT_RANGE[0])
    return state


def _predict_once(state: HierarchyChains, hidden: Corpus) -> Array:
    """Each hidden token's probability under the present assignments, as (tokens, lanes)."""
    counts = state.document_counts()
    weights = counts + state.prior
    weights /= weights.sum(axis=1, keepdims=True)
    probabilities = np.zeros((len(hidden.words), LANES))
    if state.bursty:
        weights /= state.own.concentration + counts
        probabilities += _from_repeats(state, hidden, weights)
        weights *= state.own.concentration + state.own.discount * state.document_tables()
    words, owners = state.topics.restaurants.joining, hidden.owners
    for topic in range(state.count):
        probabilities += weights[owners, topic] * words[hidden.words, topic]
    return probabilities


def _from_repeats(state: HierarchyChains, hidden: Corpus, weights: Array) -> Array:
    """The probability of joining a table where the document has already served the word."""
    seen = state.corpus
    pull = weights[seen.owners[:, None], state.assignments, np.arange(LANES)]
    pull *= 1 - state.own.discount * (state.tokens.heads != NO_TABLE)
    # A document's uses of a word are side by side, so their sum is a difference of running sums.
    before = np.concatenate([np.zeros((1, LANES)), np.cumsum(pull, axis=0, dtype=np.float64)])
    first, last = (np.searchsorted(seen.keys, hidden.keys, side) for side in ("left", "right"))
    return before[last] - before[first]  # type: ignore[no-any-return]
