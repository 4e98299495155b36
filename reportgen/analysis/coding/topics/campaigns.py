"""Keeping a pasted text from swelling a topic."""

from collections import Counter
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import OTHER
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.assignment import Assignment, Draft

_APART = 5  # copies that get a topic of their own, if they are also a fifth of the one they are in


def with_campaigns_apart(
    assignment: Assignment, responses: Responses
) -> tuple[Assignment, list[int]]:
    """A much pasted text becomes a topic, so that it cannot swell the one that it is nearest.

    The numbers of those topics come with it. A topic from topics.yaml keeps what it has.
    """
    drafts, topics = list(assignment.drafts), list(assignment.topics)
    original, settled = responses.original, set(assignment.settled)
    campaigns = []
    for source in np.flatnonzero(np.bincount(original) >= _APART):
        copies = np.flatnonzero(original == source).tolist()
        home = Counter(assignment.main[copies].tolist()).most_common(1)[0][0]
        others = np.count_nonzero((assignment.main == home) & (original != source))
        held = copies[0] in settled if home == OTHER else drafts[home].pinned
        if held or 4 * len(copies) <= others:
            continue
        if home == OTHER or others > 1:
            home = len(drafts)
            drafts.append(Draft())
        for row in copies:
            topics[row] = {home: (0, len(responses.entries[row].text))}
        settled.update(copies)
        campaigns.append(home)
    return replace(assignment, drafts=drafts, topics=topics, settled=settled), campaigns
