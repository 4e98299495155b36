"""From a sorting to Topic records: words, labels, quotes and a verdict for each topic."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.arrays import Floats, centres
from reportgen.analysis.coding.describing.proportions import Estimate
from reportgen.analysis.coding.describing.quotes import choose_quotes
from reportgen.analysis.coding.describing.strength import Evidence, judge
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.assignment import Assignment
from reportgen.records.entries import Embed
from reportgen.records.findings import Quote, Topic
from reportgen.sampling import diagnostics

WORDS = 10
_BURSTS = 30  # words in a usual response; shorter ones repeat too few to judge confidence by
_COHERENT = 5  # of them, whose pairs are scored


@dataclass(frozen=True, slots=True)
class Level:
    """All that is known of the finest topics, or of the broad ones."""

    assignment: Assignment
    estimate: Estimate
    stability: Floats


@dataclass(frozen=True, slots=True)
class Describer:
    question: str | None
    responses: Responses
    vocabulary: Vocabulary
    embed: Embed
    beats_chance: bool
    language: str  # the report's

    def describe(self, level: Level) -> list[Topic]:
        assignment, estimate = level.assignment, level.estimate
        responses, vocabulary, members = self.responses, self.vocabulary, assignment.members
        terms = self._top_terms(members, estimate)
        words = [vocabulary.spell(best) for best in terms]
        shares = assignment.shares
        coherence = diagnostics.npmi(vocabulary.corpus, [best[:_COHERENT] for best in terms])
        exclusive = estimate.words / estimate.words.sum(axis=0)
        confidence = estimate.confidence
        if confidence is None or np.median(vocabulary.corpus.lengths) < _BURSTS:
            confidence = np.ones(len(terms))
        fits = responses.centred @ centres(shares, responses.centred).T * np.sqrt(shares)
        topics = []
        for n, draft in enumerate(assignment.drafts):
            assert draft.id and draft.label
            rows = np.flatnonzero(members[:, n])
            evidence = Evidence(
                min(1.0, float(level.stability[n])),  # a mean may round above it
                float(coherence[n]),
                float(exclusive[n, terms[n]].mean()) if terms[n] else 0.0,
                responses.likeness(rows),
                self.beats_chance,
                float(confidence[n] / np.median(confidence)),
            )
            quoted = choose_quotes(responses, rows, fits[rows, n])
            topics.append(
                Topic(
                    draft.id,
                    self.question,
                    draft.label,
                    words[n],
                    responses.tally(rows),
                    tuple(
                        Quote(responses.entries[row].key, assignment.topics[row][n])
                        for row in quoted
                    ),
                    evidence.stability,
                    evidence.coherence,
                    evidence.exclusivity,
                    *judge(responses, rows, evidence),
                    pinned=draft.pinned,
                    new=draft.new,
                    leftovers=draft.leftovers,
                    stands_in=draft.stands_in,
                )
            )
        return topics

    def _top_terms(self, members: Floats, estimate: Estimate) -> list[list[int]]:
        """Each topic's best terms, among those that two of its responses use."""
        corpus = self.vocabulary.corpus
        pairs = np.unique(corpus.owners * corpus.vocabulary_size + corpus.words)
        places, terms = np.divmod(pairs, corpus.vocabulary_size)
        inside = members[self.vocabulary.rows]
        users = np.array([np.bincount(terms, c[places], corpus.vocabulary_size) for c in inside.T])
        if estimate.background is None:
            scores = estimate.words * users / np.bincount(terms, minlength=users.shape[1]).clip(1)
        else:
            scores = diagnostics.word_scores(estimate.words, estimate.background)
        scores = scores * self.vocabulary.telling
        scores = scores * (users >= np.clip(users.max(axis=1, keepdims=True), 1, 2))
        best = diagnostics.top_words(scores, WORDS)
        return [row[scores[n, row] > 0].tolist() for n, row in enumerate(best)]
