"""Where topics stand on the two maps: round a circle, and at distances in proportion."""

import numpy as np

from reportgen.analysis.topics.arrays import Floats


def symmetric_kl(distributions: Floats) -> Floats:
    """KL(p, q) + KL(q, p) for each pair of rows, none of which may hold a zero."""
    cross = distributions @ np.log(distributions).T
    own = np.diag(cross)
    distances: Floats = np.maximum(own[:, None] + own - cross - cross.T, 0)
    return distances


def circle_order(distances: Floats) -> list[int]:
    """A short round trip from topic 0, so that neighbours on the circle are alike (2-opt)."""
    order = list(range(len(distances)))
    improved = True
    while improved:
        improved = False
        for i in range(1, len(order) - 1):
            for j in range(i + 1, len(order)):
                a, b, c, d = order[i - 1], order[i], order[j], order[(j + 1) % len(order)]
                if distances[a, c] + distances[b, d] < distances[a, b] + distances[c, d] - 1e-9:
                    order[i : j + 1] = reversed(order[i : j + 1])
                    improved = True
    return order


def corners(distances: Floats) -> Floats:
    """Evenly spaced points on the unit circle, clockwise from the top: [topic, 2]."""
    angles = 2 * np.pi * np.argsort(circle_order(distances)) / len(distances)
    return np.column_stack([np.sin(angles), np.cos(angles)])


def proportional(distances: Floats, start: Floats) -> Floats:
    """Points within the unit circle whose distances are nearest to those given.

    Stress majorisation from `start`, so this map faces the same way as the circular one.
    """
    points = start
    for _ in range(100):
        gaps = points[:, None] - points
        lengths = np.maximum(np.linalg.norm(gaps, axis=2), 1e-9)
        points = (gaps * (distances / lengths)[..., None]).mean(axis=1)
    scaled: Floats = points / max(np.linalg.norm(points, axis=1).max(), 1e-9)
    return scaled
