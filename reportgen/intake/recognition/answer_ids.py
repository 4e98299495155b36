"""Giving each answer its id: the one that it had, or else one that is made from the export."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from reportgen.intake.formats.dates import has_clock
from reportgen.intake.notes import Note, doubt
from reportgen.intake.people.repeated_downloads import Repeats
from reportgen.intake.questions.agenda import Agenda, Item, Placed
from reportgen.intake.questions.form import Cell, Form, Row
from reportgen.intake.recognition.arrivals import arrival_of
from reportgen.intake.recognition.fingerprints import AUTHOR_DIGITS, Fingerprint, checksum, sketches
from reportgen.intake.recognition.ledger import Ledger
from reportgen.intake.recognition.matching import Matching, is_telling
from reportgen.intake.recognition.reworded_questions import by_heading, former_ids, restore
from reportgen.intake.recognition.stored_ids import Stored, find_stored
from reportgen.project.schema import Project

# A question is taken to be closed if it has at most this many different answers...
_OPTIONS = 12
_OFTEN = 10  # ...and each is given at least this often, on average
_RARE = 3  # an answer that is given more often than this is no landmark for those beside it


class Answered(NamedTuple):
    """One non-blank cell of an export."""

    form: Form
    row: Row
    place: int  # among the row's cells
    text: str  # on one line

    @property
    def cell(self) -> Cell:
        return self.row.cells[self.place]


class AnswerIds(NamedTuple):
    by_row: dict[Row, list[str]]  # one for each cell; empty if a newer download replaced it
    ledger: Ledger  # as it now stands
    withdrawn: set[str]  # the ids that answers had before a newer download removed them
    notes: list[Note]


class _Arrived(NamedTuple):
    answer: Answered
    id: str  # that it is given unless it is recognised


def identify_answers(
    forms: Mapping[Form, Placed],
    repeats: Repeats,
    agenda: Agenda,
    project: Project,
    known: Ledger,
    stored: Stored,
) -> AnswerIds:
    """A question that was reworded gets its former id, in `agenda` and in `forms`."""
    known = _restore_questions(forms, repeats, agenda, project, known)
    excluded = {name.strip() for name in project.exclude.responses}
    excluded_arrivals = {name.partition("-")[0] for name in excluded}
    remembered_questions = {old.question for old in known.values()}

    # Only answers about which something may be decided are worth a line in the ledger.
    tracked: list[Answered] = []
    prints: list[Fingerprint] = []
    untracked: list[_Arrived] = []
    for item, arrived in _arrivals(forms, repeats, Stored() if known else stored).items():
        answers, arrivals = [each.answer for each in arrived], [each.id for each in arrived]
        # While approval is needed, any answer may be set down as waiting.
        is_decided = project.live.approve or not excluded_arrivals.isdisjoint(arrivals)
        if is_decided or item.id in remembered_questions or _may_be_open(item, answers):
            tracked += answers
            prints += _fingerprints(item, answers, arrivals)
        else:
            untracked += arrived

    issuer = _Issuer(known)
    found = _recognised(known, prints, tracked, excluded, stored)
    names = [found.get(place) or issuer.issue(new.arrival) for place, new in enumerate(prints)]
    by_row = {row: [""] * len(row.cells) for form in forms for row in form.rows}
    for answer, name in zip(tracked, names, strict=True):
        by_row[answer.row][answer.place] = name
    for answer, arrival in untracked:
        by_row[answer.row][answer.place] = issuer.issue(arrival)

    present = _with_sketches(dict(zip(names, prints, strict=True)), tracked, known)
    # It may be another response that is only like the excluded one, so this is never silent.
    notes = [
        doubt(
            f"{answer.form.table.name}, row {answer.row.number}: taken for an edit of the excluded "
            f"response {name}, so it is excluded too."
        )
        for answer, name in zip(tracked, names, strict=True)
        if name in excluded and name in known and known[name].text != present[name].text
    ]
    ledger = _without_deleted(known, present, excluded, stored) | present
    return AnswerIds(by_row, ledger, _withdrawn(forms, repeats), notes)


def _restore_questions(
    forms: Mapping[Form, Placed], repeats: Repeats, agenda: Agenda, project: Project, known: Ledger
) -> Ledger:
    """Give each reworded question its former id. Where the project gave it one, `known` follows."""
    texts = {item: [a.text for a in answers] for item, answers in _current(forms, repeats).items()}
    by_answers = former_ids(texts, known)
    by_wording = {
        item: name for item, name in by_heading(agenda, project) if name not in by_answers.values()
    }
    new_ids = {}
    for item, name in (by_wording | by_answers).items():
        if item.spec:
            new_ids[name] = item.id
            continue
        question = restore(item, name, agenda, project)
        for placed in forms.values():
            placed.update({key: question for key, other in placed.items() if other is item})
    return known | {
        name: old._replace(question=new_ids[old.question])
        for name, old in known.items()
        if old.question in new_ids
    }


def _arrivals(
    forms: Mapping[Form, Placed], repeats: Repeats, stored: Stored
) -> dict[Item, list[_Arrived]]:
    """Each question's answers, with the stored ids that they had, or else new ones."""
    current = _current(forms, repeats)
    arrivals = {
        item: [arrival_of(a.form, a.row, a.cell, item, repeats.families[a.form]) for a in answers]
        for item, answers in current.items()
    }
    recovered = find_stored(list(chain.from_iterable(arrivals.values())), stored, forms)
    return {
        item: [
            _Arrived(answer, recovered.get(arrival) or arrival.id)
            for answer, arrival in zip(answers, arrivals[item], strict=True)
        ]
        for item, answers in current.items()
    }


def _recognised(
    known: Ledger,
    prints: Sequence[Fingerprint],
    answers: Sequence[Answered],
    excluded: Collection[str],
    stored: Stored,
) -> dict[int, str]:
    """By place in `prints`, the id that the ledger has for the answer.

    The ledger may have been begun after an export had changed. If the old export is put back, its
    answers arrive with the ids that the decisions name, and those overrule the ledger's.
    """
    found = Matching(known, prints, [answer.text for answer in answers], excluded).found
    return {
        place: name
        for place, name in found.items()
        if stored.names(name)
        or prints[place].arrival in known
        or not stored.names(prints[place].arrival)
    }


def _without_deleted(
    known: Ledger, present: Ledger, excluded: Collection[str], stored: Stored
) -> Ledger:
    """A deleted row leaves no trace, unless a decision names it and so awaits its return.

    If a whole question is missing, its export is more likely being replaced, so its lines stay.
    """
    questions = {fingerprint.question for fingerprint in present.values()}
    return {
        name: old
        for name, old in known.items()
        if name in present
        or name in excluded
        or stored.names(name)
        or old.question not in questions
    }


def _withdrawn(forms: Mapping[Form, Placed], repeats: Repeats) -> set[str]:
    if not repeats.removed:
        return set()
    return {
        arrival_of(form, row, cell, placed[row.session, cell.asked], repeats.families[form]).id
        for form, placed in forms.items()
        for row in form.rows
        for cell in row.cells
        if (row, cell) in repeats.removed
    }


class _Issuer:
    """New ids. Answers that arrive alike are numbered, and no id is given out twice."""

    def __init__(self, taken: Collection[str]) -> None:
        self._taken, self._counts = taken, Counter[str]()

    def issue(self, arrival: str) -> str:
        while True:
            self._counts[arrival] += 1
            count = self._counts[arrival]
            name = arrival if count == 1 else f"{arrival}-{count}"
            if name not in self._taken:
                return name


def _current(forms: Mapping[Form, Placed], repeats: Repeats) -> dict[Item, list[Answered]]:
    """Each question's answers, less those that a newer download replaced or removed."""
    answers = defaultdict(list)
    for form, placed in forms.items():
        for row in form.rows:
            for place, cell in enumerate(row.cells):
                if (row, cell) not in repeats.replaced and (row, cell) not in repeats.removed:
                    answer = Answered(form, row, place, " ".join(cell.text.split()))
                    answers[placed[row.session, cell.asked]].append(answer)
    return answers


def _may_be_open(item: Item, answers: Sequence[Answered]) -> bool:
    """Answers to closed questions are many, and little is ever decided of one."""
    if kind := (item.spec and item.spec.kind) or item.prompt.kind:
        return kind == "open"
    different = len({answer.text for answer in answers})
    return different > _OPTIONS or len(answers) < _OFTEN * different


def _fingerprints(
    item: Item, answers: Sequence[Answered], arrivals: Sequence[str]
) -> Iterator[Fingerprint]:
    question = " ".join(item.id.split())
    texts = [checksum(answer.text) for answer in answers]
    counts = Counter(texts)

    def neighbour(place: int, form: Form) -> str:
        is_there = 0 <= place < len(texts) and answers[place].form is form
        return texts[place] if is_there and counts[texts[place]] <= _RARE else ""

    for place, (form, row, own, _) in enumerate(answers):
        rest = (c.text for n, c in enumerate(row.cells) if n != own and is_telling(c.text))
        yield Fingerprint(
            question=question,
            text=texts[place],
            arrival=arrivals[place],
            row_id=checksum(row.id),
            author=checksum(row.names[0].casefold() if row.names else "")[:AUTHOR_DIGITS],
            minute=checksum(row.stamp[:-3] if has_clock(row.stamp) else ""),
            rest=checksum("\n".join(sorted(rest))),
            before=neighbour(place - 1, form),
            after=neighbour(place + 1, form),
        )


def _with_sketches(now: Ledger, answers: Sequence[Answered], known: Ledger) -> Ledger:
    """Only a text that is new or edited is sketched."""
    texts = {
        name: answer.text
        for (name, new), answer in zip(now.items(), answers, strict=True)
        if name not in known or known[name].text != new.text
    }
    made = dict(zip(texts, sketches(list(texts.values())), strict=True))
    return {
        name: Fingerprint(*new[:-1], made.get(name) or known[name].sketch)
        for name, new in now.items()
    }
