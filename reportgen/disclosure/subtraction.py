"""Whether adding and subtracting the counts of several breakdowns can single out a few people.

With six officers, and five people at the town hall, who are all officers, the difference between
the two rows of any table is one person's answer.
"""

from collections.abc import Mapping

import numpy as np

from reportgen.records.workshop import Traits


def singles_out(people: Mapping[Traits, int], minimum: int) -> bool:
    """A cell is a combination of the values and the total exactly when its leverage is 1."""
    small = np.array([number < minimum for number in people.values()])
    if not small.any():
        return False
    held = [
        {(place, v) for place, values in enumerate(traits) for v in values} for traits in people
    ]
    columns = sorted(set().union(*held))
    design = np.array([[True, *(column in its for column in columns)] for its in held], float)
    axes, spread, _ = np.linalg.svd(design, full_matrices=False)
    leverage = np.square(axes[:, spread > 1e-8]).sum(axis=1)
    return bool((leverage[small] > 1 - 1e-8).any())
