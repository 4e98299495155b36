"""What topics.yaml has already decided about one question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from reportgen.analysis.arrays import OTHER, Floats
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.project.codebook import Codebook, Facet, TopicSpec
from reportgen.project.coding import Values, listed, moves, seeds_checksum
from reportgen.project.topic_ids import report_id
from reportgen.records.entries import Entry
from reportgen.records.findings import LEFTOVERS
from reportgen.records.workshop import Question

Rows = dict[int, tuple[int, ...]]  # a response's row -> its topics


@dataclass(slots=True)
class Given:
    """The lists have an item for each topic, and those of `specs` come first."""

    specs: list[TopicSpec]
    drafts: list[Draft] = field(default_factory=list)
    seeds: list[list[str]] = field(default_factory=list)  # its name first; empty if it seeks none
    drawing: list[int] = field(default_factory=list)  # topics that may take a standing response
    standing: Rows = field(default_factory=dict)  # so far
    decided: Rows = field(default_factory=dict)  # those of them that a person placed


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

    corrected = listed(codebook, codebook.corrected, facet, questions)
    given.decided = by_row(corrected | moves(codebook, facet))
    # Where there were too few responses for any topic, "Other" said nothing about them.
    pinned = by_row(listed(codebook, codebook.pinned, facet, questions)) if given.specs else {}
    given.standing = pinned | given.decided
    filled = {topic for topics in pinned.values() for topic in topics}
    chosen = {topic for topics in given.decided.values() for topic in topics}
    targets = [codebook.final_topic(spec) for spec in given.specs if spec.merge_into]
    found, is_said = codebook.pinned_with.labels, _is_said(entries, question)
    for number, spec in enumerate(given.specs):
        seeks = bool(spec.keywords or spec.examples) or not (number in filled or number in chosen)
        seeds = [spec.label, spec.description, *spec.keywords, *spec.examples]
        given.seeds.append(list(filter(None, seeds)) if seeks else [])
        is_known = spec.id in codebook.pinned_with.seeds
        if seeks and codebook.pinned_with.seeds.get(spec.id or "") != seeds_checksum(spec):
            given.drawing.append(number)
        is_own = spec.id not in found if is_known else number not in filled
        is_stale = found.get(spec.id or "") == spec.label and not is_said(spec.label)
        under = spec.under
        if under and under != LEFTOVERS and under in found.values() and not is_said(under):
            under = None
        label, edited = None if is_stale else spec.label, is_own or spec in targets
        given.drafts.append(Draft(report_id(spec, question), label, under, True, edited))
    return given


def _is_said(entries: Sequence[Entry], question: Question | None) -> Callable[[str], bool]:
    """Whether a reader can still find a label's words, so that it gives nothing away."""

    @cache
    def words() -> set[str]:
        text = " ".join(["and more", question.text if question else "", *(e.text for e in entries)])
        return set(plain_words(text))

    return lambda label: all(word.isdigit() or word in words() for word in plain_words(label))


def apply_marks(assignment: Assignment, given: Given, entries: Sequence[Entry]) -> Assignment:
    """Keywords, then examples, then a person's decisions, each overruling the one before."""
    topics, firm, settled = list(assignment.topics), set(), set(assignment.settled)
    specs = list(enumerate(given.specs))
    keywords = [
        (n, language("en").keyword_key(word)) for n, spec in specs for word in spec.keywords
    ]
    examples = {language("en").keyword_key(text): n for n, spec in specs for text in spec.examples}
    for row, entry in enumerate(entries):
        if row in given.decided:
            topics[row] = given.decided[row]
            settled.add(row)
            continue
        is_free = row not in given.standing
        is_open = (keywords or examples) and (is_free or given.drawing)
        text = language("en").keyword_key(entry.text) if is_open else ""
        marked = [examples[text]] if text in examples else []
        marked += [n for n, keyword in keywords if keyword in text]
        marked = [n for n in marked if is_free or n in given.drawing]
        if marked:
            firm.add(row)
        if any(n not in topics[row] for n in marked):
            lead = [n for n in topics[row][:1] if n in marked]
            topics[row] = tuple(dict.fromkeys([*lead, *marked]))
            settled.discard(row)
        if is_free and not marked and not any(map(str.isalnum, entry.text)):
            topics[row] = ()  # the embedder knows no emoji, so its place would be arbitrary
            settled.add(row)
    return replace(assignment, topics=topics, firm=firm, settled=settled)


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
