"""Entries in, a TopicSet out. This file holds the order of the steps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import shorten

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.tally import tally
from reportgen.analysis.topics import ids_and_colours, live_topics, proportions
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.clustering.campaigns import with_campaigns_apart
from reportgen.analysis.topics.clustering.clusters import find_clusters
from reportgen.analysis.topics.clustering.stability import resampled_stability
from reportgen.analysis.topics.codebook.analyst_edits import (
    apply_marks,
    merged_numbers,
    read_codebook,
    steadied,
)
from reportgen.analysis.topics.codebook.code_matching import steer
from reportgen.analysis.topics.codebook.coder_agreement import code_agreement
from reportgen.analysis.topics.describing import Describer, Level
from reportgen.analysis.topics.labels.topic_labels import label_topics
from reportgen.analysis.topics.labels.true_names import true_to_names
from reportgen.analysis.topics.labels.vocabulary import Vocabulary
from reportgen.analysis.topics.mending import (
    with_points_together,
    with_synonyms_joined,
    with_wordings_joined,
)
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.strength import beats_chance
from reportgen.analysis.topics.topic_set import assemble
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.project.topic_ids import id_prefix
from reportgen.records.entries import Entry, Key
from reportgen.records.findings import KeyPoint, Placement, Stance, TopicSet
from reportgen.records.workshop import Question

_NAME = 60  # characters
_READ = 30  # responses of each topic that are read for its words, even if not in the sample


def find_topics(
    entries: Sequence[Entry],
    question: Question | None,
    *,
    settings: AnalysisSettings,
    codebook: Codebook,
    annotator: Annotator,
    key_points: Sequence[KeyPoint] = (),
    stances: Mapping[Key, Stance] | None = None,
    previous: TopicSet | None = None,
) -> TopicSet:
    """The topics of one question, or of the whole workshop if `question` is None.

    With `previous`, the last view of a watch, topics keep their ids, colours and places.
    """
    scope, options = question.id if question else None, settings.topics
    if not entries:
        return _no_topics(scope, entries)
    embed = annotator.embed
    subject = question.text if question else ""
    given = read_codebook(codebook, entries, question)
    held = previous if previous and live_topics.can_hold(previous, len(entries), options) else None
    if held:
        live_topics.hold(given, held, entries)
    placed = PlacedResponses(entries, subject, settings.seed, held is not None, stances)

    def read(rows: Ints) -> Vocabulary:
        return Vocabulary(entries, rows, subject, settings.acronyms_in_topics)

    # First as if no topic were given.
    count = None if options.count == "auto" else options.count
    published = vocabulary = None
    by_words = options.model != "guided" and not (held or codebook.closed)
    if by_words and placed.has_enough_words:
        from reportgen.analysis.topics import word_models  # numba is slow to import

        vocabulary = read(np.arange(len(entries)))
        assignment, published = word_models.published(placed, vocabulary, options)
    elif placed.too_few:
        assignment = Assignment([], [()] * len(entries))
    else:
        assignment = find_clusters(placed, count)
        if not count:
            assignment = with_wordings_joined(assignment, entries, key_points)

    # The analyst has the last word.
    if given.drafts:
        assignment = steer(placed, given, assignment.main, embed)
    if codebook.closed:  # subjects that it leaves out have kept their responses from its codes
        assignment = assignment.keeping(range(len(given.specs)))
    elif not published and not placed.too_few:
        assignment = with_campaigns_apart(assignment, placed.original)
    assignment = apply_marks(assignment, given, entries)
    assignment = assignment.renumbered(
        assignment.drafts, merged_numbers(assignment, given.specs, codebook)
    )
    if previous:
        assignment = replace(
            assignment, drafts=live_topics.carry_ids(assignment, entries, previous)
        )

    # Then each is named, and held to its name.
    vocabulary = vocabulary or read(_rows_to_read(placed, assignment.members))
    assignment = with_points_together(assignment, entries, key_points)
    is_fixed = bool(published or count)  # the number of topics was asked for

    def named(found: Assignment) -> Assignment:
        otherwise = _plain_names(placed, found, key_points, any_will_do=is_fixed)
        return label_topics(placed, vocabulary, found, otherwise, embed)

    assignment = named(assignment)
    if not is_fixed:
        assignment = named(with_synonyms_joined(placed, assignment, annotator))
    if assignment.drafts:
        assignment = true_to_names(placed, assignment, embed, dissolve=not is_fixed)
    order = _largest_first(placed, assignment)
    if not order:
        return _no_topics(scope, entries)
    assignment = assignment.keeping(order)
    prefix = id_prefix(question)
    reserved = [spec.id for spec in codebook.topics]
    drafts = ids_and_colours.with_ids(assignment.drafts, f"{prefix}-t", reserved)
    assignment = replace(assignment, drafts=drafts)

    if published and not given.drafts:
        estimate = published.keeping(order)
    else:
        estimate = proportions.guided(placed, vocabulary, assignment.members, options.bursty)
        if published:
            estimate = replace(
                estimate, diagnostics=published.diagnostics, background=published.background
            )
    stability = estimate.stability
    if stability is None:
        stability = _stability(placed, assignment, count, held)
    stability = steadied(stability, assignment, given)
    found = assemble(
        Describer(scope, placed, vocabulary, embed, beats_chance(placed)),
        Level(assignment, estimate, stability),
        f"{prefix}-b",
        previous,
    )
    return replace(found, diagnostics=live_topics.record_fit(found, len(entries), options, held))


def _no_topics(scope: str | None, entries: Sequence[Entry]) -> TopicSet:
    nowhere = Placement((), (), (), 0.0, (0.0, 0.0), (0.0, 0.0))
    placements = {entry.key: nowhere for entry in entries}
    agreement = code_agreement(entries, placements)
    return TopicSet(scope, (), (), placements, tally(entries), agreement=agreement)


def _plain_names(
    placed: PlacedResponses,
    assignment: Assignment,
    key_points: Sequence[KeyPoint],
    any_will_do: bool,
) -> list[str]:
    """For topics that no phrase fits: the key point that most of it makes, or a pasted opening."""
    names = []
    for draft, column in zip(assignment.drafts, assignment.members.T, strict=True):
        rows = np.flatnonzero(column)
        keys = {placed.entries[row].key for row in rows.tolist()}
        texts = [p.text for p in key_points if 2 * len(keys.intersection(p.spans)) > len(keys)]
        if len(rows) and (any_will_do or draft.pinned or placed.voices(rows) == 1):
            texts.append(placed.entries[rows[0]].text)
        names.append(shorten(texts[0], _NAME, placeholder="…") if texts else "")
    return names


def _largest_first(placed: PlacedResponses, assignment: Assignment) -> list[int]:
    """The topics worth showing. A lone response makes one only if the analyst says so."""
    rows = [np.flatnonzero(column) for column in assignment.members.T]
    shown = [
        n
        for n, draft in enumerate(assignment.drafts)
        if draft.label and len(rows[n]) > (0 if draft.pinned or draft.id else 1)
    ]
    return sorted(shown, key=lambda n: (-placed.voices(rows[n]), -len(rows[n]), rows[n][0]))


def _rows_to_read(placed: PlacedResponses, members: Floats) -> Ints:
    own = placed.original == np.arange(len(placed))
    extra = [np.flatnonzero(column * own)[:_READ] for column in members.T]
    # A topic that is one pasted text is read in its copies, to find the words that they share.
    copies = [
        np.flatnonzero(c)[:_READ] for c, rows in zip(members.T, extra, strict=True) if len(rows) < 2
    ]
    return np.unique(np.concatenate([placed.sample, *extra, *copies]))


def _stability(
    placed: PlacedResponses,
    assignment: Assignment,
    count: int | None,
    held: TopicSet | None,
) -> Floats:
    if placed.too_few:
        return np.zeros(len(assignment.drafts))
    known = {topic.id: topic.stability for topic in held.topics} if held else {}
    if all(draft.id in known for draft in assignment.drafts):
        return np.array([known[draft.id or ""] for draft in assignment.drafts])
    whole = np.array([not draft.edited for draft in assignment.drafts])
    return resampled_stability(placed, assignment.main, whole, count)
