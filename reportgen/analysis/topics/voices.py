"""Which responses speak for themselves, and which repeat a pasted text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.topics.arrays import OTHER, Ints
from reportgen.analysis.topics.bags import plain_words
from reportgen.analysis.topics.sorting import Draft, Sorting

LONG = 12  # words; people who agree on anything shorter may well have done so unprompted
_RUN = 7  # words in a row that show one text to be taken from another
_CAMPAIGN = 3  # texts that must be alike before they are taken for copies
_APART = 5  # copies that get a topic of their own, if they are also a fifth of the one they are in
_OPENING = 200  # words that are compared


def originals(texts: Sequence[str]) -> Ints:
    """For each text, the place of the earlier one that it mostly copies, or else its own."""
    found = np.arange(len(texts))
    first_use: dict[int, int] = {}
    for place, text in enumerate(texts):
        words = plain_words(text)[:_OPENING]
        if len(words) < LONG:
            continue
        runs = list(map(hash, zip(*(words[skip:] for skip in range(_RUN)), strict=False)))
        sources = Counter(first_use[run] for run in runs if run in first_use)
        source, shared = sources.most_common(1)[0] if sources else (place, 0)
        if 2 * shared > len(runs):
            found[place] = source
        else:
            first_use.update((run, place) for run in runs if run not in first_use)
    return np.where(np.bincount(found)[found] >= _CAMPAIGN, found, np.arange(len(texts)))


def with_campaigns_apart(sorting: Sorting, original: Ints) -> Sorting:
    """A much pasted text becomes a topic, so that it cannot swell the one that it is nearest.

    `original` is as from `originals`. A topic from topics.yaml keeps what it has.
    """
    drafts, topics, settled = list(sorting.drafts), list(sorting.topics), set(sorting.settled)
    for source in np.flatnonzero(np.bincount(original) >= _APART):
        copies = np.flatnonzero(original == source).tolist()
        home = Counter(sorting.main[copies].tolist()).most_common(1)[0][0]
        others = np.count_nonzero((sorting.main == home) & (original != source))
        placed = copies[0] in settled if home == OTHER else drafts[home].pinned
        if placed or 4 * len(copies) <= others:
            continue
        if home == OTHER or others > 1:
            home = len(drafts)
            drafts.append(Draft())
        for row in copies:
            topics[row] = (home,)
        settled.update(copies)
    return replace(sorting, drafts=drafts, topics=topics, settled=settled)
