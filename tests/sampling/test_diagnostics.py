from math import log, sqrt

import numpy as np
import pytest

from reportgen.sampling import diagnostics
from reportgen.sampling.completion import perplexity, predict
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import fit


def test_npmi_worked_by_hand():
    corpus = Corpus.of([[0, 1, 1, 4, 5], [0, 1, 2, 4, 5], [0, 4, 5], [3, 4, 5], []], 7)
    lists = [[0, 1], [0, 3], [0, 4], [4, 5], [0, 6], [0], [0, 1, 3]]
    pair = log(0.5 / (0.75 * 0.5)) / -log(0.5)
    assert diagnostics.npmi(corpus, lists) == pytest.approx([pair, -1, 0, 1, -1, 0, (pair - 2) / 3])


def test_r_hat_worked_by_hand():
    # Halves have means 1, 1, 3, 3 and variance 2.
    assert diagnostics.r_hat(np.array([[0, 2, 0, 2], [2, 4, 2, 4]])) == pytest.approx(sqrt(7 / 6))
    assert np.isnan(diagnostics.r_hat(np.ones((4, 3))))
    assert diagnostics.r_hat(np.ones((4, 8))) == 1


def test_r_hat_notices_a_trend_that_all_chains_share():
    noise = np.random.default_rng(0).normal(size=(16, 200))
    assert diagnostics.r_hat(noise) == pytest.approx(1, abs=0.01)
    assert diagnostics.r_hat(noise + np.linspace(0, 5, 200)) > 1.3


def test_perplexity_of_one_topic_worked_by_hand():
    fitted = fit(Corpus.of([[0, 0, 0, 1]], 3), 1, word_prior=1, sweeps=1, chains=17)
    # Counts and priors come to 4, 2 and 1. The fourth token of each document is predicted.
    documents = Corpus.of([[1, 1, 0, 1, 2], [0], [0, 0, 0, 2]], 3)
    assert perplexity(fitted, documents, frozen=True) == pytest.approx([sqrt(7 / 2 * 7)] * 17)
    assert perplexity(fitted, documents) == pytest.approx([sqrt(11 / 4 * 10)] * 17, rel=1e-3)
    assert np.isnan(perplexity(fitted, Corpus.of([[0]], 3))).all()


@pytest.mark.parametrize(("model", "bursty"), [("lda", False), ("np", False), ("np", True)])
def test_hidden_words_inform_nothing(model, bursty):
    random = np.random.default_rng(0)
    training = Corpus.of(random.integers(8, size=(20, 12)), 9)
    fitted = fit(training, 3, model=model, bursty=bursty, sweeps=40)
    seen = Corpus.of(random.integers(9, size=(2, 10)), 9)
    every_word = predict(fitted, seen, Corpus.of([range(9)] * 2, 9)).reshape(16, 2, 9)
    np.testing.assert_allclose(every_word.sum(axis=2), 1, 1e-4)
    repeated = predict(fitted, seen, Corpus.of([[8] * 50, []], 9))
    assert (repeated == every_word[:, 0, 8:]).all()
