"""The stage's entry point: a workshop folder to a Workshop."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.account import count_up, say_what_is_left_out
from reportgen.intake.breakdowns.labels import Labels
from reportgen.intake.formats.export_files import RESPONSES
from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.layout.polis_files import POLIS
from reportgen.intake.notes import Note, count_of, doubt
from reportgen.intake.people.identities import identities
from reportgen.intake.people.masking import Masker
from reportgen.intake.people.resubmissions import answered_again, say_who_answered_again
from reportgen.intake.people.voters import count_votes
from reportgen.intake.question_records import Questions
from reportgen.intake.questions.agenda import Item
from reportgen.intake.questions.answer_languages import say_what_is_unread, with_languages
from reportgen.intake.questions.form import ASIDES, Cell, Form, Row
from reportgen.intake.questions.grids import with_grids
from reportgen.intake.reading_steps import Reading, read_exports
from reportgen.language.forms.non_answers import judge_status
from reportgen.project.inputs import LEDGER_FILE
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.moderation import MODERATION_FILE
from reportgen.project.schema import Project
from reportgen.records.workshop import (
    UNSEEN,
    Account,
    Answer,
    Ballots,
    Kind,
    Participant,
    Response,
    Workshop,
)


def read_workshop(folder: Path, project: Project, *, keep_going: bool = False) -> Workshop:
    """Raises InputError with every problem. With `keep_going` they go into `skipped` instead."""
    return assemble(read_exports(folder, project), project, keep_going=keep_going)[0]


def assemble(
    reading: Reading, project: Project, *, keep_going: bool = False
) -> tuple[Workshop, list[Note], dict[str, Kind]]:
    """The workshop; its notes, with whether each is a doubt; and the kinds that may be instead."""
    builder = _Builder(reading, project)
    if waiting := builder.awaiting_approval():
        builder = _Builder(reading, project, waiting)
    problems = reading.problems or unknown_exclusions(reading, project)
    notes, questions = reading.notes + builder.notes(), list(builder.questions.records.values())
    if not keep_going:
        if problems:
            raise InputError(*problems)
        if not questions or not reading.forms:
            remedy = "\n".join(note.text for note in reading.notes + builder.left_out())
            remedy = remedy or "Put the collection tool's exports in this folder."
            raise InputError(Problem(f"{RESPONSES}/", "There are no responses to read.", remedy))
    agenda = reading.agenda
    in_use = {question.session for question in questions}
    sessions = [
        s if s.id in agenda.declared_sessions else replace(s, title=builder.label(s.title))
        for s in agenda.sessions.values()
        if s.id in in_use or s.id in agenda.declared_sessions
    ]
    order = {session.id: place for place, session in enumerate(sessions)}
    questions.sort(key=lambda question: order[question.session])
    tags = {item.id: "".join(item.prompt.names[1:2]) for item in agenda.items.values()}
    questions = list(with_grids(questions, tags, reading.model))
    reading.model.forget_unused()
    workshop = Workshop(
        sessions=tuple(sessions),
        questions=tuple(questions),
        responses=tuple(builder.responses),
        answers=tuple(builder.answers),
        account=builder.account(),
        notes=tuple(note.text for note in notes),
        skipped=tuple(problems),
        breakdowns=builder.labels.breakdowns,
        participants=builder.participants(),
        ballots=builder.ballots(),
        has_weights=any(form.table.having("weight") for form in reading.forms),
        waiting=waiting,
    )
    return workshop, notes, {item.id: kind for item, kind in builder.questions.rivals.items()}


def unknown_exclusions(reading: Reading, project: Project) -> list[Problem]:
    """An id that was never given out may be mistyped, and then its response is not excluded."""
    names = {name.strip() for name in project.exclude.responses}
    return [
        Problem(
            MODERATION_FILE if name in reading.moderation.hidden else PROJECT_FILE,
            f'No response has ever had the id "{name}".',
            f"Copy the id from tables/, restore {LEDGER_FILE} if it is lost, or remove this id.",
            "`hidden`" if name in reading.moderation.hidden else "`exclude.responses`",
        )
        for name in sorted(names - reading.ids.ledger.keys() - reading.ids.withdrawn)
        if reading.forms
    ]


def say_what_waits(waiting: Collection[str]) -> Iterator[str]:
    if waiting:
        yield (
            f"Left out, as they await approval: {count_of(len(waiting), 'answer')}. Approve them "
            "in a watch, or under Set aside in `reportgen review`."
        )


def _cells(reading: Reading) -> Iterator[tuple[str, Form, Row, Cell, Item]]:
    for form, placed in reading.forms.items():
        for row in form.rows:
            for id_, cell in zip(reading.ids.by_row[row], row.cells, strict=True):
                if (item := placed[row.session, cell.asked]) is not reading.grouped_by:
                    yield id_, form, row, cell, item


class _Builder:
    """Makes the records, masking all that a reader will see."""

    def __init__(self, reading: Reading, project: Project, waiting: Collection[str] = ()) -> None:
        self._reading, self._project, self._waiting = reading, project, waiting
        self._barred = {id_.strip() for id_ in project.exclude.responses}
        self._outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._excluded: defaultdict[str, Counter[Withheld]] = defaultdict(Counter)
        self._cast: dict[str, bytes] = {}
        self.responses: list[Response] = []
        self.answers: list[Answer] = []

        cells, outdated = self._current_cells()
        self._masker = self._make_masker([cell.text for *_, cell, _ in cells])
        self.labels = Labels(reading.divisions, self.label)
        by_wave: defaultdict[Item, dict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        for id_, form, row, cell, item in cells:
            if not self._withheld(id_, row):
                by_wave[item][form.wave][cell.text] += 1
        given = {
            item: list(by_wave[item].values())
            for item in reading.agenda.items.values()
            if item is not reading.grouped_by
            and (by_wave[item] or item.spec or item not in outdated)
        }
        self.questions = Questions(given, self.label, reading.model)
        closed = {item for item, found in self.questions.records.items() if found.kind != "open"}
        counting = [found for found in cells if not self._withheld(found[0], found[2])]
        self._replaced = answered_again(counting, reading.authors, closed)
        for id_, form, row, cell, item in cells:
            is_replaced = id_ in self._replaced
            outcome = "duplicate" if is_replaced else self._record(id_, form, row, cell, item)
            self._outcomes[form.table.source][outcome] += 1
        self.responses = with_languages(self.responses, list(self.questions.records.values()))
        for response in self.responses:
            if response.status == "other_language":
                self._outcomes[response.source].update(analysed=-1, other_language=1)

    def _current_cells(self) -> tuple[list[tuple[str, Form, Row, Cell, Item]], set[Item]]:
        """Those that no newer download replaced or removed, and the questions left with none."""
        repeats = self._reading.repeats
        if not repeats.replaced and not repeats.removed:
            return list(_cells(self._reading)), set()
        cells, outdated = [], set()
        for id_, form, row, cell, item in _cells(self._reading):
            source = form.table.source
            if reason := repeats.removed.get((row, cell)):
                self._outcomes[source]["excluded"] += 1
                self._excluded[source][reason] += 1
            elif (row, cell) in repeats.replaced:
                self._outcomes[source]["duplicate"] += 1
                outdated.add(item)
            else:
                cells.append((id_, form, row, cell, item))
        return cells, outdated - {item for *_, item in cells}

    def _withheld(self, id_: str, row: Row) -> Withheld | None:
        if id_ in self._waiting:
            return Withheld.WAITING
        return self._reading.withheld.get(row) or (Withheld.CHOSEN if id_ in self._barred else None)

    def awaiting_approval(self) -> frozenset[str]:
        vouched = {(r.source, r.row) for r in self.responses if r.id in self._reading.vouched}
        everything: list[Answer | Response] = [*self.answers, *self.responses]
        answers = (a for a in everything if (a.source, a.row) not in vouched)
        questions, needed = self.questions.records.values(), self._project.live.approve
        return self._reading.moderation.awaiting(questions, answers, needed=needed)

    def _make_masker(self, texts: list[str]) -> Masker:
        reading = self._reading
        people = {name for form in reading.forms for name in identities(form.table, form.held)}
        return Masker(
            people.union(reading.roster.names),
            self._project.privacy.mask,
            texts,
            reading.divisions[0].values,
            keep=self._project.privacy.keep,
        )

    def label(self, text: str) -> str:
        """Wording from an export is masked. The analyst's own title is not."""
        own = text.rpartition(" (part ")[0] or text
        return text if own == self._project.title else self._masker.mask(text)

    def _record(self, id_: str, form: Form, row: Row, cell: Cell, item: Item) -> str:
        """Add a Response or an Answer, and return the count that it belongs to."""
        question, table, traits = self.questions.records[item], form.table, self.labels.traits(row)
        participant = self._reading.authors.get(row)
        if excluded := self._withheld(id_, row):
            self._excluded[table.source][excluded] += 1
        if question.kind != "open":
            options, typed = ((), "") if excluded else self.questions.read(item, cell.text)
            if options:
                ranking = options if question.kind == "ranking" else ()
                chosen, place = ranking[:1] or options, (table.source, row.number)
                self.answers.append(
                    Answer(id_, item.id, participant, chosen, typed, *place, traits, ranking)
                )
            return "excluded" if excluded else "analysed" if options else "non_answer"
        masked = self._masker.mask(cell.text)
        status, nothing = judge_status(masked, question.text)
        if cell.text in item.prompt.not_asked or cell.slot == ASIDES:
            status = "non_answer"
        if excluded:
            status, nothing = "excluded", False
        cast = None if excluded else self._reading.ballots.cast_on(form, row)
        if cast is not None:
            self._cast[id_] = cast
        self.responses.append(
            Response(
                id=id_,
                source=table.source,
                row=row.number,
                question=item.id,
                participant=participant,
                text=cell.text,
                masked=masked,
                status=status,
                nothing=nothing,
                time=row.time,
                code=self._masker.mask(row.code) if row.code else None,
                traits=traits,
                votes=form.votes.get((row, cell)) if cast is None else count_votes(cast),
            )
        )
        return status

    def _participant(self, row: Row) -> Participant:
        return Participant(self._reading.authors.get(row, ""), self.labels.traits(row))

    def participants(self) -> tuple[Participant, ...]:
        authors = self._reading.authors
        rows = {
            (authors[row], form.wave): row
            for row, form in self._reading.counted.items()
            if row in authors and (row.cells or form.table.ballots)
        }
        return tuple(map(self._participant, rows.values()))

    def ballots(self) -> Ballots:
        voters = tuple(map(self._participant, self._reading.ballots.voters))
        return Ballots(voters, tuple(self._cast), tuple(self._cast.values()))

    def notes(self) -> list[Note]:
        totals = count_up(list(self.questions.records.values()), self.account(), self._excluded)
        notes = [
            *self.labels.notes,
            *self.questions.notes(),
            *say_who_answered_again(self._replaced),
        ]
        notes += map(doubt, say_what_waits(self._waiting))
        notes += say_what_is_unread(self.responses)
        if voters := len(self._reading.ballots.voters):
            votes = sum(len(cast) - cast.count(UNSEEN) for cast in self._cast.values())
            notes.append(
                Note(f"{count_of(voters, 'voter')} cast {count_of(votes, 'vote')} that count.")
            )
        return [*notes, *self.left_out(), *totals]

    def left_out(self) -> list[Note]:
        return list(say_what_is_left_out(list(self._reading.forms), self._reading.model))

    def account(self) -> tuple[Account, ...]:
        blanks: Counter[str] = Counter()
        for form in (form for form in self._reading.forms if form.table.layout not in POLIS):
            blanks[form.table.source] += form.blank
        return tuple(
            Account(
                source=source,
                cells=blank + counts.total(),
                analysed=counts["analysed"],
                blank=blank,
                duplicate=counts["duplicate"],
                non_answer=counts["non_answer"],
                other_language=counts["other_language"],
                excluded=counts["excluded"],
            )
            for source, blank in blanks.items()
            for counts in [self._outcomes[source]]
        )
