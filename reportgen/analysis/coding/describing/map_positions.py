"""Where topics stand on the two maps: round a circle, and at distances in proportion."""

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.arrays import Floats
from reportgen.records.findings import Position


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


def corners(distances: Floats, earlier: Sequence[Position | None]) -> Floats:
    """Points on the unit circle, evenly spaced clockwise from the top: [topic, 2].

    A topic with an `earlier` place keeps it, and each other one halves the widest gap.
    """
    if any(earlier):
        angles = np.array([np.arctan2(*place) if place else np.nan for place in earlier])
        for topic in np.flatnonzero(np.isnan(angles)):
            taken = np.sort(angles[~np.isnan(angles)])
            gaps = np.diff(taken, append=taken[0] + 2 * np.pi)
            angles[topic] = (taken[gaps.argmax()] + gaps.max() / 2 + np.pi) % (2 * np.pi) - np.pi
    else:
        angles = 2 * np.pi * np.argsort(circle_order(distances)) / len(distances)
    return _keeping(np.column_stack([np.sin(angles), np.cos(angles)]), earlier)


def proportional(distances: Floats, start: Floats, earlier: Sequence[Position | None]) -> Floats:
    """Points within the unit circle whose distances are most nearly in proportion to those given.

    Stress majorisation from `start`, so this map faces the same way as the circular one.
    """
    points = start
    for _ in range(100):
        gaps = points[:, None] - points
        lengths = np.maximum(np.linalg.norm(gaps, axis=2), 1e-9)
        points = (gaps * (distances / lengths)[..., None]).mean(axis=1)
    return _keeping(points / max(np.linalg.norm(points, axis=1).max(), 1e-9), earlier)


def _keeping(points: Floats, earlier: Sequence[Position | None]) -> Floats:
    return np.array([place or point for place, point in zip(earlier, points, strict=True)])
