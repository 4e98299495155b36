import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from reportgen.sampling.alignment import align, best_matching


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 12), st.integers(0, 3), st.sampled_from([1, 3, 1000]), st.integers(0, 999))
def test_matching_scores_as_well_as_scipy(rows, spare, levels, seed):
    scores = np.random.default_rng(seed).integers(levels, size=(rows, rows + spare)) / 7
    columns = best_matching(scores)
    assert len(set(columns)) == rows
    best = scores[linear_sum_assignment(scores, maximize=True)].sum()
    assert scores[np.arange(rows), columns].sum() == pytest.approx(best)


def test_shuffled_chains_are_put_back_in_one_order():
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(40, 0.1), 6)
    chains = np.array([random.permutation(topics) for _ in range(5)])
    alignment = align(chains)
    assert (alignment.apply(chains, 1) == chains[0]).all()
    assert (alignment.apply(chains.swapaxes(1, 2), 2) == chains[0].T).all()
    assert alignment.agreement == pytest.approx(1, abs=1e-5)


def test_agreement_is_the_mean_overlap_of_pairs_of_chains():
    steady, usual, odd, unused = [4, 0, 0, 0], [0, 1, 0, 0], [0, 1, 3, 0], [0, 0, 0, 0]
    alignment = align(
        np.array([[steady, odd, unused], [usual, unused, steady], [steady, usual, unused]])
    )
    assert alignment.agreement == pytest.approx([1, (0.5 + 0.5 + 1) / 3, 0], abs=1e-6)
    assert alignment.typical == 1


def test_one_chain_has_no_agreement_to_report():
    assert np.isnan(align(np.eye(3)[None]).agreement).all()
