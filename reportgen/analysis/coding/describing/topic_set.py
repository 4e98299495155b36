"""The TopicSet of a finished sorting: both levels of topic, the maps, and each response's place."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints
from reportgen.analysis.coding.describing import broad_topics, map_positions
from reportgen.analysis.coding.describing.coder_agreement import code_agreement
from reportgen.analysis.coding.describing.describer import Describer, Level
from reportgen.analysis.coding.describing.quotes import unusual
from reportgen.analysis.coding.topics import ids_and_colours
from reportgen.records.findings import Placement, Topic, TopicSet
from reportgen.sampling.diagnostics import top_words

_BACKGROUND = 20  # words
_SMOOTHING = (
    0.1  # of the common word distribution in each topic's, so that KL is not all rare words
)


def assemble(describer: Describer, fine: Level, stem: str, previous: TopicSet | None) -> TopicSet:
    """The ids of broad topics start with `stem`."""
    responses, shown = describer.responses, previous.top if previous else ()
    topics = describer.describe(fine)
    if broad_topics.is_needed(fine.assignment.drafts):
        parents, level = broad_topics.broad_level(
            responses, fine, topics, describer.embed, describer.language
        )
        earlier = ids_and_colours.predecessors(level.assignment.members, responses.entries, shown)
        kept = [topic.id if topic and previous and previous.broad else None for topic in earlier]
        drafts = [
            replace(d, id=name) for d, name in zip(level.assignment.drafts, kept, strict=True)
        ]
        drafts = ids_and_colours.with_ids(drafts, stem, [topic.id for topic in (*topics, *shown)])
        level = replace(level, assignment=replace(level.assignment, drafts=drafts))
        top = _on_the_maps(describer.describe(level), level.estimate.words, earlier)
        topics = [
            replace(topic, parent=top[n].id, colour=top[n].colour)
            for topic, n in zip(topics, parents, strict=True)
        ]
    else:
        level, by_id = fine, {topic.id: topic for topic in shown}
        earlier = [by_id.get(topic.id) for topic in topics]
        if not any(earlier):
            earlier = ids_and_colours.predecessors(
                fine.assignment.members, responses.entries, shown
            )
        top = topics = _on_the_maps(topics, fine.estimate.words, earlier)

    main = fine.assignment.main
    fits = responses.fit(main, len(topics))
    shares = level.estimate.proportions / level.estimate.proportions.sum(axis=1, keepdims=True)
    placements = {
        entry.key: Placement(
            tuple(topics[n].id for n in mine),
            tuple(mine.values()),
            tuple(weights),
            rank,
            (x, y),
            (u, v),
        )
        for entry, mine, weights, rank, (x, y), (u, v) in zip(
            responses.entries,
            fine.assignment.topics,
            shares.tolist(),
            _ranks(main, fits).tolist(),
            (shares @ [topic.corner for topic in top]).tolist(),
            (shares @ [topic.centre for topic in top]).tolist(),
            strict=True,
        )
    }
    background = fine.estimate.background
    coherence = float(np.mean([topic.coherence for topic in topics]))
    return TopicSet(
        describer.question,
        tuple(topics),
        () if level is fine else tuple(top),
        placements,
        responses.tally(np.flatnonzero(main == OTHER)),
        tuple(responses.entries[row].key for row in unusual(responses, fits)),
        fine.estimate.diagnostics | {"Mean coherence (NPMI)": coherence},
        ()
        if background is None
        else describer.vocabulary.spell(top_words(background, _BACKGROUND)),
        code_agreement(responses.entries, placements),
    )


def _on_the_maps(
    topics: Sequence[Topic], words: Floats, earlier: Sequence[Topic | None]
) -> list[Topic]:
    smoothed = (1 - _SMOOTHING) * words.astype(float) + _SMOOTHING * words.mean(axis=0)
    distances = map_positions.symmetric_kl(smoothed)
    corners = map_positions.corners(
        distances, [topic.corner if topic else None for topic in earlier]
    )
    middles = map_positions.proportional(
        distances, corners, [topic.centre if topic else None for topic in earlier]
    )
    return [
        replace(topic, colour=colour, corner=(x, y), centre=(u, v))
        for topic, colour, (x, y), (u, v) in zip(
            topics,
            ids_and_colours.colours(earlier),
            corners.tolist(),
            middles.tolist(),
            strict=True,
        )
    ]


def _ranks(main: Ints, fits: Floats) -> Floats:
    """The share of its main topic that fits no better than each response does; 0 for Other."""
    ranks = np.zeros(len(main))
    for topic in range(main.max() + 1):
        mine = fits[main == topic]
        ranks[main == topic] = np.searchsorted(np.sort(mine), mine, "right") / max(1, len(mine))
    return ranks
