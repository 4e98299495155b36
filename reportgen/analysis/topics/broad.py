"""Putting many topics under a few broad ones."""

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.topics.arrays import Ints, one_hot
from reportgen.analysis.topics.atlas import Atlas
from reportgen.analysis.topics.chains import Estimate
from reportgen.analysis.topics.describing import Level
from reportgen.analysis.topics.labels import broad_label
from reportgen.analysis.topics.linkage import merge_down
from reportgen.analysis.topics.sorting import Draft
from reportgen.records import Topic

MOST = 10  # topics that are shown side by side


def is_needed(drafts: Sequence[Draft]) -> bool:
    return len(drafts) > MOST or any(draft.under for draft in drafts)


def broad_level(atlas: Atlas, fine: Level, topics: Sequence[Topic]) -> tuple[Ints, Level]:
    """The broad topic of each of `topics`, and the broad topics themselves, largest first."""
    parents = _group(atlas, fine)
    belongs = one_hot(parents, parents.max() + 1)
    drafts: list[Draft] = []
    taken = {topic.label.casefold() for topic in topics}
    for children in (np.flatnonzero(column).tolist() for column in belongs.T):
        named = next(filter(None, (fine.sorting.drafts[n].under for n in children)), None)
        inside = [topics[n] for n in children]
        label = named or (inside[0].label if len(inside) == 1 else broad_label(inside, taken))
        taken.add(label.casefold())
        pinned, new = all(topic.pinned for topic in inside), all(topic.new for topic in inside)
        drafts.append(Draft(label=label, pinned=pinned, new=new))
    weights = belongs * fine.sorting.members.sum(axis=0)[:, None]
    weights /= weights.sum(axis=0)
    return parents, Level(
        fine.sorting.renumbered(drafts, parents.tolist()),
        Estimate(fine.estimate.proportions @ belongs, weights.T @ fine.estimate.words, {}),
        fine.stability @ weights,
    )


def _group(atlas: Atlas, fine: Level) -> Ints:
    """Topics that are `under` one label start out together; then the most alike are joined."""
    drafts, members = fine.sorting.drafts, fine.sorting.members
    names = list(dict.fromkeys(draft.under or n for n, draft in enumerate(drafts)))
    start = np.array([names.index(draft.under or n) for n, draft in enumerate(drafts)])
    together = members @ one_hot(start, len(names))
    parents = merge_down(together.T @ atlas.centred, together.sum(axis=0), MOST)[start]
    inside = members @ one_hot(parents, parents.max() + 1)
    sizes = np.array([atlas.voices(np.flatnonzero(column)) for column in inside.T])
    ranks: Ints = np.argsort(np.argsort(-sizes, kind="stable"))[parents]
    return ranks
