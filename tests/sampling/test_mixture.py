"""The sampler of remarks, against its conditional distribution worked by hand."""

import numpy as np
import pytest

from reportgen.sampling.mixture import sample_mixture, sweep


def test_a_remark_joins_each_group_with_the_stated_odds():
    likeness = np.full((4, 4), 0.0, np.float32)
    likeness[0] = [1, 0.5, 0.3, 0.3]
    weights, neighbours = np.array([1, 1, 2, 4], np.float32), np.tile(np.arange(4), (4, 1))
    # Remarks 1 and 2 have a mean likeness of 1.1 / 3 at a weight of 3, and remark 3 is by itself.
    odds = np.exp([0, 5 * (1.1 / 3 - 0.25) * 3**0.5, 5 * (0.3 - 0.25) * 2])
    drawn = []
    for uniform in (np.arange(1000) + 0.5) / 1000:
        groups, sizes = np.array([0, 1, 1, 2]), np.array([1, 3, 4, 0], np.float32)
        scratch = np.empty(4, np.int64), np.empty(4, np.int64), np.empty(4)
        order, uniforms = np.array([0]), np.full(4, uniform)
        sweep(likeness, weights, neighbours, groups, sizes, order, uniforms, 0.25, 5.0, *scratch)
        assert sizes.tolist() == np.bincount(groups, weights, 4).tolist()
        drawn.append(groups[0])
    assert np.bincount(drawn) / 1000 == pytest.approx(odds / odds.sum(), abs=0.002)


def test_planted_groups_come_back_and_a_seed_gives_the_same_draws():
    random = np.random.default_rng(1)
    planted = np.repeat(np.arange(6), [12, 8, 5, 1, 1, 1])
    points = np.eye(200)[planted] + random.normal(0, 0.06, (len(planted), 200))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    first, again = (
        sample_mixture(
            points @ points.T, np.ones(len(points)), threshold=0.25, sharpness=20.0, seed=3
        )
        for _ in range(2)
    )
    assert (first.groups[:, None] == first.groups).tolist() == (
        planted[:, None] == planted
    ).tolist()
    assert (first.draws == again.draws).all()
