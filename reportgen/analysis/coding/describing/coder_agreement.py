"""How far two ways of sorting the same responses agree."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from math import lgamma

import numpy as np
from numpy.typing import NDArray

from reportgen.records.entries import Entry, Key
from reportgen.records.findings import CodeAgreement, Placement


def code_agreement(
    entries: Sequence[Entry], placements: Mapping[Key, Placement]
) -> CodeAgreement | None:
    """Main topics against the codes that people gave, or None if there are no codes."""
    cells: defaultdict[tuple[str, str | None], list[Key]] = defaultdict(list)
    for entry in entries:
        if entry.code is not None:
            topics = placements[entry.key].topics
            cells[entry.code, topics[0] if topics else None].append(entry.key)
    if not cells:
        return None
    pairs = [pair for pair, keys in cells.items() for _ in keys]
    commonest: Counter[str] = Counter()
    for (_, topic), keys in cells.items():
        if topic is not None:
            commonest[topic] = max(commonest[topic], len(keys))
    return CodeAgreement(
        coded=len(pairs),
        ami=adjusted_mutual_information([code for code, _ in pairs], [t for _, t in pairs]),
        matched=commonest.total() / len(pairs),
        cells={pair: tuple(keys) for pair, keys in cells.items()},
    )


def adjusted_mutual_information(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    """1 for the same partition and 0 for chance (Vinh, Epps and Bailey, 2010; arithmetic mean)."""
    total = len(first)
    rows, columns = Counter(first), Counter(second)
    cells = Counter(zip(first, second, strict=True))
    if len(cells) == len(rows) == len(columns):
        return 1.0
    entropy = _entropy(rows.values()) + _entropy(columns.values())
    mutual = entropy - _entropy(cells.values())
    log_factorial = np.array([lgamma(n + 1) for n in range(total + 1)])
    expected = sum(
        rows_so_big * columns_so_big * _expected_information(a, b, log_factorial)
        for a, rows_so_big in Counter(rows.values()).items()
        for b, columns_so_big in Counter(columns.values()).items()
    )
    return (mutual - expected) / (entropy / 2 - expected)


def _entropy(counts: Collection[int]) -> float:
    shares = np.fromiter(counts, float) / sum(counts)
    return float(-shares @ np.log(shares))


def _expected_information(a: int, b: int, log_factorial: NDArray[np.float64]) -> float:
    """What one cell, with margins `a` and `b`, adds to mutual information by chance."""
    f, total = log_factorial, len(log_factorial) - 1
    n = np.arange(max(1, a + b - total), min(a, b) + 1)
    margins = f[a] + f[b] + f[total - a] + f[total - b] - f[total]
    chance = np.exp(margins - f[n] - f[a - n] - f[b - n] - f[total - a - b + n])
    return float(chance @ (n / total * np.log(total * n / (a * b))))
