"""Giving each response the topics of its remarks: those that are given, then any that are found."""

from collections import defaultdict

import numpy as np

from reportgen.analysis.arrays import OTHER, Flags, Floats, Ints
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.learning import Examples, Learner
from reportgen.analysis.coding.remarks import Remarks, Use
from reportgen.analysis.coding.topics.assignment import Assignment, Draft
from reportgen.analysis.coding.topics.given_topics import Given
from reportgen.analysis.coding.topics.subjects import Subjects
from reportgen.records.entries import Embed, Span

# The learner's scores for a remark and a given topic.
JOINS = 0.32  # the least at which the remark has the topic
SURE = 0.55  # the least at which it stays there even if its subject becomes a new topic
MOVES = 0.8  # the least at which it leaves a pinned topic, if this one has just been described
_UNCODED = 0.75  # of the smallest subject: how many uncoded remarks make a new topic
_MOST_OF = 0.5  # the share of a subject that a given topic must be sure of, to take the rest
_MOST_TOPICS = 6  # of one response


def found_topics(table: Remarks, subjects: Subjects) -> Assignment:
    topics = [
        _of_remarks(uses, subjects.main, subjects.fit, subjects.second)
        for uses in table.of_response
    ]
    return Assignment([Draft()] * subjects.count, topics)


def given_topics(
    grouping: Grouping, given: Given, subjects: Subjects | None, embed: Embed, *, may_add: bool
) -> Assignment:
    """If `may_add`, with any of `subjects` that the given topics leave out.

    A response that `given` has already placed keeps its topics. The others are "free", and are
    sorted by what is learnt from those.
    """
    table = grouping.space.remarks
    learner = Learner(grouping, Examples(given.seeds, given.standing, given.decided), embed)
    topics: list[dict[int, Span]] = [{} for _ in table.entries]
    for row, standing in given.standing.items():
        for topic in standing:
            use = learner.best_remark_for(row, topic)
            topics[row][topic] = use.span if use else (0, len(table.entries[row].text))
    free = [row for row in range(len(topics)) if row not in given.standing]
    if not free and not given.drawing:
        return Assignment(given.drafts, topics, settled=set(given.standing))

    # A watch learns from what it has placed, so one doubtful place would draw others after it.
    main, scores = learner.best(np.arange(len(table)), SURE if given.held else JOINS)
    is_covered = _extend_over_subjects(main, scores, subjects, table.voices) if subjects else False
    settled = set(given.standing)
    if given.drawing:
        settled -= _move_to_described_topics(topics, given, grouping, embed)
    drafts = list(given.drafts)
    if subjects and may_add:
        is_free = np.zeros(len(table), bool)
        # In a watch, the first few responses on a new subject may have been put with an old one.
        movable = [*free, *given.held]
        is_free[[use.remark for row in movable for use in table.of_response[row]]] = True
        is_sure = (main != OTHER) & (~is_free | (scores > SURE) | is_covered)
        for subject in _left_out(subjects, table.voices, is_free, is_sure):
            main[(subjects.main == subject) & ~is_sure] = len(drafts)
            drafts.append(Draft())
        free += [
            row
            for row in sorted(given.held)
            if any(main[use.remark] >= len(given.drafts) for use in table.of_response[row])
        ]
    for row in free:
        topics[row] = _of_remarks(table.of_response[row], main, scores, None)
    return Assignment(drafts, topics, settled=settled)


def _extend_over_subjects(main: Ints, scores: Floats, subjects: Subjects, voices: Floats) -> Flags:
    """Where a given topic is sure of most of a subject, give it the rest, by changing `main`.

    Returns which remarks are in such subjects.
    """
    is_covered = np.zeros(len(main), bool)
    for subject in range(subjects.count):
        its = subjects.main == subject
        sure = its & (main != OTHER) & (scores > SURE)
        votes = np.bincount(main[sure], voices[sure], minlength=1)
        if votes.max() > _MOST_OF * voices[its].sum():
            main[its & (main == OTHER)] = votes.argmax()
            is_covered |= its
    return is_covered


def _of_remarks(uses: list[Use], main: Ints, fits: Floats, second: Ints | None) -> dict[int, Span]:
    """A response's topics. The main one is that which its remarks fit best in all."""
    totals: defaultdict[int, float] = defaultdict(float)
    spans: dict[int, Span] = {}
    for use in sorted(uses, key=lambda use: -fits[use.remark]):
        if (topic := int(main[use.remark])) != OTHER:
            totals[topic] += float(fits[use.remark])
            spans.setdefault(topic, use.span)
    topics = {topic: spans[topic] for topic in sorted(totals, key=lambda topic: -totals[topic])}
    for use in uses:
        if second is not None and second[use.remark] != OTHER:
            topics.setdefault(int(second[use.remark]), use.span)
    return dict(list(topics.items())[:_MOST_TOPICS])


def _move_to_described_topics(
    topics: list[dict[int, Span]], given: Given, grouping: Grouping, embed: Embed
) -> set[int]:
    """Move pinned remarks to topics that the analyst has just described. Return their rows.

    Here the pins are not learnt from, as they were made when there was no such topic.
    """
    table, by_hand = grouping.space.remarks, given.decided
    seeds = [
        its or [draft.label or ""] for its, draft in zip(given.seeds, given.drafts, strict=True)
    ]
    learner = Learner(grouping, Examples(seeds, by_hand, by_hand), embed)
    best, scores = learner.best(np.arange(len(table)), JOINS)
    moved = set()
    for row in given.standing.keys() - by_hand.keys():
        for use in table.of_response[row]:
            topic = int(best[use.remark])
            if topic in given.drawing and (scores[use.remark] > MOVES or not topics[row]):
                others = {t: span for t, span in topics[row].items() if span != use.span}
                topics[row] = {topic: use.span} | others
                moved.add(row)
    return moved


def _left_out(subjects: Subjects, voices: Floats, is_free: Flags, is_sure: Flags) -> list[int]:
    """The subjects with enough uncoded remarks, of which the given topics are sure of few."""
    found = []
    for subject in range(subjects.count):
        its = (subjects.main == subject) * voices
        uncoded, covered = its @ (is_free & ~is_sure), its @ is_sure
        if uncoded >= _UNCODED * subjects.smallest and covered < _MOST_OF * its.sum():
            found.append(subject)
    return found
