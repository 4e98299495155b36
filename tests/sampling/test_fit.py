from dataclasses import astuple
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.sampling import fit as fit_module
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import fit
from reportgen.sampling.hierarchy import HierarchyChains
from reportgen.sampling.lanes import LANES, lane_array
from reportgen.sampling.lda import LdaChains
from reportgen.sampling.merging import merge_copies

MODELS = list(product(["lda", "hdp", "np"], [False, True]))
CORPUS = Corpus.of(np.random.default_rng(0).integers(12, size=(20, 9)), 12)


def tally(rows, size, topics, count):
    counts = np.zeros((size, count))
    np.add.at(counts, (rows, topics), 1)
    return counts


def test_one_sample_is_equations_38_and_39():
    fitted = fit(CORPUS, 3, topic_prior=0.3, word_prior=0.07, sweeps=10, chains=5)
    assert fitted.samples == 1
    for theta, phi, topics in zip(
        fitted.proportions, fitted.words, fitted.assignments, strict=True
    ):
        assert theta == pytest.approx((tally(CORPUS.owners, 20, topics, 3) + 0.3) / 9.9, rel=1e-5)
        words = tally(CORPUS.words, 12, topics, 3).T + 0.07
        assert phi == pytest.approx(words / words.sum(axis=1, keepdims=True), rel=1e-5)


def test_samples_after_burn_in_are_averaged():
    averaged = fit(CORPUS, 3, sweeps=100)
    singles = [fit(CORPUS, 3, sweeps=sweeps, burn_in=sweeps - 1) for sweeps in (60, 80, 100)]
    assert (averaged.samples, averaged.log_likelihood.shape) == (3, (16, 5))
    np.testing.assert_allclose(averaged.words, np.mean([one.words for one in singles], 0), 1e-5)
    np.testing.assert_allclose(
        averaged.proportions, np.mean([one.proportions for one in singles], 0), 1e-5
    )


def test_log_likelihood_with_one_topic_is_the_leave_one_out_word_frequency():
    corpus = Corpus.of([[0] * 900, [1] * 600, [2]], 3)
    expected = (900 * np.log(899.5) + 600 * np.log(599.5) + np.log(0.5)) / 1501 - np.log(1501.5)
    assert fit(corpus, 1, word_prior=0.5, sweeps=1).log_likelihood == pytest.approx(expected, 1e-5)


@pytest.mark.parametrize("bursty", [False, True])
def test_each_chain_follows_its_own_prior_for_each_document(bursty):
    wanted = np.random.default_rng(0).integers(3, size=(19, 20))
    fitted = fit(CORPUS, 3, topic_prior=1e6 * np.eye(3)[wanted], sweeps=1, chains=19, bursty=bursty)
    assert (fitted.assignments == wanted[:, CORPUS.owners]).all()


def test_an_empty_document_gets_its_prior():
    fitted = fit(Corpus.of([[], [0, 1]], 2), 2, topic_prior=np.array([1.0, 3.0]), sweeps=5)
    assert (fitted.proportions[:, 0] == [0.25, 0.75]).all()


def test_bursty_assignments_come_back_in_the_order_of_the_tokens():
    corpus = Corpus.of([[0] * 9, [1] * 9] * 30 + [[1, 0, 1, 0, 0]], 2)
    fitted = fit(corpus, 2, bursty=True, topic_prior=1, word_prior=1e-4, sweeps=200)
    words = np.take_along_axis(fitted.words.argmax(axis=2), fitted.assignments[:, -5:], axis=1)
    assert (words == [1, 0, 1, 0, 0]).mean() > 0.9


@pytest.mark.parametrize(("model", "bursty"), MODELS)
def test_results_depend_on_the_seed_and_not_on_threads_or_other_chains(model, bursty):
    def run(**options):
        fitted = fit(CORPUS, 3, model=model, bursty=bursty, sweeps=30, **options)
        return [value for value in astuple(fitted) if isinstance(value, np.ndarray)]

    alone, together, few = run(chains=40, threads=1), run(chains=40, threads=3), run(chains=2)
    for first, second, third in zip(alone, together, few, strict=True):
        assert np.array_equal(first, second)
        assert np.array_equal(first[:2], third)
    assert not np.array_equal(few[0], run(chains=2, seed=2)[0])
    assert len({chain.tobytes() for chain in alone[0]}) == 40


def test_counts_do_not_drift_under_priors_that_float32_cannot_hold():
    chains = LdaChains(CORPUS, lane_array(1, 3, fill=0.1), np.random.SeedSequence(1), 0.01)
    chains.advance(20_000)
    for lane in range(LANES):
        recounted = tally(CORPUS.words, 12, chains.assignments[:, lane], 3)
        assert (chains.word_counts[..., lane] == recounted).all()
        assert (chains.topic_counts[:, lane] == recounted.sum(axis=0)).all()


def test_copies_of_a_topic_are_merged_and_different_topics_are_not():
    corpus = Corpus.of([[0, 1] * 20, [2, 3] * 20, [1, 0] * 10], 4)
    prior = lane_array(3, 3, fill=np.eye(3)[..., None] + 1e-10)
    chains = LdaChains(corpus, prior, np.random.SeedSequence(1), 0.1)
    merge_copies(chains)
    assert (chains.assignments.T == [0] * 40 + [1] * 40 + [0] * 20).all()
    assert (chains.word_counts.T == [[30, 30, 0, 0], [0, 0, 20, 20], [0, 0, 0, 0]]).all()
    assert (chains.topic_counts.T == [60, 40, 0]).all()


def test_tables_stay_in_step_through_every_level_at_large_counts():
    corpus, _ = Corpus.of(np.random.default_rng(0).zipf(2, (6, 700)) % 30, 30).grouped()
    chains = HierarchyChains(corpus, lane_array(1, 2, fill=0.5), np.random.SeedSequence(1), True)
    chains.use_pitman_yor_topics()
    for step in range(3):
        chains.advance(2)
        chains.learn(np.random.default_rng(step))
    into = np.tile([[0], [1]], LANES)
    into[1, ::2] = 0
    chains.relabel(into)
    assert not chains.assignments[:, ::2].any()
    chains.advance(1)
    _, shared, background = chains.topics
    for lane in range(LANES):
        head = chains.tokens.heads[:, lane] == chains.assignments[:, lane]
        recounted = tally(corpus.words[head], 30, chains.assignments[head, lane], 2)
        assert (shared.customers[..., lane] == recounted).all()
    assert ((shared.tables > 0) == (shared.customers > 0)).all()
    assert (shared.tables <= shared.customers).all()
    assert (shared.all_tables == shared.tables.sum(axis=0)).all()
    assert (background.counts == shared.tables.sum(axis=1)).all()
    assert (background.total == background.counts.sum(axis=0)).all()


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.lists(st.lists(st.integers(0, 4), max_size=8), min_size=1, max_size=4),
    st.integers(1, 6),
    st.sampled_from(MODELS),
    st.sampled_from([1e-10, 0.1, 1e10]),
    st.sampled_from([1e-10, 0.1, 1e10]),
)
def test_any_corpus_gives_distributions(documents, count, kind, topic_prior, word_prior):
    fitted = fit(
        Corpus.of(documents, 5), count, model=kind[0], bursty=kind[1],
        topic_prior=topic_prior, word_prior=word_prior, sweeps=26,
    )  # fmt: skip
    for values in fitted.proportions, fitted.words:
        assert (values >= 0).all()
        np.testing.assert_allclose(values.sum(axis=2), 1, 1e-4)
    assert (fitted.assignments < count).all()
    assert np.isfinite(fitted.log_likelihood).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count must be"),
        ({"count": 2.5}, "count must be"),
        ({"count": 70_000}, "at most 65,535"),
        ({"model": "nmf"}, "lda, hdp, np"),
        ({"sweeps": "9"}, "sweeps must be"),
        ({"chains": 0}, "chains must be"),
        ({"threads": 0}, "threads must be"),
        ({"seed": -1}, "seed must be"),
        ({"burn_in": 1000}, "burn_in must be"),
        ({"word_prior": 0}, "word_prior must be"),
        ({"topic_prior": np.nan}, "topic_prior must be from 0"),
        ({"topic_prior": np.array([1, -1])}, "topic_prior must be from 0"),
        ({"topic_prior": np.ones(3)}, "does not broadcast"),
        ({"topic_prior": np.ones((20, 2)), "model": "hdp"}, "cannot differ"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fit(CORPUS, **{"count": 2} | options)


def test_more_tokens_than_float32_can_count_are_refused():
    tokens = fit_module.MAX_TOKENS + 1
    assert int(np.float32(tokens - 1)) == tokens - 1 == int(np.float32(tokens))
    with pytest.raises(ValueError, match="16,777,216 tokens"):
        fit(Corpus(np.zeros(tokens, np.int8), np.array([0, tokens]), 1), 2)


@pytest.mark.parametrize(
    ("words", "starts"),
    [([2], [0, 1]), ([-1], [0, 1]), ([0.5], [0, 1]), ([0], [0, 2]), ([0], [0, 2, 1]), ([], [])],
)
def test_a_corpus_that_would_read_out_of_bounds_is_refused(words, starts):
    with pytest.raises(ValueError, match="must"):
        Corpus(np.array(words), np.array(starts), 2)
