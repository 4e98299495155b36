"""Which responses speak for themselves, and which repeat a pasted text."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reportgen.analysis.arrays import Ints
from reportgen.language.words import plain_words

LONG = 12  # words; people who agree on anything shorter may well have done so unprompted
_RUN = 7  # words in a row that show one text to be taken from another
_CAMPAIGN = 3  # texts that must be alike before they are taken for copies
_OPENING = 200  # words that are compared


def originals(texts: Sequence[str]) -> Ints:
    """For each text, the place of the earlier one that it mostly copies, or else its own.

    A text copies another if over half of its runs of words were first used there.
    """
    found = np.arange(len(texts))
    first_use: dict[int, int] = {}  # the place of the first text to have each run, by its hash
    for place, text in enumerate(texts):
        words = plain_words(text)[:_OPENING]
        if len(words) < LONG:
            continue
        runs = [hash(tuple(words[at : at + _RUN])) for at in range(len(words) - _RUN + 1)]
        sources = Counter(first_use[run] for run in runs if run in first_use)
        source, shared = sources.most_common(1)[0] if sources else (place, 0)
        if 2 * shared > len(runs):
            found[place] = source
        else:
            first_use.update((run, place) for run in runs if run not in first_use)
    copies = np.bincount(found)[found]
    return np.where(copies >= _CAMPAIGN, found, np.arange(len(texts)))
