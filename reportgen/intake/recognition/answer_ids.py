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
from reportgen.intake.recognition.fingerprints import Fingerprint, checksum, sketches
from reportgen.intake.recognition.ledger import Ledger
from reportgen.intake.recognition.matching import Matching, is_telling
from reportgen.intake.recognition.reworded_questions import by_heading, former_ids, restore
from reportgen.intake.recognition.stored_ids import Stored, find_stored
from reportgen.project.schema import Project

_OPTIONS = 12  # a question with no more different answers than this, each often given, is closed
_OFTEN = 10
_RARE = 3  # uses of an answer: a commoner one is no landmark for those beside it


class Answered(NamedTuple):
    form: Form
    row: Row
    place: int  # among the row's cells
    text: str  # on one line

    @property
    def cell(self) -> Cell:
        return self.row.cells[self.place]


class AnswerIds(NamedTuple):
    by_row: dict[Row, list[str]]  # one for each cell; empty if a newer download replaced it
    ledger: Ledger  # as it now stands. Answers that are gone stay in it, as they may come back
    withdrawn: set[str]  # the ids that answers had before a newer download removed them
    notes: list[Note]


def identify_answers(
    forms: Mapping[Form, Placed],
    repeats: Repeats,
    agenda: Agenda,
    project: Project,
    known: Ledger,
    stored: Stored,
) -> AnswerIds:
    """A question that was reworded gets its former id, in `agenda` and in `forms`."""
    former = dict(by_heading(agenda, project))
    texts = {item: [a.text for a in its] for item, its in _current(forms, repeats).items()}
    by_answers = former_ids(texts, known)
    former = {item: q for item, q in former.items() if q not in by_answers.values()} | by_answers
    for item, name in former.items():
        if not item.spec:  # else the project has chosen its id
            question = restore(item, name, agenda, project)
            for placed in forms.values():
                placed.update({key: question for key, its in placed.items() if its is item})
    renamed = {name: item.id for item, name in former.items() if item.spec}
    if renamed:
        known = {
            name: old._replace(question=renamed.get(old.question, old.question))
            for name, old in known.items()
        }

    excluded = {name.strip() for name in project.exclude.responses}
    unnumbered = {name.partition("-")[0] for name in excluded}
    remembered = {old.question for old in known.values()}
    kept: list[Answered] = []
    prints: list[Fingerprint] = []
    others: list[tuple[Answered, str]] = []
    current = _current(forms, repeats)
    arrived = {
        item: [arrival_of(a.form, a.row, a.cell, item, repeats.families[a.form]) for a in answers]
        for item, answers in current.items()
    }
    recovered = find_stored(list(chain.from_iterable(arrived.values())), stored, forms)
    for item, answers in current.items():
        arrivals = [recovered.get(arrival) or arrival.id for arrival in arrived[item]]
        # While approval is needed, any answer may be set down as waiting.
        is_decided = project.live.approve or not unnumbered.isdisjoint(arrivals)
        if is_decided or item.id in remembered or _may_be_open(item, answers):
            kept += answers
            prints += _fingerprints(item, answers, arrivals)
        else:
            others += zip(answers, arrivals, strict=True)

    found = Matching(known, prints, [answer.text for answer in kept], excluded).found
    issuer = _Issuer(known)
    names = [found.get(place) or issuer.issue(new.arrival) for place, new in enumerate(prints)]
    ledger = known | _with_sketches(dict(zip(names, prints, strict=True)), kept, known)
    named = [*zip(kept, names, strict=True), *((a, issuer.issue(name)) for a, name in others)]
    by_row = {row: [""] * len(row.cells) for form in forms for row in form.rows}
    for answer, name in named:
        by_row[answer.row][answer.place] = name
    withdrawn = {
        arrival_of(form, row, cell, placed[row.session, cell.asked], repeats.families[form]).id
        for form, placed in (forms.items() if repeats.removed else ())
        for row in form.rows
        for cell in row.cells
        if (row, cell) in repeats.removed
    }
    # It may be another response that is only like the excluded one, so this is never silent.
    notes = [
        doubt(
            f"{answer.form.table.name}, row {answer.row.number}: taken for an edit of the excluded "
            f"response {name}, so it is excluded too."
        )
        for answer, name in zip(kept, names, strict=True)
        if name in excluded and name in known and known[name].text != ledger[name].text
    ]
    return AnswerIds(by_row, ledger, withdrawn, notes)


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
            author=checksum(row.names[0].casefold() if row.names else ""),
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
