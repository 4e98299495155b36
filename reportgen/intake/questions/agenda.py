"""Match the questions in the exports with those in the project file, and give all of them ids."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.sheet import TRANSCRIPT
from reportgen.intake.layout.table import Table
from reportgen.intake.name_patterns import family, loose, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.question_ids import found_id, hashed_id, session_id
from reportgen.intake.questions.form import Form, Prompt
from reportgen.project.explaining import did_you_mean
from reportgen.project.schema import Project, QuestionSpec, match_key
from reportgen.records.workshop import Session

_UNPLACED = "Other questions"


@dataclass(slots=True, eq=False)
class Item:
    """A question, before its answers have shown what kind it is."""

    id: str
    session: str
    prompt: Prompt
    spec: QuestionSpec | None = None
    reworded: str = ""  # its text under the project's `questions`
    statement: bool | None = None  # as the project's `questions` has it
    first_wording: str = ""  # in the export that gave it its id, if a session has since taken it
    sources: dict[str, None] = field(default_factory=dict)
    absorbed: list["Item"] = field(default_factory=list)  # the same question, as other waves put it


Placed = dict[tuple[str, str], Item]  # by a row's session and the key of a cell's Prompt


def read_file_name(table: Table, project: Project) -> Table:
    """A file, folder or sheet that is named after a declared group, session or question has it."""
    path = PurePosixPath(family(table.source))
    labels = [re.sub(r"[-_]", " ", label) for label in (table.sheet, *path.parts[::-1]) if label]
    questions = [q for session in project.sessions for q in session.questions]
    choices = {
        "group": {loose(name): g.name for g in project.groups for name in (g.name, *g.aliases)},
        "session": {match_key(session.title): session.title for session in project.sessions},
        "question": {loose(n): q.id or q.text for q in questions for n in (q.id, q.text) if n},
    }
    found = {
        key: next((known[name] for name in map(match_key, labels) if name in known), None)
        for key, names in choices.items()
        for known in [{re.sub(r"[-_]", "", name): value for name, value in names.items()}]
        if getattr(table.settings, key) is None
    }
    return replace(table, settings=table.settings.model_copy(update=found))


class Agenda:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.sessions = {
            session_id(s.title): Session(session_id(s.title), s.title, s.summary)
            for s in project.sessions
        }
        self.declared_sessions = list(self.sessions)
        self.items: dict[str, Item] = {}
        self._named: dict[str, list[Item]] = {}
        self._found: dict[tuple[str, str], Item] = {}
        self._listed = {found.id: found for found in project.questions}
        for session, spec in zip(self.sessions, project.sessions, strict=True):
            for question in spec.questions:
                id_ = question.id or self._id_of(question, session)
                item = self.items[id_] = Item(id_, session, Prompt(question.text), question)
                if listed := self._listed.get(id_):
                    item.statement = listed.statement
                    wordings = (listed.text, question.text, *question.aliases)
                    item.first_wording = next((w for w in wordings if found_id(w) == id_), "")
                for name in dict.fromkeys(map(loose, (id_, question.text, *question.aliases))):
                    self._named.setdefault(name, []).append(item)
        self._declared = list(self.items.values())

    def _id_of(self, question: QuestionSpec, session: str) -> str:
        """One that `questions` lists keeps its id when it is put in a session or reworded there."""
        names = (question.text, *question.aliases)
        known = {*map(found_id, names), *map(loose, names)}
        listed = (q.id for q in self._listed.values() if q.id in known or loose(q.text) in known)
        free = (id_ for id_ in listed if id_ not in self.items)
        return next(free, hashed_id(session, loose(question.text)))

    def place(self, form: Form, family: str) -> Placed:
        """The question of each (session, prompt) in the form. Raises before changing anything."""
        keys = dict.fromkeys((r.session, cell.asked) for r in form.rows for cell in r.cells)
        sessions: dict[str, str] = {}
        for session, asked in keys:
            sessions[asked] = sessions.get(asked) or session
        order = {asked: place for place, asked in enumerate(form.prompts)}
        only = form.rows[0].session if form.rows else ""
        for asked, prompt in form.prompts.items():
            if asked not in sessions and not prompt.optional:
                keys[only, asked] = None
        wanted = {
            (session, asked): self._interpret(
                form, family, session or sessions.get(asked, ""), asked
            )
            for session, asked in sorted(keys, key=lambda key: order[key[1]])
        }
        placed = {}
        for (session, asked), target in wanted.items():
            item = target if isinstance(target, Item) else self._add(*target, form.prompts[asked])
            item.prompt = _merged(item.prompt, form.prompts[asked])
            item.sources[form.table.source] = None
            placed[session, asked] = item
        return placed

    def find(self, name: str) -> Item | None:
        named = self._named.get(loose(name), [])
        known = (
            item
            for item in self.items.values()
            for put in (item, *item.absorbed)
            if loose(name) in (loose(put.prompt.text), loose(put.reworded), put.id)
        )
        return named[0] if named else next(known, None)

    def absorb(self, item: Item, other: Item) -> None:
        """Make `other` one more wording of `item`."""
        item.prompt = _merged(item.prompt, other.prompt)
        item.sources |= other.sources
        item.absorbed.append(other)
        del self.items[other.id]

    def _interpret(
        self, form: Form, family: str, session: str, asked: str
    ) -> Item | tuple[str, str, str]:
        """A declared question, or the session, key and wording of a new one."""
        table, prompt = form.table, form.prompts[asked]
        title = self._session_title(session or table.settings.session or "")
        if table.layout == TRANSCRIPT:
            return self._by_number(table, family, title, prompt.text)
        wording = prompt.text
        if not wording or (len(form.prompts) == 1 and not table.having("question")):
            wording = table.settings.question or wording
        for name in filter(None, (wording, *prompt.names, wording and found_id(wording, title))):
            named = self._named.get(loose(name), [])
            here = [item for item in named if item.session == session_id(title)]
            if len(here or named) == 1:
                return (here or named)[0]
            if named:
                cause = f'More than one question in the project file is called "{name}".'
                remedy = "Use the question's id, or give the file's `session` under `exports`."
                raise InputError(Problem(table.name, cause, remedy))
        if wording:
            return title, loose(wording), wording
        candidates = [
            item
            for item in self._declared
            if (not title or item.session == session_id(title))
            and item.spec
            and item.spec.kind in (None, "open")
        ]
        if len(candidates) == 1 and not table.having("question"):
            return candidates[0]
        pooled = table.settings.group or table.having("question")
        return title, "" if pooled else f"\0{family}\0{table.sheet}", ""

    def _session_title(self, name: str) -> str:
        if not name or session_id(name) in self.sessions:
            return name
        number = re.fullmatch(r"(?:session|s)?([0-9]{1,3})", match_key(name))
        if number and 0 < int(number[1]) <= len(self.declared_sessions):
            return self._project.sessions[int(number[1]) - 1].title
        return f"Session {name}" if name.isdigit() else name

    def _by_number(
        self, table: Table, family: str, title: str, label: str
    ) -> Item | tuple[str, str, str]:
        number, _, wording = label.partition(".")
        sessions = self._project.sessions
        counted = re.search(r"session[ _-]?([0-9]{1,3})", table.source, re.IGNORECASE)
        title = title or (self._session_title(counted[1]) if counted else "")
        if not title and len(sessions) > 1:
            remedy = (
                f"Give its `session` under `exports`: one of {quoted(s.title for s in sessions)}."
            )
            raise InputError(Problem(table.name, "It does not say which session it is of.", remedy))
        title = title or (sessions[0].title if sessions else "")
        items = [item for item in self._declared if item.session == session_id(title)]
        if 0 < int(number) <= len(items):
            return items[int(number) - 1]
        key = number if title else f"\0{family}\0{number}"
        return title, key, wording.strip() or f"Question {number}"

    def _add(self, title: str, key: str, wording: str, prompt: Prompt) -> Item:
        sessions = self._project.sessions
        place = match_key(title)
        if (place, key) not in self._found:
            if not title and len(sessions) == 1:
                title = sessions[0].title
            title = title or (_UNPLACED if sessions else self._project.title)
            session = session_id(title) if place or sessions else "main"
            self.sessions.setdefault(session, Session(session, " ".join(title.split())))
            id_ = hashed_id(place, key)
            if key == found_id(wording, place) and key not in self._named:
                id_ = key
            item = Item(id_, session, replace(prompt, text=wording))
            if listed := self._listed.get(id_):
                item.prompt = replace(item.prompt, kind=prompt.kind or listed.kind)
                item.reworded, item.statement = listed.text, listed.statement
            self._found[place, key] = self.items[id_] = item
        return self._found[place, key]

    def finish(self) -> list[Note]:
        """Word the questions that no export words, and return notes for the analyst."""
        notes = []
        unworded = [item for item in self.items.values() if not item.prompt.text]
        for number, item in enumerate(unworded, 1):
            part = f" (part {number})" if len(unworded) > 1 else ""
            item.prompt = replace(item.prompt, text=self._project.title + part)
        if len(unworded) > 1:
            files = quoted(next(iter(item.sources)) for item in unworded)
            text = (
                f"These files name no question, so each is a question of its own: {files}. To word "
                "or join them, give each a `question` under `exports`."
            )
            notes.append(Note(text))
        if self._declared:
            known = [name for item in self._declared for name in (item.id, item.prompt.text)]
            for item in (i for i in self.items.values() if not i.spec and not i.reworded):
                source, text = next(iter(item.sources)), item.prompt.text
                note = f'{source}: "{text}" is not in the project file, so it stands apart.'
                guess = did_you_mean(text, known)
                notes.append(doubt(f"{note} {guess}") if guess else Note(note))
        return notes


def _merged(prompt: Prompt, other: Prompt) -> Prompt:
    return replace(
        prompt,
        kind=prompt.kind or other.kind,
        options=tuple(dict.fromkeys(prompt.options + other.options)),
        beside=tuple(dict.fromkeys(prompt.beside + other.beside)),
        personal=prompt.personal or other.personal,
        names_people=prompt.names_people or other.names_people,
        unsure=prompt.unsure or other.unsure,
        listed=prompt.listed or other.listed,
        has_box=prompt.has_box or other.has_box,
        likely_open=prompt.likely_open or other.likely_open,
        not_asked=prompt.not_asked | other.not_asked,
        joins_with_spaces=prompt.joins_with_spaces or other.joins_with_spaces,
    )
