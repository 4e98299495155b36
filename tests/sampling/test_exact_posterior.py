"""Long-run frequencies on a corpus small enough to list every assignment of topics.

The truth comes from seating the tokens one by one in every possible way, which needs no
Stirling number and no table indicator, so it shares nothing with the samplers.
"""

from collections import Counter
from itertools import product
from math import lgamma
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from reportgen.sampling import learning
from reportgen.sampling.completion import predict
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import fit
from reportgen.sampling.hierarchy import HierarchyChains
from reportgen.sampling.lanes import LANES, lane_array
from reportgen.sampling.lda import LdaChains
from reportgen.sampling.restaurants import set_discount
from reportgen.sampling.stirling import DISCOUNT_RANGE

DOCUMENTS = [[0, 0, 0, 1], [], [0, 2]]
CORPUS = Corpus.of(DOCUMENTS, 3)
TOKENS = list(zip(CORPUS.owners.tolist(), CORPUS.words.tolist(), strict=True))
STATES = list(product(range(2), repeat=len(TOKENS)))
WORD_PRIOR = 0.3


def seatings(counts, place, word, discount, concentration, ways_above):
    """Each way to serve a word in one restaurant: its probability and the counts it adds."""
    size = concentration + counts["n", place]
    added = [("n", place), ("n", place, word)]
    if counts["n", place, word]:
        yield (counts["n", place, word] - discount * counts["t", place, word]) / size, added
    opening = (concentration + discount * counts["t", place]) / size
    for probability, above in ways_above:
        yield opening * probability, [*added, ("t", place), ("t", place, word), *above]


def ways(counts, document, topic, word, values):
    if values.np:
        seen = counts["n", "background", word]
        new_word = [] if seen else [(1, [])]
        above = seatings(counts, "background", word, values.a0, values.b0, new_word)
        found = seatings(counts, topic, word, values.a, values.b[topic], above)
    else:
        share = (counts[topic, word] + WORD_PRIOR) / (counts[topic] + 3 * WORD_PRIOR)
        found = [(share, [(topic, word), topic])]
    if values.bursty:
        found = seatings(counts, (document, topic), word, values.own_a, values.own_b[topic], found)
    return found


def joint(tokens, topics, values):
    """p(words, topics), for each of the settings held in `values`."""
    paths = [(1.0, Counter())]
    for (document, word), topic in zip(tokens, topics, strict=True):
        merged = {}
        for so_far, counts in paths:
            chosen = counts["z", document, topic] + values.alpha[topic]
            chosen = so_far * chosen / (counts["z", document] + values.alpha.sum(axis=0))
            for probability, added in ways(counts, document, topic, word, values):
                after = counts + Counter([*added, ("z", document), ("z", document, topic)])
                key = frozenset(after.items())
                merged[key] = merged.get(key, (0,))[0] + chosen * probability, after
        paths = merged.values()
    return sum(probability for probability, _ in paths)


def visit(chains, draws, learners=(), watched=()):
    """How often each lane is in each state, and the mean logarithm of each watched array."""
    random = np.random.default_rng(1)
    history, logs = np.zeros((draws, len(TOKENS), LANES), int), np.zeros(len(watched))
    for draw in range(-100, draws):
        chains.advance(5)
        for learn in learners:
            learn(random)
        if draw >= 0:
            history[draw] = chains.assignments
            logs += [np.log(array).mean() for array in watched]
    states = np.einsum("dtl,t->ld", history, 2 ** np.arange(len(TOKENS))[::-1])
    return np.array([np.bincount(s, minlength=len(STATES)) for s in states]) / draws, logs / draws


def distance(first, second):
    return np.abs(first - second).sum(axis=-1) / 2


def hierarchy(prior, is_np, bursty):
    chains = HierarchyChains(CORPUS, prior, np.random.SeedSequence(1), bursty)
    chains.use_pitman_yor_topics() if is_np else chains.use_dirichlet_topics(WORD_PRIOR)
    return chains


def test_each_lda_lane_matches_equation_33_under_a_prior_of_its_own():
    prior = lane_array(3, 2, fill=np.random.default_rng(0).uniform(0.2, 2, (3, 2, LANES)))

    def log_joint(topics, alpha):
        in_document, of_word = np.zeros((3, 2)), np.zeros((2, 3))
        for (document, word), topic in zip(TOKENS, topics, strict=True):
            in_document[document, topic] += 1
            of_word[topic, word] += 1
        rows = [*(in_document + alpha), *(of_word + WORD_PRIOR)]
        return sum(sum(map(lgamma, row)) - lgamma(row.sum()) for row in rows)

    exact = np.exp([[log_joint(z, prior[..., lane]) for z in STATES] for lane in range(LANES)])
    exact /= exact.sum(axis=1, keepdims=True)
    found, _ = visit(LdaChains(CORPUS, prior, np.random.SeedSequence(1), WORD_PRIOR), 40_000)
    assert distance(found, exact).max() < 0.022
    assert distance(found.mean(axis=0), exact.mean(axis=0)) < 0.006
    assert distance(found, np.roll(exact, 1, axis=0)).min() > 0.05  # lanes are told apart


@pytest.mark.parametrize(("is_np", "bursty"), list(product([False, True], repeat=2)))
def test_each_table_indicator_lane_matches_enumeration_under_settings_of_its_own(is_np, bursty):
    random = np.random.default_rng(0)
    a, own_a, a0 = random.uniform(0.05, 0.85, (3, LANES))
    alpha, b, own_b, (b0, _) = random.uniform(0.3, 3, (4, 2, LANES))
    values = SimpleNamespace(
        np=is_np, bursty=bursty, alpha=alpha, a=a, b=b, own_a=own_a, own_b=own_b, a0=a0, b0=b0
    )
    chains = hierarchy(lane_array(1, 2, fill=alpha), is_np, bursty)
    chains.own.concentration[:] = own_b
    set_discount(chains.own, own_a)
    if is_np:
        _, shared, background = chains.topics
        shared.concentration[:], background.discount[:], background.concentration[:] = b, a0, b0
        set_discount(shared, a)

    exact = np.array([joint(TOKENS, state, values) for state in STATES]).T
    exact /= exact.sum(axis=1, keepdims=True)
    found, _ = visit(chains, 15_000)
    assert distance(found, exact).max() < 0.04
    assert distance(found.mean(axis=0), exact.mean(axis=0)) < 0.01


@pytest.mark.parametrize(
    ("model", "bursty"),
    [("learned", False), ("hdp", False), ("hdp", True), ("np", False), ("np", True)],
)
def test_learned_settings_match_integration_over_their_priors(model, bursty, monkeypatch):
    # Small concentrations, so that six tokens have something to say about them.
    monkeypatch.setattr(learning, "WORD_CONCENTRATION_MEAN", 2.0)
    monkeypatch.setattr(learning, "TOPIC_CONCENTRATION_MEAN", 2.0)
    even = stats.qmc.Sobol(11, seed=0).random(2**12).T
    a, own_a, a0 = np.interp(even[:3], (0, 1), DISCOUNT_RANGE)
    size, mass, b0, *b = -2 * np.log(even[3:10])
    half = 1 if model == "learned" else mass / 2
    share = stats.beta.ppf(even[10], half, half)
    values = SimpleNamespace(
        np=model == "np", bursty=bursty, alpha=size * np.array([share, 1 - share]),
        a=a, b=b[:2], own_a=own_a, own_b=b[2:], a0=a0, b0=b0,
    )  # fmt: skip
    weights = np.array([joint(TOKENS, state, values) for state in STATES])
    weights /= weights.sum()

    prior = lane_array(1, 2, fill=1)
    if values.np or bursty:
        chains = hierarchy(prior, values.np, bursty)
        learners = [chains.learn]
    else:
        chains, learners = LdaChains(CORPUS, prior, np.random.SeedSequence(1), WORD_PRIOR), []
    learner = learning.TopicPriorLearner(chains, sparse=model != "learned")
    total = np.ones(LANES)
    learners += [learner, lambda _: prior[0].sum(axis=0, out=total)]
    pairs = [(total, size)]
    if model != "learned":
        pairs += [(learner.mass, mass)]
    if bursty:
        pairs += [(chains.own.discount, own_a), (chains.own.concentration, b[2])]
    if values.np:
        _, shared, background = chains.topics
        pairs += [(shared.discount, a), (shared.concentration, b[0])]
        pairs += [(background.discount, a0), (background.concentration, b0)]
    found, logs = visit(chains, 700, learners, [array for array, _ in pairs])

    # Chains swap their two labels slowly, so a state is pooled with its mirror image.
    found = found.mean(axis=0)
    assert distance((found + found[::-1]) / 2, weights.sum(axis=1)) < 0.035
    assert logs == pytest.approx([weights.sum(axis=0) @ np.log(x) for _, x in pairs], abs=0.07)


@pytest.mark.parametrize("bursty", [False, True])
def test_document_completion_matches_enumeration(bursty):
    fitted = fit(CORPUS, 2, bursty=bursty, topic_prior=0.7, sweeps=5, chains=1)
    copies = 300
    seen, hidden = Corpus.of([[1, 0, 1]] * copies, 3), Corpus.of([[0, 1, 2]] * copies, 3)
    phi = fitted.words[0]
    discount, size = (
        (fitted.burst_discount[0], fitted.confidence[0]) if bursty else (0, fitted.evidence[0])
    )

    def probability(words, counts):
        if not words:
            return 1.0
        return sum(
            (counts["n", topic] + 0.7) / (counts["n", 0] + counts["n", 1] + 1.4)
            * chance * probability(words[1:], counts + Counter(added))
            for topic in range(2)
            for chance, added in seatings(
                counts, topic, words[0], discount, size[topic], [(phi[topic, words[0]], [])]
            )
        )  # fmt: skip

    exact = np.array([probability([1, 0, 1, word], Counter()) for word in range(3)])
    found = predict(fitted, seen, hidden).reshape(copies, 3)
    assert found.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert found.mean(axis=0) == pytest.approx(exact / exact.sum(), abs=0.005)
