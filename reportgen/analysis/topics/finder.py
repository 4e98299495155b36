"""Entries in, a TopicSet out. This file holds the order of the steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.tally import tally
from reportgen.analysis.topics import ids_and_colours, live_topics, word_models
from reportgen.analysis.topics.assignment import Assignment
from reportgen.analysis.topics.clustering import consensus
from reportgen.analysis.topics.clustering.campaigns import with_campaigns_apart
from reportgen.analysis.topics.clustering.consensus import Resamples
from reportgen.analysis.topics.clustering.further_topics import with_further_topics
from reportgen.analysis.topics.codebook.analyst_edits import (
    apply_marks,
    merged_numbers,
    read_codebook,
)
from reportgen.analysis.topics.codebook.code_matching import steer
from reportgen.analysis.topics.codebook.coder_agreement import code_agreement
from reportgen.analysis.topics.describing import Describer, Level
from reportgen.analysis.topics.labels.vocabulary import Vocabulary
from reportgen.analysis.topics.space.placed_responses import PlacedResponses
from reportgen.analysis.topics.strength import beats_chance
from reportgen.analysis.topics.topic_set import assemble
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Embed, Entry
from reportgen.records.findings import Placement, TopicSet
from reportgen.records.workshop import Question

_READ = 30  # responses of each topic that are read for its words, even if not in the sample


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
    """The topics of one question, or of the whole workshop if `question` is None.

    With `previous`, the last view of a watch, topics keep their ids, colours and places.
    """
    scope, options = question.id if question else None, settings.topics
    if not entries:
        return _no_topics(scope, entries)
    subject = f"{question.text if question else ''} - {title}"
    given = read_codebook(codebook, entries, question)
    held = previous if previous and live_topics.can_hold(previous, len(entries), options) else None
    if held:
        live_topics.hold(given, held, entries)
    placed = PlacedResponses(entries, subject, settings.seed, hurried=held is not None)

    def read(rows: Ints) -> Vocabulary:
        return Vocabulary(entries, rows, subject, settings.acronyms_in_topics)

    # First as if no topic were given.
    count = None if options.count == "auto" else options.count
    resamples = published = vocabulary = None
    if options.model != "guided" and not held and word_models.has_enough_text(placed):
        vocabulary = read(np.arange(len(entries)))
        assignment, published = word_models.published(placed, vocabulary, options)
    elif placed.too_few:
        assignment = Assignment([], [()] * len(entries))
    elif held:
        assignment = consensus.quick_assignment(placed)
    else:
        resamples = consensus.resample(placed, count)
        assignment = consensus.agreed_assignment(placed, resamples, count)

    # The analyst has the last word.
    if given.drafts:
        assignment = steer(placed, given, assignment.main, embed)
    if not published and not placed.too_few:
        assignment = with_campaigns_apart(assignment, placed.original)
    assignment = apply_marks(assignment, given.specs, codebook.other, entries)
    assignment = with_further_topics(placed, assignment, embed if question else None)
    assignment = assignment.renumbered(
        assignment.drafts, merged_numbers(assignment, given.specs, codebook)
    )
    order = _largest_first(placed, assignment)
    if not order:
        return _no_topics(scope, entries)
    assignment = assignment.keeping(order)

    prefix = ids_and_colours.id_prefix(question)
    drafts = live_topics.carry_ids(assignment, entries, previous) if previous else assignment.drafts
    reserved = [spec.id for spec in codebook.topics]
    reserved += [topic.id for topic in previous.topics] if previous else []
    assignment = replace(
        assignment, drafts=ids_and_colours.with_ids(drafts, f"{prefix}-t", reserved)
    )

    vocabulary = vocabulary or read(_rows_to_read(placed, assignment.members))
    if published and not given.drafts:
        estimate = published.keeping(order)
    else:
        estimate = word_models.guided(placed, vocabulary, assignment.members, options, published)
    stability = estimate.stability
    if stability is None:
        stability = _stability(placed, assignment, resamples, held)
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


def _largest_first(placed: PlacedResponses, assignment: Assignment) -> list[int]:
    """The topics worth showing. A lone response makes one only if the analyst says so."""
    rows = [np.flatnonzero(column) for column in assignment.members.T]
    shown = [
        n for n, draft in enumerate(assignment.drafts) if len(rows[n]) > (0 if draft.label else 1)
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
    resamples: Resamples | None,
    held: TopicSet | None,
) -> Floats:
    if placed.too_few:
        return np.zeros(len(assignment.drafts))
    known = {topic.id: topic.stability for topic in held.topics} if held else {}
    if all(draft.id in known for draft in assignment.drafts):
        return np.array([known[draft.id or ""] for draft in assignment.drafts])
    resamples = resamples or consensus.resample(placed, None)
    whole = np.array([not draft.edited for draft in assignment.drafts])
    return resamples.stability(assignment.main[placed.sample], whole)
