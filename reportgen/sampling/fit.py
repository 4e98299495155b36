"""The way in to every topic model: run chains, and average their samples.

- `lda` is latent Dirichlet allocation.
- `hdp` is a hierarchical Dirichlet process, under which topics that are not needed fade away.
- `np` is non-parametric LDA: as `hdp`, with Pitman-Yor word distributions around a background.
- With `bursty`, each document has its own copy of each topic, so its repeats of a word count less.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from typing import Literal, get_args

import numpy as np

from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.lanes import LANES, lane_array
from reportgen.sampling.lda import PRIOR_RANGE, Chains, LdaChains, Update

Model = Literal["lda", "hdp", "np"]

MAX_TOKENS = 2**24  # float32 counts exactly this far
MAX_TOPICS = 2**16 - 1  # assignments are uint16


@dataclass(frozen=True, eq=False)
class Fit:
    """What each chain found. Chains number their topics differently: see `alignment.align`."""

    proportions: Array  # θ, (chains, documents, topics)
    words: Array  # φ, (chains, topics, vocabulary)
    log_likelihood: Array  # (chains, checkpoints): mean for a token, given the others' topics
    samples: int  # how many of the last checkpoints came after burn-in and were averaged
    assignments: Array  # (chains, tokens): each token's topic when the chain ended
    topic_prior: Array  # α, (chains, topics); the mean over documents if each had its own
    evidence: Array  # (chains, topics): the tokens, real and prior, that φ rests on
    background: Array | None = None  # β, (chains, vocabulary); `np` only
    # `np` only: the Pitman-Yor parameters of the topics' word distributions.
    discount: Array | None = None  # (chains,)
    concentration: Array | None = None  # (chains, topics)
    # Bursty only: the same for documents' own copies of a topic. Their concentration is called
    # confidence, since it is low where each document has its own version of the topic.
    burst_discount: Array | None = None  # (chains,)
    confidence: Array | None = None  # (chains, topics)


def fit(
    corpus: Corpus,
    count: int,
    *,
    model: Model = "lda",
    bursty: bool = False,
    topic_prior: float | Array = 0.1,
    word_prior: float = 0.01,
    learn_prior: bool = False,
    sweeps: int = 1000,
    burn_in: int | None = None,
    thin: int = 20,
    chains: int = LANES,
    seed: int = 1,
    threads: int | None = None,
) -> Fit:
    """Fit `count` topics (for `hdp` and `np`, at most that many) with independent chains.

    `topic_prior` is α: a number, or any array that broadcasts to (chains, documents, topics).
    Chains start from a draw from it. `hdp`, `np` and `learn_prior` then learn one α for all
    documents. `word_prior` is the symmetric prior on words, which `np` replaces by a background.

    Samples are taken every `thin` sweeps, counting back from the last, as far as `burn_in`
    (two fifths of `sweeps` if left out). Each sixteen chains take one thread, and a chain's
    result depends on neither `threads` nor `chains`.
    """
    threads = (os.cpu_count() or 1) if threads is None else threads
    _check(
        corpus,
        model,
        word_prior,
        count=count,
        sweeps=sweeps,
        thin=thin,
        chains=chains,
        threads=threads,
    )
    burn_in = sweeps * 2 // 5 if burn_in is None else burn_in
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    if not 0 <= burn_in < sweeps:
        raise ValueError(f"burn_in must be from 0 to {sweeps - 1}, not {burn_in}.")
    bursty = bool(bursty)  # a kernel is compiled again for each other type
    learn_prior = learn_prior or model != "lda"
    prior = _checked_prior(topic_prior, (chains, len(corpus), count), learn_prior)
    checkpoints = range(sweeps, 0, -thin)[::-1]  # the sweeps after which a sample may be taken
    corpus, original_order = corpus.grouped() if bursty else (corpus, slice(None))
    differs_by_chain = len(prior) > 1
    abandoned = Event()

    def run(first: int) -> dict[str, Array]:
        """Run the sixteen chains that begin with number `first`."""
        lanes = lane_array(prior.shape[1], count, fill=1)
        if differs_by_chain:
            own_prior = prior[first : first + LANES]
            lanes[..., : len(own_prior)] = own_prior.transpose(1, 2, 0)
        else:
            lanes[...] = prior.transpose(1, 2, 0)
        np.maximum(lanes, PRIOR_RANGE[0], out=lanes)
        batch_seed = np.random.SeedSequence([seed, first])
        state: Chains
        if learn_prior or bursty:
            from reportgen.sampling.family import assemble  # plain LDA pays for no other model

            state, updates = assemble(
                corpus, lanes, batch_seed, model, bursty, word_prior, learn_prior, burn_in, sweeps
            )
        else:
            state, updates = LdaChains(corpus, lanes, batch_seed, word_prior), []
        found = _average(state, updates, checkpoints, burn_in, abandoned)
        return {name: values[: chains - first] for name, values in found.items()}

    if chains <= LANES:
        found = run(0)
    else:
        with ThreadPoolExecutor(threads) as pool:
            try:
                batches = list(pool.map(run, range(0, chains, LANES)))
            finally:
                abandoned.set()  # so that Ctrl-C does not wait for every sweep
        found = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
    found["assignments"] = found["assignments"][:, original_order]
    return Fit(samples=sum(sweep > burn_in for sweep in checkpoints), **found)


def _average(
    state: Chains, updates: list[Update], checkpoints: range, burn_in: int, abandoned: Event
) -> dict[str, Array]:
    """Run sixteen chains to their end. Returns the arrays of `Fit`."""
    proportions = lane_array(len(state.corpus), state.count)
    sums: dict[str, Array] = {}
    trace, done, samples = [], 0, 0
    for sweep in sorted(set(checkpoints).union(*(when for _, when in updates))):
        if abandoned.is_set():
            return {}
        log_likelihood = state.advance(sweep - done)
        done = sweep
        if sweep in checkpoints:
            trace.append(log_likelihood)
        if sweep in checkpoints and sweep > burn_in:
            samples += 1
            state.add_proportions(proportions)
            estimates = state.estimates() | {"topic_prior": state.prior.mean(axis=0)}
            sums = {name: sums.get(name, 0) + values for name, values in estimates.items()}
        for update, when in updates:
            if sweep in when:
                update()
    proportions /= samples
    return {
        **{name: (total / samples).T for name, total in sums.items()},
        "proportions": proportions.transpose(2, 0, 1),
        "log_likelihood": np.array(trace).T,
        "assignments": state.assignments.T,
    }


def _check(corpus: Corpus, model: str, word_prior: float, **whole_numbers: int) -> None:
    if model not in get_args(Model):
        raise ValueError(f"model must be one of {', '.join(get_args(Model))}, not {model!r}.")
    for name, value in whole_numbers.items():
        if not isinstance(value, int | np.integer) or value < 1:
            raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    if whole_numbers["count"] > MAX_TOPICS:
        raise ValueError(f"count must be at most {MAX_TOPICS:,}.")
    if not len(corpus) or corpus.vocabulary_size < 1:
        raise ValueError("There must be at least one document, and one word in the vocabulary.")
    if len(corpus.words) > MAX_TOKENS:
        raise ValueError(
            f"The sampler counts exactly up to {MAX_TOKENS:,} tokens, and there are "
            f"{len(corpus.words):,}. Remove stop words, or fit a sample of the documents."
        )
    if not PRIOR_RANGE[0] <= word_prior <= PRIOR_RANGE[1]:
        raise ValueError("word_prior must be from {:g} to {:g}.".format(*PRIOR_RANGE))


def _checked_prior(topic_prior: float | Array, shape: tuple[int, int, int], learned: bool) -> Array:
    """The prior with three axes, any of which may have length 1."""
    prior = np.array(topic_prior, ndmin=3, copy=None)
    if prior.ndim > 3 or any(
        got not in (1, full) for got, full in zip(prior.shape, shape, strict=True)
    ):
        raise ValueError(
            f"topic_prior has shape {prior.shape}, which does not broadcast to "
            f"(chains, documents, topics) = {shape}."
        )
    if not (prior.min() >= 0 and 0 < prior.max() <= PRIOR_RANGE[1]):
        raise ValueError(f"topic_prior must be from 0 to {PRIOR_RANGE[1]:g}, and not all 0.")
    if learned and prior.shape[1] > 1:
        raise ValueError("A topic_prior that is learned cannot differ between documents.")
    return prior
