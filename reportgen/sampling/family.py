"""How each model beyond plain LDA is put together from a sampler and what it learns.

Learned proportions. α is a concentration times a point on the simplex, both resampled every 5
sweeps. For `hdp` and `np` the point has a sparse Dirichlet prior of learned mass, which makes a
truncated hierarchical Dirichlet process. In the second half of burn-in, these two also merge any
pair of topics whose words are likelier to come from one distribution than from two.

NP-LDA and burstiness follow Buntine, "Making Topic Models More Usable". A document's copy of a
topic, the topic and the background β are all Pitman-Yor processes. One sweep (`indicators`) samples
topics and table indicators together, in fixed memory, and the bursty level is the same code in
front of every model. Discounts (uniform prior, 0.001 to 0.9) and each topic's concentrations
(exponential prior, mean 1,000) are resampled every 10 sweeps. The background needs its own
discount: under a Dirichlet prior it cannot grow heavy enough to take stop words.
"""

from functools import partial

import numpy as np

from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.hierarchy import HierarchyChains
from reportgen.sampling.lda import Chains, LdaChains, Update
from reportgen.sampling.learning import TopicPriorLearner
from reportgen.sampling.merging import merge_copies

# Priors learned from the random start would come out flat, and then hold the chain there.
_WARM_UP = 20


def assemble(
    corpus: Corpus, prior: Array, seed: np.random.SeedSequence, model: str, bursty: bool,
    word_prior: float, learn_prior: bool, burn_in: int, sweeps: int,
) -> tuple[Chains, list[Update]]:  # fmt: skip
    """The model's sixteen chains, and the updates that they need between sweeps."""
    random = np.random.default_rng(seed.spawn(1)[0])
    chains: Chains
    updates: list[Update] = []
    if model == "np" or bursty:
        chains = HierarchyChains(corpus, prior, seed, bursty)
        if model == "np":
            chains.use_pitman_yor_topics()
        else:
            chains.use_dirichlet_topics(word_prior)
        updates.append((partial(chains.learn, random), range(_WARM_UP, sweeps, 10)))
    else:
        chains = LdaChains(corpus, prior, seed, word_prior)
    if model != "lda":
        late_burn_in = range(max(burn_in // 2, _WARM_UP), burn_in, 20)
        updates.append((partial(merge_copies, chains), late_burn_in))
    if learn_prior:
        learner = TopicPriorLearner(chains, sparse=model != "lda")
        updates.append((partial(learner, random), range(_WARM_UP, sweeps, 5)))
    return chains, updates
