"""How much of each topic a response has, and how likely each word is in a topic."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.arrays import Floats, Ints, centres, softmax
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.assignment import Assignment

_PASSES = 10  # few, because the estimate starts from its guide
_GUIDE_WEIGHT = 8  # words' worth of prior, and also how sharply it follows the cosine
_MEMBER = 0.3  # added to the cosine of a topic that the response has been given
_WORD_PRIOR = 0.01


@dataclass(frozen=True, slots=True)
class Estimate:
    proportions: Floats  # θ, [response, topic]
    words: Floats  # φ, [topic, term]
    diagnostics: dict[str, float | str]
    background: Floats | None = None  # β, [term]
    stability: Floats | None = None  # between chains, where they had no guide
    confidence: Floats | None = None  # bursty only

    def keeping(self, order: list[int]) -> "Estimate":
        """With only these topics, in this order."""
        return replace(
            self,
            proportions=self.proportions[:, order],
            words=self.words[order],
            stability=None if self.stability is None else self.stability[order],
            confidence=None if self.confidence is None else self.confidence[order],
        )


def guided(
    responses: Responses,
    grouping: Grouping,
    vocabulary: Vocabulary,
    assignment: Assignment,
    bursty: bool,
) -> Estimate:
    """LDA by collapsed variational Bayes (CVB0), with a prior for each response.

    Half of the prior is from the company that its remarks kept in the sampler's draws. The rest is
    from its nearness to each topic, which still places a response that kept no company.
    """
    members = assignment.members
    nearness = responses.centred @ centres(members, responses.centred).T + _MEMBER * members
    guide = softmax(_GUIDE_WEIGHT * nearness) + grouping.response_chances(assignment.shares)
    proportions = _GUIDE_WEIGHT * guide / guide.sum(axis=1, keepdims=True) + _WORD_PRIOR
    corpus, prior = vocabulary.corpus, proportions[vocabulary.rows].astype(float)
    size = corpus.vocabulary_size
    pairs, counts = np.unique(corpus.owners * size + corpus.words, return_counts=True)
    texts, words = np.divmod(pairs, size)

    def totals(owners: Ints, count: int) -> Floats:
        weighted = shares.T if bursty else shares.T * counts  # bursty: a repeat adds nothing
        return np.column_stack([np.bincount(owners, column, count) for column in weighted])

    shares = prior[texts] / prior[texts].sum(axis=1, keepdims=True)  # [text and word, topic]
    for _ in range(_PASSES):
        in_text, of_word = totals(texts, len(corpus)) + prior, totals(words, size) + _WORD_PRIOR
        shares = (
            (in_text[texts] - shares) * (of_word[words] - shares) / (of_word.sum(axis=0) - shares)
        )
        shares /= shares.sum(axis=1, keepdims=True)
    proportions[vocabulary.rows] += totals(texts, len(corpus))
    of_word = totals(words, size) + _WORD_PRIOR
    return Estimate(
        proportions / proportions.sum(axis=1, keepdims=True), (of_word / of_word.sum(axis=0)).T, {}
    )
