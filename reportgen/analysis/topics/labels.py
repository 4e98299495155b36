"""Naming a topic by the noun phrases that its people used."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.topics.arrays import Floats, centres, unit
from reportgen.analysis.topics.atlas import Atlas
from reportgen.analysis.topics.vocabulary import Vocabulary
from reportgen.records import Embed

_SHORTLIST = 9  # phrases of each topic that are embedded
_LONGEST = 48  # characters
_WORTH = 0.3  # of the first phrase's score, which a further one must reach


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    keys: tuple[str, ...]
    people: frozenset[int]  # those in the topic who use it
    exclusive: float  # the share of all who use it that are in the topic
    of: int  # people in the topic


def label_topics(
    atlas: Atlas,
    vocabulary: Vocabulary,
    members: Floats,
    labels: Sequence[str | None],
    words: Sequence[Sequence[str]],
    embed: Embed,
) -> list[str]:
    """`labels` with each gap filled, all different. `words` serve a topic that has no phrase."""
    wanted = [topic for topic, label in enumerate(labels) if label is None]
    shortlists = _shortlists(atlas, vocabulary, members, wanted) if wanted else {}
    texts = list(dict.fromkeys(p.text for phrases in shortlists.values() for p in phrases))
    vectors = dict(zip(texts, embed(texts), strict=True)) if texts else {}
    targets = centres(members, atlas.centred)
    taken = {label.casefold() for label in labels if label}
    result = []
    for topic, label in enumerate(labels):
        if label is None:
            names = _choose(shortlists[topic], vectors, targets[topic]) or list(words[topic][:2])
            label = _distinct(names, words[topic], taken)
            taken.add(label.casefold())
        result.append(label)
    return result


def joined(names: Sequence[str]) -> str:
    """As a heading: "Parking, buses and cycle lanes"."""
    text = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _shortlists(
    atlas: Atlas, vocabulary: Vocabulary, members: Floats, wanted: list[int]
) -> dict[int, list[_Phrase]]:
    """For each topic, the phrases that many of its people use and few others do."""
    people, inside = atlas.people[vocabulary.rows], members[vocabulary.rows]
    phrases = list(vocabulary.noun_phrases.items())
    users = [np.array(list(dict.fromkeys(use[0] for use in uses))) for _, uses in phrases]
    counts = np.array([inside[places].sum(axis=0) for places in users]).reshape(-1, inside.shape[1])
    exclusive = counts / np.array([len(places) for places in users]).reshape(-1, 1)
    promise = counts * exclusive * np.array([_fullness(keys) for keys, _ in phrases]).reshape(-1, 1)
    shortlists: dict[int, list[_Phrase]] = {topic: [] for topic in wanted}
    for topic, shortlist in shortlists.items():
        size = len(np.unique(people[inside[:, topic] > 0]))
        for n in np.argsort(-promise[:, topic], kind="stable")[: 2 * _SHORTLIST]:
            keys, uses = phrases[n]
            mine = [use for use in uses if inside[use[0], topic]]
            who = frozenset(people[[use[0] for use in mine]].tolist())
            if len(mine) > 1 and len(who) >= min(2, size) and len(shortlist) < _SHORTLIST:
                shortlist.append(
                    _Phrase(vocabulary.spelling(mine), keys, who, exclusive[n, topic], size)
                )
    return shortlists


def _fullness(keys: tuple[str, ...]) -> float:
    """A phrase says more than a lone word, and so can do with fewer users."""
    return 2.0 if len(keys) > 1 else 1.0


def _choose(phrases: list[_Phrase], vectors: dict[str, Floats], target: Floats) -> list[str]:
    """Up to three phrases, each adding people and meaning to those before it."""
    chosen: list[_Phrase] = []
    covered: set[int] = set()
    first_score = 0.0

    def score(phrase: _Phrase) -> float:
        reach = (len(phrase.people - covered) + 0.3 * len(phrase.people & covered)) / phrase.of
        central = max(0.01, float(unit(vectors[phrase.text]) @ target))
        return float((reach * _fullness(phrase.keys) * phrase.exclusive) ** 0.5 * central)

    while phrases and len(chosen) < 3:
        best = max(phrases, key=score)
        too_long = len(joined([phrase.text for phrase in [*chosen, best]])) > _LONGEST
        if chosen and (score(best) < _WORTH * first_score or too_long):
            break
        first_score = first_score or score(best)
        chosen.append(best)
        covered |= best.people
        phrases = [p for p in phrases if not _repeats(p, best, vectors)]
    return [phrase.text for phrase in chosen]


def _repeats(phrase: _Phrase, other: _Phrase, vectors: dict[str, Floats]) -> bool:
    synonyms = vectors[phrase.text] @ vectors[other.text] > 0.8
    return bool(synonyms) or not set(phrase.keys).isdisjoint(other.keys)


def _distinct(names: list[str], words: Sequence[str], taken: set[str]) -> str:
    names = names or ["assorted remarks"]
    options = [names, *([*names, word] for word in words if word not in names)]
    labels = [*map(joined, options), *(f"{joined(names)} ({n})" for n in range(2, len(taken) + 3))]
    return next(label for label in labels if label.casefold() not in taken)
