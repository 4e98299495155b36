"""Ids and colours, and keeping both from one view of a watch to the next."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from reportgen.analysis.arrays import Floats, jaccard
from reportgen.analysis.coding.topics.assignment import Draft
from reportgen.project.topic_ids import text_id
from reportgen.records.entries import Entry
from reportgen.records.findings import Topic

_SAME = 0.2  # overlap at which a topic is taken for one that was shown before


def with_ids(drafts: Sequence[Draft], stem: str, reserved: Collection[str | None]) -> list[Draft]:
    """Each given an id if it has none. It comes from its words, so no other topic inherits it."""
    taken, result = {*reserved, *(draft.id for draft in drafts)}, []
    for draft in drafts:
        name = f"{stem}{text_id(draft.keyword or draft.label or '')[-8:]}"
        while name in taken:
            name += "x"
        taken.add(name)
        result.append(replace(draft, id=draft.id or name))
    return result


def predecessors(
    members: Floats, entries: Sequence[Entry], earlier: Sequence[Topic]
) -> list[Topic | None]:
    """For each topic, the earlier one that had most nearly the same responses. None twice."""
    rows = {entry.key: row for row, entry in enumerate(entries)}
    before = np.zeros((len(entries), len(earlier)), np.float32)
    for column, topic in enumerate(earlier):
        before[[rows[key] for key in topic.tally.members if key in rows], column] = 1
    overlaps = jaccard(members * before.any(axis=1, keepdims=True), before)
    found: list[Topic | None] = [None] * members.shape[1]
    while overlaps.max(initial=0) > _SAME:
        now, then = divmod(int(overlaps.argmax()), len(earlier))
        found[now] = earlier[then]
        overlaps[now], overlaps[:, then] = 0, 0
    return found


def colours(earlier: Sequence[Topic | None]) -> list[int]:
    """Each topic keeps its predecessor's colour, and the others take the first that are free."""
    used = {topic.colour for topic in earlier if topic}
    free = (colour for colour in count() if colour not in used)
    return [topic.colour if topic else next(free) for topic in earlier]
