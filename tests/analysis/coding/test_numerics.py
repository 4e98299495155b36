"""The arithmetic, against SciPy, scikit-learn and worked examples."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from scipy.stats import entropy
from sklearn.metrics import adjusted_mutual_info_score, rand_score

from reportgen.analysis.arrays import unit
from reportgen.analysis.coding.describing import map_positions
from reportgen.analysis.coding.describing.coder_agreement import adjusted_mutual_information
from reportgen.analysis.coding.describing.strength import overlaps
from reportgen.analysis.pasted_texts import originals
from reportgen.sampling.linkage import average_linkage


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=6, max_size=60))
def test_ami_matches_scikit_learn(pairs):
    first, second = zip(*pairs, strict=True)
    expected = adjusted_mutual_info_score(first, second)
    assert adjusted_mutual_information(first, second) == pytest.approx(expected, abs=1e-8)


@given(st.integers(0, 1000), st.integers(2, 60), st.floats(0, 0.9))
def test_linkage_matches_scipy(seed, size, threshold):
    points = unit(np.random.default_rng(seed).normal(size=(size, 4)))
    expected = fcluster(linkage(points, "average", "cosine"), 1 - threshold, "distance")
    assert rand_score(average_linkage(points @ points.T, threshold), expected) == 1


def test_symmetric_kl_matches_scipy():
    p, q = words = np.random.default_rng(1).dirichlet(np.ones(6), 2)
    assert map_positions.symmetric_kl(words)[0, 1] == pytest.approx(entropy(p, q) + entropy(q, p))


def test_the_maps_recover_points_on_a_ring():
    angles = np.array([0, 3.1, 1.0, 4.4, 2.2, 5.3])
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    distances = np.linalg.norm(ring[:, None] - ring, axis=2)
    assert map_positions.circle_order(distances) in ([0, 2, 4, 1, 3, 5], [0, 5, 3, 1, 4, 2])
    nowhere = [None] * 6
    points = map_positions.proportional(
        distances, map_positions.corners(distances, nowhere), nowhere
    )
    assert np.std(pdist(points) / pdist(ring)) < 1e-3


def test_a_new_corner_halves_the_widest_gap():
    corners = map_positions.corners(np.ones((3, 3)), [(0.0, 1.0), None, (1.0, 0.0)])
    assert corners == pytest.approx(np.array([[0, 1], [-(0.5**0.5), -(0.5**0.5)], [1, 0]]))


def test_stability_is_overlap_with_the_best_match():
    main = np.array([0, 0, 0, 0, 1, 1])
    assert overlaps(main, np.array([0, 0, 1, 1, 2, 2]), 2) == pytest.approx([1, 1])
    assert overlaps(main, np.array([0, 0, 0, 1, 1, 1]), 2) == pytest.approx([3 / 4, 2 / 3])


def test_copies_are_long_and_at_least_three():
    letter = "we the undersigned ask that the old mill be kept open for the whole town to use"
    other = "my own view is that nobody has yet asked the people who live next to it"
    texts = [letter, "keep it", other, f"Dear Sir, {letter}", "keep it", letter.upper(), other]
    assert originals([*texts, "keep it"]).tolist() == [0, 1, 2, 0, 4, 0, 6, 7]
