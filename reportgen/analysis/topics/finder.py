"""Entries in, a TopicSet out. This file holds the order of the steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.tally import tally
from reportgen.analysis.topics import chains, consensus, live, naming
from reportgen.analysis.topics.agreement import code_agreement
from reportgen.analysis.topics.arrays import Floats, Ints
from reportgen.analysis.topics.assembly import assemble
from reportgen.analysis.topics.atlas import Atlas
from reportgen.analysis.topics.clauses import with_further_topics
from reportgen.analysis.topics.consensus import Resamples
from reportgen.analysis.topics.describing import Describer, Level
from reportgen.analysis.topics.given import apply_marks, merged_numbers, read_codebook
from reportgen.analysis.topics.sorting import Sorting
from reportgen.analysis.topics.steering import steer
from reportgen.analysis.topics.strength import beats_chance
from reportgen.analysis.topics.vocabulary import Vocabulary
from reportgen.analysis.topics.voices import with_campaigns_apart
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
    held = previous if previous and live.can_hold(previous, len(entries), options) else None
    if held:
        live.hold(given, held, entries)
    atlas = Atlas(entries, subject, settings.seed, hurried=held is not None)

    def read(rows: Ints) -> Vocabulary:
        return Vocabulary(entries, rows, subject, settings.acronyms_in_topics)

    # First as if no topic were given.
    count = None if options.count == "auto" else options.count
    resamples = published = vocabulary = None
    if options.model != "guided" and not held and chains.has_enough_text(atlas):
        vocabulary = read(np.arange(len(entries)))
        sorting, published = chains.published(atlas, vocabulary, options)
    elif atlas.too_few:
        sorting = Sorting([], [()] * len(entries))
    elif held:
        sorting = consensus.quick_sorting(atlas)
    else:
        resamples = consensus.resample(atlas, count)
        sorting = consensus.agreed_sorting(atlas, resamples, count)

    # The analyst has the last word.
    if given.drafts:
        sorting = steer(atlas, given, sorting.main, embed)
    if not published and not atlas.too_few:
        sorting = with_campaigns_apart(sorting, atlas.original)
    sorting = apply_marks(sorting, given.specs, codebook.other, entries)
    sorting = with_further_topics(atlas, sorting, embed if question else None)
    sorting = sorting.renumbered(sorting.drafts, merged_numbers(sorting, given.specs, codebook))
    order = _largest_first(atlas, sorting)
    if not order:
        return _no_topics(scope, entries)
    sorting = sorting.keeping(order)

    prefix = naming.id_prefix(question)
    drafts = live.carry_ids(sorting, entries, previous) if previous else sorting.drafts
    reserved = [spec.id for spec in codebook.topics]
    reserved += [topic.id for topic in previous.topics] if previous else []
    sorting = replace(sorting, drafts=naming.with_ids(drafts, f"{prefix}-t", reserved))

    vocabulary = vocabulary or read(_rows_to_read(atlas, sorting.members))
    if published and not given.drafts:
        estimate = published.keeping(order)
    else:
        estimate = chains.guided(atlas, vocabulary, sorting.members, options, published)
    stability = estimate.stability
    if stability is None:
        stability = _stability(atlas, sorting, resamples, held)
    found = assemble(
        Describer(scope, atlas, vocabulary, embed, beats_chance(atlas)),
        Level(sorting, estimate, stability),
        f"{prefix}-b",
        previous,
    )
    return replace(found, diagnostics=live.record_fit(found, len(entries), options, held))


def _no_topics(scope: str | None, entries: Sequence[Entry]) -> TopicSet:
    nowhere = Placement((), (), (), 0.0, (0.0, 0.0), (0.0, 0.0))
    placements = {entry.key: nowhere for entry in entries}
    agreement = code_agreement(entries, placements)
    return TopicSet(scope, (), (), placements, tally(entries), agreement=agreement)


def _largest_first(atlas: Atlas, sorting: Sorting) -> list[int]:
    """The topics worth showing. A lone response makes one only if the analyst says so."""
    rows = [np.flatnonzero(column) for column in sorting.members.T]
    shown = [
        n for n, draft in enumerate(sorting.drafts) if len(rows[n]) > (0 if draft.label else 1)
    ]
    return sorted(shown, key=lambda n: (-atlas.voices(rows[n]), -len(rows[n]), rows[n][0]))


def _rows_to_read(atlas: Atlas, members: Floats) -> Ints:
    own = atlas.original == np.arange(len(atlas))
    extra = [np.flatnonzero(column * own)[:_READ] for column in members.T]
    # A topic that is one pasted text is read in its copies, to find the words that they share.
    copies = [
        np.flatnonzero(c)[:_READ] for c, rows in zip(members.T, extra, strict=True) if len(rows) < 2
    ]
    return np.unique(np.concatenate([atlas.sample, *extra, *copies]))


def _stability(
    atlas: Atlas, sorting: Sorting, resamples: Resamples | None, held: TopicSet | None
) -> Floats:
    if atlas.too_few:
        return np.zeros(len(sorting.drafts))
    known = {topic.id: topic.stability for topic in held.topics} if held else {}
    if all(draft.id in known for draft in sorting.drafts):
        return np.array([known[draft.id or ""] for draft in sorting.drafts])
    resamples = resamples or consensus.resample(atlas, None)
    whole = np.array([not draft.edited for draft in sorting.drafts])
    return resamples.stability(sorting.main[atlas.sample], whole)
