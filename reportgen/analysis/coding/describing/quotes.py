"""The responses to show for a topic, and those that are like no others."""

from itertools import islice

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.coding.responses import Responses

QUOTES = 4
UNUSUAL = 10
_SAYS_SOMETHING = 4  # content words
_CONSIDERED = 60
_READABLE = 30, 220  # characters; a quote outside this range is less likely to be chosen
_ALONE = 0.45  # cosine to the nearest response by someone else, below which one is unusual


def choose_quotes(responses: Responses, rows: Ints, fits: Floats) -> list[int]:
    """Central responses among `rows`, unlike one another, from different people and groups."""
    lengths = np.array([len(responses.entries[row].text) for row in rows])
    readable = np.minimum(1, np.minimum(lengths / _READABLE[0], _READABLE[1] / lengths.clip(1)))
    merit = fits * np.sqrt(readable)
    best = np.argsort(-merit, kind="stable")[:_CONSIDERED]
    rows, merit = rows[best], merit[best]
    groups = [responses.entries[row].groups for row in rows]
    likeness = responses.centred[rows] @ responses.centred[rows].T
    chosen: list[int] = []
    while len(chosen) < QUOTES and np.isfinite(merit).any():
        repetition = likeness[:, chosen].max(axis=1, initial=0)
        heard = np.array([group in [groups[n] for n in chosen] for group in groups])
        pick = int((merit - 0.4 * repetition - 0.1 * heard).argmax())
        chosen.append(pick)
        merit[responses.people[rows] == responses.people[rows[pick]]] = -np.inf
        merit[responses.original[rows] == responses.original[rows[pick]]] = -np.inf
        merit[likeness[pick] > 0.95] = -np.inf
    return [int(rows[n]) for n in chosen]


def unusual(responses: Responses, fits: Floats) -> list[int]:
    """Responses that say something, and that nobody else said: the most isolated first."""
    own = responses.original == np.arange(len(responses))
    loosest = (row for row in np.argsort(fits, kind="stable").tolist() if own[row])
    saying = (row for row in loosest if len(responses.lemmas(row)) >= _SAYS_SOMETHING)
    rows = np.array(list(islice(saying, 10 * UNUSUAL)), np.intp)
    likeness = responses.centred[rows] @ responses.centred.T
    likeness[responses.people[rows][:, None] == responses.people] = -1
    closest = likeness.max(axis=1)
    most = min(UNUSUAL, max(1, len(responses) // 20))
    return [int(rows[n]) for n in np.argsort(closest, kind="stable")[:most] if closest[n] < _ALONE]
