"""Naming a topic by a few phrases that its people used, which between them cover it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.labels.candidate_phrases import VAGUE, Candidate, label_candidates
from reportgen.analysis.topics.labels.joining_phrases import distinct_label, stems
from reportgen.analysis.topics.labels.vocabulary import Vocabulary
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.space.word_counts import Bags
from reportgen.records.entries import Embed

_SHORTLIST = 8  # phrases of each topic that are embedded
_LONGEST = 50  # characters in a label's phrases
_NAME = 0.4  # a proper name's worth: one street seldom stands for a whole topic
_SUPPORT = 0.7  # the power at which wide use counts beside nearness in meaning
_APT = 0.12  # mean cosine to its responses that a vague word needs; others need a third of it
_LITERAL = 0.1  # added to a phrase's fit to a response that uses it
_FOLLOWS = 0.55  # the weight that a noun needs to come second
_WORTH = 0.12  # what a further phrase must add to the cover of those before it


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    candidate: Candidate
    support: float  # high if many of the topic's people use it, and few others do


def label_topics(
    placed: PlacedResponses,
    vocabulary: Vocabulary,
    assignment: Assignment,
    otherwise: Sequence[str],
    embed: Embed,
) -> Assignment:
    """Each topic that has no label gets one, all different: `otherwise`, if no phrase fits."""
    labels = [draft.label for draft in assignment.drafts]
    members = assignment.shares
    wanted = [n for n, label in enumerate(labels) if label is None and members[:, n].any()]
    shortlists = _shortlists(placed, vocabulary, members, wanted) if wanted else {}
    texts = list(dict.fromkeys(p.text for phrases in shortlists.values() for p in phrases))
    vectors = dict(zip(texts, embed(texts), strict=True)) if texts else {}

    def choose(topic: int, phrases: list[_Phrase]) -> list[_Phrase]:
        places = np.flatnonzero(members[vocabulary.rows, topic])
        rows = vocabulary.rows[places]
        return _choose(phrases, vectors, placed.centred[rows] * members[rows, topic, None], places)

    chosen = {topic: choose(topic, phrases) for topic, phrases in shortlists.items()}
    firsts = sorted(
        (topic for topic in chosen if chosen[topic]), key=lambda t: chosen[t][0].support
    )
    owners = {chosen[topic][0].text: topic for topic in firsts}
    taken = {label.casefold() for label in labels if label}
    result = []
    for topic, label in enumerate(labels):
        if topic in chosen:
            phrases = chosen[topic]
            # What names another topic would make this one look like its twin.
            if any(owners.get(p.text, topic) != topic for p in phrases):
                own = [p for p in shortlists[topic] if owners.get(p.text, topic) == topic]
                phrases = choose(topic, own) or phrases
            if names := [phrase.text for phrase in phrases] or [otherwise[topic]] * bool(
                otherwise[topic]
            ):
                spare = [phrase.text for phrase in shortlists[topic]]
                label = distinct_label([vocabulary.heading(names[0]), *names[1:]], spare, taken)
                taken.add(label.casefold())
        result.append(replace(assignment.drafts[topic], label=label))
    return replace(assignment, drafts=result)


def _shortlists(
    placed: PlacedResponses, vocabulary: Vocabulary, members: Floats, wanted: list[int]
) -> dict[int, list[_Phrase]]:
    people, inside = placed.people[vocabulary.rows], members[vocabulary.rows]
    candidates = label_candidates(vocabulary)
    users = Bags.of([list(dict.fromkeys(use[0] for use in c.uses)) for c in candidates])
    counts = users.sums(inside)
    weights = np.array([candidate.weight for candidate in candidates])
    merits = counts / np.diff(users.starts)[:, None] * weights[:, None]
    shortlists: dict[int, list[_Phrase]] = {topic: [] for topic in wanted}
    for topic, shortlist in shortlists.items():
        size = len(np.unique(people[inside[:, topic] > 0]))
        for n in np.argsort(-counts[:, topic] * merits[:, topic], kind="stable")[: 5 * _SHORTLIST]:
            candidate = candidates[n]
            who = len(set(people[users[n][inside[users[n], topic] > 0]].tolist()))
            if who >= min(2, size) and len(shortlist) < _SHORTLIST:
                text = vocabulary.spelling(candidate.uses)
                support = who * merits[n, topic] * (_NAME if text.istitle() else 1)
                shortlist.append(_Phrase(text, candidate, float(support)))
    return shortlists


def _choose(
    phrases: list[_Phrase], vectors: dict[str, Floats], responses: Floats, places: Ints
) -> list[_Phrase]:
    """Up to three phrases, each the best for the responses that those before it leave out.

    A label that left many out would overstate how many people said that one thing.
    """
    mean = responses.sum(axis=0) / np.linalg.norm(responses, axis=1).sum().clip(1e-6)
    phrases = [
        p
        for p in phrases
        if mean @ vectors[p.text] > _APT / (3 if p.candidate.weight > VAGUE else 1)
    ]
    fits = {
        p.text: np.maximum(responses @ vectors[p.text], 0) ** 1.5
        + _LITERAL * np.isin(places, [use[0] for use in p.candidate.uses])
        for p in phrases
    }
    covered = np.zeros(len(responses))
    chosen: list[_Phrase] = []
    while len(chosen) < 3:
        gains = {p.text: np.maximum(fits[p.text] - covered, 0).sum() for p in phrases}
        phrases = [p for p in phrases if gains[p.text] >= _WORTH * covered.sum()]
        if not phrases:
            break
        best = phrases[int(np.argmax([gains[p.text] * p.support**_SUPPORT for p in phrases]))]
        chosen.append(best)
        covered = np.maximum(covered, fits[best.text])
        room = _LONGEST - sum(len(phrase.text) for phrase in chosen)
        phrases = [
            p for p in phrases if len(p.text) <= room and _can_follow(p.candidate, best.candidate)
        ]
    return chosen


def _can_follow(phrase: Candidate, other: Candidate) -> bool:
    """Whether it is of the same kind, names something, and repeats no word of the other."""
    repeats = stems(phrase.keys) & stems(other.keys)
    vague = phrase.thing and phrase.weight < _FOLLOWS
    return phrase.thing == other.thing and not (vague or repeats)
