"""What topics.yaml has already decided about one question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from reportgen.analysis.arrays import OTHER, Floats
from reportgen.analysis.coding.naming.labels import own_words
from reportgen.analysis.coding.remarks import Remarks, Use
from reportgen.analysis.coding.topics.assignment import Assignment, Draft
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.project.codebook import Codebook, Facet, TopicSpec
from reportgen.project.stored_coding import (
    Values,
    read_pins,
    seeds_checksum,
    stored_topics,
    topics_of_points,
    typed_moves,
)
from reportgen.project.topic_ids import report_id
from reportgen.records.entries import Entry, Span
from reportgen.records.findings import LEFTOVERS
from reportgen.records.workshop import Question

Rows = dict[int, tuple[int, ...]]  # a response's row -> its topics


@dataclass(slots=True)
class Given:
    """The lists have an item for each topic, and those of `specs` come first."""

    specs: list[TopicSpec]
    drafts: list[Draft] = field(default_factory=list)
    seeds: list[list[str]] = field(default_factory=list)  # the words that give it
    drawing: list[int] = field(default_factory=list)  # topics that may take a standing response
    standing: Rows = field(default_factory=dict)  # so far
    decided: Rows = field(default_factory=dict)  # those of them that a person placed
    held: set[int] = field(default_factory=set)  # and those that only a watch's last view did


def read_codebook(codebook: Codebook, entries: Sequence[Entry], question: Question | None) -> Given:
    given = Given([spec for spec in codebook.topics if spec.applies_to(question)])
    numbers = {spec.id or spec.label: number for number, spec in enumerate(given.specs)}
    facet: Facet = "topics" if question else "workshop_topics"
    questions = [question] if question else []

    def by_row(values: Values) -> Rows:
        return {
            row: tuple(numbers[name] for name in values[entry.id] if name in numbers)
            for row, entry in enumerate(entries)
            if entry.id in values
        }

    corrected = read_pins(codebook, codebook.corrected, facet, questions)
    given.decided = by_row(corrected | typed_moves(codebook, facet))
    # Where there were too few responses for any topic, "Other" said nothing about them.
    pinned = by_row(read_pins(codebook, codebook.pinned, facet, questions)) if given.specs else {}
    given.standing = pinned | given.decided
    for row, its in by_row(stored_topics(codebook, questions) if question else {}).items():
        if row in given.standing:  # it has the topics of its key points too
            given.standing[row] = tuple(dict.fromkeys([*given.standing[row], *its]))
    filled = {topic for topics in pinned.values() for topic in topics}
    chosen = {topic for topics in given.decided.values() for topic in topics}
    found, is_said = codebook.pinned_with.labels, _is_said(entries, question)
    for number, spec in enumerate(given.specs):
        seeks = bool(spec.keywords or spec.examples) or not (number in filled or number in chosen)
        seeds = [spec.label, spec.description, *spec.keywords, *spec.examples]
        given.seeds.append(list(filter(None, seeds)))
        if seeks and codebook.pinned_with.seeds.get(spec.id or "") != seeds_checksum(spec):
            given.drawing.append(number)
        is_stale = found.get(spec.id or "") == spec.label and not is_said(spec.label)
        under = spec.under
        if under and under != LEFTOVERS and under in found.values() and not is_said(under):
            under = None
        label = None if is_stale else spec.label
        given.drafts.append(Draft(report_id(spec, question), label, under, pinned=True))
    return given


def _is_said(entries: Sequence[Entry], question: Question | None) -> Callable[[str], bool]:
    """Whether a reader can still find a label's words, so that it gives nothing away."""

    @cache
    def words() -> set[str]:
        text = " ".join([question.text if question else "", *(entry.text for entry in entries)])
        return set(plain_words(text))

    return lambda label: all(
        word.isdigit() or word in words() for word in own_words(label) - {"more"}
    )


def listed_homes(given: Given, codebook: Codebook, question: Question | None) -> dict[str, int]:
    """For each key point that names its topic, that topic's number."""
    numbers = {spec.id or spec.label: number for number, spec in enumerate(given.specs)}
    homes = topics_of_points(codebook, question) if question else {}
    return {point: numbers[topic] for point, topic in homes.items()}


def apply_marks(assignment: Assignment, given: Given, remarks: Remarks) -> Assignment:
    """A response with a topic's keyword, or that is one of its examples, has that topic.

    A person's decision overrules that, and all else.
    """
    topics, settled = list(assignment.topics), {*assignment.settled, *given.decided}
    firm = {*assignment.firm, *given.held}
    for row in given.decided:
        topics[row] = {topic: topics[row][topic] for topic in given.decided[row]}
    has_marks = any(spec.keywords or spec.examples for spec in given.specs)
    for row, entry in enumerate(remarks.entries if has_marks else ()):
        is_free = row not in given.standing
        if row in given.decided or not (is_free or given.drawing):
            continue
        marked = {
            topic: span
            for topic, span in _marks(given.specs, entry, remarks.of_response[row])
            if is_free or topic in given.drawing
        }
        if marked:
            firm.add(row)
        if not marked.keys() <= topics[row].keys():
            # The marked remark leaves the topic that it had, and the other remarks keep theirs.
            spans = {*marked.values(), (0, len(entry.text))}
            topics[row] = marked | {t: s for t, s in topics[row].items() if s not in spans}
            settled.discard(row)
    return replace(
        assignment, topics=topics, firm=firm, settled=settled - (given.held - given.decided.keys())
    )


def _marks(specs: list[TopicSpec], entry: Entry, uses: list[Use]) -> Iterator[tuple[int, Span]]:
    code = entry.annotation.language
    key_of = language(code).keyword_key
    whole, spans = key_of(entry.text), [use.span for use in uses] or [(0, len(entry.text))]
    for topic, spec in enumerate(specs):
        if whole in _keys(tuple(spec.examples), code):
            yield topic, spans[0]
        for keyword in (key for key in _keys(tuple(spec.keywords), code) if key in whole):
            having = (span for span in spans if keyword in key_of(entry.text[slice(*span)]))
            yield topic, next(having, spans[0])


@lru_cache(maxsize=1000)
def _keys(texts: tuple[str, ...], code: str) -> list[str]:
    return [language(code).keyword_key(text) for text in texts]


def steadied(stability: Floats, assignment: Assignment, given: Given) -> Floats:
    """A response that a person placed would be there whoever else had taken part."""
    members = assignment.members
    by_hand: Floats = members[list(given.decided)].sum(axis=0) / members.sum(axis=0)
    return stability + by_hand * (1 - stability)


def merged_numbers(assignment: Assignment, specs: list[TopicSpec], codebook: Codebook) -> list[int]:
    """What each topic becomes once merges are made and hidden ones are dropped."""
    finals = [codebook.final_topic(spec) for spec in specs]
    numbers = [OTHER if final.hide else specs.index(final) for final in finals]
    return [*numbers, *range(len(specs), len(assignment.drafts))]
