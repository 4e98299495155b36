"""Running the Gibbs sampler: guided by topics already found, or from the words alone."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.arrays import Flags, Floats, centres, jaccard, one_hot, softmax
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.analysis.topics.clustering.consensus import kept_people, quick_assignment
from reportgen.analysis.topics.labels.vocabulary import Vocabulary
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.project.schema import TopicSettings
from reportgen.sampling import diagnostics
from reportgen.sampling.alignment import align
from reportgen.sampling.completion import perplexity
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import Fit, fit

GUIDED_SWEEPS = 48  # few, because each chain starts from its guide
PUBLISHED_SWEEPS = 1000
TRUNCATION = 20  # the most topics that `hdp` and `np` may use, unless told
_GUIDE_WEIGHT = 8  # words' worth of prior, and also how sharply it follows the cosine
_MEMBER = 0.3  # added to the cosine of a topic that the response has been given
_SECOND = 0.25  # share of a response that makes a further topic, if that is three words too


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
    placed: PlacedResponses,
    vocabulary: Vocabulary,
    members: Floats,
    settings: TopicSettings,
    published: Estimate | None,
) -> Estimate:
    """Each chain has a prior for each response, from the centres in its own resample.

    If the topics came from a `published` model, the diagnostics and background are still its.
    """
    sweeps = (settings.model == "guided" and settings.sweeps) or GUIDED_SWEEPS
    rows, sample = vocabulary.rows, placed.sample
    guides = [
        centres(members[sample[kept]], placed.points[sample[kept]]) for kept in kept_people(placed)
    ]
    priors = np.array([_prior(placed.points[rows], members[rows], guide) for guide in guides])
    proportions = _prior(placed.points, members, centres(members, placed.points))
    fitted = fit(
        vocabulary.corpus, members.shape[1], topic_prior=priors, bursty=settings.bursty,
        sweeps=sweeps, thin=max(2, sweeps // 12), seed=placed.seed,
    )  # fmt: skip
    proportions[rows] = fitted.proportions.mean(axis=0)
    return Estimate(
        proportions,
        fitted.words.mean(axis=0),
        published.diagnostics if published else _report(fitted, sweeps),
        published.background if published else None,
        confidence=None if fitted.confidence is None else fitted.confidence.mean(axis=0),
    )


def has_enough_text(placed: PlacedResponses) -> bool:
    """For a model of words alone, a few long documents will do as well as many short ones."""
    return not placed.too_few or (len(placed.sample) > 1 and len(placed.bags.words) > 500)


def published(
    placed: PlacedResponses, vocabulary: Vocabulary, settings: TopicSettings
) -> tuple[Assignment, Estimate]:
    """`lda`, `hdp` or `np` on every response: the mean of the chains once they are aligned."""
    corpus, sweeps = vocabulary.corpus, settings.sweeps or PUBLISHED_SWEEPS
    if settings.count != "auto":
        count = settings.count
    elif settings.model == "lda":
        count = 5 if placed.too_few else max(2, len(quick_assignment(placed).drafts))
    else:
        count = TRUNCATION

    def run(documents: Corpus) -> Fit:
        assert settings.model != "guided"
        return fit(
            documents, count, model=settings.model, bursty=settings.bursty, word_prior=0.1,
            learn_prior=settings.priors == "learned", sweeps=sweeps, seed=placed.seed,
        )  # fmt: skip

    fitted = run(corpus)
    alignment = align(diagnostics.document_profiles(fitted, corpus))
    each = alignment.apply(fitted.proportions, 2)
    proportions, worded = each.mean(axis=0), corpus.lengths > 0
    members = one_hot(proportions.argmax(axis=1)[worded], count)
    overlaps = [jaccard(members, one_hot(c.argmax(axis=1)[worded], count)).diagonal() for c in each]

    report = _report(fitted, sweeps)
    report["Effective number of topics"] = diagnostics.effective_count(fitted)
    tested = np.arange(len(corpus)) % 10 == 9
    if (corpus.lengths[tested] >= 4).any() and corpus.lengths[~tested].any():
        unseen = perplexity(run(_only(corpus, ~tested)), _only(corpus, tested), seed=placed.seed)
        report["Perplexity of a held-out tenth"] = float(unseen.mean())

    topics = []
    for shares, length in zip(proportions, corpus.lengths, strict=True):
        main, *others = np.argsort(-shares, kind="stable")[:3].tolist()
        further = [t for t in others if shares[t] >= max(_SECOND, 3 / max(length, 1))]
        topics.append((main, *further) if length else ())
    confidence = fitted.confidence
    return Assignment([Draft()] * count, topics, settled=range(len(topics))), Estimate(
        proportions,
        alignment.apply(fitted.words, 1).mean(axis=0),
        report,
        None if fitted.background is None else fitted.background.mean(axis=0),
        np.mean(overlaps, axis=0),
        None if confidence is None else np.median(alignment.apply(confidence, 1), axis=0),
    )


def _prior(points: Floats, members: Floats, guide: Floats) -> Floats:
    return _GUIDE_WEIGHT * softmax(_GUIDE_WEIGHT * (points @ guide.T + _MEMBER * members)) + 0.01


def _only(corpus: Corpus, documents: Flags) -> Corpus:
    starts = np.cumsum([0, *corpus.lengths[documents]])
    return Corpus(corpus.words[documents[corpus.owners]], starts, corpus.vocabulary_size)


def _report(fitted: Fit, sweeps: int) -> dict[str, float | str]:
    report: dict[str, float | str] = {"Chains": len(fitted.words), "Sweeps": sweeps}
    convergence = diagnostics.convergence(fitted) if fitted.assignments.size else np.nan
    if np.isfinite(convergence):
        report["Convergence across chains (R-hat)"] = convergence
    return report
