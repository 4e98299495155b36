"""Scoring phrases: the default, and Frantzi, Ananiadou and Mima's C-value and NC-value."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from reportgen.analysis.terms.concordance import Concordance, Use
from reportgen.language.noun_phrases import LONGEST, NOT_CONTENT, PHRASE_ENDS, maximal_runs
from reportgen.project.schema import PhraseSettings

Phrase: TypeAlias = tuple[str, ...]  # the keys of its words

# The published filters, over the roles of `noun_phrases.Words`: 1 admits nouns, 2 adjectives too,
# and 3 one preposition too. Each also has its mirror, for languages whose nouns come first.
_FILTERS = {
    1: re.compile(r"N+N|NL+N"),
    2: re.compile(r"[AN]+N|[AN]*NB+|NL+NB*"),
    3: re.compile(r"(?:[AN]+|[AN]*NB*(?:P|L+)[AN]*)NB*|[AN]*NB+"),
}
_NAME_WEIGHT = 0.1  # the share of its score that a name keeps, as names have a list of their own
_CANDIDATES = 3000  # phrases that are scored
_SHORT_LIST = 20  # phrases that one person uses may fill the default list up to this length
_CONTEXT_TERMS = 200  # the best phrases by C-value, whose neighbours are the context words


class Ranked(NamedTuple):
    score: float
    uses: list[Use]  # all of them, nested or not


def rank_phrases(concordance: Concordance, settings: PhraseSettings, count: int) -> list[Ranked]:
    """Up to `count` phrases of two words or more, best first."""
    if settings.method == "default":
        ranked = _by_default(concordance)
    else:
        scores = _published_scores(concordance, settings)
        found = concordance.phrase_uses(best_keys(scores, 2 * count))
        ranked = [Ranked(scores[key], uses) for key, uses in found.items()]
    # What is mostly written as one word, such as "dataset", is listed among the words.
    phrases = (each for each in ranked if " " in concordance.commonest_spelling(each.uses))
    return list(islice(phrases, count))


def best_keys(scores: Mapping[str, float], count: int) -> list[str]:
    """The keys of the highest scores above zero. Ties go by the key, never by input order."""
    ranked = heapq.nsmallest(count, ((-score, key) for key, score in scores.items() if score > 0))
    return [key for _, key in ranked]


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
        for head in re.finditer("(?<=[ANPLB])[NB]", roles):  # any word that could end one
            last = head.end()
            for first in range(max(0, last - LONGEST), last - 1):
                if pattern.fullmatch(roles, first, last):
                    uses[tuple(keys[first:last])].append((place, first, last))
    return uses


def _neighbours(concordance: Concordance, uses: Sequence[Use]) -> Counter[str]:
    """How often each content word stands just before or after these uses."""
    found: Counter[str] = Counter()
    for place, first, last in uses:
        keys, roles, _ = concordance.words[place]
        beside = [at for at in (first - 1, last) if at < len(keys)]
        found.update(keys[at] for at in beside if roles[at] not in NOT_CONTENT)
    return found


def _published_scores(concordance: Concordance, settings: PhraseSettings) -> dict[str, float]:
    uses = _filtered(concordance, _FILTERS[settings.filter])
    scores = c_values({phrase: len(found) for phrase, found in uses.items()})
    if settings.method == "nc-value":
        contexts = {phrase: _neighbours(concordance, found) for phrase, found in uses.items()}
        scores = nc_values(scores, contexts)
    # Where two phrases join into one key, the better comes later and stays.
    return {"".join(phrase): scores[phrase] for phrase in sorted(scores, key=scores.__getitem__)}


def _by_default(concordance: Concordance) -> list[Ranked]:
    """√(people who use a phrase whole × people who use it at all), and less for a name.

    Whole uses keep out fragments such as "speed internet". Counting people keeps out one
    person's refrain.
    """
    whole = defaultdict(set)
    for entry, words, rules in zip(
        concordance.entries, concordance.words, concordance.languages, strict=True
    ):
        for first, last in maximal_runs(words):
            if last - first < 2:
                continue
            # "Wide range" is a turn of speech, but "price range" is a term.
            if words.keys[last - 1] not in rules.generic_heads or words.roles[last - 2] == "N":
                whole["".join(words.keys[first:last])].add(entry.person)
    shortlist = best_keys({key: len(people) for key, people in whole.items()}, _CANDIDATES)
    shared, lone = [], []  # the phrases of several people, and of one
    for key, uses in concordance.phrase_uses(shortlist).items():
        nouns = sum(
            concordance.words[place].roles[last - 1] in PHRASE_ENDS for place, _, last in uses
        )
        if 2 * nouns < len(uses):
            continue  # the tagger slipped, as when it once took "council needs" for two nouns
        people = concordance.people(uses)
        if people > 1:
            named = sum(_is_name(concordance, use) for use in uses) / len(uses)
            score = math.sqrt(len(whole[key]) * people) * (1 - (1 - _NAME_WEIGHT) * named)
            shared.append(Ranked(score, uses))
        else:
            # It grows with the uses, but stays below any shared phrase's.
            lone.append(Ranked(_NAME_WEIGHT * len(uses) / (len(uses) + 1), uses))
    lone.sort(key=lambda each: -each.score)
    shared.sort(key=lambda each: -each.score)
    return shared + lone[: max(0, _SHORT_LIST - len(shared))]


def _is_name(concordance: Concordance, use: Use) -> bool:
    if concordance.languages[use[0]].capitalises_nouns:
        return any(token.pos == "PROPN" for token in concordance.tokens(use))
    text = concordance.spelling(use)
    return not text[0].islower() and not text.rpartition(" ")[2].islower()
