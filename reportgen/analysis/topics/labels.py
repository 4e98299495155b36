"""Naming a topic by a few phrases that its people used, which between them cover it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.topics.arrays import Floats
from reportgen.analysis.topics.atlas import Atlas
from reportgen.analysis.topics.bags import Bags
from reportgen.analysis.topics.candidates import Candidate, label_candidates
from reportgen.analysis.topics.vocabulary import Vocabulary
from reportgen.records import Embed, Topic

_SHORTLIST = 8  # phrases of each topic that are embedded
_LONGEST = 44  # characters in a label's phrases
_FEW = 12  # people, up to which a phrase that only one of them used may name their topic
_RARE = 0.06  # share of a topic's people who must use a phrase, if that is under three
_NAME = 0.4  # a proper name's worth: one street seldom stands for a whole topic
_WORTH = 0.17  # what a further phrase must add to the cover of those before it


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    candidate: Candidate
    support: float  # high if many of the topic's people use it, and few others do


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
    taken = {label.casefold() for label in labels if label}
    result = []
    for topic, label in enumerate(labels):
        if label is None:
            rows = vocabulary.rows[members[vocabulary.rows, topic] > 0]
            responses = atlas.centred[rows] * members[rows, topic, None]
            names = _choose(shortlists[topic], vectors, responses) or list(words[topic][:2])
            label = _distinct(names, words[topic], taken)
            taken.add(label.casefold())
        result.append(label)
    return result


def broad_label(topics: Sequence[Topic], taken: set[str]) -> str:
    """A phrase from each of its topics, which come largest first, then more if there is room."""
    choices = [_label_phrases(topic) for topic in topics]
    ranked = [phrases[rank] for rank in range(3) for phrases in choices if rank < len(phrases)]
    names = list({name.casefold(): name for name in ranked}.values())[:3]
    if sum(map(len, names)) > _LONGEST * 2 // 3:
        names = names[: len(topics)]
    return _distinct([*names, "more"] if len(topics) > 3 else names, [], taken)


def _label_phrases(topic: Topic) -> list[str]:
    """The phrases of a label as they would be within a sentence, with proper names last."""
    first, *rest = [name for name in re.split(", | and ", topic.label) if name.strip()] or ["more"]
    proper = not first[1:].islower() or any(first in word for word in topic.words)
    return sorted([first if proper else first.lower(), *rest], key=str.istitle)


def joined(names: Sequence[str]) -> str:
    """As a heading: "Parking, buses and cycle lanes"."""
    text = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _shortlists(
    atlas: Atlas, vocabulary: Vocabulary, members: Floats, wanted: list[int]
) -> dict[int, list[_Phrase]]:
    people, inside = atlas.people[vocabulary.rows], members[vocabulary.rows]
    candidates = label_candidates(vocabulary)
    users = Bags.of([list(dict.fromkeys(use[0] for use in c.uses)) for c in candidates])
    counts = users.sums(inside)
    weights = np.array([candidate.weight for candidate in candidates])
    merits = counts / np.diff(users.starts)[:, None] * weights[:, None]
    shortlists: dict[int, list[_Phrase]] = {topic: [] for topic in wanted}
    for topic, shortlist in shortlists.items():
        size = len(np.unique(people[inside[:, topic] > 0]))
        shared: set[str] = set()
        for n in np.argsort(-counts[:, topic] * merits[:, topic], kind="stable")[: 5 * _SHORTLIST]:
            candidate = candidates[n]
            who = len(set(people[users[n][inside[users[n], topic] > 0]].tolist()))
            common = who >= max(min(2, size), min(_RARE * size, 3))
            # In a small topic, one person's "water quality" may spell out everyone's "water".
            spells_out = who and size <= _FEW and not shared.isdisjoint(candidate.keys)
            if common:
                shared.update(candidate.keys)
            if (common or spells_out) and len(shortlist) < _SHORTLIST:
                text = vocabulary.spelling(candidate.uses)
                support = (
                    who
                    * merits[n, topic]
                    * (1 if common else 0.5)
                    * (_NAME if text.istitle() else 1)
                )
                shortlist.append(_Phrase(text, candidate, float(support)))
    return shortlists


def _choose(phrases: list[_Phrase], vectors: dict[str, Floats], responses: Floats) -> list[str]:
    """Up to three phrases, each the best for the responses that those before it leave out.

    A label that left many out would overstate how many people said that one thing.
    """
    fits = {p.text: np.maximum(responses @ vectors[p.text], 0) ** 1.5 for p in phrases}
    covered = np.zeros(len(responses))
    chosen: list[str] = []
    while len(chosen) < 3:
        gains = {p.text: np.maximum(fits[p.text] - covered, 0).sum() for p in phrases}
        phrases = [p for p in phrases if gains[p.text] >= _WORTH * covered.sum()]
        if not phrases:
            break
        best = phrases[int(np.argmax([gains[p.text] * p.support**0.5 for p in phrases]))]
        chosen.append(best.text)
        covered = np.maximum(covered, fits[best.text])
        room = _LONGEST - sum(map(len, chosen))
        phrases = [
            p for p in phrases if len(p.text) <= room and _can_follow(p.candidate, best.candidate)
        ]
    return chosen


def _can_follow(phrase: Candidate, other: Candidate) -> bool:
    """Whether it is of the same kind, and more than a longer or shorter form of the other."""
    mine, theirs = ({key[:4].rstrip("eisy") for key in c.keys} for c in (phrase, other))
    return phrase.thing == other.thing and not (mine <= theirs or theirs <= mine)


def _distinct(names: list[str], words: Sequence[str], taken: set[str]) -> str:
    names = names or ["assorted remarks"]
    options = [names, *([*names, word] for word in words if word not in names)]
    labels = [*map(joined, options), *(f"{joined(names)} ({n})" for n in range(2, len(taken) + 3))]
    return next(label for label in labels if label.casefold() not in taken)
