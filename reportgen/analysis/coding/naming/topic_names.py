"""Naming a topic as a person would, in one or two phrases: its people's own, or common ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, unit
from reportgen.analysis.coding.naming.candidate_phrases import Candidate, label_candidates
from reportgen.analysis.coding.naming.labels import distinct, phrases_of
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.space import Space
from reportgen.analysis.coding.topics.assignment import Assignment
from reportgen.analysis.terms.concordance import Use
from reportgen.language.languages import language as rules_of
from reportgen.language.networks.weights import WIDTH
from reportgen.language.words import plain_words
from reportgen.records.entries import Embed

MOST_WORDS = 4
# A phrase's score is its mean cosine to the topic's remarks, plus:
SUPPORT = 0.4  # × the root of the share of the topic's people who use it, and use it only there
COMMON = 0.09  # if it is a name that analysts commonly give
BARE = 0.1  # is taken off for any other lone word, such as "ways"
_OWN_LANGUAGE = 0.2  # if it is in the report's language
APT = 0.3  # the score below which a phrase names nothing
SECOND = 0.2  # what a second phrase must add to the first one's cover of the topic
# The mean cosine that a common name needs if nobody used it. A few remarks may be near by chance,
# so it needs _BY_CHANCE / √remarks more.
FITTING = 0.24
_BY_CHANCE = 0.35
_SYNONYMS = 0.6  # the cosine from which a second phrase would only repeat the first
_SHORTLIST = 12  # of its people's phrases, that are tried for each topic
_BORROWED = 5  # and of the common names
_FEW = 4  # responses, up to which a topic may be named in one person's words
_LONGEST = 50  # characters of a name that is only the opening of a response
_READ = 300  # remarks of each topic against which they are tried


class _Phrase(NamedTuple):
    text: str
    keys: tuple[str, ...]  # its content words, whatever their form
    is_thing: bool
    language: str
    support: float = 0.0  # 0 to 1


class _Place(NamedTuple):
    """Where somebody uses a phrase."""

    row: int
    start: int  # in the response's text
    person: str


class TopicNamer:
    """What it works out about the phrases is kept, as the topics may be named several times."""

    def __init__(self, space: Space, vocabulary: Vocabulary, embed: Embed, language: str) -> None:
        self._space, self._vocabulary = space, vocabulary
        self._embed, self._language = embed, language

    def name(self, assignment: Assignment, fallbacks: Mapping[int, str]) -> Assignment:
        """Each topic with responses and no label gets one of its own. The largest choose first.

        One that no phrase fits is left with none, unless `fallbacks` has words for it.
        """
        drafts, sizes = list(assignment.drafts), assignment.members.sum(axis=0)
        wanted = [n for n in np.argsort(-sizes, kind="stable").tolist() if sizes[n]]
        wanted = [n for n in wanted if drafts[n].label is None]
        if not wanted:
            return assignment
        table, shortlists = self._space.remarks, self._shortlists(assignment)
        self._chooser.learn([phrase for topic in wanted for phrase in shortlists[topic]])
        taken = {draft.label.casefold() for draft in drafts if draft.label}
        used = {phrase.casefold() for label in taken for phrase in phrases_of(label)}
        for topic in wanted:
            rows = np.flatnonzero(assignment.members[:, topic])[:_READ].tolist()
            at = (table.at(row, assignment.topics[row][topic]) for row in rows)
            remarks, own = [use.remark for use in at if use], shortlists[topic]
            is_needed = topic in fallbacks or bool(drafts[topic].id)
            chosen = self._chooser.choose(own, remarks, used, is_needed) if remarks else []
            if chosen:
                used.update(phrase.text.casefold() for phrase in chosen)
                conjunction = f" {rules_of(chosen[0].language).conjunction} "
                label = self._vocabulary.heading(conjunction.join(its.text for its in chosen))
            elif is_needed:
                label = _opening(fallbacks.get(topic) or table.entries[rows[0]].text)
            else:
                continue
            label = distinct(label, taken)
            taken.add(label.casefold())
            drafts[topic] = replace(drafts[topic], label=label, keyword=_keyword(own))
        return replace(assignment, drafts=drafts)

    @cached_property
    def _chooser(self) -> "_Chooser":
        return _Chooser(self._space, self._embed, self._language)

    @cached_property
    def _candidates(self) -> list[tuple[Candidate, list[_Place]]]:
        concordance, rows = self._vocabulary.concordance, self._vocabulary.rows.tolist()

        def place(use: Use) -> _Place:
            start = concordance.tokens(use)[0].start
            return _Place(rows[use[0]], start, concordance.entries[use[0]].person)

        return [(its, list(map(place, its.uses))) for its in label_candidates(self._vocabulary)]

    def _shortlists(self, assignment: Assignment) -> defaultdict[int, list[_Phrase]]:
        """For each topic, the phrases that many of its people use in it, and few elsewhere."""
        vocabulary = self._vocabulary
        sizes = assignment.members[vocabulary.rows].sum(axis=0).tolist()
        has_small = any(0 < size <= _FEW for size in sizes)
        ranked: defaultdict[int, list[tuple[float, Candidate]]] = defaultdict(list)
        for candidate, places in self._candidates:
            if len(places) < 2 and not has_small:
                continue
            users = {(t, place.person) for place in places for t in _topics_at(place, assignment)}
            everywhere = len({place.person for place in places})
            for topic, people in Counter(topic for topic, _ in users).items():
                if people > 1 or sizes[topic] <= _FEW:
                    support = people / sizes[topic] * people / everywhere
                    ranked[topic].append((support * candidate.weight, candidate))
        shortlists: defaultdict[int, list[_Phrase]] = defaultdict(list)
        for topic, its in ranked.items():
            for support, candidate in sorted(its, key=lambda each: -each[0])[:_SHORTLIST]:
                text = vocabulary.spelling(candidate.uses)
                language = vocabulary.concordance.languages[candidate.uses[0][0]].code
                if len(text.split()) <= MOST_WORDS:
                    shortlists[topic].append(
                        _Phrase(text, candidate.keys, candidate.thing, language, min(1, support))
                    )
        return shortlists


def _topics_at(place: _Place, assignment: Assignment) -> list[int]:
    topics = assignment.topics[place.row]
    if len(topics) < 2:
        return list(topics)
    return [topic for topic, (start, end) in topics.items() if start <= place.start < end]


class _Chooser:
    def __init__(self, space: Space, embed: Embed, language: str) -> None:
        self._space, self._embed, self._rules = space, embed, rules_of(language)
        self._common = self._rules.topic_names
        self._places = {text: place for place, text in enumerate(self._common)}
        self._meanings = space.meanings(self._common, embed)
        self._by_key = _common_by_key(language)

    def learn(self, phrases: Sequence[_Phrase]) -> None:
        """Find the meanings of all that may be chosen, in one run of the network."""
        texts = [
            text for text in dict.fromkeys(p.text for p in phrases) if text not in self._places
        ]
        self._places |= {text: place for place, text in enumerate(texts, len(self._meanings))}
        self._meanings = np.vstack([self._meanings, self._space.meanings(texts, self._embed)])

    def choose(
        self, own: Sequence[_Phrase], remarks: list[int], used: set[str], is_needed: bool
    ) -> list[_Phrase]:
        """The best phrase, and a second if the first leaves much of the topic out."""
        meanings = unit(self._space.points(remarks)[:, :WIDTH])
        phrases = [*map(self._as_commonly_spelt, own), *self._borrowed(meanings)]
        phrases = [phrase for phrase in phrases if phrase.text.casefold() not in used]
        if not phrases:
            return []
        places = [self._places[phrase.text] for phrase in phrases]
        cosines = np.maximum(meanings @ self._meanings[places].T, 0)
        scores = cosines.mean(axis=0) + [self._prior(phrase) for phrase in phrases]
        bar = APT + _OWN_LANGUAGE
        first = int(scores.argmax())
        if scores[first] < bar and not is_needed:
            return []
        covered = cosines[:, [first]]
        gains = np.maximum(cosines - covered, 0).mean(axis=0)
        alike = self._meanings[places] @ self._meanings[places[first]]
        seconds = [
            place
            for place, phrase in enumerate(phrases)
            if gains[place] > SECOND * covered.mean() and scores[place] > bar
            if _can_follow(phrase, phrases[first]) and alike[place] < _SYNONYMS
        ]
        second = max(seconds, key=lambda place: 2 * gains[place] + scores[place], default=None)
        return [phrases[first]] if second is None else [phrases[first], phrases[second]]

    def _borrowed(self, remarks: Floats) -> Iterator[_Phrase]:
        fits = self._meanings[: len(self._common)] @ remarks.mean(axis=0)
        for place in np.argsort(-fits, kind="stable")[:_BORROWED].tolist():
            if fits[place] > FITTING + _BY_CHANCE / len(remarks) ** 0.5:
                name = self._common[place]
                yield _Phrase(name, tuple(plain_words(name)), True, self._rules.code)

    def _as_commonly_spelt(self, phrase: _Phrase) -> _Phrase:
        """ "Roads" for "road"."""
        name = self._by_key.get(self._rules.keyword_key(phrase.text))
        return (
            phrase._replace(text=name) if name and phrase.language == self._rules.code else phrase
        )

    def _prior(self, phrase: _Phrase) -> float:
        is_common = self._rules.keyword_key(phrase.text) in self._by_key
        is_own = phrase.language == self._rules.code
        is_bare = not is_common and len(phrase.keys) == 1 and phrase.text.islower()
        usage = COMMON * is_common - BARE * is_bare
        return float(SUPPORT * phrase.support**0.5 + usage + _OWN_LANGUAGE * is_own)


@cache
def _common_by_key(language: str) -> dict[str, str]:
    rules = rules_of(language)
    return {rules.keyword_key(name): name for name in rules.topic_names}


def _can_follow(phrase: _Phrase, first: _Phrase) -> bool:
    """Whether it is of the same kind and language, repeats no word, and there is room."""
    stem = rules_of(first.language).stem
    repeats = set(map(stem, phrase.keys)) & set(map(stem, first.keys))
    is_like = (phrase.is_thing, phrase.language) == (first.is_thing, first.language)
    return is_like and not repeats and len(f"{first.text} {phrase.text}".split()) < MOST_WORDS


def _keyword(phrases: Sequence[_Phrase]) -> str:
    """The word with most support. A few more responses seldom change it."""
    support: dict[str, float] = {}
    for phrase in phrases:
        for key in phrase.keys:
            support[key] = max(support.get(key, 0), phrase.support / len(phrase.keys))
    return max(sorted(support), key=support.__getitem__, default="")


def _opening(text: str) -> str:
    words = text.rstrip(".!").split()
    opening = " ".join(words[:MOST_WORDS])[:_LONGEST] + "…" * (len(words) > MOST_WORDS)
    return opening[:1].upper() + opening[1:]
