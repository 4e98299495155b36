"""The responses to show for a topic, and those that are like no others."""

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.topics.space.placed_responses import PlacedResponses

QUOTES = 4
UNUSUAL = 10
_CONSIDERED = 60
_READABLE = 30, 220  # characters; a quote outside this range is less likely to be chosen
_ALONE = 0.45  # cosine to the nearest response by someone else, below which one is unusual


def choose_quotes(placed: PlacedResponses, rows: Ints, fits: Floats) -> list[int]:
    """Central responses among `rows`, unlike one another, from different people and groups."""
    lengths = np.array([len(placed.entries[row].text) for row in rows])
    readable = np.minimum(1, np.minimum(lengths / _READABLE[0], _READABLE[1] / lengths.clip(1)))
    merit = fits * np.sqrt(readable)
    best = np.argsort(-merit, kind="stable")[:_CONSIDERED]
    rows, merit = rows[best], merit[best]
    groups = [placed.entries[row].groups for row in rows]
    likeness = placed.centred[rows] @ placed.centred[rows].T
    chosen: list[int] = []
    while len(chosen) < QUOTES and np.isfinite(merit).any():
        repetition = likeness[:, chosen].max(axis=1, initial=0)
        heard = np.array([group in [groups[n] for n in chosen] for group in groups])
        pick = int((merit - 0.4 * repetition - 0.1 * heard).argmax())
        chosen.append(pick)
        merit[placed.people[rows] == placed.people[rows[pick]]] = -np.inf
        merit[placed.original[rows] == placed.original[rows[pick]]] = -np.inf
        merit[likeness[pick] > 0.95] = -np.inf
    return [int(rows[n]) for n in chosen]


def unusual(placed: PlacedResponses, fits: Floats) -> list[int]:
    """Responses that say something, and that nobody else said: the most isolated first."""
    own = placed.original == np.arange(len(placed))
    rows = np.flatnonzero(own & (np.diff(placed.bags.starts) >= 4))
    rows = rows[np.argsort(fits[rows], kind="stable")[: 10 * UNUSUAL]]
    likeness = placed.centred[rows] @ placed.centred.T
    likeness[placed.people[rows][:, None] == placed.people] = -1
    closest = likeness.max(axis=1)
    most = min(UNUSUAL, max(1, len(placed) // 20))
    return [int(rows[n]) for n in np.argsort(closest, kind="stable")[:most] if closest[n] < _ALONE]
