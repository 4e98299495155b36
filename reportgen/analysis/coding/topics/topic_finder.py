"""Remarks and key points in, a TopicSet out. This file holds the order of the steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import OTHER, Floats, Ints
from reportgen.analysis.coding import live
from reportgen.analysis.coding.describing import proportions
from reportgen.analysis.coding.describing.coder_agreement import code_agreement
from reportgen.analysis.coding.describing.describer import Describer, Level
from reportgen.analysis.coding.describing.strength import beats_chance, stability_over_chains
from reportgen.analysis.coding.describing.topic_set import assemble
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.naming.topic_names import TopicNamer
from reportgen.analysis.coding.naming.true_to_names import NamedTopics
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.responses import Responses
from reportgen.analysis.coding.space import Space
from reportgen.analysis.coding.topics import ids_and_colours, sorting
from reportgen.analysis.coding.topics.assignment import Assignment
from reportgen.analysis.coding.topics.given_topics import (
    apply_marks,
    listed_homes,
    merged_numbers,
    read_codebook,
    steadied,
)
from reportgen.analysis.coding.topics.nesting import nest
from reportgen.analysis.coding.topics.subjects import Subjects
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.project.topic_ids import id_prefix
from reportgen.records.entries import Embed, Entry
from reportgen.records.findings import KeyPoint, Placement, TopicSet
from reportgen.records.headcount import tally
from reportgen.records.workshop import Question

_FEWEST = 3  # responses of a topic: for two, a key point says it better
_DIVISIONS = 2  # times that a cluster may be cut in two, if no one name is true of it
_READ = 30  # responses of each topic that are read for its words, even if not in the sample


def find_topics(
    grouping: Grouping,
    question: Question | None,
    key_points: Sequence[KeyPoint],
    *,
    settings: AnalysisSettings,
    codebook: Codebook,
    annotator: Annotator,
    language: str,
    previous: TopicSet | None = None,
) -> tuple[TopicSet, list[str | None]]:
    """The topics of one question, or of the whole workshop; and the id of each key point's.

    With `previous`, the last view of a watch, topics keep their ids, colours and places.
    """
    scope, options = question.id if question else None, settings.topics
    table, responses = grouping.space.remarks, Responses(grouping.space, settings.seed)
    entries = table.entries
    given = read_codebook(codebook, entries, question)
    held = previous if previous and live.can_hold(previous, len(entries), options) else None
    if held:
        live.hold(given, held, entries)

    def read(rows: Ints) -> Vocabulary:
        subject = question.text if question else ""
        return Vocabulary(entries, rows, subject, settings.acronyms_in_topics)

    # First the remarks are sorted.
    count = None if options.count == "auto" else options.count
    subjects = None if responses.too_few else Subjects(grouping, count)
    word_model_estimate = vocabulary = None
    embed, is_found = annotator.embed, False
    if options.model != "guided" and not given.drafts and responses.has_enough_words:
        from reportgen.analysis.coding.topics import word_models

        vocabulary = read(np.arange(len(entries)))
        assignment, word_model_estimate = word_models.published(
            responses, vocabulary, options, subjects
        )
    elif given.drafts:
        may_add = not codebook.closed
        assignment = sorting.given_topics(grouping, given, subjects, embed, may_add=may_add)
    elif subjects and not codebook.closed:
        assignment, is_found = sorting.found_topics(table, subjects), True
    else:
        assignment = Assignment([], [{} for _ in entries])
    vocabulary = vocabulary or read(_rows_to_read(responses, assignment.members))
    namer = TopicNamer(grouping.space, vocabulary, embed, language)
    if subjects and is_found and not count:
        assignment = _nameable(assignment, subjects, grouping.space, namer, embed)

    # The analyst has the last word, and then the key points take their places.
    assignment = apply_marks(assignment, given, table)
    if count:  # nesting may then take no response out of a topic, so that none is emptied
        assignment = replace(assignment, firm=range(len(entries)))
    listed = listed_homes(given, codebook, question)
    is_fixed = bool(count or word_model_estimate)  # the number of topics was asked for
    fewest = None if is_fixed or codebook.closed or not subjects else subjects.smallest
    assignment, homes = nest(assignment, entries, key_points, listed, given.decided, fewest)
    numbers = merged_numbers(assignment, given.specs, codebook)
    assignment = assignment.renumbered(assignment.drafts, numbers)
    homes = [home if home == OTHER else numbers[home] for home in homes]
    if previous:
        assignment = replace(assignment, drafts=live.carry_ids(assignment, entries, previous))

    new = [n for n, draft in enumerate(assignment.drafts) if not (draft.label or draft.id)]
    kept = len(assignment.drafts) if is_fixed else 0
    assignment = namer.name(assignment, _fallback_labels(key_points, homes, kept))
    if not is_fixed:
        assignment, homes = _true_to_names(assignment, new, grouping, key_points, homes, embed)
    order = _largest_first(responses, assignment, 1 if count else _FEWEST)
    if not order:
        return no_topics(scope, entries), [None] * len(key_points)
    prefix, reserved = id_prefix(question), [spec.id for spec in codebook.topics]
    assignment = assignment.keeping(order)
    drafts = ids_and_colours.with_ids(assignment.drafts, f"{prefix}-t", reserved)
    assignment = replace(assignment, drafts=drafts)

    # Last, each is described.
    if word_model_estimate:
        estimate = word_model_estimate.keeping(order)
    else:
        estimate = proportions.guided(responses, grouping, vocabulary, assignment, options.bursty)
    stability = estimate.stability
    if stability is None:
        stability = _held_stability(assignment, held)
    if stability is None:
        stability = stability_over_chains(grouping.space, assignment, subjects)
    found = assemble(
        Describer(scope, responses, vocabulary, embed, beats_chance(responses), language),
        Level(assignment, estimate, steadied(stability, assignment, given)),
        f"{prefix}-b",
        previous,
    )
    found = replace(found, diagnostics=live.record_fit(found, len(entries), options, held))
    ids = {number: draft.id for number, draft in zip(order, drafts, strict=True)}
    return found, [ids.get(home) for home in homes]


def no_topics(scope: str | None, entries: Sequence[Entry]) -> TopicSet:
    nowhere = Placement((), (), (), 0.0, (0.0, 0.0), (0.0, 0.0))
    placements = {entry.key: nowhere for entry in entries}
    agreement = code_agreement(entries, placements)
    return TopicSet(scope, (), (), placements, tally(entries), agreement=agreement)


def _nameable(
    assignment: Assignment, subjects: Subjects, space: Space, namer: TopicNamer, embed: Embed
) -> Assignment:
    """Divide each cluster that no one name fits, such as one of parking, trees and dogs."""
    for _ in range(_DIVISIONS):
        trial = namer.name(assignment, {})
        labelled = [topic for topic, draft in enumerate(trial.drafts) if draft.label]
        nameless = [topic for topic, draft in enumerate(trial.drafts) if not draft.label]
        too_broad = NamedTopics(trial, labelled, space, embed).too_broad()
        if not subjects.divide([*too_broad, *nameless]):
            break
        assignment = sorting.found_topics(space.remarks, subjects)
    return assignment


def _fallback_labels(
    key_points: Sequence[KeyPoint], homes: Sequence[int], kept: int
) -> dict[int, str]:
    """For a topic that no phrase fits: the wording of its first key point.

    The first `kept` topics must have a label even with no key point. For those, "" asks the namer
    to use the opening words of a response.
    """
    labels: dict[int, str] = {}
    for point, home in zip(key_points, homes, strict=True):
        labels.setdefault(home, point.text)
    return dict.fromkeys(range(kept), "") | labels


def _true_to_names(
    assignment: Assignment,
    new: Sequence[int],
    grouping: Grouping,
    key_points: Sequence[KeyPoint],
    homes: Sequence[int],
    embed: Embed,
) -> tuple[Assignment, list[int]]:
    """The assignment and the key points' `homes`, with no strays and no two topics for one name.

    Only the `new` topics are held to their names: the analyst or a watch named the others.
    """
    rows = {entry.key: row for row, entry in enumerate(grouping.space.remarks.entries)}
    certain = {
        (rows[key], home)
        for point, home in zip(key_points, homes, strict=True)
        for key in point.spans
    }
    labelled = [topic for topic in new if assignment.drafts[topic].label]
    named = NamedTopics(assignment, labelled, grouping.space, embed)
    numbers = named.merged_numbers()
    assignment = named.without_strays(certain).renumbered(assignment.drafts, numbers)
    return assignment, [home if home == OTHER else numbers[home] for home in homes]


def _largest_first(responses: Responses, assignment: Assignment, fewest: int) -> list[int]:
    """The topics worth showing. One that is listed, or was shown before, needs only a response."""
    rows = [np.flatnonzero(column) for column in assignment.members.T]
    shown = [
        n
        for n, draft in enumerate(assignment.drafts)
        if draft.label and len(rows[n]) >= (1 if draft.pinned or draft.id else fewest)
    ]
    return sorted(shown, key=lambda n: (-responses.voices(rows[n]), -len(rows[n]), rows[n][0]))


def _rows_to_read(responses: Responses, members: Floats) -> Ints:
    is_no_copy = responses.original == np.arange(len(responses))
    extra = [np.flatnonzero(column * is_no_copy)[:_READ] for column in members.T]
    # A topic that is one pasted text is read in its copies, to find the words that they share.
    copies = [
        np.flatnonzero(column)[:_READ]
        for column, rows in zip(members.T, extra, strict=True)
        if len(rows) < 2
    ]
    return np.unique(np.concatenate([responses.sample, *extra, *copies]))


def _held_stability(assignment: Assignment, held: TopicSet | None) -> Floats | None:
    known = {topic.id: topic.stability for topic in held.topics} if held else {}
    if all(draft.id in known for draft in assignment.drafts):
        return np.array([known[draft.id or ""] for draft in assignment.drafts])
    return None
