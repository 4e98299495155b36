"""What topics.yaml has already decided about one question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from reportgen.analysis.arrays import OTHER
from reportgen.analysis.topics.assignment import Assignment, Draft
from reportgen.language.en.noun_phrases import word_key
from reportgen.project.codebook import Codebook, TopicSpec
from reportgen.records.entries import Entry
from reportgen.records.workshop import Question


@dataclass(slots=True)
class Given:
    """The lists have an item for each topic, and those of `specs` come first."""

    specs: list[TopicSpec]
    drafts: list[Draft] = field(default_factory=list)
    seeds: list[list[str]] = field(default_factory=list)  # its name first; empty if it seeks none
    standing: dict[int, tuple[int, ...]] = field(default_factory=dict)  # row -> its topics so far


def read_codebook(codebook: Codebook, entries: Sequence[Entry], question: Question | None) -> Given:
    given = Given([spec for spec in codebook.topics if spec.applies_to(question)])
    numbers = {spec.id: number for number, spec in enumerate(given.specs) if spec.id}
    rows = {entry.id: row for row, entry in enumerate(entries)}
    for pin in codebook.pinned:
        # A response whose main topic has been deleted from the file is sorted afresh.
        remains = all(name in numbers for name in pin.topics[:1])
        if remains and pin.question == (question.id if question else None):
            topics = tuple(numbers[name] for name in pin.topics if name in numbers)
            given.standing |= {rows[name]: topics for name in pin.responses.split() if name in rows}
    filled = {topic for topics in given.standing.values() for topic in topics}
    targets = [codebook.final_topic(spec) for spec in given.specs if spec.merge_into]
    for number, spec in enumerate(given.specs):
        seeks = bool(spec.keywords or spec.examples) or not (number in filled or spec.responses)
        given.seeds.append([spec.label, *spec.keywords, *spec.examples] if seeks else [])
        own_id = spec.id if spec.question or spec.whole_workshop else None
        edited = number not in filled or spec in targets
        given.drafts.append(Draft(own_id, spec.label, spec.under, pinned=True, edited=edited))
    return given


def apply_marks(
    assignment: Assignment,
    specs: Sequence[TopicSpec],
    other: Sequence[str],
    entries: Sequence[Entry],
) -> Assignment:
    """Keywords, then examples, then moves, each overruling the one before."""
    topics, firm, settled = list(assignment.topics), set(), set(assignment.settled)
    keywords = [(n, _key(word)) for n, spec in enumerate(specs) for word in spec.keywords]
    examples = {_key(text): n for n, spec in enumerate(specs) for text in spec.examples}
    moves: dict[str, tuple[int, ...]] = dict.fromkeys(other, ())
    for n, spec in enumerate(specs):
        moves |= {name: (*moves.get(name, ()), n) for name in dict.fromkeys(spec.responses)}
    for row, entry in enumerate(entries):
        text = _key(entry.text) if keywords or examples else ""
        marked = [n for n, keyword in keywords if keyword in text]
        if text in examples:
            marked.insert(0, examples[text])
        if marked:
            firm.add(row)
        if any(n not in topics[row] for n in marked):
            lead = [n for n in topics[row][:1] if n in marked]
            topics[row] = tuple(dict.fromkeys([*lead, *marked]))
            settled.discard(row)
        if entry.id in moves:
            topics[row] = moves[entry.id]
            settled.add(row)
        elif not marked and not any(map(str.isalnum, entry.text)):
            topics[row] = ()  # the embedder knows no emoji, so its place would be arbitrary
            settled.add(row)
    return replace(assignment, topics=topics, firm=firm, settled=settled)


def merged_numbers(assignment: Assignment, specs: list[TopicSpec], codebook: Codebook) -> list[int]:
    """What each topic becomes once merges are made and hidden ones are dropped."""
    finals = [codebook.final_topic(spec) for spec in specs]
    numbers = [OTHER if final.hide else specs.index(final) for final in finals]
    return [*numbers, *range(len(specs), len(assignment.drafts))]


def _key(text: str) -> str:
    """Whole words between spaces, whatever their case, number or spelling."""
    words = re.findall(r"\w[\w+#]*", text.lower())
    return f" {' '.join(word_key(word, True) for word in words) or text} "
