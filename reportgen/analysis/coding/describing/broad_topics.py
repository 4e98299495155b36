"""Putting many topics under a few broad ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, one_hot, unit
from reportgen.analysis.coding.describing.describer import Level
from reportgen.analysis.coding.describing.proportions import Estimate
from reportgen.analysis.coding.naming.labels import broad_label, phrases_of
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.assignment import Draft
from reportgen.analysis.coding.topics.resizing import merge_down
from reportgen.records.entries import Embed
from reportgen.records.findings import LEFTOVERS, Topic

MOST = 10  # topics that are shown side by side
_FOUND = 3  # and that reportgen may add, however many the analyst has
# Cosines. Two groups of topics may be joined if their mean embeddings are this near, and so are
# the names of every two of their topics: "noise ordinance" is no kind of "fairness ordinance".
_RELATED = 0.5
_UNRELATED = 0.3  # between any two of their topics' mean embeddings


def is_needed(drafts: Sequence[Draft]) -> bool:
    can_join = sum(not draft.pinned for draft in drafts) > _FOUND
    return (len(drafts) > MOST and can_join) or any(draft.under for draft in drafts)


def broad_level(
    responses: Responses, fine: Level, topics: Sequence[Topic], embed: Embed, language: str
) -> tuple[Ints, Level]:
    """The broad topic of each of `topics`, and the broad topics themselves, largest first."""
    parents, has_leftovers = _group(
        responses, fine, embed([phrases_of(t.label)[0] for t in topics])
    )
    belongs = one_hot(parents, parents.max() + 1)
    drafts: list[Draft] = []
    taken = {topic.label.casefold() for topic in topics}
    for children in (np.flatnonzero(column).tolist() for column in belongs.T):
        named = next(filter(None, (fine.assignment.drafts[n].under for n in children)), None)
        if has_leftovers and len(drafts) == parents.max():
            named = LEFTOVERS
        inside = [topics[n] for n in children]
        label = named or (
            inside[0].label if len(inside) == 1 else broad_label(inside, taken, language)
        )
        taken.add(label.casefold())
        pinned, new = all(topic.pinned for topic in inside), all(topic.new for topic in inside)
        draft = Draft(label=label, pinned=pinned, new=new, leftovers=label == LEFTOVERS)
        drafts.append(replace(draft, stands_in=len(inside) == 1 and not named))
    weights = belongs * fine.assignment.members.sum(axis=0)[:, None]
    weights /= weights.sum(axis=0)
    return parents, Level(
        fine.assignment.renumbered(drafts, parents.tolist()),
        Estimate(fine.estimate.proportions @ belongs, weights.T @ fine.estimate.words, {}),
        fine.stability @ weights,
    )


def _group(responses: Responses, fine: Level, labels: Floats) -> tuple[Ints, bool]:
    """Each topic's broad topic, and whether the last of those is the leftovers.

    Topics that are `under` one label start out together; then related ones are joined. Those of
    topics.yaml stay as the analyst has them.
    """
    drafts, members = fine.assignment.drafts, fine.assignment.members
    names = list(dict.fromkeys(draft.under or n for n, draft in enumerate(drafts)))
    start = np.array([names.index(draft.under or n) for n, draft in enumerate(drafts)])
    together = members @ one_hot(start, len(names))
    named = np.array([isinstance(name, str) and name != LEFTOVERS for name in names])
    sums = together.T @ responses.centred
    alone = [draft.under == LEFTOVERS for draft in drafts]
    sums[start[alone]] = 0
    called = unit(one_hot(start, len(names)).T @ labels)
    apart = (unit(sums) @ unit(sums).T < _UNRELATED) | (called @ called.T < _RELATED)
    is_given = np.array([draft.pinned and draft.under != LEFTOVERS for draft in drafts])
    given = np.isin(np.arange(len(names)), start[is_given])
    apart |= np.outer(named, named) | given | given[:, None]
    most = max(MOST, int(given.sum()) + _FOUND)
    parents = merge_down(sums, together.sum(axis=0), most, _RELATED, apart)[start]
    inside = members @ one_hot(parents, parents.max() + 1)
    sizes = np.array([responses.voices(np.flatnonzero(column)) for column in inside.T])
    left = [parent for parent, d in zip(parents, drafts, strict=True) if d.under == LEFTOVERS]
    sizes[left] = 0
    # Where some must be left over, they are those with no name first, and then the smallest.
    has_name = np.isin(np.arange(len(sizes)), parents[named[start] | is_given])
    shown = np.lexsort((-sizes, ~has_name))[: most if len(sizes) <= most else most - 1]
    shown = np.sort(shown)
    ranks = np.full(len(sizes), len(shown))
    ranks[shown[np.argsort(-sizes[shown], kind="stable")]] = np.arange(len(shown))
    return ranks[parents], len(shown) < len(sizes)
