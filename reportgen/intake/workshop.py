"""The stage's entry point: a workshop folder to a Workshop."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.account import count_up, say_what_is_left_out
from reportgen.intake.formats.dates import is_precise
from reportgen.intake.formats.export_files import RESPONSES
from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.matching import digest, quoted
from reportgen.intake.notes import Note
from reportgen.intake.people.identities import identities
from reportgen.intake.people.masking import Masker
from reportgen.intake.questions.agenda import Item
from reportgen.intake.questions.form import Cell, Form, Row
from reportgen.intake.questions.kinds import judge_kind
from reportgen.intake.questions.options import read_choices
from reportgen.intake.questions.question_ids import found_id
from reportgen.intake.reading_steps import Reading, read_exports
from reportgen.language.en.forms.non_answers import judge_status
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.schema import Project
from reportgen.records.workshop import Account, Answer, Question, Response, Workshop

Chosen = dict[str, tuple[str, ...]]  # an answer as written -> its options


def read_workshop(folder: Path, project: Project, *, keep_going: bool = False) -> Workshop:
    """Raises InputError with every problem. With `keep_going` they go into `skipped` instead."""
    return assemble(read_exports(folder, project), project, keep_going=keep_going)[0]


def assemble(
    reading: Reading, project: Project, *, keep_going: bool = False
) -> tuple[Workshop, list[Note]]:
    """The workshop, and its notes with whether each is a doubt."""
    builder = _Builder(reading, project)
    problems = reading.problems or builder.unknown_exclusions()
    notes = reading.notes + builder.notes()
    if not keep_going:
        if problems:
            raise InputError(*problems)
        if not builder.questions or not reading.forms:
            remedy = "\n".join(note.text for note in reading.notes + builder.left_out())
            remedy = remedy or "Put the collection tool's exports in this folder."
            raise InputError(Problem(f"{RESPONSES}/", "There are no responses to read.", remedy))
    agenda = reading.agenda
    in_use = {question.session for question in builder.questions.values()}
    sessions = [
        s if s.id in agenda.declared_sessions else replace(s, title=builder.label(s.title))
        for s in agenda.sessions.values()
        if s.id in in_use or s.id in agenda.declared_sessions
    ]
    order = {session.id: place for place, session in enumerate(sessions)}
    workshop = Workshop(
        sessions=tuple(sessions),
        groups=tuple(dict.fromkeys(builder.groups.values())),
        questions=tuple(sorted(builder.questions.values(), key=lambda q: order[q.session])),
        responses=tuple(builder.responses),
        answers=tuple(builder.answers),
        account=builder.account(),
        notes=tuple(note.text for note in notes),
        skipped=tuple(problems),
    )
    return workshop, notes


def _cells(reading: Reading) -> Iterator[tuple[Form, Row, Cell, Item]]:
    for form, placed in reading.forms.items():
        for row in form.rows:
            for cell in row.cells:
                if (item := placed[row.session, cell.asked]) is not reading.grouped_by:
                    yield form, row, cell, item


class _Builder:
    """Makes the records, masking all that a reader will see."""

    def __init__(self, reading: Reading, project: Project) -> None:
        self._reading, self._project = reading, project
        self._barred = {id_.strip() for id_ in project.exclude.responses}
        self._ids: Counter[str] = Counter()
        self._issued: set[str] = set()
        self._outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._excluded: defaultdict[str, Counter[Withheld]] = defaultdict(Counter)
        self._folded: dict[str, list[str]] = {}
        self.responses: list[Response] = []
        self.answers: list[Answer] = []

        cells, outdated = self._current_cells()
        self._masker = self._make_masker([cell.text for _, _, cell, _ in cells])
        self.groups = {g: g if project.groups else self.label(g) for g in reading.grouping.names}
        given: defaultdict[Item, Counter[str]] = defaultdict(Counter)
        ids = [self._id(*found) for found in cells]
        for id_, (_, row, cell, item) in zip(ids, cells, strict=True):
            if not self._withheld(id_, row):
                given[item][cell.text] += 1
        receivers = Counter(answer for counts in given.values() for answer in counts)
        shared = {answer for answer, n in receivers.items() if n > 2}  # as a grid's scale is
        self._chosen: dict[str, Chosen] = {}
        self._typed: dict[str, set[str]] = {}
        self.questions = {
            item.id: self._question(item, given[item], shared)
            for item in reading.agenda.items.values()
            if item is not reading.grouped_by and (given[item] or item.spec or item not in outdated)
        }
        for id_, (form, row, cell, item) in zip(ids, cells, strict=True):
            self._outcomes[form.table.source][self._record(id_, form, row, cell, item)] += 1

    def _current_cells(self) -> tuple[list[tuple[Form, Row, Cell, Item]], set[Item]]:
        """Those that no newer download replaced or removed, and the questions left with none."""
        repeats = self._reading.repeats
        if not repeats.replaced and not repeats.removed:
            return list(_cells(self._reading)), set()
        cells, outdated = [], set()
        for form, row, cell, item in _cells(self._reading):
            source = form.table.source
            if reason := repeats.removed.get((row, cell)):
                self._outcomes[source]["excluded"] += 1
                self._excluded[source][reason] += 1
                self._issued.add(self._key(form, row, cell, item))  # `exclude` may still name it
            elif (row, cell) in repeats.replaced:
                self._outcomes[source]["duplicate"] += 1
                outdated.add(item)
            else:
                cells.append((form, row, cell, item))
        return cells, outdated - {item for *_, item in cells}

    def _withheld(self, id_: str, row: Row) -> Withheld | None:
        return self._reading.withheld.get(row) or (Withheld.CHOSEN if id_ in self._barred else None)

    def _make_masker(self, texts: list[str]) -> Masker:
        reading = self._reading
        people = {name for form in reading.forms for name in identities(form.table, form.held)}
        return Masker(
            people.union(reading.roster.names),
            self._project.privacy.mask,
            texts,
            reading.grouping.names,
        )

    def label(self, text: str) -> str:
        """Wording from an export is masked. The analyst's own title is not."""
        own = text.rpartition(" (part ")[0] or text
        return text if own == self._project.title else self._masker.mask(text)

    def _question(self, item: Item, counts: Counter[str], shared: set[str]) -> Question:
        spec, prompt = item.spec, item.prompt
        if spec and spec.options:
            prompt = replace(prompt, options=tuple(spec.options), likely_open=False)
        kind = (spec and spec.kind) or prompt.kind or judge_kind(prompt, counts, shared)
        if kind == "open" and spec and spec.options and not spec.kind:
            kind = "choice"
        question = Question(item.id, self.label(item.reworded or prompt.text), item.session, kind)
        if spec:
            question = replace(
                question, text=spec.text, statement=spec.statement, summary=spec.summary
            )
        if kind == "open":
            return question
        choices = read_choices(prompt, kind, counts)
        self._typed[item.id] = choices.typed
        own = spec.options if spec else []
        labels = {o: o if o in own else self._masker.mask(o) for o in choices.options}
        self._chosen[item.id] = {
            answer: tuple(dict.fromkeys(labels[option] for option in options))
            for answer, options in choices.chosen.items()
        }
        if choices.folded:
            self._folded[prompt.text] = choices.folded
        beside = tuple(dict.fromkeys(labels[option] for option in choices.off_scale))
        options = tuple(label for label in dict.fromkeys(labels.values()) if label not in beside)
        return replace(question, options=options, off_scale=beside)

    def _key(self, form: Form, row: Row, cell: Cell, item: Item) -> str:
        """Made from what the export says, so it outlasts added rows and a changed project file."""
        author, stamp = row.names[0] if row.names else "", row.id_stamp
        place = stamp or ("" if author else self._reading.repeats.families[form])
        anchored = stamp and (row.id or (form.row_is_person and is_precise(stamp)))
        what = "" if anchored else cell.text  # so an edited answer keeps its id where it can
        wording = form.prompts[cell.asked].text
        if item.first_wording and found_id(wording) != item.id:  # reworded in the form itself
            wording = item.first_wording
        return f"r{digest(row.id, author, place, wording, cell.slot, what)}"

    def _id(self, form: Form, row: Row, cell: Cell, item: Item) -> str:
        key = self._key(form, row, cell, item)
        self._ids[key] += 1
        id_ = key if self._ids[key] == 1 else f"{key}-{self._ids[key]}"
        self._issued.add(id_)
        return id_

    def _record(self, id_: str, form: Form, row: Row, cell: Cell, item: Item) -> str:
        """Add a Response or an Answer, and return the count that it belongs to."""
        question, table, grouping = self.questions[item.id], form.table, self._reading.grouping
        group, participant = self.groups.get(grouping.groups[row]), grouping.authors.get(row)
        if excluded := self._withheld(id_, row):
            self._excluded[table.source][excluded] += 1
        if question.kind != "open":
            options = () if excluded else self._chosen[item.id][cell.text]
            if options:
                typed = cell.text if cell.text in self._typed[item.id] else ""
                self.answers.append(
                    Answer(
                        id_,
                        item.id,
                        group,
                        participant,
                        options,
                        typed,
                        table.source,
                        row.number,
                    )
                )
            return "excluded" if excluded else "analysed" if options else "non_answer"
        masked = self._masker.mask(cell.text)
        status, nothing = judge_status(masked, question.text)
        if cell.text in item.prompt.not_asked:
            status = "non_answer"
        if excluded:
            status, nothing = "excluded", False
        self.responses.append(
            Response(
                id=id_,
                source=table.source,
                row=row.number,
                question=item.id,
                group=group,
                participant=participant,
                text=cell.text,
                masked=masked,
                status=status,
                nothing=nothing,
                time=row.time,
                code=self._masker.mask(row.code) if row.code else None,
            )
        )
        return status

    def notes(self) -> list[Note]:
        examples = quoted((answers[0] for answers in self._folded.values()), 3)
        folded = Note(
            f"Rare answers to closed questions may have been typed, so they are counted as "
            f'"Other" ({examples}), and kept as typed in tables/. If one is a real option, list '
            f"the `options` of its question: {quoted(self._folded, 3)}."
        )
        totals = count_up(list(self.questions.values()), self.account(), self._excluded)
        return [*[folded] * bool(self._folded), *self.left_out(), *totals]

    def left_out(self) -> list[Note]:
        return list(say_what_is_left_out(list(self._reading.forms)))

    def account(self) -> tuple[Account, ...]:
        blanks: Counter[str] = Counter()
        for form in self._reading.forms:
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

    def unknown_exclusions(self) -> list[Problem]:
        """An id that matches nothing may mean that its response is back in the report."""
        return [
            Problem(
                PROJECT_FILE,
                f'No response has the id "{id_}".',
                "If the response was edited, give its new id. Otherwise remove this one.",
                "`exclude.responses`",
            )
            for id_ in sorted(self._barred - self._issued)
            if self._reading.forms
        ]
