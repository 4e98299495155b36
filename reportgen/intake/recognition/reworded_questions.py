"""A question whose heading was reworded keeps its id, as topics and corrections name it by that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from reportgen.intake.question_ids import found_id
from reportgen.intake.questions.agenda import Agenda, Item
from reportgen.intake.recognition.fingerprints import checksum
from reportgen.intake.recognition.ledger import Ledger
from reportgen.intake.recognition.matching import is_telling
from reportgen.project.schema import Project

_MANY = 12  # different short answers are more than a scale has, so they too identify a question
_CLOSE = 0.8  # likeness of two headings


def former_ids(texts: Mapping[Item, Sequence[str]], ledger: Ledger) -> dict[Item, str]:
    """For each question that is new to the ledger, the old one whose answers it now has."""
    known = defaultdict(set)
    for fingerprint in ledger.values():
        known[fingerprint.question].add(fingerprint.text)
    new = [item for item in texts if item.id not in known]
    if not (new and known):
        return {}
    staying = {item.id: set(map(checksum, its)) for item, its in texts.items() if item.id in known}
    left = defaultdict(list)
    for question, checksums in known.items():
        for text in checksums - staying.get(question, set()):
            left[text].append(question)
    former: dict[Item, str] = {}
    for item in new:
        shared = [(q, text) for text in set(texts[item]) for q in left.get(checksum(text), ())]
        counts = Counter(question for question, _ in shared)
        if not counts:
            continue
        question = max(sorted(counts), key=counts.__getitem__)
        has_sentence = any(other == question and is_telling(text) for other, text in shared)
        is_distinctive = has_sentence or counts[question] >= _MANY
        is_most = 2 * counts[question] >= len(known[question])
        if is_distinctive and is_most and question not in former.values():
            former[item] = question
    return former


def by_heading(agenda: Agenda, project: Project) -> Iterator[tuple[Item, str]]:
    """New headings that are nearly those of questions that the project lists, and no export has."""
    gone = {q.text: q.id for q in project.questions if q.id not in agenda.items}
    for item in agenda.items.values():
        if gone and not (item.spec or item.reworded):
            for text in get_close_matches(item.prompt.text, gone, 1, _CLOSE):
                if found_id(text) == gone[text]:  # else the project's wording would be shown
                    yield item, gone.pop(text)


def restore(item: Item, name: str, agenda: Agenda, project: Project) -> Item:
    """Give `item` its former id, and return the question that its answers now belong to."""
    if earlier := agenda.items.get(name):  # an older download has it, or the project's sessions do
        earlier.prompt = replace(earlier.prompt, text=item.prompt.text)
        agenda.absorb(earlier, item)
        return earlier
    agenda.items = {name if its is item else key: its for key, its in agenda.items.items()}
    item.id = name
    for listed in project.questions:
        if listed.id == name:
            item.prompt = replace(item.prompt, kind=item.prompt.kind or listed.kind)
            item.statement = listed.statement
            if found_id(listed.text) == name:
                item.first_wording = listed.text
                item.reworded = item.prompt.text
            else:
                item.reworded = listed.text
    return item
