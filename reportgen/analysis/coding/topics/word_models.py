"""Topics from the words alone, by the published models `lda`, `hdp` and `np`."""

import numpy as np

from reportgen.analysis.arrays import Flags, jaccard, one_hot
from reportgen.analysis.coding.describing.proportions import Estimate
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.topics.assignment import Assignment, Draft
from reportgen.analysis.coding.topics.subjects import Subjects
from reportgen.project.schema import TopicSettings
from reportgen.sampling import diagnostics
from reportgen.sampling.alignment import align
from reportgen.sampling.completion import perplexity
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import Fit, fit

PUBLISHED_SWEEPS = 1000
TRUNCATION = 20  # the most topics that `hdp` and `np` may use, unless told
_SECOND = 0.25  # share of a response that makes a further topic, if that is three words too


def published(
    responses: Responses, vocabulary: Vocabulary, settings: TopicSettings, subjects: Subjects | None
) -> tuple[Assignment, Estimate]:
    """`lda`, `hdp` or `np` on every response: the mean of the chains once they are aligned."""
    corpus, sweeps = vocabulary.corpus, settings.sweeps or PUBLISHED_SWEEPS
    if settings.count != "auto":
        count = settings.count
    elif settings.model == "lda":
        count = max(2, subjects.count) if subjects else 5
    else:
        count = TRUNCATION

    def run(documents: Corpus) -> Fit:
        assert settings.model != "guided"
        return fit(
            documents, count, model=settings.model, bursty=settings.bursty, word_prior=0.1,
            learn_prior=settings.priors == "learned", sweeps=sweeps, seed=responses.seed,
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
        unseen = perplexity(run(_only(corpus, ~tested)), _only(corpus, tested), seed=responses.seed)
        report["Perplexity of a held-out tenth"] = float(unseen.mean())

    topics = []
    for entry, shares, length in zip(responses.entries, proportions, corpus.lengths, strict=True):
        main, *others = np.argsort(-shares, kind="stable")[:3].tolist()
        further = [t for t in others if shares[t] >= max(_SECOND, 3 / max(length, 1))]
        topics.append(dict.fromkeys([main, *further], (0, len(entry.text))) if length else {})
    confidence = fitted.confidence
    return Assignment([Draft()] * count, topics, firm=range(len(topics))), Estimate(
        proportions,
        alignment.apply(fitted.words, 1).mean(axis=0),
        report,
        None if fitted.background is None else fitted.background.mean(axis=0),
        np.mean(overlaps, axis=0),
        None if confidence is None else np.median(alignment.apply(confidence, 1), axis=0),
    )


def _only(corpus: Corpus, documents: Flags) -> Corpus:
    starts = np.cumsum([0, *corpus.lengths[documents]])
    return Corpus(corpus.words[documents[corpus.owners]], starts, corpus.vocabulary_size)


def _report(fitted: Fit, sweeps: int) -> dict[str, float | str]:
    report: dict[str, float | str] = {"Chains": len(fitted.words), "Sweeps": sweeps}
    convergence = diagnostics.convergence(fitted) if fitted.assignments.size else np.nan
    if np.isfinite(convergence):
        report["Convergence across chains (R-hat)"] = convergence
    return report
