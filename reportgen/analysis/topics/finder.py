"""Entries in, a TopicSet out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reportgen.analysis.tally import tally
from reportgen.analysis.topics import layout
from reportgen.analysis.topics.agreement import code_agreement
from reportgen.analysis.topics.arrays import one_hot, softmax, unit
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records import Embed, Entry, Placement, Question, Quote, Topic, TopicSet


def find_topics(
    entries: Sequence[Entry],
    question: Question | None,
    *,
    title: str,
    settings: AnalysisSettings,
    codebook: Codebook,
    embed: Embed,
    previous: TopicSet | None = None,
) -> TopicSet:
    """The topics of one question, or of the whole workshop if `question` is None."""
    scope = question.id if question else None
    if len({entry.text for entry in entries}) < 12:
        nowhere = Placement((), (), (), 0.0, (0.0, 0.0), (0.0, 0.0))
        return TopicSet(scope, (), (), {entry.key: nowhere for entry in entries}, tally(entries))
    vectors = np.array([entry.annotation.vector for entry in entries])
    vectors = unit(vectors - vectors.mean(axis=0))
    count = int(min(10, len(entries) ** 0.5 / 1.5))
    random = np.random.default_rng(settings.seed)
    centres = vectors[random.choice(len(vectors), count, replace=False)]
    for _ in range(20):
        centres = unit(one_hot((vectors @ centres.T).argmax(axis=1), count).T @ vectors)
    sizes = np.bincount((vectors @ centres.T).argmax(axis=1), minlength=count)
    centres = centres[np.argsort(-sizes)[: np.count_nonzero(sizes)]]
    cosines = vectors @ centres.T
    main, weights = cosines.argmax(axis=1), softmax(8 * cosines)
    distances = layout.symmetric_kl(softmax(8 * centres @ centres.T))
    corners = layout.corners(distances)
    places = layout.proportional(distances, corners)
    prefix = "".join(c if c.isalnum() else "-" for c in scope or "all")
    topics, placements = [], {}
    for k in range(len(centres)):
        rows = sorted(np.flatnonzero(main == k), key=lambda row: -cosines[row, k])
        members = [entries[row] for row in rows]
        lemmas = Counter(t.lemma for e in members for t in e.annotation.tokens if not t.stop)
        words = tuple(word for word, _ in lemmas.most_common(10))
        quotes = tuple(Quote(e.key, e.annotation.points[0]) for e in members[:3])
        fit = float(np.clip(cosines[rows, k].mean(), 0, 1))
        topics.append(
            Topic(
                f"{prefix}-t{k + 1}",
                scope,
                ", ".join(words[:3]),
                words,
                tally(members),
                quotes,
                fit,
                0.0,
                fit,
                "fair",
                "Not yet checked on resamples.",
                colour=k,
                corner=tuple(corners[k].tolist()),
                centre=tuple(places[k].tolist()),
            )
        )
        for rank, row in enumerate(rows):
            placements[entries[row].key] = Placement(
                (topics[k].id,),
                ((0, len(entries[row].text)),),
                tuple(weights[row].tolist()),
                1 - rank / len(rows),
                tuple((weights[row] @ corners).tolist()),
                tuple((weights[row] @ places).tolist()),
            )
    unusual = tuple(entries[row].key for row in np.argsort(cosines.max(axis=1))[:3])
    return TopicSet(
        scope,
        tuple(topics),
        (),
        placements,
        tally(()),
        unusual,
        {"Model": "guided"},
        agreement=code_agreement(entries, placements),
    )
