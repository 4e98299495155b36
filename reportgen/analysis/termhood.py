"""Scoring phrases: the default, and Frantzi, Ananiadou and Mima's C-value and NC-value."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from reportgen.analysis.concordance import Concordance, Use
from reportgen.analysis.phrases import LONGEST, maximal_runs
from reportgen.project.schema import PhraseSettings

Phrase: TypeAlias = tuple[str, ...]  # the keys of its words

_FILTERS = {
    1: re.compile(r"N+N"),
    2: re.compile(r"[AN]+N"),
    3: re.compile(r"(?:[AN]+|[AN]*NP[AN]*)N"),
}
_CONTEXT_TERMS = 200  # the best phrases by C-value, whose neighbours are the context words


def score_phrases(concordance: Concordance, settings: PhraseSettings) -> dict[str, float]:
    """A score above zero for the key of each phrase of two words or more."""
    if settings.method == "default":
        return _default_scores(concordance)
    uses = _filtered(concordance, _FILTERS[settings.filter])
    scores = c_values({phrase: len(found) for phrase, found in uses.items()})
    if settings.method == "nc-value":
        contexts = {phrase: _neighbours(concordance, found) for phrase, found in uses.items()}
        scores = nc_values(scores, contexts)
    best: dict[str, float] = {}
    for phrase, score in scores.items():
        key = "".join(phrase)
        if score > best.get(key, 0):
            best[key] = score
    return best


def c_values(counts: Mapping[Phrase, int]) -> dict[Phrase, float]:
    """log2(length) × (count − mean count of the longer candidates that hold the phrase).

    `counts` include nested uses. As in the published algorithm, a longer candidate passes on
    only the uses in which it is not nested itself, so that no use is taken away twice.
    """
    nested: Counter[Phrase] = Counter()
    holders: Counter[Phrase] = Counter()
    scores = {}
    for phrase in sorted(counts, key=len, reverse=True):
        size = len(phrase)
        discount = nested[phrase] / holders[phrase] if holders[phrase] else 0
        scores[phrase] = math.log2(size) * (counts[phrase] - discount)
        parts = {phrase[a:b] for a in range(size) for b in range(a + 2, size + 1)} - {phrase}
        for part in parts & counts.keys():
            nested[part] += max(0, counts[phrase] - nested[phrase])
            holders[part] += 1
    return scores


def nc_values(
    c_value: Mapping[Phrase, float], contexts: Mapping[Phrase, Counter[str]]
) -> dict[Phrase, float]:
    """0.8 × C-value + 0.2 × the sum over neighbouring words of count × weight.

    A word's weight is the share of the best phrases that it stands next to.
    """
    best = sorted(c_value, key=lambda phrase: (-c_value[phrase], phrase))[:_CONTEXT_TERMS]
    beside = Counter(word for phrase in best for word in contexts[phrase])
    return {
        phrase: 0.8 * score
        + 0.2 * sum(count * beside[word] for word, count in contexts[phrase].items()) / len(best)
        for phrase, score in c_value.items()
    }


def _filtered(concordance: Concordance, pattern: re.Pattern[str]) -> dict[Phrase, list[Use]]:
    """Every run of words that passes a linguistic filter, nested runs included."""
    uses = defaultdict(list)
    for place, (keys, roles, _) in enumerate(concordance.words):
        for head in re.finditer("(?<=[ANP])N", roles):
            last = head.end()
            for first in range(max(0, last - LONGEST), last - 1):
                if pattern.fullmatch(roles, first, last):
                    uses[tuple(keys[first:last])].append((place, first, last))
    return uses


def _neighbours(concordance: Concordance, uses: Sequence[Use]) -> Counter[str]:
    found: Counter[str] = Counter()
    for place, first, last in uses:
        keys, roles, _ = concordance.words[place]
        beside = [at for at in (first - 1, last) if at < len(keys)]
        found.update(keys[at] for at in beside if roles[at] not in "-P")
    return found


def _default_scores(concordance: Concordance) -> dict[str, float]:
    uses = defaultdict(list)
    for place, words in enumerate(concordance.words):
        for first, last in maximal_runs(words):
            if last - first > 1:
                uses["".join(words.keys[first:last])].append((place, first, last))
    return {key: float(concordance.people(found)) for key, found in uses.items()}
