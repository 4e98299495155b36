"""The words and key phrases of a question, with who uses them and in what tone."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from reportgen.analysis.sentiment.window import windowed
from reportgen.analysis.terms.concordance import Concordance, Use
from reportgen.analysis.terms.phrase_ranking import best_keys, rank_phrases
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import Sentiment, Term, Terms, Usage
from reportgen.records.headcount import headcount, tally

# The most of each that are listed for a question.
PHRASES = 200
WORDS = 150
DISTINCTIVE = 12
_MORE_OFTEN = 1.5  # a distinctive word is at least this much commoner than elsewhere


def find_terms(
    entries: Sequence[Entry], sentiments: Mapping[Key, Sentiment], settings: AnalysisSettings
) -> Terms:
    """The terms of one question or of the workshop. `with_distinctive` fills `distinctive`."""
    concordance = Concordance(entries)

    def describe(uses: Sequence[Use], score: float) -> Term:
        return _term(concordance, uses, score, sentiments, settings.sentiment.window)

    ranked = rank_phrases(concordance, settings.phrases, PHRASES)
    phrases = [describe(phrase.uses, phrase.score) for phrase in ranked]
    uses = concordance.word_uses()
    people = {key: concordance.people(found) for key, found in uses.items()}
    words = {key: describe(uses[key], people[key]) for key in best_keys(people, WORDS)}
    by_group = {
        group: tuple(
            replace(words[key], score=score) if key in words else describe(uses[key], score)
            for key, score in best.items()
        )
        for group, best in _distinctive_of_groups(entries, uses).items()
    }
    return Terms(tuple(phrases), tuple(words.values()), _volume(concordance), (), by_group)


def with_distinctive(
    by_question: Mapping[str, Terms], entries_by_question: Mapping[str, Sequence[Entry]]
) -> dict[str, Terms]:
    """Each question's terms, with those of its words that set it apart from the other questions."""
    asked = [question for question in by_question if entries_by_question.get(question)]
    if len(asked) < 2:
        return dict(by_question)
    entries = [entry for question in asked for entry in entries_by_question[question]]
    concordance = Concordance(entries)
    listed = {term.text for terms in by_question.values() for term in terms.words}
    responses: dict[str, int] = {}  # in the whole workshop, by spelling
    for uses in concordance.word_uses().values():
        count = len({place for place, _, _ in uses})
        for text in listed.intersection(map(concordance.spelling, uses)):
            responses[text] = max(count, responses.get(text, 0))

    filled = dict(by_question)
    for question in asked:
        size = len(entries_by_question[question])
        words = {term.text: term for term in by_question[question].words if term.tally.people > 1}
        scores = {}
        for text, term in words.items():
            inside = len(term.tally.members)
            outside = max(0, responses[text] - inside)
            scores[text] = _weight(term.count, inside, size, outside, len(entries) - size)
        best = tuple(replace(words[t], score=scores[t]) for t in best_keys(scores, DISTINCTIVE))
        filled[question] = replace(filled[question], distinctive=best)
    return filled


def tf_idf(count: int, documents: int, containing: int) -> float:
    """Equations 3 and 4 of Malcolm and Buntine."""
    return count * math.log(documents / (1 + containing))


def _weight(count: int, inside: int, size: int, outside: int, others: int) -> float:
    """TF-IDF of a word in `inside` of a part's `size` responses and `outside` of the `others`.

    The documents are the other responses. With whole questions or groups as documents, two of
    them would give every word a weight of zero or less.
    """
    if not others or inside / size < _MORE_OFTEN * outside / others:
        return 0.0
    return tf_idf(count, others, outside)


def _distinctive_of_groups(
    entries: Sequence[Entry], uses: Mapping[str, Sequence[Use]]
) -> dict[str, dict[str, float]]:
    """For each group, the keys and scores of the words that set it apart from the others."""
    sizes = Counter(group for entry in entries for group in entry.groups)
    named = sum(bool(entry.groups) for entry in entries)
    if len(sizes) < 2:
        return {}
    scores: dict[str, dict[str, float]] = {group: {} for group in sorted(sizes)}
    for key, found in uses.items():
        if len(found) < 2:
            continue
        places = defaultdict(list)
        for place, _, _ in found:
            for group in entries[place].groups:
                places[group].append(place)
        responses = {group: len(set(within)) for group, within in places.items()}
        total = len(set().union(*places.values()))
        for group, within in places.items():
            inside, size = responses[group], sizes[group]
            if inside > 1 and headcount(entries[place] for place in within) > 1:
                scores[group][key] = _weight(
                    len(within), inside, size, total - inside, named - size
                )
    return {
        group: {key: weights[key] for key in best_keys(weights, DISTINCTIVE)}
        for group, weights in scores.items()
    }


def _term(
    concordance: Concordance,
    uses: Sequence[Use],
    score: float,
    sentiments: Mapping[Key, Sentiment],
    window: int,
) -> Term:
    """A word or phrase with its people, and the tone around it in all and in each group."""
    users = []
    tones: dict[str | None, list[float]] = defaultdict(list)  # None is everyone
    counts: Counter[str | None] = Counter()
    for place, within in groupby(uses, itemgetter(0)):
        entry = concordance.entries[place]
        matches = [concordance.positions(use) for use in within]
        users.append(entry)
        sentiment = sentiments[entry.key]
        if concordance.languages[place].word_scores:
            tone = windowed(sentiment.token_scores, matches, window)
        else:  # its words have no scores of their own, so each takes the response's
            tone = sentiment.score
        for group in (None, *entry.groups):
            counts[group] += len(matches)
            tones[group].append(tone)
    usage = {
        group: Usage(counts[group], math.fsum(tones[group]) / len(tones[group]), len(tones[group]))
        for group in sorted(group for group in tones if group is not None)
    }
    tone = math.fsum(tones[None]) / len(users)
    text = concordance.commonest_spelling(uses)
    return Term(text, float(score), tally(users), len(uses), tone, usage)


def _volume(concordance: Concordance) -> dict[str, int]:
    """How many words each group wrote."""
    volume: Counter[str] = Counter()
    for entry, words in zip(concordance.entries, concordance.words, strict=True):
        for group in entry.groups:
            volume[group] += sum(key[:1].isalnum() for key in words.keys)
    return dict(sorted(volume.items()))
